package store

import (
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

const (
	rowBits    = 12  // a block holds 1<<rowBits rows
	longestRow = 128 // bytes
	ownBlock   = math.MaxUint16
)

// An arena is a list of byte strings in a few large blocks. As long as they
// have one length, as most puzzles' states do, they are rows that are found by
// arithmetic. Those after the first exception each cost a span.
type arena struct {
	n         int
	rows      core.ID
	width     int
	rowBlocks [][]byte
	spans     Column[span]
	blocks    [][]byte
	filling   int // the block that takes the next span
	slab      slab[byte]
	account   *limit.Account
}

type span struct {
	block      uint32
	begin, len uint16 // len is ownBlock for a string that fills one
}

func (a *arena) init(account *limit.Account) {
	a.account, a.blocks = account, [][]byte{nil}
	a.spans.Reset(account)
}

func (a *arena) at(id core.ID) []byte {
	if id < a.rows {
		begin := int(id&(1<<rowBits-1)) * a.width
		return a.rowBlocks[id>>rowBits][begin : begin+a.width]
	}
	return a.spanned(id)
}

func (a *arena) spanned(id core.ID) []byte {
	s := a.spans.At(id - a.rows)
	if s.len == ownBlock {
		return a.blocks[s.block]
	}
	return a.blocks[s.block][s.begin:][:s.len]
}

func (a *arena) add(b []byte) error {
	if a.n == 0 {
		a.width = len(b)
	}
	if a.n != int(a.rows) || len(b) != a.width || len(b) > longestRow || a.n >= math.MaxInt32/2 {
		return a.addSpan(b)
	}
	block := a.n >> rowBits
	if block == len(a.rowBlocks) {
		a.rowBlocks = append(a.rowBlocks, nil)
	}
	rows := a.rowBlocks[block]
	if len(rows)+len(b) > cap(rows) {
		size := a.width * min(max(4*a.n, 16), 1<<rowBits)
		if err := a.account.Take(int64(size - cap(rows))); err != nil {
			return err
		}
		rows = append(a.slab.take(size)[:0], rows...)
		a.rowBlocks[block] = rows
	}
	copy(rows[len(rows):cap(rows)], b)
	a.rowBlocks[block] = a.rowBlocks[block][:len(rows)+len(b)]
	a.rows++
	a.n++
	return nil
}

// addSpan adds a string that set can replace.
func (a *arena) addSpan(b []byte) error {
	s, err := a.store(b)
	if err == nil {
		err = a.spans.Append(s)
	}
	if err == nil {
		a.n++
	}
	return err
}

func (a *arena) set(id core.ID, b []byte) error {
	if old := a.at(id); len(old) == len(b) {
		copy(old, b)
		return nil
	}
	s, err := a.store(b)
	if err == nil {
		*a.spans.At(id - a.rows) = s
	}
	return err
}

func (a *arena) store(b []byte) (span, error) {
	if len(b) > ownBlock/8 {
		if err := a.account.Take(int64(len(b))); err != nil {
			return span{}, err
		}
		a.blocks = append(a.blocks, append([]byte(nil), b...))
		return span{block: uint32(len(a.blocks) - 1), len: ownBlock}, nil
	}
	if block := a.blocks[a.filling]; len(block)+len(b) > cap(block) {
		size := min(max(4*cap(block), 4*len(b), 256), ownBlock)
		if err := a.account.Take(int64(size)); err != nil {
			return span{}, err
		}
		a.filling, a.blocks = len(a.blocks), append(a.blocks, a.slab.take(size)[:0])
	}
	begin := len(a.blocks[a.filling])
	a.blocks[a.filling] = append(a.blocks[a.filling], b...)
	return span{uint32(a.filling), uint16(begin), uint16(len(b))}, nil
}
