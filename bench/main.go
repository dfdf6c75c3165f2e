// Bench measures Sextant against other solvers on the same work.
//
//	go run . [-runs N] [-list] [NAME ...]
//
// A NAME picks the benchmarks that begin with it. Every run of a contender is a
// process of its own, the contenders take turns, and the table gives medians.
// It needs a Unix system, and for the baselines a C compiler, luajit and lua5.4.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/pprof"
	"slices"
	"strings"
)

func main() {
	runs := flag.Int("runs", 0, "runs of each contender, in place of the benchmark's own number")
	list := flag.Bool("list", false, "list the benchmarks")
	only := flag.String("contender", "", "run this contender of the one benchmark named, in this process")
	profile := flag.String("cpuprofile", "", "with -contender, write a CPU profile to this file")
	flag.Parse()

	var err error
	if *only != "" {
		err = runHere(flag.Arg(0), *only, *profile)
	} else {
		err = runAll(flag.Args(), *runs, *list)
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

func runAll(names []string, runs int, list bool) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if list {
		for _, b := range chosen {
			fmt.Printf("%-22s %s\n", b.name, b.about)
		}
		return nil
	}
	dir, err := os.MkdirTemp("", "sextant-bench")
	if err != nil {
		return err
	}
	shop := &workshop{dir: dir}
	var failures []error
	for _, b := range chosen {
		if runs > 0 {
			b.runs = runs
		}
		fmt.Printf("## %s\n%s\n\n", b.name, b.about)
		if err := b.run(shop); err != nil {
			fmt.Printf("Failed: %v\n\n", err)
			failures = append(failures, fmt.Errorf("%s: %w", b.name, err))
		}
	}
	return errors.Join(append(failures, os.RemoveAll(dir))...)
}

func (b benchmark) run(shop *workshop) error {
	if b.instead != nil {
		return b.instead(shop)
	}
	medians, err := b.measure(shop)
	if err != nil {
		return err
	}
	return b.report(os.Stdout, medians)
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
