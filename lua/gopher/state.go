package gopher

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// A search keeps states as bytes, which are equal if the contents are: a gopher-lua table
// takes hundreds. A value begins with one of these, or is a whole number below them.
const (
	tagFalse = 250 + iota
	tagTrue
	tagNumber // then 8 bytes
	tagString // then a uvarint and that many bytes
	tagTable  // then two uvarints, that many items of a list, and that many keys and values
)

const (
	maxStateSize = 16 << 20 // bytes
	maxDepth     = 1000
)

// An encoder writes one state.
type encoder struct {
	call
	what  string // the state, for a message
	bytes []byte
	end   int // that they must not pass
}

// appendState appends a state to dst, or raises an error that calls it what.
func (c call) appendState(dst []byte, v lua.LValue, what string) []byte {
	e := encoder{c, what, dst, len(dst) + maxStateSize}
	e.value(v, 0)
	return e.bytes
}

func (e *encoder) value(v lua.LValue, depth int) {
	switch v := v.(type) {
	case lua.LBool:
		if e.bytes = append(e.bytes, tagFalse); v {
			e.bytes[len(e.bytes)-1] = tagTrue
		}
	case lua.LNumber:
		switch n := float64(v); {
		case math.IsNaN(n):
			e.fail("%s holds NaN, which equals nothing; look for 0/0", e.what)
		case 0 <= n && n < tagFalse && n == math.Trunc(n):
			e.bytes = append(e.bytes, byte(n))
		default:
			e.bytes = binary.LittleEndian.AppendUint64(append(e.bytes, tagNumber), math.Float64bits(n))
		}
	case lua.LString:
		e.bytes = append(binary.AppendUvarint(append(e.bytes, tagString), uint64(len(v))), v...)
	case *lua.LTable:
		e.table(v, depth+1)
	default:
		e.fail("%s holds %s; a state is a number, a string, a boolean or a table of those", e.what, e.describe(v))
	}
	if len(e.bytes) > e.end {
		e.fail("%s is over the limit of %d MiB; keep what never changes outside it", e.what, maxStateSize>>20)
	}
}

func (e *encoder) table(t *lua.LTable, depth int) {
	if depth > maxDepth {
		e.fail("%s holds a cycle, or is nested more than %d deep", e.what, maxDepth)
	}
	type entry struct{ key, item lua.LValue }
	n, others := listLen(t), make([]entry, 0, 8)
	t.ForEach(func(key, item lua.LValue) {
		if _, known := keyOrder[key.Type()]; !known {
			e.fail(`%s has %s as a key; use a string or a number, such as x .. "," .. y`, e.what, e.describe(key))
		}
		if i, ok := key.(lua.LNumber); !ok || i < 1 || i > lua.LNumber(n) || i != lua.LNumber(int(i)) {
			others = append(others, entry{key, item})
		}
	})
	slices.SortFunc(others, func(a, b entry) int { return compareKeys(a.key, b.key) })
	e.bytes = binary.AppendUvarint(binary.AppendUvarint(append(e.bytes, tagTable), uint64(n)), uint64(len(others)))
	for i := range n {
		e.value(t.RawGetInt(i+1), depth)
	}
	for _, other := range others {
		e.value(other.key, depth)
		e.value(other.item, depth)
	}
}

var keyOrder = map[lua.LValueType]int{lua.LTNumber: 0, lua.LTString: 1, lua.LTBool: 2}

func compareKeys(a, b lua.LValue) int {
	switch {
	case a.Type() != b.Type():
		return cmp.Compare(keyOrder[a.Type()], keyOrder[b.Type()])
	case a.Type() == lua.LTNumber:
		return cmp.Compare(a.(lua.LNumber), b.(lua.LNumber))
	}
	return strings.Compare(a.String(), b.String())
}

// decode returns a new copy of a state.
func (c call) decode(state []byte) lua.LValue {
	d := decoder{c.LState, state}
	return d.value()
}

type decoder struct {
	state *lua.LState
	rest  []byte
}

func (d *decoder) take(n int) (taken []byte) {
	taken, d.rest = d.rest[:n], d.rest[n:]
	return taken
}

func (d *decoder) count() int {
	n, size := binary.Uvarint(d.rest)
	d.take(size)
	return int(n)
}

func (d *decoder) value() lua.LValue {
	switch tag := d.take(1)[0]; tag {
	case tagFalse, tagTrue:
		return lua.LBool(tag == tagTrue)
	case tagNumber:
		return lua.LNumber(math.Float64frombits(binary.LittleEndian.Uint64(d.take(8))))
	case tagString:
		return lua.LString(d.take(d.count()))
	case tagTable:
		items, others := d.count(), d.count()
		t := d.state.CreateTable(items, others)
		for i := range items {
			t.RawSetInt(i+1, d.value())
		}
		for range others {
			t.RawSet(d.value(), d.value())
		}
		return t
	default:
		return lua.LNumber(tag)
	}
}

// label writes a decoded state on one line, for a message.
func label(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LString:
		return strconv.Quote(string(v))
	case *lua.LTable:
		var parts []string
		for key, item := v.Next(lua.LNil); key != lua.LNil; key, item = v.Next(key) {
			if key == lua.LNumber(len(parts)+1) {
				parts = append(parts, label(item))
			} else {
				parts = append(parts, "["+label(key)+"] = "+label(item))
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return v.String()
}
