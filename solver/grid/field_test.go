package grid_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sextant/sextant/solver/grid"
)

// agreeOnField checks the cost from every cell of a field, and follows its way from each.
func (p plan) agreeOnField(t *testing.T, r *rand.Rand, g *grid.Grid) {
	t.Helper()
	goals := p.randomCells(r, 1+r.IntN(3))
	if goals == nil {
		return
	}
	cells := append(p.cells(), grid.Cell{X: -1}, grid.Cell{X: len(p.rows[0])}, grid.Cell{Y: len(p.rows)})
	goals = append(goals, cells[r.IntN(len(cells)-3)]) // perhaps a wall
	field, err := g.Field(t.Context(), goals...)
	if err != nil {
		t.Fatal(err)
	}
	distances := p.distances(goals)
	for _, c := range cells {
		path := []grid.Cell{c}
		for at, ok := field.Next(c); ok && len(path) <= len(cells); at, ok = field.Next(at) {
			path = append(path, at)
		}
		want, reachable := distances[c]
		if !reachable && math.IsInf(field.Cost(c), 1) && len(path) == 1 {
			continue
		}
		if !reachable || !near(field.Cost(c), want) || !near(p.walk(path), want) || !slices.Contains(goals, path[len(path)-1]) {
			t.Fatalf("to %v: cost %v by %v; want %v (reachable: %v)\n%v", goals, field.Cost(c), path, want, reachable, p)
		}
	}
}

func TestFieldsAgreeWithDijkstra(t *testing.T) {
	r := rand.New(rand.NewPCG(15, 16))
	for range rounds(1000) {
		p := randomTerrain(r)
		if p.unit.Size = 1 + r.IntN(4)/3; r.IntN(8) == 0 {
			p.costs['a'] = 1e-18 // too far below the others to count costs in
		}
		p.agreeOnField(t, r, p.parse(t))
	}
}

func TestFieldErrors(t *testing.T) {
	g := parse(t, "..#\n...", grid.Options{})
	for _, goals := range [][]grid.Cell{nil, {{X: 2}}, {{}, {X: 3}}} {
		if _, err := g.Field(t.Context(), goals...); err == nil {
			t.Errorf("the goals %v are accepted", goals)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := g.Field(ctx, grid.Cell{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: error %v", err)
	}
	dear := parse(t, "...", grid.Options{Legend: map[rune]float64{'.': 1e308}})
	if _, err := dear.Field(t.Context(), grid.Cell{}); err == nil {
		t.Error("a cost that overflows passes for no way at all")
	}
}
