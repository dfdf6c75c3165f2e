package gopher_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	ours "github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/lua/gopher"
	"github.com/sextant/sextant/solver"
)

func newState(t testing.TB) *lua.LState {
	t.Helper()
	state := lua.NewState()
	t.Cleanup(state.Close)
	state.PreloadModule("sextant", gopher.Loader)
	run(t, state, `sextant = require "sextant"
		function count(s, emit) emit(s + 1) end`)
	return state
}

func run(t testing.TB, state *lua.LState, source string) {
	t.Helper()
	if err := state.DoString(source); err != nil {
		t.Fatal(err)
	}
}

// Each paragraph of the file runs in a state of its own.
func TestModule(t *testing.T) {
	text, err := os.ReadFile("../testdata/searches.lua")
	if err != nil {
		t.Fatal(err)
	}
	for paragraph := range strings.SplitSeq(string(text), "\n\n") {
		title, _, _ := strings.Cut(paragraph, "\n")
		t.Run(strings.TrimPrefix(title, "-- "), func(t *testing.T) { run(t, newState(t), paragraph) })
	}
}

func TestPuzzlesMeanWhatTheyDoInOurScripts(t *testing.T) {
	for _, puzzle := range []string{
		`{ start = 1, goal = 37, successors = function(n) return n < 40 and { n + 1, n * 3 } end }`,
		`{ starts = { 50, 3 }, goal = 12, cost = function(a, b) return b / a end, algorithm = "dijkstra",
			successors = function(n, emit) if n < 20 then emit(n + 1, "inc") emit(n * 2, 1.25, "double") emit(n + 5, "leap", 9) end end,
			predecessors = function(n, emit) if n > 1 then emit(n - 1) emit(n / 2, 1.25) emit(n - 5, 9) end end }`,
		`{ start = { x = 0, y = 0, bag = { "a", [7] = false } }, goal = function(s) return s.x == 3 and s.y == -2 end,
			heuristic = function(s) return math.abs(3 - s.x) + math.abs(s.y + 2) end, show = tostring, description = "walk",
			successors = function(s, emit)
				if s.x < 4 then s.x = s.x + 1; emit(s, "right"); s.x = s.x - 1 end
				if s.y > -4 then s.y = s.y - 1; emit(s, 1.5, "up") end
			end }`,
		`{ start = { 1, 9 }, goal = { 4, 6 }, key = function(s) return math.min(s[1], s[2]) .. "," .. math.max(s[1], s[2]) end,
			successors = function(s, emit) if s[2] > 1 then emit({ s[2] - 1, s[1] + 1 }, "pour") end end }`,
		`{ start = "a", goal = "b", successors = function() end }`,
		`{ start = 0, goal = 1, successors = function(n, emit) emit(n + 1, math.huge, "locked") end }`,
		`{ start = 0, goal = 1, successors = function(n, emit) emit(n + 1, math.huge / 20) end }`,
		`{ start = 0, goal = 3, cost = function(a) return a == 1 and math.huge or 1 end, successors = function(n) return n < 3 and { n + 1 } end }`,
		`{ start = 0, goal = 9, heuristic = function(n) return n == 2 and math.huge or 0 end, successors = function(n) return n < 5 and { n + 1 } end }`,
		`sextant.grid { width = 3, height = 2, cost = function(x, y) return x == 1 and y == 0 and math.huge or 1 end, from = "0,0", to = "2,0" }`,
		`sextant.grid { map = "S..#\n....\n.9G.\n....", unit = 2, turn = 0.5, diagonal = true }`,
		`sextant.grid { map = { { 0, 1, 0 }, { 0, 0, 0 } }, walls = 1, from = { { 0, 0 }, "0,1" }, to = { x = 2, y = 0 } }`,
		`sextant.grid { width = 4, height = 4, cost = function(x, y) return x ~= y and x + 1 or y == 0 and 1 end, from = "0,0", to = "3,2" }`,
	} {
		script, err := ours.Load(t.Context(), "puzzle.lua", "return "+puzzle, ours.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, algorithm := range []solver.Algorithm{solver.AStar, solver.BreadthFirst, solver.Greedy, solver.IDAStar, solver.Bidirectional} {
			want, wantErr := solver.Solve(t.Context(), script, solver.Options{Algorithm: algorithm})
			var names []string
			for _, move := range want.Moves {
				names = append(names, move.Name)
			}
			err := newState(t).DoString(fmt.Sprintf(`local r = sextant.solve(%s, { algo = "%v" })
				assert((r.status == "solved") == %v and r.expanded == %d and r.optimal == %v, r.status .. " " .. r.expanded)
				assert(not r.path or r.cost == %v and #r.path == %d and table.concat(r.moves, " ") == %q, r.cost)`,
				puzzle, algorithm, wantErr == nil, want.Stats.Expanded, want.Optimal, want.Cost, len(want.Path), strings.Join(names, " ")))
			if (err != nil) != errors.Is(wantErr, errors.ErrUnsupported) {
				t.Errorf("%v on %s: %v; our own gives %+v, %v", algorithm, puzzle, err, want, wantErr)
			}
		}
	}
}

func TestErrors(t *testing.T) {
	emitting := func(args string) string {
		return `solve { start = 1, goal = 2, successors = function(s, emit) local t = {}; t[1] = t; emit(` + args + `) end }`
	}
	returning := func(values string) string {
		return `solve { start = 1, goal = 2, successors = function() local t = {} return ` + values + ` end }`
	}
	with := func(options string) string {
		return `solve({ start = 1, goal = 2, successors = count }, ` + options + `)`
	}
	for source, want := range map[string]string{
		`solve()`: "table expected",
		`solve { start = 1, goal = 2, neighbors = count }`:                   `did you mean "successors"`,
		`solve { start = 1, successors = count }`:                            "has no 'goal'",
		`solve { goal = 1, successors = count }`:                             "has no 'start'",
		`solve { start = 1, goal = 1 }`:                                      "has no 'successors'",
		`solve { starts = { 1, nil, 3 }, goal = 1, successors = count }`:     "no holes",
		`solve { start = 1, goal = 2, successors = count, heuristic = 3 }`:   "'heuristic' is a number",
		`solve { start = 1, goal = 2, successors = count, cost = tostring }`: "'cost' returned a string",
		`solve(sextant.grid { map = "S." })`:                                 "there is no goal",
		`grid { map = "S?G" }`:                                               "map: line 1",
		`grid { map = "S#G", from = { "0,0", "1,0" } }`:                      "is a wall",
		`distances({ start = 1, successors = count }, { max_nodes = 9 })`:    "limit of 9 expansions",

		emitting("nil"):              "holds nothing",
		emitting("{ print }"):        "holds a function",
		emitting("{ [{}] = 1 }"):     "a table as a key",
		emitting("0/0"):              "NaN",
		emitting("t"):                "cycle",
		emitting("('x'):rep(2^24)"):  "16 MiB",
		emitting("2, '5'"):           "tonumber",
		emitting("2, 3, 4"):          "a string as its name",
		emitting("{ 7, x = 1 }, -1"): `from 1 to {7, ["x"] = 1} costs -1`,
		returning("2"):               "returned a number",
		returning("{ 2 }, { 3 }"):    "several tables",
		returning("{ 2, nil, 3 }"):   "holes",
		returning("{ t, t }"):        "twice",

		with("3"):                       "the options are a number",
		with("{ maxnodes = 1 }"):        `did you mean "max_nodes"`,
		with("{ algo = 'a-start' }"):    "astar",
		with("{ algo = 'jps' }"):        "only on an eight-way grid",
		with("{ max_nodes = 1.5 }"):     "whole number",
		with("{ max_memory = 'lots' }"): "such as 512MiB",
		with("{ timeout = -1 }"):        "zero or more",
		with("{ weight = 0.5 }"):        "the weight must be",
	} {
		state := newState(t)
		if err := state.DoString("sextant." + source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %s", source, err, want)
		}
		run(t, state, `assert(sextant.solve { start = 1, goal = 4, successors = count }.cost == 3)`)
	}
}

func TestTheContextEndsASearch(t *testing.T) {
	for _, search := range []string{
		`solve { start = 1, goal = 0, successors = count }`,
		`solve { start = 1, goal = 0, successors = function() while true do end end }`,
		`solve { start = 1, goal = function() return pcall(function() while true do end end) end, successors = count }`,
		`distances { start = 1, successors = count }`,
		// No Lua runs in this one.
		`solve(sextant.grid { map = ("........\n"):rep(8) .. "########\n.", from = "0,0", to = "0,9" }, { algo = "bnb" })`,
	} {
		for _, cause := range []error{context.Canceled, context.DeadlineExceeded} {
			ctx, cancel := context.WithCancel(t.Context())
			if errors.Is(cause, context.Canceled) {
				time.AfterFunc(10*time.Millisecond, cancel)
			} else {
				var stop func()
				ctx, stop = context.WithTimeout(ctx, 10*time.Millisecond)
				t.Cleanup(stop)
			}
			state := newState(t)
			state.SetContext(ctx)
			if err := state.DoString("return sextant." + search); err == nil || !strings.Contains(err.Error(), cause.Error()) {
				t.Errorf("%s: error %v, want %v", search, err, cause)
			}
			cancel()
		}
	}
}
