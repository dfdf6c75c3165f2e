package main

import (
	"fmt"
	"slices"
)

func workerBenchmarks() []benchmark {
	return []benchmark{birdsOnTwoCores("26", 35), birdsOnTwoCores("39", 53), birdsOnTwoCores("star2", 60)}
}

func birdsOnTwoCores(level string, cost float64) benchmark {
	args := []string{"workloads/games/birds.lua", "level=@" + sharedFile("data/snakebird/levels/"+level+".txt")}
	with := func(name, workers string) contender {
		return sextant(name, slices.Concat([]string{"solve"}, args, []string{"--workers", workers})...)
	}
	return benchmark{
		name: "workers-birds-" + level, about: "Snakebird's level " + level + " on one core and on two.", cost: cost,
		contenders: []contender{with("one worker", "1"), with("two workers", "2")},
		targets: []target{
			{measure: wallTime, of: "one worker", to: "two workers", atLeast: 1.6},
			{measure: peakMemory, of: "two workers", to: "one worker", atMost: 1.3},
		},
		remark: func(medians []sample) string { return scaling(medians[1]) },
	}
}

// scaling says what a run with two workers predicts for more, by Amdahl's law. On an
// idle machine, the time for which one of the two cores had nothing to do is the time
// that could not be shared.
func scaling(two sample) string {
	share := min(max(2*two[wallTime]-two[cpuTime], 0)/two[cpuTime], 1)
	speedup := func(cores float64) float64 { return 1 / (share + (1-share)/cores) }
	return fmt.Sprintf("serial share: %.1f%% of the CPU time, which predicts %.1f× on 8 cores and %.1f× on 32", 100*share, speedup(8), speedup(32))
}
