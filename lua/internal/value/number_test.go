package value

import (
	"math"
	"math/big"
	"testing"
)

// The answers in both tests are those of Lua 5.1.

func TestAppendFloat(t *testing.T) {
	for want, n := range map[string]float64{
		"7": 7, "-12": -12, "-0": math.Copysign(0, -1), "0.3": 0.30000000000000004, "1234567.5": 1234567.5,
		"99999999999999": 1e14 - 1, "1e+14": 1e14, "9.007199254741e+15": 1 << 53, "0.0001": 1e-4, "1e-05": 1e-5,
		"-1.2345678901235e-300": -1.23456789012345678e-300, "inf": math.Inf(1), "-inf": math.Inf(-1),
	} {
		if got := string(AppendFloat(nil, n)); got != want || len(got) > maxNumberText {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestParseFloat(t *testing.T) {
	for text, want := range map[string]float64{
		"7": 7, "010": 10, " \t1e3\n": 1000, "+.5": 0.5, "-5.": -5, "0x1F": 31, "-0X10": -16, "0x.8": 0.5,
		"0x1p4": 16, "1e999": math.Inf(1), "-Infinity": math.Inf(-1),
	} {
		if got, ok := ParseFloat(text); !ok || got != want {
			t.Errorf("%q: got %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", " ", "x", ".", "-", "--1", "+-1", "1 2", "1_000", "1e", "0x", "0b1", "0o7", "1,5", "info"} {
		if got, ok := ParseFloat(text); ok {
			t.Errorf("%q reads as %v", text, got)
		}
	}
}

// Whole floats and integers are compared exactly, against big numbers.
func TestNumbersCompareExactly(t *testing.T) {
	var numbers []Value
	for _, n := range []int64{0, 1, MaxExact - 1, MaxExact, MaxExact + 1, math.MaxInt64 - 1, math.MaxInt64} {
		numbers = append(numbers, Integer(n), Integer(-n), Integer(^n), Float(float64(n)), Float(-float64(n)), Float(float64(n)+0.5))
	}
	exact := func(v Value) *big.Float {
		if v.IsInt() {
			return new(big.Float).SetInt64(v.Int())
		}
		return big.NewFloat(v.Float())
	}
	for _, a := range append(numbers, Float(math.Inf(-1)), Float(-1e19)) {
		for _, b := range append(numbers, Float(math.Inf(1)), Float(-1e19)) {
			if order := exact(a).Cmp(exact(b)); LessNumber(a, b) != (order < 0) || RawEqual(a, b) != (order == 0) {
				t.Errorf("%v and %v are misjudged", exact(a), exact(b))
			}
		}
	}
}

// An integer has any bits at all, so only its pointer keeps it from passing for another type.
func TestIntegersPassForNothingElse(t *testing.T) {
	for _, other := range []Value{{}, Bool(false), Bool(true), String("a"), String("a long string"), new(Table).Value(), new(Function).Value()} {
		v := Integer(int64(other.bits))
		if v.TypeName() != "number" || !v.Truthy() || v.IsNil() || v.IsBool() || v.IsString() || v.IsObject() || RawEqual(v, other) {
			t.Errorf("%d passes for a %s", v.Int(), other.TypeName())
		}
	}
}
