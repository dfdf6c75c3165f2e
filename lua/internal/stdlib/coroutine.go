package stdlib

import (
	"slices"

	"github.com/sextant/sextant/lua/internal/value"
)

var coroutineFunctions = []value.Native{
	{Name: "coroutine.close", Call: closeCoroutine},
	{Name: "coroutine.create", Call: create},
	{Name: "coroutine.isyieldable", Call: isYieldable},
	{Name: "coroutine.resume", Call: resume},
	{Name: "coroutine.running", Call: running},
	{Name: "coroutine.status", Call: status},
	{Name: "coroutine.wrap", Call: wrap},
	{Name: "coroutine.yield"},
}

func coroutineArg(m *value.Machine, args value.Args) *value.Coroutine {
	if !args.At(0).IsCoroutine() {
		failType(m, args, 0, worded(m, "coroutine", "thread"))
	}
	return args[0].Coroutine()
}

// isMain reports whether c is what coroutine.running gives outside any coroutine.
func isMain(c *value.Coroutine) bool { return c.Thread == nil }

func statusOf(m *value.Machine, c *value.Coroutine) value.Status {
	switch {
	case !isMain(c):
		return c.Status
	case m.Running == nil:
		return value.Running
	}
	return value.Normal
}

func create(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	if !args.At(0).IsFunction() {
		failType(m, args, 0, worded(m, "Lua function", "function"))
	}
	return m.NewCoroutine(args[0].Function()).Value()
}

// whyNotResumable returns why a coroutine cannot be resumed, or "".
func whyNotResumable(m *value.Machine, c *value.Coroutine) string {
	switch status := statusOf(m, c); {
	case status == value.Suspended:
		return ""
	case status == value.Dead || !m.Lua54:
		return "cannot resume " + status.String() + " coroutine"
	}
	return "cannot resume non-suspended coroutine"
}

func resume(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	c := coroutineArg(m, args)
	if reason := whyNotResumable(m, c); reason != "" {
		return m.Return(value.Bool(false), value.String(reason))
	}
	result, failure := m.Engine.Resume(c, args[1:])
	if failure != nil {
		return m.Return(value.Bool(false), m.Caught(failure))
	}
	m.Results = slices.Insert(m.All(result), 0, value.Bool(true))
	return m.Many()
}

func wrap(m *value.Machine, self *value.Function, args value.Args) value.Value {
	c, f := create(m, self, args), m.NewFunction(1)
	f.Native = &wrapped
	m.Capture(f, c)
	return f.Value()
}

var wrapped = value.Native{Name: "coroutine.wrap.next", Call: func(m *value.Machine, self *value.Function, args value.Args) value.Value {
	c := self.Captures[0].Coroutine()
	if reason := whyNotResumable(m, c); reason != "" {
		m.FailAt(1, reason)
	}
	result, failure := m.Engine.Resume(c, args)
	if failure != nil {
		if last := m.Engine.CloseCoroutine(c); last != nil {
			failure = last
		}
		throw(m, m.Caught(failure), 1)
	}
	return result
}}

func closeCoroutine(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	c := coroutineArg(m, args)
	if status := statusOf(m, c); status != value.Suspended && status != value.Dead {
		m.Fail("cannot close a %s coroutine", status)
	}
	if failure := m.Engine.CloseCoroutine(c); failure != nil {
		return m.Return(value.Bool(false), m.Caught(failure))
	}
	return value.Bool(true)
}

func isYieldable(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	if len(args) > 0 && coroutineArg(m, args) != m.Running {
		return value.Bool(!isMain(args[0].Coroutine()))
	}
	return value.Bool(m.Engine.CanYield())
}

func running(m *value.Machine, self *value.Function, _ value.Args) value.Value {
	switch {
	case m.Lua54 && m.Running == nil:
		return m.Return(self.Captures[0], value.Bool(true))
	case m.Lua54:
		return m.Return(m.Running.Value(), value.Bool(false))
	case m.Running == nil:
		return value.Value{}
	}
	return m.Running.Value()
}

func status(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	return value.String(statusOf(m, coroutineArg(m, args)).String())
}
