// Package codec turns Lua values into the bytes that searches keep, and back, and
// into Go values and text. Equal contents always give equal bytes, and the bytes
// explain themselves: they mean the same to every instance of every script.
package codec

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/sextant/sextant/lua/internal/value"
)

// A value begins with one of these bytes, or is a whole number below tagFalse.
//
// A record is a table whose keys are all names; see value.MayBeName. It is written as its
// value.Shape.Signature and then its values. A state spells out each of its first
// few signatures only once.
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
	tagRecord      // then a uvarint, a signature of that many bytes, and the values
	tagRecordAgain // plus the number of the tagRecord with its signature, from 0, then the values

	tagShortString = tagRecordAgain + maxSignatures      // plus its length, then the bytes
	tagShortList   = tagShortString + value.MaxShort + 1 // plus its length, then the values

	maxSignatures = 8
)

const (
	// MaxSize is the size of the largest state, in bytes.
	MaxSize = 16 << 20
	// MaxDepth is how deep the tables of a state may nest.
	MaxDepth = 1000
)

// A Codec encodes and decodes the states of one machine.
type Codec struct {
	// Inexact, if not nil, is told what holds a float too large to keep every whole number apart.
	Inexact func(what string)

	m *value.Machine
	// These concern the value being encoded.
	root    value.Value
	what    string
	end     int // that its bytes must not pass
	written signatures
	// spelled is room for the signatures that have no shape: each of written, and one more.
	spelled [maxSignatures + 1][]byte

	read signatures
}

// signatures are those that a state has spelled out so far.
type signatures struct {
	count int
	// A shape is nil where the machine has none for the signature.
	shapes [maxSignatures]*value.Shape
	texts  [maxSignatures][]byte
}

// New returns a codec.
func New(m *value.Machine) *Codec { return &Codec{m: m} }

// Forget lets go of the last states, which may be part of a search's memory.
func (c *Codec) Forget() {
	c.root = value.Value{}
	clear(c.read.texts[:])
	clear(c.written.texts[:])
}

// Append appends a state to dst, or fails with a message that calls it what.
func (c *Codec) Append(dst []byte, v value.Value, what string) []byte {
	if v.IsInt() {
		return appendInteger(dst, v.Int())
	}
	c.root, c.what, c.end, c.written.count = v, what, len(dst)+MaxSize, 0
	if v.IsTable() {
		return c.table(dst, v.Table(), 1)
	}
	return c.value(dst, v, 0)
}

func isSmall(v value.Value) bool { return v.IsInt() && uint64(v.Int()) < tagFalse }

func (c *Codec) value(dst []byte, v value.Value, depth int) []byte {
	switch {
	case v.IsInt():
		return appendInteger(dst, v.Int())
	case v.IsFloat():
		return c.float(dst, v.Float())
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

func appendInteger(dst []byte, n int64) []byte {
	switch {
	case n < 0:
		return binary.AppendUvarint(append(dst, tagNegative), uint64(-n))
	case n < tagFalse:
		return append(dst, byte(n))
	}
	return binary.AppendUvarint(append(dst, tagWhole), uint64(n))
}

func (c *Codec) float(dst []byte, n float64) []byte {
	if size := math.Abs(n); size >= value.MaxExact && size < math.MaxFloat64 && c.Inexact != nil {
		c.Inexact(c.what)
	}
	if i, whole := value.FloatToInt(n); whole && (c.m.Lua54 || value.Exact(i)) {
		return appendInteger(dst, i)
	}
	if math.IsNaN(n) {
		c.refuse()
	}
	return binary.LittleEndian.AppendUint64(append(dst, tagFloat), math.Float64bits(n))
}

func (c *Codec) text(dst []byte, s string) []byte {
	if len(s) <= value.MaxShort {
		return append(append(dst, tagShortString+byte(len(s))), s...)
	}
	if len(dst)+len(s) > c.end {
		c.tooLarge()
	}
	c.m.Spend(len(s) / 256)
	return c.m.AppendString(binary.AppendUvarint(append(dst, tagString), uint64(len(s))), s)
}

func (c *Codec) table(dst []byte, t *value.Table, depth int) []byte {
	n := t.Length
	if depth > MaxDepth {
		c.refuse()
	}
	if len(dst)+n > c.end {
		c.tooLarge()
	}
	c.m.Spend(1 + len(t.List)/32)
	fields := t.Fields[:len(t.Shape.Keys)]
	switch dense := t.IsDense(); {
	case dense && len(fields) == 0:
	case dense && n == 0 && !hasNil(fields):
		return c.values(c.signature(dst, t.Shape), fields, depth)
	case !t.IsList():
		return c.irregular(dst, t, depth)
	}
	if n <= math.MaxUint8-tagShortList {
		dst = append(dst, tagShortList+byte(n))
	} else {
		dst = binary.AppendUvarint(append(dst, tagList), uint64(n))
	}
	return c.values(dst, t.Items(), depth)
}

func hasNil(values []value.Value) bool {
	for i := range values {
		if values[i].IsNil() {
			return true
		}
	}
	return false
}

// values appends values that are not nil.
func (c *Codec) values(dst []byte, values []value.Value, depth int) []byte {
	dst = slices.Grow(dst, len(values))
	done := putSmall(dst[len(dst):cap(dst)], values)
	dst = dst[:len(dst)+done]
	for _, v := range values[done:] {
		switch at := len(dst); {
		case isSmall(v):
			dst = append(dst, byte(v.Int()))
		case v.IsShortString() && at+9 <= cap(dst): // it takes eight bytes while it is written
			dst = dst[:at+9]
			dst[at] = tagShortString + byte(v.StrLen())
			v.PutShort(dst[at+1:])
			dst = dst[:at+1+v.StrLen()]
		case v.IsTable():
			dst = c.table(dst, v.Table(), depth+1)
		default:
			dst = c.value(dst, v, depth)
		}
	}
	return dst
}

// putSmall writes values up to the first that is no small number.
func putSmall(room []byte, values []value.Value) (done int) {
	room = room[:len(values)]
	for i := range values {
		if !isSmall(values[i]) {
			return i
		}
		room[i] = byte(values[i].Int())
	}
	return len(values)
}

// signature begins a record that has a shape.
func (c *Codec) signature(dst []byte, shape *value.Shape) []byte {
	for i, known := range c.written.shapes[:c.written.count] {
		if known == shape {
			return append(dst, tagRecordAgain+byte(i))
		}
	}
	return c.spell(dst, shape, shape.Signature)
}

// spell begins a record. It may keep text until the state is written.
func (c *Codec) spell(dst []byte, shape *value.Shape, text []byte) []byte {
	w := &c.written
	for i, known := range w.texts[:w.count] {
		// Two shapes never have one signature.
		if (shape == nil || w.shapes[i] == nil) && string(known) == string(text) {
			return append(dst, tagRecordAgain+byte(i))
		}
	}
	if w.count < maxSignatures {
		w.shapes[w.count], w.texts[w.count] = shape, text
		w.count++
	}
	return append(binary.AppendUvarint(append(dst, tagRecord), uint64(len(text))), text...)
}

// irregular appends a table that is no list, however it keeps its keys.
func (c *Codec) irregular(dst []byte, t *value.Table, depth int) []byte {
	if c.isRecord(t) {
		return c.sparseRecord(dst, t, depth)
	}
	dst = c.values(binary.AppendUvarint(append(dst, tagTable), uint64(t.Length)), t.Items(), depth)
	for i := 0; i < len(t.List); i = max(i, t.Length) + 1 {
		if v := t.List[i]; !v.IsNil() {
			dst = c.value(appendInteger(dst, int64(i)), v, depth)
		}
	}
	entries := c.m.Sorted(t)
	c.m.Spend(len(entries) / 8)
	// The keys of a shape come after the numbers in the hash table, and before the rest.
	numbers := 0
	for numbers < len(entries) && entries[numbers].Key.IsNumber() {
		numbers++
	}
	dst = c.entries(dst, entries[:numbers], depth)
	for i, key := range t.Shape.Keys {
		if v := t.Fields[i]; !v.IsNil() {
			dst = c.value(c.text(dst, key.Str()), v, depth)
		}
	}
	return append(c.entries(dst, entries[numbers:], depth), tagEnd)
}

func (c *Codec) entries(dst []byte, entries []value.Entry, depth int) []byte {
	for _, e := range entries {
		if e.Value.IsNil() {
			continue
		}
		if e.Key.IsTable() {
			c.refuse()
		}
		dst = c.value(c.value(dst, e.Key, depth), e.Value, depth)
	}
	return dst
}

// isRecord reports whether the keys of a table that is no list are all names.
func (c *Codec) isRecord(t *value.Table) bool {
	if t.Length > 0 || len(t.Shape.Keys) == 0 && !t.IsDictionary() {
		return false
	}
	for _, e := range c.m.Sorted(t) {
		if !e.Value.IsNil() && (!e.Key.IsString() || !value.MayBeName(e.Key.Str())) {
			return false
		}
	}
	return t.Count() <= value.MaxFields && !slices.ContainsFunc(t.List, func(v value.Value) bool { return !v.IsNil() })
}

// sparseRecord appends a record that has lost some of its shape's fields, or is a dictionary.
func (c *Codec) sparseRecord(dst []byte, t *value.Table, depth int) []byte {
	var room [value.MaxFields]value.Value
	values, text := room[:0], c.spelled[c.written.count][:0]
	for i, key := range t.Shape.Keys {
		if v := t.Fields[i]; !v.IsNil() {
			values, text = append(values, v), value.AppendSignature(text, key.Str())
		}
	}
	for _, e := range c.m.Sorted(t) {
		if !e.Value.IsNil() {
			values, text = append(values, e.Value), value.AppendSignature(text, e.Key.Str())
		}
	}
	c.spelled[c.written.count] = text
	return c.values(c.spell(dst, nil, text), values, depth)
}
