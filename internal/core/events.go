package core

// EventRules are the ByteRules of a Model that has Events. An event is given by
// its index among those.
type EventRules interface {
	SpeculativeRules
	// NamedSuccessors is Successors, and also returns the names of the moves it adds.
	NamedSuccessors(state []byte, out *Batch) (Names, error)
	// AtStart reports whether an event is true of a state that no move led to.
	AtStart(event int, state []byte) (bool, error)
	// AfterMove reports whether an event is true of a state and the move to it.
	AfterMove(event int, state []byte, move string) (bool, error)
}
