package compile

import (
	"fmt"
	"math"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// spreadLimit is the largest List that a sparse constant table is given.
const spreadLimit = 1 << 14

// value returns an operand with the value of e. It keeps that value for the rest
// of the enclosing expression, and must not be written to.
func (c *compiler) value(e syntax.Expr) *rt.Value {
	if v, ok := c.constant(e); ok {
		return c.fix(v)
	}
	if v, ok := e.(*syntax.Var); ok && !v.Boxed() {
		return c.read(c.vars[v])
	}
	to := c.slot()
	c.compute(e, to)
	return to
}

func (c *compiler) values(list []syntax.Expr) []*rt.Value {
	operands := make([]*rt.Value, len(list))
	for i, e := range list {
		operands[i] = c.value(e)
	}
	return operands
}

// operands is values for those of an operator or a store; see syntax.Late.
func (c *compiler) operands(list ...syntax.Expr) []*rt.Value {
	operands := make([]*rt.Value, len(list))
	for _, late := range []bool{false, true} {
		for i, e := range list {
			if syntax.Late(e, c.def) == late {
				operands[i] = c.value(e)
			}
		}
	}
	return operands
}

// into gives a slot the value of e. Writing it is the last thing done, so e may
// read the same slot.
func (c *compiler) into(e syntax.Expr, to *rt.Value) {
	if v, ok := c.constant(e); ok {
		c.move(to, c.fix(v))
	} else {
		c.compute(e, to)
	}
}

// compute is into for what is not a constant.
func (c *compiler) compute(e syntax.Expr, to *rt.Value) {
	defer c.free(c.top)
	if !c.recall(e, to) {
		c.evaluate(e, to)
	}
}

func (c *compiler) evaluate(e syntax.Expr, to *rt.Value) {
	switch e := e.(type) {
	case *syntax.Var:
		if e.Boxed() {
			c.emit(instruction{op: opLoad, a: to, b: c.vars[e].at})
		} else {
			c.move(to, c.read(c.vars[e]))
		}
	case syntax.First:
		c.into(e.Of, to)
	case *syntax.Call, syntax.Vararg:
		c.deliver(e, destination{slots: []*rt.Value{to}})
	case *syntax.Index:
		c.index(e, to)
	case *syntax.Unary:
		if e.Op == syntax.Not {
			c.truth(e, to)
			break
		}
		x := c.value(e.Of)
		c.emit(instruction{op: opcode(e.Op), a: to, b: x, c: x, site: e.Site})
	case *syntax.Binary:
		switch {
		case e.Op >= syntax.And:
			c.choose(e, to)
		case e.Op >= syntax.Eq:
			c.truth(e, to)
		default:
			x := c.operands(e.Left, e.Right)
			c.emit(instruction{op: opcode(e.Op), a: to, b: x[0], c: x[1], site: e.Site})
		}
	case *syntax.Concat:
		c.concat(e, c.values(e.Parts), to)
	case *syntax.Table:
		c.table(e, to)
	case *syntax.Function:
		c.read(c.define(e, to))
	default:
		panic(fmt.Sprintf("compile: unknown expression %T", e))
	}
}

func (c *compiler) index(e *syntax.Index, to *rt.Value) {
	op := opIndex
	if key, ok := c.constant(e.Key); ok && key.IsString() {
		op = opField
	} else if t, ok := c.constant(e.Object); ok && t.IsTable() {
		c.m.Spread(t.Table(), spreadLimit)
	}
	x := c.operands(e.Object, e.Key)
	c.emit(instruction{op: op, a: to, b: x[0], c: x[1], site: e.Site})
}

func (c *compiler) concat(e *syntax.Concat, parts []*rt.Value, to *rt.Value) {
	engine, m := c.Engine, c.m
	c.do(func() {
		m.Site = e.Site
		base := engine.push(parts)
		*to = m.Concat(engine.stack[base:])
		engine.stack = engine.stack[:base]
	})
}

// choose compiles "and" and "or" for their value.
func (c *compiler) choose(e *syntax.Binary, to *rt.Value) {
	var right, end label
	left := e.Left
	if test, ok := left.(*syntax.Binary); ok && test.Op == syntax.And && e.Op == syntax.Or {
		// In "a and b or c" the value of a is never the result.
		c.when(test.Left, false, &right)
		left = test.Right
	}
	x := c.value(left)
	c.branch(instruction{op: opTruthy, b: x, want: e.Op == syntax.And}, &right)
	c.move(to, x)
	c.jump(&end)
	c.place(&right)
	c.into(e.Right, to)
	c.place(&end)
}

// truth compiles a condition for its value.
func (c *compiler) truth(e syntax.Expr, to *rt.Value) {
	var no, end label
	c.when(e, false, &no)
	c.move(to, c.fix(rt.Bool(true)))
	c.jump(&end)
	c.place(&no)
	c.move(to, c.fix(rt.Bool(false)))
	c.place(&end)
}

// when jumps to a label if the truth of e is want.
func (c *compiler) when(e syntax.Expr, want bool, to *label) {
	defer c.free(c.top)
	if v, ok := c.constant(e); ok {
		if v.Truthy() == want {
			c.jump(to)
		}
		return
	}
	if not, ok := e.(*syntax.Unary); ok && not.Op == syntax.Not {
		c.when(not.Of, !want, to)
		return
	}
	switch b, ok := e.(*syntax.Binary); {
	case !ok || b.Op < syntax.Eq:
		c.branch(instruction{op: opTruthy, b: c.value(e), want: want}, to)
	case b.Op < syntax.And:
		c.branch(c.comparison(b, want), to)
	case want == (b.Op == syntax.Or):
		c.when(b.Left, want, to)
		c.when(b.Right, want, to)
	default:
		var end label
		c.when(b.Left, !want, &end)
		c.when(b.Right, want, to)
		c.place(&end)
	}
}

func (c *compiler) comparison(e *syntax.Binary, want bool) instruction {
	x := c.operands(e.Left, e.Right)
	in := instruction{b: x[0], c: x[1], want: want, site: e.Site}
	switch e.Op {
	case syntax.Eq:
		if in.op = opEqual; c.unique(e.Right) {
			in.op = opSame
		}
	case syntax.Lt, syntax.Gt:
		in.op = opLess
	default:
		in.op = opAtMost
	}
	if e.Op >= syntax.Gt {
		in.b, in.c = in.c, in.b
	}
	return in
}

// unique reports whether e is a constant that equals just what has the same bits.
func (c *compiler) unique(e syntax.Expr) bool {
	v, ok := c.constant(e)
	return ok && (v.IsNil() || v.IsBool() || v.IsNumber() && math.Abs(v.Number()) > 0)
}
