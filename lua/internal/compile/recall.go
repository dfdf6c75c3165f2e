package compile

import (
	"math"
	"slices"
	"unsafe"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// Puzzles are full of arithmetic on one or two small whole numbers: the row of
// a cell, the distance between two. Such a formula is worked out once for each
// pair of inputs, and from then on looked up.

const (
	// minWork is the number of operations from which looking up is quicker.
	minWork = 3
	// memoSide bounds each input.
	memoSide = 64
)

// A memo holds the complemented bits of each result, or 0 until it is known.
type memo [memoSide * memoSide]uint64

// at returns the place of a result, or nil for inputs that have none.
func (t *memo) at(i, j int) *uint64 {
	if uint(i|j) < memoSide {
		return &t[i*memoSide+j]
	}
	return nil
}

// remember notes that a is the result for the inputs b and c.
func (t *memo) remember(in *instruction) {
	if p := t.at(in.b.Whole(), in.c.Whole()); p != nil {
		*p = ^math.Float64bits(in.a.Number())
	}
}

// A formula is what is known of an expression that depends only on its inputs.
type formula struct {
	inputs []*rt.Value
	work   int
}

// recall compiles e with a memo, if it is a formula that is worth one.
func (c *compiler) recall(e syntax.Expr, to *rt.Value) bool {
	var f formula
	if c.size > ampleCode/2 || !c.formula(e, &f) || f.work < minWork {
		return false
	}
	// A part has a memo too only if that can hit where the whole has missed.
	whole := c.recalling
	if whole != nil && len(f.inputs) >= len(whole.inputs) {
		return false
	}
	c.spend(int(unsafe.Sizeof(memo{})))
	in := instruction{op: opRecall, a: to, b: c.fix(rt.Int(0)), extra: &extra{memo: new(memo)}}
	if in.c = in.b; len(f.inputs) > 0 {
		in.c = f.inputs[0]
	}
	if len(f.inputs) > 1 {
		in.b = f.inputs[1]
	}
	var end label
	c.branch(in, &end)
	in.op, in.a = opRemember, c.slot()
	c.recalling = &f
	c.evaluate(e, in.a)
	c.recalling = whole
	c.emit(in)
	c.move(to, in.a)
	c.place(&end)
	return true
}

// formula reports whether e is arithmetic on constant numbers and on at most
// two variables, and adds it to f.
func (c *compiler) formula(e syntax.Expr, f *formula) bool {
	if v, ok := c.constant(e); ok {
		return v.IsNumber()
	}
	var operands []syntax.Expr
	switch e := e.(type) {
	case *syntax.Var:
		if at := c.vars[e].at; !slices.Contains(f.inputs, at) {
			f.inputs = append(f.inputs, at)
		}
		return !e.Boxed() && c.vars[e].inner == nil && len(f.inputs) <= 2
	case *syntax.Unary:
		if e.Op == syntax.Neg {
			operands = []syntax.Expr{e.Of}
		}
	case *syntax.Binary:
		if e.Op <= syntax.Pow {
			operands = []syntax.Expr{e.Right, e.Left}
		}
		if e.Op == syntax.Pow {
			f.work += minWork
		}
	case *syntax.Call:
		if c.native(e) != nil && !c.open(e) {
			operands = e.Args
		}
	}
	f.work++
	return len(operands) > 0 && !slices.ContainsFunc(operands, func(e syntax.Expr) bool { return !c.formula(e, f) })
}
