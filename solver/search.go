package solver

import (
	"context"
	"errors"
	"iter"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver/internal/search"
)

// A Search is a search that advances only when told to, and can be inspected in
// between. It serves one goroutine at a time. IDAStar keeps no lists, so for it
// Open and Closed are empty and Lookup finds nothing.
type Search[S any] struct {
	model core.Typed[S]
	meter *limit.Meter
	run   *search.Run
}

// NewSearch returns a search with the starts on OPEN. The context covers only
// this call. Close the search to return its memory.
func NewSearch[S any](ctx context.Context, p Puzzle[S], o Options) (*Search[S], error) {
	s, err := begin(ctx, p, o, true)
	if err != nil {
		return nil, err
	}
	if err := s.run.Err(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func begin[S any](ctx context.Context, p Puzzle[S], o Options, lists bool) (*Search[S], error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	s, settings := &Search[S]{model: p.Model(), meter: o.meter()}, o.settings()
	settings.Lists = lists
	s.run = search.New(ctx, &s.model.Model, s.meter, settings)
	if o.Progress != nil {
		report := func(improved bool) {
			o.report(s.meter, Progress{
				Stats: s.Stats(), Open: s.run.OpenLen(), LowerBound: s.run.LowerBound,
				Solved: s.run.Path != nil, Cost: s.run.Cost, Improved: improved,
			})
		}
		s.meter.Report, s.run.Improved = func() { report(false) }, func() { report(true) }
	}
	return s, nil
}

// Step takes up to n states from OPEN, and reports whether the search has ended.
// If ctx ends meanwhile, so does the search, though it can still be inspected.
func (s *Search[S]) Step(ctx context.Context, n int) (done bool) {
	s.run.Advance(ctx, n)
	return s.run.Done()
}

// Result returns what [Solve] would. Before the search has ended the error is
// nil, and there is a path only if Anytime has found one.
func (s *Search[S]) Result() (Result[S], error) {
	a, err := s.run.Answer, s.run.Err()
	r := Result[S]{
		Cost: a.Cost, Optimal: a.Factor == 1, Factor: a.Factor, LowerBound: a.LowerBound, Partial: a.Partial, Stats: s.Stats(),
	}
	if a.Path == nil {
		return r, err
	}
	r.Path, r.Moves = make([]S, len(a.Path)), make([]Move, len(a.Steps))
	for i, state := range a.Path {
		r.Path[i] = s.model.Out(state)
	}
	for i, step := range a.Steps {
		r.Moves[i] = Move(step)
	}
	if !a.Partial && (errors.Is(err, ErrLimit) || errors.Is(err, context.Canceled)) {
		r.Stopped, err = err, nil
	}
	return r, err
}

// Stats returns the effort so far.
func (s *Search[S]) Stats() Stats {
	stats := measured(s.meter)
	stats.Reopened, stats.MaxOpen = s.run.Reopened, s.run.MaxOpen
	return stats
}

// Close ends the search and returns its memory. Result and Stats remain.
func (s *Search[S]) Close() { s.run.Close() }

// A Node is a state with a route to it.
type Node[S any] struct {
	State     S
	Parent    S // the state before it on the route
	HasParent bool
	// G is the cost of the route, H the estimate of the rest (0 for an algorithm that
	// uses none), and F what OPEN is ordered by: the number of moves for BreadthFirst.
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
	Unseen = Status(search.Unseen) // the search holds no such route
	Open   = Status(search.Open)   // waiting to be taken
	Closed = Status(search.Closed) // taken, or set aside by Beam or Anytime
	Dead   = Status(search.Dead)   // its estimate is +Inf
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
	Added    = Outcome(search.Added)    // the state is new, and went on OPEN
	Improved = Outcome(search.Improved) // it replaced a dearer route on OPEN
	Reopened = Outcome(search.Reopened) // it replaced a dearer route on CLOSED
	Dropped  = Outcome(search.Dropped)  // the Rival is no dearer
	Ignored  = Outcome(search.Ignored)  // it is cheaper, but BreadthFirst and Greedy do not go back
	Cut      = Outcome(search.Cut)      // it cannot stay within the Bound
	Loop     = Outcome(search.Loop)     // the state is already on this path
	DeadEnd  = Outcome(search.DeadEnd)  // its estimate or the move's cost is +Inf
)

func (o Outcome) String() string {
	return [...]string{"added", "improved", "reopened", "dropped", "ignored", "cut", "loop", "dead end"}[o]
}

// Watch has f called for each state taken from now on, once it has been dealt
// with. It may inspect the search, but not step or close it. A nil f stops that.
func (s *Search[S]) Watch(f func(Expansion[S])) {
	if f == nil {
		s.run.Watch = nil
		return
	}
	s.run.Watch = func(x search.Expansion) {
		successors := make([]Arrival[S], len(x.Arrivals))
		for i, a := range x.Arrivals {
			successors[i] = Arrival[S]{Node: s.node(a.Node), Move: Move(a.Step), Outcome: Outcome(a.Outcome), Bound: a.Bound}
			if a.Rival.Status != search.Unseen {
				successors[i].Rival = s.node(a.Rival)
			}
		}
		f(Expansion[S]{s.node(x.Node), x.Goal, successors})
	}
}

func (s *Search[S]) node(n search.Node) Node[S] {
	out := Node[S]{
		State: s.model.Out(n.State), HasParent: n.HasParent, G: n.G, H: n.H, F: n.F,
		Status: Status(n.Status), Backward: n.Backward, via: n.Via,
	}
	if n.HasParent {
		out.Parent = s.model.Out(n.Parent)
	}
	return out
}

func (s *Search[S]) nodes(all iter.Seq[search.Node]) iter.Seq[Node[S]] {
	return func(yield func(Node[S]) bool) {
		all(func(n search.Node) bool { return yield(s.node(n)) })
	}
}

// Open yields the states waiting, in the order that they would be taken.
func (s *Search[S]) Open() iter.Seq[Node[S]] { return s.nodes(s.run.Open()) }

// Closed yields the states taken and not since reopened, earliest first.
func (s *Search[S]) Closed() iter.Seq[Node[S]] { return s.nodes(s.run.Closed()) }

// Len returns the numbers of states that Open and Closed yield.
func (s *Search[S]) Len() (open, closed int64) { return s.run.OpenLen(), s.run.ClosedLen() }

// Lookup returns the best known route to a state. If there is none, its Status
// is Unseen.
func (s *Search[S]) Lookup(ctx context.Context, state S) (Node[S], error) {
	inner, err := s.model.In(state)
	if err != nil {
		return Node[S]{}, err
	}
	n, err := s.run.Lookup(ctx, inner)
	if err != nil {
		return Node[S]{}, err
	}
	return s.node(n), nil
}

// Route returns the nodes from a start to n: the best route now known to its
// parent, and then n. For IDAStar it is good only while n is being watched.
func (s *Search[S]) Route(n Node[S]) []Node[S] {
	var route []Node[S]
	if n.HasParent {
		for _, ancestor := range s.run.Ancestors(n.via, n.Backward) {
			route = append(route, s.node(ancestor))
		}
	}
	return append(route, n)
}
