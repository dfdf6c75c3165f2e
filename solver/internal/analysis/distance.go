package analysis

import (
	"math"

	"github.com/sextant/sextant/internal/core"
)

// distances are the costs from states to their nearest goals, by the moves in
// an atlas. They are true if it is complete, and upper bounds if not.
type distances struct {
	costs vec[uint64] // each cost's bits XOR those of +Inf, so that unwritten means no route
	next  vec[core.ID]
}

const infBits = 0x7FF << 52

func (d *distances) of(id core.ID) float64 { return math.Float64frombits(d.costs.get(id) ^ infBits) }

func (d *distances) set(id core.ID, cost float64, next core.ID) {
	*d.costs.at(id), *d.next.at(id) = math.Float64bits(cost)^infBits, next
}

func (d *distances) free() {
	d.costs.free()
	d.next.free()
}

// measure searches backwards from the goals found so far.
func (a *Atlas) measure() (*distances, error) {
	d := &distances{newVec[uint64](a.meter), newVec[core.ID](a.meter)}
	if a.goals.len == 0 {
		return d, nil
	}
	back, err := a.reversed()
	if err != nil {
		return nil, err
	}
	defer back.free()
	open := newQueue(a.meter)
	defer open.free()
	// Where all moves cost the same, states arrive in order and need no heap.
	add, take, head := open.add, open.take, int32(0)
	if !a.edges.weighted {
		add, take = open.push, func() entry { head++; return open.get(head - 1) }
	}
	for i := range a.goals.len {
		d.set(a.goals.get(i), 0, core.None)
		add(entry{item: a.goals.get(i)})
	}
	for head < open.len {
		if err := a.tick(); err != nil {
			return nil, err
		}
		near := take()
		if near.key > d.of(near.item) {
			continue
		}
		for e, end := back.of(near.item); e < end; e++ {
			if from, cost := back.to(e), min(near.key+back.cost(e), math.MaxFloat64); cost < d.of(from) {
				d.set(from, cost, near.item)
				add(entry{key: cost, item: from})
			}
		}
	}
	return d, nil
}

// reversed returns the atlas's moves, listed under the states that they lead to.
func (a *Atlas) reversed() (*edgeTable, error) {
	back, states := newEdgeTable(a.meter), core.ID(a.graph.Len())
	_, first := a.edges.of(root)
	for e := first; e < a.edges.targets.len; e++ {
		if err := a.tick(); err != nil {
			return nil, err
		}
		back.spans.at(a.edges.to(e)).end++
	}
	for id := range states {
		s, first := back.spans.at(id), back.targets.len
		back.targets.len += s.end
		*s = span{first, first}
	}
	for from := range states {
		if err := a.tick(); err != nil {
			return nil, err
		}
		for e, end := a.edges.of(from); e < end; e++ {
			s := back.spans.at(a.edges.to(e))
			back.set(s.end, from, a.edges.cost(e))
			s.end++
		}
	}
	return &back, nil
}
