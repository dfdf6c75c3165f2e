package grid_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

// A plan is a map with its rules written out plainly, to hold a Grid against.
type plan struct {
	rows     []string
	movement grid.Movement
	costs    map[rune]float64 // of what is not a wall
}

func (p plan) String() string {
	return fmt.Sprintf("movement %d, costs %v\n%s", p.movement, p.costs, strings.Join(p.rows, "\n"))
}

func (p plan) at(x, y int) rune {
	if y < 0 || y >= len(p.rows) || x < 0 || x >= len(p.rows[y]) {
		return '@'
	}
	return rune(p.rows[y][x])
}

// step returns the cost of a single move, or +Inf if there is none.
func (p plan) step(from, to grid.Cell) float64 {
	can := func(a, b rune) bool { return a != '@' && b != '@' && (b != 'W' || a == 'W') }
	here, there := p.at(from.X, from.Y), p.at(to.X, to.Y)
	if !can(here, there) {
		return math.Inf(1)
	}
	via := func(x, y int) bool { return can(here, p.at(x, y)) && can(p.at(x, y), there) }
	a, b := via(from.X, to.Y), via(to.X, from.Y)
	dx, dy := to.X-from.X, to.Y-from.Y
	switch dx*dx + dy*dy {
	case 1:
		return p.costs[p.at(to.X, to.Y)]
	case 2:
		if p.movement == grid.EightWay && a && b || p.movement == grid.CutCorners && (a || b) {
			return math.Sqrt2 * p.costs[p.at(to.X, to.Y)]
		}
	}
	return math.Inf(1)
}

// distances gives the cost from each cell to the nearest goal, by relaxing moves
// until nothing changes.
func (p plan) distances(goals []grid.Cell) map[grid.Cell]float64 {
	known := map[grid.Cell]float64{}
	for _, c := range goals {
		known[c] = 0
	}
	for queue := slices.Clone(goals); len(queue) > 0; queue = queue[1:] {
		to := queue[0]
		for i := range 9 {
			from := grid.Cell{X: to.X + i%3 - 1, Y: to.Y + i/3 - 1}
			d := known[to] + p.step(from, to)
			if old, ok := known[from]; !math.IsInf(d, 1) && (!ok || d < old-1e-9) {
				known[from], queue = d, append(queue, from)
			}
		}
	}
	return known
}

func (p plan) parse(t *testing.T) *grid.Grid {
	t.Helper()
	legend := map[rune]float64{}
	for symbol, cost := range p.costs {
		if symbol != 'W' {
			legend[symbol] = cost
		}
	}
	return parse(t, movingAI(p.rows...), grid.Options{Movement: p.movement, Legend: legend})
}

// randomPlan scatters single cells and blocks of the symbols over open ground.
func randomPlan(r *rand.Rand, side int, symbols string) plan {
	width, height := 1+r.IntN(side), 1+r.IntN(side)
	cells := []byte(strings.Repeat(".", width*height))
	reach := []int{1, 1, 3, 8}[r.IntN(4)]
	for range r.IntN(1+width*height/(reach*reach)) >> r.IntN(5) {
		x, y, w, h, symbol := r.IntN(width), r.IntN(height), 1+r.IntN(reach), 1+r.IntN(reach), symbols[r.IntN(len(symbols))]
		for i := range w * h {
			cells[min(y+i/w, height-1)*width+min(x+i%w, width-1)] = symbol
		}
	}
	cells[r.IntN(len(cells))] = '.'
	p := plan{costs: map[rune]float64{'.': 1, 'W': 1}}
	for row := range slices.Chunk(cells, width) {
		p.rows = append(p.rows, string(row))
	}
	return p
}

func (p plan) randomCells(r *rand.Rand, n int) []grid.Cell {
	var cells []grid.Cell
	for len(cells) < n {
		if c := (grid.Cell{X: r.IntN(len(p.rows[0])), Y: r.IntN(len(p.rows))}); p.at(c.X, c.Y) != '@' {
			cells = append(cells, c)
		}
	}
	return cells
}

// agree solves random queries and checks each cost and every step of each path.
func (p plan) agree(t *testing.T, r *rand.Rand, algorithms ...solver.Algorithm) {
	t.Helper()
	g := p.parse(t)
	goals := p.randomCells(r, []int{1, 1, 1, 2, 5, 70}[r.IntN(6)])
	distances := p.distances(goals)
	for range 6 {
		starts := p.randomCells(r, []int{1, 1, 3}[r.IntN(3)])
		want := math.Inf(1)
		for _, c := range starts {
			if d, ok := distances[c]; ok {
				want = min(want, d)
			}
		}
		puzzle := solver.From(query(t, g, starts[0], goals...), starts...)
		for _, algorithm := range algorithms {
			result, err := solver.Solve(t.Context(), puzzle, solver.Options{Algorithm: algorithm})
			if math.IsInf(want, 1) && errors.Is(err, solver.ErrNoPath) {
				continue
			}
			walked := 0.0
			for i := range result.Moves {
				walked += p.step(result.Path[i], result.Path[i+1])
			}
			if err != nil || math.Abs(result.Cost-want) > 1e-9 || math.Abs(walked-want) > 1e-9 ||
				!slices.Contains(starts, result.Path[0]) || !slices.Contains(goals, result.Path[len(result.Moves)]) {
				t.Fatalf("%v from %v to %v: cost %v, walked %v, error %v; want %v\n%v\n%v",
					algorithm, starts, goals, result.Cost, walked, err, want, result.Path, p)
			}
		}
	}
}

func rounds(n int) int {
	if testing.Short() {
		return n / 10
	}
	return n
}

func TestAlgorithmsAgreeWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range rounds(1500) {
		p := randomPlan(r, 12, "@@Wab")
		p.movement = grid.FourWay + grid.Movement(r.IntN(3))
		p.costs['a'], p.costs['b'] = []float64{0, 0.1, 0.5, 1, 2}[r.IntN(5)], float64(1+r.IntN(9))
		p.agree(t, r, solver.AStar, solver.Dijkstra, solver.Bidirectional)
	}
}

func TestJumpsAgreeWithDijkstra(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for i := range rounds(3000) {
		side := 14
		if i%40 == 0 {
			side = 150 // rows of several words, and diagonals that are cut short
		}
		symbols := []string{"@", "@", "@@W"}[r.IntN(3)]
		p := randomPlan(r, side, symbols)
		p.movement = grid.EightWay + grid.Movement(r.IntN(2))
		if symbols == "@" {
			p.costs['.'] = []float64{1, 0.25, 3}[r.IntN(3)]
		}
		p.agree(t, r, solver.JumpPoint, solver.Dijkstra)
	}
}

func TestHeuristicIsAdmissibleAndExactOnOpenGround(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range rounds(500) {
		symbols := []string{".", "@Wa"}[r.IntN(2)]
		p := randomPlan(r, 12, symbols)
		p.movement = grid.FourWay + grid.Movement(r.IntN(3))
		p.costs['.'], p.costs['a'] = []float64{0.3, 1, 4}[r.IntN(3)], 0.2
		goals := p.randomCells(r, []int{1, 4, 70}[r.IntN(3)])
		model := query(t, p.parse(t), goals[0], goals...).Model()
		for c, want := range p.distances(goals) {
			state, err := model.In(c)
			if err != nil {
				t.Fatal(err)
			}
			h := model.Dense.Rules.Heuristic(state.(int32))
			if h > want+1e-9 || symbols == "." && len(goals) < 70 && h < want-1e-9 {
				t.Fatalf("from %v to %v: estimate %v, distance %v\n%v", c, goals, h, want, p)
			}
		}
	}
}

// A search that nobody watches skips the moves that cannot matter.
func TestWatchingChangesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range rounds(500) {
		p := randomPlan(r, 14, "@@W")
		p.movement = grid.FourWay + grid.Movement(r.IntN(3))
		puzzle := query(t, p.parse(t), p.randomCells(r, 1)[0], p.randomCells(r, 1)...)
		o := solver.Options{Algorithm: []solver.Algorithm{solver.AStar, solver.Dijkstra}[r.IntN(2)], Weight: float64(1 + r.IntN(2))}
		search, err := solver.NewSearch(t.Context(), puzzle, o)
		if err != nil {
			t.Fatal(err)
		}
		search.Watch(func(solver.Expansion[grid.Cell]) {})
		search.Step(t.Context(), math.MaxInt)
		want, _ := search.Result()
		search.Close()
		got, _ := solver.Solve(t.Context(), puzzle, o)
		got.Stats.Elapsed, got.Stats.Memory = want.Stats.Elapsed, want.Stats.Memory
		if !slices.Equal(got.Path, want.Path) || got.Stats != want.Stats {
			t.Fatalf("%+v alone, and %+v watched, on\n%v", got, want, p)
		}
	}
}
