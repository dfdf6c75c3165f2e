package session

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/solver"
)

// slow is how long a command runs before it says what it is doing.
const slow = time.Second

// progress returns a function for solver.Options.Progress. It keeps the status
// line up to date, and reports each better solution of anytime.
func (c *call) progress(doing string) func(solver.Progress) {
	return func(p solver.Progress) {
		switch {
		case p.Improved:
			c.notef("found cost %s after %s; no solution costs less than %s",
				term.Cost(p.Cost), term.Duration(p.Elapsed), term.Cost(p.LowerBound))
		case time.Since(c.began) < slow:
		case p.Task != "" && p.Total > 0:
			c.screen.Status(fmt.Sprintf("%s: %.0f%%", p.Task, 100*float64(p.Done)/float64(p.Total)))
		case p.Task != "":
			c.screen.Status(p.Task + ": " + term.Count(p.Done))
		default:
			c.noteInterpreted(p.Elapsed)
			c.screen.Status(doing + ": " + progressText(p))
		}
	}
}

// statusOnly is progress for one search among several, whose better solutions
// would be so much noise.
func (c *call) statusOnly(doing string) func(solver.Progress) {
	report := c.progress(doing)
	return func(p solver.Progress) {
		p.Improved = false
		report(p)
	}
}

func progressText(p solver.Progress) string {
	parts := []string{fmt.Sprintf("%.0f s", p.Elapsed.Seconds()), term.Count(p.Expanded) + " expanded"}
	if p.Solved {
		parts = append(parts, "best "+term.Cost(p.Cost))
	}
	if p.LowerBound > 0 {
		parts = append(parts, "cost at least "+term.Cost(p.LowerBound))
	}
	return strings.Join(append(parts, term.Bytes(p.Memory)), ", ") + " (Ctrl-C stops)"
}

// noteInterpreted tells the author of a slow script, once, what kept it from
// being compiled.
func (c *call) noteInterpreted(elapsed time.Duration) {
	if elapsed < slow || c.puzzle == nil || c.puzzle.Script == nil || c.puzzle.Options.Interpret {
		return
	}
	var causes []string
	names := map[string][]string{}
	for _, callback := range c.puzzle.Script.Callbacks() {
		if callback.Compiled || slices.Contains(c.reportedSlow, callback.Name) {
			continue
		}
		c.reportedSlow = append(c.reportedSlow, callback.Name)
		cause := callback.Reason
		if callback.Line > 0 {
			cause = fmt.Sprintf("%s:%d: %s", callback.File, callback.Line, cause)
		}
		if names[cause] == nil {
			causes = append(causes, cause)
		}
		names[cause] = append(names[cause], callback.Name)
	}
	for _, cause := range causes {
		c.advisef("the interpreter runs %s, which is much slower than compiled code:\n  %s", strings.Join(names[cause], ", "), cause)
	}
}
