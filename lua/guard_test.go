package lua_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	gopher "github.com/yuin/gopher-lua"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

const counting = `local names = {}
	return { start = 1, goal = 20, successors = function(n, emit)
		names[n] = names[n] or "from " .. n
		emit(n + 1, names[n]); emit(n * 2, names[n])
	end }`

// A test that fails here hangs or crashes. How soon the guards act is for the
// benchmark "guards" to show.
func TestBadScriptsEnd(t *testing.T) {
	const memory, timeout = 16 << 20, 50 * time.Millisecond
	for _, bad := range namedCode(t, "testdata/hostile.txt") {
		name, code := bad[0], bad[1]
		for _, place := range []string{"bad(print)", "puzzle.successors = function(_, emit) bad(emit) end", "puzzle.heuristic = function() bad(print) end"} {
			for _, interpret := range []bool{false, true} {
				if interpret && (place == "bad(print)" || testing.Short()) {
					continue
				}
				source := fmt.Sprintf("local function bad(emit) %s end\nlocal puzzle = { start = 1, goal = -1, successors = function(n) return { n + 1 } end }\n%s\nreturn puzzle", code, place)
				ctx, cancel := context.WithTimeout(t.Context(), timeout)
				script, err := lua.Load(ctx, name, source, lua.Options{Interpret: interpret, MaxMemory: memory})
				if err == nil {
					_, err = solver.Solve(ctx, script, solver.Options{MaxMemory: memory})
				}
				cancel()
				if _, faulty := errors.AsType[*lua.Error](err); !faulty && !errors.Is(err, solver.ErrLimit) {
					t.Errorf("%s, in %s: %v", name, place, err)
				}
			}
		}
	}
	wantCost(t, counting, lua.Options{}, 5)
}

func TestAbsurdSource(t *testing.T) {
	for _, source := range []string{
		"return " + strings.Repeat("{", 500_000) + strings.Repeat("}", 500_000),
		"return " + strings.Repeat("(", 500_000) + "1" + strings.Repeat(")", 500_000),
		"return 1" + strings.Repeat("+x", 500_000),
		strings.Repeat("do ", 200_000) + strings.Repeat("end ", 200_000),
		strings.Repeat("x = 1\n", 1<<20),
	} {
		if _, err := lua.Load(t.Context(), "absurd", source, lua.Options{}); !errors.As(err, new(*lua.Error)) {
			t.Errorf("%.20s...: %v", source, err)
		}
	}
}

func TestOrdinaryScriptsMeetNoGuard(t *testing.T) {
	for _, code := range []string{
		`local seen = {}; for i = 1, 1000 do seen[i * 50000000] = true end; return seen[50000000] and 1`,
		`kept = {}; for i = 1, 4000 do kept[i] = { [1000] = true } end; return 1`,
		`local function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end; return depth(5000) / 5000`,
		`local s; for i = 1, 300 do s = ("x"):rep(1e6) .. i end; return 1`, // garbage is not held against it
	} {
		source := "return { start = 0, goal = 1, successors = function() return { (function() " + code + " end)() } end }"
		for _, interpret := range []bool{false, true} {
			script := load(t, source, lua.Options{Interpret: interpret})
			if result, err := solver.Solve(t.Context(), script, solver.Options{MaxMemory: 32 << 20}); err != nil || result.Cost != 1 || !interpret && script.Engine() != "compiled" {
				t.Errorf("%s: cost %v on %s, %v", code, result.Cost, script.Engine(), err)
			}
		}
	}
}

func TestCancelReachesAnEndlessCallback(t *testing.T) {
	for _, interpret := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		script := load(t, `return { start = 1, goal = 2, successors = function() if begun() then while true do end end return { 2 } end }`,
			lua.Options{Interpret: interpret, Functions: map[string]lua.Function{"begun": func(...any) (any, error) {
				first := ctx.Err() == nil
				time.AfterFunc(time.Millisecond, cancel)
				return first, nil
			}}})
		if _, err := solver.Solve(ctx, script, solver.Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		if _, err := solver.Solve(t.Context(), script, solver.Options{}); err != nil {
			t.Errorf("the script cannot be solved again: %v", err)
		}
	}
}

func TestOneScriptServesManyGoroutines(t *testing.T) {
	for source, want := range map[string]float64{counting: 5, sliding("1", halves): 21, `return sextant.grid { map = "S.#\n#.G" }`: 3} {
		script := load(t, source, lua.Options{})
		var group sync.WaitGroup
		for i := range 16 {
			group.Go(func() {
				o := solver.Options{Algorithm: []solver.Algorithm{solver.AStar, solver.IDAStar}[i%2], Workers: 2}
				if result, err := solver.Solve(t.Context(), script, o); err != nil || result.Cost != want {
					t.Errorf("cost %v, %v; want %v", result.Cost, err, want)
				}
			})
		}
		group.Wait()
	}
}

func TestNothingLeaks(t *testing.T) {
	cycles := 10_000
	if testing.Short() {
		cycles = 200
	}
	measure := func() string {
		return fmt.Sprint(gopher.MaxArrayIndex, gopher.RegistrySize, gopher.CallStackSize, runtime.GOMAXPROCS(0))
	}
	runtime.GC() // pools take two collections to empty
	heap, goroutines, settings := heapInUse(), runtime.NumGoroutine(), measure()
	for i := range cycles {
		script := load(t, counting, lua.Options{Interpret: i%2 == 0})
		if _, err := solver.Solve(t.Context(), script, solver.Options{Timeout: time.Hour}); err != nil {
			t.Fatal(err)
		}
	}
	if !eventually(func() bool { return heapInUse() <= heap+1<<20 && runtime.NumGoroutine() <= goroutines }) || measure() != settings {
		t.Errorf("%d bytes, %d goroutines and settings %s became %d, %d and %s", heap, goroutines, settings, heapInUse(), runtime.NumGoroutine(), measure())
	}
}

func FuzzScript(f *testing.F) {
	for _, source := range []string{counting, sliding("1", halves), `return sextant.grid { map = "S.G" }`, `return sextant.graph { edges = { { 1, 2 } }, from = 1, to = 2 }`} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		var outcomes [2]string
		for i := range outcomes {
			ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
			defer cancel()
			var result solver.Result[any]
			script, err := lua.Load(ctx, "fuzz", source, lua.Options{Interpret: i == 0, MaxMemory: 32 << 20})
			if err == nil {
				result, err = solver.Solve(ctx, script, solver.Options{MaxNodes: 50, MaxMemory: 32 << 20})
			}
			if errors.Is(err, solver.ErrLimit) && !strings.Contains(err.Error(), "expansions") {
				return
			}
			outcomes[i] = fmt.Sprint(result.Path, result.Moves, result.Stats.Generated, err)
		}
		if outcomes[0] != outcomes[1] {
			t.Errorf("interpreted: %s\ncompiled: %s", outcomes[0], outcomes[1])
		}
	})
}
