package analysis

import (
	"math"

	"github.com/sextant/sextant/internal/core"
)

// A region is A* that can go on after its first goal. If the estimates are
// admissible, a solution that costs less than the horizon lies wholly within it.
type region struct {
	*Atlas
	estimate  func(core.ID) (float64, error)
	pastGoals bool // take the moves from goals too
	greedy    bool // follow the estimates alone, which promises nothing

	places vec[place]
	open   queue
	solved bool
	best   sum  // the cheapest solution, once solved
	cut    bool // something was too dear
}

// A place is what a region knows of a state.
type place struct {
	g            sum
	h            float64
	met, waiting bool
	taken        bool
}

func (a *Atlas) newRegion(estimate func(core.ID) (float64, error)) *region {
	r := &region{Atlas: a, estimate: estimate, places: newVec[place](a.meter), open: newQueue(a.meter)}
	*r.places.at(root) = place{met: true, waiting: true}
	r.open.add(entry{item: root})
	return r
}

func (r *region) free() {
	r.places.free()
	r.open.free()
}

// horizon returns the least f of the states waiting, or +Inf if there are none.
func (r *region) horizon() float64 {
	for ; r.open.len > 0; r.open.take() {
		if least := r.open.least(); r.places.get(least.item).waiting {
			return least.key
		}
	}
	return math.Inf(1)
}

// grow takes states until there is enough or nothing is left. At the limit on
// expansions the horizon still holds.
func (r *region) grow(enough func(horizon float64) bool) error {
	for f := r.horizon(); r.open.len > 0 && !enough(f); f = r.horizon() {
		if err := r.step(); err != nil {
			return err
		}
	}
	return nil
}

func (r *region) step() (err error) {
	id, goal := r.open.least().item, false
	if id != root {
		if goal, err = r.testGoal(id); err != nil {
			return err
		}
	}
	var e, end int32
	if !goal || r.pastGoals {
		if e, end, err = r.expand(id); err != nil {
			return err
		}
	}
	r.open.take()
	p := r.places.at(id)
	p.waiting, p.taken = false, true
	if goal && (!r.solved || p.g.beats(r.best)) {
		r.solved, r.best = true, p.g
	}
	for ; e < end; e++ {
		if err := r.reach(r.edges.to(e), p.g.plus(r.edges.cost(e))); err != nil {
			return err
		}
	}
	return r.tick()
}

func (r *region) reach(id core.ID, g sum) (err error) {
	p := r.places.at(id)
	if p.met && (r.greedy || !g.beats(p.g)) {
		return nil
	}
	if r.tooDear(g.value()) {
		r.cut = true
		return nil
	}
	if !p.met {
		if p.h, err = r.estimate(id); err != nil {
			return err
		}
	}
	p.g, p.met = g, true
	f := g.value() + p.h
	switch {
	case math.IsInf(p.h, 1):
	case r.greedy:
		p.waiting = true
		r.open.add(entry{key: p.h, item: id})
	case r.tooDear(f):
		r.cut = true
	default:
		p.waiting = true
		r.open.add(entry{f, -float32(g.high), id})
	}
	return r.Poll()
}
