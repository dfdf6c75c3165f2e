package search

import (
	"iter"

	"github.com/sextant/sextant/internal/space"
)

// Past these sizes most buckets would be empty, and a heap does better.
const (
	maxF       = 1 << 14
	maxRest    = 1 << 11
	maxBuckets = 1 << 19
	blockLen   = 31
)

// buckets is a stack of IDs for each pair of f and f-g.
type buckets struct {
	rows   []row // by f
	low    int   // no row below this holds anything
	len    int
	count  int // of stacks
	blocks space.Column[block]
	free   space.ID

	meter   *space.Meter
	account *space.Account
}

type row struct {
	stacks []stack // by f-g
	low    int
}

// A stack is a chain of blocks, all full but the top one. It is empty if used is 0.
type stack struct {
	top  space.ID
	used int32
}

type block struct {
	below space.ID
	ids   [blockLen]space.ID
}

func (b *buckets) reset(meter *space.Meter, a *space.Account) {
	*b = buckets{blocks: b.blocks, free: space.None, meter: meter, account: a}
	b.blocks.Reset(a)
}

func (b *buckets) clear() {
	for f := range b.rows {
		clear(b.rows[f].stacks)
	}
	b.blocks.Clear()
	b.len, b.free = 0, space.None
}

func (b *buckets) fits(f, rest int) bool {
	return uint(f) < maxF && uint(rest) < maxRest && b.count < maxBuckets
}

func (b *buckets) push(id space.ID, f, rest int) error {
	if f >= len(b.rows) || rest >= len(b.rows[f].stacks) {
		if err := b.widen(f, rest); err != nil {
			return err
		}
	}
	r := &b.rows[f]
	s := &r.stacks[rest]
	if s.used == 0 || s.used == blockLen {
		if err := b.addBlock(s); err != nil {
			return err
		}
	}
	b.blocks.At(s.top).ids[s.used] = id
	s.used++
	b.low, r.low = min(b.low, f), min(r.low, rest)
	b.len++
	return nil
}

func (b *buckets) widen(f, rest int) (err error) {
	if f >= len(b.rows) {
		if b.rows, err = space.Grow(b.meter, b.account, b.rows, f+1-len(b.rows)); err != nil {
			return err
		}
		b.rows = b.rows[:f+1]
	}
	r := &b.rows[f]
	more := rest + 1 - len(r.stacks)
	if r.stacks, err = space.Grow(b.meter, b.account, r.stacks, more); err != nil {
		return err
	}
	r.stacks, b.count = r.stacks[:rest+1], b.count+more
	return nil
}

func (b *buckets) addBlock(s *stack) error {
	top := b.free
	if top != space.None {
		b.free = b.blocks.At(top).below
	} else {
		top = space.ID(b.blocks.Len())
		if err := b.blocks.Append(block{}); err != nil {
			return err
		}
	}
	below := s.top
	if s.used == 0 {
		below = space.None
	}
	b.blocks.At(top).below, s.top, s.used = below, top, 0
	return nil
}

func (b *buckets) pop() (id space.ID, g int) {
	if b.len == 0 {
		return space.None, 0
	}
	for ; ; b.low++ {
		r := &b.rows[b.low]
		for rest := r.low; rest < len(r.stacks); rest++ {
			s := &r.stacks[rest]
			if s.used == 0 {
				continue
			}
			top := b.blocks.At(s.top)
			s.used--
			id, r.low = top.ids[s.used], rest
			if s.used == 0 {
				s.top, top.below, b.free = top.below, b.free, s.top
				if s.top != space.None {
					s.used = blockLen
				}
			}
			b.len--
			return id, b.low - rest
		}
		r.low = len(r.stacks)
	}
}

// all yields the entries in the order that pop would.
func (b *buckets) all() iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for f, r := range b.rows {
			for rest, s := range r.stacks {
				for ; s.used > 0 && s.top != space.None; s = (stack{b.blocks.At(s.top).below, blockLen}) {
					for i := s.used - 1; i >= 0; i-- {
						if !yield(entry{f: rank(float64(f)), g: float64(f - rest), id: b.blocks.At(s.top).ids[i]}) {
							return
						}
					}
				}
			}
		}
	}
}
