package lua_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// walkScript is a walk across a board, with places for a test's own lines: at load,
// in successors, in the heuristic and in key. They may set the local "cost".
const walkScript = `
local function slow(p) local sum = 0 for i = 1, 300 do sum = sum + (i * p.x) %% 7 end return sum end
%s
local function key(p) %s return p.x * 100 + p.y end
return {
  start = { x = 0, y = 0 },
  goal = function(p) return p.x == 29 and p.y == 29 end,
  key = key,
  heuristic = function(p) %s return (29 - p.x) / 2 end,
  successors = function(p, emit)
    local cost = 1 + slow(p) %% 2
    %s
    if p.x < 29 then emit({ x = p.x + 1, y = p.y }, cost, "right") end
    if p.y < 29 then emit({ x = p.x, y = p.y + 1 }, 1, "down") end
  end,
}`

func TestWorkersGiveWhatOneDoes(t *testing.T) {
	const late = "if p.x + p.y > 25 then " // by then the workers are under way
	for name, c := range map[string]struct{ load, key, heuristic, successors string }{
		"pure":            {},
		"prints at load":  {load: `print("loaded")`},
		"random at load":  {load: "local toll = math.random(3)", successors: "cost = cost + toll * (p.y % 2)"},
		"numbers states":  {load: "local ids, n = {}, 0", key: late + "local k = p.x .. ',' .. p.y if not ids[k] then n = n - 1 ids[k] = n end return ids[k] end"},
		"counts calls":    {load: "local calls = 0", heuristic: late + "calls = calls + 1 return calls % 2 end"},
		"sets a global":   {successors: late + "cost, last = last or 1, cost end"},
		"prints":          {successors: late + "print(p.x, p.y) end"},
		"prints in pcall": {successors: late + "if not pcall(print, p.x) then cost = 9 end end"},
		"draws":           {successors: "if p.x == 12 and p.y == 12 or p.x + p.y > 40 then cost = math.random(5) end"},
		"takes addresses": {key: late + "return tostring(p) end", successors: "if p.x + p.y > 29 then return end"},
		"tells addresses": {successors: "local name = tostring(p) " + late + "error('stuck in ' .. name) end"},
		"warns":           {successors: late + "sextant.warn('at ' .. p.x) end"},
		"fails":           {successors: late + "error('at ' .. p.x .. ',' .. p.y) end"},
		"searches":        {successors: "cost = 1 + sextant.solve { start = 0, goal = p.y % 4, successors = function(n, emit) emit(n + 1) end }.cost"},
		"resumes":         {load: "local toll = coroutine.wrap(function() for i = 1, 1e9 do coroutine.yield(i % 3) end end)", successors: late + "cost = toll() end"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source := fmt.Sprintf(walkScript, c.load, c.key, c.heuristic, c.successors)
			outcome := func(o solver.Options) string {
				var out strings.Builder
				script := load(t, source, lua.Options{Output: &out})
				r, err := solver.Solve(t.Context(), script, o)
				fmt.Fprintln(&out, r.Moves, r.Stats.Expanded, r.Stats.Generated, r.Stats.MaxOpen, err)
				census, err := solver.Explore(t.Context(), script, o)
				fmt.Fprintln(&out, census.Depths, census.Solutions, census.HardestCost, err, script.Model().View.Warnings())
				return out.String()
			}
			for _, algorithm := range []solver.Algorithm{solver.AStar, solver.BreadthFirst} {
				want := outcome(solver.Options{Algorithm: algorithm})
				for _, workers := range []int{3, solver.AllCores} {
					if got := outcome(solver.Options{Algorithm: algorithm, Workers: workers}); got != want {
						t.Errorf("%v with %d workers:\n%s\nand with one:\n%s", algorithm, workers, got, want)
					}
				}
			}
		})
	}
}
