package graph

import (
	"errors"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/solver"
)

// Query returns the puzzle of getting from one node to the nearest of some
// others. The error for an unknown name suggests near ones. For several starts,
// see [solver.From].
func (g *Graph) Query(from string, to ...string) (solver.Puzzle[string], error) {
	start, err := g.nodes.Find(from)
	if err != nil {
		return nil, err
	}
	if len(to) == 0 {
		return nil, errors.New("a query needs a goal")
	}
	q := &query{Graph: g, start: start}
	for _, name := range to {
		id, err := g.nodes.Find(name)
		if err != nil {
			return nil, err
		}
		q.goals = append(q.goals, id)
	}
	slices.Sort(q.goals)
	q.goals = slices.Compact(q.goals)
	q.estimated = g.estimatesSuit(q.goals)
	return q, nil
}

type query struct {
	*Graph
	start     core.ID
	goals     []core.ID // sorted
	estimated bool      // the graph's estimates are for these goals
}

// Model makes a query a solver.Puzzle.
func (q *query) Model() core.Typed[string] {
	goals := make([]core.State, len(q.goals))
	for i, id := range q.goals {
		goals[i] = id
	}
	name := func(s core.State) string { return q.nodes.Name(s.(core.ID)) }
	view := view.View{
		Label: name,
		Value: func(s core.State) any { return name(s) },
		Show:  func(_ *limit.Env, s core.State) (string, error) { return name(s), nil },
		Moves: func(_ *limit.Env, s core.State) ([]string, error) {
			edges := q.out.of(s.(core.ID))
			names := make([]string, len(edges))
			for i, e := range edges {
				names[i] = q.nodes.Name(e.To)
			}
			return names, nil
		},
		Warnings: q.warnings,
		ReadAs:   q.String(),
		Graph:    &view.Graph{Directed: q.directed},
	}
	if q.points != nil {
		view.Graph.Position = func(id core.ID) (x, y float64) { return q.points[id].X, q.points[id].Y }
	}
	return core.Typed[string]{
		Model: core.Model{
			Starts:          []core.State{q.start},
			Goals:           goals,
			HasHeuristic:    q.estimated || q.scale > 0,
			HasPredecessors: true,
			Dense:           &core.Dense{Size: q.nodes.Len(), Rules: q, Scratch: q.scratch},
			View:            view,
		},
		In:  func(name string) (core.State, error) { return q.nodes.Find(name) },
		Out: name,
	}
}

func (q *query) Successors(id core.ID, out []core.Edge) []core.Edge {
	return append(out, q.out.of(id)...)
}

func (q *query) Predecessors(id core.ID, out []core.Edge) []core.Edge {
	return append(out, q.in.of(id)...)
}

func (q *query) Goal(id core.ID) bool {
	_, found := slices.BinarySearch(q.goals, id)
	return found
}

func (q *query) Heuristic(id core.ID) float64 {
	switch {
	case q.estimated && q.estimates[id] > 0:
		return q.estimates[id]
	case q.estimated || q.scale == 0:
		return 0
	}
	nearest := q.distance(id, q.goals[0])
	for _, goal := range q.goals[1:] {
		nearest = min(nearest, q.distance(id, goal))
	}
	return nearest * q.scale
}
