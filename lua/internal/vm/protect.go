package vm

import (
	"slices"
	"unsafe"

	"github.com/sextant/sextant/lua/internal/value"
)

// A Checkpoint is how deep a machine was in calls, for going back after an error.
type Checkpoint struct{ frames, closers, arguments, lent, nesting int }

// Checkpoint returns how deep the machine is now.
func (vm *VM) Checkpoint() Checkpoint { return vm.checkpoint(len(vm.Arguments)) }

// InCall reports whether any call is in progress.
func (vm *VM) InCall() bool { return vm.nesting > 0 }

func (vm *VM) checkpoint(arguments int) Checkpoint {
	return Checkpoint{len(vm.frames), len(vm.closers), arguments, vm.Lent, vm.nesting}
}

// Unwind abandons the calls begun since a checkpoint, and runs no code.
func (vm *VM) Unwind(to Checkpoint) {
	vm.unwind(to, to.frames)
	vm.closers = vm.closers[:to.closers]
}

// unwind leaves some number of frames, and puts back what Go functions had changed.
func (vm *VM) unwind(to Checkpoint, frames int) {
	for len(vm.frames) > frames {
		vm.pop()
	}
	vm.Arguments, vm.Lent, vm.nesting = vm.Arguments[:to.arguments], to.lent, to.nesting
}

// execute calls start, and then runs until the Go frame at the checkpoint has its
// results or the coroutine yields. An error goes to the nearest pcall above that
// frame. With none it is returned, or goes on as the panic that it was.
func (vm *VM) execute(from Checkpoint, start func()) *value.Exception {
	defer func(outer int) { vm.catching = outer }(vm.catching)
	vm.catching = vm.nesting
	for {
		failure := vm.attempt(from, start)
		if failure == nil {
			return nil
		}
		depth := vm.nearestPcall(from)
		if depth < 0 {
			vm.unwind(from, from.frames)
			if vm.Running != nil && from.frames == 0 {
				return failure // a dead coroutine's variables wait for coroutine.close
			}
			return vm.closeFrom(from.closers, failure, value.Value{})
		}
		vm.unwind(from, depth)
		// That frame is no longer protected, or handling could lead to itself.
		vm.pc = &fromGo[0]
		start = func() { vm.pc = vm.returnFalse(failure) }
	}
}

// catch finishes the running call from Go under execute, beginning with a step that
// needs errors to be caught. Most calls have no such step, and are spared the cost.
func (vm *VM) catch(arguments int, step func() *instruction) *instruction {
	from := vm.checkpoint(arguments)
	for in := vm.pc; in != &fromGo[0]; in = vm.frames[from.frames].call {
		from.frames--
	}
	if failure := vm.execute(from, func() { vm.pc = step() }); failure != nil {
		vm.Raise(failure)
	}
	return vm.pc
}

func (vm *VM) attempt(from Checkpoint, start func()) (failure *value.Exception) {
	finished := false
	defer func() {
		if !finished && (len(vm.closers) > from.closers || vm.nearestPcall(from) >= 0) {
			failure = exception(recover())
		}
	}()
	start()
	vm.run()
	finished = true
	return nil
}

// exception passes on any panic but a script's error. So nothing catches a limit.
func exception(r any) *value.Exception {
	e, ok := r.(*value.Exception)
	if !ok && r != nil {
		panic(r)
	}
	return e
}

// nearestPcall returns how many frames lie below the innermost pcall since a checkpoint, or -1.
func (vm *VM) nearestPcall(from Checkpoint) int {
	if vm.pc == &protected[0] {
		return len(vm.frames)
	}
	for i := len(vm.frames) - 1; i > from.frames; i-- {
		if vm.frames[i].call == &protected[0] {
			return i
		}
	}
	return -1
}

// pcall begins a pcall or an xpcall.
func (vm *VM) pcall(from int, hasHandler bool) *instruction {
	if vm.catching != vm.nesting {
		return vm.catch(from, func() *instruction { return vm.pcall(from, hasHandler) })
	}
	args, used := value.Args(vm.Arguments[from:]), 1
	var handler value.Value
	switch {
	case hasHandler && vm.Lua54 && !args.At(1).IsFunction():
		vm.FailType(args, 1, "function")
	case hasHandler && len(args) < 2:
		vm.FailArg(1, "value expected")
	case hasHandler:
		if handler, used = args[1], 2; handler.IsNil() {
			handler = value.Bool(false)
		}
	case len(args) == 0:
		vm.FailArg(0, "value expected")
	}
	callee := args[0]
	vm.Spend(len(args) / 16)
	vm.push(goFrameSize)
	vm.pc, *vm.at(1) = &protected[0], handler
	vm.Arguments = slices.Delete(vm.Arguments, from, from+used)
	return vm.invoke(callee, from)
}

// returnTrue ends a pcall that met no error.
func (vm *VM) returnTrue(*instruction) *instruction {
	vm.Results = slices.Insert(vm.All(*vm.at(0)), 0, value.Bool(true))
	result := vm.Return(vm.Results...)
	vm.pop()
	return vm.deliver(result)
}

// returnFalse ends the pcall whose frame is the running one.
func (vm *VM) returnFalse(failure *value.Exception) *instruction {
	handler, first := *vm.at(1), len(vm.closers)
	for first > 0 && vm.closers[first-1].frames > len(vm.frames) {
		first--
	}
	failure = vm.closeFrom(first, vm.handle(failure, handler), handler)
	result := vm.Return(value.Bool(false), vm.Caught(failure))
	vm.pop()
	return vm.deliver(result)
}

// handle returns what the handler of an xpcall, which may be nil, makes of an
// error. As in Lua, the handler is given its own errors too.
func (vm *VM) handle(failure *value.Exception, handler value.Value) *value.Exception {
	if handler.IsNil() {
		return failure
	}
	for i := 0; i < maxNesting && handler.IsFunction(); i++ {
		var result value.Value
		if result, failure = vm.try(handler, vm.Caught(failure)); failure == nil {
			return &value.Exception{Value: result}
		}
	}
	return &value.Exception{Value: value.String("error in error handling")}
}

// try calls a value from Go, and returns its first result or its error.
func (vm *VM) try(callee value.Value, args ...value.Value) (result value.Value, failure *value.Exception) {
	from := vm.Checkpoint()
	defer func() {
		if failure = exception(recover()); failure != nil {
			vm.Unwind(from)
		}
	}()
	return vm.First(vm.Machine.Call(callee, args...)), nil
}

// A closer is a value that waits for its __close to be called.
type closer struct {
	value  [1]value.Value
	frames int // that lie below its own
}

func (vm *VM) markClose(in *instruction) *instruction {
	if v := vm.get(in, 0); v.Truthy() {
		if vm.catching != vm.nesting {
			return vm.catch(len(vm.Arguments), func() *instruction { return vm.markClose(in) })
		}
		if vm.CloseHandler(v).IsNil() {
			vm.Fail("variable '%s' got a non-closable value", in.Name)
		}
		if n := len(vm.closers); n == cap(vm.closers) {
			vm.Charge((2*n + 1) * int(unsafe.Sizeof(closer{})))
			vm.closers = value.Enlarge(&vm.Machine, vm.closers, 2*n+1)
		}
		vm.closers = append(vm.closers, closer{[...]value.Value{v}, len(vm.frames)})
	}
	return in.next()
}

func (vm *VM) takeClose(in *instruction) *instruction {
	return in.set(vm.base, vm.CloseHandler(vm.popCloser()))
}

func (s *stack) popCloser() value.Value {
	last := len(s.closers) - 1
	v := s.closers[last].value[0]
	s.closers = s.closers[:last]
	return v
}

// closeFrom closes the closers from first on, because of an error or, if that is
// nil, for coroutine.close. It returns the last error.
func (vm *VM) closeFrom(first int, failure *value.Exception, handler value.Value) *value.Exception {
	for len(vm.closers) > first {
		var cause value.Value
		if failure != nil {
			cause = vm.Caught(failure)
		}
		v := vm.popCloser()
		if _, another := vm.try(vm.CloseHandler(v), v, cause); another != nil {
			failure = vm.handle(another, handler)
		}
	}
	return failure
}
