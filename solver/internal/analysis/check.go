package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver/internal/search"
)

// A Flaw is a kind of fault in a puzzle.
type Flaw uint8

// The flaws, which package solver describes.
const (
	Overestimate Flaw = iota
	Inconsistent
	BadCost
	BadEstimate
	Unstable
	Unmirrored
	BadKey
	flaws
)

// A Finding is the first or shortest example of a flaw, and how many there are.
type Finding struct {
	Flaw    Flaw
	Message string
	Count   int64

	Path           []core.State
	Steps          []search.Step
	Estimate, Cost float64
}

// A Report is what solver.Report describes.
type Report struct {
	Admissible, Consistent Verdict
	Complete               bool
	States                 int64
	Findings               []Finding
}

// sample is the number of states, nearest the start, that get the slower tests.
const sample = 2000

type checker struct {
	*Atlas
	findings [flaws]Finding
	checked  int64
	guesses  vec[guess]
	back     edgeTable // predecessors
	first    []core.ID
	answer   []core.Edge
	merged   map[string]bool // the labels of the states that alike has followed

	// Consistent estimates that are 0 at goals cannot overestimate, so distances
	// are measured only once there is cause for doubt. From then on it is done
	// whenever the work has doubled, because a limit may leave no chance at the end.
	doubt    bool
	measured int64
	scout    *region
}

type guess struct {
	h     float64
	known bool
}

// Check tests a puzzle's callbacks on all that can be reached. Beside an error
// it returns what it has found.
func (a *Atlas) Check() (Report, error) {
	c := &checker{Atlas: a, guesses: newVec[guess](a.meter), back: newEdgeTable(a.meter), merged: map[string]bool{}}
	a.successors = func(id core.ID) ([]core.Edge, error) { return c.ask(id, forward) }
	err := a.survey(c.meet, c.visit)
	if err == nil || c.orderly(err) {
		last := c.compare()
		if last == nil {
			last = c.askAgain()
		}
		err = cmp.Or(err, last)
	}
	r := Report{Complete: err == nil, States: c.checked}
	for _, f := range c.findings {
		if f.Count > 0 {
			r.Findings = append(r.Findings, f)
		}
	}
	if !a.model.HasHeuristic || r.Complete && !c.found(BadCost, BadEstimate, Unstable, BadKey) {
		r.Admissible, r.Consistent = Yes, Yes
	}
	if c.found(Overestimate) {
		r.Admissible = No
	}
	if c.found(Overestimate, Inconsistent) {
		r.Consistent = No
	}
	return r, err
}

func (c *checker) found(kinds ...Flaw) bool {
	return slices.ContainsFunc(kinds, func(kind Flaw) bool { return c.findings[kind].Count > 0 })
}

// note counts a flaw at a state, and returns its finding if it is the first.
func (c *checker) note(flaw Flaw, id core.ID, message func() string) *Finding {
	f := &c.findings[flaw]
	if f.Count++; f.Count > 1 {
		return nil
	}
	f.Flaw, f.Message, f.Path = flaw, message(), []core.State{c.graph.State(id)}
	return f
}

// extend adds an edge to the path of a finding. A move that does not replay is
// another flaw, which has its own test.
func (c *checker) extend(f *Finding, from core.ID, edge int32) (ok bool) {
	state, step, err := c.follow(f.Path[len(f.Path)-1], from, edge)
	if err == nil {
		f.Path, f.Steps = append(f.Path, state), append(f.Steps, step)
	}
	return err == nil
}

func (c *checker) meet(id core.ID, _ int) error {
	goal, err := c.testGoal(id)
	if err == nil {
		err = c.sameGoal(id)
	}
	if err != nil {
		return err
	}
	h, err := c.estimate(id)
	if goal && exceeds(h, 0) {
		c.doubt = true
	}
	return err
}

// estimate returns the heuristic's first answer for a state.
func (c *checker) estimate(id core.ID) (float64, error) {
	if g := c.guesses.get(id); g.known || !c.model.HasHeuristic {
		return g.h, nil
	}
	h, err := c.graph.Heuristic(id)
	if err != nil {
		return 0, err
	}
	*c.guesses.at(id) = guess{h, true}
	if !(h >= 0) {
		c.note(BadEstimate, id, func() string { return c.model.BadEstimate(c.graph.State(id), h).Error() })
	}
	return h, c.sameEstimate(id)
}

func (c *checker) visit(id core.ID) error {
	if err := c.consistent(id); err != nil {
		return err
	}
	if err := c.mirrored(id); err != nil {
		return err
	}
	if c.checked < sample {
		c.first = append(c.first, id)
		if err := c.alike(id); err != nil {
			return err
		}
	}
	if c.checked++; !c.doubt || c.checked < 2*c.measured {
		return nil
	}
	if err := c.findGoal(); err != nil {
		return err
	}
	return c.compare()
}

func (c *checker) consistent(id core.ID) error {
	h := c.guesses.get(id).h
	for e, end := c.edges.of(id); e < end && h > 0; e++ {
		to, cost := c.edges.to(e), c.edges.cost(e)
		next, err := c.estimate(to)
		if err != nil {
			return err
		}
		if !(next >= 0) || !exceeds(h, cost+next) {
			continue
		}
		c.doubt = true
		if math.IsInf(h, 1) {
			continue // no search leaves a dead end, so it need only be one
		}
		f := c.note(Inconsistent, id, func() string {
			return fmt.Sprintf("the heuristic falls from %s at %s to %s at %s, over a move that costs only %s",
				number(h), c.label(id), number(next), c.label(to), number(cost))
		})
		if f != nil {
			f.Estimate, f.Cost = h, cost
			c.extend(f, id, e)
		}
	}
	return nil
}

// findGoal spends as long again as the survey has on a greedy search. In a large
// space the survey alone never comes to a goal, and so can prove no overestimate.
func (c *checker) findGoal() error {
	if c.goals.len > 0 || c.checked < sample {
		return nil
	}
	if c.scout == nil {
		c.scout = c.newRegion(func(id core.ID) (float64, error) {
			h, err := c.estimate(id)
			if !(h >= 0) {
				h = 0
			}
			return h, err
		})
		c.scout.greedy = true
	}
	steps := c.checked
	return c.scout.grow(func(float64) bool { steps--; return steps < 0 || c.scout.solved })
}

// compare holds the estimates against the distances known, and keeps the
// overestimate nearest to a goal.
func (c *checker) compare() error {
	if !c.doubt {
		return nil
	}
	d, err := c.measure()
	if err != nil {
		return err
	}
	defer d.free()
	c.measured = c.checked
	nearest, count := core.None, int64(0)
	for id := range core.ID(c.graph.Len()) {
		if h := c.guesses.get(id).h; h > 0 && exceeds(h, d.of(id)) {
			if count++; count == 1 || d.of(id) < d.of(nearest) {
				nearest = id
			}
		}
	}
	if count == 0 {
		return nil
	}
	h, cost := c.guesses.get(nearest).h, d.of(nearest)
	c.findings[Overestimate] = Finding{}
	f := c.note(Overestimate, nearest, func() string {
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
	for id := nearest; !c.isGoal(id) && c.extend(f, id, c.edges.cheapest(id, d.next.get(id))); {
		id = d.next.get(id)
	}
	return nil
}
