package session

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/solver"
)

// mostRows is where a list of moves or of states is cut.
const mostRows = 30

type successor = solver.Successor[core.State]

func showVerb() verb {
	return verb{
		name: "show", group: playing, takes: takesPuzzle,
		short:    "Show the position",
		examples: []string{"show eight"},
		shared:   scriptFlags,
		run:      (*call).printPosition,
	}
}

// printPosition prints the picture, and how play stands.
func (c *call) printPosition() error {
	if err := c.printPicture(); err != nil {
		return err
	}
	moves, goal, err := c.choices()
	if err != nil {
		return err
	}
	var words []string
	if goal {
		words = append(words, c.paint(term.Green, "Goal reached."))
	} else if len(moves) == 0 {
		words = append(words, c.paint(term.Yellow, "There is no move from here."))
	}
	if c.playing {
		if r := c.game.played(); len(r.Moves) > 0 {
			words = append(words, fmt.Sprintf("%s played, cost %s.", term.Plural(len(r.Moves), "move"), term.Cost(r.Cost)))
		}
	}
	if words != nil {
		c.printf("%s\n", strings.Join(words, " "))
	}
	return nil
}

// choices returns the moves from the position, and whether it is a goal.
func (c *call) choices() ([]successor, bool, error) {
	state, err := c.position()
	if err != nil {
		return nil, false, err
	}
	return solver.Moves(c.ctx, c.puzzle, state, c.options)
}

func movesVerb() verb {
	return verb{
		name: "moves", group: playing, takes: takesPuzzle,
		short:    "List the moves from the position",
		examples: []string{"moves eight"},
		shared:   scriptFlags | fullFlag,
		run: func(c *call) error {
			moves, _, err := c.choices()
			if err != nil {
				return err
			}
			if len(moves) == 0 {
				c.printf("There is no move from here.\n")
				return nil
			}
			table := term.Table{Align: "rlr"}
			table.Row(c.columns("", "move", "cost", "leads to")...)
			shown := moves[:min(len(moves), c.most(mostRows))]
			for i, m := range shown {
				table.Row(strconv.Itoa(i+1), c.shorten(m.Name), term.Cost(m.Cost), c.label(m.State))
			}
			c.printf("%s", &table)
			c.printMore(int64(len(moves)-len(shown)), "move")
			return nil
		},
	}
}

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
			if c.game = newGame(c.game.puzzle); n > 0 {
				c.game.turns, c.game.picked = []turn{freshTurn(starts[n-1])}, true
			}
			return c.moved()
		},
	}
}

func scrambleVerb() verb {
	var seed uint64
	return verb{
		name: "scramble", args: "[N]", group: playing, replOnly: true, takes: takesPosition,
		short: "Make N random moves, by default 20",
		long: `It avoids the states that it has just passed, while it has a choice. Where
moves cannot be undone, the position may become unsolvable.`,
		examples: []string{"scramble 30", "scramble 30 --seed 7"},
		shared:   scriptFlags,
		flags: func(flags *pflag.FlagSet) {
			flags.Uint64Var(&seed, "seed", 0, "the same `N` gives the same moves; by default it is random")
		},
		run: func(c *call) error {
			n, err := c.count(20)
			if err != nil {
				return err
			}
			if !c.given.Changed("seed") {
				seed = rand.Uint64N(100000)
			}
			state, made, err := c.wander(n, rand.New(rand.NewPCG(seed, 0)))
			if err != nil {
				return err
			}
			c.printf("Made %s with --seed %d.\n", term.Plural(made, "random move"), seed)
			return c.advance(freshTurn(state))
		},
	}
}

// wander makes up to n random moves from the position, and returns how many.
func (c *call) wander(n int, random *rand.Rand) (state core.State, made int, err error) {
	const remembered = 16
	if state, err = c.position(); err != nil {
		return nil, 0, err
	}
	ctx, cancel := c.limited()
	defer cancel()
	var recent []core.State
	for ; made < n; made++ {
		moves, _, err := solver.Moves(ctx, c.puzzle, state, c.options)
		if err != nil || len(moves) == 0 {
			return state, made, err
		}
		recent = append(recent[max(len(recent)-remembered, 0):], state)
		onward := slices.DeleteFunc(slices.Clone(moves), func(m successor) bool { return indexOf(recent, m.State) >= 0 })
		if len(onward) > 0 {
			moves = onward
		}
		state = moves[random.IntN(len(moves))].State
	}
	return state, made, nil
}
