package vm

import (
	"unsafe"

	"github.com/sextant/sextant/lua/internal/value"
)

// A stack holds the calls in progress of one coroutine. Their frames of slots lie
// end to end: a callee's begins at the top of its call.
//
// The slots move when the stack grows, so nothing keeps the address of one across
// a call.
type stack struct {
	// pc and base are the running instruction and its frame. They are out of date
	// while run is in a quick case.
	pc     *instruction
	base   unsafe.Pointer
	end    uintptr // of slots
	frames []frame
	slots  []value.Value
	// closers are the values that wait to be closed, innermost last.
	closers []closer
	epoch   int // that of the code in use; see VM.stopAssuming
}

// A frame is a call that waits for its callee.
type frame struct {
	call *instruction
	// replaced counts the callees that have given way to a tail call.
	replaced int
}

const (
	slotSize = unsafe.Sizeof(value.Value{})
	// A new stack has this many slots.
	mainSlots, coroutineSlots = 256, 32
	// These bound the calls in progress, about where real Lua does.
	maxFrames51, maxFrames54 = 20_000, 200_000
)

func newStack(slots int) stack {
	s := stack{pc: idle, frames: make([]frame, 0, 8)}
	s.moveTo(make([]value.Value, slots), 0)
	return s
}

func (s *stack) moveTo(slots []value.Value, base int) {
	s.slots, s.base = slots, unsafe.Pointer(&slots[base])
	s.end = uintptr(unsafe.Pointer(&slots[0])) + uintptr(len(slots))*slotSize
}

// offset returns how far into a frame a slot lies.
func offset(slot int) int32 { return int32(slot) * int32(slotSize) }

func slot(base unsafe.Pointer, offset int32) *value.Value {
	return (*value.Value)(unsafe.Add(base, offset))
}

// at returns a slot of the running frame.
func (s *stack) at(i int) *value.Value { return (*value.Value)(unsafe.Add(s.base, i*int(slotSize))) }

func (s *stack) baseIndex() int {
	return int((uintptr(s.base) - uintptr(unsafe.Pointer(&s.slots[0]))) / slotSize)
}

// push begins a frame above the running one.
func (vm *VM) push(size uintptr) {
	if len(vm.frames) == cap(vm.frames) {
		vm.growFrames()
	}
	vm.reserve(uintptr(vm.pc.top) + size)
	vm.frames = append(vm.frames, frame{call: vm.pc})
	vm.base = unsafe.Add(vm.base, vm.pc.top)
}

// pop goes back to the call that began the running frame.
func (s *stack) pop() {
	last := len(s.frames) - 1
	s.pc, s.frames = s.frames[last].call, s.frames[:last]
	s.base = unsafe.Add(s.base, -s.pc.top)
}

// reserve makes room for the running frame to have a size.
func (vm *VM) reserve(size uintptr) {
	if uintptr(vm.base)+size > vm.end {
		vm.growSlots(size)
	}
}

func (vm *VM) growSlots(size uintptr) {
	base := vm.baseIndex()
	n := max(base+int(size/slotSize), 2*len(vm.slots))
	vm.Charge(n * int(slotSize))
	vm.moveTo(value.Enlarge(&vm.Machine, vm.slots, n)[:n], base)
}

func (vm *VM) growFrames() {
	most := maxFrames51
	if vm.Lua54 {
		most = maxFrames54
	}
	if len(vm.frames) >= most {
		vm.Fail("stack overflow")
	}
	n := min(2*len(vm.frames), most)
	vm.Charge(n * int(unsafe.Sizeof(frame{})))
	vm.frames = value.Enlarge(&vm.Machine, vm.frames, n)
}

// roots visits the values in use, and lets go of what finished calls left behind.
func (s *stack) roots(visit func([]value.Value)) {
	top := s.baseIndex() + int(s.pc.top)/int(slotSize)
	clear(s.slots[top:])
	visit(s.slots[:top])
	for i := range s.closers {
		visit(s.closers[i].value[:])
	}
}

func (s *stack) size() int {
	return len(s.slots)*int(slotSize) + cap(s.frames)*int(unsafe.Sizeof(frame{})) + cap(s.closers)*int(unsafe.Sizeof(closer{}))
}
