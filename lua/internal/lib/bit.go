package lib

import (
	"math"
	"math/bits"

	"github.com/sextant/sextant/lua/internal/rt"
)

var bitFunctions = []rt.Native{
	folding("bit.band", signed, func(m *rt.Machine, x, y float64) float64 { return float64(word(m, 0, x) & word(m, 1, y)) }),
	folding("bit.bor", signed, func(m *rt.Machine, x, y float64) float64 { return float64(word(m, 0, x) | word(m, 1, y)) }),
	folding("bit.bxor", signed, func(m *rt.Machine, x, y float64) float64 { return float64(word(m, 0, x) ^ word(m, 1, y)) }),
	unary("bit.bnot", func(m *rt.Machine, x float64) float64 { return float64(^word(m, 0, x)) }),
	unary("bit.tobit", func(m *rt.Machine, x float64) float64 { return float64(word(m, 0, x)) }),
	unary("bit.bswap", func(m *rt.Machine, x float64) float64 {
		return float64(int32(bits.ReverseBytes32(uint32(word(m, 0, x)))))
	}),
	binary("bit.lshift", func(m *rt.Machine, x, n float64) float64 { return float64(word(m, 0, x) << shift(m, n)) }),
	binary("bit.arshift", func(m *rt.Machine, x, n float64) float64 { return float64(word(m, 0, x) >> shift(m, n)) }),
	binary("bit.rshift", func(m *rt.Machine, x, n float64) float64 {
		return float64(int32(uint32(word(m, 0, x)) >> shift(m, n)))
	}),
	binary("bit.rol", func(m *rt.Machine, x, n float64) float64 {
		return float64(int32(bits.RotateLeft32(uint32(word(m, 0, x)), int(shift(m, n)))))
	}),
	binary("bit.ror", func(m *rt.Machine, x, n float64) float64 {
		return float64(int32(bits.RotateLeft32(uint32(word(m, 0, x)), -int(shift(m, n)))))
	}),
	{Name: "bit.tohex", Call: toHex},
}

// rounder, when added, leaves the nearest whole number in a float's low bits.
const rounder = 3 << 51

// word returns the 32 bits of an argument, which may be signed or unsigned.
func word(m *rt.Machine, arg int, x float64) int32 {
	if fits := math.MinInt32 <= x && x <= math.MaxUint32; !fits {
		m.FailArg(arg, "%s does not fit in 32 bits", rt.AppendNumber(nil, x))
	}
	return int32(math.Float64bits(x + rounder))
}

func signed(m *rt.Machine, arg int, x float64) float64 { return float64(word(m, arg, x)) }

func shift(m *rt.Machine, n float64) uint64 {
	if fits := 0 <= n && n <= 31; !fits {
		m.FailArg(1, "%s is not a shift of 0 to 31 bits", rt.AppendNumber(nil, n))
	}
	return math.Float64bits(n+rounder) & 31
}

func toHex(m *rt.Machine, _ *rt.Function, args rt.Args) rt.Value {
	x, n := uint32(word(m, 0, m.NumberArg(args, 0))), m.OptionalInt(args, 1, 8)
	digits := "0123456789abcdef"
	if n < 0 {
		digits, n = "0123456789ABCDEF", -n
	}
	v, room := m.NewString(min(n, 8))
	for i := range room {
		room[len(room)-1-i] = digits[x>>(4*i)&15]
	}
	return v
}
