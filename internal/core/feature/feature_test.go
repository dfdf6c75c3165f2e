package feature

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func describe(state any) *Set {
	s := new(Set)
	s.Reset()
	s.Value(reflect.ValueOf(state))
	return s
}

// lacking counts the facts of a that b lacks.
func lacking(a, b *Set, hash func(Fact) uint64) (n int) {
	for _, f := range a.Facts {
		if !slices.ContainsFunc(b.Facts, func(g Fact) bool { return hash(g) == hash(f) }) {
			n++
		}
	}
	return n
}

type point struct{ x, y int }

func TestWhatAMoveChanges(t *testing.T) {
	type game struct {
		x, y  int
		boxes map[point]bool
	}
	for _, c := range []struct {
		name          string
		before, after any
		// These are of the state after: its facts, and the new ones by ID and by Unordered.
		facts, changed, unordered int
		sameShape                 bool
	}{
		{"a snake crawls", []point{{2, 1}, {1, 1}, {0, 1}}, []point{{3, 1}, {2, 1}, {1, 1}}, 3, 3, 1, true},
		{"a snake grows", []point{{2, 1}}, []point{{3, 1}, {2, 1}}, 2, 2, 1, false},
		{"x and y are not alike", []point{{1, 2}}, []point{{2, 1}}, 1, 1, 1, true},
		{"tubes change places", []string{"ab", "", "ba"}, []string{"", "ab", "ba"}, 3, 2, 0, true},
		{"tubes as lists", [][]int{{1, 2}, {2}}, [][]int{{1}, {2, 2}}, 2, 2, 2, true},
		{"tubes in one string", "ab|ba|", "a|ba|b", 3, 2, 2, true},
		{"points in one string", "1,2;10,4", "1,2;10,5", 2, 1, 1, true},
		{"cells are apart", [][]int{{40, 41, 42}}, [][]int{{40, 41, 50}}, 3, 1, 1, true},
		{"a step on a board", "#@ $ .#", "# @$ .#", 7, 2, 2, true},
		{"a box reaches its mark", "#  @$.#", "#   @*#", 7, 3, 3, false},
		{"a board of numbers", [][]int{{0, 0, 1, 0, 0, 0, 2}}, [][]int{{0, 0, 0, 1, 0, 0, 2}}, 7, 2, 2, true},
		{"a gem vanishes", [7]byte{'.', 'a', '.', '.', '.', '.', '.'}, [7]byte{'.', '.', '.', '.', '.', '.', '.'}, 7, 1, 1, false},
		{"a packed field moves", uint64(0xf00001), uint64(0xf00002), 6, 1, 1, true},
		{"a packed bit is set", uint64(1 << 63), uint64(1<<63 | 16), 16, 1, 1, false},
		{"the player's x and y", game{1, 1, map[point]bool{{3, 3}: true, {4, 4}: true}}, game{2, 1, map[point]bool{{3, 3}: true, {4, 4}: true}}, 5, 2, 2, true},
		{"a box is pushed", &game{1, 1, map[point]bool{{3, 3}: true, {4, 4}: true}}, &game{1, 1, map[point]bool{{3, 3}: true, {4, 5}: true}}, 5, 1, 1, true},
	} {
		before, after := describe(c.before), describe(c.after)
		got := []any{
			len(after.Facts), lacking(after, before, func(f Fact) uint64 { return f.ID }),
			lacking(after, before, func(f Fact) uint64 { return f.Unordered }), before.Shape == after.Shape,
		}
		if want := []any{c.facts, c.changed, c.unordered, c.sameShape}; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", c.name, got, want)
		}
	}
}

// Neither a map's order nor an address may show, since a search must repeat itself.
func TestFactsAreTheSameEveryTime(t *testing.T) {
	type state struct {
		level *string
		items map[string]int
		marks map[*int]int
		other any
	}
	build := func() state {
		s := state{new(string), map[string]int{}, map[*int]int{new(int): 1, new(int): 2}, []any{nil, 1.5, make(chan int), func() {}}}
		for i := range 30 {
			s.items[strings.Repeat("k", i)] = i
		}
		return s
	}
	want := describe(build())
	for range 20 {
		if got := describe(build()); !slices.Equal(got.Facts, want.Facts) || got.Shape != want.Shape {
			t.Fatalf("got %v, and then %v", want.Facts, got.Facts)
		}
	}
}

func TestLargeStatesAreCutShort(t *testing.T) {
	cycle := make([]any, 3)
	cycle[0], cycle[1], cycle[2] = cycle, cycle, cycle
	for name, state := range map[string]any{
		"a cycle": cycle, "a list": make([]int, 1<<20), "a string": strings.Repeat("ab", 1<<20), "parts": strings.Repeat("1,2;", 1<<20),
	} {
		if n := len(describe(state).Facts); n == 0 || n > maxFacts {
			t.Errorf("%s has %d facts", name, n)
		}
	}
	for _, state := range []any{nil, (*point)(nil)} {
		if n := len(describe(state).Facts); n != 1 {
			t.Errorf("%#v has %d facts", state, n)
		}
	}
}
