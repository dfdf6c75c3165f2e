package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
	"github.com/sextant/sextant/solver/internal/analysis"
	"github.com/sextant/sextant/solver/internal/openlist"
)

// analyse does some work on the state graph of a puzzle, under the limits.
func analyse(ctx context.Context, model *core.Model, o Options, work func(*analysis.StateGraph) error) (Stats, error) {
	if err := o.check(); err != nil {
		return Stats{}, err
	}
	r := newRun(model, o.meter(ctx), Options{MaxCost: o.MaxCost, Workers: o.Workers})
	defer r.close()
	r.work(ctx, func() (err error) {
		if r.graph, err = store.Open(model, r.meter); err != nil {
			return err
		}
		r.addWorkers()
		graph, err := analysis.Open(model, r.graph, r.meter, r.MaxCost, r.newDriven)
		if err != nil {
			return err
		}
		defer graph.Close()
		err = r.withWorkers(func() error { return work(graph) })
		if memory, spent := errors.AsType[*limit.MemoryError](err); spent {
			return fmt.Errorf("%w; try %s, or more memory", err, cmp.Or(memory.Advice, "a smaller case of the puzzle"))
		}
		return err
	})
	return measured(r.meter), r.err
}

// driven is a bestFirst as an analysis.Search: the analysis tests and expands the
// states that are taken, and may go on past a goal.
type driven struct{ *bestFirst }

func (r *run) newDriven(order analysis.Order, estimate func(core.ID) (float64, error)) analysis.Search {
	own := newRun(r.model, r.meter, r.Options)
	own.graph = withHeuristic{r.graph, estimate}
	b := own.newBestFirst(1, 1, reopenClosed)
	b.estimates, b.adopts = estimate != nil, false
	if order == analysis.Greedy {
		b.gWeight, b.reopening = 0, keepFirst
	}
	if order != analysis.Exhaustive {
		b.open = &heapList{search: b, heap: openlist.Heap{Account: &own.account}}
	}
	return driven{b}
}

func (d driven) Take() (id core.ID, g, f float64, err error) {
	if id, g, err = d.take(); id == core.None {
		return id, 0, math.Inf(1), err
	}
	return id, g, d.priority(d.costs(id, d.nodes.At(id))), err
}

func (d driven) Relax(from core.ID, g float64, edges []core.Edge) error {
	for i, e := range edges {
		// The limit on cost comes before the heuristic, which may call this a dead end.
		if g+e.Cost >= d.MaxCost && d.status(e.To) == Unseen && d.overCostLimit(g+e.Cost) {
			edges[i].Cost = math.Inf(1)
		}
	}
	return d.relaxAll(from, core.None, g, edges)
}

func (d driven) Node(id core.ID) (g, h float64, closed bool) {
	if d.status(id) == Unseen {
		return math.Inf(1), 0, false
	}
	if g, h = d.costs(id, d.nodes.At(id)); d.status(id) == Dead {
		return math.Inf(1), math.Inf(1), false
	}
	return g, h, d.status(id) == Closed
}

func (d driven) Upcoming(yield func(core.ID, float64) bool) { d.upcoming(yield) }

func (d driven) Cut() bool { return d.cut }

func (d driven) Close() {
	d.release()
	d.account.Close()
}

type withHeuristic struct {
	core.Graph
	estimate func(core.ID) (float64, error)
}

func (g withHeuristic) Heuristic(id core.ID) (float64, error) { return g.estimate(id) }

// A heapList is an open list in a plain binary heap, whose order of ties decides
// which of several equal solutions Best gives first. Nothing inspects it.
type heapList struct {
	search *bestFirst
	heap   openlist.Heap
}

func (l *heapList) Push(id core.ID, f, g float64) error {
	l.heap.Add(id, f, float32(l.search.gWeight*g))
	return l.heap.Account.Err()
}

func (l *heapList) Pop() (core.ID, float64, error) {
	if l.heap.Len() == 0 {
		return core.None, 0, nil
	}
	id, _, _ := l.heap.Take()
	return id, l.search.g(id), nil
}

func (*heapList) All(func(core.ID, float64) bool) {}

func (l *heapList) Upcoming(yield func(core.ID, float64) bool) {
	l.heap.Items(func(id int32) bool { return yield(id, l.search.g(id)) })
}
