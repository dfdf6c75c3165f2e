package core

import (
	"github.com/sextant/sextant/internal/core/feature"
	"github.com/sextant/sextant/internal/core/limit"
)

// A Graph is a Model opened for one goroutine. It keeps each state once and
// numbers them from 0 in the order met, so whatever else a search knows of
// states fits in a Column. A dense puzzle's states are renumbered like any
// others. Where the Model has a key, an ID stands for all the states that share
// one, and the Graph keeps one of them.
//
// A Graph passes costs and estimates on unchecked.
type Graph interface {
	// Len returns the number of states met.
	Len() int
	// Intern returns the ID of a state, which it adds if need be.
	Intern(State) (ID, error)
	// Find returns the ID of a state, or None.
	Find(State) (ID, error)
	State(ID) State

	// Successors and Predecessors intern the neighbours of a state. The edges
	// are good until the next call of any method but Len, State, Heuristic, Goal,
	// Features and Adopt. The parent, which may be None, is a neighbour to spare a probe for.
	Successors(id, parent ID) ([]Edge, error)
	Predecessors(id, parent ID) ([]Edge, error)
	// Adopt makes the very state that the latest edges[index] led to the one
	// kept for its ID. It matters only with a key.
	Adopt(index int) error
	// Heuristic returns 0 if the Model has none.
	Heuristic(ID) (float64, error)
	Goal(ID) (bool, error)
	// Features adds the facts of a state to an empty set.
	Features(ID, *feature.Set) error

	// Moves and IsGoal work on a state itself, and intern nothing.
	Moves(State) ([]Move, error)
	IsGoal(State) (bool, error)
	// Between appends the moves from a state to another, or to any with the same key.
	Between(from, to State, out []Move) ([]Move, error)

	// Memory returns the bytes claimed for states.
	Memory() int64
	Close()
}

// A DenseGraph is the Graph of a Dense.
type DenseGraph interface {
	// Onward is Successors, but may leave out what the parent reaches for no more.
	// It also returns how many successors there are in all.
	Onward(id, parent ID) (edges []Edge, all int, err error)
	// Group interns the state that stands for a state's group. Edges stay good.
	Group(ID) (ID, error)
	// UseJumps makes Successors give jumps in place of moves, or with nil the moves again.
	UseJumps(JumpRules)
}

// A Move is an edge to a state that need not be interned.
type Move struct {
	To    State
	Index int // among the moves from its state
	Cost  float64
}

// Values are rules over Go values, which open a store of their own type.
type Values interface {
	Open(*Model, *limit.Meter) (Graph, error)
	OpenStack(*Model, *limit.Meter) Stack
}
