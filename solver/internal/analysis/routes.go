package analysis

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver/internal/openlist"
)

// Routes are the cheapest routes from the starts over a StateGraph that goes on growing.
// A search that is not optimal sees many shortcuts that it does not take.
type Routes struct {
	*StateGraph
	Goal    core.ID // the cheapest known, or None
	routes  *distances
	pending openlist.Heap // states with a cheaper route that their successors have yet to hear of
}

// NewRoutes returns Routes that know no moves and no starts. They must be closed.
func NewRoutes(model *core.Model, graph core.Graph, meter *limit.Meter) *Routes {
	a := newStateGraph(model, graph, meter)
	return &Routes{a, core.None, newDistances(&a.account), openlist.Heap{Account: &a.account}}
}

// AddStart gives a state a route of no moves.
func (r *Routes) AddStart(id core.ID) {
	r.routes.set(id, 0, core.None)
	r.pending.Add(id, 0, 0)
}

// Has reports whether the moves from a state are known.
func (r *Routes) Has(id core.ID) bool { return r.edges.has(id) }

// Record keeps the moves that a search has found from a state. It comes before AddStart.
func (r *Routes) Record(id core.ID, edges []core.Edge) error {
	if r.Has(id) {
		return nil
	}
	return cmp.Or(r.edges.record(id, edges), r.account.Err())
}

// Grow makes the moves from a state known, asking the puzzle if need be.
func (r *Routes) Grow(id core.ID) error {
	if !r.Has(id) && r.Cost(id) <= math.MaxFloat64 {
		r.pending.Add(id, r.Cost(id), 0)
	}
	_, _, err := r.expand(id)
	return err
}

// Successors yields the states to which the known moves from one lead.
func (r *Routes) Successors(id core.ID) iter.Seq[core.ID] {
	return func(yield func(core.ID) bool) {
		for e, end := r.edges.of(id); e < end && yield(r.edges.to(e)); e++ {
		}
	}
}

// Update brings the routes and the Goal up to date, by Dijkstra's algorithm.
func (r *Routes) Update() error {
	for r.pending.Len() > 0 {
		id, cost, _ := r.pending.Take()
		if cost != r.Cost(id) {
			continue
		}
		if !r.Has(id) && core.Cheaper(cost, r.Cost(r.Goal)) {
			if goal, err := r.testGoal(id); err != nil {
				return err
			} else if goal {
				r.Goal = id
			}
		}
		for e, end := r.edges.of(id); e < end; e++ {
			if to, via := r.edges.to(e), cost+r.edges.cost(e); core.Cheaper(via, r.Cost(to)) {
				r.routes.set(to, via, id)
				r.pending.Add(to, via, 0)
			}
		}
		if err := cmp.Or(r.Poll(), r.account.Err()); err != nil {
			return err
		}
	}
	return nil
}

// Cost returns that of the cheapest route known to a state, or +Inf, as for None.
func (r *Routes) Cost(id core.ID) float64 { return r.routes.of(id) }

// Best returns the states from a start to the Goal.
func (r *Routes) Best() (ids []core.ID) {
	for id := r.Goal; id != core.None; id = r.routes.next.Get(id) {
		ids = append(ids, id)
	}
	slices.Reverse(ids)
	return ids
}
