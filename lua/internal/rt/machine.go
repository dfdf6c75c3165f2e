package rt

import (
	"fmt"
	"strings"

	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// A Machine is the world of one loaded script. It serves one goroutine.
//
// Its methods fail by panicking with a *syntax.Error, a Stop or a *Retry,
// which Recovered turns into errors. Scripts cannot catch any of them, and a
// Machine that has failed is not used again.
type Machine struct {
	// Site is the operation that compiled code last began.
	Site    *syntax.Site
	Engine  Engine
	Results []Value
	fuel    int

	Globals *Table
	// StringMeta is the metatable of all strings.
	StringMeta *Table
	// Registry holds what Go code must keep alive and have counted.
	Registry *Table
	// Engines are all that have run, whose stacks hold values.
	Engines []Engine
	// Buffer is free for a Go function to build text in, between calls into Lua.
	Buffer []byte
	// Unnamed is emit, while it has no use for the names of moves.
	Unnamed *Function

	env       *limit.Env
	nesting   int
	arguments []Value
	lastID    uint32
	nursery
	ledger
}

// An Engine runs Lua functions.
type Engine interface {
	Call(f *Function, args []Value) Value
	// Where returns the running operation at level 1, the call that led to it
	// at level 2, and so on, or nil.
	Where(level int) *syntax.Site
	// Roots visits the values on the stack.
	Roots(visit func(Value))
}

// New returns an empty machine, which needs an Attach, and an Engine to run code.
func New() *Machine {
	return &Machine{Globals: &Table{}, StringMeta: &Table{}, Registry: &Table{}}
}

// Env returns what the running search or load has lent the machine.
func (m *Machine) Env() *limit.Env { return m.env }

// A Stop carries an error that is not the script's own, such as a limit.
type Stop struct{ Err error }

// A Retry says that compiled code met something that it cannot do with
// certainty. The callback must be run again, on a newly loaded machine.
type Retry struct {
	Site   *syntax.Site
	Reason string
	// Field, if set, is a name that was wrongly taken for a constant: the code
	// may be compiled again without that belief.
	Field string
}

func (r *Retry) Error() string { return r.Reason }

// Recovered returns the error that a panic of a Machine stands for. Any other
// panic is a bug, or a host function's, and goes on.
func Recovered(r any) error {
	switch r := r.(type) {
	case *syntax.Error:
		return r
	case *Retry:
		return r
	case Stop:
		return r.Err
	}
	panic(r)
}

// Fail raises an error at the running operation.
func (m *Machine) Fail(format string, args ...any) {
	m.FailAt(1, fmt.Sprintf(format, args...))
}

// FailAt raises an error at a level of the call stack, or nowhere for level 0.
func (m *Machine) FailAt(level int, message string) {
	err := &syntax.Error{Message: strings.Clone(message)}
	if level > 0 && m.Engine != nil {
		err.Site = m.Engine.Where(level)
	}
	panic(err)
}

// failOn reports an operand of the wrong type, in Lua's words.
func (m *Machine) failOn(action string, v Value, operand int) {
	site := m.Engine.Where(1)
	if site != nil && operand >= 0 && operand < len(site.Operands) && site.Operands[operand] != "" {
		name := site.Operands[operand]
		m.Fail("attempt to %s %s (a %s value)%s", action, name, v.TypeName(), absence(name, v))
	}
	m.Fail("attempt to %s a %s value", action, v.TypeName())
}

// absence explains a name that other Luas have and the sandbox lacks.
func absence(operand string, v Value) string {
	name, global := strings.CutPrefix(strings.TrimSuffix(operand, "'"), "global '")
	if !global || !v.IsNil() {
		return ""
	}
	switch name {
	case "io", "os", "dofile", "loadfile", "package", "debug":
		return ": scripts have no files or processes; take input from a parameter, given as name=@path"
	case "pcall", "xpcall", "load", "loadstring", "coroutine", "setfenv", "getfenv", "collectgarbage", "utf8":
		return ": scripts have no " + name
	case "bit32":
		return ": write bit, as in bit.band(a, b)"
	}
	return ""
}

// pollEvery is small because one step may compare or hash a huge string.
const pollEvery = 200

// Tick counts one turn of a loop or one call, and stops a search that must end.
func (m *Machine) Tick() {
	if m.fuel--; m.fuel < 0 {
		m.Poll()
	}
}

// Spend counts n ticks, each worth some tens of nanoseconds.
func (m *Machine) Spend(n int) {
	if m.fuel -= n; m.fuel < 0 {
		m.Poll()
	}
}

// Poll stops a search that must end.
//
//go:noinline
func (m *Machine) Poll() {
	m.fuel = pollEvery
	if err := m.env.Interrupted(); err != nil {
		panic(Stop{err})
	}
}

// pace is how many items are copied between polls.
const pace = 1 << 18

// appendPaced is append into room that is already there. Copying to fresh memory is
// slow enough that a large copy must be interruptible.
func appendPaced[T any](m *Machine, to, from []T) []T {
	for ; len(from) > pace; from = from[pace:] {
		to = append(to, from[:pace]...)
		m.Poll()
	}
	return append(to, from...)
}
