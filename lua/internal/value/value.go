// Package value holds what a Lua script computes with: values, tables and
// operators, and the Machine that owns their memory and enforces the limits.
// Package vm runs code on them, and docs/vm.md explains the design.
package value

import (
	"math"
	"unsafe"
)

// A Value is any Lua value, unboxed. The zero Value is nil.
//
// A number uses all of bits, and its pointer says whether it is an integer or a
// float. For anything else bits gives the type. Go's collector sees every reference.
//
// Lua 5.1 has only floats. There an integer is a quicker form of a whole float
// below 2⁵³ in magnitude, and no script can tell the two apart.
type Value struct {
	ptr  unsafe.Pointer // nil only for nil and false
	bits uint64
}

// But for false, these are NaNs that arithmetic never produces, so only an
// integer can be mistaken for them. None has stringFlag.
const (
	falseBits = 1
	trueBits  = math.MaxUint64 - 32 + iota
	tableBits
	functionBits
	coroutineBits
	cellBits
	manyBits
)

// Only the addresses of these matter.
var marks struct{ integer, float, other byte }

// Int returns an integer. In Lua 5.1 it must be below 2⁵³ in magnitude.
func Int(n int) Value { return Integer(int64(n)) }

// Integer is Int for an int64.
func Integer(n int64) Value { return Value{unsafe.Pointer(&marks.integer), uint64(n)} }

// Float returns a float. A NaN from outside, such as from bytes, must be math.NaN().
// Machine.Number gives a quicker form in Lua 5.1.
func Float(n float64) Value { return Value{unsafe.Pointer(&marks.float), math.Float64bits(n)} }

// Bool returns true or false.
func Bool(b bool) Value {
	if b {
		return Value{unsafe.Pointer(&marks.other), trueBits}
	}
	return Value{nil, falseBits}
}

// Value returns the table as a Value.
func (t *Table) Value() Value { return Value{unsafe.Pointer(t), tableBits} }

// Value returns the function as a Value.
func (f *Function) Value() Value { return Value{unsafe.Pointer(f), functionBits} }

// Value returns the coroutine as a Value.
func (c *Coroutine) Value() Value { return Value{unsafe.Pointer(c), coroutineBits} }

// Value returns the cell as a Value, which no script may be given.
func (c *Cell) Value() Value { return Value{unsafe.Pointer(c), cellBits} }

// IsNil reports whether v is nil.
func (v Value) IsNil() bool { return uint64(uintptr(v.ptr))|v.bits == 0 }

// Truthy reports whether v is neither nil nor false.
func (v Value) Truthy() bool { return v.ptr != nil }

// IsBool reports whether v is true or false.
func (v Value) IsBool() bool { return v == Bool(true) || v == Bool(false) }

// IsInt reports whether v is an integer.
func (v Value) IsInt() bool { return v.ptr == unsafe.Pointer(&marks.integer) }

// IsFloat reports whether v is a float.
func (v Value) IsFloat() bool { return v.ptr == unsafe.Pointer(&marks.float) }

// IsNumber reports whether v is an integer or a float.
func (v Value) IsNumber() bool { return uintptr(v.ptr)-uintptr(unsafe.Pointer(&marks)) < 2 }

// IsString reports whether v is a string.
func (v Value) IsString() bool { return v.bits&stringFlag != 0 && !v.IsNumber() }

// IsTable reports whether v is a table.
func (v Value) IsTable() bool { return v.bits == tableBits && !v.IsInt() }

// IsFunction reports whether v is a function.
func (v Value) IsFunction() bool { return v.bits == functionBits && !v.IsInt() }

// IsCoroutine reports whether v is a coroutine.
func (v Value) IsCoroutine() bool { return v.bits == coroutineBits && !v.IsInt() }

// IsCell reports whether v is a cell.
func (v Value) IsCell() bool { return v.bits == cellBits && !v.IsInt() }

// IsMany reports whether v stands for Machine.Results; see Machine.Return.
func (v Value) IsMany() bool { return v.bits == manyBits && !v.IsInt() }

// IsObject reports whether v is a table, a function, a coroutine or a cell.
func (v Value) IsObject() bool { return v.bits-tableBits <= cellBits-tableBits && !v.IsInt() }

// Int returns v, which must be an integer.
func (v Value) Int() int64 { return int64(v.bits) }

// SetInt changes v, which must be an integer already.
func (v *Value) SetInt(n int64) { v.bits = uint64(n) }

// Float returns v, which must be a float.
func (v Value) Float() float64 { return math.Float64frombits(v.bits) }

// Number returns v, which must be an integer or a float, as a float.
func (v Value) Number() float64 {
	if v.IsInt() {
		return float64(v.Int())
	}
	return v.Float()
}

// Table returns v, which must be a table.
func (v Value) Table() *Table { return (*Table)(v.ptr) }

// Function returns v, which must be a function.
func (v Value) Function() *Function { return (*Function)(v.ptr) }

// Coroutine returns v, which must be a coroutine.
func (v Value) Coroutine() *Coroutine { return (*Coroutine)(v.ptr) }

// Cell returns v, which must be a cell.
func (v Value) Cell() *Cell { return (*Cell)(v.ptr) }

func (v Value) object() *object { return (*object)(v.ptr) }

// TypeName returns what Lua's type function does.
func (v Value) TypeName() string { return v.Type().Str() }

var typeNames = [...]Value{
	String("nil"), String("boolean"), String("number"), String("string"), String("table"), String("function"), String("thread"),
}

// Type is TypeName as a Value.
func (v Value) Type() Value {
	switch {
	case v.IsNumber():
		return typeNames[2]
	case v.bits == tableBits:
		return typeNames[4]
	case v.bits&stringFlag != 0:
		return typeNames[3]
	case v.bits == functionBits:
		return typeNames[5]
	case v.bits == coroutineBits:
		return typeNames[6]
	case v.bits == 0:
		return typeNames[0]
	}
	return typeNames[1]
}

// IsPlain reports whether bits alone tell v from every other value that is no
// number: it is nil, a boolean or a short string.
func (v Value) IsPlain() bool { return v.IsNil() || v.IsBool() || v.IsShortString() }

// Is reports whether v equals a value that IsPlain.
func (v Value) Is(plain Value) bool { return v.bits == plain.bits && !v.IsNumber() }

// RawEqual is == without metamethods.
func RawEqual(a, b Value) bool {
	if a.IsFloat() || b.IsFloat() {
		return a.IsNumber() && b.IsNumber() && equalNumbers(a, b)
	}
	return Identical(a, b)
}

// Identical is RawEqual, except that a float equals only its own bits.
func Identical(a, b Value) bool {
	return a.bits == b.bits && (a.ptr == b.ptr || equalStrings(a, b))
}

// equalStrings is for values with the same bits and different pointers.
func equalStrings(a, b Value) bool {
	return a.IsString() && !b.IsNumber() && (a.bits&longFlag == 0 || a.Str() == b.Str())
}
