package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A measure is one figure of a run.
type measure int

const (
	pathCost        measure = iota
	expansions              // as the contender counts them
	passes                  // the cases of a batch that passed
	costOverOptimum         // the ratio, over those that passed and note their optimum
	searchTime              // as the contender times it
	wallTime                // of the whole process
	cpuTime                 // of the whole process, user and system
	peakMemory              // resident, in MiB
	allocation              // for each call, in KB, as the contender counts it
	measures
)

func (m measure) String() string {
	return [...]string{"cost", "expansions", "cases passed", "cost over the optimum", "search time", "wall time", "CPU time", "peak memory", "KB allocated for each call"}[m]
}

type sample [measures]float64

// measure returns the medians of each contender, and its runs on any earlier
// release. They take turns, so that a change in the machine's speed falls on all alike.
func (b benchmark) measure(programs *builder) ([]sample, []baseline, error) {
	bases := make([]baseline, len(b.contenders))
	samples, want := make([][]sample, len(b.contenders)), b.cost
	for round := range cmp.Or(b.runs, defaultRuns) {
		for i, c := range b.contenders {
			if c.once && round > 0 {
				continue
			}
			s, err := b.runChild(c, programs, time.Hour)
			if err != nil {
				return nil, nil, fmt.Errorf("%s: %w", c.name, err)
			}
			if !c.inexact {
				want = cmp.Or(want, s[pathCost])
			}
			if !sameCost(s[pathCost], want) && (s[pathCost] < want || !c.inexact) {
				return nil, nil, fmt.Errorf("%s: the cost is %v, not %v", c.name, s[pathCost], want)
			}
			samples[i] = append(samples[i], s)
			b.runRelease(c, programs, s, &bases[i])
		}
	}
	medians := make([]sample, len(samples))
	for i := range samples {
		medians[i] = median(samples[i])
	}
	return medians, bases, nil
}

func sameCost(got, want float64) bool { return math.Abs(got-want) <= want*1e-6 }

func median(samples []sample) (middle sample) {
	for m := range measures {
		slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a[m], b[m]) })
		middle[m] = (samples[(len(samples)-1)/2][m] + samples[len(samples)/2][m]) / 2
	}
	return middle
}

func (b benchmark) runChild(c contender, programs *builder, timeout time.Duration) (sample, error) {
	self, err := programs.bench()
	args := []string{self, "-contender", c.name, b.name}
	if c.command != nil {
		args, err = c.command(programs)
	}
	if err != nil {
		return sample{}, err
	}
	// No run may profit from the tables that another has cached.
	home, err := os.MkdirTemp(programs.dir, "home")
	if err != nil {
		return sample{}, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	child, began := exec.CommandContext(ctx, args[0], args[1:]...), time.Now()
	child.Env = append(os.Environ(), "HOME="+home, "XDG_CACHE_HOME="+home)
	child.WaitDelay = time.Second
	out, err := output(child)
	if ctx.Err() != nil {
		return sample{}, fmt.Errorf("it took over %v", timeout.Round(time.Second))
	}
	if err != nil && (!c.fallible || child.ProcessState.ExitCode() != 1) {
		return sample{}, err
	}
	s, optimum := usage(child.ProcessState, began), 0.0
	for lines, first := json.NewDecoder(bytes.NewReader(out)), true; first || lines.More(); first = false {
		var r result
		if err := lines.Decode(&r); err != nil {
			return sample{}, fmt.Errorf("reading its result: %w", err)
		}
		if r.Status == "error" { // a fallible case may reach a limit, but it must run
			return sample{}, fmt.Errorf("a case ended in an error: %.1000s", out)
		}
		s[pathCost] += r.Cost
		s[allocation] += r.Allocated
		s[expansions] += float64(r.Expanded)
		if s[searchTime] += r.Seconds; r.Passed {
			s[passes]++
			optimum += r.optimum()
		}
	}
	if optimum > 0 {
		s[costOverOptimum] = s[pathCost] / optimum
	}
	return s, nil
}

// output runs a command. If it fails, the error has what it wrote.
func output(c *exec.Cmd) ([]byte, error) {
	var complaint bytes.Buffer
	c.Stderr = &complaint
	out, err := c.Output()
	if err != nil {
		return out, fmt.Errorf("%w: %.1000s %.1000s", err, &complaint, out)
	}
	return out, nil
}

// usage returns what the system says of a process that has just ended.
func usage(state *os.ProcessState, began time.Time) sample {
	s := sample{
		wallTime:   time.Since(began).Seconds(),
		cpuTime:    (state.UserTime() + state.SystemTime()).Seconds(),
		peakMemory: float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024,
	}
	if runtime.GOOS == "darwin" { // which counts bytes, not KiB
		s[peakMemory] /= 1024
	}
	return s
}
