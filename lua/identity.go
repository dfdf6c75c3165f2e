package lua

import (
	"slices"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// identities is the part of an observer that looks for a script that tells tables apart
// by identity, with == or as keys. A state is copied, so its tables are new at each call.
type identities struct {
	// loaded has the tables made at load. It is nil until loading ends.
	loaded map[*value.Table]bool
	// inStates has the lasting tables that the script has put in a state.
	inStates map[*value.Table]bool
	tests    map[*syntax.Site]*identityTest
	inOrder  []*identityTest
	// met are the tests that have failed on equal contents, for the present state.
	met []*identityTest
	// byContents, during a rerun, says which tests go by contents.
	byContents func(*identityTest) bool
}

// An identityTest is an == or an index that has been given tables.
type identityTest struct {
	site  *syntax.Site
	asKey bool
	// held says that it has come out true, and so may be meant as it is written.
	held bool
	// ofLoaded says that it has set a table made at load against another kind.
	ofLoaded bool
	// missed says that it has failed on equal contents, and missedCopy that one of
	// those tables was made at load and put in a state.
	missed, missedCopy bool
	// matters says that going by contents would change an answer.
	matters bool
}

func newIdentities() identities {
	return identities{inStates: map[*value.Table]bool{}, tests: map[*syntax.Site]*identityTest{}}
}

// listLoaded fills in loaded, from the nearest tables on.
func (o *observer) listLoaded() {
	const most = 200_000
	m, loaded, seen := o.in.m, map[*value.Table]bool{}, map[value.Value]bool{}
	var queue []value.Value
	add := func(v value.Value) {
		if v.IsObject() && len(seen) < most && !seen[v] {
			seen[v], queue = true, append(queue, v)
		}
	}
	o.left = o.loadPolls
	add(m.Registry.Value())
	for add(m.Globals.Value()); len(queue) > 0; queue = queue[1:] {
		switch v := queue[0]; {
		case v.IsCell():
			add(v.Cell().Content)
		case v.IsFunction():
			for _, captured := range v.Function().Captures {
				add(captured)
			}
		case v.IsTable():
			if loaded[v.Table()] = true; v.Table().Meta != nil {
				add(v.Table().Meta.Value())
			}
			for k, item := range m.Pairs(v.Table()) {
				add(k)
				add(item)
			}
		}
	}
	o.loaded = loaded
}

func (o *observer) testAt(site *syntax.Site, asKey bool) *identityTest {
	if o.tests[site] == nil {
		o.tests[site] = &identityTest{site: site, asKey: asKey}
		o.inOrder = append(o.inOrder, o.tests[site])
	}
	return o.tests[site]
}

// compareTables observes a == b.
func (o *observer) compareTables(site *syntax.Site, a, b value.Value) (instead value.Value) {
	if !a.IsTable() || !b.IsTable() {
		return instead
	}
	test := o.testAt(site, false)
	if a == b {
		test.held = test.held || o.recording
	} else if o.in.m.Metamethod(a, "__eq").IsNil() && o.wouldMatch(test, a.Table(), b.Table()) {
		return value.Bool(true)
	}
	return instead
}

// lookUp observes t[key], where the key is a table.
func (o *observer) lookUp(site *syntax.Site, t *value.Table, key value.Value) (instead value.Value) {
	test := o.testAt(site, true)
	if found := !t.Get(key).IsNil(); found || t.Hash == nil {
		test.held = test.held || found && o.recording
		return instead
	}
	for _, e := range t.Hash.Entries {
		if e.Key.IsTable() && !e.Value.IsNil() && o.loaded[e.Key.Table()] != o.loaded[key.Table()] && o.wouldMatch(test, e.Key.Table(), key.Table()) {
			return e.Value
		}
	}
	return instead
}

// wouldMatch notes that a test has met two tables, and reports whether to take them for one.
func (o *observer) wouldMatch(test *identityTest, a, b *value.Table) bool {
	if o.loaded[b] {
		a, b = b, a
	}
	ofCopy := o.loaded[a] && o.inStates[a]
	if test.ofLoaded = test.ofLoaded || o.loaded[a] != o.loaded[b]; o.loaded[b] || test.held && !ofCopy || !o.sameContents(a.Value(), b.Value(), 0) {
		return false
	}
	if test.missed, test.missedCopy = true, test.missedCopy || ofCopy; !slices.Contains(o.met, test) {
		o.met = append(o.met, test)
	}
	return o.byContents != nil && o.byContents(test)
}

// tryIdentities finds which of the tests that failed on equal contents matter. One may
// matter alone, or only when the others go by contents too.
func (o *observer) tryIdentities(state string, actual answer) {
	if len(o.met) == 0 {
		return
	}
	with := func(byContents func(*identityTest) bool) answer {
		o.byContents = byContents
		defer func() { o.byContents = nil }()
		return o.rerun(state)
	}
	all := with(func(*identityTest) bool { return true })
	if !o.improves(actual, all) {
		return
	}
	for _, test := range o.met {
		test.matters = test.matters || o.repeats(state, actual) &&
			(o.improves(actual, with(func(t *identityTest) bool { return t == test })) ||
				o.improves(with(func(t *identityTest) bool { return t != test }), all))
	}
}

// concludeIdentities notes the tests that matter. If the sample left states out, those
// that might matter elsewhere are weak findings.
func (o *observer) concludeIdentities(complete bool) {
	for _, t := range o.inOrder {
		matters := t.matters && (t.missedCopy || !t.held)
		if !matters && (complete || t.held || !t.ofLoaded || t.missed && !t.missedCopy) {
			continue
		}
		text := "states are copied, so == between a state's table and a table made at load is never true; " +
			"keep a name or a number in the state, or compare with sextant.equal(a, b)"
		if t.asKey {
			text = "states are copied, so a state's table is never found as a key of a table made at load; " +
				"keep a name or a number in the state, and use that as the key"
		} else if !t.ofLoaded {
			text = "states are copied, so == between two tables is not true even when their contents are equal; compare with sextant.equal(a, b)"
		}
		text = placed(t.site, text)
		o.note(finding{kind: text, text: text, weak: !matters || !t.ofLoaded})
	}
}
