package session

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"time"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver"
)

// A paused is a search that may outlive the command that began it. Each
// command brings its own limits on time and expansions, and these only pause it.
type paused struct {
	*search
	puzzle  *catalog.Puzzle
	options solver.Options
	taken   int // the steps asked of it so far
	done    bool
	report  func(solver.Progress) // the running command's
}

var errNoSearch = errors.New(`no search is paused; "step" begins one`)

func (s *Session) dropSearch() {
	if s.paused != nil {
		s.paused.Close()
		s.paused = nil
	}
}

// newSearch begins a search of c.puzzle.
func (c *call) newSearch() (*paused, error) {
	c.noteIdleFlags()
	p := &paused{puzzle: c.puzzle, options: c.options, report: c.progress(c.options.Algorithm.String())}
	p.options.Timeout, p.options.MaxNodes = 0, 0
	o := p.options
	o.Progress = func(report solver.Progress) { p.report(report) }
	ctx, cancel := c.limited()
	defer cancel()
	var err error
	p.search, err = solver.NewSearch(ctx, c.puzzle, o)
	return p, err
}

// resume returns the paused search, or begins another if that one has ended or
// the flags ask for a different one.
func (c *call) resume() (*paused, error) {
	if p := c.paused; p != nil && !p.done && !c.asksOtherThan(p) {
		c.adopt(p)
		return p, nil
	}
	p, err := c.newSearch()
	if err == nil {
		c.dropSearch()
		c.paused = p
		c.printf("%s\n", c.paint(term.Dim, fmt.Sprintf("A new search with %v.", c.options.Algorithm)))
	}
	return p, err
}

func (c *call) asksOtherThan(p *paused) bool {
	was, now, given := p.options, c.options, c.given.Changed
	return given("algo") && now.Algorithm != was.Algorithm || given("weight") && now.Weight != was.Weight ||
		given("width") && now.Width != was.Width || given("max-cost") && now.MaxCost != was.MaxCost ||
		given("max-memory") && now.MaxMemory != was.MaxMemory || given("interpret") && !p.puzzle.Options.Interpret
}

// adopt makes the call about a search begun earlier.
func (c *call) adopt(p *paused) {
	c.puzzle, c.options.Algorithm = p.puzzle, p.options.Algorithm
	p.report = c.progress(p.options.Algorithm.String())
}

// advanceSearch takes up to n steps, for as long as the output is read. It
// returns the limit or interruption that paused the search short of that.
//
// A search ends for good if its context does, so it advances in short spells
// and is cancelled only if one of them will not end.
func (c *call) advanceSearch(p *paused, n int) error {
	const spell, stuck = 64, 250 * time.Millisecond
	timed, cancel := c.untilTimeout()
	defer cancel()
	ctx, abandon := context.WithCancel(context.Background())
	defer abandon()
	context.AfterFunc(timed, func() { time.AfterFunc(stuck, abandon) })
	for n > 0 && !p.done && c.screen.Out.Failure() == nil {
		if err := timed.Err(); err != nil {
			return err
		}
		steps := int64(min(n, spell))
		if most := c.options.MaxNodes; most > 0 {
			if steps = min(steps, most-c.expanded); steps <= 0 {
				return &limit.Error{Reason: fmt.Sprintf("the limit of %d expansions was reached", most)}
			}
		}
		before := p.Stats().Expanded
		p.done = p.Step(ctx, int(steps))
		c.expanded += p.Stats().Expanded - before
		n, p.taken = n-int(steps), p.taken+int(steps)
	}
	if _, err := p.Result(); errors.Is(err, context.Canceled) {
		return timed.Err()
	}
	return nil
}

// steps advances a search by up to n steps, prints the first few, and says
// where that leaves it.
func (c *call) steps(p *paused, n, shown int) error {
	t, step := c.newTracer(p), p.taken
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
	switch {
	case p.done && stopped == nil:
		return c.printResult(r, err)
	case p.done:
		return stopped
	case p != c.paused && r.Path != nil: // anytime has a solution
		r.Stopped = stopped
		return c.printResult(r, nil)
	case p != c.paused:
		return c.printResult(r, stopped)
	}
	c.printPause(p, r)
	return stopped
}

func (c *call) printPause(p *paused, r result) {
	text := "Paused after " + term.Plural(p.taken, "step")
	if open, closed := p.Len(); p.options.Algorithm != solver.IDAStar {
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
		run: func(c *call) error {
			n, err := c.count(1)
			if err != nil {
				return err
			}
			p, err := c.resume()
			if err != nil {
				return err
			}
			return c.steps(p, n, c.most(mostRows))
		},
	}
}

func runVerb() verb {
	return verb{
		name: "run", group: watching, replOnly: true, takes: takesPosition,
		short:    "Let the paused search run to its end",
		long:     "Its lists stay to be inspected. Ctrl-C, --timeout and --max-nodes pause it again.",
		examples: []string{"run", "run --timeout 2s"},
		shared:   algoFlags | limitFlags | fullFlag,
		run: func(c *call) error {
			if err := c.wantArgs(0, 0); err != nil {
				return err
			}
			p, err := c.resume()
			if err != nil {
				return err
			}
			return c.steps(p, math.MaxInt, 0)
		},
	}
}

func openVerb() verb {
	return listsVerb("open", "List the states waiting on OPEN, next first", func(p *paused) (iter.Seq[node], int64) {
		n, _ := p.Len()
		return p.Open(), n
	})
}

func closedVerb() verb {
	return listsVerb("closed", "List the states on CLOSED, earliest first", func(p *paused) (iter.Seq[node], int64) {
		_, n := p.Len()
		return p.Closed(), n
	})
}

func listsVerb(name, short string, list func(*paused) (iter.Seq[node], int64)) verb {
	return verb{
		name: name, args: "[N]", group: watching, replOnly: true, takes: takesPosition,
		short:    short,
		examples: []string{name, name + " 100"},
		shared:   fullFlag,
		run: func(c *call) error {
			most, err := c.count(c.most(mostRows))
			switch {
			case err != nil:
				return err
			case c.paused == nil:
				return errNoSearch
			case c.paused.options.Algorithm == solver.IDAStar:
				return errors.New("idastar keeps no lists, only the path that it is on")
			}
			c.adopt(c.paused)
			nodes, total := list(c.paused)
			return c.printNodes(nodes, total, most)
		},
	}
}

func (c *call) printNodes(nodes iter.Seq[node], total int64, most int) error {
	if total == 0 {
		c.printf("The list is empty.\n")
		return nil
	}
	table := term.Table{Align: "lrrr"}
	table.Row(c.columns("state", "g", "h", "f", "parent")...)
	shown := 0
	for n := range nodes {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		parent, side := "-", ""
		if n.HasParent {
			parent = c.label(n.Parent)
		}
		if n.Backward {
			side = "backward"
		}
		table.Row(c.label(n.State), term.Cost(n.G), term.Cost(n.H), term.Cost(n.F), parent, side)
		if shown++; shown == most {
			break
		}
	}
	c.printf("%s", &table)
	c.printMore(total-int64(shown), "state")
	return nil
}
