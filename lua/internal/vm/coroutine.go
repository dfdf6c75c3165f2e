package vm

import "github.com/sextant/sextant/lua/internal/value"

// A thread is the stack of a coroutine, while that is not running.
type thread struct {
	stack
	// waiting is the call of yield that it stopped at, and nil before it starts.
	waiting *instruction
	nesting int              // at which it was last resumed
	failure *value.Exception // that it died of, until it is closed
}

// NewThread implements value.Engine. Until it starts, slot 0 holds the function.
func (vm *VM) NewThread(f *value.Function) value.Thread {
	t := &thread{stack: newStack(coroutineSlots)}
	t.pc, t.slots[0] = &fromGo[0], f.Value()
	return t
}

// Roots implements value.Thread.
func (t *thread) Roots(visit func([]value.Value)) {
	t.roots(visit)
	if t.failure != nil {
		thrown := []value.Value{t.failure.Value}
		visit(thrown)
		t.failure.Value = thrown[0]
	}
}

// Size implements value.Thread.
func (t *thread) Size() int { return 256 + t.size() }

// Resume implements value.Engine.
func (vm *VM) Resume(c *value.Coroutine, args []value.Value) (result value.Value, failure *value.Exception) {
	if vm.nesting >= maxNesting {
		return result, &value.Exception{Value: value.String("C stack overflow")}
	}
	t, from := c.Thread.(*thread), len(vm.Arguments)
	vm.Arguments = append(vm.Arguments, args...)
	failure = vm.within(c, from, func(bottom Checkpoint) *value.Exception {
		failure := vm.execute(bottom, func() {
			if t.waiting == nil {
				vm.pc = vm.invoke(*vm.at(0), from)
				return
			}
			result := vm.Return(vm.Arguments[from:]...)
			vm.drop(from)
			vm.pc = vm.deliver(result)
		})
		if result = *vm.at(0); vm.pc == yielded {
			c.Status, vm.pc, result = value.Suspended, t.waiting, vm.yielding
		}
		return failure
	})
	t.failure = failure
	vm.Suspend(c)
	return result, failure
}

// within runs on the stack of a coroutine, which is then Dead unless run says otherwise.
func (vm *VM) within(c *value.Coroutine, arguments int, run func(bottom Checkpoint) *value.Exception) (failure *value.Exception) {
	vm.ModifyCoroutine(c)
	t, resumer := c.Thread.(*thread), vm.Running
	if resumer != nil {
		resumer.Status = value.Normal
	}
	vm.resumers = append(vm.resumers, vm.stack)
	vm.stack, vm.Running, c.Status = t.stack, c, value.Running
	vm.nesting++
	t.nesting = vm.nesting
	bottom := Checkpoint{arguments: arguments, lent: vm.Lent, nesting: vm.nesting}
	defer func() {
		if c.Status == value.Running {
			c.Status = value.Dead
			vm.unwind(bottom, 0)
			vm.pc = idle
		}
		last := len(vm.resumers) - 1
		t.stack, vm.stack, vm.resumers[last] = vm.stack, vm.resumers[last], stack{}
		vm.resumers, vm.Running, vm.nesting = vm.resumers[:last], resumer, vm.nesting-1
		if resumer != nil {
			resumer.Status = value.Running
		}
		if e := exception(recover()); e != nil {
			failure = e
		}
		vm.stopAssuming()
	}()
	vm.stopAssuming()
	return run(bottom)
}

// yield leaves run, so that Resume returns the arguments.
func (vm *VM) yield(from int) *instruction {
	switch {
	case vm.CanYield():
	case !vm.Lua54:
		vm.FailAt(0, "attempt to yield across metamethod/C-call boundary")
	case vm.Running == nil:
		vm.FailAt(0, "attempt to yield from outside a coroutine")
	default:
		vm.FailAt(0, "attempt to yield across a C-call boundary")
	}
	vm.Running.Thread.(*thread).waiting, vm.yielding = vm.pc, vm.Return(vm.Arguments[from:]...)
	vm.drop(from)
	return yielded
}

// CanYield implements value.Engine.
func (vm *VM) CanYield() bool {
	return vm.Running != nil && vm.Running.Thread.(*thread).nesting == vm.nesting
}

// CloseCoroutine implements value.Engine.
func (vm *VM) CloseCoroutine(c *value.Coroutine) *value.Exception {
	t := c.Thread.(*thread)
	if c.Status == value.Dead && t.failure == nil && len(t.closers) == 0 {
		return nil
	}
	return vm.within(c, len(vm.Arguments), func(bottom Checkpoint) *value.Exception {
		failure := t.failure
		t.failure = nil
		vm.unwind(bottom, 0)
		vm.pc = &fromGo[0]
		return vm.closeFrom(0, failure, value.Value{})
	})
}
