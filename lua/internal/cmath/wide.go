// Package cmath computes the functions whose last digit differs between Go and
// C. A script that takes math.floor(math.log10(1000)) or compares 10^k with a
// literal depends on that digit.
//
// Good C libraries nearly always return the float nearest to the true value.
// So do these functions, by working with some 75 bits and rounding once.
package cmath

import "math"

// A wide is the number high + low, where high is that sum rounded.
type wide struct{ high, low float64 }

// sum returns a + b exactly.
func sum(a, b float64) wide {
	high := a + b
	fromB := high - a
	return wide{high, (a - (high - fromB)) + (b - fromB)}
}

// product returns a * b exactly. The conversion forbids fusing.
func product(a, b float64) wide {
	high := float64(a * b)
	return wide{high, math.FMA(a, b, -high)}
}

func (a wide) neg() wide { return wide{-a.high, -a.low} }

func (a wide) add(b wide) wide {
	s := sum(a.high, b.high)
	return sum(s.high, s.low+a.low+b.low)
}

func (a wide) mul(b wide) wide {
	p := product(a.high, b.high)
	return sum(p.high, p.low+a.high*b.low+a.low*b.high)
}

func (a wide) div(b wide) wide {
	q := a.high / b.high
	return sum(q, a.add(b.mul(wide{-q, 0})).high/b.high)
}

func (a wide) sqrt() wide {
	root := math.Sqrt(a.high)
	return sum(root, a.add(product(root, -root)).high/(2*root))
}

// series returns 1 + x/d(1) * (1 + x/d(2) * (... x/d(terms))). The later terms
// are too small to need more than a float.
func series(x wide, terms int, d func(n float64) float64) wide {
	const wideTerms = 6
	tail := 1.0
	for n := terms; n > wideTerms; n-- {
		tail = 1 + tail*x.high/d(float64(n))
	}
	// The sum is kept multiplied by scale, to leave a single division.
	total, scale := wide{tail, 0}, 1.0
	for n := wideTerms; n > 0; n-- {
		scale *= d(float64(n))
		total = total.mul(x).add(wide{scale, 0})
	}
	return total.div(wide{scale, 0})
}
