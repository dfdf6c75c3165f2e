package compile

import (
	"unsafe"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// Calls are inlined while the callee, the unit and the nesting are below these.
const (
	maxInlineSize  = 200
	maxInlineCode  = 4000
	maxInlineLevel = 5
)

// A closure is a function whose definition and captures are known.
type closure struct {
	def      *syntax.Function
	captures []*binding
	// A closure that is only ever inlined is never made. Otherwise the
	// instruction at place, which until then does nothing, makes it.
	place int
	made  bool
}

// define returns the binding of a function expression.
func (c *compiler) define(def *syntax.Function, at *rt.Value) *binding {
	f := &closure{def: def, place: len(c.code)}
	for _, v := range def.Captures {
		f.captures = append(f.captures, c.vars[v])
	}
	c.emit(instruction{op: opNothing})
	return &binding{at: at, inner: f}
}

// read returns the operand of a binding, and sees to it that a closure is there.
func (c *compiler) read(b *binding) *rt.Value {
	f := b.inner
	if f == nil || f.made {
		return b.at
	}
	f.made = true
	u := &unit{def: f.def, known: make([]*binding, len(f.captures))}
	from := make([]*rt.Value, len(f.captures))
	for i, capture := range f.captures {
		if from[i] = c.read(capture); capture.fixed {
			u.known[i] = capture
		}
	}
	m, to := c.m, b.at
	c.code[f.place] = doing(func() {
		made := m.NewFunction(len(from))
		made.Def, made.Compiled = u.def, unsafe.Pointer(u)
		for _, p := range from {
			m.Capture(made, *p)
		}
		*to = made.Value()
	})
	return b.at
}

// callee returns the Lua function that an expression always stands for, or nil.
func (c *compiler) callee(e syntax.Expr) *closure {
	if v, ok := e.(*syntax.Var); ok && c.vars[v].inner != nil {
		return c.vars[v].inner
	}
	if v, ok := c.constant(e); ok && v.IsFunction() && v.Function().Def != nil {
		return &closure{def: v.Function().Def, captures: c.captured(v.Function())}
	}
	return nil
}

// inline compiles the body of a small function in place of a call, if it can.
func (c *compiler) inline(call *syntax.Call, to destination) bool {
	f := c.callee(call.Func)
	if f == nil || f.def.Vararg || f.def.Size > maxInlineSize ||
		c.level == maxInlineLevel || len(c.code) > maxInlineCode || c.size > ampleCode {
		return false
	}
	for active := c.frame; active != nil; active = active.caller {
		if active.def == f.def {
			return false
		}
	}
	params := c.bind(f.def.Params, call.Args, true)
	inlined := newFrame(f.def)
	inlined.caller, inlined.level, inlined.results, inlined.end = c.frame, c.level+1, to, new(label)
	for i, v := range f.def.Captures {
		inlined.vars[v] = f.captures[i]
	}
	c.frame = inlined
	c.adopt(f.def.Params, params)
	c.body(f.def.Body)
	c.place(c.end)
	c.frame = inlined.caller
	return true
}

// body compiles an inlined function, whose last return needs no jump.
func (c *compiler) body(b syntax.Block) {
	var values []syntax.Expr
	if n := len(b); n > 0 {
		if last, ok := b[n-1].(*syntax.Return); ok {
			b, values = b[:n-1], last.Values
		}
	}
	c.statements(b)
	c.give(values, c.results)
}
