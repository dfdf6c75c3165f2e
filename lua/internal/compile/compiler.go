package compile

import (
	"unsafe"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// Options say how hard to try.
type Options struct {
	// Optimize turns on constants, and all that depends on them.
	Optimize bool
	// Expand allows what makes code larger: inlining and memos.
	Expand bool
	// Files are the script and its modules.
	Files []*syntax.File
}

// stepSize is about how many bytes a step takes, with its instruction.
const stepSize = 2*int(unsafe.Sizeof(Step{})) + 128

type compiler struct {
	Options
	Program
	m *value.Machine
	// top is how many slots are in use. They are taken and freed as a stack.
	top     int
	assumed *Assumption
	variant Variant      // of the steps being added
	site    *syntax.Site // the last that a step had
	// memoizing is the formula whose memo the steps being added will fill, or nil.
	memoizing *formula
	*function
}

// A function is one being compiled: the program's own, or one inlined in it.
type function struct {
	*Scope
	vars    map[*syntax.Var]*binding
	labels  map[*syntax.Label]*Label
	exit    *Label    // of the innermost loop
	closers []*closer // innermost last
	results destination
	end     *Label // where a return leads, unless it ends the program
}

// A binding says where a variable is. For a boxed variable that is its cell.
type binding struct {
	Operand
	closure *closure // not nil for a function that this program defines
}

// Compile compiles a function. It charges for the steps, and pins what it assumes.
func Compile(m *value.Machine, f Function, o Options) Program {
	c := &compiler{Options: o, m: m, site: f.Def.Site, function: newFunction(&Scope{Def: f.Def})}
	c.slot()
	for _, v := range f.Def.Params {
		c.vars[v] = &binding{Operand: at(c.slot())}
	}
	if f.Def.Vararg {
		c.slot()
	}
	first, copied := c.top, []int(nil)
	for i, v := range f.Def.Captures {
		if f.Captures != nil && f.Captures[i].Kind == Constant {
			c.vars[v] = &binding{Operand: f.Captures[i]}
		} else {
			c.vars[v], copied = &binding{Operand: at(c.slot())}, append(copied, i)
		}
	}
	if copied != nil {
		c.add(Step{Op: Captures, To: first, Extra: &Extra{Indexes: copied}})
	}
	c.results = destination{returns: true}
	c.body(f.Def.Body)
	return c.Program
}

func newFunction(scope *Scope) *function {
	return &function{Scope: scope, vars: map[*syntax.Var]*binding{}, labels: map[*syntax.Label]*Label{}}
}

// slot returns a free slot.
func (c *compiler) slot() int { return c.slots(1) }

// slots returns the first of n free slots in a row.
func (c *compiler) slots(n int) int {
	c.top += n
	c.Slots = max(c.Slots, c.top)
	return c.top - n
}

// free is deferred with the top as it was, to free the slots taken since.
func (c *compiler) free(top int) {
	for c.top = top; c.assumed != nil && int(c.assumed.Slot) >= top; {
		c.assumed = c.assumed.Next
	}
}

func at(slot int) Operand { return Operand{Slot: int32(slot)} }

func fixed(v value.Value) Operand { return Operand{Value: v, Kind: Constant} }

func (c *compiler) add(s Step, operands ...Operand) *Step {
	c.charge(stepSize)
	if s.Site == nil {
		s.Site = c.site
	}
	switch {
	case s.In == Both:
		s.In = c.variant
	case c.variant != Both && c.variant != s.In:
		s.In = Neither
	}
	s.Operands, s.Top, s.Scope, s.Assumed = operands, c.top, c.Scope, c.assumed
	c.site, c.Steps = s.Site, append(c.Steps, &s)
	return &s
}

func (c *compiler) charge(bytes int) {
	c.m.Charge(bytes)
	c.Size += bytes
}

// checking adds steps to the program that checks its assumptions, and not to the other.
func (c *compiler) checking(add func()) {
	outer := c.variant
	c.variant = Checking
	add()
	c.variant = outer
}

func (c *compiler) move(to int, from Operand) {
	if from != at(to) {
		c.add(Step{Op: Move, To: to}, from)
	}
}

func (c *compiler) jump(to *Label) { c.add(Step{Op: Jump, Jump: to}) }

func (c *compiler) place(l *Label) { l.Step, l.placed = len(c.Steps), true }
