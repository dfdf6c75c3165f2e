package lua_test

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

type params = map[string]any

func load(t testing.TB, source string, o lua.Options) *lua.Script {
	t.Helper()
	script, err := lua.Load(t.Context(), "test.lua", source, o)
	if err != nil {
		t.Fatalf("%v\nin\n%s", err, source)
	}
	return script
}

// solve runs a script with optimisations on and off, and wants the same from each.
func solve(t testing.TB, source string, o lua.Options) (result solver.Result[any], err error) {
	t.Helper()
	var outcomes []string
	for _, o.Interpret = range []bool{true, false} {
		var script *lua.Script
		if script, err = lua.Load(t.Context(), "test.lua", source, o); err == nil {
			result, err = solver.Solve(t.Context(), script, solver.Options{Algorithm: script.Algorithm()})
		}
		outcomes = append(outcomes, fmt.Sprint(result.Path, result.Moves, result.Stats.Expanded, result.Stats.Generated, err))
	}
	if outcomes[0] != outcomes[1] {
		t.Errorf("the engines differ on\n%s\ninterpreted: %s\ncompiled:    %s", source, outcomes[0], outcomes[1])
	}
	return result, err
}

func wantCost(t *testing.T, source string, o lua.Options, want float64) solver.Result[any] {
	t.Helper()
	result, err := solve(t, source, o)
	if err != nil || result.Cost != want {
		t.Errorf("cost %v, error %v; want %v from\n%s", result.Cost, err, want, source)
	}
	return result
}

func wantError(t *testing.T, source string, o lua.Options, want string) {
	t.Helper()
	if _, err := solve(t, source, o); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("error %v; want %q from\n%s", err, want, source)
	}
}

func workload(t *testing.T, name string) string {
	text, err := os.ReadFile("../bench/workloads/" + name + ".lua")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// The costs are those that bench/baselines/astar.lua finds, and Korf's own.
func TestWorkloads(t *testing.T) {
	if testing.Short() {
		t.Skip("whole searches are slow under the race detector")
	}
	for _, c := range []struct {
		name   string
		params params
		want   float64
	}{
		{"fifteen", nil, 41}, {"truck", nil, 1021}, {"hanoi", nil, 33}, {"flips", nil, 45},
		{"fifteen", params{"board": "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15"}, 45}, // Korf 12
		{"fifteen", params{"board": "0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15"}, 42}, // Korf 79
	} {
		script := load(t, workload(t, c.name), lua.Options{Params: c.params})
		result, err := solver.Solve(t.Context(), script, solver.Options{})
		if err != nil || result.Cost != c.want || script.Engine() != "compiled" {
			t.Errorf("%s: cost %v on %s, %v; want %v, compiled", c.name, result.Cost, script.Engine(), err, c.want)
		}
	}
}

func TestWorkloadsOnBothEngines(t *testing.T) {
	for _, name := range []string{"fifteen", "truck", "hanoi", "flips", "rooms", "frogs", "lights", "ferry"} {
		var traces [2]strings.Builder
		for i := range traces {
			search, err := solver.NewSearch(t.Context(), load(t, workload(t, name), lua.Options{Interpret: i == 0}), solver.Options{})
			if err != nil {
				t.Fatal(err)
			}
			search.Watch(func(x solver.Expansion[any]) { fmt.Fprintln(&traces[i], x) })
			search.Step(t.Context(), 30)
			search.Close()
		}
		if traces[0].String() != traces[1].String() || strings.Count(traces[0].String(), "\n") != 30 {
			t.Errorf("%s: the engines do not take the same 30 steps", name)
		}
	}
}

func TestFields(t *testing.T) {
	for source, want := range map[string]float64{
		`start = 5, goal = 5, successors = function() end`:                                                        0,
		`starts = { 1, 8 }, goal = 9, successors = function(n) return { n + 1 } end`:                              1,
		`start = 1, goal = function(n) return n > 3 end, successors = function(n, emit) emit(n + 1, 0.5) end`:     1.5,
		`start = 1, goal = 3, successors = function(n, emit) emit(n + 1) end, cost = function(a, b) return b end`: 5,
		`start = 1, goal = 3, successors = function(n, emit) emit(n + 1, 7) end, cost = error`:                    14,
		`start = -0, goal = 0, successors = function() end`:                                                       0,
		`start = { a = false }, goal = {}, successors = function(s) return { {} } end`:                            1,
		`start = 1, goal = 4, successors = function(n) return { n + 1, n + 3 } end,
		 heuristic = function(n) return n == 2 and math.huge or 0 end`: 1,
		`start = 1, goal = -3, key = math.abs, successors = function(n) return { n + 1 } end`: 2,
		`start = 1, goal = 9, algorithm = "bidir", successors = function(n) return { n + 1 } end,
		 predecessors = function(n) return { n - 1 } end`: 8,
		// A callback may keep and change what it is given.
		`start = { 1 }, goal = { 4 }, successors = function(s, emit) kept = s; s[1] = s[1] + 1; emit(s); s[1] = 0 end`: 3,
	} {
		wantCost(t, "return { "+source+" }", lua.Options{}, want)
	}
}

func TestMovesAndStatesComeBackAsGoValues(t *testing.T) {
	result := wantCost(t, `return {
		start = { n = 1, list = { "a", true }, [7] = 0.5 }, goal = function(s) return s.n == 2 end,
		successors = function(s, emit)
			s.n = 2
			emit(s, 3, "dear"); emit(s, 2, "cheap " .. s.n)
		end,
	}`, lua.Options{}, 2)
	want := map[any]any{"n": 2.0, "list": []any{"a", true}, 7.0: 0.5}
	if !reflect.DeepEqual(result.Path[1], want) || result.Moves[0] != (solver.Move{Index: 1, Name: "cheap 2", Cost: 2}) {
		t.Errorf("got %#v by %v", result.Path[1], result.Moves)
	}
}

func TestSlips(t *testing.T) {
	const rest = `start = 1, goal = 3, `
	for source, want := range map[string]string{
		`return 5`: "the script returns a number",
		`return { goal = 1, successors = print }`:                                                                           "no 'start'",
		`return { ` + rest + `sucessors = print }`:                                                                          `did you mean "successors"`,
		`return { ` + rest + `neighbors = print }`:                                                                          `did you mean "successors"`,
		`return { start = { f = print }, goal = 1, successors = print }`:                                                    "holds a function at .f",
		`local t = {}; t.me = t; return { start = t, goal = 1, successors = print }`:                                        "holds a cycle",
		`return { ` + rest + `successors = function(n, emit) emit(0/0) end }`:                                               "NaN",
		`return { ` + rest + `successors = function(n, emit) emit(2, "7") end }`:                                            `the cost "7" is text`,
		`return { ` + rest + `successors = function(n, emit) emit(2, n .. "") end }`:                                        `the cost "1" is text`,
		`return { ` + rest + `successors = function(n, emit) emit(2, ("%d"):format(n)) end }`:                               `the cost "1" is text`,
		`return { ` + rest + `successors = function(n, emit) emit(2, "to " .. {}) end }`:                                    "concatenate a table",
		`return { ` + rest + `successors = function(n, emit) emit(2, ("go %d"):format("x")) end }`:                          "number expected",
		`return { ` + rest + `successors = function(n, emit) emit(2, -1, "jump") end }`:                                     `"jump"`,
		`return { ` + rest + `successors = function(n) return { 2, nil, 3 } end }`:                                          "holes",
		`return { ` + rest + `successors = function(n) local t = {}; return { t, t } end }`:                                 "twice",
		`return { ` + rest + "successors = function(n)\nreturn { 2, print } end }":                                          "test.lua:1: a state in the returned list is a function",
		`return { ` + rest + `successors = print, heuristic = function() end }`:                                             "must return a number",
		`return { ` + rest + `successors = function(n) calls = (calls or 0) + 1; return { calls < 3 and n + 1 or 9 } end }`: "does not replay",
	} {
		wantError(t, source, lua.Options{}, want)
	}
}

func TestTextTooLongToShow(t *testing.T) {
	model := load(t, `return { start = 1, goal = 1, successors = print, show = function() return ("x"):rep(1e6) end }`, lua.Options{}).Model()
	env := &limit.Env{Interrupted: t.Context().Err, Memory: &limit.Budget{Limit: limit.DefaultMemory}}
	if text, err := model.View.Show(env, model.Starts[0]); text != "" || err == nil || !strings.Contains(err.Error(), "256 KiB") {
		t.Errorf("got %d bytes, %v", len(text), err)
	}
}

func TestErrorGivesLineAndState(t *testing.T) {
	_, err := solve(t, "return { start = { x = 1 }, goal = 2, successors = function(s)\n  return s.y + 1\nend }", lua.Options{})
	fault, _ := errors.AsType[*lua.Error](err)
	if fault == nil || fault.File != "test.lua" || fault.Line != 2 || fault.Source != "return s.y + 1" || fault.State != "{x = 1}" {
		t.Errorf("got %#v", err)
	}
}

func TestParams(t *testing.T) {
	const source = `local p = sextant.params { n = 1, on = sextant.optional "boolean", word = "a" }
		return { start = 0, goal = 1, successors = function(_, emit) emit(1, p.n + (p.on and 10 or 0) + #p.word) end }`
	wantCost(t, source, lua.Options{}, 2)
	wantCost(t, source, lua.Options{Params: params{"n": "2.5", "on": "true", "word": lua.File{Name: "f", Text: "abc"}}}, 15.5)
	wantCost(t, source, lua.Options{Params: params{"n": 3, "on": false}}, 4)
	wantError(t, source, lua.Options{Params: params{"n": "many"}}, "n must be a number")
	wantError(t, source, lua.Options{Params: params{"wrd": "b"}}, "n (number), on (boolean), word (string)")
}

func TestHostFunctions(t *testing.T) {
	hostErr := errors.New("no such place")
	o := lua.Options{Functions: map[string]lua.Function{"exits": func(args ...any) (any, error) {
		if n := args[0].(float64); n < 5 {
			return []int{int(n) + 2}, nil
		}
		return nil, hostErr
	}}}
	wantCost(t, `return { start = 1, goal = 5, successors = function(n) return exits(n) end }`, o, 2)
	if _, err := solve(t, `return { start = 1, goal = 6, successors = function(n) return exits(n) end }`, o); !errors.Is(err, hostErr) {
		t.Errorf("got %v; want the function's own error", err)
	}
}

func TestRequire(t *testing.T) {
	files := fstest.MapFS{
		"secret.lua":         {Data: []byte(`return 1`)},
		"game/main.lua":      {Data: []byte(`return { start = 1, goal = 4, successors = require("lib.rules").successors }`)},
		"game/lib/rules.lua": {Data: []byte("\ufefflocal M = {}\r\nfunction M.successors(n) return { n + 1 } end\r\nreturn M")},
		"game/escape.lua":    {Data: []byte(`require "../secret"`)},
	}
	script, err := lua.LoadFS(t.Context(), files, "game/main.lua", lua.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if result, err := solver.Solve(t.Context(), solver.From[any](script, 2), solver.Options{}); err != nil || result.Cost != 2 || script.Engine() != "compiled" {
		t.Errorf("cost %v on %s, %v", result.Cost, script.Engine(), err)
	}
	if _, err := lua.LoadFS(t.Context(), files, "game/escape.lua", lua.Options{}); err == nil || !strings.Contains(err.Error(), "not under") {
		t.Errorf("got %v", err)
	}
}

func TestWhatCompiledCodeCannotBeSureOf(t *testing.T) {
	for _, source := range []string{
		// A cache that one callback fills and another reads.
		`local seen = {}
		  return { start = 1, goal = 6, successors = function(n) return { seen[n] } end, heuristic = function(n) seen[n] = n + 1; return 0 end }`,
		// The cache must outlast a scratch table that is filled under computed keys.
		`local known, scratch = { true }, { n = 0 }
		  return { start = 1, goal = 6, successors = function(n)
		    for k, v in pairs { n = n > 2 and n or 0 } do scratch[k] = v end
		    known[n + 1] = known[n] and scratch.n; return { known[n] and n + 1 }
		  end }`,
		// A global that looks constant, and changes under another name.
		`step = 0
		  return { start = 1, goal = 6, successors = function(n) local old = step; _G["st" .. "ep"] = 1; return { n + step } end }`,
		`local function deep(n) if n == 0 then return 1 end return deep(n - 1) end
		  return { start = 1, goal = 6, successors = function(n) return { n + deep(30000) } end, heuristic = function() return 0 end }`,
	} {
		wantCost(t, source, lua.Options{}, 5)
	}
}

func TestEval(t *testing.T) {
	script := load(t, "local step = 1\nreturn { start = 0, goal = 6, successors = function(n) return { n + step } end }", lua.Options{})
	changed, _, err := script.Eval(t.Context(), "step = 3", nil)
	if err != nil {
		t.Fatal(err)
	}
	for p, want := range map[*lua.Script]float64{script: 6, changed: 2} {
		if result, err := solver.Solve(t.Context(), p, solver.Options{}); err != nil || result.Cost != want {
			t.Errorf("cost %v, %v; want %v", result.Cost, err, want)
		}
	}
	for range 300 {
		var text string
		if changed, text, err = changed.Eval(t.Context(), "puzzle.successors(state)", 1); err != nil || text != "{4}" {
			t.Fatalf("got %q, %v", text, err)
		}
		if testing.Short() {
			break
		}
	}
	if _, _, err := script.Eval(t.Context(), "if step then", nil); !errors.Is(err, lua.ErrIncomplete) {
		t.Errorf("got %v", err)
	}
}

func TestWarnIsSilentUntilTurnedOn(t *testing.T) {
	var printed strings.Builder
	load(t, `warn("a") warn("@on") warn("b", 1) warn("@other") warn("c") warn("@off") warn("d")
		return { start = 0, goal = 0, successors = print }`, lua.Options{Version: "5.4", Output: &printed})
	if got := printed.String(); got != "Lua warning: b1\nLua warning: c\n" {
		t.Errorf("got %q", got)
	}
}

func TestUnknownVersion(t *testing.T) {
	if _, err := lua.Load(t.Context(), "v", counting, lua.Options{Version: "5.3"}); err == nil || !strings.Contains(err.Error(), `not "5.3"`) {
		t.Errorf("got %v", err)
	}
}
