package gopher

import (
	"iter"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/sextant/sextant/lua/internal/fields"
)

// A value is one of the host's, as package fields reads it.
type value struct {
	call call
	lua  lua.LValue
}

func (v value) table() *lua.LTable             { return v.lua.(*lua.LTable) }
func (v value) Type() string                   { return v.lua.Type().String() }
func (v value) Field(name string) fields.Value { return value{v.call, v.table().RawGetString(name)} }
func (v value) Len() int                       { return listLen(v.table()) }
func (v value) At(i int) fields.Value          { return value{v.call, v.table().RawGetInt(i)} }

func (v value) Scalar() any {
	switch scalar := v.lua.(type) {
	case lua.LBool:
		return bool(scalar)
	case lua.LNumber:
		return toFloat(scalar)
	case lua.LString:
		return string(scalar)
	}
	return nil
}

// toFloat gives math.huge its usual meaning. In gopher-lua it is the largest finite number,
// so a script's arithmetic may have made it somewhat smaller.
func toFloat(n lua.LNumber) float64 {
	if n >= 1e300 {
		return math.Inf(1)
	}
	return float64(n)
}

func fromScalar(v any) lua.LValue {
	switch v := v.(type) {
	case bool:
		return lua.LBool(v)
	case float64:
		return lua.LNumber(v)
	case string:
		return lua.LString(v)
	}
	return lua.LNil
}

func (v value) Pairs() iter.Seq2[fields.Value, fields.Value] {
	return func(yield func(key, item fields.Value) bool) {
		key, item := v.table().Next(lua.LNil) // unlike ForEach, this has an order
		for key != lua.LNil && yield(value{v.call, key}, value{v.call, item}) {
			key, item = v.table().Next(key)
		}
	}
}

func (v value) Call(args ...any) fields.Value {
	values := make([]lua.LValue, len(args))
	for i, arg := range args {
		values[i] = fromScalar(arg)
	}
	return value{v.call, v.call.first(v.lua, values...)}
}

// first calls a function and returns its first result.
func (c call) first(f lua.LValue, args ...lua.LValue) lua.LValue {
	c.Push(f)
	for _, arg := range args {
		c.Push(arg)
	}
	c.Call(len(args), 1)
	result := c.Get(-1)
	c.Pop(1)
	return result
}

func (c call) describe(v lua.LValue) string { return fields.Describe(value{c, v}) }

// listLen counts the items up to the first nil. LTable.Len would count past it.
func listLen(t *lua.LTable) (n int) {
	for t.RawGetInt(n+1) != lua.LNil {
		n++
	}
	return n
}

// isList reports whether a table's keys are 1 to n, and no others.
func isList(t *lua.LTable) bool {
	keys := 0
	t.ForEach(func(_, _ lua.LValue) { keys++ })
	return keys == listLen(t)
}
