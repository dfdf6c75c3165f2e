package lib

import (
	"bytes"
	"math"
	"strconv"

	"github.com/sextant/sextant/lua/internal/rt"
)

// A directive is one conversion of C's printf.
type directive struct {
	left, plus, blank, alternate, zeros bool
	width, precision                    int // precision is -1 if not given
	verb                                byte
}

func format(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	template, arg := m.StringArg(args, 0), 0
	out := newText(m)
	for i := 0; i < len(template); {
		pace(m, i)
		b := template[i]
		if i++; b != '%' {
			out.addByte(b)
			continue
		}
		m.Tick()
		if i < len(template) && template[i] == '%' {
			out.addByte('%')
			i++
			continue
		}
		if arg++; arg >= len(args) {
			m.FailArg(arg, "no value")
		}
		var d directive
		i += d.parse(m, template[i:])
		d.apply(&out, args, arg)
	}
	return out.finish()
}

// parse reads what follows a %, and returns its length.
func (d *directive) parse(m *rt.Machine, s string) int {
	i := 0
	for i < len(s) && d.flag(s[i]) {
		if i++; i > 5 {
			m.Fail("invalid format (repeated flags)")
		}
	}
	number := func() (n int) {
		for from := i; i < len(s) && is(s[i], decimal); i++ {
			if i-from == 2 {
				m.Fail("invalid format (width or precision too long)")
			}
			n = 10*n + int(s[i]-'0')
		}
		return n
	}
	d.width, d.precision = number(), -1
	if i < len(s) && s[i] == '.' {
		i++
		d.precision = number()
	}
	if i < len(s) {
		d.verb = s[i]
	}
	return i + 1
}

func (d *directive) flag(b byte) bool {
	switch b {
	case '-':
		d.left = true
	case '+':
		d.plus = true
	case ' ':
		d.blank = true
	case '#':
		d.alternate = true
	case '0':
		d.zeros = true
	default:
		return false
	}
	return true
}

func (d *directive) apply(out *text, args rt.Args, arg int) {
	switch m := out.m; d.verb {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		d.integer(out, m.NumberArg(args, arg))
	case 'e', 'E', 'f', 'g', 'G':
		d.float(out, m.NumberArg(args, arg))
	case 'c':
		code := byte(m.IntArg(args, arg))
		if code == 0 {
			// Lua keeps only what comes before a zero byte.
			if !d.left {
				out.repeat(' ', d.width-1)
			}
			return
		}
		d.text(out, rt.Char(code).Str())
	case 's':
		s := m.StringArg(args, arg)
		if d.precision >= 0 {
			s = beforeZero(m, s[:min(len(s), d.precision)])
		} else if len(s) < 100 {
			s = beforeZero(m, s)
		}
		d.text(out, s)
	case 'q':
		quote(out, m.StringArg(args, arg))
	default:
		m.Fail("invalid option '%%%s' to 'format'", beforeZero(m, rt.Char(d.verb).Str()))
	}
}

func (d *directive) text(out *text, s string) {
	if !d.left {
		out.repeat(' ', d.width-len(s))
	}
	out.add(s)
	if d.left {
		out.repeat(' ', d.width-len(s))
	}
}

// number writes a prefix, at least zeros zeros and the digits, filled to the width.
func (d *directive) number(out *text, prefix string, zeros int, digits []byte) {
	fill := max(0, d.width-len(prefix)-zeros-len(digits))
	if d.zeros && !d.left {
		zeros, fill = zeros+fill, 0
	}
	if !d.left {
		out.repeat(' ', fill)
	}
	out.add(prefix)
	out.repeat('0', zeros)
	out.reserve(len(digits))
	for _, b := range digits {
		if is(d.verb, upper) && is(b, lower) {
			b -= 'a' - 'A'
		}
		out.bytes = append(out.bytes, b)
	}
	if d.left {
		out.repeat(' ', fill)
	}
}

func (d *directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.plus:
		return "+"
	case d.blank:
		return " "
	}
	return ""
}

func (d *directive) integer(out *text, x float64) {
	// C leaves a number out of range undefined. These are the answers on x86-64.
	n, signed := uint64(1<<63), d.verb == 'd' || d.verb == 'i'
	switch {
	case math.Abs(x) < 1<<63:
		n = uint64(int64(x))
	case !signed && x >= 1<<64:
		n = 0
	case !signed && x > 0:
		n = uint64(x)
	}
	prefix, base := "", 10
	switch {
	case signed:
		if prefix = d.sign(int64(n) < 0); int64(n) < 0 {
			n = -n
		}
	case d.verb == 'o':
		base = 8
	case d.verb != 'u':
		if base = 16; d.alternate && n != 0 {
			if prefix = "0x"; d.verb == 'X' {
				prefix = "0X"
			}
		}
	}
	var room [24]byte
	digits, least := room[:0], 1
	if n != 0 {
		digits = strconv.AppendUint(digits, n, base)
	}
	if d.precision >= 0 {
		least, d.zeros = d.precision, false
	}
	if base == 8 && d.alternate {
		least = max(least, len(digits)+1)
	}
	d.number(out, prefix, max(0, least-len(digits)), digits)
}

func (d *directive) float(out *text, x float64) {
	var room [64]byte
	digits, size := room[:0], math.Abs(x)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		d.zeros = false
		d.number(out, d.sign(x < 0), 0, rt.AppendNumber(digits, size))
		return
	}
	precision := d.precision
	if precision < 0 {
		precision = 6
	}
	if style := d.verb | 0x20; style == 'g' && d.alternate {
		// Unlike Go's g, this one keeps its trailing zeros.
		precision = max(precision, 1) - 1
		digits = strconv.AppendFloat(digits, size, 'e', precision, 64)
		exponent, _ := strconv.Atoi(string(digits[bytes.IndexByte(digits, 'e')+1:]))
		if -4 <= exponent && exponent <= precision {
			digits = strconv.AppendFloat(digits[:0], size, 'f', precision-exponent, 64)
		}
	} else {
		digits = strconv.AppendFloat(digits, size, style, precision, 64)
	}
	if d.alternate && bytes.IndexByte(digits, '.') < 0 {
		digits = append(digits, '.')
		if at := bytes.IndexByte(digits, 'e'); at >= 0 {
			copy(digits[at+1:], digits[at:])
			digits[at] = '.'
		}
	}
	d.number(out, d.sign(math.Signbit(x)), 0, digits)
}

func quote(out *text, s string) {
	out.addByte('"')
	for i := range len(s) {
		switch s[i] {
		case '"', '\\', '\n':
			out.addByte('\\')
			out.addByte(s[i])
		case '\r':
			out.add("\\r")
		case 0:
			out.add("\\000")
		default:
			out.addByte(s[i])
		}
		pace(out.m, i)
	}
	out.addByte('"')
}
