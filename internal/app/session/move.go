package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/solver"
)

// maxRows is where a list of moves or of states is cut.
const maxRows = 30

type successor = solver.Successor[core.State]

func moveVerb() verb {
	return verb{
		name: "move", args: "NAME|NUMBER", group: playing, replOnly: true, takes: takesPosition, raw: true,
		short: "Make a move",
		long: `Give its name, the start of its name, or its number in "moves". A move named by a
number comes first; #2 is always the second move. Quotation marks are not needed.`,
		examples: []string{"move up", "move 2"},
		complete: func(c *call, _ string) []string {
			c.puzzle = c.game.here()
			moves, _, _ := c.choices()
			return c.namesOf(moves)
		},
		run: func(c *call) error {
			if len(c.args) == 0 {
				return usageError{`name a move; "moves" lists them`}
			}
			moves, _, err := c.choices()
			if err != nil {
				return err
			}
			chosen, err := c.pickMove(moves, c.args[0])
			if err != nil {
				return err
			}
			return c.advance(turn{Successor: chosen})
		},
	}
}

// advance plays a turn and shows where it leads.
func (c *call) advance(t turn) error {
	from, err := c.position()
	if err != nil {
		return err
	}
	c.game.play(from, t)
	return c.moved()
}

// moved shows a new position. A search paused at the old one is of no more use.
func (c *call) moved() error {
	c.dropSearch()
	c.puzzle, c.movedLast = c.game.here(), true
	return c.printPosition()
}

// namesOf returns what each move is called: its name, or else where it leads.
func (c *call) namesOf(moves []successor) []string {
	names := make([]string, len(moves))
	for i, m := range moves {
		if names[i] = m.Name; m.Name == "" {
			names[i] = c.puzzle.View.Label(m.State)
		}
	}
	return names
}

func (c *call) pickMove(moves []successor, typed string) (successor, error) {
	if len(moves) == 0 {
		return successor{}, errors.New(`there is no move from here; try "undo" or "reset"`)
	}
	names, word := c.namesOf(moves), unquote(typed)
	n, notNumber := strconv.Atoi(strings.TrimPrefix(typed, "#"))
	for _, fits := range []func(i int) bool{
		func(i int) bool { return moves[i].Name == typed || moves[i].Name == word && word != "" },
		func(i int) bool { return notNumber == nil && n == i+1 },
		func(i int) bool { return strings.EqualFold(names[i], word) },
		func(i int) bool {
			return notNumber != nil && strings.HasPrefix(strings.ToLower(names[i]), strings.ToLower(word))
		},
	} {
		var found []string
		var chosen successor
		for i, m := range moves {
			if fits(i) {
				found, chosen = append(found, fmt.Sprintf("#%d (%s)", i+1, c.shorten(names[i]))), m
			}
		}
		if len(found) == 1 {
			return chosen, nil
		} else if len(found) > 1 {
			return chosen, fmt.Errorf("%q could be %s", word, someOf(found))
		}
	}
	if notNumber == nil {
		return successor{}, fmt.Errorf("there is no move %d; the moves here are numbered 1 to %d", n, len(moves))
	}
	hint := suggest.Hint(word, names)
	if hint == "" {
		hint = "; choose " + someOf(names)
	}
	return successor{}, fmt.Errorf("there is no move %q from here%s", word, hint)
}

// unquote removes quotation marks from around the argument of a raw verb.
func unquote(text string) string {
	if n := len(text); n >= 2 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		return text[1 : n-1]
	}
	return text
}

// someOf returns a few alternatives as part of a sentence.
func someOf(items []string) string {
	const most = 8
	if len(items) > most {
		items = append(slices.Clone(items[:most-1]), term.Plural(len(items)-most+1, "other"))
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " or " + items[last]
	}
	return items[0]
}

// count reads a verb's only argument, which may be left out, as a whole number.
func (c *call) count(usual int) (int, error) {
	if err := c.wantArgs(0, 1); err != nil || len(c.args) == 0 {
		return usual, err
	}
	n, err := strconv.Atoi(c.args[0])
	if err != nil || n < 1 {
		return 0, usageError{fmt.Sprintf("%q is not a whole number above 0", c.args[0])}
	}
	return n, nil
}

func undoVerb() verb {
	return verb{
		name: "undo", args: "[N]", group: playing, replOnly: true, takes: takesPosition,
		short:    "Take back the last move or scramble, or the last N",
		examples: []string{"undo", "undo 3"},
		run: func(c *call) error {
			n, err := c.count(1)
			if err != nil {
				return err
			}
			turns := c.game.turns
			if len(turns) <= 1 {
				return errors.New("there is no move to undo")
			}
			if c.game.turns = turns[:max(len(turns)-n, 1)]; len(c.game.turns) == 1 && !c.game.picked {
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
			n, err := c.count(0)
			starts := c.game.puzzle.Model().Starts
			if err != nil {
				return err
			} else if n > len(starts) {
				return fmt.Errorf("the puzzle has only %s", term.Plural(len(starts), "start"))
			}
			if c.game.turns, c.game.picked = nil, n > 0; n > 0 {
				c.game.turns = []turn{freshTurn(starts[n-1])}
			}
			return c.moved()
		},
	}
}
