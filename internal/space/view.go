package space

// A View says how to present a puzzle. Only Label and Value are always set.
type View struct {
	// Label returns a state on one line, for traces and messages.
	Label func(State) string
	// Value returns a state as something that encoding/json can write.
	Value func(State) any
	// Show returns a picture of a state, in text.
	Show func(*Env, State) (string, error)
	// Moves returns the names of the moves from a state, in the order of its
	// successors. A move without a name has "".
	Moves func(*Env, State) ([]string, error)
	// Summary returns a whole solution in the puzzle's own notation.
	Summary func(env *Env, path []State, moves []string) (string, error)
	// Unsolvable returns a likely slip behind a proof that there is no path, or "".
	Unsolvable func() string

	Grid  *GridView
	Graph *GraphView
}

// A GridView lays the states of a dense puzzle out as cells.
type GridView struct {
	Width, Height int
	Cell          func(ID) (x, y int)
	// Cost returns the cost of entering a cell: +Inf for a wall.
	Cost func(x, y int) float64
}

// A GraphView marks a dense puzzle as an explicit graph.
type GraphView struct {
	Directed bool
	// Position is nil for a graph without coordinates.
	Position func(ID) (x, y float64)
}
