package compile

import (
	"slices"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// Puzzles are full of arithmetic on one or two small whole numbers: the row of
// a cell, the distance between two. Such a formula is worked out once for each
// pair of inputs, and from then on looked up.

const (
	// minWork is the work from which looking up is quicker. An addition is 1.
	minWork = 4
	// MemoSide bounds each input of two, and MemoSize a single one.
	MemoSide = 64
	MemoSize = MemoSide * MemoSide
)

// A Memo holds twice each result plus 1, or 0 until it is known.
type Memo [MemoSize]int32

// A formula is what is known of an expression that depends only on its inputs.
type formula struct {
	inputs []Operand
	work   int
}

// memoize has compile put the value of e in a slot, and adds a memo if e is a
// formula that is worth one.
func (c *compiler) memoize(e syntax.Expr, to int, compile func(to int)) {
	var f formula
	if !c.Optimize || !c.Expand || !c.m.Loaded() || c.variant == Checking || !c.formula(e, &f) || f.work < minWork || f.inputs == nil {
		compile(to)
		return
	}
	// A part has a memo too only if that can hit where the whole has missed.
	whole := c.memoizing
	if whole != nil && len(f.inputs) >= len(whole.inputs) {
		compile(to)
		return
	}
	defer c.free(c.top)
	c.charge(4 * MemoSize)
	extra, end, result := &Extra{Memo: new(Memo)}, new(Label), c.slot()
	c.add(Step{Op: Recall, In: Assuming, To: to, Jump: end, Extra: extra}, f.inputs...)
	c.memoizing = &f
	compile(result)
	c.memoizing = whole
	c.add(Step{Op: Remember, In: Assuming, To: to, Extra: extra}, append(slices.Clone(f.inputs), at(result))...)
	c.checking(func() { c.move(to, at(result)) })
	c.place(end)
}

// formula reports whether e is arithmetic on constant numbers and on at most
// two variables, and adds it to f.
func (c *compiler) formula(e syntax.Expr, f *formula) bool {
	if v, kind := c.constant(e); kind != InSlot {
		return v.IsNumber()
	}
	var operands []syntax.Expr
	switch e := e.(type) {
	case *syntax.Var:
		b := c.vars[e]
		if b != parameter && !slices.Contains(f.inputs, b.Operand) {
			f.inputs = append(f.inputs, b.Operand)
		}
		return !e.Boxed() && b.closure == nil && len(f.inputs) <= 2
	case *syntax.Unary:
		if value.IsArith(e.Op) {
			operands = []syntax.Expr{e.Of}
		}
	case *syntax.Binary:
		if value.IsArith(e.Op) {
			operands = []syntax.Expr{e.Right, e.Left}
		}
		switch e.Op {
		case syntax.Div, syntax.IDiv, syntax.Mod:
			f.work++
		case syntax.Pow:
			f.work += minWork
		}
	case *syntax.Call:
		if native := c.native(e); native != nil && native.Pure || c.callsFormula(e, f) {
			operands = e.Args
		}
	}
	f.work++
	return len(operands) > 0 && !slices.ContainsFunc(operands, func(e syntax.Expr) bool { return !c.formula(e, f) })
}

// parameter is the binding of the parameters of a function inside a formula.
var parameter = new(binding)

// callsFormula reports whether a call is of a function that just returns a formula.
func (c *compiler) callsFormula(call *syntax.Call, f *formula) bool {
	callee, _ := c.knownCallee(call)
	if callee == nil || !c.mayInline(callee.def) || len(callee.def.Body) != 1 || len(call.Args) != len(callee.def.Params) {
		return false
	}
	result, ok := callee.def.Body[0].(*syntax.Return)
	if !ok || len(result.Values) != 1 {
		return false
	}
	caller := c.enter(callee, call, false)
	for _, v := range callee.def.Params {
		c.vars[v] = parameter
	}
	ok, c.function = c.formula(result.Values[0], f), caller
	f.work-- // the call itself will be inlined
	return ok
}
