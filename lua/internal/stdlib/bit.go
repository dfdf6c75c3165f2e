package stdlib

import (
	"math"
	"math/bits"

	"github.com/sextant/sextant/lua/internal/value"
)

var bitFunctions = []value.Native{
	folding("bit.band", func(x, y uint32) uint32 { return x & y }),
	folding("bit.bor", func(x, y uint32) uint32 { return x | y }),
	folding("bit.bxor", func(x, y uint32) uint32 { return x ^ y }),
	mapping("bit.bnot", func(x uint32) uint32 { return ^x }),
	mapping("bit.tobit", func(x uint32) uint32 { return x }),
	mapping("bit.bswap", bits.ReverseBytes32),
	shifting("bit.lshift", func(x uint32, n int) uint32 { return x << n }),
	shifting("bit.rshift", func(x uint32, n int) uint32 { return x >> n }),
	shifting("bit.arshift", func(x uint32, n int) uint32 { return uint32(int32(x) >> n) }),
	shifting("bit.rol", bits.RotateLeft32),
	shifting("bit.ror", func(x uint32, n int) uint32 { return bits.RotateLeft32(x, -n) }),
	{Name: "bit.tohex", Call: toHex},
}

// wordArg returns the 32 bits of an argument, which may be signed or unsigned.
func wordArg(m *value.Machine, args value.Args, i int) uint32 {
	if v := args.At(i); v.IsInt() && math.MinInt32 <= v.Int() && v.Int() <= math.MaxUint32 {
		return uint32(v.Int())
	}
	v := m.NumericArg(args, i)
	if fits := math.MinInt32 <= v.Number() && v.Number() <= math.MaxUint32; !fits {
		m.FailArg(i, "%s does not fit in 32 bits", textOf(m, v))
	}
	return uint32(int64(math.RoundToEven(v.Number())))
}

func signed(word uint32) value.Value { return value.Integer(int64(int32(word))) }

func mapping(name string, f func(x uint32) uint32) value.Native {
	return value.Native{Name: name, Pure: true, Call: func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		return signed(f(wordArg(m, args, 0)))
	}}
}

func folding(name string, f func(x, y uint32) uint32) value.Native {
	return value.Native{Name: name, Pure: true, Call: func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		result := wordArg(m, args, 0)
		for i := 1; i < len(args); i++ {
			result = f(result, wordArg(m, args, i))
		}
		return signed(result)
	}}
}

func shifting(name string, f func(x uint32, n int) uint32) value.Native {
	return value.Native{Name: name, Pure: true, Call: func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		x, n := wordArg(m, args, 0), m.NumberArg(args, 1)
		if fits := 0 <= n && n <= 31; !fits {
			m.FailArg(1, "%s is not a shift of 0 to 31 bits", textOf(m, m.NumericArg(args, 1)))
		}
		return signed(f(x, int(math.RoundToEven(n))))
	}}
}

func toHex(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	x, n := wordArg(m, args, 0), m.OptionalInt(args, 1, 8)
	digits := "0123456789abcdef"
	if n < 0 {
		digits, n = "0123456789ABCDEF", -n
	}
	room := m.NewBytes(min(n, 8))
	for i := range room {
		room[len(room)-1-i] = digits[x>>(4*i)&15]
	}
	return value.Bytes(room)
}
