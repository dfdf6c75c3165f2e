package compile

import (
	"slices"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// A destination takes the results of a call, one in each slot.
type destination struct {
	slots []*rt.Value
	// open says that the only slot takes them all; see rt.Machine.Return.
	open bool
	// ends, if not nil, is a unit that does nothing more but return them.
	ends *unit
}

func (d *destination) take(m *rt.Machine, result rt.Value) {
	switch {
	case len(d.slots) == 0:
	case len(d.slots) > 1:
		values := rt.Args(m.All(result))
		for i, slot := range d.slots {
			*slot = values.At(i)
		}
	case d.open:
		*d.slots[0] = result
	default:
		*d.slots[0] = m.First(result)
	}
}

// arguments are the values of a list of expressions.
type arguments struct {
	fixed []*rt.Value
	open  *rt.Value // if not nil, the results of a last call
}

func (c *compiler) arguments(list []syntax.Expr) arguments {
	last := len(list) - 1
	if last < 0 || !c.open(list[last]) {
		return arguments{fixed: c.values(list)}
	}
	args := arguments{c.values(list[:last]), c.slot()}
	c.deliver(list[last], destination{slots: []*rt.Value{args.open}, open: true})
	return args
}

// all counts the open one as one, which it is unless it holds rt.Machine.Many.
func (a *arguments) all() []*rt.Value {
	if a.open == nil {
		return a.fixed
	}
	return append(slices.Clone(a.fixed), a.open)
}

func (a *arguments) push(e *Engine) (base int) {
	base = e.push(a.fixed)
	if a.open != nil {
		e.pushAll(*a.open)
	}
	return base
}

// open reports whether e may yield other than one value.
func (c *compiler) open(e syntax.Expr) bool {
	if call, ok := e.(*syntax.Call); ok {
		native := c.native(call)
		return native == nil || native.Unary == nil && native.Binary == nil
	}
	return syntax.Open(e)
}

// deliver compiles a call or "...".
func (c *compiler) deliver(e syntax.Expr, to destination) {
	defer c.free(c.top)
	call, ok := e.(*syntax.Call)
	if !ok {
		m, u := c.m, c.unit
		c.do(func() { to.take(m, m.Return(u.rest...)) })
		return
	}
	if call.Lookup != nil {
		c.method(call, to)
		return
	}
	if !c.inline(call, to) {
		callee := c.value(call.Func)
		c.call(call.Site, callee, c.native(call), c.callArguments(call, callee), to)
	}
}

func (c *compiler) method(call *syntax.Call, to destination) {
	object, callee := c.value(call.Func), c.slot()
	lookup := instruction{op: opField, a: callee, b: object, c: c.value(syntax.String(call.Site.Callee)), site: call.Lookup}
	var native *rt.Native
	if f, ok := c.constantField(rt.String(""), call.Site.Callee); ok && f.IsFunction() {
		lookup.op, lookup.extra = opMethod, &extra{method: f}
		// Only these short cuts make sure that the object is a string.
		if n := f.Function().Native; n.Is("string.byte") || n.Is("string.sub") {
			native = n
		}
	}
	c.emit(lookup)
	args := c.arguments(call.Args)
	args.fixed = slices.Insert(args.fixed, 0, object)
	c.call(call.Site, callee, native, args, to)
}

// call emits a call whose callee and arguments are ready. If it is likely to be
// of a Go function, that is native.
func (c *compiler) call(site *syntax.Site, callee *rt.Value, native *rt.Native, args arguments, to destination) {
	in := instruction{op: opCall, site: site, call: c.invocation(site, callee, args, to)}
	if x := args.all(); native != nil && len(x) > 0 && len(to.slots) <= 1 {
		in.op, in.call.native = shortCut(native, len(x), len(to.slots)), native
		if in.a, in.b, in.c = c.slot(), x[0], x[min(1, len(x)-1)]; len(to.slots) == 1 {
			in.a = to.slots[0]
		}
		if in.call.third = c.fix(rt.Int(-1)); len(x) > 2 {
			in.call.third = x[2]
		}
	}
	c.emit(in)
}

// shortCut returns the instruction for a call of a Go function.
func shortCut(native *rt.Native, args, results int) opcode {
	switch {
	case args == 1 && native.Is("math.floor"):
		return opFloor
	case args == 1 && native.Is("math.abs"):
		return opAbs
	case args == 1 && native.Unary != nil:
		return opUnary
	case args == 2 && native.Binary != nil:
		return opBinary
	case args == 2 && results == 0 && native.Is("table.insert"):
		return opAppend
	case args == 1 && native.Is("table.remove"):
		return opPop
	case args == 2 && native.Is("string.byte"):
		return opByte
	case (args == 2 || args == 3) && native.Is("string.sub"):
		return opSlice
	}
	return opCall
}

// leave compiles a return.
func (c *compiler) leave(values []syntax.Expr) {
	defer c.free(c.top)
	if c.caller != nil {
		c.give(values, c.results)
		c.jump(c.end)
		return
	}
	if len(values) == 1 && !c.open(values[0]) {
		c.emit(instruction{op: opReturn, b: c.value(values[0])})
		return
	}
	result := c.slot()
	c.give(values, destination{slots: []*rt.Value{result}, open: true, ends: c.unit})
	c.emit(instruction{op: opReturn, b: result})
}

// give sends the values of a return to a destination.
func (c *compiler) give(values []syntax.Expr, to destination) {
	last := len(values) - 1
	switch {
	case last == 0 && c.open(values[0]):
		c.deliver(values[0], to)
	case last == 0 && len(to.slots) == 1:
		c.into(values[0], to.slots[0])
	case to.open || last > 0 && c.open(values[last]):
		e, args := c.Engine, c.arguments(values)
		c.do(func() {
			base := args.push(e)
			result := e.m.Return(e.stack[base:]...)
			e.stack = e.stack[:base]
			to.take(e.m, result)
		})
	default:
		operands := c.values(values)
		for i, slot := range to.slots {
			if i < len(operands) {
				c.move(slot, operands[i])
			} else {
				c.move(slot, c.fix(rt.Value{}))
			}
		}
	}
}
