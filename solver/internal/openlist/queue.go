package openlist

import (
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// A Queue is the List of least f first, then largest g, then the latest pushed.
// It uses buckets for as long as f and g are small whole numbers, and a radix
// queue from the first time that they are not. The order is the same in both.
type Queue struct {
	buckets   buckets
	radix     *radixQueue // made when first needed
	usesRadix bool
	pushes    uint32
	best      *store.Column[Costs]
}

// Costs are the g and h of a state.
type Costs struct{ G, H float64 }

// Reset readies the queue for a search. It may drop an entry whose g is not the
// one in best, which need not cover every state.
func (q *Queue) Reset(meter *limit.Meter, a *limit.Account, best *store.Column[Costs]) {
	q.buckets.reset(meter, a)
	if q.radix != nil {
		q.radix.reset(meter, a)
	}
	q.usesRadix, q.pushes, q.best = false, 0, best
}

// Clear empties the queue and keeps what it has claimed.
func (q *Queue) Clear() {
	if q.usesRadix {
		q.radix.clear()
	} else {
		q.buckets.clear()
	}
}

// Push implements List.
func (q *Queue) Push(id core.ID, f, g float64) error {
	if !q.usesRadix {
		if wf, wg := int(f), int(g); float64(wf) == f && float64(wg) == g && uint(wf) < maxF && uint(wf-wg) < maxRest {
			return q.buckets.push(id, wf, wf-wg)
		}
		if err := q.moveToRadix(); err != nil {
			return err
		}
	}
	q.pushes++
	return q.radix.push(entry{rank(f), g, id, q.pushes})
}

// Pop implements List.
func (q *Queue) Pop() (id core.ID, g float64, err error) {
	if q.usesRadix {
		return q.radix.pop(q.best)
	}
	id, whole := q.buckets.pop()
	return id, float64(whole), nil
}

func (q *Queue) moveToRadix() error {
	if q.radix == nil {
		q.radix = new(radixQueue)
		q.radix.reset(q.buckets.meter, q.buckets.account)
	}
	q.pushes = uint32(q.buckets.len)
	order := q.pushes
	for e := range q.buckets.all {
		e.order, order = order, order-1
		if err := q.radix.push(e); err != nil {
			return err
		}
		if err := q.radix.meter.Poll(); err != nil {
			return err
		}
	}
	q.usesRadix = true
	return nil
}

// All implements List.
func (q *Queue) All(yield func(core.ID, float64) bool) {
	if q.usesRadix {
		q.radix.all(yield)
	} else {
		q.buckets.all(func(e entry) bool { return yield(e.id, e.g) })
	}
}

// Upcoming implements List.
func (q *Queue) Upcoming(yield func(core.ID, float64) bool) {
	if q.usesRadix {
		q.radix.upcoming(yield)
	} else {
		q.All(yield)
	}
}

// rank turns f into an integer of the same order, and rounds away the last bits,
// in which sums that should tie differ. Whole numbers keep all of theirs.
func rank(f float64) uint64 {
	bits := math.Float64bits(math.Abs(f))
	if f >= 1<<40 {
		return bits
	}
	return (bits + 1<<11) >> 12 << 12
}
