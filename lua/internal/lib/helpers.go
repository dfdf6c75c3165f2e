package lib

import "github.com/sextant/sextant/lua/internal/rt"

var helpers = []rt.Native{
	{Name: "sextant.copy", Call: deepCopy},
	{Name: "sextant.equal", Call: deepEqual},
	{Name: "sextant.lines", Call: lines},
	{Name: "sextant.numbers", Call: numbers},
}

// maxDepth bounds the tables that copy and equal walk, and so catches cycles.
const maxDepth = 1000

func descend(m *rt.Machine, t *rt.Table, depth int) {
	if depth > maxDepth {
		m.Fail("the table contains itself, or is nested more than %d deep", maxDepth)
	}
	m.Spend(1 + (len(t.List)+len(t.Entries))/8)
}

// newResult returns a table that audits count while a Go function fills it.
func newResult(m *rt.Machine) *rt.Table {
	t := m.NewTable()
	m.Results = append(m.Results[:0], t.Value())
	return t
}

func deepCopy(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	v := anyArg(m, args, 0)
	if !v.IsTable() {
		return v
	}
	t := newResult(m)
	copyInto(m, t, v.Table(), 1)
	return t.Value()
}

func copyInto(m *rt.Machine, to, from *rt.Table, depth int) {
	descend(m, from, depth)
	m.SetMeta(to, from.Meta)
	// An inner table is stored before it is filled, for audits to find it.
	store := func(key, v rt.Value) {
		m.Tick()
		if v.IsTable() {
			inner := m.NewTable()
			m.Set(to, key, inner.Value())
			copyInto(m, inner, v.Table(), depth+1)
		} else if !v.IsNil() {
			m.Set(to, key, v)
		}
	}
	n := from.Length
	items := m.Items(to, n)
	for i, v := range from.Items() {
		if v.IsTable() {
			v = m.NewTable().Value()
		}
		items[i] = m.Own(to, v)
	}
	for i, v := range from.List {
		if i == 0 || i > n {
			store(rt.Int(i), v)
		} else if v.IsTable() {
			copyInto(m, to.List[i].Table(), v.Table(), depth+1)
		}
	}
	for _, e := range from.Entries {
		store(e.Key, e.Value)
	}
}

func deepEqual(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	return rt.Bool(equal(m, anyArg(m, args, 0), anyArg(m, args, 1), 1))
}

func equal(m *rt.Machine, a, b rt.Value, depth int) bool {
	if same := rt.RawEqual(a, b); same || !a.IsTable() || !b.IsTable() {
		return same
	}
	s, t := a.Table(), b.Table()
	descend(m, s, depth)
	if s.Length != t.Length || size(s) != size(t) {
		return false
	}
	for i, v := range s.List {
		if !v.IsNil() && !equal(m, v, t.At(i), depth+1) {
			return false
		}
	}
	for _, e := range s.Entries {
		if m.Tick(); !e.Value.IsNil() && !equal(m, e.Value, t.Get(e.Key), depth+1) {
			return false
		}
	}
	return true
}

// size returns how many keys a table has.
func size(t *rt.Table) (n int) {
	for _, v := range t.List {
		if !v.IsNil() {
			n++
		}
	}
	for _, e := range t.Entries {
		if !e.Value.IsNil() {
			n++
		}
	}
	return n
}

func lines(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	s := m.StringArg(args, 0)
	list := newResult(m)
	for i := 0; i < len(s); i++ {
		from := i
		for ; i < len(s) && s[i] != '\n' && s[i] != '\r'; i++ {
			pace(m, i)
		}
		m.Tick()
		m.Append(list, m.Substring(s, from, i))
		if i+1 < len(s) && s[i:i+2] == "\r\n" {
			i++
		}
	}
	return list.Value()
}

func numbers(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	s := m.StringArg(args, 0)
	list := newResult(m)
	for i := 0; i < len(s); {
		m.Tick()
		if end := numberEnd(m, s, i); end > i {
			n, _ := rt.ParseNumber(s[i:end])
			m.Append(list, rt.Number(n))
			i = end
		} else {
			i++
		}
	}
	return list.Value()
}

// numberEnd returns the end of the decimal number at s[from], or from if there is none.
func numberEnd(m *rt.Machine, s string, from int) int {
	// digits returns the end of the digits at i, or otherwise if there are none.
	digits := func(i, otherwise int) int {
		for ; i < len(s) && is(s[i], decimal); i++ {
			pace(m, i)
			otherwise = i + 1
		}
		return otherwise
	}
	// In "1-5", "a-5" and "1..5" the mark only separates.
	joined := from > 0 && (is(s[from-1], letter|decimal) || s[from-1] == '.')
	if joined && !is(s[from], decimal) {
		return from
	}
	i := from
	if s[i] == '-' {
		i++
	}
	end := digits(i, from)
	if i = max(i, end); i < len(s) && s[i] == '.' {
		end = digits(i+1, end)
	}
	if i = end + 1; end > from && i < len(s) && s[end]|0x20 == 'e' {
		if s[i] == '-' || s[i] == '+' {
			i++
		}
		end = digits(i, end)
	}
	return end
}
