package main

import (
	"slices"

	"github.com/sextant/sextant/solver"
)

// benchmarks returns every benchmark. It runs in each child too, so whatever is
// slow, such as reading a file, belongs in a contender.
func benchmarks() []benchmark {
	return slices.Concat(
		tileBenchmarks(),
		gridBenchmarks(),
	)
}

// A benchmark gives the same work to several contenders.
type benchmark struct {
	name, about string
	runs        int // of each contender; 0 for defaultRuns
	// cost is the known answer, which every contender must give. If it is 0 they
	// must agree with the first.
	cost float64
	// contenders are compared with the first.
	contenders []contender
	targets    []target
}

const defaultRuns = 5

// A contender is one way to do the work. It has either run or command.
type contender struct {
	name string
	// run is called in a child process.
	run func() (result, error)
	// command returns a command line, and is called before each run. The program
	// prints a result in JSON, or one on each line, which are added up.
	command func(*workshop) ([]string, error)

	once    bool // it is too slow to repeat
	inexact bool // its cost may be above the optimum
}

// A result is what a contender says of its run.
type result struct {
	Cost     float64 `json:"cost"`
	Expanded int64   `json:"expanded"`
	Seconds  float64 `json:"seconds"` // of searching
}

// resultOf takes what solver.Solve returns.
func resultOf[S any](r solver.Result[S], err error) (result, error) {
	return result{r.Cost, r.Stats.Expanded, r.Stats.Elapsed.Seconds()}, err
}

// A target bounds the ratio of a measure between two contenders.
type target struct {
	measure         measure
	of, to          string
	atMost, atLeast float64 // one of them
}

func (b benchmark) index(contenderName string) int {
	return slices.IndexFunc(b.contenders, func(c contender) bool { return c.name == contenderName })
}
