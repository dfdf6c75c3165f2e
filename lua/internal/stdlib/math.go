package stdlib

import (
	"math"

	"github.com/sextant/sextant/lua/internal/cmath"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// As a variable it is rounded before it is divided, as in C.
var pi = math.Pi

var mathFunctions = []value.Native{
	{Name: "math.abs", Call: abs, Pure: true},
	{Name: "math.atan", Call: atan, Pure: true},
	{Name: "math.fmod", Call: fmod, Pure: true},
	{Name: "math.ldexp", Call: ldexp, Pure: true},
	{Name: "math.log", Call: logarithm, Pure: true},
	{Name: "math.frexp", Call: frexp},
	{Name: "math.modf", Call: modf},
	extreme("math.max", syntax.Gt),
	extreme("math.min", syntax.Lt),
	rounding("math.ceil", math.Ceil),
	rounding("math.floor", math.Floor),
	unary("math.sqrt", math.Sqrt),
	unary("math.deg", func(x float64) float64 { return x / (pi / 180) }),
	unary("math.rad", func(x float64) float64 { return x * (pi / 180) }),
	unary("math.exp", cmath.Exp),
	unary("math.log10", cmath.Log10),
	unary("math.sin", cmath.Sin),
	unary("math.cos", cmath.Cos),
	unary("math.tan", cmath.Tan),
	unary("math.asin", cmath.Asin),
	unary("math.acos", cmath.Acos),
	unary("math.sinh", math.Sinh),
	unary("math.cosh", math.Cosh),
	unary("math.tanh", math.Tanh),
	binary("math.atan2", cmath.Atan2),
	binary("math.pow", value.Pow),
}

// mathFunctions54 are added to mathFunctions, or replace them.
var mathFunctions54 = []value.Native{
	{Name: "math.atan2", Call: atan, Pure: true},
	{Name: "math.tointeger", Call: toInteger},
	{Name: "math.type", Call: numberType},
	{Name: "math.ult", Call: unsignedLess},
	unary("math.deg", func(x float64) float64 { return x * (180 / pi) }),
}

func unary(name string, f func(x float64) float64) value.Native {
	return value.Native{Name: name, Pure: true, Call: func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		return m.Number(f(m.NumberArg(args, 0)))
	}}
}

func binary(name string, f func(x, y float64) float64) value.Native {
	return value.Native{Name: name, Pure: true, Call: func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		return m.Number(f(m.NumberArg(args, 0), m.NumberArg(args, 1)))
	}}
}

// whole returns a float with no fraction as an integer, if it fits in one.
func whole(m *value.Machine, x float64) value.Value {
	if n, fits := value.FloatToInt(x); fits && m.Lua54 {
		return value.Integer(n)
	}
	return m.Number(x)
}

func rounding(name string, round func(x float64) float64) value.Native {
	return value.Native{Name: name, Pure: true, Call: func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		if args.At(0).IsInt() {
			return args[0]
		}
		return whole(m, round(m.NumberArg(args, 0)))
	}}
}

// extreme returns max or min, which in Lua 5.4 take whatever can be compared.
func extreme(name string, better syntax.Op) value.Native {
	operand := func(m *value.Machine, args value.Args, i int) value.Value {
		if m.Lua54 {
			return anyArg(m, args, i)
		}
		return m.NumericArg(args, i)
	}
	return value.Native{Name: name, Pure: true, Call: func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		best := operand(m, args, 0)
		for i := 1; i < len(args); i++ {
			if v := operand(m, args, i); m.Compare(better, v, best) {
				best = v
			}
		}
		return best
	}}
}

func abs(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	if v := args.At(0); v.IsInt() {
		return value.Integer(max(v.Int(), -v.Int()))
	}
	return m.Number(math.Abs(m.NumberArg(args, 0)))
}

func atan(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	y, x := m.NumberArg(args, 0), 1.0
	if !args.At(1).IsNil() {
		x = m.NumberArg(args, 1)
	}
	return m.Number(cmath.Atan2(y, x))
}

func logarithm(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	x := m.NumberArg(args, 0)
	if args.At(1).IsNil() {
		return m.Number(cmath.Log(x))
	}
	switch base := m.NumberArg(args, 1); base {
	case 2:
		return m.Number(cmath.Log2(x))
	case 10:
		return m.Number(cmath.Log10(x))
	default:
		return m.Number(cmath.Log(x) / cmath.Log(base))
	}
}

func fmod(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	// In Lua 5.1 the rest may be -0 or NaN, which no integer can hold.
	if x, y := args.At(0), args.At(1); x.IsInt() && y.IsInt() && (m.Lua54 || x.Int() >= 0 && y.Int() != 0) {
		if y.Int() == 0 {
			m.FailArg(1, "zero")
		}
		return value.Integer(x.Int() % y.Int())
	}
	return m.Number(math.Mod(m.NumberArg(args, 0), m.NumberArg(args, 1)))
}

func ldexp(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	return m.Number(math.Ldexp(m.NumberArg(args, 0), m.IntArg(args, 1)))
}

func frexp(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	fraction, exponent := math.Frexp(m.NumberArg(args, 0))
	return m.Return(m.Number(fraction), value.Int(exponent))
}

func modf(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	if m.Lua54 && args.At(0).IsInt() {
		return m.Return(args[0], value.Float(0))
	}
	x := m.NumberArg(args, 0)
	integral, fraction := math.Modf(x)
	if integral == x && m.Lua54 {
		fraction = 0
	} else if integral == x {
		fraction = math.Copysign(0, x)
	}
	return m.Return(whole(m, integral), m.Number(fraction))
}

func toInteger(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	v, _ := m.ToNumber(anyArg(m, args, 0))
	if n, ok := v.ToInt(); ok {
		return value.Integer(n)
	}
	return value.Value{}
}

func numberType(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	switch v := anyArg(m, args, 0); {
	case v.IsInt():
		return value.String("integer")
	case v.IsFloat():
		return value.String("float")
	}
	return value.Value{}
}

func unsignedLess(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	return value.Bool(uint64(m.IntegerArg(args, 0)) < uint64(m.IntegerArg(args, 1)))
}
