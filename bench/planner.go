package main

import (
	"context"
	"fmt"
	"os"
	"runtime"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

const plans = 10_000

func plannerBenchmarks() (all []benchmark) {
	for _, job := range []string{"solve", "from", "to", "moves"} {
		all = append(all, benchmark{
			name:  "plan-" + job,
			about: fmt.Sprintf("Ask one loaded planner of ten actions %d times (%s).", plans, job),
			contenders: []contender{
				{name: "a script", run: func() (result, error) { return planInLua(job) }},
				{name: "Go callbacks", run: func() (result, error) {
					return plan(job, campInGo, camp{wood: 1}, func(s camp) bool { return s.fire && s.fish })
				}},
			},
			targets: []target{
				{measure: searchTime, of: "a script", to: "Go callbacks", atMost: 4},
				{measure: allocation, of: "a script", atMost: 20},
			},
		})
	}
	const inner = 100_000
	return append(all, benchmark{
		name:  "plan-inner",
		about: fmt.Sprintf("Call sextant.solve on five states %d times in a callback. A second of search time is 10 µs for each.", inner),
		contenders: []contender{{name: "Sextant", run: func() (result, error) {
			script, err := loadFile("workloads/inner.lua", map[string]any{"searches": inner})
			if err != nil {
				return result{}, err
			}
			return resultOf(solver.Solve(context.Background(), script, solver.Options{}))
		}}},
		cost:    4 * inner,
		targets: []target{{measure: searchTime, of: "Sextant", atMost: 2}},
	})
}

func loadFile(name string, params map[string]any) (*lua.Script, error) {
	return lua.LoadFS(context.Background(), os.DirFS("."), name, lua.Options{Params: params})
}

func planInLua(job string) (result, error) {
	script, err := loadFile("workloads/planner.lua", nil)
	if err != nil {
		return result{}, err
	}
	from := map[string]any{"axe": false, "rod": false, "wood": 1, "fish": false, "fire": false, "fed": false}
	return plan[any](job, script, from, func(state any) bool {
		s := state.(map[string]any)
		return s["fire"] == true && s["fish"] == true
	})
}

func plan[S any](job string, p solver.Puzzle[S], from S, to func(S) bool) (result, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	total, err := repeat(plans, func(int) (result, error) {
		asked := p
		switch job {
		case "from":
			asked = solver.From(p, from)
		case "to":
			asked = solver.To(p, to)
		case "moves":
			moves, _, err := solver.Moves(context.Background(), p, from, solver.Options{})
			return result{Cost: float64(len(moves))}, err
		}
		return resultOf(solver.Solve(context.Background(), asked, solver.Options{}))
	})
	runtime.ReadMemStats(&after)
	total.Allocated = float64(after.TotalAlloc-before.TotalAlloc) / plans / 1000
	return total, err
}

// A camp is a state of workloads/planner.lua.
type camp struct {
	axe, rod, fish, fire, fed bool
	wood                      int
}

var campActions = []struct {
	name string
	cost float64
	do   func(camp) (next camp, possible bool)
}{
	{"fetch the axe", 3, func(s camp) (camp, bool) { ok := !s.axe; s.axe = true; return s, ok }},
	{"drop the axe", 1, func(s camp) (camp, bool) { ok := s.axe; s.axe = false; return s, ok }},
	{"gather", 2, func(s camp) (camp, bool) { ok := s.wood < 2; s.wood++; return s, ok }},
	{"chop", 1, func(s camp) (camp, bool) { ok := s.axe && s.wood < 2; s.wood = 2; return s, ok }},
	{"make a rod", 2, func(s camp) (camp, bool) { ok := !s.rod && s.wood > 0; s.rod = true; s.wood--; return s, ok }},
	{"fish", 1, func(s camp) (camp, bool) { ok := s.rod && !s.fish; s.fish = true; return s, ok }},
	{"buy a fish", 6, func(s camp) (camp, bool) { ok := !s.fish; s.fish = true; return s, ok }},
	{"light a fire", 1, func(s camp) (camp, bool) { ok := !s.fire && s.wood > 0; s.fire = true; s.wood--; return s, ok }},
	{"cook", 1, func(s camp) (camp, bool) { ok := s.fire && s.fish; s.fed, s.fish = true, false; return s, ok }},
	{"eat it raw", 9, func(s camp) (camp, bool) { ok := s.fish; s.fed, s.fish = true, false; return s, ok }},
}

var campInGo = solver.Problem[camp]{
	Goal: func(s camp) bool { return s.fed },
	Successors: func(s camp, emit func(camp, float64)) {
		for _, action := range campActions {
			if next, possible := action.do(s); possible {
				emit(next, action.cost)
			}
		}
	},
	MoveName: func(from, to camp, _ int) string {
		for _, action := range campActions {
			if next, possible := action.do(from); possible && next == to {
				return action.name
			}
		}
		return ""
	},
}
