package main

import "strings"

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
		name: prefix + name, about: aboutScript([]string{script}), mean: m, speedup: 1,
		contenders: []contender{solving(script), inLua("LuaJIT", "luajit", script)},
		targets: []target{
			{measure: cpuTime, of: "LuaJIT", to: "Sextant", atLeast: 2.5},
			{measure: peakMemory, of: "Sextant", to: "LuaJIT", atMost: 0.5},
		},
	}
}

func aboutScript(args []string) string {
	return strings.Join(args, " ") + " in Sextant, and under a conventional A* written in Lua."
}

// solving and inLua take a script and its parameters.
func solving(args ...string) contender {
	return sextant("Sextant", append([]string{"solve", "--workers", "1"}, args...)...)
}

func inLua(name, program string, args ...string) contender {
	return contender{name: name, command: func(*builder) ([]string, error) {
		return append([]string{program, "baselines/astar.lua"}, args...), nil
	}}
}

// sextant runs the command.
func sextant(name string, args ...string) contender {
	return contender{name: name, command: func(w *builder) ([]string, error) {
		path, err := w.sextant()
		return append([]string{path, args[0], "--json"}, args[1:]...), err
	}}
}
