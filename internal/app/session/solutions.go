package session

import (
	"errors"
	"fmt"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver"
)

// checkSeveral holds the flags that ask for more than one solution against the others.
func (c *call) checkSeveral() error {
	switch f := c.flags; {
	case f.all && f.best > 0:
		return errors.New("--all lists the optimal solutions and --best the cheapest few; choose one")
	case !f.lists() && !f.count:
	case c.anyGiven("weight", "width", "partial") || f.Algorithm != solver.AStar && f.Algorithm != solver.Dijkstra:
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

// search searches c.puzzle as the flags say, and calls each with any solutions to be
// listed for as long as that returns true.
func (c *call) search(algorithm solver.Algorithm, progress func(solver.Progress), each func(result) bool) (a answer) {
	f, o := c.flags, c.options
	if o.Algorithm, o.Progress, a.algorithm = algorithm, progress, algorithm; !f.lists() && !f.count {
		a.result, a.err = solver.Solve(c.ctx, c.puzzle, o)
		a.err = offerNovelty(c.puzzle, algorithm, a.err)
		return a
	}
	if a.algorithm != solver.Dijkstra {
		a.algorithm = solver.AStar
	}
	if f.count {
		tally, err := solver.Count(c.ctx, c.puzzle, o)
		if a.result, a.err, a.tally = tally.Result, err, &tally; err != nil || !f.lists() {
			return a
		}
		if o.Timeout > 0 {
			o.Timeout = max(o.Timeout-tally.Stats.Elapsed, 1)
		}
	}
	list := solver.Best[core.State]
	if f.all {
		list = solver.All[core.State]
	}
	var capped error
	stats, err := list(c.ctx, c.puzzle, o, func(r result) bool {
		if f.all && a.listed == f.maxSolutions {
			capped = &limit.Error{Reason: "there are more than " + term.Plural(f.maxSolutions, "optimal solution") +
				"; --count counts them, and --max-solutions lists more"}
			return false
		}
		if a.listed++; a.listed == 1 {
			a.result = r
		}
		return each(r) && a.listed != f.best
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
	return solutionJSON{r.Cost, mapSlice(r.Path, p.View.Value), moveNames(r.Moves)}
}

// printSeveral is solve with --all, --best or --count. It prints each solution as that is found.
func (c *call) printSeveral() error {
	listed := 0
	a := c.search(c.options.Algorithm, c.progress("searching"), func(r result) bool {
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
	if c.options.Algorithm = a.algorithm; a.Path != nil {
		c.solution, c.movedLast = &solution{c.puzzle, c.options, a.result}, false
	}
	if !c.flags.json {
		return c.printAnswer(a)
	}
	out := a.json(c.puzzle)
	out.LoadSeconds = c.loadSeconds()
	rest := c.encodeObject(out)
	switch {
	case listed > 0:
		c.printf("],%s\n", rest[1:])
	case c.flags.lists():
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

func (c *call) printAnswer(a answer) error {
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
	case c.flags.all:
		c.printf("%s %s%s\n", c.paint(term.Green, "Solved:"), term.Plural(a.listed, "optimal solution"), cost)
	case a.listed < c.flags.best:
		c.printf("%s %s without loops, and there are no more\n", c.paint(term.Green, "Solved:"), term.Plural(a.listed, "solution"))
	default:
		c.printf("%s the cheapest %s without loops\n", c.paint(term.Green, "Solved:"), term.Plural(a.listed, "solution"))
	}
	c.printEffort(a.Stats)
	return a.err
}
