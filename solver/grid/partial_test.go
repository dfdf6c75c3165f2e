package grid_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

// gap is how far a cell lies from the nearest goal, over open ground.
func (p plan) gap(c grid.Cell, goals []grid.Cell) float64 {
	best := math.Inf(1)
	for _, goal := range goals {
		dx, dy := math.Abs(float64(c.X-goal.X)), math.Abs(float64(c.Y-goal.Y))
		if best = min(best, dx+dy); p.movement != grid.FourWay {
			best = min(best, math.Abs(dx-dy)+math.Sqrt2*min(dx, dy))
		}
	}
	return best
}

func TestPartialPathsEndAtTheNearestCell(t *testing.T) {
	r := rand.New(rand.NewPCG(21, 22))
	checked := map[solver.Algorithm]int{}
	for range rounds(1500) {
		p := randomPlan(r, 9, []string{"@", "@", "@@a"}[r.IntN(3)])
		p.movement, p.costs['a'] = grid.FourWay+grid.Movement(r.IntN(3)), float64(3*r.IntN(2))
		p.unit.Turn = float64(5 * (r.IntN(4) / 3))
		cells, start := p.cells(), p.randomCells(r, 1)[0]
		goals := []grid.Cell{cells[r.IntN(len(cells))], cells[r.IntN(len(cells))]}[:1+r.IntN(2)] // walls or not
		want := math.Inf(1)
		for c := range p.distances([]grid.Cell{start}) { // without water, every move can be undone
			want = min(want, p.gap(c, goals))
		}
		if want == 0 {
			continue
		}
		puzzle, err := p.parse(t).Toward(start, goals...)
		if err != nil {
			t.Fatal(err)
		}
		for _, algorithm := range solver.Algorithms() {
			result, err := solver.Solve(t.Context(), puzzle, solver.Options{Algorithm: algorithm, Partial: true, MaxNodes: 1000})
			if errors.Is(err, errors.ErrUnsupported) || result.Stats.Expanded == 1000 {
				continue
			}
			checked[algorithm]++
			if err == nil || !result.Partial || !near(p.gap(result.Path[len(result.Moves)], goals), want) || !near(p.walk(result.Path), result.Cost) {
				t.Fatalf("%v to %v: path %v, error %v; want to end %v away\n%v", algorithm, goals, result.Path, err, want, p)
			}
		}
	}
	if len(checked) != len(solver.Algorithms()) {
		t.Errorf("only these were checked: %v", checked)
	}
}

func TestWalledGoals(t *testing.T) {
	g, wall := parse(t, "S.#\n...", grid.Options{}), grid.Cell{X: 2}
	puzzle, err := g.Toward(grid.Cell{}, wall)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := solver.Solve(t.Context(), puzzle, solver.Options{}); err == nil || !strings.HasPrefix(err.Error(), "the goal 2,0 is a wall") {
		t.Errorf("without Partial: error %v", err)
	}
	if result, _ := solver.Solve(t.Context(), puzzle, solver.Options{Partial: true}); !slices.Equal(result.Path, []grid.Cell{{}, {X: 1}}) {
		t.Errorf("with Partial: path %v", result.Path)
	}
	if result, err := solver.Solve(t.Context(), solver.To(puzzle, func(c grid.Cell) bool { return c.Y == 1 }), solver.Options{}); err != nil || result.Cost != 1 {
		t.Errorf("toward another goal: cost %v, error %v", result.Cost, err)
	}
	if result, err := solver.Solve(t.Context(), query(t, g, grid.Cell{}, wall, grid.Cell{X: 2, Y: 1}), solver.Options{}); err != nil || result.Cost != 3 {
		t.Errorf("one among several: cost %v, error %v", result.Cost, err)
	}
}
