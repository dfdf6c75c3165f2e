package compile

import (
	"slices"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// A destination takes the values of a call or a return. They go to count slots,
// or all to one if count is Open, unless returns or jump is set.
type destination struct {
	slot, count int
	// returns makes them the program's own results.
	returns bool
	// jump is where to go if the truth of the first is want.
	jump *Label
	want bool
}

// send adds a step that has Results, and sees them to their destination.
func (c *compiler) send(s Step, to destination, operands ...Operand) {
	defer c.free(c.top)
	switch s.To, s.Results = to.slot, to.count; {
	case to.returns:
		s.To, s.Results, s.Last = c.slot(), Open, s.Tail
	case to.jump != nil:
		s.To, s.Results = c.slot(), 1
	case to.count == 0:
		s.To = c.slot()
	}
	switch c.add(s, operands...); {
	case to.returns:
		c.add(Step{Op: Return, OpenEnded: true}, at(s.To))
	case to.jump != nil:
		c.add(Step{Op: Test, Want: to.want, Jump: to.jump}, at(s.To))
	}
}

// arguments returns the values of a list, and whether the last may stand for any number.
func (c *compiler) arguments(list []syntax.Expr) (args []Operand, open bool) {
	last := len(list) - 1
	if last < 0 || !syntax.Open(list[last]) {
		return c.values(list), false
	}
	args = c.values(list[:last])
	return append(args, c.openValue(list[last])), true
}

func (c *compiler) openValue(e syntax.Expr) Operand {
	slot := c.slot()
	c.memoize(e, slot, func(to int) { c.deliver(e, destination{slot: to, count: Open}, false) })
	return at(slot)
}

// deliver compiles a call or "...". A tail call is all that a return statement has.
func (c *compiler) deliver(e syntax.Expr, to destination, tail bool) {
	defer c.free(c.top)
	call, ok := e.(*syntax.Call)
	switch {
	case !ok:
		c.send(Step{Op: Unpack}, to, at(1+len(c.Def.Params)))
	case !c.inline(call, to, tail):
		s, operands := c.callee(call)
		args, open := c.callArguments(call, operands[0])
		s.Tail, s.OpenEnded = tail, open
		c.send(s, to, append(operands, args...)...)
	}
}

// callee begins the step for a call. Its operands so far are the function and,
// for a method, the object.
func (c *compiler) callee(call *syntax.Call) (Step, []Operand) {
	s := Step{Op: Call, Site: call.Site}
	if call.Lookup == nil {
		return s, []Operand{c.value(call.Func)}
	}
	object, method := c.value(call.Func), c.slot()
	if f, kind := c.assumeField(value.String(""), call.Site.Callee); kind == Assumed {
		s.Extra = &Extra{StringMethod: f}
	}
	c.add(Step{Op: Index, To: method, Site: call.Lookup, Extra: s.Extra}, object, c.value(syntax.String(call.Site.Callee)))
	return s, []Operand{at(method), object}
}

// body compiles a function's statements. A return at their end needs no jump.
func (c *compiler) body(b syntax.Block) {
	c.copyFunction()
	var values []syntax.Expr
	n := len(b)
	if n > 0 {
		if last, ok := b[n-1].(*syntax.Return); ok {
			n, values = n-1, last.Values
		}
	}
	c.statements(b, n)
	c.leave(values)
}

// leave sends the values of a return to the function's destination.
func (c *compiler) leave(values []syntax.Expr) {
	defer c.free(c.top)
	if len(c.closers) == 0 {
		c.give(values, c.results, true)
		return
	}
	args, open := c.arguments(values)
	tuple := c.slot()
	c.add(Step{Op: Pack, To: tuple, OpenEnded: open}, args...)
	c.close(0)
	c.send(Step{Op: Unpack}, c.results, at(tuple))
}

// give sends the values of a list to a destination.
func (c *compiler) give(values []syntax.Expr, to destination, tail bool) {
	defer c.free(c.top)
	switch one := len(values) == 1; {
	case one && syntax.Open(values[0]) && (to.count == 1 || to.count == Open):
		c.memoize(values[0], to.slot, func(slot int) { c.deliver(values[0], destination{slot: slot, count: to.count}, tail) })
	case one && syntax.Open(values[0]):
		c.deliver(values[0], to, tail)
	case one && to.jump != nil:
		c.when(values[0], to.want, to.jump)
	case one && (to.count == 1 || to.count == Open):
		c.into(values[0], to.slot)
	default:
		args, open := c.arguments(values)
		c.giveOperands(args, open, to)
	}
}

func (c *compiler) giveOperands(args []Operand, open bool, to destination) {
	switch {
	case to.returns:
		c.add(Step{Op: Return, OpenEnded: open}, args...)
	case open || to.count == Open || to.jump != nil:
		c.send(Step{Op: Values, OpenEnded: open}, to, args...)
	default:
		args = append(args, slices.Repeat([]Operand{fixed(value.Value{})}, max(0, to.count-len(args)))...)
		for i, arg := range args[:to.count] {
			c.move(to.slot+i, arg)
		}
	}
}
