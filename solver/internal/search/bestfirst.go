package search

import (
	"fmt"
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// bestFirst is the loop of every algorithm but IDA* and bidir: take the best
// state from OPEN, stop if it is a goal, and otherwise expand it.
type bestFirst struct {
	*frontier
	// cheapest and dearest are the extremes of the costs that bfs has seen.
	cheapest, dearest float64
}

func (b *bestFirst) begin() error {
	b.cheapest = math.Inf(1)
	if !b.model.HasHeuristic && b.Algorithm == Anytime {
		b.hWeight = 1
	}
	return b.seed(b.model.Starts)
}

func (b *bestFirst) advance(n int) error {
	for ; n > 0 && !b.done; n-- {
		if err := b.step(); err != nil {
			return err
		}
	}
	return nil
}

func (b *bestFirst) step() error {
	id, g, err := b.next()
	if err != nil || b.done {
		return err
	}
	goal, err := b.graph.Goal(b.stateOf(id))
	if err != nil {
		return err
	}
	if goal {
		return b.arrive(id, g)
	}
	edges, err := b.expand(id, g)
	if b.Algorithm == BreadthFirst {
		for _, e := range edges {
			if e.Cost <= math.MaxFloat64 {
				b.cheapest, b.dearest = min(b.cheapest, e.Cost), max(b.dearest, e.Cost)
			}
		}
	}
	return err
}

// next takes the next state, unless the search ends for want of one.
func (b *bestFirst) next() (id core.ID, g float64, err error) {
	switch {
	case b.Algorithm == Anytime:
		return b.nextInRound()
	case b.Algorithm == Beam && b.head == b.line.Len():
		if err := b.narrow(); err != nil {
			return 0, 0, err
		}
	}
	id, g, err = b.take()
	switch {
	case err != nil:
	case id == core.None && b.Algorithm == Beam:
		err = &limit.Error{Reason: fmt.Sprintf("a beam of width %d found no path; try a wider one, or astar", b.Width)}
	case id == core.None:
		err = b.exhausted()
	case b.proves():
		if _, h := b.costs(id, b.nodes.At(id)); g+b.hWeight*h > b.LowerBound {
			b.LowerBound = g + b.hWeight*h
		}
	}
	return id, g, err
}

// proves reports whether no solution costs less than the f of a state taken.
func (b *bestFirst) proves() bool {
	return b.gWeight == 1 && b.hWeight <= 1 && b.Algorithm != BreadthFirst && b.Algorithm != Beam
}

// arrive deals with a goal taken from OPEN.
func (b *bestFirst) arrive(id core.ID, g float64) error {
	factor := max(b.hWeight, 1)
	switch b.Algorithm {
	case Greedy, Beam, Anytime:
		factor = 0
	case BreadthFirst:
		// Every state nearer than the goal has been expanded, so if all their moves
		// cost the same, no other path can be cheaper.
		if b.cheapest < b.dearest {
			factor = 0
		}
	}
	if b.Watch != nil {
		b.Watch(Expansion{Node: b.view(id), Goal: true})
	}
	if err := b.accept(b.route(id), g, factor); err != nil {
		return err
	}
	if b.Algorithm == Anytime {
		return b.improve()
	}
	b.done = true
	return nil
}

// narrow makes the best Width states on OPEN the beam's next layer, and shelves
// the others.
func (b *bestFirst) narrow() error {
	b.line.Clear()
	b.head = 0
	for {
		id, g, err := b.queue.pop(&b.tree)
		if err == nil {
			err = b.meter.Poll()
		}
		switch {
		case id == core.None || err != nil:
			return err
		case b.status(id) != Open || b.g(id) != g:
		case b.line.Len() < b.Width:
			if err := b.line.Append(id); err != nil {
				return err
			}
		default:
			b.shelve(id)
		}
	}
}

// shelve takes a state off OPEN unexpanded. It keeps its route, since it may be
// the parent of others from an earlier visit, and a cheaper one revives it.
func (b *bestFirst) shelve(id core.ID) {
	b.nodes.At(id).status = Closed
	b.open--
}
