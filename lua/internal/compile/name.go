package compile

import (
	"regexp"
	"strings"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// A search has no use for the names of moves. So where the callee turns out to
// be emit, a last argument that joins or formats text is not built, provided
// that building it could neither fail nor give what emit would take for a cost.

// A phrase is such an argument.
type phrase struct {
	parts []syntax.Expr
	// numeric marks the parts that must be numbers. The others may be strings too.
	numeric []bool
	wording string // the literal text in it
	build   func(parts []*rt.Value, to *rt.Value)
}

// callArguments is arguments for a call that may be of emit.
func (c *compiler) callArguments(call *syntax.Call, callee *rt.Value) arguments {
	last := len(call.Args) - 1
	if last != 1 && last != 2 {
		return c.arguments(call.Args)
	}
	p := c.phrase(call.Args[last])
	// Trimming leaves something if there is a character that no number has.
	if p == nil || last == 1 && strings.Trim(p.wording, "0123456789abcdefABCDEFxXpP.+- \t\n\v\f\r") == "" {
		return c.arguments(call.Args)
	}
	args := arguments{fixed: append(c.values(call.Args[:last]), c.slot())}
	m, name, parts, blank := c.m, args.fixed[last], c.values(p.parts), rt.String("")
	var built label
	c.branch(instruction{op: opTest, want: true, extra: &extra{test: func() bool {
		if !callee.IsFunction() || callee.Function() != m.Unnamed {
			return false
		}
		for i, part := range parts {
			if !part.IsNumber() && (p.numeric[i] || !part.IsString()) {
				return false
			}
		}
		*name = blank
		return true
	}}}, &built)
	p.build(parts, name)
	c.place(&built)
	return args
}

// phrase returns nil for any other expression.
func (c *compiler) phrase(e syntax.Expr) *phrase {
	switch e := e.(type) {
	case *syntax.Concat:
		p := &phrase{parts: e.Parts, numeric: make([]bool, len(e.Parts))}
		p.build = func(parts []*rt.Value, to *rt.Value) { c.concat(e, parts, to) }
		for _, part := range e.Parts {
			text, _ := part.(syntax.String)
			p.wording += string(text[:min(len(text), 20)])
		}
		return p
	case *syntax.Call:
		return c.formatted(e)
	}
	return nil
}

var plainDirective = regexp.MustCompile(`%[ds]`)

// formatted returns the phrase of a string.format that uses only %d and %s.
func (c *compiler) formatted(call *syntax.Call) *phrase {
	p := &phrase{parts: call.Args, numeric: []bool{false}}
	f, known := c.constant(call.Func)
	if call.Lookup != nil {
		p.parts = append([]syntax.Expr{call.Func}, call.Args...)
		f, known = c.constantField(rt.String(""), call.Site.Callee)
	}
	if !known || !f.IsFunction() || !f.Function().Native.Is("string.format") || len(p.parts) == 0 || c.open(p.parts[len(p.parts)-1]) {
		return nil
	}
	template, literal := p.parts[0].(syntax.String)
	p.wording = plainDirective.ReplaceAllStringFunc(string(template), func(directive string) string {
		p.numeric = append(p.numeric, directive == "%d")
		return ""
	})
	if !literal || strings.Contains(p.wording, "%") || len(p.numeric) != len(p.parts) {
		return nil
	}
	p.build = func(parts []*rt.Value, to *rt.Value) {
		c.call(call.Site, c.fix(f), nil, arguments{fixed: parts}, destination{slots: []*rt.Value{to}})
	}
	return p
}
