package session

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/app/play"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/lua"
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
		runWithoutEnds: (*call).printReadAs,
	}
}

func (c *call) printReadAs(file *view.NoEndsError) {
	c.warn(file.Warnings...)
	c.printf("%s\n", term.Line(file.ReadAs))
}

// printPosition prints the picture, and how play stands.
func (c *call) printPosition() error {
	if err := c.printPicture(); err != nil {
		return err
	}
	at, err := c.choices()
	if err != nil {
		return err
	}
	var words []string
	if at.Goal {
		words = append(words, c.paint(term.Green, "Goal reached."))
	} else if len(at.Moves) == 0 {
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
func (c *call) choices() (play.Position, error) {
	state, err := c.position()
	if err != nil {
		return play.Position{}, err
	}
	return play.At(c.ctx, c.puzzle, state, c.options)
}

func movesVerb() verb {
	return verb{
		name: "moves", group: playing, takes: takesPuzzle,
		short:    "List the moves from the position",
		examples: []string{"moves eight"},
		shared:   scriptFlags | fullFlag,
		run:      (*call).printChoices,
	}
}

// printChoices lists the moves from the position, with where each one leads.
func (c *call) printChoices() error {
	at, err := c.choices()
	if err != nil {
		return err
	}
	if len(at.Moves) == 0 {
		c.printf("There is no move from here.\n")
		return nil
	}
	shown := at.Moves[:min(len(at.Moves), c.most(maxRows))]
	states, texts := make([]core.State, len(shown)), make([]string, len(shown))
	for i, m := range shown {
		states[i], texts[i] = m.State, c.label(m.State)
	}
	if c.puzzle.View.Grid == nil { // a whole map says less than a cell does
		pictures, err := c.pictures(states...)
		if fault, ok := errors.AsType[*lua.Error](err); ok {
			c.advisef("the states are given as values, because 'show' fails: %v", fault)
		} else if err != nil {
			return err
		} else {
			texts = pictures
		}
	}
	if isTall(texts) {
		for i, m := range shown {
			caption := strings.TrimSpace(fmt.Sprintf("%d. %s", i+1, c.shorten(m.Name)))
			if m.Cost != 1 {
				caption += " (cost " + term.Cost(m.Cost) + ")"
			}
			texts[i] = c.paint(term.Cyan, caption) + "\n" + texts[i]
		}
		c.printf("%s\n", term.Columns(texts, c.screen.Out.Width()))
	} else {
		table := c.table("rlr", "", "move", "cost", "leads to")
		for i, m := range shown {
			table.Row(strconv.Itoa(i+1), c.shorten(m.Name), term.Cost(m.Cost), texts[i])
		}
		c.printf("%s", table)
	}
	c.printMore(int64(len(at.Moves)-len(shown)), "move")
	return nil
}
