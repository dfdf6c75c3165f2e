// Package interp runs scripts on gopher-lua's virtual machine.
//
// The virtual machine supplies registers, calls, jumps and arithmetic. Tables,
// closures and the library are those of package rt, reached through helpers, and
// the code it is given avoids every construct that it is known to get wrong.
// That is the one place where its faults are repaired; see lowerer.
package interp

import (
	"maps"
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

const (
	// maxFrames is Lua 5.1's own limit on nested calls.
	maxFrames = 20_000
	// maxRegisters lets every frame use all of its 200.
	maxRegisters = 200 * maxFrames
)

// An Engine is the interpreter of one machine.
type Engine struct {
	m        *rt.Machine
	vm       *lua.LState
	programs map[*syntax.Function]*program
	// entry is at the bottom of the stack, and native calls a Go function.
	entry, native *lua.LFunction
	running       bool
	// arguments is a stack for the arguments of Go functions.
	arguments []rt.Value
	// held are values that one helper leaves for the next; see helpers.
	held []lua.LValue
}

// New adds an interpreter to a machine.
func New(m *rt.Machine) *Engine {
	e := &Engine{m: m, programs: map[*syntax.Function]*program{}}
	e.vm = lua.NewState(lua.Options{
		SkipOpenLibs:        true,
		CallStackSize:       maxFrames,
		MinimizeStackMemory: true,
		RegistrySize:        1 << 10,
		RegistryGrowStep:    1 << 17,
		RegistryMaxSize:     maxRegisters,
	})
	// A full stack is the only error left for the virtual machine to raise.
	e.vm.Panic = func(*lua.LState) { m.Fail("stack overflow") }
	e.entry = e.vm.NewFunction(func(vm *lua.LState) int {
		vm.Call(vm.GetTop()-1, lua.MultRet)
		return vm.GetTop()
	})
	e.installHelpers()
	m.Engines = append(m.Engines, e)
	return e
}

// Load makes a file's code known, and returns its main function.
func (e *Engine) Load(code *Code) rt.Value {
	maps.Copy(e.programs, code.programs)
	return e.m.Closure(code.File.Main, nil).Value()
}

// Call implements rt.Engine.
func (e *Engine) Call(f *rt.Function, args []rt.Value) rt.Value {
	vm := e.vm
	base := vm.GetTop()
	if !e.running {
		// With a Go frame at the bottom, a level lost to a tail call has no
		// site: GetStack returns the bottom frame for it.
		vm.Push(e.entry)
		e.running = true
		defer e.leave()
	}
	vm.Push(e.callable(f))
	e.push(args)
	vm.Call(vm.GetTop()-base-1, lua.MultRet)
	e.m.Results = e.m.Results[:0]
	for i := base + 1; i <= vm.GetTop(); i++ {
		e.m.Results = append(e.m.Results, value(vm.Get(i)))
	}
	vm.SetTop(base)
	if len(e.m.Results) == 1 {
		return e.m.Results[0]
	}
	return e.m.Many()
}

func (e *Engine) leave() {
	e.running = false
	switch r := recover(); r {
	case nil:
	case "lua callstack overflow":
		e.m.Fail("stack overflow")
	default:
		panic(r)
	}
}

// callable returns the virtual machine's form of a Lua function.
func (e *Engine) callable(f *rt.Function) *lua.LFunction {
	if f.Interpreted != nil {
		return (*lua.LFunction)(f.Interpreted)
	}
	e.m.Charge(rt.InterpretedSize(f))
	p := e.programs[f.Def]
	closure := e.vm.NewFunctionFromProto(p.proto)
	upvalues := make([]lua.Upvalue, len(p.upvalues))
	for i, capture := range p.upvalues {
		if capture == ownProgram {
			upvalues[i].SetValue(p)
		} else {
			upvalues[i].SetValue(wrap(f.Captures[capture]))
		}
		closure.Upvalues[i] = &upvalues[i]
	}
	f.Interpreted = unsafe.Pointer(closure)
	return closure
}

// maxLevel bounds the search of Where, which is quadratic.
const maxLevel = 1000

// Where implements rt.Engine.
func (e *Engine) Where(level int) *syntax.Site {
	for depth := range maxLevel {
		frame, ok := e.vm.GetStack(depth)
		if !ok {
			break
		}
		v, _ := e.vm.GetInfo("lf", frame, lua.LNil) // fails only for an unknown option
		f := v.(*lua.LFunction)
		// The function that asks is no level, nor is the helper of an operator.
		if f.IsG && (depth == 0 || f != e.entry && !e.callsNative(f, frame)) {
			continue
		}
		if level--; level == 0 {
			return e.site(f, frame.CurrentLine)
		}
	}
	return nil
}

// callsNative tells a call of a Go function from one of a table with __call.
func (e *Engine) callsNative(f *lua.LFunction, frame *lua.Debug) bool {
	_, callee := e.vm.GetLocal(frame, 1)
	return f == e.native && unwrap(callee).IsFunction()
}

func (e *Engine) site(f *lua.LFunction, line int) *syntax.Site {
	for _, p := range e.programs {
		if p.proto == f.Proto {
			return p.sites[line]
		}
	}
	return nil
}

// Roots implements rt.Engine. The registers of calls in progress are private to
// gopher-lua, and GetLocal shows none of the temporary ones.
func (e *Engine) Roots(visit func(rt.Value)) {
	field := reflect.ValueOf(e.vm).Elem().FieldByName("reg").Elem().FieldByName("array")
	for _, register := range *(*[]lua.LValue)(field.Addr().UnsafePointer()) {
		if closure, ok := register.(*lua.LFunction); ok {
			for _, upvalue := range closure.Upvalues {
				visit(unwrap(upvalue.Value()))
			}
		} else if register != nil {
			visit(unwrap(register))
		}
	}
}
