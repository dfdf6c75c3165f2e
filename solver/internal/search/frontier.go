package search

import (
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// lists are the memory of a frontier, which one search of a grid or graph
// leaves to the next.
type lists struct {
	tree
	queue queue
	// line is taken from, first in first out, before the queue. It is all of OPEN
	// for bfs, and the present layer for beam.
	line store.Column[core.ID]
}

// A frontier is a search in one direction.
type frontier struct {
	*Run
	lists
	head     int // of line
	open     int64
	backward bool
	// dense is the graph, if that can be asked for only the successors that matter.
	dense *store.DenseGraph

	// f is gWeight*g + hWeight*h.
	gWeight, hWeight float64
	estimates        bool    // call the heuristic
	ceiling          float64 // the cost of the best solution known

	// For bnb a node is a path rather than a state, and ends holds its last state.
	ends   store.Column[core.ID]
	closed store.Column[core.ID] // in order, if Lists is set

	closest  core.ID
	closestH float64
	arrivals []Arrival
}

func (r *Run) newFrontier() *frontier {
	f := &frontier{Run: r, gWeight: 1, ceiling: math.Inf(1), closest: core.None, closestH: math.Inf(1)}
	if dense, ok := r.graph.(*store.DenseGraph); ok && len(r.sides) == 0 {
		if kept, ok := (*dense.Kept()).(*lists); ok {
			f.lists = *kept
		}
		if r.Algorithm == AStar || r.Algorithm == Dijkstra {
			f.dense = dense
		}
	}
	f.use(r.meter, &r.account)
	f.ends.Reset(&r.account)
	f.closed.Reset(&r.account)
	f.backward = len(r.sides) == 1
	if r.informed() {
		f.hWeight = r.Weight
	}
	if r.Algorithm == Greedy {
		f.gWeight = 0
	}
	f.estimates = r.model.HasHeuristic && !f.backward && (r.informed() || r.Approach)
	r.sides = append(r.sides, f)
	return f
}

func (l *lists) use(meter *limit.Meter, a *limit.Account) {
	l.reset(a)
	l.queue.reset(meter, a)
	l.line.Reset(a)
}

func (f *frontier) release() {
	if dense, ok := f.graph.(*store.DenseGraph); ok && !f.backward {
		kept := f.lists
		kept.use(nil, nil)
		*dense.Kept() = &kept
	}
}

// stateOf returns the state at a node.
func (f *frontier) stateOf(id core.ID) core.ID {
	if f.Algorithm == BranchAndBound {
		return *f.ends.At(id)
	}
	return id
}

// seed puts states on OPEN at no cost.
func (f *frontier) seed(states []core.State) error {
	for _, s := range states {
		known := f.graph.Len()
		id, err := f.graph.Intern(s)
		if err == nil {
			err = f.meter.Poll()
		}
		switch {
		case err != nil:
		case f.Algorithm != BranchAndBound:
			if err = f.extend(f.graph.Len()); err == nil && f.status(id) == Unseen {
				_, err = f.add(id, core.None, 0)
			}
		case int(id) == known:
			_, err = f.addPath(id, core.None, 0)
		}
		if err != nil {
			return err
		}
	}
	f.countOpen()
	return nil
}

// take closes the next state on OPEN and returns it, or None.
func (f *frontier) take() (id core.ID, g float64, err error) {
	for {
		var n *node
		if f.head < f.line.Len() {
			id = *f.line.At(core.ID(f.head))
			f.head++
			n, g = f.nodes.At(id), f.g(id)
		} else {
			if id, g, err = f.queue.pop(&f.tree); id == core.None || err != nil {
				return core.None, 0, err
			}
			n = f.nodes.At(id)
		}
		if best, _ := f.costs(id, n); n.status == Open && best == g {
			n.status = Closed
			f.open--
			if f.Lists {
				err = f.closed.Append(id)
			}
			return id, g, err
		}
		if err := f.meter.Poll(); err != nil {
			return core.None, 0, err
		}
	}
}

// expand generates the neighbours of a node, which cost g to reach, and offers
// each its new route.
func (f *frontier) expand(id core.ID, g float64) (edges []core.Edge, err error) {
	if err := f.meter.Expand(); err != nil {
		return nil, err
	}
	if f.Algorithm == BranchAndBound {
		return f.branch(id, g)
	}
	parent := f.nodes.At(id).parent
	all := 0
	switch {
	case f.backward:
		edges, err = f.graph.Predecessors(id, parent)
	case f.dense != nil && f.Watch == nil:
		edges, all, err = f.dense.Onward(id, parent)
	default:
		edges, err = f.graph.Successors(id, parent)
	}
	if err == nil {
		err = f.extend(f.graph.Len())
	}
	if err != nil {
		return nil, err
	}
	f.meter.Generated += int64(max(all, len(edges)))
	if f.Watch != nil {
		return edges, f.watched(id, g, edges, f.offer)
	}
	for i, e := range edges {
		// Most routes are no better than one already known, and end here.
		if e.Cost >= 0 && (e.To == parent || f.wide && f.floats.At(e.To).g <= g+e.Cost) {
			continue
		}
		if _, err := f.offer(id, g, i, e); err != nil {
			return nil, err
		}
	}
	f.countOpen()
	return edges, nil
}

func (f *frontier) countOpen() {
	open := f.open
	if len(f.sides) == 2 {
		open = f.sides[0].open + f.sides[1].open
	}
	f.MaxOpen = max(f.MaxOpen, open)
}

// offer gives a state the route through from, which cost g to reach, if that is
// its first route or a cheaper one.
func (f *frontier) offer(from core.ID, g float64, index int, e core.Edge) (Outcome, error) {
	if !(e.Cost >= 0 && e.Cost <= math.MaxFloat64) {
		return DeadEnd, f.impassable(from, index, e)
	}
	g += e.Cost
	n := f.nodes.At(e.To)
	if n.status == Unseen {
		// The state kept under a key may be one that an earlier route, since cut, led to.
		if err := f.adopt(index); err != nil {
			return 0, err
		}
		return f.add(e.To, from, g)
	}
	old, h := f.costs(e.To, n)
	switch {
	case n.status == Dead:
		return DeadEnd, nil
	case !core.Cheaper(g, old):
		return Dropped, nil
	case f.Algorithm == BreadthFirst || f.Algorithm == Greedy && n.status == Closed:
		return Ignored, nil
	case f.hopeless(g, h):
		return Cut, nil
	}
	if err := f.adopt(index); err != nil {
		return 0, err
	}
	if err := f.set(e.To, n, g, h, f.meter); err != nil {
		return 0, err
	}
	n.parent = from
	outcome := Improved
	if n.status == Closed {
		outcome, n.status = Reopened, Open
		if f.Algorithm == Anytime && f.hWeight > 1 {
			n.status = Deferred
		}
		f.Reopened++
		f.open++
	}
	if n.status == Deferred {
		return outcome, nil
	}
	return outcome, f.queue.push(e.To, f.priority(g, h), g)
}

// impassable returns an error unless a move's cost is +Inf, which forbids it.
func (f *frontier) impassable(from core.ID, index int, e core.Edge) error {
	if e.Cost > 0 {
		return nil
	}
	a, b := f.graph.State(f.stateOf(from)), f.graph.State(e.To)
	if f.backward {
		a, b, index = b, a, -1
	}
	return f.model.BadCost(&f.meter.Env, a, core.Move{To: b, Index: index, Cost: e.Cost})
}

func (f *frontier) adopt(index int) error {
	if !f.model.HasKey || f.Algorithm == Bidirectional {
		return nil
	}
	return f.graph.Adopt(index)
}

func (f *frontier) priority(g, h float64) float64 {
	// The conversions forbid fused arithmetic, so every processor gives one order.
	return float64(f.gWeight*g) + float64(f.hWeight*h)
}

// hopeless reports whether a route cannot lead to a solution that is wanted.
func (f *frontier) hopeless(g, h float64) bool {
	if f.hWeight > 0 {
		g += h
	}
	if g < f.MaxCost && g < f.ceiling*(1-1e-9) {
		return false
	}
	return f.beyond(g) || !core.Cheaper(g, f.ceiling)
}

// add puts an unseen node on OPEN.
func (f *frontier) add(id, parent core.ID, g float64) (_ Outcome, err error) {
	var h float64
	if f.estimates {
		if err := f.meter.Poll(); err != nil {
			return 0, err
		}
		if h, err = f.graph.Heuristic(f.stateOf(id)); err != nil {
			return 0, err
		}
		if !(h >= 0) {
			return 0, f.model.BadEstimate(f.graph.State(f.stateOf(id)), h)
		}
	}
	n := f.nodes.At(id)
	if h > math.MaxFloat64 {
		if f.hWeight > 0 {
			n.parent, n.status = parent, Dead
			return DeadEnd, nil
		}
		h = math.MaxFloat64 // wanted only for a partial path
	}
	if f.hopeless(g, h) {
		return Cut, nil
	}
	if err := f.set(id, n, g, h, f.meter); err != nil {
		return 0, err
	}
	n.parent, n.status = parent, Open
	f.open++
	if f.Approach && (h < f.closestH || h == f.closestH && g < f.g(f.closest)) {
		f.closest, f.closestH = id, h
	}
	if f.Algorithm == BreadthFirst {
		return Added, f.line.Append(id)
	}
	return Added, f.queue.push(id, f.priority(g, h), g)
}

// route returns the states from a start to a node.
func (f *frontier) route(id core.ID) []core.State {
	var states []core.State
	for ; id != core.None; id = f.nodes.At(id).parent {
		states = append(states, f.graph.State(f.stateOf(id)))
	}
	slices.Reverse(states)
	return f.fillJumps(states)
}

// fillJumps puts in the cells that jump point search passed over.
func (f *frontier) fillJumps(points []core.State) []core.State {
	if f.Algorithm != JumpPoint {
		return points
	}
	jumps, cells := f.graph.(*store.DenseGraph).Jumps, append(make([]core.ID, 0, 256), points[0].(core.ID))
	for i, to := range points[1:] {
		cells = append(jumps.Between(points[i].(core.ID), to.(core.ID), cells), to.(core.ID))
	}
	states := make([]core.State, len(cells))
	for i, cell := range cells {
		states[i] = cell
	}
	return states
}

func (f *frontier) nearest() []core.State {
	if f.closest == core.None {
		return nil
	}
	return f.route(f.closest)
}
