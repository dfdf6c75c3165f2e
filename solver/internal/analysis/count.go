package analysis

import (
	"math/big"
	"math/bits"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/store"
)

// A Tally is the number of a puzzle's optimal solutions.
type Tally struct {
	First     Solution
	Solutions *big.Int
	States    []core.State // those on any of them
}

// Count counts the optimal solutions without listing them. If counting fails,
// the Tally may still have the first.
func (a *StateGraph) Count(informed bool) (t Tally, err error) {
	o, err := a.findOptimal(informed)
	if err != nil {
		return t, err
	}
	if err := o.each(func(first Solution) bool { t.First = first; return false }); err != nil {
		return t, err
	}
	for o.stack.Len() > 0 {
		o.node(o.stack.Pop().from).onRoute = false
	}
	solutions, err := o.count()
	if err != nil {
		return t, err
	}
	var states []core.State
	for i := int32(o.order.Len()) - 1; i >= 0; i-- {
		if id := o.order.Get(i); id != root && o.node(id).onBest {
			const stateBytes = 64 // a guess: the puzzle knows
			a.account.Charge(stateBytes)
			if err := a.tick(); err != nil {
				return t, err
			}
			states = append(states, a.graph.State(id))
		}
	}
	t.Solutions, t.States = solutions, states
	return t, nil
}

// count passes the number of routes along from component to component. A number is
// dropped once it has been passed on, because it can be thousands of bits long.
func (o *optimal) count() (*big.Int, error) {
	size := func(n *big.Int) int64 { return 32 + int64(cap(n.Bits()))*bits.UintSize/8 }
	// The routes that enter a component at each state.
	arrivals, total := store.NewColumn[*big.Int](&o.account), new(big.Int)
	arrive := func(id core.ID, routes *big.Int) {
		n := arrivals.Ensure(id - root)
		if *n == nil {
			*n = new(big.Int)
		} else {
			o.account.Give(size(*n))
		}
		o.account.Charge(size((*n).Add(*n, routes)))
	}
	arrive(root, big.NewInt(1))
	for i := int32(o.order.Len()) - 1; i >= 0; i-- {
		id := o.order.Get(i)
		routes, component := arrivals.Get(id-root), o.node(id).component
		if routes == nil {
			continue
		}
		if o.isGoal(id) {
			total.Add(total, routes)
			o.node(id).onBest = true
		}
		leaves := func(to core.ID) bool { return o.node(to).component != component }
		err := o.walk(id, leaves, func(to core.ID) error {
			arrive(to, routes)
			for j := int32(o.stack.Len()) - 1; j >= 0 && !o.stack.Get(j).counted; j-- {
				o.stack.Ensure(j).counted = true
				o.node(o.stack.Get(j).from).onBest = true
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		*arrivals.Ensure(id - root) = nil
		o.account.Give(size(routes))
	}
	return total, nil
}
