package store

import (
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// denseMemory is what one search leaves in a Scratch for the next.
type denseMemory struct {
	// stamps holds base+ID for each state met. A search starts with base above
	// every earlier stamp, so nothing has to be cleared.
	stamps []uint32
	base   uint32
	states Column[core.ID]
	edges  []core.Edge
}

// denseGraph is the Graph of DenseRules.
type denseGraph struct {
	*denseMemory
	jumps     core.JumpRules // if not nil, gives the successors in place of the rules
	target    func(core.State) bool
	rules     core.DenseRules
	onward    core.OnwardRules // the same, or nil
	group     func(core.ID) core.ID
	scratch   *core.Scratch
	estimates bool
	account   limit.Account
}

func openDense(m *core.Model, meter *limit.Meter) (core.Graph, error) {
	g := &denseGraph{target: m.Target, rules: m.Dense.Rules, group: m.Dense.Group, scratch: m.Dense.Scratch, estimates: m.HasHeuristic}
	g.onward, _ = g.rules.(core.OnwardRules)
	g.account.Budget = meter.Env.Memory
	size := m.Dense.Size
	if err := g.account.Take(4 * int64(size)); err != nil {
		return nil, err
	}
	if g.scratch != nil {
		g.denseMemory, _ = g.scratch.States.Get().(*denseMemory)
	}
	if g.denseMemory == nil {
		g.denseMemory = new(denseMemory)
	}
	if len(g.stamps) < size || int64(g.base)+int64(size) > math.MaxUint32 {
		g.stamps, g.base = make([]uint32, size), 1
	}
	g.states.Reset(&g.account)
	return g, nil
}

func (g *denseGraph) Close() {
	g.base += uint32(g.states.Len())
	g.states.Reset(nil)
	if g.scratch != nil {
		g.scratch.States.Put(g.denseMemory)
	}
	g.denseMemory = nil
	g.account.Close()
}

func (g *denseGraph) Len() int                    { return g.states.Len() }
func (g *denseGraph) State(id core.ID) core.State { return *g.states.At(id) }
func (g *denseGraph) Adopt(int) error             { return nil }
func (g *denseGraph) UseJumps(j core.JumpRules)   { g.jumps = j }

func (g *denseGraph) IsGoal(s core.State) (bool, error) { return g.isGoal(s.(core.ID)) }
func (g *denseGraph) Goal(id core.ID) (bool, error)     { return g.isGoal(*g.states.At(id)) }

func (g *denseGraph) isGoal(state core.ID) (bool, error) {
	if g.target != nil {
		return isTarget(g.target, state)
	}
	return g.rules.Goal(state), nil
}

func (g *denseGraph) Heuristic(id core.ID) (float64, error) {
	if !g.estimates {
		return 0, nil
	}
	return g.rules.Heuristic(*g.states.At(id)), nil
}

func (g *denseGraph) Find(s core.State) (core.ID, error) {
	if stamp := g.stamps[s.(core.ID)]; stamp >= g.base {
		return core.ID(stamp - g.base), nil
	}
	return core.None, nil
}

func (g *denseGraph) Intern(s core.State) (core.ID, error) { return g.add(s.(core.ID)) }
func (g *denseGraph) Group(id core.ID) (core.ID, error)    { return g.add(g.group(*g.states.At(id))) }

func (g *denseGraph) add(state core.ID) (core.ID, error) {
	if g.stamps[state] < g.base {
		if err := g.states.Append(state); err != nil {
			return core.None, err
		}
		g.stamps[state] = g.base + uint32(g.states.Len()-1)
	}
	return core.ID(g.stamps[state] - g.base), nil
}

func (g *denseGraph) Successors(id, parent core.ID) ([]core.Edge, error) {
	if g.jumps == nil {
		return g.intern(g.rules.Successors(*g.states.At(id), g.edges[:0]))
	}
	if parent != core.None {
		parent = *g.states.At(parent)
	}
	return g.intern(g.jumps.Jumps(*g.states.At(id), parent, g.edges[:0]))
}

func (g *denseGraph) Onward(id, parent core.ID) (edges []core.Edge, all int, err error) {
	if g.onward == nil || parent == core.None {
		edges, err = g.Successors(id, parent)
		return edges, len(edges), err
	}
	edges, all = g.onward.Onward(*g.states.At(id), *g.states.At(parent), g.edges[:0])
	edges, err = g.intern(edges)
	return edges, all, err
}

func (g *denseGraph) Predecessors(id, _ core.ID) ([]core.Edge, error) {
	return g.intern(g.rules.Predecessors(*g.states.At(id), g.edges[:0]))
}

// intern turns the puzzle's numbers into the graph's, in place.
func (g *denseGraph) intern(edges []core.Edge) ([]core.Edge, error) {
	m := g.denseMemory
	if cap(edges) > cap(m.edges) {
		m.edges = edges
	}
	if err := m.states.Reserve(len(edges)); err != nil {
		return nil, err
	}
	stamps, base := m.stamps, m.base
	for i := range edges {
		state := edges[i].To
		stamp := stamps[state]
		if stamp < base {
			stamp = base + uint32(m.states.Len())
			stamps[state] = stamp
			m.states.Add(state)
		}
		edges[i].To = core.ID(stamp - base)
	}
	return edges, nil
}

func (g *denseGraph) Moves(s core.State) ([]core.Move, error) {
	g.edges = g.rules.Successors(s.(core.ID), g.edges[:0])
	moves := make([]core.Move, len(g.edges))
	for i, e := range g.edges {
		moves[i] = core.Move{To: e.To, Index: i, Cost: e.Cost}
	}
	return moves, nil
}

func (g *denseGraph) Between(from, to core.State, out []core.Move) ([]core.Move, error) {
	target := to.(core.ID)
	g.edges = g.rules.Successors(from.(core.ID), g.edges[:0])
	for i, e := range g.edges {
		if e.To == target {
			out = append(out, core.Move{To: to, Index: i, Cost: e.Cost})
		}
	}
	return out, nil
}

func (g *denseGraph) Memory() int64 { return g.account.Held() }
