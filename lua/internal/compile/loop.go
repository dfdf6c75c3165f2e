package compile

import (
	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// loop compiles a body, then the instruction that goes round again. Entering
// jumps to that instruction.
func (c *compiler) loop(enter instruction, body syntax.Block, again func(top *label)) {
	var top, test, exit label
	c.branch(enter, &test)
	c.place(&top)
	c.loopBody(body, &exit)
	c.place(&test)
	again(&top)
	c.place(&exit)
}

func (c *compiler) while(s *syntax.While) {
	var top, exit label
	c.place(&top)
	c.when(s.Cond, false, &exit)
	c.loopBody(s.Body, &exit)
	c.jump(&top)
	c.place(&exit)
}

func (c *compiler) loopBody(body syntax.Block, exit *label) {
	outer := c.exit
	c.exit = exit
	c.block(body)
	c.exit = outer
}

func (c *compiler) count(s *syntax.Count) {
	bound := func(e syntax.Expr) *rt.Value {
		if v, ok := c.constant(e); ok && v.IsNumber() {
			return c.fix(v)
		}
		to := c.slot()
		c.into(e, to)
		return to
	}
	in := instruction{op: opBegin, a: c.slot(), site: s.Site}
	c.into(s.From, in.a)
	in.b, in.c = bound(s.To), bound(s.Step)
	c.vars[s.Var] = &binding{at: in.a}
	c.loop(in, s.Body, func(top *label) {
		in.op = opCount
		c.branch(in, top)
	})
}

func (c *compiler) each(s *syntax.Each) {
	// The key and the value have slots even if the loop has no names for them.
	slots := make([]*rt.Value, max(len(s.Vars), 2))
	for i := range slots {
		slots[i] = c.slot()
	}
	var again func(top *label)
	switch native, call := c.iteration(s); {
	case native.Is("ipairs"):
		t := c.tableArgument(call)
		c.move(slots[0], c.fix(rt.Int(0)))
		again = func(top *label) { c.branch(instruction{op: opItems, a: slots[0], b: t, c: slots[1]}, top) }
	case native.Is("pairs"):
		t := c.tableArgument(call)
		c.move(slots[0], c.fix(rt.Value{}))
		again = func(top *label) {
			c.branch(instruction{op: opTest, want: true, extra: &extra{test: nextEntry(c.m, t, slots[0], slots[1])}}, top)
		}
	default:
		control := c.bind([]*syntax.Var{{Assigned: true}, {Assigned: true}, {Assigned: true}}, s.Values, false)
		c.move(slots[0], control[2].at)
		again = func(top *label) {
			c.call(s.Site, control[0].at, nil, arguments{fixed: []*rt.Value{control[1].at, slots[0]}}, destination{slots: slots})
			c.branch(instruction{op: opSame, b: slots[0], c: c.fix(rt.Value{})}, top)
		}
	}
	for i, v := range s.Vars {
		c.vars[v] = &binding{at: slots[i]}
	}
	c.loop(instruction{op: opJump}, s.Body, again)
}

// iteration returns a Go function if a loop is over a call of it with one argument.
func (c *compiler) iteration(s *syntax.Each) (*rt.Native, *syntax.Call) {
	call, ok := s.Values[0].(*syntax.Call)
	if !ok || len(s.Values) > 1 || len(s.Vars) > 2 || len(call.Args) != 1 {
		return nil, nil
	}
	return c.native(call), call
}

// tableArgument returns a slot with the argument of pairs or ipairs. If that is
// no table, the function is called for its error.
func (c *compiler) tableArgument(call *syntax.Call) *rt.Value {
	t := c.slot()
	defer c.free(c.top)
	args := c.arguments(call.Args)
	from := args.all()[0]
	check := c.invocation(call.Site, c.value(call.Func), args, destination{slots: []*rt.Value{c.slot(), t}})
	c.do(func() {
		if *t = *from; !t.IsTable() {
			check.run()
		}
	})
	return t
}

func nextEntry(m *rt.Machine, t, key, value *rt.Value) func() bool {
	hint := 0
	return func() bool {
		m.Tick()
		var e rt.Entry
		e, hint = m.Next(t.Table(), *key, hint)
		*key, *value = e.Key, e.Value
		return !e.Key.IsNil()
	}
}
