package search

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/sextant/sextant/internal/core"
)

// deepening is IDA*: depth-first passes, each to a higher bound on f.
//
// Where costs are fractional, raising the bound to the least f beyond it would
// add only a few states a pass. So a pass that was not much larger than the one
// before is followed by a larger step, and a pass that may have overshot goes on
// after a solution, looking for cheaper ones.
type deepening struct {
	*Run
	divers []*diver
	pass   pass
	last   int64   // the expansions of the pass before
	stride float64 // how far the bound last rose
	scout  scout
	// splitDepth is where a pass is cut into subtrees for the workers.
	splitDepth int

	mutex sync.Mutex // guards the Run and pass while there are workers
	halt  atomic.Bool
}

// A pass is one depth-first search.
type pass struct {
	bound float64
	proof float64 // no solution has a lower f
	began int64   // the count of expansions
	// route is the best solution so far. Its cost is also in ceiling, as bits.
	route   []core.State
	ceiling atomic.Uint64
}

// noCeiling is the bits of +Inf.
const noCeiling = 0x7FF << 52

// A pass is split between workers once the one before it was this large.
const worthSplitting = 1 << 14

func (d *deepening) begin() error {
	d.pass.ceiling.Store(noCeiling)
	if err := d.hire(); err != nil {
		return err
	}
	// A pass with a bound below every f only finds the estimates of the starts.
	d.pass.bound, d.splitDepth = -1, 10
	return d.divers[0].restart()
}

func (d *deepening) hire() error {
	v, err := newDiver(d)
	if err == nil {
		d.divers = append(d.divers, v)
	}
	return err
}

func (d *deepening) close() {
	for _, v := range d.divers {
		v.close()
	}
	d.scout.close()
}

func (d *deepening) advance(n int) error {
	lead := d.divers[0]
	lead.turns = n
	for lead.turns > 0 && !d.done {
		var err error
		if d.Workers > 1 && d.last >= worthSplitting && n == math.MaxInt && d.Watch == nil && lead.fresh() {
			err = d.split()
		} else {
			err = lead.dive()
		}
		if err == nil && !d.done && (lead.finished() || d.halt.Load()) {
			err = d.endPass()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// endPass ends the search, or begins the next pass.
func (d *deepening) endPass() error {
	if d.scout.done() {
		return d.scout.report(d.Run)
	}
	next := math.Inf(1)
	for _, v := range d.divers {
		next, d.cut = min(next, v.next), d.cut || v.cut
		v.next = math.Inf(1)
	}
	if d.pass.route != nil {
		d.done = true
		return d.accept(d.pass.route, d.ceiling(), d.Weight)
	}
	if math.IsInf(next, 1) {
		return d.exhausted()
	}
	size := d.meter.Expanded - d.pass.began
	stride := next - d.pass.bound
	switch {
	case size < 64 || d.pass.bound < 0: // small searches stay as in the textbook
	case size < 2*d.last:
		stride = max(stride, 2*d.stride)
	case size < 4*d.last && stride < d.stride/2:
		stride = d.stride
	case stride < d.stride/2:
		stride = d.stride / 2
	}
	d.pass.bound, d.pass.proof, d.pass.began = max(next, d.pass.bound+stride), next, d.meter.Expanded
	d.last, d.stride = size, stride
	d.bound(next / d.Weight)
	return d.divers[0].restart()
}

func (d *deepening) ceiling() float64 { return math.Float64frombits(d.pass.ceiling.Load()) }

// found notes a solution, and halts the pass if there can be no better one.
func (d *deepening) found(route []core.State, cost float64) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if cost < d.ceiling() {
		d.pass.route = route
		d.pass.ceiling.Store(math.Float64bits(cost))
	}
	if !core.Cheaper(d.pass.proof, cost) {
		d.halt.Store(true)
	}
}

// split runs a pass on all the workers. They take its subtrees in order from
// the first diver, which searches only the top of the tree.
func (d *deepening) split() error {
	for len(d.divers) <= d.Workers {
		if err := d.hire(); err != nil {
			return err
		}
	}
	lead := d.divers[0]
	lead.cutDepth = d.splitDepth
	defer func() { lead.cutDepth = math.MaxInt }()

	var (
		group    sync.WaitGroup
		dealing  sync.Mutex
		once     sync.Once
		failed   error
		panicked any
		dealt    int
	)
	deal := func(v *diver) (bool, error) {
		dealing.Lock()
		defer dealing.Unlock()
		if err := lead.dive(); err != nil || lead.finished() || d.halt.Load() {
			return false, err
		}
		dealt++
		return true, v.takeOver(lead)
	}
	for _, v := range d.divers[1:] {
		group.Go(func() {
			var err error
			defer func() {
				if r := recover(); r != nil || err != nil {
					once.Do(func() { failed, panicked = err, r })
					d.halt.Store(true)
				}
			}()
			for more := true; more && err == nil; {
				if more, err = deal(v); more && err == nil {
					err = v.dive()
				}
			}
		})
	}
	group.Wait()
	if panicked != nil {
		panic(panicked)
	}
	// Too few subtrees leave a worker idle at the end, and too many keep them queueing.
	if dealt < 64*d.Workers {
		d.splitDepth += 2 + d.splitDepth/4
	} else if dealt > 1024*d.Workers {
		d.splitDepth = max(d.splitDepth-2-d.splitDepth/8, 2)
	}
	return failed
}

func (d *deepening) nearest() []core.State {
	var best *diver
	for _, v := range d.divers {
		if v.closest != nil && (best == nil || v.closestH < best.closestH) {
			best = v
		}
	}
	if best == nil {
		return nil
	}
	return best.closest
}
