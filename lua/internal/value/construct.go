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
