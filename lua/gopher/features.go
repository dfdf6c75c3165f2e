package gopher

import (
	"encoding/binary"
	"math"

	"github.com/sextant/sextant/internal/core/feature"
)

// features describes a state by its facts, or its key if that is a table.
func features(state, key []byte, out *feature.Set) {
	if key[0] == tagTable {
		state = key
	}
	describeValue(state, out)
}

// describeValue describes the value that b begins with, and returns the rest.
func describeValue(b []byte, out *feature.Set) []byte {
	if b[0] == tagTable {
		return describeTable(b[1:], out)
	}
	contents, rest := cutScalar(b)
	switch tag := b[0]; {
	case tag < tagFalse:
		out.Int(int64(tag))
	case tag == tagString:
		out.Text(contents)
	case tag == tagNumber:
		bits := binary.LittleEndian.Uint64(contents)
		if n := math.Float64frombits(bits); n == math.Trunc(n) && math.Abs(n) <= 1<<53 {
			out.Int(int64(n))
		} else {
			out.Atom(bits)
		}
	default:
		out.Atom(uint64(tag))
	}
	return rest
}

func describeTable(b []byte, out *feature.Set) []byte {
	items, b := cutUvarint(b)
	others, b := cutUvarint(b)
	out.Begin()
	for range items {
		b = describeValue(b, out)
	}
	for range others {
		key, rest := cutScalar(b)
		if hash := feature.Hash(b[:len(b)-len(rest)]); b[0] == tagString && len(key) > 0 && key[0] > '9' {
			out.Field(hash) // it looks like a name, as "3,4" does not
		} else {
			out.Key(hash)
		}
		b = describeValue(rest, out)
	}
	out.End()
	return b
}

// cutScalar returns what follows the tag of a value that is no table, and the rest.
func cutScalar(b []byte) (contents, rest []byte) {
	n, rest := 0, b[1:]
	switch b[0] {
	case tagNumber:
		n = 8
	case tagString:
		n, rest = cutUvarint(rest)
	}
	return rest[:n], rest[n:]
}

func cutUvarint(b []byte) (int, []byte) {
	n, size := binary.Uvarint(b)
	return int(n), b[size:]
}
