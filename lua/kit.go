package lua

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/lua/internal/codec"
	"github.com/sextant/sextant/lua/internal/fields"
	"github.com/sextant/sextant/lua/internal/value"
	"github.com/sextant/sextant/solver"
)

// A spec is the table given to sextant.grid, sextant.graph or sextant.patterns.
type spec struct {
	*instance
	name   string
	fields *value.Table
	lent   int // what the machine had lent before
}

func (in *instance) readSpec(name string, args value.Args, allowed ...string) spec {
	s := spec{in, "sextant." + name, in.m.TableArg(args, 0), in.m.Lent}
	if err := fields.CheckNames(fieldValue{in.m, s.fields.Value()}, allowed); err != nil {
		s.fail("%v", err)
	}
	return s
}

// fail reports a fault in the script.
func (s spec) fail(format string, args ...any) {
	s.m.Fail("%s: %s", s.name, fmt.Sprintf(format, args...))
}

// refuse reports a fault in the data, if there is one. At load that is likely to be
// the user's input, and so no line of the script is blamed.
func (s spec) refuse(err error) {
	if err == nil {
		return
	}
	if s.m.Poll(); s.m.InCallback() || s.search != nil {
		s.fail("%v", err)
	}
	if _, ok := errors.AsType[*view.NoEndsError](err); ok {
		s.cause = err
	}
	s.m.FailAt(0, err.Error())
}

// refuseText is refuse for text that was read from a file or given in a field.
func (s spec) refuseText(field, text string, err error) {
	if err != nil {
		s.refuse(fmt.Errorf("%s: %w", s.source(field, text), err))
	}
}

// source returns the file that the text of a field came from, or else the field's name.
func (s spec) source(field, text string) string {
	for _, given := range s.script.options.Params {
		if file, ok := given.(File); ok && file.Text == text {
			return file.Name
		}
	}
	return field
}

// get returns a field, which must be nil or of one of the types.
func (s spec) get(name string, types ...string) value.Value {
	v := s.fields.Field(name)
	if !v.IsNil() && !slices.Contains(types, v.TypeName()) {
		s.fail("'%s' is %s; it must be a %s", name, aValue(v), strings.Join(types, " or a "))
	}
	if v.IsString() {
		return s.m.Keep(v) // a callback's strings are reused after it
	}
	return v
}

// text returns a field that is a string or a number, or "".
func (s spec) text(name string) string {
	if v := s.get(name, "string", "number"); !v.IsNil() {
		return strings.Clone(s.m.StringArg(value.Args{v}, 0))
	}
	return ""
}

// hold charges the script for memory that the kit being made will keep.
func (s spec) hold(bytes int64) { s.lend(clamp(bytes)) }

// lend charges the script for memory that the running Go function keeps.
func (in *instance) lend(bytes int) {
	in.m.Charge(bytes)
	in.m.Lent += bytes
}

// clamp fits a size in an int of any width.
func clamp(bytes int64) int { return int(min(bytes, 1<<31-1<<20)) }

// A reading is what a reader made of some text in a callback.
type reading struct {
	key, value any
	held       int // the largest size so far, for which the script is charged
}

// parsed returns what a reader makes of some text, from the cache if it can. Readers
// cannot be interrupted, so one that is no longer wanted is left to finish alone.
func parsed[K comparable, V any](s spec, key K, size int64, read func() (V, error)) (V, error) {
	s.hold(size)
	interruptible := func() (none V, _ error) {
		var value V
		var err error
		done := make(chan struct{})
		go func() {
			defer close(done)
			value, err = read()
		}()
		if stopped := wait(s.m.Env(), done); stopped != nil {
			return none, stopped
		}
		return value, err
	}
	if !s.m.InCallback() {
		return cached(s.script.options.Cache, s.m.Env(), key, size, interruptible)
	}
	// Callbacks may make a map for every state, which would flood the cache.
	last := &s.lastRead
	if last.key != key {
		value, err := interruptible()
		if err != nil {
			return value, err
		}
		s.m.Hold(max(clamp(size)-last.held, 0))
		*last = reading{key, value, max(clamp(size), last.held)}
	}
	return last.value.(V), nil
}

// places reads a field that holds one place, or a list of them.
func places[S any](s spec, name string, parse func(any) (S, error)) []S {
	v := s.get(name, "string", "number", "table")
	if v.IsNil() {
		return nil
	}
	plain := codec.Plain(string(s.codec.Append(nil, v, "'"+name+"'")), s.m.Lua54)
	one, err := parse(plain)
	if err == nil {
		return []S{one}
	}
	list, _ := plain.([]any)
	var all []S
	for _, item := range list {
		if one, err = parse(item); err != nil {
			break
		}
		all = append(all, one)
	}
	if err != nil {
		s.refuse(fmt.Errorf("%s: %w", name, err))
	}
	return all
}

// A kit is a grid or a graph: a puzzle that runs in Go.
type kit struct {
	// model is for hosts, who see its states as plain values.
	model core.Typed[any]
	// searchable is for the script's own searches.
	searchable
	noGoal error // if not nil, it serves only sextant.distances
	size   int
}

// Size implements value.Holding.
func (k *kit) Size() int { return k.size }

// A stateForm converts the states of a kit.
type stateForm[S any] struct {
	parse   func(any) (S, error)
	plain   func(S) any
	fromLua func(fields.Value) (S, error)
	toLua   func(*value.Machine, S) value.Value
}

// kitField is where the metatable of a kit's table keeps it. It is there, and not in
// a list of the instance's, so that it is freed with the table and digest.Of meets it.
const kitField = "__sextant"

// kitOf returns the kit that a table stands for, or nil.
func kitOf(t *value.Table) (k *kit) {
	if t.Meta != nil {
		if v := t.Meta.Field(kitField); v.IsFunction() && v.Function().Native != nil {
			k, _ = v.Function().Native.Holds.(*kit)
		}
	}
	return k
}

// newKit returns the table that stands for a puzzle in Go.
func newKit[S comparable](s spec, p solver.Puzzle[S], starts []S, form stateForm[S]) *value.Table {
	typed := p.Model()
	typed.Starts = nil
	for _, place := range starts {
		start, err := typed.In(place)
		s.refuse(err)
		typed.Starts = append(typed.Starts, start)
	}
	s.hold(64 * int64(len(typed.Starts)+len(typed.Goals)+16))
	k := &kit{model: plainKit(typed, form), searchable: &kitPuzzle[S]{typed, form}, size: s.m.Lent - s.lent}

	m := s.m
	t, meta := m.NewTable(), m.NewTable()
	for _, name := range kitFields {
		m.SetField(t, name, s.fields.Field(name))
	}
	nothing := func(*value.Machine, *value.Function, value.Args) value.Value { return value.Value{} }
	m.SetField(meta, kitField, m.NewHolder(&value.Native{Call: nothing, Holds: k}).Value())
	m.SetMeta(t, meta)
	m.Lent = s.lent
	return t
}

func plainKit[S any](typed core.Typed[S], form stateForm[S]) core.Typed[any] {
	model := core.Typed[any]{Model: typed.Model, Out: func(state core.State) any { return form.plain(typed.Out(state)) }}
	model.In = func(v any) (core.State, error) {
		place, ok := v.(S)
		if _, isText := v.(string); !ok || isText {
			encoded, err := codec.FromPlain(v, false)
			if err == nil {
				place, err = form.parse(codec.Plain(encoded, false))
			}
			if err != nil {
				return nil, err
			}
		}
		return typed.In(place)
	}
	return model
}

// kitFields are those of a puzzle that a kit has too.
var kitFields = fields.Native
