package vm

import (
	"iter"

	"github.com/sextant/sextant/lua/internal/compile"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// maxReplaced bounds the levels that are listed for the tail calls of one frame, of
// which a loop can make any number.
const maxReplaced = 100

// Where implements value.Engine.
func (vm *VM) Where(level int) *syntax.Site {
	for _, site := range vm.Levels() {
		if level--; level == 0 {
			return site
		}
	}
	return nil
}

// Levels lists the calls in progress in the running coroutine, innermost first and
// as if nothing were inlined: each function, and the place that it has reached. Both
// are nil for a Go function, and in Lua 5.1 for one that made a tail call.
func (vm *VM) Levels() iter.Seq2[*syntax.Function, *syntax.Site] {
	return func(yield func(*syntax.Function, *syntax.Site) bool) {
		gone := func() bool { return vm.Lua54 || yield(nil, nil) }
		in, callsLua := vm.pc, false
		for depth := len(vm.frames) - 1; depth >= 0; depth-- {
			below := vm.frames[depth]
			if (len(vm.frames)-depth)%8 == 0 {
				vm.Fuel--
			}
			// A metamethod is called from Go too, but by no function.
			if in.inGo() && below.call.Op == compile.Call && !yield(nil, nil) {
				return
			}
			site, tail := in.Site, in.Tail && callsLua
			for scope := in.Scope; scope != nil; site, tail, scope = scope.Call, scope.Tail, scope.Caller {
				if tail && !gone() || !tail && !yield(scope.Def, site) {
					return
				}
			}
			for i := 0; i < min(below.replaced, maxReplaced) && !vm.Lua54; i++ {
				if vm.Fuel--; !gone() {
					return
				}
			}
			in, callsLua = below.call, !in.inGo()
		}
	}
}
