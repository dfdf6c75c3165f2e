package lua

import (
	"errors"
	"fmt"

	"github.com/sextant/sextant/lua/internal/fields"
	"github.com/sextant/sextant/lua/internal/value"
	"github.com/sextant/sextant/solver/grid"
)

// newGrid is sextant.grid.
func (in *instance) newGrid(args value.Args) value.Value {
	s := in.readSpec("grid", args, fields.Grid...)
	query, starts, err := fields.NewGrid(fieldValue{in.m, s.fields.Value()}, gridHost{s})
	if misuse, ok := errors.AsType[fields.Misuse](err); ok {
		s.fail("%s", misuse)
	}
	s.refuse(err)
	return newNativePuzzle(s, query, starts, cellForm).Value()
}

var cellForm = stateForm[grid.Cell]{
	parse:   fields.ParseCell,
	plain:   func(c grid.Cell) any { return map[string]any{"x": float64(c.X), "y": float64(c.Y)} },
	fromLua: fields.CellOf,
	toLua: func(m *value.Machine, c grid.Cell) value.Value {
		t := m.NewTable()
		m.SetField(t, "x", value.Int(c.X))
		m.SetField(t, "y", value.Int(c.Y))
		return t.Value()
	},
}

// A gridHost charges a script for its grids, and shares them between its instances.
type gridHost struct{ spec }

type gridKey struct{ text, options string }

func (s gridHost) Hold(bytes int64) { s.hold(bytes) }

func (s gridHost) Parse(text string, options grid.Options, size int64) (g *grid.Grid, err error) {
	parse := func() (*grid.Grid, error) { return grid.Parse(text, options) }
	if options.Cost != nil {
		s.hold(size)
		g, err = parse()
	} else {
		g, err = parsed(s.spec, gridKey{text, fmt.Sprintf("%#v", options)}, size, parse)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.source("map", text), err)
	}
	return g, nil
}
