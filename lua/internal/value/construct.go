package value

import (
	"slices"

	"github.com/sextant/sextant/lua/internal/syntax"
)

// Literal returns the value of an expression that is a syntax.Literal.
func (m *Machine) Literal(e syntax.Expr) Value {
	switch e := e.(type) {
	case syntax.Bool:
		return Bool(bool(e))
	case syntax.Number:
		return m.Number(float64(e))
	case syntax.Integer:
		return Integer(int64(e))
	case syntax.String:
		if len(e) == 1 {
			return Char(e[0])
		}
		return String(string(e))
	case *syntax.Table:
		return m.Construct(e, nil)
	}
	return Value{}
}

// Lua 5.1 stores the items of a constructor this many at a time, over any
// field with the same key that came in between.
const itemsAtOnce = 50

// Construct runs a table constructor, given the values of its operands.
func (m *Machine) Construct(def *syntax.Table, operands []Value) Value {
	take := func(e syntax.Expr) (v Value) {
		if syntax.Literal(e) {
			return m.Literal(e)
		}
		v, operands = operands[0], operands[1:]
		return v
	}
	t, items := m.NewTable(), 0
	for _, field := range def.Fields {
		m.Tick()
		switch {
		case field.Key != nil:
			key, v := take(field.Key), take(field.Value)
			if i, whole := key.ToInt(); !whole || i > int64(items) || i <= int64(items-items%itemsAtOnce) {
				m.Set(t, key, v)
			}
		case syntax.Open(field.Value):
			for i, v := range operands {
				m.SetAt(t, items+i+1, v)
			}
		default:
			items++
			m.SetAt(t, items, take(field.Value))
		}
	}
	return t.Value()
}

// List runs a constructor that has only items.
func (m *Machine) List(items []Value) *Table {
	if !slices.Contains(items, Value{}) {
		return m.Tuple(items)
	}
	t := m.NewTable()
	for i, v := range items {
		m.SetAt(t, i+1, v)
	}
	return t
}

// Tuple keeps values, nil among them, where an audit can see them. Only Items
// may be used on the result, which no script may be given.
func (m *Machine) Tuple(values []Value) *Table {
	t, items := m.NewList(len(values))
	copy(items, values)
	return t
}

// Closure returns a Lua function that captures nothing, such as a file's Main.
func (m *Machine) Closure(def *syntax.Function) *Function {
	f := m.NewFunction(0)
	f.Def = def
	return f
}

// MaxCopyDepth bounds the tables that Copy walks, and so catches cycles.
const MaxCopyDepth = 1000

// Copy is sextant.copy: it copies a table and the tables that are values in it, and
// shares their keys and metatables.
func (m *Machine) Copy(from *Table) *Table {
	to := m.NewTable()
	m.Results = append(m.Results[:0], to.Value()) // for audits to find
	m.copyInto(to, from, 1)
	return to
}

func (m *Machine) copyInto(to, from *Table, depth int) {
	if depth > MaxCopyDepth {
		m.Fail("the table contains itself, or is nested more than %d deep", MaxCopyDepth)
	}
	m.Spend(1 + len(from.List)/8)
	to.Meta = from.Meta
	if n := len(from.List); n > 1 || n == 1 && !from.List[0].IsNil() {
		if n > cap(to.List) {
			m.growList(to, n)
		}
		to.List, to.Length = to.List[:n], from.Length
		m.copyValues(to.List, from.List, depth)
	}
	if n := len(from.Shape.Keys); n > 0 {
		m.copyValues(m.Fields(to, from.Shape), from.Fields[:n], depth)
	}
	if h := from.Hash; h != nil && h.live > 0 {
		m.copyHash(to, h)
		if from.Shape == dictionary {
			to.Shape = dictionary
		}
		for i := range to.Hash.Entries {
			if v := &to.Hash.Entries[i].Value; v.IsTable() {
				m.copyTable(v, depth)
			}
		}
	}
}

func (m *Machine) copyValues(to, from []Value, depth int) {
	to = to[:len(from)]
	for i, v := range from {
		if to[i] = v; v.IsTable() {
			m.copyTable(&to[i], depth)
		}
	}
}

// copyTable replaces a table by its copy, which is stored before it is filled, for
// audits to find it.
func (m *Machine) copyTable(v *Value, depth int) {
	from, to := v.Table(), m.NewTable()
	*v = to.Value()
	m.copyInto(to, from, depth+1)
}

func (m *Machine) copyHash(t *Table, from *Hash) {
	m.addHash(t)
	h := t.Hash
	if len(from.Entries) > cap(h.Entries) {
		m.growEntries(h, len(from.Entries))
	}
	if len(from.index) > cap(h.index) {
		m.Charge(4 * len(from.index))
	}
	m.Spend(len(from.Entries) / 8)
	h.Entries, h.index = appendPaced(m, h.Entries, from.Entries), append(h.index[:0], from.index...)
	h.shift, h.live, h.whole, h.sorted = from.shift, from.live, from.whole, from.sorted
}
