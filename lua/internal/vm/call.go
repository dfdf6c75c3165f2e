package vm

import (
	"slices"
	"unsafe"

	"github.com/sextant/sextant/lua/internal/compile"
	"github.com/sextant/sextant/lua/internal/value"
)

// Go code that calls Lua has a frame too, so that a return needs no special case.
// Its slot 0 takes the results, and its code is one of these.
var (
	// fromGo makes a call, and leaves run.
	fromGo [2]instruction
	// protected is pcall. Slot 1 holds the handler of an xpcall.
	protected [2]instruction
	// storing calls the metamethod of a store.
	storing [2]instruction
	// idle is where an empty stack is, and yielded leaves run for a coroutine's resumer.
	idle, yielded = new(instruction), new(instruction)
)

const goFrameTop, goFrameSize = 2 * int32(slotSize), 3 * slotSize

func init() {
	inGo := func(op opcode, perform func(*VM, *instruction) *instruction) instruction {
		step := &compile.Step{Op: compile.Call, Results: compile.Open}
		return instruction{op: op, results: compile.Open, top: goFrameTop, detail: &detail{perform: perform, Step: step}}
	}
	fromGo = [...]instruction{inGo(opNone, nil), inGo(opExit, nil)}
	protected = [...]instruction{inGo(opNone, nil), inGo(opNone, (*VM).returnTrue)}
	storing = [...]instruction{inGo(opNone, nil), inGo(opNone, (*VM).stored)}
	*idle, *yielded = inGo(opExit, nil), inGo(opExit, nil)
	idle.top = 0
}

func (in *instruction) inGo() bool { return in.Scope == nil }

// maxNesting bounds calls from Go into Lua, as by sort, a metamethod or a resume.
const maxNesting = 200

// Call implements value.Engine.
func (vm *VM) Call(callee value.Value, from int) value.Value {
	if vm.nesting >= maxNesting {
		vm.Fail("%s", vm.nestingMessage())
	}
	vm.push(goFrameSize)
	vm.pc = &fromGo[0]
	vm.nesting++
	vm.pc = vm.invoke(callee, from)
	vm.run()
	vm.nesting--
	result := *vm.at(0)
	vm.pop()
	return result
}

// TryCall implements value.Engine.
func (vm *VM) TryCall(callee, a, b value.Value) (result value.Value, ok bool) {
	u, n, caller := ready(&callee), len(vm.frames), vm.pc
	if u == nil || u.params > 2 || vm.nesting >= maxNesting || vm.Fuel <= 0 || n+2 > cap(vm.frames) ||
		uintptr(vm.base)+uintptr(caller.top)+goFrameSize+u.size > vm.end {
		return result, false
	}
	vm.Fuel--
	vm.nesting++
	vm.frames = vm.frames[:n+2]
	frames, base := (*[2]frame)(vm.frames[n:]), unsafe.Add(vm.base, caller.top+goFrameTop)
	frames[0].replaced, frames[1].replaced = 0, 0
	frames[0].call, frames[1].call, vm.pc, vm.base = caller, &fromGo[0], u.entry, base
	*slot(base, 0), *slot(base, offset(1)), *slot(base, offset(2)) = callee, a, b
	vm.run()
	vm.nesting--
	result = *vm.at(0)
	vm.pop()
	return result, true
}

// enterQuickly is invoke for a Lua function that is ready to run, and has room. For
// anything else it does nothing, and returns nil.
func (vm *VM) enterQuickly(callee, a, b, c value.Value) *instruction {
	u, n := ready(&callee), len(vm.frames)
	if u == nil || u.params > 3 || !vm.hasRoom(vm.base, vm.pc, u) {
		return nil
	}
	vm.Fuel--
	vm.frames = vm.frames[:n+1]
	vm.frames[n] = frame{call: vm.pc}
	base := unsafe.Add(vm.base, vm.pc.top)
	vm.base, *slot(base, 0) = base, callee
	// A frame has scratchSlots to spare, so it takes arguments that the function has no names for.
	*slot(base, offset(1)), *slot(base, offset(2)), *slot(base, offset(3)) = a, b, c
	return u.entry
}

// ready returns the code of a value, if it is a Lua function that has an entry.
func ready(f *value.Value) *unit {
	if f.IsFunction() {
		if u := (*unit)(f.Function().Code); u != nil && u.entry != nil {
			return u
		}
	}
	return nil
}

// hasRoom reports whether a call can be made without growing the stack or polling.
func (vm *VM) hasRoom(base unsafe.Pointer, call *instruction, u *unit) bool {
	return uintptr(base)+uintptr(call.top)+u.size <= vm.end && len(vm.frames) < cap(vm.frames) && vm.Fuel > 0
}

// callHandler calls a metamethod for the step at vm.pc, as invoke does.
func (vm *VM) callHandler(handler value.Value, args ...value.Value) *instruction {
	if entry := vm.enterQuickly(handler, args[0], args[1], value.Args(args).At(2)); entry != nil {
		return entry
	}
	from := len(vm.Arguments)
	vm.Arguments = append(vm.Arguments, args...)
	return vm.invoke(handler, from)
}

func (vm *VM) nestingMessage() string {
	if vm.Lua54 {
		return "C stack overflow"
	}
	return "stack overflow"
}

func (vm *VM) call(in *instruction) *instruction {
	base, operands, from := vm.base, in.operands[1:], len(vm.Arguments)
	callee := *in.operands[0].in(base)
	if !callee.IsFunction() || callee.Function().Native == nil || callee.Function().Native.Call == nil ||
		vm.Fuel <= 0 || from+len(operands) > cap(vm.Arguments) || in.OpenEnded && operands[len(operands)-1].in(base).IsMany() {
		return vm.invoke(callee, vm.gather(operands, in.OpenEnded))
	}
	// What is left is the usual call of a Go function, with no step that it does not need.
	vm.Fuel--
	vm.Arguments = vm.Arguments[:from+len(operands)]
	args := vm.Arguments[from:][:len(operands)]
	for i := range operands {
		args[i] = *operands[i].in(base)
	}
	result := callee.Function().Native.Call(&vm.Machine, callee.Function(), args)
	if vm.drop(from); in.results < 1 || in.results == 1 && !result.IsMany() {
		return vm.pc.set(vm.base, result)
	}
	return vm.deliver(result)
}

// invoke makes the call at vm.pc, with the Arguments from a place on. It returns the
// first instruction of a Lua function, or else the one after the call.
func (vm *VM) invoke(callee value.Value, from int) *instruction {
	vm.TickBetweenSteps()
	if !callee.IsFunction() {
		callee = vm.callable(callee, from)
	}
	f := callee.Function()
	switch {
	case f.Native == nil:
		return vm.enter(f, from)
	case f.Native.Call != nil:
		if vm.pc.inGo() {
			vm.CalledByGo = f.Native
		}
		result := f.Native.Call(&vm.Machine, f, vm.Arguments[from:])
		vm.drop(from)
		return vm.deliver(result)
	case f.Native.Name == "coroutine.yield":
		return vm.yield(from)
	}
	return vm.pcall(from, f.Native.Name == "xpcall")
}

// callable follows __call to a function, and adds to the arguments on the way.
func (vm *VM) callable(callee value.Value, from int) value.Value {
	for !callee.IsFunction() {
		vm.Spend(1 + (len(vm.Arguments)-from)/16)
		vm.Charge(int(slotSize))
		handler := vm.CallHandler(callee)
		vm.Arguments, callee = slices.Insert(vm.Arguments, from, callee), handler
		if len(vm.Arguments)-from > value.MaxValues {
			vm.Fail("stack overflow")
		}
	}
	return callee
}

// enter gives a Lua function a frame, which for a tail call is the running one.
func (vm *VM) enter(f *value.Function, from int) *instruction {
	u, args := vm.unitOf(f), value.Args(vm.Arguments[from:])
	var rest *value.Table
	if u.Def.Vararg {
		rest = vm.Tuple(args[min(u.params, len(args)):])
	}
	if vm.pc.Last {
		vm.reserve(u.size)
		vm.frames[len(vm.frames)-1].replaced += 1 + vm.pc.Scope.Depth
	} else {
		vm.push(u.size)
	}
	*vm.at(0) = f.Value()
	for i := range u.params {
		*vm.at(1 + i) = args.At(i)
	}
	if rest != nil {
		*vm.at(1 + u.params) = rest.Value()
	}
	vm.drop(from)
	return &u.assuming.code[0]
}

// deliver ends the step at vm.pc with one value or many.
func (vm *VM) deliver(result value.Value) *instruction {
	switch in := vm.pc; {
	case in.results < 1 || in.results == 1 && !result.IsMany():
		return in.set(vm.base, result)
	case in.results == 1:
		return in.set(vm.base, vm.First(result))
	case in.results == verdict:
		return in.branch(vm.First(result).Truthy())
	default:
		values := value.Args(vm.All(result))
		for i := range int(in.results) {
			*slot(vm.base, in.a+offset(i)) = values.At(i)
		}
		return in.next()
	}
}

func (vm *VM) ret(in *instruction) *instruction {
	var result value.Value
	if in.op == opReturn {
		result = *in.operand(vm.base, in.b)
	} else {
		result = vm.collect(in)
	}
	vm.pop()
	return vm.deliver(result)
}
