package openlist

import (
	"math"
	"math/bits"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// An entry is a state's place on OPEN.
type entry struct {
	f     uint64 // see rank
	g     float64
	id    core.ID
	order uint32
}

const entrySize = 24 // bytes

// before compares by subtraction, since branches here could not be predicted.
func (a entry) before(b entry) bool {
	_, borrow := bits.Sub64(uint64(b.order), uint64(a.order), 0)
	_, borrow = bits.Sub64(math.Float64bits(b.g), math.Float64bits(a.g), borrow)
	_, borrow = bits.Sub64(a.f, b.f, borrow)
	return borrow != 0
}

// A heap is a binary heap with the best entry first.
type heap []entry

func (h heap) push(e entry) heap {
	h = append(h, e)
	i := len(h) - 1
	for ; i > 0 && e.before(h[(i-1)/2]); i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = e
	return h
}

// pop moves the hole down to a leaf and then back up, since the last entry seldom
// belongs far from the leaves.
func (h heap) pop() heap {
	n, i := len(h)-1, 0
	last := h[n]
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && h[child+1].before(h[child]) {
			child++
		}
		h[i], i = h[child], child
	}
	for ; i > 0 && !h[(i-1)/2].before(last); i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = last
	return h[:n]
}

// all yields the entries in order, in a time that depends only on how many are taken.
func (h heap) all(yield func(entry) bool) {
	var next heap // the children of those yielded, with their positions for IDs
	add := func(at core.ID) {
		if int(at) < len(h) {
			e := h[at]
			e.id = at
			next = next.push(e)
		}
	}
	for add(0); len(next) > 0 && yield(h[next[0].id]); {
		at := next[0].id
		next = next.pop()
		add(2*at + 1)
		add(2*at + 2)
	}
}

// A Heap is a plain priority queue of numbered items: least key first, and of
// those the largest tie. Neither may be negative.
type Heap struct {
	entries heap
	Account *limit.Account // is charged for it, and its Err reports a spent budget
}

// Len returns the number of items.
func (h *Heap) Len() int { return len(h.entries) }

// Add adds an item.
func (h *Heap) Add(item int32, key float64, tie float32) {
	before := cap(h.entries)
	h.entries = h.entries.push(entry{f: math.Float64bits(key), g: float64(tie), id: item})
	if grown := cap(h.entries) - before; grown > 0 {
		h.Account.Charge(int64(grown) * entrySize)
	}
}

// Least returns the first item.
func (h *Heap) Least() (item int32, key float64, tie float32) {
	e := h.entries[0]
	return e.id, math.Float64frombits(e.f), float32(e.g)
}

// Take removes the first item and returns it.
func (h *Heap) Take() (item int32, key float64, tie float32) {
	item, key, tie = h.Least()
	h.entries = h.entries.pop()
	return item, key, tie
}

// Items yields the items, least first.
func (h *Heap) Items(yield func(int32) bool) {
	h.entries.all(func(e entry) bool { return yield(e.id) })
}

// Clear empties the heap and keeps what it has claimed.
func (h *Heap) Clear() { h.entries = h.entries[:0] }

// Free empties the heap and returns its memory to the budget.
func (h *Heap) Free() {
	h.Account.Give(int64(cap(h.entries)) * entrySize)
	h.entries = nil
}
