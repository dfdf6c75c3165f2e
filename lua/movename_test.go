package lua_test

import (
	"testing"

	"github.com/sextant/sextant/lua"
)

// The compiler builds a name only when it is wanted, which must never show.
func TestNameInALocal(t *testing.T) {
	puzzle := func(body string) string {
		return `local function twice(n) return 2 * n end
			return { start = 1, goal = 4, successors = function(n, emit) ` + body + ` end }`
	}
	for body, last := range map[string]string{
		`local name = "from " .. n; emit(twice(n), name)`:                                        "from 2",
		`local name = ("from %d"):format(n); emit(twice(n), 1, name)`:                            "from 2",
		`local function go() local name = "by " .. n; emit(n * 2, name) end go()`:                "by 2",
		`local name = "x" .. n; emit(n * #name, name)`:                                           "x2",
		`local name = "x" .. n; emit(n * 2, name); assert(name == "x" .. n)`:                     "x2",
		`local function go(to, s) emit(to * #s, s) end local name = "y" .. n; go(n, name)`:       "y2",
		`local t = { n }; local name = "z" .. t[1]; emit(2 * table.remove(t), name)`:             "z2",
		`local f = emit; local name = "w" .. n; f(n * 2, name); f = nil`:                         "w2",
		`repeat local name = "r" .. n; emit(n * 2, name) until name == "r" .. n or error("bad")`: "r2",
	} {
		if r := wantCost(t, puzzle(body), lua.Options{}, 2); len(r.Moves) != 2 || r.Moves[1].Name != last {
			t.Errorf("%s: the moves are %v, want the last to be %q", body, r.Moves, last)
		}
	}
	wantError(t, puzzle(`local name = "from " .. ({})[n]; emit(n + 1, name)`), lua.Options{}, "attempt to concatenate")
}
