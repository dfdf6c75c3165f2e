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

// position returns the place in a string, from 0, of a Lua index from either end.
func position(s, i *value.Value) int64 { return i.Int() - 1 + i.Int()>>63&int64(s.StrLen()+1) }

// maxClasses is how many __index tables the quick case of a field looks in.
const maxClasses = 6

// setAndTest is set for a value that is often tested at once. If so it does that too.
func (in *instruction) setAndTest(base unsafe.Pointer, v value.Value) *instruction {
	if in = in.set(base, v); in.op == opTest {
		return in.branch(slot(base, in.b).Truthy())
	}
	return in
}

// memo returns the place of the result for the inputs b and c, or nil if they have none.
func (in *instruction) memo(b, c *value.Value) *int32 {
	if b.IsInt() && c.IsInt() && uint64(b.Int()|c.Int()) < uint64(in.results) {
		return &in.table[(b.Int()+c.Int()*compile.MemoSide)&(compile.MemoSize-1)]
	}
	return nil
}
