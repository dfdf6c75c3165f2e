package stdlib

import (
	"math"
	"math/bits"
	"unicode/utf8"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

var utf8Functions = []value.Native{
	{Name: "utf8.char", Call: utf8Char},
	{Name: "utf8.codepoint", Call: codePoint},
	{Name: "utf8.codes", Call: codes},
	{Name: "utf8.len", Call: utf8Length},
	{Name: "utf8.offset", Call: offset},
}

const (
	charPatternEnd = "\xC2-\xFD][\x80-\xBF]*"
	invalidCode    = "invalid UTF-8 code"
)

// continues reports whether s has a continuation byte at i.
func continues(s string, i int) bool { return i < len(s) && !utf8.RuneStart(s[i]) }

// decode returns the first character of s and its size, which is 0 if it is not
// valid. If lax, it takes surrogates and the rest of the 31 bits of the first UTF-8.
func decode(s string, lax bool) (code rune, size int) {
	if code, size = utf8.DecodeRuneInString(s); code != utf8.RuneError || size > 1 {
		return code, size
	}
	if size = bits.LeadingZeros8(^s[0]); !lax || size < 3 || size > 6 {
		return 0, 0
	}
	code = rune(s[0] & (0x7F >> size))
	for i := 1; i < size; i++ {
		if !continues(s, i) {
			return 0, 0
		}
		code = code<<6 | rune(s[i]&0x3F)
	}
	if code < 1<<(5*size-4) { // a shorter form exists
		return 0, 0
	}
	return code, size
}

func utf8Char(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	out := newText(m)
	for i := range args {
		code := m.IntegerArg(args, i)
		if code < 0 || code > math.MaxInt32 {
			m.FailArg(i, "value out of range")
		}
		out.reserve(6)
		out.bytes = syntax.AppendUTF8(out.bytes, uint32(code))
	}
	return out.finish()
}

func codePoint(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	s := m.StringArg(args, 0)
	from := position(s, m.OptionalInt(args, 1, 1))
	to := position(s, m.OptionalInt(args, 2, from))
	switch {
	case from < 1:
		m.FailArg(1, "out of bounds")
	case to > len(s):
		m.FailArg(2, "out of bounds")
	case to-from >= value.MaxValues:
		m.Fail(sliceTooLong)
	}
	m.Results = m.Results[:0]
	for i := from - 1; i < to; {
		code, size := decode(s[i:], args.At(3).Truthy())
		if size == 0 {
			m.Fail(invalidCode)
		}
		m.Results, i = append(m.Results, value.Int(int(code))), i+size
	}
	return m.Many()
}

var strictCodes, laxCodes = codeIterator(false), codeIterator(true)

func codes(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	f := m.NewFunction(0)
	if f.Native = strictCodes; args.At(1).Truthy() {
		f.Native = laxCodes
	}
	return m.Return(f.Value(), value.String(m.StringArg(args, 0)), value.Int(0))
}

func codeIterator(lax bool) *value.Native {
	return &value.Native{Name: "utf8.codes.next", Call: func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		s, i := m.StringArg(args, 0), m.OptionalInt(args, 1, 0)
		for ; i > 0 && continues(s, i); i++ {
			pace(m, i)
		}
		if i < 0 || i >= len(s) {
			return m.Return()
		}
		code, size := decode(s[i:], lax)
		if size == 0 || continues(s, i+size) {
			m.Fail(invalidCode)
		}
		return m.Return(value.Int(i+1), value.Int(int(code)))
	}}
}

func utf8Length(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	s := m.StringArg(args, 0)
	from, to := position(s, m.OptionalInt(args, 1, 1)), position(s, m.OptionalInt(args, 2, -1))
	if from < 1 || from > len(s)+1 {
		m.FailArg(1, "initial position out of bounds")
	}
	if to > len(s) {
		m.FailArg(2, "final position out of bounds")
	}
	n := 0
	for i := from - 1; i < to; n++ {
		_, size := decode(s[i:], args.At(3).Truthy())
		if size == 0 {
			return m.Return(value.Value{}, value.Int(i+1))
		}
		i += size
		pace(m, n)
	}
	return value.Int(n)
}

func offset(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	s, n, start := m.StringArg(args, 0), m.IntArg(args, 1), 1
	if n < 0 {
		start = len(s) + 1
	}
	i := position(s, m.OptionalInt(args, 2, start)) - 1
	if i < 0 || i > len(s) {
		m.FailArg(2, "position out of bounds")
	}
	// skip passes over continuation bytes, in either direction.
	skip := func(step int) {
		for m.Tick(); i > 0 && continues(s, i); i += step {
			pace(m, i)
		}
	}
	switch {
	case n == 0:
		skip(-1)
	case continues(s, i):
		m.Fail("initial position is a continuation byte")
	case n < 0:
		for ; n < 0 && i > 0; n++ {
			i--
			skip(-1)
		}
	default:
		for n--; n > 0 && i < len(s); n-- {
			i++
			skip(1)
		}
	}
	if n != 0 {
		return value.Value{}
	}
	return value.Int(i + 1)
}
