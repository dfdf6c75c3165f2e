package solver_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/core/feature"
	"github.com/sextant/sextant/solver"
)

// tubes is a state of water sort. Each tube holds up to four layers, from the bottom up.
type tubes [15]string

// waterSort deals some colours at random, and adds some empty tubes.
func waterSort(seed uint64, colours, spare int) solver.Problem[tubes] {
	var start tubes
	for i, layer := range rand.New(rand.NewPCG(seed, 3)).Perm(4 * colours) {
		start[i/4] += string(rune('a' + layer/4))
	}
	return solver.Problem[tubes]{
		Start: start,
		Goal: func(s tubes) bool {
			return !slices.ContainsFunc(s[:], func(t string) bool { return t != "" && strings.Count(t, t[:1]) != 4 })
		},
		Successors: func(s tubes, emit func(tubes, float64)) {
			for i, from := range s[:colours+spare] {
				for j, to := range s[:colours+spare] {
					next := s
					for i != j && from != "" && len(next[j]) < 4 && strings.HasSuffix(next[i], from[len(from)-1:]) &&
						(to == "" || to[len(to)-1] == from[len(from)-1]) {
						next[i], next[j] = next[i][:len(next[i])-1], next[j]+from[len(from)-1:]
					}
					if next != s {
						emit(next, 1)
					}
				}
			}
		},
	}
}

// breaks counts the places where one colour lies on another. A move mends at most one.
func breaks(s tubes) (n float64) {
	for _, t := range s {
		for i := 1; i < len(t); i++ {
			if t[i] != t[i-1] {
				n++
			}
		}
	}
	return n
}

// fewestMoves is the oracle: a plain breadth-first search. It returns -1 for no
// solution, and how many states it met.
func fewestMoves[S comparable](p solver.Problem[S]) (moves, states int) {
	seen := map[S]bool{p.Start: true}
	for layer := []S{p.Start}; len(layer) > 0; moves++ {
		var next []S
		for _, s := range layer {
			if p.Goal(s) {
				return moves, len(seen)
			}
			p.Successors(s, func(to S, _ float64) {
				if !seen[to] {
					seen[to], next = true, append(next, to)
				}
			})
		}
		layer = next
	}
	return -1, len(seen)
}

func checkPath[S comparable](t *testing.T, p solver.Problem[S], r solver.Result[S]) {
	t.Helper()
	if r.Path[0] != p.Start || !p.Goal(r.Path[len(r.Path)-1]) || r.Cost != float64(len(r.Path)-1) {
		t.Fatalf("this is no solution of cost %v: %v", r.Cost, r.Path)
	}
	for i, to := range r.Path[1:] {
		legal := false
		if p.Successors(r.Path[i], func(s S, _ float64) { legal = legal || s == to }); !legal {
			t.Fatalf("no move leads from %v to %v", r.Path[i], to)
		}
	}
}

func TestNoveltyAgainstBruteForce(t *testing.T) {
	var solved, proved, unsolvable int
	for seed := range seeds(200) {
		p := waterSort(seed, 3+int(seed%3), 1+int(seed%7/6))
		best, states := fewestMoves(p)
		for _, shorten := range []bool{false, true} {
			r, err := solver.Solve(context.Background(), p, solver.Options{Algorithm: solver.Novelty, Shorten: shorten})
			if best < 0 {
				if unsolvable++; !errors.Is(err, solver.ErrNoPath) || r.Stats.Expanded != int64(states) {
					t.Fatalf("seed %d: expanded %d of %d states: %v", seed, r.Stats.Expanded, states, err)
				}
				continue
			}
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			if checkPath(t, p, r); r.Optimal && (r.Cost != float64(best) || !shorten) {
				t.Fatalf("seed %d: %v is called optimal, and the optimum is %d", seed, r.Cost, best)
			}
			if solved++; r.Optimal {
				proved++
			}
		}
	}
	if solved == 0 || proved == 0 || unsolvable == 0 {
		t.Errorf("%d solved, %d proved optimal and %d unsolvable leave something untested", solved, proved, unsolvable)
	}
}

// Every way of giving the facts must solve a level that is far beyond a blind search.
func TestNoveltyFindsTheFacts(t *testing.T) {
	p := waterSort(1, 12, 3)
	solve := func(p solver.Puzzle[tubes], a solver.Algorithm) error {
		_, err := solver.Solve(context.Background(), p, solver.Options{Algorithm: a, MaxNodes: 5000})
		return err
	}
	if err := solve(p, solver.BreadthFirst); !errors.Is(err, solver.ErrLimit) {
		t.Fatalf("breadth-first search: %v", err)
	}
	given, guided := p, p
	given.Features = func(s tubes, emit func(uint64)) {
		for i, tube := range s {
			emit(feature.Hash(tube) + uint64(i))
		}
	}
	guided.Heuristic = breaks
	for name, p := range map[string]solver.Puzzle[tubes]{
		"from the state": p, "from Features": given, "with a heuristic": guided,
		"from the key": solver.Keyed[tubes, tubes]{
			Start: p.Start, Goal: p.Goal, Successors: p.Successors, Key: func(s tubes) tubes { slices.Sort(s[:]); return s },
		},
		"not from a key that is text": solver.Keyed[tubes, string]{
			Start: p.Start, Goal: p.Goal, Successors: p.Successors, Key: func(s tubes) string { return strings.Join(s[:], " ") },
		},
	} {
		if err := solve(p, solver.Novelty); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestNoveltyHeadsForAGoalState(t *testing.T) {
	type dials [8]int
	p := solver.Problem[dials]{
		Goals: []dials{{3, 1, 4, 1, 5, 9, 2, 6}},
		Successors: func(s dials, emit func(dials, float64)) {
			for i := range s {
				next := s
				next[i] = (s[i] + 1) % 10
				emit(next, 1)
			}
		},
	}
	if _, err := solver.Solve(context.Background(), p, solver.Options{Algorithm: solver.Novelty, MaxNodes: 20_000}); err != nil {
		t.Errorf("one of a hundred million states: %v", err)
	}
}

func TestFeaturesMayFailOrNeverEnd(t *testing.T) {
	p, fault := waterSort(1, 4, 2), errors.New("no facts today")
	p.Features = func(tubes, func(uint64)) { solver.Fail(fault) }
	if _, err := solver.Solve(context.Background(), p, solver.Options{Algorithm: solver.Novelty}); !errors.Is(err, fault) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	p.Features = func(_ tubes, emit func(uint64)) {
		for cancel(); ; {
			emit(1)
		}
	}
	if _, err := solver.Solve(ctx, p, solver.Options{Algorithm: solver.Novelty}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNoveltyChargesForItsCounts(t *testing.T) {
	p := solver.Problem[int]{
		Goal:       func(int) bool { return false },
		Successors: func(n int, emit func(int, float64)) { emit(n+1, 1) },
		Features: func(n int, emit func(uint64)) {
			for i := range 1000 {
				emit(uint64(1000*n + i))
			}
		},
	}
	r, err := solver.Solve(context.Background(), p, solver.Options{Algorithm: solver.Novelty, MaxMemory: 1 << 20, MaxNodes: 1000})
	if !errors.Is(err, solver.ErrLimit) || r.Stats.Expanded > 50 || r.Stats.Memory > 1<<20 {
		t.Errorf("after %d states of a thousand new facts each: %v", r.Stats.Expanded, err)
	}
}

// This search is long enough for its open list to choose states in advance.
func TestNoveltyIsTheSameWithWorkers(t *testing.T) {
	p := waterSort(2, 9, 2)
	var results []solver.Result[tubes]
	for _, workers := range []int{1, 2, 5} {
		r, err := solver.Solve(context.Background(), p, solver.Options{Algorithm: solver.Novelty, Shorten: true, Workers: workers})
		if err != nil {
			t.Fatal(err)
		}
		r.Stats.Elapsed, r.Stats.Memory = 0, 0
		if results = append(results, r); !reflect.DeepEqual(r, results[0]) {
			t.Errorf("with %d workers: %+v, not %+v", workers, r.Stats, results[0].Stats)
		}
	}
}

// longWayRound returns a level on which greedy search wanders, and that search's result.
func longWayRound(t *testing.T) (p solver.Problem[tubes], long solver.Result[tubes]) {
	t.Helper()
	for seed := range uint64(20) {
		p = waterSort(seed, 11, 3)
		p.Heuristic = breaks
		if r, err := solver.Solve(context.Background(), p, solver.Options{Algorithm: solver.Greedy, MaxNodes: 3000}); err == nil && r.Cost > 300 {
			return p, r
		}
	}
	t.Fatal("greedy search never wandered")
	return p, long
}

func TestShortenMendsAWanderingSolution(t *testing.T) {
	p, long := longWayRound(t)
	var costs []float64
	r, err := solver.Solve(context.Background(), p, solver.Options{Algorithm: solver.Greedy, Shorten: true, Progress: func(p solver.Progress) {
		if p.Improved {
			costs = append(costs, p.Cost)
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	if checkPath(t, p, r); r.Cost > 1.4*breaks(p.Start) || r.Stats.Expanded > long.Stats.Expanded+10_000 {
		t.Errorf("%v moves became %v in %d expansions, and at least %v are needed", long.Cost, r.Cost, r.Stats.Expanded, breaks(p.Start))
	}
	if costs[0] != long.Cost || costs[len(costs)-1] != r.Cost {
		t.Errorf("the costs reported were %v", costs)
	}
}

func TestShortenKeepsTheBestSoFar(t *testing.T) {
	p, long := longWayRound(t)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	interrupt := func(p solver.Progress) {
		if p.Improved && p.Cost < long.Cost {
			cancel()
		}
	}
	r, err := solver.Solve(ctx, p, solver.Options{Algorithm: solver.Greedy, Shorten: true, Progress: interrupt})
	if err != nil || !errors.Is(r.Stopped, context.Canceled) || r.Cost >= long.Cost {
		t.Errorf("interrupted: cost %v, stopped by %v, error %v", r.Cost, r.Stopped, err)
	}
	checkPath(t, p, r)

	// Whatever limit the search fits in, shortening must not lose its solution.
	for _, o := range []solver.Options{
		{MaxNodes: long.Stats.Expanded}, {MaxNodes: long.Stats.Expanded + 100},
		{MaxMemory: long.Stats.Memory}, {MaxMemory: long.Stats.Memory * 5 / 4}, {MaxMemory: long.Stats.Memory * 2},
	} {
		o.Algorithm, o.Shorten = solver.Greedy, true
		r, err := solver.Solve(context.Background(), p, o)
		if err != nil || r.Cost > long.Cost || o.MaxNodes > 0 && r.Stats.Expanded > o.MaxNodes || o.MaxMemory > 0 && r.Stats.Memory > o.MaxMemory {
			t.Fatalf("%+v: cost %v, %+v, %v", o, r.Cost, r.Stats, err)
		}
		checkPath(t, p, r)
	}
}

// Greedy search is often given a heuristic that overestimates, and claims nothing by it.
func TestShortenDoesNotTrustEstimates(t *testing.T) {
	for seed := range seeds(300) {
		w := randomGraph(seed, 60)
		for node := range w.h {
			w.h[node] = float64(node * 7919 % 13 * 1000)
		}
		r, err := solver.Solve(context.Background(), w.values(), solver.Options{Algorithm: solver.Greedy, Shorten: true})
		if best := w.optimum(false); err == nil && (!r.Optimal || !atMost(r.Cost, best)) || err != nil && best < inf {
			t.Fatalf("seed %d: the optimum is %v; got %+v, %v", seed, best, r, err)
		}
	}
}
