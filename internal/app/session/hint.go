package session

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sextant/sextant/internal/app/play"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver"
)

func hintVerb() verb {
	return verb{
		name: "hint", group: playing, takes: takesPuzzle,
		short:    "Give the next move of a best solution",
		examples: []string{"hint eight board=123405786"},
		shared:   algoFlags | workersFlag | shortenFlag | limitFlags,
		run: func(c *call) error {
			state, err := c.position()
			if err != nil {
				return err
			}
			c.puzzle = c.puzzle.From(state)
			r, known := c.restOfSolution(state)
			if !known {
				if r, err = c.solve(); err == nil && c.playing && c.flags.never == nil {
					c.hinted = &solution{c.puzzle, c.options, r}
				}
			}
			switch {
			case errors.Is(err, solver.ErrNoPath):
				c.printf("No goal can be reached from here.\n")
				return exitFailed
			case err != nil:
				return err
			case len(r.Moves) == 0:
				c.printf("This is a goal already.\n")
				return nil
			}
			next, err := c.wordFor(play.Move{Move: r.Moves[0], State: r.Path[1]})
			if err == nil {
				c.printf("Try %s: %s to go, cost %s (%s)\n", c.paint(term.Bold, "move "+next),
					term.Plural(len(r.Moves), "move"), term.Cost(r.Cost), c.guarantee(r))
			}
			return err
		},
	}
}

// restOfSolution returns what is left of the last hint's solution, if that passes
// through a state, and is optimal or was asked for in the same way. Keeping to one solution
// saves searches, and keeps hints from going round in a circle, as those of a search that
// is not optimal or of a puzzle with free moves could.
func (c *call) restOfSolution(state core.State) (r result, known bool) {
	last := c.hinted
	if last == nil || !c.playing || c.anyGiven("never", "interpret", "lua") {
		return r, false
	}
	was, now := last.options, c.options
	same := was.Algorithm == now.Algorithm && was.Weight == now.Weight && was.Width == now.Width && was.MaxCost == now.MaxCost && was.Shorten == now.Shorten
	if !same && (!last.Optimal || c.anyGiven("algo", "weight", "width", "max-cost")) {
		return r, false
	}
	i := play.IndexOf(last.Path, state)
	if i < 0 {
		return r, false
	}
	r = result{Path: last.Path[i:], Moves: last.Moves[i:], Optimal: last.Optimal}
	for _, m := range r.Moves {
		r.Cost += m.Cost
	}
	return r, true
}

// wordFor returns what to type after "move" to make a move from the position.
func (c *call) wordFor(move play.Move) (string, error) {
	at, err := c.choices()
	if err != nil {
		return "", err
	}
	name, i := c.shorten(move.Name), at.Index(move.Move)
	if chosen, err := at.Pick(name, play.Abbreviated); name != "" && err == nil && chosen == i {
		return name, nil
	}
	return fmt.Sprintf("#%d (%s)", i+1, strings.TrimSpace(name+" to "+c.label(move.State))), nil
}
