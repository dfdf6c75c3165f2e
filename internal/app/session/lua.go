package session

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/lua"
)

func luaVerb() verb {
	return verb{
		name: "lua", args: "CODE", group: authoring, replOnly: true, raw: true,
		short: `Evaluate Lua beside the puzzle; "= CODE" does the same`,
		long: `"state" is the present position and "puzzle" the table that the script returned.
Changes take effect in the next search, and last until load or reload.
Unfinished code continues on the next line; Ctrl-C abandons it.`,
		examples: []string{
			"= puzzle.heuristic(state)",
			"lua puzzle.heuristic = function() return 0 end",
			"lua puzzle = { start = 1, goal = 9, successors = function(n) return { n + 1, n * 2 } end }",
		},
		run: func(c *call) error {
			if len(c.args) == 0 {
				return usageError{"the code is missing"}
			}
			err := c.eval(c.args[0])
			if errors.Is(err, lua.ErrIncomplete) {
				c.pending = c.args[0]
				return nil
			}
			return err
		},
	}
}

func (c *call) eval(code string) (err error) {
	beside, state := c.draft, any(nil)
	scripted := c.game != nil && c.game.puzzle.Script != nil
	if scripted {
		c.puzzle, beside = c.game.here(), cmp.Or(beside, c.game.puzzle)
		if position, err := c.position(); err == nil {
			state = c.puzzle.Script.Model().Out(position)
		}
	} else if beside == nil {
		if beside, err = c.load(c.catalog.Blank(), nil); err != nil {
			return err
		}
	}
	p, text, err := beside.Eval(c.ctx, code, state)
	if err != nil {
		return err
	}
	fault := p.Script.Playable()
	if text != "" && (scripted || fault != nil) {
		c.printf("%s\n", term.Block(text))
	}
	switch {
	case fault != nil:
		if c.draft = p; scripted {
			c.advisef("searches use the puzzle as it was, until this is mended: %v", fault)
		}
	case !scripted:
		c.begin(p)
		c.printf("The puzzle is ready; try \"solve\".\n")
	default:
		c.keepPlaying(p)
	}
	return nil
}

// keepPlaying makes a changed puzzle the loaded one. Play goes on, unless the start has changed.
func (c *call) keepPlaying(p *catalog.Puzzle) {
	g, err := c.game.transferTo(p)
	if err != nil || !slices.Equal(startLabels(c.game.puzzle), startLabels(p)) {
		c.begin(p)
		return
	}
	c.game, c.draft, c.hinted = g, nil, nil
}

func startLabels(p *catalog.Puzzle) []string { return mapSlice(p.Model().Starts, p.View.Label) }
