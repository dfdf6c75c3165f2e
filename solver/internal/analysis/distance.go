package analysis

import (
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
	"github.com/sextant/sextant/solver/internal/openlist"
)

// distances are the costs between states and their nearest goals, or starts, by the
// moves in a graph. They are true if it is complete, and upper bounds if not.
type distances struct {
	costs store.Column[uint64]  // each cost's bits XOR those of +Inf, so that unwritten means no route
	next  store.Column[core.ID] // on the way there
}

func newDistances(a *limit.Account) *distances {
	return &distances{store.NewColumn[uint64](a), store.NewColumn[core.ID](a)}
}

const infBits = 0x7FF << 52

func (d *distances) of(id core.ID) float64 { return math.Float64frombits(d.costs.Get(id) ^ infBits) }

func (d *distances) set(id core.ID, cost float64, next core.ID) {
	*d.costs.Ensure(id), *d.next.Ensure(id) = math.Float64bits(cost)^infBits, next
}

func (d *distances) Free() {
	d.costs.Free()
	d.next.Free()
}

// goalDistances searches backwards from the goals found so far.
func (a *StateGraph) goalDistances() (*distances, error) {
	d := newDistances(&a.account)
	if a.goals.Len() == 0 {
		return d, nil
	}
	back, err := a.reversed()
	if err != nil {
		return nil, err
	}
	defer back.Free()
	// Where all moves cost the same, states arrive in order and need no heap.
	heap, fifo, head := openlist.Heap{Account: &a.account}, store.NewColumn[core.ID](&a.account), core.ID(0)
	defer heap.Free()
	defer fifo.Free()
	reach := func(id core.ID, cost float64, next core.ID) {
		if d.set(id, cost, next); a.edges.weighted {
			heap.Add(id, cost, 0)
		} else {
			fifo.Push(id)
		}
	}
	for i := range int32(a.goals.Len()) {
		reach(a.goals.Get(i), 0, core.None)
	}
	for heap.Len() > 0 || int(head) < fifo.Len() {
		if err := a.tick(); err != nil {
			return nil, err
		}
		id, queued := fifo.Get(head), 0.0
		if a.edges.weighted {
			id, queued, _ = heap.Take()
		} else {
			head++
		}
		rest := d.of(id)
		for e, end := back.of(id); e < end && queued <= rest; e++ {
			if from, cost := back.to(e), min(rest+back.cost(e), math.MaxFloat64); cost < d.of(from) {
				reach(from, cost, id)
			}
		}
	}
	return d, nil
}

// reversed returns the graph's moves, listed under the states that they lead to.
func (a *StateGraph) reversed() (*edgeTable, error) {
	back, states := newEdgeTable(&a.account), core.ID(a.graph.Len())
	_, first := a.edges.of(root)
	for e := first; e < a.edges.len(); e++ {
		if err := a.tick(); err != nil {
			return nil, err
		}
		back.span(a.edges.to(e)).end++
	}
	next := back.len()
	for id := range states {
		s := back.span(id)
		*s, next = span{next, next}, next+s.end
	}
	for from := range states {
		if err := a.tick(); err != nil {
			return nil, err
		}
		for e, end := a.edges.of(from); e < end; e++ {
			s := back.span(a.edges.to(e))
			back.set(s.end, from, a.edges.cost(e))
			s.end++
		}
	}
	return &back, nil
}
