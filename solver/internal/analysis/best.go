package analysis

import (
	"errors"
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/store"
	"github.com/sextant/sextant/solver/internal/openlist"
)

// A ranking lists loop-free solutions in order of cost, by Yen's method as
// Lawler refined it: those not yet listed are divided into subsets, and listing
// the best of a subset divides the rest of it again.
//
// The puzzle may be endless, so subsets are searched only within the part in the graph, guided
// by the exact distances there. One with nothing below the frontier's f waits, and
// when all wait the graph doubles.
type ranking struct {
	*frontier
	distances *distances
	limit     float64 // the frontier's f, or the cost limit
	whole     bool    // the graph is all that there is

	listed  []listed
	subsets store.Column[subset]
	ready   openlist.Heap // subsets, by a cost that none of their solutions is below
	waiting store.Column[int32]

	marked   int32 // the route whose states are in position
	position store.Column[mark]
	visits   store.Column[visit]
	stamp    int32
	spur     openlist.Heap
}

// A listed solution is the best of its subset.
type listed struct {
	route  []int32
	subset subset
}

// A subset is the solutions that follow a listed route for some edges and then
// leave it, in a way that no listed route does.
type subset struct {
	listed, at int32
	g          float64 // the cost of the shared edges
}

// noRoute is the listed route of the first subset, which holds all solutions.
const noRoute = -1

type mark struct{ route, at int32 } // route counts from 1

// A visit is what the search of one subset knows of a state.
type visit struct {
	g      float64
	stamp  int32
	parent core.ID
	edge   int32
	closed bool
}

// Best yields the loop-free solutions, cheapest first, until yield returns
// false.
func (a *StateGraph) Best(informed bool, yield func(Solution) bool) error {
	if informed {
		k := a.newRanking(a.Estimate)
		if err := k.run(yield); !errors.Is(err, errOverestimate) || len(k.listed) > 0 {
			return err
		}
	}
	return a.newRanking(nil).run(yield)
}

func (a *StateGraph) newRanking(estimate estimator) *ranking {
	m := &a.account
	k := &ranking{
		frontier: a.newFrontier(Cheapest, estimate), subsets: store.NewColumn[subset](m), ready: openlist.Heap{Account: m}, waiting: store.NewColumn[int32](m),
		marked: noRoute, position: store.NewColumn[mark](m), visits: store.NewColumn[visit](m), spur: openlist.Heap{Account: m},
	}
	k.subsets.Push(subset{listed: noRoute})
	k.waiting.Push(0)
	return k
}

func (k *ranking) run(yield func(Solution) bool) error {
	defer k.search.Close()
	for k.waiting.Len() > 0 {
		if k.exhausted {
			return k.costLimit()
		}
		// A limit on expansions leaves a larger graph, which may yet be enough.
		stopped := k.growGraph()
		if stopped != nil && !k.stoppedBetweenExpansions(stopped) {
			return stopped
		}
		if err := k.requeue(); err != nil {
			return err
		}
		for k.ready.Len() > 0 {
			route, err := k.nextRoute()
			if err != nil {
				return err
			}
			if route == nil {
				continue
			}
			answer, err := k.solution(route)
			if err != nil {
				return err
			}
			if k.overCostLimit(answer.Cost) {
				return k.costLimit()
			}
			if core.Cheaper(k.best, answer.Cost) {
				answer.LowerBound = k.best
			}
			if !yield(answer) {
				return nil
			}
			if err := k.attend(); err != nil {
				return err
			}
		}
		if stopped != nil {
			return stopped
		}
	}
	if len(k.listed) == 0 {
		return core.ErrNoPath
	}
	return nil
}

// growGraph grows the graph to its first goal, and after that to twice its size.
func (k *ranking) growGraph() error {
	if !k.solved {
		return k.advance(func() bool { return k.solved })
	}
	steps := k.Expanded + 1
	return k.advance(func() bool { steps--; return steps < 0 })
}

// requeue measures the graph anew, and gives the waiting subsets another chance.
func (k *ranking) requeue() (err error) {
	if k.distances != nil {
		k.distances.Free()
	}
	if k.distances, err = k.goalDistances(); err != nil {
		return err
	}
	k.limit = min(k.nextF, k.maxCost*(1+1e-12), math.MaxFloat64)
	k.whole = k.exhausted && !k.search.Cut()
	queued := k.waiting
	defer queued.Free()
	k.waiting = store.NewColumn[int32](&k.account)
	for i := range int32(queued.Len()) {
		k.enqueue(queued.Get(i))
		if err := k.tick(); err != nil {
			return err
		}
	}
	return nil
}

// Of subsets that tie, one whose cost is exact goes first.
const (
	bounded float32 = iota
	exact
)

// enqueue queues a subset by its most promising first edge.
func (k *ranking) enqueue(index int32) {
	f, bound, stuck := k.subsets.Get(index), math.Inf(1), true
	k.firstEdges(f, func(e int32) {
		stuck = false
		bound = min(bound, k.costThrough(f.g+k.edges.cost(e), k.edges.to(e)))
	})
	switch {
	case atMost(bound, k.limit):
		k.ready.Add(index, bound, bounded)
	case !stuck && !(k.whole && math.IsInf(bound, 1)):
		k.waiting.Push(index)
	}
}

// costThrough returns the least cost of a solution that reaches a state at cost g.
// It is +Inf only if there is none.
func (k *ranking) costThrough(g float64, id core.ID) float64 {
	rest := k.distances.of(id)
	if math.IsInf(rest, 1) {
		return rest
	}
	return min(g+rest, math.MaxFloat64)
}

// firstEdges visits the edges by which a subset may leave its route.
func (k *ranking) firstEdges(f subset, visit func(edge int32)) {
	from := root
	if f.at > 0 {
		from = k.edges.to(k.listed[f.listed].route[f.at-1])
	}
	if f.listed != k.marked {
		k.marked = f.listed
		for at, e := range k.listed[f.listed].route {
			*k.position.Ensure(k.edges.to(e)) = mark{f.listed + 1, int32(at)}
		}
	}
	var used []int32
	for older := f; older.listed != noRoute && older.at == f.at; older = k.listed[older.listed].subset {
		used = append(used, k.listed[older.listed].route[f.at])
	}
	slices.Sort(used)
	for e, end := k.edges.of(from); e < end; e++ {
		if len(used) > 0 && used[0] == e {
			used = used[1:]
		} else if !k.onPrefix(f, k.edges.to(e)) {
			visit(e)
		}
	}
}

// onPrefix reports whether a state is on the shared part of the latest subset given
// to firstEdges.
func (k *ranking) onPrefix(f subset, id core.ID) bool {
	m := k.position.Get(id)
	return m.route == f.listed+1 && m.at < f.at
}

// nextRoute searches the most promising subset. It returns the next solution in order,
// or nil if that subset turns out not to hold it.
func (k *ranking) nextRoute() ([]int32, error) {
	index, _, kind := k.ready.Take()
	f := k.subsets.Get(index)
	goal, hidden, err := k.searchSubset(f)
	if err != nil {
		return nil, err
	}
	if goal == core.None {
		if hidden {
			k.waiting.Push(index)
		}
		return nil, nil
	}
	cost := k.visits.Get(goal).g
	if kind == bounded && k.ready.Len() > 0 {
		if _, rival, _ := k.ready.Least(); !atMost(cost, rival) {
			k.ready.Add(index, cost, exact)
			return nil, nil
		}
	}
	var route []int32
	for id := goal; id != root; id = k.visits.Get(id).parent {
		route = append(route, k.visits.Get(id).edge)
	}
	slices.Reverse(route)
	if f.at > 0 {
		route = slices.Concat(k.listed[f.listed].route[:f.at], route)
	}
	return route, k.divide(f, route, cost)
}

// divide lists the best route of a subset, and makes subsets of the rest.
func (k *ranking) divide(f subset, route []int32, cost float64) error {
	g := 0.0
	for _, e := range route {
		g += k.edges.cost(e)
		if err := k.checkEstimate(k.edges.to(e), g, cost); err != nil {
			return err
		}
	}
	k.listed = append(k.listed, listed{route, f})
	k.account.Charge(4*int64(cap(route)) + 80)
	for rest := (subset{int32(len(k.listed) - 1), f.at, f.g}); int(rest.at) < len(route); rest.at++ {
		k.subsets.Push(rest)
		k.enqueue(int32(k.subsets.Len()) - 1)
		rest.g += k.edges.cost(route[rest.at])
	}
	return k.tick()
}

// searchSubset is A* for the best solution of a subset. If it returns None, hidden says
// whether there may be one beyond the limit.
func (k *ranking) searchSubset(f subset) (goal core.ID, hidden bool, err error) {
	k.stamp++
	k.spur.Clear()
	hidden = !k.whole
	reach := func(parent core.ID, edge int32, g float64) {
		id := k.edges.to(edge)
		if v := k.visits.Get(id); v.stamp == k.stamp && (v.closed || v.g <= g) || k.onPrefix(f, id) {
			return
		}
		if cost := k.costThrough(g, id); atMost(cost, k.limit) {
			*k.visits.Ensure(id) = visit{g: g, stamp: k.stamp, parent: parent, edge: edge}
			k.spur.Add(id, cost, float32(g))
		} else if !math.IsInf(cost, 1) {
			hidden = true
		}
	}
	k.firstEdges(f, func(e int32) { reach(root, e, f.g+k.edges.cost(e)) })
	for k.spur.Len() > 0 {
		if err := k.tick(); err != nil {
			return core.None, false, err
		}
		id, _, _ := k.spur.Take()
		if k.isGoal(id) {
			return id, false, nil
		}
		if v := k.visits.Ensure(id); !v.closed {
			v.closed = true
			for e, end := k.edges.of(id); e < end; e++ {
				reach(id, e, v.g+k.edges.cost(e))
			}
		}
	}
	return core.None, hidden, nil
}
