package vm

import (
	"math"
	"slices"
	"unsafe"

	"github.com/sextant/sextant/lua/internal/compile"
	"github.com/sextant/sextant/lua/internal/value"
)

// An opcode names the common case of a step, which run does itself. The
// operands are a, b and c, and a takes the result unless something else is said.
type opcode uint8

const (
	opNone opcode = iota // the step has no quick case
	opMove
	opLoad    // a gets k, and jump comes next
	opCapture // the function's capture at place
	opFirst   // opMove, unless b is many values
	opGetCell
	opSetCell // the cell b gets c

	opAdd
	opAddConstant
	opSub
	opMul
	opMulConstant // by k, which is positive and at most maxFactor
	opDiv
	opFloorDiv
	opMod
	opNeg
	opAnd
	opOr
	opXor
	opNot
	opShiftLeft
	opShiftRight
	opLength

	opItem   // opIndex with no constant
	opItemAt // b[place], where place is at least 1
	opItemOf // k[c], where k is a list
	opIndex
	opField      // b[key], which is k if b is a string and k is not nil
	opEntry      // the field of the constant table k that was last found in its Hash
	opSetItem    // opStore with no constant but c
	opStore      // a[b] = c
	opStoreField // a[b] = c, where b is a constant string

	// These stand for calls of library functions.
	opFloor
	opAbs
	opMin
	opMax
	opType
	opSetMeta
	opAppend
	opPop
	opMethod // opField for a string, and then the opByte that follows
	opByte   // string.byte, or string.sub if want, from c to the operand at place
	opChar
	opBitAnd
	opBitOr
	opBitXor
	opBitNot
	opBitLeft
	opBitRight

	opCall // of b; want says that the last argument may be many values
	opReturn
	opReturnNothing

	// These jump if their test of b, or of b and c, comes out as want.
	opTest
	opIs // c is a constant that IsPlain
	opEqualInt
	opEqual
	opLess
	opAtMost
	opBelow // b < k
	opAbove // b > k

	opJump
	opLoop // a jump back
	opStartCount
	opCount
	opStartItems
	opStartPairs
	opNextItem
	opNextPair
	opNextChar
	opRecall
	opRemember
	opEndLine // see Probes.EndLine

	// opExit goes back to Go. As the largest opcode, it spares run's switch a test of range.
	opExit opcode = math.MaxUint8
)

// An instruction does one step. Its operands are offsets in the frame, or inline
// for the constant k.
type instruction struct {
	op      opcode
	want    bool
	results int16
	a, b, c int32
	top     int32
	// A field was last found at this place, in a table of this shape.
	place int32
	shape *value.Shape

	k    value.Value
	jump *instruction
	*detail
}

// inline is the offset that stands for an instruction's own constant.
const inline = -1

// verdict is what a comparison has for its count of results. When its metamethod returns,
// it branches on the first result instead of storing it.
const verdict = math.MaxInt16

// maxFactor keeps the product with any int32 exact in Lua 5.1.
const maxFactor = 1<<21 - 1

// scratchSlots is how many slots above its top an instruction can use for constants.
const scratchSlots = 4

// detail holds what the quick cases seldom need, which keeps an instruction in one cache line.
type detail struct {
	// perform does the step in full, and returns the instruction that comes next.
	perform  func(vm *VM, in *instruction) *instruction
	operands []operand
	*compile.Step
	// unit and index say which step this is, in code that makes assumptions.
	unit  *unit
	index int

	inner     *unit // of a closure
	table     *compile.Memo
	key       value.Value  // of a field, as its shape or Hash has it
	otherwise *instruction // Step.Else
	// A store that adds a field leads to this shape, which has the field at this place.
	grown      *value.Shape
	grownPlace int
}

// next returns the following instruction. All code ends in a return.
func (in *instruction) next() *instruction {
	return (*instruction)(unsafe.Add(unsafe.Pointer(in), unsafe.Sizeof(*in)))
}

// branch returns the instruction that follows a test.
func (in *instruction) branch(holds bool) *instruction {
	if holds == in.want {
		return in.jump
	}
	return in.next()
}

// operand returns an operand that may be inline.
func (in *instruction) operand(base unsafe.Pointer, offset int32) *value.Value {
	return locate(base, offset, &in.k)
}

// locate returns a slot, or the constant if offset is inline. It chooses by a mask, for a
// branch would cost as much as most instructions do. The sum may lead from one object to
// another, which is sound because both are on the heap, where nothing moves, and the
// caller keeps both alive.
//
//go:nocheckptr
func locate(base unsafe.Pointer, offset int32, constant *value.Value) *value.Value {
	toConstant := int(uintptr(unsafe.Pointer(constant))-uintptr(base)) - inline
	return (*value.Value)(unsafe.Add(base, int(offset)+toConstant&int(offset>>31)))
}

// set stores a result, and returns the next instruction.
func (in *instruction) set(base unsafe.Pointer, v value.Value) *instruction {
	*slot(base, in.a) = v
	return in.next()
}

// An operand is one of a list. Its offset may be inline.
type operand struct {
	constant value.Value
	offset   int32
}

func (o *operand) in(base unsafe.Pointer) *value.Value { return locate(base, o.offset, &o.constant) }

// get returns an operand of the running step.
func (vm *VM) get(in *instruction, i int) value.Value { return *in.operands[i].in(vm.base) }

// result ends the running step with a value. It goes by vm.pc, which a call may
// have moved to other code for the same step.
func (vm *VM) result(v value.Value) *instruction {
	*vm.at(vm.pc.To) = v
	return vm.pc.next()
}

// gather pushes operands on Arguments, and returns where they begin.
func (vm *VM) gather(operands []operand, openEnded bool) (from int) {
	from = len(vm.Arguments)
	if from+len(operands) > cap(vm.Arguments) {
		vm.growArguments(len(operands))
	}
	vm.Arguments = vm.Arguments[:from+len(operands)]
	args, base := vm.Arguments[from:], vm.base
	for i := range args {
		args[i] = *operands[i].in(base)
	}
	if openEnded && args[len(args)-1].IsMany() {
		vm.spreadLast()
	}
	return from
}

func (vm *VM) growArguments(n int) {
	vm.Charge(2 * (len(vm.Arguments) + n) * int(slotSize))
	vm.Arguments = slices.Grow(vm.Arguments, n)
}

// spreadLast replaces the last of the Arguments by the many values that it stands for.
func (vm *VM) spreadLast() {
	if vm.drop(len(vm.Arguments) - 1); len(vm.Arguments)+len(vm.Results) > cap(vm.Arguments) {
		vm.growArguments(len(vm.Results))
	}
	vm.Arguments = append(vm.Arguments, vm.Results...)
}

// drop pops what gather pushed.
func (vm *VM) drop(from int) { vm.Arguments = vm.Arguments[:from] }
