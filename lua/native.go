package lua

import (
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/lua/internal/codec"
	"github.com/sextant/sextant/lua/internal/fields"
	"github.com/sextant/sextant/lua/internal/value"
	"github.com/sextant/sextant/solver"
)

// A nativePuzzle is a grid or a graph: a puzzle that runs in Go.
type nativePuzzle struct {
	// model is for hosts, who see its states as plain values.
	model core.Typed[any]
	// searchable is for the script's own searches.
	searchable
	noGoal error // if not nil, it serves only sextant.distances
	size   int
}

// Size implements value.Holding.
func (k *nativePuzzle) Size() int { return k.size }

// A stateForm converts the states of a native puzzle.
type stateForm[S any] struct {
	parse   func(any) (S, error)
	plain   func(S) any
	fromLua func(fields.Value) (S, error)
	toLua   func(*value.Machine, S) value.Value
}

// nativeField is where the metatable of a native puzzle's table keeps it. It is there, and not in
// a list of the instance's, so that it is freed with the table and digest.Of meets it.
const nativeField = "__sextant"

// nativeOf returns the native puzzle that a table stands for, or nil.
func nativeOf(t *value.Table) (k *nativePuzzle) {
	if t.Meta != nil {
		if v := t.Meta.Field(nativeField); v.IsFunction() && v.Function().Native != nil {
			k, _ = v.Function().Native.Holds.(*nativePuzzle)
		}
	}
	return k
}

// newNativePuzzle returns the table that stands for a puzzle in Go.
func newNativePuzzle[S comparable](s spec, p solver.Puzzle[S], starts []S, form stateForm[S]) *value.Table {
	typed := p.Model()
	typed.Starts = nil
	for _, place := range starts {
		start, err := typed.In(place)
		s.refuse(err)
		typed.Starts = append(typed.Starts, start)
	}
	s.hold(64 * int64(len(typed.Starts)+len(typed.Goals)+16))
	k := &nativePuzzle{model: plainModel(typed, form), searchable: &nativeSearchable[S]{typed, form}, size: s.m.Lent - s.lent}

	m := s.m
	t, meta := m.NewTable(), m.NewTable()
	for _, name := range fields.Native {
		m.SetField(t, name, s.fields.Field(name))
	}
	nothing := func(*value.Machine, *value.Function, value.Args) value.Value { return value.Value{} }
	m.SetField(meta, nativeField, m.NewHolder(&value.Native{Call: nothing, Holds: k}).Value())
	m.SetMeta(t, meta)
	m.Lent = s.lent
	return t
}

func plainModel[S any](typed core.Typed[S], form stateForm[S]) core.Typed[any] {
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
