package session

import (
	"fmt"
	"math"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
)

// steps advances a search by up to n steps, prints the first few, and says
// where that leaves it.
func (c *call) steps(p *pausedSearch, n, shown int) error {
	t, step := c.newTracer(p.search), p.taken
	p.Watch(func(x expansion) { step++; t.add(step, x) })
	stopped := c.advanceSearch(p, min(n, shown))
	p.Watch(nil)
	t.flush()
	if stopped == nil && n > shown && !p.done {
		before := p.Stats().Expanded
		stopped = c.advanceSearch(p, n-shown)
		if shown > 0 {
			c.printMore(p.Stats().Expanded-before, "expansion")
		}
	}
	r, err := p.Result()
	if p.done {
		c.warnOfResult(r, err)
	}
	switch {
	case p.done && stopped == nil:
		return c.printResult(r, offerNovelty(p.puzzle, p.options.Algorithm, err))
	case p.done:
		return stopped
	case p != c.paused && r.Path != nil: // anytime has a solution
		r.Stopped = stopped
		return c.printResult(r, nil)
	case p != c.paused:
		return c.printResult(r, offerNovelty(p.puzzle, p.options.Algorithm, stopped))
	}
	c.printPause(p, r)
	return stopped
}

func (c *call) printPause(p *pausedSearch, r result) {
	text := "Paused after " + term.Plural(p.taken, "step")
	if open, closed := p.Len(); !p.options.Algorithm.Has(core.KeepsNoLists) {
		text += fmt.Sprintf(": %s on OPEN, %s on CLOSED", term.Count(open), term.Count(closed))
	}
	if r.Path != nil {
		text += "; the best solution so far costs " + term.Cost(r.Cost)
	}
	c.printf("%s\n", c.paint(term.Dim, text+"."))
}

func stepVerb() verb {
	return verb{
		name: "step", args: "[N]", group: watching, replOnly: true, takes: takesPosition,
		short: "Advance a paused search by one state, or by N",
		long: `It begins a search if none is paused, or if the flags ask for a different one.
Ctrl-C, --timeout and --max-nodes leave it paused.`,
		examples: []string{"step", "step 5 --algo dijkstra"},
		shared:   algoFlags | limitFlags | fullFlag,
		run:      func(c *call) error { return c.resume(max(c.n, 1), c.most(maxRows)) },
	}
}

func runVerb() verb {
	return verb{
		name: "run", group: watching, replOnly: true, takes: takesPosition,
		short:    "Let the paused search run to its end",
		long:     "Its lists stay to be inspected. Ctrl-C, --timeout and --max-nodes pause it again.",
		examples: []string{"run", "run --timeout 2s"},
		shared:   algoFlags | limitFlags | fullFlag,
		run:      func(c *call) error { return c.resume(math.MaxInt, 0) },
	}
}
