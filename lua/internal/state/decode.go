package state

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/sextant/sextant/lua/internal/rt"
)

// Decode returns a fresh copy of a state that Append wrote.
func (c *Codec) Decode(state []byte) rt.Value {
	v, _ := c.read(state, 0)
	return v
}

// read returns the value at b[at], and where the next begins.
func (c *Codec) read(b []byte, at int) (rt.Value, int) {
	tag := b[at]
	at++
	switch {
	case tag >= tagShortList:
		return c.list(b, at, int(tag-tagShortList))
	case tag < tagFalse:
		return smallNumber(tag), at
	case tag <= tagTrue:
		return rt.Bool(tag == tagTrue), at
	case tag == tagFloat:
		return rt.Number(math.Float64frombits(binary.LittleEndian.Uint64(b[at:]))), at + 8
	}
	n, size := uint64(b[at]), 1
	if n >= 0x80 {
		n, size = binary.Uvarint(b[at:])
	}
	switch at += size; tag {
	case tagWhole:
		return rt.Number(float64(int64(n))), at
	case tagNegative:
		return rt.Number(-float64(int64(n))), at
	case tagString:
		return c.m.Text(b[at : at+int(n)]), at + int(n)
	case tagList:
		return c.list(b, at, int(n))
	}
	v, at := c.list(b, at, int(n))
	return v, c.entries(v.Table(), b, at)
}

func smallNumber(b byte) rt.Value { return rt.Number(math.Float64frombits(small[b])) }

func (c *Codec) list(b []byte, at, n int) (rt.Value, int) {
	t := c.m.NewTable()
	items := c.m.Items(t, n)
	for i := 0; i < len(items); i++ {
		run := smallItems(items[i:], b[at:])
		if i, at = i+run, at+run; i < len(items) {
			var v rt.Value
			v, at = c.read(b, at)
			items[i] = c.m.Own(t, v)
		}
	}
	return t.Value(), at
}

// smallItems fills items for as long as they take a byte each.
func smallItems(items []rt.Value, b []byte) int {
	for i, tag := range b[:len(items)] {
		if tag >= tagFalse {
			return i
		}
		items[i] = smallNumber(tag)
	}
	return len(items)
}

func (c *Codec) entries(t *rt.Table, b []byte, at int) int {
	for b[at] != tagEnd {
		var key, v rt.Value
		if n := int(b[min(at+1, len(b)-1)]); b[at] == tagString && 0 < n && n < 0x80 {
			key, at = c.name(b[at+2:at+2+n]), at+2+n
		} else {
			key, at = c.read(b, at)
		}
		if tag := b[at]; tag < tagFalse {
			v, at = smallNumber(tag), at+1
		} else {
			v, at = c.read(b, at)
		}
		if key.IsString() {
			c.m.AddSorted(t, key, v)
		} else {
			c.m.Set(t, key, v)
		}
	}
	return at + 1
}

// name returns a key at the address that the script has for it, if it has one,
// so that looking it up needs no comparison of bytes.
func (c *Codec) name(b []byte) rt.Value {
	if len(b) == 1 {
		return rt.Char(b[0])
	}
	slot := &c.names[b[0]+b[len(b)-1]*31+byte(len(b))*67]
	if slot.IsString() && slot.Str() == string(b) {
		return *slot
	}
	if c.known != nil {
		if s, ok := c.known(unsafe.String(&b[0], len(b))); ok {
			*slot = rt.String(s)
			return *slot
		}
	}
	return c.m.Text(b)
}
