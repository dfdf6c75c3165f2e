package compile

import (
	"fmt"
	"slices"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// spreadLimit is the largest List that a sparse constant table is given.
const spreadLimit = 1 << 14

// value returns an operand with the value of e. It keeps that value for the rest
// of the enclosing expression, and must not be written to.
func (c *compiler) value(e syntax.Expr) Operand {
	if v, ok := e.(*syntax.Var); ok && !v.Boxed() {
		return c.read(c.vars[v])
	}
	switch v, kind := c.constant(e); kind {
	case Constant:
		return fixed(v)
	case Assumed:
		return c.assume(e, v)
	}
	to := c.slot()
	c.compute(e, to)
	return at(to)
}

func (c *compiler) values(list []syntax.Expr) []Operand {
	operands := make([]Operand, len(list))
	for i, e := range list {
		operands[i] = c.value(e)
	}
	return operands
}

// operands is values for those of an operator or a store; see syntax.Late.
func (c *compiler) operands(list ...syntax.Expr) []Operand {
	operands := make([]Operand, len(list))
	for _, late := range []bool{false, true} {
		for i, e := range list {
			if syntax.Late(e, c.Def) == late {
				operands[i] = c.value(e)
			}
		}
	}
	return operands
}

// access is operands for the table and key of an index, and any value to be stored there.
func (c *compiler) access(e *syntax.Index, stored ...syntax.Expr) []Operand {
	place := 0 // of the table, in the order of reading
	if afterKey, afterValue := e.LateObject(c.Def); afterValue {
		place = 1 + len(stored)
	} else if afterKey {
		place = 1
	}
	x := c.operands(slices.Insert(append([]syntax.Expr{e.Key}, stored...), place, e.Object)...)
	return slices.Concat(x[place:place+1], x[:place], x[place+1:])
}

// into gives a slot the value of e. Writing it is the last thing done, so e may
// read the same slot.
func (c *compiler) into(e syntax.Expr, to int) {
	if _, kind := c.constant(e); kind == InSlot {
		c.compute(e, to)
		return
	}
	defer c.free(c.top)
	c.move(to, c.value(e))
}

// compute is into for what is not a constant.
func (c *compiler) compute(e syntax.Expr, to int) {
	defer c.free(c.top)
	c.memoize(e, to, func(to int) { c.evaluate(e, to) })
}

func (c *compiler) evaluate(e syntax.Expr, to int) {
	switch e := e.(type) {
	case *syntax.Var:
		if e.Boxed() {
			c.add(Step{Op: GetCell, To: to}, c.vars[e].Operand)
		} else {
			c.move(to, c.read(c.vars[e]))
		}
	case syntax.First:
		c.into(e.Of, to)
	case *syntax.Call, syntax.Vararg:
		c.deliver(e, destination{slot: to, count: 1}, false)
	case *syntax.Index:
		c.index(e, to)
	case *syntax.Unary:
		c.unary(e, to)
	case *syntax.Binary:
		switch {
		case value.IsArith(e.Op):
			c.add(Step{Op: Arith, Operator: e.Op, To: to, Site: e.Site}, c.operands(e.Left, e.Right)...)
		case isLogical(e.Op):
			c.choose(e, to)
		default:
			c.truth(e, to)
		}
	case *syntax.Concat:
		c.add(Step{Op: Concat, To: to, Site: e.Site}, c.values(e.Parts)...)
	case *syntax.Chain:
		link := c.slot()
		c.vars[e.Var] = &binding{Operand: at(link)}
		for _, step := range e.Steps {
			c.into(step, link)
		}
		c.move(to, at(link))
	case *syntax.Table:
		c.table(e, to)
	case *syntax.Function:
		c.read(c.define(e, to))
	default:
		panic(fmt.Sprintf("compile: unknown expression %T", e))
	}
}

func isLogical(op syntax.Op) bool { return op == syntax.And || op == syntax.Or }

func (c *compiler) unary(e *syntax.Unary, to int) {
	switch e.Op {
	case syntax.Not:
		c.truth(e, to)
	case syntax.Len:
		c.add(Step{Op: Length, To: to, Site: e.Site}, c.value(e.Of))
	default:
		x := c.value(e.Of)
		c.add(Step{Op: Arith, Operator: e.Op, To: to, Site: e.Site}, x, x)
	}
}

func (c *compiler) index(e *syntax.Index, to int) {
	x := c.access(e)
	if c.m.Loaded() && x[0].Value.IsTable() && x[1].Kind == InSlot {
		c.m.Spread(x[0].Value.Table(), spreadLimit)
	}
	c.add(Step{Op: Index, To: to, Site: e.Site}, x...)
}

// choose compiles "and" and "or" for their value.
func (c *compiler) choose(e *syntax.Binary, to int) {
	right, end, left := new(Label), new(Label), e.Left
	if test, ok := left.(*syntax.Binary); ok && test.Op == syntax.And && e.Op == syntax.Or {
		// In "a and b or c" the value of a is never the result.
		c.when(test.Left, false, right)
		left = test.Right
	}
	if isCondition(left) {
		c.when(left, e.Op == syntax.And, right)
		c.move(to, fixed(value.Bool(e.Op == syntax.Or)))
	} else {
		x := c.value(left)
		c.add(Step{Op: Test, Want: e.Op == syntax.And, Jump: right}, x)
		c.move(to, x)
	}
	c.jump(end)
	c.place(right)
	c.into(e.Right, to)
	c.place(end)
}

// isCondition reports whether e is always true or false.
func isCondition(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Unary:
		return e.Op == syntax.Not
	case *syntax.Binary:
		if isLogical(e.Op) {
			return isCondition(e.Right) && isCondition(e.Left)
		}
		return !value.IsArith(e.Op)
	}
	return false
}

// truth compiles a condition for its value.
func (c *compiler) truth(e syntax.Expr, to int) {
	no, end := new(Label), new(Label)
	c.when(e, false, no)
	c.move(to, fixed(value.Bool(true)))
	c.jump(end)
	c.place(no)
	c.move(to, fixed(value.Bool(false)))
	c.place(end)
}

// when jumps to a label if the truth of e is want.
func (c *compiler) when(e syntax.Expr, want bool, to *Label) {
	defer c.free(c.top)
	switch e := e.(type) {
	case *syntax.Call:
		c.deliver(e, destination{jump: to, want: want}, false)
		return
	case *syntax.Unary:
		if e.Op == syntax.Not {
			c.when(e.Of, !want, to)
			return
		}
	case *syntax.Binary:
		if !value.IsArith(e.Op) {
			c.whenBinary(e, want, to)
			return
		}
	}
	c.add(Step{Op: Test, Want: want, Jump: to}, c.value(e))
}

func (c *compiler) whenBinary(e *syntax.Binary, want bool, to *Label) {
	switch {
	case !isLogical(e.Op):
		c.add(Step{Op: Compare, Operator: e.Op, Want: want, Jump: to, Site: e.Site}, c.operands(e.Left, e.Right)...)
	case want == (e.Op == syntax.Or):
		c.when(e.Left, want, to)
		c.when(e.Right, want, to)
	default:
		end := new(Label)
		c.when(e.Left, !want, end)
		c.when(e.Right, want, to)
		c.place(end)
	}
}
