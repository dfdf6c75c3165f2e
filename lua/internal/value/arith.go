package value

import (
	"math"

	"github.com/sextant/sextant/lua/internal/cmath"
	"github.com/sextant/sextant/lua/internal/syntax"
)

var arithEvents = [...]Value{
	syntax.Add: String("__add"), syntax.Sub: String("__sub"), syntax.Mul: String("__mul"), syntax.Div: String("__div"),
	syntax.Mod: String("__mod"), syntax.Pow: String("__pow"), syntax.Neg: String("__unm"), syntax.IDiv: String("__idiv"),
	syntax.BAnd: String("__band"), syntax.BOr: String("__bor"), syntax.BXor: String("__bxor"),
	syntax.Shl: String("__shl"), syntax.Shr: String("__shr"), syntax.BNot: String("__bnot"),
}

// IsArith reports whether op is arithmetic or bitwise.
func IsArith(op syntax.Op) bool { return op <= syntax.Neg || op >= syntax.IDiv }

func isBitwise(op syntax.Op) bool { return op > syntax.IDiv }

// Arith applies an arithmetic or bitwise operator to any values. A unary one has
// its operand twice.
func (m *Machine) Arith(op syntax.Op, a, b Value) Value {
	if v, ok := m.Calculate(op, a, b); ok {
		return v
	}
	x, xOK := m.ToNumber(a)
	y, yOK := m.ToNumber(b)
	if xOK && yOK && !isBitwise(op) {
		v, ok := m.Calculate(op, x, y)
		if !ok && op == syntax.Mod {
			m.Fail("attempt to perform 'n%%0'")
		} else if !ok {
			m.Fail("attempt to divide by zero")
		}
		return v
	}
	if handler := m.ArithHandler(op, a, b); !handler.IsNil() {
		return m.handle(arithEvents[op], handler, a, b)
	}
	m.failArith(op, a, b, xOK)
	return Value{}
}

// ArithHandler returns the metamethod for an operator, or nil.
func (m *Machine) ArithHandler(op syntax.Op, a, b Value) Value {
	return m.either(a, b, arithEvents[op])
}

func (m *Machine) failArith(op syntax.Op, a, b Value, firstIsNumeric bool) {
	switch {
	case isBitwise(op) && a.IsNumber() && b.IsNumber():
		culprit := 0
		if _, whole := a.ToInt(); whole {
			culprit = 1
		}
		if name := m.operandName(culprit); name != "" {
			m.Fail("number (%s) has no integer representation", name)
		}
		m.Fail("number has no integer representation")
	case isBitwise(op) && a.IsNumber():
		m.FailOn("perform bitwise operation on", b, 1)
	case isBitwise(op):
		m.FailOn("perform bitwise operation on", a, 0)
	case m.Lua54 && (a.IsString() || b.IsString()):
		m.Fail("attempt to %s a '%s' with a '%s'", arithEvents[op].Str()[2:], a.TypeName(), b.TypeName())
	case firstIsNumeric:
		m.FailOn("perform arithmetic on", b, 1)
	}
	m.FailOn("perform arithmetic on", a, 0)
}

// Calculate is Arith for numbers. It is not ok for anything else, or where Arith fails.
func (m *Machine) Calculate(op syntax.Op, a, b Value) (v Value, ok bool) {
	switch {
	case !a.IsNumber() || !b.IsNumber():
		return v, false
	case !m.Lua54:
		if x, y := a.Number(), b.Number(); op == syntax.Mod {
			// The conversion keeps the compiler from fusing operations.
			return Narrow(x - float64(math.Floor(x/y)*y)), true
		}
		return Narrow(calculateFloats(op, a.Number(), b.Number())), true
	case isBitwise(op):
		x, xWhole := a.ToInt()
		y, yWhole := b.ToInt()
		return Integer(calculateIntegers(op, x, y)), xWhole && yWhole
	case a.IsFloat() || b.IsFloat() || op == syntax.Div || op == syntax.Pow:
		return Float(calculateFloats(op, a.Number(), b.Number())), true
	case b.Int() == 0 && (op == syntax.Mod || op == syntax.IDiv):
		return v, false
	}
	return Integer(calculateIntegers(op, a.Int(), b.Int())), true
}

func calculateFloats(op syntax.Op, x, y float64) float64 {
	switch op {
	case syntax.Add:
		return x + y
	case syntax.Sub:
		return x - y
	case syntax.Mul:
		return x * y
	case syntax.Div:
		return x / y
	case syntax.IDiv:
		return math.Floor(x / y)
	case syntax.Pow:
		return Pow(x, y)
	case syntax.Mod:
		r := math.Mod(x, y)
		if r > 0 && y < 0 || r < 0 && y > 0 {
			r += y
		}
		return r
	}
	return -x
}

func calculateIntegers(op syntax.Op, x, y int64) int64 {
	switch op {
	case syntax.Add:
		return x + y
	case syntax.Sub:
		return x - y
	case syntax.Mul:
		return x * y
	case syntax.IDiv:
		if x%y != 0 && x^y < 0 {
			return x/y - 1
		}
		return x / y
	case syntax.Mod:
		if r := x % y; r != 0 && r^y < 0 {
			return r + y
		}
		return x % y
	case syntax.BAnd:
		return x & y
	case syntax.BOr:
		return x | y
	case syntax.BXor:
		return x ^ y
	case syntax.Shl:
		return shiftLeft(x, y)
	case syntax.Shr:
		return shiftLeft(x, -y)
	case syntax.BNot:
		return ^x
	}
	return -x
}

func shiftLeft(x, n int64) int64 {
	if n < 0 {
		return int64(uint64(x) >> uint64(-n))
	}
	return x << n
}

// Pow is Lua's ^.
func Pow(x, y float64) float64 {
	if n := int64(y); x == 2 && float64(n) == y && uint64(n) < 1024 {
		return math.Float64frombits(uint64(1023+n) << 52)
	}
	return cmath.Pow(x, y)
}
