package lua

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/lua/internal/codec"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// copies is the part of an observer that looks for a script that relies on what the
// copy of a state lacks: its metatables, and one table's standing in two places.
type copies struct {
	losses map[string]*loss // by state
	// current is that of the state being asked about, or nil.
	current *loss
	// These say what a rerun gives back to the state.
	withLinks, withMetatables bool
	// split are the tables of the running callback's state that were once the same as another.
	split []splitTable
}

// A loss is what a state had before it was copied. Its tables are numbered as by places.
type loss struct {
	site       *syntax.Site // that gave the state
	links      []link
	metatables map[int]*value.Table
}

// A link says that two places held one table.
type link struct{ first, again int }

type splitTable struct {
	table  *value.Table
	places []place
	link
}

// A place is where a table stands in a state.
type place struct {
	table  *value.Table
	parent int // -1 for the state itself
	key    value.Value
}

// places lists the tables of a state, in an order that depends only on its contents.
func (o *observer) places(state value.Value) (list []place) {
	var add func(v value.Value, parent int, key value.Value)
	add = func(v value.Value, parent int, key value.Value) {
		if v.IsTable() {
			self := len(list)
			list = append(list, place{v.Table(), parent, key})
			o.in.m.Tick()
			for k, item := range o.in.m.Pairs(v.Table()) {
				add(item, self, k)
			}
		}
	}
	add(state, -1, value.Value{})
	return list
}

func pathTo(places []place, i int) string {
	if places[i].parent < 0 {
		return "state"
	}
	return pathTo(places, places[i].parent) + codec.Selector(places[i].key)
}

// copied records what a state has lost in being encoded.
func (o *observer) copied(state value.Value, encoded []byte, site *syntax.Site) {
	if !state.IsTable() || o.in.search != nil || o.loaded != nil && !o.recording {
		return
	}
	l, first := &loss{site: site, metatables: map[int]*value.Table{}}, map[*value.Table]int{}
	for i, p := range o.places(state) {
		if !p.table.Young() {
			o.inStates[p.table] = true
		}
		if p.table.Meta != nil {
			l.metatables[i] = o.in.m.Keep(p.table.Meta.Value()).Table()
		}
		if earlier, repeated := first[p.table]; repeated {
			l.links = append(l.links, link{earlier, i})
		} else {
			first[p.table] = i
		}
	}
	if len(l.links)+len(l.metatables) > 0 && o.losses[string(encoded)] == nil {
		o.in.m.Hold(len(encoded) + 32*(len(l.links)+len(l.metatables)))
		o.losses[string(encoded)] = l
	}
}

// receive sees the state that a callback is about to be given.
func (o *observer) receive(state value.Value) {
	if o.split = nil; o.current == nil {
		return
	}
	places := o.places(state)
	for i, meta := range o.current.metatables {
		if o.withMetatables && i < len(places) {
			o.in.m.SetMeta(places[i].table, meta)
		}
	}
	for _, l := range o.current.links {
		if l.again >= len(places) { // cost is also asked about other states
			break
		}
		if again := places[l.again]; o.withLinks {
			o.in.m.Set(places[again.parent].table, again.key, places[l.first].table.Value())
		} else if o.recording {
			o.split = append(o.split, splitTable{again.table, places, l})
		}
	}
}

const (
	splitKind    = "split"
	noMetatables = "states keep no metatables; call setmetatable on the state's tables at the top of each callback, or use plain functions"
)

// store observes t[key] = v. Changing a table that was split, or a copy of it, is a
// weak finding: the script may have meant the change for both places.
func (o *observer) store(t, key value.Value) {
	if !o.recording || !t.IsTable() || len(o.split) == 0 || t.Table().Get(key).IsNil() {
		return
	}
	for _, s := range o.split {
		if o.sameContents(t, s.table.Value(), 0) {
			o.noteSplit(s.places, s.link, true)
			o.split = nil
			return
		}
	}
}

func (o *observer) noteSplit(places []place, l link, weak bool) {
	o.note(finding{kind: splitKind, weak: weak, text: placed(o.current.site, fmt.Sprintf("one table stands twice in a state, as %.100s and %.100s, and is split in two "+
		"when the state is copied, so a change to one does not reach the other; keep it in one place and refer to it by a name or a number, "+
		"or if two are meant, make two", pathTo(places, l.first), pathTo(places, l.again)))})
}

// tryCopies finds whether what a state has lost matters.
func (o *observer) tryCopies(state string, actual answer) {
	matters := func(restored *bool) bool {
		*restored = true
		rerun := o.rerun(state)
		*restored = false
		return o.improves(actual, rerun) && o.repeats(state, actual)
	}
	l := o.current
	if l == nil {
		return
	}
	if len(l.links) > 0 && !o.proven(splitKind) && matters(&o.withLinks) {
		_ = o.in.callback(func(in *instance) { // it can fail only at a limit
			o.noteSplit(o.places(in.codec.Decode([]byte(state))), l.links[0], false)
		})
	}
	explained := actual.err != nil && strings.Contains(actual.err.Error(), noMetatables)
	if len(l.metatables) > 0 && !explained && !o.proven(noMetatables) && matters(&o.withMetatables) {
		o.note(finding{kind: noMetatables, text: placed(l.site, "the callbacks rely on a metatable in this state, but "+noMetatables)})
	}
}

// missingMethod matches the error for a method that is nil, in either dialect.
var missingMethod = lazy.Regexp(`^attempt to call (?:method '(\w+)' \(a nil value\)|a nil value \(method '(\w+)'\))$`)

// methodHint explains the failure of a method call in a callback about a table, or
// returns "". The script must define the method, or call it on the state itself.
func (in *instance) methodHint(as role, about []byte, fault *Error) string {
	name := missingMethod().FindStringSubmatch(fault.Message)
	if name == nil || !strings.HasPrefix(label(about), "{") {
		return ""
	}
	method := name[1] + name[2]
	likely, definition := false, regexp.MustCompile(`function\s+[\w.]+[.:]`+method+`\b|\b`+method+`\s*=[^=]`)
	if def := in.functions[as].Def; def != nil && len(def.Params) > 0 {
		likely = strings.Contains(fault.Source, def.Params[0].Name+":"+method)
	}
	for _, file := range in.vm.Files() {
		likely = likely || strings.Contains(file.Text, "setmetatable") && definition.MatchString(file.Text)
	}
	if !likely {
		return ""
	}
	return ": " + noMetatables
}
