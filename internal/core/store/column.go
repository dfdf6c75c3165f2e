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
		// The first chunk starts small, for the sake of small searches.
		chunk, size := c.room>>chunkBits, min(max(4*c.room, 16), chunkLen)
		room := chunk<<chunkBits + size
		if err := c.account.Take(int64(room-c.room) * sizeOf[T]()); err != nil {
			return err
		}
		if chunk == len(c.chunks) {
			c.chunks = append(c.chunks, nil)
		}
		if old := c.chunks[chunk]; len(old) < size {
			c.chunks[chunk] = c.slab.take(size)
			copy(c.chunks[chunk], old)
		}
		c.room = room
	}
	return nil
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
