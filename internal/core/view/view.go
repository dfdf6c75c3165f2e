// Package view says how a puzzle presents its states. Each is in the form that
// its model keeps.
package view

import (
	"strings"

	"github.com/sextant/sextant/internal/core/limit"
)

// A View says how to present a puzzle. Only Label and Value are always set.
type View struct {
	// Label returns a state on one line, for traces and messages.
	Label func(state any) string
	// Value returns a state as something that encoding/json can write.
	Value func(state any) any
	// Show returns a picture of a state, in text.
	Show func(env *limit.Env, state any) (string, error)
	// Palette colours the characters of Show. It may be nil.
	Palette Palette
	// Moves returns the names of the moves from a state, in the order of its
	// successors. A move without a name has "".
	Moves func(env *limit.Env, state any) ([]string, error)
	// Summary returns a whole solution in the puzzle's own notation.
	Summary func(env *limit.Env, path []any, moves []string) (string, error)
	// Unsolvable returns a likely slip behind a proof that there is no path, or "".
	Unsolvable func() string

	// Warnings returns the reasons found so far, while loading or searching, to
	// think that the puzzle is not the one that was meant.
	Warnings func() []string
	// PathWarnings returns those that concern a path that was found.
	PathWarnings func(path []any) []string
	// UnsolvableWarnings returns those that matter only if there is no path.
	UnsolvableWarnings func() []string
	// ReadAs says in one line how a maze or a graph was read.
	ReadAs string

	Grid  *Grid
	Graph *Graph
}

// A Grid lays the states of a dense puzzle out as cells.
type Grid struct {
	Width, Height int
	Cell          func(id int32) (x, y int)
	// Cost returns the cost of entering a cell: +Inf for a wall.
	Cost func(x, y int) float64
}

// A Graph marks a dense puzzle as an explicit graph.
type Graph struct {
	Directed bool
	// Position is nil for a graph without coordinates.
	Position func(id int32) (x, y float64)
}

// A NoEndsError is for a maze or a graph that was read, but makes no puzzle because
// nothing says where to go.
type NoEndsError struct {
	Message  string
	ReadAs   string
	Warnings []string
}

// Error includes the warnings, since one of them may be the cause.
func (e *NoEndsError) Error() string {
	return strings.Join(append([]string{e.Message}, e.Warnings...), "; ")
}
