package analysis

import (
	"errors"
	"math"
	"math/big"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver/internal/search"
)

// survey goes breadth first through all that can be reached within the cost
// limit, past goals too. It calls meet on first seeing a state, and visit once
// the state's edges are in the atlas.
func (a *Atlas) survey(meet func(id core.ID, depth int) error, visit func(core.ID) error) error {
	within, cut := func(core.ID) bool { return true }, error(nil)
	if !math.IsInf(a.maxCost, 1) {
		// The fewest moves to a state need not be the cheapest.
		r := a.newRegion(noEstimate)
		r.pastGoals = true
		if cut = r.grow(func(float64) bool { return false }); cut != nil && !a.orderly(cut) {
			return cut
		}
		within = func(id core.ID) bool {
			taken := r.places.get(id).taken
			if !taken && cut == nil {
				cut = a.costLimit()
			}
			return taken
		}
	}
	seen, layer, next := newVec[bool](a.meter), newList[core.ID](a.meter), newList[core.ID](a.meter)
	defer seen.free()
	defer layer.free()
	defer next.free()
	layer.push(root)
	for depth := 0; layer.len > 0; depth++ {
		for i := range layer.len {
			id := layer.get(i)
			e, end, err := a.expand(id)
			for ; e < end && err == nil; e++ {
				if to := a.edges.to(e); !seen.get(to) && within(to) {
					*seen.at(to) = true
					next.push(to)
					if err = meet(to, depth); err == nil {
						err = a.Poll()
					}
				}
			}
			if err == nil && id != root {
				err = visit(id)
			}
			if err != nil {
				return err
			}
		}
		layer.len = 0
		layer, next = next, layer
	}
	return cut
}

// A Census is what solver.Census describes.
type Census struct {
	States, Goals int64
	Depths        []int64
	Complete      bool

	DeadEnds  int64
	Solutions *big.Int
	Cost      float64

	Hardest      core.State
	HardestCost  float64
	HardestCount int64
}

// Explore takes a census. Beside an error it returns what it has counted.
func (a *Atlas) Explore() (Census, error) {
	var c Census
	meet := func(id core.ID, depth int) error {
		goal, err := a.testGoal(id)
		if err != nil {
			return err
		}
		if depth == len(c.Depths) {
			c.Depths = append(c.Depths, 0)
			a.take(16)
		}
		c.Depths[depth]++
		c.States++
		if goal {
			c.Goals++
		}
		return nil
	}
	if err := a.survey(meet, func(core.ID) error { return nil }); err != nil {
		return c, err
	}
	d, err := a.measure()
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
	case errors.Is(err, search.ErrNoPath):
		c.Solutions = new(big.Int)
	case err != nil && !errors.Is(err, errKnotted):
		return c, err
	default:
		c.Cost = o.best.value()
	}
	for id := range core.ID(a.graph.Len()) {
		switch cost := d.of(id); {
		case !a.edges.has(id): // only a forbidden move leads here
		case math.IsInf(cost, 1):
			c.DeadEnds++
		case c.HardestCount == 0 || core.Cheaper(c.HardestCost, cost):
			c.Hardest, c.HardestCost, c.HardestCount = a.graph.State(id), cost, 1
		case !core.Cheaper(cost, c.HardestCost):
			c.HardestCount++
		}
	}
	c.Complete = true
	return c, nil
}
