package analysis

import (
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// An edgeTable holds the edges of many states, end to end. An edge is known by
// its position. It takes four bytes, and eight more if it does not cost 1.
type edgeTable struct {
	spans    vec[span]
	targets  list[core.ID]
	costs    vec[uint64] // each cost's bits XOR those of 1, so that unwritten pages mean 1
	weighted bool        // some move does not cost 1
}

// A span holds the positions of one state's edges.
type span struct{ first, end int32 }

func newEdgeTable(m *meter) edgeTable {
	t := edgeTable{spans: newVec[span](m), targets: newList[core.ID](m), costs: newVec[uint64](m)}
	t.targets.len = 1 // leaves the zero span to mean "not recorded"
	return t
}

func (t *edgeTable) has(id core.ID) bool { return t.spans.get(id).first != 0 }

func (t *edgeTable) of(id core.ID) (first, end int32) {
	s := t.spans.get(id)
	return s.first, s.end
}

func (t *edgeTable) to(edge int32) core.ID { return t.targets.get(edge) }

func (t *edgeTable) cost(edge int32) float64 {
	return math.Float64frombits(t.costs.get(edge) ^ math.Float64bits(1))
}

func (t *edgeTable) set(edge int32, to core.ID, cost float64) {
	*t.targets.at(edge) = to
	if cost != 1 {
		*t.costs.at(edge) = math.Float64bits(cost) ^ math.Float64bits(1)
	}
}

// record keeps those of a state's edges that a search could take.
func (t *edgeTable) record(id core.ID, edges []core.Edge) error {
	first := t.targets.len
	if len(edges) >= math.MaxInt32-int(first) {
		return &limit.Error{Reason: "an analysis cannot hold more than two billion moves"}
	}
	for _, e := range edges {
		if usable(e.Cost) {
			t.set(t.targets.len, e.To, e.Cost)
			t.targets.len++
			t.weighted = t.weighted || e.Cost != 1 && id != root
		}
	}
	*t.spans.at(id) = span{first, t.targets.len}
	return nil
}

// cheapest returns the cheapest edge from one state to another, or 0.
func (t *edgeTable) cheapest(from, to core.ID) (best int32) {
	for e, end := t.of(from); e < end; e++ {
		if t.to(e) == to && (best == 0 || t.cost(e) < t.cost(best)) {
			best = e
		}
	}
	return best
}

func (t *edgeTable) free() {
	t.spans.free()
	t.targets.free()
	t.costs.free()
}

func usable(cost float64) bool { return cost >= 0 && cost <= math.MaxFloat64 }
