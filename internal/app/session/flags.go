package session

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/size"
	"github.com/sextant/sextant/solver"
)

// sharedFlags are the flags that mean the same to every verb that takes them.
type sharedFlags uint

const (
	severalFlags sharedFlags = 1 << iota // --all, --max-solutions, --best, --count
	algoFlag                             // --algo
	weightFlags                          // --weight, --width
	costFlag                             // --max-cost
	neverFlag                            // --never
	workersFlag                          // --workers
	partialFlag                          // --partial
	shortenFlag                          // --shorten
	nodesFlag                            // --max-nodes
	scriptFlags                          // --timeout, --max-memory, --interpret, --lua
	fullFlag                             // --full
	jsonFlag                             // --json
	profileFlag                          // --profile

	tuningFlags = weightFlags | costFlag | neverFlag
	algoFlags   = algoFlag | tuningFlags
	limitFlags  = nodesFlag | scriptFlags
	searchFlags = algoFlags | workersFlag | partialFlag | shortenFlag | limitFlags | jsonFlag
)

// settings hold the shared flags as they were given.
type settings struct {
	solver.Options
	never                          []string
	lua                            string
	interpret, profile, full, json bool

	// These ask for more than one solution.
	all, count         bool
	best, maxSolutions int
}

// lists reports whether solutions are to be listed.
func (s *settings) lists() bool { return s.all || s.best > 0 }

func (s *settings) declare(flags *pflag.FlagSet, shared sharedFlags) {
	unused := pflag.NewFlagSet("", pflag.ContinueOnError)
	with := func(group sharedFlags) *pflag.FlagSet {
		if shared&group == 0 {
			return unused
		}
		return flags
	}
	with(severalFlags).BoolVar(&s.all, "all", false, "list every optimal solution")
	with(severalFlags).IntVar(&s.maxSolutions, "max-solutions", 10000, "stop --all after `N` solutions; by default 10000")
	with(severalFlags).IntVar(&s.best, "best", 0, "list the `K` cheapest solutions")
	with(severalFlags).BoolVar(&s.count, "count", false, "count the optimal solutions without listing them")
	with(algoFlag).Var(oneOf(&s.Algorithm, parseAlgorithm), "algo", "search with `NAME`: "+strings.Join(AlgorithmNames(), ", ")+"; by default the puzzle's choice, or astar")
	with(weightFlags).Float64Var(&s.Weight, "weight", 0, "multiply the heuristic by `W`: faster, and at most W times the optimum")
	with(weightFlags).IntVar(&s.Width, "width", 0, "keep `N` states at each depth of beam; by default 1000")
	with(costFlag).Float64Var(&s.MaxCost, "max-cost", 0, "give up on paths that cost more than `C`")
	with(neverFlag).Var(listOf(&s.never, parseEvent), "never", "forbid the event `NAME`; give several with commas")
	with(nodesFlag).Int64Var(&s.MaxNodes, "max-nodes", 0, "give up after `N` expansions")
	with(scriptFlags).Var(oneOf(&s.Timeout, parseDuration), "timeout", "give up after a `TIME` such as 5s or 2m")
	with(scriptFlags).Var(oneOf(&s.MaxMemory, size.Parse), "max-memory", "give up at a `SIZE` such as 512MiB; by default 3GiB, or half of a smaller machine")
	with(scriptFlags).Var(oneOf(&s.lua, parseLuaVersion), "lua", "read the script as Lua `VERSION`, 5.1 or 5.4; by default its syntax decides")
	with(scriptFlags).BoolVar(&s.interpret, "interpret", false, "turn the Lua compiler's optimisations off")
	with(workersFlag).IntVar(&s.Workers, "workers", 0, "use `N` cores; by default all, where that cannot change the answer")
	with(partialFlag).BoolVar(&s.Partial, "partial", false, "without a solution, give the path to the state nearest the goal")
	with(shortenFlag).BoolVar(&s.Shorten, "shorten", false, "improve a solution that may not be optimal, for about as much work again")
	with(profileFlag).BoolVar(&s.profile, "profile", false, "show which functions and lines of the script took the time")
	with(fullFlag).BoolVar(&s.full, "full", false, "cut no listing short")
	with(jsonFlag).BoolVar(&s.json, "json", false, "print JSON")
}

// checkFlags refuses shared flags that are out of range.
func (c *call) checkFlags() error {
	f := &c.flags
	for _, rule := range []struct {
		name  string
		holds bool
		want  string
	}{
		{"weight", f.Weight >= 1, "1 or more"},
		{"width", f.Width >= 1, "1 or more"},
		{"workers", f.Workers >= 1 && f.Workers <= 1024, "from 1 to 1024"},
		{"max-nodes", f.MaxNodes >= 0, "0 or more"},
		{"max-cost", f.MaxCost >= 0, "0 or more"},
		{"best", f.best >= 1, "1 or more"},
		{"max-solutions", f.maxSolutions >= 1, "1 or more"},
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
		if d.Name == "max-memory" { // even a verb without the flag has this limit
			f.MaxMemory = cmp.Or(f.MaxMemory, c.usual.MaxMemory)
		} else if d.Name == "lua" { // and this is only for what it loads
			f.lua = cmp.Or(f.lua, c.usual.lua)
		} else if own := c.given.Lookup(d.Name); own != nil && !own.Changed && own.Value.Type() == d.Value.Type() {
			_ = c.given.Set(d.Name, d.Value.String()) // it was read once already
		}
	}
	if err := c.checkFlags(); err != nil {
		return err
	}
	c.options = f.Options
	c.options.Workers, c.options.MaxMemory = cmp.Or(f.Workers, solver.AllCores), c.memoryLimit()
	if c.given.Changed("max-cost") { // to the solver, zero is no limit
		c.options.MaxCost = max(f.MaxCost, math.SmallestNonzeroFloat64)
	}
	return nil
}

// cores returns --workers, or else all that there are.
func (c *call) cores() int { return cmp.Or(c.flags.Workers, runtime.GOMAXPROCS(0)) }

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
