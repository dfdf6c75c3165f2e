// Package compile runs callbacks after their script has loaded.
//
// By then most names stand for values that will never change. Each function is
// compiled on its first call, with those values as constants and with small
// helpers inlined, into instructions that point straight at their operands. An
// instruction does the common case itself and leaves the rest to package rt, as
// the interpreter does, so both give the same results and errors.
//
// Where the code cannot be sure of that it raises an rt.Retry.
package compile

import (
	"unsafe"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

const (
	// maxDepth is below the interpreter's limit by more than inlining and calls
	// from Go can hide, so that only the interpreter reports a stack overflow.
	maxDepth = 16_000
	// maxStack bounds the values that recursion sets aside.
	maxStack = 1 << 20
	// maxVariants is how many closures of one function get code of their own.
	maxVariants = 64
	// Past ampleCode bytes, nothing is compiled twice for the sake of speed.
	ampleCode = 8 << 20
)

// An Engine is the compiled code of one machine.
type Engine struct {
	m *rt.Machine
	// steady reports whether a field may be taken for a constant.
	steady    func(t *rt.Table, name string) bool
	units     []*unit
	general   map[*syntax.Function]*unit
	variants  map[*syntax.Function]int
	constants map[rt.Value]*rt.Value
	size      int // bytes of code

	// stack holds the arguments of calls, and the slots of interrupted units.
	stack []rt.Value
	depth int
}

// A unit is the code of a function. Its variables have fixed addresses, so a
// call made while it is running first sets their values aside.
type unit struct {
	def *syntax.Function
	// known has the captures that are constants, and nil for the others.
	known []*binding

	code     []instruction // nil until the first call
	slots    []*rt.Value   // the parameters come first
	captures []capture
	rest     []rt.Value // the values of "...", which lie in the caller's arguments
	running  bool
}

// A capture is copied from a closure into a slot on each call.
type capture struct {
	index int
	slot  *rt.Value
}

// New adds a compiler to a machine. It takes a field of a constant table for a
// constant if steady approves.
func New(m *rt.Machine, steady func(t *rt.Table, name string) bool) *Engine {
	e := &Engine{
		m: m, steady: steady, general: map[*syntax.Function]*unit{},
		variants: map[*syntax.Function]int{}, constants: map[rt.Value]*rt.Value{},
	}
	m.Engines = append(m.Engines, e)
	return e
}

// Call implements rt.Engine.
func (e *Engine) Call(f *rt.Function, args []rt.Value) rt.Value {
	u := (*unit)(f.Compiled)
	if u == nil {
		u = e.unitOf(f)
		f.Compiled = unsafe.Pointer(u)
	}
	if u.code == nil {
		e.compile(u)
	}
	if u.running {
		return e.reenter(u, f, args)
	}
	params := u.slots[:len(u.def.Params)]
	for i, slot := range params {
		*slot = rt.Args(args).At(i)
	}
	for _, c := range u.captures {
		*c.slot = f.Captures[c.index]
	}
	if u.def.Vararg {
		u.rest = args[min(len(params), len(args)):]
	}
	u.running = true
	result := run(e.m, &u.code[0])
	u.running = false
	return result
}

func (e *Engine) reenter(u *unit, f *rt.Function, args []rt.Value) rt.Value {
	base, rest := e.push(u.slots), u.rest
	u.running = false
	result := e.Call(f, args)
	u.running, u.rest = true, rest
	for i, v := range e.stack[base:] {
		*u.slots[i] = v
	}
	e.stack = e.stack[:base]
	return result
}

// push puts values on the stack, and returns where they begin.
func (e *Engine) push(values []*rt.Value) (base int) {
	base = len(e.stack)
	if base+len(values) > cap(e.stack) {
		e.grow(len(values))
	}
	e.stack = e.stack[:base+len(values)]
	room := e.stack[base:]
	for i, p := range values {
		room[i] = *p
	}
	return base
}

// pushAll adds every value of a call's result to the stack.
func (e *Engine) pushAll(result rt.Value) {
	values := e.m.All(result)
	if len(e.stack)+len(values) > cap(e.stack) {
		e.grow(len(values))
	}
	for _, v := range values { //nolint:staticcheck // quicker than a copy, for a few
		e.stack = append(e.stack, v)
	}
}

func (e *Engine) grow(n int) {
	if len(e.stack)+n > maxStack {
		e.tooDeep()
	}
	size := 2 * (len(e.stack) + n)
	e.hold((size - cap(e.stack)) * int(unsafe.Sizeof(rt.Value{})))
	e.stack = append(make([]rt.Value, 0, size), e.stack...)
}

func (e *Engine) tooDeep() {
	panic(&rt.Retry{Site: e.m.Site, Reason: "calls nest too deep for compiled code"})
}

// hold charges for memory that lasts as long as the machine.
func (e *Engine) hold(bytes int) {
	e.m.Charge(bytes)
	e.m.Held += bytes
}

// unitOf returns code for a closure that compiled code did not make.
func (e *Engine) unitOf(f *rt.Function) *unit {
	if !f.Young() && e.variants[f.Def] < maxVariants && e.size < ampleCode {
		e.variants[f.Def]++
		return &unit{def: f.Def, known: e.captured(f)}
	}
	if e.general[f.Def] == nil {
		e.general[f.Def] = &unit{def: f.Def, known: make([]*binding, len(f.Captures))}
	}
	return e.general[f.Def]
}

// Where implements rt.Engine.
func (e *Engine) Where(level int) *syntax.Site {
	if level > 1 {
		panic(&rt.Retry{Site: e.m.Site, Reason: "error blames a caller, which compiled code does not keep track of"})
	}
	return e.m.Site
}

// Roots implements rt.Engine. It also lets go of what finished calls left behind.
func (e *Engine) Roots(visit func(rt.Value)) {
	for _, u := range e.units {
		if !u.running {
			u.rest = nil
		}
		for _, slot := range u.slots {
			if !u.running {
				*slot = rt.Value{}
			}
			visit(*slot)
		}
	}
	clear(e.stack[len(e.stack):cap(e.stack)])
	for _, v := range e.stack {
		visit(v)
	}
	for v := range e.constants {
		visit(v)
	}
}
