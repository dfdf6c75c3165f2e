package vm

import (
	"math"
	"unsafe"

	"github.com/sextant/sextant/lua/internal/compile"
	"github.com/sextant/sextant/lua/internal/value"
)

// These serve the cases of run, and are all small enough to be inlined there.

// below reports whether v is an integer from 0 up to a limit.
func below(v *value.Value, limit uint64) bool { return v.IsInt() && uint64(v.Int()) < limit }

// isWord reports whether v is an integer that the library "bit" takes.
func isWord(v *value.Value) bool {
	return v.IsInt() && uint64(v.Int()-math.MinInt32) <= math.MaxUint32-math.MinInt32
}

func word(n int64) value.Value { return value.Int(int(int32(n))) }

// floorDiv is for a positive y.
func floorDiv(x, y int64) int64 { return x/y + x%y>>63 }

func (vm *VM) ownsPlain(t *value.Value) bool {
	return t.IsTable() && t.Table().Meta == nil && vm.Owns(t.Table())
}

// hasItem reports whether a table has a key in its List, with a value that is not false.
func hasItem(t, key *value.Value) bool {
	return t.IsTable() && below(key, uint64(len(t.Table().List))) && t.Table().List[key.Int()].Truthy()
}

// hasField is hasItem for the field that an opField last found.
func (in *instruction) hasField(t *value.Value) bool {
	return t.IsTable() && t.Table().Shape == in.shape && in.field(t.Table()).Truthy()
}

// field returns the field that the instruction last found, in a table of the same shape.
func (in *instruction) field(t *value.Table) *value.Value {
	return (*value.Value)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.Fields)), uintptr(uint32(in.place))*slotSize))
}

// position returns the place in a string, from 0, of a Lua index from either end.
func position(s, i *value.Value) int64 { return i.Int() - 1 + i.Int()>>63&int64(s.StrLen()+1) }

func byteOrChar(b byte, asString bool) value.Value {
	if asString {
		return value.Char(b)
	}
	return value.Int(int(b))
}

// argument returns an operand of a call, or nil if it has too few.
func argument(base unsafe.Pointer, args []operand, i int) (v value.Value) {
	if i < len(args) {
		v = *args[i].in(base)
	}
	return v
}

// maxClasses is how many __index tables the quick case of a field looks in.
const maxClasses = 6

// test does an instruction at once if it is an opTest, as often follows a
// load. That saves a turn of the loop.
func (in *instruction) test(base unsafe.Pointer) *instruction {
	if in.op == opTest {
		return in.branch(slot(base, in.b).Truthy())
	}
	return in
}

// testIs does the same for an opIs.
func (in *instruction) testIs(base unsafe.Pointer) *instruction {
	if in.op == opIs {
		return in.branch(slot(base, in.b).Is(in.k))
	}
	return in
}

// isSafe is value.Exact less the largest integers, which would need constants that
// take up registers.
func isSafe(n int64) bool { return uint64(n>>52+1) < 2 }

// memo returns the place of the result for the inputs b and c, or nil if they have none.
func (in *instruction) memo(b, c *value.Value) *int32 {
	if b.IsInt() && c.IsInt() && uint64(b.Int()|c.Int()) < uint64(in.results) {
		return &in.table[(b.Int()+c.Int()*compile.MemoSide)&(compile.MemoSize-1)]
	}
	return nil
}
