package vm

import (
	"unsafe"

	"github.com/sextant/sextant/lua/internal/compile"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// performers do steps in full. A step whose quick case never fails has none.
var performers [compile.SkipName + 1]func(*VM, *instruction) *instruction

func init() { // Go takes a plain initializer for a cycle
	performers = [...]func(*VM, *instruction) *instruction{
		compile.NewCell: (*VM).newCell, compile.SetCell: (*VM).setCell,
		compile.Arith: (*VM).arith, compile.Length: (*VM).length, compile.Concat: (*VM).concat, compile.Compare: (*VM).compare,
		compile.Index: (*VM).index, compile.Store: (*VM).store,
		compile.List: (*VM).list, compile.Record: (*VM).record, compile.Table: (*VM).construct, compile.Closure: (*VM).closure,
		compile.Call: (*VM).call, compile.Values: (*VM).values, compile.Unpack: (*VM).unpack, compile.Pack: (*VM).pack,
		compile.Return: (*VM).ret, compile.Jump: (*VM).loop, compile.Test: (*VM).loop,
		compile.StartCount: (*VM).startCount, compile.Count: (*VM).count,
		compile.StartItems: (*VM).skip, compile.StartPairs: (*VM).startPairs,
		compile.StartChars: (*VM).startChars, compile.NextChar: (*VM).nextChar,
		compile.NextItem: (*VM).nextItem, compile.NextPair: (*VM).nextPair,
		compile.CopyItems: (*VM).copyLoop, compile.CopyPairs: (*VM).copyLoop, compile.CopyCount: (*VM).copyLoop, compile.CopyDeep: (*VM).copyDeep,
		compile.MarkClose: (*VM).markClose, compile.TakeClose: (*VM).takeClose, compile.SkipName: (*VM).skipName,
	}
}

func (vm *VM) skip(in *instruction) *instruction { return in.next() }

func (vm *VM) closure(in *instruction) *instruction {
	f := vm.NewFunction(len(in.operands))
	// A closure that lasts is worth code of its own.
	if f.Def = in.inner.Def; f.Young() {
		f.Code = unsafe.Pointer(in.inner)
	}
	for i := range in.operands {
		f.Captures = append(f.Captures, vm.get(in, i))
	}
	return vm.result(f.Value())
}

func (vm *VM) newCell(in *instruction) *instruction {
	return vm.result(vm.NewCell(vm.get(in, 0)).Value())
}

func (vm *VM) setCell(in *instruction) *instruction {
	vm.SetCell(vm.get(in, 0).Cell(), vm.get(in, 1))
	return in.next()
}

func (vm *VM) arith(in *instruction) *instruction {
	a, b := vm.get(in, 0), vm.get(in, 1)
	if v, ok := vm.Calculate(in.Operator, a, b); ok {
		return in.set(vm.base, v)
	}
	if a.IsTable() || b.IsTable() {
		if handler := vm.ArithHandler(in.Operator, a, b); handler.IsFunction() {
			return vm.callHandler(handler, a, b)
		}
	}
	return vm.result(vm.Arith(in.Operator, a, b))
}

func (vm *VM) length(in *instruction) *instruction {
	v := vm.get(in, 0)
	if vm.Lua54 && v.IsTable() {
		if handler := vm.Metamethod(v, "__len"); handler.IsFunction() {
			return vm.callHandler(handler, v, v)
		}
	}
	return vm.result(vm.Len(v))
}

func (vm *VM) concat(in *instruction) *instruction {
	var few [8]value.Value
	if operands, base := in.operands, vm.base; len(operands) <= len(few) {
		for i := range operands {
			few[i] = *operands[i].in(base)
		}
		if v, ok := vm.JoinQuickly(few[:len(operands)], ""); ok {
			return in.set(base, v)
		}
	}
	from := vm.gather(in.operands, false)
	v := vm.Concat(vm.Arguments[from:])
	vm.drop(from)
	return vm.result(v)
}

func (vm *VM) compare(in *instruction) *instruction {
	op, a, b := in.Operator, vm.get(in, 0), vm.get(in, 1)
	if op == syntax.Gt || op == syntax.Ge {
		op, a, b = op-syntax.Gt+syntax.Lt, b, a
	}
	if a.IsTable() && b.IsTable() && (op != syntax.Eq || a != b) || vm.Lua54 && op != syntax.Eq && a.IsTable() != b.IsTable() {
		if handler := vm.CompareHandler(op, a, b); handler.IsFunction() {
			return vm.callHandler(handler, a, b)
		}
	}
	var holds bool
	if op == syntax.Eq {
		holds = vm.Equal(a, b)
	} else {
		holds = vm.Compare(op, a, b)
	}
	return vm.pc.branch(holds)
}

// substring is string.sub, for a part that needs no clipping.
func (vm *VM) substring(in *instruction) *instruction {
	s, from, to := slot(vm.base, in.b), in.operand(vm.base, in.c), in.operand(vm.base, in.place)
	if s.IsString() && from.IsInt() && to.IsInt() {
		if i, j := position(s, from), position(s, to); 0 <= i && i <= j+1 && j < int64(s.StrLen()) {
			return in.set(vm.base, vm.Substring(s.Str(), int(i), int(j)+1))
		}
	}
	return vm.call(in)
}

func (vm *VM) skipName(in *instruction) *instruction {
	if callee := vm.get(in, 0); !callee.IsFunction() || callee.Function() != vm.Unnamed {
		return in.next()
	}
	for i, whole := range in.Whole {
		if part := vm.get(in, 1+i); !part.IsInt() && (whole || !part.Joinable()) {
			return in.next()
		}
	}
	*slot(vm.base, in.a) = noName
	return in.jump
}

var noName = value.String("")
