package cmath

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/testenv"
)

func TestPowersOfTen(t *testing.T) {
	for k := -307; k <= 308; k++ {
		want, _ := strconv.ParseFloat(fmt.Sprint("1e", k), 64)
		// 10^23 lies halfway between two floats, and C too picks the other one.
		if got := Pow(10, float64(k)); got != want && k != 23 {
			t.Errorf("10^%d = %v", k, got)
		}
		if got := Log10(want); got != float64(k) {
			t.Errorf("log10(%v) = %v", want, got)
		}
	}
}

func TestExactRoots(t *testing.T) {
	for base := 2.0; base < 200; base++ {
		if got := Pow(base*base*base*base, 0.25); got != base {
			t.Errorf("the fourth root of %v^4 = %v", base, got)
		}
		if got := Pow(base*base, 1.5); got != base*base*base {
			t.Errorf("(%v^2)^1.5 = %v", base, got)
		}
	}
}

func TestSpecialValues(t *testing.T) {
	special := []float64{0, math.Copysign(0, -1), 1, -1, 2, -2, math.Inf(1), math.Inf(-1), math.NaN(), 1e308, -1e308}
	for _, x := range special {
		for _, y := range special {
			if got, want := fmt.Sprint(Pow(x, y)), fmt.Sprint(math.Pow(x, y)); got != want {
				t.Errorf("%v^%v = %s, want %s", x, y, got, want)
			}
		}
	}
}

// C's own results are now and then a step from the nearest float, so each
// function may differ by a step or two in a stated share of cases.
func TestAgainstC(t *testing.T) {
	lua := testenv.Program(t, "lua5.1")
	ignoringY := func(f func(float64) float64) func(x, y float64) float64 {
		return func(x, _ float64) float64 { return f(x) }
	}
	for _, c := range []struct {
		name      string
		f         func(x, y float64) float64
		low, high float64
		share     float64
	}{
		{"log", ignoringY(Log), 0, 5, 0.005},
		{"log10", ignoringY(Log10), 0, 1e6, 0.05},
		{"exp", ignoringY(Exp), -700, 700, 0.005},
		{"pow", Pow, 0, 100, 0.005},
		{"sin", ignoringY(Sin), -1000, 1000, 0.005},
		{"cos", ignoringY(Cos), -7, 7, 0.005},
		{"tan", ignoringY(Tan), -7, 7, 0.01},
		{"asin", ignoringY(Asin), -1, 1, 0.005},
		{"acos", ignoringY(Acos), -1, 1, 0.005},
		{"atan2", Atan2, -50, 50, 0.005},
	} {
		const cases = 4000
		random := rand.New(rand.NewPCG(1, 2))
		var script strings.Builder
		ours := make([]float64, cases)
		for i := range ours {
			x, y := c.low+(c.high-c.low)*random.Float64(), 40*random.Float64()-20
			ours[i] = c.f(x, y)
			fmt.Fprintf(&script, "print(('%%.17g'):format(math.%s(%v, %v)))\n", c.name, x, y)
		}
		command := exec.CommandContext(t.Context(), lua, "-")
		command.Stdin = strings.NewReader(script.String())
		output, err := command.Output()
		theirs := strings.Fields(string(output))
		if err != nil || len(theirs) != cases {
			t.Fatalf("%s: %d answers, %v", c.name, len(theirs), err)
		}
		differing := 0
		for i, text := range theirs {
			want, _ := strconv.ParseFloat(text, 64)
			if ours[i] != want {
				differing++
			}
			if near := math.Abs(ours[i]-want) <= 0x1p-51*math.Abs(want); !near {
				t.Errorf("%s: case %d = %v, want %v", c.name, i, ours[i], want)
			}
		}
		t.Logf("%s differs in %d of %d cases", c.name, differing, cases)
		if float64(differing) > c.share*cases {
			t.Fail()
		}
	}
}
