package analysis_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sextant/sextant/solver"
)

var background = context.Background()

type lister func(context.Context, solver.Puzzle[int], solver.Options, func(solver.Result[int]) bool) (solver.Stats, error)

// listed checks that what a lister yields is the beginning of want, ties in any
// order, and returns how much of it.
func listed(list lister, p solver.Puzzle[int], o solver.Options, want []route) (n int, stopped, fault error) {
	unseen := map[string]int{}
	for _, r := range want {
		unseen[r.name] = r.tenths
	}
	_, stopped = list(background, p, o, func(r solver.Result[int]) bool {
		var name string
		if name, fault = follow(p, r.Path, r.Moves, r.Cost); fault != nil {
			return false
		}
		if tenths, ok := unseen[name]; !ok || tenths != want[n].tenths || r.Optimal != (tenths == want[0].tenths) {
			fault = fmt.Errorf("solution %d is %+v; want one of %v", n, r, want[n:])
			return false
		}
		delete(unseen, name)
		n++
		return true
	})
	return n, stopped, fault
}

func listsExactly(list lister, p solver.Puzzle[int], want []route) error {
	n, err, fault := listed(list, p, solver.Options{}, want)
	if fault == nil && (n != len(want) || (err != nil) != (n == 0) || err != nil && !errors.Is(err, solver.ErrNoPath)) {
		return fmt.Errorf("%d solutions and error %s; want %d", n, fmt.Sprint(err), len(want))
	}
	return fault
}

func TestAllAgainstBruteForce(t *testing.T) {
	eachMaze(t, nil, func(m *maze, p solver.Puzzle[int]) error { return listsExactly(solver.All, p, m.optimalRoutes()) })
}

func TestBestAgainstBruteForce(t *testing.T) {
	eachMaze(t, nil, func(m *maze, p solver.Puzzle[int]) error { return listsExactly(solver.Best, p, m.routes()) })
}

func TestBestUnderLimits(t *testing.T) {
	eachMaze(t, nil, func(m *maze, p solver.Puzzle[int]) error {
		all := m.routes()
		n, err, fault := listed(solver.Best, p, solver.Options{MaxNodes: 3}, all)
		if fault != nil || n < len(all) && !errors.Is(err, solver.ErrLimit) {
			return errors.Join(fmt.Errorf("in 3 expansions, %d of %d", n, len(all)), err, fault)
		}
		for _, tenths := range []int{8, 20} {
			cheap := slices.DeleteFunc(slices.Clone(all), func(r route) bool { return r.tenths > tenths })
			n, err, fault = listed(solver.Best, p, solver.Options{MaxCost: cost(tenths)}, cheap)
			if fault != nil || n != len(cheap) || n < len(all) && !errors.Is(err, solver.ErrLimit) {
				return errors.Join(fmt.Errorf("within %d tenths, %d of %d", tenths, n, len(cheap)), err, fault)
			}
		}
		return nil
	})
}

func TestCountAgainstBruteForce(t *testing.T) {
	eachMaze(t, nil, func(m *maze, p solver.Puzzle[int]) error {
		want := m.optimalRoutes()
		var states []int
		for _, r := range want {
			states = append(states, r.states...)
		}
		slices.Sort(states)
		got, err := solver.Count(background, p, solver.Options{})
		if err != nil && (len(want) > 0 || !errors.Is(err, solver.ErrNoPath)) {
			return err
		}
		for i := range got.OnBest {
			got.OnBest[i] %= twinShift
		}
		slices.Sort(got.OnBest)
		if got.Count.Int64() != int64(len(want)) || !slices.Equal(got.OnBest, slices.Compact(states)) ||
			len(want) > 0 && !near(got.Cost, cost(want[0].tenths)) {
			return fmt.Errorf("got %+v; want %v", got, want)
		}
		return nil
	})
}

func TestExploreAgainstBruteForce(t *testing.T) {
	eachMaze(t, nil, func(m *maze, p solver.Puzzle[int]) error {
		got, err := solver.Explore(background, p, solver.Options{})
		if err != nil {
			return err
		}
		best, distances := m.optimalRoutes(), m.distances()
		want := solver.Census[int]{Complete: true, Solutions: big.NewInt(int64(len(best))), Stats: got.Stats}
		for s, depth := range m.depths() {
			if depth == never {
				continue
			}
			for len(want.Depths) <= depth {
				want.Depths = append(want.Depths, 0)
			}
			want.Depths[depth]++
			want.States++
			if m.goal[s] {
				want.Goals++
			}
			switch d := cost(distances[s]); {
			case distances[s] == never:
				want.DeadEnds++
			case d > want.HardestCost:
				want.HardestCost, want.HardestCount = d, 1
			case d == want.HardestCost:
				want.HardestCount++
			}
		}
		if len(best) > 0 {
			want.Cost = cost(best[0].tenths)
			if cost(distances[got.Hardest%twinShift]) == want.HardestCost {
				want.Hardest = got.Hardest
			}
		}
		if fmt.Sprintf("%.9v", got) != fmt.Sprintf("%.9v", want) || got.Stats.Expanded != want.States {
			return fmt.Errorf("got %+v; want %+v", got, want)
		}
		return nil
	})
}

func TestExploreWithinACost(t *testing.T) {
	eachMaze(t, nil, func(m *maze, p solver.Puzzle[int]) error {
		var within, beyond int64
		for _, g := range m.fromStart(func(a arc) int { return a.tenths }) {
			if g <= 10 {
				within++
			} else if g < never {
				beyond++
			}
		}
		got, err := solver.Explore(background, p, solver.Options{MaxCost: 1})
		if got.States != within || got.Complete != (beyond == 0) || errors.Is(err, solver.ErrLimit) != (beyond > 0) {
			return errors.Join(fmt.Errorf("got %+v; want %d within and %d beyond", got, within, beyond), err)
		}
		return nil
	})
}

func verdict(holds bool) solver.Verdict {
	if holds {
		return solver.Yes
	}
	return solver.No
}

func TestCheckAgainstBruteForce(t *testing.T) {
	spoil := func(r *rand.Rand, m *maze) {
		for m.estimates != nil && r.IntN(2) == 0 {
			s := r.IntN(len(m.estimates))
			m.estimates[s] = min(m.estimates[s]+[]int{1, 10, never}[r.IntN(3)], never)
		}
	}
	eachMaze(t, spoil, func(m *maze, p solver.Puzzle[int]) error {
		counts, nearest, distances := map[solver.Flaw]int64{}, never, m.distances()
		for s, depth := range m.depths() {
			if depth == never || m.estimates == nil {
				continue
			}
			h := m.estimates[s]
			if h > distances[s] {
				counts[solver.Overestimate]++
				nearest = min(nearest, distances[s])
			}
			for _, a := range m.arcs[s] {
				if h < never && h > a.tenths+m.estimates[a.to] {
					counts[solver.Inconsistent]++
				}
			}
		}
		got, err := solver.Check(background, p, solver.Options{})
		if err != nil {
			return err
		}
		if !got.Complete || got.Admissible != verdict(nearest == never) || got.Consistent != verdict(len(counts) == 0) || len(got.Findings) != len(counts) {
			return fmt.Errorf("got %+v; want %v", got, counts)
		}
		for _, f := range got.Findings {
			if _, err := follow(p, f.Path, f.Moves, f.Cost); err != nil {
				return err
			}
			last := f.Path[len(f.Path)-1] % twinShift
			if f.Count != counts[f.Flaw] || f.Estimate <= f.Cost+cost(m.estimates[last]) && f.Flaw == solver.Inconsistent ||
				f.Flaw == solver.Overestimate && (!near(f.Cost, cost(nearest)) || !m.goal[last] || f.Estimate <= f.Cost) {
				return fmt.Errorf("got %+v; want %v, the nearest at %d tenths", f, counts, nearest)
			}
		}
		// A check that is cut short may say less, but nothing else.
		short, _ := solver.Check(background, p, solver.Options{MaxNodes: 3})
		if short.Admissible != solver.Unknown && short.Admissible != got.Admissible ||
			short.Consistent != solver.Unknown && short.Consistent != got.Consistent {
			return fmt.Errorf("got %+v in 3 expansions, but %+v in full", short, got)
		}
		return nil
	})
}
