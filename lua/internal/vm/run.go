package vm

import (
	"unsafe"

	"github.com/sextant/sextant/lua/internal/value"
)

// run executes instructions until it comes to an opExit.
//
// Each case handles what is common, and goes on to the next instruction. Anything
// else falls out of the switch, to a function that does the step in full. No case
// makes a call, which lets Go keep in and base in registers.
func (vm *VM) run() {
	in, base := vm.pc, vm.base
next:
	for {
		switch in.op {
		case opNone:
		case opExit:
			vm.pc, vm.base = in, base
			return
		case opMove:
			in = in.set(base, *slot(base, in.b))
			continue
		case opLoad:
			*slot(base, in.a), in = in.k, in.jump
			continue
		case opCapture:
			for captures := slot(base, 0).Function().Captures; in.op == opCapture; {
				in = in.set(base, captures[in.place])
			}
			continue
		case opFirst:
			if b := slot(base, in.b); !b.IsMany() {
				in = in.set(base, *b)
				continue
			}
		case opGetCell:
			in = in.set(base, in.operand(base, in.b).Cell().Content)
			continue
		case opSetCell:
			if cell := in.operand(base, in.b).Cell(); vm.OwnsCell(cell) {
				cell.Content, in = *in.operand(base, in.c), in.next()
				continue
			}

		// Arithmetic. An integer of Lua 5.1 must stay exact, and cannot be -0.
		case opMul:
			if b, c := slot(base, in.b), in.operand(base, in.c); b.IsInt() && c.IsInt() {
				if vm.Lua54 {
					in = in.set(base, value.Integer(b.Int()*c.Int()))
				} else {
					in = in.set(base, value.Narrow(float64(b.Int())*float64(c.Int())))
				}
				continue
			}
		case opMulConstant: // it is here because a sum often follows, as in y*width + x
			b := slot(base, in.b)
			if !b.IsInt() || b.Int() != int64(int32(b.Int())) && !vm.Lua54 {
				break
			}
			if in = in.set(base, value.Integer(b.Int()*in.k.Int())); in.op != opAdd {
				continue
			}
			fallthrough
		case opAdd:
			if b, c := slot(base, in.b), slot(base, in.c); b.IsInt() && c.IsInt() {
				if n := b.Int() + c.Int(); isSafe(n) || vm.Lua54 {
					in = in.set(base, value.Integer(n))
					continue
				}
			}
		case opSub:
			if b, c := in.operand(base, in.b), in.operand(base, in.c); b.IsInt() && c.IsInt() {
				if n := b.Int() - c.Int(); isSafe(n) || vm.Lua54 {
					in = in.set(base, value.Integer(n))
					continue
				}
			}
		case opDiv:
			if b, c := slot(base, in.b), in.operand(base, in.c); b.IsNumber() && c.IsNumber() {
				if n := b.Number() / c.Number(); vm.Lua54 {
					in = in.set(base, value.Float(n))
				} else {
					in = in.set(base, value.Narrow(n))
				}
				continue
			}
		case opFloorDiv:
			if b, c := slot(base, in.b), in.operand(base, in.c); b.IsInt() && c.IsInt() && c.Int() > 0 {
				in = in.set(base, value.Integer(floorDiv(b.Int(), c.Int())))
				continue
			}
		case opMod:
			if b, c := slot(base, in.b), in.operand(base, in.c); b.IsInt() && c.IsInt() && c.Int() > 0 {
				if x, y := b.Int(), c.Int(); x >= 0 || x > -1<<51 && y < 1<<51 || vm.Lua54 {
					r := x % y
					in = in.set(base, value.Integer(r+r>>63&y))
					continue
				}
			}
		case opNeg:
			if b := slot(base, in.b); b.IsInt() && (b.Int() != 0 || vm.Lua54) {
				in = in.set(base, value.Integer(-b.Int()))
				continue
			}
		case opAnd:
			if b, c := slot(base, in.b), in.operand(base, in.c); b.IsInt() && c.IsInt() {
				in = in.set(base, value.Integer(b.Int()&c.Int()))
				continue
			}
		case opOr:
			if b, c := slot(base, in.b), in.operand(base, in.c); b.IsInt() && c.IsInt() {
				in = in.set(base, value.Integer(b.Int()|c.Int()))
				continue
			}
		case opXor:
			if b, c := slot(base, in.b), in.operand(base, in.c); b.IsInt() && c.IsInt() {
				in = in.set(base, value.Integer(b.Int()^c.Int()))
				continue
			}
		case opNot:
			if b := slot(base, in.b); b.IsInt() {
				in = in.set(base, value.Integer(^b.Int()))
				continue
			}
		case opShiftLeft:
			if b, c := in.operand(base, in.b), in.operand(base, in.c); b.IsInt() && below(c, 64) {
				in = in.set(base, value.Integer(b.Int()<<(c.Int()&63)))
				continue
			}
		case opShiftRight:
			if b, c := in.operand(base, in.b), in.operand(base, in.c); b.IsInt() && below(c, 64) {
				in = in.set(base, value.Integer(int64(uint64(b.Int())>>(c.Int()&63))))
				continue
			}
		case opLength:
			if b := in.operand(base, in.b); b.IsTable() && b.Table().Meta == nil {
				in = in.set(base, value.Int(b.Table().Length))
				continue
			} else if b.IsString() {
				in = in.set(base, value.Int(b.StrLen()))
				continue
			}

		// Tables.
		case opItemAt:
			if b := slot(base, in.b); b.IsTable() && int(in.place) <= b.Table().Length {
				in = in.set(base, b.Table().List[in.place]).test(base)
				continue
			}
		case opItemOf:
			if t, c := in.k.Table(), slot(base, in.c); c.IsInt() && t.Meta == nil {
				if uint64(c.Int()) < uint64(len(t.List)) {
					in = in.set(base, t.List[c.Int()]).test(base).testIs(base)
					continue
				} else if t.Hash == nil {
					in = in.set(base, value.Value{}).test(base).testIs(base)
					continue
				}
			}
		case opItem:
			if b, c := slot(base, in.b), slot(base, in.c); hasItem(b, c) {
				if in = in.set(base, b.Table().List[c.Int()]); in.op == opItem { // as in grid[y][x]
					if b, c = slot(base, in.b), slot(base, in.c); hasItem(b, c) {
						in = in.set(base, b.Table().List[c.Int()])
					}
				}
				in = in.test(base).testIs(base)
				continue
			}
			fallthrough
		case opIndex:
			b, c := in.operand(base, in.b), in.operand(base, in.c)
			if !b.IsTable() || b.Table().Meta != nil {
				break
			}
			var v value.Value
			switch t := b.Table(); {
			case below(c, uint64(len(t.List))):
				v = t.List[c.Int()]
			case c.IsInt() || c.IsTable():
				if t.Hash != nil {
					v = t.Hash.Lookup(*c)
				}
			case !c.IsShortString():
				goto perform
			case t.IsDictionary():
				v = t.Hash.LookupShort(*c)
			default:
				if i := t.Shape.LikelySlot(*c); i >= 0 {
					v = t.Fields[i]
				}
			}
			in = in.set(base, v).test(base)
			continue
		case opField:
			b := slot(base, in.b)
			if !b.IsTable() {
				if !b.IsString() || !in.k.Truthy() {
					break
				}
				in = in.set(base, in.k)
				continue
			}
			t := b.Table()
			if t.Shape == in.shape && (in.field(t).Truthy() || t.Meta == nil) {
				if in = in.set(base, *in.field(t)); in.op == opField && in.hasField(slot(base, in.b)) { // as in s.player.x
					in = in.set(base, *in.field(slot(base, in.b).Table()))
				}
				in = in.test(base)
				continue
			}
			for classes := 0; t != nil && !t.IsDictionary() && classes < maxClasses; t, classes = t.Class(), classes+1 {
				var v value.Value
				if i := t.Shape.LikelySlot(in.key); i >= 0 {
					if t.Shape.Keys[i] != in.key {
						break
					}
					in.shape, in.place, v = t.Shape, int32(i), t.Fields[i]
				}
				if !v.IsNil() || t.Meta == nil {
					in = in.set(base, v)
					continue next
				}
			}
		case opEntry:
			if entries := in.k.Table().Hash.Entries; int(in.place) < len(entries) {
				if e := &entries[in.place]; e.Key == in.key && !e.Value.IsNil() {
					in = in.set(base, e.Value)
					continue
				}
			}
		case opSetItem:
			a, b, c := slot(base, in.a), slot(base, in.b), in.operand(base, in.c)
			if a.IsTable() && vm.Owns(a.Table()) && below(b, uint64(len(a.Table().List))) && c.Truthy() {
				if item := &a.Table().List[b.Int()]; item.Truthy() {
					*item, in = *c, in.next()
					continue
				}
			}
			fallthrough
		case opStore:
			a, b, c := in.operand(base, in.a), in.operand(base, in.b), in.operand(base, in.c)
			if a.IsTable() && b.IsInt() && !c.IsNil() && (vm.Owns(a.Table()) || c.IsNumber() && vm.TakesNumbers(a.Table())) {
				if t, i := a.Table(), b.Int(); uint64(i) < uint64(len(t.List)) && !t.List[i].IsNil() {
					t.List[i], in = *c, in.next()
					continue
				} else if i == int64(t.Length+1) && t.Meta == nil && t.TryAppend(*c) {
					in = in.next()
					continue
				}
			}
		case opStoreField:
			if a := in.operand(base, in.a); a.IsTable() && a.Table().Shape == in.shape && vm.Owns(a.Table()) {
				if t := a.Table(); in.place >= 0 && (t.Meta == nil || t.Fields[in.place].Truthy()) {
					t.Fields[in.place], in = *in.operand(base, in.c), in.next()
					continue
				}
			}

		// Library functions.
		case opFloor:
			if b := slot(base, in.b); b.IsInt() {
				in = in.set(base, *b)
				continue
			} else if n := b.Float(); b.IsFloat() && n > 0 && n < value.MaxExact {
				in = in.set(base, value.Integer(int64(n)))
				continue
			}
		case opAbs:
			if b := slot(base, in.b); b.IsInt() {
				in = in.set(base, value.Integer(max(b.Int(), -b.Int())))
				continue
			}
		case opMin:
			if b, c := in.operand(base, in.b), in.operand(base, in.c); b.IsInt() && c.IsInt() {
				in = in.set(base, value.Integer(min(b.Int(), c.Int())))
				continue
			}
		case opMax:
			if b, c := in.operand(base, in.b), in.operand(base, in.c); b.IsInt() && c.IsInt() {
				in = in.set(base, value.Integer(max(b.Int(), c.Int())))
				continue
			}
		case opType:
			if b := slot(base, in.b); !b.IsMany() {
				in = in.set(base, b.Type()).test(base)
				continue
			}
		case opSetMeta:
			if b, c := in.operand(base, in.b), in.operand(base, in.c); vm.ownsPlain(b) && c.IsTable() {
				b.Table().Meta = c.Table()
				in = in.set(base, *b)
				continue
			}
		case opAppend:
			if b, c := in.operand(base, in.b), in.operand(base, in.c); vm.ownsPlain(b) && !c.IsNil() && !c.IsMany() && b.Table().TryAppend(*c) {
				in = in.next()
				continue
			}
		case opPop:
			if b := slot(base, in.b); vm.ownsPlain(b) && b.Table().Length > 0 {
				in = in.set(base, b.Table().Pop())
				continue
			}
		case opMethod:
			if !slot(base, in.b).IsString() {
				break
			}
			in = in.set(base, in.k)
			fallthrough
		case opByte:
			s, from := slot(base, in.b), in.operand(base, in.c)
			if s.IsString() && from.IsInt() && (in.place == in.c || *in.operand(base, in.place) == *from) {
				if i := position(s, from); uint64(i) < uint64(s.StrLen()) {
					in = in.set(base, byteOrChar(s.Str()[i], in.want))
					continue
				}
			}
		case opChar:
			if b := slot(base, in.b); below(b, 256) {
				in = in.set(base, value.Char(byte(b.Int())))
				continue
			}
		case opBitAnd:
			if b, c := in.operand(base, in.b), in.operand(base, in.c); isWord(b) && isWord(c) {
				in = in.set(base, word(b.Int()&c.Int()))
				continue
			}
		case opBitOr:
			if b, c := in.operand(base, in.b), in.operand(base, in.c); isWord(b) && isWord(c) {
				in = in.set(base, word(b.Int()|c.Int()))
				continue
			}
		case opBitXor:
			if b, c := in.operand(base, in.b), in.operand(base, in.c); isWord(b) && isWord(c) {
				in = in.set(base, word(b.Int()^c.Int()))
				continue
			}
		case opBitNot:
			if b := slot(base, in.b); isWord(b) {
				in = in.set(base, word(^b.Int()))
				continue
			}
		case opBitLeft:
			if b, c := in.operand(base, in.b), in.operand(base, in.c); isWord(b) && below(c, 32) {
				in = in.set(base, word(b.Int()<<(c.Int()&31)))
				continue
			}
		case opBitRight:
			if b, c := in.operand(base, in.b), in.operand(base, in.c); isWord(b) && below(c, 32) {
				in = in.set(base, word(int64(uint32(b.Int())>>(c.Int()&31))))
				continue
			}

		// Calls of Lua functions.
		case opCall:
			f := in.operand(base, in.b)
			u, args, n := ready(f), in.operands[1:], len(vm.frames)
			if u == nil || !vm.hasRoom(base, in, u) || in.want && args[len(args)-1].in(base).IsMany() {
				break
			}
			callee := unsafe.Add(base, in.top)
			*slot(callee, 0) = *f
			for i := range u.params {
				*slot(callee, offset(1+i)) = argument(base, args, i)
			}
			vm.Fuel--
			vm.frames = vm.frames[:n+1]
			vm.frames[n] = frame{call: in}
			in, base = u.entry, callee
			continue
		case opReturn:
			v, last := *in.operand(base, in.b), len(vm.frames)-1
			if call := vm.frames[last].call; call.results < 1 || call.results == 1 && !v.IsMany() {
				vm.frames, base = vm.frames[:last], unsafe.Add(base, -call.top)
				in = call.set(base, v).test(base)
				continue
			} else if call.results == verdict && !v.IsMany() {
				vm.frames, base = vm.frames[:last], unsafe.Add(base, -call.top)
				in = call.branch(v.Truthy())
				continue
			}
		case opReturnNothing:
			last := len(vm.frames) - 1
			if call := vm.frames[last].call; call.results == 0 || call.results == 1 {
				vm.frames, base = vm.frames[:last], unsafe.Add(base, -call.top)
				in = call.set(base, value.Value{})
				continue
			}

		// Tests.
		case opTest:
			in = in.branch(slot(base, in.b).Truthy())
			continue
		case opIs:
			in = in.branch(slot(base, in.b).Is(in.k))
			continue
		case opEqualInt:
			if b := slot(base, in.b); !b.IsFloat() {
				in = in.branch(b.Int() == in.k.Int() && b.IsInt())
				continue
			}
		case opEqual:
			if b, c := slot(base, in.b), slot(base, in.c); !b.IsFloat() && !c.IsFloat() {
				if b.Int() != c.Int() || *b == *c {
					in = in.branch(b.Int() == c.Int())
					continue
				} else if b.IsShortString() || b.IsTable() && c.IsTable() && b.Table().Meta == nil && c.Table().Meta == nil {
					in = in.branch(c.IsShortString())
					continue
				}
			}
		case opLess:
			if b, c := slot(base, in.b), slot(base, in.c); b.IsInt() && c.IsInt() {
				in = in.branch(b.Int() < c.Int())
				continue
			}
		case opAtMost:
			if b, c := slot(base, in.b), slot(base, in.c); b.IsInt() && c.IsInt() {
				in = in.branch(b.Int() <= c.Int())
				continue
			}
		case opBelow:
			if b := slot(base, in.b); b.IsInt() {
				in = in.branch(b.Int() < in.k.Int())
				continue
			}
		case opAbove:
			if b := slot(base, in.b); b.IsInt() {
				in = in.branch(b.Int() > in.k.Int())
				continue
			}

		// Loops. Each turn takes fuel, and the long way polls when there is none.
		case opJump:
			in = in.jump
			continue
		case opAddConstant: // it is here because it often ends a while loop
			b := slot(base, in.b)
			if !b.IsInt() || !isSafe(b.Int()+in.k.Int()) && !vm.Lua54 {
				break
			}
			if in = in.set(base, value.Integer(b.Int()+in.k.Int())); in.op != opLoop {
				continue
			}
			fallthrough
		case opLoop:
			if vm.Fuel--; vm.Fuel >= 0 {
				in = in.jump
				continue
			}
		case opStartCount:
			if to, from := in.operand(base, in.b), in.operand(base, in.c); below(from, 1<<32) && to.IsInt() {
				loop, step := (*[3]value.Value)(unsafe.Add(base, in.a)), int64(in.place)
				loop[0], loop[1], loop[2] = *from, *to, value.Integer(step)
				in = in.branch(step > 0 && from.Int() <= to.Int() || step < 0 && from.Int() >= to.Int())
				continue
			}
		case opCount:
			if loop := (*[3]value.Value)(unsafe.Add(base, in.a)); loop[0].IsInt() {
				if loop[0].Int() == loop[1].Int() {
					in = in.next()
					continue
				} else if vm.Fuel--; vm.Fuel >= 0 {
					loop[0].SetInt(loop[0].Int() + loop[2].Int())
					in = in.jump
					continue
				}
			}
		case opStartItems:
			t := in.operand(base, in.b)
			if !t.IsTable() {
				break
			}
			loop := eachAt(base, in.a)
			loop.place, loop.table, loop.key, in = value.Int(0), *t, value.Int(0), in.jump
			fallthrough
		case opNextItem:
			if loop := eachAt(base, in.a); loop.place.IsInt() && vm.Fuel > 0 {
				if t, i := loop.table.Table(), loop.key.Int()+1; i <= int64(t.Length) {
					vm.Fuel--
					loop.key.SetInt(i)
					loop.value, in = t.List[i], in.jump
					continue
				} else if i == int64(t.Length+1) && t.Meta == nil {
					in = in.next()
					continue
				}
			}
		case opStartPairs:
			t := in.operand(base, in.b)
			if !t.IsTable() || t.Table().Meta != nil {
				break
			}
			loop := eachAt(base, in.a)
			loop.place, loop.table, loop.key, in = value.Int(0), *t, value.Value{}, in.jump
			fallthrough
		case opNextPair:
			loop := eachAt(base, in.a)
			if !loop.place.IsInt() || !loop.table.Table().IsDense() || vm.Fuel <= 0 {
				break
			}
			vm.Fuel--
			// Before the first turn the key is nil, whose bits are those of 0.
			switch t, item, i := loop.table.Table(), loop.key.Int(), int(loop.place.Int()); {
			case i == 0 && uint64(item) < uint64(t.Length):
				loop.key, loop.value, in = value.Integer(item+1), t.List[item+1], in.jump
				continue
			case i > len(t.Shape.Keys) || i > 0 && t.Shape.Keys[i-1] != loop.key:
			case i == len(t.Shape.Keys):
				in = in.next()
				continue
			case !t.Fields[i].IsNil():
				loop.place.SetInt(int64(i + 1))
				loop.key, loop.value, in = t.Shape.Keys[i], t.Fields[i], in.jump
				continue
			}
		case opNextChar:
			if loop := eachAt(base, in.a); loop.place.IsInt() && vm.Fuel > 0 {
				if s, i := loop.table.Str(), loop.place.Int(); uint64(i) < uint64(len(s)) {
					vm.Fuel--
					loop.place.SetInt(i + 1)
					loop.key, in = value.Char(s[i]), in.jump
				} else {
					in = in.next()
				}
				continue
			}

		case opEndLine:
			if vm.Probes.Due.Load() == 0 {
				in = in.next()
				continue
			}
		case opRecall:
			if known := in.memo(slot(base, in.b), in.operand(base, in.c)); known != nil && *known != 0 {
				*slot(base, in.a), in = value.Int(int(*known>>1)), in.jump
			} else {
				in = in.next()
			}
			continue
		case opRemember:
			v := slot(base, in.place)
			if known := in.memo(slot(base, in.b), in.operand(base, in.c)); known != nil && v.IsInt() && uint64(v.Int()+1<<30) < 1<<31 {
				*known = int32(v.Int())<<1 | 1
			}
			in = in.set(base, *v)
			continue
		}
	perform:
		vm.pc, vm.base = in, base
		in = in.perform(vm, in)
		base = vm.base
	}
}
