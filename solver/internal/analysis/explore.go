package analysis

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/store"
)

// breadthFirst goes breadth first through all that can be reached within the cost
// limit, and past goals unless it stops at those. It calls discover on first
// seeing a state, and visit once the state's edges are in the graph.
func (a *StateGraph) breadthFirst(discover func(id core.ID, depth int) error, visit func(core.ID) error) error {
	within, cut := func(core.ID) bool { return true }, error(nil)
	if !math.IsInf(a.maxCost, 1) {
		// The fewest moves to a state need not be the cheapest.
		f := a.newFrontier(Cheapest, nil)
		defer f.search.Close()
		f.pastGoals = true
		if cut = f.advance(func() bool { return false }); cut != nil && !a.stoppedBetweenExpansions(cut) {
			return cut
		}
		within = func(id core.ID) bool {
			taken := !math.IsInf(f.cost(id), 1)
			if !taken && cut == nil {
				cut = a.costLimit()
			}
			return taken
		}
	}
	seen, layer, next := store.NewColumn[bool](&a.account), store.NewColumn[core.ID](&a.account), store.NewColumn[core.ID](&a.account)
	defer seen.Free()
	defer layer.Free()
	defer next.Free()
	layer.Push(root)
	for depth := 0; layer.Len() > 0; depth++ {
		for i := range int32(layer.Len()) {
			id := layer.Get(i)
			if a.roundDue(id) {
				a.holdRound(store.Plan{TestsNew: true}, queued(&layer, i, &next))
			}
			// Checking the predecessors of a state expands its neighbours before their turn.
			early := a.checks && a.model.HasPredecessors && a.edges.has(id)
			e, end, err := a.expand(id)
			for ; e < end && err == nil; e++ {
				if to := a.edges.to(e); !seen.Get(to) && within(to) {
					*seen.Ensure(to) = true
					if next.Push(to); early && a.roundDue(to) {
						a.holdRound(store.Plan{Whole: true}, a.statesFrom(to))
					}
					if err = discover(to, depth); err == nil {
						err = a.Poll()
					}
				}
			}
			a.MaxOpen = max(a.MaxOpen, int64(layer.Len()-int(i)-1+next.Len()))
			if err == nil && id != root {
				err = visit(id)
			}
			if err != nil {
				return err
			}
		}
		layer.Clear()
		layer, next = next, layer
	}
	return cut
}

// queued yields the states of a layer from a position on, and then those of the next.
func queued(layer *store.Column[core.ID], from int32, next *store.Column[core.ID]) iter.Seq2[core.ID, float64] {
	return func(yield func(core.ID, float64) bool) {
		for _, states := range []*store.Column[core.ID]{layer, next} {
			for ; int(from) < states.Len(); from++ {
				if !yield(states.Get(from), 0) {
					return
				}
			}
			from = 0
		}
	}
}

// statesFrom yields the states in the order that they were met, from one on.
func (a *StateGraph) statesFrom(first core.ID) iter.Seq2[core.ID, float64] {
	return func(yield func(core.ID, float64) bool) {
		for id := first; int(id) < a.graph.Len(); id++ {
			if !yield(id, 0) {
				return
			}
		}
	}
}

// A Census is what solver.Census describes.
type Census struct {
	States, Goals int64
	Depths        []int64
	Complete      bool

	DeadEnds  int64
	Traps     int64
	Solutions *big.Int
	Cost      float64

	Hardest      core.State
	HardestCost  float64
	HardestCount int64
}

// Explore takes a census, with the traps along a path, which may be nil. Beside an
// error it returns what it has counted.
func (a *StateGraph) Explore(path []core.State, stopAtGoals bool) (c Census, _ error) {
	a.stopsAtGoals = stopAtGoals
	discover := func(id core.ID, depth int) error {
		goal, err := a.testGoal(id)
		if err != nil {
			return err
		}
		if depth == len(c.Depths) {
			c.Depths = append(c.Depths, 0)
			a.account.Charge(16)
		}
		c.Depths[depth]++
		c.States++
		if goal {
			c.Goals++
		}
		return nil
	}
	if err := a.breadthFirst(discover, func(core.ID) error { return nil }); err != nil {
		return c, err
	}
	d, err := a.goalDistances()
	if err != nil {
		return c, err
	}
	// With true distances for estimates, only the optimal routes are searched. The
	// factor keeps their rounding on the safe side.
	o, err := a.optimalBy(func(id core.ID) (float64, error) { return d.of(id) * (1 - 1e-9), nil })
	if err == nil {
		c.Solutions, err = o.count()
	}
	switch {
	case errors.Is(err, core.ErrNoPath):
		c.Solutions = new(big.Int)
	case err != nil && !errors.Is(err, errTooManyRoutes):
		return c, err
	default:
		c.Cost = o.cost.value()
	}
	for id := range core.ID(a.graph.Len()) {
		switch cost := d.of(id); {
		case !a.edges.has(id): // only a forbidden move leads here
		case math.IsInf(cost, 1):
			c.DeadEnds++
		case cost == math.MaxFloat64: // as far as distances go
			return Census{States: c.States, Goals: c.Goals, Depths: c.Depths}, core.ErrOverflow
		case c.HardestCount == 0 || core.Cheaper(c.HardestCost, cost):
			c.Hardest, c.HardestCost, c.HardestCount = a.graph.State(id), cost, 1
		case !core.Cheaper(cost, c.HardestCost):
			c.HardestCount++
		}
	}
	if c.Traps, err = a.countTraps(path, d); err != nil {
		return c, err
	}
	c.Complete = true
	return c, nil
}

// countTraps counts the moves to dead ends from the states of a path, but for its last.
func (a *StateGraph) countTraps(path []core.State, d *distances) (traps int64, err error) {
	for _, state := range path[:max(len(path)-1, 0)] {
		id, err := a.graph.Find(state)
		if err != nil {
			return 0, err
		} else if id == core.None || !a.edges.has(id) {
			return 0, fmt.Errorf("the path goes through %s, which cannot be reached", a.model.Label(state))
		}
		for e, end := a.edges.of(id); e < end; e++ {
			if math.IsInf(d.of(a.edges.to(e)), 1) {
				traps++
			}
		}
	}
	return traps, nil
}
