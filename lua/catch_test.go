package lua_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// namedCode reads a file with a name and some code on each line but the first.
func namedCode(t *testing.T, path string) (lines [][2]string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		name, code, _ := strings.Cut(line, ": ")
		lines = append(lines, [2]string{name, code})
	}
	return lines
}

// runUnderLimits runs code while a script loads, or in its callback.
func runUnderLimits(t *testing.T, code string, atLoad bool, timeout time.Duration, o lua.Options) error {
	t.Helper()
	source := fmt.Sprintf("local function run(_, emit) %s end if %t then run(1, type) end return { start = 1, goal = -1, successors = run }", code, atLoad)
	ctx, cancel := context.WithTimeout(t.Context(), timeout)
	defer cancel()
	o.MaxMemory = 16 << 20
	script, err := lua.Load(ctx, "bad", source, o)
	if err == nil {
		_, err = solver.Solve(ctx, script, solver.Options{MaxMemory: o.MaxMemory})
	}
	return err
}

// A test that fails here hangs or crashes.
func TestBadScriptsEndWhereErrorsAreCaught(t *testing.T) {
	t.Parallel()
	catchers := namedCode(t, "testdata/catchers.txt")
	for i, bad := range namedCode(t, "testdata/hostile.txt") {
		for j, catcher := range catchers {
			if testing.Short() && (i+j)%len(catchers) != 0 {
				continue
			}
			code := "local function worse() " + bad[1] + " end " + catcher[1]
			err := runUnderLimits(t, code, (i+j)%3 == 0, 20*time.Millisecond, lua.Options{Interpret: (i+j)%4 == 0})
			if _, faulty := errors.AsType[*lua.Error](err); !faulty && !errors.Is(err, solver.ErrLimit) {
				t.Errorf("%s, in %s: %v", bad[0], catcher[0], err)
			}
		}
	}
}

func TestNoCodeRunsAfterALimit(t *testing.T) {
	t.Parallel()
	for _, limit := range []struct {
		code    string
		timeout time.Duration
	}{
		{"while true do end", 20 * time.Millisecond},
		{"local all = {} while true do all[#all + 1] = {} end", time.Minute},
		{`local s = ("x"):rep(2 ^ 40)`, time.Minute},
		{"refuse()", time.Minute},
	} {
		for _, catcher := range []string{
			"pcall(worse)", "xpcall(worse, after)", "xpcall(error, worse)", "coroutine.resume(coroutine.create(worse))",
			"pcall(coroutine.wrap(pcall), worse)", `pcall(string.gsub, "a", "a", worse)`,
			"local x <close> = setmetatable({}, { __close = after }) worse()",
			"pcall(coroutine.wrap(function() local x <close> = setmetatable({}, { __close = after }) worse() end))",
			"pcall(function() local x <close> = setmetatable({}, { __close = after }) local y <close> = setmetatable({}, { __close = worse }) error() end)",
			"setmetatable({ 1 // 1 }, { __gc = after }) worse()",
		} {
			for _, atLoad := range []bool{false, true} {
				code := fmt.Sprintf("local function worse() %s end %s after()", limit.code, catcher)
				err := runUnderLimits(t, code, atLoad, limit.timeout, lua.Options{Functions: map[string]lua.Function{
					"refuse": func(...any) (any, error) { return nil, errors.New("the host's limit") },
					"after": func(...any) (any, error) {
						t.Errorf("code ran after the limit in %s", code)
						return true, nil
					},
				}})
				if err == nil || !errors.Is(err, solver.ErrLimit) && !strings.Contains(err.Error(), "limit") {
					t.Errorf("%s: %v", code, err)
				}
			}
		}
	}
}

func TestAModuleThatFailedCanBeTriedAgain(t *testing.T) {
	modules := fstest.MapFS{"flaky.lua": {Data: []byte(`tries = (tries or 0) + 1; assert(tries > 1); return tries`)}}
	wantCost(t, `assert(not pcall(require, "missing") and not pcall(require, "flaky"))
		return { start = 0, goal = require "flaky", successors = function(n) return { n + 1 } end }`, lua.Options{Modules: modules}, 2)
}
