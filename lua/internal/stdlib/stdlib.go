// Package stdlib is the library that scripts see, in both dialects: Lua's own, less
// what reaches outside the sandbox, with LuaJIT's bit and a few helpers.
//
// The functions run inside searches, so they allocate from the machine's pools, and
// they serve scripts that nobody has vetted, so every loop ticks.
package stdlib

import (
	"io"
	"math"
	"strings"

	"github.com/sextant/sextant/lua/internal/value"
)

// Open fills the globals of a new machine, which must be attached. The table
// "sextant" gets its pure helpers here; the host adds require and whatever
// concerns puzzles.
//
// print writes to output, once for each call.
func Open(m *value.Machine, output io.Writer) {
	library := func(name string, natives []value.Native) *value.Table {
		t := m.NewTable()
		install(m, t, natives)
		m.SetField(m.Globals, name, t.Value())
		return t
	}
	globals := m.Globals
	install(m, globals, baseFunctions)
	m.SetField(globals, "print", value.NewNative(printer(output)))
	m.SetField(globals, "_G", globals.Value())
	m.Capture(globals.Field("ipairs").Function(), value.NewNative(&ipairsIterator))
	m.Capture(globals.Field("pairs").Function(), globals.Field("next"))
	library("bit", bitFunctions)
	library("sextant", helpers)
	coroutines, unicode := library("coroutine", coroutineFunctions), library("utf8", utf8Functions)
	tables, texts, numbers := library("table", tableFunctions), library("string", stringFunctions), library("math", mathFunctions)
	m.SetField(m.StringMeta, "__index", texts.Value())
	m.SetField(numbers, "huge", value.Float(math.Inf(1)))
	m.SetField(numbers, "pi", value.Float(math.Pi))

	if m.Lua54 {
		m.SetField(globals, "_VERSION", value.String("Lua 5.4"))
		m.SetField(globals, "warn", value.NewNative(warner(output)))
		m.SetField(unicode, "charpattern", value.String("[\x00-\x7F"+charPatternEnd))
		m.SetField(numbers, "maxinteger", value.Integer(math.MaxInt64))
		m.SetField(numbers, "mininteger", value.Integer(math.MinInt64))
		m.Capture(coroutines.Field("running").Function(), (&value.Coroutine{Status: value.Normal}).Value())
		install(m, numbers, mathFunctions54)
		install(m, numbers, randomFunctions54())
		install(m, texts, packFunctions)
	} else {
		m.SetField(globals, "_VERSION", value.String("Lua 5.1"))
		m.SetField(globals, "unpack", tables.Field("unpack"))
		m.SetField(unicode, "charpattern", value.String("[%z\x01-\x7F"+charPatternEnd))
		install(m, numbers, randomFunctions51())
		install(m, tables, tableFunctions51)
	}
}

// install stores each function under the last part of its name.
func install(m *value.Machine, t *value.Table, natives []value.Native) {
	functions := make([]value.Function, len(natives))
	for i := range natives {
		name := natives[i].Name
		functions[i].Native = &natives[i]
		m.SetField(t, name[strings.IndexByte(name, '.')+1:], functions[i].Value())
	}
}

// worded chooses between the dialects' words for one fault.
func worded(m *value.Machine, in51, in54 string) string {
	if m.Lua54 {
		return in54
	}
	return in51
}

// failType is Machine.FailType where Lua 5.1 does not say what it got.
func failType(m *value.Machine, args value.Args, i int, want string) {
	if m.Lua54 {
		m.FailType(args, i, want)
	}
	m.FailArg(i, "%s expected", want)
}

// anyArg returns an argument that must be given, though it may be nil.
func anyArg(m *value.Machine, args value.Args, i int) value.Value {
	if i >= len(args) {
		m.FailArg(i, "value expected")
	}
	return args[i]
}

func optionalString(m *value.Machine, args value.Args, i int, otherwise string) string {
	if args.At(i).IsNil() {
		return otherwise
	}
	return m.StringArg(args, i)
}

func optionalInteger(m *value.Machine, args value.Args, i int, otherwise int64) int64 {
	if args.At(i).IsNil() {
		return otherwise
	}
	return m.IntegerArg(args, i)
}

// textOf returns a string, or a number as text.
func textOf(m *value.Machine, v value.Value) string { return m.StringArg(value.Args{v}, 0) }
