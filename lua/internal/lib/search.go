package lib

import (
	"strings"

	"github.com/sextant/sextant/lua/internal/rt"
)

// searchArgs returns the arguments of find and match.
func searchArgs(m *rt.Machine, args rt.Args) (subject, pattern string, from int) {
	subject, pattern = m.StringArg(args, 0), m.StringArg(args, 1)
	return subject, pattern, min(max(position(subject, m.OptionalInt(args, 2, 1))-1, 0), len(subject))
}

func find(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	subject, pattern, from := searchArgs(m, args)
	if args.At(3).Truthy() || isPlain(m, pattern) {
		return findPlain(m, subject, pattern, from)
	}
	var x matcher
	from, to := x.search(from, x.start(m, subject, pattern, true))
	if to == noMatch {
		return rt.Value{}
	}
	m.Return(rt.Int(from+1), rt.Int(to))
	return x.moreResults(from, to)
}

func isPlain(m *rt.Machine, pattern string) bool {
	for i := 0; i < len(pattern) && pattern[i] != 0; i++ {
		switch pattern[i] {
		case '^', '$', '*', '+', '?', '.', '(', '[', '%', '-':
			return false
		}
		pace(m, i)
	}
	return true
}

func findPlain(m *rt.Machine, subject, wanted string, from int) rt.Value {
	for ; wanted != ""; from++ {
		skip := indexByte(m, subject[from:], wanted[0])
		if skip < 0 {
			return rt.Value{}
		}
		if from += skip; strings.HasPrefix(subject[from:], wanted) {
			break
		}
		m.Spend(1 + len(wanted)/256)
	}
	return m.Return(rt.Int(from+1), rt.Int(from+len(wanted)))
}

func match(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	subject, pattern, from := searchArgs(m, args)
	var x matcher
	from, to := x.search(from, x.start(m, subject, pattern, true))
	if to == noMatch {
		return rt.Value{}
	}
	return x.results(from, to)
}

func gmatch(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	subject, pattern := m.StringArg(args, 0), m.StringArg(args, 1)
	f := m.NewFunction(3)
	f.Native = &gmatchIterator
	m.Capture(f, rt.String(subject))
	m.Capture(f, rt.String(pattern))
	m.Capture(f, rt.Int(0))
	return f.Value()
}

var gmatchIterator = rt.Native{Name: "gmatch iterator", Call: func(m *rt.Machine, self *rt.Function, _ rt.Args) rt.Value {
	var x matcher
	x.start(m, self.Captures[0].Str(), self.Captures[1].Str(), false)
	from, to := x.search(int(self.Captures[2].Number()), false)
	if to == noMatch {
		return m.Return()
	}
	self.Captures[2] = rt.Int(max(to, from+1))
	return x.results(from, to)
}}

func gsub(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	subject, pattern := m.StringArg(args, 0), m.StringArg(args, 1)
	with, most := args.At(2), m.OptionalInt(args, 3, len(subject)+1)
	if with.Joinable() {
		with = rt.String(textOf(m, with))
	} else if !with.IsTable() && !with.IsFunction() {
		m.FailArg(2, "string/function/table expected")
	}
	var x matcher
	anchored := x.start(m, subject, pattern, true)
	if anchored {
		most = min(most, 1)
	}
	out := newText(m)
	count, copied := 0, 0
	for resume := 0; count < most; count++ {
		from, to := x.search(resume, anchored)
		if to == noMatch {
			break
		}
		out.add(subject[copied:from])
		if with.IsString() {
			x.expand(&out, with.Str(), from, to)
		} else {
			x.consult(&out, with, from, to)
		}
		copied, resume = to, max(to, from+1)
	}
	if count == 0 {
		return m.Return(rt.String(subject), rt.Int(0))
	}
	out.add(subject[copied:])
	return m.Return(out.finish(), rt.Int(count))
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
		if i+1 == len(template) {
			out.addByte(0) // Lua escapes the terminator of its C string
			return
		}
		switch b := template[i+1]; {
		case b == '0':
			out.add(x.subject[from:to])
		case is(b, decimal):
			out.addValue(x.capture(int(b-'1'), from, to))
		default:
			out.addByte(b)
		}
		template = template[i+2:]
	}
}

// consult replaces a match by what a table or a function gives for it.
func (x *matcher) consult(out *text, with rt.Value, from, to int) {
	m := x.m
	var v rt.Value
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
