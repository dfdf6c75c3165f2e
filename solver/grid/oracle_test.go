package grid_test

import (
	"cmp"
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
	unit     grid.Unit
}

func (p plan) String() string {
	return fmt.Sprintf("movement %d, costs %v, unit %+v\n%s", p.movement, p.costs, p.unit, strings.Join(p.rows, "\n"))
}

func (p plan) at(x, y int) rune {
	if y < 0 || y >= len(p.rows) || x < 0 || x >= len(p.rows[y]) {
		return '@'
	}
	return rune(p.rows[y][x])
}

// under returns the dearest cell that the unit covers at x,y, which is +Inf if it
// covers a wall, and whether any of them is water.
func (p plan) under(x, y int) (cost float64, wet bool) {
	size := max(p.unit.Size, 1)
	for i := range size * size {
		symbol := p.at(x+i%size, y+i/size)
		if symbol == '@' {
			return math.Inf(1), false
		}
		cost, wet = max(cost, p.costs[symbol]), wet || symbol == 'W'
	}
	return cost, wet
}

func (p plan) fits(c grid.Cell) bool { cost, _ := p.under(c.X, c.Y); return !math.IsInf(cost, 1) }

// step returns the cost of a single move without any turn, or +Inf if there is none.
func (p plan) step(from, to grid.Cell) float64 {
	can := func(a, b grid.Cell) bool {
		_, wasWet := p.under(a.X, a.Y)
		_, wet := p.under(b.X, b.Y)
		return p.fits(a) && p.fits(b) && (wasWet || !wet)
	}
	if !can(from, to) {
		return math.Inf(1)
	}
	via := func(x, y int) bool { return can(from, grid.Cell{X: x, Y: y}) && can(grid.Cell{X: x, Y: y}, to) }
	cost, _ := p.under(to.X, to.Y)
	switch dx, dy := to.X-from.X, to.Y-from.Y; dx*dx + dy*dy {
	case 1:
		return cost
	case 2:
		if a, b := via(from.X, to.Y), via(to.X, from.Y); p.movement == grid.EightWay && a && b || p.movement == grid.CutCorners && (a || b) {
			return math.Sqrt2 * cost
		}
	}
	return math.Inf(1)
}

func heading(from, to grid.Cell) grid.Cell { return grid.Cell{X: to.X - from.X, Y: to.Y - from.Y} }

// walk returns the cost of a path, with its turns.
func (p plan) walk(path []grid.Cell) (cost float64) {
	for i := 1; i < len(path); i++ {
		cost += p.step(path[i-1], path[i])
		if i > 1 && heading(path[i-2], path[i-1]) != heading(path[i-1], path[i]) {
			cost += p.unit.Turn
		}
	}
	return cost
}

// distances gives the cost from each cell to the nearest goal, by Dijkstra's algorithm
// over a cell and the move that leaves it.
func (p plan) distances(goals []grid.Cell) map[grid.Cell]float64 {
	type state struct{ at, leaving grid.Cell }
	type entry struct {
		state
		cost float64
	}
	var open []entry // dearest first
	for _, c := range goals {
		if p.fits(c) {
			open = append(open, entry{state{at: c}, 0})
		}
	}
	known, closed := map[grid.Cell]float64{}, map[state]bool{}
	for len(open) > 0 {
		e := open[len(open)-1]
		if open = open[:len(open)-1]; closed[e.state] {
			continue
		}
		closed[e.state] = true
		if _, ok := known[e.at]; !ok {
			known[e.at] = e.cost
		}
		for i := range 9 {
			next := entry{state{at: grid.Cell{X: e.at.X + i%3 - 1, Y: e.at.Y + i/3 - 1}}, e.cost}
			if p.unit.Turn > 0 {
				if next.leaving = heading(next.at, e.at); e.leaving != next.leaving && e.leaving != (grid.Cell{}) {
					next.cost += p.unit.Turn
				}
			}
			if closed[next.state] {
				continue
			}
			if next.cost += p.step(next.at, e.at); !math.IsInf(next.cost, 1) {
				place, _ := slices.BinarySearchFunc(open, next, func(a, b entry) int { return cmp.Compare(b.cost, a.cost) })
				open = slices.Insert(open, place, next)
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
	return forUnit(t, parse(t, movingAI(p.rows...), grid.Options{Movement: p.movement, Legend: legend}), p.unit)
}

func forUnit(t testing.TB, g *grid.Grid, unit grid.Unit) *grid.Grid {
	t.Helper()
	g, err := g.For(unit)
	if err != nil {
		t.Fatal(err)
	}
	return g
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

// randomCells returns n places where the unit fits, or none if there are none.
func (p plan) randomCells(r *rand.Rand, n int) (cells []grid.Cell) {
	open := slices.DeleteFunc(p.cells(), func(c grid.Cell) bool { return !p.fits(c) })
	for len(open) > 0 && len(cells) < n {
		cells = append(cells, open[r.IntN(len(open))])
	}
	return cells
}

func (p plan) cells() (all []grid.Cell) {
	for y, row := range p.rows {
		for x := range row {
			all = append(all, grid.Cell{X: x, Y: y})
		}
	}
	return all
}

// agree solves random queries and checks each cost and every step of each path.
func (p plan) agree(t *testing.T, r *rand.Rand, g *grid.Grid, algorithms ...solver.Algorithm) {
	t.Helper()
	goals := p.randomCells(r, []int{1, 1, 1, 2, 5, 70}[r.IntN(6)])
	if goals == nil {
		return
	}
	distances := p.distances(goals)
	for starts := range slices.Chunk(p.randomCells(r, 18), 3) {
		starts = starts[:[]int{1, 1, 3}[r.IntN(3)]]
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
			if walked := p.walk(result.Path); err != nil || !near(result.Cost, want) || !near(walked, want) ||
				!slices.Contains(starts, result.Path[0]) || !slices.Contains(goals, result.Path[len(result.Moves)]) {
				t.Fatalf("%v from %v to %v: cost %v, walked %v, error %v; want %v\n%v\n%v",
					algorithm, starts, goals, result.Cost, walked, err, want, result.Path, p)
			}
		}
	}
}

func near(a, b float64) bool { return a == b || math.Abs(a-b) <= 1e-9 }

// randomTerrain is a small plan with any movement, and with water and costs or without.
func randomTerrain(r *rand.Rand) plan {
	p := randomPlan(r, 12, []string{"@", "@@Wab", "@ab"}[r.IntN(3)])
	p.movement = grid.FourWay + grid.Movement(r.IntN(3))
	p.costs['a'], p.costs['b'] = []float64{0, 0.1, 0.5, 1, 2}[r.IntN(5)], float64(1+r.IntN(9))
	return p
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
		p := randomTerrain(r)
		p.agree(t, r, p.parse(t), solver.AStar, solver.Dijkstra, solver.Bidirectional)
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
		p.agree(t, r, p.parse(t), solver.JumpPoint, solver.Dijkstra)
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

// A search that nobody watches skips the moves that cannot matter, and takes quicker steps.
func TestWatchingChangesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range rounds(2000) {
		p := randomTerrain(r)
		p.unit.Turn = []float64{0, 0, 0.1, 0.5, 1, 3}[r.IntN(6)]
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
		if !slices.Equal(got.Path, want.Path) || got.Stats != want.Stats || got.LowerBound != want.LowerBound {
			t.Fatalf("%+v alone, and %+v watched, on\n%v", got, want, p)
		}
	}
}
