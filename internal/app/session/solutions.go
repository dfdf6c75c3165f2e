package session

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver"
)

// solutionFlags are the flags that ask for more than one solution.
type solutionFlags struct {
	all, count bool
	best, most int
}

func (w *solutionFlags) declare(flags *pflag.FlagSet) {
	flags.BoolVar(&w.all, "all", false, "list every optimal solution")
	flags.IntVar(&w.most, "max-solutions", 10000, "stop --all after `N` solutions; by default 10000")
	flags.IntVar(&w.best, "best", 0, "list the `K` cheapest solutions")
	flags.BoolVar(&w.count, "count", false, "count the optimal solutions without listing them")
}

func (w *solutionFlags) lists() bool { return w.all || w.best > 0 }

func (w *solutionFlags) check(c *call) error {
	switch {
	case c.given.Changed("best") && w.best < 1:
		return fmt.Errorf("--best must be 1 or more, not %d", w.best)
	case w.most < 1:
		return fmt.Errorf("--max-solutions must be 1 or more, not %d", w.most)
	case w.all && w.best > 0:
		return errors.New("--all lists the optimal solutions and --best the cheapest few; choose one")
	case !w.lists() && !w.count:
	case c.anyGiven("weight", "width", "partial") || !slices.Contains([]solver.Algorithm{solver.AStar, solver.Dijkstra}, solver.Algorithm(c.flags.algo)):
		c.advisef("--all, --best and --count always search as astar or dijkstra does, with no weight and no partial path")
	}
	return nil
}

// An answer is how a search for one or more solutions ended. Its result is the first solution.
type answer struct {
	result
	err       error
	algorithm solver.Algorithm
	listed    int
	tally     *solver.Tally[core.State]
}

// search searches a puzzle, and calls each with any solutions to be listed for as
// long as that returns true.
func (w *solutionFlags) search(ctx context.Context, p *catalog.Puzzle, o solver.Options, each func(result) bool) (a answer) {
	if a.algorithm = o.Algorithm; !w.lists() && !w.count {
		a.result, a.err = solver.Solve(ctx, p, o)
		a.err = offerNovelty(p, o.Algorithm, a.err)
		return a
	}
	if a.algorithm != solver.Dijkstra {
		a.algorithm = solver.AStar
	}
	if w.count {
		tally, err := solver.Count(ctx, p, o)
		if a.result, a.err, a.tally = tally.Result, err, &tally; err != nil || !w.lists() {
			return a
		}
		if o.Timeout > 0 {
			o.Timeout = max(o.Timeout-tally.Stats.Elapsed, 1)
		}
	}
	list := solver.Best[core.State]
	if w.all {
		list = solver.All[core.State]
	}
	var capped error
	stats, err := list(ctx, p, o, func(r result) bool {
		if w.all && a.listed == w.most {
			capped = &limit.Error{Reason: "there are more than " + term.Plural(w.most, "optimal solution") +
				"; --count counts them, and --max-solutions lists more"}
			return false
		}
		if a.listed++; a.listed == 1 {
			a.result = r
		}
		return each(r) && a.listed != w.best
	})
	a.Stats, a.err = stats, errors.Join(err, capped)
	return a
}

type solutionJSON struct {
	Cost  float64  `json:"cost"`
	Path  []any    `json:"path,omitzero"`
	Moves []string `json:"moves,omitzero"`
}

func newSolutionJSON(p *catalog.Puzzle, r result) solutionJSON {
	return solutionJSON{r.Cost, stateValues(p, r.Path), moveNames(r.Moves)}
}

// printSeveral is solve with --all, --best or --count. It prints each solution as that is found.
func (c *call) printSeveral(w *solutionFlags) error {
	o, listed := c.options, 0
	o.Progress = c.progress("searching")
	a := w.search(c.ctx, c.puzzle, o, func(r result) bool {
		if listed++; !c.flags.json {
			c.printSolution(listed, r)
		} else if listed == 1 {
			c.printf(`{"solutions":[%s`, encodeJSON(newSolutionJSON(c.puzzle, r)))
		} else {
			c.printf(",%s", encodeJSON(newSolutionJSON(c.puzzle, r)))
		}
		return c.screen.Out.Failure() == nil
	})
	c.screen.Status("")
	c.warnOfResult(a.result, a.err)
	c.diagnose(a.result, a.err)
	if c.options.Algorithm = a.algorithm; a.Path != nil {
		c.solution, c.movedLast = &solution{c.puzzle, a.result}, false
	}
	if !c.flags.json {
		return c.printAnswer(w, a)
	}
	out := a.json(c.puzzle)
	out.LoadSeconds = c.loadSeconds()
	rest := c.encodeWithWarnings(out)
	switch {
	case listed > 0:
		c.printf("],%s\n", rest[1:])
	case w.lists():
		c.printf(`{"solutions":[],%s`+"\n", rest[1:])
	default:
		c.printf("%s\n", rest)
	}
	return c.conclude(a.err)
}

func (c *call) printSolution(n int, r result) {
	lead := fmt.Sprintf("%d. cost %s: ", n, term.Cost(r.Cost))
	if c.puzzle.View.Graph != nil || !named(r.Moves) {
		c.printNames(lead, r.Path, nil, " -> ")
	} else {
		c.printNames(lead, r.Path[1:], r.Moves, ", ")
	}
}

func (c *call) printAnswer(w *solutionFlags, a answer) error {
	if a.Path == nil || statusOf(a.err) == "error" {
		a.Path = nil
		return c.printResult(a.result, a.err)
	}
	cost := ", of cost " + term.Cost(a.Cost)
	switch {
	case a.err != nil:
	case a.tally != nil:
		count := term.Digits(a.tally.Count.String()) + " optimal solutions"
		if a.tally.Count.IsInt64() {
			count = term.Plural(a.tally.Count.Int64(), "optimal solution")
		}
		c.printf("%s %s%s, through %s\n", c.paint(term.Green, "Solved:"), count, cost, term.Plural(len(a.tally.OnBest), "state"))
	case w.all:
		c.printf("%s %s%s\n", c.paint(term.Green, "Solved:"), term.Plural(a.listed, "optimal solution"), cost)
	case a.listed < w.best:
		c.printf("%s %s without loops, and there are no more\n", c.paint(term.Green, "Solved:"), term.Plural(a.listed, "solution"))
	default:
		c.printf("%s the cheapest %s without loops\n", c.paint(term.Green, "Solved:"), term.Plural(a.listed, "solution"))
	}
	c.printEffort(a.Stats)
	return a.err
}
