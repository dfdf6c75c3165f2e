package store

import (
	"iter"
	"math"
	"runtime"
	"time"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// A Parallel is a Graph whose workers call the rules in advance.
//
// The search runs as it would alone. Now and then it holds a round, in which the
// graph does not change and every worker generates the successors of states that are
// soon to be expanded. When the search asks for those, they need only be committed.
// Whatever no worker has answered, because it was not foreseen or ended in an error or
// a side effect, goes to the search's own rules. So no answer depends on the workers.
type Parallel interface {
	core.Graph
	// Due is told each state that the search is about to expand, and reports whether
	// it is time for a round.
	Due(core.ID) bool
	// Round has the workers expand the first of some states, given with their estimates.
	Round(Plan, iter.Seq2[core.ID, float64])
	// Resume lets there be rounds until Pause, which leaves no worker running. Both
	// belong within one period of the meter.
	Resume()
	Pause()
}

// A Plan says which calls a search makes, beside Successors.
type Plan struct {
	Estimates bool // Heuristic, of each new state
	TestsNew  bool // Goal, of each new state and not of the one to be expanded
	Features  bool // Features, of each new state
	Twice     bool // every call, to see whether the answer is the same
	// Whole adds Predecessors, and moves Heuristic from the new states to the one expanded.
	Whole bool
	// If HWeight is not 0, the search goes straight on to a successor that is no worse
	// by GWeight×g + HWeight×h, and so do the workers.
	GWeight, HWeight float64
}

// A sharedGraph is a Graph of states of type S, with keys of type K, that can commit
// what another goroutine has generated.
type sharedGraph[S, K any] interface {
	core.Graph
	HadSideEffect() bool
	// These are safe for concurrent use while the graph does not change.
	stateAt(core.ID) S
	locate(successors []emitted[S, K], edges []core.Edge)
	newGenerator(*core.Model, *limit.Meter) (generator[S, K], error)

	reserve(n int) error
	intern(*emitted[S, K]) (core.ID, error)
	replace(core.ID, S) error
}

// WithWorkers returns a graph with up to n workers, which start once the meter has run
// for the delay. It returns nil if the rules are too cheap to share out, or cannot
// tell when they have a side effect.
func WithWorkers(g core.Graph, m *core.Model, meter *limit.Meter, n int, delay time.Duration) Parallel {
	if g, ok := g.(interface {
		withWorkers(*core.Model, *limit.Meter, int, time.Duration) Parallel
	}); ok {
		return g.withWorkers(m, meter, n, delay)
	}
	return nil
}

func (g *byteGraph) withWorkers(m *core.Model, meter *limit.Meter, n int, delay time.Duration) Parallel {
	if g.speculative == nil {
		return nil
	}
	// A script waits for nothing, so more instances than cores would only take memory.
	return newParallel(g, m, meter, min(n, max(runtime.GOMAXPROCS(0), 2)), delay)
}

func (g *valueGraph[S, K]) withWorkers(m *core.Model, meter *limit.Meter, n int, delay time.Duration) Parallel {
	return newParallel(g, m, meter, n, delay)
}

type parallelGraph[S, K any] struct {
	sharedGraph[S, K]
	pool  workerPool[S, K]
	pace  pace
	ready map[core.ID]*expansion[S, K]

	edges   []core.Edge      // of the latest request,
	current *expansion[S, K] // which a worker answered unless this is nil
	repeat  request          // current answers this once more, if it is not zero
	// fresh holds the successors that current added to the graph, from the ID firstFresh on.
	fresh      []*successor[S, K]
	firstFresh core.ID
}

// A request is a call of Successors or Predecessors.
type request struct {
	id                core.ID
	forward, backward bool
}

func newParallel[S, K any](g sharedGraph[S, K], m *core.Model, meter *limit.Meter, n int, delay time.Duration) Parallel {
	return &parallelGraph[S, K]{sharedGraph: g, pool: workerPool[S, K]{graph: g, model: m, meter: meter, size: n, delay: delay}}
}

func (p *parallelGraph[S, K]) Resume() { p.pool.resumed = true }
func (p *parallelGraph[S, K]) Pause()  { p.pool.pause() }

func (p *parallelGraph[S, K]) Close() {
	p.pool.close()
	p.sharedGraph.Close()
}

func (p *parallelGraph[S, K]) Due(id core.ID) bool {
	if !p.pace.step() || p.ready[id] != nil {
		return false
	}
	if p.HadSideEffect() || !p.pool.usable() {
		p.pool.close()
		p.ready, p.pace.wait = nil, math.MaxInt64
		return false
	}
	if p.pool.available() < 2 {
		p.pace.postpone()
		return false
	}
	due := p.pace.due(p.pool.meter.Elapsed())
	if left := int64(len(p.ready)); !due && left > 0 && p.pace.wait-p.pace.steps > 4*left {
		p.forget() // looking for these few would slow every step of the wait
	}
	return due
}

// forget drops the expansions that are ready.
func (p *parallelGraph[S, K]) forget() {
	for _, x := range p.ready {
		x.recycle()
	}
	p.ready = map[core.ID]*expansion[S, K]{}
}

func (p *parallelGraph[S, K]) Round(plan Plan, upcoming iter.Seq2[core.ID, float64]) {
	size, seen := p.pace.nextSize(len(p.pool.workers)), 0
	if p.ready == nil || len(p.ready) > maxReady*len(p.pool.workers) {
		p.forget()
	}
	jobs := p.pool.jobs[:0]
	for id, h := range upcoming {
		if len(p.ready) == 0 || p.ready[id] == nil {
			jobs = append(jobs, job[S, K]{id: id, h: h})
		}
		if seen++; len(jobs) == size || seen == 2*size {
			break
		}
	}
	p.pace.record(p.pool.run(plan, jobs))
	for _, j := range jobs {
		if j.result != nil {
			p.ready[j.id] = j.result
		}
	}
}

// accept reports whether a worker's answer can stand for a call of the search's own
// rules, and if so counts the inner searches that it took.
func (p *parallelGraph[S, K]) accept(c call) bool {
	return c.made && !p.HadSideEffect() && (c.inner == limit.Counts{} || p.pool.meter.Absorb(c.inner))
}

// successorAt returns what a worker knew of a state that the latest expansion added.
func (p *parallelGraph[S, K]) successorAt(id core.ID) *successor[S, K] {
	if i := uint(id - p.firstFresh); i < uint(len(p.fresh)) {
		return p.fresh[i]
	}
	return nil
}

func (p *parallelGraph[S, K]) Goal(id core.ID) (bool, error) {
	if s := p.successorAt(id); s != nil && p.accept(s.goal.call) {
		return s.goal.value, nil
	}
	if x := p.ready[id]; x != nil && p.accept(x.goal.call) {
		return x.goal.value, nil
	}
	return p.sharedGraph.Goal(id)
}

func (p *parallelGraph[S, K]) Heuristic(id core.ID) (float64, error) {
	if s := p.successorAt(id); s != nil && p.accept(s.h.call) {
		return s.h.value, nil
	}
	if x := p.ready[id]; x != nil && p.accept(x.h.call) {
		return x.h.value, nil
	}
	return p.sharedGraph.Heuristic(id)
}

func (p *parallelGraph[S, K]) Successors(id, parent core.ID) ([]core.Edge, error) {
	x := p.ready[id]
	if x != nil {
		delete(p.ready, id)
		p.pace.used++
	}
	return p.neighbours(request{id: id, forward: true}, parent, x)
}

func (p *parallelGraph[S, K]) Predecessors(id, parent core.ID) ([]core.Edge, error) {
	var back *expansion[S, K]
	if x := p.ready[id]; x != nil {
		back, x.back = x.back, nil
	}
	return p.neighbours(request{id: id, backward: true}, parent, back)
}

// neighbours answers a request from a worker's expansion, unless that is nil.
func (p *parallelGraph[S, K]) neighbours(r request, parent core.ID, x *expansion[S, K]) (_ []core.Edge, err error) {
	repeated := r == p.repeat
	if p.repeat = (request{}); repeated && p.accept(p.current.call) {
		return p.edges, nil
	}
	p.current.recycle()
	p.current, p.fresh = x, p.fresh[:0]
	if x != nil && p.accept(x.call) {
		if p.pool.plan.Twice {
			p.repeat = r
		}
		return p.commit(x)
	}
	x.recycle()
	if p.current = nil; r.forward {
		p.edges, err = p.sharedGraph.Successors(r.id, parent)
	} else {
		p.edges, err = p.sharedGraph.Predecessors(r.id, parent)
	}
	return p.edges, err
}

// commit interns, in order, the successors that the graph did not hold during the round.
func (p *parallelGraph[S, K]) commit(x *expansion[S, K]) ([]core.Edge, error) {
	if err := p.reserve(len(x.edges)); err != nil {
		return nil, err
	}
	p.edges, p.firstFresh = x.edges, core.ID(p.Len())
	for i := range x.successors {
		s := &x.successors[i]
		if x.edges[s.index].To != core.None {
			continue
		}
		to, err := p.intern(&s.emitted)
		if err != nil {
			return nil, err
		}
		if x.edges[s.index].To = to; int(to-p.firstFresh) == len(p.fresh) {
			if p.fresh = append(p.fresh, s); s.next != nil {
				p.ready[to], s.next = s.next, nil
			}
		}
	}
	return p.edges, nil
}

// Adopt forgets what the workers knew of the state that it replaces.
func (p *parallelGraph[S, K]) Adopt(index int) error {
	id := p.edges[index].To
	fresh := p.successorAt(id)
	if !p.pool.model.HasKey || fresh != nil && int(fresh.index) == index {
		return nil
	}
	p.ready[id].recycle()
	delete(p.ready, id)
	if p.current == nil {
		return p.sharedGraph.Adopt(index)
	}
	s := &p.current.successors[index] // with a key, they are all kept
	if fresh != nil {
		p.fresh[id-p.firstFresh] = s
	}
	return p.replace(id, s.state)
}
