package analysis

import (
	"errors"
	"fmt"
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// optimal is the graph of a puzzle's optimal solutions: the tight edges, which
// keep a route as cheap as any, among the states from which such edges lead to
// a cheapest goal.
//
// It has cycles only where moves are free. A component is a set of states joined by
// those; elsewhere each state is a component by itself.
type optimal struct {
	*StateGraph
	g     store.Column[exactCost]
	cost  sum // of the solutions
	nodes store.Column[node]
	order store.Column[core.ID] // the useful states, component by component, from the goals to the root

	stack  store.Column[frame]
	probes store.Column[core.ID]
	effort int64 // spent inside components
}

type node struct {
	// index numbers states as they are found. component is the least index in the
	// state's component, once that is settled.
	index, component int32
	settled          bool
	useful           bool
	onRoute          bool
	probed           bool
	onBest           bool
}

// A frame is a state on a depth-first route, and the edge being tried from it.
type frame struct {
	from      core.ID
	edge, end int32
	tried     bool // an edge within the component has been followed
	counted   bool // the route so far is part of a solution
}

func (o *optimal) node(id core.ID) *node { return o.nodes.At(id - root) }

func (o *optimal) push(id core.ID) {
	first, end := o.edges.of(id)
	if o.isGoal(id) {
		end = first
	}
	o.stack.Push(frame{from: id, edge: first - 1, end: end})
}

// errOverestimate is the proof, met by chance, that the heuristic cannot be trusted.
var errOverestimate = errors.New("the heuristic overestimates")

// checkEstimate returns an error if a state's estimate is above the cost of a known
// route from it to a goal, given by the costs before and after that route.
func (f *frontier) checkEstimate(id core.ID, before, after float64) error {
	if _, h, _ := f.search.Node(id); h > 0 && exceeds(before+h, after) {
		return fmt.Errorf("%w at %s, so cheaper solutions may have been missed; mend it, or use dijkstra", errOverestimate, f.label(id))
	}
	return nil
}

// findOptimal uses the heuristic if informed, unless that is seen to overestimate.
func (a *StateGraph) findOptimal(informed bool) (*optimal, error) {
	if informed {
		if o, err := a.optimalBy(a.Estimate); !errors.Is(err, errOverestimate) {
			return o, err
		}
	}
	return a.optimalBy(nil)
}

func (a *StateGraph) optimalBy(estimate estimator) (*optimal, error) {
	f := a.newFrontier(Exhaustive, estimate)
	defer f.search.Close()
	switch err := f.advance(func() bool { return f.solved && exceeds(f.nextF, f.best) }); {
	case err != nil:
		return nil, err
	case !f.solved && f.search.Cut():
		return nil, a.costLimit()
	case !f.solved:
		return nil, core.ErrNoPath
	}
	m := &a.account
	o := &optimal{
		StateGraph: a, g: store.NewColumn[exactCost](m), nodes: store.NewColumn[node](m),
		order: store.NewColumn[core.ID](m), stack: store.NewColumn[frame](m), probes: store.NewColumn[core.ID](m),
	}
	for id := range core.ID(a.graph.Len()) - root {
		o.g.Ensure(id)
		o.nodes.Ensure(id)
		if err := a.tick(); err != nil {
			return nil, err
		}
	}
	if err := o.findCosts(f); err != nil {
		return nil, err
	}
	if err := o.findComponents(); err != nil {
		return nil, err
	}
	for i := range int32(o.order.Len()) {
		id := o.order.Get(i)
		if err := f.checkEstimate(id, o.g.At(id-root).value(), o.cost.value()); err != nil {
			o.g.Free()
			o.nodes.Free()
			return nil, err
		}
	}
	return o, nil
}

// An exactCost is the least cost of reaching a state, if the search closed it.
type exactCost struct {
	sum
	known, queued bool
}

// findCosts adds the costs up again without rounding, to tell ties from near misses.
// It is the Bellman-Ford algorithm, but only over the edges that rounding leaves in
// doubt, so a state is seldom corrected.
func (o *optimal) findCosts(f *frontier) error {
	layer, next, solved := store.NewColumn[core.ID](&o.account), store.NewColumn[core.ID](&o.account), false
	defer layer.Free()
	defer next.Free()
	for layer.Push(root); layer.Len() > 0; layer, next = next, layer {
		for layer.Len() > 0 {
			id := layer.Pop()
			from := o.g.At(id - root)
			if from.queued = false; o.isGoal(id) {
				if !solved || from.less(o.cost) {
					o.cost, solved = from.sum, true
				}
				continue
			}
			for e, end := o.edges.of(id); e < end; e++ {
				id, g := o.edges.to(e), from.plus(o.edges.cost(e))
				to, rounded := o.g.At(id-root), f.cost(id)
				if math.IsInf(rounded, 1) || !(g.value() <= rounded*(1+1e-6)) || to.known && !g.less(to.sum) {
					continue
				}
				if !to.queued {
					next.Push(id)
				}
				*to = exactCost{g, true, true}
			}
			if err := o.tick(); err != nil {
				return err
			}
		}
	}
	return nil
}

// tight reports whether an edge keeps a route as cheap as any.
func (o *optimal) tight(from core.ID, edge int32) bool {
	to := o.g.At(o.edges.to(edge) - root)
	return to.known && o.g.At(from-root).plus(o.edges.cost(edge)).ties(to.sum)
}

// findComponents is Tarjan's algorithm for strongly connected components.
func (o *optimal) findComponents() error {
	unsettled, found := store.NewColumn[core.ID](&o.account), int32(0)
	defer unsettled.Free()
	enter := func(id core.ID) {
		found++
		*o.node(id) = node{index: found, component: found, useful: o.isGoal(id) && o.g.At(id-root).ties(o.cost)}
		unsettled.Push(id)
		o.push(id)
	}
	learn := func(from *node, to node) {
		from.useful = from.useful || to.useful
		if !to.settled {
			from.component = min(from.component, to.component)
		}
	}
	for enter(root); o.stack.Len() > 0; {
		if err := o.tick(); err != nil {
			return err
		}
		top := o.stack.Last()
		n := o.node(top.from)
		if top.edge++; top.edge < top.end {
			switch to := o.edges.to(top.edge); {
			case !o.tight(top.from, top.edge):
			case o.node(to).index == 0:
				enter(to)
			default:
				learn(n, *o.node(to))
			}
			continue
		}
		for n.component == n.index && !n.settled {
			id := unsettled.Pop()
			member := o.node(id)
			member.component, member.useful, member.settled = n.component, n.useful, true
			if n.useful {
				o.order.Push(id)
			}
		}
		if o.stack.Pop(); o.stack.Len() > 0 {
			learn(o.node(o.stack.Last().from), *n)
		}
	}
	return nil
}

// maxEffort bounds the edges tried inside components, where the routes can be too
// many to count in any time.
const maxEffort = 30_000_000

var errTooManyRoutes = &limit.Error{Reason: "cycles of zero-cost moves leave too many routes to go through"}

// walk visits every loop-free route of tight edges from a state to the first
// state at which it ends. During a visit the route is on the stack.
func (o *optimal) walk(from core.ID, ends func(core.ID) bool, visit func(end core.ID) error) error {
	o.stack.Clear()
	o.push(from)
	o.node(from).onRoute = true
	for o.stack.Len() > 0 {
		if err := o.tick(); err != nil {
			return err
		}
		if o.effort > maxEffort {
			return errTooManyRoutes
		}
		top := o.stack.Last()
		if top.edge++; top.edge == top.end {
			o.node(o.stack.Pop().from).onRoute = false
			continue
		}
		to := o.edges.to(top.edge)
		n := o.node(to)
		if !n.useful || n.onRoute || !o.tight(top.from, top.edge) {
			continue
		}
		if ends(to) {
			if err := visit(to); err != nil {
				return err
			}
			continue
		}
		if n.component == o.node(top.from).component {
			// A first try is cheaper than a probe, and going astray once costs little.
			if top.tried && !o.canLeave(to) {
				continue
			}
			first, end := o.edges.of(to)
			top.tried, o.effort = true, o.effort+int64(end-first)
		}
		n.onRoute = true
		o.push(to)
	}
	return nil
}

// canLeave reports whether a state can leave its component without crossing the route.
func (o *optimal) canLeave(id core.ID) bool {
	defer func() {
		for o.probes.Len() > 0 {
			o.node(o.probes.Pop()).probed = false
		}
	}()
	o.probes.Push(id)
	o.node(id).probed = true
	component := o.node(id).component
	for i := int32(0); int(i) < o.probes.Len(); i++ {
		from := o.probes.Get(i)
		for e, end := o.edges.of(from); e < end; e++ {
			o.effort++
			switch n := o.node(o.edges.to(e)); {
			case !n.useful || n.onRoute || n.probed || !o.tight(from, e):
			case n.component != component:
				return true
			default:
				n.probed = true
				o.probes.Push(o.edges.to(e))
			}
		}
	}
	return false
}

// errEnough ends a walk when the caller asks.
var errEnough = errors.New("enough")

// All yields every optimal solution until yield returns false.
func (a *StateGraph) All(informed bool, yield func(Solution) bool) error {
	o, err := a.findOptimal(informed)
	if err != nil {
		return err
	}
	return o.each(yield)
}

func (o *optimal) each(yield func(Solution) bool) error {
	var route []int32
	o.effort = 0
	err := o.walk(root, o.isGoal, func(core.ID) error {
		o.effort, route = 0, route[:0]
		for i := range int32(o.stack.Len()) {
			route = append(route, o.stack.Get(i).edge)
		}
		answer, err := o.solution(route)
		if err != nil {
			return err
		}
		if !yield(answer) {
			return errEnough
		}
		return o.attend()
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}
