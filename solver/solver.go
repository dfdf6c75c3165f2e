// Package solver finds cheapest paths through puzzles with A* and its relatives.
//
// Describe the puzzle as a [Problem] and call [Solve]. [Options] pick another
// algorithm or set limits. To advance a search a little at a time, or to see how
// it works, use [NewSearch].
//
// As in the textbooks, g is the cost of the route to a state, h the heuristic's
// estimate of the rest, and f their sum. OPEN holds the states that wait to be
// expanded, and CLOSED those that have been.
//
// The same puzzle and options give the same path and counts in every run. Of the
// states waiting, a search takes one with the least f; of those, one with the
// largest g; and of those, the one queued last. BreadthFirst takes the one queued
// first, and Novelty has orders of its own.
//
// Any number of searches may run at once, if the puzzle's callbacks allow it.
package solver

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

var (
	// ErrNoPath reports a proof that no goal can be reached.
	ErrNoPath = core.ErrNoPath
	// ErrLimit matches the error of a search that gave up: at a limit of its Options,
	// at a deadline, which also matches context.DeadlineExceeded, or with an empty beam.
	ErrLimit = limit.ErrLimit
)

// A Result is what a search found. What it guarantees holds if the heuristic
// never overestimates.
type Result[S any] struct {
	Path  []S    // from a start to a goal; nil if there is none
	Moves []Move // Moves[i] leads from Path[i] to Path[i+1]
	Cost  float64

	// Optimal is true if no solution can be cheaper.
	Optimal bool
	// Factor, unless it is 0, says that Cost is at most Factor times the optimum.
	Factor float64
	// LowerBound is a cost that no solution is below, even if none was found.
	LowerBound float64
	// Partial is true if Path ends short of a goal. See [Options.Partial].
	Partial bool
	// Stopped is the limit or cancellation that ended Anytime or Shorten with a
	// solution in hand, which is not an error.
	Stopped error

	Stats Stats
}

// A Move is one step of a path.
type Move struct {
	Index int // which of the moves emitted from its state, from 0
	Name  string
	Cost  float64
}

// Stats measure the effort of a search.
type Stats struct {
	Expanded  int64 // states whose successors were generated
	Generated int64 // successors, repeats included
	Reopened  int64 // times that a cheaper route reached a state already expanded
	MaxOpen   int64 // the most states ever waiting
	Memory    int64 // the most bytes ever held
	Elapsed   time.Duration
}

func measured(m *limit.Meter) Stats {
	return Stats{Expanded: m.Expanded, Generated: m.Generated, Reopened: m.Reopened, MaxOpen: m.MaxOpen, Memory: m.PeakMemory(), Elapsed: m.Elapsed()}
}

// Guarantee says in a few words what is known of the cost, such as "optimal" or
// "at most 1.5 times the optimum".
func (r Result[S]) Guarantee() string {
	switch {
	case r.Path == nil:
		return "no solution"
	case r.Partial:
		return "partial: does not reach a goal"
	case r.Optimal:
		return "optimal"
	case r.Factor > 0:
		return fmt.Sprintf("at most %.10g times the optimum", math.Ceil(r.Factor*1000-1e-9)/1000)
	}
	return "not guaranteed optimal"
}

// Solve searches a puzzle. The Result has its Stats even if there is an error.
//
// The error is [ErrNoPath] if there is no solution, matches [ErrLimit] or the
// context's error if the search was stopped, and matches [errors.ErrUnsupported]
// if the algorithm does not fit the puzzle. A callback's panic reaches the caller.
func Solve[S any](ctx context.Context, p Puzzle[S], o Options) (Result[S], error) {
	s, err := begin(ctx, p, o, false)
	if err != nil {
		return Result[S]{}, err
	}
	defer s.Close()
	s.Step(ctx, math.MaxInt)
	return s.Result()
}

// A Successor is a move and the state that it leads to.
type Successor[S any] struct {
	Move
	State S
}

// Moves returns the moves from a state, in the order that the puzzle emits them,
// and whether the state is a goal. Of the options only the limits matter.
func Moves[S any](ctx context.Context, p Puzzle[S], state S, o Options) (moves []Successor[S], goal bool, err error) {
	if err := o.check(); err != nil {
		return nil, false, err
	}
	model, meter := p.Model(), o.meter(ctx)
	defer meter.Stop()
	if err := meter.Start(ctx); err != nil {
		return nil, false, err
	}
	from, err := model.In(state)
	if err != nil {
		return nil, false, err
	}
	graph, err := store.Open(&model.Model, meter)
	if err != nil {
		return nil, false, err
	}
	defer graph.Close()
	found, err := graph.Moves(from)
	if err != nil {
		return nil, false, err
	}
	names, err := model.MoveNames(&meter.Env, from)
	if err != nil {
		return nil, false, err
	}
	for _, m := range found {
		if !(m.Cost >= 0) {
			return nil, false, model.BadCost(&meter.Env, from, m)
		}
		if !math.IsInf(m.Cost, 1) {
			moves = append(moves, Successor[S]{Move{m.Index, names.At(m.Index), m.Cost}, model.Out(m.To)})
		}
	}
	goal, err = graph.IsGoal(from)
	return moves, goal, err
}
