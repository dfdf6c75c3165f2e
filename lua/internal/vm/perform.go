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
		compile.Captures: (*VM).captures, compile.NewCell: (*VM).newCell, compile.SetCell: (*VM).setCell,
		compile.Arith: (*VM).arith, compile.Length: (*VM).length, compile.Concat: (*VM).concat, compile.Compare: (*VM).compare,
		compile.Index: (*VM).index, compile.Store: (*VM).store,
		compile.List: (*VM).list, compile.Record: (*VM).record, compile.Table: (*VM).construct, compile.Closure: (*VM).closure,
		compile.Call: (*VM).call, compile.Values: (*VM).values, compile.Unpack: (*VM).unpack, compile.Pack: (*VM).pack,
		compile.Return: (*VM).ret, compile.Jump: (*VM).loop, compile.Test: (*VM).loop,
		compile.StartCount: (*VM).startCount, compile.Count: (*VM).count,
		compile.StartItems: (*VM).skip, compile.StartPairs: (*VM).startPairs,
		compile.NextItem: (*VM).nextItem, compile.NextPair: (*VM).nextPair,
		compile.MarkClose: (*VM).markClose, compile.TakeClose: (*VM).takeClose, compile.SkipName: (*VM).skipName,
	}
}

func (vm *VM) skip(in *instruction) *instruction { return in.next() }

func (vm *VM) captures(in *instruction) *instruction {
	captures := vm.at(0).Function().Captures
	for i, index := range in.Indexes {
		*vm.at(in.To + i) = captures[index]
	}
	return in.next()
}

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
	return vm.result(vm.Arith(in.Operator, vm.get(in, 0), vm.get(in, 1)))
}

func (vm *VM) length(in *instruction) *instruction { return vm.result(vm.Len(vm.get(in, 0))) }

func (vm *VM) concat(in *instruction) *instruction {
	from := vm.gather(in.operands, false)
	v := vm.Concat(vm.Arguments[from:])
	vm.drop(from)
	return vm.result(v)
}

func (vm *VM) compare(in *instruction) *instruction {
	var holds bool
	if a, b := vm.get(in, 0), vm.get(in, 1); in.Operator == syntax.Eq {
		holds = vm.Equal(a, b)
	} else {
		holds = vm.Compare(in.Operator, a, b)
	}
	return vm.pc.branch(holds)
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
