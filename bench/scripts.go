package main

func scriptBenchmarks() (all []benchmark) {
	const against = "geometric mean of the four, LuaJIT to Sextant"
	first, others := &mean{about: against, of: 4, atLeast: 4}, &mean{about: against, of: 4, atLeast: 4}
	for _, name := range []string{"fifteen", "truck", "hanoi", "flips"} {
		b := scriptBenchmark("lua-", name, first)
		script := "workloads/" + name + ".lua"
		interpreted := sextant("--interpret", "solve", script, "--workers", "1", "--interpret")
		plain := inLua("Lua 5.4", "lua5.4", script)
		interpreted.once, plain.once, plain.slow = true, true, true
		b.contenders = append(b.contenders, plain, interpreted)
		all = append(all, b)
	}
	for _, name := range []string{"rooms", "frogs", "lights", "ferry"} {
		all = append(all, scriptBenchmark("styles-", name, others))
	}
	return all
}

func scriptBenchmark(prefix, name string, m *mean) benchmark {
	script := "workloads/" + name + ".lua"
	return benchmark{
		name: prefix + name, about: script + " in Sextant, and under a conventional A* written in Lua.", mean: m,
		contenders: []contender{sextant("Sextant", "solve", script, "--workers", "1"), inLua("LuaJIT", "luajit", script)},
		targets: []target{
			{measure: cpuTime, of: "LuaJIT", to: "Sextant", atLeast: 2.5},
			{measure: peakMemory, of: "Sextant", to: "LuaJIT", atMost: 0.5},
		},
	}
}

func inLua(name, program, script string) contender {
	return contender{name: name, command: func(*workshop) ([]string, error) { return []string{program, "baselines/astar.lua", script}, nil }}
}

// sextant runs the command.
func sextant(name string, args ...string) contender {
	return contender{name: name, command: func(w *workshop) ([]string, error) {
		path, err := w.sextant()
		return append([]string{path, args[0], "--json"}, args[1:]...), err
	}}
}
