package lua

import (
	"slices"

	"github.com/sextant/sextant/internal/core/pattern"
	"github.com/sextant/sextant/lua/internal/digest"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// maxPatterns is how often a script may call sextant.patterns.
const maxPatterns = 64

// patterns is one call of sextant.patterns, in one instance.
type patterns struct {
	index    int // among those of the script
	site     *syntax.Site
	groups   [][]string // of encoded values
	keep     []string
	abstract []value.Value
	additive bool
	easy     int

	found        *database // nil until the first lookup in a callback
	encoded, row []byte
}

// newPatterns is sextant.patterns.
func (in *instance) newPatterns(args value.Args) value.Value {
	s := in.readSpec("patterns", args, "groups", "keep", "abstract", "additive", "easy")
	if in.m.InCallback() {
		s.fail("it works only while the script loads; call it at the top")
	}
	if len(in.patterns) == maxPatterns {
		s.fail("a script can call it at most %d times", maxPatterns)
	}
	p := &patterns{index: len(in.patterns), site: in.m.Engine.Where(1), additive: s.get("additive", "boolean").Truthy()}
	if easy := s.get("easy", "number"); !easy.IsNil() {
		p.easy = in.m.IntArg(value.Args{easy}, 0)
	}
	for _, group := range s.list("groups", s.get("groups", "table")) {
		if !group.IsTable() {
			s.fail("each group must be a list, as in groups = { { 1, 2, 3 }, { 4, 5, 6 } }")
		}
		p.groups = append(p.groups, s.values("groups", group))
	}
	p.keep = s.values("keep", s.get("keep", "table", "number", "string"))
	for _, f := range s.list("abstract", s.get("abstract", "function", "table")) {
		if !f.IsFunction() {
			s.fail("'abstract' must be a function or a list of functions")
		}
		p.abstract = append(p.abstract, in.keep(f))
	}
	in.patterns = append(in.patterns, p)
	return value.NewNative(&value.Native{Call: func(_ *value.Machine, _ *value.Function, args value.Args) value.Value {
		return value.Narrow(in.estimate(p, args.At(0)))
	}})
}

// list returns the items of a list, where any other value is a list of itself.
func (s spec) list(field string, v value.Value) []value.Value {
	switch {
	case v.IsNil():
		return nil
	case !v.IsTable():
		return []value.Value{v}
	case !v.Table().IsList() || v.Table().Length > 255:
		s.fail("'%s' must be a list of at most 255 items, with no holes", field)
	}
	return v.Table().Items()
}

func (s spec) values(field string, list value.Value) (encoded []string) {
	for _, v := range s.list(field, list) {
		encoded = append(encoded, string(s.codec.Append(nil, v, "a value in '"+field+"'")))
		s.m.Hold(len(encoded[len(encoded)-1]))
	}
	return encoded
}

// estimate is the function that sextant.patterns returns.
func (in *instance) estimate(p *patterns, of value.Value) (estimate float64) {
	db := p.found
	if db == nil || in.building {
		db = in.database(p)
	}
	if db.tables == nil {
		return 0
	}
	p.encoded = in.codec.Append(p.encoded[:0], of, "the state given to a pattern database")
	if db.alphabet == nil {
		encoded := slices.Clone(p.encoded) // an abstraction might call this too
		for i, t := range db.tables {
			estimate = db.plan.Combine(estimate, t.Find(in.abstract(p, i, encoded)))
		}
		return estimate
	}
	row, ok := db.alphabet.Row(p.row[:0], p.encoded)
	if p.row = row; !ok {
		in.m.Fail("%v", pattern.NotArrangement(label(p.encoded)))
	}
	estimate, err := db.plan.Estimate(db.tables, row)
	if err != nil {
		in.m.Fail("%v", err)
	}
	return estimate
}

// abstract applies an abstraction function. The result is good until the next.
func (in *instance) abstract(p *patterns, i int, encoded []byte) []byte {
	v := in.m.First(in.m.Call(p.abstract[i], in.codec.Decode(encoded)))
	p.row = in.codec.Append(p.row[:0], v, "the result of 'abstract'")
	return p.row
}

// database returns the tables, building them if need be.
func (in *instance) database(p *patterns) *database {
	script := in.script
	if !in.m.Loaded() {
		script = in.beside
	}
	switch {
	case in.building:
		in.m.Fail("a pattern database is built from the puzzle's moves, so they cannot use it")
	case script == nil || p.index >= len(script.databases):
		in.m.Fail("a pattern database is built from the finished puzzle, so only its callbacks can use it")
	}
	db, err := script.database(in.m.Env(), p.index)
	if err != nil {
		panic(value.Stop{Err: err})
	}
	if in.m.Loaded() {
		for _, t := range db.tables {
			in.m.Hold(clamp(t.Size()))
		}
		p.found = db
	}
	return db
}

// plan checks a call of sextant.patterns against the finished puzzle.
func (in *instance) plan(p *patterns) *database {
	fail := func(message string) { panic(&syntax.Error{Site: p.site, Message: "sextant.patterns: " + message}) }
	switch {
	case in.goals == nil:
		fail("the puzzle's goal must be a state, not a function, for the tables are built backwards from it")
	case in.functions[key] != nil:
		fail("the puzzle cannot have a 'key', for that makes goals of states that the tables know nothing of")
	case in.functions[predecessors] == nil:
		fail("the puzzle needs 'predecessors'; if every move can be undone at the same cost, give it the same function as 'successors'")
	}
	db := &database{site: p.site, easy: p.easy}
	goal := in.goals[0].(string)
	db.spec = pattern.Spec{Goal: []byte(goal), Functions: len(p.abstract), Additive: p.additive, Label: label}
	if len(p.groups)+len(p.keep) > 0 {
		if err := db.spell(goal, p); err != nil {
			fail(err.Error())
		}
	}
	var err error
	if db.plan, err = pattern.New(db.spec); err != nil {
		fail(err.Error())
	}
	rules := slices.Clone(p.abstract)
	for _, r := range []role{successors, predecessors, cost} {
		if rules = append(rules, value.Value{}); in.functions[r] != nil {
			rules[len(rules)-1] = in.functions[r].Value()
		}
	}
	sum, shared := digest.Of(in.m, rules...)
	db.name(sum, shared, goal)
	return db
}
