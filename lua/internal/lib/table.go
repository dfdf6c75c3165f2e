package lib

import (
	"slices"

	"github.com/sextant/sextant/lua/internal/rt"
)

var tableFunctions = []rt.Native{
	{Name: "table.concat", Call: concat},
	{Name: "table.getn", Call: getn},
	{Name: "table.insert", Call: insert},
	{Name: "table.maxn", Call: maxn},
	{Name: "table.remove", Call: remove},
	{Name: "table.sort", Call: sort},
}

func concat(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	separator := optionalString(m, args, 1, "")
	t := m.TableArg(args, 0)
	from, to := m.OptionalInt(args, 2, 1), m.OptionalInt(args, 3, t.Length)
	if from > to {
		return rt.String("")
	}
	if from >= 0 && to < len(t.List) {
		parts := t.List[from : to+1]
		if !slices.ContainsFunc(parts, func(v rt.Value) bool { return !v.Joinable() }) {
			return m.Join(parts, separator)
		}
	}
	out := newText(m)
	for i := from; ; i++ {
		m.Tick()
		v := t.At(i)
		if !v.Joinable() {
			m.Fail("invalid value (%s) at index %d in table for 'concat'", v.TypeName(), i)
		}
		if out.addValue(v); i == to {
			return out.finish()
		}
		out.add(separator)
	}
}

func getn(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	return rt.Int(m.TableArg(args, 0).Length)
}

func maxn(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	largest := 0.0
	for key := range m.Pairs(m.TableArg(args, 0)) {
		if key.IsNumber() {
			largest = max(largest, key.Number())
		}
	}
	return rt.Number(largest)
}

func insert(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	t := m.TableArg(args, 0)
	switch len(args) {
	case 2:
		m.Append(t, args[1])
	case 3:
		insertAt(m, t, m.IntArg(args, 1), args[2])
	default:
		m.Fail("wrong number of arguments to 'insert'")
	}
	return m.Return()
}

func insertAt(m *rt.Machine, t *rt.Table, at int, v rt.Value) {
	if n := t.Length; 1 <= at && at <= n {
		m.Append(t, t.List[n])
		copy(t.List[at+1:n+1], t.List[at:n])
		m.Spend((n - at) / 16)
	} else {
		for i := n + 1; i > at; i-- {
			m.Tick()
			m.SetAt(t, i, t.At(i-1))
		}
	}
	m.SetAt(t, at, v)
}

func remove(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	t := m.TableArg(args, 0)
	n := t.Length
	at := m.OptionalInt(args, 1, n)
	if at < 1 || at > n {
		return m.Return()
	}
	v := t.List[at]
	if at < n {
		copy(t.List[at:n], t.List[at+1:n+1])
		m.Spend((n - at) / 16)
	}
	m.SetAt(t, n, rt.Value{})
	return v
}
