// Package lib is the library that scripts see: an allowlist from Lua 5.1's,
// with a few additions. Both engines call these same functions.
//
// They run inside searches, so they allocate from the machine's nursery, and
// they serve scripts that nobody has vetted, so every loop ticks.
package lib

import (
	"io"
	"math"
	"strings"

	"github.com/sextant/sextant/lua/internal/rt"
)

// Open fills the globals of a new machine, which must be attached. The table
// "sextant" gets its pure helpers here; the host adds require and whatever
// concerns puzzles.
//
// print writes to output, once for each call.
func Open(m *rt.Machine, output io.Writer) {
	install(m, m.Globals, baseFunctions)
	m.SetField(m.Globals, "print", rt.NewNative(printer(output)))
	m.SetField(m.Globals, "_G", m.Globals.Value())
	m.SetField(m.Globals, "_VERSION", rt.String("Lua 5.1"))
	m.Capture(m.Globals.Field("ipairs").Function(), rt.NewNative(&ipairsIterator))
	m.Capture(m.Globals.Field("pairs").Function(), m.Globals.Field("next"))

	library := func(name string, natives []rt.Native) *rt.Table {
		t := m.NewTable()
		install(m, t, natives)
		m.SetField(m.Globals, name, t.Value())
		return t
	}
	library("bit", bitFunctions)
	library("sextant", helpers)
	m.SetField(library("table", tableFunctions), "unpack", m.Globals.Field("unpack"))
	m.SetField(m.StringMeta, "__index", library("string", stringFunctions).Value())

	numbers := library("math", mathFunctions)
	install(m, numbers, randomFunctions())
	m.SetField(numbers, "huge", rt.Number(math.Inf(1)))
	m.SetField(numbers, "pi", rt.Number(math.Pi))
}

// install stores each function under the last part of its name.
func install(m *rt.Machine, t *rt.Table, natives []rt.Native) {
	functions := make([]rt.Function, len(natives))
	for i := range natives {
		name := natives[i].Name
		functions[i].Native = &natives[i]
		m.SetField(t, name[strings.IndexByte(name, '.')+1:], functions[i].Value())
	}
}

// anyArg returns an argument that must be given, though it may be nil.
func anyArg(m *rt.Machine, args rt.Args, i int) rt.Value {
	if i >= len(args) {
		m.FailArg(i, "value expected")
	}
	return args[i]
}

func optionalString(m *rt.Machine, args rt.Args, i int, otherwise string) string {
	if args.At(i).IsNil() {
		return otherwise
	}
	return m.StringArg(args, i)
}

// textOf returns a string, or a number as text.
func textOf(m *rt.Machine, v rt.Value) string { return m.StringArg(rt.Args{v}, 0) }
