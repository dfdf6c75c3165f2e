package stdlib

import (
	"strings"

	"github.com/sextant/sextant/lua/internal/value"
)

var baseFunctions = []value.Native{
	{Name: "assert", Call: assert},
	{Name: "error", Call: raise},
	{Name: "getmetatable", Call: getMetatable},
	{Name: "ipairs", Call: ipairs},
	{Name: "next", Call: next},
	{Name: "pairs", Call: pairs},
	{Name: "pcall"},
	{Name: "rawequal", Call: rawEqual},
	{Name: "rawget", Call: rawGet},
	{Name: "rawlen", Call: rawLen},
	{Name: "rawset", Call: rawSet},
	{Name: "select", Call: selectArgs},
	{Name: "setmetatable", Call: setMetatable},
	{Name: "tonumber", Call: toNumber},
	{Name: "tostring", Call: toString},
	{Name: "type", Call: typeName},
	{Name: "xpcall"},
}

// throw raises a value. A message gets the position of a level of the call stack.
func throw(m *value.Machine, v value.Value, level int) {
	if v.IsString() || v.IsNumber() && !m.Lua54 && level > 0 {
		m.FailAt(level, textOf(m, v))
	}
	m.Throw(v)
}

func assert(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	if !anyArg(m, args, 0).Truthy() {
		if len(args) == 1 || args[1].IsNil() && !m.Lua54 {
			m.Fail("assertion failed!")
		}
		throw(m, args[1], 1)
	}
	return m.Return(args...)
}

func raise(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	throw(m, args.At(0), m.OptionalInt(args, 1, 1))
	return value.Value{}
}

func getMetatable(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	v := anyArg(m, args, 0)
	switch disguise := m.Metamethod(v, "__metatable"); {
	case !disguise.IsNil():
		return disguise
	case v.IsString():
		return m.StringMeta.Value()
	case v.IsTable() && v.Table().Meta != nil:
		return v.Table().Meta.Value()
	}
	return value.Value{}
}

func setMetatable(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	t := m.TableArg(args, 0)
	var meta *value.Table
	if args.At(1).IsTable() {
		meta = args[1].Table()
	} else if len(args) < 2 || !args[1].IsNil() {
		failType(m, args, 1, "nil or table")
	}
	if t.Meta != nil && !t.Meta.Field("__metatable").IsNil() {
		m.Fail("cannot change a protected metatable")
	}
	m.SetMeta(t, meta)
	return args[0]
}

func ipairs(m *value.Machine, self *value.Function, args value.Args) value.Value {
	if !m.Lua54 || !anyArg(m, args, 0).IsString() {
		m.TableArg(args, 0)
	}
	return m.Return(self.Captures[0], args[0], value.Int(0))
}

var ipairsIterator = value.Native{Name: "ipairs.next", Call: func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	i := value.Integer(m.IntegerArg(args, 1) + 1)
	if m.Lua54 {
		if v := m.Index(args[0], i); !v.IsNil() {
			return m.Return(i, v)
		}
		return value.Value{}
	}
	if v := m.TableArg(args, 0).GetInt(i.Int()); !v.IsNil() {
		return m.Return(i, v)
	}
	return m.Return()
}}

func pairs(m *value.Machine, self *value.Function, args value.Args) value.Value {
	if !m.Lua54 {
		m.TableArg(args, 0)
	} else if handler := m.Metamethod(anyArg(m, args, 0), "__pairs"); !handler.IsNil() {
		results := value.Args(m.All(m.Call(handler, args[0])))
		return m.Return(results.At(0), results.At(1), results.At(2))
	}
	return m.Return(self.Captures[0], args[0], value.Value{})
}

func next(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	if e, _ := m.Next(m.TableArg(args, 0), args.At(1), 0); !e.Key.IsNil() {
		return m.Return(e.Key, e.Value)
	}
	return value.Value{}
}

func rawEqual(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	return value.Bool(value.RawEqual(anyArg(m, args, 0), anyArg(m, args, 1)))
}

func rawGet(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	return m.TableArg(args, 0).Get(anyArg(m, args, 1))
}

func rawLen(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	v := args.At(0)
	if v.IsString() {
		return value.Int(v.StrLen())
	}
	if !v.IsTable() {
		m.FailType(args, 0, "table or string")
	}
	return value.Int(v.Table().Length)
}

func rawSet(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	m.Set(m.TableArg(args, 0), anyArg(m, args, 1), anyArg(m, args, 2))
	return args[0]
}

func selectArgs(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	if v := args.At(0); v.IsString() && strings.HasPrefix(v.Str(), "#") {
		return value.Int(len(args) - 1)
	}
	i := m.IntArg(args, 0)
	if i < 0 {
		i += len(args)
	}
	if i < 1 {
		m.FailArg(0, "index out of range")
	}
	return m.Return(args[min(i, len(args)):]...)
}

func typeName(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	return anyArg(m, args, 0).Type()
}
