package search

import (
	"math"
	"math/bits"

	"github.com/sextant/sextant/internal/core"
)

// An entry is a state's place on OPEN.
type entry struct {
	f     uint64 // see rank
	g     float64
	id    core.ID
	order uint32
}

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
	h.raise(len(h)-1, e)
	return h
}

func (h heap) raise(i int, e entry) {
	for i > 0 && e.before(h[(i-1)/2]) {
		h[i], i = h[(i-1)/2], (i-1)/2
	}
	h[i] = e
}

func (h heap) pop() heap {
	n := len(h) - 1
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		if h[child+1].before(h[child]) {
			child++
		}
		h[i], i = h[child], child
	}
	if i < n {
		h.raise(i, h[n])
	}
	return h[:n]
}
