// Package search holds the algorithms behind package solver. They work on any
// core.Model. All but IDA* are settings of one best-first loop over a
// core.Graph, which keeps the states, a tree, which keeps the best known route
// to each, and a queue, which orders OPEN.
package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// ErrNoPath reports a proof that no goal can be reached.
var ErrNoPath = errors.New("there is no path to a goal")

// An Algorithm is a way to search.
type Algorithm uint8

// The algorithms, which package solver describes.
const (
	AStar Algorithm = iota
	Dijkstra
	BreadthFirst
	Greedy
	BranchAndBound
	IDAStar
	Bidirectional
	Beam
	Anytime
	JumpPoint
)

// Settings are solver.Options once checked, with defaults filled in.
type Settings struct {
	Algorithm Algorithm
	Weight    float64
	Width     int
	MaxCost   float64 // +Inf for no limit
	Approach  bool    // give a partial path where there is no solution
	Workers   int
	// Lists keeps the order in which states were closed.
	Lists bool
}

// An Answer is what a search has found so far.
type Answer struct {
	Path  []core.State
	Steps []Step
	Cost  float64

	Partial bool
	// Cost is at most Factor times the optimum, unless Factor is 0.
	Factor     float64
	LowerBound float64
}

// A Step is one move of a path.
type Step struct {
	Index int
	Name  string
	Cost  float64
}

// An engine is an algorithm under way.
type engine interface {
	// begin takes in the starts.
	begin() error
	// advance takes up to n states. It sets the run's done if that ends it.
	advance(n int) error
	// nearest returns the route to the state with the least estimate, or nil.
	nearest() []core.State
}

// A Run is one search.
type Run struct {
	Answer
	Reopened, MaxOpen int64
	// Watch, if not nil, is called for every state taken.
	Watch func(Expansion)
	// Improved, if not nil, is called when anytime finds a better solution.
	Improved func()

	Settings
	model   *core.Model
	meter   *limit.Meter
	graph   core.Graph
	account limit.Account
	engine  engine
	sides   []*frontier // two for bidir, none for IDA*
	cut     bool        // MaxCost has hidden something
	done    bool
	err     error
}

// New returns a search that has its starts on OPEN, or is done for a reason
// that Err gives. Either way it must be closed.
func New(ctx context.Context, model *core.Model, meter *limit.Meter, s Settings) *Run {
	r := &Run{Settings: s, model: model, meter: meter}
	r.account.Budget = meter.Env.Memory
	r.work(ctx, r.begin)
	return r
}

func (r *Run) begin() (err error) {
	jumps, err := r.applies()
	if err != nil {
		return err
	}
	if r.graph, err = store.Open(r.model, r.meter); err != nil {
		return err
	}
	switch r.Algorithm {
	case IDAStar:
		r.engine = &deepening{Run: r}
	case Bidirectional:
		r.engine = &meeting{Run: r}
	case JumpPoint:
		r.graph.(*store.DenseGraph).Jumps = jumps
		fallthrough
	default:
		r.engine = &bestFirst{frontier: r.newFrontier()}
	}
	return r.engine.begin()
}

// A refusal says why an algorithm does not fit a puzzle.
type refusal string

func (r refusal) Error() string      { return string(r) }
func (refusal) Is(target error) bool { return target == errors.ErrUnsupported }

// applies returns an error if the algorithm does not fit the puzzle.
func (r *Run) applies() (core.JumpRules, error) {
	switch m := r.model; {
	case r.Algorithm == Bidirectional && !m.HasPredecessors:
		return nil, refusal("bidir needs the puzzle's predecessors; where every move can be undone they are its successors")
	case r.Algorithm == Bidirectional && m.Goals == nil:
		return nil, refusal("bidir needs a goal state to search back from, not a test")
	case r.Algorithm != JumpPoint:
		return nil, nil
	case m.Dense == nil || m.Dense.Jumps == nil:
		return nil, refusal("jps works only on an eight-way grid with uniform costs; use astar")
	}
	jumps, err := r.model.Dense.Jumps()
	if err != nil {
		return nil, refusal(err.Error())
	}
	return jumps, nil
}

// Advance takes up to n states from OPEN.
func (r *Run) Advance(ctx context.Context, n int) {
	if !r.done {
		r.work(ctx, func() error { return r.engine.advance(n) })
	}
}

// Done reports whether the search has ended.
func (r *Run) Done() bool { return r.done }

// Err returns why the search ended without the answer it was after, or nil.
func (r *Run) Err() error { return r.err }

// work calls f on the meter's clock. An error ends the search.
func (r *Run) work(ctx context.Context, f func() error) {
	defer r.meter.Stop()
	err := r.meter.Start(ctx)
	if err == nil {
		err = f()
	}
	if err == nil {
		return
	}
	r.done, r.err = true, r.advise(err)
	if r.wantsPartial() && (errors.Is(err, ErrNoPath) || errors.Is(err, limit.ErrLimit)) {
		r.approach(ctx)
	}
}

func (r *Run) wantsPartial() bool {
	return r.Approach && r.model.HasHeuristic && r.engine != nil && r.Path == nil
}

// approach makes the route to the nearest state the answer. The limits may be
// spent, and the rules were perhaps stopped midway, so it opens them afresh
// with a little time of their own. Without that there is just no partial path.
func (r *Run) approach(ctx context.Context) {
	route := r.engine.nearest()
	if route == nil {
		return
	}
	grace := time.Second
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= 0 {
		ctx, grace = context.WithoutCancel(ctx), 50*time.Millisecond
	}
	meter := limit.NewMeter(limit.Limits{Timeout: grace, MaxMemory: r.meter.Env.Memory.Limit})
	defer meter.Stop()
	if meter.Start(ctx) != nil {
		return
	}
	graph, err := store.Open(r.model, meter)
	if err != nil {
		return
	}
	defer graph.Close()
	if answer, err := replay(r.model, graph, meter, route); err == nil {
		answer.Partial, answer.LowerBound = true, r.LowerBound
		r.Answer = answer
	}
}

// advise adds what to try next to a memory error.
func (r *Run) advise(err error) error {
	switch memory, spent := errors.AsType[*limit.MemoryError](err); {
	case !spent || r.engine == nil:
		return err
	case memory.Rules:
		return fmt.Errorf("%w by the puzzle's own values, not by the search; try keeping fewer, or more memory", err)
	}
	advice := "a better heuristic, idastar (optimal in little memory), a weight such as 2, anytime or beam (not optimal)"
	switch m := r.model; {
	case r.Algorithm == IDAStar:
		advice = "a limit on the cost (the path itself grew too long)"
	case r.Algorithm == Beam:
		advice = "a smaller width"
	case r.Algorithm == BranchAndBound:
		advice = "astar or dijkstra (they keep one route to each state)"
	case m.HasHeuristic && !r.informed():
		advice = "astar or idastar (they use the heuristic)"
	case !m.HasHeuristic && m.HasPredecessors && m.Goals != nil && r.Algorithm != Bidirectional:
		advice = "bidir, a heuristic, idastar (optimal in little memory)"
	case !m.HasHeuristic:
		advice = "a heuristic, idastar (optimal in little memory)"
	}
	return fmt.Errorf("%w; try %s, or more memory", err, advice)
}

// informed reports whether the algorithm orders states by their estimates.
func (r *Run) informed() bool {
	switch r.Algorithm {
	case Dijkstra, BreadthFirst, BranchAndBound, Bidirectional:
		return false
	}
	return true
}

// exhausted returns the error of a search that has nothing left to try.
func (r *Run) exhausted() error {
	switch {
	case r.cut && r.MaxCost <= math.MaxFloat64:
		return &limit.Error{Reason: fmt.Sprintf("no path was found within the cost limit of %.10g", r.MaxCost)}
	case r.cut:
		return &limit.Error{Reason: "the costs add up to more than a number can hold"}
	}
	return ErrNoPath
}

// beyond reports whether MaxCost rules out a path that costs at least f, and
// notes that it did.
func (r *Run) beyond(f float64) bool {
	if f <= math.MaxFloat64 && !core.Cheaper(r.MaxCost, f) {
		return false
	}
	r.cut = true
	return true
}

// Close returns the search's memory. Only its Answer and counts remain.
func (r *Run) Close() {
	if !r.done {
		r.done, r.err = true, &limit.Error{Reason: "the search was closed before it ended"}
	}
	if d, ok := r.engine.(*deepening); ok {
		d.close()
	}
	for _, side := range r.sides {
		side.release()
	}
	if r.graph != nil {
		r.graph.Close()
	}
	r.account.Close()
	r.graph, r.engine, r.sides = nil, nil, nil
}
