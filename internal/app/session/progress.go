package session

import (
	"fmt"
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
		case p.Improved && p.LowerBound == 0:
			c.notef("found cost %s after %s", term.Cost(p.Cost), term.Duration(p.Elapsed))
		case p.Improved:
			c.notef("found cost %s after %s; no solution costs less than %s",
				term.Cost(p.Cost), term.Duration(p.Elapsed), term.Cost(p.LowerBound))
		case time.Since(c.began) < slow:
		case p.Task != "" && p.Total > 0:
			c.screen.Status(fmt.Sprintf("%s: %.0f%%", p.Task, 100*float64(p.Done)/float64(p.Total)))
		case p.Task != "":
			c.screen.Status(p.Task + ": " + term.Count(p.Done))
		default:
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
