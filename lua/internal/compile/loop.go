package compile

import (
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

func (c *compiler) while(s *syntax.While) {
	top, exit := new(Label), c.newLabel()
	c.place(top)
	c.site = s.Site
	c.when(s.Cond, false, exit)
	c.loopBody(s.Body, exit)
	c.add(Step{Op: Jump, Jump: top, Site: s.Site})
	c.place(exit)
}

func (c *compiler) loopBody(body syntax.Block, exit *Label) {
	outer := c.exit
	c.exit = exit
	c.block(body)
	c.exit = outer
}

func (c *compiler) count(s *syntax.Count) {
	counter, top, exit := c.slots(3), new(Label), c.newLabel()
	bounds := c.values([]syntax.Expr{s.From, s.To, s.Step})
	c.copyCount(s, bounds, exit)
	c.add(Step{Op: StartCount, To: counter, Jump: exit, Site: s.Site}, bounds...)
	c.free(counter + 3)
	c.vars[s.Var] = &binding{Operand: at(counter)}
	c.place(top)
	c.loopBody(s.Body, exit)
	c.add(Step{Op: Count, To: counter, Jump: top, Site: s.Site})
	c.place(exit)
}

func (c *compiler) each(s *syntax.Each) {
	// The key and the value have slots even if the loop has no names for them.
	loop := c.slots(EachKey + max(len(s.Vars), 2))
	switch native, call := c.iteration(s); {
	case native.Is("ipairs"):
		c.eachInTable(s, call, loop, CopyItems, StartItems, NextItem)
	case native.Is("pairs"):
		c.eachInTable(s, call, loop, CopyPairs, StartPairs, NextPair)
	case c.walksString(s):
		c.eachChar(s, loop)
	case !c.m.Lua54:
		c.give(s.Values, destination{slot: loop + EachIterator, count: 3}, false)
		c.eachByCalls(s, loop)
	default:
		c.give(s.Values, destination{slot: loop + EachIterator, count: 4}, false)
		c.closingFourth(s, loop, c.slot(), func() { c.eachByCalls(s, loop) })
	}
}

// closingFourth compiles a loop of Lua 5.4, which closes the fourth of its values as it ends.
func (c *compiler) closingFourth(s *syntax.Each, loop, fourth int, rest func()) {
	c.move(fourth, at(loop+EachValue))
	c.closing(&closer{at(fourth), s.Site}, "(for state)", rest)
}

// iteration returns a Go function if a loop is over a call of it with one argument.
func (c *compiler) iteration(s *syntax.Each) (*value.Native, *syntax.Call) {
	call, ok := s.Values[0].(*syntax.Call)
	if !ok || len(s.Values) > 1 || len(s.Vars) > 2 || len(call.Args) != 1 {
		return nil, nil
	}
	return c.native(call), call
}

func (c *compiler) eachByCalls(s *syntax.Each, loop int) {
	top, again, exit := new(Label), new(Label), c.newLabel()
	c.jump(again)
	c.place(top)
	c.eachBody(s, loop, exit)
	c.place(again)
	c.callIterator(s, loop, false, top)
	c.place(exit)
}

func (c *compiler) eachBody(s *syntax.Each, loop int, exit *Label) {
	for i, v := range s.Vars {
		c.vars[v] = &binding{Operand: at(loop + EachKey + i)}
	}
	c.loopBody(s.Body, exit)
}

// callIterator jumps if whether the loop is over is want.
func (c *compiler) callIterator(s *syntax.Each, loop int, want bool, to *Label) {
	key := at(loop + EachKey)
	c.add(Step{Op: Call, To: loop + EachKey, Results: len(s.Vars), Site: s.Site}, at(loop+EachIterator), at(loop+EachTable), key)
	c.add(Step{Op: Compare, Operator: syntax.Eq, Want: want, Jump: to}, key, fixed(value.Value{}))
}

// eachInTable compiles a loop that makes no calls, unless its argument is unusual
// or the function is not what it was assumed to be.
func (c *compiler) eachInTable(s *syntax.Each, call *syntax.Call, loop int, bulk, start, next Op) {
	again, exit, used := new(Label), c.newLabel(), c.top
	callee := c.value(call.Func)
	table, shared := c.shared(call.Args[0], s)
	args, open := []Operand{table}, false
	if !shared {
		args, open = c.arguments(call.Args)
	}
	c.copyLoop(bulk, s.Body, s.Vars[0], func(e syntax.Expr) bool { return len(s.Vars) == 2 && e == syntax.Expr(s.Vars[1]) }, exit, args[0])
	c.add(Step{Op: start, In: Assuming, To: loop, Jump: again, Site: s.Site}, args[0])
	c.add(Step{Op: Call, To: loop + EachIterator, Results: 3, OpenEnded: open, Site: call.Site}, callee, args[0])
	c.free(used)
	c.eachBySteps(s, loop, next, again, exit)
}

// walksString reports whether a loop is "for c in x:gmatch('.')", or the same with string.gmatch.
func (c *compiler) walksString(s *syntax.Each) bool {
	call, ok := s.Values[0].(*syntax.Call)
	if !ok || len(s.Values) > 1 || len(s.Vars) > 1 || len(call.Args) == 0 || call.Args[len(call.Args)-1] != syntax.String(".") {
		return false
	}
	if call.Lookup == nil {
		return len(call.Args) == 2 && c.native(call).Is("string.gmatch")
	}
	f, _ := c.assumeField(value.String(""), call.Site.Callee)
	return len(call.Args) == 1 && f.IsFunction() && f.Function().Native.Is("string.gmatch")
}

// eachChar is eachInTable for a loop that walksString.
func (c *compiler) eachChar(s *syntax.Each, loop int) {
	call, subject, again := *s.Values[0].(*syntax.Call), new(syntax.Var), new(Label)
	// The method of an object that is no string may return anything.
	mayClose, fourth, count := c.m.Lua54 && call.Lookup != nil, 0, 3
	if mayClose {
		fourth, count = c.slot(), 4
		c.move(fourth, fixed(value.Value{}))
	}
	// The call is compiled from a copy, in which variables stand for what has been evaluated.
	used := c.top
	if call.Lookup != nil {
		c.vars[subject], call.Func = &binding{Operand: c.value(call.Func)}, subject
	} else {
		callee := new(syntax.Var)
		c.vars[callee], call.Func = &binding{Operand: c.value(call.Func)}, callee
		c.vars[subject], call.Args = &binding{Operand: c.value(call.Args[0])}, []syntax.Expr{subject, call.Args[1]}
	}
	c.add(Step{Op: StartChars, In: Assuming, To: loop, Jump: again, Site: s.Site}, c.value(subject))
	c.deliver(&call, destination{slot: loop + EachIterator, count: count}, false)
	c.free(used)
	if rest := func() { c.eachBySteps(s, loop, NextChar, again, c.newLabel()) }; mayClose {
		c.closingFourth(s, loop, fourth, rest)
	} else {
		rest()
	}
}

// eachBySteps compiles the rest of a loop over a table or a string. A loop that was started
// by a call comes in at the beginning, and any other at again.
func (c *compiler) eachBySteps(s *syntax.Each, loop int, next Op, again, exit *Label) {
	top, byCalls := new(Label), new(Label)
	c.move(loop+EachPlace, fixed(value.Value{}))
	c.place(byCalls)
	c.callIterator(s, loop, true, exit)
	c.place(top)
	c.eachBody(s, loop, exit)
	c.place(again)
	c.add(Step{Op: next, To: loop, Jump: top, Else: byCalls, Site: s.Site})
	c.place(exit)
}
