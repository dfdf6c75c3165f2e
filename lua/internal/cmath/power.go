package cmath

import "math"

// Each constant is split into the nearest float and the rest.
const (
	ln2High, ln2Low   = 0x1.62e42fefa39efp-1, math.Ln2 - ln2High
	ln10High, ln10Low = 0x1.26bb1bbb55516p+1, math.Ln10 - ln10High
)

func positive(x float64) bool { return 0 < x && x <= math.MaxFloat64 }

// Log returns the natural logarithm.
func Log(x float64) float64 {
	if !positive(x) {
		return math.Log(x)
	}
	return log(x).high
}

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 {
	if !positive(x) {
		return math.Log(x)
	}
	return log(x).div(wide{ln10High, ln10Low}).high
}

// Log2 returns the binary logarithm.
func Log2(x float64) float64 {
	if !positive(x) {
		return math.Log(x)
	}
	return log(x).div(wide{ln2High, ln2Low}).high
}

func log(x float64) wide {
	f, exponent := math.Frexp(x)
	if f < math.Sqrt2/2 {
		f, exponent = 2*f, exponent-1
	}
	// log f = 2s (1 + s²/3 + s⁴/5 + ...), and 315 makes the first five terms whole.
	s := wide{f - 1, 0}.div(sum(f, 1))
	square := s.mul(s)
	var total wide
	for n := 31.0; n > 9; n -= 2 {
		total.high = total.high*square.high + 315/n
	}
	for n := 9.0; n > 0; n -= 2 {
		total = total.mul(square).add(wide{315 / n, 0})
	}
	return total.mul(s).div(wide{315.0 / 2, 0}).add(wide{ln2High, ln2Low}.mul(wide{float64(exponent), 0}))
}

// Exp returns e to the power x.
func Exp(x float64) float64 { return exp(wide{x, 0}) }

func exp(x wide) float64 {
	if math.IsNaN(x.high) || math.Abs(x.high) > 800 {
		return math.Exp(x.high)
	}
	k := math.Round(x.high / math.Ln2)
	rest := x.add(wide{ln2High, ln2Low}.mul(wide{-k, 0}))
	return math.Ldexp(series(rest, 18, func(n float64) float64 { return n }).high, int(k))
}

// Pow returns x to the power y.
func Pow(x, y float64) float64 {
	n := int(y)
	whole := math.Abs(y) <= 1022 && float64(n) == y
	switch size := math.Abs(x); {
	case y == 2:
		return x * x
	case x == 2 && whole:
		return math.Float64frombits(uint64(n+1023) << 52)
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	case !positive(size) || !positive(math.Abs(y)) || size == 1 || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	}
	if whole && n > 0 {
		if p, ok := exactPower(x, n); ok {
			return p
		}
	}
	p := exp(log(math.Abs(x)).mul(wide{max(-1e30, min(y, 1e30)), 0}))
	if x < 0 && math.Mod(y, 2) != 0 {
		return -p
	}
	return p
}

// exactPower multiplies out a power of a whole number, if it is small enough to
// be rounded only once.
func exactPower(x float64, n int) (float64, bool) {
	if x != math.Trunc(x) {
		return 0, false
	}
	p := 1.0
	for ; n > 1 && math.Abs(p) < 1<<53; n-- {
		p *= x
	}
	return p * x, math.Abs(p) < 1<<53
}
