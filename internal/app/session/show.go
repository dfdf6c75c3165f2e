package session

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/solver"
)

func showVerb() verb {
	return verb{
		name: "show", group: playing, takes: takesPuzzle,
		short:    "Show the position",
		examples: []string{"show eight"},
		shared:   scriptFlags,
		run: func(c *call) error {
			err := c.printPosition()
			if line := c.puzzle.View.ReadAs; line != "" && err == nil {
				c.printf("%s\n", c.paint(term.Dim, term.Line(line)))
			}
			return err
		},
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
			shown := moves[:min(len(moves), c.most(maxRows))]
			for i, m := range shown {
				table.Row(strconv.Itoa(i+1), c.shorten(m.Name), term.Cost(m.Cost), c.label(m.State))
			}
			c.printf("%s", &table)
			c.printMore(int64(len(moves)-len(shown)), "move")
			return nil
		},
	}
}
