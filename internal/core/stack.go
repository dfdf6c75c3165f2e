package core

// A Stack is a Model opened for one goroutine's depth-first search. It holds
// the states of one path and their neighbours, by position, and interns nothing.
//
// Its methods pass a callback's Fail on: the caller defers Catch.
type Stack interface {
	// Push adds a state, and Expand the successors of one, and each appends a
	// Child to out for every state added. The position of a state is that of its
	// Child, so whatever lies beyond len(out) is dropped first.
	Push(s State, out []Child) ([]Child, error)
	// Expand marks a successor that is the state at parent, which may be -1.
	Expand(at, parent int, out []Child) ([]Child, error)
	Goal(at int) (bool, error)
	// Same reports whether two states have one key.
	Same(a, b int) bool
	Hash(at int) uint64
	State(at int) State
	// These are as for SpeculativeRules. Other rules never have a side effect.
	HadSideEffect() bool
	Speculate(on bool)
	Close()
}

// A Child is a state on a Stack.
type Child struct {
	Cost, H float64
	Back    bool // it is the parent of the state expanded, and H is not set
}
