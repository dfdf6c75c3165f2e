// Package rt is the Lua runtime that the interpreter and the compiler share:
// values, tables, operators and limits. Because both engines work on the same
// data through the same functions, they cannot disagree about either.
package rt

import (
	"math"
	"unsafe"
)

// A Value is any Lua value, unboxed. The zero Value is nil.
//
// A number keeps its float in bits and is marked by its pointer. Anything else
// is marked by bits, with a NaN that arithmetic never produces. So each test
// for a type is one comparison, and Go's collector sees every reference.
type Value struct {
	ptr  unsafe.Pointer // nil only for nil and false
	bits uint64
}

const (
	falseBits    = 1
	trueBits     = 0xFFF9 << 48
	tableBits    = 0xFFFA << 48
	functionBits = 0xFFFB << 48
	cellBits     = 0xFFFC << 48
	manyBits     = 0xFFFD << 48
	stringBits   = 0xFFFF << 48 // plus the length
)

// Only the addresses of these matter.
var numberMark, otherMark byte

// Number returns a number. A NaN from outside must be math.NaN().
func Number(n float64) Value { return Value{unsafe.Pointer(&numberMark), math.Float64bits(n)} }

// SetNumber is *v = Number(n). It seldom has to write the pointer, which costs more.
func (v *Value) SetNumber(n float64) {
	if v.bits = math.Float64bits(n); !v.IsNumber() {
		v.ptr = unsafe.Pointer(&numberMark)
	}
}

// Is reports whether v is the number that has these bits.
func (v Value) Is(bits uint64) bool { return v.bits == bits && v.ptr != nil }

// Whole returns v if it is a whole number from 0 to 2³¹-1, and otherwise a negative
// number. Reading the bits is quicker than converting there and back.
func (v Value) Whole() int {
	if exponent := v.bits>>52 - 1023; exponent < 31 && v.bits<<12<<exponent == 0 {
		return int((v.bits<<11 | 1<<63) >> (63 - exponent))
	}
	if v.Is(0) {
		return 0
	}
	return -1
}

// Int returns a number.
func Int(n int) Value { return Number(float64(n)) }

// Bool returns true or false.
func Bool(b bool) Value {
	if b {
		return Value{unsafe.Pointer(&otherMark), trueBits}
	}
	return Value{nil, falseBits}
}

// String returns a string that shares the bytes of s, which must never change.
// Strings that a script makes come from Machine.NewString.
func String(s string) Value {
	if s == "" {
		return Value{unsafe.Pointer(&otherMark), stringBits}
	}
	return Value{unsafe.Pointer(unsafe.StringData(s)), stringBits | uint64(len(s))}
}

// Value returns the table as a Value.
func (t *Table) Value() Value { return Value{unsafe.Pointer(t), tableBits} }

// Value returns the function as a Value.
func (f *Function) Value() Value { return Value{unsafe.Pointer(f), functionBits} }

// Value returns the cell as a Value, which only an engine may hold.
func (c *Cell) Value() Value { return Value{unsafe.Pointer(c), cellBits} }

// IsNil reports whether v is nil.
func (v Value) IsNil() bool { return v.ptr == nil && v.bits == 0 }

// Truthy reports whether v is neither nil nor false.
func (v Value) Truthy() bool { return v.ptr != nil }

// IsBool reports whether v is true or false.
func (v Value) IsBool() bool { return v.bits == trueBits || v == Value{nil, falseBits} }

// IsNumber reports whether v is a number.
func (v Value) IsNumber() bool { return v.ptr == unsafe.Pointer(&numberMark) }

// IsString reports whether v is a string.
func (v Value) IsString() bool { return v.bits >= stringBits }

// IsTable reports whether v is a table.
func (v Value) IsTable() bool { return v.bits == tableBits }

// IsFunction reports whether v is a function.
func (v Value) IsFunction() bool { return v.bits == functionBits }

// IsCell reports whether v is a cell.
func (v Value) IsCell() bool { return v.bits == cellBits }

// IsMany reports whether v stands for Machine.Results; see Machine.Return.
func (v Value) IsMany() bool { return v.bits == manyBits }

// Number returns v, which must be a number.
func (v Value) Number() float64 { return math.Float64frombits(v.bits) }

// Str returns v, which must be a string. During a callback the bytes may be
// reused once it ends: clone what Go code keeps.
func (v Value) Str() string { return unsafe.String((*byte)(v.ptr), int(v.bits&^stringBits)) }

// Table returns v, which must be a table.
func (v Value) Table() *Table { return (*Table)(v.ptr) }

// Function returns v, which must be a function.
func (v Value) Function() *Function { return (*Function)(v.ptr) }

// Cell returns v, which must be a cell.
func (v Value) Cell() *Cell { return (*Cell)(v.ptr) }

// TypeName returns what Lua's type function does.
func (v Value) TypeName() string {
	switch {
	case v.IsNumber():
		return "number"
	case v.IsString():
		return "string"
	case v.IsTable():
		return "table"
	case v.IsFunction():
		return "function"
	case v.IsNil():
		return "nil"
	}
	return "boolean"
}

// RawEqual is == without metamethods.
func RawEqual(a, b Value) bool {
	if a.IsNumber() {
		return b.IsNumber() && a.Number() == b.Number()
	}
	return sameKey(a, b)
}

// sameKey is RawEqual for table keys, which are never NaN or -0.
func sameKey(a, b Value) bool {
	return a.bits == b.bits && (a.ptr == b.ptr || a.IsString() && a.Str() == b.Str())
}
