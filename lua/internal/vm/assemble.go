package vm

import (
	"cmp"

	"github.com/sextant/sextant/lua/internal/compile"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// An assembly is one variant of a program, as instructions.
type assembly struct {
	code []instruction
	// For each step, first is where its instructions begin, and main is the one that
	// does it. Any before that load constants.
	first, main []int32
}

type assembler struct {
	assembly
	vm      *VM
	variant compile.Variant
	in      instruction // the one being built
	inlined bool        // it has a constant in k
}

func (vm *VM) assemble(u *unit, variant compile.Variant) *assembly {
	a := assembler{vm: vm, variant: variant}
	details := make([]detail, len(u.program.Steps))
	for i, s := range u.program.Steps {
		vm.Tick()
		a.first = append(a.first, int32(len(a.code)))
		if s.In == compile.Both || s.In == variant {
			d := &details[i]
			*d = detail{perform: performers[s.Op], operands: a.operands(s.Operands), Step: s, unit: u, index: i}
			if variant == compile.Checking {
				d.unit = nil
			}
			if vm.Probes.EndLine != nil && mayLeaveLine(s) {
				a.endLine(s)
			}
			if a.step(d); vm.Probes.Observe != nil {
				a.observe()
			}
		}
		a.main = append(a.main, int32(len(a.code)-1))
		if vm.Probes.EndLine != nil && lastOfLine(u.program.Steps[i:]) {
			a.endLine(s)
		}
	}
	a.link()
	return &a.assembly
}

func (a *assembler) operands(list []compile.Operand) []operand {
	operands := make([]operand, len(list))
	for i, o := range list {
		if operands[i].offset = offset(int(o.Slot)); o.Kind == compile.Constant || o.Kind == compile.Assumed && a.variant == compile.Assuming {
			operands[i] = operand{o.Value, inline}
		}
	}
	return operands
}

// link points the jumps at their instructions, and joins some instructions to the
// ones that they lead to.
func (a *assembler) link() {
	for i := len(a.code) - 1; i >= 0; i-- {
		in := &a.code[i]
		if in.Else != nil {
			in.otherwise = &a.code[a.first[in.Else.Step]]
		}
		if (in.op == opMove || in.op == opLoad) && in.next().op == opReturn && in.next().b == in.a {
			in.op, in.detail = opReturn, in.next().detail
		}
		if in.op == opField && in.k.Truthy() && in.next().op == opByte {
			in.op = opMethod
		}
		if in.op == opLoad { // a jump often follows, as in "x and 1 or 2"
			if in.jump = in.next(); in.jump.op == opJump {
				in.jump = in.jump.jump
			}
		}
		if in.Jump == nil || in.op == opLoad {
			continue
		}
		to := int(a.first[in.Jump.Step])
		switch in.jump = &a.code[to]; {
		case to <= i && in.op == opJump:
			in.op = opLoop
		case to > i && in.jump.op == opJump:
			in.jump = in.jump.jump
		case in.op == opJump && in.jump.op == opReturn:
			*in = *in.jump
		}
	}
}

// inSlot returns the offset of an operand, and first loads it if it is a constant.
func (a *assembler) inSlot(i int) int32 {
	o := a.in.operands[i]
	if o.offset != inline {
		return o.offset
	}
	scratch := offset(a.in.Top + i)
	a.code = append(a.code, instruction{op: opLoad, a: scratch, b: inline, k: o.constant, top: a.in.top, detail: a.in.detail})
	return scratch
}

// operand is inSlot, but the first constant goes in the instruction itself.
func (a *assembler) operand(i int) int32 {
	if !a.isConstant(i) || a.inlined {
		return a.inSlot(i)
	}
	a.in.k, a.inlined = a.in.operands[i].constant, true
	return inline
}

func (a *assembler) isConstant(i int) bool { return a.in.operands[i].offset == inline }

// constant returns the value of an operand, or nil if that is not known.
func (a *assembler) constant(i int) value.Value { return a.in.operands[i].constant }

func (a *assembler) unary(op opcode, i int) { a.in.op, a.in.b = op, a.inSlot(i) }

// binary takes two operands, either of which may be inline.
func (a *assembler) binary(op opcode, i, j int) {
	a.in.op, a.in.c = op, a.operand(j)
	a.in.b = a.operand(i)
}

// slotFirst takes two operands, of which only the second may be inline.
func (a *assembler) slotFirst(op opcode, i, j int) {
	a.in.op, a.in.b, a.in.c = op, a.inSlot(i), a.operand(j)
}

// commutative is slotFirst for operands whose order does not matter to the quick case.
func (a *assembler) commutative(op opcode) {
	i, j := 0, 1
	if a.isConstant(i) {
		i, j = j, i
	}
	a.slotFirst(op, i, j)
}

// plainOps are the instructions for steps that have no operands.
var plainOps = map[compile.Op]opcode{
	compile.Jump: opJump, compile.Count: opCount, compile.NextItem: opNextItem, compile.NextPair: opNextPair, compile.NextChar: opNextChar,
}

func (a *assembler) step(d *detail) {
	a.in = instruction{want: d.Want, results: int16(d.Results), a: offset(d.To), top: offset(d.Top), detail: d}
	a.inlined = false
	switch in := &a.in; d.Op {
	case compile.Move:
		if in.op, in.b = opMove, a.operand(0); a.inlined {
			in.op = opLoad
		}
	case compile.Captures:
		for i, index := range d.Indexes {
			a.code = append(a.code, instruction{op: opCapture, a: offset(d.To + i), place: int32(index), top: in.top, detail: d})
		}
		return
	case compile.Values:
		if len(d.operands) == 1 && d.Results == 1 {
			a.unary(opFirst, 0)
		}
	case compile.GetCell:
		in.op, in.b = opGetCell, a.operand(0)
	case compile.SetCell:
		a.binary(opSetCell, 0, 1)
	case compile.Arith:
		in.results = 1 // of a metamethod
		a.arithmetic()
	case compile.Length:
		in.op, in.b, in.results = opLength, a.operand(0), 1
	case compile.Index:
		in.results = 1
		a.index()
	case compile.Store:
		a.store()
	case compile.Closure:
		d.inner = &unit{Function: *d.Inner}
	case compile.Call:
		a.call()
	case compile.Return:
		a.ret()
	case compile.Test:
		if !a.isConstant(0) {
			a.unary(opTest, 0)
		} else if in.op = opJump; a.constant(0).Truthy() != d.Want {
			return
		}
	case compile.Compare:
		in.results = verdict
		a.compare()
	case compile.StartCount:
		if a.constant(2).IsInt() && (a.constant(2).Int() == 1 || a.constant(2).Int() == -1) {
			a.binary(opStartCount, 1, 0)
			in.place = int32(a.constant(2).Int())
		}
	case compile.StartItems:
		in.op, in.b = opStartItems, a.operand(0)
	case compile.StartPairs:
		in.op, in.b = opStartPairs, a.operand(0)
	case compile.CopyDeep:
		if a.variant == compile.Checking {
			in.op = opJump
		}
	case compile.Recall:
		a.memo(opRecall, len(d.operands))
	case compile.Remember:
		a.memo(opRemember, len(d.operands)-1)
		in.place = a.inSlot(len(d.operands) - 1)
	default:
		in.op = plainOps[d.Op]
	}
	a.code = append(a.code, a.in)
}

func (a *assembler) memo(op opcode, inputs int) {
	in := &a.in
	in.op, in.table, in.b = op, in.Memo, a.inSlot(0)
	// In place of a count of results, it has the bound on its inputs.
	if in.c, in.k, in.results = inline, value.Int(0), compile.MemoSize; inputs == 2 {
		in.c, in.results = a.inSlot(1), compile.MemoSide
	}
}

func (a *assembler) arithmetic() {
	switch op := a.in.Operator; op {
	case syntax.Add:
		if a.commutative(opAdd); a.in.k.IsInt() {
			a.in.op = opAddConstant
		} else if a.inlined {
			a.in.op = opNone // opAdd takes only slots, and only integers
		}
	case syntax.Sub:
		if a.constant(1).IsInt() {
			a.unary(opAddConstant, 0)
			a.in.k = value.Integer(-a.constant(1).Int())
		} else {
			a.binary(opSub, 0, 1)
		}
	case syntax.Mul:
		if a.commutative(opMul); a.in.k.IsInt() && 0 < a.in.k.Int() && a.in.k.Int() <= maxFactor {
			a.in.op = opMulConstant
		}
	case syntax.BAnd:
		a.commutative(opAnd)
	case syntax.BOr:
		a.commutative(opOr)
	case syntax.BXor:
		a.commutative(opXor)
	case syntax.Div:
		a.slotFirst(opDiv, 0, 1)
	case syntax.IDiv:
		a.slotFirst(opFloorDiv, 0, 1)
	case syntax.Mod:
		a.slotFirst(opMod, 0, 1)
	case syntax.Shl:
		a.binary(opShiftLeft, 0, 1)
	case syntax.Shr:
		a.binary(opShiftRight, 0, 1)
	case syntax.Neg:
		a.unary(opNeg, 0)
	case syntax.BNot:
		a.unary(opNot, 0)
	}
}

func (a *assembler) compare() {
	switch a.in.Operator {
	case syntax.Lt:
		a.order(opLess, 0, 1)
	case syntax.Gt:
		a.order(opLess, 1, 0)
	case syntax.Le:
		a.order(opAtMost, 0, 1)
	case syntax.Ge:
		a.order(opAtMost, 1, 0)
	default:
		i, j := 0, 1
		if a.isConstant(i) {
			i, j = j, i
		}
		switch k := a.constant(j); {
		case a.isConstant(j) && k.IsPlain():
			a.slotFirst(opIs, i, j)
		case k.IsInt():
			a.slotFirst(opEqualInt, i, j)
		default:
			a.in.op, a.in.b, a.in.c = opEqual, a.inSlot(i), a.inSlot(j)
		}
	}
}

// order is for opLess and opAtMost, which with a constant integer become opBelow or opAbove.
func (a *assembler) order(op opcode, i, j int) {
	var margin int64 // for integers, b <= k is b < k+1
	if op == opAtMost {
		margin = 1
	}
	switch left, right := a.constant(i), a.constant(j); {
	case right.IsInt() && isSafe(right.Int()):
		a.unary(opBelow, i)
		a.in.k = value.Integer(right.Int() + margin)
	case left.IsInt() && isSafe(left.Int()):
		a.unary(opAbove, j)
		a.in.k = value.Integer(left.Int() - margin)
	default:
		a.in.op, a.in.b, a.in.c = op, a.inSlot(i), a.inSlot(j)
	}
}

func (a *assembler) index() {
	switch in, key := &a.in, a.constant(1); {
	case key.IsString() && a.constant(0).IsTable() && a.constant(0).Table().IsDictionary():
		in.op, in.k, in.perform = opEntry, a.constant(0), (*VM).entry
	case key.IsString():
		a.unary(opField, 0)
		in.k, in.key = a.stringMethod(), cmp.Or(a.vm.Name(key.Str()), key)
	default:
		switch a.binary(opIndex, 0, 1); {
		case !a.inlined:
			in.op = opItem
		case in.b == inline && in.k.IsTable() && in.k.Table().Hash == nil && in.k.Table().Shape.Keys == nil:
			in.op = opItemOf
		case in.c == inline && below(&in.k, 1<<30) && in.k.Int() > 0:
			in.op, in.place = opItemAt, int32(in.k.Int())
		}
	}
}

func (a *assembler) stringMethod() value.Value {
	if a.variant == compile.Checking || a.in.Extra == nil {
		return value.Value{}
	}
	return a.in.StringMethod
}

func (a *assembler) store() {
	in := &a.in
	if a.constant(1).IsString() {
		in.op, in.perform = opStoreField, (*VM).storeField
	} else {
		in.op, in.b, in.perform = opStore, a.operand(1), (*VM).storeItem
	}
	if in.c, in.a = a.operand(2), a.operand(0); in.op == opStore && in.a != inline && in.b != inline {
		in.op = opSetItem
	}
}

func (a *assembler) ret() {
	switch len(a.in.operands) {
	case 0:
		a.in.op = opReturnNothing
	case 1:
		a.in.op, a.in.b = opReturn, a.operand(0)
	}
}

// An intrinsic is a library function that has an instruction, for some number of arguments.
type intrinsic struct {
	name string
	args int
}

var intrinsics = map[intrinsic]opcode{
	{"math.floor", 1}: opFloor, {"math.abs", 1}: opAbs, {"math.min", 2}: opMin, {"math.max", 2}: opMax,
	{"type", 1}: opType, {"setmetatable", 2}: opSetMeta, {"table.insert", 2}: opAppend, {"table.remove", 1}: opPop,
	{"string.byte", 1}: opByte, {"string.byte", 2}: opByte, {"string.char", 1}: opChar,
	{"string.sub", 2}: opByte, {"string.sub", 3}: opByte,
	{"bit.band", 2}: opBitAnd, {"bit.bor", 2}: opBitOr, {"bit.bxor", 2}: opBitXor, {"bit.bnot", 1}: opBitNot,
	{"bit.lshift", 2}: opBitLeft, {"bit.rshift", 2}: opBitRight,
}

func (a *assembler) call() {
	in, callee := &a.in, a.constant(0)
	if method := a.stringMethod(); method.IsFunction() {
		// Only these quick cases make sure that the object is a string.
		if native := method.Function().Native; native.Is("string.byte") || native.Is("string.sub") {
			callee = method
		}
	}
	if !callee.IsFunction() || callee.Function().Native == nil {
		if !in.Last {
			in.op, in.b, in.want = opCall, a.operand(0), in.OpenEnded
		}
		return
	}
	args := len(in.operands) - 1
	switch op := intrinsics[intrinsic{callee.Function().Native.Name, args}]; {
	case callee.Function().Native.Is("table.remove") && args == 2 && in.Results <= 1:
		a.binary(opNone, 1, 2)
		in.perform = (*VM).remove
	case op == opNone, in.Results > 1, op == opAppend && in.Results != 0:
	case callee.Function().Native.Is("string.sub"):
		a.substring()
	case op == opByte:
		a.unary(op, 1)
		if in.c, in.k = inline, value.Int(1); args == 2 {
			in.c = a.operand(2)
		}
		in.place = in.c
	case args == 2:
		a.binary(op, 1, 2)
	default:
		a.unary(op, 1)
	}
}

func (a *assembler) substring() {
	in := &a.in
	if in.op, in.want, in.perform, in.b = opByte, true, (*VM).substring, a.inSlot(1); len(in.operands) == 3 {
		in.place, in.k, a.inlined = inline, value.Int(-1), true
		if a.constant(2) == in.k { // the last byte
			in.c = inline
			return
		}
	} else if in.place = a.operand(3); in.operands[2] == in.operands[3] {
		in.c = in.place
		return
	}
	in.c = a.operand(2)
}
