package value

import (
	"math"
)

// Args are the arguments of a Go function, counted from 0.
type Args []Value

// At returns an argument, or nil if there are too few.
func (a Args) At(i int) Value {
	if i < len(a) {
		return a[i]
	}
	return Value{}
}

// FailArg reports a bad argument, in Lua's words.
func (m *Machine) FailArg(i int, format string, args ...any) {
	name, problem := "?", sprintf(format, args)
	if site := m.where(1); site != nil && site.Callee != "" {
		if name = site.Callee; site.Method {
			if i--; i < 0 {
				m.Fail("calling '%s' on bad self (%s)", name, problem)
			}
		}
	} else if site == nil && m.Lua54 && m.CalledByGo != nil && m.CalledByGo.Name != "" {
		name = m.CalledByGo.Name
	}
	m.Fail("bad argument #%d to '%s' (%s)", i+1, name, problem)
}

// FailType reports an argument of the wrong type.
func (m *Machine) FailType(args Args, i int, want string) {
	got := "no value"
	if i < len(args) {
		got = m.TypeName(args[i])
	}
	m.FailArg(i, "%s expected, got %s", want, got)
}

// NumericArg returns an argument that is a number or spells one.
func (m *Machine) NumericArg(args Args, i int) Value {
	v, ok := m.ToNumber(args.At(i))
	if !ok {
		m.FailType(args, i, "number")
	}
	return v
}

// NumberArg is NumericArg as a float.
func (m *Machine) NumberArg(args Args, i int) float64 { return m.NumericArg(args, i).Number() }

// IntegerArg is NumericArg as an integer. Lua 5.4 refuses a fraction. Lua 5.1 cuts
// it toward zero, and holds the result to the range of an int32.
func (m *Machine) IntegerArg(args Args, i int) int64 {
	if i < len(args) && args[i].IsInt() && args[i].bits+math.MaxInt32 <= 2*math.MaxInt32 {
		return args[i].Int()
	}
	v := m.NumericArg(args, i)
	if m.Lua54 {
		n, whole := v.ToInt()
		if !whole {
			m.FailArg(i, "number has no integer representation")
		}
		return n
	}
	if n := v.Number(); n > -math.MaxInt32 {
		return int64(min(n, math.MaxInt32))
	}
	return -math.MaxInt32
}

// IntArg is IntegerArg held to the range of an int32.
func (m *Machine) IntArg(args Args, i int) int {
	if i < len(args) && args[i].IsInt() && args[i].bits+math.MaxInt32 <= 2*math.MaxInt32 {
		return int(args[i].Int())
	}
	return int(max(-math.MaxInt32, min(m.IntegerArg(args, i), math.MaxInt32)))
}

// OptionalInt is IntArg for an argument that may be nil.
func (m *Machine) OptionalInt(args Args, i, otherwise int) int {
	if args.At(i).IsNil() {
		return otherwise
	}
	return m.IntArg(args, i)
}

// StringArg returns an argument that is a string, or a number as text.
func (m *Machine) StringArg(args Args, i int) string {
	v := args.At(i)
	if v.IsString() {
		return v.Str()
	}
	if !v.IsNumber() {
		m.FailType(args, i, "string")
	}
	return m.Join(args[i:i+1], "").Str()
}

// TableArg returns an argument that is a table.
func (m *Machine) TableArg(args Args, i int) *Table {
	v := args.At(i)
	if !v.IsTable() {
		m.FailType(args, i, "table")
	}
	return v.Table()
}
