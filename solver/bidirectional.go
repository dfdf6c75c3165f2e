package solver

import (
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
)

// bidirectional is Dijkstra's algorithm from both ends, over one graph.
type bidirectional struct {
	*bestFirst            // the forward half
	reverse    *bestFirst // and the backward one

	radius [2]float64 // the g last taken on each side
	best   float64    // the cost of the cheapest solution so far,
	middle core.ID    // and the state at which its halves join
}

func startBidirectional(r *run) error {
	if !r.model.HasPredecessors {
		return unsupportedError("bidir needs the puzzle's predecessors; where every move can be undone they are its successors")
	}
	if r.model.Goals == nil {
		return unsupportedError("bidir needs a goal state to search back from, not a test")
	}
	s := &bidirectional{bestFirst: r.newBestFirst(1, 0, reopenClosed), best: math.Inf(1), middle: core.None}
	s.reverse = r.newBestFirst(1, 0, reopenClosed)
	s.reverse.backward, s.reverse.estimates = true, false
	// Neither half may replace a state that the other has kept under a key.
	s.adopts, s.reverse.adopts = false, false
	if !r.model.HasHeuristic {
		r.advice = blindAdvice
	}
	r.searcher, r.takeOne = s, s.step
	if err := s.addStarts(r.model.Starts); err != nil {
		return err
	}
	starts := r.graph.Len()
	if err := s.reverse.addStarts(r.model.Goals); err != nil {
		return err
	}
	for id := range core.ID(starts) {
		s.join(id)
	}
	return nil
}

// join notes a solution through a state, if both sides have reached it.
func (s *bidirectional) join(id core.ID) {
	if s.status(id) == Unseen || s.reverse.status(id) == Unseen {
		return
	}
	if cost := s.g(id) + s.reverse.g(id); !s.overCostLimit(cost) && cost < s.best {
		s.best, s.middle = cost, id
	}
}

func (s *bidirectional) step() error {
	turn := 0
	if s.reverse.waiting < s.waiting && (s.reverse.waiting > 0 || !s.wantsNearest()) {
		turn = 1
	}
	side := s.sides[turn]
	id, g, err := side.take()
	if err != nil {
		return err
	}
	if id == core.None {
		return s.finish()
	}
	// A solution not yet seen has a state on each OPEN, so it costs at least the
	// two radii together.
	s.radius[turn] = g
	lower := s.radius[0] + s.radius[1]
	s.lowerBound = min(lower, s.best, s.MaxCost) // dearer solutions are not noted, so the radii may pass one
	if (!core.Cheaper(lower, s.best) || s.overCostLimit(lower)) && !s.wantsNearest() {
		return s.finish()
	}
	if err := side.expand(id, g); err != nil {
		return err
	}
	for _, e := range side.edges {
		s.join(e.To)
	}
	return nil
}

// wantsNearest reports whether the forward half must run to its end even if there is
// no solution, since a partial path may lead to any state that it can reach.
func (s *bidirectional) wantsNearest() bool {
	return s.middle == core.None && s.Partial && s.model.HasHeuristic
}

func (s *bidirectional) finish() error {
	if s.middle == core.None {
		return s.exhausted()
	}
	back := s.reverse.route(s.middle)
	slices.Reverse(back)
	return s.accept(append(s.route(s.middle), back[1:]...), s.best, 1)
}
