// Package graph finds paths in graphs given as lists of edges.
//
// [New] takes edges from Go, and [Parse] reads them from text: CSV and other
// lists of edges, adjacency matrices, DIMACS, Matrix Market and GraphML.
// [Graph.Query] then gives a puzzle for package solver, whose states are the
// names of nodes.
package graph

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/suggest"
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
	Undirected Direction = iota + 1
	Directed
)

// A Graph never changes, and serves any number of queries at once. The moves
// from a node are tried in the order of the edges, and parallel edges are kept.
type Graph struct {
	size  int
	names []string // nil if the nodes are just numbered from 1
	ids   map[string]core.ID
	// aliases are the ids of nodes that are named by their labels, or the reverse.
	aliases map[string]core.ID
	reading

	directed bool
	out, in  adjacency
	scratch  *core.Scratch

	estimates []float64 // NaN where none was given
	points    []Point
	scale     float64 // the least cost of a unit of distance
}

type arc struct {
	from, to core.ID
	cost     float64
}

func byEnds(a, b arc) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) }

// adjacency holds the edges of every node, end to end.
type adjacency struct {
	first []uint32
	edges []core.Edge
}

func (a *adjacency) of(id core.ID) []core.Edge { return a.edges[a.first[id]:a.first[id+1]] }

// New returns the graph of the nodes that the edges mention.
func New(edges []Edge, direction Direction) (*Graph, error) {
	g := &Graph{ids: map[string]core.ID{}}
	arcs := make([]arc, len(edges))
	for i, e := range edges {
		if err := checkCost(e.Cost); err != nil {
			return nil, fmt.Errorf("the edge from %s to %s: %w", tabular.Quote(e.From), tabular.Quote(e.To), err)
		}
		arcs[i] = arc{g.add(e.From), g.add(e.To), e.Cost}
	}
	g.connect(arcs, direction == Directed)
	return g, nil
}

// Nodes returns the names of the nodes, in the order of their first mention or,
// for DIMACS, of their numbers.
func (g *Graph) Nodes() []string {
	names := make([]string, g.size)
	for id := range names {
		names[id] = g.name(core.ID(id))
	}
	return names
}

func checkCost(cost float64) error {
	if cost < 0 || math.IsNaN(cost) || math.IsInf(cost, 0) {
		return fmt.Errorf("a cost must be finite and not negative, but this is %v", cost)
	}
	return nil
}

func (g *Graph) add(name string) core.ID {
	id, ok := g.ids[name]
	if !ok {
		id = core.ID(g.size)
		g.ids[name], g.names = id, append(g.names, name)
		g.size++
	}
	return id
}

func (g *Graph) connect(arcs []arc, directed bool) {
	g.directed, g.scratch = directed, &core.Scratch{}
	g.edges = len(arcs)
	g.out = gather(g.size, arcs, true, !directed)
	g.in = g.out
	if directed {
		g.in = gather(g.size, arcs, false, true)
	}
}

// gather sorts arcs by the node they leave, taken forward, backward or both.
func gather(size int, arcs []arc, forward, backward bool) adjacency {
	each := func(visit func(from, to core.ID, cost float64)) {
		for _, a := range arcs {
			if forward {
				visit(a.from, a.to, a.cost)
			}
			if backward && (!forward || a.from != a.to) {
				visit(a.to, a.from, a.cost)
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

func (g *Graph) name(id core.ID) string {
	if g.ids == nil {
		return strconv.Itoa(int(id) + 1)
	}
	return g.names[id]
}

func (g *Graph) lookup(name string) (core.ID, bool) {
	if g.ids == nil {
		n, err := strconv.Atoi(name)
		return core.ID(n - 1), err == nil && 1 <= n && n <= g.size
	}
	id, ok := g.ids[name]
	if !ok {
		id, ok = g.aliases[name]
	}
	return id, ok
}

// find is lookup with an error that helps.
func (g *Graph) find(name string) (core.ID, error) {
	if id, ok := g.lookup(name); ok {
		return id, nil
	}
	hint := suggest.Hint(name, g.names)
	switch {
	case g.ids == nil:
		hint = fmt.Sprintf("; the nodes are numbered 1 to %d", g.size)
	case hint == "" && g.size > 0:
		hint = "; the nodes are " + list(g.names)
	}
	if g.misread != "" {
		hint += "; " + g.misread
	}
	return 0, fmt.Errorf("there is no node %s%s", tabular.Quote(name), hint)
}

// list quotes the first few names.
func list(names []string) string {
	const most = 8
	text := ""
	for i, name := range names[:min(len(names), most)] {
		if i > 0 {
			text += ", "
		}
		text += tabular.Quote(name)
	}
	if len(names) > most {
		text += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return text
}
