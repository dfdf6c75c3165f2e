package stdlib

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/sextant/sextant/lua/internal/value"
)

// A directive is one conversion of C's printf.
type directive struct {
	left, plus, blank, alternate, zeros bool
	width, precision                    int // precision is -1 if not given
	verb                                byte
}

func format(m *value.Machine, _ *value.Function, args value.Args) value.Value {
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
		if i < len(template) && out.addPlain(template[i], args[arg]) {
			i++
			continue
		}
		var d directive
		if m.Lua54 {
			checkDirective(m, template[i:], args, arg)
		}
		i += d.parse(m, template[i:])
		d.apply(&out, args, arg)
	}
	return out.finish()
}

// addPlain does a bare %d or %s in the common cases, and reports whether it did.
func (t *text) addPlain(verb byte, v value.Value) bool {
	switch {
	case verb == 'd' && v.IsInt():
		t.reserve(20)
		t.bytes = strconv.AppendInt(t.bytes, v.Int(), 10)
	case verb == 's' && v.IsNumber():
		t.addValue(v)
	case verb == 's' && v.IsShortString() && !strings.Contains(v.Str(), "\x00") && (!t.m.Lua54 || t.m.Metamethod(v, "__tostring").IsNil()):
		t.add(v.Str())
	default:
		return false
	}
	return true
}

// checkDirective applies the stricter rules of Lua 5.4 to what follows a %.
func checkDirective(m *value.Machine, s string, args value.Args, arg int) {
	const longest = 21
	s = s[:min(len(s), longest)]
	options := s[:len(s)-len(strings.TrimLeft(s, "-+ #.0123456789"))]
	if len(options) == longest {
		m.Fail("invalid format (too long)")
	}
	spec := beforeZero(m, s[:min(len(options)+1, len(s))])
	flags, precise := "-", true
	switch spec[len(options):] {
	case "d", "i":
		flags = "-+ 0"
	case "u":
		flags = "-0"
	case "o", "x", "X":
		flags = "-#0"
	case "a", "A", "e", "E", "f", "g", "G":
		flags = "-+ #0"
	case "c", "p":
		precise = false
	case "s":
	case "q":
		if options != "" {
			m.Fail("specifier '%%q' cannot have modifiers")
		}
	default:
		m.Fail("invalid conversion '%%%s' to 'format'", spec)
	}
	// A fault in a number is reported before one in its options.
	if verb := spec[len(options):]; strings.Contains("diuoxX", verb) {
		m.IntegerArg(args, arg)
	} else if strings.Contains("eEfgG", verb) {
		m.NumberArg(args, arg)
	}
	width, precision, dotted := strings.Cut(strings.TrimLeft(options, flags), ".")
	if !isSmallNumber(width) || !isSmallNumber(precision) || strings.HasPrefix(width, "0") || dotted && !precise {
		m.Fail("invalid conversion specification: '%%%s'", spec)
	}
}

func isSmallNumber(s string) bool { return len(s) <= 2 && strings.Trim(s, "0123456789") == "" }

// parse reads what follows a %, and returns its length.
func (d *directive) parse(m *value.Machine, s string) int {
	i := 0
	for i < len(s) && d.flag(s[i]) {
		if i++; i > 5 && !m.Lua54 {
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

func (d *directive) apply(out *text, args value.Args, arg int) {
	switch m, v := out.m, args[arg]; d.verb {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		if m.Lua54 {
			d.integer(out, uint64(m.IntegerArg(args, arg)))
		} else {
			d.integer(out, truncate(m.NumberArg(args, arg), d.isSigned()))
		}
	case 'a', 'A', 'e', 'E', 'f', 'g', 'G':
		d.float(out, m.NumberArg(args, arg))
	case 'c':
		// Lua 5.1 keeps only what comes before a zero byte.
		if code := byte(m.IntegerArg(args, arg)); code != 0 || m.Lua54 {
			d.text(out, value.Char(code).Str())
		} else if !d.left {
			out.repeat(' ', d.width-1)
		}
	case 's':
		if m.Lua54 || !v.Joinable() {
			v = out.describe(v, "format")
		}
		d.text(out, d.shorten(m, textOf(m, v), arg))
	case 'p':
		if v.IsObject() {
			d.text(out, address(m, v))
		} else {
			d.text(out, "(null)")
		}
	case 'q':
		if m.Lua54 && !v.IsString() {
			literal(out, v, arg)
		} else {
			quote(out, m.StringArg(args, arg))
		}
	default:
		m.Fail("invalid option '%%%s' to 'format'", beforeZero(m, value.Char(d.verb).Str()))
	}
}

// shorten returns what %s keeps of a string.
func (d *directive) shorten(m *value.Machine, s string, arg int) string {
	if m.Lua54 && *d != (directive{precision: -1, verb: 's'}) && indexByte(m, s, 0) >= 0 {
		m.FailArg(arg, "string contains zeros")
	}
	switch {
	case d.precision >= 0:
		return beforeZero(m, s[:min(len(s), d.precision)])
	case len(s) < 100 && !m.Lua54:
		return beforeZero(m, s)
	}
	return s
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

func (d *directive) isSigned() bool { return d.verb == 'd' || d.verb == 'i' }

// truncate converts as Lua 5.1 does. C leaves a number out of range undefined, and
// these are the answers on x86-64.
func truncate(x float64, isSigned bool) uint64 {
	switch {
	case math.Abs(x) < 1<<63:
		return uint64(int64(x))
	case !isSigned && x >= 1<<64:
		return 0
	case !isSigned && x > 0:
		return uint64(x)
	}
	return 1 << 63
}

func (d *directive) integer(out *text, n uint64) {
	prefix, base := "", 10
	switch {
	case d.isSigned():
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
		d.number(out, d.sign(x < 0), 0, value.AppendFloat(digits, size))
		return
	}
	if d.verb|0x20 == 'a' {
		d.number(out, d.sign(math.Signbit(x))+"0"+string(d.verb+'x'-'a'), 0, d.appendHex(digits, size))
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

// appendHex writes what follows the 0x of %a. Unlike Go's x, it does not normalise
// a tiny number, or one that rounding carries to 2.
func (d *directive) appendHex(text []byte, size float64) []byte {
	const places, leastExponent = 13, -1022
	exponent := 0
	if size != 0 {
		exponent = max(math.Ilogb(size), leastExponent)
	}
	kept := places
	if d.precision >= 0 {
		kept = min(d.precision, places)
	}
	mantissa := uint64(math.RoundToEven(math.Ldexp(size, 4*kept-exponent)))
	text = append(text, '0'+byte(mantissa>>(4*kept)), '.')
	for i := kept - 1; i >= 0; i-- {
		text = strconv.AppendUint(text, mantissa>>(4*i)&15, 16)
	}
	for range d.precision - kept {
		text = append(text, '0')
	}
	if d.precision < 0 {
		text = bytes.TrimRight(text, "0")
	}
	if !d.alternate {
		text = bytes.TrimSuffix(text, []byte("."))
	}
	if text = append(text, 'p'); exponent >= 0 {
		text = append(text, '+')
	}
	return strconv.AppendInt(text, int64(exponent), 10)
}

// literal is Lua 5.4's %q for what is not a string.
func literal(out *text, v value.Value, arg int) {
	switch {
	case v.IsObject():
		out.m.FailArg(arg, "value has no literal form")
	case v == value.Integer(math.MinInt64):
		out.add("0x8000000000000000")
	case !v.IsFloat():
		out.addValue(describe(out.m, v))
	case math.IsNaN(v.Float()):
		out.add("(0/0)")
	case math.IsInf(v.Float(), 1):
		out.add("1e9999")
	case math.IsInf(v.Float(), -1):
		out.add("-1e9999")
	default:
		d := directive{precision: -1, verb: 'a'}
		d.float(out, v.Float())
	}
}

func quote(out *text, s string) {
	lua54 := out.m.Lua54
	out.addByte('"')
	for i := range len(s) {
		switch b := s[i]; {
		case b == '"' || b == '\\' || b == '\n':
			out.addByte('\\')
			out.addByte(b)
		case b == '\r' && !lua54:
			out.add("\\r")
		case b == 0 || lua54 && is(b, control):
			d := directive{precision: 1, verb: 'd'}
			if !lua54 || i+1 < len(s) && is(s[i+1], decimal) {
				d.precision = 3
			}
			out.addByte('\\')
			d.integer(out, uint64(b))
		default:
			out.addByte(b)
		}
		pace(out.m, i)
	}
	out.addByte('"')
}
