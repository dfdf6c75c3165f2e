package session

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/sextant/sextant/internal/app/play"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver"
)

// maxSteps is where a trace is cut.
const maxSteps = 100

type (
	search    = solver.Search[core.State]
	node      = solver.Node[core.State]
	expansion = solver.Expansion[core.State]
	arrival   = solver.Arrival[core.State]
)

func traceVerb() verb {
	return verb{
		name: "trace", group: watching, takes: takesPuzzle,
		short: "Print a whole search, step by step",
		long: `Each step is a state taken from OPEN, followed by what became of each successor.
g is the cost so far, h the estimate of the rest, and f what OPEN is ordered by.`,
		examples: []string{"trace sg", "trace sg --algo dijkstra", "trace reopen --json"},
		shared:   algoFlags | limitFlags | fullFlag | jsonFlag,
		run: func(c *call) error {
			p, err := c.newSearch()
			if err != nil {
				return err
			}
			if c.playing {
				c.dropSearch()
				c.paused = p // for open, closed and why
			} else {
				defer p.Close()
			}
			if c.flags.json {
				return c.traceJSON(p)
			}
			return c.steps(p, math.MaxInt, c.most(maxSteps))
		},
	}
}

// A tracer lays steps out as a table.
type tracer struct {
	*call
	search  *search
	pending *term.Table // the rows not yet printed, or nil
	rows    int
	// routes writes a state as the way to it, S-A-D, which suits short names.
	routes bool
	// reopened says that an earlier step changed the route to an expanded state. The
	// routes through that state can then no longer be written as they were.
	reopened bool
}

func (c *call) newTracer(p *search) *tracer {
	t := &tracer{call: c, search: p, routes: c.puzzle.View.Graph != nil, reopened: p.Stats().Reopened > 0}
	if start, err := c.position(); err == nil && !t.routes {
		label := play.Unquote(c.label(start))
		t.routes = len(label) <= 12 && label != "" && !strings.ContainsFunc(label, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	return t
}

func (t *tracer) row(step, state string, n node, outcome string) {
	if t.pending == nil {
		t.pending, t.rows = t.table("rlrrr", "step", "state", "g", "h", "f"), 0
	}
	t.rows++
	t.pending.Row(step, state, term.Cost(n.G), term.Cost(n.H), term.Cost(n.F), outcome)
}

func (t *tracer) flush() {
	if t.pending != nil {
		t.printf("%s", t.pending)
	}
	t.pending = nil
}

// add prints a step, though perhaps not until flush.
func (t *tracer) add(step int, x expansion) {
	var notes []string
	if x.Backward {
		notes = append(notes, "backward")
	}
	if x.Goal {
		notes = append(notes, t.paint(term.Green, "goal"))
	}
	t.row(term.Count(step), t.paint(term.Bold, t.name(x.Node)), x.Node, strings.Join(notes, ", "))
	shown := x.Successors[:min(len(x.Successors), t.most(maxRows))]
	for _, a := range shown {
		name := t.name(a.Node)
		if a.Move.Name != "" && !t.routes {
			name = t.shorten(a.Move.Name) + ": " + name
		}
		t.row("", "  "+name, a.Node, t.outcome(a))
	}
	if left := len(x.Successors) - len(shown); left > 0 {
		t.pending.Row("", "  ... and "+term.Count(left)+" more")
	}
	if t.reopened = t.search.Stats().Reopened > 0; t.rows > 1000 {
		t.flush()
	}
}

func (t *tracer) name(n node) string {
	if !t.routes {
		return t.label(n.State)
	}
	route := t.search.Route(n)
	text := t.join(route)
	for keep := min(len(route)-2, 12); term.Width(text) > 60 && keep > 0; keep-- {
		text = t.join(route[:1]) + "-...-" + t.join(route[len(route)-keep:])
	}
	return text
}

func (t *tracer) join(route []node) string {
	return strings.Join(mapSlice(route, func(n node) string { return play.Unquote(t.label(n.State)) }), "-")
}

// outcome says what became of a route, and why.
func (t *tracer) outcome(a arrival) string {
	rival := func() string {
		if t.routes && !t.reopened {
			return t.name(a.Rival) + " costs " + term.Cost(a.Rival.G)
		}
		return "an earlier route costs " + term.Cost(a.Rival.G)
	}
	word := a.Outcome.String()
	switch a.Outcome {
	case solver.Added:
		return word
	case solver.Improved, solver.Reopened:
		return t.paint(term.Yellow, word+": "+rival())
	case solver.Dropped:
		if a.Rival.Status != solver.Unseen {
			word += ": " + rival()
		}
	case solver.Ignored:
		word += fmt.Sprintf(": %s, but %v keeps the first", rival(), t.options.Algorithm)
	case solver.Cut:
		word += " by the bound of " + term.Cost(a.Bound)
	case solver.Loop:
		word += ": already on this path"
	}
	return t.paint(term.Dim, word)
}
