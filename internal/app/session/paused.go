package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver"
)

// A pausedSearch is a search that may outlive the command that began it. Each
// command brings its own limits on time and expansions, and these only pause it.
type pausedSearch struct {
	*search
	puzzle  *catalog.Puzzle
	options solver.Options
	never   []string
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
func (c *call) newSearch() (*pausedSearch, error) {
	c.noteIgnoredFlags()
	p := &pausedSearch{puzzle: c.puzzle, options: c.options, never: c.flags.never, report: c.progress(c.options.Algorithm.String())}
	p.options.Timeout, p.options.MaxNodes = 0, 0
	o := p.options
	o.Progress = func(report solver.Progress) { p.report(report) }
	ctx, cancel := c.limited()
	defer cancel()
	var err error
	p.search, err = solver.NewSearch(ctx, c.puzzle, o)
	return p, err
}

// resume is steps for the paused search. It begins another if that one has ended,
// or if the flags ask for a different one.
func (c *call) resume(n, shown int) error {
	if p := c.paused; p != nil && !p.done && !c.asksOtherThan(p) {
		c.useSearch(p)
		return c.steps(p, n, shown)
	}
	p, err := c.newSearch()
	if err != nil {
		return err
	}
	c.dropSearch()
	c.paused = p
	c.printf("%s\n", c.paint(term.Dim, fmt.Sprintf("A new search with %v.", c.options.Algorithm)))
	return c.steps(p, n, shown)
}

func (c *call) asksOtherThan(p *pausedSearch) bool {
	was, now, given := p.options, c.options, c.given.Changed
	return given("algo") && now.Algorithm != was.Algorithm || given("weight") && now.Weight != was.Weight ||
		given("width") && now.Width != was.Width || given("max-cost") && now.MaxCost != was.MaxCost ||
		given("never") && !slices.Equal(c.flags.never, p.never) ||
		given("max-memory") && now.MaxMemory != was.MaxMemory || c.asksOtherEngine(p.puzzle)
}

// useSearch makes the call about a search begun earlier.
func (c *call) useSearch(p *pausedSearch) {
	c.puzzle, c.options.Algorithm = p.puzzle, p.options.Algorithm
	p.report = c.progress(p.options.Algorithm.String())
}

// advanceSearch takes up to n steps, for as long as the output is read. It
// returns the limit or interruption that paused the search short of that.
//
// A search ends for good if its context does, so it advances in short runs of steps
// and is cancelled only if one of them will not end.
func (c *call) advanceSearch(p *pausedSearch, n int) error {
	const stride, stuck = 64, 250 * time.Millisecond
	timed, cancel := c.untilTimeout()
	defer cancel()
	ctx, abandon := context.WithCancel(context.Background())
	defer abandon()
	context.AfterFunc(timed, func() { time.AfterFunc(stuck, abandon) })
	for n > 0 && !p.done && c.screen.Out.Failure() == nil {
		if err := timed.Err(); err != nil {
			return err
		}
		steps := int64(min(n, stride))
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
