package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/sextant/sextant/solver"
)

func seeds(n uint64) uint64 {
	if testing.Short() {
		return n / 10
	}
	return n
}

func atMost(a, b float64) bool { return a <= b*(1+1e-9) }

// settings returns every algorithm but jps, which package grid tests.
func settings() []solver.Options {
	all := []solver.Options{
		{Weight: 2}, {Weight: 1.3},
		{Algorithm: solver.IDAStar, Weight: 1.5}, {Algorithm: solver.IDAStar, Workers: 3},
		{Algorithm: solver.Beam, Width: 1}, {Algorithm: solver.Beam, Width: 3},
		{Algorithm: solver.Novelty, Shorten: true}, {Algorithm: solver.Greedy, Shorten: true}, {Weight: 3, Shorten: true},
		{Algorithm: solver.Beam, Width: 2, Shorten: true}, {Algorithm: solver.IDAStar, Weight: 2, Shorten: true},
		{Algorithm: solver.Anytime, Weight: 20}, {Algorithm: solver.Anytime, Weight: 1},
	}
	for _, a := range solver.Algorithms() {
		if a != solver.JumpPoint {
			all = append(all, solver.Options{Algorithm: a})
		}
	}
	return all
}

// walk checks that a path is made of real moves from a start, and costs what it says.
func (w *testGraph) walk(r solver.Result[int]) error {
	if !slices.Contains(w.states(w.starts), r.Path[0]) || len(r.Moves) != len(r.Path)-1 {
		return errors.New("the path has no start, or the wrong number of moves")
	}
	var cost float64
	for i, move := range r.Moves {
		var arcs []arc
		w.successors(r.Path[i], func(to int, cost float64) { arcs = append(arcs, arc{to, cost}) })
		if arcs[move.Index] != (arc{r.Path[i+1], move.Cost}) || move.Cost == inf {
			return fmt.Errorf("move %d is not among %v", i, arcs)
		}
		cost += move.Cost
	}
	if cost != r.Cost {
		return fmt.Errorf("the moves cost %v", cost)
	}
	return nil
}

// judge checks every claim of a result against the oracle.
func (w *testGraph) judge(o solver.Options, r solver.Result[int], err error) error {
	best := w.optimum(false)
	if !atMost(r.LowerBound, best) {
		return fmt.Errorf("the lower bound is above the optimum, %v", best)
	}
	if r.Path != nil {
		if err := w.walk(r); err != nil {
			return err
		}
	}
	exact := o.Algorithm != solver.Beam && o.Algorithm != solver.Greedy && o.Algorithm != solver.BreadthFirst && o.Algorithm != solver.Novelty
	switch {
	case err != nil && r.Path != nil && !r.Partial:
		return errors.New("there is both an error and a solution")
	case errors.Is(err, solver.ErrNoPath):
		if best < inf || o.Algorithm == solver.Beam {
			return fmt.Errorf("nothing was proved: the optimum is %v", best)
		}
	case errors.Is(err, solver.ErrLimit):
		priced := o.MaxCost > 0 && (best > o.MaxCost || !exact)
		if !priced && o.MaxNodes == 0 && o.MaxMemory == 0 && (o.Algorithm != solver.Beam || o.Width == 0 && o.MaxCost == 0 && best < inf) {
			return errors.New("there was no limit to reach")
		}
	case err != nil:
		return err
	case r.Partial || !w.goal(r.Path[len(r.Path)-1]):
		return errors.New("the path reaches no goal")
	case r.Optimal != (r.Factor == 1), r.Factor > 0 && !atMost(r.Cost, r.Factor*best):
		return fmt.Errorf("the guarantee is false: the optimum is %v", best)
	case o.MaxCost > 0 && !atMost(r.Cost, o.MaxCost):
		return errors.New("the cost is over the limit")
	case exact && r.Stopped == nil && (r.Factor == 0 || r.Factor > max(o.Weight, 1) || o.Algorithm == solver.Anytime && !r.Optimal):
		return errors.New("the guarantee is too weak")
	case o.Algorithm == solver.BreadthFirst && o.MaxCost == 0 && float64(len(r.Moves)) != w.optimum(true):
		return fmt.Errorf("%v moves are enough", w.optimum(true))
	}
	if o.MaxNodes > 0 && r.Stats.Expanded > o.MaxNodes || o.MaxMemory > 0 && r.Stats.Memory > o.MaxMemory {
		return errors.New("a limit was passed")
	}
	return nil
}

// usesFacts reports whether a search depends on how its states are written.
func usesFacts(o solver.Options) bool { return o.Algorithm == solver.Novelty || o.Shorten }

// try solves a testGraph in every store. All must be right, and all the same.
func (w *testGraph) try(t *testing.T, seed uint64, o solver.Options) {
	t.Helper()
	var first *solver.Result[int]
	for store, p := range w.stores() {
		r, err := solver.Solve(context.Background(), p, o)
		if fault := w.judge(o, r, err); fault != nil {
			t.Fatalf("seed %d, %s, %+v: %v\ngot %+v, %v", seed, store, o, fault, r, err)
		}
		r.Stats.Elapsed, r.Stats.Memory, r.Stopped = 0, 0, nil
		if first == nil {
			first = &r
		} else if o.Workers == 0 && o.MaxMemory == 0 && !usesFacts(o) && !reflect.DeepEqual(*first, r) {
			t.Fatalf("seed %d, %+v: the stores differ:\n%+v\n%+v", seed, o, *first, r)
		}
	}
}

func TestSmallGraphs(t *testing.T) {
	for seed := range seeds(1500) {
		w := randomGraph(seed, 12)
		for _, o := range settings() {
			w.try(t, seed, o)
		}
	}
}

func TestLargeGraphs(t *testing.T) {
	for seed := range seeds(60) {
		w := randomGraph(seed, 900)
		for _, o := range settings() {
			if o.Algorithm != solver.BranchAndBound && (o.Algorithm != solver.IDAStar || seed%4 == 0) {
				w.try(t, seed, o)
			}
		}
	}
}

func TestLimitsKeepClaimsTrue(t *testing.T) {
	for seed := range seeds(1200) {
		w := randomGraph(seed, 14)
		for _, o := range settings() {
			o.Partial = seed%2 == 0
			switch best := min(w.optimum(false), 5e5); seed % 5 {
			case 0, 1:
				o.MaxNodes = 1 + int64(seed%11)
			case 2, 3:
				o.MaxCost = best * []float64{0.5, 0.999, 1, 1.2}[seed/5%4]
			default:
				o.MaxMemory = 200 + 5*int64(seed)
			}
			w.try(t, seed, o)
		}
	}
}

// Stepping and watching must not change a search, and its lists must be in order.
func TestSteppingIsSolving(t *testing.T) {
	ctx := context.Background()
	for seed := range seeds(300) {
		w := randomGraph(seed, 8)
		for _, o := range settings() {
			want, wantErr := solver.Solve(ctx, w.values(), o)
			if usesFacts(o) {
				want, wantErr = solver.Solve(ctx, w.bytes(), o)
			}
			s, err := solver.NewSearch(ctx, w.bytes(), o)
			if err != nil {
				t.Fatal(err)
			}
			var taken []solver.Node[int]
			var generated int64
			s.Watch(func(x solver.Expansion[int]) {
				taken, generated = append(taken, x.Node), generated+int64(len(x.Successors))
				if route := s.Route(x.Node); route[0].HasParent || w.key(route[len(route)-1].State) != w.key(x.State) {
					t.Fatalf("seed %d, %+v: the route to %v is %v", seed, o, x.Node, route)
				}
			})
			for done := false; !done; {
				open, closed := slices.Collect(s.Open()), slices.Collect(s.Closed())
				if a, b := s.Len(); int(a) != len(open) || int(b) != len(closed) {
					t.Fatalf("seed %d, %+v: Len is %d, %d for %v and %v", seed, o, a, b, open, closed)
				}
				taken = taken[:0]
				done = s.Step(ctx, 1)
				if (o.Algorithm <= solver.BranchAndBound || o.Algorithm == solver.Novelty) && len(taken) > 0 && taken[0].State != open[0].State {
					t.Fatalf("seed %d, %+v: took %v from %v", seed, o, taken[0], open)
				}
			}
			s.Close()
			got, err := s.Result()
			got.Stats.Elapsed, got.Stats.Memory = want.Stats.Elapsed, want.Stats.Memory
			if !reflect.DeepEqual(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) || generated != got.Stats.Generated && !o.Shorten {
				t.Fatalf("seed %d, %+v: watched %d successors\ngot  %+v, %v\nwant %+v, %v", seed, o, generated, got, err, want, wantErr)
			}
		}
	}
}

// textbook returns the nodes that A* takes, by a scan of OPEN for each.
func (w *testGraph) textbook() (taken []int) {
	var open []int // in the order queued
	g := slices.Repeat([]float64{inf}, len(w.arcs))
	offer := func(node int, cost float64) {
		if cost < g[node] && w.h[node] < inf {
			g[node], open = cost, append(slices.DeleteFunc(open, func(n int) bool { return n == node }), node)
		}
	}
	for _, start := range w.starts {
		offer(start, 0)
	}
	for len(open) > 0 {
		best := open[0]
		for _, n := range open {
			if f, least := g[n]+w.h[n], g[best]+w.h[best]; f < least || f == least && g[n] >= g[best] {
				best = n
			}
		}
		open, taken = slices.DeleteFunc(open, func(n int) bool { return n == best }), append(taken, best)
		if slices.Contains(w.goals, best) {
			break
		}
		for _, a := range w.arcs[best] {
			offer(a.to, g[best]+a.cost)
		}
	}
	return taken
}

func TestOrderIsTheDocumentedOne(t *testing.T) {
	for seed := range seeds(400) {
		w := randomGraph(seed, 600)
		// Quarters add up exactly, so ties are beyond doubt.
		for node, arcs := range w.arcs {
			w.h[node] = math.Floor(min(w.h[node], 1e9)) * float64(seed%2)
			for i := range arcs {
				arcs[i].cost = math.Ceil(arcs[i].cost*4) / 4
			}
		}
		s, err := solver.NewSearch(context.Background(), w.values(), solver.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var got []int
		s.Watch(func(x solver.Expansion[int]) { got = append(got, w.key(x.State)) })
		s.Step(context.Background(), math.MaxInt)
		s.Close()
		if want := w.textbook(); !slices.Equal(got, want) {
			t.Fatalf("seed %d: took\n%v, not\n%v", seed, got, want)
		}
	}
}
