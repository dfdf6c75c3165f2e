package stdlib

import (
	"fmt"
	"io"
	"math"
	"math/bits"
	"strings"

	"github.com/sextant/sextant/lua/internal/value"
)

func toNumber(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	base := m.OptionalInt(args, 1, 10)
	if args.At(1).IsNil() || base == 10 && !m.Lua54 {
		if n, ok := m.ToNumber(anyArg(m, args, 0)); ok {
			return n
		}
		return value.Value{}
	}
	if m.Lua54 && !args[0].IsString() {
		m.FailType(args, 0, "string")
	}
	s := m.StringArg(args, 0)
	if base < 2 || base > 36 {
		m.FailArg(1, "base out of range")
	}
	return parseInBase(m, s, uint64(base))
}

// parseInBase reads a whole number. In Lua 5.4 it wraps round. Lua 5.1 uses C's
// strtoul, in which too much saturates and only a minus wraps.
func parseInBase(m *value.Machine, s string, base uint64) value.Value {
	s, negative := strings.CutPrefix(strings.Trim(s, " \t\n\v\f\r"), "-")
	if !negative {
		s = strings.TrimPrefix(s, "+")
	}
	if !m.Lua54 && base == 16 && len(s) > 2 && s[0] == '0' && s[1]|0x20 == 'x' {
		s = s[2:]
	}
	if s == "" {
		return value.Value{}
	}
	var n uint64
	for i := range len(s) {
		m.Tick()
		digit := uint64(s[i] - '0')
		if is(s[i], letter) {
			digit = uint64(s[i]|0x20-'a') + 10
		}
		if !is(s[i], letter|decimal) || digit >= base {
			return value.Value{}
		}
		high, low := bits.Mul64(n, base)
		if n = low + digit; !m.Lua54 && (high != 0 || n < low) {
			n, negative = math.MaxUint64, false
		}
	}
	if negative {
		n = -n
	}
	if m.Lua54 {
		return value.Integer(int64(n))
	}
	return value.Narrow(float64(n))
}

func toString(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	return describe(m, anyArg(m, args, 0))
}

var nilText, trueText, falseText = value.String("nil"), value.String("true"), value.String("false")

// describe is tostring. In Lua 5.1 a metamethod may have it return anything.
func describe(m *value.Machine, v value.Value) value.Value {
	switch {
	case v.IsNumber():
		return m.Join([]value.Value{v}, "")
	case v.IsNil():
		return nilText
	case !v.Truthy():
		return falseText
	case v.IsBool():
		return trueText
	}
	handler := m.Metamethod(v, "__tostring")
	if handler.IsNil() {
		if v.IsString() {
			return v
		}
		return m.Join([]value.Value{value.String(m.TypeName(v)), value.String(address(m, v))}, ": ")
	}
	if v = m.First(m.Call(handler, v)); !m.Lua54 {
		return v
	}
	if !v.Joinable() {
		m.Fail("'__tostring' must return a string")
	}
	return value.String(textOf(m, v))
}

func address(m *value.Machine, object value.Value) string {
	return fmt.Sprintf("0x%08x", m.Address(object))
}

// describe is tostring for a text that is being built, on behalf of a function.
func (t *text) describe(v value.Value, function string) value.Value {
	t.lend()
	v = describe(t.m, v)
	t.reclaim()
	if !v.Joinable() {
		t.m.Fail("'tostring' must return a string to '%s'", function)
	}
	return v
}

// writeLine ends the use of the buffer.
func (t *text) writeLine(output io.Writer) {
	t.addByte('\n')
	if output != nil {
		// As in Lua, a script does not fail because nobody is listening.
		_, _ = output.Write(t.bytes)
	}
	t.release()
	t.m.Poll()
}

func printer(output io.Writer) *value.Native {
	return &value.Native{Name: "print", Call: func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		m.Effect(value.Printed)
		line := newText(m)
		for i, v := range args {
			if i > 0 {
				line.addByte('\t')
			}
			line.addValue(line.describe(v, "print"))
		}
		line.writeLine(output)
		return m.Return()
	}}
}

// warner returns Lua 5.4's warn, which is silent until it is given "@on".
func warner(output io.Writer) *value.Native {
	on := false
	return &value.Native{Name: "warn", Call: func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		first, line := m.StringArg(args, 0), newText(m)
		line.add("Lua warning: ")
		for i := range args {
			line.add(m.StringArg(args, i))
		}
		if len(args) == 1 && strings.HasPrefix(first, "@") {
			m.Effect(value.Printed)
			on = first == "@on" || on && first != "@off"
		} else if on {
			m.Effect(value.Printed)
			line.writeLine(output)
		}
		return m.Return()
	}}
}
