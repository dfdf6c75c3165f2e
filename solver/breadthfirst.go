package solver

import (
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/store"
)

// breadthFirst takes states in the order that they were first reached.
type breadthFirst struct {
	*bestFirst
	cheapest, dearest float64 // of the moves seen
}

func startBreadthFirst(r *run) error {
	b := r.newBestFirst(0, 0, keepFirst)
	b.open = b.emptyFIFO()
	search := &breadthFirst{bestFirst: b, cheapest: math.Inf(1)}
	return b.start(search.step)
}

// step watches the costs. Every state nearer than the goal gets expanded, so if
// all their moves cost the same, no other path can be cheaper.
func (b *breadthFirst) step() error {
	err := b.bestFirst.step()
	for _, e := range b.edges {
		if e.Cost != b.cheapest && e.Cost <= math.MaxFloat64 {
			b.cheapest, b.dearest = min(b.cheapest, e.Cost), max(b.dearest, e.Cost)
		}
	}
	if b.cheapest < b.dearest {
		b.guarantee = 0
	}
	return err
}

// A fifo is the open list of first in, first out. Its entries take their g from the tree.
type fifo struct {
	tree *tree
	ids  store.Column[core.ID]
	head core.ID
}

func (q *fifo) len() int { return q.ids.Len() - int(q.head) }

func (q *fifo) Push(id core.ID, _, _ float64) error { return q.ids.Append(id) }

func (q *fifo) Pop() (core.ID, float64, error) {
	if q.len() == 0 {
		return core.None, 0, nil
	}
	id := *q.ids.At(q.head)
	q.head++
	return id, q.tree.g(id), nil
}

func (q *fifo) All(yield func(core.ID, float64) bool) {
	for i := q.head; int(i) < q.ids.Len(); i++ {
		if id := *q.ids.At(i); !yield(id, q.tree.g(id)) {
			return
		}
	}
}

func (q *fifo) Upcoming(yield func(core.ID, float64) bool) { q.All(yield) }
