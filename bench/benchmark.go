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
		frameBenchmarks(),
		plannerBenchmarks(),
		scriptBenchmarks(),
		bundledBenchmarks(),
		gameBenchmarks(),
		workerBenchmarks(),
		noveltyBenchmarks(),
		levelBenchmarks(),
		guardBenchmarks(),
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
	// speedup, if set, is the target for the release's CPU time over that of the first
	// contender, whose peak memory must then be no higher than the release's.
	speedup float64
	// mean, if set, enters the ratio of the first target into a geometric mean.
	mean *mean
	// remark, if set, gives one more line for the report.
	remark func(medians []sample) string
	// instead, if set, does the measuring and reporting in place of contenders.
	instead func(*builder) error
}

const defaultRuns = 5

// A contender is one way to do the work. It has either run or command.
type contender struct {
	name string
	// run is called in a child process.
	run func() (result, error)
	// command returns a command line, and is called before each run. The program
	// prints a result in JSON, or one on each line, which are added up.
	command func(*builder) ([]string, error)

	peer     bool // it is written in Go, but is not Sextant
	slow     bool // it is a peer that -skip-slow leaves out
	once     bool // it is too slow to repeat
	inexact  bool // its cost may be above the optimum
	fallible bool // it is a batch in which some cases may fail
}

// A result is what a contender says of its run.
type result struct {
	Status    string            `json:"status"`
	Cost      float64           `json:"cost"`
	Expanded  int64             `json:"expanded"`
	Seconds   float64           `json:"seconds"`   // of searching
	Passed    bool              `json:"passed"`    // as a case of a batch
	Notes     map[string]string `json:"notes"`     // of that case
	Allocated float64           `json:"allocated"` // KB for each call
}

// resultOf takes what solver.Solve returns.
func resultOf[S any](r solver.Result[S], err error) (result, error) {
	return result{Cost: r.Cost, Expanded: r.Stats.Expanded, Seconds: r.Stats.Elapsed.Seconds()}, err
}

// A target bounds the ratio of a measure between two contenders or, if "to" is
// empty, the measure itself.
type target struct {
	measure         measure
	of, to          string
	atMost, atLeast float64 // one of them
}

// A mean is a target for several benchmarks together.
type mean struct {
	about   string
	of      int // benchmarks
	atLeast float64
	ratios  []float64
}

func (b benchmark) index(contenderName string) int {
	return slices.IndexFunc(b.contenders, func(c contender) bool { return c.name == contenderName })
}

// withoutSlow leaves out the slow peers, and the targets that name them.
func (b benchmark) withoutSlow() benchmark {
	b.contenders = slices.DeleteFunc(slices.Clone(b.contenders), func(c contender) bool { return c.slow })
	b.targets = slices.DeleteFunc(slices.Clone(b.targets), func(t target) bool {
		return b.index(t.of) < 0 || t.to != "" && b.index(t.to) < 0
	})
	return b
}
