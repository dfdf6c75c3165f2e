package compile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// A search has no use for the names of moves. So where the callee turns out to
// be emit, a last argument that joins or formats text is not built, provided
// that building it could neither fail nor give what emit would take for a cost.

// callArguments is arguments for a call that may be of emit.
func (c *compiler) callArguments(call *syntax.Call, callee Operand) (args []Operand, open bool) {
	last := len(call.Args) - 1
	if !c.Optimize || callee.Kind != InSlot || call.Lookup != nil || last != 1 && last != 2 {
		return c.arguments(call.Args)
	}
	wording, whole, ok := c.moveName(call.Args[last])
	// Trimming leaves something if there is a character that no number has.
	if !ok || last == 1 && strings.Trim(wording, "0123456789abcdefABCDEFxXpP.+- \t\n\v\f\r") == "" {
		return c.arguments(call.Args)
	}
	args = c.values(call.Args[:last])
	name, built := c.slot(), new(Label)
	skip := func(parts []Operand) {
		c.add(Step{Op: SkipName, In: Assuming, To: name, Jump: built, Extra: &Extra{Whole: whole}}, slices.Concat([]Operand{callee}, parts)...)
	}
	switch e := call.Args[last].(type) {
	case *syntax.Concat:
		parts := c.values(e.Parts)
		skip(parts)
		c.add(Step{Op: Concat, To: name, Site: e.Site}, parts...)
	case *syntax.Call:
		s, operands := c.callee(e)
		parts, openEnded := c.arguments(e.Args)
		operands, s.OpenEnded, open = append(operands, parts...), openEnded, true
		skip(operands[1:])
		c.send(s, destination{slot: name, count: Open}, operands...)
	}
	c.place(built)
	return append(args, at(name)), open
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

var plainDirective = regexp.MustCompile(`%[ds]`)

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
	wording = plainDirective.ReplaceAllStringFunc(string(template), func(directive string) string {
		whole = append(whole, directive == "%d")
		return ""
	})
	return wording, whole, literal && !strings.Contains(wording, "%") && len(whole) == len(parts)
}
