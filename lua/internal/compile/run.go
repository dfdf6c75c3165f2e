package compile

import (
	"math"

	"github.com/sextant/sextant/lua/internal/rt"
)

// run executes code, and returns one value or many. It is one function because
// a call would cost more than most instructions do.
func run(m *rt.Machine, in *instruction) rt.Value {
	for {
		switch in.op {
		case opAdd:
			if in.b.IsNumber() && in.c.IsNumber() {
				in.a.SetNumber(in.b.Number() + in.c.Number())
			} else {
				in.slow(m)
			}
		case opSub:
			if in.b.IsNumber() && in.c.IsNumber() {
				in.a.SetNumber(in.b.Number() - in.c.Number())
			} else {
				in.slow(m)
			}
		case opMul:
			if in.b.IsNumber() && in.c.IsNumber() {
				in.a.SetNumber(in.b.Number() * in.c.Number())
			} else {
				in.slow(m)
			}
		case opDiv:
			if in.b.IsNumber() && in.c.IsNumber() {
				in.a.SetNumber(in.b.Number() / in.c.Number())
			} else {
				in.slow(m)
			}
		case opMod:
			if in.b.IsNumber() && in.c.IsNumber() {
				in.a.SetNumber(rt.Mod(in.b.Number(), in.c.Number()))
			} else {
				in.slow(m)
			}
		case opPow:
			if in.b.IsNumber() && in.c.IsNumber() {
				in.a.SetNumber(rt.Pow(in.b.Number(), in.c.Number()))
			} else {
				in.slow(m)
			}
		case opNeg:
			if in.b.IsNumber() {
				in.a.SetNumber(-in.b.Number())
			} else {
				in.slow(m)
			}
		case opLen:
			switch {
			case in.b.IsTable():
				in.a.SetNumber(float64(in.b.Table().Length))
			case in.b.IsString():
				in.a.SetNumber(float64(len(in.b.Str())))
			default:
				in.slow(m)
			}
		case opMove:
			*in.a = *in.b
		case opLoad:
			*in.a = in.b.Cell().Content

		case opIndex:
			if i := in.c.Whole(); in.b.IsTable() {
				if t := in.b.Table(); uint(i) < uint(len(t.List)) && (t.Meta == nil || t.List[i].Truthy()) {
					*in.a = t.List[i]
					break
				}
			}
			in.slow(m)
		case opMethod:
			if in.b.IsString() {
				*in.a = in.extra.method
				break
			}
			fallthrough
		case opField:
			if p := field(in.b, in.c, in.hint); p != nil && p.Truthy() {
				*in.a = *p
			} else {
				in.slow(m)
			}
		case opStore:
			if i := in.b.Whole(); in.a.IsTable() {
				t := in.a.Table()
				if uint(i) < uint(len(t.List)) && !t.List[i].IsNil() && t.Accepts(*in.c) {
					t.List[i] = *in.c
					break
				}
				if i == t.Length+1 && t.Meta == nil {
					m.Append(t, *in.c)
					break
				}
			}
			in.slow(m)
		case opStoreField:
			if p := field(in.a, in.b, in.hint); p != nil && !p.IsNil() && in.a.Table().Accepts(*in.c) {
				*p = *in.c
			} else {
				in.slow(m)
			}
		case opStoreCell:
			m.SetCell(in.a.Cell(), *in.b)

		case opFloor:
			if in.b.IsNumber() {
				in.a.SetNumber(math.Floor(in.b.Number()))
			} else {
				in.call.run()
			}
		case opAbs:
			if in.b.IsNumber() {
				in.a.SetNumber(math.Abs(in.b.Number()))
			} else {
				in.call.run()
			}
		case opUnary:
			if m.Site = in.site; in.b.IsNumber() {
				in.a.SetNumber(in.call.native.Unary(m, in.b.Number()))
			} else {
				in.call.run()
			}
		case opBinary:
			if m.Site = in.site; in.b.IsNumber() && in.c.IsNumber() {
				in.a.SetNumber(in.call.native.Binary(m, in.b.Number(), in.c.Number()))
			} else {
				in.call.run()
			}
		case opAppend:
			if in.b.IsTable() && !in.c.IsMany() {
				m.Append(in.b.Table(), *in.c)
			} else {
				in.call.run()
			}
		case opPop:
			if in.b.IsTable() && in.b.Table().Length > 0 {
				*in.a = in.b.Table().Pop()
			} else {
				in.call.run()
			}
		case opByte:
			if i := in.c.Whole(); in.b.IsString() && uint(i-1) < uint(len(in.b.Str())) {
				in.a.SetNumber(float64(in.b.Str()[i-1]))
			} else {
				in.call.run()
			}
		case opSlice:
			if !in.slice(m) {
				in.call.run()
			}
		case opCall:
			in.call.run()

		case opTruthy:
			if in.b.Truthy() == in.want {
				in = in.jump
				continue
			}
		case opSame:
			if (*in.b == *in.c) == in.want {
				in = in.jump
				continue
			}
		case opEqual:
			var holds bool
			if in.b.IsNumber() && in.c.IsNumber() {
				holds = in.b.Number() == in.c.Number()
			} else {
				holds = in.compare(m)
			}
			if holds == in.want {
				in = in.jump
				continue
			}
		case opLess:
			var holds bool
			if in.b.IsNumber() && in.c.IsNumber() {
				holds = in.b.Number() < in.c.Number()
			} else {
				holds = in.compare(m)
			}
			if holds == in.want {
				in = in.jump
				continue
			}
		case opAtMost:
			var holds bool
			if in.b.IsNumber() && in.c.IsNumber() {
				holds = in.b.Number() <= in.c.Number()
			} else {
				holds = in.compare(m)
			}
			if holds == in.want {
				in = in.jump
				continue
			}
		case opTest:
			if in.extra.test() == in.want {
				in = in.jump
				continue
			}

		case opJump:
			m.Tick()
			in = in.jump
			continue
		case opBegin:
			if !in.a.IsNumber() || !in.b.IsNumber() || !in.c.IsNumber() {
				in.slow(m)
			}
			// Lua 5.1 steps back and then forth, which shows in the rounding.
			in.a.SetNumber(in.a.Number() - in.c.Number())
			in = in.jump
			continue
		case opCount:
			limit, step := in.b.Number(), in.c.Number()
			if i := in.a.Number() + step; step > 0 && i <= limit || !(step > 0) && limit <= i {
				in.a.SetNumber(i)
				m.Tick()
				in = in.jump
				continue
			}
		case opItems:
			i, t := in.a.Whole()+1, in.b.Table()
			if i <= t.Length {
				*in.c = t.List[i]
			} else if *in.c = t.At(i); in.c.IsNil() {
				break
			}
			in.a.SetNumber(float64(i))
			m.Tick()
			in = in.jump
			continue
		case opRecall:
			if p := in.extra.memo.at(in.b.Whole(), in.c.Whole()); p != nil && *p != 0 {
				in.a.SetNumber(math.Float64frombits(^*p))
				in = in.jump
				continue
			}
		case opRemember:
			in.extra.memo.remember(in)
		case opDo:
			in.extra.do()
		case opNothing:
		case opReturn:
			return *in.b
		}
		in = in.next()
	}
}

// field returns the place of object[key] if the hint is right, or nil.
func field(object, key *rt.Value, hint int32) *rt.Value {
	if object.IsTable() {
		if entries := object.Table().Entries; uint(hint) < uint(len(entries)) && entries[hint].Key == *key {
			return &entries[hint].Value
		}
	}
	return nil
}

// slice is string.sub for a part that is not empty and needs no clipping.
func (in *instruction) slice(m *rt.Machine) bool {
	last := in.call.third
	if !in.b.IsString() || !in.c.IsNumber() || !last.IsNumber() {
		return false
	}
	s, from, to := in.b.Str(), in.c.Number(), last.Number()
	if to == -1 {
		to = float64(len(s))
	}
	if !(1 <= from && from <= to && to <= float64(len(s))) {
		return false
	}
	*in.a = m.Substring(s, int(from)-1, int(to))
	return true
}
