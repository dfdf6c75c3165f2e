package rt

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/sextant/sextant/lua/internal/cmath"
)

// maxNumberText is the length of the longest number as text.
const maxNumberText = 24

// AppendNumber appends a number as Lua writes it, with 14 digits.
func AppendNumber(text []byte, n float64) []byte {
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

// ToNumber converts a number, or a string that spells one.
func ToNumber(v Value) (float64, bool) {
	if v.IsNumber() {
		return v.Number(), true
	}
	if v.IsString() {
		return ParseNumber(v.Str())
	}
	return 0, false
}

// maxNumeral bounds the text that is read as a number, which cannot be interrupted.
const maxNumeral = 10_000

// ParseNumber reads a number as C's strtod does, with space allowed round it.
func ParseNumber(s string) (float64, bool) {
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
	// Refusing words here saves ParseFloat from allocating an error for each.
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

// Pow is Lua's ^.
func Pow(x, y float64) float64 { return cmath.Pow(x, y) }
