package graph

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/tabular"
)

// maxCoordinate keeps every distance finite.
const maxCoordinate = 1e150

// A Point is the position of a node, in any units.
type Point struct{ X, Y float64 }

// WithEstimates returns the graph with a heuristic: for each node, the estimated
// cost from it to the goal. A node left out has 0, and +Inf marks a dead end.
//
// Such a table serves one goal, the node that it puts at 0. A query for another
// goal goes without it, since it would overestimate.
func (g *Graph) WithEstimates(estimates map[string]float64) (*Graph, error) {
	with := *g
	with.estimates = slices.Repeat([]float64{math.NaN()}, g.nodes.Len())
	for _, name := range slices.Sorted(maps.Keys(estimates)) {
		id, err := g.nodes.Find(name)
		if err != nil {
			return nil, err
		}
		h := estimates[name]
		if h < 0 || math.IsNaN(h) {
			return nil, fmt.Errorf("the estimate for %s must be zero or more, not %v", tabular.Quote(name), h)
		}
		with.estimates[id] = h
	}
	return &with, nil
}

// estimatesSuit reports whether there are estimates that are not plainly meant
// for some other goal.
func (g *Graph) estimatesSuit(goals []core.ID) bool {
	if g.estimates == nil {
		return false
	}
	for _, goal := range goals {
		if g.estimates[goal] == 0 {
			continue
		}
		// A node that is left out is at 0, but has less claim than one put there.
		given := !math.IsNaN(g.estimates[goal])
		for id, h := range g.estimates {
			if _, isGoal := slices.BinarySearch(goals, core.ID(id)); h == 0 || given && math.IsNaN(h) && !isGoal {
				return false
			}
		}
		if given && len(goals) > 1 {
			return false
		}
	}
	return true
}

// warnings adds to those of the file any doubt that the estimates are for the query's goals.
func (q *query) warnings() []string {
	all := q.Warnings()
	i := slices.IndexFunc(q.goals, func(goal core.ID) bool { return q.estimates != nil && q.estimates[goal] != 0 })
	if i < 0 {
		return all
	}
	switch name, h := tabular.Quote(q.nodes.Name(q.goals[i])), q.estimates[q.goals[i]]; {
	case q.estimated && h > 0:
		all = append(all, fmt.Sprintf("the goal %s has the estimate %v, not 0, so the route found may not be the cheapest", name, h))
	case !q.estimated && q.scale == 0:
		all = append(all, fmt.Sprintf("the estimates are not used, because they seem to be for another goal; give %s the estimate 0 if they are for it", name))
	}
	return all
}

// WithCoordinates returns the graph with a position for every node. They lay out
// pictures and, where there are no estimates, give a heuristic for any goal: the
// straight-line distance, at the lowest cost per unit of length of any edge.
// That is admissible whatever the units of the coordinates and of the costs.
func (g *Graph) WithCoordinates(coordinates map[string]Point) (*Graph, error) {
	with := *g
	with.points = make([]Point, g.nodes.Len())
	aliased := map[core.ID]Point{}
	for name, p := range coordinates {
		if id, ok := g.nodes.Lookup(name); ok && g.nodes.Name(id) != name {
			aliased[id] = p
		}
	}
	for id := range core.ID(g.nodes.Len()) {
		name := g.nodes.Name(id)
		p, ok := coordinates[name]
		if !ok {
			p, ok = aliased[id]
		}
		if !ok {
			return nil, fmt.Errorf("node %s has no coordinates", tabular.Quote(name))
		}
		if largest := max(math.Abs(p.X), math.Abs(p.Y)); largest > maxCoordinate || math.IsNaN(largest) {
			return nil, fmt.Errorf("the coordinates of %s are out of range: %v, %v", tabular.Quote(name), p.X, p.Y)
		}
		with.points[id] = p
	}
	least := math.Inf(1)
	for id := range core.ID(g.nodes.Len()) {
		for _, e := range g.out.of(id) {
			if d := with.distance(id, e.To); d > 0 {
				least = min(least, e.Cost/d)
			}
		}
	}
	// The margin keeps rounding from lifting an estimate over a true cost.
	if with.scale = least * (1 - 1e-9); math.IsInf(least, 1) {
		with.scale = 0
	}
	return &with, nil
}

func (g *Graph) distance(a, b core.ID) float64 {
	return math.Hypot(g.points[a].X-g.points[b].X, g.points[a].Y-g.points[b].Y)
}
