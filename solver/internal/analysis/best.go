package analysis

import (
	"errors"
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver/internal/search"
)

// A ranking lists loop-free solutions in order of cost, by Yen's method as
// Lawler refined it: those not yet listed are divided into forks, and listing
// the best of a fork divides the rest of it again.
//
// The puzzle may be endless, so forks are searched only within a region, guided
// by the exact distances there. One with nothing below the horizon waits, and
// when all wait the region doubles.
type ranking struct {
	*region
	distances *distances
	limit     float64 // the horizon, or the cost limit
	whole     bool    // the region is all that there is

	listed  []listed
	forks   list[fork]
	ready   queue // forks, by a cost that none of their solutions is below
	waiting list[int32]

	marked   int32 // the route whose states are in position
	position vec[mark]
	visits   vec[visit]
	stamp    int32
	spur     queue
}

// A listed solution is the best of its fork.
type listed struct {
	route []int32
	fork  fork
}

// A fork is the solutions that follow a listed route for some edges and then
// leave it, in a way that no listed route does.
type fork struct {
	listed, at int32
	g          float64 // the cost of the shared edges
}

// noRoute is the listed route of the first fork, which holds all solutions.
const noRoute = -1

type mark struct{ route, at int32 } // route counts from 1

// A visit is what the search of one fork knows of a state.
type visit struct {
	g      float64
	stamp  int32
	parent core.ID
	edge   int32
	closed bool
}

// Best yields the loop-free solutions, cheapest first, until yield returns
// false. An Answer's slices are good only during the call.
func (a *Atlas) Best(informed bool, yield func(search.Answer) bool) error {
	if informed {
		k := a.newRanking(a.soundEstimate)
		if err := k.run(yield); !errors.Is(err, errOverestimate) || len(k.listed) > 0 {
			return err
		}
		k.free()
	}
	return a.newRanking(noEstimate).run(yield)
}

func (a *Atlas) newRanking(estimate func(core.ID) (float64, error)) *ranking {
	m := a.meter
	k := &ranking{
		region: a.newRegion(estimate), forks: newList[fork](m), ready: newQueue(m), waiting: newList[int32](m),
		marked: noRoute, position: newVec[mark](m), visits: newVec[visit](m), spur: newQueue(m),
	}
	k.forks.push(fork{listed: noRoute})
	k.waiting.push(0)
	return k
}

func (k *ranking) run(yield func(search.Answer) bool) error {
	p := player{Atlas: k.Atlas}
	for k.waiting.len > 0 {
		if k.open.len == 0 {
			return k.costLimit()
		}
		// A limit on expansions leaves a larger region, which may yet be enough.
		stopped := k.widen()
		if stopped != nil && !k.orderly(stopped) {
			return stopped
		}
		if err := k.wake(); err != nil {
			return err
		}
		for k.ready.len > 0 {
			route, err := k.next()
			if err != nil {
				return err
			}
			if route == nil {
				continue
			}
			answer, err := p.play(route)
			if err != nil {
				return err
			}
			if k.tooDear(answer.Cost) {
				return k.costLimit()
			}
			answer.LowerBound = k.best.value()
			if !core.Cheaper(answer.LowerBound, answer.Cost) {
				answer.Factor, answer.LowerBound = 1, answer.Cost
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
		return search.ErrNoPath
	}
	return nil
}

// widen grows the region to its first goal, and after that to twice its size.
func (k *ranking) widen() error {
	if !k.solved {
		return k.grow(func(float64) bool { return k.solved })
	}
	steps := k.Expanded + 1
	return k.grow(func(float64) bool { steps--; return steps < 0 })
}

// wake measures the region anew, and gives the waiting forks another chance.
func (k *ranking) wake() (err error) {
	if k.distances != nil {
		k.distances.free()
	}
	if k.distances, err = k.measure(); err != nil {
		return err
	}
	k.limit = min(k.horizon(), k.maxCost*(1+1e-12), math.MaxFloat64)
	k.whole = k.open.len == 0 && !k.cut
	woken := k.waiting
	defer woken.free()
	k.waiting = newList[int32](k.meter)
	for i := range woken.len {
		k.offer(woken.get(i))
		if err := k.tick(); err != nil {
			return err
		}
	}
	return nil
}

// Of forks that tie, one whose cost is exact goes first.
const (
	exact float32 = iota
	bounded
)

// offer queues a fork by its most promising first edge.
func (k *ranking) offer(index int32) {
	f, bound, stuck := k.forks.get(index), math.Inf(1), true
	k.firstEdges(f, func(e int32) {
		stuck = false
		bound = min(bound, k.through(f.g+k.edges.cost(e), k.edges.to(e)))
	})
	switch {
	case atMost(bound, k.limit):
		k.ready.add(entry{bound, bounded, index})
	case !stuck && !(k.whole && math.IsInf(bound, 1)):
		k.waiting.push(index)
	}
}

// through returns the least cost of a solution that reaches a state at cost g.
// It is +Inf only if there is none.
func (k *ranking) through(g float64, id core.ID) float64 {
	rest := k.distances.of(id)
	if math.IsInf(rest, 1) {
		return rest
	}
	return min(g+rest, math.MaxFloat64)
}

// firstEdges visits the edges by which a fork may leave its route.
func (k *ranking) firstEdges(f fork, visit func(edge int32)) {
	from := root
	if f.at > 0 {
		from = k.edges.to(k.listed[f.listed].route[f.at-1])
	}
	if f.listed != k.marked {
		k.marked = f.listed
		for at, e := range k.listed[f.listed].route {
			*k.position.at(k.edges.to(e)) = mark{f.listed + 1, int32(at)}
		}
	}
	var used []int32
	for older := f; older.listed != noRoute && older.at == f.at; older = k.listed[older.listed].fork {
		used = append(used, k.listed[older.listed].route[f.at])
	}
	slices.Sort(used)
	for e, end := k.edges.of(from); e < end; e++ {
		if len(used) > 0 && used[0] == e {
			used = used[1:]
		} else if !k.behind(f, k.edges.to(e)) {
			visit(e)
		}
	}
}

// behind reports whether a state is on the shared part of the latest fork given
// to firstEdges.
func (k *ranking) behind(f fork, id core.ID) bool {
	m := k.position.get(id)
	return m.route == f.listed+1 && m.at < f.at
}

// next searches the most promising fork. It returns the next solution in order,
// or nil if that fork turns out not to hold it.
func (k *ranking) next() ([]int32, error) {
	taken := k.ready.take()
	f := k.forks.get(taken.item)
	goal, hidden, err := k.search(f)
	if err != nil {
		return nil, err
	}
	if goal == core.None {
		if hidden {
			k.waiting.push(taken.item)
		}
		return nil, nil
	}
	cost := k.visits.get(goal).g
	if taken.tie == bounded && k.ready.len > 0 && !atMost(cost, k.ready.least().key) {
		k.ready.add(entry{cost, exact, taken.item})
		return nil, nil
	}
	var route []int32
	for id := goal; id != root; id = k.visits.get(id).parent {
		route = append(route, k.visits.get(id).edge)
	}
	slices.Reverse(route)
	if f.at > 0 {
		route = slices.Concat(k.listed[f.listed].route[:f.at], route)
	}
	return route, k.divide(f, route, cost)
}

// divide lists the best route of a fork, and makes forks of the rest.
func (k *ranking) divide(f fork, route []int32, cost float64) error {
	g := 0.0
	for _, e := range route {
		g += k.edges.cost(e)
		if err := k.vouch(k.edges.to(e), g, cost); err != nil {
			return err
		}
	}
	k.listed = append(k.listed, listed{route, f})
	k.take(4*int64(cap(route)) + 80)
	for rest := (fork{int32(len(k.listed) - 1), f.at, f.g}); int(rest.at) < len(route); rest.at++ {
		k.forks.push(rest)
		k.offer(k.forks.len - 1)
		rest.g += k.edges.cost(route[rest.at])
	}
	return k.tick()
}

// search is A* for the best solution of a fork. If it returns None, hidden says
// whether there may be one beyond the limit.
func (k *ranking) search(f fork) (goal core.ID, hidden bool, err error) {
	k.stamp++
	k.spur.len, hidden = 0, !k.whole
	reach := func(parent core.ID, edge int32, g float64) {
		id := k.edges.to(edge)
		if v := k.visits.get(id); v.stamp == k.stamp && (v.closed || v.g <= g) || k.behind(f, id) {
			return
		}
		if cost := k.through(g, id); atMost(cost, k.limit) {
			*k.visits.at(id) = visit{g: g, stamp: k.stamp, parent: parent, edge: edge}
			k.spur.add(entry{cost, -float32(g), id})
		} else if !math.IsInf(cost, 1) {
			hidden = true
		}
	}
	k.firstEdges(f, func(e int32) { reach(root, e, f.g+k.edges.cost(e)) })
	for k.spur.len > 0 {
		if err := k.tick(); err != nil {
			return core.None, false, err
		}
		id := k.spur.take().item
		if k.isGoal(id) {
			return id, false, nil
		}
		if v := k.visits.at(id); !v.closed {
			v.closed = true
			for e, end := k.edges.of(id); e < end; e++ {
				reach(id, e, v.g+k.edges.cost(e))
			}
		}
	}
	return core.None, hidden, nil
}
