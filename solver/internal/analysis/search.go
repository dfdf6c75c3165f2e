package analysis

import (
	"cmp"
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/store"
)

// A Search is package solver's best-first search over the states of a StateGraph,
// with nothing on OPEN at first.
type Search interface {
	// Take closes the next open state. If there is none it returns None, and f is +Inf.
	Take() (id core.ID, g, f float64, err error)
	// Relax offers some states the route through from, which is None for the
	// starts. It may change the edges.
	Relax(from core.ID, g float64, edges []core.Edge) error
	// Node returns what is known of a state. Without a route, g is +Inf.
	Node(core.ID) (g, h float64, closed bool)
	// Upcoming yields the states that are likely to be taken next, with their estimates.
	Upcoming(yield func(core.ID, float64) bool)
	// Cut reports whether the limit on cost has hidden anything.
	Cut() bool
	Close()
}

// An Order says which open state a Search takes next.
type Order uint8

// The orders.
const (
	Cheapest   Order = iota // that of least g+h
	Exhaustive              // the same, where the order of ties cannot matter
	Greedy                  // that of least h
)

// An estimator is a heuristic, or nil for none.
type estimator = func(core.ID) (float64, error)

// A frontier drives a Search that can go on after its first goal. If the estimates
// are admissible, every solution that costs less than nextF is in the graph.
type frontier struct {
	*StateGraph
	search    Search
	plan      store.Plan // for the workers
	pastGoals bool       // take the moves from goals too

	// next has been taken, and waits for its expansion unless exhausted is set.
	next         core.ID
	nextG, nextF float64
	exhausted    bool

	solved bool
	best   float64 // the cheapest solution, once solved
	buffer []core.Edge
}

func (a *StateGraph) newFrontier(order Order, estimate estimator) *frontier {
	f := &frontier{StateGraph: a, search: a.newSearch(order, estimate), next: root}
	if estimate != nil {
		if f.plan = (store.Plan{Estimates: true, GWeight: 1, HWeight: 1}); order == Greedy {
			f.plan.GWeight = 0
		}
	}
	return f
}

// advance expands states until there is enough or nothing is left. At the limit on
// expansions, nextF still holds.
func (f *frontier) advance(enough func() bool) (err error) {
	for !f.exhausted && !enough() {
		if f.roundDue(f.next) {
			f.holdRound(f.plan, f.upcoming)
		}
		goal := false
		if f.next != root {
			if goal, err = f.testGoal(f.next); err != nil {
				return err
			}
		}
		if !goal || f.pastGoals {
			if _, _, err := f.expand(f.next); err != nil {
				return err
			}
			f.buffer = f.edges.appendTo(f.buffer[:0], f.next)
			if err := f.search.Relax(f.next, f.nextG, f.buffer); err != nil {
				return err
			}
		}
		if goal && (!f.solved || f.nextG < f.best) {
			f.solved, f.best = true, f.nextG
		}
		f.next, f.nextG, f.nextF, err = f.search.Take()
		f.exhausted = f.next == core.None
		if err = cmp.Or(err, f.tick()); err != nil {
			return err
		}
	}
	return nil
}

// upcoming yields the states that are likely to be expanded next, with their estimates.
func (f *frontier) upcoming(yield func(core.ID, float64) bool) {
	if _, h, _ := f.search.Node(f.next); yield(f.next, h) {
		f.search.Upcoming(yield)
	}
}

// cost returns the g of a state that has been dealt with, and otherwise +Inf.
func (f *frontier) cost(id core.ID) float64 {
	if g, _, closed := f.search.Node(id); closed && id != f.next {
		return g
	}
	return math.Inf(1)
}
