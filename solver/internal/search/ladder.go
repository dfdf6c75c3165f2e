package search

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

// A ladder is a priority queue for any costs, which sorts entries only as their
// turn comes near. Those whose f is above base wait in no order, on the rung of
// the highest digit in which their f differs from it, as in a radix heap. When
// nothing else is left, the lowest rung is sorted if it is short, and otherwise
// spread over lower ones.
type ladder struct {
	base uint64
	// Entries up to base are in the run, which has the best last, or else in the heap.
	run    [2 * blockLen]entry
	runLen int
	heap   heap

	rungs    [levels][digits]rung
	occupied [levels]uint64 // a bit for each rung that holds anything
	inUse    uint16         // and for each level
	pile     pile[entry]

	meter   *limit.Meter
	account *limit.Account
}

type rung struct {
	stack
	least uint64 // of f
}

func (l *ladder) reset(meter *limit.Meter, a *limit.Account) {
	l.clear()
	l.pile.reset(a)
	l.heap, l.meter, l.account = nil, meter, a
}

func (l *ladder) clear() {
	for l.inUse != 0 {
		l.lowest()
	}
	l.pile.clear()
	l.base, l.runLen, l.heap = 0, 0, l.heap[:0]
}

func (l *ladder) push(e entry) error {
	if e.f <= l.base {
		return l.pushNear(e)
	}
	level := uint(bits.Len64(e.f^l.base)-1) / digitBits
	digit := e.f >> (level * digitBits & 63) % digits
	r := &l.rungs[level][digit]
	if r.needsBlock() {
		if r.used == 0 {
			r.least = e.f
			l.occupied[level] |= 1 << digit
			l.inUse |= 1 << level
		}
		if err := l.pile.addBlock(&r.stack); err != nil {
			return err
		}
	}
	l.pile.blocks.At(r.top).items[r.used] = e
	r.used, r.least = r.used+1, min(r.least, e.f)
	return nil
}

func (l *ladder) pushNear(e entry) (err error) {
	i := l.runLen
	if i == len(l.run) {
		if l.heap, err = store.Grow(l.meter, l.account, l.heap, 1); err == nil {
			l.heap = l.heap.push(e)
		}
		return err
	}
	for l.runLen++; i > 0 && l.run[i-1].before(e); i-- {
		l.run[i] = l.run[i-1]
	}
	l.run[i] = e
	return nil
}

// pop returns None if the ladder is empty. It may skip entries that the tree
// shows to be out of date.
func (l *ladder) pop(t *tree) (id core.ID, g float64, err error) {
	for l.runLen == 0 && len(l.heap) == 0 {
		if l.inUse == 0 {
			return core.None, 0, nil
		}
		if err := l.descend(t); err != nil {
			return core.None, 0, err
		}
	}
	if len(l.heap) > 0 && (l.runLen == 0 || l.heap[0].before(l.run[l.runLen-1])) {
		id, g = l.heap[0].id, l.heap[0].g
		l.heap = l.heap.pop()
		return id, g, nil
	}
	l.runLen--
	return l.run[l.runLen].id, l.run[l.runLen].g, nil
}

// lowest empties the lowest rung that holds anything, and returns it.
func (l *ladder) lowest() rung {
	level := bits.TrailingZeros16(l.inUse)
	r := &l.rungs[level][bits.TrailingZeros64(l.occupied[level])%digits]
	if l.occupied[level] &= l.occupied[level] - 1; l.occupied[level] == 0 {
		l.inUse &= l.inUse - 1
	}
	taken := *r
	r.used = 0
	return taken
}

// descend raises base into the lowest rung, and places its entries again.
func (l *ladder) descend(t *tree) error {
	r := l.lowest()
	l.base = r.least
	if top := l.pile.blocks.At(r.top); top.below == core.None {
		for _, e := range top.items[:r.used] {
			if t.g(e.id) == e.g {
				l.base = max(l.base, e.f)
				_ = l.pushNear(e) // the run is empty, and has room
			}
		}
		l.pile.dropBlock(&r.stack)
	}
	for ; r.used > 0; l.pile.dropBlock(&r.stack) {
		// If the pile moves meanwhile, the old copy of this block stays whole.
		for _, e := range l.pile.blocks.At(r.top).items[:r.used] {
			if err := l.push(e); err != nil {
				return err
			}
		}
		if err := l.meter.Poll(); err != nil {
			return err
		}
	}
	return nil
}

// all yields the entries in order.
func (l *ladder) all(yield func(entry) bool) {
	rest := slices.Clone(l.heap)
	for _, e := range l.run[:l.runLen] {
		rest = rest.push(e)
	}
	for i := range levels * digits {
		for ; len(rest) > 0; rest = rest.pop() {
			if !yield(rest[0]) {
				return
			}
		}
		for e := range l.pile.all(l.rungs[i/digits][i%digits].stack) {
			rest = rest.push(e)
		}
	}
}
