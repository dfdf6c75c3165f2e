package command

import (
	"errors"
	"slices"

	"github.com/sextant/sextant/internal/puzzle"
	"github.com/sextant/sextant/internal/term"
	"github.com/sextant/sextant/lua"
)

func luaVerb() verb {
	return verb{
		name: "lua", args: "CODE", group: authoring, replOnly: true, raw: true,
		short: `Evaluate Lua beside the puzzle; "= CODE" does the same`,
		long: `"state" is the present position and "puzzle" the table that the script returned.
Changes take effect in the next search, and last until load, reload or set.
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

func (c *call) eval(source string) error {
	// The scratch script is one that is not, or is no longer, a whole puzzle.
	script, state := c.scratch, any(nil)
	if script == nil && c.game != nil && c.game.puzzle.Script != nil {
		c.puzzle = c.game.here()
		script = c.puzzle.Script
		if position, err := c.position(); err == nil {
			state = script.Model().Out(position)
		}
	} else if script == nil {
		script = c.shelf.Blank(c.loadOptions())
	}
	changed, text, err := script.Eval(c.ctx, source, state)
	if err != nil {
		return err
	}
	if text != "" {
		c.printf("%s\n", term.Block(text))
	}
	if changed == nil {
		return nil
	}
	if err := changed.Playable(); err != nil {
		if c.puzzle != nil {
			c.notef("note: searches use the puzzle as it was until this is mended: %v", err)
		}
		c.scratch = changed
		return nil
	}
	c.replaceScript(changed)
	return nil
}

// replaceScript makes a changed script the loaded puzzle. Play goes on unless
// the start has changed.
func (c *call) replaceScript(script *lua.Script) {
	if c.game == nil || c.game.puzzle.Script == nil {
		c.begin(puzzle.Typed(script))
		c.printf("The puzzle is ready; try \"solve\".\n")
		return
	}
	old := c.game.puzzle
	p := old.WithScript(script)
	g, err := c.game.carry(p)
	if err != nil || !slices.Equal(startLabels(old), startLabels(p)) {
		c.begin(p)
		return
	}
	c.game, c.scratch, c.hinted = g, nil, nil
}

func startLabels(p *puzzle.Puzzle) (labels []string) {
	for _, start := range p.Model().Starts {
		labels = append(labels, p.View.Label(start))
	}
	return labels
}
