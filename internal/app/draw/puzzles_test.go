package draw

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/graph"
	grids "github.com/sextant/sextant/solver/grid"
)

// plain is a puzzle with its states just as searches keep them.
type plain core.Model

func (p plain) Model() core.Typed[core.State] {
	return core.Typed[core.State]{
		Model: core.Model(p),
		In:    func(s core.State) (core.State, error) { return s, nil },
		Out:   func(s core.State) core.State { return s },
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// smallMaze has one shortest path, of 7 moves, and a pocket that nothing reaches.
const smallMaze = `#########
#S..#...#
#.#.#.#.#
#.#...G.#
#.#######
#...#..##
#########`

func maze(text string) Puzzle {
	g := must(grids.Parse(text, grids.Options{}))
	return plain(must(g.Query(g.Starts()[0], g.Goals()...)).Model().Model)
}

func openGrid(side int) Puzzle {
	g := must(grids.New(side, side, func(grids.Cell) float64 { return 1 }, grids.EightWay))
	return plain(must(g.Query(grids.Cell{}, grids.Cell{X: side - 1, Y: side / 2})).Model().Model)
}

// classroom is the bundled puzzle sg. A* expands S D E F.
func classroom() Puzzle {
	g := must(graph.Parse("from,to,cost\nS,A,3\nS,D,4\nA,B,4\nA,D,5\nB,C,4\nB,E,5\nD,E,2\nE,F,4\nF,G,3", graph.Options{}))
	g = must(g.WithEstimates(map[string]float64{"S": 11, "A": 10.4, "B": 6.7, "C": 4, "D": 8.9, "E": 6.9, "F": 3, "G": 0}))
	return plain(must(g.Query("S", "G")).Model().Model)
}

// counting reaches a number from 1 by adding one or doubling.
func counting(target int) Puzzle {
	return plain(solver.Problem[int]{
		Start: 1, Goals: []int{target},
		Successors: func(n int, emit func(int, float64)) {
			if n < target {
				emit(n+1, 1)
				emit(n*2, 1)
			}
		},
		MoveName: func(_, _, index int) string { return []string{"add one", "double"}[index] },
		Show:     func(n int) string { return fmt.Sprintf("n = %d", n) },
	}.Model().Model)
}

// randomGraph returns the same random graph as an explicit one and as callbacks. Its
// estimates are admissible but inconsistent, and it has loops and parallel edges.
func randomGraph(random *rand.Rand) (explicit, implicit Puzzle) {
	size := 2 + random.IntN(8)
	name := func() string { return fmt.Sprint("n", random.IntN(size)) }
	edges := []graph.Edge{{From: "start", To: name(), Cost: 1}, {From: name(), To: "goal", Cost: 30}}
	estimates := map[string]float64{}
	for range 3 * size {
		e := graph.Edge{From: name(), To: name(), Cost: float64(random.IntN(9))}
		edges, estimates[e.From] = append(edges, e), float64(random.IntN(30))
	}
	along := func(backward bool) func(string, func(string, float64)) {
		return func(s string, emit func(string, float64)) {
			for _, e := range edges {
				if !backward && e.From == s {
					emit(e.To, e.Cost)
				} else if backward && e.To == s {
					emit(e.From, e.Cost)
				}
			}
		}
	}
	return plain(must(must(graph.New(edges, graph.Directed)).Query("start", "goal")).Model().Model),
		plain(solver.Problem[string]{
			Start: "start", Goals: []string{"goal"}, Successors: along(false), Predecessors: along(true),
			Heuristic: func(s string) float64 { return estimates[s] },
		}.Model().Model)
}

// markupNames would be markup or commands in one format or another.
func markupNames() []string {
	return []string{`</script><b>x</b>`, `a "b" \N \`, `&lt; & ]]> <!--`, `{{.}} %d %v`, "北京"}
}

// markupPuzzles walk through markupNames, as a graph and as callbacks.
func markupPuzzles() []Puzzle {
	names := markupNames()
	var edges []graph.Edge
	for i := range len(names) - 1 {
		edges = append(edges, graph.Edge{From: names[i], To: names[i+1], Cost: 1})
	}
	return []Puzzle{
		plain(must(must(graph.New(edges, graph.Directed)).Query(names[0], names[len(names)-1])).Model().Model),
		plain(solver.Problem[int]{
			Goals:      []int{len(names) - 1},
			Successors: func(n int, emit func(int, float64)) { emit(n+1, 1) },
			MoveName:   func(_, to, _ int) string { return names[to] + "\x1b\xff\uffff" },
			Show:       func(n int) string { return names[n] },
		}.Model().Model),
	}
}

func record(t *testing.T, format Format, puzzle Puzzle, options ...solver.Options) (*Picture, error) {
	t.Helper()
	p, err := New(format, Heading{Title: markupNames()[0]}, puzzle)
	for _, o := range options {
		if err == nil {
			_, _, err = p.Record(t.Context(), o)
		}
	}
	return p, err
}

func written(t *testing.T, p *Picture) string {
	t.Helper()
	var b strings.Builder
	env := &limit.Env{Interrupted: t.Context().Err, Memory: &limit.Budget{Limit: limit.DefaultMemory}}
	if err := p.Write(t.Context(), env, &b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// drawn returns a picture of some algorithms, by default of A*.
func drawn(t *testing.T, format Format, puzzle Puzzle, algorithms ...solver.Algorithm) string {
	t.Helper()
	options := make([]solver.Options, max(len(algorithms), 1))
	for i, a := range algorithms {
		options[i].Algorithm = a
	}
	p, err := record(t, format, puzzle, options...)
	if err != nil {
		t.Fatal(err)
	}
	return written(t, p)
}
