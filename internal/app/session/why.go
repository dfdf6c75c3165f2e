package session

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/sextant/sextant/internal/app/play"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/solver"
)

func whyVerb() verb {
	return verb{
		name: "why", args: "STATE", group: watching, replOnly: true, takes: takesPosition, raw: true,
		short: "Give the best known route to a state, and what happened to it",
		long: `It asks about the search of the last step, run or trace. Write the state as those
print it; braces, commas and quotation marks may be left out.`,
		examples: []string{"why D", "why 3,4", "why {1, 2, 3, 4, 5, 6, 7, 0, 8}"},
		complete: func(c *call, _ string) []string { return c.someLabels() },
		run: func(c *call) error {
			switch {
			case len(c.args) == 0:
				return usageError{`name a state, as "open" or "closed" prints it`}
			case c.paused == nil:
				return errNoSearch
			}
			c.useSearch(c.paused)
			histories, err := c.traceStates(c.paused, c.args[0])
			if err != nil {
				return err
			}
			labels := slices.Sorted(maps.Keys(histories))
			if i := slices.IndexFunc(labels, func(l string) bool { return play.Unquote(l) == play.Unquote(c.args[0]) }); i >= 0 {
				labels = labels[i : i+1]
			}
			switch len(labels) {
			case 0:
				c.printf("The search has not reached %s%s\n", term.Line(c.args[0]), term.Line(suggest.Hint(c.args[0], c.someLabels())))
				return nil
			case 1:
				return c.printHistory(histories[labels[0]])
			}
			return fmt.Errorf("%s could be %s", c.args[0], play.SomeOf(labels))
		},
	}
}

// someLabels returns the first states on the lists of the paused search.
func (c *call) someLabels() (labels []string) {
	if c.paused == nil {
		return nil
	}
	const most = 500
	for _, list := range []func(func(node) bool){c.paused.Open(), c.paused.Closed()} {
		n := 0
		for item := range list {
			labels = append(labels, c.paused.puzzle.View.Label(item.State))
			if n++; n == most {
				break
			}
		}
	}
	return labels
}

// A stateHistory is what a search did with one state.
type stateHistory struct {
	state  core.State
	count  int         // of the things that happened to it
	events *term.Table // the first of them
	best   []node      // the cheapest route seen
}

// traceStates returns the history of each state that typed may mean, by its label.
// Searches are repeatable, so it watches the same one again rather than have
// every search keep its history.
func (c *call) traceStates(p *pausedSearch, typed string) (map[string]*stateHistory, error) {
	again, err := solver.NewSearch(c.ctx, p.puzzle, p.options)
	if err != nil {
		return nil, err
	}
	defer again.Close()
	t := c.newTracer(again)
	histories, fits, step := map[string]*stateHistory{}, looselyEquals(typed), 0
	note := func(state core.State, n node, event func() string) {
		label := p.puzzle.View.Label(state)
		if !fits(label) {
			return
		}
		s := histories[label]
		if s == nil {
			s = &stateHistory{state: state, events: c.table("rr", "step", "g", "what happened")}
			histories[label] = s
		}
		if s.count++; s.count <= maxRows {
			s.events.Row(term.Count(step), term.Cost(n.G), event())
		}
		if s.best == nil || n.G < s.best[len(s.best)-1].G {
			s.best = again.Route(n)
		}
	}
	for n := range again.Open() {
		note(n.State, n, func() string { return "put on OPEN to begin with" })
	}
	again.Watch(func(x expansion) {
		step++
		note(x.State, x.Node, func() string {
			if x.Goal {
				return "taken, and it is a goal"
			}
			return "taken and expanded"
		})
		for _, a := range x.Successors {
			note(a.State, a.Node, func() string {
				if t.routes {
					return t.name(a.Node) + " " + t.outcome(a)
				}
				return "from " + c.label(x.State) + ", " + t.outcome(a)
			})
		}
		t.reopened = again.Stats().Reopened > 0
	})
	again.Step(c.ctx, p.taken)
	return histories, c.ctx.Err()
}

// looselyEquals returns a test for the labels that differ from typed only in
// punctuation and letter case.
func looselyEquals(typed string) func(label string) bool {
	words := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`{}[](),="'`, r) })
	}
	separator := " "
	if len(words(typed)) == 1 { // as in 867254301
		separator = ""
	}
	want := strings.Join(words(typed), separator)
	return func(label string) bool { return strings.EqualFold(strings.Join(words(label), separator), want) }
}

func (c *call) printHistory(s *stateHistory) error {
	n, err := c.paused.Lookup(c.ctx, s.state)
	if err != nil {
		return err
	}
	route, where := s.best, "is on neither list"
	switch n.Status {
	case solver.Open, solver.Closed:
		route, where = c.paused.Route(n), "is on "+strings.ToUpper(n.Status.String())
	case solver.Dead:
		where = "is a dead end"
	}
	n = route[len(route)-1]
	if math.IsInf(n.H, 1) {
		where = "is a dead end"
	}
	c.printf("%s %s: g %s, h %s, f %s\n", c.paint(term.Bold, c.label(s.state)), where, term.Cost(n.G), term.Cost(n.H), term.Cost(n.F))
	lead := "Best known route: "
	if n.Backward {
		lead = "Best known route, backward from a goal: "
	}
	c.printNames(lead, mapSlice(route, func(n node) core.State { return n.State }), nil, " -> ")
	c.printf("%s", s.events)
	if left := s.count - maxRows; left > 0 {
		c.printf("... and %s\n", term.Plural(left, "more event"))
	}
	return nil
}
