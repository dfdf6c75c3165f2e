package stdlib

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/sextant/sextant/lua/internal/value"
)

// Each machine has a generator of its own, which starts the same way in every run.

func fraction(word uint64) float64 { return float64(word>>11) / (1 << 53) }

func randomFunctions51() []value.Native {
	source := rand.NewPCG(0, 0)
	random := func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		m.Effect(value.Random)
		share, low := fraction(source.Uint64()), 1.0
		switch len(args) {
		case 0:
			return m.Number(share)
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
		if count > value.MaxExact {
			m.FailArg(last, "interval is too large")
		}
		return m.Number(low + math.Floor(share*count))
	}
	seed := func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		m.Effect(value.Random)
		source.Seed(0, math.Float64bits(m.NumberArg(args, 0)))
		return m.Return()
	}
	return []value.Native{{Name: "math.random", Call: random}, {Name: "math.randomseed", Call: seed}}
}

// A xoshiro is Blackman and Vigna's xoshiro256**. It is seeded and used as in Lua
// 5.4, so a script that sets a seed draws the same numbers there.
type xoshiro [4]uint64

func (s *xoshiro) next() uint64 {
	word := bits.RotateLeft64(s[1]*5, 7) * 9
	a, b := s[2]^s[0], s[3]^s[1]
	*s = xoshiro{s[0] ^ b, s[1] ^ a, a ^ s[1]<<17, bits.RotateLeft64(b, 45)}
	return word
}

func (s *xoshiro) seed(a, b int64) {
	*s = xoshiro{uint64(a), 0xFF, uint64(b), 0}
	for range 16 {
		s.next()
	}
}

func (s *xoshiro) random(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	m.Effect(value.Random)
	word, low := s.next(), int64(1)
	switch len(args) {
	case 0:
		return value.Float(fraction(word))
	case 1:
		if m.IntegerArg(args, 0) == 0 {
			return value.Integer(int64(word))
		}
	case 2:
		low = m.IntegerArg(args, 0)
	default:
		m.Fail("wrong number of arguments")
	}
	high := m.IntegerArg(args, len(args)-1)
	if low > high {
		m.FailArg(0, "interval is empty")
	}
	span := uint64(high - low)
	mask := uint64(1)<<bits.Len64(span) - 1
	for word&mask > span {
		word = s.next()
	}
	return value.Integer(low + int64(word&mask))
}

func (s *xoshiro) randomSeed(m *value.Machine, _ *value.Function, args value.Args) value.Value {
	m.Effect(value.Random)
	var a int64
	if len(args) > 0 {
		a = m.IntegerArg(args, 0)
	}
	b := optionalInteger(m, args, 1, 0)
	s.seed(a, b)
	return m.Return(value.Integer(a), value.Integer(b))
}

func randomFunctions54() []value.Native {
	s := new(xoshiro)
	s.seed(0, 0)
	return []value.Native{{Name: "math.random", Call: s.random}, {Name: "math.randomseed", Call: s.randomSeed}}
}
