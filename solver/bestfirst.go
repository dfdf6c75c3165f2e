package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/store"
	"github.com/sextant/sextant/solver/internal/analysis"
	"github.com/sextant/sextant/solver/internal/openlist"
)

// bestFirst is the search behind every algorithm but IDA*. The run's graph keeps
// the states, a tree keeps the best known route to each, and an open list orders
// those that wait. An algorithm chooses the open list and a rule for reopening.
type bestFirst struct {
	*run
	*lists
	open      openlist.List
	reopening reopening
	// The priority of a state is f = gWeight×g + hWeight×h.
	gWeight, hWeight float64
	// A solution costs at most guarantee times the optimum, unless that is 0.
	guarantee   float64
	provesBound bool // no solution costs less than the f of a state taken
	estimates   bool // call the heuristic
	adopts      bool // keep the very state that the best route leads to, where a key merges several

	// These serve one or two algorithms each, and are zero for the rest.
	ratesNew  bool                            // the open list asks for the facts of each new state, and whether it is a goal
	known     *analysis.Routes                // records the edges, for a shortener
	backward  bool                            // follow the predecessors
	pruning   core.DenseGraph                 // gives only the successors that matter
	fillRoute func([]core.State) []core.State // puts in the states that an edge passes over
	// Where a node is a path rather than a state, ends holds its last state, and relax
	// takes the place of keepCheaper.
	ends  *store.Column[core.ID]
	relax func(from core.ID, g float64, index int, e core.Edge) (Outcome, error)

	waiting       int64                 // states on OPEN
	edges         []core.Edge           // of the latest expansion
	upperBound    float64               // the cost of the best solution known
	plainlyWithin float64               // a lower g+h is within that and MaxCost, however it is rounded
	closed        store.Column[core.ID] // in order, if the run lists them
	nearest       core.ID               // the node with the least estimate, for a partial path
	nearestH      float64
}

// A reopening says what a cheaper route does to a state that already has one.
type reopening uint8

const (
	keepFirst    reopening = iota // nothing
	improveOpen                   // it replaces the route of an open state
	reopenClosed                  // and of a closed one, which goes back on OPEN
	deferClosed                   // or which is deferred, until the algorithm queues it
)

// step takes the best open state, and visits it.
func (b *bestFirst) step() error {
	id, g, err := b.take()
	if err != nil {
		return err
	}
	if id == core.None {
		return b.exhausted()
	}
	if b.provesBound {
		if _, h := b.costs(id, b.nodes.At(id)); g+b.hWeight*h > b.lowerBound {
			b.lowerBound = g + b.hWeight*h
		}
	}
	return b.visit(id, g)
}

// take closes the next state on OPEN and returns it, or None.
func (b *bestFirst) take() (core.ID, float64, error) {
	for {
		id, g, err := b.open.Pop()
		if id == core.None || err != nil {
			return core.None, 0, err
		}
		n := b.nodes.At(id)
		if best, _ := b.costs(id, n); n.status == Open && best == g {
			n.status = Closed
			if b.waiting--; b.listsClosed {
				err = b.closed.Append(id)
			}
			return id, g, err
		}
		if err := b.meter.Poll(); err != nil {
			return core.None, 0, err
		}
	}
}

// visit ends the search if a state is a goal, and otherwise expands it.
func (b *bestFirst) visit(id core.ID, g float64) error {
	if b.parallel != nil && b.parallel.Due(id) {
		b.holdRound(id)
	}
	goal, err := b.graph.Goal(b.stateOf(id))
	if err != nil {
		return err
	}
	if !goal {
		return b.expand(id, g)
	}
	if b.watch != nil {
		b.watch(Expansion[core.State]{Node: b.view(id), Goal: true})
	}
	return b.accept(b.route(id), g, b.guarantee)
}

// expand gets the neighbours of a node that cost g to reach, and relaxes the edges.
func (b *bestFirst) expand(id core.ID, g float64) (err error) {
	if !b.meter.TryExpand() {
		if err := b.meter.Expand(); err != nil {
			return err
		}
	}
	parent, all := b.nodes.At(id).parent, 0
	switch {
	case b.pruning != nil && b.watch == nil:
		b.edges, all, err = b.pruning.Onward(id, parent)
	case b.backward:
		b.edges, err = b.graph.Predecessors(id, parent)
	case b.ends != nil:
		b.edges, err = b.graph.Successors(b.stateOf(id), core.None)
	default:
		b.edges, err = b.graph.Successors(id, parent)
	}
	if err != nil {
		return err
	}
	if b.known != nil {
		b.recordEdges(id)
	}
	b.meter.Generated += int64(max(all, len(b.edges)))
	return b.relaxAll(id, parent, g, b.edges)
}

// relaxAll offers each neighbour of a node, in order, the route through it.
func (b *bestFirst) relaxAll(id, parent core.ID, g float64, edges []core.Edge) error {
	if b.ends == nil {
		if err := b.extend(b.graph.Len()); err != nil {
			return err
		}
	}
	if b.watch != nil {
		return b.relaxWatched(id, g, edges)
	}
	for i, e := range edges {
		var err error
		switch {
		case b.relax != nil:
			_, err = b.relax(id, g, i, e)
		case e.Cost >= 0 && (e.To == parent || b.usesFloats && b.floats.At(e.To).G <= g+e.Cost):
			// Most routes are no better than one already known, and end here.
		default:
			_, err = b.keepCheaper(id, g, i, e)
		}
		if err != nil {
			return err
		}
	}
	b.countOpen()
	return nil
}

// keepCheaper gives a state the route through from, which cost g to reach, if that
// is its first route or a cheaper one.
func (b *bestFirst) keepCheaper(from core.ID, g float64, index int, e core.Edge) (Outcome, error) {
	if !(e.Cost >= 0 && e.Cost <= math.MaxFloat64) {
		return DeadEnd, b.checkForbidden(from, index, e)
	}
	g += e.Cost
	n := b.nodes.At(e.To)
	if n.status == Unseen {
		// The state kept under a key may be one that an earlier route, since cut, led to.
		if err := b.adopt(index); err != nil {
			return 0, err
		}
		return b.add(e.To, from, g)
	}
	old, h := b.costs(e.To, n)
	switch {
	case n.status == Dead:
		return DeadEnd, nil
	case !core.Cheaper(g, old):
		return Dropped, nil
	case b.reopening == keepFirst || b.reopening == improveOpen && n.status == Closed:
		return Ignored, nil
	case b.outOfBounds(g, h):
		return Cut, nil
	}
	if err := b.adopt(index); err != nil {
		return 0, err
	}
	if err := b.set(e.To, n, g, h, b.meter); err != nil {
		return 0, err
	}
	n.parent = from
	outcome := Improved
	if n.status == Closed {
		if outcome, n.status = Reopened, Open; b.reopening == deferClosed {
			n.status = deferred
		}
		b.meter.Reopened++
		b.waiting++
	}
	if n.status == deferred {
		return outcome, nil
	}
	return outcome, b.open.Push(e.To, b.priority(g, h), g)
}

// add puts an unseen node on OPEN.
func (b *bestFirst) add(id, parent core.ID, g float64) (_ Outcome, err error) {
	var h float64
	if b.estimates {
		if err := b.meter.Poll(); err != nil {
			return 0, err
		}
		if h, err = b.graph.Heuristic(b.stateOf(id)); err != nil {
			return 0, err
		}
		if !(h >= 0) {
			return 0, b.model.BadEstimate(b.graph.State(b.stateOf(id)), h)
		}
	}
	n := b.nodes.At(id)
	if h > math.MaxFloat64 {
		if b.hWeight > 0 {
			n.parent, n.status = parent, Dead
			return DeadEnd, nil
		}
		h = math.MaxFloat64 // wanted only for a partial path
	}
	if b.outOfBounds(g, h) {
		return Cut, nil
	}
	if err := b.set(id, n, g, h, b.meter); err != nil {
		return 0, err
	}
	n.parent, n.status = parent, Open
	b.waiting++
	if b.Partial && !b.backward {
		b.noteNearest(id, g, h)
	}
	return Added, b.open.Push(id, b.priority(g, h), g)
}

func (b *bestFirst) noteNearest(id core.ID, g, h float64) {
	if dense := b.model.Dense; dense != nil && dense.Distance != nil {
		h = dense.Distance(b.graph.State(b.stateOf(id)).(core.ID))
	}
	if h < b.nearestH || h == b.nearestH && g < b.g(b.nearest) {
		b.nearest, b.nearestH = id, h
	}
}

func (b *bestFirst) priority(g, h float64) float64 {
	// The conversions forbid fused arithmetic, so every processor gives one order.
	return float64(b.gWeight*g) + float64(b.hWeight*h)
}

// outOfBounds reports whether a route cannot lead to a solution that is wanted. Most
// searches have no bound, and this much is inlined.
func (b *bestFirst) outOfBounds(g, h float64) bool {
	return g+h >= b.plainlyWithin && b.beyondBounds(g, h)
}

func (b *bestFirst) beyondBounds(g, h float64) bool {
	if b.hWeight > 0 {
		g += h
	}
	return b.overCostLimit(g) || !core.Cheaper(g, b.upperBound)
}

// setUpperBound notes the cost of the best solution known.
func (b *bestFirst) setUpperBound(cost float64) {
	b.upperBound, b.plainlyWithin = cost, min(b.MaxCost, cost*(1-1e-9))
}

// checkForbidden returns an error unless a move's cost is +Inf, which forbids it.
func (b *bestFirst) checkForbidden(id core.ID, index int, e core.Edge) error {
	if e.Cost > 0 {
		return nil
	}
	from, to := b.graph.State(b.stateOf(id)), b.graph.State(e.To)
	if b.backward {
		from, to, index = to, from, -1
	}
	return b.model.BadCost(&b.meter.Env, from, core.Move{To: to, Index: index, Cost: e.Cost})
}

func (b *bestFirst) adopt(index int) error {
	if !b.adopts {
		return nil
	}
	return b.graph.Adopt(index)
}

// stateOf returns the state at a node.
func (b *bestFirst) stateOf(id core.ID) core.ID {
	if b.ends != nil {
		return *b.ends.At(id)
	}
	return id
}

// waits reports whether an entry of the open list is up to date.
func (b *bestFirst) waits(id core.ID, g float64) bool { return b.status(id) == Open && b.g(id) == g }

// discard takes a state off OPEN unexpanded. It keeps its route, since it may be
// the parent of others from an earlier visit, and a cheaper one reopens it.
func (b *bestFirst) discard(id core.ID) {
	b.nodes.At(id).status = Closed
	b.waiting--
}

// route returns the states from a start to a node, or nil for None.
func (b *bestFirst) route(id core.ID) []core.State {
	var states []core.State
	for ; id != core.None; id = b.nodes.At(id).parent {
		states = append(states, b.graph.State(b.stateOf(id)))
	}
	if slices.Reverse(states); b.fillRoute != nil && states != nil {
		return b.fillRoute(states)
	}
	return states
}

func (b *bestFirst) nearestRoute() []core.State { return b.route(b.nearest) }

func (b *bestFirst) advance(n int) error {
	for ; n > 0 && !b.done; n-- {
		if err := b.takeOne(); err != nil {
			return err
		}
	}
	return nil
}

// newBestFirst returns a search of the run's graph whose open list is the queue.
func (r *run) newBestFirst(gWeight, hWeight float64, rule reopening) *bestFirst {
	b := &bestFirst{
		run: r, reopening: rule, gWeight: gWeight, hWeight: hWeight,
		guarantee: max(hWeight, 1), provesBound: gWeight == 1 && hWeight <= 1,
		estimates: r.model.HasHeuristic && (hWeight > 0 || r.Partial), adopts: r.model.HasKey,
		upperBound: math.Inf(1), plainlyWithin: r.MaxCost, closed: store.NewColumn[core.ID](&r.account), nearest: core.None, nearestH: math.Inf(1),
	}
	if b.lists, _ = r.listPool().Get().(*lists); b.lists == nil {
		b.lists = new(lists)
	}
	b.reset(r.meter, &r.account)
	b.open, r.sides, r.advice = &b.queue, append(r.sides, b), memoryAdvice(r.model, hWeight > 0)
	return b
}

// start hands the run to an algorithm's step, and puts the starts on OPEN.
func (b *bestFirst) start(step func() error) error {
	b.searcher, b.takeOne = b, step
	b.addWorkers()
	return b.addStarts(b.model.Starts)
}

func (b *bestFirst) addStarts(states []core.State) error {
	for _, s := range states {
		id, err := b.graph.Intern(s)
		if err = cmp.Or(err, b.meter.Poll(), b.extend(b.graph.Len())); err == nil && b.status(id) == Unseen {
			_, err = b.add(id, core.None, 0)
		}
		if err != nil {
			return err
		}
	}
	b.countOpen()
	return nil
}
