package stdlib

import "github.com/sextant/sextant/lua/internal/value"

var helpers = []value.Native{
	{Name: "sextant.copy", Call: deepCopy},
	{Name: "sextant.equal", Call: deepEqual},
	{Name: "sextant.lines", Call: lines},
	{Name: "sextant.numbers", Call: numbers},
}

// newResult returns a table that audits count while a Go function fills it.
func newResult(m *value.Machine) *value.Table {
	t := m.NewTable()
	m.Results = append(m.Results[:0], t.Value())
	return t
}

func deepCopy(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	if v := anyArg(m, args, 0); !v.IsTable() {
		return v
	}
	return m.Copy(args[0].Table()).Value()
}

func deepEqual(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	return value.Bool(equal(m, anyArg(m, args, 0), anyArg(m, args, 1), 1))
}

func equal(m *value.Machine, a, b value.Value, depth int) bool {
	if same := value.RawEqual(a, b); same || !a.IsTable() || !b.IsTable() {
		return same
	}
	s, t := a.Table(), b.Table()
	if depth > value.MaxCopyDepth {
		m.Fail("the table contains itself, or is nested more than %d deep", value.MaxCopyDepth)
	}
	m.Spend(1 + (len(s.List)+len(t.List))/8)
	if s.Length != t.Length || s.Count() != t.Count() {
		return false
	}
	for i, v := range s.List {
		if !v.IsNil() && !equal(m, v, t.At(i), depth+1) {
			return false
		}
	}
	for slot, key := range s.Shape.Keys {
		if v := s.Fields[slot]; !v.IsNil() && !equal(m, v, t.GetString(key), depth+1) {
			return false
		}
	}
	if s.Hash == nil {
		return true
	}
	for _, e := range s.Hash.Entries {
		if m.Tick(); !e.Value.IsNil() && !equal(m, e.Value, t.Get(e.Key), depth+1) {
			return false
		}
	}
	return true
}

func lines(m *value.Machine, _ *value.Function, args value.Args) value.Value {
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

func numbers(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	s := m.StringArg(args, 0)
	list := newResult(m)
	for i := 0; i < len(s); {
		m.Tick()
		if end := numberEnd(m, s, i); end > i {
			n, ok := m.ParseNumber(s[i:end])
			if !ok {
				m.FailArg(0, "a number has %d digits, which is too many to read", end-i)
			}
			m.Append(list, n)
			i = end
		} else {
			i++
		}
	}
	return list.Value()
}

// numberEnd returns the end of the decimal number at s[from], or from if there is none.
func numberEnd(m *value.Machine, s string, from int) int {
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
