package compile

import (
	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// fix returns an operand that always holds v, which must not be young.
func (e *Engine) fix(v rt.Value) *rt.Value {
	p := e.constants[v]
	if p == nil {
		p = &v
		e.constants[v] = p
	}
	return p
}

// captured returns the captures of an old closure, as constants.
func (e *Engine) captured(f *rt.Function) []*binding {
	known := make([]*binding, len(f.Captures))
	for i, v := range f.Captures {
		known[i] = &binding{at: e.fix(v), fixed: true}
	}
	return known
}

// constant returns the value of an expression that always has the same one, and
// that can neither fail nor have any effect.
func (c *compiler) constant(e syntax.Expr) (v rt.Value, ok bool) {
	c.m.Tick()
	switch e := e.(type) {
	case syntax.Nil, syntax.Bool, syntax.Number, syntax.String:
		return c.m.Literal(e), true
	case syntax.Globals:
		return c.m.Globals.Value(), true
	case *syntax.Var:
		b := c.vars[e]
		if !b.fixed || !e.Boxed() {
			return *b.at, b.fixed
		}
		// Only the call that declared it assigns to it, and that is over.
		return b.at.Cell().Content, b.at.Cell().Loaded && !e.Volatile
	case *syntax.Index:
		if name, named := e.Key.(syntax.String); named {
			if object, ok := c.constant(e.Object); ok {
				return c.constantField(object, string(name))
			}
		}
	case *syntax.Unary:
		if x, ok := c.constant(e.Of); ok && e.Op == syntax.Neg && x.IsNumber() {
			return rt.Number(-x.Number()), true
		}
	case *syntax.Binary:
		if e.Op > syntax.Pow {
			break
		}
		if y, ok := c.constant(e.Right); ok && y.IsNumber() {
			if x, ok := c.constant(e.Left); ok && x.IsNumber() {
				return rt.Number(rt.Calculate(e.Op, x.Number(), y.Number())), true
			}
		}
	}
	return v, false
}

// constantField takes a field for a constant if it is steady. A callback that
// changes it after all trips the pin.
func (c *compiler) constantField(object rt.Value, name string) (v rt.Value, ok bool) {
	if object.IsString() {
		object, _ = c.constantField(c.m.StringMeta.Value(), "__index")
	}
	if !object.IsTable() || !c.steady(object.Table(), name) {
		return v, false
	}
	if v = object.Table().Field(name); v.IsNil() {
		return v, false
	}
	object.Table().Pin(name)
	return v, true
}

// native returns the Go function that a call always calls, or nil.
func (c *compiler) native(call *syntax.Call) *rt.Native {
	if call.Lookup == nil {
		if f, ok := c.constant(call.Func); ok && f.IsFunction() {
			return f.Function().Native
		}
	}
	return nil
}
