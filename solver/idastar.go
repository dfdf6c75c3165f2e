package solver

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// idaStar is IDA*: depth-first passes, each to a higher bound on f.
//
// Where costs are fractional, raising the bound to the least f beyond it would
// add only a few states a pass. So a pass that was not much larger than the one
// before is followed by a larger step, and a pass that may have overshot goes on
// after a solution, looking for cheaper ones.
type idaStar struct {
	*run
	weight   float64
	workers  []*depthFirstWorker
	pass     pass
	last     int64   // the expansions of the pass before
	increase float64 // how far the bound last rose
	fallback fallbackAStar
	// splitDepth is where a pass is cut into subtrees for the workers.
	splitDepth int

	mutex sync.Mutex // guards the fallback and the pass while there are workers
	halt  atomic.Bool
}

// A pass is one depth-first search.
type pass struct {
	bound  float64
	lowest float64 // no solution has a lower f
	began  int64   // the count of expansions
	// route is the best solution so far. Its cost is also in upperBound, as bits.
	route      []core.State
	upperBound atomic.Uint64
}

// noUpperBound is the bits of +Inf.
const noUpperBound = 0x7FF << 52

// A pass is split between workers once the one before it was this large.
const worthSplitting = 1 << 14

func startIDAStar(r *run) error {
	d := &idaStar{run: r, weight: cmp.Or(r.Weight, 1), splitDepth: 10}
	if r.Workers == AllCores {
		r.Workers = 1
	}
	// A pass with a bound below every f only finds the estimates of the starts.
	d.pass.bound = -1
	d.pass.upperBound.Store(noUpperBound)
	if err := d.addWorker(r.meter); err != nil {
		return err
	}
	r.searcher, r.advice = d, "a limit on the cost (the path itself grew too long)"
	return d.workers[0].restart()
}

func (d *idaStar) addWorker(meter *limit.Meter) error {
	w, err := newDepthFirstWorker(d, meter)
	if err == nil {
		d.workers = append(d.workers, w)
	}
	return err
}

func (d *idaStar) release() {
	for _, w := range d.workers {
		w.stack.Close()
		w.account.Close()
	}
	d.fallback.close()
}

func (d *idaStar) advance(n int) error {
	first := d.workers[0]
	first.steps = n
	for first.steps > 0 && !d.done {
		var err error
		if d.Workers > 1 && d.last >= worthSplitting && n == math.MaxInt && d.watch == nil && first.atStart() && !first.stack.HadSideEffect() {
			err = d.split()
		} else {
			err = first.search()
		}
		for _, w := range d.workers {
			d.meter.MaxOpen = max(d.meter.MaxOpen, w.mostHeld)
		}
		if err == nil && !d.done && (first.finished() || d.halt.Load()) {
			err = d.endPass()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// endPass ends the search, or begins the next pass.
func (d *idaStar) endPass() error {
	if d.fallback.done() {
		return d.fallback.finish(d.run)
	}
	next := math.Inf(1)
	for _, w := range d.workers {
		next, d.cut = min(next, w.next), d.cut || w.cut
		w.next = math.Inf(1)
	}
	if d.pass.route != nil {
		return d.accept(d.pass.route, d.upperBound(), d.weight)
	}
	if math.IsInf(next, 1) {
		return d.exhausted()
	}
	size := d.meter.Expanded - d.pass.began
	increase := next - d.pass.bound
	switch {
	case size < 64 || d.pass.bound < 0: // small searches stay as in the textbook
	case size < 2*d.last:
		increase = max(increase, 2*d.increase)
	case size < 4*d.last && increase < d.increase/2:
		increase = d.increase
	case increase < d.increase/2:
		increase = d.increase / 2
	}
	d.pass.bound, d.pass.lowest, d.pass.began = max(next, d.pass.bound+increase), next, d.meter.Expanded
	d.last, d.increase = size, increase
	d.raiseBound(next / d.weight)
	return d.workers[0].restart()
}

func (d *idaStar) upperBound() float64 { return math.Float64frombits(d.pass.upperBound.Load()) }

// found notes a solution, and halts the pass if there can be no better one.
func (d *idaStar) found(route []core.State, cost float64) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if cost < d.upperBound() {
		d.pass.route = route
		d.pass.upperBound.Store(math.Float64bits(cost))
	}
	if !core.Cheaper(d.pass.lowest, cost) {
		d.halt.Store(true)
	}
}

// split runs a pass on all the workers. If a callback is about to have a side
// effect, it leaves the whole pass, and every later one, to the first worker.
func (d *idaStar) split() error {
	for len(d.workers) <= d.Workers {
		if err := d.addWorker(d.meter.Env.Child(limit.Limits{})); err != nil {
			return err
		}
	}
	expanded, generated := d.meter.Expanded, d.meter.Generated
	if err := d.searchSubtrees(); !errors.Is(err, core.ErrSideEffect) {
		return err
	}
	d.Workers, d.meter.Expanded, d.meter.Generated, d.pass.route = 1, expanded, generated, nil
	d.pass.upperBound.Store(noUpperBound)
	d.halt.Store(false)
	for _, w := range d.workers {
		w.next = math.Inf(1)
	}
	return d.workers[0].restart()
}

// searchSubtrees has the other workers take subtrees in order from the first, which
// searches only the top of the tree.
func (d *idaStar) searchSubtrees() error {
	first := d.workers[0]
	first.cutDepth, first.meter = d.splitDepth, d.meter.Env.Child(limit.Limits{})
	defer func() { first.cutDepth, first.meter = math.MaxInt, d.meter }()
	for _, w := range d.workers {
		_ = w.meter.Start(context.Background()) // the first expansion will ask again
		defer w.meter.Stop()
		w.stack.Speculate(true)
		defer w.stack.Speculate(false)
	}
	var assigning sync.Mutex
	assigned := 0
	assign := func(w *depthFirstWorker) (bool, error) {
		assigning.Lock()
		defer assigning.Unlock()
		if err := first.search(); err != nil || first.finished() || d.halt.Load() {
			return false, err
		}
		assigned++
		return true, w.takeOver(first)
	}
	err := core.Concurrently(d.workers[1:], &d.halt, func(w *depthFirstWorker) (err error) {
		for more := true; more && err == nil; {
			if more, err = assign(w); more && err == nil {
				err = w.search()
			}
		}
		return err
	})
	// Too few subtrees leave a worker idle at the end, and too many keep them queueing.
	if assigned < 64*d.Workers {
		d.splitDepth += 2 + d.splitDepth/4
	} else if assigned > 1024*d.Workers {
		d.splitDepth = max(d.splitDepth-2-d.splitDepth/8, 2)
	}
	return err
}

func (d *idaStar) nearestRoute() []core.State {
	return slices.MinFunc(d.workers, func(a, b *depthFirstWorker) int { return cmp.Compare(a.nearestH, b.nearestH) }).nearest
}
