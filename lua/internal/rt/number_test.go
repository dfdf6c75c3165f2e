package rt

import (
	"math"
	"testing"
)

// The answers in both tests are those of Lua 5.1.

func TestAppendNumber(t *testing.T) {
	for want, n := range map[string]float64{
		"7": 7, "-12": -12, "-0": math.Copysign(0, -1), "0.3": 0.30000000000000004, "1234567.5": 1234567.5,
		"99999999999999": 1e14 - 1, "1e+14": 1e14, "9.007199254741e+15": 1 << 53, "0.0001": 1e-4, "1e-05": 1e-5,
		"-1.2345678901235e-300": -1.23456789012345678e-300, "inf": math.Inf(1), "-inf": math.Inf(-1),
	} {
		if got := string(AppendNumber(nil, n)); got != want || len(got) > maxNumberText {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]float64{
		"7": 7, "010": 10, " \t1e3\n": 1000, "+.5": 0.5, "-5.": -5, "0x1F": 31, "-0X10": -16, "0x.8": 0.5,
		"0x1p4": 16, "1e999": math.Inf(1), "-Infinity": math.Inf(-1),
	} {
		if got, ok := ParseNumber(text); !ok || got != want {
			t.Errorf("%q: got %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", " ", "x", ".", "-", "--1", "+-1", "1 2", "1_000", "1e", "0x", "0b1", "0o7", "1,5", "info"} {
		if got, ok := ParseNumber(text); ok {
			t.Errorf("%q reads as %v", text, got)
		}
	}
}
