package analysis_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sextant/sextant/solver"
)

// A maze is a small random graph. Its costs are whole tenths, so the brute force
// here is exact where the solver's floats are not.
type maze struct {
	arcs      [][]arc
	starts    []int
	goal      []bool
	estimates []int // nil for no heuristic
}

type arc struct{ to, tenths int }

const (
	never     = 1 << 40 // the tenths of a forbidden move, and the distance of a dead end
	twinShift = 100
)

func cost(tenths int) float64 {
	if tenths >= never {
		return math.Inf(1)
	}
	return float64(tenths) / 10
}

func randomMaze(r *rand.Rand) *maze {
	n := 1 + r.IntN(8)
	palette := [][]int{{10}, {10, 20, 30}, {1, 2, 3, 7, 8}, {0, 0, 10}, {0}, {0, 1, 7, 8, never}}[r.IntN(6)]
	m := &maze{arcs: make([][]arc, n), goal: make([]bool, n)}
	for range r.IntN(4 * n) {
		from := r.IntN(n)
		m.arcs[from] = append(m.arcs[from], arc{r.IntN(n), palette[r.IntN(len(palette))]})
	}
	m.starts, m.goal[n-1] = []int{0}, true
	for r.IntN(4) == 0 {
		m.starts = append(m.starts, r.IntN(n))
	}
	for r.IntN(4) == 0 {
		m.goal[r.IntN(n)] = true
	}
	if r.IntN(3) > 0 {
		for _, d := range m.distances() { // admissible, and seldom consistent
			m.estimates = append(m.estimates, []int{d, 0, r.IntN(min(d, 50) + 1)}[r.IntN(3)])
		}
	}
	return m
}

// eachMaze runs a test on many mazes, both plain and with every state doubled
// into twins that share a key and list their moves in opposite orders.
func eachMaze(t *testing.T, change func(*rand.Rand, *maze), test func(*maze, solver.Puzzle[int]) error) {
	t.Helper()
	seeds := uint64(3000)
	if testing.Short() {
		seeds = 200
	}
	for seed := range seeds {
		r := rand.New(rand.NewPCG(seed, 6))
		m := randomMaze(r)
		if change != nil {
			change(r, m)
		}
		for _, twins := range []bool{false, true} {
			if err := test(m, m.puzzle(twins)); err != nil {
				t.Fatalf("seed %d, twins %t, %+v: %v", seed, twins, *m, err)
			}
		}
	}
}

func (m *maze) puzzle(twins bool) solver.Puzzle[int] {
	// original gives the index in arcs of an emitted move.
	original := func(s, index int) int {
		if s >= twinShift {
			return len(m.arcs[s%twinShift]) - 1 - index
		}
		return index
	}
	p := solver.Problem[int]{
		Starts: m.starts,
		Goal:   func(s int) bool { return m.goal[s%twinShift] },
		Successors: func(s int, emit func(int, float64)) {
			for i := range m.arcs[s%twinShift] {
				a := m.arcs[s%twinShift][original(s, i)]
				if twins && (s/twinShift+i)%2 == 0 {
					a.to += twinShift
				}
				emit(a.to, cost(a.tenths))
			}
		},
		Predecessors: func(s int, emit func(int, float64)) {
			for from, arcs := range m.arcs {
				for _, a := range arcs {
					if a.to == s%twinShift {
						emit(from, cost(a.tenths))
					}
				}
			}
		},
		MoveName: func(from, _, index int) string { return fmt.Sprint(original(from, index)) },
	}
	if m.estimates != nil {
		p.Heuristic = func(s int) float64 { return cost(m.estimates[s%twinShift]) }
	}
	if !twins {
		return p
	}
	return solver.Keyed[int, int]{
		Key:    func(s int) int { return s % twinShift },
		Starts: p.Starts, Goal: p.Goal, Successors: p.Successors, Predecessors: p.Predecessors, Heuristic: p.Heuristic, MoveName: p.MoveName,
	}
}

// distances is Bellman and Ford's method, backwards from the goals.
func (m *maze) distances() []int {
	d := slices.Repeat([]int{never}, len(m.arcs))
	for range len(d) + 1 {
		for from, arcs := range m.arcs {
			if m.goal[from] {
				d[from] = 0
			}
			for _, a := range arcs {
				d[from] = min(d[from], a.tenths+d[a.to])
			}
		}
	}
	return d
}

// fromStart returns the least total weight of the moves to each state, or never.
func (m *maze) fromStart(weight func(arc) int) []int {
	d := slices.Repeat([]int{never}, len(m.arcs))
	for _, s := range m.starts {
		d[s] = 0
	}
	for range d {
		for from, arcs := range m.arcs {
			for _, a := range arcs {
				if a.tenths < never {
					d[a.to] = min(d[a.to], d[from]+weight(a))
				}
			}
		}
	}
	return d
}

func (m *maze) depths() []int { return m.fromStart(func(arc) int { return 1 }) }

type route struct {
	name   string // the start, and the index of each arc
	tenths int
	states []int
}

// routes lists every solution, cheapest first.
func (m *maze) routes() (all []route) {
	var extend func(r route)
	extend = func(r route) {
		at := r.states[len(r.states)-1]
		if m.goal[at] {
			all = append(all, r)
			return
		}
		for i, a := range m.arcs[at] {
			if a.tenths < never && !slices.Contains(r.states, a.to) {
				extend(route{fmt.Sprint(r.name, " ", i), r.tenths + a.tenths, append(slices.Clip(r.states), a.to)})
			}
		}
	}
	for _, s := range slices.Compact(slices.Sorted(slices.Values(m.starts))) {
		extend(route{fmt.Sprint(s), 0, []int{s}})
	}
	slices.SortStableFunc(all, func(a, b route) int { return a.tenths - b.tenths })
	return all
}

func (m *maze) optimalRoutes() []route {
	all := m.routes()
	return slices.DeleteFunc(slices.Clone(all), func(r route) bool { return r.tenths > all[0].tenths })
}

// follow makes a path's moves in the puzzle, and returns its name as a route.
func follow(p solver.Puzzle[int], path []int, moves []solver.Move, total float64) (string, error) {
	name := fmt.Sprint(path[0])
	for i, move := range moves {
		next, _, err := solver.Moves(background, p, path[i], solver.Options{})
		if err != nil || !slices.Contains(next, solver.Successor[int]{Move: move, State: path[i+1]}) {
			return "", fmt.Errorf("step %d of %v by %v is no move", i, path, moves)
		}
		name, total = name+" "+move.Name, total-move.Cost
	}
	if len(path) != len(moves)+1 || !near(total, 0) {
		return "", fmt.Errorf("%v by %v does not add up", path, moves)
	}
	return name, nil
}

func near(a, b float64) bool { return a == b || math.Abs(a-b) < 1e-9 }
