package value

import (
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// A Machine is the world of one loaded script. It serves one goroutine.
//
// Its methods fail by panicking: with an *Exception, which a script can catch, or
// with a Stop, which it cannot. Recovered turns both into errors.
type Machine struct {
	// Fuel is how many ticks are left until the next Poll.
	Fuel int
	pools
	// Lua54 says which dialect the script is in. It is set before any value is made.
	Lua54  bool
	loaded bool
	shapes shapes

	Engine  Engine
	Results []Value
	// Arguments is a stack for the arguments of calls that are being set up.
	Arguments []Value
	// CalledByGo is the last Go function that another one called, such as pcall.
	CalledByGo *Native
	// Running is the running coroutine, or nil.
	Running *Coroutine

	Globals *Table
	// StringMeta is the metatable of all strings.
	StringMeta *Table
	// Registry holds what Go code must keep alive and have counted.
	Registry *Table
	// Buffer is free for a Go function to build text in, between calls into Lua.
	Buffer []byte
	// Unnamed is emit, while it has no use for the names of moves.
	Unnamed *Function
	Effects Effects
	// Sample, if not nil, is called at each Poll, where Engine.Where is up to date.
	Sample func()
	// Inner, if not nil, returns why the search that the script itself is making must end.
	Inner func() error
	// Rounded, if not nil, is told of text that loses digits as it is read as a number.
	Rounded func(text string)
	// Polls counts the calls of Poll, which measure work in a way that every run repeats.
	Polls int

	env      *limit.Env
	haste    int // how many ticks sooner than usual polls come
	lastID   uint32
	asLoaded baseline
	promoted []Value // objects whose contents have yet to be promoted
	pins
	account
}

// An Engine runs Lua functions.
type Engine interface {
	// Call calls a value with Machine.Arguments from base on, and pops them.
	Call(callee Value, base int) Value
	// TryCall is a quicker Call, which is ok only for some Lua functions that have
	// no "...", and so cannot tell a missing argument from nil.
	TryCall(callee, a, b Value) (result Value, ok bool)
	// Where returns the running operation at level 1, the call that led to it
	// at level 2, and so on. It is nil for a level that is in Go.
	Where(level int) *syntax.Site
	// Roots visits the values on the stacks of the calls in progress, and returns
	// the bytes of those stacks and of the code.
	Roots(visit func([]Value)) int
	// Deoptimize gives up every assumption that compiled code has made.
	Deoptimize()
	// Shrink, between calls, gives up the room that the stack has gained. It returns
	// the bytes of the stack and the code.
	Shrink() int

	// NewThread serves Machine.NewCoroutine.
	NewThread(f *Function) Thread
	// Resume runs a coroutine, which must be Suspended, until it yields or returns
	// one value or many, or fails. Machine.Raise passes a failure on.
	Resume(c *Coroutine, args []Value) (result Value, failure *Exception)
	// CloseCoroutine is coroutine.close for one that is Suspended or Dead. It
	// returns what the coroutine or a __close failed with, or nil.
	CloseCoroutine(c *Coroutine) *Exception
	// CanYield is coroutine.isyieldable.
	CanYield() bool
}

// New returns an empty machine. It needs an Attach, and an Engine to run code.
func New() *Machine {
	m := new(Machine)
	m.Init()
	return m
}

// Init is New for a Machine that is part of something larger.
func (m *Machine) Init() {
	empty := &Shape{indexSlot: -1, newIndexSlot: -1}
	m.shapes = shapes{empty: empty, bySignature: map[string]*Shape{"": empty}}
	m.shapes.names = append(m.shapes.names, eventNames)
	m.Globals, m.StringMeta, m.Registry = &Table{Shape: empty}, &Table{Shape: empty}, &Table{Shape: empty}
	m.pinned = map[*Table][]Value{}
}

// eventNames lets the strings' metatable have a shape before any source is read.
var eventNames = map[string]string{"__index": "__index"}

// Env returns what the running search or load has lent the machine.
func (m *Machine) Env() *limit.Env { return m.env }

// Polls are pollEvery ticks apart. One step may compare or hash a whole string, so
// they come sooner if that many of the longest would be over bytesPerPoll.
const pollEvery, bytesPerPoll = 200, 64 << 20

// Tick counts one turn of a loop or one call, and stops a search that must end.
func (m *Machine) Tick() {
	if m.Fuel--; m.Fuel < 0 {
		m.Poll()
	}
}

// TickBetweenSteps is Tick for the engine; see PollBetweenSteps.
func (m *Machine) TickBetweenSteps() {
	if m.Fuel--; m.Fuel < 0 {
		m.PollBetweenSteps()
	}
}

// Spend counts n ticks, each worth some tens of nanoseconds.
func (m *Machine) Spend(n int) {
	if m.Fuel -= n; m.Fuel < 0 {
		m.Poll()
	}
}

// Poll stops a search that must end.
//
//go:noinline
func (m *Machine) Poll() {
	if m.Sample != nil {
		m.Sample() // first, since it spends fuel
	}
	m.Fuel, m.Polls = pollEvery-m.haste, m.Polls+1
	if err := m.env.Interrupted(); err != nil {
		panic(Stop{err})
	}
	if m.Inner != nil && m.Inner() != nil {
		m.Fuel = 0 // so that the next PollBetweenSteps is not missed
	}
}

// PollBetweenSteps is Poll where no value is half made. Only there does an inner
// search end, for the script goes on after that.
//
//go:noinline
func (m *Machine) PollBetweenSteps() {
	if m.Poll(); m.Fuel == 0 {
		panic(Stop{m.Inner()})
	}
}
