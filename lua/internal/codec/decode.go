package codec

import (
	"encoding/binary"
	"iter"
	"math"

	"github.com/sextant/sextant/lua/internal/value"
)

// Decode returns a fresh copy of a state that Append wrote.
func (c *Codec) Decode(state []byte) value.Value {
	c.read.count = 0
	v, _ := c.decode(state, 0)
	return v
}

// decode returns the value at b[at], and where the next begins.
func (c *Codec) decode(b []byte, at int) (value.Value, int) {
	tag := b[at]
	at++
	switch {
	case tag >= tagShortList:
		return c.list(b, at, int(tag-tagShortList))
	case tag < tagFalse:
		return value.Int(int(tag)), at
	case tag >= tagShortString:
		end := at + int(tag-tagShortString)
		return c.m.Text(b[at:end]), end
	case tag >= tagRecordAgain:
		return c.record(b, at, c.read.shapes[tag-tagRecordAgain], c.read.texts[tag-tagRecordAgain])
	case tag <= tagTrue:
		return value.Bool(tag == tagTrue), at
	case tag == tagFloat:
		return value.Float(math.Float64frombits(binary.LittleEndian.Uint64(b[at:]))), at + 8
	}
	n, size := uint64(b[at]), 1
	if n >= 0x80 {
		n, size = binary.Uvarint(b[at:])
	}
	switch at += size; tag {
	case tagWhole:
		return value.Integer(int64(n)), at
	case tagNegative:
		return value.Integer(-int64(n)), at
	case tagString:
		return c.m.Text(b[at : at+int(n)]), at + int(n)
	case tagList:
		return c.list(b, at, int(n))
	case tagRecord:
		text := b[at : at+int(n)]
		return c.record(b, at+int(n), c.shape(text), text)
	}
	v, at := c.list(b, at, int(n))
	for b[at] != tagEnd {
		var key, item value.Value
		key, at = c.decode(b, at)
		item, at = c.decode(b, at)
		c.m.Set(v.Table(), key, item)
	}
	return v, at + 1
}

func (c *Codec) list(b []byte, at, n int) (value.Value, int) {
	t := c.m.NewTable()
	return t.Value(), c.fill(c.m.Items(t, n), b, at)
}

// fill decodes values, and returns where the next begins.
func (c *Codec) fill(values []value.Value, b []byte, at int) int {
	done := fillSmall(values, b[at:])
	at += done
	for i := done; i < len(values); i++ {
		switch tag := b[at]; {
		case tag < tagFalse:
			values[i], at = value.Int(int(tag)), at+1
		case tag == tagShortString+1:
			values[i], at = value.Char(b[at+1]), at+2
		default:
			values[i], at = c.decode(b, at)
		}
	}
	return at
}

// fillSmall fills values for as long as they take a byte each.
func fillSmall(values []value.Value, b []byte) int {
	for i, tag := range b[:len(values)] {
		if tag >= tagFalse {
			return i
		}
		// A pooled table mostly holds numbers already, and writing no pointer is quicker.
		if v := &values[i]; v.IsInt() {
			v.SetInt(int64(tag))
		} else {
			*v = value.Int(int(tag))
		}
	}
	return len(values)
}

func (c *Codec) record(b []byte, at int, shape *value.Shape, signature []byte) (value.Value, int) {
	t := c.m.NewTable()
	if shape != nil {
		return t.Value(), c.fill(c.m.Fields(t, shape), b, at)
	}
	for key := range keys(signature) {
		var v value.Value
		v, at = c.decode(b, at)
		c.m.SetString(t, c.m.Text(key), v)
	}
	return t.Value(), at
}

// shape notes a signature, and returns its shape or nil. That is mostly the one that
// the last state had in the same place.
func (c *Codec) shape(signature []byte) *value.Shape {
	r := &c.read
	shape := r.shapes[min(r.count, maxSignatures-1)]
	if shape == nil || string(shape.Signature) != string(signature) {
		if shape = c.m.ShapeBySignature(signature); shape == nil {
			var room [value.MaxFields]value.Value
			names := room[:0]
			for key := range keys(signature) {
				names = append(names, value.Bytes(key))
			}
			shape = c.m.ShapeOf(names)
		}
	}
	if r.count < maxSignatures {
		r.shapes[r.count], r.texts[r.count] = shape, signature
		r.count++
	}
	return shape
}

// keys lists the names in a signature. Each is short enough for its length to be one byte.
func keys(signature []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := signature; len(rest) > 0 && yield(rest[1:1+rest[0]]); {
			rest = rest[1+rest[0]:]
		}
	}
}
