// Package state turns Lua values into the bytes that searches keep, and back,
// and into Go values and text. Equal contents always give equal bytes.
package state

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/sextant/sextant/lua/internal/rt"
)

// A value begins with one of these bytes, or is a whole number below tagFalse.
const (
	tagFalse = 200 + iota
	tagTrue
	tagWhole    // then a uvarint
	tagNegative // then a uvarint
	tagFloat    // then 8 bytes
	tagString   // then a uvarint and that many bytes
	tagList     // then a uvarint and that many values
	tagTable    // then a list's uvarint and values, other keys and values in order, and tagEnd
	tagEnd
	tagShortList // plus its length, then the values
)

const (
	// MaxSize is the size of the largest state, in bytes.
	MaxSize = 16 << 20
	// MaxDepth is how deep the tables of a state may nest.
	MaxDepth = 1000
)

// A Codec encodes and decodes the states of one machine.
type Codec struct {
	m *rt.Machine
	// The rest concerns the value being encoded.
	root rt.Value
	what string
	end  int // that its bytes must not pass

	known func(string) (string, bool)
	names [256]rt.Value // keys lately decoded
}

// NewCodec returns a codec. If not nil, known gives the script's own copy of a
// string, which decoded keys then share.
func NewCodec(m *rt.Machine, known func(string) (string, bool)) *Codec {
	return &Codec{m: m, known: known}
}

// Append appends a state to dst, or fails with a message that calls it what.
func (c *Codec) Append(dst []byte, v rt.Value, what string) []byte {
	c.root, c.what, c.end = v, what, len(dst)+MaxSize
	if v.IsTable() {
		return c.table(dst, v.Table(), 1)
	}
	return c.value(dst, v, 0)
}

// small holds the bits of the numbers that take one byte. The other slots hold
// those of 0, which no number that leads to them has.
var small = func() (all [256]uint64) {
	for i := range tagFalse {
		all[i] = math.Float64bits(float64(i))
	}
	return all
}()

// oneByte returns the byte of a value that is not nil, if it is a small number.
func oneByte(v rt.Value) (byte, bool) {
	b := byte(int64(v.Number()))
	return b, small[b] == math.Float64bits(v.Number())
}

func (c *Codec) value(dst []byte, v rt.Value, depth int) []byte {
	switch {
	case v.IsNumber():
		return c.number(dst, v.Number())
	case v.IsString():
		return c.text(dst, v.Str())
	case v.IsTable():
		return c.table(dst, v.Table(), depth+1)
	case !v.IsBool():
		c.refuse()
	case v.Truthy():
		return append(dst, tagTrue)
	}
	return append(dst, tagFalse)
}

func (c *Codec) number(dst []byte, n float64) []byte {
	switch i := int64(n); {
	case float64(i) != n || math.Abs(n) > 1<<53:
		if math.IsNaN(n) {
			c.refuse()
		}
		return binary.LittleEndian.AppendUint64(append(dst, tagFloat), math.Float64bits(n))
	case i < 0:
		return binary.AppendUvarint(append(dst, tagNegative), uint64(-i))
	case i < tagFalse:
		return append(dst, byte(i))
	default:
		return binary.AppendUvarint(append(dst, tagWhole), uint64(i))
	}
}

func (c *Codec) text(dst []byte, s string) []byte {
	switch n := len(s); {
	case n == 1:
		return append(dst, tagString, 1, s[0])
	case len(dst)+n > c.end:
		c.tooLarge()
	case n < 0x80:
		return append(append(dst, tagString, byte(n)), s...)
	}
	c.m.Spend(len(s) / 256)
	return append(binary.AppendUvarint(append(dst, tagString), uint64(len(s))), s...)
}

func (c *Codec) table(dst []byte, t *rt.Table, depth int) []byte {
	n := t.Length
	if depth > MaxDepth {
		c.refuse()
	}
	if len(dst)+n > c.end {
		c.tooLarge()
	}
	c.m.Spend(1 + len(t.List)/32)
	plain := IsList(t)
	switch {
	case !plain:
		dst = binary.AppendUvarint(append(dst, tagTable), uint64(n))
	case n <= math.MaxUint8-tagShortList:
		dst = append(dst, tagShortList+byte(n))
	default:
		dst = binary.AppendUvarint(append(dst, tagList), uint64(n))
	}
	for items := t.Items(); len(items) > 0; {
		dst = slices.Grow(dst, len(items))
		done := smallRun(dst[len(dst):len(dst)+len(items)], items)
		if dst = dst[:len(dst)+done]; done == len(items) {
			break
		}
		dst, items = c.value(dst, items[done], depth), items[done+1:]
	}
	if plain {
		return dst
	}
	return c.otherKeys(dst, t, depth)
}

// smallRun writes the items up to the first that takes more than a byte.
func smallRun(room []byte, items []rt.Value) int {
	room = room[:len(items)]
	for i := range items {
		b, ok := oneByte(items[i])
		if !ok {
			return i
		}
		room[i] = b
	}
	return len(items)
}

// IsList reports whether the keys of t are 1 to #t.
func IsList(t *rt.Table) bool {
	for i := range t.Entries {
		if !t.Entries[i].Value.IsNil() {
			return false
		}
	}
	for i := t.Length + 2; i < len(t.List); i++ {
		if !t.List[i].IsNil() {
			return false
		}
	}
	return len(t.List) == 0 || t.List[0].IsNil()
}

func (c *Codec) otherKeys(dst []byte, t *rt.Table, depth int) []byte {
	for i := 0; i < len(t.List); i = max(i, t.Length) + 1 {
		if v := t.List[i]; !v.IsNil() {
			dst = c.value(c.number(dst, float64(i)), v, depth)
		}
	}
	c.m.Sort(t)
	c.m.Spend(len(t.Entries) / 8)
	for i := range t.Entries {
		e := &t.Entries[i]
		switch {
		case e.Value.IsNil():
			continue
		case e.Key.IsString():
			dst = c.text(dst, e.Key.Str())
		case e.Key.IsTable():
			c.refuse()
		default:
			dst = c.value(dst, e.Key, depth)
		}
		if b, ok := oneByte(e.Value); ok {
			dst = append(dst, b)
		} else {
			dst = c.value(dst, e.Value, depth)
		}
	}
	return append(dst, tagEnd)
}
