// Package vm runs Lua code: scripts as they load, their callbacks, and lines typed
// at the prompt. docs/vm.md explains the design.
package vm

import (
	"unsafe"

	"github.com/sextant/sextant/lua/internal/compile"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// A VM is a Machine and the engine that runs code on it.
type VM struct {
	value.Machine
	// stack is that of the running coroutine, or the main one.
	stack
	// resumers are the stacks that wait for a coroutine, the main one first.
	resumers []stack
	// nesting counts the calls from Go that are in progress.
	nesting int
	// catching is the nesting of the innermost one that runs under execute.
	catching int
	// yielding is what a coroutine is yielding: one value or many.
	yielding value.Value

	Probes   Probes
	optimize bool
	files    []*syntax.File
	code
}

// code is all that has been compiled under the present assumptions.
type code struct {
	units       []*unit
	general     map[*syntax.Function]*unit
	specialized map[*syntax.Function]int
	// closures are those whose captures have become constants.
	closures []value.Value
	size     int // in bytes
	// epoch counts the times that the assumptions have been given up.
	epoch int
}

const (
	// maxSpecialized is how many closures of one function get code of their own.
	// Loading makes many that are soon garbage, so there it is only the first.
	maxSpecialized = 64
	// Past ampleCode bytes, nothing is compiled twice for the sake of speed.
	ampleCode = 8 << 20
)

// New returns a machine with no globals, which needs an Attach. Whether it
// optimizes makes no difference to what a script does.
func New(optimize bool) *VM {
	vm := &VM{optimize: optimize, stack: newStack(mainSlots)}
	vm.Init()
	vm.Engine = vm
	vm.Deoptimize()
	return vm
}

// Load returns the main function of a file.
func (vm *VM) Load(file *syntax.File) value.Value {
	vm.files = append(vm.files, file)
	vm.AddNames(file.Strings)
	return vm.Closure(file.Main).Value()
}

// Files returns the files that have been loaded, in order.
func (vm *VM) Files() []*syntax.File { return vm.files }

// A unit is the code of some closures of one function.
type unit struct {
	// entry is the first instruction. It is nil if a call must take the long way:
	// the code is not compiled yet or no longer valid, or the function has "...".
	entry  *instruction
	size   uintptr // of a frame
	params int

	compile.Function
	program            compile.Program
	assuming, checking *assembly
	retired            bool
}

// unitOf returns the valid, compiled code of a Lua function.
func (vm *VM) unitOf(f *value.Function) *unit {
	u := (*unit)(f.Code)
	if u == nil || u.retired {
		u = vm.chooseUnit(f)
		f.Code = unsafe.Pointer(u)
	}
	if u.assuming == nil {
		vm.compile(u)
	}
	return u
}

func (vm *VM) chooseUnit(f *value.Function) *unit {
	if n := vm.specialized[f.Def]; vm.optimize && !f.Young() && vm.code.size < ampleCode && (n == 0 || vm.Loaded() && n < maxSpecialized) {
		vm.specialized[f.Def]++
		vm.closures = append(vm.closures, f.Value())
		return &unit{Function: compile.Specialize(f)}
	}
	if vm.general[f.Def] == nil {
		vm.general[f.Def] = &unit{Function: compile.Function{Def: f.Def}}
	}
	return vm.general[f.Def]
}

func (vm *VM) compile(u *unit) {
	u.program = compile.Compile(&vm.Machine, u.Function, compile.Options{
		Optimize: vm.optimize, Expand: vm.code.size < ampleCode, Files: vm.files,
	})
	u.size, u.params = uintptr(u.program.Slots+scratchSlots)*slotSize, len(u.Def.Params)
	u.assuming = vm.assemble(u, compile.Assuming)
	vm.units, vm.code.size = append(vm.units, u), vm.code.size+u.program.Size
	if !u.Def.Vararg {
		u.entry = &u.assuming.code[0]
	}
}

// Deoptimize implements value.Engine. Functions are compiled again when they are
// next called, and calls in progress go on in code that assumes nothing.
func (vm *VM) Deoptimize() {
	for _, u := range vm.units {
		u.entry, u.retired = nil, true
	}
	vm.code = code{general: map[*syntax.Function]*unit{}, specialized: map[*syntax.Function]int{}, epoch: vm.code.epoch + 1}
	vm.stopAssuming()
}

// stopAssuming moves the calls on the running stack out of code from an earlier epoch.
func (vm *VM) stopAssuming() {
	if vm.stack.epoch == vm.code.epoch {
		return
	}
	vm.stack.epoch = vm.code.epoch
	base := vm.base
	vm.pc = vm.checkingTwin(vm.pc, base)
	for i := len(vm.frames) - 1; i >= 0; i-- {
		f := &vm.frames[i]
		base = unsafe.Add(base, -f.call.top)
		f.call = vm.checkingTwin(f.call, base)
	}
}

// checkingTwin returns the instruction for the same step in the code that checks,
// and gives the frame the values that this code expects in it.
func (vm *VM) checkingTwin(in *instruction, base unsafe.Pointer) *instruction {
	if in.unit == nil {
		return in
	}
	for a := in.Assumed; a != nil; a = a.Next {
		*slot(base, offset(int(a.Slot))) = a.Value
	}
	u := in.unit
	if u.checking == nil {
		u.checking = vm.assemble(u, compile.Checking)
	}
	return &u.checking.code[u.checking.main[in.index]]
}

// Shrink implements value.Engine.
func (vm *VM) Shrink() int {
	vm.stack, vm.yielding = newStack(mainSlots), value.Value{}
	vm.stack.epoch = vm.code.epoch
	return vm.stack.size() + vm.code.size
}

// Roots implements value.Engine.
func (vm *VM) Roots(visit func([]value.Value)) (bytes int) {
	visit(vm.closures)
	vm.roots(visit)
	for i := range vm.resumers {
		vm.resumers[i].roots(visit)
		bytes += vm.resumers[i].size()
	}
	return bytes + vm.stack.size() + vm.code.size
}
