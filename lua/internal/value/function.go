package value

import (
	"unsafe"

	"github.com/sextant/sextant/lua/internal/syntax"
)

// A Function is a Lua closure or a Go function.
type Function struct {
	object
	// Code is where the engine keeps its own form of the function.
	Code   unsafe.Pointer
	Native *Native
	// Captures follow Def.Captures, with a cell for each boxed variable. A Go
	// function keeps here the values that it needs, so that they stay alive.
	Captures []Value
	Def      *syntax.Function // nil for a Go function
}

// A Native is a function written in Go. It may serve many machines at once.
type Native struct {
	// Name is the full name, such as "math.floor", of a function of the library.
	// It is "" for a host's, which could otherwise pass for one. The compiler does
	// the common cases of some functions itself, and knows them by this name.
	Name string
	// Call returns one value, or what Machine.Return gave it. It may change args
	// but not keep them. They stay in place while it calls Lua.
	//
	// It is nil for "pcall", "xpcall" and "coroutine.yield", which the engine runs.
	Call func(m *Machine, self *Function, args Args) Value
	// Pure says that, given numbers, Call returns one number or fails, and depends
	// on nothing else.
	Pure bool
	// Holds is what Go keeps for a function from Machine.NewHolder, or nil.
	Holds Holding
}

// A Holding is Go data that counts as a script's memory while the script can reach it.
type Holding interface{ Size() int }

// NewHolder returns a Go function that belongs to the running callback. It is not
// pooled, so that what it holds is freed with it.
func (m *Machine) NewHolder(native *Native) *Function {
	m.Charge(int(unsafe.Sizeof(Function{}) + unsafe.Sizeof(*native)))
	return &Function{object: object{level: m.level, owner: m.level}, Native: native}
}

// Is reports whether n, which may be nil, is the library function of that name.
func (n *Native) Is(name string) bool { return n != nil && n.Name == name }

// NewNative returns a Go function that outlives every callback.
func NewNative(native *Native) Value { return (&Function{Native: native}).Value() }

// A Cell holds a variable that closures share and that changes.
type Cell struct {
	object
	// Content is written through Machine.SetCell.
	Content Value

	topLevel bool // it was made while loading, outside any coroutine or callback
}

// Settled reports whether the call that declared a variable is certain to be over.
func (m *Machine) Settled(c *Cell) bool { return m.loaded && c.topLevel && c.level == 0 }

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
		m.checkCount()
	}
	return Value{unsafe.Pointer(&marks.other), manyBits}
}

// MaxValues is the most arguments or results that a call can have.
const MaxValues = 250_000

func (m *Machine) checkCount() {
	if len(m.Results) > MaxValues {
		m.Abort("more than %d values in one call", MaxValues)
	}
	m.Spend(len(m.Results) / 16)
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

// Call calls any value from Go, and returns one value or many. A coroutine cannot
// yield across it.
func (m *Machine) Call(callee Value, args ...Value) Value {
	if len(args) <= 2 {
		if result, ok := m.Engine.TryCall(callee, Args(args).At(0), Args(args).At(1)); ok {
			return result
		}
	}
	// The copy keeps args off the heap and within sight of audits.
	base := len(m.Arguments)
	for _, v := range args { //nolint:staticcheck // quicker than a copy, for a few
		m.Arguments = append(m.Arguments, v)
	}
	return m.Engine.Call(callee, base)
}

// A Coroutine is a call that can be suspended. It is no goroutine: its frames are
// data, so one that is abandoned is garbage like any other.
type Coroutine struct {
	object
	Status Status
	Thread Thread
}

// A Thread is the engine's part of a coroutine.
type Thread interface {
	// Roots visits the values on the stack, which visit may replace with equal ones.
	Roots(visit func([]Value))
	// Size returns the bytes of the stack.
	Size() int
}

// A Status is what coroutine.status says.
type Status uint8

// The statuses. A coroutine is Normal while one that it resumed is running.
const (
	Suspended Status = iota
	Running
	Normal
	Dead
)

func (s Status) String() string { return [...]string{"suspended", "running", "normal", "dead"}[s] }

// NewCoroutine is coroutine.create.
func (m *Machine) NewCoroutine(f *Function) *Coroutine {
	c := &Coroutine{object: object{level: m.level, owner: m.level}, Thread: m.Engine.NewThread(f)}
	m.Charge(c.Thread.Size())
	return c
}

// Suspend promotes what a coroutine that is older than the running callback holds,
// as it stops running.
func (m *Machine) Suspend(c *Coroutine) {
	if c.level != m.level {
		c.Thread.Roots(func(values []Value) {
			m.Fuel -= len(values) / 16 // and no poll, which would find no call running
			for i, v := range values {
				values[i] = m.promote(v, c.level)
			}
		})
	}
}
