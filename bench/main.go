// Bench measures Sextant against other solvers on the same work.
//
//	go run . [-runs N] [-max-runs N] [-skip-slow] [-release DIR] [-list] [NAME ...]
//
// A NAME picks the benchmarks that begin with it. Every run of a contender is a
// process of its own, the contenders take turns, and the table gives medians.
// With -release, each run of Sextant is followed by the same run on the checkout
// in DIR, and the ratios are printed: below 1, this build is the better.
// It needs a Unix system, and for the baselines a C compiler, luajit and lua5.4.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/pprof"
	"slices"
	"strings"
)

type options struct {
	runs, maxRuns  int
	skipSlow, list bool
	release        string
}

func main() {
	var o options
	flag.IntVar(&o.runs, "runs", 0, "runs of each contender, in place of the benchmark's own number")
	flag.IntVar(&o.maxRuns, "max-runs", 0, "at most this many runs of each contender")
	flag.BoolVar(&o.skipSlow, "skip-slow", false, "leave out the peers that take longest")
	flag.StringVar(&o.release, "release", "", "compare with the release whose source is in this `folder`")
	flag.BoolVar(&o.list, "list", false, "list the benchmarks")
	only := flag.String("contender", "", "run this contender of the one benchmark named, in this process")
	profile := flag.String("cpuprofile", "", "with -contender, write a CPU profile to this file")
	flag.Parse()

	var err error
	if *only != "" {
		err = runHere(flag.Arg(0), *only, *profile)
	} else {
		err = runAll(flag.Args(), o)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// choose returns the benchmarks that begin with any of the names, or all.
func choose(names []string) ([]benchmark, error) {
	if len(names) == 0 {
		return benchmarks(), nil
	}
	var chosen []benchmark
	for _, name := range names {
		matches := slices.DeleteFunc(benchmarks(), func(b benchmark) bool { return !strings.HasPrefix(b.name, name) })
		if len(matches) == 0 {
			return nil, fmt.Errorf("no benchmark begins with %q; see -list", name)
		}
		chosen = append(chosen, matches...)
	}
	return chosen, nil
}

func runAll(names []string, o options) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if o.list {
		for _, b := range chosen {
			fmt.Printf("%-22s %s\n", b.name, b.about)
		}
		return nil
	}
	dir, err := os.MkdirTemp("", "sextant-bench")
	if err != nil {
		return err
	}
	programs := &builder{dir: dir}
	var failures []error
	if o.release != "" {
		programs.release = &builder{dir: dir, checkout: o.release}
		_, command := programs.release.sextant()
		_, bench := programs.release.bench()
		if err := cmp.Or(command, bench); err != nil {
			return errors.Join(err, os.RemoveAll(dir))
		}
	}
	var ratios []string
	for _, b := range chosen {
		if b.runs = cmp.Or(o.runs, b.runs, defaultRuns); o.maxRuns > 0 {
			b.runs = min(b.runs, o.maxRuns)
		}
		if o.skipSlow {
			b = b.withoutSlow()
		}
		fmt.Printf("## %s\n%s\n\n", b.name, b.about)
		rows, err := b.run(programs)
		if ratios = append(ratios, rows...); err != nil {
			fmt.Printf("Failed: %v\n\n", err)
			failures = append(failures, fmt.Errorf("%s: %w", b.name, err))
		}
	}
	if len(chosen) > 1 && ratios != nil {
		fmt.Print("## All the ratios to the release\n\n")
		failures = append(failures, reportRelease(os.Stdout, ratios))
	}
	return errors.Join(append(failures, os.RemoveAll(dir))...)
}

// run measures and reports, and returns the rows that compare with a release.
func (b benchmark) run(programs *builder) ([]string, error) {
	if b.instead != nil {
		return nil, b.instead(programs)
	}
	medians, bases, err := b.measure(programs)
	if err != nil {
		return nil, err
	}
	rows := b.releaseRows(medians, bases)
	return rows, errors.Join(b.report(os.Stdout, medians), reportRelease(os.Stdout, rows))
}

// runHere is the child's side of a contender written in Go.
func runHere(benchmark, name, profile string) error {
	var run func() (result, error)
	for _, b := range benchmarks() {
		if i := b.index(name); b.name == benchmark && i >= 0 {
			run = b.contenders[i].run
		}
	}
	if run == nil {
		return fmt.Errorf("%q has no contender %q written in Go", benchmark, name)
	}
	if profile != "" {
		file, err := os.Create(profile)
		if err == nil {
			err = pprof.StartCPUProfile(file)
		}
		if err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	r, err := run()
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(r)
}
