package pattern_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/pattern"
)

// A shuffle is a puzzle whose one-way moves swap the values at two places.
type shuffle struct {
	swaps []swap
	blank bool // a swap carries the blank, 0, from a to b
}

type swap struct {
	a, b int
	cost float64
}

func (p shuffle) moves(backward bool) func([]byte, func([]byte, float64)) {
	return func(s []byte, emit func([]byte, float64)) {
		for _, m := range p.swaps {
			if p.blank && (backward && s[m.b] != 0 || !backward && s[m.a] != 0) {
				continue
			}
			s[m.a], s[m.b] = s[m.b], s[m.a]
			emit(s, m.cost)
			s[m.a], s[m.b] = s[m.b], s[m.a]
		}
	}
}

// distances relaxes every move until nothing changes.
func distances(spec pattern.Spec) map[string]float64 {
	known := map[string]float64{string(spec.Goal): 0}
	for changed := true; changed; {
		changed = false
		for state, d := range known {
			spec.Predecessors([]byte(state), func(before []byte, cost float64) {
				if old, ok := known[string(before)]; !ok || d+cost < old-1e-9 {
					known[string(before)], changed = d+cost, true
				}
			})
		}
	}
	return known
}

func TestAgainstTrueDistances(t *testing.T) {
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 0))
		p := shuffle{blank: seed%2 == 0}
		for range 8 + r.IntN(10) {
			p.swaps = append(p.swaps, swap{r.IntN(6), r.IntN(6), []float64{1, float64(r.IntN(4)), r.Float64()}[seed%3]})
		}
		spec := pattern.Spec{Goal: []byte{0, 1, 2, 3, 4, byte(4 + r.IntN(2))}, Successors: p.moves(false), Predecessors: p.moves(true), Keep: []byte{0}}
		exact := false
		switch seed % 5 {
		case 0:
			spec.Groups, exact = [][]byte{spec.Goal[1:5]}, seed%3 != 2 // many distinct costs are rounded down
		case 1:
			spec.Keep, spec.Abstract = nil, []func([]byte) []byte{func(s []byte) []byte {
				for i := range s {
					s[i] = min(s[i], 3)
				}
				return s
			}}
		default:
			spec.Groups, spec.Additive = [][]byte{{1, 4}, {2, 3}}, p.blank
		}
		h, err := pattern.Build(t.Context(), spec, pattern.Options{Workers: 1 + r.IntN(3)})
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		var estimates, total float64
		for state, d := range distances(spec) {
			got := h([]byte(state))
			if estimates, total = estimates+got, total+d; got > d+1e-9 || exact && got != d {
				t.Fatalf("seed %d: %v is %v from the goal, and estimated at %v", seed, []byte(state), d, got)
			}
		}
		if estimates < total/5 {
			t.Errorf("seed %d: the estimates add up to %v, of a true %v", seed, estimates, total)
		}
	}
}

func pancakes(s []byte, emit func([]byte, float64)) {
	for n := 2; n <= len(s); n++ {
		slices.Reverse(s[:n])
		emit(s, 1)
		slices.Reverse(s[:n])
	}
}

func TestLimitsAndFailures(t *testing.T) {
	spec := pattern.Spec{Goal: []byte("abcdefghijkl"), Successors: pancakes, Predecessors: pancakes, Groups: [][]byte{[]byte("abcdef")}}
	if _, err := pattern.Build(t.Context(), spec, pattern.Options{MaxMemory: 1 << 20}); !errors.Is(err, solver.ErrLimit) {
		t.Errorf("in too little memory: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := pattern.Build(ctx, spec, pattern.Options{Progress: func(solver.Progress) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	broken := errors.New("broken")
	spec.Predecessors = func([]byte, func([]byte, float64)) { solver.Fail(broken) }
	if _, err := pattern.Build(t.Context(), spec, pattern.Options{}); !errors.Is(err, broken) {
		t.Errorf("with a failing callback: %v", err)
	}
}

func TestDeadEnd(t *testing.T) {
	p := shuffle{swaps: []swap{{0, 1, 1}}}
	h, err := pattern.Build(t.Context(), pattern.Spec{Goal: []byte("abc"), Successors: p.moves(false), Predecessors: p.moves(true), Groups: [][]byte{{'a'}}}, pattern.Options{})
	if err != nil || h([]byte("bac")) != 1 || !math.IsInf(h([]byte("cba")), 1) {
		t.Errorf("the estimates are wrong, or %v", err)
	}
}
