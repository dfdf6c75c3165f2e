package codec

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func anyState(r *rand.Rand, depth int) any {
	scalars := []any{"a", "b", "c", "d", "7", "", strings.Repeat("long", 50), true, false, 1, 2, 0, 300, -5, 0.5, math.Inf(1), 1e300}
	switch n := r.IntN(5); {
	case depth == 0:
		return scalars[r.IntN(len(scalars))]
	case r.IntN(3) == 0:
		list := make([]any, n*n*n/2)
		for i := range list {
			list[i] = anyState(r, r.IntN(depth))
		}
		return list
	default:
		table, keys := map[any]any{}, scalars[:4+r.IntN(2)*13]
		for range n {
			table[keys[r.IntN(len(keys))]] = anyState(r, depth-1)
		}
		return table
	}
}

func TestPlainAgreesWithDecode(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 1000 {
		lua54 := i%2 == 0
		state, err := FromPlain(anyState(r, i%5), lua54)
		if err != nil {
			t.Fatal(err)
		}
		c := scratch(lua54)
		if got, want := Plain(state, lua54), c.toGo(c.Decode([]byte(state)), false); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %#v\nwant %#v", got, want)
		}
	}
}
