package solver_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver"
)

// line is the puzzle of counting from 0 to n.
func line(n int) solver.Problem[int] {
	return solver.Problem[int]{Goals: []int{n}, Successors: func(s int, emit func(int, float64)) { emit(s+1, 1) }}
}

func TestToGivesAnotherGoal(t *testing.T) {
	for seed := range seeds(300) {
		w, other := randomGraph(seed, 12), randomGraph(seed, 12)
		other.goals = []int{int(seed) % len(w.arcs)}
		for store, p := range w.stores() {
			p = solver.To(p, other.goal)
			for _, o := range settings() {
				r, err := solver.Solve(t.Context(), p, o)
				if o.Algorithm == solver.Bidirectional {
					if !errors.Is(err, errors.ErrUnsupported) {
						t.Fatalf("bidir has no goal to start from, yet gives %v", err)
					}
				} else if fault := other.judge(o, r, err); fault != nil {
					t.Fatalf("seed %d, %s, %+v: %v\ngot %+v, %v", seed, store, o, fault, r, err)
				}
			}
			if tally, _ := solver.Count(t.Context(), p, solver.Options{}); tally.Path != nil && !atMost(tally.Cost, other.optimum(false)) {
				t.Fatalf("seed %d, %s: counted solutions of cost %v", seed, store, tally.Cost)
			}
		}
	}
}

func TestToCombines(t *testing.T) {
	p := line(3)
	p.Goals = nil // a problem needs no goal of its own
	is := func(n int) func(int) bool { return func(s int) bool { return s == n } }
	r, err := solver.Solve(t.Context(), solver.To(solver.From(solver.To(p, is(5)), 4), is(6)), solver.Options{})
	if err != nil || !slices.Equal(r.Path, []int{4, 5, 6}) {
		t.Errorf("got %v, %v", r.Path, err)
	}
	broken := errors.New("broken")
	for store, p := range randomGraph(1, 5).stores() {
		if _, err := solver.Solve(t.Context(), solver.To(p, func(int) bool { solver.Fail(broken); return false }), solver.Options{}); !errors.Is(err, broken) {
			t.Errorf("%s: a goal that fails gives %v", store, err)
		}
	}
}

func TestStepForIsSolving(t *testing.T) {
	for seed := range seeds(150) {
		w := randomGraph(seed, 14)
		for _, o := range settings() {
			want, wantErr := solver.Solve(t.Context(), w.values(), o)
			s, err := solver.NewSearch(t.Context(), w.values(), o)
			if err != nil {
				t.Fatal(err)
			}
			for !s.StepFor(t.Context(), time.Duration(seed%4)*time.Microsecond) {
			}
			s.Close()
			got, err := s.Result()
			got.Stats.Elapsed, got.Stats.Memory = want.Stats.Elapsed, want.Stats.Memory
			if !reflect.DeepEqual(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("seed %d, %+v:\ngot  %+v, %v\nwant %+v, %v", seed, o, got, err, want, wantErr)
			}
		}
	}
}

func TestStepForPauses(t *testing.T) {
	s, err := solver.NewSearch(t.Context(), endless(), solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if s.StepFor(t.Context(), 0) || s.Stats().Expanded != 1 {
		t.Errorf("no time at all made %d expansions", s.Stats().Expanded)
	}
	if s.StepFor(t.Context(), time.Millisecond) {
		t.Error("an endless search ended with its frame")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	done := s.StepFor(ctx, time.Hour)
	if _, err := s.Result(); !done || !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v, %v", done, err)
	}
}

func TestLimitsNest(t *testing.T) {
	w := &testGraph{arcs: [][]arc{{{1, 1}}, {{2, 1}}, nil}, h: make([]float64, 3), starts: []int{0}, goals: []int{2}, twins: 1}
	for _, c := range []struct {
		inner        solver.Problem[int]
		own, outer   solver.Options
		expanded     int64
		errorMention string
	}{
		{inner: line(10), expanded: 42}, // the path is replayed, which runs the callbacks again,
		{inner: endless(), own: solver.Options{MaxNodes: 5000}, expanded: 20_002},
		{inner: endless(), outer: solver.Options{MaxNodes: 9000}, expanded: 9000, errorMention: "limit of 9000 expansions"},
		{inner: endless(), outer: solver.Options{Timeout: 20 * time.Millisecond}, errorMention: "time limit"},
		{inner: endless(), outer: solver.Options{MaxMemory: 1 << 20}, errorMention: "memory limit"},
	} {
		p := w.hooked(func(r *hookedRules, callback string, _ int) error {
			if callback != "successors" {
				return nil
			}
			_, err := solver.Solve(limit.Within(t.Context(), r.env), c.inner, c.own)
			if c.own.MaxNodes > 0 {
				return r.env.Interrupted() // the inner search's own limit is not the outer one's
			}
			return err
		})
		r, err := solver.Solve(t.Context(), p, c.outer)
		if (err == nil) != (c.errorMention == "") || !strings.Contains(fmt.Sprint(err), c.errorMention) || c.expanded > 0 && r.Stats.Expanded != c.expanded {
			t.Errorf("%+v within %+v: %v after %d expansions", c.own, c.outer, err, r.Stats.Expanded)
		}
	}
}
