package tabular

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Greatest keeps the two greatest of some numbers that are not negative.
type Greatest struct{ first, second float64 }

// Add adds a number.
func (g *Greatest) Add(x float64) {
	if x > g.first {
		g.first, g.second = x, g.first
	} else if x > g.second && x < g.first {
		g.second = x
	}
}

// Sentinel returns the greatest number in plain digits, if it seems to stand for infinity,
// and otherwise "". It must be one that programmers choose for that, such as 999, 10000
// or 255, and far above all the others, of which there must be some.
func (g *Greatest) Sentinel() string {
	digits := strconv.FormatFloat(g.first, 'f', -1, 64)
	usual := g.first >= 99 && strings.Trim(digits, "9") == "" || g.first >= 1000 && strings.TrimRight(digits, "0") == "1" ||
		slices.Contains([]float64{math.MaxUint8, math.MaxInt16, math.MaxUint16, math.MaxInt32, math.MaxUint32, math.MaxInt64}, g.first)
	if !usual || g.second == 0 || g.first < 5*g.second {
		return ""
	}
	return digits
}
