package vm

import (
	"math"
	"unsafe"

	"github.com/sextant/sextant/lua/internal/value"
)

// loop is a jump back that has run out of fuel.
func (vm *VM) loop(in *instruction) *instruction {
	vm.PollBetweenSteps()
	return in.jump
}

// A numeric for counts in integers where it can, up to exactly its second slot. The
// type of its counter says whether it does.
func (vm *VM) startCount(in *instruction) *instruction {
	from, to, step := vm.get(in, 0), vm.get(in, 1), vm.get(in, 2)
	switch {
	case isWord(&from) && isWord(&to) && isWord(&step) && step.Int() != 0: // they need no checking or converting
	case vm.Lua54:
		if from.IsInt() && step.IsInt() && step.Int() == 0 {
			vm.Fail("'for' step is zero")
		}
		to = vm.loopNumber(in, 1)
		if !from.IsInt() || !step.IsInt() {
			step, from = value.Float(vm.loopNumber(in, 2).Number()), value.Float(vm.loopNumber(in, 0).Number())
		}
		if step.Number() == 0 {
			vm.Fail("'for' step is zero")
		}
	default:
		from, to, step = vm.loopNumber(in, 0), vm.loopNumber(in, 1), vm.loopNumber(in, 2)
		// Lua 5.1 steps back and then forth, which shows in the rounding.
		from = value.Narrow(from.Number() - step.Number() + step.Number())
	}
	loop := (*[3]value.Value)(unsafe.Add(vm.base, in.a))
	if from.IsInt() && step.IsInt() && step.Int() != 0 && (vm.Lua54 || math.Abs(to.Number()) < value.MaxExact || math.IsInf(to.Number(), 0) && isSmall(from, step)) {
		last, runs := lastCount(from.Int(), to, step.Int())
		loop[0], loop[1], loop[2] = from, value.Integer(last), step
		return in.branch(runs)
	}
	loop[0], loop[1], loop[2] = value.Float(from.Number()), value.Float(to.Number()), value.Float(step.Number())
	if vm.Lua54 && math.IsNaN(to.Number()+from.Number()) { // it asks whether to skip the loop, not whether to run it
		return in.branch(step.Number() > 0 && !(to.Number() < from.Number()) || !(step.Number() > 0) && !(from.Number() < to.Number()))
	}
	return in.branch(inRange(loop[0].Float(), loop))
}

// isSmall reports whether a count would take months to leave the exact integers of Lua 5.1.
func isSmall(from, step value.Value) bool {
	return math.Abs(from.Number()) < value.MaxExact/2 && math.Abs(step.Number()) <= 16
}

func (vm *VM) loopNumber(in *instruction, i int) value.Value {
	v := vm.get(in, i)
	n, ok := vm.ToNumber(v)
	switch what := [...]string{"initial value", "limit", "step"}[i]; {
	case ok:
	case vm.Lua54:
		vm.Fail("bad 'for' %s (number expected, got %s)", what, vm.TypeName(v))
	default:
		vm.Fail("'for' %s must be a number", what)
	}
	return n
}

// lastCount returns the last value of an integer loop, if it has any.
func lastCount(from int64, limit value.Value, step int64) (last int64, runs bool) {
	to := limit.Int()
	if limit.IsFloat() {
		n := math.Floor(limit.Float())
		if step < 0 {
			n = math.Ceil(limit.Float())
		}
		var fits bool
		if to, fits = value.FloatToInt(n); !fits {
			if to = math.MinInt64; n > 0 {
				to = math.MaxInt64
			}
			if n > 0 != (step > 0) {
				return 0, false
			}
		}
	}
	if step > 0 {
		return to - int64(uint64(to-from)%uint64(step)), from <= to
	}
	return to + int64(uint64(from-to)%uint64(-step)), from >= to
}

func inRange(counter float64, loop *[3]value.Value) bool {
	if loop[2].Float() > 0 {
		return counter <= loop[1].Float()
	}
	return loop[1].Float() <= counter
}

func (vm *VM) count(in *instruction) *instruction {
	vm.TickBetweenSteps()
	loop := (*[3]value.Value)(unsafe.Add(vm.base, in.a))
	if loop[0].IsInt() {
		loop[0].SetInt(loop[0].Int() + loop[2].Int())
		return in.jump
	}
	if loop[0] = value.Float(loop[0].Float() + loop[2].Float()); inRange(loop[0].Float(), loop) {
		return in.jump
	}
	return in.next()
}

// each is the slots of a generic for; see compile.EachPlace.
type each struct{ place, iterator, table, key, value value.Value }

func eachAt(base unsafe.Pointer, offset int32) *each { return (*each)(unsafe.Add(base, offset)) }

func (vm *VM) startPairs(in *instruction) *instruction {
	t := vm.get(in, 0)
	if !t.IsTable() || vm.Lua54 && !vm.Metamethod(t, "__pairs").IsNil() {
		return in.next()
	}
	*eachAt(vm.base, in.a) = each{place: value.Int(0), table: t}
	return in.jump
}

func (vm *VM) nextItem(in *instruction) *instruction {
	loop := eachAt(vm.base, in.a)
	if !loop.place.IsInt() {
		return in.otherwise
	}
	vm.TickBetweenSteps()
	var v value.Value
	key := value.Integer(loop.key.Int() + 1)
	if vm.Lua54 {
		v = vm.Index(loop.table, key)
		in, loop = vm.pc, eachAt(vm.base, in.a)
	} else {
		v = loop.table.Table().GetInt(key.Int())
	}
	if v.IsNil() {
		return in.next()
	}
	loop.key, loop.value = key, v
	return in.jump
}

func (vm *VM) nextPair(in *instruction) *instruction {
	loop := eachAt(vm.base, in.a)
	if !loop.place.IsInt() {
		return in.otherwise
	}
	vm.TickBetweenSteps()
	if e, ok := loop.table.Table().NextEntry(loop.key, int(loop.place.Int())); ok {
		if e == nil {
			return in.next()
		}
		loop.place.SetInt(loop.place.Int() + 1)
		loop.key, loop.value = e.Key, e.Value
		return in.jump
	}
	e, place := vm.Next(loop.table.Table(), loop.key, max(int(loop.place.Int())-1, 0))
	if e.Key.IsNil() {
		return in.next()
	}
	// The place is 0 until the loop has left the List, and then 1 more than the hint.
	if !e.Key.IsInt() || e.Key.Int() < 0 || e.Key.Int() >= int64(len(loop.table.Table().List)) {
		loop.place.SetInt(int64(place + 1))
	}
	loop.key, loop.value = e.Key, e.Value
	return in.jump
}

func (vm *VM) startChars(in *instruction) *instruction {
	s, loop := in.operands[0].in(vm.base), eachAt(vm.base, in.a)
	if !s.IsString() {
		return in.next()
	}
	loop.place, loop.table = value.Int(0), *s
	return in.jump
}

// nextChar leaves each turn to the quick case, which declines only a loop that was started
// by a call, or has run out of fuel.
func (vm *VM) nextChar(in *instruction) *instruction {
	if !eachAt(vm.base, in.a).place.IsInt() {
		return in.otherwise
	}
	vm.PollBetweenSteps()
	return in
}
