package store

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// A workerPool opens the workers of a Parallel, and runs its rounds.
//
// Workers draw on a budget of their own, and are dismissed when the search needs the
// room. So a search that fits its limit alone also fits with them.
type workerPool[S, K any] struct {
	graph sharedGraph[S, K]
	model *core.Model
	meter *limit.Meter // the search's
	size  int
	delay time.Duration

	budget  limit.Budget
	workers []*worker[S, K]
	opening chan *worker[S, K] // is not nil while more are being opened
	resumed bool
	pausing atomic.Bool
	failed  atomic.Bool // a worker has met an error or a side effect, or a round has taken too long

	plan  Plan
	jobs  []job[S, K]
	taken atomic.Int64
}

// A job is a state to expand, with its estimate.
type job[S, K any] struct {
	id     core.ID
	h      float64
	result *expansion[S, K]
}

// A callback may never return from a state that the search would not have reached.
// So a round is given up once it has taken as long as the search so far, and at least this.
const minPatience = time.Second

// With a worker on every core, the garbage collector would wait some 10 ms for a turn,
// and storing a pointer is slower for as long as it waits.
const yieldInterval = 250 * time.Microsecond

var errDismissed = errors.New("the worker is no longer wanted")

// usable reports whether the workers can go on.
func (p *workerPool[S, K]) usable() bool {
	return !p.failed.Load() && p.budget.Used() <= p.meter.Env.Memory.Room()
}

// available returns the number of workers that are ready. Loading a script can be
// slow, so they are opened in the background, while the search goes on.
func (p *workerPool[S, K]) available() int {
	if !p.resumed || p.meter.Elapsed() < p.delay {
		return 0
	}
	if p.opening == nil && len(p.workers) < p.size {
		if p.budget.Limit == 0 {
			p.budget.Limit = p.meter.Env.Memory.Room() / 2
		}
		p.opening = make(chan *worker[S, K], p.size)
		go p.open(p.opening, p.size-len(p.workers), p.graph.State(0))
		// Most open at once, and are worth a short wait.
		for timeout, waiting := time.After(time.Millisecond), true; waiting && len(p.workers) < 2; {
			select {
			case w := <-p.opening:
				waiting = p.add(w)
			case <-timeout:
				waiting = false
			}
		}
	}
	for len(p.opening) > 0 {
		p.add(<-p.opening)
	}
	return len(p.workers)
}

func (p *workerPool[S, K]) add(w *worker[S, K]) bool {
	if w != nil {
		p.workers = append(p.workers, w)
	}
	return w != nil
}

// open sends up to n workers, each of which has loaded its rules by expanding a state.
func (p *workerPool[S, K]) open(opened chan<- *worker[S, K], n int, state core.State) {
	defer close(opened)
	for range n {
		meter := limit.Detached(p.interrupted, &p.budget)
		g, err := p.graph.newGenerator(p.model, meter)
		if err != nil {
			return
		}
		w := &worker[S, K]{
			generator: g, graph: p.graph, keyed: p.model.HasKey, meter: meter, account: limit.Account{Budget: &p.budget}, followed: map[uint64]bool{},
		}
		w.Speculate(true)
		if !succeeds(func() error { _, err := w.Moves(state); return err }) || p.pausing.Load() {
			w.close()
			return
		}
		opened <- w
	}
}

// succeeds reports whether f returns nil. What went wrong does not matter: if the
// search comes to the same call, it will meet the same error or panic itself.
func succeeds(f func() error) bool {
	defer func() { _ = recover() }()
	return f() == nil
}

func (p *workerPool[S, K]) interrupted() error {
	if p.pausing.Load() || p.failed.Load() {
		return errDismissed
	}
	return p.meter.Env.Interrupted()
}

// run holds a round. The search's own goroutine is one of the workers.
func (p *workerPool[S, K]) run(plan Plan, jobs []job[S, K]) (r round) {
	if p.plan, p.jobs = plan, jobs; len(jobs) < 2 {
		return r
	}
	began := time.Now()
	defer limit.NewWatchdog(max(minPatience, p.meter.Elapsed()), func() { p.failed.Store(true) }).Stop()
	p.taken.Store(0)
	var busy atomic.Int64
	work := func(w *worker[S, K]) {
		began := time.Now()
		if !succeeds(func() error { return p.work(w) }) {
			p.failed.Store(true)
		}
		busy.Add(int64(time.Since(began)))
	}
	var group sync.WaitGroup
	workers := p.workers[:min(len(p.workers), len(jobs))]
	for _, w := range workers[1:] {
		group.Go(func() { work(w) })
	}
	work(workers[0])
	group.Wait()
	for _, w := range workers {
		r.made += w.made
	}
	r.jobs, r.busy, r.took = len(jobs), time.Duration(busy.Load()), time.Since(began)
	return r
}

// work does jobs until none is left or the meter wants attention. It takes them a
// few at a time, and fewer toward the end, so that the workers finish together.
func (p *workerPool[S, K]) work(w *worker[S, K]) error {
	w.plan, w.made = p.plan, 0
	clear(w.followed)
	yielded := time.Now()
	for total := int64(len(p.jobs)); ; {
		n := min(max((total-p.taken.Load())/int64(4*len(p.workers)), 1), 16)
		end := p.taken.Add(n)
		if end-n >= total {
			return nil
		}
		for i := end - n; i < min(end, total); i++ {
			if p.meter.Alarmed() || p.failed.Load() {
				return nil
			}
			j := &p.jobs[i]
			w.quota = maxFollowed
			x, err := w.expand(p.graph.stateAt(j.id), w.plan.HWeight*j.h)
			if err != nil {
				return err
			}
			j.result = x
		}
		if time.Since(yielded) > yieldInterval {
			runtime.Gosched()
			yielded = time.Now()
		}
	}
}

func (p *workerPool[S, K]) pause() {
	if p.resumed = false; p.opening == nil {
		return
	}
	p.pausing.Store(true)
	for w := range p.opening {
		p.add(w)
	}
	p.opening = nil
	p.pausing.Store(false)
}

func (p *workerPool[S, K]) close() {
	p.pause()
	for _, w := range p.workers {
		w.close()
	}
	p.workers, p.jobs, p.size = nil, nil, 0
}

func (w *worker[S, K]) close() {
	w.Speculate(false)
	w.Close()
	w.account.Close()
	w.free = nil
}
