package session

import (
	"fmt"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver"
)

// A game is a loaded puzzle and the way to the present position in it.
type game struct {
	puzzle *catalog.Puzzle
	// turns begins with a start, and is empty until the player picks one or moves.
	turns  []turn
	picked bool     // the player chose the start
	warned []string // the puzzle's warnings that have been printed
}

// A turn is a position, with the move that led to it.
type turn struct {
	solver.Successor[core.State]
	// fresh marks a start or a scramble, from which moves are counted anew.
	fresh bool
}

// A solution is one that is kept for replay or hint, with how it was searched for.
type solution struct {
	puzzle  *catalog.Puzzle
	options solver.Options
	result
}

// begin makes p the loaded puzzle.
func (c *call) begin(p *catalog.Puzzle) {
	c.dropSearch()
	c.game, c.puzzle = &game{puzzle: p}, p
	c.solution, c.hinted, c.draft = nil, nil, nil
}

// here returns the puzzle, starting from the present position.
func (g *game) here() *catalog.Puzzle {
	if len(g.turns) == 0 {
		return g.puzzle
	}
	return g.puzzle.From(g.turns[len(g.turns)-1].State)
}

// play moves from one state to another.
func (g *game) play(from core.State, t turn) {
	if len(g.turns) == 0 {
		g.turns = append(g.turns, freshTurn(from))
	}
	g.turns = append(g.turns, t)
}

func freshTurn(state core.State) turn {
	return turn{Successor: solver.Successor[core.State]{State: state}, fresh: true}
}

// played returns the path since the start or the last scramble.
func (g *game) played() (r result) {
	for _, t := range g.turns {
		if t.fresh {
			r = result{}
		} else {
			r.Moves, r.Cost = append(r.Moves, t.Move), r.Cost+t.Cost
		}
		r.Path = append(r.Path, t.State)
	}
	return r
}

// usePosition sets c.puzzle to the loaded one, from the present position.
func (c *call) usePosition() error {
	if err := c.game.puzzle.NoEnds; err != nil {
		return err
	}
	c.puzzle, c.playing = c.game.here(), true
	if c.puzzle.Script == nil || !c.asksOtherEngine(c.puzzle) {
		return nil
	}
	c.keepEngine()
	reloaded, err := c.runScript(c.puzzle.Source, c.puzzle.Given)
	if err != nil {
		return err
	}
	g, err := c.game.transferTo(reloaded)
	if err == nil {
		c.puzzle = g.here()
	}
	return err
}

// transferTo returns the same game in another version of its script.
func (g *game) transferTo(p *catalog.Puzzle) (*game, error) {
	from, to, next := g.puzzle.Script.Model(), p.Script.Model(), &game{puzzle: p, picked: g.picked, warned: g.warned}
	for _, t := range g.turns {
		var err error
		if t.State, err = to.In(from.Out(t.State)); err != nil {
			return nil, err
		}
		next.turns = append(next.turns, t)
	}
	return next, nil
}

// position returns the state that c.puzzle is played from.
func (c *call) position() (core.State, error) {
	starts := c.puzzle.Model().Starts
	if len(starts) == 0 {
		return nil, fmt.Errorf("%s has no start", c.puzzle.Name)
	}
	return starts[0], nil
}

// printPicture prints the state that c.puzzle is played from.
func (c *call) printPicture() error {
	state, err := c.position()
	if err != nil {
		return err
	}
	texts, err := c.pictures(state)
	if err != nil {
		return err
	}
	c.printf("%s\n", texts[0])
	if n := len(c.puzzle.Model().Starts); n > 1 {
		c.printf("%s\n", c.paint(term.Dim, fmt.Sprintf(`This is the first of %s. Searches use them all; "reset N" picks one.`, term.Plural(n, "start"))))
	}
	return nil
}
