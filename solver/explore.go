package solver

import (
	"context"
	"math/big"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver/internal/analysis"
)

// A Census describes the states that can be reached from a puzzle's starts.
// States with equal keys count once.
type Census[S any] struct {
	States int64
	Depths []int64 // the states at each least number of moves from a start
	Goals  int64

	// Complete is false after an error. The counts above are then of the states
	// seen, and the fields below, but for Stats, are not known.
	Complete bool

	DeadEnds int64 // states from which no goal can be reached
	Traps    int64 // see ExploreAlong
	// Solutions is the number that Count gives, and Cost is their cost. It is nil
	// where cycles of zero-cost moves put it out of reach.
	Solutions *big.Int
	Cost      float64

	// Hardest is the state farthest from a goal, which makes it the hardest start.
	// Solving it costs HardestCost. HardestCount states are as far; with no goal, none.
	Hardest      S
	HardestCost  float64
	HardestCount int64

	Stats Stats
}

// Explore takes a census of a puzzle, and never calls the heuristic. It goes on past
// goals unless [Options.StopAtGoal] is set. Of the other options it uses the limits and
// Progress; MaxCost keeps it to the states within that cost of a start. A puzzle
// without a solution is no error.
func Explore[S any](ctx context.Context, p Puzzle[S], o Options) (Census[S], error) {
	return ExploreAlong(ctx, p, nil, o)
}

// ExploreAlong is [Explore], and also counts the Traps along a path from a start: the
// moves that lead to a dead end from any of its states but the last.
func ExploreAlong[S any](ctx context.Context, p Puzzle[S], path []S, o Options) (Census[S], error) {
	var c analysis.Census
	model, states := p.Model(), make([]core.State, len(path))
	for i, state := range path {
		var err error
		if states[i], err = model.In(state); err != nil {
			return Census[S]{}, err
		}
	}
	stats, err := analyse(ctx, &model.Model, o, func(a *analysis.StateGraph) (err error) {
		c, err = a.Explore(states, o.StopAtGoal)
		return err
	})
	census := Census[S]{
		States: c.States, Depths: c.Depths, Goals: c.Goals, Complete: c.Complete, DeadEnds: c.DeadEnds, Traps: c.Traps,
		Solutions: c.Solutions, Cost: c.Cost, HardestCost: c.HardestCost, HardestCount: c.HardestCount, Stats: stats,
	}
	if c.HardestCount > 0 {
		census.Hardest = model.Out(c.Hardest)
	}
	return census, err
}
