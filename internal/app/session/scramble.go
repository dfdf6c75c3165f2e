package session

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/play"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver"
)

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
			if !c.given.Changed("seed") {
				seed = rand.Uint64N(100000)
			}
			state, made, err := c.randomWalk(cmp.Or(c.n, 20), rand.New(rand.NewPCG(seed, 0)))
			if err != nil {
				return err
			}
			c.printf("Made %s with --seed %d.\n", term.Plural(made, "random move"), seed)
			from, _ := c.position() // the scramble began there
			c.game.play(from, freshTurn(state))
			return c.moved()
		},
	}
}

// randomWalk makes up to n random moves from the position, and returns how many.
func (c *call) randomWalk(n int, random *rand.Rand) (state core.State, made int, err error) {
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
		onward := slices.DeleteFunc(slices.Clone(moves), func(m play.Move) bool { return play.IndexOf(recent, m.State) >= 0 })
		if len(onward) > 0 {
			moves = onward
		}
		state = moves[random.IntN(len(moves))].State
	}
	return state, made, nil
}
