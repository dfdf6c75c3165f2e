package lib

import (
	"math"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

func sort(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	s := sorter{m, m.TableArg(args, 0), args.At(1)}
	if !s.order.IsNil() && !s.order.IsFunction() {
		m.FailType(args, 1, "function")
	}
	if !s.order.IsNil() || !sortFewNumbers(s.t.Items()) {
		s.sort(1, s.t.Length)
	}
	return m.Return()
}

// sortFewNumbers sorts a short list in which ties cannot be told apart, so that
// any method gives Lua's answer. It reports whether the list was of that kind.
func sortFewNumbers(items []rt.Value) bool {
	if len(items) > 32 {
		return false
	}
	for _, v := range items {
		if n := v.Number(); !v.IsNumber() || math.IsNaN(n) || n == 0 && math.Signbit(n) {
			return false
		}
	}
	for i, v := range items {
		for ; i > 0 && v.Number() < items[i-1].Number(); i-- {
			items[i] = items[i-1]
		}
		items[i] = v
	}
	return true
}

// A sorter makes the comparisons of Lua 5.1's quicksort in the same order, since
// the place of ties shows in a script's answer. It keeps no slice of the table,
// which the order function may change.
type sorter struct {
	m     *rt.Machine
	t     *rt.Table
	order rt.Value
}

func (s *sorter) less(a, b rt.Value) bool {
	if !s.order.IsNil() {
		return s.m.First(s.m.Call(s.order, a, b)).Truthy()
	}
	s.m.Tick()
	if a.IsNumber() && b.IsNumber() {
		return a.Number() < b.Number()
	}
	return s.m.Compare(syntax.Lt, a, b)
}

// arrange swaps two items if they are out of order, and reports whether it did.
func (s *sorter) arrange(i, j int) bool {
	a, b := s.t.At(i), s.t.At(j)
	if !s.less(b, a) {
		return false
	}
	s.m.SetAt(s.t, i, b)
	s.m.SetAt(s.t, j, a)
	return true
}

func (s *sorter) swap(i, j int) {
	a, b := s.t.At(i), s.t.At(j)
	s.m.SetAt(s.t, i, b)
	s.m.SetAt(s.t, j, a)
}

func (s *sorter) sort(low, high int) {
	for low < high {
		if s.arrange(low, high); high-low == 1 {
			return
		}
		middle := (low + high) / 2
		if !s.arrange(low, middle) {
			s.arrange(middle, high)
		}
		if high-low == 2 {
			return
		}
		// Recursion takes the smaller part, which bounds its depth.
		if at := s.partition(low, middle, high); at-low < high-at {
			s.sort(low, at-1)
			low = at + 1
		} else {
			s.sort(at+1, high)
			high = at - 1
		}
	}
}

// partition divides the items round the middle one, and returns where that ends up.
func (s *sorter) partition(low, middle, high int) int {
	const invalid = "invalid order function for sorting"
	pivot := s.t.At(middle)
	s.swap(middle, high-1)
	for i, j := low, high-1; ; s.swap(i, j) {
		for i++; s.less(s.t.At(i), pivot); i++ {
			if i > high {
				s.m.Fail(invalid)
			}
		}
		for j--; s.less(pivot, s.t.At(j)); j-- {
			if j < low {
				s.m.Fail(invalid)
			}
		}
		if j < i {
			s.swap(high-1, i)
			return i
		}
	}
}
