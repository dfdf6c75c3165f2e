package draw

import (
	"context"
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
	"github.com/sextant/sextant/solver"
)

// A recorder makes a recording of a search. Its first error ends the recording.
type recorder struct {
	*recording
	picture *Picture
	search  *solver.Search[core.State]
	meter   *limit.Meter
	err     error
	stop    context.CancelFunc

	current    int32 // the node last taken
	markedOpen int64 // how many nodes have the order onOpen
	// For the log, latest is the expansion last watched and latestPath the way to it.
	latest     expansion
	latestPath string

	// These are for a network that grows with the search.
	states        core.Graph // tells states apart just as the search does
	nodes         map[nodeKey]int32
	edgeNumbers   map[edge]int32
	perPath       bool // the algorithm keeps every path to a state apart
	bidirectional bool // a second tree grows back from the goals
}

// A nodeKey tells the nodes of a growing network apart.
type nodeKey struct {
	state    core.ID
	parent   int32 // none, unless paths are kept apart
	backward bool
}

func (p *Picture) newRecorder(ctx context.Context, search *solver.Search[core.State], o solver.Options) (*recorder, error) {
	r := &recorder{
		recording: &recording{options: o, algorithm: o.Algorithm.String(), network: p.graph}, picture: p, search: search,
		meter: limit.NewMeter(limit.Limits{MaxMemory: o.MaxMemory}),
	}
	err := r.meter.Start(ctx)
	if p.format == HTML {
		r.log = p.newStepLog()
	}
	switch {
	case err != nil || p.solutionOnly() && p.grid == nil:
	case p.grid != nil:
		if err = r.meter.Env.Memory.Take(4 * int64(p.grid.cells())); err == nil {
			r.order = make([]int32, p.grid.cells())
		}
	case p.graph != nil:
		r.order = make([]int32, len(p.graph.nodes))
	default:
		r.network, r.nodes, r.edgeNumbers = &network{tree: p.format != Dot, directed: p.format == Dot}, map[nodeKey]int32{}, map[edge]int32{}
		r.perPath = r.network.tree && o.Algorithm.Has(core.KeepsPathsApart)
		r.bidirectional = r.network.tree && o.Algorithm == solver.Bidirectional
		r.states, err = store.Open(&p.model, r.meter)
	}
	if err != nil {
		r.meter.Stop()
		return nil, err
	}
	return r, nil
}

func (r *recorder) close() {
	if r.states != nil {
		r.states.Close()
	}
	r.meter.Stop()
}

// runSearch runs the search to its end.
func (r *recorder) runSearch(ctx context.Context) error {
	ctx, r.stop = context.WithCancel(ctx)
	defer r.stop()
	if r.picture.solutionOnly() {
		r.search.Step(ctx, math.MaxInt)
		return nil
	}
	for start := range r.search.Open() {
		r.addEvent(reached, r.number(start, none), start, none, none)
	}
	r.search.Watch(r.watch)
	if r.log != nil {
		r.runLogged(ctx)
	}
	r.search.Step(ctx, math.MaxInt)
	if r.markSetAside(); r.log != nil && r.err == nil && r.log.Steps[len(r.log.Steps)-1].Number < r.steps {
		r.logStep(&r.latest)
		if last := &r.log.Steps[len(r.log.Steps)-1]; r.cut { // the search has moved on
			last.Open, last.Closed = nil, nil
		}
	}
	return r.err
}

// runLogged advances a step at a time while the log has room, so that the lists
// are read just where open and closed would read them.
func (r *recorder) runLogged(ctx context.Context) {
	r.logStep(nil)
	for done := false; !done && !r.log.full() && !r.cut; {
		before := r.steps
		if done = r.search.Step(ctx, 1); r.err != nil {
			return
		}
		if r.markSetAside(); r.steps > before {
			r.logStep(&r.latest)
		}
	}
}

// markSetAside finds the nodes that have left OPEN without being taken.
func (r *recorder) markSetAside() {
	if !r.options.Algorithm.Has(core.SetsStatesAside) || r.cut || r.err != nil {
		return
	}
	open := map[int32]bool{}
	for n := range r.search.Open() {
		open[r.number(n, none)] = true
	}
	for node, order := range r.order {
		if order == onOpen && !open[int32(node)] {
			r.addEvent(removed, int32(node), searchNode{}, none, none)
		}
	}
	if r.log != nil {
		r.log.work += int64(len(r.order)/16 + 20*len(open))
	}
}

// check reports whether all is well, and if not ends the search.
func (r *recorder) check(err error) bool {
	if err != nil && r.err == nil {
		r.err = err
		r.stop()
	}
	return r.err == nil
}

func (r *recorder) watch(x expansion) {
	if r.exceedsLimits(x) {
		return
	}
	from, parent := none, none
	switch {
	case r.perPath:
		for _, n := range r.search.Route(x.Node) {
			from, parent = r.number(n, from), from
		}
	case x.HasParent && r.picture.grid == nil:
		parent = r.number(searchNode{State: x.Parent, Backward: x.Backward}, none)
		fallthrough
	default:
		from = r.number(x.Node, none)
	}
	r.addEvent(taken, from, x.Node, parent, none)
	if r.current, r.latest, r.latestPath = from, x, ""; r.log != nil && r.picture.model.View.Graph != nil && (x.Goal || !r.log.full()) {
		r.latestPath = r.pathTo(x.Node)
	}
	for _, a := range x.Successors {
		kept := a.Outcome == solver.Added || a.Outcome == solver.Improved || a.Outcome == solver.Reopened
		if r.reopened = r.reopened || a.Outcome == solver.Reopened; !kept && r.picture.format != Dot {
			continue
		}
		to := r.number(a.Node, from)
		if r.err != nil {
			return
		}
		via := r.addEdge(from, to, a, x.Backward)
		// Some algorithms add a state again by another route, or from the other end.
		if kept && (a.Outcome != solver.Added || r.perPath || r.order[to] == 0) {
			r.addEvent(reached, to, a.Node, from, via)
		}
	}
}

// exceedsLimits reports whether an expansion is more than the picture holds. A page
// then shows what came before, and a grid still the area scanned.
func (r *recorder) exceedsLimits(x expansion) bool {
	format, what := r.picture.format, ""
	switch {
	case r.states != nil && r.network.tree && len(r.order)+r.countNewNodes(x) > maxTreeStates:
		what = term.Count(maxTreeStates) + " states"
	case r.states != nil && len(r.order)+r.countNewNodes(x) > maxDotStates:
		what = term.Count(maxDotStates) + " states"
	case r.states != nil && len(r.network.edges)+len(x.Successors) > maxEdges:
		what = term.Count(maxEdges) + " moves"
	case len(r.events) > maxEvents || len(r.events) > maxLabelledEvents && r.picture.labelled():
		what = term.Plural(r.steps, "step")
	default:
		return false
	}
	if r.cut = true; format == HTML {
		r.search.Watch(nil)
		return true
	}
	advice := "--max-nodes 20 draws its beginning, and .html shows the solution of any search"
	if r.picture.model.View.Grid != nil {
		advice = "draw it as .png"
	}
	r.check(tooLarge("the search passes the %s that %s holds; %s", what, format, advice))
	return true
}

// countNewNodes returns the most nodes that an expansion can add.
func (r *recorder) countNewNodes(x expansion) (n int) {
	for _, a := range x.Successors {
		if a.Outcome == solver.Added || !r.network.tree && a.Rival.Status == solver.Unseen {
			n++
		}
	}
	return n
}

func (r *recorder) addEvent(kind eventKind, node int32, n searchNode, parent, via int32) {
	if r.err != nil {
		return
	}
	if !r.options.Algorithm.Has(core.UsesHeuristic) {
		n.H = noEstimate
	}
	if r.order[node] == onOpen {
		r.markedOpen--
	}
	switch kind {
	case taken:
		r.steps = min(r.steps, math.MaxInt32-1) + 1
		r.order[node] = r.steps
	case reached:
		r.order[node] = onOpen
		r.markedOpen++
	case removed:
		r.order[node] = setAside
	}
	if f := r.picture.format; f != PNG && f != characters && r.check(r.meter.Env.Memory.Take(int64(unsafe.Sizeof(event{})))) {
		r.events = append(r.events, event{kind, node, parent, via, n.G, n.H})
	}
}

// number returns the node or cell of a state, which it adds if need be.
func (r *recorder) number(n searchNode, parent int32) int32 {
	if r.states == nil {
		return r.picture.number(n.State)
	}
	at := r.keyOf(n.State, parent, n.Backward)
	if number, known := r.nodes[at]; known || r.err != nil {
		return number
	}
	goal, err := r.states.Goal(at.state)
	r.check(err)
	r.nodes[at] = int32(len(r.order))
	r.order = append(r.order, 0)
	added := r.newNode(n.State)
	added.start, added.goal = !n.HasParent && !n.Backward, goal
	r.network.nodes = append(r.network.nodes, added)
	return r.nodes[at]
}

// find returns the node or cell that a successor of the current node has, or none.
func (r *recorder) find(a arrival) int32 {
	if r.states == nil {
		return r.picture.number(a.State)
	}
	if number, known := r.nodes[r.keyOf(a.State, r.current, a.Backward)]; known {
		return number
	}
	return none
}

func (r *recorder) keyOf(s core.State, parent int32, backward bool) nodeKey {
	id, err := r.states.Intern(s)
	if r.check(err); !r.perPath {
		parent = none
	}
	return nodeKey{id, parent, backward && r.bidirectional}
}

// newNode returns a node with the board of a state if that is small, or else
// with its label.
func (r *recorder) newNode(s core.State) node {
	const tallest, widest = 20, 60
	if p := r.picture; p.model.View.Show != nil && p.model.Dense == nil {
		lines, err := boardLines(&p.model.View, &r.meter.Env, s)
		fits := len(lines) <= tallest && term.Widest(lines...) <= widest
		switch {
		case !r.check(err) || !fits || strings.TrimSpace(strings.Join(lines, "")) == "":
		case len(lines) == 1 && p.model.View.Palette == nil:
			return node{lines: lines}
		default:
			return node{lines: lines, board: p.boards.add(lines)}
		}
	}
	return node{lines: wrap(r.picture.name(s))}
}

// addEdge returns the edge of a growing network that an arrival came by.
func (r *recorder) addEdge(from, to int32, a arrival, backward bool) int32 {
	if r.states == nil {
		return none
	}
	e := edge{from: from, to: to, cost: a.Move.Cost, label: term.Label(a.Move.Name)}
	if backward && !r.bidirectional {
		e.from, e.to = to, from
	}
	switch {
	case e.label == "" || r.picture.model.View.Graph != nil: // a graph names a move by where it leads
		e.label = shortCost(e.cost)
	case e.cost != 1:
		e.label += " (" + shortCost(e.cost) + ")"
	}
	return numberIn(&r.network.edges, r.edgeNumbers, e)
}

// finish adds the path.
func (r *recorder) finish(result Result) error {
	if r.order == nil && r.states == nil {
		return nil
	}
	if r.states == nil {
		for _, s := range result.Path {
			r.path = append(r.path, r.picture.number(s))
		}
		return nil
	}
	statuses, last, rest := r.statuses(), none, result.Path
	for i, s := range result.Path {
		n, found := r.nodes[r.keyOf(s, last, false)]
		if r.bidirectional && (!found || statuses[n].parent != last) {
			break
		}
		if rest = result.Path[i:]; found {
			r.path, last = append(r.path, n), n
		}
	}
	for _, s := range rest {
		if n, found := r.nodes[r.keyOf(s, none, true)]; found && r.bidirectional {
			r.path = append(r.path, n)
		}
	}
	if r.network.tree {
		r.prune(statuses)
	}
	return r.err
}

// prune leaves each node of a tree the edge of its best route. The solution
// keeps its own, even if anytime has since found others. A page also keeps the
// edges of earlier routes, to show at the steps when they were the best.
func (r *recorder) prune(statuses []nodeStatus) {
	tried := r.network.edges
	for i := 1; i < len(r.path) && !r.bidirectional && !r.cut; i++ {
		if from, to := r.path[i-1], r.path[i]; statuses[to].parent != from {
			// A shortened solution may have moves that the search never tried.
			if via := slices.IndexFunc(tried, func(e edge) bool { return e.from == from && e.to == to }); via >= 0 {
				statuses[to].via = int32(via)
			}
		}
	}
	r.network.edges = nil
	for _, m := range statuses {
		if m.via != none {
			r.network.edges = append(r.network.edges, tried[m.via])
		}
	}
	for _, e := range tried {
		if via := statuses[e.to].via; r.log != nil && via != none && tried[via].from != e.from {
			e.replaced = true
			r.network.edges = append(r.network.edges, e)
		}
	}
}
