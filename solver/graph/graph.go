// Package graph finds paths in graphs given as lists of edges.
//
// [New] takes edges from Go, and [Parse] reads them from text: CSV and other
// lists of edges, adjacency matrices, DIMACS, Matrix Market and GraphML.
// [Graph.Query] then gives a puzzle for package solver, whose states are the
// names of nodes.
package graph

import (
	"fmt"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/graphfile"
	"github.com/sextant/sextant/internal/text/tabular"
)

// An Edge joins two nodes. Its cost is finite, and zero or more.
type Edge struct {
	From, To string
	Cost     float64
}

// Direction says whether edges are one-way. The zero value leaves that to the
// text, and is Undirected where nothing says.
type Direction int

// The directions.
const (
	Undirected = Direction(graphfile.Undirected)
	Directed   = Direction(graphfile.Directed)
)

// A Graph never changes, and serves any number of queries at once. The moves
// from a node are tried in the order of the edges, and parallel edges are kept.
type Graph struct {
	nodes    graphfile.Nodes
	summary  string
	warnings []string

	directed bool
	out, in  adjacency
	scratch  *core.Scratch

	estimates []float64 // NaN where none was given
	points    []Point
	scale     float64 // the least cost of a unit of distance
}

// adjacency holds the edges of every node, end to end.
type adjacency struct {
	first []uint32
	edges []core.Edge
}

func (a *adjacency) of(id core.ID) []core.Edge { return a.edges[a.first[id]:a.first[id+1]] }

// New returns the graph of the nodes that the edges mention.
func New(edges []Edge, direction Direction) (*Graph, error) {
	g := &graphfile.Graph{Arcs: make([]graphfile.Arc, len(edges)), Directed: direction == Directed}
	for i, e := range edges {
		if err := graphfile.CheckCost(e.Cost); err != nil {
			return nil, fmt.Errorf("the edge from %s to %s: %w", tabular.Quote(e.From), tabular.Quote(e.To), err)
		}
		g.Arcs[i] = graphfile.Arc{From: g.Add(e.From), To: g.Add(e.To), Cost: e.Cost}
	}
	return connect(g, nil)
}

// Nodes returns the names of the nodes, in the order of their first mention or,
// for DIMACS, of their numbers.
func (g *Graph) Nodes() []string {
	names := make([]string, g.nodes.Len())
	for id := range names {
		names[id] = g.nodes.Name(core.ID(id))
	}
	return names
}

// connect lists the edges of each node, unless the graph could not be read.
func connect(read *graphfile.Graph, err error) (*Graph, error) {
	if err != nil {
		return nil, err
	}
	g := &Graph{nodes: read.Nodes, summary: read.String(), warnings: read.Warnings, directed: read.Directed, scratch: &core.Scratch{}}
	g.out = gather(read.Len(), read.Arcs, true, !read.Directed)
	if g.in = g.out; read.Directed {
		g.in = gather(read.Len(), read.Arcs, false, true)
	}
	return g, nil
}

// gather sorts arcs by the node they leave, taken forward, backward or both.
func gather(size int, arcs []graphfile.Arc, forward, backward bool) adjacency {
	each := func(visit func(from, to core.ID, cost float64)) {
		for _, a := range arcs {
			if forward {
				visit(a.From, a.To, a.Cost)
			}
			if backward && (!forward || a.From != a.To) {
				visit(a.To, a.From, a.Cost)
			}
		}
	}
	first := make([]uint32, size+1)
	each(func(from, _ core.ID, _ float64) { first[from+1]++ })
	for id := range size {
		first[id+1] += first[id]
	}
	edges, next := make([]core.Edge, first[size]), slices.Clone(first)
	each(func(from, to core.ID, cost float64) {
		edges[next[from]] = core.Edge{To: to, Cost: cost}
		next[from]++
	})
	return adjacency{first, edges}
}
