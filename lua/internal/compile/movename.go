package compile

import (
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// A search has no use for the names of moves. So where the callee turns out to
// be emit, a last argument that joins or formats text is not built, provided
// that building it could neither fail nor give what emit would take for a cost.

// callArguments is arguments for a call that may be of emit.
func (c *compiler) callArguments(call *syntax.Call, callee Operand) (args []Operand, open bool) {
	last := len(call.Args) - 1
	if last < 0 || callee.Kind != InSlot {
		return c.arguments(call.Args)
	}
	whole, ok := c.skippable(call, call.Args[last])
	if !ok {
		return c.arguments(call.Args)
	}
	args = c.values(call.Args[:last])
	name := c.slot()
	open = c.buildName(call.Args[last], whole, callee, destination{slot: name, count: Open})
	return append(args, at(name)), open
}

// declareMoveName compiles "local name = ..." if the name serves only as the last
// argument of the next statement, and that may be a call of emit.
func (c *compiler) declareMoveName(d *syntax.Declare, next syntax.Stmt) bool {
	v := d.Vars[0]
	call, ok := next.(*syntax.Call)
	if !ok || v.Mentions != 1 || len(call.Args) == 0 || call.Args[len(call.Args)-1] != syntax.Expr(v) {
		return false
	}
	f, named := call.Func.(*syntax.Var)
	if !named || f.Assigned || c.vars[f] == nil || c.vars[f].Kind != InSlot || c.vars[f].closure != nil {
		return false
	}
	whole, ok := c.skippable(call, d.Values[0])
	if ok {
		name := c.slot()
		defer c.free(c.top)
		c.buildName(d.Values[0], whole, c.vars[f].Operand, destination{slot: name, count: 1})
		c.vars[v] = &binding{Operand: at(name)}
	}
	return ok
}

// skippable reports whether emit could do without the name that ends a call, and
// which of the name's parts must then be integers.
func (c *compiler) skippable(call *syntax.Call, name syntax.Expr) (whole []bool, ok bool) {
	n := len(call.Args)
	if !c.Optimize || call.Lookup != nil || n != 2 && n != 3 {
		return nil, false
	}
	wording, whole, ok := c.moveName(name)
	// Trimming leaves something if there is a character that no number has.
	return whole, ok && (n == 3 || strings.Trim(wording, "0123456789abcdefABCDEFxXpP.+- \t\n\v\f\r") != "")
}

// buildName evaluates a name's parts, and joins them unless the callee has no use for it.
func (c *compiler) buildName(name syntax.Expr, whole []bool, callee Operand, to destination) (open bool) {
	built := new(Label)
	skip := func(parts []Operand) {
		c.add(Step{Op: SkipName, In: Assuming, To: to.slot, Jump: built, Extra: &Extra{Whole: whole}}, slices.Concat([]Operand{callee}, parts)...)
	}
	switch e := name.(type) {
	case *syntax.Concat:
		parts := c.values(e.Parts)
		skip(parts)
		c.add(Step{Op: Concat, To: to.slot, Site: e.Site}, parts...)
	case *syntax.Call:
		s, operands := c.callee(e)
		parts, openEnded := c.arguments(e.Args)
		operands, s.OpenEnded, open = append(operands, parts...), openEnded, true
		skip(operands[1:])
		c.send(s, to, operands...)
	}
	c.place(built)
	return open
}

// moveName returns the literal text in a name, and which of its parts must be integers.
func (c *compiler) moveName(e syntax.Expr) (wording string, whole []bool, ok bool) {
	switch e := e.(type) {
	case *syntax.Concat:
		for _, part := range e.Parts {
			text, _ := part.(syntax.String)
			wording += string(text[:min(len(text), 20)])
		}
		return wording, make([]bool, len(e.Parts)), true
	case *syntax.Call:
		return c.formatted(e)
	}
	return "", nil, false
}

var plainDirective = lazy.Regexp(`%[ds]`)

// formatted is moveName for a string.format that uses only %d and %s.
func (c *compiler) formatted(call *syntax.Call) (wording string, whole []bool, ok bool) {
	parts, native := call.Args, c.native(call)
	if call.Lookup != nil {
		parts = append([]syntax.Expr{call.Func}, call.Args...)
		if f, _ := c.assumeField(value.String(""), call.Site.Callee); f.IsFunction() {
			native = f.Function().Native
		}
	}
	if !native.Is("string.format") || len(parts) == 0 {
		return "", nil, false
	}
	template, literal := parts[0].(syntax.String)
	whole = []bool{false}
	wording = plainDirective().ReplaceAllStringFunc(string(template), func(directive string) string {
		whole = append(whole, directive == "%d")
		return ""
	})
	return wording, whole, literal && !strings.Contains(wording, "%") && len(whole) == len(parts)
}
