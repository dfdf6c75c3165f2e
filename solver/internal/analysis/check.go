package analysis

import (
	"cmp"
	"fmt"
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/store"
)

// A Finding is the first or shortest example of a flaw, and how many there are.
type Finding struct {
	Message string
	Count   int64

	Path           core.Path
	Estimate, Cost float64
}

// A Report is what solver.Report describes.
type Report struct {
	Overestimate, Inconsistent, BadCost, BadEstimate, Unstable, Unmirrored, BadKey Finding

	States   int64
	Complete bool
	SawGoal  bool
	// Conclusive says that the heuristic has no flaws but those found.
	Conclusive bool
}

// sample is the number of states, nearest the start, that get the slower tests.
const sample = 2000

type checker struct {
	*StateGraph
	Report
	estimates store.Column[knownEstimate]
	back      edgeTable // predecessors
	first     []core.ID
	answer    []core.Edge
	merged    map[string]bool // the labels of the states that checkKey has followed

	// Consistent estimates that are 0 at goals cannot overestimate, so distances
	// are measured only once there is cause for doubt. From then on it is done
	// whenever the work has doubled, because a limit may leave no chance at the end.
	suspect  bool
	measured int64
	greedy   *frontier
}

type knownEstimate struct {
	h     float64
	known bool
}

// Check tests a puzzle's callbacks on all that can be reached. Beside an error
// it returns what it has found.
func (a *StateGraph) Check() (Report, error) {
	c := &checker{StateGraph: a, estimates: store.NewColumn[knownEstimate](&a.account), back: newEdgeTable(&a.account), merged: map[string]bool{}}
	a.successors = func(id core.ID) ([]core.Edge, error) { return c.ask(id, forward) }
	a.checks = true
	err := a.breadthFirst(c.discover, c.visit)
	if err == nil || c.stoppedBetweenExpansions(err) {
		last := c.compare()
		if last == nil {
			last = c.askAgain()
		}
		err = cmp.Or(err, last)
	}
	c.Complete, c.SawGoal = err == nil, c.goals.Len() > 0
	c.Conclusive = !a.model.HasHeuristic || c.Complete && c.BadCost.Count+c.BadEstimate.Count+c.Unstable.Count+c.BadKey.Count == 0
	if c.greedy != nil {
		c.greedy.search.Close()
	}
	return c.Report, err
}

// note counts a flaw at a state, and reports whether it is the first of its kind.
func (c *checker) note(f *Finding, id core.ID, message func() string) bool {
	if f.Count++; f.Count == 1 {
		f.Message, f.Path.States = message(), []core.State{c.graph.State(id)}
	}
	return f.Count == 1
}

func (c *checker) discover(id core.ID, _ int) error {
	goal, err := c.testGoal(id)
	if err == nil {
		err = c.sameGoal(id)
	}
	if err != nil {
		return err
	}
	h, err := c.estimate(id)
	if goal && exceeds(h, 0) {
		c.suspect = true
	}
	return err
}

// estimate returns the heuristic's first answer for a state.
func (c *checker) estimate(id core.ID) (float64, error) {
	if g := c.estimates.Get(id); g.known || !c.model.HasHeuristic {
		return g.h, nil
	}
	h, err := c.graph.Heuristic(id)
	if err != nil {
		return 0, err
	}
	*c.estimates.Ensure(id) = knownEstimate{h, true}
	if !(h >= 0) {
		c.note(&c.BadEstimate, id, func() string { return c.model.BadEstimate(c.graph.State(id), h).Error() })
	}
	return h, c.sameEstimate(id)
}

func (c *checker) visit(id core.ID) error {
	if err := c.consistent(id); err != nil {
		return err
	}
	if err := c.checkPredecessors(id); err != nil {
		return err
	}
	if c.States < sample {
		c.first = append(c.first, id)
		if err := c.checkKey(id); err != nil {
			return err
		}
	}
	if c.States++; !c.suspect || c.States < 2*c.measured {
		return nil
	}
	if err := c.findGoal(); err != nil {
		return err
	}
	return c.compare()
}

func (c *checker) consistent(id core.ID) error {
	h := c.estimates.Get(id).h
	for e, end := c.edges.of(id); e < end && h > 0; e++ {
		to, cost := c.edges.to(e), c.edges.cost(e)
		next, err := c.estimate(to)
		if err != nil {
			return err
		}
		if !(next >= 0) || !exceeds(h, cost+next) {
			continue
		}
		c.suspect = true
		if math.IsInf(h, 1) {
			continue // no search leaves a dead end, so it need only be one
		}
		first := c.note(&c.Inconsistent, id, func() string {
			return fmt.Sprintf("the heuristic falls from %s at %s to %s at %s, over a move that costs only %s",
				number(h), c.label(id), number(next), c.label(to), number(cost))
		})
		if f := &c.Inconsistent; first {
			f.Estimate, f.Cost = h, cost
			_ = c.follow(&f.Path, id, e) // a move that does not replay is another flaw, with its own test
		}
	}
	return nil
}

// findGoal spends as long again as the breadth-first pass has on a greedy search. In a large
// space the breadth-first pass alone never comes to a goal, and so can prove no overestimate.
func (c *checker) findGoal() error {
	if c.goals.Len() > 0 || c.States < sample {
		return nil
	}
	if c.greedy == nil {
		c.greedy = c.newFrontier(Greedy, func(id core.ID) (float64, error) {
			h, err := c.estimate(id)
			if !(h >= 0) {
				h = 0
			}
			return h, err
		})
	}
	steps := c.States
	return c.greedy.advance(func() bool { steps--; return steps < 0 || c.greedy.solved })
}

// compare holds the estimates against the distances known, and keeps the
// overestimate nearest to a goal.
func (c *checker) compare() error {
	if !c.suspect {
		return nil
	}
	d, err := c.goalDistances()
	if err != nil {
		return err
	}
	defer d.Free()
	c.measured = c.States
	nearest, count := core.None, int64(0)
	for id := range core.ID(c.graph.Len()) {
		if h := c.estimates.Get(id).h; h > 0 && exceeds(h, d.of(id)) {
			if count++; count == 1 || d.of(id) < d.of(nearest) {
				nearest = id
			}
		}
	}
	if count == 0 {
		return nil
	}
	h, cost := c.estimates.Get(nearest).h, d.of(nearest)
	f := &c.Overestimate
	*f = Finding{}
	c.note(f, nearest, func() string {
		claim := fmt.Sprintf("gives %s for %s", number(h), c.label(nearest))
		if math.IsInf(h, 1) {
			claim = fmt.Sprintf("marks %s as a dead end", c.label(nearest))
		}
		if c.isGoal(nearest) {
			return fmt.Sprintf("the heuristic %s, but that is a goal", claim)
		}
		return fmt.Sprintf("the heuristic %s, but from there a goal costs only %s", claim, number(cost))
	})
	f.Count, f.Estimate, f.Cost = count, h, cost
	for id := nearest; !c.isGoal(id); id = d.next.Get(id) {
		if e, _ := c.edges.cheapest(id, d.next.Get(id)); c.follow(&f.Path, id, e) != nil {
			break
		}
	}
	return nil
}
