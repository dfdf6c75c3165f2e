package openlist

import (
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// A keyHeap is a binary heap of states: least key first, and of those the least ID. An
// entry takes a third of the room of a Heap's, for searches that queue each state often.
type keyHeap []uint64

// Add adds a state, and charges an account for any more room.
func (h *keyHeap) Add(id core.ID, key uint32, meter *limit.Meter, account *limit.Account) error {
	s, err := store.Grow(meter, account, *h, 1)
	if err != nil {
		return err
	}
	*h = s[:len(s)+1]
	h.raise(len(s), uint64(key)<<32|uint64(id))
	return nil
}

// At returns the state at an index. Those at the first few are among the next to be taken.
func (h keyHeap) At(i int) core.ID { return core.ID(uint32(h[i])) }

// Take removes the first state and returns it.
func (h *keyHeap) Take() core.ID {
	s, hole := *h, 0
	first, n := s.At(0), len(s)-1
	for child := 1; child < n; child = 2*hole + 1 {
		if child+1 < n && s[child+1] < s[child] {
			child++
		}
		s[hole], hole = s[child], child
	}
	s.raise(hole, s[n])
	*h = s[:n]
	return first
}

// raise puts an entry in a hole, or as far above it as it belongs.
func (h keyHeap) raise(hole int, entry uint64) {
	for ; hole > 0 && entry < h[(hole-1)/2]; hole = (hole - 1) / 2 {
		h[hole] = h[(hole-1)/2]
	}
	h[hole] = entry
}
