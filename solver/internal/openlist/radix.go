package openlist

import (
	"math/bits"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

const (
	digitBits = 6
	digits    = 1 << digitBits
	levels    = (64 + digitBits - 1) / digitBits
)

// A radixQueue is a priority queue for any costs, which sorts entries only as their
// turn comes near. Those whose f is above base wait in no order, in the bin of
// the highest digit in which their f differs from it, as in a radix heap. When
// nothing else is left, the lowest bin is sorted if it is short, and otherwise
// spread over lower ones.
type radixQueue struct {
	base uint64
	// Entries up to base are in the sorted array, which has the best last, or else in the heap.
	sorted    [2 * blockLen]entry
	sortedLen int
	heap      heap

	bins     [levels][digits]bin
	occupied [levels]uint64 // a bit for each bin that holds anything
	inUse    uint16         // and for each level
	pool     stackPool[entry]

	meter   *limit.Meter
	account *limit.Account
}

type bin struct {
	stack
	least uint64 // of f
}

func (q *radixQueue) reset(meter *limit.Meter, a *limit.Account) {
	q.clear()
	q.pool.reset(a)
	q.heap, q.meter, q.account = nil, meter, a
}

func (q *radixQueue) clear() {
	for q.inUse != 0 {
		q.lowest()
	}
	q.pool.clear()
	q.base, q.sortedLen, q.heap = 0, 0, q.heap[:0]
}

func (q *radixQueue) push(e entry) error {
	if e.f <= q.base {
		return q.pushNear(e)
	}
	level := uint(bits.Len64(e.f^q.base)-1) / digitBits
	digit := e.f >> (level * digitBits & 63) % digits
	r := &q.bins[level][digit]
	if r.needsBlock() {
		if r.used == 0 {
			r.least = e.f
			q.occupied[level] |= 1 << digit
			q.inUse |= 1 << level
		}
		if err := q.pool.addBlock(&r.stack); err != nil {
			return err
		}
	}
	q.pool.blocks.At(r.top).items[r.used] = e
	r.used, r.least = r.used+1, min(r.least, e.f)
	return nil
}

func (q *radixQueue) pushNear(e entry) (err error) {
	i := q.sortedLen
	if i == len(q.sorted) {
		if q.heap, err = store.Grow(q.meter, q.account, q.heap, 1); err == nil {
			q.heap = q.heap.push(e)
		}
		return err
	}
	for q.sortedLen++; i > 0 && q.sorted[i-1].before(e); i-- {
		q.sorted[i] = q.sorted[i-1]
	}
	q.sorted[i] = e
	return nil
}

// pop returns None if the radixQueue is empty. It may skip entries that best
// shows to be out of date.
func (q *radixQueue) pop(best *store.Column[Costs]) (id core.ID, g float64, err error) {
	for q.sortedLen == 0 && len(q.heap) == 0 {
		if q.inUse == 0 {
			return core.None, 0, nil
		}
		if err := q.redistribute(best); err != nil {
			return core.None, 0, err
		}
	}
	if len(q.heap) > 0 && (q.sortedLen == 0 || q.heap[0].before(q.sorted[q.sortedLen-1])) {
		id, g = q.heap[0].id, q.heap[0].g
		q.heap = q.heap.pop()
		return id, g, nil
	}
	q.sortedLen--
	return q.sorted[q.sortedLen].id, q.sorted[q.sortedLen].g, nil
}

// lowest empties the lowest bin that holds anything, and returns it.
func (q *radixQueue) lowest() bin {
	level := bits.TrailingZeros16(q.inUse)
	r := &q.bins[level][bits.TrailingZeros64(q.occupied[level])%digits]
	if q.occupied[level] &= q.occupied[level] - 1; q.occupied[level] == 0 {
		q.inUse &= q.inUse - 1
	}
	taken := *r
	r.used = 0
	return taken
}

// redistribute raises base into the lowest bin, and places its entries again.
func (q *radixQueue) redistribute(best *store.Column[Costs]) error {
	r := q.lowest()
	q.base = r.least
	if top := q.pool.blocks.At(r.top); top.below == core.None {
		for _, e := range top.items[:r.used] {
			if e.current(best) {
				q.base = max(q.base, e.f)
				_ = q.pushNear(e) // the array is empty, and has room
			}
		}
		q.pool.dropBlock(&r.stack)
	}
	for ; r.used > 0; q.pool.dropBlock(&r.stack) {
		// If the pool moves meanwhile, the old copy of this block stays whole.
		for _, e := range q.pool.blocks.At(r.top).items[:r.used] {
			if !e.current(best) {
				continue
			}
			if err := q.push(e); err != nil {
				return err
			}
		}
		if err := q.meter.Poll(); err != nil {
			return err
		}
	}
	return nil
}

// current reports whether best knows of no cheaper route than an entry's.
func (e entry) current(best *store.Column[Costs]) bool {
	return int(e.id) >= best.Len() || best.At(e.id).G == e.g
}

// all yields the entries in order.
func (q *radixQueue) all(yield func(core.ID, float64) bool) {
	rest := slices.Clone(q.heap)
	for _, e := range q.sorted[:q.sortedLen] {
		rest = rest.push(e)
	}
	for i := range levels * digits {
		for ; len(rest) > 0; rest = rest.pop() {
			if !yield(rest[0].id, rest[0].g) {
				return
			}
		}
		for e := range q.pool.all(q.bins[i/digits][i%digits].stack) {
			rest = rest.push(e)
		}
	}
}

// upcoming yields the entries bin by bin, without sorting those of a bin.
func (q *radixQueue) upcoming(yield func(core.ID, float64) bool) {
	for _, e := range slices.Backward(q.sorted[:q.sortedLen]) {
		if !yield(e.id, e.g) {
			return
		}
	}
	for e := range q.heap.all {
		if !yield(e.id, e.g) {
			return
		}
	}
	for i := range levels * digits {
		for e := range q.pool.all(q.bins[i/digits][i%digits].stack) {
			if !yield(e.id, e.g) {
				return
			}
		}
	}
}
