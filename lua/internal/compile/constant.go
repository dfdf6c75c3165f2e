package compile

import (
	"slices"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// constant returns the value of an expression that always has the same one, and
// that can neither fail nor have any effect. For any other the kind is InSlot.
func (c *compiler) constant(e syntax.Expr) (v value.Value, kind Kind) {
	c.m.Tick()
	switch e := e.(type) {
	case syntax.Nil, syntax.Bool, syntax.Number, syntax.Integer, syntax.String:
		return c.m.Literal(e), Constant
	case syntax.Globals:
		return c.m.Globals.Value(), Constant
	}
	if !c.Optimize {
		return v, InSlot
	}
	if v, kind = c.fold(e); kind == Assumed && c.variant == Checking {
		return v, InSlot
	}
	return v, kind
}

func (c *compiler) fold(e syntax.Expr) (v value.Value, kind Kind) {
	switch e := e.(type) {
	case *syntax.Var:
		b := c.vars[e]
		if b == nil { // a reader has looked ahead to it
			break
		}
		if !e.Boxed() {
			return b.Value, b.Kind
		}
		// Only the call that declared it assigns to it, and that is over.
		if b.Kind == Constant && !e.Volatile && c.m.Settled(b.Value.Cell()) {
			return b.Value.Cell().Content, Constant
		}
	case *syntax.Index:
		if name, named := e.Key.(syntax.String); named {
			if object, kind := c.constant(e.Object); kind != InSlot {
				return c.assumeField(object, string(name))
			}
		}
	case *syntax.Unary:
		return c.calculate(e.Op, e.Of, nil)
	case *syntax.Binary:
		return c.calculate(e.Op, e.Left, e.Right)
	}
	return v, InSlot
}

// calculate folds arithmetic. The right operand of a unary operator is nil.
func (c *compiler) calculate(op syntax.Op, left, right syntax.Expr) (v value.Value, kind Kind) {
	if !value.IsArith(op) {
		return v, InSlot
	}
	y, yKind := value.Value{}, Constant
	if right != nil {
		if y, yKind = c.constant(right); yKind == InSlot {
			return v, InSlot
		}
	}
	x, xKind := c.constant(left)
	if right == nil {
		y = x
	}
	if v, ok := c.m.Calculate(op, x, y); ok {
		return v, min(xKind, yKind)
	}
	return v, InSlot
}

// assumeField takes a field for a constant unless it seems likely to change.
func (c *compiler) assumeField(object value.Value, name string) (v value.Value, kind Kind) {
	if object.IsString() {
		object, _ = c.assumeField(c.m.StringMeta.Value(), "__index")
	}
	if !c.Optimize || !object.IsTable() {
		return v, InSlot
	}
	t, key := object.Table(), value.String(name)
	v = t.GetString(key)
	// A store to any field of this name hints that it will change, but not if it is the
	// library's: a script's own tables often have fields such as max or __index.
	inLibrary := t == c.m.StringMeta || v.IsFunction() && v.Function().Native != nil
	if v.IsNil() || !inLibrary && slices.ContainsFunc(c.Files, func(f *syntax.File) bool { return f.Stored[name] }) || !c.m.Pin(t, key) {
		return value.Value{}, InSlot
	}
	return v, Assumed
}

// assume returns the operand for an expression that is assumed to be v.
func (c *compiler) assume(e syntax.Expr, v value.Value) Operand {
	slot := c.slot()
	c.checking(func() { c.compute(e, slot) })
	c.assumed = &Assumption{Operand{v, int32(slot), Assumed}, c.assumed}
	return c.assumed.Operand
}

// native returns the Go function that a call always calls, or nil.
func (c *compiler) native(call *syntax.Call) *value.Native {
	if call.Lookup == nil {
		if f, kind := c.constant(call.Func); kind != InSlot && f.IsFunction() {
			return f.Function().Native
		}
	}
	return nil
}

// Specialize returns all that is known of one closure, which must not be young.
func Specialize(f *value.Function) Function {
	captures := make([]Operand, len(f.Captures))
	for i, v := range f.Captures {
		captures[i] = fixed(v)
	}
	return Function{f.Def, captures}
}
