package session

import (
	"errors"
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/play"
	"github.com/sextant/sextant/internal/app/term"
)

func replayVerb() verb {
	delay, list := 400*time.Millisecond, ""
	return verb{
		name: "replay", group: playing, takes: takesPuzzle,
		short: "Play a solution move by move",
		long: `At the prompt that is the last solution found, or your own moves if you have made any
since. Otherwise it solves the puzzle first. On a terminal the picture moves in place.
With --moves it plays those instead, and the exit status is 1 unless they win.`,
		examples: []string{"replay eight", "replay maze --delay 100ms", `replay eight board=123405786 --moves "right, down"`},
		shared:   algoFlags | workersFlag | shortenFlag | limitFlags | jsonFlag,
		flags: func(flags *pflag.FlagSet) {
			flags.StringVar(&list, "moves", "", "play the moves of a `LIST`, with commas between them")
			flags.Var(oneOf(&delay, parseDuration), "delay", "the `TIME` between moves on a terminal; 0s prints them all at once")
		},
		run: func(c *call) (err error) {
			if c.given.Changed("moves") {
				return c.replayList(list, delay)
			}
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
			if c.flags.json {
				return c.printResult(r, nil)
			}
			if err = c.replay(r, delay); err == nil {
				c.printf("%s, cost %s\n", term.Plural(len(r.Moves), "move"), term.Cost(r.Cost))
			}
			return err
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
	return nil
}

type replayJSON struct {
	Status  string       `json:"status"` // solved, unfinished or illegal
	Won     bool         `json:"won"`
	Cost    float64      `json:"cost"`
	Path    []any        `json:"path"`
	Moves   []string     `json:"moves"`
	Illegal *illegalJSON `json:"illegal,omitempty"`
	Error   *string      `json:"error"`
}

type illegalJSON struct {
	Number int      `json:"number"`
	Move   string   `json:"move"`
	Legal  []string `json:"legal"`
}

// replayList plays the moves that the user wrote out.
func (c *call) replayList(list string, delay time.Duration) error {
	ctx, cancel := c.limited()
	defer cancel()
	r, err := play.Replay(ctx, c.puzzle, list, c.options)
	illegal, _ := errors.AsType[*play.IllegalMove](err)
	if err != nil && illegal == nil {
		return err
	}
	c.diagnose(r.Result, nil)
	out := replayJSON{Status: "unfinished", Won: r.Won, Cost: r.Cost, Path: mapSlice(r.Path, c.puzzle.View.Value), Moves: moveNames(r.Moves)}
	if r.Won {
		out.Status = "solved"
	} else if illegal != nil {
		out.Status, out.Error, out.Illegal = "illegal", new(err.Error()), &illegalJSON{illegal.Number, illegal.Typed, illegal.At.Names}
	}
	if c.flags.json {
		c.printJSON(out)
	} else if err := c.replay(r.Result, delay); err != nil {
		return err
	} else if illegal == nil {
		c.printOutcome(r)
	}
	if illegal != nil {
		c.printError(illegal)
	}
	if !r.Won {
		return exitFailed
	}
	return nil
}

// printOutcome says whether a player's moves have won.
func (c *call) printOutcome(r play.Route) {
	verdict := c.paint(term.Yellow, "Not solved:")
	if r.Won {
		verdict = c.paint(term.Green, "Solved:")
	}
	c.printf("%s %s, cost %s\n", verdict, term.Plural(len(r.Moves), "move"), term.Cost(r.Cost))
}
