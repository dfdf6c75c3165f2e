package solver

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver/internal/analysis"
)

// All calls yield with every optimal solution of a puzzle, until it returns false.
//
// For All, [Best] and [Count], a solution is a sequence of moves from a start to
// the first goal on its way, in which no state (or key) comes twice. Parallel
// moves make different solutions. Costs that differ only by float rounding tie.
//
// All three search as A* does, so they are right if the heuristic never
// overestimates. Of the options they use the limits and Progress, and the
// algorithm Dijkstra makes them ignore the heuristic. Errors are as for [Solve];
// what was yielded before a limit stands.
func All[S any](ctx context.Context, p Puzzle[S], o Options, yield func(Result[S]) bool) (Stats, error) {
	return list(ctx, p, o, (*analysis.StateGraph).All, yield)
}

// Best calls yield with the solutions of a puzzle, cheapest first, until it
// returns false or there are no more. It searches only as far as it has to, so
// the K best of an endless puzzle can be had. See [All] for what a solution is.
func Best[S any](ctx context.Context, p Puzzle[S], o Options, yield func(Result[S]) bool) (Stats, error) {
	return list(ctx, p, o, (*analysis.StateGraph).Best, yield)
}

type lister func(a *analysis.StateGraph, informed bool, yield func(analysis.Solution) bool) error

func list[S any](ctx context.Context, p Puzzle[S], o Options, each lister, yield func(Result[S]) bool) (Stats, error) {
	model := p.Model()
	return analyse(ctx, &model.Model, o, func(a *analysis.StateGraph) error {
		changed, err := model.Begin(false)
		if err != nil {
			return err
		}
		return each(a, o.informed(&model.Model), func(answer analysis.Solution) bool {
			return yield(solution(model, answer, measured(a.Meter))) && changed() == nil
		})
	})
}

// A Tally is the number of a puzzle's optimal solutions, with one of them.
type Tally[S any] struct {
	Result[S]
	// Count is 0 if the error is ErrNoPath, and nil if it is any other.
	Count *big.Int
	// OnBest holds the states that lie on any of the solutions, one for each key.
	OnBest []S
}

// Count counts the solutions that [All] would yield, without listing them. The
// error matches [ErrLimit] if cycles of zero-cost moves leave too many routes to
// go through.
func Count[S any](ctx context.Context, p Puzzle[S], o Options) (Tally[S], error) {
	var t analysis.Tally
	model := p.Model()
	stats, err := analyse(ctx, &model.Model, o, func(a *analysis.StateGraph) (err error) {
		t, err = a.Count(o.informed(&model.Model))
		return err
	})
	if errors.Is(err, ErrNoPath) {
		t.Solutions = new(big.Int)
	}
	return Tally[S]{solution(model, t.First, stats), t.Solutions, outStates(model, t.States)}, err
}

func (o Options) informed(m *core.Model) bool { return m.HasHeuristic && o.Algorithm != Dijkstra }

func solution[S any](model core.Typed[S], s analysis.Solution, stats Stats) Result[S] {
	r := Result[S]{Path: outStates(model, s.States), Moves: outMoves(s.Steps), Cost: s.Cost, LowerBound: s.LowerBound, Stats: stats}
	if s.States != nil && s.LowerBound == s.Cost {
		r.Optimal, r.Factor = true, 1
	}
	return r
}

func outStates[S any](model core.Typed[S], states []core.State) (out []S) {
	out = slices.Grow(out, len(states))
	for _, state := range states {
		out = append(out, model.Out(state))
	}
	return out
}

func outMoves(steps []core.Step) []Move {
	out := make([]Move, len(steps))
	for i, step := range steps {
		out[i] = Move(step)
	}
	return out
}
