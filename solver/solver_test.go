package solver_test

import (
	"context"
	"errors"
	"math"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/sextant/sextant/solver"
)

// The algorithms themselves are held against brute force in oracle_test.go and
// internal/analysis.

func endless() solver.Problem[int] {
	step := func(n int, emit func(int, float64)) { emit(n+1, 1); emit(n-1, 1); emit(n*3, 1) }
	return solver.Problem[int]{Goal: func(int) bool { return false }, Successors: step}
}

func TestLimits(t *testing.T) {
	past, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	if _, err := solver.Solve(past, endless(), solver.Options{}); !errors.Is(err, solver.ErrLimit) || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("past a deadline: %v", err)
	}
	for _, o := range []solver.Options{{MaxNodes: 99}, {MaxMemory: 1 << 20}, {MaxCost: 5}, {Timeout: 20 * time.Millisecond}} {
		if result, err := solver.Solve(t.Context(), endless(), o); !errors.Is(err, solver.ErrLimit) || result.Stats.Expanded == 0 && o.Timeout == 0 {
			t.Errorf("%+v: %v after %+v", o, err, result.Stats)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := solver.Solve(ctx, endless(), solver.Options{Progress: func(solver.Progress) { cancel() }}); !errors.Is(err, context.Canceled) || errors.Is(err, solver.ErrLimit) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestFaultyCallbacks(t *testing.T) {
	broken := errors.New("broken")
	for want, change := range map[string]func(*solver.Problem[int]){
		"from 0 to 7 costs -1":  func(p *solver.Problem[int]) { p.Successors = func(_ int, emit func(int, float64)) { emit(7, -1) } },
		"gives NaN for 0":       func(p *solver.Problem[int]) { p.Heuristic = func(int) float64 { return math.NaN() } },
		"broken":                func(p *solver.Problem[int]) { p.Goal = func(int) bool { solver.Fail(broken); return false } },
		"has no Successors":     func(p *solver.Problem[int]) { p.Successors = nil },
		"neither Goal nor Goal": func(p *solver.Problem[int]) { p.Goal = nil },
	} {
		p := endless()
		change(&p)
		for _, algorithm := range []solver.Algorithm{solver.AStar, solver.IDAStar, solver.Beam} {
			if _, err := solver.Solve(t.Context(), p, solver.Options{Algorithm: algorithm}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%v: got %v; want %q", algorithm, err, want)
			}
		}
	}
}

func TestPartialPath(t *testing.T) {
	result, err := solver.Solve(t.Context(), knight(3), solver.Options{Partial: true, MaxNodes: 1})
	if !errors.Is(err, solver.ErrLimit) || !result.Partial || result.Optimal || len(result.Path) != 2 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestCountBeyond64Bits(t *testing.T) {
	tally, err := solver.Count(t.Context(), solver.Problem[Cell]{Goals: []Cell{{50, 50}}, Successors: func(c Cell, emit func(Cell, float64)) {
		emit(Cell{c.X + 1, c.Y}, 0.1)
		emit(Cell{c.X, c.Y + 1}, 0.7)
	}}, solver.Options{})
	if err != nil || tally.Count.Cmp(new(big.Int).Binomial(100, 50)) != 0 || len(tally.OnBest) != 51*51 {
		t.Errorf("%v solutions through %d states, %v", tally.Count, len(tally.OnBest), err)
	}
}

func TestExpansionsDoNotAllocate(t *testing.T) {
	const expansions = 100_000
	allocations := testing.AllocsPerRun(1, func() { _, _ = solver.Solve(t.Context(), endless(), solver.Options{MaxNodes: expansions}) })
	if allocations > expansions/200 {
		t.Errorf("%v allocations in %d expansions", allocations, expansions)
	}
}
