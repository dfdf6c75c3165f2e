package lua_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// Each script spends nearly all its time on one line, and runs until a limit.
func TestProfileFindsTheHotLine(t *testing.T) {
	heavy := "x = x" + strings.Repeat(" + i % 7 * x % 5", 40)
	for _, c := range []struct {
		body, function string
		line           int
	}{
		{"for i = 1, 1000 do\n x = x + 1\n" + heavy + "\n x = x % 9\n end", "work", 5},
		{"x = x + 1\n local text = string.rep('ab', 50000):reverse()\n x = x + #text", "work", 4},
		{"local function inner(i)\n" + heavy + "\n end\n for i = 1, 1000 do inner(i) end", "inner", 4},
		{"x = x + 1\n while true do end", "work", 4},
	} {
		for _, interpret := range []bool{false, true} {
			source := "local function work(x)\n\n" + c.body + "\n return x end\n" +
				"return { start = 0, goal = -1, successors = function(n, emit) emit(n + 1, work(n) * 0) end }"
			// A busy machine may stall on any line, but that counts for less as the run lengthens.
			for timeout := 100 * time.Millisecond; ; timeout *= 2 {
				profiler := lua.StartProfiler()
				_, err := solver.Solve(t.Context(), load(t, source, lua.Options{Profile: profiler, Interpret: interpret}), solver.Options{Timeout: timeout})
				p := profiler.Stop()
				if errors.Is(err, solver.ErrLimit) && len(p.Lines) > 0 && p.Lines[0].Line == c.line && p.Functions[0].Name == c.function && p.Callbacks >= p.Search {
					break
				} else if timeout > 3*time.Second {
					t.Fatalf("%v, %+v; want line %d of %s, in\n%s", err, p, c.line, c.function, c.body)
				}
			}
		}
	}
}

func TestProfileChangesNoResult(t *testing.T) {
	for _, name := range []string{"truck", "ferry", "games/gems", "games/heist"} {
		profiler := lua.StartProfiler()
		var stats [2]solver.Stats
		for i, o := range []lua.Options{{}, {Profile: profiler}} {
			result, _ := solver.Solve(t.Context(), load(t, workload(t, name), o), solver.Options{MaxNodes: 500})
			stats[i] = solver.Stats{Expanded: result.Stats.Expanded, Generated: result.Stats.Generated, MaxOpen: result.Stats.MaxOpen}
		}
		if profiler.Stop(); stats[0] != stats[1] || stats[0].Expanded == 0 {
			t.Errorf("%s: %+v", name, stats)
		}
	}
}
