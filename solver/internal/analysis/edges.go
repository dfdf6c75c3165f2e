package analysis

import (
	"math"
	"sort"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// An edgeTable holds the edges of many states, end to end. An edge is known by
// its position. It takes four bytes, and eight more if it does not cost 1.
type edgeTable struct {
	spans    store.Column[span]
	targets  store.Column[core.ID]
	costs    store.Column[uint64] // each cost's bits XOR those of 1, so that unwritten ones mean 1
	weighted bool                 // some move does not cost 1
}

// A span holds the positions of one state's edges.
type span struct{ first, end int32 }

func newEdgeTable(m *limit.Account) edgeTable {
	return edgeTable{spans: store.NewColumn[span](m), targets: store.NewColumn[core.ID](m), costs: store.NewColumn[uint64](m)}
}

func (t *edgeTable) has(id core.ID) bool { return t.spans.Get(id-root).first != 0 }

func (t *edgeTable) of(id core.ID) (first, end int32) {
	s := t.spans.Get(id - root)
	return s.first, s.end
}

func (t *edgeTable) span(id core.ID) *span { return t.spans.Ensure(id - root) }

func (t *edgeTable) len() int32 { return int32(t.targets.Len()) }

// appendTo appends the edges of a state.
func (t *edgeTable) appendTo(edges []core.Edge, id core.ID) []core.Edge {
	for e, end := t.of(id); e < end; e++ {
		edges = append(edges, core.Edge{To: t.to(e), Cost: t.cost(e)})
	}
	return edges
}

func (t *edgeTable) to(edge int32) core.ID { return *t.targets.At(edge) }

func (t *edgeTable) cost(edge int32) float64 {
	return math.Float64frombits(t.costs.Get(edge) ^ math.Float64bits(1))
}

func (t *edgeTable) set(edge int32, to core.ID, cost float64) {
	*t.targets.Ensure(edge) = to
	if cost != 1 {
		*t.costs.Ensure(edge) = math.Float64bits(cost) ^ math.Float64bits(1)
	}
}

// record keeps those of a state's edges that a search could take.
func (t *edgeTable) record(id core.ID, edges []core.Edge) error {
	t.targets.Ensure(0) // leaves the zero span to mean "not recorded"
	first := t.len()
	if len(edges) >= math.MaxInt32-int(first) {
		return &limit.Error{Reason: "an analysis cannot hold more than two billion moves"}
	}
	for _, e := range edges {
		if usable(e.Cost) {
			if t.targets.Push(e.To); e.Cost != 1 {
				t.set(t.len()-1, e.To, e.Cost)
				t.weighted = t.weighted || id != root
			}
		}
	}
	*t.span(id) = span{first, t.len()}
	return nil
}

// cheapest returns the cheapest edge from one state to another, or 0, and its cost,
// or +Inf. The edges must have been recorded in order of target and then of cost.
func (t *edgeTable) cheapest(from, to core.ID) (edge int32, cost float64) {
	first, end := t.of(from)
	e := first + int32(sort.Search(int(end-first), func(i int) bool { return t.to(first+int32(i)) >= to }))
	if e == end || t.to(e) != to {
		return 0, math.Inf(1)
	}
	return e, t.cost(e)
}

func (t *edgeTable) Free() {
	t.spans.Free()
	t.targets.Free()
	t.costs.Free()
}

func usable(cost float64) bool { return cost >= 0 && cost <= math.MaxFloat64 }
