package novelty

import "github.com/sextant/sextant/internal/core/limit"

const (
	countBits = 16
	maxCount  = 1<<countBits - 1
	minSlots  = 1 << 7
	maxSlots  = 1 << 21
)

// counts is a hash table of how often each fact has been seen. A slot has the high
// bits of a hash, and a count in the low ones.
type counts struct {
	slots []uint64
	used  int
}

// reserve makes room for n more facts. A table that is full at its largest is
// emptied: most of so many facts were seen once, and will not be again.
func (c *counts) reserve(n int, account *limit.Account) error {
	for 2*(c.used+n) > len(c.slots) {
		if len(c.slots) == maxSlots {
			clear(c.slots)
			c.used = 0
			break
		}
		old, size := c.slots, max(2*len(c.slots), minSlots)
		if err := account.Take(8 * int64(size)); err != nil {
			return err
		}
		c.slots = make([]uint64, size)
		for _, slot := range old {
			if slot != 0 {
				*c.find(slot) = slot
			}
		}
		account.Give(8 * int64(len(old)))
	}
	return nil
}

// find returns the slot that a hash has, or else the empty one that it would take.
func (c *counts) find(hash uint64) *uint64 {
	for i := hash >> countBits; ; i++ {
		if slot := &c.slots[i&uint64(len(c.slots)-1)]; *slot == 0 || (*slot^hash)>>countBits == 0 {
			return slot
		}
	}
}

// add counts a fact for which there is room, and returns how rare it is: 1/n of
// 2³⁰ the nth time. Whole numbers add up the same on every processor.
func (c *counts) add(hash uint64) uint64 {
	slot := c.find(hash)
	if *slot == 0 {
		*slot = hash &^ maxCount
		c.used++
	}
	if *slot&maxCount < maxCount {
		*slot++
	}
	return uint64(1 << 30 / uint32(*slot&maxCount))
}
