package lua_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// countUp begins the scripts that search the whole numbers.
const countUp = "local function count(s, emit) emit(s + 1) end "

// places run some statements wherever a script can search.
var places = map[string]string{
	"at load":        "%s\nreturn { start = 1, goal = 2, successors = count }",
	"in a callback":  "return { start = 1, goal = 2, successors = function(s, emit) do %s\nend emit(s + 1) end }",
	"in a coroutine": "return { start = 1, goal = 2, successors = function(s, emit) coroutine.wrap(function() %s\nend)() emit(s + 1) end }",
	"in a search": "return { start = 1, goal = 2, successors = function(s, emit) emit(s + sextant.solve { start = 0, goal = 1, " +
		"successors = function(s, emit) do %s\nend emit(s + 1) end }.cost) end }",
}

// The same cases hold a host's gopher-lua state to the same fields.
func TestSearchesInAScript(t *testing.T) {
	for _, file := range []string{"searches.lua", "nested.lua"} {
		text, err := os.ReadFile("testdata/" + file)
		if err != nil {
			t.Fatal(err)
		}
		for chunk := range strings.SplitSeq(string(text), "\n\n") {
			title, _, _ := strings.Cut(chunk, "\n")
			t.Run(title[3:], func(t *testing.T) {
				for _, o := range []lua.Options{{Version: "5.1"}, {Version: "5.4"}, {Interpret: true}} {
					for name, place := range places {
						if r, err := solver.Solve(t.Context(), load(t, countUp+fmt.Sprintf(place, chunk), o), solver.Options{}); err != nil || r.Cost != 1 {
							t.Errorf("%s, with %+v: cost %v, error %v", name, o, r.Cost, err)
						}
					}
					if _, _, err := lua.Blank(o).Eval(t.Context(), countUp+chunk, nil); err != nil {
						t.Errorf("at the prompt: %v", err)
					}
				}
			})
		}
	}
}

func TestOuterLimitsCannotBeCaught(t *testing.T) {
	for _, search := range []string{
		"pcall(sextant.solve, { start = 1, goal = 0, successors = count })",
		"pcall(sextant.solve, { start = 1, goal = 0, successors = count }, { max_nodes = 1e9, max_memory = '1GiB', timeout = 100 })",
		"pcall(sextant.solve, { start = 1, goal = 0, successors = count, heuristic = math.abs }, { algo = 'anytime', partial = true })",
		"coroutine.resume(coroutine.create(sextant.distances), { start = 1, successors = count })",
		"pcall(sextant.solve, { start = 1, goal = 0, successors = function() pcall(sextant.distances, { start = 1, successors = count }) end })",
	} {
		source := countUp + "return { start = 1, goal = 2, successors = function(s, emit) " + search + " error('it went on') end }"
		for want, o := range map[string]solver.Options{
			"500 expansions": {MaxNodes: 500}, "memory": {MaxMemory: 1 << 20}, "time": {Timeout: 5 * time.Millisecond},
		} {
			for _, o.Workers = range []int{1, 3} {
				r, err := solver.Solve(t.Context(), load(t, source, lua.Options{}), o)
				if !errors.Is(err, solver.ErrLimit) || !strings.Contains(err.Error(), want) || o.MaxNodes > 0 && r.Stats.Expanded != o.MaxNodes {
					t.Errorf("%s with %+v: %v after %d expansions", search, o, err, r.Stats.Expanded)
				}
			}
		}
		source = countUp + search + " error('it went on')"
		for _, o := range []lua.Options{{MaxNodes: 500}, {MaxMemory: 1 << 20}} {
			if _, err := lua.Load(t.Context(), "test.lua", source, o); !errors.Is(err, solver.ErrLimit) {
				t.Errorf("%s at load with %+v: %v", search, o, err)
			}
		}
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Millisecond, cancel)
		if _, err := lua.Load(ctx, "test.lua", source, lua.Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: %v", search, err)
		}
	}
}

func TestInnerErrorShowsBothPlaces(t *testing.T) {
	const outer = `return {
  start = "out", goal = "home",
  successors = function(s, emit)
    emit("home", sextant.solve(inner).cost)
  end,
}`
	const caller = "\nin sextant.solve, called at test.lua:5\n  5 | emit(\"home\", sextant.solve(inner).cost)\n  state: out"
	host := lua.Options{Functions: map[string]lua.Function{"refuse": func(...any) (any, error) { return nil, os.ErrClosed }}}
	for callback, message := range map[string]string{
		"error('wrong')": "wrong",
		"return 'text'":  "'successors' returned a string; return a list of states, or call emit(next) for each",
		"refuse()":       "refuse: file already closed",
	} {
		line := "local inner = { start = 7, goal = 0, successors = function() " + callback + " end }"
		_, err := solve(t, line+"\n"+outer, host)
		if want := "test.lua:1: " + message + "\n  1 | " + line + "\n  state: 7" + caller; err == nil || err.Error() != want {
			t.Errorf("got\n%v\nwant\n%s", err, want)
		}
		if errors.Is(err, os.ErrClosed) != (callback == "refuse()") {
			t.Errorf("%s: the cause is wrong", callback)
		}
	}
	_, err := solve(t, "local p = { start = 1, goal = 2 }\nfunction p.successors() sextant.solve(p) end\nreturn p", lua.Options{})
	if err == nil || !strings.Contains(err.Error(), "nested more than 100 deep") || strings.Count(err.Error(), "\n") > 25 {
		t.Errorf("searches without end: %v", err)
	}
}

func TestInnerSearchMisuse(t *testing.T) {
	for call, want := range map[string]string{
		"sextant.solve()": "table expected",
		"sextant.solve { start = 1, successors = count }":                                       "test.lua:1: sextant.solve: the puzzle has no 'goal'",
		"sextant.distances { start = 1, next = count }":                                         "did you mean",
		"sextant.solve({ start = 1, goal = 2, successors = count }, { maxnodes = 1 })":          "max_nodes",
		"sextant.solve({ start = 1, goal = 2, successors = count }, { algo = 'jps' })":          "grid",
		"sextant.solve { start = 1, goal = 2, successors = function(s, emit) emit(2, -1) end }": "costs -1",
		"sextant.solve(sextant.graph { edges = { { 1, 2 } }, from = 1 })":                       "say where to go",
		"sextant.solve(sextant.grid { map = 'S..' })":                                           "goal",
		"sextant.distances({ start = 1, successors = count }, { max_nodes = 9 })":               "sextant.distances: the limit of 9 expansions",
		"sextant.distances(sextant.graph { edges = { { 1, 2 } }, from = 1 }) {}":                "a table is not the name of a node",
	} {
		for _, place := range places {
			wantError(t, countUp+fmt.Sprintf(place, call), lua.Options{}, want)
			wantCost(t, countUp+fmt.Sprintf(place, "assert(not pcall(function() "+call+" end))"), lua.Options{}, 1)
		}
	}
}

func TestDistancesAndGridsCountAsMemory(t *testing.T) {
	for _, made := range []string{
		"sextant.distances({ start = s, successors = count }, { max_cost = 2000 })",
		"sextant.grid { map = ('.'):rep(30000 + s), from = '0,0' }",
	} {
		for keep, fits := range map[string]bool{"kept[1]": true, "kept[s]": false} {
			source := countUp + "local kept = {} return { start = 1, goal = 80, successors = function(s, emit) " + keep + " = " + made + " emit(s + 1) end }"
			_, err := solver.Solve(t.Context(), load(t, source, lua.Options{}), solver.Options{MaxMemory: 3 << 20})
			if (err == nil) != fits || !fits && !errors.Is(err, solver.ErrLimit) {
				t.Errorf("%s = %s: %v", keep, made, err)
			}
		}
	}
}

// What Go keeps for a script is no part of a digest, so tables that depend on it must not be shared.
func TestPatternCacheSeesThroughSearches(t *testing.T) {
	for _, price := range []string{
		"local d = sextant.distances(sextant.grid { map = params.map }) local function price() return d '2,0' end",
		"local g = sextant.grid { map = params.map } local function price() return sextant.solve(g).cost end",
		"local n = sextant.solve(sextant.grid { map = params.map }).cost local function price() return n end",
	} {
		source := `local params = sextant.params { map = "" } ` + price + `
			local function swap(s, emit)
				for i = 1, 3 do
					local t = sextant.copy(s)
					t[i], t[i + 1] = t[i + 1], t[i]
					emit(t, price())
				end
			end
			local h = sextant.patterns { groups = { { 1, 2, 3, 4 } } }
			return { start = { 4, 3, 2, 1 }, goal = { 1, 2, 3, 4 }, successors = swap, predecessors = swap, heuristic = h }`
		cache := lua.NewCache(t.TempDir())
		for maze, want := range map[string]float64{"S#G\n...": 24, "S.G\n...": 12} {
			search, err := solver.NewSearch(t.Context(), load(t, source, lua.Options{Cache: cache, Params: params{"map": maze}}), solver.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if _, closed := search.Len(); closed > 0 || search.Stats().Expanded > 0 {
				t.Errorf("building the tables counted as %d expansions", search.Stats().Expanded)
			}
			start, err := search.Lookup(t.Context(), []int{4, 3, 2, 1})
			if search.Close(); err != nil || start.H != want {
				t.Errorf("%s: the estimate is %v, not %v (%v)", price, start.H, want, err)
			}
		}
	}
}

// tour visits some stops of a graph in any order. Each leg is found by an inner search.
const tour = `
local edges, stops = %s, %s
local function roads(from, to)
	return { start = { at = "n" .. from }, goal = to and { at = "n" .. to }, successors = function(s, emit)
		for _, e in ipairs(edges) do if "n" .. e[1] == s.at then emit({ at = "n" .. e[2] }, e[3]) end end
	end }
end
local function graph(from, to) return sextant.graph { edges = edges, directed = true, from = from, to = to } end
local loaded, cache = {}, {}
for from = 0, 11 do loaded[from] = sextant.distances(roads(from)) end
local function leg(from, to) %s end
return {
	start = { at = 0, left = stops },
	goal = function(s) return #s.left == 0 end,
	heuristic = function(s) return s.left[1] and (leg(s.at, s.left[1]) or math.huge) or 0 end,
	successors = function(s, emit)
		for i, stop in ipairs(s.left) do
			local left = sextant.copy(s.left)
			table.remove(left, i)
			emit({ at = stop, left = left }, leg(s.at, stop) or math.huge)
		end
	end,
}`

var legs = []string{
	`return sextant.solve(roads(from, to)).cost`,
	`return sextant.solve(roads(from, to), { algo = "bnb" }).cost`,
	`return sextant.solve(graph(from, to)).cost`,
	`return sextant.distances(graph(from))(to)`,
	`return loaded[from] { at = "n" .. to }`,
	`cache[from] = cache[from] or sextant.distances(roads(from)) return cache[from] { at = "n" .. to }`,
	`return sextant.solve { start = "a", goal = "b", successors = function(_, emit)
		emit("b", select(2, pcall(sextant.solve, roads(from, to))).cost or math.huge)
	end }.cost`,
}

func TestInnerSearchesAgainstBruteForce(t *testing.T) {
	const nodes = 12
	for seed := range uint64(6) {
		r := rand.New(rand.NewPCG(seed, 12))
		var apart [nodes][nodes]float64
		var edges []string
		for from := range nodes {
			for to := range nodes {
				if apart[from][to] = math.Inf(1); from == to {
					apart[from][to] = 0
				}
			}
			for _, to := range r.Perm(nodes)[:2+seed%2] {
				cost := float64(r.IntN(20)) / 2
				apart[from][to] = min(apart[from][to], cost)
				edges = append(edges, fmt.Sprintf("{%d, %d, %v}", from, to, cost))
			}
		}
		for via := range nodes {
			for from := range nodes {
				for to := range nodes {
					apart[from][to] = min(apart[from][to], apart[from][via]+apart[via][to])
				}
			}
		}
		stops := r.Perm(nodes)[:5]
		var shortest func(at, visited int) float64
		shortest = func(at, visited int) float64 {
			if visited == 1<<len(stops)-1 {
				return 0
			}
			best := math.Inf(1)
			for i, stop := range stops {
				if visited>>i&1 == 0 {
					best = min(best, apart[at][stop]+shortest(stop, visited|1<<i))
				}
			}
			return best
		}
		want := shortest(0, 0)
		list := strings.NewReplacer("[", "{", "]", "}", " ", ",").Replace(fmt.Sprint(stops))
		for _, leg := range legs {
			source := fmt.Sprintf(tour, "{"+strings.Join(edges, ",")+"}", list, leg)
			script := load(t, source, lua.Options{Version: []string{"5.1", "5.4"}[seed/3], Interpret: seed%3 == 0})
			var first string
			for _, workers := range []int{1, 2, 4, 1} {
				found, err := solver.Solve(t.Context(), script, solver.Options{Workers: workers})
				if errors.Is(err, solver.ErrNoPath) {
					found.Cost, err = math.Inf(1), nil
				}
				if err != nil || found.Cost != want {
					t.Fatalf("cost %v, error %v; want %v from\n%s", found.Cost, err, want, source)
				}
				if got := fmt.Sprint(found.Path, found.Stats.Expanded, found.Stats.Generated); first == "" {
					first = got
				} else if got != first {
					t.Errorf("seed %d, %s\non %d workers: %s\non one: %s", seed, leg, workers, got, first)
				}
			}
		}
	}
}

// A search at load fills the pools, from which later callbacks take their variables.
func TestACallbacksVariableIsNoConstantAfterASearchAtLoad(t *testing.T) {
	script := load(t, `sextant.solve { start = 0, goal = 1, successors = function(s, emit)
		local step = 0
		local get = { function() return step end }
		step = 1
		emit(s + get[1]())
	end }
	local kept = {}
	local readers = { function() return kept.price() end }
	return { start = 0, goal = 1, successors = function(s, emit)
		local price = 9
		rawset(kept, "price", function() return price end)
		readers[1]()
		price = 2
		assert(readers[1]() == 2, "the old price was read")
		emit(s + 1)
	end }`, lua.Options{})
	if _, err := solver.Solve(t.Context(), script, solver.Options{}); err != nil {
		t.Fatal(err)
	}
}

func BenchmarkInnerSearch(b *testing.B) {
	script := load(b, countUp+`return { start = 0, goal = -1, successors = function(s, emit)
		emit(s + 1, sextant.solve { start = 1, goal = 5, successors = count }.cost)
	end }`, lua.Options{})
	b.ReportAllocs()
	b.ResetTimer()
	if _, err := solver.Solve(b.Context(), script, solver.Options{MaxNodes: 5 * int64(b.N)}); !errors.Is(err, solver.ErrLimit) {
		b.Fatal(err)
	}
}
