package search

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
)

// An Outcome is what became of a route to a state.
type Outcome uint8

// The outcomes, which package solver describes.
const (
	Added Outcome = iota
	Improved
	Reopened
	Dropped
	Ignored
	Cut
	Loop
	DeadEnd
)

// A Node is a state and a route to it.
type Node struct {
	State, Parent core.State
	HasParent     bool
	G, H, F       float64
	Status        Status
	Backward      bool
	Via           core.ID // the parent's node
}

// An Expansion is a state taken, and what became of its successors.
type Expansion struct {
	Node
	Goal     bool
	Arrivals []Arrival
}

// An Arrival is a route that an expansion made.
type Arrival struct {
	Node
	Step    Step
	Outcome Outcome
	Rival   Node // the route that the state had before, if any
	Bound   float64
}

// view describes a node that is not unseen.
func (f *frontier) view(id core.ID) Node {
	n := f.nodes.At(id)
	g, h := f.costs(id, n)
	if n.status == Dead {
		g, h = math.Inf(1), math.Inf(1)
	}
	v := f.describe(f.stateOf(id), n.parent, g, h)
	if v.Status = n.status; v.Status == Deferred {
		v.Status = Open
	}
	return v
}

func (f *frontier) describe(state, parent core.ID, g, h float64) Node {
	v := Node{State: f.graph.State(state), G: g, F: g, Backward: f.backward, Via: parent}
	if parent != core.None {
		v.Parent, v.HasParent = f.graph.State(f.stateOf(parent)), true
	}
	switch {
	case f.hWeight > 0 && h > math.MaxFloat64:
		v.H, v.F = h, h
	case f.hWeight > 0:
		v.H, v.F = h, f.priority(g, h)
	case f.Algorithm == BreadthFirst:
		v.F = 0
		for ; parent != core.None; parent = f.nodes.At(parent).parent {
			v.F++
		}
	}
	return v
}

// watched is the loop of expand, with a report to the watcher.
func (f *frontier) watched(id core.ID, g float64, edges []core.Edge, offer func(core.ID, float64, int, core.Edge) (Outcome, error)) error {
	x := Expansion{Node: f.view(id), Arrivals: f.arrivals[:0]}
	var names core.Names
	if !f.backward && f.Algorithm != JumpPoint {
		var err error
		if names, err = f.model.MoveNames(&f.meter.Env, x.State); err != nil {
			return err
		}
	}
	for i, e := range edges {
		a := Arrival{Step: Step{i, names.At(i), e.Cost}, Bound: min(f.ceiling, f.MaxCost)}
		if f.Algorithm != BranchAndBound && f.status(e.To) != Unseen {
			a.Rival = f.view(e.To)
		}
		var err error
		if a.Outcome, err = offer(id, g, i, e); err != nil {
			return err
		}
		h, err := f.estimateOf(e.To)
		if err != nil {
			return err
		}
		a.Node = f.describe(e.To, id, g+e.Cost, h)
		if a.Outcome <= Reopened {
			a.Status = Open
		}
		x.Arrivals = append(x.Arrivals, a)
	}
	f.countOpen()
	f.arrivals = x.Arrivals
	f.Watch(x)
	return f.meter.Poll()
}

// estimateOf returns the h of a state, even if its route was not kept.
func (f *frontier) estimateOf(id core.ID) (float64, error) {
	if f.hWeight == 0 {
		return 0, nil
	}
	if f.status(id) == Unseen {
		return f.graph.Heuristic(id)
	}
	if f.status(id) == Dead {
		return math.Inf(1), nil
	}
	_, h := f.costs(id, f.nodes.At(id))
	return h, nil
}

// OpenLen returns the number of states on OPEN.
func (r *Run) OpenLen() (n int64) {
	for _, f := range r.sides {
		n += f.open
	}
	return n
}

// ClosedLen returns the number of states that Closed yields.
func (r *Run) ClosedLen() (n int64) {
	for _, f := range r.sides {
		for range f.closedIDs() {
			n++
		}
	}
	return n
}

// Open yields OPEN in the order that it would be taken.
func (r *Run) Open() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for _, f := range r.sides {
			lined := map[core.ID]bool{}
			for i := f.head; i < f.line.Len(); i++ {
				id := *f.line.At(core.ID(i))
				if r.Algorithm == Beam {
					lined[id] = true
				}
				if f.status(id) == Open && !yield(f.view(id)) {
					return
				}
			}
			for e := range f.queue.all() {
				if f.status(e.id) == Open && f.g(e.id) == e.g && !lined[e.id] && !yield(f.view(e.id)) {
					return
				}
			}
			for id := core.ID(0); r.Algorithm == Anytime && int(id) < f.nodes.Len(); id++ {
				if f.status(id) == Deferred && !yield(f.view(id)) {
					return
				}
			}
		}
	}
}

// Closed yields CLOSED in the order that its states were first taken.
func (r *Run) Closed() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for _, f := range r.sides {
			for id := range f.closedIDs() {
				if !yield(f.view(id)) {
					return
				}
			}
		}
	}
}

func (f *frontier) closedIDs() iter.Seq[core.ID] {
	return func(yield func(core.ID) bool) {
		listed := make([]bool, f.nodes.Len())
		for i := range core.ID(f.closed.Len()) {
			id := *f.closed.At(i)
			if f.status(id) == Closed && !listed[id] && !yield(id) {
				return
			}
			listed[id] = true
		}
	}
}

// Lookup returns the best known route to a state. Its status is Unseen if there
// is none.
func (r *Run) Lookup(ctx context.Context, s core.State) (Node, error) {
	if len(r.sides) == 0 {
		return Node{State: s, Via: core.None}, nil
	}
	defer r.meter.Aside(ctx)()
	state, err := r.graph.Find(s)
	if err != nil {
		return Node{}, err
	}
	for _, f := range r.sides {
		id := state
		if r.Algorithm == BranchAndBound {
			id = f.cheapestPath(state)
		}
		if f.status(id) != Unseen {
			return f.view(id), nil
		}
	}
	return Node{State: s, Via: core.None}, nil
}

func (f *frontier) cheapestPath(end core.ID) core.ID {
	best := core.None
	for id := range core.ID(f.nodes.Len()) {
		if f.stateOf(id) == end && f.status(id) != Unseen && (best == core.None || f.g(id) < f.g(best)) {
			best = id
		}
	}
	return best
}

// Ancestors returns the best known route to the parent of a node, from its start.
func (r *Run) Ancestors(via core.ID, backward bool) []Node {
	if d, ok := r.engine.(*deepening); ok {
		return d.ancestors(via)
	}
	if len(r.sides) == 0 {
		return nil
	}
	f := r.sides[0]
	if backward {
		f = r.sides[len(r.sides)-1]
	}
	var route []Node
	for id := via; f.status(id) != Unseen; id = f.nodes.At(id).parent {
		route = append(route, f.view(id))
	}
	slices.Reverse(route)
	return route
}
