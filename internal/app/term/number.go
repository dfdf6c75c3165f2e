package term

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Count returns a whole number with its thousands set apart: 181,440.
func Count[N ~int | ~int32 | ~int64](n N) string { return Digits(strconv.FormatInt(int64(n), 10)) }

// Digits is Count for a number that is already decimal text.
func Digits(s string) string {
	first := len(s) - len(strings.TrimPrefix(s, "-"))
	for i := len(s) - 3; i > first; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Plural returns a count with its noun: "1 move", "1,021 moves".
func Plural[N ~int | ~int32 | ~int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Cost returns a cost or an estimate without the noise of float rounding.
func Cost(c float64) string {
	switch {
	case math.IsInf(c, 1):
		return "inf"
	case c == math.Trunc(c) && math.Abs(c) < 1e18:
		return strconv.FormatInt(int64(c), 10)
	}
	return strconv.FormatFloat(c, 'g', 10, 64)
}

// Bytes returns an amount of memory: "1.5 MiB".
func Bytes(n int64) string {
	size, units := float64(n), []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for size >= 1024 && len(units) > 1 {
		size, units = size/1024, units[1:]
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", size), ".0") + " " + units[0]
}

// Duration returns a time to about three figures.
func Duration(d time.Duration) string {
	switch ms := d.Seconds() * 1000; {
	case ms < 10:
		return fmt.Sprintf("%.2f ms", ms)
	case ms < 1000:
		return fmt.Sprintf("%.0f ms", ms)
	case ms < 10000:
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}
