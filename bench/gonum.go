package main

import (
	"time"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/sextant/sextant/solver"
)

// gonumAStar solves a 15-puzzle with gonum, through the same callbacks.
func gonumAStar(p solver.Problem[uint64]) (result, error) {
	began, solved := time.Now(), uint64(solvedBoard)
	goal := simple.Node(solved)
	estimate := func(n, _ graph.Node) float64 { return p.Heuristic(uint64(n.ID())) }
	paths, expanded := path.AStar(simple.Node(p.Start), goal, &implicit{successors: p.Successors}, estimate)
	_, cost := paths.To(goal.ID())
	return result{Cost: cost, Expanded: int64(expanded), Seconds: time.Since(began).Seconds()}, nil
}

// implicit is a graph whose node IDs are states. It knows the weights of only
// the edges that From last gave, which are the ones that A* asks for.
type implicit struct {
	successors func(uint64, func(uint64, float64))
	nodes      []graph.Node
	costs      []float64
}

func (g *implicit) From(id int64) graph.Nodes {
	g.nodes, g.costs = g.nodes[:0], g.costs[:0]
	g.successors(uint64(id), func(next uint64, cost float64) {
		g.nodes, g.costs = append(g.nodes, simple.Node(next)), append(g.costs, cost)
	})
	return iterator.NewOrderedNodes(g.nodes)
}

func (g *implicit) Edge(from, to int64) graph.Edge {
	return simple.Edge{F: simple.Node(from), T: simple.Node(to)}
}

func (g *implicit) Weight(_, to int64) (float64, bool) {
	for i, n := range g.nodes {
		if n.ID() == to {
			return g.costs[i], true
		}
	}
	return 0, false
}
