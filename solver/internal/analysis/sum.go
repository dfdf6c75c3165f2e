package analysis

import (
	"math"
	"strconv"
)

// A sum is the cost of a route, kept precisely enough to tell a tie from a near
// miss. Adding loses nothing, so the only error is in the costs themselves: 0.1
// is not quite a tenth. Whole costs carry no error.
type sum struct {
	high, low float64 // the value is high + low
	tolerance float64
}

func (s sum) plus(cost float64) sum {
	// Knuth's two-sum recovers what the addition rounds away.
	high := s.high + cost
	part := high - s.high
	s.low += (s.high - (high - part)) + (cost - part)
	s.high = high
	if !whole(cost) {
		// Thirteen digits are trusted, or more where that would blur a large cost.
		s.tolerance += max(min(cost*1e-13, 1e-9), cost*0x1p-53)
	}
	return s
}

func (s sum) value() float64 { return s.high + s.low }

func (s sum) minus(t sum) float64 { return (s.high - t.high) + (s.low - t.low) }

// less reports whether s is less than t by more than rounding could explain.
func (s sum) less(t sum) bool { return t.minus(s) > s.tolerance+t.tolerance }

// ties reports whether s and t differ by rounding at most.
func (s sum) ties(t sum) bool { return math.Abs(s.minus(t)) <= s.tolerance+t.tolerance }

// exceeds reports whether an estimate is above a bound by more than rounding
// could explain. It forgives more than a sum does, because an estimate may come
// out of any amount of arithmetic.
func exceeds(estimate, bound float64) bool {
	if estimate <= bound || whole(estimate) && whole(bound) {
		return estimate > bound
	}
	if bound == 0 {
		return estimate > 1e-12
	}
	return estimate-bound > max(min(bound*1e-9, 1e-6), bound*1e-12)
}

// atMost is a <= b, but for an error in the last few bits.
func atMost(a, b float64) bool {
	return a <= b || !(whole(a) && whole(b)) && a-b <= b*0x1p-48
}

func differ(a, b float64) bool { return exceeds(a, b) || exceeds(b, a) }

// whole reports whether x is an integer small enough to be free of rounding.
func whole(x float64) bool { return x == math.Trunc(x) && x <= 1<<53 }

// number returns a cost or an estimate as a message shows it.
func number(x float64) string {
	if whole(x) {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 13, 64)
}
