package graph_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/sextant/sextant/internal/testenv"
	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/graph"
)

func solve(t testing.TB, g *graph.Graph, algorithm solver.Algorithm, from string, to ...string) solver.Result[string] {
	t.Helper()
	puzzle, err := g.Query(from, to...)
	if err != nil {
		t.Error(err)
		return solver.Result[string]{Cost: math.NaN()}
	}
	result, err := solver.Solve(t.Context(), puzzle, solver.Options{Algorithm: algorithm})
	if errors.Is(err, solver.ErrNoPath) {
		result.Cost = math.Inf(1)
	} else if err != nil {
		t.Error(err)
	}
	return result
}

// must unwraps a graph that a test cannot go on without.
func must(g *graph.Graph, err error) *graph.Graph {
	if err != nil {
		panic(err)
	}
	return g
}

func shared(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(testenv.Shared(t, "data/graphs/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// The queries run at once, and share their graphs.
func TestPublicGraphs(t *testing.T) {
	graphs := map[string]*graph.Graph{
		"rome99.gr":              must(graph.Parse(shared(t, "rome99.gr"), graph.Options{})),
		"london.connections.csv": must(graph.Parse(shared(t, "london.connections.csv"), graph.Options{Cost: "time"})),
	}
	rows := strings.Fields(shared(t, "answers.csv"))[1:]
	if len(rows) == 0 {
		t.Fatal("there are no answers")
	}
	var group sync.WaitGroup
	for _, row := range rows {
		cells := strings.Split(row, ",")
		want, _ := strconv.ParseFloat(cells[3], 64)
		for _, algorithm := range []solver.Algorithm{solver.AStar, solver.Bidirectional} {
			group.Go(func() {
				if got := solve(t, graphs[cells[0]], algorithm, cells[1], cells[2]).Cost; got != want {
					t.Errorf("%s with %v: cost %v", row, algorithm, got)
				}
			})
		}
	}
	group.Wait()
}

func TestEstimatesServeOnlyTheirOwnGoal(t *testing.T) {
	plain := must(graph.Parse(shared(t, "romania_edges.csv"), graph.Options{}))
	g := must(plain.ParseEstimates(shared(t, "romania_h.csv"), graph.Options{}))
	if result := solve(t, g, solver.AStar, "Arad", "Bucharest"); result.Cost != 418 || result.Stats.Expanded != 5 {
		t.Errorf("cost %v after %d expansions, want 418 after 5", result.Cost, result.Stats.Expanded)
	}
	for _, from := range g.Nodes() {
		for _, to := range g.Nodes() {
			for _, goals := range [][]string{{to}, {to, "Bucharest"}} {
				if got, want := solve(t, g, solver.AStar, from, goals...).Cost, solve(t, plain, solver.Dijkstra, from, goals...).Cost; got != want {
					t.Errorf("%s to %v: cost %v, want %v", from, goals, got, want)
				}
			}
		}
	}
}

func TestEstimatesForAnotherGoalGetAWarning(t *testing.T) {
	plain := must(graph.Parse("a,b,1\nb,c,1\n", graph.Options{}))
	for table, want := range map[string]string{
		"a,2\nb,1\nc,0": "", "a,2\nb,1": "", "a,3\nb,2\nc,1": `"c" has the estimate 1`, "a,1\nb,0\nc,1": "are not used", "b,0": "are not used",
	} {
		query, err := must(plain.ParseEstimates(table, graph.Options{})).Query("a", "c")
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(query.Model().View.Warnings(), ""); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: warnings %q, want %q", table, got, want)
		}
	}
}

// Coordinates have nothing to do with the costs here, and must still be safe.
func TestRandomGraphsAgreeWithFloydWarshall(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 400 {
		const n = 9
		direction := graph.Undirected + graph.Direction(r.IntN(2))
		var best [n][n]float64
		var edges []graph.Edge
		points := map[string]graph.Point{}
		for i := range n {
			for j := range n {
				best[i][j] = math.Inf(1)
			}
			name := strconv.Itoa(i)
			best[i][i], edges = 0, append(edges, graph.Edge{From: name, To: name, Cost: 1})
			points[name] = graph.Point{X: float64(r.IntN(9)), Y: float64(r.IntN(9))}
		}
		for range r.IntN(25) {
			i, j, cost := r.IntN(n), r.IntN(n), float64(r.IntN(50))/10
			edges = append(edges, graph.Edge{From: strconv.Itoa(i), To: strconv.Itoa(j), Cost: cost})
			if best[i][j] = min(best[i][j], cost); direction == graph.Undirected {
				best[j][i] = best[i][j]
			}
		}
		for k := range n {
			for i := range n {
				for j := range n {
					best[i][j] = min(best[i][j], best[i][k]+best[k][j])
				}
			}
		}
		g := must(must(graph.New(edges, direction)).WithCoordinates(points))
		for from := range n {
			a, b := r.IntN(n), r.IntN(n)
			want := min(best[from][a], best[from][b])
			for _, algorithm := range []solver.Algorithm{solver.AStar, solver.Bidirectional} {
				got := solve(t, g, algorithm, strconv.Itoa(from), strconv.Itoa(a), strconv.Itoa(b)).Cost
				if got != want && !(math.Abs(got-want) < 1e-9) {
					t.Fatalf("%v from %d to %d or %d: cost %v, want %v\n%v", algorithm, from, a, b, got, want, edges)
				}
			}
		}
	}
}

func TestParallelEdgesStayDistinct(t *testing.T) {
	g := must(graph.New([]graph.Edge{{"a", "b", 5}, {"a", "b", 2}, {"a", "b", 3}}, graph.Directed))
	if got, want := solve(t, g, solver.AStar, "a", "b").Moves, []solver.Move{{Index: 1, Name: "b", Cost: 2}}; !slices.Equal(got, want) {
		t.Errorf("moves %v, want %v", got, want)
	}
}

func TestMistakesInGo(t *testing.T) {
	g := must(graph.New([]graph.Edge{{"Arad", "Sibiu", 1}, {"Sibiu", "北京", 1}}, graph.Undirected))
	numbered := must(graph.Parse("p sp 2 1\na 1 2 3", graph.Options{}))
	failure := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		`there is no node "arda"; did you mean "Arad"?`:                                    failure(g.Query("arda", "Sibiu")),
		`there is no node "北平"; did you mean "北京"?`:                                        failure(g.Query("Arad", "北平")),
		`there is no node "Oslo"; the nodes are "Arad", "Sibiu", "北京"`:                     failure(g.Query("Arad", "Oslo")),
		`there is no node "0"; the nodes are numbered 1 to 2`:                              failure(numbered.Query("0", "1")),
		`a query needs a goal`:                                                             failure(g.Query("Arad")),
		`there is no node "Sibu"; did you mean "Sibiu"?`:                                   failure(g.WithEstimates(map[string]float64{"Sibu": 1})),
		`the estimate for "Arad" must be zero or more, not -1`:                             failure(g.WithEstimates(map[string]float64{"Arad": -1})),
		`node "Sibiu" has no coordinates`:                                                  failure(g.WithCoordinates(map[string]graph.Point{"Arad": {}})),
		`the edge from "a" to "b": a cost must be finite and not negative, but this is -2`: failure(graph.New([]graph.Edge{{"a", "b", -2}}, 0)),
	} {
		if err == nil || err.Error() != want {
			t.Errorf("error %v, want %s", err, want)
		}
	}
}
