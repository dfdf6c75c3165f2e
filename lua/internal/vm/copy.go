package vm

import (
	"github.com/sextant/sextant/lua/internal/compile"
	"github.com/sextant/sextant/lua/internal/value"
)

// copyLoop does all that a loop would, if its tables are plain and it fills an empty one.
func (vm *VM) copyLoop(in *instruction) *instruction {
	from, target := vm.get(in, 0), in.operands[1:]
	if !isPlain(from) {
		return in.next()
	}
	items := from.Table().Items()
	if in.Op == compile.CopyCount {
		n := target[0].in(vm.base)
		if target = target[1:]; !below(n, uint64(len(items)+1)) {
			return in.next()
		}
		items = items[:n.Int()]
	}
	to := *target[0].in(vm.base)
	if len(target) == 2 {
		if !isPlain(to) {
			return in.next()
		}
		to = to.Table().Get(*target[1].in(vm.base))
	}
	if !vm.ownsPlain(&to) || !to.Table().IsNew() || to == from || to == *target[0].in(vm.base) && len(target) == 2 {
		return in.next()
	}
	if in.Op == compile.CopyPairs {
		vm.CopyPairs(to.Table(), from.Table())
	} else {
		vm.CopyItems(to.Table(), items)
	}
	return in.jump
}

func isPlain(v value.Value) bool { return v.IsTable() && v.Table().Meta == nil }

func (vm *VM) copyDeep(in *instruction) *instruction {
	if from := vm.get(in, 0); from.IsTable() {
		if t := vm.CopyPlain(from.Table()); t != nil {
			return in.set(vm.base, t.Value())
		}
	}
	return in.jump
}
