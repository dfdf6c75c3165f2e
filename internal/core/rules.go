package core

import "sync"

// ByteRules are the rules of a puzzle whose states are byte strings. They
// serve one goroutine, and neither keep nor change the states they are given.
type ByteRules interface {
	// Successors and Predecessors add to out.
	Successors(state []byte, out *Batch) error
	Predecessors(state []byte, out *Batch) error
	Heuristic(state []byte) (float64, error)
	Goal(state []byte) (bool, error)
	// Key appends to dst the bytes by which states are merged.
	Key(dst, state []byte) ([]byte, error)
	Close()
}

// A Batch holds the moves from one state, with the states laid end to end.
type Batch struct {
	Bytes []byte
	Moves []BatchMove
	room  *batchRoom // or nil
}

// A BatchMove leads to the state that ends at Bytes[End].
type BatchMove struct {
	End  int
	Cost float64
}

// batchRoom is enough for the moves of most states.
type batchRoom struct {
	bytes [2048]byte
	moves [32]BatchMove
}

var batchRooms = sync.Pool{New: func() any { return new(batchRoom) }}

// Borrow gives a new batch some room that earlier ones have used, which spares a
// small search much of its garbage. Return must follow.
func (b *Batch) Borrow() {
	b.room = batchRooms.Get().(*batchRoom)
	b.Bytes, b.Moves = b.room.bytes[:0], b.room.moves[:0]
}

// Return gives up the batch's memory.
func (b *Batch) Return() {
	if b.room != nil {
		batchRooms.Put(b.room)
	}
	*b = Batch{}
}

// Reset empties the batch and keeps its memory.
func (b *Batch) Reset() { b.Bytes, b.Moves = b.Bytes[:0], b.Moves[:0] }

// Add adds a move.
func (b *Batch) Add(state []byte, cost float64) {
	b.Bytes = append(b.Bytes, state...)
	b.Moves = append(b.Moves, BatchMove{len(b.Bytes), cost})
}

// State returns the state that move i leads to.
func (b *Batch) State(i int) []byte {
	begin := 0
	if i > 0 {
		begin = b.Moves[i-1].End
	}
	return b.Bytes[begin:b.Moves[i].End]
}

// Dense describes a puzzle whose states are the integers below Size.
type Dense struct {
	Size  int
	Rules DenseRules

	// Jumps returns the rules for jump point search, or why there are none.
	// It is nil for anything but a grid.
	Jumps func() (JumpRules, error)

	// Begin, if not nil, is for rules that can change between searches. It returns
	// why a model with these rules cannot be searched now, or else a function that
	// returns an error once they have changed. Partial is the search's option.
	Begin func(m *Model, partial bool) (changed func() error, err error)

	// Distance, if not nil, says how far a state lies from the goals whatever the
	// moves cost. A partial path ends where it is least.
	Distance func(ID) float64

	// Group, if not nil, returns the state that stands for all those of a group. The
	// ways on from two states of one group differ in cost by at most Slack.
	Group func(ID) ID
	Slack float64

	// Scratch outlives the Model, so that the queries on one grid or graph
	// reuse each other's memory.
	Scratch *Scratch
}

// DenseRules are safe for concurrent use and cannot fail.
type DenseRules interface {
	// Successors and Predecessors append to out.
	Successors(id ID, out []Edge) []Edge
	Predecessors(id ID, out []Edge) []Edge
	Heuristic(id ID) float64
	Goal(id ID) bool
}

// OnwardRules are DenseRules that know which moves cannot improve on a route.
type OnwardRules interface {
	// Onward is Successors without the moves back to parent, or to what parent
	// reaches for no more. It also returns how many moves there are in all.
	Onward(id, parent ID, out []Edge) (edges []Edge, all int)
}

// JumpRules replace a grid's moves by jumps over many cells.
type JumpRules interface {
	// Jumps appends the jump points worth trying on reaching id from parent.
	Jumps(id, parent ID, out []Edge) []Edge
	// Between appends the cells that a jump passes, leaving out both ends.
	Between(from, to ID, out []ID) []ID
}

// Scratch keeps the memory of finished searches for later ones.
type Scratch struct{ States, Lists sync.Pool }
