package solver

import (
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
)

// view describes a node that is not unseen.
func (b *bestFirst) view(id core.ID) Node[core.State] {
	n := b.nodes.At(id)
	g, h := b.costs(id, n)
	if n.status == Dead {
		g, h = math.Inf(1), math.Inf(1)
	}
	v := b.describe(b.stateOf(id), n.parent, g, h)
	if v.Status = n.status; v.Status == deferred {
		v.Status = Open
	}
	return v
}

func (b *bestFirst) describe(state, parent core.ID, g, h float64) Node[core.State] {
	v := Node[core.State]{State: b.graph.State(state), G: g, F: g, Backward: b.backward, via: parent}
	if parent != core.None {
		v.Parent, v.HasParent = b.graph.State(b.stateOf(parent)), true
	}
	switch {
	case b.hWeight > 0 && h > math.MaxFloat64:
		v.H, v.F = h, h
	case b.hWeight > 0:
		v.H, v.F = h, b.priority(g, h)
	case b.gWeight == 0: // no cost has a part in the order, so it goes by the number of moves
		for v.F = 0; parent != core.None; parent = b.nodes.At(parent).parent {
			v.F++
		}
	}
	return v
}

// relaxWatched is the loop of relaxAll, with a report to the watcher.
func (b *bestFirst) relaxWatched(id core.ID, g float64, edges []core.Edge) (err error) {
	x := Expansion[core.State]{Node: b.view(id), Successors: make([]Arrival[core.State], len(edges))}
	var names core.Names
	if !b.backward && b.fillRoute == nil {
		if names, err = b.model.MoveNames(&b.meter.Env, x.State); err != nil {
			return err
		}
	}
	for i, e := range edges {
		a, relax := &x.Successors[i], b.relax
		a.Move, a.Bound = Move{i, names.At(i), e.Cost}, min(b.upperBound, b.MaxCost)
		if relax == nil {
			if relax = b.keepCheaper; b.status(e.To) != Unseen {
				a.Rival = b.view(e.To)
			}
		}
		if a.Outcome, err = relax(id, g, i, e); err != nil {
			return err
		}
		h, err := b.estimateOf(e.To)
		if err != nil {
			return err
		}
		if a.Node = b.describe(e.To, id, g+e.Cost, h); a.Outcome <= Reopened {
			a.Status = Open
		}
	}
	b.countOpen()
	b.watch(x)
	return b.meter.Poll()
}

// estimateOf returns the h of a state, even if its route was not kept.
func (b *bestFirst) estimateOf(id core.ID) (float64, error) {
	switch {
	case b.hWeight == 0:
		return 0, nil
	case b.status(id) == Unseen:
		return b.graph.Heuristic(id)
	case b.status(id) == Dead:
		return math.Inf(1), nil
	}
	_, h := b.costs(id, b.nodes.At(id))
	return h, nil
}

// openNodes yields OPEN in the order that it would be taken.
func (b *bestFirst) openNodes(yield func(core.ID) bool) {
	for id, g := range b.open.All {
		if b.waits(id, g) && !yield(id) {
			return
		}
	}
	for id := core.ID(0); b.reopening == deferClosed && int(id) < b.nodes.Len(); id++ {
		if b.status(id) == deferred && !yield(id) {
			return
		}
	}
}

// closedNodes yields CLOSED in the order that its states were first taken.
func (b *bestFirst) closedNodes(yield func(core.ID) bool) {
	listed := make([]bool, b.nodes.Len())
	for i := range core.ID(b.closed.Len()) {
		id := *b.closed.At(i)
		if b.status(id) == Closed && !listed[id] && !yield(id) {
			return
		}
		listed[id] = true
	}
}

// nodeOf returns the node of the cheapest route known to a state. It may be unseen.
func (b *bestFirst) nodeOf(state core.ID) core.ID {
	if b.ends == nil {
		return state
	}
	best := core.None
	for id := range core.ID(b.nodes.Len()) {
		if b.stateOf(id) == state && b.status(id) != Unseen && (best == core.None || b.g(id) < b.g(best)) {
			best = id
		}
	}
	return best
}

func (b *bestFirst) ancestors(id core.ID, backward bool) (route []Node[core.State]) {
	if backward {
		b = b.sides[1]
	}
	for ; b.status(id) != Unseen; id = b.nodes.At(id).parent {
		route = append(route, b.view(id))
	}
	slices.Reverse(route)
	return route
}
