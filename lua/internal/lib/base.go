package lib

import (
	"fmt"
	"io"
	"math"
	"math/bits"
	"strings"

	"github.com/sextant/sextant/lua/internal/rt"
)

var baseFunctions = []rt.Native{
	{Name: "assert", Call: assert},
	{Name: "error", Call: raise},
	{Name: "getmetatable", Call: getMetatable},
	{Name: "ipairs", Call: ipairs},
	{Name: "next", Call: next},
	{Name: "pairs", Call: pairs},
	{Name: "rawequal", Call: rawEqual},
	{Name: "rawget", Call: rawGet},
	{Name: "rawset", Call: rawSet},
	{Name: "select", Call: selectArgs},
	{Name: "setmetatable", Call: setMetatable},
	{Name: "tonumber", Call: toNumber},
	{Name: "tostring", Call: toString},
	{Name: "type", Call: typeName},
	{Name: "unpack", Call: unpack},
}

// maxMessage is how many bytes of a script's own error message are kept.
const maxMessage = 10_000

func failWith(m *rt.Machine, level int, message string) {
	if len(message) > maxMessage {
		message = strings.ToValidUTF8(message[:maxMessage], "") + "..."
	}
	m.FailAt(level, message)
}

func assert(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	if !anyArg(m, args, 0).Truthy() {
		failWith(m, 1, optionalString(m, args, 1, "assertion failed!"))
	}
	return m.Return(args...)
}

func raise(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	v, level := args.At(0), m.OptionalInt(args, 1, 1)
	// Nothing can catch the value, so all that matters is how it reads.
	if !v.Joinable() && !m.Metamethod(v, "__tostring").IsNil() {
		v = describe(m, v)
	}
	if !v.Joinable() {
		m.Fail("(error object is a %s value)", v.TypeName())
	}
	failWith(m, level, textOf(m, v))
	return rt.Value{}
}

func getMetatable(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	v := anyArg(m, args, 0)
	switch disguise := m.Metamethod(v, "__metatable"); {
	case !disguise.IsNil():
		return disguise
	case v.IsString():
		return m.StringMeta.Value()
	case v.IsTable() && v.Table().Meta != nil:
		return v.Table().Meta.Value()
	}
	return rt.Value{}
}

func setMetatable(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	t := m.TableArg(args, 0)
	var meta *rt.Table
	if args.At(1).IsTable() {
		meta = args[1].Table()
	} else if len(args) < 2 || !args[1].IsNil() {
		m.FailArg(1, "nil or table expected")
	}
	if !m.Metamethod(args[0], "__metatable").IsNil() {
		m.Fail("cannot change a protected metatable")
	}
	m.SetMeta(t, meta)
	return args[0]
}

func ipairs(m *rt.Machine, self *rt.Function, args rt.Args) rt.Value {
	return m.Return(self.Captures[0], m.TableArg(args, 0).Value(), rt.Int(0))
}

var ipairsIterator = rt.Native{Name: "ipairs iterator", Call: func(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	i := m.IntArg(args, 1) + 1
	if v := m.TableArg(args, 0).At(i); !v.IsNil() {
		return m.Return(rt.Int(i), v)
	}
	return m.Return()
}}

func pairs(m *rt.Machine, self *rt.Function, args rt.Args) rt.Value {
	return m.Return(self.Captures[0], m.TableArg(args, 0).Value(), rt.Value{})
}

func next(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	if e, _ := m.Next(m.TableArg(args, 0), args.At(1), 0); !e.Key.IsNil() {
		return m.Return(e.Key, e.Value)
	}
	return rt.Value{}
}

func rawEqual(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	return rt.Bool(rt.RawEqual(anyArg(m, args, 0), anyArg(m, args, 1)))
}

func rawGet(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	return m.TableArg(args, 0).Get(anyArg(m, args, 1))
}

func rawSet(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	m.Set(m.TableArg(args, 0), anyArg(m, args, 1), anyArg(m, args, 2))
	return args[0]
}

func selectArgs(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	if v := args.At(0); v.IsString() && strings.HasPrefix(v.Str(), "#") {
		return rt.Int(len(args) - 1)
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

func toNumber(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	if base := m.OptionalInt(args, 1, 10); base != 10 {
		s := m.StringArg(args, 0)
		if base < 2 || base > 36 {
			m.FailArg(1, "base out of range")
		}
		return parseUnsigned(m, s, uint64(base))
	}
	if n, ok := rt.ToNumber(anyArg(m, args, 0)); ok {
		return rt.Number(n)
	}
	return rt.Value{}
}

// parseUnsigned reads as C's strtoul does: too much saturates, and a minus wraps.
func parseUnsigned(m *rt.Machine, s string, base uint64) rt.Value {
	s, negative := strings.CutPrefix(strings.Trim(s, " \t\n\v\f\r"), "-")
	if !negative {
		s = strings.TrimPrefix(s, "+")
	}
	if base == 16 && len(s) > 2 && s[0] == '0' && s[1]|0x20 == 'x' {
		s = s[2:]
	}
	if s == "" {
		return rt.Value{}
	}
	var n uint64
	for i := range len(s) {
		m.Tick()
		digit := uint64(s[i] - '0')
		if is(s[i], letter) {
			digit = uint64(s[i]|0x20-'a') + 10
		}
		if !is(s[i], letter|decimal) || digit >= base {
			return rt.Value{}
		}
		high, low := bits.Mul64(n, base)
		if n = low + digit; high != 0 || n < low {
			n, negative = math.MaxUint64, false
		}
	}
	if negative {
		n = -n
	}
	return rt.Number(float64(n))
}

func toString(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	return describe(m, anyArg(m, args, 0))
}

// describe is tostring. Through a metamethod it may return anything.
func describe(m *rt.Machine, v rt.Value) rt.Value {
	if v.IsNumber() {
		var digits [32]byte
		return m.Text(rt.AppendNumber(digits[:0], v.Number()))
	}
	switch handler := m.Metamethod(v, "__tostring"); {
	case !handler.IsNil():
		return m.First(m.Call(handler, v))
	case v.IsString():
		return v
	case v.IsTable(), v.IsFunction():
		return m.Text(fmt.Appendf(nil, "%s: 0x%08x", v.TypeName(), m.ID(v)))
	case v.IsNil():
		return rt.String("nil")
	case v.Truthy():
		return rt.String("true")
	}
	return rt.String("false")
}

func typeName(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	return rt.String(anyArg(m, args, 0).TypeName())
}

func unpack(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	t := m.TableArg(args, 0)
	from, to := m.OptionalInt(args, 1, 1), m.OptionalInt(args, 2, t.Length)
	switch {
	case from > to:
		return m.Return()
	case int64(to)-int64(from) >= rt.MaxValues:
		m.Fail("too many results to unpack")
	case from >= 0 && to < len(t.List):
		return m.Return(t.List[from : to+1]...)
	}
	m.Results = m.Results[:0]
	for i := range to - from + 1 {
		m.Results = append(m.Results, t.At(from+i))
	}
	return m.Many()
}

func printer(output io.Writer) *rt.Native {
	return &rt.Native{Name: "print", Call: func(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
		// A metamethod may move the stack on which the arguments lie.
		values := append([]rt.Value(nil), args...)
		line := newText(m)
		for i, v := range values {
			if i > 0 {
				line.addByte('\t')
			}
			line.lend()
			v = describe(m, v)
			line.reclaim()
			if !v.Joinable() {
				m.Fail("'tostring' must return a string to 'print'")
			}
			line.addValue(v)
		}
		line.addByte('\n')
		if output != nil {
			// As in Lua, a script does not fail because nobody is listening.
			_, _ = output.Write(line.bytes)
		}
		line.release()
		m.Poll()
		return m.Return()
	}}
}
