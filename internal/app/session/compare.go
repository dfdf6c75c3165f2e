package session

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/draw"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/solver"
)

// comparedTime bounds each algorithm of a comparison that is given no limit.
const comparedTime = 2 * time.Second

// textbookAlgorithms are the algorithms whose scans are shown side by side.
var textbookAlgorithms = []solver.Algorithm{solver.BreadthFirst, solver.Dijkstra, solver.Greedy, solver.AStar}

func compareVerb() verb {
	var chosen []solver.Algorithm
	return verb{
		name: "compare", group: watching, takes: takesPuzzle,
		short: "Solve with every algorithm that applies, and tabulate the effort",
		long: `Limits apply to each algorithm; given none, each has two seconds. On a grid it also
shows the area that bfs, dijkstra, greedy and astar scanned.`,
		examples: []string{"compare romania", "compare maze", "compare eight --algo astar,idastar"},
		shared:   tuningFlags | workersFlag | shortenFlag | limitFlags | jsonFlag,
		flags: func(flags *pflag.FlagSet) {
			flags.Var(listOf(&chosen, parseAlgorithm), "algo", "compare only these `NAMES`, with commas between")
		},
		run: func(c *call) error {
			if !c.anyGiven("timeout", "max-nodes") {
				c.options.Timeout = comparedTime
			}
			answers, err := c.compare(chosen)
			if c.screen.Status(""); statusOf(err) == "error" {
				return err
			}
			if c.flags.json {
				c.printJSON(map[string][]resultJSON{"results": mapSlice(answers, c.rowJSON)})
			} else if c.printComparison(answers); err == nil && c.puzzle.View.Grid != nil {
				err = c.printScans(chosen)
			}
			if err != nil {
				return c.conclude(err)
			}
			// One search that reached its end settles the puzzle.
			if i := slices.IndexFunc(answers, func(a answer) bool { return statusOf(a.err) != "limit" }); i >= 0 {
				return exitFor(answers[i].err)
			}
			return exitLimit
		},
	}
}

func (c *call) compare(chosen []solver.Algorithm) (answers []answer, err error) {
	all := chosen
	if chosen == nil {
		all = slices.DeleteFunc(solver.Algorithms(), c.lacksHeuristic)
	}
	for _, algorithm := range all {
		c.noteMissingHeuristic(algorithm)
		a := c.search(algorithm, c.statusOnly(algorithm.String()), nil)
		switch {
		case errors.Is(a.err, errors.ErrUnsupported) && chosen == nil:
		case statusOf(a.err) == "error", errors.Is(a.err, context.Canceled):
			c.diagnose(a.result, a.err)
			return answers, a.err
		default:
			c.warnOfResult(a.result, a.err)
			answers = append(answers, a)
		}
	}
	return answers, c.ctx.Err()
}

func (c *call) printComparison(answers []answer) {
	table := c.table("lrlrrr", "algorithm", "cost", "optimal", "expanded", "memory", "time")
	loading := loadingNote(c.loadSeconds())
	for _, a := range answers {
		cost, optimal, note := term.Cost(a.Cost), "not guaranteed", ""
		switch {
		case errors.Is(a.err, solver.ErrNoPath):
			cost, optimal, note = "-", "-", "unsolvable"
		case a.err != nil:
			cause, _, _ := strings.Cut(explain(a.err), ";")
			cost, optimal, note = "-", "-", c.paint(term.Yellow, "limit: "+term.Line(cause))
		case a.Optimal:
			optimal = c.paint(term.Green, "yes")
		case a.Factor > 0:
			note = a.Guarantee()
		}
		table.Row(a.algorithm.String(), cost, optimal, term.Count(a.Stats.Expanded), term.Bytes(a.Stats.Memory), term.Duration(a.Stats.Elapsed), strings.TrimSpace(loading+" "+note))
		loading = ""
	}
	c.printf("%s", table)
}

func (c *call) rowJSON(a answer) resultJSON {
	row := a.briefJSON(c.puzzle)
	row.LoadSeconds = c.loadSeconds()
	return row
}

func (c *call) printScans(chosen []solver.Algorithm) error {
	if chosen == nil {
		chosen = textbookAlgorithms
	}
	var pictures []string
	for _, algorithm := range chosen {
		o := c.options
		o.Algorithm = algorithm
		picture, err := draw.Scan(c.ctx, c.puzzle, o, c.screen.Out)
		if err != nil {
			return err
		}
		pictures = append(pictures, c.paint(term.Bold, algorithm.String())+"\n"+picture)
	}
	c.printf("\n%s\n\n%s\n", term.Beside(pictures, c.screen.Out.Width()), draw.Legend(c.screen.Out))
	return nil
}
