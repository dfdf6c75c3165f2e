package solver_test

import (
	"errors"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver"
)

func TestCostOverflowIsAnError(t *testing.T) {
	const huge = 1e308
	w := &testGraph{arcs: [][]arc{{{1, huge}}, {{2, huge}}, {{3, 1}}, nil}, h: make([]float64, 4), starts: []int{0}, goals: []int{3}, twins: 1}
	for store, p := range w.stores() {
		for _, o := range settings() {
			if _, err := solver.Solve(t.Context(), p, o); !errors.Is(err, core.ErrOverflow) {
				t.Errorf("%s, %+v: %v", store, o, err)
			}
		}
		for name, ask := range questions(t.Context()) {
			if _, err := ask(p, solver.Options{}); name != "check" && !errors.Is(err, core.ErrOverflow) {
				t.Errorf("%s, %s: %v", store, name, err)
			}
		}
		if _, err := solver.Solve(t.Context(), p, solver.Options{MaxCost: 5}); !errors.Is(err, solver.ErrLimit) {
			t.Errorf("%s: within a limit on cost, %v", store, err)
		}
	}
	// It does not matter beside a solution whose cost fits, except to the hardest start.
	w.arcs[0] = append(w.arcs[0], arc{3, 1.5e308})
	w.arcs[2][0].cost = huge
	for _, o := range settings() {
		if r, err := solver.Solve(t.Context(), w.values(), o); o.Width == 0 && (err != nil || r.Cost != 1.5e308) {
			t.Errorf("%+v: cost %v, %v", o, r.Cost, err)
		}
	}
	if c, err := solver.Explore(t.Context(), w.values(), solver.Options{}); !errors.Is(err, core.ErrOverflow) {
		t.Errorf("the hardest start costs %v, %v", c.HardestCost, err)
	}
}

func TestAnalysesCountTheOpenStates(t *testing.T) {
	// A binary tree of depth 4, with the goal below its first leaf.
	p := solver.Problem[int]{Start: 1, Goals: []int{32}, Successors: func(n int, emit func(int, float64)) {
		if n <= 16 {
			emit(2*n, 1)
		}
		if n < 16 {
			emit(2*n+1, 1)
		}
	}}
	tally, _ := solver.Count(t.Context(), p, solver.Options{})
	census, _ := solver.Explore(t.Context(), p, solver.Options{})
	report, _ := solver.Check(t.Context(), p, solver.Options{})
	var best solver.Stats
	_, _ = solver.Best(t.Context(), p, solver.Options{}, func(r solver.Result[int]) bool { best = r.Stats; return false })
	for i, stats := range []solver.Stats{tally.Stats, census.Stats, report.Stats, best} {
		if stats.MaxOpen != 16 {
			t.Errorf("analysis %d had %d states open, not the 16 leaves", i, stats.MaxOpen)
		}
	}
}

// Every algorithm that tries all that can be reached must end at the least estimate there.
func TestPartialPathsEndNearest(t *testing.T) {
	for seed := range seeds(400) {
		w := randomGraph(seed, 10)
		w.arcs, w.h, w.goals = append(w.arcs, nil), append(w.h, 0), []int{len(w.arcs)}
		nearest := inf
		for node := range len(w.arcs) - 1 {
			w.h[node] = float64(1 + (uint64(node)*7+seed)%11)
			if to := (&testGraph{arcs: w.arcs, starts: w.starts, goals: []int{node}}); to.optimum(false) < inf {
				nearest = min(nearest, w.h[node])
			}
		}
		for _, o := range settings() {
			o.Partial = true
			r, err := solver.Solve(t.Context(), w.values(), o)
			if o.Width == 0 && (!r.Partial || w.walk(r) != nil || w.heuristic(r.Path[len(r.Path)-1]) != nearest) {
				t.Fatalf("seed %d, %+v: got %+v, %v; the least estimate is %v", seed, o, r, err, nearest)
			}
		}
	}
}

// Replaying a partial path calls the rules again, and only a time limit may cut that short.
func TestPartialPathsOfSlowRules(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := corridor(100)
		p.Successors = func(s int, emit func(int, float64)) { time.Sleep(300 * time.Millisecond); emit(s+1, 1) }
		for timeout, want := range map[time.Duration]float64{0: 10, time.Minute: 10, 800 * time.Millisecond: 2, 4 * time.Second: 0} {
			r, err := solver.Solve(t.Context(), p, solver.Options{Partial: true, MaxNodes: 10, Timeout: timeout})
			if !errors.Is(err, solver.ErrLimit) || r.Partial != (want > 0) || r.Cost != want {
				t.Errorf("with the timeout %v: cost %v, %v; want %v", timeout, r.Cost, err, want)
			}
		}
	})
}

// corridor runs both ways from its start, with a move back to that from everywhere.
func corridor(n int) solver.Problem[int] {
	return solver.Problem[int]{
		Goals:      []int{n},
		Successors: func(s int, emit func(int, float64)) { emit(s+1, 1); emit(s-1, 1); emit(0, 1) },
		Heuristic:  func(s int) float64 { return math.Abs(float64(n - s)) },
	}
}

func TestLongPaths(t *testing.T) {
	const n = 200_000
	if r, err := solver.Solve(t.Context(), corridor(n), solver.Options{Algorithm: solver.BranchAndBound}); err != nil || r.Cost != n || r.Stats.Expanded > 2*n {
		t.Errorf("bnb: cost %v after %d expansions, %v", r.Cost, r.Stats.Expanded, err)
	}
	allocations := testing.AllocsPerRun(1, func() {
		r, _ := solver.Solve(t.Context(), corridor(n), solver.Options{Algorithm: solver.IDAStar, Partial: true, MaxNodes: 8000})
		if !r.Partial || r.Cost != 8000 {
			t.Errorf("idastar: cost %v", r.Cost)
		}
	})
	if allocations > 10*8000 {
		t.Errorf("idastar allocated %v times for a partial path of 8000 moves", allocations)
	}
}
