package session

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/solver"
)

func solveVerb() verb {
	return verb{
		name: "solve", group: solving, takes: takesPuzzle,
		short: "Find a cheapest solution",
		examples: []string{
			"solve eight board=867254301",
			"solve maze map=@level.txt --json",
			"solve missionaries --all",
			"solve tiles --algo anytime --timeout 5s",
		},
		shared: severalFlags | searchFlags | fullFlag | profileFlag,
		run: func(c *call) error {
			if err := c.checkSeveral(); err != nil {
				return err
			}
			if c.flags.lists() || c.flags.count {
				return c.printSeveral()
			}
			return c.printResult(c.solve())
		},
	}
}

// solve searches c.puzzle as the flags say.
func (c *call) solve() (result, error) {
	c.noteIgnoredFlags()
	a := c.search(c.options.Algorithm, c.progress(c.options.Algorithm.String()), nil)
	c.screen.Status("")
	c.warnOfResult(a.result, a.err)
	return a.result, a.err
}

// printResult prints how a search of c.puzzle ended, and returns its Exit.
func (c *call) printResult(r result, err error) error {
	if err == nil {
		c.solution, c.movedLast = &solution{c.puzzle, c.options, r}, false
	}
	if c.flags.json {
		return c.printResultJSON(r, err)
	}
	if statusOf(err) == "error" {
		return err
	}
	// A path that cannot be shown was still found, so the verdict comes first.
	var unshown error
	if r.Path != nil {
		unshown = c.printPath(r.Path, r.Moves)
	}
	c.printVerdict(r, err)
	c.printEffort(r.Stats)
	switch {
	case statusOf(err) == "limit":
		return err
	case unshown != nil:
		return fmt.Errorf("cannot show the path: %w", unshown)
	}
	return exitFor(err)
}

func (c *call) printResultJSON(r result, err error) error {
	out := answer{result: r, err: err, algorithm: c.options.Algorithm}.json(c.puzzle)
	if out.LoadSeconds = c.loadSeconds(); err == nil {
		var unshown error
		if out.Summary, unshown = c.summary(r.Path, r.Moves); unshown != nil {
			c.advisef("there is no summary: %s", explain(unshown))
		}
	}
	c.printJSON(out)
	return c.conclude(err)
}

func (c *call) printVerdict(r result, err error) {
	length := fmt.Sprintf("%s, cost %s", term.Plural(len(r.Moves), "move"), term.Cost(r.Cost))
	switch {
	case err == nil:
		c.printf("%s %s (%s)\n", c.paint(term.Green, "Solved:"), length, c.guarantee(r))
	case r.Partial:
		c.printf("%s %s, to the state nearest the goal; this is not a solution\n", c.paint(term.Yellow, "Partial:"), length)
	}
	switch {
	case r.Stopped != nil:
		c.printf("This is the best so far: %s\n", term.Block(explain(r.Stopped)))
	case errors.Is(err, solver.ErrNoPath):
		c.printf("%s %s\n", c.paint(term.Red, "Unsolvable:"), term.Block(explain(explained(c.puzzle, err))))
	case err != nil && r.LowerBound > 0:
		c.printf("No solution yet; none costs less than %s\n", term.Cost(r.LowerBound))
	}
	if err != nil && c.flags.Partial && !c.puzzle.Model().HasHeuristic {
		c.advisef("--partial needs a heuristic to tell which state is nearest the goal")
	}
}

// guarantee says what is known of a solution's cost.
func (c *call) guarantee(r result) string {
	text := r.Guarantee()
	switch {
	case r.Optimal:
	case c.options.Algorithm == solver.BreadthFirst:
		text = "fewest moves; " + text
	case r.LowerBound > 0:
		text += "; none costs less than " + term.Cost(r.LowerBound)
	}
	return text
}

// printEffort prints one line on what a search of c.puzzle took.
func (c *call) printEffort(s solver.Stats) {
	parts := []string{term.Count(s.Expanded) + " expanded", term.Count(s.Generated) + " generated"}
	if s.Reopened > 0 {
		parts = append(parts, term.Count(s.Reopened)+" reopened")
	}
	parts = append(parts, term.Bytes(s.Memory), term.Duration(s.Elapsed)+loadingNote(c.loadSeconds()))
	c.printf("%s\n", c.paint(term.Dim, fmt.Sprintf("%v: %s (%s)", c.options.Algorithm, strings.Join(parts, ", "), c.puzzle.Engine())))
}
