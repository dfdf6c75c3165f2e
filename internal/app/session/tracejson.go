package session

import (
	"math"
	"slices"

	"github.com/sextant/sextant/solver"
)

type nodeJSON struct {
	State any    `json:"state"`
	G     number `json:"g"`
	H     number `json:"h"`
	F     number `json:"f"`
}

type expansionJSON struct {
	Step int `json:"step"`
	nodeJSON
	Parent     any           `json:"parent"`
	Goal       bool          `json:"goal"`
	Backward   bool          `json:"backward,omitempty"`
	Successors []arrivalJSON `json:"successors"`
}

type arrivalJSON struct {
	nodeJSON
	Move    string `json:"move"`
	Cost    number `json:"cost"`
	Outcome string `json:"outcome"`
	RivalG  number `json:"rival_g,omitempty"`
	Bound   number `json:"bound,omitempty"`
}

func (c *call) newNodeJSON(n node) nodeJSON {
	return nodeJSON{c.puzzle.View.Value(n.State), finite(n.G), finite(n.H), finite(n.F)}
}

func (c *call) newExpansionJSON(step int, x expansion) expansionJSON {
	out := expansionJSON{
		Step: step, nodeJSON: c.newNodeJSON(x.Node), Goal: x.Goal, Backward: x.Backward,
		Successors: slices.Grow([]arrivalJSON{}, len(x.Successors)),
	}
	if x.HasParent {
		out.Parent = c.puzzle.View.Value(x.Parent)
	}
	for _, a := range x.Successors {
		next := arrivalJSON{nodeJSON: c.newNodeJSON(a.Node), Move: a.Move.Name, Cost: finite(a.Move.Cost), Outcome: a.Outcome.String()}
		if a.Rival.Status != solver.Unseen {
			next.RivalG = finite(a.Rival.G)
		}
		if a.Outcome == solver.Cut {
			next.Bound = finite(a.Bound)
		}
		out.Successors = append(out.Successors, next)
	}
	return out
}

// traceJSON prints a line for each step, and one more if the search gave up or failed.
func (c *call) traceJSON(p *pausedSearch) error {
	// Each line waits for the next step, so that the last can carry the warnings about the end.
	var held *expansionJSON
	step := 0
	flush := func() {
		if held != nil {
			c.printJSON(held)
		}
	}
	p.Watch(func(x expansion) {
		flush()
		step++
		held = new(c.newExpansionJSON(step, x))
	})
	defer p.Watch(nil)
	stopped := c.advanceSearch(p, math.MaxInt)
	r, err := p.Result()
	if stopped != nil {
		err = stopped
	}
	c.warnOfResult(r, err)
	flush()
	if status := statusOf(err); status == "solved" || status == "unsolvable" {
		return exitFor(err)
	}
	return c.printResultJSON(r, err)
}
