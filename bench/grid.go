package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/traverse"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

const gridQueries = 100

func gridBenchmarks() []benchmark {
	return []benchmark{gridBenchmark("brc202d", 10, 100), gridBenchmark("random512-10-0", 8, 12)}
}

func gridBenchmark(name string, aStarTarget, jumpTarget float64) benchmark {
	gonum, stored := onGrid("gonum", name, gonumRouter(false)), onGrid("gonum, stored graph", name, gonumRouter(true))
	gonum.peer, stored.peer, stored.slow = true, true, true
	return benchmark{
		name:  "grid-" + name,
		about: fmt.Sprintf("%d evenly spaced queries on the Moving AI map %s, on one goroutine.", gridQueries, name),
		contenders: []contender{
			onGrid("A*", name, sextantRouter(solver.AStar)),
			onGrid("jump points", name, sextantRouter(solver.JumpPoint)),
			gonum, stored,
		},
		targets: []target{
			{measure: searchTime, of: "gonum", to: "A*", atLeast: aStarTarget},
			{measure: searchTime, of: "gonum", to: "jump points", atLeast: jumpTarget},
		},
	}
}

// A router answers queries on one map. It builds each path, cell by cell.
type router func(from, to grid.Cell) (result, error)

// onGrid times the queries, but not reading the map or preparing the router.
func onGrid(name, mapName string, prepare func(*grid.Grid) router) contender {
	return contender{name: name, run: func() (result, error) {
		g, queries, err := readGrid(sharedFile("data/movingai/" + mapName + ".map"))
		if err != nil {
			return result{}, err
		}
		var total result
		route, began := prepare(g), time.Now()
		for _, q := range queries {
			r, err := route(q.from, q.to)
			if err != nil {
				return result{}, err
			}
			if math.Abs(r.Cost-q.length) > 0.01 {
				return result{}, fmt.Errorf("from %v to %v the cost is %v, not %v", q.from, q.to, r.Cost, q.length)
			}
			total.Cost += r.Cost
			total.Expanded += r.Expanded
		}
		total.Seconds = time.Since(began).Seconds()
		return total, nil
	}}
}

type gridQuery struct {
	from, to grid.Cell
	length   float64
}

func readGrid(file string) (*grid.Grid, []gridQuery, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, nil, err
	}
	scenario, err := os.ReadFile(file + ".scen")
	if err != nil {
		return nil, nil, err
	}
	rows := slices.Collect(strings.Lines(strings.TrimSpace(string(scenario))))[1:]
	queries := make([]gridQuery, gridQueries)
	for i := range queries {
		q, skip := &queries[i], new(string)
		if _, err := fmt.Sscan(rows[i*len(rows)/gridQueries], skip, skip, skip, skip, &q.from.X, &q.from.Y, &q.to.X, &q.to.Y, &q.length); err != nil {
			return nil, nil, err
		}
	}
	g, err := grid.Parse(string(text), grid.Options{})
	return g, queries, err
}

func sextantRouter(algorithm solver.Algorithm) func(*grid.Grid) router {
	return func(g *grid.Grid) router {
		return func(from, to grid.Cell) (result, error) {
			puzzle, err := g.Query(from, to)
			if err != nil {
				return result{}, err
			}
			return resultOf(solver.Solve(context.Background(), puzzle, solver.Options{Algorithm: algorithm}))
		}
	}
}

func gonumRouter(stored bool) func(*grid.Grid) router {
	return func(g *grid.Grid) router { return routeWithGonum(g, stored) }
}

func routeWithGonum(g *grid.Grid, stored bool) router {
	width, height := g.Size()
	m := &gonumGrid{width: int64(width) + 2, open: make([]bool, (width+2)*(height+2))}
	node := func(c grid.Cell) simple.Node { return simple.Node(int64(c.Y+1)*m.width + int64(c.X+1)) }
	for i := range width * height {
		c := grid.Cell{X: i % width, Y: i / width}
		m.open[node(c)] = g.Cost(c) != grid.Wall
	}
	var edges traverse.Graph = m
	if stored {
		edges = m.store()
	}
	return func(from, to grid.Cell) (result, error) {
		paths, expanded := path.AStar(node(from), node(to), edges, m.octile)
		_, cost := paths.To(node(to).ID())
		return result{Cost: cost, Expanded: int64(expanded)}, nil
	}
}

// A gonumGrid is a map with a border of walls, whose edges are worked out on
// demand. gonum searches that faster than a graph of its own package simple.
type gonumGrid struct {
	width int64
	open  []bool
	nodes []graph.Node
}

func (m *gonumGrid) store() *simple.WeightedUndirectedGraph {
	stored := simple.NewWeightedUndirectedGraph(0, math.Inf(1))
	for id := range int64(len(m.open)) {
		if !m.open[id] {
			continue
		}
		for _, to := range graph.NodesOf(m.From(id)) {
			weight, _ := m.Weight(id, to.ID())
			stored.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(id), T: to, W: weight})
		}
	}
	return stored
}

func (m *gonumGrid) From(id int64) graph.Nodes {
	m.nodes = m.nodes[:0]
	for dy := -m.width; dy <= m.width; dy += m.width {
		for dx := int64(-1); dx <= 1; dx++ {
			if dx+dy != 0 && m.open[id+dx] && m.open[id+dy] && m.open[id+dx+dy] {
				m.nodes = append(m.nodes, simple.Node(id+dx+dy))
			}
		}
	}
	return iterator.NewOrderedNodes(m.nodes)
}

func (m *gonumGrid) Edge(from, to int64) graph.Edge {
	return simple.Edge{F: simple.Node(from), T: simple.Node(to)}
}

func (m *gonumGrid) Weight(from, to int64) (float64, bool) { //nolint:unparam // gonum's interface
	if d := max(from-to, to-from); d == 1 || d == m.width {
		return 1, true
	}
	return math.Sqrt2, true
}

func (m *gonumGrid) octile(a, b graph.Node) float64 {
	dx, dy := math.Abs(float64(a.ID()%m.width-b.ID()%m.width)), math.Abs(float64(a.ID()/m.width-b.ID()/m.width))
	return max(dx, dy) + (math.Sqrt2-1)*min(dx, dy)
}
