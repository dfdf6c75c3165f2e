package analysis

import (
	"cmp"
	"slices"

	"github.com/sextant/sextant/internal/core"
)

// A Solution is a path to a goal. Its slices are good only until the next is made.
type Solution struct {
	core.Path
	LowerBound float64 // it is the cost, if the solution is optimal
}

// solution turns a route, which is a list of edges from the root, into a path. One
// route often begins as the last did, and that part is not replayed again.
func (a *StateGraph) solution(route []int32) (Solution, error) {
	p, same := &a.lastPath, 0
	for same < min(len(route), len(a.lastRoute)) && route[same] == a.lastRoute[same] {
		same++
	}
	if same == 0 {
		p.States, same = append(p.States[:0], a.graph.State(a.edges.to(route[0]))), 1
	}
	p.States, p.Steps, p.Cost, a.lastRoute = p.States[:same], p.Steps[:same-1], 0, a.lastRoute[:0]
	for _, step := range p.Steps {
		p.Cost += step.Cost
	}
	for i := same; i < len(route); i++ {
		if err := a.follow(p, a.edges.to(route[i-1]), route[i]); err != nil {
			return Solution{}, err
		}
	}
	a.lastRoute = append(a.lastRoute, route...)
	goal, err := a.graph.IsGoal(p.Last())
	if err == nil && !goal {
		err = a.model.ReplayError("a path found", "it ends at %s, which is no goal", a.model.Label(p.Last()))
	}
	return Solution{*p, p.Cost}, err
}

// follow extends a path, which ends at from, by the move that an edge stands for.
// With a key, the state may not be the one kept for its ID and may list its moves in
// another order, so parallel moves are paired off by cost.
func (a *StateGraph) follow(p *core.Path, from core.ID, edge int32) error {
	to, cost := a.edges.to(edge), a.edges.cost(edge)
	rank, parallel := 0, 0
	for e, end := a.edges.of(from); e < end; e++ {
		if a.edges.to(e) == to {
			parallel++
			if c := a.edges.cost(e); c < cost || c == cost && e < edge {
				rank++
			}
		}
	}
	moves, err := a.graph.Between(p.Last(), a.graph.State(to), nil)
	if err = cmp.Or(err, a.Poll()); err != nil {
		return err
	}
	moves = slices.DeleteFunc(moves, func(m core.Move) bool { return !usable(m.Cost) })
	slices.SortStableFunc(moves, func(x, y core.Move) int { return cmp.Compare(x.Cost, y.Cost) })
	if len(moves) != parallel || differ(moves[rank].Cost, cost) {
		return a.model.ReplayError("a path found", "the moves from %s to %s are not what they were", a.model.Label(p.Last()), a.label(to))
	}
	return a.model.Extend(&a.Env, p, moves[rank])
}
