package search

import (
	"iter"
	"math"

	"github.com/sextant/sextant/internal/space"
)

// A queue orders OPEN: least f first, then largest g, then the latest pushed.
// It uses buckets for as long as f and g are small whole numbers, and a heap
// from the first time that they are not. The order is the same in both.
//
// A state that is improved is pushed again, and the caller tells the entry left
// behind by its g.
type queue struct {
	buckets buckets
	heap    heap
	heaped  bool
	pushes  uint32
}

func (q *queue) reset(meter *space.Meter, a *space.Account) {
	q.buckets.reset(meter, a)
	q.heap.reset(meter, a)
	q.heaped, q.pushes = false, 0
}

// clear empties the queue and keeps what it has claimed.
func (q *queue) clear() {
	q.buckets.clear()
	q.heap.clear()
}

func (q *queue) push(id space.ID, f, g float64) error {
	if !q.heaped {
		if wf, wg := int(f), int(g); float64(wf) == f && float64(wg) == g && q.buckets.fits(wf, wf-wg) {
			return q.buckets.push(id, wf, wf-wg)
		}
		if err := q.toHeap(); err != nil {
			return err
		}
	}
	q.pushes++
	return q.heap.push(entry{rank(f), g, id, q.pushes})
}

// pop returns None if the queue is empty.
func (q *queue) pop() (id space.ID, g float64, err error) {
	if q.heaped {
		return q.heap.pop()
	}
	id, whole := q.buckets.pop()
	return id, float64(whole), nil
}

func (q *queue) toHeap() error {
	q.heaped, q.pushes = true, uint32(q.buckets.len)
	order := q.pushes
	for e := range q.buckets.all() {
		e.order, order = order, order-1
		if err := q.heap.push(e); err != nil {
			return err
		}
		if err := q.heap.meter.Poll(); err != nil {
			return err
		}
	}
	q.buckets.clear()
	return nil
}

// all yields the entries in the order that pop would.
func (q *queue) all() iter.Seq[entry] {
	if !q.heaped {
		return q.buckets.all()
	}
	return func(yield func(entry) bool) {
		for rest := q.heap.sorted(); len(rest) > 0; {
			top := rest[0]
			if rest = rest.pop(); !yield(top) {
				return
			}
		}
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
