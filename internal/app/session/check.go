package session

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// checkedStates bounds a check that is given no limit.
const checkedStates = 500_000

type report = solver.Report[core.State]

func checkVerb() verb {
	return verb{
		name: "check", group: authoring, takes: takesPuzzle,
		short: "Test the heuristic against true distances, and the other callbacks too",
		long: `It finds overestimates, inconsistent estimates, bad costs, answers that change, and
predecessors or keys that do not fit the moves. Given no limit, it stops at 500,000 states.`,
		examples: []string{"check eight", "check reopen", "check tiles --timeout 5s"},
		shared:   neverFlag | workersFlag | limitFlags | fullFlag | jsonFlag,
		run: func(c *call) error {
			o := c.options
			if o.Progress = c.progress("checking"); !c.anyGiven("max-nodes", "timeout") {
				o.MaxNodes = checkedStates
			}
			r, err := solver.Check(c.ctx, c.puzzle, o)
			c.screen.Status("")
			c.warnOf(c.puzzle)
			c.warn(r.Warnings...)
			if c.flags.json {
				c.printJSON(c.newReportJSON(r, err))
			} else if statusOf(err) != "error" || len(r.Findings) > 0 {
				c.printReport(r)
			}
			if exit := c.conclude(err); len(r.Findings) == 0 || exit != exitLimit && exit != nil { //nolint:errorlint // conclude wraps nothing
				return exit
			}
			return exitFailed
		},
	}
}

func (c *call) printReport(r report) {
	for _, f := range r.Findings {
		c.printf("%s %s\n", c.paint(term.Red, "Problem:"), term.Block(f.Message))
		if len(f.Moves) > 0 {
			c.printNames("  by ", f.Path, nil, " -> ")
		}
		if f.Count > 1 {
			c.printf("  (and %s like it)\n", term.Count(f.Count-1)+" more")
		}
	}
	var table term.Table
	if c.puzzle.Model().HasHeuristic {
		table.Row("Admissible", c.verdict(r.Admissible, "solutions may not be optimal"))
		table.Row("Consistent", c.verdict(r.Consistent, "A* may have to reopen states"))
	} else {
		table.Row("Heuristic", "none")
	}
	if r.Complete {
		table.Row("Checked", "all "+term.Plural(r.States, "reachable state"))
	} else {
		table.Row("Checked", "only "+term.Plural(r.States, "state")+"; nothing is known of the rest")
	}
	if c.puzzle.Model().HasKey {
		table.Row("Key", "tested only on a sample, near the start")
	}
	var compiled []string
	for _, callback := range c.newCallbacksJSON() {
		if callback.Compiled {
			compiled = append(compiled, callback.Name)
		} else {
			table.Row("Interpreted", term.Line(fmt.Sprintf("%s: %s:%d: %s", callback.Name, callback.File, callback.Line, callback.Reason)))
		}
	}
	if compiled != nil {
		table.Row("Compiled", strings.Join(compiled, ", "))
	}
	c.printf("%s", &table)
	if len(r.Findings) == 0 && r.Complete && len(c.warnings) > 0 {
		c.printf("Nothing failed, but the check gave %s.\n", term.Plural(len(c.warnings), "warning"))
	} else if len(r.Findings) == 0 && r.Complete {
		c.printf("%s\n", c.paint(term.Green, "No problems found."))
	}
}

func (c *call) verdict(v solver.Verdict, ifNot string) string {
	switch v {
	case solver.Yes:
		return c.paint(term.Green, "yes")
	case solver.No:
		return c.paint(term.Red, "no") + ", so " + ifNot
	}
	return "not known; no counterexample was found"
}

type reportJSON struct {
	Status      string         `json:"status"`
	Admissible  *bool          `json:"admissible"`
	Consistent  *bool          `json:"consistent"`
	Complete    bool           `json:"complete"`
	States      int64          `json:"states"`
	Problems    []problemJSON  `json:"problems"`
	Callbacks   []callbackJSON `json:"callbacks"`
	Engine      string         `json:"engine"`
	Seconds     float64        `json:"seconds"`
	LoadSeconds float64        `json:"load_seconds,omitempty"`
	Error       *string        `json:"error"`
}

type problemJSON struct {
	Kind     string   `json:"kind"`
	Message  string   `json:"message"`
	Count    int64    `json:"count"`
	Path     []any    `json:"path"`
	Moves    []string `json:"moves"`
	Estimate number   `json:"estimate,omitempty"`
	Cost     number   `json:"cost,omitempty"`
}

type callbackJSON struct {
	Name     string `json:"name"`
	Compiled bool   `json:"compiled"`
	Reason   string `json:"reason,omitempty"`
	File     string `json:"file"`
	Line     int    `json:"line"`
}

func (c *call) newCallbacksJSON() []callbackJSON {
	if c.puzzle.Script == nil {
		return []callbackJSON{}
	}
	return mapSlice(c.puzzle.Script.Callbacks(), func(callback lua.Callback) callbackJSON { return callbackJSON(callback) })
}

func (c *call) newReportJSON(r report, err error) reportJSON {
	known := map[solver.Verdict]*bool{solver.Yes: new(true), solver.No: new(false)}
	out := reportJSON{
		Admissible: known[r.Admissible], Consistent: known[r.Consistent], Complete: r.Complete, States: r.States,
		Problems: []problemJSON{}, Callbacks: c.newCallbacksJSON(), Engine: c.puzzle.Engine(),
		Seconds: r.Stats.Elapsed.Seconds(), LoadSeconds: c.loadSeconds(), Error: errorJSON(err),
	}
	for _, f := range r.Findings {
		p := problemJSON{Kind: f.Flaw.String(), Message: f.Message, Count: f.Count, Path: mapSlice(f.Path, c.puzzle.View.Value), Moves: moveNames(f.Moves)}
		if f.Flaw == solver.Overestimate || f.Flaw == solver.Inconsistent {
			p.Estimate, p.Cost = finite(f.Estimate), finite(f.Cost)
		}
		if out.Problems = append(out.Problems, p); statusOf(err) != "error" {
			out.Status = "failed"
		}
	}
	out.Status = cmp.Or(out.Status, strings.Replace(statusOf(err), "solved", "passed", 1))
	return out
}
