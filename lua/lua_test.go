package lua_test

import (
	"os"
	"testing"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

func TestWorkloads(t *testing.T) {
	if testing.Short() {
		t.Skip("whole searches are slow under the race detector")
	}
	for name, want := range map[string]float64{"fifteen": 41, "truck": 1021, "hanoi": 33, "flips": 45} {
		t.Run(name, func(t *testing.T) {
			script, err := lua.LoadFS(t.Context(), os.DirFS("../bench/workloads"), name+".lua", lua.Options{})
			if err != nil {
				t.Fatal(err)
			}
			result, err := solver.Solve(t.Context(), script, solver.Options{})
			if err != nil || result.Cost != want || script.Engine() != "compiled" {
				t.Errorf("cost %v on %s, %v; want %v, compiled", result.Cost, script.Engine(), err, want)
			}
		})
	}
}
