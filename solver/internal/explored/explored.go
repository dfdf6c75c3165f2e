// Package explored keeps the moves that a search has seen, and the cheapest routes
// over them. A search that is not optimal sees many shortcuts that it does not take.
package explored

import (
	"cmp"
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
	"github.com/sextant/sextant/solver/internal/openlist"
)

// A Graph is the part of a puzzle that has been explored.
type Graph struct {
	meter   *limit.Meter
	account limit.Account
	spans   store.Column[span]
	edges   store.Column[core.Edge]
	routes  store.Column[route]
	pending openlist.Heap // states with a cheaper route that their successors have yet to hear of
}

// A span is where a state's edges are. It is zero until the state is expanded.
type span struct{ first, endPlus1 core.ID }

type route struct {
	cost   float64
	parent core.ID
	exists bool
}

// New returns an empty graph, which must be cleared to return its memory.
func New(meter *limit.Meter) *Graph {
	g := &Graph{meter: meter, account: limit.Account{Budget: meter.Env.Memory}}
	g.Clear()
	return g
}

// Clear empties the graph, and returns its memory to the budget.
func (g *Graph) Clear() {
	a := &g.account
	a.Close()
	*a = limit.Account{Budget: a.Budget}
	g.spans, g.edges, g.routes = store.NewColumn[span](a), store.NewColumn[core.Edge](a), store.NewColumn[route](a)
	g.pending = openlist.Heap{Account: a}
}

// Expanded reports whether the moves from a state are known.
func (g *Graph) Expanded(id core.ID) bool { return g.spans.Get(id) != span{} }

// Add records all the moves from a state, leaving out those that are forbidden.
func (g *Graph) Add(id core.ID, edges []core.Edge) error {
	if g.Expanded(id) {
		return nil
	}
	if err := g.edges.Reserve(len(edges)); err != nil {
		return err
	}
	first := core.ID(g.edges.Len())
	for _, e := range edges {
		if e.Cost <= math.MaxFloat64 {
			g.edges.Add(e)
		}
	}
	*g.spans.Ensure(id) = span{first, core.ID(g.edges.Len()) + 1}
	if r := g.routes.Get(id); r.exists {
		g.pending.Add(id, r.cost, 0)
	}
	return g.account.Err()
}

// Edges yields the known moves from a state.
func (g *Graph) Edges(id core.ID) func(yield func(core.Edge) bool) {
	s := g.spans.Get(id)
	return func(yield func(core.Edge) bool) {
		for i := s.first; i < s.endPlus1-1 && yield(*g.edges.At(i)); i++ {
		}
	}
}

// AddStart gives a state a route of no moves.
func (g *Graph) AddStart(id core.ID) {
	*g.routes.Ensure(id) = route{0, core.None, true}
	g.pending.Add(id, 0, 0)
}

// Update brings the routes up to date, by Dijkstra's algorithm. It calls improved for
// each state not yet expanded that gets a first route or a cheaper one.
func (g *Graph) Update(improved func(core.ID) error) error {
	for g.pending.Len() > 0 {
		id, cost, _ := g.pending.Take()
		if cost != g.Cost(id) {
			continue
		}
		if !g.Expanded(id) {
			if err := improved(id); err != nil {
				return err
			}
		}
		for e := range g.Edges(id) {
			if core.Cheaper(cost+e.Cost, g.Cost(e.To)) {
				*g.routes.Ensure(e.To) = route{cost + e.Cost, id, true}
				g.pending.Add(e.To, cost+e.Cost, 0)
			}
		}
		if err := cmp.Or(g.meter.Poll(), g.account.Err()); err != nil {
			return err
		}
	}
	return nil
}

// Cost returns that of the cheapest route known to a state, or +Inf.
func (g *Graph) Cost(id core.ID) float64 {
	if r := g.routes.Get(id); r.exists {
		return r.cost
	}
	return math.Inf(1)
}

// Route returns the states from a start to one that has a route.
func (g *Graph) Route(id core.ID) (ids []core.ID) {
	for ; id != core.None; id = g.routes.At(id).parent {
		ids = append(ids, id)
	}
	slices.Reverse(ids)
	return ids
}
