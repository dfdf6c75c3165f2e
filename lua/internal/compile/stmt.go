package compile

import (
	"fmt"

	"github.com/sextant/sextant/lua/internal/syntax"
)

func (c *compiler) block(b syntax.Block) {
	defer c.free(c.top)
	c.statements(b)
}

// statements compiles a block and leaves its variables in scope.
func (c *compiler) statements(b syntax.Block) {
	for _, s := range b {
		if d, ok := s.(*syntax.Declare); ok {
			c.adopt(d.Vars, c.bind(d.Vars, d.Values, false))
		} else {
			c.statement(s)
		}
	}
}

func (c *compiler) statement(s syntax.Stmt) {
	defer c.free(c.top)
	switch s := s.(type) {
	case syntax.Block:
		c.block(s)
	case *syntax.Assign:
		if at := c.vars[s.Var].at; s.Var.Boxed() {
			c.emit(instruction{op: opStoreCell, a: at, b: c.value(s.Value)})
		} else {
			c.into(s.Value, at)
		}
	case *syntax.Store:
		op := opStore
		if _, named := s.Target.Key.(syntax.String); named {
			op = opStoreField
		}
		x := c.operands(s.Target.Object, s.Target.Key, s.Value)
		c.emit(instruction{op: op, a: x[0], b: x[1], c: x[2], site: s.Target.Site})
	case *syntax.Call:
		c.deliver(s, destination{})
	case *syntax.If:
		c.conditional(s)
	case *syntax.While:
		c.while(s)
	case *syntax.Count:
		c.count(s)
	case *syntax.Each:
		c.each(s)
	case *syntax.Return:
		c.leave(s.Values)
	case syntax.Break:
		c.jump(c.exit)
	case *syntax.Label:
		c.place(c.label(s))
	case *syntax.Goto:
		c.jump(c.label(s.To))
	default:
		panic(fmt.Sprintf("compile: unknown statement %T", s))
	}
}

func (c *compiler) label(l *syntax.Label) *label {
	if c.labels[l] == nil {
		c.labels[l] = new(label)
	}
	return c.labels[l]
}

func (c *compiler) conditional(s *syntax.If) {
	var otherwise, end label
	c.when(s.Cond, false, &otherwise)
	if c.block(s.Then); len(s.Else) > 0 {
		c.jump(&end)
	}
	c.place(&otherwise)
	c.block(s.Else)
	c.place(&end)
}

// bind evaluates the values for new variables or, inlining, for parameters.
func (c *compiler) bind(vars []*syntax.Var, values []syntax.Expr, inlining bool) []*binding {
	var bindings []*binding
	for i, e := range values {
		switch {
		case i >= len(vars):
			c.value(e)
		case i == len(values)-1 && i < len(vars)-1 && c.open(e):
			var rest destination
			for range vars[i:] {
				rest.slots = append(rest.slots, c.slot())
				bindings = append(bindings, &binding{at: rest.slots[len(rest.slots)-1]})
			}
			c.deliver(e, rest)
		default:
			bindings = append(bindings, c.bindOne(vars[i], e, inlining))
		}
	}
	for _, v := range vars[len(bindings):] {
		bindings = append(bindings, c.bindOne(v, syntax.Nil{}, inlining))
	}
	return bindings
}

// bindOne gives a variable that never changes no slot of its own, if it can.
func (c *compiler) bindOne(v *syntax.Var, e syntax.Expr, inlining bool) *binding {
	if !v.Assigned {
		if value, ok := c.constant(e); ok {
			return &binding{at: c.fix(value), fixed: true}
		}
		switch e := e.(type) {
		case *syntax.Var:
			// Nothing can assign to a caller's unboxed variable during a call.
			if !e.Assigned || inlining && !e.Boxed() {
				return c.vars[e]
			}
		case *syntax.Function:
			return c.define(e, c.slot())
		}
	}
	b := &binding{at: c.slot()}
	c.into(e, b.at)
	return b
}

// adopt brings variables into scope.
func (c *compiler) adopt(vars []*syntax.Var, bindings []*binding) {
	for i, v := range vars {
		if c.vars[v] = bindings[i]; v.Boxed() {
			m, at := c.m, bindings[i].at
			c.do(func() { *at = m.NewCell(*at).Value() })
		}
	}
}
