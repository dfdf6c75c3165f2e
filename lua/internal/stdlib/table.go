package stdlib

import (
	"math"
	"slices"

	"github.com/sextant/sextant/lua/internal/value"
)

var tableFunctions = []value.Native{
	{Name: "table.concat", Call: concat},
	{Name: "table.insert", Call: insert},
	{Name: "table.move", Call: move},
	{Name: "table.pack", Call: packTable},
	{Name: "table.remove", Call: remove},
	{Name: "table.sort", Call: sort},
	{Name: "table.unpack", Call: unpack},
}

var tableFunctions51 = []value.Native{
	{Name: "table.getn", Call: getn},
	{Name: "table.maxn", Call: maxn},
}

// A list is a table as these functions see it. In Lua 5.4 they heed its metamethods.
type list struct {
	m *value.Machine
	t *value.Table
	// raw says that it has none to heed.
	raw bool
}

func listArg(m *value.Machine, args value.Args, i int) list {
	t := m.TableArg(args, i)
	return list{m, t, t.Meta == nil || !m.Lua54}
}

func (l list) length() int64 {
	if l.raw {
		return int64(l.t.Length)
	}
	v, _ := l.m.ToNumber(l.m.Len(l.t.Value()))
	n, ok := v.ToInt()
	if !ok {
		l.m.Fail("object length is not an integer")
	}
	return n
}

func (l list) get(i int64) value.Value {
	if v := l.t.GetInt(i); l.raw || !v.IsNil() {
		return v
	}
	return l.m.Index(l.t.Value(), value.Integer(i))
}

func (l list) set(i int64, v value.Value) {
	if l.raw {
		l.m.SetInt(l.t, i, v)
	} else {
		l.m.Store(l.t.Value(), value.Integer(i), v)
	}
}

// span returns the items of a range that is not empty, in place, or nil if they
// must be fetched one by one.
func (l list) span(from, to int64) []value.Value {
	if from < 0 || to >= int64(len(l.t.List)) || !l.raw && (from == 0 || to > int64(l.t.Length)) {
		return nil
	}
	return l.t.List[from : to+1]
}

func concat(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	if m.Lua54 { // the dialects check their arguments in different orders
		m.TableArg(args, 0)
	}
	separator, l := optionalString(m, args, 1, ""), listArg(m, args, 0)
	from, to := int64(1), l.length()
	if len(args) > 2 {
		from, to = optionalInteger(m, args, 2, from), optionalInteger(m, args, 3, to)
	}
	if from > to {
		return value.String("")
	}
	if parts := l.span(from, to); parts != nil {
		if joined, ok := m.JoinQuickly(parts, separator); ok {
			return joined
		}
		if !slices.ContainsFunc(parts, func(v value.Value) bool { return !v.Joinable() }) {
			return m.Join(parts, separator)
		}
	}
	out := newText(m)
	for i := from; ; i++ {
		m.Tick()
		out.lend()
		v := l.get(i)
		out.reclaim()
		if !v.Joinable() {
			m.Fail("invalid value (%s) at index %d in table for 'concat'", v.TypeName(), i)
		}
		if out.addValue(v); i == to {
			return out.finish()
		}
		out.add(separator)
	}
}

func insert(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	l := listArg(m, args, 0)
	switch {
	case len(args) == 2 && l.raw:
		m.Append(l.t, args[1])
	case len(args) == 2:
		l.set(l.length()+1, args[1])
	case len(args) == 3:
		l.insert(l.length(), m.IntegerArg(args, 1), args[2])
	default:
		m.Fail("wrong number of arguments to 'insert'")
	}
	return m.Return()
}

func (l list) insert(n, at int64, v value.Value) {
	m, t := l.m, l.t
	switch {
	case m.Lua54 && uint64(at-1) >= uint64(n+1):
		m.FailArg(1, "position out of bounds")
	case l.raw && 1 <= at && at <= n:
		m.Append(t, t.List[n])
		copy(t.List[at+1:n+1], t.List[at:n])
		m.Spend(int(n-at) / 16)
	default:
		for i := n + 1; i > at; i-- {
			m.Tick()
			l.set(i, l.get(i-1))
		}
	}
	l.set(at, v)
}

func remove(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	l := listArg(m, args, 0)
	t, n := l.t, l.length()
	at := optionalInteger(m, args, 1, n)
	switch {
	case l.raw && 1 <= at && at <= n:
		m.Modify(t)
		return m.Remove(t, int(at))
	case !m.Lua54:
		return m.Return()
	case at != n && uint64(at-1) > uint64(n):
		m.FailArg(0, "position out of bounds")
	}
	v := l.get(at)
	for ; at < n; at++ {
		m.Tick()
		l.set(at, l.get(at+1))
	}
	l.set(at, value.Value{})
	return v
}

func move(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	first, last, at := m.IntegerArg(args, 1), m.IntegerArg(args, 2), m.IntegerArg(args, 3)
	from := listArg(m, args, 0)
	to := from
	if !args.At(4).IsNil() {
		to = listArg(m, args, 4)
	}
	if last < first {
		return to.t.Value()
	}
	if first <= 0 && last >= math.MaxInt64+first {
		m.FailArg(2, "too many elements to move")
	}
	n := last - first + 1
	if at > math.MaxInt64-n+1 {
		m.FailArg(3, "destination wrap around")
	}
	i, step := int64(0), int64(1)
	if first < at && at <= last && m.Equal(from.t.Value(), to.t.Value()) {
		i, step = n-1, -1
	}
	for ; 0 <= i && i < n; i += step {
		m.Tick()
		to.set(at+i, from.get(first+i))
	}
	return to.t.Value()
}

func packTable(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	t := m.List(args)
	m.SetField(t, "n", value.Int(len(args)))
	return t.Value()
}

func unpack(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	l := listArg(m, args, 0)
	if len(args) == 1 && l.raw && l.t.Length < value.MaxValues {
		return m.Return(l.t.Items()...)
	}
	from, to := optionalInteger(m, args, 1, 1), optionalInteger(m, args, 2, 0)
	if args.At(2).IsNil() {
		to = l.length()
	}
	if from > to {
		return m.Return()
	}
	if uint64(to-from) >= value.MaxValues {
		m.Fail("too many results to unpack")
	}
	if items := l.span(from, to); items != nil {
		return m.Return(items...)
	}
	// A metamethod would overwrite m.Results, so the items wait among the arguments.
	base := len(m.Arguments)
	for i := range to - from + 1 {
		m.Tick()
		v := l.get(from + i)
		m.Arguments = append(m.Arguments, v)
	}
	result := m.Return(m.Arguments[base:]...)
	m.Arguments = m.Arguments[:base]
	return result
}

func getn(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	return value.Int(m.TableArg(args, 0).Length)
}

func maxn(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	largest := 0.0
	for key := range m.Pairs(m.TableArg(args, 0)) {
		if key.IsNumber() {
			largest = max(largest, key.Number())
		}
	}
	return m.Number(largest)
}
