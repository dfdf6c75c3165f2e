package lua_test

import (
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// The numbers that a script has given its states must outlast a change to a global
// that the compiler took for a constant.
func TestNumberingSurvivesAFailedAssumption(t *testing.T) {
	wantCost(t, `local ids, n = {}, 0
		local function id(s) if not ids[s] then n = n + 1; ids[s] = n end return ids[s] end
		best = 0
		local function note(name, v) _G[name] = v end
		return { start = 0, goal = function(s) return s == 10 end, key = id,
		  successors = function(s, emit) if s == 5 and s > best then note("best", s) end if s < 10 then emit(s + 1) end end }`, lua.Options{}, 10)
}

func TestNamingMovesTakesNoLoadForEach(t *testing.T) {
	for _, algorithm := range []solver.Algorithm{solver.AStar, solver.IDAStar} {
		for _, effect := range []string{"", "seen[s] = true"} {
			var loads atomic.Int64
			count := func(...any) (any, error) { loads.Add(1); return 0, nil }
			script := load(t, `loaded(); local seen = {}
				return { start = 0, goal = 100, heuristic = function(s) return 100 - s end,
				  successors = function(s, emit) `+effect+` emit(s + 1, "on") end }`, lua.Options{Functions: map[string]lua.Function{"loaded": count}})
			result, err := solver.Solve(t.Context(), script, solver.Options{Algorithm: algorithm, Workers: 1})
			if err != nil || len(result.Moves) != 100 || loads.Load() > 2 {
				t.Errorf("%v, with %q: %d moves in %d loads, %v", algorithm, effect, len(result.Moves), loads.Load(), err)
			}
		}
	}
}

// Work is counted in looks at the limits, which come at even intervals.
func TestNextOnAWorkListIsNotQuadratic(t *testing.T) {
	polls := func(n int) (count int) {
		script := load(t, `local n = sextant.params { n = 0 }.n
			return { start = 0, goal = 1, successors = function()
			  local work = {}
			  for i = 1, n do work["k" .. i] = true end
			  for i = 1, n do work[next(work)] = nil; work["j" .. i] = true end
			end }`, lua.Options{Params: params{"n": n}})
		rules, start := openRules(t, script, func() error { count++; return nil })
		if err := rules.Successors(start, new(core.Batch)); err != nil {
			t.Fatal(err)
		}
		return count
	}
	if few, many := polls(2000), polls(20_000); many > 20*few {
		t.Errorf("ten times the keys took %d times the work", many/few)
	}
}

func openRules(t *testing.T, script *lua.Script, interrupted func() error) (_ core.SpeculativeRules, start []byte) {
	t.Helper()
	model := script.Model().Model
	rules, err := model.Bytes(&limit.Env{Interrupted: interrupted, Memory: &limit.Budget{Limit: limit.DefaultMemory}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(rules.Close)
	return rules.(core.SpeculativeRules), []byte(model.Starts[0].(string))
}

func TestSpeculationStopsBeforeASideEffect(t *testing.T) {
	const setup = `local n, list, record, key, words = 0, { 3, 1, 2 }, { x = 1 }, {}, ("a b"):gmatch("%a")
		local generate = coroutine.wrap(function() for i = 1, 9 do coroutine.yield(i) end end)
		global = 0
		local function state() return table.concat(list, " ") .. n .. record.x .. global .. tostring(getmetatable(record) == nil) end
		local before = state()
		return { start = 0, goal = 1, heuristic = function() return state() == before and 0 or 1 end, successors = function() `
	for code, effect := range map[string]bool{
		`n = n + 1`: true, `global = 1`: true, `record.x = 2`: true, `rawset(record, "x", 2)`: true, `list[1] = 7`: true,
		`list[4] = 1`: true, `table.insert(list, 1)`: true, `table.insert(list, 1, 9)`: true, `table.remove(list)`: true,
		`table.sort(list)`: true, `table.sort(list, function(a, b) return a < b end)`: true, `table.move({ 8 }, 1, 1, 1, list)`: true,
		`setmetatable(record, {})`: true, `print(1)`: true, `math.random()`: true, `words()`: true, `generate()`: true, `host()`: true,
		`local seen = { [key] = true }`: true, `pcall(function() n = 1 end)`: true, `coroutine.wrap(function() n = 1 end)()`: true,

		`n, record.x, list[1] = 0, 1, 3`:                                                        false,
		`local copy = sextant.copy(list); table.sort(copy); copy.x = { [copy] = list }`:         false,
		`local m = 0; local function bump() m = m + 1 end; pcall(bump); coroutine.wrap(bump)()`: false,
	} {
		var printed strings.Builder
		host := func(...any) (any, error) { return nil, nil }
		script := load(t, setup+code+" end }", lua.Options{Output: &printed, Functions: map[string]lua.Function{"host": host}})
		rules, start := openRules(t, script, func() error { return nil })
		rules.Speculate(true)
		if err := rules.Successors(start, new(core.Batch)); errors.Is(err, core.ErrSideEffect) != effect || !effect && err != nil {
			t.Errorf("%s: got %v", code, err)
		}
		if changed, err := rules.Heuristic(start); changed != 0 || err != nil || printed.Len() > 0 || rules.HadSideEffect() {
			t.Errorf("%s took effect; %v", code, err)
		}
		rules.Speculate(false)
		if err := rules.Successors(start, new(core.Batch)); err != nil || rules.HadSideEffect() != effect {
			t.Errorf("%s: a side effect is %v; %v", code, rules.HadSideEffect(), err)
		}
	}
}

func TestCacheKnowsTheOrderOfTablesAsKeys(t *testing.T) {
	const source = `local toll = { dear = { cost = 9 }, cheap = { cost = 1 } }
		local seen = { [toll[sextant.params { first = "" }.first]] = true } -- the rules cannot reach this
		local dear, cheap = toll.dear, toll.cheap
		local function flips(s, emit)
		  local cost = next({ [dear] = true, [cheap] = true }).cost
		  for n = 2, #s do emit(s:sub(1, n):reverse() .. s:sub(n + 1), cost) end
		end
		return { start = "fdbeca", goal = "abcdef", successors = flips, predecessors = flips,
		  heuristic = sextant.patterns { groups = { { "a", "b", "c" }, { "d", "e", "f" } } } }`
	cache := lua.NewCache("")
	built(t, source, lua.Options{Cache: cache, Params: params{"first": "dear"}}, 54)
	built(t, source, lua.Options{Cache: cache, Params: params{"first": "cheap"}}, 6)
}

// Each of these is one step, or one turn of a loop, that goes over many megabytes.
func TestLongStepsLookAtTheLimits(t *testing.T) {
	const (
		text = `local s = ("x"):rep(2 ^ 23)`
		deep = `local function deep(n, f) if n > 0 then return 1 + deep(n - 1, f) end f() return 1 end`
	)
	for _, c := range []struct {
		before, step string
		least        int
	}{
		{text, "local part = s:sub(2)", 10},
		{text, "emit(s)", 10},
		{text + ` local other = s:upper():lower()`, "for i = 1, 100 do assert(s == other) end", 10},
		{"local t = {} for i = 1, 2 ^ 20 do t[i] = i end", "sextant.copy(t)", 20},
		{"", "table.unpack({}, 1, 2e5)", 100},
		{"local t = {} for i = 1, 2e4 do t[i] = {} end", "return t", 150},
		{deep, "deep(1e4, function() mark() for i = 1, 20 do pcall(error, 'x', 1e9) end end)", 15},
		{deep + " local co = coroutine.wrap(deep) co(1e4, function() while true do coroutine.yield() end end)", "for i = 1, 20 do co() end", 15},
	} {
		polls := 0
		script := load(t, c.before+" return { start = 0, goal = 1, successors = function(_, emit) mark() "+c.step+" end }",
			lua.Options{Functions: map[string]lua.Function{"mark": func(...any) (any, error) { polls = 0; return nil, nil }}})
		rules, start := openRules(t, script, func() error { polls++; return nil })
		if err := rules.Successors(start, new(core.Batch)); err != nil || polls < c.least {
			t.Errorf("%s: %d looks at the limits, %v", c.step, polls, err)
		}
	}
}

func TestAnErrorCopiesNoLongString(t *testing.T) {
	script := load(t, `-- lua 5.4
		local s = ("x"):rep(2 ^ 22)
		local named = setmetatable({}, { __name = s })
		return { start = 0, goal = 1, successors = function()
		  assert(select(2, pcall(error, s, 0)) == s)
		  assert(not pcall(function() return named + 1 end) and not pcall(string.rep, named))
		end }`, lua.Options{})
	rules, start := openRules(t, script, func() error { return nil })
	var err error
	if bytes := allocated(func() { err = rules.Successors(start, new(core.Batch)) }); err != nil || bytes > 2<<20 {
		t.Errorf("%d bytes, %v", bytes, err)
	}
}
