package session

import (
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/term"
)

func replayVerb() verb {
	delay := duration(400 * time.Millisecond)
	return verb{
		name: "replay", group: playing, takes: takesPuzzle,
		short: "Play a solution move by move",
		long: `At the prompt that is the last solution found, or your own moves if you have made any
since. Otherwise it solves the puzzle first. On a terminal the picture moves in place.`,
		examples: []string{"replay eight", "replay maze --delay 100ms"},
		shared:   algoFlags | workersFlag | limitFlags,
		flags: func(flags *pflag.FlagSet) {
			flags.Var(&delay, "delay", "the `TIME` between moves on a terminal; 0s prints them all at once")
		},
		run: func(c *call) (err error) {
			var r result
			switch reuse := c.playing && !c.anyGiven("algo", "weight", "width", "max-cost", "never"); {
			case reuse && c.movedLast && len(c.game.played().Moves) > 0:
				r = c.game.played()
			case reuse && !c.movedLast && c.solution != nil:
				c.puzzle, r = c.solution.puzzle, c.solution.result
			default:
				if r, err = c.solve(); err != nil {
					return c.printResult(r, err)
				}
			}
			return c.replay(r, time.Duration(delay))
		},
	}
}

func (c *call) replay(r result, delay time.Duration) error {
	animated := c.screen.Out.Terminal && delay > 0
	previous := ""
	for step, state := range r.Path {
		texts, err := c.pictures(state)
		if err != nil {
			return err
		}
		frame := c.caption(step, r.Moves) + "\n" + texts[0] + "\n"
		if animated && step > 0 {
			select {
			case <-time.After(delay):
			case <-c.ctx.Done():
			}
		}
		if err := c.ctx.Err(); err != nil {
			return err
		}
		if step > 0 && (!animated || !c.screen.Out.Erase(previous)) {
			c.printf("\n")
		}
		c.printf("%s", frame)
		previous = frame
	}
	c.printf("%s, cost %s\n", term.Plural(len(r.Moves), "move"), term.Cost(r.Cost))
	return nil
}
