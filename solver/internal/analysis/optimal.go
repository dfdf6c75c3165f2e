package analysis

import (
	"errors"
	"fmt"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver/internal/search"
)

// optimal is the graph of a puzzle's optimal solutions: the tight edges, which
// keep a route as cheap as any, among the states from which such edges lead to
// a cheapest goal.
//
// It has cycles only where moves are free. A knot is a set of states joined by
// those; elsewhere each state is a knot by itself.
type optimal struct {
	*region
	nodes vec[node]
	order list[core.ID] // the useful states, knot by knot, from the goals to the root

	stack  list[frame]
	probes list[core.ID]
	effort int64 // spent inside knots
}

type node struct {
	// index numbers states as they are found. knot is the least index in the
	// state's knot, once that is settled.
	index, knot int32
	settled     bool
	useful      bool
	onRoute     bool
	probed      bool
	onBest      bool
}

// A frame is a state on a depth-first route, and the edge being tried from it.
type frame struct {
	from      core.ID
	edge, end int32
	tried     bool // an edge within the knot has been followed
	counted   bool // the route so far is part of a solution
}

func (o *optimal) push(id core.ID) {
	first, end := o.edges.of(id)
	if o.isGoal(id) {
		end = first
	}
	o.stack.push(frame{from: id, edge: first - 1, end: end})
}

// errOverestimate is the proof, met by chance, that the heuristic cannot be trusted.
var errOverestimate = errors.New("the heuristic overestimates")

// vouch returns an error if a state's estimate is above the cost of a known
// route from it to a goal, given by the costs before and after that route.
func (r *region) vouch(id core.ID, before, after float64) error {
	if h := r.places.get(id).h; h > 0 && exceeds(before+h, after) {
		return fmt.Errorf("%w at %s, so cheaper solutions may have been missed; mend it, or use dijkstra", errOverestimate, r.label(id))
	}
	return nil
}

// findOptimal uses the heuristic if informed, unless that is seen to overestimate.
func (a *Atlas) findOptimal(informed bool) (*optimal, error) {
	if informed {
		if o, err := a.optimalBy(a.soundEstimate); !errors.Is(err, errOverestimate) {
			return o, err
		}
	}
	return a.optimalBy(noEstimate)
}

func (a *Atlas) optimalBy(estimate func(core.ID) (float64, error)) (*optimal, error) {
	r := a.newRegion(estimate)
	switch err := r.grow(func(f float64) bool { return r.solved && exceeds(f, r.best.value()) }); {
	case err != nil:
		return nil, err
	case !r.solved && r.cut:
		return nil, a.costLimit()
	case !r.solved:
		return nil, search.ErrNoPath
	}
	r.open.free()
	m := a.meter
	o := &optimal{region: r, nodes: newVec[node](m), order: newList[core.ID](m), stack: newList[frame](m), probes: newList[core.ID](m)}
	if err := o.findKnots(); err != nil {
		return nil, err
	}
	for i := range o.order.len {
		id := o.order.get(i)
		if err := r.vouch(id, r.places.get(id).g.value(), r.best.value()); err != nil {
			r.free()
			o.nodes.free()
			return nil, err
		}
	}
	return o, nil
}

func (o *optimal) tight(from core.ID, edge int32) bool {
	to := o.places.get(o.edges.to(edge))
	return to.taken && o.places.get(from).g.plus(o.edges.cost(edge)).ties(to.g)
}

// findKnots is Tarjan's algorithm for strongly connected components.
func (o *optimal) findKnots() error {
	unsettled, found := newList[core.ID](o.meter), int32(0)
	defer unsettled.free()
	enter := func(id core.ID) {
		found++
		*o.nodes.at(id) = node{index: found, knot: found, useful: o.isGoal(id) && o.places.get(id).g.ties(o.best)}
		unsettled.push(id)
		o.push(id)
	}
	learn := func(from *node, to node) {
		from.useful = from.useful || to.useful
		if !to.settled {
			from.knot = min(from.knot, to.knot)
		}
	}
	for enter(root); o.stack.len > 0; {
		if err := o.tick(); err != nil {
			return err
		}
		top := o.stack.top()
		n := o.nodes.at(top.from)
		if top.edge++; top.edge < top.end {
			switch to := o.edges.to(top.edge); {
			case !o.tight(top.from, top.edge):
			case o.nodes.get(to).index == 0:
				enter(to)
			default:
				learn(n, o.nodes.get(to))
			}
			continue
		}
		for n.knot == n.index && !n.settled {
			id := unsettled.pop()
			member := o.nodes.at(id)
			member.knot, member.useful, member.settled = n.knot, n.useful, true
			if n.useful {
				o.order.push(id)
			}
		}
		if o.stack.pop(); o.stack.len > 0 {
			learn(o.nodes.at(o.stack.top().from), *n)
		}
	}
	return nil
}

// maxEffort bounds the edges tried inside knots, where the routes can be too
// many to count in any time.
const maxEffort = 30_000_000

var errKnotted = &limit.Error{Reason: "cycles of zero-cost moves leave too many routes to go through"}

// walk visits every loop-free route of tight edges from a state to the first
// state at which it ends. During a visit the route is on the stack.
func (o *optimal) walk(from core.ID, ends func(core.ID) bool, visit func(end core.ID) error) error {
	o.stack.len = 0
	o.push(from)
	o.nodes.at(from).onRoute = true
	for o.stack.len > 0 {
		if err := o.tick(); err != nil {
			return err
		}
		if o.effort > maxEffort {
			return errKnotted
		}
		top := o.stack.top()
		if top.edge++; top.edge == top.end {
			o.nodes.at(o.stack.pop().from).onRoute = false
			continue
		}
		to := o.edges.to(top.edge)
		n := o.nodes.at(to)
		if !n.useful || n.onRoute || !o.tight(top.from, top.edge) {
			continue
		}
		if ends(to) {
			if err := visit(to); err != nil {
				return err
			}
			continue
		}
		if n.knot == o.nodes.get(top.from).knot {
			// A first try is cheaper than a probe, and going astray once costs little.
			if top.tried && !o.escapes(to) {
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

// escapes reports whether a state can leave its knot without crossing the route.
func (o *optimal) escapes(id core.ID) bool {
	defer func() {
		for o.probes.len > 0 {
			o.nodes.at(o.probes.pop()).probed = false
		}
	}()
	o.probes.push(id)
	o.nodes.at(id).probed = true
	knot := o.nodes.get(id).knot
	for i := int32(0); i < o.probes.len; i++ {
		from := o.probes.get(i)
		for e, end := o.edges.of(from); e < end; e++ {
			o.effort++
			switch n := o.nodes.at(o.edges.to(e)); {
			case !n.useful || n.onRoute || n.probed || !o.tight(from, e):
			case n.knot != knot:
				return true
			default:
				n.probed = true
				o.probes.push(o.edges.to(e))
			}
		}
	}
	return false
}

// errEnough ends a walk at the caller's wish.
var errEnough = errors.New("enough")

// All yields every optimal solution until yield returns false. An Answer's
// slices are good only during the call.
func (a *Atlas) All(informed bool, yield func(search.Answer) bool) error {
	o, err := a.findOptimal(informed)
	if err != nil {
		return err
	}
	return o.each(yield)
}

func (o *optimal) each(yield func(search.Answer) bool) error {
	p, route := player{Atlas: o.Atlas}, []int32(nil)
	o.effort = 0
	err := o.walk(root, o.isGoal, func(core.ID) error {
		o.effort, route = 0, route[:0]
		for i := range o.stack.len {
			route = append(route, o.stack.get(i).edge)
		}
		answer, err := p.play(route)
		if err != nil {
			return err
		}
		answer.Factor, answer.LowerBound = 1, answer.Cost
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
