package lua_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// warningsOf returns all that a solve and a check have to say against a script.
func warningsOf(t *testing.T, source string, o lua.Options, workers int) (solved, checked []string) {
	t.Helper()
	limits := solver.Options{Workers: workers, MaxNodes: 20_000}
	script := load(t, source, o)
	result, err := solver.Solve(t.Context(), script, limits)
	if solved = slices.Concat(script.Warnings(), script.Diagnose(t.Context(), result, err)); err != nil {
		solved = append(solved, "error: "+err.Error())
	}
	script = load(t, source, o)
	report, err := solver.Check(t.Context(), script, limits)
	checked = slices.Concat(script.Warnings(), report.Warnings)
	for _, f := range report.Findings {
		checked = append(checked, f.Flaw.String()+": "+f.Message)
	}
	if err != nil {
		checked = append(checked, "error: "+err.Error())
	}
	return solved, checked
}

// Each script of testdata/mistakes.txt follows a line "=== name | text from solve | text
// from check". An empty text means no warning, "=" the same as from solve, and "?" anything.
func TestMistakes(t *testing.T) {
	text, err := os.ReadFile("testdata/mistakes.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range strings.Split("\n"+string(text), "\n=== ")[1:] {
		head, source, _ := strings.Cut(entry, "\n")
		want := strings.Split(head, "|")
		t.Run(want[0], func(t *testing.T) {
			solved, checked := warningsOf(t, source, lua.Options{}, 1)
			for i, got := range [][]string{solved, checked} {
				part := strings.TrimSpace(want[1+i])
				if part == "=" {
					part = strings.TrimSpace(want[1])
				}
				warned := slices.ContainsFunc(got, func(s string) bool { return !strings.HasPrefix(s, "error: ") || strings.Contains(s, "test.lua") })
				if part == "" && warned || part != "?" && !strings.Contains(strings.Join(got, "\n"), part) {
					t.Errorf("%s gives %q; want %q", []string{"solve", "check"}[i], got, part)
				}
			}
			for workers, o := range map[int]lua.Options{1: {Interpret: true}, 4: {}} {
				if s, c := warningsOf(t, source, o, workers); !slices.Equal(s, solved) || !slices.Equal(c, checked) {
					t.Errorf("on %d workers with %+v: %q and %q, not %q and %q", workers, o, s, c, solved, checked)
				}
			}
		})
	}
}

func TestLargeParameters(t *testing.T) {
	const source = `local p = sextant.params { n = 0, list = { 1e18 }, text = "" }
		local n = sextant.numbers(p.text)[1] or p.list[2] or p.n
		return { start = 0, goal = n % 10, successors = function(s) return { s + 1 } end }`
	const odd = "9007199254740993"
	for _, given := range []params{{"n": odd}, {"list": "1 " + odd}, {"list": "{1, " + odd + "}"}, {"text": "at " + odd}} {
		if got := load(t, source, lua.Options{Params: given}).Warnings(); len(got) != 1 || !strings.Contains(got[0], odd+" is rounded") {
			t.Errorf("%v gives %q", given, got)
		}
		exact := lua.Options{Params: given, Version: "5.4"}
		if wantCost(t, source, exact, 3); len(load(t, source, exact).Warnings()) > 0 {
			t.Errorf("%v gives a warning in Lua 5.4", given)
		}
	}
	if got := load(t, source, lua.Options{Params: params{"n": "9007199254740994"}}).Warnings(); len(got) > 0 {
		t.Errorf("an exact number gives %q", got)
	}
}

func TestWorkloadsGetNoWarning(t *testing.T) {
	if testing.Short() {
		t.Skip("the samples are slow under the race detector")
	}
	for _, name := range []string{"truck", "hanoi", "rooms", "ferry", "games/gems", "games/heist", "games/atoms"} {
		script := load(t, workload(t, name), lua.Options{})
		report, _ := solver.Check(t.Context(), script, solver.Options{MaxNodes: 500})
		if got := slices.Concat(script.Warnings(), report.Warnings); len(got) > 0 {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestLongSumAndOpenComment(t *testing.T) {
	wantCost(t, fmt.Sprintf("--[=====\nlocal x = 1 return { start = 0, goal = x%s, successors = function(s) return { s + 1 } end }",
		strings.Repeat(" + x", 199)), lua.Options{}, 200)
}
