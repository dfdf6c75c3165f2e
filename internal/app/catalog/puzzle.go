// Package catalog gives the commands one kind of puzzle, whether it came from a
// script, a grid, a graph or a Go program, and finds puzzles by name or path.
package catalog

import (
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// A Puzzle is a solver.Puzzle[core.State]. It never changes.
type Puzzle struct {
	Name, Description string
	// Algorithm is the default for --algo.
	Algorithm solver.Algorithm
	View      view.View
	// KeyUnused is true if the script has a key, and Never has set it aside.
	KeyUnused bool

	// NoEnds, unless it is nil, is the error of a maze or a graph that was read, but
	// does not yet say where to go. It has parameters, and no states.
	NoEnds *lua.Error

	// Script is nil for a puzzle written in Go.
	Script *lua.Script
	// Source, Given and Options are what it was loaded from.
	Source  *Source
	Given   Params
	Options lua.Options

	model core.Model
}

// Wrap hides the type of a puzzle's states.
func Wrap[S any](name, description string, p solver.Puzzle[S]) *Puzzle {
	model := p.Model().Model
	wrapped := &Puzzle{Name: name, Description: description, View: model.View, model: model}
	if script, ok := any(p).(*lua.Script); ok {
		wrapped.Script, wrapped.Algorithm = script, script.Algorithm()
	}
	wrapped.Source = &Source{Name: name, hosted: wrapped}
	return wrapped
}

// Model returns the puzzle with its states just as searches keep them.
func (p *Puzzle) Model() core.Typed[core.State] {
	return core.Typed[core.State]{
		Model: p.model,
		In:    func(s core.State) (core.State, error) { return s, nil },
		Out:   func(s core.State) core.State { return s },
	}
}

// From returns the same puzzle with another start.
func (p *Puzzle) From(start core.State) *Puzzle {
	moved := *p
	moved.model.Starts = []core.State{start}
	return &moved
}

// Engine says what ran the rules. Ask after the search.
func (p *Puzzle) Engine() string {
	if p.Script == nil {
		return "native"
	}
	return p.Script.Engine()
}

// Params returns the parameters that the puzzle declares.
func (p *Puzzle) Params() []lua.Param {
	if p.NoEnds != nil {
		return p.NoEnds.Params
	} else if p.Script == nil {
		return nil
	}
	return p.Script.Params()
}
