package interp

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// The globals of the virtual machine. A script's own are in rt.Machine.Globals,
// and its locals are renamed, so it can reach none of these.
const (
	nothing     = "nothing" // never set
	globals     = "globals"
	same        = "same"
	tick        = "tick"
	poll        = "poll"
	held        = "held"
	callee      = "callee"
	method      = "method"
	bounds      = "bounds"
	index       = "index"
	store       = "store"
	newCell     = "newCell"
	setCell     = "setCell"
	concat      = "concat"
	group       = "group"
	literal     = "literal"
	constructor = "constructor"
	closure     = "closure"
)

// operator returns the name of the helper that applies op.
func operator(op syntax.Op) string { return string(rune('A' + op)) }

func (e *Engine) installHelpers() {
	m, vm := e.m, e.vm
	vm.SetGlobal(globals, wrap(m.Globals.Value()))
	helpers := map[string]func() int{
		same:    func() int { return e.give(e.arg(1)) },
		tick:    func() int { m.Tick(); return 0 },
		poll:    func() int { m.Poll(); return 0 },
		held:    e.takeHeld,
		callee:  func() int { return e.giveCallee(e.arg(1)) },
		method:  e.method,
		bounds:  e.bounds,
		index:   func() int { return e.give(m.Index(e.arg(1), e.arg(2))) },
		store:   func() int { m.Store(e.arg(1), e.arg(2), e.arg(3)); return 0 },
		newCell: func() int { return e.give(m.NewCell(e.arg(1)).Value()) },
		setCell: func() int { m.SetCell(unwrap(vm.Get(1)).Cell(), e.arg(2)); return 0 },
		concat:  func() int { return e.give(e.withArgs(1, m.Concat)) },
		group: func() int {
			t := e.withArgs(1, func(values []rt.Value) rt.Value { return m.Tuple(values).Value() })
			vm.Push((*tuple)(t.Table()))
			return 1
		},
		literal: func() int { return e.give(m.Literal(e.node())) },
		constructor: func() int {
			def := e.node().(*syntax.Table)
			return e.give(e.withArgs(4, func(operands []rt.Value) rt.Value { return m.Construct(def, operands) }))
		},
		closure: func() int {
			def := e.node().(*syntax.Function)
			return e.give(e.withArgs(4, func(captures []rt.Value) rt.Value { return m.Closure(def, captures).Value() }))
		},
		operator(syntax.Len): func() int { return e.give(rt.Int(m.Len(e.arg(1)))) },
		operator(syntax.Neg): func() int { return e.give(m.Arith(syntax.Neg, e.arg(1), e.arg(1))) },
		operator(syntax.Eq):  func() int { return e.give(rt.Bool(m.Equal(e.arg(1), e.arg(2)))) },
	}
	for op := syntax.Lt; op <= syntax.Ge; op++ {
		helpers[operator(op)] = func() int { return e.give(rt.Bool(m.Compare(op, e.arg(1), e.arg(2)))) }
	}
	for op := syntax.Add; op <= syntax.Pow; op++ {
		helpers[operator(op)] = func() int { return e.give(m.Arith(op, e.arg(1), e.arg(2))) }
	}
	for name, helper := range helpers {
		vm.SetGlobal(name, vm.NewFunction(func(*lua.LState) int { return helper() }))
	}
	e.installFallbacks()
}

// installFallbacks sends to package rt whatever the virtual machine's own
// operators and calls cannot do.
func (e *Engine) installFallbacks() {
	vm := e.vm
	meta := vm.CreateTable(0, 8)
	for op := syntax.Add; op <= syntax.Sub; op++ {
		meta.RawSetString(rt.ArithEvent(op), vm.GetGlobal(operator(op)))
	}
	meta.RawSetString("__eq", vm.GetGlobal(operator(syntax.Eq)))
	e.native = vm.NewFunction(func(*lua.LState) int {
		f := e.arg(1)
		return e.give(e.withArgs(2, func(args []rt.Value) rt.Value {
			if f.IsFunction() {
				return f.Function().Native.Call(e.m, f.Function(), args)
			}
			return e.m.Call(f, args...)
		}))
	})
	meta.RawSetString("__call", e.native)
	for _, sample := range []lua.LValue{lua.LNil, lua.LTrue, lua.LNumber(0), lua.LString(""), (*table)(nil)} {
		vm.SetMetatable(sample, meta)
	}
}

// node returns the expression that a helper's first arguments name.
func (e *Engine) node() syntax.Expr {
	return e.vm.Get(1).(*program).nodes[int(e.arg(2).Number())*nodeBase+int(e.arg(3).Number())]
}

// giveCallee readies a value to be called. All but Lua functions go to __call.
func (e *Engine) giveCallee(v rt.Value) int {
	e.m.Tick()
	if v.IsFunction() && v.Function().Def != nil {
		e.vm.Push(e.callable(v.Function()))
		return 1
	}
	return e.give(v)
}

// method returns a method, and holds its object.
func (e *Engine) method() int {
	f := e.m.Index(e.arg(1), e.arg(2))
	e.held = append(e.held, e.vm.Get(1))
	return e.giveCallee(f)
}

// bounds returns the start of a numeric for, and holds its limit and step.
func (e *Engine) bounds() int {
	var numbers [3]lua.LNumber
	for i := range numbers {
		numbers[i] = lua.LNumber(e.m.LoopNumber(e.arg(i+1), i))
	}
	e.held = append(e.held, numbers[2], numbers[1])
	e.vm.Push(numbers[0])
	return 1
}

func (e *Engine) takeHeld() int {
	last := len(e.held) - 1
	e.vm.Push(e.held[last])
	e.held = e.held[:last]
	return 1
}
