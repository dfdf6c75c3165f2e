package rt

import (
	"unsafe"

	"github.com/sextant/sextant/lua/internal/syntax"
)

// A Function is a Lua closure or a Go function.
type Function struct {
	object
	Def    *syntax.Function // nil for a Go function
	Native *Native
	// Captures follow Def.Captures, with a cell for each boxed variable. A Go
	// function keeps here the values that it needs, so that they stay alive.
	Captures []Value
	// Each engine remembers here its own form of the function.
	Compiled, Interpreted unsafe.Pointer
}

// A Native is a function written in Go. It may serve many machines at once.
type Native struct {
	// Name is the full name, such as "math.floor", of a function of the library.
	// It is "" for a host's, which could otherwise pass for one.
	Name string
	// Call returns one value, or what Machine.Return gave it. It may change
	// args but not keep them.
	Call func(m *Machine, self *Function, args Args) Value

	// Unary or Binary, if set, is what Call does with exactly one or two
	// numbers, for compiled code to use directly. Call must then return one
	// number, whatever its arguments, or fail, and depend on nothing else.
	Unary  func(m *Machine, x float64) float64
	Binary func(m *Machine, x, y float64) float64
}

// Is reports whether n, which may be nil, is the library function of that name.
func (n *Native) Is(name string) bool { return n != nil && n.Name == name }

// NewNative returns a Go function that outlives every callback.
func NewNative(native *Native) Value { return (&Function{Native: native}).Value() }

// A Cell holds a variable that closures share and that changes.
type Cell struct {
	object
	// Loaded says that the cell was made outside any callback, so that the
	// call that declared it is over before a search begins.
	Loaded bool
	// Content is written through Machine.SetCell.
	Content Value
}

// SetCell assigns to a boxed variable.
func (m *Machine) SetCell(c *Cell, v Value) {
	if !c.young && !v.IsNumber() {
		v = m.Keep(v)
	}
	c.Content = v
}

// Return makes the result of a call that yields any number of values. They
// stay in m.Results until the next call.
func (m *Machine) Return(values ...Value) Value {
	if len(values) == 1 {
		return values[0]
	}
	m.Results = m.Results[:0]
	for _, v := range values { //nolint:staticcheck // quicker than a copy, for a few
		m.Results = append(m.Results, v)
	}
	return m.Many()
}

// Many is Return for values that are already in m.Results.
func (m *Machine) Many() Value {
	if len(m.Results) > 64 {
		m.checkCount(len(m.Results))
	}
	return Value{unsafe.Pointer(&otherMark), manyBits}
}

// MaxValues is the most arguments or results that a call can have.
const MaxValues = 250_000

func (m *Machine) checkCount(n int) {
	if n > MaxValues {
		m.Fail("more than %d values in one call", MaxValues)
	}
	m.Spend(n / 16)
}

// First returns the first value of a call's result, or nil.
func (m *Machine) First(result Value) Value {
	if !result.IsMany() {
		return result
	}
	if len(m.Results) == 0 {
		return Value{}
	}
	return m.Results[0]
}

// All returns the values of a call's result, in m.Results.
func (m *Machine) All(result Value) []Value {
	if !result.IsMany() {
		m.Results = append(m.Results[:0], result)
	}
	return m.Results
}

// maxNesting bounds calls from Go into Lua, as by sort or a metamethod.
const maxNesting = 200

// Call calls any value from Go, and returns one value or many.
func (m *Machine) Call(callee Value, args ...Value) Value {
	if m.nesting++; m.nesting > maxNesting {
		m.Fail("stack overflow")
	}
	m.Tick()
	site, base := m.Site, len(m.arguments)
	// The copy keeps args off the heap and within sight of audit.
	if !callee.IsFunction() {
		m.arguments = append(m.arguments, callee)
		callee = m.CallHandler(callee).Value()
	}
	m.arguments = append(m.arguments, args...)
	var result Value
	if f := callee.Function(); f.Native != nil {
		result = f.Native.Call(m, f, m.arguments[base:])
	} else {
		result = m.Engine.Call(f, m.arguments[base:])
	}
	m.Site, m.arguments = site, m.arguments[:base]
	m.nesting--
	return result
}

// CallHandler returns the __call metamethod of what is not a function.
func (m *Machine) CallHandler(v Value) *Function {
	handler := m.Metamethod(v, "__call")
	if !handler.IsFunction() {
		m.failOn("call", v, 0)
	}
	return handler.Function()
}
