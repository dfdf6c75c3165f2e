package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// A run is what every search has, whatever its algorithm: the puzzle, the limits
// and the answer so far. It sees states in the form that the model keeps.
type run struct {
	Options  // checked, and MaxCost is +Inf for no limit
	model    *core.Model
	meter    *limit.Meter
	account  limit.Account
	graph    core.Graph
	parallel store.Parallel // the same, if it has workers
	searcher searcher
	sides    []*bestFirst // two for Bidirectional, none for IDAStar
	takeOne  func() error // the step of an algorithm that has sides
	advice   string       // what to try if memory runs out

	changed func() error // of a grid, which Set may change under the search

	watch       func(Expansion[core.State])
	listsClosed bool // keep the order in which states were closed

	path       core.Path
	endsShort  bool    // of a goal
	factor     float64 // the path costs at most this times the optimum, unless it is 0
	lowerBound float64
	cut        bool // MaxCost, or a cost that overflowed, has hidden something
	done       bool
	err        error
}

// A searcher is an algorithm under way.
type searcher interface {
	// advance takes up to n states. It sets the run's done if that ends it.
	advance(n int) error
	// nearestRoute returns the route to the state with the least estimate, or nil.
	nearestRoute() []core.State
	// ancestors returns the best known route from a start to a node.
	ancestors(id core.ID, backward bool) []Node[core.State]
	// release returns what memory the run's account and graph do not hold.
	release()
}

// newRun returns a run that has no searcher yet. It must be closed.
func newRun(model *core.Model, meter *limit.Meter, o Options) *run {
	o.MaxCost = cmp.Or(o.MaxCost, math.Inf(1))
	return &run{Options: o, model: model, meter: meter, account: limit.Account{Budget: meter.Env.Memory}}
}

// start opens the graph, and has the algorithm set itself up.
func (r *run) start() (err error) {
	if r.graph, err = store.Open(r.model, r.meter); err != nil {
		return err
	}
	return algorithms[r.Algorithm].start(r)
}

// An unsupportedError says why an algorithm does not fit a puzzle.
type unsupportedError string

func (e unsupportedError) Error() string      { return string(e) }
func (unsupportedError) Is(target error) bool { return target == errors.ErrUnsupported }

// work calls f on the meter's clock, unless the search has ended. An error ends it.
func (r *run) work(ctx context.Context, f func() error) {
	if r.done {
		return
	}
	defer r.meter.Stop()
	err := cmp.Or(r.meter.Start(ctx), r.checkUnchanged())
	if err == nil {
		err = f()
		err = cmp.Or(r.checkUnchanged(), err) // by a callback
	}
	if err == nil {
		return
	}
	r.done, r.err = true, r.advise(err)
	if r.Partial && r.model.HasHeuristic && r.searcher != nil && !r.solved() && (errors.Is(err, ErrNoPath) || errors.Is(err, ErrLimit)) {
		r.acceptPartial(ctx)
	}
}

// checkUnchanged returns an error, and drops any path, if the rules have changed
// since it was first called.
func (r *run) checkUnchanged() (err error) {
	if r.changed == nil {
		r.changed, err = r.model.Begin(r.Partial)
	} else if err = r.changed(); err != nil {
		r.path, r.factor, r.lowerBound = core.Path{}, 0, 0
	}
	return err
}

func (r *run) solved() bool { return r.path.States != nil }

func (r *run) openLen() (n int64) {
	for _, b := range r.sides {
		n += b.waiting
	}
	return n
}

func (r *run) countOpen() { r.meter.MaxOpen = max(r.meter.MaxOpen, r.openLen()) }

// report calls Progress, if there is one.
func (r *run) report(improved bool) {
	if r.Progress != nil {
		r.Options.report(r.meter, Progress{
			Stats: measured(r.meter), Open: r.openLen(), LowerBound: r.lowerBound, Solved: r.solved(), Cost: r.path.Cost, Improved: improved,
		})
	}
}

// overCostLimit reports whether MaxCost rules out a path that costs at least f, and
// notes that it did.
func (r *run) overCostLimit(f float64) bool {
	if f <= math.MaxFloat64 && !core.Cheaper(r.MaxCost, f) {
		return false
	}
	r.cut = true
	return true
}

// exhausted returns the error of a search that has nothing left to try.
func (r *run) exhausted() error {
	switch {
	case r.cut && r.MaxCost <= math.MaxFloat64:
		return &limit.Error{Reason: fmt.Sprintf("no path was found within the cost limit of %.10g", r.MaxCost), Cause: limit.ErrCost}
	case r.cut:
		return core.ErrOverflow
	}
	return ErrNoPath
}

// accept ends the search with a route to a goal, if that replays at no more than
// the cost that the search gave it. It can cost less, where a search that is not
// optimal has since improved part of it.
func (r *run) accept(route []core.State, cost, factor float64) error {
	path, err := r.replay(r.graph, r.meter, route)
	if err != nil {
		return err
	}
	// Sums taken in another order, as by bidir and jps, round differently.
	margin := 1 + 0x1p-52*float64(len(route))
	switch goal, err := r.graph.IsGoal(path.Last()); {
	case err != nil:
		return err
	case !goal:
		return r.replayError("it ends at %s, which is no goal", r.model.Label(path.Last()))
	case core.Cheaper(cost*margin, path.Cost):
		return r.replayError("it cost %v at first and %v the second time", cost, path.Cost)
	}
	r.path, r.factor, r.done = path, factor, true
	r.raiseBound(0)
	return nil
}

// acceptPartial makes the route to the nearest state the answer. The limits may be
// spent, and the rules were perhaps stopped midway, so it opens them afresh. Under
// a time limit they get what is left of it, or at least a little time of their own.
// If that is not enough, there is just no partial path.
func (r *run) acceptPartial(ctx context.Context) {
	route := r.searcher.nearestRoute()
	if route == nil {
		return
	}
	var grace time.Duration
	if r.Timeout > 0 {
		grace = max(r.Timeout-r.meter.Elapsed(), time.Second)
	}
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= 0 {
		ctx, grace = context.WithoutCancel(ctx), 50*time.Millisecond
	}
	meter := limit.Outer(ctx).Child(limit.Limits{Timeout: grace, MaxMemory: r.meter.Env.Memory.Limit})
	defer meter.Stop()
	if meter.Start(ctx) != nil {
		return
	}
	graph, err := store.Open(r.model, meter)
	if err != nil {
		return
	}
	defer graph.Close()
	if path, err := r.replay(graph, meter, route); err == nil {
		r.path, r.endsShort = path, true
	}
}

// replay turns a route into a path, by the cheapest move at each step. It reuses
// the route's memory.
func (r *run) replay(graph core.Graph, meter *limit.Meter, route []core.State) (_ core.Path, err error) {
	path := core.Path{States: route[:1], Steps: make([]core.Step, 0, len(route)-1)}
	var moves []core.Move
	for _, to := range route[1:] {
		if err = meter.Poll(); err == nil {
			moves, err = graph.Between(path.Last(), to, moves[:0])
		}
		if err != nil {
			return core.Path{}, err
		}
		if len(moves) == 0 {
			return core.Path{}, r.replayError("no move leads from %s to %s", r.model.Label(path.Last()), r.model.Label(to))
		}
		cheapest := slices.MinFunc(moves, func(x, y core.Move) int { return cmp.Compare(x.Cost, y.Cost) })
		if err := r.model.Extend(&meter.Env, &path, cheapest); err != nil {
			return core.Path{}, err
		}
	}
	return path, nil
}

func (r *run) replayError(format string, args ...any) error {
	err := r.model.ReplayError("the path found", format, args...)
	if r.model.HasPredecessors {
		return fmt.Errorf("%w, and predecessors must mirror successors", err)
	}
	return err
}

// raiseBound records that no solution costs less than lower.
func (r *run) raiseBound(lower float64) {
	if r.lowerBound = max(r.lowerBound, lower); !r.solved() {
		return
	}
	if r.factor > 0 {
		r.lowerBound = max(r.lowerBound, r.path.Cost/r.factor)
	}
	if r.lowerBound = min(r.lowerBound, r.path.Cost); r.path.Cost == 0 {
		r.factor = 1
	}
}

// advise adds what to try next to a memory error.
func (r *run) advise(err error) error {
	memory, spent := errors.AsType[*limit.MemoryError](err)
	switch {
	case !spent || r.searcher == nil:
		return err
	case memory.Rules && memory.Advice == "":
		return fmt.Errorf("%w by the puzzle's own values, not by the search; try keeping fewer, or more memory", err)
	}
	return fmt.Errorf("%w; try %s, or more memory", err, cmp.Or(memory.Advice, r.advice))
}

const blindAdvice = "a heuristic, idastar (optimal in little memory), novelty (not optimal)"

// memoryAdvice is the advice of a best-first search, which may use the heuristic.
func memoryAdvice(m *core.Model, informed bool) string {
	switch {
	case m.HasHeuristic && informed:
		return "a better heuristic, idastar (optimal in little memory), a weight such as 2, anytime or beam (not optimal)"
	case m.HasHeuristic:
		return "astar or idastar (they use the heuristic)"
	case m.HasPredecessors && m.Goals != nil:
		return "bidir, " + blindAdvice
	}
	return blindAdvice
}

// close returns the search's memory. Only its answer and counts remain.
func (r *run) close() {
	if !r.done {
		r.done, r.err = true, &limit.Error{Reason: "the search was closed before it ended"}
	}
	if r.searcher != nil {
		r.searcher.release()
	}
	if r.graph != nil {
		r.graph.Close()
	}
	r.account.Close()
	r.graph, r.parallel, r.searcher, r.sides, r.takeOne = nil, nil, nil, nil, nil
}
