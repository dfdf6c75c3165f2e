package interp

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/sextant/sextant/lua/internal/rt"
)

// These pass through the virtual machine as userdata.
type (
	table    rt.Table
	function rt.Function
	cell     rt.Cell
	// A tuple stands for several operands; see lowerer.grouped.
	tuple rt.Table
)

func (*table) Type() lua.LValueType    { return lua.LTUserData }
func (*function) Type() lua.LValueType { return lua.LTUserData }
func (*cell) Type() lua.LValueType     { return lua.LTUserData }
func (*tuple) Type() lua.LValueType    { return lua.LTUserData }
func (*program) Type() lua.LValueType  { return lua.LTUserData }

func (*table) String() string    { return "table" }
func (*function) String() string { return "function" }
func (*cell) String() string     { return "cell" }
func (*tuple) String() string    { return "tuple" }
func (*program) String() string  { return "program" }

func wrap(v rt.Value) lua.LValue {
	switch {
	case v.IsNumber():
		return lua.LNumber(v.Number())
	case v.IsTable():
		return (*table)(v.Table())
	case v.IsString():
		return lua.LString(v.Str())
	case v.IsFunction():
		return (*function)(v.Function())
	case v.IsCell():
		return (*cell)(v.Cell())
	case v.IsNil():
		return lua.LNil
	}
	return lua.LBool(v.Truthy())
}

func unwrap(v lua.LValue) rt.Value {
	switch v := v.(type) {
	case lua.LNumber:
		return rt.Number(float64(v))
	case *table:
		return (*rt.Table)(v).Value()
	case lua.LString:
		return rt.String(string(v))
	case *function:
		return (*rt.Function)(v).Value()
	case lua.LBool:
		return rt.Bool(bool(v))
	case *cell:
		return (*rt.Cell)(v).Value()
	case *tuple:
		return (*rt.Table)(v).Value()
	}
	return rt.Value{}
}

// value is unwrap for an operand, which is a cell if it is read late.
func value(v lua.LValue) rt.Value {
	if c, ok := v.(*cell); ok {
		return c.Content
	}
	return unwrap(v)
}

func (e *Engine) arg(i int) rt.Value { return value(e.vm.Get(i)) }

// withArgs calls use with the running helper's arguments, from one on.
func (e *Engine) withArgs(from int, use func([]rt.Value) rt.Value) rt.Value {
	base := len(e.arguments)
	for i := from; i <= e.vm.GetTop(); i++ {
		if group, ok := e.vm.Get(i).(*tuple); ok {
			e.arguments = append(e.arguments, (*rt.Table)(group).Items()...)
		} else {
			e.arguments = append(e.arguments, unwrap(e.vm.Get(i)))
		}
	}
	e.m.Spend((len(e.arguments) - base) / 16)
	result := use(e.arguments[base:])
	clear(e.arguments[base:])
	e.arguments = e.arguments[:base]
	return result
}

func (e *Engine) push(values []rt.Value) {
	for _, v := range values {
		e.vm.Push(wrap(v))
	}
}

// give returns the result of a call from a helper.
func (e *Engine) give(result rt.Value) int {
	if result.IsMany() {
		e.push(e.m.Results)
		return len(e.m.Results)
	}
	e.vm.Push(wrap(result))
	return 1
}
