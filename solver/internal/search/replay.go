package search

import (
	"fmt"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// replay makes the moves of a route again, from its start. That recovers which
// moves they were and, where states are merged by key, a sequence of real
// states: the ones kept need not be each other's successors.
func replay(model *core.Model, graph core.Graph, meter *limit.Meter, route []core.State) (Answer, error) {
	answer := Answer{Path: route, Steps: make([]Step, len(route)-1)}
	for i := range answer.Steps {
		if err := meter.Poll(); err != nil {
			return Answer{}, err
		}
		move, err := graph.Follow(route[i], route[i+1])
		if err != nil {
			return Answer{}, err
		}
		if move.Index < 0 {
			return Answer{}, noReplay(model, "no move leads from %s to %s", model.Label(route[i]), model.Label(route[i+1]))
		}
		if !(move.Cost >= 0) {
			return Answer{}, model.BadCost(&meter.Env, route[i], move)
		}
		name, err := model.MoveName(&meter.Env, route[i], move)
		if err != nil {
			return Answer{}, err
		}
		route[i+1], answer.Steps[i] = move.To, Step{move.Index, name, move.Cost}
		answer.Cost += move.Cost
	}
	return answer, nil
}

func noReplay(model *core.Model, format string, args ...any) error {
	rule := "callbacks must give the same answer for the same state"
	if model.HasKey {
		rule += ", and states with equal keys must have the same moves"
	}
	if model.HasPredecessors {
		rule += ", and predecessors must mirror successors"
	}
	return fmt.Errorf("the path found does not replay: %s; %s", fmt.Sprintf(format, args...), rule)
}

// accept makes a route to a goal the answer, if it replays at no more than the
// cost that the search gave it. It can cost less, where a search that is not
// optimal has since improved part of it.
func (r *Run) accept(route []core.State, cost, factor float64) error {
	answer, err := replay(r.model, r.graph, r.meter, route)
	if err != nil {
		return err
	}
	last := answer.Path[len(answer.Path)-1]
	// Sums taken in another order, as by bidir and jps, round differently.
	margin := 1 + 0x1p-52*float64(len(route))
	switch goal, err := r.graph.IsGoal(last); {
	case err != nil:
		return err
	case !goal:
		return noReplay(r.model, "it ends at %s, which is no goal", r.model.Label(last))
	case core.Cheaper(cost*margin, answer.Cost):
		return noReplay(r.model, "it cost %v at first and %v the second time", cost, answer.Cost)
	}
	answer.Factor = factor
	answer.LowerBound = r.LowerBound
	r.Answer = answer
	r.bound(0)
	return nil
}

// bound records that no solution costs less than lower, and tightens the
// answer's guarantee to match.
func (r *Run) bound(lower float64) {
	r.LowerBound = max(r.LowerBound, lower)
	if r.Path == nil {
		return
	}
	if r.Factor > 0 {
		r.LowerBound = max(r.LowerBound, r.Cost/r.Factor)
	}
	r.LowerBound = min(r.LowerBound, r.Cost)
	switch {
	case r.Cost == 0:
		r.Factor = 1
	case r.Algorithm != Anytime:
	case !core.Cheaper(r.LowerBound, r.Cost):
		r.Factor, r.LowerBound = 1, r.Cost
	case r.LowerBound > 0:
		r.Factor = r.Cost / r.LowerBound
	}
}
