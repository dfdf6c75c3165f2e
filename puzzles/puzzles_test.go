package puzzles_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/puzzles"
	"github.com/sextant/sextant/solver"
)

type params = map[string]any

// impossible stands for the cost of a puzzle that is proved to have no solution.
const impossible = -1

func tryLoad(t testing.TB, name string, p params) (*lua.Script, error) {
	return lua.LoadFS(t.Context(), puzzles.FS(), name+".lua", lua.Options{Params: p})
}

func mustLoad(t testing.TB, name string, p params) *lua.Script {
	t.Helper()
	script, err := tryLoad(t, name, p)
	if err != nil {
		t.Fatalf("%s %v: %v", name, p, err)
	}
	return script
}

// wantCost solves a puzzle by its own algorithm.
func wantCost(t testing.TB, name string, p params, want int) solver.Result[any] {
	t.Helper()
	script := mustLoad(t, name, p)
	result, err := solver.Solve(t.Context(), script, solver.Options{Algorithm: script.Algorithm()})
	switch {
	case want == impossible && errors.Is(err, solver.ErrNoPath):
	case err != nil || result.Cost != float64(want) || !result.Optimal:
		t.Errorf("%s %.200s: cost %v, error %v; want %d", name, fmt.Sprint(p), result.Cost, err, want)
	}
	return result
}

func wantError(t *testing.T, name string, p params, want string) {
	t.Helper()
	if _, err := tryLoad(t, name, p); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s %.200s: error %v; want %q", name, fmt.Sprint(p), err, want)
	}
}
