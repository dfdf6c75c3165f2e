// Package space is the seam between puzzles and searches. A puzzle describes
// itself as a Model, and a search sees its states as small integers.
package space

// A State is a state in the form that its Model keeps: a string for ByteRules,
// an ID for DenseRules, and the caller's own value for Go callbacks.
type State = any

// An ID names a state within one search.
type ID = int32

// None is the ID of no state, such as the parent of a start.
const None ID = -1

// An Edge is one move. Its position among the edges of a state says which.
type Edge struct {
	To   ID
	Cost float64
}

// A Model is a puzzle as searches and commands see it. It never changes, and
// any number of searches may share it.
type Model struct {
	Starts []State
	Goals  []State // every goal, or nil if they are known only by a test

	HasHeuristic    bool
	HasPredecessors bool
	HasKey          bool

	// One of these gives the rules.
	Bytes func(*Env) (ByteRules, error)
	Dense *Dense

	View View
}

// Typed is a Model with the conversions to and from the states that a caller
// of package solver sees.
type Typed[S any] struct {
	Model
	In  func(S) (State, error)
	Out func(State) S
}
