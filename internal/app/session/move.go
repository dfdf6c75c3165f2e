package session

import (
	"errors"
	"fmt"

	"github.com/sextant/sextant/internal/app/play"
	"github.com/sextant/sextant/internal/app/term"
)

// maxRows is where a list of moves or of states is cut.
const maxRows = 30

func moveVerb() verb {
	return verb{
		name: "move", args: "NAME|NUMBER[, ...]", group: playing, replOnly: true, takes: takesPosition, raw: true,
		short: "Make a move",
		long: `Give its name, the start of its name, or its number in "moves". A move named by a
number comes first; #2 is always the second move. Quotation marks are not needed.
A list has commas between its moves; if any is not legal, none is made.`,
		examples: []string{"move up", "move 2", "move up, left, left"},
		complete: func(c *call, _ string) []string {
			c.puzzle = c.game.here()
			at, _ := c.choices()
			return at.Names
		},
		run: func(c *call) error {
			if len(c.args) == 0 {
				return usageError{`name a move; "moves" lists them`}
			}
			from, err := c.position()
			if err != nil {
				return err
			}
			r, err := play.Follow(c.ctx, c.puzzle, from, c.args[0], play.Abbreviated, c.options)
			if illegal, ok := errors.AsType[*play.IllegalMove](err); ok && illegal.Number > 1 {
				return fmt.Errorf("%w\n(none of the moves was made)", err)
			} else if errors.Is(err, play.ErrNoMove) {
				return fmt.Errorf(`%w; try "undo" or "reset"`, play.ErrNoMove)
			} else if ok {
				return illegal.Cause
			} else if err != nil {
				return err
			}
			for i, move := range r.Moves {
				c.game.play(from, turn{Successor: play.Move{Move: move, State: r.Path[i+1]}})
			}
			return c.moved()
		},
	}
}

// moved shows a new position. A search paused at the old one is of no more use.
func (c *call) moved() error {
	c.dropSearch()
	c.puzzle, c.movedLast = c.game.here(), true
	return c.printPosition()
}

func undoVerb() verb {
	return verb{
		name: "undo", args: "[N]", group: playing, replOnly: true, takes: takesPosition,
		short:    "Take back the last move or scramble, or the last N",
		examples: []string{"undo", "undo 3"},
		run: func(c *call) error {
			turns := c.game.turns
			if len(turns) <= 1 {
				return errors.New("there is no move to undo")
			}
			if c.game.turns = turns[:max(len(turns)-max(c.n, 1), 1)]; len(c.game.turns) == 1 && !c.game.picked {
				c.game.turns = nil
			}
			return c.moved()
		},
	}
}

func resetVerb() verb {
	return verb{
		name: "reset", args: "[N]", group: playing, replOnly: true, takes: takesPosition,
		short:    "Go back to the start, and drop any paused search",
		long:     "In a puzzle with several starts, N picks one.",
		examples: []string{"reset"},
		run: func(c *call) error {
			n, starts := c.n, c.game.puzzle.Model().Starts
			if n > len(starts) {
				return fmt.Errorf("the puzzle has only %s", term.Plural(len(starts), "start"))
			}
			if c.game.turns, c.game.picked = nil, n > 0; n > 0 {
				c.game.turns = []turn{freshTurn(starts[n-1])}
			}
			return c.moved()
		},
	}
}
