package cmath

import "math"

// A quarter turn, as three floats that add up to it.
const (
	quarter1 = 0x1.921fb54442d18p+0
	quarter2 = 0x1.1a62633145c07p-54
	quarter3 = math.Pi/2 - quarter1 - quarter2
)

// ordinary reports whether x is neither so near 0 that Go's answer is exact, nor
// so large that three floats hold too little of a turn.
func ordinary(x float64) bool { return 0x1p-40 < math.Abs(x) && math.Abs(x) < 0x1p40 }

// Sin returns the sine.
func Sin(x float64) float64 {
	if !ordinary(x) {
		return math.Sin(x)
	}
	return sine(x, 0).high
}

// Cos returns the cosine.
func Cos(x float64) float64 {
	if !ordinary(x) {
		return math.Cos(x)
	}
	return sine(x, 1).high
}

// Tan returns the tangent.
func Tan(x float64) float64 {
	if !ordinary(x) {
		return math.Tan(x)
	}
	return sine(x, 0).div(sine(x, 1)).high
}

// sine returns the sine of x plus some quarter turns.
func sine(x float64, quarters int64) wide {
	k := math.Round(x / quarter1)
	rest := wide{x, 0}.add(product(-k, quarter1)).add(product(-k, quarter2)).add(product(-k, quarter3))
	quarters += int64(k)
	odd := float64(1 - quarters&1)
	result := series(rest.mul(rest).neg(), 12, func(n float64) float64 { return (2*n + odd) * (2*n + odd - 1) })
	if odd == 1 {
		result = result.mul(rest)
	}
	if quarters&2 != 0 {
		return result.neg()
	}
	return result
}

// Asin returns the angle whose sine is x.
func Asin(x float64) float64 {
	if !ordinary(x) || math.Abs(x) >= 1 {
		return math.Asin(x)
	}
	return angle(wide{x, 0}, otherSide(x))
}

// Acos returns the angle whose cosine is x.
func Acos(x float64) float64 {
	if math.IsNaN(x) || math.Abs(x) >= 1 {
		return math.Acos(x)
	}
	return angle(otherSide(x), wide{x, 0})
}

func otherSide(x float64) wide { return sum(1, x).mul(sum(1, -x)).sqrt() }

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	if !ordinary(x) || !ordinary(y) {
		return math.Atan2(y, x)
	}
	return angle(wide{y, 0}, wide{x, 0})
}

// angle improves Go's answer by a step of Newton's method.
func angle(y, x wide) float64 {
	a := math.Atan2(y.high, x.high)
	sin, cos := sine(a, 0), sine(a, 1)
	return a + y.mul(cos).add(x.mul(sin).neg()).high/(x.high*cos.high+y.high*sin.high)
}
