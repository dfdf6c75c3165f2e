package conform

import (
	"fmt"
	"strings"
	"testing"
)

// series joins a text for each number from 1 to n, in which # stands for the number.
func series(n int, text, between string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.ReplaceAll(text, "#", fmt.Sprint(i+1))
	}
	return strings.Join(parts, between)
}

// Generated scripts are often large, and a virtual machine has limits in many directions.
func TestLargePrograms(t *testing.T) {
	t.Parallel()
	const sum = "local function sum(t) local n = 0; for _, v in pairs(t) do n = n + v end; return n end\n"
	cases := []struct {
		name, setup, body string
	}{
		{"locals", "", series(180, "local v# = state.a + #", "\n") + "\nreturn v1 + v90 * v180"},
		{"locals in the setup", series(170, "local v# = #", "\n") + "\n", "return v1 + v170"},
		{"upvalues", series(55, "local v# = #", "\n") + "\n", series(55, "v# = v# + 1", "; ") + "; return " + series(55, "v#", " + ")},
		{"parameters", "local function f(" + series(100, "p#", ", ") + ") return p1, p100 end\n", "return f(" + series(150, "state.a + #", ", ") + ")"},
		{"results", "", "return " + series(150, "#", ", ")},
		{"assignment", "", "local t = {}; " + series(80, "t[#]", ", ") + " = " + series(80, "state.a * #", ", ") + "; return t"},
		{"list", sum, "return sum{" + series(20_000, "#.5", ", ") + "}"},
		{"computed list", sum, "return sum{" + series(3000, "state.a + #", ", ") + ", unpack(state.list)}"},
		{"record", sum, "return sum{" + series(3000, "k# = state.a + #", ", ") + "}"},
		{"keys among items", "", "return {[50] = 0, [70] = 0, " + series(60, "#", ", ") + ", [3] = 0, [55] = 0}"},
		{"constants", "", "local n, t = 0, {}\n" + series(3000, `n = n + #.25; t.k# = "v#"`, "\n") + "\nreturn n, t.k1, t.k3000"},
		{"functions", "local t = {}\n" + series(1500, "function t.f#() return # end", "\n") + "\n", "return t.f1(), t.f1500()"},
		{"sum", "", "return " + series(1500, "state.a", " + ")},
		{"concatenation", "", "return " + series(80, "state.a .. #", " .. ")},
		{"conditions", "", "return " + series(500, "state.a == # + 1", " or ")},
		{"branches", "", "local n = state.a * 700\nif " + series(800, "n == # then return -#", "\nelseif ") + " end"},
		{"long loop", "", "local n = 0; for i = 1, 2 do\n" + series(4000, "n = n + i * #", "\n") + "\nend; return n"},
		{"nested calls", "", "return " + series(60, "math.max(#, ", "") + "0" + series(60, ")", "")},
		{"nested operands", "", "return " + series(90, "(state.a * ", "") + "2" + series(90, ")", "")},
		{"nested tables", "", "return " + series(40, "{", "") + "state.a" + series(40, "}", "")},
		{"nested loops", "", "local n = 0\n" + series(30, "for _, v# in ipairs{#} do n = n + v#", "\n") + series(30, " end", "") + " return n"},
		{"nested functions", "", series(50, "return (function(p#) ", "") + "return p1 + p50" + series(50, " end)(#)", "")},
	}
	for _, version := range versions {
		programs := make([]program, len(cases))
		for i, c := range cases {
			programs[i] = program{c.setup, strings.ReplaceAll(c.body, "unpack", "(table.unpack or unpack)"), version}
		}
		for i, want := range reference(t, "lua"+version, programs) {
			if strings.Contains(want, "error: ") {
				t.Errorf("%s is too much for Lua %s: %s", cases[i].name, version, want)
			}
			for _, engine := range engines {
				if got := engine.run(t, programs[i]); got != want {
					t.Errorf("%s, Lua %s, %s, %s", cases[i].name, version, engine.name, difference(got, want))
				}
			}
		}
	}
}
