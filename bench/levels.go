package main

func levelBenchmarks() []benchmark {
	// With fewer levels than it was asked for, generate fails.
	generate := sextant("Sextant", "generate", "workloads/ice.lua", "--pieces", "#B_", "--floor", ".",
		"--require", "key", "--unique", "--min-cost", "12", "--keep", "20", "--workers", "2")
	return []benchmark{{
		name: "generate", runs: 1,
		about:      "Twenty ice levels of 12 moves or more, each with one shortest solution and no way round its key, on two cores.",
		contenders: []contender{generate},
		targets:    []target{{measure: wallTime, of: "Sextant", atMost: 60}},
	}}
}
