package play

import (
	"context"
	"errors"

	"github.com/sextant/sextant/solver"
)

// unaskedNodes bounds the search that follows every move, so that a level too large
// to solve does not fill the memory of someone who only wants to play it.
const unaskedNodes = 1_000_000

// An analysis is what a search has found out about a position.
type analysis struct {
	// searched and hinted say that a search has ended: unasked, or for a hint.
	searched, hinted bool
	lost             bool
	solution         []solver.Move // nil if none is known
	optimal          bool
	err              error // why there is neither a solution nor a proof
}

// after returns what is still known once a move is made.
func (o analysis) after(move solver.Move) analysis {
	if len(o.solution) > 0 && o.solution[0].Index == move.Index {
		o.solution = o.solution[1:]
	} else if !o.lost {
		return analysis{}
	}
	return o
}

// analyse starts a search from the position, if the game is idle and needs one.
func (g *game) analyse() {
	if g.task != nil || g.failure != nil || g.turns == nil {
		return
	}
	t, hinted := g.now(), g.hinting
	if o := t.analysis; t.Goal || o.lost || o.solution != nil || o.hinted || o.searched && !hinted {
		return
	}
	puzzle, options := g.level.Puzzle.From(t.State), g.level.Options
	if !hinted && (options.MaxNodes == 0 || options.MaxNodes > unaskedNodes) {
		options.MaxNodes = unaskedNodes
	}
	g.start(false, func(ctx context.Context) func() {
		r, err := solver.Solve(ctx, puzzle, options)
		o := analysis{searched: true, hinted: hinted, lost: errors.Is(err, solver.ErrNoPath), err: err}
		if err == nil {
			o.solution, o.optimal = r.Moves, r.Optimal
		}
		return func() { g.now().analysis = o }
	})
}
