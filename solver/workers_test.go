package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver"
)

// hookedRules are speculative byte rules that call a hook before each callback.
type hookedRules struct {
	byteRules
	env                   *limit.Env
	hook                  func(r *hookedRules, callback string, state int) error
	speculating, affected bool
	opened                bool // a worker has made the call that loads its rules
	calls                 int  // since the first side effect
}

func (r *hookedRules) HadSideEffect() bool { return r.affected }
func (r *hookedRules) Speculate(on bool)   { r.speculating = on }

func (r *hookedRules) Successors(s []byte, out *core.Batch) error {
	if err := r.hook(r, "successors", decode(s)); err != nil {
		return err
	}
	return r.byteRules.Successors(s, out)
}

func (r *hookedRules) Heuristic(s []byte) (float64, error) {
	err := r.hook(r, "heuristic", decode(s))
	return r.heuristic(decode(s)) / float64(1+r.calls%3), err
}

func (r *hookedRules) Goal(s []byte) (bool, error) {
	return r.goal(decode(s)), r.hook(r, "goal", decode(s))
}

func (w *testGraph) hooked(hook func(r *hookedRules, callback string, state int) error) solver.Puzzle[int] {
	m := w.bytes().Model()
	m.Bytes = func(env *limit.Env) (core.ByteRules, error) {
		return &hookedRules{byteRules: byteRules{w}, env: env, hook: hook}, nil
	}
	return modelled{m}
}

// wideGraph is a randomGraph with enough moves to keep many states waiting.
func wideGraph(seed uint64, maxNodes int) *testGraph {
	w, r := randomGraph(seed, maxNodes), rand.New(rand.NewPCG(seed, 2))
	for from := range w.arcs {
		w.arcs[from] = append(w.arcs[from], arc{r.IntN(len(w.arcs)), float64(1 + r.IntN(2))})
	}
	for from, arcs := range w.arcs {
		if seed%5 < 2 { // many moves can be undone
			w.arcs[arcs[0].to] = append(w.arcs[arcs[0].to], arc{from, arcs[0].cost})
		}
	}
	for node, d := range w.distances(false) {
		w.h[node] = math.Floor(min(d, 1e6) * r.Float64() / float64(1+seed%2*3))
	}
	return w
}

// questions are the calls that workers serve. Each returns all that must not depend on them.
func questions(ctx context.Context) map[string]func(solver.Puzzle[int], solver.Options) (any, error) {
	counts := func(s *solver.Stats) { s.Elapsed, s.Memory = 0, 0 }
	all := map[string]func(solver.Puzzle[int], solver.Options) (any, error){
		"explore": func(p solver.Puzzle[int], o solver.Options) (any, error) {
			o.StopAtGoal = o.MaxNodes%2 == 1
			r, err := solver.Explore(ctx, p, o)
			counts(&r.Stats)
			return r, err
		},
		"check": func(p solver.Puzzle[int], o solver.Options) (any, error) {
			r, err := solver.Check(ctx, p, o)
			counts(&r.Stats)
			return fmt.Sprintf("%+v", r), err // an estimate may be NaN
		},
		"count": func(p solver.Puzzle[int], o solver.Options) (any, error) {
			r, err := solver.Count(ctx, p, o)
			counts(&r.Stats)
			return r, err
		},
		"best": func(p solver.Puzzle[int], o solver.Options) (any, error) {
			var paths [][]int
			stats, err := solver.Best(ctx, p, o, func(r solver.Result[int]) bool { paths = append(paths, r.Path); return len(paths) < 4 })
			counts(&stats)
			return []any{paths, stats}, err
		},
	}
	for _, s := range settings() {
		if s.Algorithm == solver.IDAStar || s.Algorithm == solver.BranchAndBound {
			continue
		}
		all[fmt.Sprint(s.Algorithm, s.Weight, s.Width, s.Shorten)] = func(p solver.Puzzle[int], o solver.Options) (any, error) {
			o.Algorithm, o.Weight, o.Width, o.Shorten = s.Algorithm, s.Weight, s.Width, s.Shorten
			r, err := solver.Solve(ctx, p, o)
			counts(&r.Stats)
			r.Stopped = nil
			return r, err
		}
	}
	return all
}

// sameAsOneWorker asks every question of a puzzle with one worker and with several.
func sameAsOneWorker(t *testing.T, seed uint64, p solver.Puzzle[int], o solver.Options) {
	t.Helper()
	for name, ask := range questions(t.Context()) {
		outcome := func(workers int) (result any, failure string) {
			defer func() {
				if r := recover(); r != nil {
					failure = fmt.Sprint("panic: ", r)
				}
			}()
			o.Workers = workers
			result, err := ask(p, o)
			return result, fmt.Sprint(err)
		}
		want, wantErr := outcome(1)
		if got, err := outcome(2 + int(seed%3)*2); !reflect.DeepEqual(got, want) || err != wantErr {
			t.Fatalf("seed %d, %s, %+v:\ngot  %+v, %v\nwant %+v, %v", seed, name, o, got, err, want, wantErr)
		}
	}
}

func someLimit(seed uint64) solver.Options {
	return []solver.Options{{}, {}, {MaxNodes: 1 + int64(seed*7%200), Partial: true}, {MaxCost: float64(2 + seed%7)}}[seed%4]
}

// countAhead returns a hook that counts the expansions made in rounds, and fails the test if
// there are none. A worker's first only opens it.
func countAhead(t *testing.T) func(*hookedRules, string, int) error {
	var ahead atomic.Int64
	t.Cleanup(func() {
		if ahead.Load() == 0 {
			t.Error("no round was held")
		}
	})
	return func(r *hookedRules, callback string, _ int) error {
		if r.speculating && callback == "successors" {
			if r.opened {
				ahead.Add(1)
			}
			r.opened = true
		}
		return nil
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	t.Parallel()
	count := countAhead(t)
	for seed := range seeds(32) {
		w := wideGraph(seed, 250)
		for _, p := range []solver.Puzzle[int]{w.values(), w.hooked(count)} {
			sameAsOneWorker(t, seed, p, someLimit(seed))
			o := solver.Options{Workers: 3}
			if r, err := solver.Solve(t.Context(), p, o); w.judge(o, r, err) != nil {
				t.Fatalf("seed %d: %v", seed, w.judge(o, r, err))
			}
		}
	}
}

// Rounds grow only where they save time, as they do if the callbacks wait for something.
func TestWorkersShareSlowCallbacks(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		var running, overlaps atomic.Int64
		w := wideGraph(seed, 120)
		w.twins = 1
		p := solver.Problem[int]{Starts: w.starts, Goal: w.goal, Heuristic: w.heuristic}
		p.Successors = func(s int, emit func(int, float64)) {
			if running.Add(1) > 1 {
				overlaps.Add(1)
			}
			time.Sleep(time.Microsecond)
			running.Add(-1)
			w.successors(s, emit)
		}
		if _, err := solver.Explore(t.Context(), p, solver.Options{}); err != nil || overlaps.Load() > 0 {
			t.Fatalf("seed %d: unasked, %d callbacks overlapped; %v", seed, overlaps.Load(), err)
		}
		sameAsOneWorker(t, seed, p, solver.Options{})
	}
}

// When the workers start is up to the scheduler, so this search goes on until they have.
// One overlap would not do, since a worker calls the rules as it opens.
func TestWorkersOverlap(t *testing.T) {
	t.Parallel()
	ctx, overlapped := context.WithCancel(t.Context())
	defer overlapped()
	var running, overlaps atomic.Int64
	p := endless()
	p.Successors = func(s int, emit func(int, float64)) {
		if running.Add(1) > 1 && overlaps.Add(1) == 10 {
			overlapped()
		}
		time.Sleep(time.Millisecond)
		running.Add(-1)
		endless().Successors(s, emit)
	}
	if _, err := solver.Solve(ctx, p, solver.Options{Workers: 2, MaxNodes: 100_000}); !errors.Is(err, context.Canceled) {
		t.Errorf("only %d callbacks overlapped: %v", overlaps.Load(), err)
	}
}

func TestWorkersGiveTheFirstError(t *testing.T) {
	t.Parallel()
	count := countAhead(t)
	for seed := range seeds(24) {
		w := wideGraph(seed, 250)
		for node := int(seed % 7); node < len(w.arcs) && seed%3 == 0; node += 61 {
			w.arcs[node][0].cost, w.h[(node+30)%len(w.h)] = -1, math.NaN()
		}
		sameAsOneWorker(t, seed, w.hooked(func(r *hookedRules, callback string, s int) error {
			switch n := uint64(s+len(callback)) + seed; {
			case n%131 == 0:
				return fmt.Errorf("%s fails at %d", callback, s)
			case n%173 == 0:
				panic(fmt.Sprintf("%s panics at %d", callback, s))
			}
			return count(r, callback, s)
		}), solver.Options{})
	}
}

// After their side effect, these rules give estimates that depend on the number of calls.
func TestWorkersStopAtASideEffect(t *testing.T) {
	t.Parallel()
	count := countAhead(t)
	for seed := range seeds(24) {
		sameAsOneWorker(t, seed, wideGraph(seed, 250).hooked(func(r *hookedRules, callback string, s int) error {
			if (uint64(s+len(callback))+seed)%149 == 0 {
				if r.speculating {
					return core.ErrSideEffect
				}
				r.affected = true
			}
			if r.affected {
				r.calls++
			}
			return count(r, callback, s)
		}), solver.Options{})
	}
}

func TestWorkersCountInnerSearchesOnce(t *testing.T) {
	t.Parallel()
	count := countAhead(t)
	for seed := range seeds(10) {
		sameAsOneWorker(t, seed, wideGraph(seed, 150).hooked(func(r *hookedRules, callback string, s int) error {
			_, err := solver.Solve(limit.Within(t.Context(), r.env), line(s%4), solver.Options{})
			return errors.Join(err, count(r, callback, s))
		}), solver.Options{MaxNodes: int64(seed%2) * (100 + int64(seed)*37)})
	}
}

func TestWorkersLeaveACallbackThatNeverEnds(t *testing.T) {
	t.Parallel()
	// The start leads to every other state. Those from the last down to the goal are taken.
	w := &testGraph{arcs: make([][]arc, 64), h: make([]float64, 64), starts: []int{0}, goals: []int{2}, twins: 1}
	for to := 1; to < len(w.arcs); to++ {
		w.arcs[0] = append(w.arcs[0], arc{to, 1})
	}
	p := w.hooked(func(r *hookedRules, callback string, s int) error {
		for time.Sleep(200 * time.Microsecond); s == 1 && callback == "successors"; time.Sleep(time.Millisecond) {
			if err := r.env.Interrupted(); err != nil {
				return err
			}
		}
		return nil
	})
	if r, err := solver.Solve(t.Context(), p, solver.Options{Workers: 2}); err != nil || r.Stats.Expanded != 62 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestWorkersKeepLimits(t *testing.T) {
	t.Parallel()
	alone, wantErr := solver.Solve(t.Context(), endless(), solver.Options{MaxMemory: 2 << 20})
	r, err := solver.Solve(t.Context(), endless(), solver.Options{MaxMemory: 2 << 20, Workers: 4})
	if r.Stats.Expanded != alone.Stats.Expanded || fmt.Sprint(err) != fmt.Sprint(wantErr) {
		t.Errorf("got %v after %+v; want %v after %+v", err, r.Stats, wantErr, alone.Stats)
	}
	if _, err := solver.Solve(t.Context(), endless(), solver.Options{Timeout: 30 * time.Millisecond, Workers: solver.AllCores}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with a timeout: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := solver.Explore(ctx, endless(), solver.Options{Workers: 4, Progress: func(solver.Progress) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled by a report: %v", err)
	}
}

// The race detector shows that no callback runs between steps.
func TestWorkersRestBetweenSteps(t *testing.T) {
	t.Parallel()
	p, factor := endless(), 3
	p.Successors = func(n int, emit func(int, float64)) { emit(n+1, 1); emit(n*factor, 1) }
	p.Goal = func(n int) bool { return n == 2_024 }
	want, _ := solver.Solve(t.Context(), p, solver.Options{})
	s, err := solver.NewSearch(t.Context(), p, solver.Options{Workers: 4})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for steps := int64(0); !s.Step(t.Context(), 1500) && !s.Step(t.Context(), 3); factor = 3 {
		if steps += 1503; s.Stats().Expanded != steps {
			t.Fatalf("%d steps made %d expansions", steps, s.Stats().Expanded)
		}
	}
	if got, err := s.Result(); err != nil || !reflect.DeepEqual(got.Path, want.Path) || got.Stats.Generated != want.Stats.Generated {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}
