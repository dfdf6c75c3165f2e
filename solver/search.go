package solver

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/sextant/sextant/internal/core"
)

// A Search is a search that advances only when told to, and can be inspected in
// between. It serves one goroutine at a time. IDAStar keeps no lists, so for it
// Open and Closed are empty and Lookup finds nothing.
type Search[S any] struct {
	model core.Typed[S]
	run   *run
}

// NewSearch returns a search with the starts on OPEN. The context covers only
// this call. Close the search to return its memory.
func NewSearch[S any](ctx context.Context, p Puzzle[S], o Options) (*Search[S], error) {
	s, err := begin(ctx, p, o, true)
	if err != nil {
		return nil, err
	}
	if err := s.run.err; err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func begin[S any](ctx context.Context, p Puzzle[S], o Options, listsClosed bool) (*Search[S], error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	s := &Search[S]{model: p.Model()}
	r := newRun(&s.model.Model, o.meter(ctx), o)
	s.run, r.listsClosed = r, listsClosed
	r.work(ctx, r.start)
	if o.Shorten && !r.done {
		r.addShortener()
	}
	if o.Progress != nil {
		r.meter.Report = func() { r.report(false) }
	}
	return s, nil
}

// Step takes up to n states from OPEN, and reports whether the search has ended.
// If ctx ends meanwhile, so does the search, though it can still be inspected.
func (s *Search[S]) Step(ctx context.Context, n int) (done bool) {
	r := s.run
	advance := func() error { return r.searcher.advance(n) }
	r.work(ctx, func() error {
		if n < minParallelSteps {
			return advance()
		}
		return r.withWorkers(advance)
	})
	return r.done
}

// StepFor searches for about d, on the calling goroutine alone, and reports whether
// the search has ended. It takes at least one state. However a search is divided
// among calls, its path and counts are those of an unbroken one. If ctx ends, so
// does the search, as in Step.
func (s *Search[S]) StepFor(ctx context.Context, d time.Duration) (done bool) {
	// Reading the clock costs as much as a cheap expansion, so steps go in batches.
	const maxBatch = 32
	r, began := s.run, time.Now()
	r.work(ctx, func() error {
		for n, before := 1, time.Duration(0); ; {
			err := r.searcher.advance(n)
			spent := time.Since(began)
			if err != nil || r.done || spent >= d {
				return err
			}
			if took := spent - before; took < min((d-spent)/8, 10*time.Microsecond) {
				n = min(2*n, maxBatch)
			} else {
				n = max(n/2, 1)
			}
			before = spent
		}
	})
	return r.done
}

// Result returns what [Solve] would. Before the search has ended the error is
// nil, and there is a path only if Anytime has found one, or it is being shortened.
func (s *Search[S]) Result() (Result[S], error) {
	run, err := s.run, s.run.err
	r := Result[S]{
		Cost: run.path.Cost, Optimal: run.factor == 1, Factor: run.factor, LowerBound: run.lowerBound, Partial: run.endsShort, Stats: s.Stats(),
	}
	if !run.solved() {
		return r, err
	}
	r.Path, r.Moves = outStates(s.model, run.path.States), outMoves(run.path.Steps)
	if !r.Partial && (errors.Is(err, ErrLimit) || errors.Is(err, context.Canceled)) {
		r.Stopped, err = err, nil
	}
	return r, err
}

// Stats returns the effort so far.
func (s *Search[S]) Stats() Stats { return measured(s.run.meter) }

// Close ends the search and returns its memory. Result and Stats remain.
func (s *Search[S]) Close() { s.run.close() }

// A Node is a state with a route to it.
type Node[S any] struct {
	State     S
	Parent    S // the state before it on the route
	HasParent bool
	// G is the cost of the route, H the estimate of the rest (0 for an algorithm that
	// uses none), and F what OPEN is ordered by: the number of moves for BreadthFirst.
	// Novelty has several orders, and its F is just G + H.
	G, H, F float64
	Status  Status
	// Backward marks the half of a Bidirectional search that starts from the goals.
	Backward bool

	via core.ID
}

// A Status says where a state stands in a search.
type Status uint8

// The statuses.
const (
	Unseen Status = iota // the search holds no such route
	Open                 // waiting to be taken
	Closed               // taken, or set aside by Beam or Anytime
	Dead                 // its estimate is +Inf

	deferred // closed and then improved; Anytime reopens it in its next round
)

func (s Status) String() string { return [...]string{"unseen", "open", "closed", "dead end"}[s] }

// An Expansion is a state taken from OPEN, and what became of its successors.
type Expansion[S any] struct {
	Node[S]
	Goal       bool // then it has no successors
	Successors []Arrival[S]
}

// An Arrival is the route that an Expansion made to one of its successors.
type Arrival[S any] struct {
	Node[S]
	Move    Move
	Outcome Outcome
	// Rival is the route that the state already had. If none, its Status is Unseen.
	Rival Node[S]
	// Bound is what the route was held to: a known solution's cost, MaxCost, the
	// bound of IDAStar's pass, or +Inf.
	Bound float64
}

// An Outcome is what became of a route.
type Outcome uint8

// The outcomes.
const (
	Added    Outcome = iota // the state is new, and went on OPEN
	Improved                // it replaced a dearer route on OPEN
	Reopened                // it replaced a dearer route on CLOSED
	Dropped                 // the Rival is no dearer
	Ignored                 // it is cheaper, but BreadthFirst, Greedy and Novelty do not go back
	Cut                     // it cannot stay within the Bound
	Loop                    // the state is already on this path
	DeadEnd                 // its estimate or the move's cost is +Inf
)

func (o Outcome) String() string {
	return [...]string{"added", "improved", "reopened", "dropped", "ignored", "cut", "loop", "dead end"}[o]
}

// Watch has f called for each state taken from now on, once it has been dealt
// with. It may inspect the search, but not step or close it. A nil f stops that.
func (s *Search[S]) Watch(f func(Expansion[S])) {
	if s.run.watch = nil; f == nil {
		return
	}
	s.run.watch = func(x Expansion[core.State]) {
		successors := make([]Arrival[S], len(x.Successors))
		for i, a := range x.Successors {
			successors[i] = Arrival[S]{Node: s.node(a.Node), Move: a.Move, Outcome: a.Outcome, Bound: a.Bound}
			if a.Rival.Status != Unseen {
				successors[i].Rival = s.node(a.Rival)
			}
		}
		f(Expansion[S]{s.node(x.Node), x.Goal, successors})
	}
}

// node converts the states of a node from the model's form.
func (s *Search[S]) node(n Node[core.State]) Node[S] {
	out := Node[S]{
		State: s.model.Out(n.State), HasParent: n.HasParent, G: n.G, H: n.H, F: n.F, Status: n.Status, Backward: n.Backward, via: n.via,
	}
	if n.HasParent {
		out.Parent = s.model.Out(n.Parent)
	}
	return out
}

func (s *Search[S]) nodes(each func(*bestFirst, func(core.ID) bool)) iter.Seq[Node[S]] {
	return func(yield func(Node[S]) bool) {
		more := true
		for _, b := range s.run.sides {
			if more {
				each(b, func(id core.ID) bool { more = yield(s.node(b.view(id))); return more })
			}
		}
	}
}

// Open yields the states waiting, in the order that they would be taken.
func (s *Search[S]) Open() iter.Seq[Node[S]] { return s.nodes((*bestFirst).openNodes) }

// Closed yields the states taken and not since reopened, earliest first.
func (s *Search[S]) Closed() iter.Seq[Node[S]] { return s.nodes((*bestFirst).closedNodes) }

// Len returns the numbers of states that Open and Closed yield.
func (s *Search[S]) Len() (open, closed int64) {
	for _, b := range s.run.sides {
		for range b.closedNodes {
			closed++
		}
	}
	return s.run.openLen(), closed
}

// Lookup returns the best known route to a state. If there is none, its Status
// is Unseen.
func (s *Search[S]) Lookup(ctx context.Context, state S) (Node[S], error) {
	inner, err := s.model.In(state)
	if err != nil {
		return Node[S]{}, err
	}
	if r := s.run; r.sides != nil {
		defer r.meter.Untimed(ctx)()
		id, err := r.graph.Find(inner)
		if err != nil {
			return Node[S]{}, err
		}
		for _, b := range r.sides {
			if node := b.nodeOf(id); b.status(node) != Unseen {
				return s.node(b.view(node)), nil
			}
		}
	}
	return s.node(Node[core.State]{State: inner, via: core.None}), nil
}

// Route returns the nodes from a start to n: the best route now known to its
// parent, and then n. For IDAStar it is good only while n is being watched.
func (s *Search[S]) Route(n Node[S]) []Node[S] {
	var route []Node[S]
	if n.HasParent && s.run.searcher != nil {
		for _, ancestor := range s.run.searcher.ancestors(n.via, n.Backward) {
			route = append(route, s.node(ancestor))
		}
	}
	return append(route, n)
}
