package compile

import (
	"unsafe"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// A compiler builds one unit.
type compiler struct {
	*Engine
	unit *unit
	code []instruction
	// jumps has the label for each instruction that jumps.
	jumps map[int]*label
	// top is how many slots are in use. They are taken and freed as a stack.
	top int
	// recalling is the formula with a memo that is being compiled, or nil.
	recalling *formula
	*frame
}

// A frame is a function being compiled: the unit's own, or one inlined in it.
type frame struct {
	def    *syntax.Function
	vars   map[*syntax.Var]*binding
	labels map[*syntax.Label]*label
	exit   *label // of the innermost loop

	// These are set for an inlined function.
	caller  *frame
	level   int
	results destination
	end     *label
}

// A binding says where a variable is. A boxed variable's slot holds its cell.
type binding struct {
	at    *rt.Value
	fixed bool     // at is a constant
	inner *closure // not nil for a function that was defined in this unit
}

// A label is a place in the code.
type label struct{ at int }

// instructionSize allows for the closure that some instructions have.
const instructionSize = 2 * int(unsafe.Sizeof(instruction{}))

func (e *Engine) compile(u *unit) {
	c := &compiler{Engine: e, unit: u, jumps: map[int]*label{}, frame: newFrame(u.def)}
	for _, v := range u.def.Params {
		c.vars[v] = &binding{at: c.slot()}
	}
	for i, v := range u.def.Captures {
		if c.vars[v] = u.known[i]; u.known[i] == nil {
			c.vars[v] = &binding{at: c.slot()}
			u.captures = append(u.captures, capture{i, c.vars[v].at})
		}
	}
	c.block(u.def.Body)
	c.leave(nil)

	for i, to := range c.jumps {
		c.code[i].jump = &c.code[to.at]
	}
	u.code, e.units = c.code, append(e.units, u)
}

func newFrame(def *syntax.Function) *frame {
	return &frame{def: def, vars: map[*syntax.Var]*binding{}, labels: map[*syntax.Label]*label{}}
}

// slot returns a free slot.
func (c *compiler) slot() *rt.Value {
	if c.top == len(c.unit.slots) {
		c.unit.slots = append(c.unit.slots, new(rt.Value))
	}
	c.top++
	return c.unit.slots[c.top-1]
}

// free is deferred with the top as it was, to free the slots taken since.
func (c *compiler) free(top int) { c.top = top }

func (c *compiler) emit(in instruction) {
	c.spend(instructionSize)
	c.code = append(c.code, in)
}

func (c *compiler) spend(bytes int) {
	c.size += bytes
	c.hold(bytes)
}

func doing(f func()) instruction { return instruction{op: opDo, extra: &extra{do: f}} }

func (c *compiler) do(f func()) { c.emit(doing(f)) }

func (c *compiler) move(to, from *rt.Value) {
	if to != from {
		c.emit(instruction{op: opMove, a: to, b: from})
	}
}

// branch emits an instruction that may jump.
func (c *compiler) branch(in instruction, to *label) {
	c.jumps[len(c.code)] = to
	c.emit(in)
}

func (c *compiler) jump(to *label) { c.branch(instruction{op: opJump}, to) }

func (c *compiler) place(l *label) { l.at = len(c.code) }
