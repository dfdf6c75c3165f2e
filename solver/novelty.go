package solver

import (
	"math"
	"math/bits"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/feature"
	"github.com/sextant/sextant/solver/internal/novelty"
	"github.com/sextant/sextant/solver/internal/openlist"
)

// noveltySearch takes first the states whose facts have seldom been seen. It is its
// own open list, which rates each state once, when it is added.
type noveltySearch struct {
	*bestFirst
	rating
	list *openlist.Alternation
	// goalFacts, if not nil, stands in for a heuristic: the estimate of a state is the
	// number of its facts that no goal has.
	goalFacts map[uint64]bool
	goal      core.ID // that has been met, or None
}

const (
	noveltyOrders = 4
	maxGoalsRead  = 64 // for goalFacts
)

func startNovelty(r *run) error {
	// Only under a limit on the cost is a cheaper route worth a second expansion.
	b := r.newBestFirst(1, 0, improveOpen)
	if r.MaxCost <= math.MaxFloat64 {
		b.reopening = reopenClosed
	}
	n := &noveltySearch{bestFirst: b, rating: rating{rater: novelty.NewRater(&r.account)}, goal: core.None}
	if r.model.HasHeuristic {
		b.hWeight, b.estimates = 1, true
	} else if err := n.readGoals(); err != nil {
		return err
	}
	n.list = openlist.NewAlternation(noveltyOrders, r.meter, &r.account)
	b.open, b.ratesNew, b.guarantee, b.provesBound = n, true, 0, false
	r.advice = "a better heuristic, beam"
	if !r.model.HasHeuristic {
		r.advice = "a heuristic"
	}
	return b.start(n.step)
}

func (n *noveltySearch) readGoals() error {
	for _, goal := range n.model.Goals[:min(len(n.model.Goals), maxGoalsRead)] {
		id, err := n.graph.Intern(goal)
		if err == nil {
			err = n.describeState(id, &n.facts)
		}
		if err != nil {
			return err
		}
		if n.goalFacts == nil {
			n.goalFacts = map[uint64]bool{}
		}
		for _, f := range n.facts.Facts {
			n.goalFacts[f.ID] = true
		}
	}
	return nil
}

// keys returns a state's key in each of the orders that take turns:
//
//   - the rarest, and then the cheapest;
//   - the rarest in its scene, by order of magnitude, and then the cheapest;
//   - the least g⁴/rarity, which keeps short routes in play;
//   - the rarest in both shape and scene, by order of magnitude, and then the dearest, which
//     follows one line of play for as long as it keeps showing something.
//
// If there is an estimate, it has every other turn.
func (n *noveltySearch) keys(r novelty.Rarity, g, h float64) [noveltyOrders]uint32 {
	rarest := func(rarity uint64) uint16 { return ^rank(float64(rarity)) }
	magnitude := func(rarity uint64) uint16 { return uint16(bits.LeadingZeros64(rarity)) }
	key := func(first, second uint16) uint32 { return uint32(first)<<16 | uint32(second) }
	blind := [...]uint32{
		key(rarest(r.InShape), rank(g)),
		key(magnitude(r.InScene), rank(g)),
		math.Float32bits(float32(4*log2(g) + halvings(r.Unordered))),
		key(magnitude(r.InShape)+magnitude(r.InScene), ^rank(g)),
	}
	if !n.estimates && n.goalFacts == nil {
		return blind
	}
	nearest, rareAndNear := key(rank(h), rarest(r.InShape)), key(magnitude(r.InShape), rank(h))
	return [...]uint32{nearest, blind[0], rareAndNear, blind[1]}
}

// rank rounds a number that is not negative to 16 bits that keep its order. Whole
// numbers up to 512 stay apart.
func rank(x float64) uint16 { return uint16(math.Float32bits(float32(min(x, math.MaxFloat32))) >> 15) }

// log2 is within 0.09 of the logarithm of x, plus 127, and is never negative. It reads the
// bits of a float, so unlike math.Log2 it is the same on every processor.
func log2(x float64) float64 {
	return float64(math.Float32bits(float32(min(x, math.MaxFloat32)))) / (1 << 23)
}

// halvings returns how often the greatest rarity must be halved to give this one.
func halvings(rarity uint64) float64 { return log2(math.MaxUint64) - log2(float64(rarity)) }

func (n *noveltySearch) step() error {
	id, g, err := n.take()
	switch {
	case err != nil:
		return err
	case id == core.None:
		return n.exhausted()
	case id == n.goal:
		return n.visit(id, g)
	case n.parallel != nil && n.parallel.Due(id):
		n.holdRound(id)
	}
	if err := n.leave(n.run, id); err != nil {
		return err
	}
	return n.expand(id, g)
}

// Push rates a new state. A goal need not be rare, so it is tested for at once.
func (n *noveltySearch) Push(id core.ID, _, g float64) error {
	if n.list.Has(id) {
		return nil
	}
	if n.goal == core.None {
		if goal, err := n.graph.Goal(id); err != nil {
			return err
		} else if goal {
			n.goal = id
		}
	}
	if id == n.goal {
		return n.list.AddFirst(id)
	}
	if err := n.describeState(id, &n.facts); err != nil {
		return err
	}
	h := n.estimate(id)
	rarity, err := n.rate(uint64(rank(h)))
	if err != nil {
		return err
	}
	keys := n.keys(rarity, g, h)
	return n.list.Add(id, keys[:])
}

// estimate returns the h of the state that n.facts describes.
func (n *noveltySearch) estimate(id core.ID) float64 {
	_, h := n.costs(id, n.nodes.At(id))
	if n.goalFacts != nil {
		for _, f := range n.facts.Facts {
			if !n.goalFacts[f.ID] {
				h++
			}
		}
	}
	return h
}

func (n *noveltySearch) Pop() (core.ID, float64, error) {
	id, err := n.list.Take()
	if id == core.None {
		return id, 0, err
	}
	return id, n.g(id), nil
}

func (n *noveltySearch) All(yield func(core.ID, float64) bool) {
	n.list.All(func(id core.ID) bool { return yield(id, n.g(id)) })
}

func (n *noveltySearch) Upcoming(yield func(core.ID, float64) bool) {
	n.list.Upcoming(func(id core.ID) bool { return yield(id, n.g(id)) })
}

// describeState puts the facts of a state in a set.
func (r *run) describeState(id core.ID, set *feature.Set) error {
	set.Reset()
	if err := r.meter.Poll(); err != nil {
		return err
	}
	return r.graph.Features(id, set)
}

// A rating is a rater with the facts that it is to be shown.
type rating struct {
	rater              *novelty.Rater
	facts, parentFacts feature.Set
	parents            int
	observing          bool // the rater is shown the moves from this parent
}

// leave is told the state whose successors come next. What moves change is learnt from
// the first of those, and then from a sample.
func (t *rating) leave(r *run, parent core.ID) error {
	t.parents++
	if t.observing = t.parents < 256 || t.parents%16 == 0; !t.observing {
		return nil
	}
	return r.describeState(parent, &t.parentFacts)
}

// rate rates the state that t.facts describes.
func (t *rating) rate(level uint64) (novelty.Rarity, error) {
	if t.observing {
		t.rater.Observe(&t.parentFacts, &t.facts)
	}
	return t.rater.Rate(&t.facts, level)
}
