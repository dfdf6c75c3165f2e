package vm

import (
	"sync/atomic"

	"github.com/sextant/sextant/lua/internal/compile"
	"github.com/sextant/sextant/lua/internal/value"
)

// Probes let Go code watch a script run. They must be set before any code is
// compiled, since code without them has no instruction to spare for them.
type Probes struct {
	// Observe, if not nil, sees the first two operands of each comparison, arithmetic
	// operation, index and store before it is done. If it returns anything but nil
	// for a comparison or an index, that is taken for the result. It needs a VM that
	// does not optimize.
	Observe func(step *compile.Step, a, b value.Value) value.Value
	// EndLine, if not nil, is called when a line of the script ends while Due is
	// not zero. Levels then begins with that line.
	EndLine func()
	Due     *atomic.Int64
}

// observe has the step just added show its operands to Probes.Observe. It leaves out
// the reading of fields that are known by name.
func (a *assembler) observe() {
	switch a.in.Op {
	case compile.Index:
		if a.constant(1).IsString() {
			return
		}
		fallthrough
	case compile.Compare, compile.Arith, compile.Store:
		in := &a.code[len(a.code)-1]
		in.op, in.perform = opNone, (*VM).observed
	}
}

func (vm *VM) observed(in *instruction) *instruction {
	switch result := vm.Probes.Observe(in.Step, vm.get(in, 0), vm.get(in, 1)); {
	case result.IsNil():
		return performers[in.Op](vm, in)
	case in.Op == compile.Compare:
		return in.branch(result.Truthy())
	default:
		return vm.result(result)
	}
}

// endLine adds an opEndLine for the line of a step.
func (a *assembler) endLine(s *compile.Step) {
	place := &compile.Step{Site: s.Site, Scope: s.Scope, Top: s.Top}
	a.code = append(a.code, instruction{op: opEndLine, top: offset(s.Top), detail: &detail{perform: (*VM).lineEnded, Step: place}})
}

func (vm *VM) lineEnded(in *instruction) *instruction {
	vm.Probes.EndLine()
	return in.next()
}

// mayLeaveLine reports whether a step can go on elsewhere than at the next.
func mayLeaveLine(s *compile.Step) bool {
	return s.Jump != nil || s.Op == compile.Call || s.Op == compile.Return
}

// lastOfLine reports whether the first of some steps is followed by one of another line.
func lastOfLine(steps []*compile.Step) bool {
	return len(steps) > 1 && (steps[0].Site.Line != steps[1].Site.Line || steps[0].Scope != steps[1].Scope)
}
