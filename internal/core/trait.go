package core

// Traits are what the commands need to know of an algorithm, to check its flags
// and to show its work.
type Traits uint8

// The traits.
const (
	UsesHeuristic   Traits = 1 << iota
	NeedsHeuristic         // without one, nothing guides it
	UsesWeight             // see solver.Options
	UsesWidth              // likewise
	KeepsPathsApart        // a node is a path, so a state may have several
	KeepsNoLists           // it has neither OPEN nor CLOSED
	SetsStatesAside        // it takes some off OPEN unexpanded
)
