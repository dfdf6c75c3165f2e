package analysis

import (
	"math/big"
	"math/bits"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver/internal/search"
)

// A Tally is the number of a puzzle's optimal solutions.
type Tally struct {
	First     search.Answer
	Solutions *big.Int
	States    []core.State // those on any of them
}

// Count counts the optimal solutions without listing them. If counting fails,
// the Tally may still have the first.
func (a *Atlas) Count(informed bool) (t Tally, err error) {
	o, err := a.findOptimal(informed)
	if err != nil {
		return t, err
	}
	if err := o.each(func(first search.Answer) bool { t.First = first; return false }); err != nil {
		return t, err
	}
	for o.stack.len > 0 {
		o.nodes.at(o.stack.pop().from).onRoute = false
	}
	solutions, err := o.count()
	if err != nil {
		return t, err
	}
	var states []core.State
	for i := o.order.len - 1; i >= 0; i-- {
		if id := o.order.get(i); id != root && o.nodes.get(id).onBest {
			const stateBytes = 64 // a guess: the puzzle knows
			a.take(stateBytes)
			if err := a.tick(); err != nil {
				return t, err
			}
			states = append(states, a.graph.State(id))
		}
	}
	t.Solutions, t.States = solutions, states
	return t, nil
}

// count passes the number of routes along from knot to knot. A number is
// dropped once it has been passed on, because it can be thousands of bits long.
func (o *optimal) count() (*big.Int, error) {
	size := func(n *big.Int) int64 { return 32 + int64(cap(n.Bits()))*bits.UintSize/8 }
	// The routes that enter a knot at each state.
	arrivals, total := newVec[*big.Int](o.meter), new(big.Int)
	arrive := func(id core.ID, routes *big.Int) {
		n := arrivals.at(id)
		if *n == nil {
			*n = new(big.Int)
		} else {
			o.give(size(*n))
		}
		o.take(size((*n).Add(*n, routes)))
	}
	arrive(root, big.NewInt(1))
	for i := o.order.len - 1; i >= 0; i-- {
		id := o.order.get(i)
		routes, knot := arrivals.get(id), o.nodes.get(id).knot
		if routes == nil {
			continue
		}
		if o.isGoal(id) {
			total.Add(total, routes)
			o.nodes.at(id).onBest = true
		}
		leaves := func(to core.ID) bool { return o.nodes.get(to).knot != knot }
		err := o.walk(id, leaves, func(to core.ID) error {
			arrive(to, routes)
			for j := o.stack.len - 1; j >= 0 && !o.stack.get(j).counted; j-- {
				o.stack.at(j).counted = true
				o.nodes.at(o.stack.get(j).from).onBest = true
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		*arrivals.at(id) = nil
		o.give(size(routes))
	}
	return total, nil
}
