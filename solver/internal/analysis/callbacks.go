package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// A direction is the name of a callback that gives neighbours.
type direction string

const (
	forward  direction = "successors"
	backward direction = "predecessors"
)

func (c *checker) neighbours(id core.ID, dir direction) ([]core.Edge, error) {
	if dir == backward {
		return c.graph.Predecessors(id, core.None)
	}
	return c.graph.Successors(id, core.None)
}

func byTarget(x, y core.Edge) int {
	return cmp.Or(cmp.Compare(x.To, y.To), cmp.Compare(x.Cost, y.Cost))
}

func sameEdges(x, y []core.Edge) bool {
	return slices.EqualFunc(x, y, func(x, y core.Edge) bool { return x == y || byTarget(x, y) == 0 })
}

func sorted(edges []core.Edge) []core.Edge {
	slices.SortFunc(edges, byTarget)
	return edges
}

// ask calls for a state's neighbours twice, and tests the answers. It returns
// the first, sorted so that an edge can be found by its target.
func (c *checker) ask(id core.ID, dir direction) ([]core.Edge, error) {
	edges, err := c.neighbours(id, dir)
	if err != nil {
		return nil, err
	}
	c.answer = append(c.answer[:0], edges...)
	if edges, err = c.neighbours(id, dir); err != nil {
		return nil, err
	}
	if !sameEdges(c.answer, edges) {
		c.note(&c.Unstable, id, func() string {
			if sameEdges(sorted(slices.Clone(c.answer)), sorted(slices.Clone(edges))) {
				return fmt.Sprintf("%s gives the moves of %s in another order when asked again", dir, c.label(id))
			}
			return c.otherMoves(id, dir)
		})
	}
	for i, e := range c.answer {
		if e.Cost >= 0 {
			continue
		}
		c.note(&c.BadCost, id, func() string {
			if dir == backward {
				return fmt.Sprintf("predecessors of %s gives %s at a cost of %v; a cost must be zero or more", c.label(id), c.label(e.To), e.Cost)
			}
			return c.badCost(id, i, e).Error()
		})
	}
	return sorted(c.answer), nil
}

func (c *checker) otherMoves(id core.ID, dir direction) string {
	message := fmt.Sprintf("%s gives other moves or costs for %s when asked again", dir, c.label(id))
	if c.model.HasKey {
		message += ", or key gives other keys"
	}
	return message
}

func (c *checker) sameGoal(id core.ID) error {
	goal, err := c.graph.Goal(id)
	if err == nil && goal != c.isGoal(id) {
		c.note(&c.Unstable, id, func() string {
			return fmt.Sprintf("goal gives %t for %s, and %t when asked again", !goal, c.label(id), goal)
		})
	}
	return err
}

func (c *checker) sameEstimate(id core.ID) error {
	h, err := c.graph.Heuristic(id)
	// A sum over a Go map can round differently each time.
	if was := c.estimates.Get(id).h; err == nil && cmp.Compare(h, was) != 0 && differ(h, was) {
		c.note(&c.Unstable, id, func() string {
			return fmt.Sprintf("the heuristic gives %s for %s, and %s when asked again", number(was), c.label(id), number(h))
		})
	}
	return err
}

// askAgain goes back to the first states, for callbacks that drift.
func (c *checker) askAgain() error {
	for _, id := range c.first {
		if c.Unstable.Count > 0 {
			break
		}
		edges, err := c.neighbours(id, forward)
		if err != nil {
			return err
		}
		c.answer = append(c.answer[:0], edges...)
		now := sorted(slices.DeleteFunc(c.answer, func(e core.Edge) bool { return !usable(e.Cost) }))
		if !sameEdges(now, c.edges.appendTo(nil, id)) {
			c.note(&c.Unstable, id, func() string { return c.otherMoves(id, forward) })
		}
		if err := cmp.Or(c.sameGoal(id), c.sameEstimate(id), c.Poll()); err != nil {
			return err
		}
	}
	return nil
}

// checkPredecessors tests that successors and predecessors agree on the moves of a state.
// Of parallel moves only the cheapest matters to a search.
func (c *checker) checkPredecessors(id core.ID) error {
	if !c.model.HasPredecessors {
		return nil
	}
	for e, end := c.edges.of(id); e < end; e++ {
		to, cost := c.edges.to(e), c.edges.cost(e)
		if err := c.expandBack(to); err != nil {
			return err
		}
		if _, least := c.edges.cheapest(id, to); cost != least || to == id {
			continue
		}
		if _, back := c.back.cheapest(to, id); differ(cost, back) && c.BadCost.Count == 0 {
			c.note(&c.Unmirrored, id, func() string {
				if math.IsInf(back, 1) {
					return fmt.Sprintf("a move leads from %s to %s, but predecessors of the second leaves out the first", c.label(id), c.label(to))
				}
				return fmt.Sprintf("the move from %s to %s costs %s in successors, but %s in predecessors",
					c.label(id), c.label(to), number(cost), number(back))
			})
		}
	}
	if err := c.expandBack(id); err != nil {
		return err
	}
	for e, end := c.back.of(id); e < end; e++ {
		from := c.back.to(e)
		_, _, err := c.expand(from)
		if errors.Is(err, limit.ErrLimit) || errors.Is(err, context.Canceled) {
			return err
		}
		if move, _ := c.edges.cheapest(from, id); from != id && move == 0 && c.BadCost.Count == 0 {
			c.note(&c.Unmirrored, id, func() string {
				claim := fmt.Sprintf("predecessors of %s gives %s", c.label(id), c.label(from))
				if err != nil {
					return fmt.Sprintf("%s, for which successors fails: %v", claim, err)
				}
				return claim + ", but no move leads from the second to the first"
			})
		}
	}
	return nil
}

func (c *checker) expandBack(id core.ID) error {
	if c.back.has(id) {
		return nil
	}
	edges, err := c.ask(id, backward)
	if err != nil {
		return err
	}
	return cmp.Or(c.back.record(id, edges), c.Poll())
}

// checkKey tests that the successors of a state behave as the states that a key merges
// them with, and then that theirs do: a difference may show only some moves later.
func (c *checker) checkKey(id core.ID) error {
	if !c.model.HasKey || c.model.TrustKey {
		return nil
	}
	pending := []core.State{c.graph.State(id)}
	for ; len(pending) > 0 && c.Unstable.Count+c.BadKey.Count == 0; pending = pending[1:] {
		moves, err := c.graph.Moves(pending[0])
		if err != nil {
			return err
		}
		for _, move := range moves {
			to, err := c.graph.Find(move.To)
			if err != nil {
				return err
			}
			if to == core.None || !usable(move.Cost) {
				continue
			}
			difference, err := c.difference(c.graph.State(to), move.To)
			if err != nil {
				return err
			}
			label := c.model.Label(move.To)
			if difference != "" {
				c.note(&c.BadKey, to, func() string {
					return fmt.Sprintf("%s and %s have the same key, but %s", c.label(to), label, difference)
				})
				break
			}
			if len(c.merged) < sample && !c.merged[label] && label != c.label(to) {
				c.merged[label], pending = true, append(pending, move.To)
			}
		}
	}
	return nil
}

// difference says how two states differ in what a search needs, or returns "".
func (c *checker) difference(x, y core.State) (string, error) {
	var goals [2]bool
	var edges [2][]core.Edge
	for i, state := range []core.State{x, y} {
		moves, err := c.graph.Moves(state)
		if err != nil {
			return "", err
		}
		for _, move := range moves {
			to, err := c.graph.Intern(move.To)
			if err != nil {
				return "", err
			}
			if usable(move.Cost) {
				edges[i] = append(edges[i], core.Edge{To: to, Cost: move.Cost})
			}
		}
		edges[i] = slices.CompactFunc(sorted(edges[i]), func(x, y core.Edge) bool { return x.To == y.To })
		if goals[i], err = c.graph.IsGoal(state); err != nil {
			return "", err
		}
	}
	if goals[0] != goals[1] {
		return "only one is a goal", nil
	}
	if !slices.EqualFunc(edges[0], edges[1], func(x, y core.Edge) bool { return x.To == y.To && !differ(x.Cost, y.Cost) }) {
		return "their moves differ", nil
	}
	return "", c.Poll()
}
