package compile

import (
	"github.com/sextant/sextant/lua/internal/syntax"
)

// Calls are inlined while the callee, the program and the nesting are below these.
const (
	maxInlineSize    = 200
	maxRecursiveSize = 60
	maxInlineSteps   = 6000
	maxInlineDepth   = 5
)

// A closure is a function whose definition and captures are known.
type closure struct {
	def      *syntax.Function
	captures []*binding
	// A closure that is only ever inlined is never made. Its step stays out of both
	// programs until the closure is read.
	step *Step
}

// define returns the binding of a function expression.
func (c *compiler) define(def *syntax.Function, slot int) *binding {
	f := &closure{def: def, step: c.add(Step{Op: Closure, In: Neither, To: slot, Site: def.Site})}
	for _, v := range def.Captures {
		f.captures = append(f.captures, c.vars[v])
	}
	return &binding{at(slot), f}
}

// read returns the operand of a binding, and sees to it that a closure is there.
func (c *compiler) read(b *binding) Operand {
	if f := b.closure; f != nil && f.step.In == Neither {
		for _, capture := range f.captures {
			f.step.Operands = append(f.step.Operands, c.read(capture))
		}
		f.step.In, f.step.Extra = Both, &Extra{Inner: &Function{f.def, f.step.Operands}}
	}
	return b.Operand
}

// knownCallee returns the Lua function that a call always calls, or nil.
func (c *compiler) knownCallee(call *syntax.Call) (*closure, Kind) {
	if call.Lookup != nil || !c.Optimize {
		return nil, InSlot
	}
	if v, ok := call.Func.(*syntax.Var); ok && c.vars[v].closure != nil {
		return c.vars[v].closure, Constant
	}
	v, kind := c.constant(call.Func)
	if kind == InSlot || !v.IsFunction() || v.Function().Def == nil {
		return nil, InSlot
	}
	f := &closure{def: v.Function().Def}
	for _, capture := range v.Function().Captures {
		f.captures = append(f.captures, &binding{Operand: fixed(capture)})
	}
	return f, kind
}

func (c *compiler) mayInline(def *syntax.Function) bool {
	// One level of recursion is worth it, since most calls are the last of their branch.
	size := maxInlineSize
	for active := c.Scope; active != nil; active = active.Caller {
		if active.Def == def {
			if size = maxRecursiveSize; active.Caller != nil {
				return false
			}
		}
	}
	return c.Expand && !def.Vararg && def.Size <= size && c.Depth < maxInlineDepth && len(c.Steps) <= maxInlineSteps
}

// enter starts on the body of a closure, and returns the function to go back to.
func (c *compiler) enter(f *closure, call *syntax.Call, tail bool) (caller *function) {
	caller = c.function
	c.function = newFunction(&Scope{Def: f.def, Caller: c.Scope, Call: call.Site, Tail: tail, Depth: c.Depth + 1})
	for i, v := range f.def.Captures {
		c.vars[v] = f.captures[i]
	}
	return caller
}

// inline compiles the body of a small function in place of a call, if it can.
func (c *compiler) inline(call *syntax.Call, to destination, tail bool) bool {
	f, kind := c.knownCallee(call)
	if f == nil || !c.mayInline(f.def) {
		return false
	}
	var params []*binding
	end := new(Label)
	if kind == Assumed {
		params = c.guard(call, f.def.Params, to, tail, end)
	} else {
		params = c.bind(f.def.Params, call.Args, true)
	}
	caller := c.enter(f, call, tail)
	c.results, c.end = to, end
	c.adopt(f.def.Params, params)
	c.body(f.def.Body)
	c.function = caller
	c.place(end)
	return true
}

// guard is bind for a callee that is only assumed. The program that checks makes
// an ordinary call instead, and jumps to end.
func (c *compiler) guard(call *syntax.Call, vars []*syntax.Var, to destination, tail bool, end *Label) []*binding {
	callee := c.value(call.Func)
	args, open := c.arguments(call.Args)
	c.checking(func() {
		c.send(Step{Op: Call, Site: call.Site, Tail: tail, OpenEnded: open}, to, append([]Operand{callee}, args...)...)
		if !to.returns {
			c.jump(end)
		}
	})
	var bindings []*binding
	for i, v := range vars {
		if fixed := i < len(args)-1 || i < len(args) && !open; !fixed {
			rest := destination{slot: c.slots(len(vars) - i), count: len(vars) - i}
			c.giveOperands(args[i:], open, rest)
			for j := range rest.count {
				bindings = append(bindings, &binding{Operand: at(rest.slot + j)})
			}
			break
		}
		b := &binding{Operand: args[i]}
		if v.Assigned {
			b.Operand = at(c.slot())
			c.move(int(b.Slot), args[i])
		}
		bindings = append(bindings, b)
	}
	return bindings
}
