// Package analysis answers the questions that take more than one path: how many
// solutions a puzzle has, which are the cheapest, what can be reached, and
// whether its callbacks keep their promises.
//
// All of them fill an [Atlas] with the moves of the states that they need, and
// then work on that alone. A survey fills it breadth first; a region fills it as
// A* would.
package analysis

import (
	"fmt"
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// root is a made-up state with a free move to each start, which makes several
// starts no special case.
const root = core.None

// An Atlas holds the part of a puzzle seen so far. It serves one analysis.
type Atlas struct {
	*meter
	model   *core.Model
	graph   core.Graph
	maxCost float64

	edges  edgeTable
	tested vec[Verdict] // whether each state is a goal
	goals  list[core.ID]
	// successors is where edges come from. Check puts its own in.
	successors func(core.ID) ([]core.Edge, error)
}

// A Verdict is an answer that may not be known.
type Verdict uint8

// The verdicts.
const (
	Unknown Verdict = iota
	Yes
	No
)

// Open returns an Atlas of the starts, which works under a started meter and
// must be closed. maxCost is +Inf for no limit.
func Open(model *core.Model, limits *limit.Meter, maxCost float64) (*Atlas, error) {
	graph, err := store.Open(model, limits)
	if err != nil {
		return nil, err
	}
	m := &meter{Meter: limits}
	a := &Atlas{
		meter: m, model: model, graph: graph, maxCost: maxCost,
		edges: newEdgeTable(m), tested: newVec[Verdict](m), goals: newList[core.ID](m),
	}
	a.successors = a.soundSuccessors
	if err := a.addStarts(); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

// Close returns the atlas's memory.
func (a *Atlas) Close() {
	a.graph.Close()
	a.give(a.held)
}

func (a *Atlas) addStarts() error {
	var starts []core.Edge
	for _, start := range a.model.Starts {
		id, err := a.graph.Intern(start)
		if err != nil {
			return err
		}
		if int(id) == len(starts) { // not a repeat
			starts = append(starts, core.Edge{To: id})
		}
	}
	return a.edges.record(root, starts)
}

// expand returns the span of a state's edges, asking the puzzle the first time.
func (a *Atlas) expand(id core.ID) (first, end int32, err error) {
	if !a.edges.has(id) {
		if err := a.Expand(); err != nil {
			return 0, 0, err
		}
		edges, err := a.successors(id)
		if err != nil {
			return 0, 0, err
		}
		a.Generated += int64(len(edges))
		if err := a.edges.record(id, edges); err != nil {
			return 0, 0, err
		}
	}
	first, end = a.edges.of(id)
	return first, end, a.tick()
}

func (a *Atlas) soundSuccessors(id core.ID) ([]core.Edge, error) {
	edges, err := a.graph.Successors(id, core.None)
	for i, e := range edges {
		if !(e.Cost >= 0) {
			return nil, a.badCost(id, i, e)
		}
	}
	return edges, err
}

func (a *Atlas) badCost(from core.ID, index int, e core.Edge) error {
	return a.model.BadCost(&a.Env, a.graph.State(from), core.Move{To: a.graph.State(e.To), Index: index, Cost: e.Cost})
}

func (a *Atlas) soundEstimate(id core.ID) (float64, error) {
	h, err := a.graph.Heuristic(id)
	if err == nil && !(h >= 0) {
		err = a.model.BadEstimate(a.graph.State(id), h)
	}
	return h, err
}

func noEstimate(core.ID) (float64, error) { return 0, nil }

// testGoal reports whether a state is a goal, asking the puzzle the first time.
func (a *Atlas) testGoal(id core.ID) (bool, error) {
	if known := a.tested.get(id); known != Unknown {
		return known == Yes, nil
	}
	goal, err := a.graph.Goal(id)
	if err != nil {
		return false, err
	}
	*a.tested.at(id) = No
	if goal {
		*a.tested.at(id) = Yes
		a.goals.push(id)
	}
	return goal, nil
}

// isGoal reports whether a state has been found to be a goal.
func (a *Atlas) isGoal(id core.ID) bool { return a.tested.get(id) == Yes }

func (a *Atlas) label(id core.ID) string { return a.model.Label(a.graph.State(id)) }

// tooDear reports whether a cost is over the limit, or has overflowed.
func (a *Atlas) tooDear(cost float64) bool {
	return !(cost <= math.MaxFloat64) || core.Cheaper(a.maxCost, cost)
}

// costLimit returns the error for something left out as tooDear.
func (a *Atlas) costLimit() error {
	if math.IsInf(a.maxCost, 1) {
		return &limit.Error{Reason: "the costs add up to more than a number can hold"}
	}
	return &limit.Error{Reason: fmt.Sprintf("the cost limit of %s was reached", number(a.maxCost))}
}
