package codec

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sextant/sextant/internal/core/feature"
)

func encoded(t *testing.T, plain any) []byte {
	t.Helper()
	state, err := FromPlain(plain, false)
	if err != nil {
		t.Fatal(err)
	}
	return []byte(state)
}

func factsOf(t *testing.T, state, key any) []feature.Fact {
	t.Helper()
	var set feature.Set
	set.Reset()
	Features(encoded(t, state), encoded(t, key), &set)
	return set.Facts
}

func TestFeaturesReadEveryByte(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		bytes := make(source, r.IntN(300))
		for i := range bytes {
			bytes[i] = byte(r.Uint32())
		}
		// More kinds of record than a state numbers, each of them twice.
		plain := []any{bytes.value(0)}
		for i := range 2 * (maxSignatures + 2) {
			plain = append(plain, map[string]any{string(rune('a' + i%(maxSignatures+2))): bytes.value(3), "z": i})
		}
		d := describer{rest: encoded(t, plain), out: new(feature.Set)}
		d.out.Reset()
		if d.value(); len(d.rest) > 0 {
			t.Fatalf("%d bytes are left of %v", len(d.rest), plain)
		}
	}
}

func TestFeaturesAreThoseOfTheValue(t *testing.T) {
	for _, state := range []any{7, -300, int64(1) << 40, "#@  $ .#", "1,2;3,4", []string{"aab", "", "bba"}, [][]int{{1, 2}, {300, 70000}}} {
		var want feature.Set
		want.Reset()
		if want.Value(reflect.ValueOf(state)); !slices.Equal(factsOf(t, state, state), want.Facts) {
			t.Errorf("%v has other facts in Go", state)
		}
	}
	point := func(x, y int) any { return map[string]int{"x": x, "y": y} }
	state := map[string]any{"body": []any{point(1, 2), point(1, 3)}, "fruit": map[int]bool{70: true, 90: true, 300: true}}
	if facts := factsOf(t, state, state); len(facts) != 5 {
		t.Errorf("two points and three fruits are %d facts", len(facts))
	}
	key := []int{1, 2}
	if !slices.Equal(factsOf(t, state, key), factsOf(t, key, key)) || !slices.Equal(factsOf(t, state, "k"), factsOf(t, state, state)) {
		t.Error("a key must be described if it is a table, and only then")
	}
}
