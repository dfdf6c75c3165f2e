package value

import (
	"bytes"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/sextant/sextant/lua/internal/syntax"
)

// maxNumberText is the length of the longest number as text.
const maxNumberText = 24

// AppendFloat appends a number as Lua 5.1 writes it, with 14 digits.
func AppendFloat(text []byte, n float64) []byte {
	switch i := int64(n); {
	case float64(i) == n && -1e14 < n && n < 1e14 && (i != 0 || !math.Signbit(n)):
		if 0 <= i && i < 10 {
			return append(text, '0'+byte(i))
		}
		return strconv.AppendInt(text, i, 10)
	case math.IsNaN(n):
		return append(text, "nan"...)
	case math.IsInf(n, 1):
		return append(text, "inf"...)
	case math.IsInf(n, -1):
		return append(text, "-inf"...)
	}
	return strconv.AppendFloat(text, n, 'g', 14, 64)
}

// maxNumeral bounds the text that is read as a number, which cannot be interrupted.
const maxNumeral = 10_000

// ParseFloat reads a number as C's strtod does, with space allowed round it.
func ParseFloat(s string) (float64, bool) {
	if len(s) == 1 {
		return float64(s[0] - '0'), s[0]-'0' < 10
	}
	if len(s) > maxNumeral {
		return 0, false
	}
	s = strings.Trim(s, " \t\n\v\f\r")
	unsigned := strings.TrimLeft(s, "+-")
	if unsigned == "" || len(s)-len(unsigned) > 1 || strings.Contains(s, "_") {
		return 0, false
	}
	// Refusing words here saves strconv from allocating an error for each.
	if first := unsigned[0]; first > '9' {
		if strings.EqualFold(unsigned, "nan") {
			return math.NaN(), true
		}
		if !strings.EqualFold(unsigned, "inf") && !strings.EqualFold(unsigned, "infinity") {
			return 0, false
		}
	}
	if len(unsigned) > 2 && unsigned[1]|0x20 == 'x' && !strings.ContainsAny(s, "pP") {
		s += "p0"
	}
	n, err := strconv.ParseFloat(s, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

// MaxExact is the magnitude from which floats no longer hold every whole number.
const MaxExact = 1 << 53

// Number returns a float. In Lua 5.1 a whole one takes the quicker form of an integer.
func (m *Machine) Number(n float64) Value {
	if m.Lua54 {
		return Float(n)
	}
	return Narrow(n)
}

// Narrow is Machine.Number for Lua 5.1.
func Narrow(n float64) Value {
	if i := int64(n); math.Float64bits(float64(i)) == math.Float64bits(n) && Exact(i) {
		return Integer(i)
	}
	return Float(n)
}

// Exact reports whether n may be an integer in Lua 5.1.
func Exact(n int64) bool { return uint64(n+(MaxExact-1)) < 2*MaxExact-1 }

// FloatToInt returns the integer that equals n, if there is one.
func FloatToInt(n float64) (int64, bool) {
	i := int64(n)
	return i, float64(i) == n && n < 1<<63
}

// ToInt returns the integer that equals v, if v is a number and there is one.
func (v Value) ToInt() (int64, bool) {
	if v.IsFloat() {
		return FloatToInt(v.Float())
	}
	return v.Int(), v.IsInt()
}

// AppendNumber appends a number as tostring writes it.
func (m *Machine) AppendNumber(text []byte, v Value) []byte {
	if v.IsInt() && (m.Lua54 || -1e14 < v.Int() && v.Int() < 1e14) {
		return strconv.AppendInt(text, v.Int(), 10)
	}
	from := len(text)
	if text = AppendFloat(text, v.Number()); m.Lua54 && !bytes.ContainsAny(text[from:], ".en") {
		return append(text, ".0"...)
	}
	return text
}

// ToNumber returns a number as it is, or the number that a string spells.
func (m *Machine) ToNumber(v Value) (Value, bool) {
	if v.IsString() {
		return m.ParseNumber(v.Str())
	}
	return v, v.IsNumber()
}

// ParseNumber reads a number as tonumber does.
func (m *Machine) ParseNumber(s string) (Value, bool) {
	if m.Lua54 && len(s) <= maxNumeral {
		if i, ok := parseInteger(strings.Trim(s, " \t\n\v\f\r")); ok {
			return Integer(i), true
		}
		if strings.ContainsAny(s, "nN") {
			return Value{}, false
		}
	}
	if n, ok := ParseFloat(s); ok {
		if math.Abs(n) >= MaxExact && m.Rounded != nil && syntax.LosesDigits(s) {
			m.Rounded(s)
		}
		return m.Number(n), true
	}
	return Value{}, false
}

// parseInteger reads an integer of Lua 5.4, where only hexadecimal ones wrap round.
func parseInteger(s string) (n int64, ok bool) {
	digits := strings.TrimLeft(s, "+-")
	if digits == "" || len(s)-len(digits) > 1 {
		return 0, false
	}
	if len(digits) <= 2 || digits[0] != '0' || digits[1]|0x20 != 'x' {
		if strings.Trim(digits, "0123456789") != "" {
			return 0, false // without the error that strconv would allocate
		}
		n, err := strconv.ParseInt(s, 10, 64)
		return n, err == nil
	}
	for _, c := range []byte(digits[2:]) {
		switch {
		case '0' <= c && c <= '9':
			n = n<<4 | int64(c-'0')
		case 'a' <= c|0x20 && c|0x20 <= 'f':
			n = n<<4 | int64(c|0x20-'a'+10)
		default:
			return 0, false
		}
	}
	if s[0] == '-' {
		n = -n
	}
	return n, true
}

func equalNumbers(a, b Value) bool {
	if a.IsFloat() && b.IsFloat() {
		return a.Float() == b.Float()
	}
	x, xWhole := a.ToInt()
	y, yWhole := b.ToInt()
	return xWhole && yWhole && x == y
}

// LessNumber reports whether one number is below another, exactly.
func LessNumber(a, b Value) bool {
	x, y := a.Number(), b.Number()
	if x != y {
		return x < y
	}
	// They round to one float. If that is no integer, only an integer is below it.
	i, iWhole := a.ToInt()
	j, jWhole := b.ToInt()
	return iWhole && (!jWhole || i < j)
}
