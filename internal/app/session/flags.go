package session

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver"
)

// sharedFlags are the flags that mean the same to every verb that takes them.
type sharedFlags uint

const (
	algoFlag    sharedFlags = 1 << iota // --algo
	weightFlags                         // --weight, --width
	costFlag                            // --max-cost
	neverFlag                           // --never
	workersFlag                         // --workers
	partialFlag                         // --partial
	shortenFlag                         // --shorten
	nodesFlag                           // --max-nodes
	scriptFlags                         // --timeout, --max-memory, --interpret, --lua
	fullFlag                            // --full
	jsonFlag                            // --json
	profileFlag                         // --profile

	tuningFlags = weightFlags | costFlag | neverFlag
	algoFlags   = algoFlag | tuningFlags
	limitFlags  = nodesFlag | scriptFlags
	searchFlags = algoFlags | workersFlag | partialFlag | shortenFlag | limitFlags | jsonFlag
)

// settings hold the shared flags as they were given.
type settings struct {
	algo                                    algorithm
	weight, maxCost                         float64
	never                                   eventNames
	width, workers                          int
	maxNodes                                int64
	timeout                                 duration
	maxMemory                               byteSize
	lua                                     luaVersion
	partial, shorten, interpret, full, json bool
	profile                                 bool
}

func (s *settings) declare(flags *pflag.FlagSet, shared sharedFlags) {
	if shared&algoFlag != 0 {
		flags.Var(&s.algo, "algo", "search with `NAME`: "+strings.Join(AlgorithmNames(), ", ")+"; by default the puzzle's choice, or astar")
	}
	if shared&weightFlags != 0 {
		flags.Float64Var(&s.weight, "weight", 0, "multiply the heuristic by `W`: faster, and at most W times the optimum")
		flags.IntVar(&s.width, "width", 0, "keep `N` states at each depth of beam; by default 1000")
	}
	if shared&costFlag != 0 {
		flags.Float64Var(&s.maxCost, "max-cost", 0, "give up on paths that cost more than `C`")
	}
	if shared&neverFlag != 0 {
		flags.Var(&s.never, "never", "forbid the event `NAME`; give several with commas")
	}
	if shared&nodesFlag != 0 {
		flags.Int64Var(&s.maxNodes, "max-nodes", 0, "give up after `N` expansions")
	}
	if shared&scriptFlags != 0 {
		flags.Var(&s.timeout, "timeout", "give up after a `TIME` such as 5s or 2m")
		flags.Var(&s.maxMemory, "max-memory", "give up at a `SIZE` such as 512MiB; by default 3GiB, or half of a smaller machine")
		flags.Var(&s.lua, "lua", "read the script as Lua `VERSION`, 5.1 or 5.4; by default its syntax decides")
		flags.BoolVar(&s.interpret, "interpret", false, "turn the Lua compiler's optimisations off")
	}
	if shared&workersFlag != 0 {
		flags.IntVar(&s.workers, "workers", 0, "use `N` cores; by default all, where that cannot change the answer")
	}
	if shared&partialFlag != 0 {
		flags.BoolVar(&s.partial, "partial", false, "without a solution, give the path to the state nearest the goal")
	}
	if shared&shortenFlag != 0 {
		flags.BoolVar(&s.shorten, "shorten", false, "improve a solution that may not be optimal, for about as much work again")
	}
	if shared&profileFlag != 0 {
		flags.BoolVar(&s.profile, "profile", false, "show which functions and lines of the script took the time")
	}
	if shared&fullFlag != 0 {
		flags.BoolVar(&s.full, "full", false, "cut no listing short")
	}
	if shared&jsonFlag != 0 {
		flags.BoolVar(&s.json, "json", false, "print JSON")
	}
}

// checkFlags refuses shared flags that are out of range.
func (c *call) checkFlags() error {
	f := &c.flags
	for _, rule := range []struct {
		name  string
		holds bool
		want  string
	}{
		{"weight", f.weight >= 1, "1 or more"},
		{"width", f.width >= 1, "1 or more"},
		{"workers", f.workers >= 1 && f.workers <= 1024, "from 1 to 1024"},
		{"max-nodes", f.maxNodes >= 0, "0 or more"},
		{"max-cost", f.maxCost >= 0, "0 or more"},
	} {
		if c.given.Changed(rule.name) && !rule.holds {
			return fmt.Errorf("--%s must be %s, not %s", rule.name, rule.want, c.given.Lookup(rule.name).Value)
		}
	}
	return nil
}

// readFlags adds the REPL's flags to those of the command, and fills in c.options.
func (c *call) readFlags() error {
	f := &c.flags
	for _, d := range c.defaults {
		if size, ok := d.Value.(*byteSize); ok { // even a verb without the flag has this limit
			f.maxMemory = cmp.Or(f.maxMemory, *size)
		} else if version, ok := d.Value.(*luaVersion); ok { // and this is only for what it loads
			f.lua = cmp.Or(f.lua, *version)
		} else if own := c.given.Lookup(d.Name); own != nil && !own.Changed && own.Value.Type() == d.Value.Type() {
			_ = c.given.Set(d.Name, d.Value.String()) // it was read once already
		}
	}
	if err := c.checkFlags(); err != nil {
		return err
	}
	c.options = solver.Options{
		Algorithm: solver.Algorithm(f.algo), Weight: f.weight, Width: f.width, Workers: cmp.Or(f.workers, solver.AllCores), Partial: f.partial,
		Shorten: f.shorten, MaxNodes: f.maxNodes, MaxCost: f.maxCost, Timeout: time.Duration(f.timeout), MaxMemory: c.memoryLimit(),
	}
	if c.given.Changed("max-cost") { // to the solver, zero is no limit
		c.options.MaxCost = max(f.maxCost, math.SmallestNonzeroFloat64)
	}
	return nil
}

// cores returns --workers, or else all that there are.
func (c *call) cores() int { return cmp.Or(c.flags.workers, runtime.GOMAXPROCS(0)) }

// workersForEach returns the workers of each search, for a verb that shares the cores
// among some jobs. Only a job that has them all to itself can use more than one.
func (c *call) workersForEach(jobs int64) int {
	if jobs == 1 && c.flags.workers != 1 {
		return solver.AllCores
	}
	return 1
}

// anyGiven reports whether one of some flags was given.
func (c *call) anyGiven(names ...string) bool { return slices.ContainsFunc(names, c.given.Changed) }

// noteIgnoredFlags points out flags that the algorithm will ignore.
func (c *call) noteIgnoredFlags() {
	a := c.options.Algorithm
	if c.given.Changed("width") && !a.Has(core.UsesWidth) {
		c.advisef("--width has no effect on %v; add --algo beam", a)
	}
	if c.given.Changed("weight") && !a.Has(core.UsesWeight) {
		c.advisef("--weight has no effect on %v", a)
	}
	c.noteMissingHeuristic(a)
}

// lacksHeuristic reports whether an algorithm depends on a heuristic that the puzzle does not have.
func (c *call) lacksHeuristic(a solver.Algorithm) bool {
	return a.Has(core.NeedsHeuristic) && !c.puzzle.Model().HasHeuristic
}

func (c *call) noteMissingHeuristic(a solver.Algorithm) {
	if c.lacksHeuristic(a) {
		c.advisef("the puzzle has no heuristic, so %v has nothing to guide it", a)
	}
}

// most returns how many items of a listing to print.
func (c *call) most(usual int) int {
	if c.flags.full {
		return math.MaxInt
	}
	return usual
}

// printMore ends a listing that was cut short.
func (c *call) printMore(left int64, noun string) {
	if left > 0 {
		c.printf("%s\n", c.paint(term.Dim, "... and "+term.Plural(left, "more "+noun)+"; --full lists all"))
	}
}
