package store

import (
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

const (
	pageBits = 16
	pageLen  = 1 << pageBits
)

// An index finds the ID of a state from its hash, by linear probing. A slot is
// 0, or holds ID+1 in the bits of mask and more of the hash in the rest, so a
// probe seldom looks at a state other than the one it wants.
//
// It grows by clearing its pages, adding more and hashing the states again,
// which never needs the old table and the new at once.
type index struct {
	pages [][]uint32
	slab  slab[uint32]
	mask  uint32
	shift uint8
	room  int // states that fit; 0 while the table is being rebuilt

	hash    func(core.ID) uint64
	meter   *limit.Meter
	account *limit.Account
	sink    uint32
}

func (x *index) home(hash uint64) uint32 { return uint32(hash >> (x.shift & 63)) }

func (x *index) slot(at uint32) *uint32 { return &x.pages[at>>pageBits][at&(pageLen-1)] }

// touch loads a slot that will be probed soon. Nothing waits for the load, so
// the cache misses of a whole batch overlap.
func (x *index) touch(hash uint64) { x.sink += *x.slot(x.home(hash)) }

// peek is touch for one of several goroutines. The caller must keep the result alive.
func (x *index) peek(hash uint64) uint32 { return *x.slot(x.home(hash)) }

// probe looks from slot at onwards for a state that may have the hash. It
// returns that state and its slot, or None and a free slot.
func (x *index) probe(hash uint64, at uint32) (core.ID, uint32) {
	for ; ; at++ {
		at &= x.mask
		if s := *x.slot(at); s == 0 || s^uint32(hash) <= x.mask {
			return core.ID(s&x.mask) - 1, at
		}
	}
}

func (x *index) put(at uint32, hash uint64, id core.ID) {
	*x.slot(at) = uint32(hash)&^x.mask | uint32(id+1)
}

// reserve makes room for more states beside those held.
func (x *index) reserve(held, more int) error {
	if held+more < x.room {
		return nil
	}
	return x.rebuild(held, held+more)
}

func (x *index) rebuild(held, want int) error {
	bits := 6
	for int64(want) >= 3<<bits/4 {
		if bits++; int64(8)<<bits <= x.account.Budget.Limit/16 {
			bits++ // while memory is no concern, rebuild half as often
		}
	}
	if err := x.resize(bits); err != nil {
		return err
	}
	var hashes [64]uint64
	for first := 0; first < held; first += len(hashes) {
		if err := x.meter.Poll(); err != nil {
			return err
		}
		batch := hashes[:min(len(hashes), held-first)]
		for i := range batch {
			batch[i] = x.hash(core.ID(first + i))
		}
		for _, hash := range batch {
			x.touch(hash)
		}
		for i, hash := range batch {
			at := x.home(hash)
			for *x.slot(at) != 0 {
				at = (at + 1) & x.mask
			}
			x.put(at, hash, core.ID(first+i))
		}
	}
	x.room = int(int64(3) << bits / 4)
	return nil
}

// resize leaves the table empty, with at least 1<<bits slots.
func (x *index) resize(bits int) error {
	if mask := uint32(1)<<bits - 1; mask > x.mask {
		if err := x.account.Take(4 * int64(mask-x.mask)); err != nil {
			return err
		}
		x.mask, x.shift = mask, uint8(64-bits)
	}
	x.room = 0
	size := int(min(x.mask, pageLen-1) + 1)
	for i := range int(x.mask>>pageBits) + 1 {
		if err := x.meter.Poll(); err != nil {
			return err
		}
		if i == len(x.pages) {
			x.pages = append(x.pages, nil)
		}
		if len(x.pages[i]) < size {
			x.pages[i] = x.slab.take(size)
		}
		clear(x.pages[i]) // fresh pages too: reading one before writing it would fault twice
	}
	return nil
}
