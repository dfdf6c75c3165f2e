package main

import (
	"fmt"
	"strings"
)

// gameBenchmarks are whole games, written as people first write them. Loading
// counts, so they are judged by CPU time.
func gameBenchmarks() []benchmark {
	const keys = "input=@workloads/lua54/keys.txt"
	snakebird := func(level string) string { return "level=@" + sharedFile("data/snakebird/levels/"+level+".txt") }
	all := []benchmark{
		game("birds-26", 35, 2.5, snakebird("26")),
		game("birds-39", 53, 2.5, snakebird("39")),
		game("birds-star2", 60, 2.5, snakebird("star2")),
		game("water", 16, 1.5, "levels=@workloads/games/water.txt", "level=2"),
		game("keys", 2180, 10, keys),
		game("gems", 12, 2),
		game("heist", 18, 2),
		game("atoms", 9, 2),
	}
	together := &mean{about: "geometric mean of the three, Lua 5.4 to Sextant", of: 3, atLeast: 2.5}
	return append(all, in54("keys", 2180, together), in54("crucible", 982, together), in54("amphipods", 44169, together))
}

// game takes its script from the name, up to any hyphen.
func game(name string, cost, speedup float64, params ...string) benchmark {
	script, _, _ := strings.Cut(name, "-")
	args := append([]string{"workloads/games/" + script + ".lua"}, params...)
	peer := inLua("LuaJIT", "luajit", args...)
	peer.slow = true
	return benchmark{
		name: "game-" + name, about: aboutScript(args), cost: cost, runs: 3, speedup: speedup,
		contenders: []contender{solving(args...), peer},
	}
}

func in54(name string, cost float64, m *mean) benchmark {
	args := []string{"workloads/lua54/" + name + ".lua", fmt.Sprintf("input=@workloads/lua54/%s.txt", name)}
	return benchmark{
		name: "lua54-" + name, about: aboutScript(args), cost: cost, mean: m,
		contenders: []contender{solving(args...), inLua("Lua 5.4", "lua5.4", args...)},
		targets:    []target{{measure: cpuTime, of: "Lua 5.4", to: "Sextant", atLeast: 1}},
	}
}
