package session

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver"
)

// Without --full, a path is cut at these sizes.
const (
	maxStates = 60   // shown one by one
	maxLines  = 100  // of pictures
	maxMoves  = 2000 // named
)

// printPath prints a path through c.puzzle: its states, its moves, and the
// puzzle's own summary.
func (c *call) printPath(path []core.State, moves []solver.Move) error {
	view := c.puzzle.View
	var err error
	switch {
	case view.Graph != nil:
		c.printNames("", path, nil, " -> ")
	case view.Grid == nil || c.flags.full:
		err = c.printStates(path, moves)
	default: // the summary is one picture of the whole route
		c.printMoves(path, moves)
	}
	if err != nil {
		c.printMoves(path, moves)
		return err
	}
	summary, err := c.summary(path, moves)
	if summary != "" {
		c.printf("%s\n", term.Block(summary))
	}
	return err
}

func (c *call) summary(path []core.State, moves []solver.Move) (string, error) {
	if c.puzzle.View.Summary == nil {
		return "", nil
	}
	env, done := c.viewEnv()
	defer done()
	return c.puzzle.View.Summary(env, path, moveNames(moves))
}

// pictures returns states of c.puzzle as text that is safe to print, in its palette.
func (c *call) pictures(states ...core.State) ([]string, error) {
	env, done := c.viewEnv()
	defer done()
	texts := make([]string, len(states))
	for i, state := range states {
		text, err := c.picture(env, state)
		if err != nil {
			return nil, err
		}
		texts[i] = c.screen.Out.PaintBoard(c.puzzle.View.Palette, text)
	}
	return texts, nil
}

// picture is pictures for one state, without colour.
func (c *call) picture(env *limit.Env, state core.State) (string, error) {
	if c.puzzle.View.Show == nil {
		return c.label(state), nil
	}
	text, err := c.puzzle.View.Show(env, state)
	return term.ExpandTabs(term.Block(text)), cmp.Or(err, env.Interrupted())
}

// label returns a state of c.puzzle on one line that is safe to print.
func (c *call) label(state core.State) string { return c.shorten(c.puzzle.View.Label(state)) }

func (c *call) shorten(text string) string {
	if c.flags.full {
		return term.Line(text)
	}
	return term.Label(text)
}

// printStates prints each state of a path, or those at its two ends.
func (c *call) printStates(path []core.State, moves []solver.Move) error {
	last := len(path) - 1
	var steps []int // those that are shown
	for step := range path {
		if len(path) <= c.most(maxStates) || step < 5 || step > last-5 {
			steps = append(steps, step)
		}
	}
	texts, err := c.pictures(mapSlice(steps, func(step int) core.State { return path[step] })...)
	if err != nil {
		return err
	}
	layout, tall := c.stateRows, isTall(texts)
	if tall {
		layout = c.stateFrames
	}
	text := layout(texts, steps, moves)
	if len(texts) > 2 && strings.Count(text, "\n") > c.most(maxLines) {
		texts = []string{texts[0], texts[len(texts)-1]}
		text = layout(texts, []int{0, last}, moves)
	}
	c.printf("%s", text)
	left := len(path) - len(texts)
	if left > 0 {
		c.printf("%s\n", c.paint(term.Dim, "("+term.Plural(left, "state")+" left out; --full shows all)"))
	}
	if (tall || left > 0) && named(moves) {
		c.printMoves(path, moves)
	}
	return nil
}

func isTall(pictures []string) bool {
	return slices.ContainsFunc(pictures, func(text string) bool { return strings.Contains(text, "\n") })
}

// stateRows lays out states that take one line each, which belong at some steps of a path.
func (c *call) stateRows(texts []string, steps []int, moves []solver.Move) string {
	priced := slices.ContainsFunc(moves, func(m solver.Move) bool { return m.Cost != 1 })
	table := term.Table{Align: "rlr"}
	for i, text := range texts {
		step, name, cost := steps[i], "", ""
		if i > 0 && step > steps[i-1]+1 {
			table.Row("...")
		}
		if step > 0 {
			name = c.shorten(moves[step-1].Name)
		} else if named(moves) {
			name = "start"
		}
		if step > 0 && priced {
			cost = "+" + term.Cost(moves[step-1].Cost)
		}
		table.Row(c.paint(term.Dim, strconv.Itoa(step)), name, cost, text)
	}
	return table.String()
}

// stateFrames lays out pictures side by side.
func (c *call) stateFrames(texts []string, steps []int, moves []solver.Move) string {
	frames := make([]string, len(texts))
	for i, text := range texts {
		frames[i] = c.caption(steps[i], moves) + "\n" + text
	}
	return term.Columns(frames, c.screen.Out.Width()) + "\n\n"
}

// caption names the move that leads to a step of a path.
func (c *call) caption(step int, moves []solver.Move) string {
	if step == 0 {
		return c.paint(term.Cyan, "start")
	}
	return c.paint(term.Cyan, strings.TrimSpace(fmt.Sprintf("%d. %s", step, c.shorten(moves[step-1].Name))))
}

func named(moves []solver.Move) bool {
	return slices.ContainsFunc(moves, func(m solver.Move) bool { return m.Name != "" })
}

// printMoves lists the moves of a path, with the state reached for any that has no name.
func (c *call) printMoves(path []core.State, moves []solver.Move) {
	if len(moves) > 0 {
		c.printNames("Moves: ", path[1:], moves, ", ")
	}
}

func (c *call) printNames(lead string, states []core.State, moves []solver.Move, separator string) {
	names := make([]string, min(len(states), c.most(maxMoves)))
	for i := range names {
		if moves != nil && moves[i].Name != "" {
			names[i] = c.shorten(moves[i].Name)
		} else {
			names[i] = c.label(states[i])
		}
	}
	names[0] = lead + names[0]
	c.printf("%s\n", term.Wrap(names, separator, c.screen.Out.Width()))
	c.printMore(int64(len(states)-len(names)), "move")
}
