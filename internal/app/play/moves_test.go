package play_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/app/batch"
	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/play"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

func load(t *testing.T, script string) *catalog.Puzzle {
	t.Helper()
	p, err := (&catalog.Source{Name: "test", Text: script}).Load(t.Context(), nil, lua.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// offering returns a puzzle that has the same moves everywhere. Its state is the
// numbers of the moves made so far, and the goal is one such state.
func offering(t *testing.T, names []string, goal string) *catalog.Puzzle {
	var list strings.Builder
	for _, name := range names {
		fmt.Fprintf(&list, "%q,", name)
	}
	return load(t, fmt.Sprintf(`local names, goal = {%s}, %q
return {
  start = "", goal = function(s) return s == goal end,
  heuristic = function(s) return goal:sub(1, #s) == s and 0 or 100 end,
  successors = function(s, emit) for i, name in ipairs(names) do emit(s .. i, 1, name) end end,
}`, &list, goal))
}

func TestFollow(t *testing.T) {
	arrows := []string{"up", "down", "left"}
	for _, c := range []struct {
		names      []string
		list       string
		how        play.Matching
		made, fail string
	}{
		{arrows, "up, left", play.Whole, "13", ""},
		{arrows, " UP,left ,\r\nDown,,", play.Whole, "132", ""},
		{arrows, `"up", 'left'`, play.Whole, "13", ""},
		{arrows, `"up, left"`, play.Whole, "13", ""},
		{arrows, "up  left down", play.Whole, "132", ""},
		{arrows, "up, left down", play.Whole, "1", `there is no move "left down"`},
		{[]string{"up", "left", "up right"}, "up left", play.Whole, "", `there is no move "up left"`},
		{arrows, "", play.Whole, "", ""},
		{arrows, "#3, up", play.Whole, "31", ""},
		{arrows, "u, 3", play.Abbreviated, "13", ""},
		{arrows, "up, l", play.Whole, "1", `move 2: there is no move "l" from here; the legal moves are up, down, left`},
		{arrows, "up, 3", play.Whole, "1", `move 2: there is no move "3"`},
		{arrows, "#4", play.Whole, "", "numbered 1 to 3"},
		{[]string{"2,3 up", "2,3", "2"}, "2,3 up, 2,3, 2,2,3", play.Whole, "1232", ""},
		{[]string{"2,3 up"}, "2,3 up, 2,4 up, 2,3 up", play.Whole, "1", `there is no move "2,4 up"`},
		{[]string{"a", "b", "a, b"}, `a, b, "a", b`, play.Whole, "312", ""},
		{[]string{"2", "1"}, "1, #1", play.Abbreviated, "21", ""},
		{[]string{"r", "R", "R'"}, "R', R, r, R'", play.Whole, "3213", ""},
		{[]string{`say "hi"`, `"hi"`}, `say "hi", "hi"`, play.Whole, "12", ""},
		{[]string{"push", "push"}, "#2, push", play.Whole, "2", `"push" could be #1 (push) or #2 (push)`},
		{[]string{"left", "lift"}, "l", play.Abbreviated, "", `"l" could be #1 (left) or #2 (lift)`},
	} {
		p := offering(t, c.names, c.made)
		r, err := play.Follow(t.Context(), p, p.Model().Starts[0], c.list, c.how, solver.Options{})
		made := p.View.Value(r.Path[len(r.Path)-1])
		_, illegal := errors.AsType[*play.IllegalMove](err)
		if made != c.made || r.Won != (c.fail == "") || illegal == r.Won || !strings.Contains(fmt.Sprint(err), c.fail) {
			t.Errorf("%q among %q made %q (%v); want %q (%s)", c.list, c.names, made, err, c.made, c.fail)
		}
	}
}

// What List writes must win when it is read back from a cases file, whatever the moves are called.
func TestListThenReplay(t *testing.T) {
	parts := []string{"a", "A", "b", "1", "2", "#1", "#2", "#", ",", ", ", " ", `"`, "'", "-", "=", "\n", "\t", "é"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		names, goal := make([]string, 2+random.IntN(4)), ""
		for i := range names {
			for range random.IntN(4) {
				names[i] += parts[random.IntN(len(parts))]
			}
		}
		for range 1 + random.IntN(4) {
			goal += fmt.Sprint(1 + random.IntN(len(names)))
		}
		p := offering(t, names, goal)
		found, err := solver.Solve(t.Context(), p, solver.Options{})
		if err != nil {
			t.Fatal(err)
		}
		list, err := play.List(t.Context(), p, found, solver.Options{})
		if err != nil {
			t.Fatal(err)
		}
		cases, err := batch.ReadCSV(strings.TrimPrefix(string(batch.WriteCSV([]batch.Case{{ExpectMoves: list}})), "\ufeff"), nil)
		if err != nil || len(cases) != 1 || cases[0].Err != nil {
			t.Fatalf("%q cannot be read from a cases file: %v %v", list, cases, err)
		}
		r, err := play.Replay(t.Context(), p, cases[0].ExpectMoves, solver.Options{})
		if !r.Won || !slices.Equal(r.Path, found.Path) {
			t.Errorf("moves %s among %q were written as %q, which does not win: %v", goal, names, list, err)
		}
	}
}

func TestReplayTakesTheCheapestStart(t *testing.T) {
	p := load(t, `return {
  starts = { 0, 9, 2, 5 }, goal = function(s) return s == 1 end,
  successors = function(s, emit) if s > 1 then emit(1, s, "go") end end,
}`)
	if r, err := play.Replay(t.Context(), p, "go", solver.Options{}); err != nil || !r.Won || r.Cost != 2 {
		t.Errorf("won %v at cost %v (%v); want a win at cost 2", r.Won, r.Cost, err)
	}
}
