package search

import (
	"iter"
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// A queue orders OPEN: least f first, then largest g, then the latest pushed.
// It uses buckets for as long as f and g are small whole numbers, and a ladder
// from the first time that they are not. The order is the same in both.
//
// A state that is improved is pushed again, and the caller tells the entry left
// behind by its g.
type queue struct {
	buckets buckets
	ladder  *ladder // made when first needed
	general bool    // the ladder is in use
	pushes  uint32
}

func (q *queue) reset(meter *limit.Meter, a *limit.Account) {
	q.buckets.reset(meter, a)
	if q.ladder != nil {
		q.ladder.reset(meter, a)
	}
	q.general, q.pushes = false, 0
}

// clear empties the queue and keeps what it has claimed.
func (q *queue) clear() {
	if q.general {
		q.ladder.clear()
	} else {
		q.buckets.clear()
	}
}

func (q *queue) push(id core.ID, f, g float64) error {
	if !q.general {
		if wf, wg := int(f), int(g); float64(wf) == f && float64(wg) == g && uint(wf) < maxF && uint(wf-wg) < maxRest {
			return q.buckets.push(id, wf, wf-wg)
		}
		if err := q.generalize(); err != nil {
			return err
		}
	}
	q.pushes++
	return q.ladder.push(entry{rank(f), g, id, q.pushes})
}

// pop returns None if the queue is empty.
func (q *queue) pop(t *tree) (id core.ID, g float64, err error) {
	if q.general {
		return q.ladder.pop(t)
	}
	id, whole := q.buckets.pop()
	return id, float64(whole), nil
}

// generalize moves the entries to the ladder.
func (q *queue) generalize() error {
	if q.ladder == nil {
		q.ladder = new(ladder)
		q.ladder.reset(q.buckets.meter, q.buckets.account)
	}
	q.pushes = uint32(q.buckets.len)
	order := q.pushes
	for e := range q.buckets.all {
		e.order, order = order, order-1
		if err := q.ladder.push(e); err != nil {
			return err
		}
		if err := q.ladder.meter.Poll(); err != nil {
			return err
		}
	}
	q.general = true
	return nil
}

// all yields the entries in the order that pop would.
func (q *queue) all() iter.Seq[entry] {
	if q.general {
		return q.ladder.all
	}
	return q.buckets.all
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
