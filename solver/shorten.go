package solver

import (
	"cmp"
	"errors"
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/store"
	"github.com/sextant/sextant/solver/internal/analysis"
)

// A shortener runs an algorithm, and then improves its solution unless that is optimal.
//
// It keeps every move seen, and its answer is always the cheapest route over them
// (after Nakhost and Müller, 2010). Guides take turns to choose where to look for more.
// Passing through a state that has been expanded before costs no expansion.
type shortener struct {
	searcher // of the algorithm
	*run
	known     *analysis.Routes
	estimates store.Column[estimate]
	starts    []core.ID

	guides    []*guide // in their turns; nil until shortening begins
	turn      int
	turnWork  int64 // the expansions in a turn,
	turnLeft  int64 // and what is left of this one, in parts of an expansion
	countedTo int64 // the meter's expansions when that was last brought up to date
}

type estimate struct {
	h     float32
	known bool
}

const (
	shortenTurns = 13
	// Shortening takes as many expansions as the search did, and at least this many.
	minShortenWork = 10_000
	// Passing through a state counts as one of these parts of an expansion.
	partsOfExpansion = 16
)

// addShortener wraps the searcher of a run that has started.
func (r *run) addShortener() {
	s := &shortener{searcher: r.searcher, run: r, known: analysis.NewRoutes(r.model, r.graph, r.meter)}
	s.estimates.Reset(&r.account)
	for _, b := range r.sides {
		if !b.provesBound && b.guarantee != 1 && b.pruning == nil {
			b.known = s.known
		}
	}
	r.searcher = s
}

// recordEdges keeps the latest edges for a shortener. They only save it work, so they
// are given up well before they could cost the search its solution.
func (b *bestFirst) recordEdges(id core.ID) {
	if memory := b.account.Budget; memory.Used() > memory.Limit/4 || b.known.Record(id, b.edges) != nil {
		b.known.Close()
		*b.known, b.known = *analysis.NewRoutes(b.model, b.graph, b.meter), nil
	}
}

func (s *shortener) advance(n int) error {
	if s.guides == nil {
		before := s.meter.Expanded
		if err := s.searcher.advance(n); err != nil || !s.done || !s.solved() || s.factor == 1 {
			return err
		}
		s.done, n = false, n-int(s.meter.Expanded-before)-1
		if err := s.begin(); err != nil {
			return s.keepBest(err)
		}
	}
	for ; n > 0 && !s.done; n-- {
		if err := s.step(); err != nil {
			return s.keepBest(err)
		}
	}
	return nil
}

// keepBest passes on an error, after a last try at the best route. Only a limit on time
// or a cancellation stops that, and then the answer is that of the turn before.
func (s *shortener) keepBest(err error) error {
	if errors.Is(err, ErrLimit) {
		_ = s.acceptBest()
	}
	return err
}

// begin makes the solution's moves known, and takes the shortcuts already seen.
func (s *shortener) begin() error {
	s.report(true)
	work := max(s.meter.Expanded, minShortenWork)
	if s.MaxNodes > 0 { // so that every turn is taken
		work = min(work, s.MaxNodes-s.meter.Expanded)
	}
	s.guides, s.turnWork = s.newGuides(), work/shortenTurns
	for _, state := range s.path.States[:len(s.path.States)-1] {
		id, err := s.graph.Intern(state)
		if err == nil {
			err = s.known.Grow(id)
		}
		if err != nil {
			return err
		}
	}
	for _, state := range s.model.Starts {
		id, err := s.graph.Intern(state)
		if err = cmp.Or(err, s.meter.Poll()); err != nil {
			return err
		}
		s.starts = append(s.starts, id)
		s.known.AddStart(id)
	}
	if err := s.known.Update(); err != nil {
		return err
	}
	if s.known.Goal == core.None {
		return s.replayError("it reaches no goal the second time")
	}
	return s.beginTurn()
}

// best returns the cost of the cheapest solution known.
func (s *shortener) best() float64 { return s.known.Cost(s.known.Goal) }

func (s *shortener) guide() *guide { return s.guides[s.turn%len(s.guides)] }

// step goes on from the state that the guide chooses.
func (s *shortener) step() error {
	guide := s.guide()
	id, err := guide.list.Take()
	if err != nil {
		return err
	}
	if id != core.None && s.promising(id) {
		if !s.known.Has(id) && s.parallel != nil && s.parallel.Due(id) {
			s.holdRound(id)
		}
		if err := s.known.Grow(id); err != nil {
			return err
		}
		if err := s.known.Update(); err != nil {
			return err
		}
		if err := guide.follow(id); err != nil {
			return err
		}
	}
	s.turnLeft -= max(partsOfExpansion*(s.meter.Expanded-s.countedTo), 1)
	if s.countedTo = s.meter.Expanded; id != core.None && s.turnLeft > 0 {
		return s.meter.Poll()
	}
	s.turn++
	return s.beginTurn()
}

func (s *shortener) beginTurn() error {
	if err := s.acceptBest(); err != nil {
		return err
	}
	if s.factor == 1 || s.proved() {
		s.factor, s.lowerBound = 1, s.path.Cost
	}
	if s.done = s.factor == 1 || s.turn == shortenTurns; s.done {
		return nil
	}
	s.turnLeft, s.countedTo = partsOfExpansion*s.turnWork, s.meter.Expanded
	return s.guide().resume()
}

// promising reports whether a cheaper solution might pass through a state. A heuristic
// may overestimate where no optimum was asked for, so only its dead ends are believed.
func (s *shortener) promising(id core.ID) bool {
	return core.Cheaper(s.known.Cost(id), s.best()) && s.estimates.Get(id).h <= math.MaxFloat32
}

// proved reports whether every promising state has been expanded.
func (s *shortener) proved() bool {
	for id := range core.ID(s.graph.Len()) {
		if !s.known.Has(id) && s.promising(id) {
			return false
		}
	}
	return true
}

func (s *shortener) holdRound(taken core.ID) {
	s.parallel.Round(store.Plan{Estimates: s.model.HasHeuristic, TestsNew: true, Features: true}, func(yield func(core.ID, float64) bool) {
		if yield(taken, 0) {
			s.guide().list.Upcoming(func(id core.ID) bool { return s.known.Has(id) || !s.promising(id) || yield(id, 0) })
		}
	})
}

// estimate returns the h of a state, which it asks for only once.
func (s *shortener) estimate(id core.ID) (float64, error) {
	v := s.estimates.Ensure(id)
	if !v.known {
		h, err := s.known.Estimate(id)
		if err != nil {
			return 0, err
		}
		if v.h, v.known = float32(min(h, math.MaxFloat32)), true; math.IsInf(h, 1) {
			v.h = float32(h)
		}
	}
	return float64(v.h), s.account.Err()
}

// acceptBest makes the cheapest route known the answer, if it is not already.
func (s *shortener) acceptBest() error {
	if !core.Cheaper(s.best(), s.path.Cost) {
		return nil
	}
	var route []core.State
	for _, id := range s.known.Best() {
		route = append(route, s.graph.State(id))
	}
	lower := s.lowerBound
	if err := s.accept(route, s.best(), 0); err != nil {
		return err
	}
	if s.done = false; lower > 0 && s.path.Cost > 0 {
		if s.factor = s.path.Cost / lower; !core.Cheaper(lower, s.path.Cost) {
			s.factor = 1
		}
		if core.Cheaper(s.path.Cost, lower) { // so the heuristic does overestimate
			s.factor, s.lowerBound = 0, 0
		}
	}
	s.report(true)
	return nil
}

func (s *shortener) release() {
	for _, g := range s.guides {
		g.account.Close()
	}
	s.known.Close()
	s.searcher.release()
}
