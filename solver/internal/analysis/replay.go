package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver/internal/search"
)

// A player turns routes, which are lists of edges from the root, into real
// states and named moves. One route often begins as the last did, and that part
// is not played again.
type player struct {
	*Atlas
	route []int32
	path  []core.State
	steps []search.Step // steps[i] leads to path[i]
}

// play returns a solution whose slices are good until the next call.
func (p *player) play(route []int32) (search.Answer, error) {
	same := 0
	for same < min(len(route), len(p.route)) && route[same] == p.route[same] {
		same++
	}
	p.route, p.path, p.steps = p.route[:same], p.path[:same], p.steps[:same]
	for i := same; i < len(route); i++ {
		state, step := p.graph.State(p.edges.to(route[i])), search.Step{}
		if i > 0 {
			var err error
			if state, step, err = p.follow(p.path[i-1], p.edges.to(route[i-1]), route[i]); err != nil {
				return search.Answer{}, err
			}
		}
		p.route, p.path, p.steps = append(p.route, route[i]), append(p.path, state), append(p.steps, step)
	}
	last := p.path[len(p.path)-1]
	switch goal, err := p.graph.IsGoal(last); {
	case err != nil:
		return search.Answer{}, err
	case !goal:
		return search.Answer{}, p.noReplay("it ends at %s, which is no goal", p.model.Label(last))
	}
	answer := search.Answer{Path: p.path, Steps: p.steps[1:]}
	for _, step := range answer.Steps {
		answer.Cost += step.Cost
	}
	return answer, nil
}

// follow makes the move that an edge stands for. With a key, the state may not
// be the one kept for its ID and may list its moves in another order, so
// parallel moves are paired off by cost.
func (a *Atlas) follow(state core.State, id core.ID, edge int32) (core.State, search.Step, error) {
	if err := a.Poll(); err != nil {
		return nil, search.Step{}, err
	}
	to, cost := a.edges.to(edge), a.edges.cost(edge)
	rank, parallel := 0, 0
	for e, end := a.edges.of(id); e < end; e++ {
		if a.edges.to(e) == to {
			parallel++
			if c := a.edges.cost(e); c < cost || c == cost && e < edge {
				rank++
			}
		}
	}
	moves, err := a.movesTo(state, to)
	if err != nil {
		return nil, search.Step{}, err
	}
	slices.SortStableFunc(moves, func(x, y core.Move) int { return cmp.Compare(x.Cost, y.Cost) })
	if len(moves) != parallel || differ(moves[rank].Cost, cost) {
		return nil, search.Step{}, a.noReplay("the moves from %s to %s are not what they were", a.model.Label(state), a.label(to))
	}
	move := moves[rank]
	name, err := a.model.MoveName(&a.Env, state, move)
	return move.To, search.Step{Index: move.Index, Name: name, Cost: move.Cost}, err
}

func (a *Atlas) movesTo(state core.State, to core.ID) ([]core.Move, error) {
	moves, err := a.graph.Moves(state)
	if err != nil {
		return nil, err
	}
	kept := moves[:0]
	for _, move := range moves {
		id, err := a.graph.Find(move.To)
		if err != nil {
			return nil, err
		}
		if id == to && usable(move.Cost) {
			kept = append(kept, move)
		}
	}
	return kept, nil
}

func (a *Atlas) noReplay(format string, args ...any) error {
	rule := "callbacks must give the same answer for the same state"
	if a.model.HasKey {
		rule += ", and states with equal keys must have the same moves"
	}
	return fmt.Errorf("a path found does not replay: %s; %s", fmt.Sprintf(format, args...), rule)
}
