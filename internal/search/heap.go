package search

import (
	"slices"

	"github.com/sextant/sextant/internal/space"
)

type entry struct {
	f     uint64 // see rank
	g     float64
	id    space.ID
	order uint32
}

func (a *entry) before(b *entry) bool {
	if a.f != b.f {
		return a.f < b.f
	}
	return a.g > b.g || a.g == b.g && a.order > b.order
}

// entries is a binary heap.
type entries []entry

func (h entries) push(e entry) entries {
	h = append(h, e)
	h.raise(len(h)-1, e)
	return h
}

func (h entries) raise(i int, e entry) {
	for i > 0 && e.before(&h[(i-1)/2]) {
		h[i], i = h[(i-1)/2], (i-1)/2
	}
	h[i] = e
}

func (h entries) pop() entries {
	n := len(h) - 1
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		if h[child+1].before(&h[child]) {
			child++
		}
		h[i], i = h[child], child
	}
	if i < n {
		h.raise(i, h[n])
	}
	return h[:n]
}

type heap struct {
	near    entries
	meter   *space.Meter
	account *space.Account
}

func (h *heap) reset(meter *space.Meter, a *space.Account) { *h = heap{meter: meter, account: a} }

func (h *heap) clear() { h.near = h.near[:0] }

func (h *heap) push(e entry) (err error) {
	if len(h.near) == cap(h.near) {
		if h.near, err = space.Grow(h.meter, h.account, h.near, 1); err != nil {
			return err
		}
	}
	h.near = h.near.push(e)
	return nil
}

func (h *heap) pop() (space.ID, float64, error) {
	if len(h.near) == 0 {
		return space.None, 0, nil
	}
	top := h.near[0]
	h.near = h.near.pop()
	return top.id, top.g, nil
}

func (h *heap) sorted() entries { return slices.Clone(h.near) }
