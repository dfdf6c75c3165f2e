// Package puzzle gives the commands one kind of puzzle, whether it came from a
// script, a kit or a Go program, and finds puzzles by name or path.
package puzzle

import (
	"github.com/sextant/sextant/internal/space"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// A Puzzle is a solver.Puzzle[space.State]. It never changes.
type Puzzle struct {
	Name, Description string
	// Algorithm is the default for --algo.
	Algorithm solver.Algorithm
	View      space.View

	// Script is nil for a puzzle written in Go.
	Script *lua.Script
	// Source, Given and Options are what it was loaded from.
	Source  *Source
	Given   Params
	Options Options

	model space.Model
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
func (p *Puzzle) Model() space.Typed[space.State] {
	return space.Typed[space.State]{
		Model: p.model,
		In:    func(s space.State) (space.State, error) { return s, nil },
		Out:   func(s space.State) space.State { return s },
	}
}

// From returns the same puzzle with another start.
func (p *Puzzle) From(start space.State) *Puzzle {
	moved := *p
	moved.model.Starts = []space.State{start}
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
	if p.Script == nil {
		return nil
	}
	return p.Script.Params()
}
