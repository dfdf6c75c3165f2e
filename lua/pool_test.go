package lua_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// counter returns a host whose tell gives 1, 2, 3 and so on.
func counter() lua.Options {
	told, row := 0, []int{0}
	return lua.Options{Functions: map[string]lua.Function{
		"tell": func(...any) (any, error) { told++; return told, nil },
		"row":  func(args ...any) (any, error) { row[0] = int(args[0].(float64)); return row, nil },
	}}
}

// Each script's cost shows what its instance has been through. The costs are those of
// a new load for each solve.
func TestReuseChangesNoAnswer(t *testing.T) {
	for _, c := range []struct {
		top, cost string
		want      []float64 // nil for the same each time
	}{
		{"local calls = 0 local function f() calls = calls + 1 return calls < 4 and 2 or 1 end", "f()", nil},
		{"local function f() calls = (calls or 0) + 1 return calls < 4 and 2 or 1 end", "f()", nil},
		{"local seen = {} local function f() table.insert(seen, 1) return #seen < 4 and 2 or 1 end", "f()", nil},
		{"local queue = {} for i = 1, 99 do queue[i] = i < 4 and 2 or 1 end", "table.remove(queue, 1)", nil},
		{"local n, name = { calls = 0 }, { 'calls' } local function f() n[name[1]] = n.calls + 1 return n.calls < 4 and 2 or 1 end", "f()", nil},
		{"local cache = {} local function f() cache.n = cache.n or math.random(1000) return cache.n end", "f()", nil},
		{"local f = coroutine.wrap(function() for i = 1, 99 do coroutine.yield(i < 4 and 2 or 1) end end)", "f()", nil},
		{"local f = ('2 2 2' .. (' 1'):rep(99)):gmatch '%d'", "tonumber(f())", nil},
		{"", "1 + 0 * math.random(), 'by ' .. math.random(1000)", nil},
		{"", "1, 'by ' .. tostring {}", nil},
		{"local told local function f() told = told or tell() return told end", "f()", []float64{1, 2, 3}},
		{"local told = tell()", "told", []float64{2, 3, 4}},
		{"local told = math.floor(tell() / 2)", "told", []float64{1, 1, 2}},
		{"local a, b, told = row(10), row(20), tell()", "a[1] + b[1] + told", []float64{32, 33, 34}},
		{"local told = tell() for i = 1, 20000 do row(i) end", "told", []float64{2, 3, 4}},
	} {
		script := load(t, c.top+" return { start = 0, goal = 1, successors = function(_, emit) emit(1, "+c.cost+") end }", counter())
		var costs []float64
		var moves []solver.Move
		for range 3 {
			r, err := solver.Solve(t.Context(), script, solver.Options{})
			if err != nil {
				t.Fatalf("%s: %v", c.top, err)
			}
			costs, moves = append(costs, r.Cost), append(moves, r.Moves[0])
		}
		if c.want == nil && len(slices.Compact(slices.Clone(moves))) != 1 || c.want != nil && !slices.Equal(costs, c.want) {
			t.Errorf("%s, with the cost %s: %v", c.top, c.cost, moves)
		}
	}
}

func TestALoadThatLosesACallbackIsAnError(t *testing.T) {
	for name, fields := range map[string]string{
		"heuristic": "goal = 1, heuristic = first and zero or nil",
		"key":       "goal = 1, key = first and zero or nil",
		"goal":      "goal = first and zero or 1",
	} {
		script := load(t, "local first, zero = tell() == 1, function() return 0 end "+
			"return { start = 0, successors = function() return { 1 } end, "+fields+" }", counter())
		if _, err := solver.Solve(t.Context(), script, solver.Options{}); err == nil || !strings.Contains(err.Error(), "no longer has the function '"+name) {
			t.Errorf("without %s: %v", name, err)
		}
	}
}

// planner takes a megabyte to load, so allocation tells whether it has been loaded again.
const planner = `
local ballast = ("x"):rep(2 ^ 20)
local size = world.size()
return {
	start = { at = 0 },
	goal = function(s) return s.at == size.x end,
	successors = function(s, emit)
		print(s.at)
		if s.at < 20 then emit({ at = s.at + 1 }, world.map.cost(s.at), "step") end
	end,
}`

func world(cost lua.Function) lua.Options {
	return lua.Options{Functions: map[string]lua.Function{
		"world.size":     func(...any) (any, error) { return map[string]int{"x": 10}, nil },
		"world.map.cost": cost,
	}}
}

func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAPlannerIsLoadedOnce(t *testing.T) {
	price := 1.0
	script := load(t, planner, world(func(...any) (any, error) { return price, nil }))
	const rounds = 20
	bytes := allocated(func() {
		for range rounds {
			price++
			for want, p := range map[float64]solver.Puzzle[any]{
				10: script,
				7:  solver.From[any](script, map[string]int{"at": 3}),
				15: solver.To(script, func(s any) bool { return s.(map[string]any)["at"] == 15.0 }),
			} {
				if r, err := solver.Solve(t.Context(), p, solver.Options{}); err != nil || r.Cost != want*price {
					t.Fatalf("cost %v, error %v; want %v", r.Cost, err, want*price)
				}
			}
			if moves, _, err := solver.Moves[any](t.Context(), script, map[string]int{"at": 3}, solver.Options{}); err != nil || moves[0].Cost != price {
				t.Fatal(moves, err)
			}
		}
	})
	if each := bytes / rounds / 4; each > 40<<10 { // twice the aim, for the race detector empties pools
		t.Errorf("each call allocated %d bytes", each)
	}
}

func TestAFailedInstanceIsDropped(t *testing.T) {
	var cancel context.CancelFunc
	for name, fail := range map[string]func() (any, error){
		"an error": func() (any, error) { return nil, errors.New("no") },
		"a limit":  func() (any, error) { cancel(); return 1, nil },
		"a panic":  func() (any, error) { panic("no") },
		"an exit":  func() (any, error) { runtime.Goexit(); return 1, nil },
	} {
		failing := true
		script := load(t, planner, world(func(...any) (any, error) {
			if failing {
				return fail()
			}
			return 1, nil
		}))
		var caller sync.WaitGroup
		caller.Go(func() {
			defer func() { _ = recover() }()
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			cancel = stop
			_, _ = solver.Solve(ctx, script, solver.Options{})
		})
		caller.Wait()
		failing = false
		if bytes := allocated(func() {
			if r, err := solver.Solve(t.Context(), script, solver.Options{}); err != nil || r.Cost != 10 {
				t.Errorf("after %s: cost %v, error %v", name, r.Cost, err)
			}
		}); bytes < 1<<20 {
			t.Errorf("after %s, the script was not loaded again", name)
		}
	}
}

func TestConcurrentCallersShareAScript(t *testing.T) {
	for _, source := range []string{planner, strings.Replace(planner, "print(s.at)", "calls = (calls or 0) + 1 assert(calls <= 30)", 1)} {
		script := load(t, source, world(func(...any) (any, error) { runtime.Gosched(); return 2, nil }))
		var callers sync.WaitGroup
		for at := range 8 {
			callers.Go(func() {
				for range 10 {
					r, err := solver.Solve(t.Context(), solver.From[any](script, map[string]int{"at": at}), solver.Options{})
					if want := float64(20 - 2*at); err != nil || r.Cost != want {
						t.Errorf("cost %v, error %v; want %v", r.Cost, err, want)
					}
				}
			})
		}
		callers.Wait()
	}
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// eventually waits for what follows a collection in its own time, such as a cleanup.
func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func TestIdleInstancesHoardNothing(t *testing.T) {
	for _, work := range []string{
		"local t = {} for i = 1, 2000 do t[i] = { ('x'):rep(8000 + i) } end",
		"local s = ('x'):rep(2 ^ 24) local function f() s = s .. '' end f()",
		"local function f(n) return n > 0 and 1 + f(n - 1) or 0 end f(150000)",
		"cache = cache or ('x'):rep(2 ^ 24)",
	} {
		source := "return { start = 0, goal = 1, successors = function(s, emit) if s == 0 then " + work + " end emit(s + 1) end }"
		script, before := load(t, source, lua.Options{Version: "5.4"}), heapInUse()
		if _, err := solver.Solve(t.Context(), script, solver.Options{}); err != nil {
			t.Fatal(err)
		}
		if !eventually(func() bool { return heapInUse()-before <= 1<<20 }) {
			t.Errorf("%d bytes are held after %s", heapInUse()-before, work)
		}
		// Nor does a later search pay for what an earlier one needed.
		r, err := solver.Solve(t.Context(), solver.From[any](script, 1), solver.Options{})
		if err != nil || r.Stats.Memory > 1<<20 {
			t.Errorf("%d bytes were counted after %s, with the error %v", r.Stats.Memory, work, err)
		}
	}
}

func TestDottedFunctions(t *testing.T) {
	functions := map[string]lua.Function{}
	for _, name := range []string{"world.size", "world.map.at", "math.clamp", "plain"} {
		functions[name] = func(args ...any) (any, error) { return fmt.Sprint(name, args), nil }
	}
	o := lua.Options{Functions: functions}
	wantCost(t, `assert(world.size() == "world.size[]" and world.map.at(1, 2) == "world.map.at[1 2]")
		assert(math.clamp(math.floor(1.5)) == "math.clamp[1]" and plain() == "plain[]")
		return { start = 1, goal = 1, successors = print }`, o, 0)
	functions["plain.part"] = functions["plain"]
	wantCost(t, `assert(plain() == _G["plain.part"]()) return { start = 1, goal = 1, successors = print }`, o, 0)
}

// The pools of the race detector's build drop what they are given at random, so the
// least of several solves is what shows.
func TestARepeatedSolveLeavesLittleGarbage(t *testing.T) {
	cooking := solver.To(load(t, workload(t, "planner"), lua.Options{}), func(state any) bool {
		s := state.(map[string]any)
		return s["fire"] == true && s["fish"] == true
	})
	var err error
	least := uint64(math.MaxUint64)
	for range 200 {
		least = min(least, allocated(func() { _, err = solver.Solve(context.Background(), cooking, solver.Options{}) }))
	}
	if err != nil || least > 20_000 {
		t.Errorf("a solve allocated %d bytes, %v", least, err)
	}
}
