package stdlib

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

func sort(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	s := sorter{listArg(m, args, 0), args.At(1)}
	n := s.length()
	switch {
	case n < 2 && m.Lua54:
	case n >= math.MaxInt32:
		m.FailArg(0, "array too big")
	case !s.order.IsNil() && !s.order.IsFunction():
		m.FailType(args, 1, "function")
	case !s.order.IsNil() || !s.raw || !sortPlain(m, s.t):
		s.sort(1, n)
	}
	return m.Return()
}

// sortPlain sorts a list of integers or of strings. Their ties cannot be told
// apart, so any method gives Lua's answer. It reports whether the list was of that kind.
func sortPlain(m *value.Machine, t *value.Table) bool {
	items := t.Items()
	integers, texts := true, true
	for _, v := range items {
		integers, texts = integers && v.IsInt(), texts && v.IsString()
	}
	if !integers && !texts {
		return false
	}
	m.Modify(t)
	m.Spend(len(items) / 4)
	switch {
	case texts:
		slices.SortFunc(items, func(a, b value.Value) int {
			m.Spend(1 + a.StrLen()/1024)
			return strings.Compare(a.Str(), b.Str())
		})
	case len(items) > 32:
		slices.SortFunc(items, func(a, b value.Value) int {
			m.Tick()
			return cmp.Compare(a.Int(), b.Int())
		})
	default:
		for i := range items {
			n := items[i].Int()
			for ; i > 0 && n < items[i-1].Int(); i-- {
				items[i].SetInt(items[i-1].Int())
			}
			items[i].SetInt(n)
		}
	}
	return true
}

// A sorter makes the comparisons of Lua's quicksort in the same order, since the
// place of ties shows in a script's answer. It keeps no slice of the table, which
// the order function may change.
type sorter struct {
	list
	order value.Value
}

func (s *sorter) less(a, b value.Value) bool {
	if !s.order.IsNil() {
		return s.m.First(s.m.Call(s.order, a, b)).Truthy()
	}
	s.m.Tick()
	return s.m.Compare(syntax.Lt, a, b)
}

// arrange swaps two items if they are out of order, and reports whether it did.
func (s *sorter) arrange(i, j int64) bool {
	a, b := s.get(i), s.get(j)
	if !s.less(b, a) {
		return false
	}
	s.set(i, b)
	s.set(j, a)
	return true
}

func (s *sorter) swap(i, j int64) {
	if t := s.t; s.m.Owns(t) && min(i, j) > 0 && max(i, j) <= int64(t.Length) {
		t.List[i], t.List[j] = t.List[j], t.List[i]
		return
	}
	a, b := s.get(i), s.get(j)
	s.set(i, b)
	s.set(j, a)
}

func (s *sorter) sort(low, high int64) {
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
func (s *sorter) partition(low, middle, high int64) int64 {
	const invalid = "invalid order function for sorting"
	pivot := s.get(middle)
	s.swap(middle, high-1)
	for i, j := low, high-1; ; s.swap(i, j) {
		for i++; s.less(s.get(i), pivot); i++ {
			if i > high || s.m.Lua54 && i == high-1 {
				s.m.Fail(invalid)
			}
		}
		for j--; s.less(pivot, s.get(j)); j-- {
			if j < low || s.m.Lua54 && j < i {
				s.m.Fail(invalid)
			}
		}
		if j < i {
			s.swap(high-1, i)
			return i
		}
	}
}
