package store

import (
	"math"
	"unsafe"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

const (
	chunkBits = 14
	chunkLen  = 1 << chunkBits
)

// A Column is a list that grows a chunk at a time, so that growing neither
// copies much nor leaves garbage. It must be Reset before use.
type Column[T any] struct {
	chunks  [][]T
	n, room int
	slab    slab[T]
	account *limit.Account
}

// Reset empties the column. It keeps its memory, and charges the account for
// that as it is used again.
func (c *Column[T]) Reset(a *limit.Account) { c.n, c.room, c.account = 0, 0, a }

// Clear empties the column and keeps what it has claimed.
func (c *Column[T]) Clear() { c.n = 0 }

// Len returns the number of items.
func (c *Column[T]) Len() int { return c.n }

// At returns an item. The pointer is good until the column grows.
func (c *Column[T]) At(i core.ID) *T { return &c.chunks[i>>chunkBits][i&(chunkLen-1)] }

// Reserve makes room for n more items.
func (c *Column[T]) Reserve(n int) error {
	if c.n+n <= c.room {
		return nil
	}
	return c.grow(n)
}

// Add appends an item for which there is room.
func (c *Column[T]) Add(v T) {
	c.chunks[c.n>>chunkBits][c.n&(chunkLen-1)] = v
	c.n++
}

// Append appends an item.
func (c *Column[T]) Append(v T) error {
	err := c.Reserve(1)
	if err == nil {
		c.Add(v)
	}
	return err
}

func (c *Column[T]) grow(n int) error {
	if c.n+n > math.MaxInt32/2 {
		return &limit.Error{Reason: "a search cannot hold more than a billion states"}
	}
	for c.room < c.n+n {
		if err := c.account.Take(c.nextSize()); err != nil {
			return err
		}
		c.enlarge()
	}
	return nil
}

// nextRoom returns the room after enlarge. The first chunk starts small, for the
// sake of small searches.
func (c *Column[T]) nextRoom() int { return c.room&^(chunkLen-1) + min(max(4*c.room, 16), chunkLen) }

func (c *Column[T]) nextSize() int64 { return int64(c.nextRoom()-c.room) * sizeOf[T]() }

func (c *Column[T]) enlarge() {
	chunk := c.room >> chunkBits
	c.room = c.nextRoom()
	if chunk == len(c.chunks) {
		c.chunks = append(c.chunks, nil)
	}
	if old, size := c.chunks[chunk], min(c.room, chunkLen); len(old) < size {
		c.chunks[chunk] = c.slab.take(size)
		copy(c.chunks[chunk], old)
	}
}

// NewColumn returns an empty column.
func NewColumn[T any](a *limit.Account) Column[T] { return Column[T]{account: a} }

// Get returns an item, or zero if there is no such item.
func (c *Column[T]) Get(i core.ID) (item T) {
	if uint(i) < uint(c.n) {
		item = *c.At(i)
	}
	return item
}

// Ensure is At, but first adds zeros until the item exists. It cannot fail: memory
// beyond the budget is reported by the account's Err.
func (c *Column[T]) Ensure(i core.ID) *T {
	if int(i) < c.n {
		return c.At(i)
	}
	if int(i) > c.n || c.n == c.room {
		c.fill(int(i) + 1)
	}
	item := c.At(i)
	*item, c.n = *new(T), int(i)+1
	return item
}

func (c *Column[T]) fill(n int) {
	for c.room < n {
		c.account.Charge(c.nextSize())
		c.enlarge()
	}
	for c.n < n {
		c.Add(*new(T))
	}
}

// Push is Append, but reports a spent budget as Ensure does.
func (c *Column[T]) Push(v T) {
	if c.n == c.room {
		c.account.Charge(c.nextSize())
		c.enlarge()
	}
	c.Add(v)
}

// Last returns the last item.
func (c *Column[T]) Last() *T { return c.At(core.ID(c.n - 1)) }

// Pop removes the last item and returns it.
func (c *Column[T]) Pop() T {
	c.n--
	return *c.At(core.ID(c.n))
}

// Free empties the column and returns its memory to the budget.
func (c *Column[T]) Free() {
	c.account.Give(int64(c.room) * sizeOf[T]())
	*c = NewColumn[T](c.account)
}

func sizeOf[T any]() int64 {
	var v T
	return int64(unsafe.Sizeof(v))
}

// Grow returns s with room for n more items, and charges the account for it.
func Grow[T any](m *limit.Meter, a *limit.Account, s []T, n int) ([]T, error) {
	if len(s)+n <= cap(s) {
		return s, nil
	}
	size := max(len(s)+n, 2*cap(s), 8)
	if err := a.Take(int64(size-cap(s)) * sizeOf[T]()); err != nil {
		return s, err
	}
	grown := make([]T, len(s), size)
	for i := 0; i < len(s); i += chunkLen {
		if err := m.Poll(); err != nil {
			return s, err
		}
		copy(grown[i:], s[i:min(i+chunkLen, len(s))])
	}
	return grown, nil
}
