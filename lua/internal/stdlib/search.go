package stdlib

import (
	"strings"

	"github.com/sextant/sextant/lua/internal/value"
)

// searchArgs returns the arguments of find and match.
func searchArgs(m *value.Machine, args value.Args) (subject, pattern string, from int) {
	subject, pattern = m.StringArg(args, 0), m.StringArg(args, 1)
	from = max(position(subject, m.OptionalInt(args, 2, 1))-1, 0)
	if !m.Lua54 {
		from = min(from, len(subject))
	}
	return subject, pattern, from
}

func find(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	subject, pattern, from := searchArgs(m, args)
	if from > len(subject) {
		return value.Value{}
	}
	if args.At(3).Truthy() || isPlain(m, pattern) {
		return findPlain(m, subject, pattern, from)
	}
	var x matcher
	from, to := x.search(from, noMatch, x.start(m, subject, pattern, true))
	if to == noMatch {
		return value.Value{}
	}
	m.Return(value.Int(from+1), value.Int(to))
	return x.moreResults(from, to)
}

func isPlain(m *value.Machine, pattern string) bool {
	for i := 0; i < len(pattern) && (pattern[i] != 0 || m.Lua54); i++ {
		switch pattern[i] {
		case '^', '$', '*', '+', '?', '.', '(', '[', '%', '-':
			return false
		}
		pace(m, i)
	}
	return true
}

func findPlain(m *value.Machine, subject, wanted string, from int) value.Value {
	for ; wanted != ""; from++ {
		skip := indexByte(m, subject[from:], wanted[0])
		if skip < 0 {
			return value.Value{}
		}
		if from += skip; strings.HasPrefix(subject[from:], wanted) {
			break
		}
		m.Spend(1 + len(wanted)/256)
	}
	return m.Return(value.Int(from+1), value.Int(from+len(wanted)))
}

func match(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	subject, pattern, from := searchArgs(m, args)
	var x matcher
	from, to := x.search(from, noMatch, x.start(m, subject, pattern, true))
	if to == noMatch {
		return value.Value{}
	}
	return x.results(from, to)
}

// These are the captures of gmatch's iterator.
const (
	gmatchSubject = iota
	gmatchPattern
	gmatchFrom
	gmatchLastEnd
	gmatchCaptures
)

func gmatch(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	if !m.Lua54 { // which may be passed a stray count, as in s:gmatch(p:gsub(a, b))
		args = args[:min(len(args), 2)]
	}
	subject, pattern, from := searchArgs(m, args)
	f := m.NewFunction(gmatchCaptures)
	f.Native = &gmatchIterator
	m.Capture(f, value.String(subject))
	m.Capture(f, value.String(pattern))
	m.Capture(f, value.Int(from))
	m.Capture(f, value.Int(noMatch))
	return f.Value()
}

var gmatchIterator = value.Native{Name: "string.gmatch.next", Call: func(m *value.Machine, self *value.Function, _ value.Args) value.Value {
	state := (*[gmatchCaptures]value.Value)(self.Captures)
	subject, pattern, from := state[gmatchSubject].Str(), state[gmatchPattern].Str(), int(state[gmatchFrom].Int())
	if pattern == "." && from < len(subject) { // the usual way to walk a string
		m.ModifyFunction(self)
		state[gmatchFrom].SetInt(int64(from + 1))
		return value.Char(subject[from])
	}
	var x matcher
	x.start(m, subject, pattern, false)
	from, to := x.search(from, int(state[gmatchLastEnd].Int()), false)
	if to == noMatch {
		return m.Return()
	}
	m.ModifyFunction(self)
	state[gmatchFrom].SetInt(int64(max(to, from+1)))
	state[gmatchLastEnd].SetInt(int64(to))
	return x.results(from, to)
}}

func gsub(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	subject, pattern := m.StringArg(args, 0), m.StringArg(args, 1)
	with, most := args.At(2), m.OptionalInt(args, 3, len(subject)+1)
	if with.Joinable() {
		with = value.String(textOf(m, with))
	} else if !with.IsTable() && !with.IsFunction() {
		failType(m, args, 2, "string/function/table")
	}
	var x matcher
	anchored := x.start(m, subject, pattern, true)
	if anchored {
		most = min(most, 1)
	}
	out := newText(m)
	count, copied := 0, 0
	for resume, lastEnd := 0, noMatch; count < most; count++ {
		from, to := x.search(resume, lastEnd, anchored)
		if to == noMatch {
			break
		}
		out.add(subject[copied:from])
		if with.IsString() {
			x.expand(&out, with.Str(), from, to)
		} else {
			x.consult(&out, with, from, to)
		}
		copied, lastEnd, resume = to, to, max(to, from+1)
	}
	if count == 0 {
		return m.Return(value.String(subject), value.Int(0))
	}
	out.add(subject[copied:])
	return m.Return(out.finish(), value.Int(count))
}

// expand replaces a match by a template, in which %0 to %9 are captures.
func (x *matcher) expand(out *text, template string, from, to int) {
	for {
		i := indexByte(x.m, template, '%')
		if i < 0 {
			out.add(template)
			return
		}
		x.m.Tick()
		out.add(template[:i])
		var b byte // Lua 5.1 escapes the terminator of its C string
		if i+1 < len(template) {
			b = template[i+1]
		}
		switch {
		case b == '0':
			out.add(x.subject[from:to])
		case is(b, decimal):
			out.addValue(x.capture(int(b-'1'), from, to))
		case b != '%' && x.m.Lua54:
			x.m.Fail("invalid use of '%%' in replacement string")
		default:
			out.addByte(b)
		}
		template = template[min(i+2, len(template)):]
	}
}

// consult replaces a match by what a table or a function gives for it.
func (x *matcher) consult(out *text, with value.Value, from, to int) {
	m := x.m
	var v value.Value
	out.lend()
	if with.IsTable() {
		v = m.Index(with, x.capture(0, from, to))
	} else {
		v = m.First(m.Call(with, m.All(x.results(from, to))...))
	}
	out.reclaim()
	switch {
	case v.Joinable():
		out.addValue(v)
	case v.Truthy():
		m.Fail("invalid replacement value (a %s)", v.TypeName())
	default:
		out.add(x.subject[from:to])
	}
}
