package solver

import (
	"math"
	"runtime"
	"time"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/store"
)

// AllCores, as [Options.Workers], asks for a worker on each core wherever that cannot
// change the result, and only once a search has run for some milliseconds. IDAStar
// then has one.
const AllCores = math.MaxInt32

const (
	allCoresDelay = 10 * time.Millisecond
	// A call of Step that takes fewer states than this has no help from the workers.
	minParallelSteps = 1000
)

// addWorkers is for a search that tells the workers, if there are any, which states
// it will expand.
func (r *run) addWorkers() {
	n, delay := r.Workers, time.Duration(0)
	if n == AllCores {
		n, delay = runtime.GOMAXPROCS(0), allCoresDelay
	}
	if n > 1 {
		if r.parallel = store.WithWorkers(r.graph, r.model, r.meter, n, delay); r.parallel != nil {
			r.graph = r.parallel
		}
	}
}

// withWorkers calls f, during which the workers may run.
func (r *run) withWorkers(f func() error) error {
	if r.parallel != nil {
		r.parallel.Resume()
		defer r.parallel.Pause()
	}
	return f()
}

// holdRound has the workers expand a state that has been taken, and those next on OPEN.
func (b *bestFirst) holdRound(taken core.ID) {
	plan := store.Plan{Estimates: b.estimates, TestsNew: b.ratesNew, Features: b.ratesNew}
	if b.open == &b.queue {
		plan.GWeight, plan.HWeight = b.gWeight, b.hWeight
	}
	b.parallel.Round(plan, func(yield func(core.ID, float64) bool) {
		if _, h := b.costs(taken, b.nodes.At(taken)); yield(taken, h) {
			b.upcoming(yield)
		}
	})
}

// upcoming yields the states that are likely to be taken next, with their estimates.
func (b *bestFirst) upcoming(yield func(core.ID, float64) bool) {
	for id, g := range b.open.Upcoming {
		n := b.nodes.At(id)
		if best, h := b.costs(id, n); n.status == Open && best == g && !yield(id, h) {
			return
		}
	}
}
