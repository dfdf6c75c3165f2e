package lib

import (
	"math"
	"math/rand/v2"

	"github.com/sextant/sextant/lua/internal/cmath"
	"github.com/sextant/sextant/lua/internal/rt"
)

const radiansPerDegree = math.Pi / 180

var mathFunctions = []rt.Native{
	unary("math.abs", func(_ *rt.Machine, x float64) float64 { return math.Abs(x) }),
	unary("math.ceil", func(_ *rt.Machine, x float64) float64 { return math.Ceil(x) }),
	unary("math.floor", func(_ *rt.Machine, x float64) float64 { return math.Floor(x) }),
	unary("math.sqrt", func(_ *rt.Machine, x float64) float64 { return math.Sqrt(x) }),
	unary("math.deg", func(_ *rt.Machine, x float64) float64 { return x / radiansPerDegree }),
	unary("math.rad", func(_ *rt.Machine, x float64) float64 { return x * radiansPerDegree }),
	pure("math.exp", cmath.Exp),
	pure("math.log", cmath.Log),
	pure("math.log10", cmath.Log10),
	pure("math.sin", cmath.Sin),
	pure("math.cos", cmath.Cos),
	pure("math.tan", cmath.Tan),
	pure("math.asin", cmath.Asin),
	pure("math.acos", cmath.Acos),
	pure("math.atan", func(x float64) float64 { return cmath.Atan2(x, 1) }),
	pure("math.sinh", math.Sinh),
	pure("math.cosh", math.Cosh),
	pure("math.tanh", math.Tanh),
	binary("math.atan2", func(_ *rt.Machine, y, x float64) float64 { return cmath.Atan2(y, x) }),
	binary("math.pow", func(_ *rt.Machine, x, y float64) float64 { return rt.Pow(x, y) }),
	binary("math.fmod", fmod),
	binary("math.ldexp", ldexp),
	// Go's min and max treat NaN and -0 otherwise.
	folding("math.max", same, func(_ *rt.Machine, x, y float64) float64 {
		if y > x {
			return y
		}
		return x
	}),
	folding("math.min", same, func(_ *rt.Machine, x, y float64) float64 {
		if y < x {
			return y
		}
		return x
	}),
	{Name: "math.frexp", Call: frexp},
	{Name: "math.modf", Call: modf},
}

func unary(name string, f func(m *rt.Machine, x float64) float64) rt.Native {
	return rt.Native{Name: name, Unary: f, Call: func(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
		return rt.Number(f(m, m.NumberArg(args, 0)))
	}}
}

func pure(name string, f func(x float64) float64) rt.Native {
	return unary(name, func(_ *rt.Machine, x float64) float64 { return f(x) })
}

func binary(name string, f func(m *rt.Machine, x, y float64) float64) rt.Native {
	return rt.Native{Name: name, Binary: f, Call: func(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
		return rt.Number(f(m, m.NumberArg(args, 0), m.NumberArg(args, 1)))
	}}
}

// folding makes a function of one or more numbers, each of which passes through
// operand with its place among the arguments.
func folding(name string, operand func(*rt.Machine, int, float64) float64, f func(m *rt.Machine, x, y float64) float64) rt.Native {
	return rt.Native{Name: name, Binary: f, Call: func(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
		result := operand(m, 0, m.NumberArg(args, 0))
		for i := 1; i < len(args); i++ {
			result = f(m, result, operand(m, i, m.NumberArg(args, i)))
		}
		return rt.Number(result)
	}}
}

func same(_ *rt.Machine, _ int, x float64) float64 { return x }

func fmod(_ *rt.Machine, x, y float64) float64 {
	if a, b := int32(x), int32(y); float64(a) == x && float64(b) == y && a > 0 && b > 0 {
		return float64(a % b)
	}
	return math.Mod(x, y)
}

func ldexp(m *rt.Machine, x, exponent float64) float64 {
	return math.Ldexp(x, m.IntArg(rt.Args{rt.Number(exponent)}, 0))
}

func frexp(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	fraction, exponent := math.Frexp(m.NumberArg(args, 0))
	return m.Return(rt.Number(fraction), rt.Int(exponent))
}

func modf(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	whole, fraction := math.Modf(m.NumberArg(args, 0))
	if math.IsInf(whole, 0) {
		fraction = math.Copysign(0, whole)
	}
	return m.Return(rt.Number(whole), rt.Number(fraction))
}

// randomFunctions returns random and randomseed, with a generator of their own
// that starts the same way in every run.
func randomFunctions() []rt.Native {
	source := rand.NewPCG(0, 0)
	random := func(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
		fraction := float64(source.Uint64()>>11) / (1 << 53)
		low := 1.0
		switch len(args) {
		case 0:
			return rt.Number(fraction)
		case 1:
		case 2:
			low = math.Trunc(m.NumberArg(args, 0))
		default:
			m.Fail("wrong number of arguments")
		}
		last := len(args) - 1
		count := math.Trunc(m.NumberArg(args, last)) - low + 1
		if count < 1 || math.IsNaN(count) {
			m.FailArg(last, "interval is empty")
		}
		if count > 1<<53 {
			m.FailArg(last, "interval is too large")
		}
		return rt.Number(low + math.Floor(fraction*count))
	}
	seed := func(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
		source.Seed(0, math.Float64bits(m.NumberArg(args, 0)))
		return m.Return()
	}
	return []rt.Native{{Name: "math.random", Call: random}, {Name: "math.randomseed", Call: seed}}
}
