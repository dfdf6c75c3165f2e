// Package analysis answers the questions that take more than one path: how many
// solutions a puzzle has, which are the cheapest, what can be reached, whether its
// callbacks are correct, and what shortcuts a search has passed by.
//
// All of them fill a [StateGraph] with the moves of the states that they need, most often
// breadth first or by a [Search], and then work on that alone.
package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// root is a made-up state with a free move to each start, which makes several
// starts no special case.
const root = core.None

// A StateGraph holds the part of a puzzle seen so far. It serves one analysis.
//
// Its columns take memory without asking, and the next tick reports a spent
// budget, so every loop ticks.
type StateGraph struct {
	*limit.Meter

	account   limit.Account
	ticks     uint32
	model     *core.Model
	graph     core.Graph
	parallel  store.Parallel // the same, if it has workers
	checks    bool           // Check is under way, and makes every call twice
	maxCost   float64
	newSearch func(Order, estimator) Search

	edges  edgeTable
	tested store.Column[goalTest]
	goals  store.Column[core.ID]
	// successors is where edges come from. Check puts its own in.
	successors   func(core.ID) ([]core.Edge, error)
	stopsAtGoals bool // a goal has no moves, and the puzzle is not asked for them

	lastRoute []int32 // of the latest solution
	lastPath  core.Path
}

type goalTest uint8

const (
	untested goalTest = iota
	isGoal
	notGoal
)

func newStateGraph(model *core.Model, graph core.Graph, meter *limit.Meter) *StateGraph {
	a := &StateGraph{Meter: meter, model: model, graph: graph, account: limit.Account{Budget: meter.Env.Memory}}
	a.parallel, _ = graph.(store.Parallel)
	a.successors = a.checkedSuccessors
	a.edges, a.tested, a.goals = newEdgeTable(&a.account), store.NewColumn[goalTest](&a.account), store.NewColumn[core.ID](&a.account)
	return a
}

// Open returns a StateGraph of the starts, over an empty graph. It works under a
// started meter and must be closed. maxCost is +Inf for no limit.
func Open(model *core.Model, graph core.Graph, meter *limit.Meter, maxCost float64, newSearch func(Order, estimator) Search) (*StateGraph, error) {
	a := newStateGraph(model, graph, meter)
	a.maxCost, a.newSearch = maxCost, newSearch
	if err := a.addStarts(); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

// Close returns the graph's memory.
func (a *StateGraph) Close() { a.account.Close() }

// tick returns why the work must stop, or nil.
func (a *StateGraph) tick() error {
	if a.ticks++; a.ticks%1024 != 0 {
		return a.account.Err()
	}
	return a.attend()
}

// attend is tick for after a step that may have been slow.
func (a *StateGraph) attend() error { return cmp.Or(a.account.Err(), a.Attend()) }

// stoppedBetweenExpansions reports whether an error left time and memory to make
// the most of what is known.
func (a *StateGraph) stoppedBetweenExpansions(err error) bool {
	_, limited := errors.AsType[*limit.Error](err)
	return limited && a.attend() == nil
}

func (a *StateGraph) addStarts() error {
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
func (a *StateGraph) expand(id core.ID) (first, end int32, err error) {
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

// roundDue is told each state before it is expanded, and reports whether to call holdRound.
func (a *StateGraph) roundDue(id core.ID) bool {
	return a.parallel != nil && !a.edges.has(id) && a.parallel.Due(id)
}

// holdRound has the workers expand the first of some states, given with their estimates.
func (a *StateGraph) holdRound(plan store.Plan, upcoming iter.Seq2[core.ID, float64]) {
	plan.Twice, plan.Estimates = a.checks, a.model.HasHeuristic && (plan.Estimates || a.checks)
	a.parallel.Round(plan, func(yield func(core.ID, float64) bool) {
		upcoming(func(id core.ID, h float64) bool {
			return a.edges.has(id) || a.stopsAtGoals && a.isGoal(id) || yield(id, h)
		})
	})
}

func (a *StateGraph) checkedSuccessors(id core.ID) ([]core.Edge, error) {
	if a.stopsAtGoals {
		if goal, err := a.testGoal(id); goal || err != nil {
			return nil, err
		}
	}
	edges, err := a.graph.Successors(id, core.None)
	for i, e := range edges {
		if !(e.Cost >= 0) {
			return nil, a.badCost(id, i, e)
		}
	}
	return edges, err
}

func (a *StateGraph) badCost(from core.ID, index int, e core.Edge) error {
	return a.model.BadCost(&a.Env, a.graph.State(from), core.Move{To: a.graph.State(e.To), Index: index, Cost: e.Cost})
}

// Estimate calls the heuristic, and refuses an answer that is negative or NaN.
func (a *StateGraph) Estimate(id core.ID) (float64, error) {
	h, err := a.graph.Heuristic(id)
	if err == nil && !(h >= 0) {
		err = a.model.BadEstimate(a.graph.State(id), h)
	}
	return h, err
}

// testGoal reports whether a state is a goal, asking the puzzle the first time.
func (a *StateGraph) testGoal(id core.ID) (bool, error) {
	if known := a.tested.Get(id); known != untested {
		return known == isGoal, nil
	}
	goal, err := a.graph.Goal(id)
	if err != nil {
		return false, err
	}
	known := a.tested.Ensure(id)
	if *known = notGoal; goal {
		*known = isGoal
		a.goals.Push(id)
	}
	return goal, nil
}

// isGoal reports whether a state has been found to be a goal.
func (a *StateGraph) isGoal(id core.ID) bool { return a.tested.Get(id) == isGoal }

func (a *StateGraph) label(id core.ID) string { return a.model.Label(a.graph.State(id)) }

// overCostLimit reports whether a cost is over the limit, or has overflowed.
func (a *StateGraph) overCostLimit(cost float64) bool {
	return !(cost <= math.MaxFloat64) || core.Cheaper(a.maxCost, cost)
}

// costLimit returns the error for something left out as overCostLimit.
func (a *StateGraph) costLimit() error {
	if math.IsInf(a.maxCost, 1) {
		return core.ErrOverflow
	}
	return &limit.Error{Reason: fmt.Sprintf("the cost limit of %s was reached", number(a.maxCost))}
}
