package compile

import (
	"fmt"
	"slices"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

func (c *compiler) block(b syntax.Block) {
	defer c.free(c.top)
	c.statements(b, len(b))
}

// statements compiles the first n of a block, and leaves their variables in scope.
func (c *compiler) statements(b syntax.Block, n int) {
	for _, s := range b {
		if l, ok := s.(*syntax.Label); ok {
			c.labels[l] = c.newLabel()
		}
	}
	for i, s := range b[:n] {
		if d, ok := s.(*syntax.Declare); ok {
			c.declare(d, b[i:])
		} else {
			c.statement(s)
		}
	}
}

func (c *compiler) declare(d *syntax.Declare, scope syntax.Block) {
	if len(d.Vars) == 1 && len(d.Values) == 1 {
		if table, ok := c.shared(d.Values[0], scope...); ok {
			c.vars[d.Vars[0]] = &binding{Operand: table}
			return
		}
		if len(scope) > 1 && c.declareMoveName(d, scope[1]) {
			return
		}
	}
	c.adopt(d.Vars, c.bind(d.Vars, d.Values, false))
}

func (c *compiler) statement(s syntax.Stmt) {
	defer c.free(c.top)
	switch s := s.(type) {
	case syntax.Block:
		c.block(s)
	case *syntax.Assign:
		if b := c.vars[s.Var]; s.Var.Boxed() {
			c.add(Step{Op: SetCell}, b.Operand, c.value(s.Value))
		} else {
			c.into(s.Value, int(b.Slot))
		}
	case *syntax.Store:
		c.add(Step{Op: Store, Site: s.Target.Site}, c.access(s.Target, s.Value)...)
	case *syntax.Call:
		c.deliver(s, destination{}, false)
	case *syntax.If:
		c.conditional(s)
	case *syntax.While:
		c.while(s)
	case *syntax.Count:
		c.count(s)
	case *syntax.Each:
		c.each(s)
	case *syntax.Close:
		c.closing(&closer{c.value(s.Var), s.Site}, s.Var.Name, func() { c.block(s.Body) })
	case *syntax.Return:
		c.leave(s.Values)
		if !c.results.returns {
			c.jump(c.end)
		}
	case *syntax.Label:
		c.place(c.labels[s])
	case syntax.Break, *syntax.Goto:
		c.close(c.target(s).closers)
		c.jump(c.target(s))
	default:
		panic(fmt.Sprintf("compile: unknown statement %T", s))
	}
}

// newLabel returns a label for a break or a goto, in the present scope.
func (c *compiler) newLabel() *Label { return &Label{closers: len(c.closers)} }

// target returns where a break or a goto leads, and nil for any other statement.
func (c *compiler) target(s syntax.Stmt) *Label {
	switch s := s.(type) {
	case syntax.Break:
		return c.exit
	case *syntax.Goto:
		return c.labels[s.To]
	}
	return nil
}

func (c *compiler) conditional(s *syntax.If) {
	// A jump back must be a step of its own, which looks at the limits.
	if len(s.Then) == 1 {
		if to := c.target(s.Then[0]); to != nil && !to.placed && to.closers == len(c.closers) {
			c.when(s.Cond, true, to)
			c.block(s.Else)
			return
		}
	}
	otherwise, end := new(Label), new(Label)
	c.when(s.Cond, false, otherwise)
	if c.block(s.Then); len(s.Else) > 0 {
		c.jump(end)
	}
	c.place(otherwise)
	c.block(s.Else)
	c.place(end)
}

// bind evaluates the values for new variables or, inlining, for parameters.
func (c *compiler) bind(vars []*syntax.Var, values []syntax.Expr, inlining bool) []*binding {
	var bindings []*binding
	for i, e := range values {
		switch {
		case i >= len(vars):
			c.value(e)
		case i == len(values)-1 && i < len(vars)-1 && syntax.Open(e):
			rest := destination{slot: c.slots(len(vars) - i), count: len(vars) - i}
			for j := range rest.count {
				bindings = append(bindings, &binding{Operand: at(rest.slot + j)})
			}
			c.deliver(e, rest, false)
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
	if !v.Assigned && c.Optimize {
		switch e := e.(type) {
		case *syntax.Var:
			// Nothing can assign to a caller's unboxed variable during a call.
			if !e.Assigned || inlining && !e.Boxed() {
				return c.vars[e]
			}
		case *syntax.Function:
			return c.define(e, c.slot())
		}
		if _, kind := c.constant(e); kind != InSlot {
			return &binding{Operand: c.value(e)}
		}
	}
	slot := c.slot()
	c.into(e, slot)
	return &binding{Operand: at(slot)}
}

// adopt brings variables into scope.
func (c *compiler) adopt(vars []*syntax.Var, bindings []*binding) {
	for i, v := range vars {
		if c.vars[v] = bindings[i]; v.Boxed() {
			c.add(Step{Op: NewCell, To: int(bindings[i].Slot)}, bindings[i].Operand)
		}
	}
}

// A closer is a value whose __close is called as its scope is left.
type closer struct {
	Operand
	site *syntax.Site
}

// closing compiles the scope of a closer.
func (c *compiler) closing(v *closer, name string, scope func()) {
	c.add(Step{Op: MarkClose, Site: v.site, Extra: &Extra{Name: name}}, v.Operand)
	c.closers = append(c.closers, v)
	scope()
	c.close(len(c.closers) - 1)
	c.closers = c.closers[:len(c.closers)-1]
}

// close closes all but the first few closers. An error that leaves their scope is
// the virtual machine's concern.
func (c *compiler) close(keep int) {
	defer c.free(c.top)
	handler := c.slot()
	for _, v := range slices.Backward(c.closers[keep:]) {
		site, done := *v.site, new(Label)
		site.Callee, site.Operands = "close", []string{"metamethod 'close'"}
		c.add(Step{Op: Test, Jump: done}, v.Operand)
		c.add(Step{Op: TakeClose, To: handler})
		c.add(Step{Op: Call, To: handler, Site: &site}, at(handler), v.Operand, fixed(value.Value{}))
		c.place(done)
	}
}
