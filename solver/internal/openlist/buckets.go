package openlist

import (
	"slices"
	"unsafe"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// Past these sizes most buckets would be empty, and a radixQueue does better.
const (
	maxF    = 1 << 11
	maxRest = 1 << 8
)

// buckets is a stack of IDs for each pair of f and f-g.
type buckets struct {
	rows []row // by f
	low  int   // no row below this holds anything
	len  int
	pool stackPool[core.ID]

	meter   *limit.Meter
	account *limit.Account
}

type row struct {
	stacks []stack // by f-g
	low    int
}

func (b *buckets) reset(meter *limit.Meter, a *limit.Account) {
	*b = buckets{rows: b.rows[:0], pool: b.pool, meter: meter, account: a}
	b.pool.reset(a)
}

func (b *buckets) clear() {
	for f := range b.rows {
		clear(b.rows[f].stacks)
	}
	b.pool.clear()
	b.len = 0
}

func (b *buckets) push(id core.ID, f, rest int) error {
	if f >= len(b.rows) || rest >= len(b.rows[f].stacks) {
		if err := b.grow(f, rest); err != nil {
			return err
		}
	}
	r := &b.rows[f]
	s := &r.stacks[rest]
	if s.needsBlock() {
		if err := b.pool.addBlock(s); err != nil {
			return err
		}
	}
	b.pool.blocks.At(s.top).items[s.used] = id
	s.used++
	b.low, r.low = min(b.low, f), min(r.low, rest)
	b.len++
	return nil
}

func (b *buckets) grow(f, rest int) (err error) {
	if old := len(b.rows); f >= old {
		if b.rows, err = lengthen(b.account, b.rows, f+1); err != nil {
			return err
		}
		for i := old; i <= f; i++ {
			b.rows[i] = row{stacks: b.rows[i].stacks[:0]}
		}
	}
	r := &b.rows[f]
	old := len(r.stacks)
	r.stacks, err = lengthen(b.account, r.stacks, rest+1)
	clear(r.stacks[old:])
	return err
}

// lengthen gives s a greater length, whose new items may be an earlier search's. The
// charge allows for spare room, and is the same whatever that search left.
func lengthen[T any](a *limit.Account, s []T, n int) ([]T, error) {
	if err := a.Take(2 * int64(n-len(s)) * int64(unsafe.Sizeof(s[0]))); err != nil {
		return s, err
	}
	return slices.Grow(s, n-len(s))[:n], nil
}

// pop returns None if the buckets are empty.
func (b *buckets) pop() (id core.ID, g int) {
	if b.len == 0 {
		return core.None, 0
	}
	for ; ; b.low++ {
		r := &b.rows[b.low]
		for rest := r.low; rest < len(r.stacks); rest++ {
			s := &r.stacks[rest]
			if s.used == 0 {
				continue
			}
			s.used--
			id, r.low = b.pool.blocks.At(s.top).items[s.used], rest
			if s.used == 0 {
				b.pool.dropBlock(s)
			}
			b.len--
			return id, b.low - rest
		}
		r.low = len(r.stacks)
	}
}

// all yields the entries in order.
func (b *buckets) all(yield func(entry) bool) {
	for f := b.low; f < len(b.rows); f++ {
		for rest, s := range b.rows[f].stacks {
			for id := range b.pool.all(s) {
				if !yield(entry{f: rank(float64(f)), g: float64(f - rest), id: id}) {
					return
				}
			}
		}
	}
}
