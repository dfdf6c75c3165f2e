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
	kept   any
}

// DenseGraph is the Graph of DenseRules.
type DenseGraph struct {
	*denseMemory
	// Jumps, if not nil, gives the successors in place of the rules.
	Jumps core.JumpRules

	rules     core.DenseRules
	onward    core.OnwardRules // the same, or nil
	scratch   *core.Scratch
	estimates bool
	account   limit.Account
}

func openDense(m *core.Model, meter *limit.Meter) (core.Graph, error) {
	g := &DenseGraph{rules: m.Dense.Rules, scratch: m.Dense.Scratch, estimates: m.HasHeuristic}
	g.onward, _ = g.rules.(core.OnwardRules)
	g.account.Budget = meter.Env.Memory
	size := m.Dense.Size
	if err := g.account.Take(4 * int64(size)); err != nil {
		return nil, err
	}
	if g.scratch != nil {
		g.denseMemory, _ = g.scratch.Get().(*denseMemory)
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

// Kept is a place for a search's own memory, to be found there by a later
// search of the same grid or graph.
func (g *DenseGraph) Kept() *any { return &g.kept }

func (g *DenseGraph) Close() {
	g.base += uint32(g.states.Len())
	g.states.Reset(nil)
	if g.scratch != nil {
		g.scratch.Put(g.denseMemory)
	}
	g.denseMemory = nil
	g.account.Close()
}

func (g *DenseGraph) Len() int                          { return g.states.Len() }
func (g *DenseGraph) State(id core.ID) core.State       { return *g.states.At(id) }
func (g *DenseGraph) Adopt(int) error                   { return nil }
func (g *DenseGraph) Goal(id core.ID) (bool, error)     { return g.rules.Goal(*g.states.At(id)), nil }
func (g *DenseGraph) IsGoal(s core.State) (bool, error) { return g.rules.Goal(s.(core.ID)), nil }

func (g *DenseGraph) Heuristic(id core.ID) (float64, error) {
	if !g.estimates {
		return 0, nil
	}
	return g.rules.Heuristic(*g.states.At(id)), nil
}

func (g *DenseGraph) Find(s core.State) (core.ID, error) {
	if stamp := g.stamps[s.(core.ID)]; stamp >= g.base {
		return core.ID(stamp - g.base), nil
	}
	return core.None, nil
}

func (g *DenseGraph) Intern(s core.State) (core.ID, error) {
	edges, err := g.intern(append(g.edges[:0], core.Edge{To: s.(core.ID)}))
	if err != nil {
		return core.None, err
	}
	return edges[0].To, nil
}

func (g *DenseGraph) Successors(id, parent core.ID) ([]core.Edge, error) {
	if g.Jumps == nil {
		return g.intern(g.rules.Successors(*g.states.At(id), g.edges[:0]))
	}
	if parent != core.None {
		parent = *g.states.At(parent)
	}
	return g.intern(g.Jumps.Jumps(*g.states.At(id), parent, g.edges[:0]))
}

// Onward is Successors, but may leave out what the parent has already offered.
// Then it also returns how many there are in all.
func (g *DenseGraph) Onward(id, parent core.ID) (edges []core.Edge, all int, err error) {
	if g.onward == nil || g.Jumps != nil || parent == core.None {
		edges, err = g.Successors(id, parent)
		return edges, 0, err
	}
	edges, all = g.onward.Onward(*g.states.At(id), *g.states.At(parent), g.edges[:0])
	edges, err = g.intern(edges)
	return edges, all, err
}

func (g *DenseGraph) Predecessors(id, _ core.ID) ([]core.Edge, error) {
	return g.intern(g.rules.Predecessors(*g.states.At(id), g.edges[:0]))
}

// intern turns the puzzle's numbers into the graph's, in place.
func (g *DenseGraph) intern(edges []core.Edge) ([]core.Edge, error) {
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

func (g *DenseGraph) Moves(s core.State) ([]core.Move, error) {
	g.edges = g.rules.Successors(s.(core.ID), g.edges[:0])
	moves := make([]core.Move, len(g.edges))
	for i, e := range g.edges {
		moves[i] = core.Move{To: e.To, Index: i, Cost: e.Cost}
	}
	return moves, nil
}

func (g *DenseGraph) Follow(from, to core.State) (core.Move, error) {
	best, target := core.Move{To: to, Index: -1}, to.(core.ID)
	g.edges = g.rules.Successors(from.(core.ID), g.edges[:0])
	for i, e := range g.edges {
		if e.To == target && (best.Index < 0 || e.Cost < best.Cost) {
			best.Index, best.Cost = i, e.Cost
		}
	}
	return best, nil
}

func (g *DenseGraph) Memory() int64 { return g.account.Held() }
