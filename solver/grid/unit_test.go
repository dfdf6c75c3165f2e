package grid_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

func TestUnitsAndTurnsAgreeWithDijkstra(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	for range rounds(1000) {
		p := randomTerrain(r)
		p.unit = grid.Unit{Size: 1 + r.IntN(3), Turn: []float64{0, 0.5, 1, 7.25}[r.IntN(4)]}
		p.agree(t, r, p.parse(t), solver.AStar, solver.Dijkstra, solver.Bidirectional, solver.Anytime)
	}
}

func TestLargeUnitsJump(t *testing.T) {
	r := rand.New(rand.NewPCG(13, 14))
	for range rounds(300) {
		p := randomPlan(r, 24, []string{"@", "@@W"}[r.IntN(2)])
		p.movement, p.unit.Size = grid.EightWay+grid.Movement(r.IntN(2)), 2+r.IntN(3)
		p.agree(t, r, p.parse(t), solver.JumpPoint)
	}
}

func TestTurnsByHand(t *testing.T) {
	for _, test := range []struct {
		name, text string
		movement   grid.Movement
		cost       float64
		solutions  int64
	}{
		{"the first move is no turn", "G\n.\nS", grid.FourWay, 2, 1},
		{"one corner, on either side", "S..\n...\n..G", grid.FourWay, 4.5, 2},
		{"a staircase", "S.#\n#..\n##G", grid.FourWay, 5.5, 1},
		{"half a right angle is a turn", "S..\n..G", grid.EightWay, 1.5 + math.Sqrt2, 2},
	} {
		g := forUnit(t, parse(t, test.text, grid.Options{Movement: test.movement}), grid.Unit{Turn: 0.5})
		tally, err := solver.Count(t.Context(), marked(t, g), solver.Options{})
		if err != nil || !near(tally.Cost, test.cost) || tally.Count.Int64() != test.solutions {
			t.Errorf("%s: %v solutions of cost %v, error %v", test.name, tally.Count, tally.Cost, err)
		}
	}
}

func TestBadUnits(t *testing.T) {
	g := parse(t, "S..\n..G", grid.Options{Movement: grid.EightWay})
	for _, unit := range []grid.Unit{{Size: -1}, {Size: 65}, {Turn: -1}, {Turn: math.NaN()}, {Turn: math.Inf(1)}} {
		if _, err := g.For(unit); err == nil {
			t.Errorf("%+v is accepted", unit)
		}
	}
	if _, err := forUnit(t, g, grid.Unit{Size: 2}).Query(grid.Cell{}, grid.Cell{X: 2}); err == nil || !strings.Contains(err.Error(), "does not fit") {
		t.Errorf("a unit over the edge: error %v", err)
	}
	turning := forUnit(t, g, grid.Unit{Turn: 1})
	if _, err := solver.Solve(t.Context(), marked(t, turning), solver.Options{Algorithm: solver.JumpPoint}); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("jumps with turns: error %v", err)
	}
	if _, err := turning.Field(t.Context(), grid.Cell{}); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a field with turns: error %v", err)
	}
}
