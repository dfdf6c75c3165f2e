package generate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/sextant/sextant/internal/app/audit"
	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/event"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/text/pack"
	"github.com/sextant/sextant/solver"
)

// A candidate is a level to try and, once done is closed, how it fared.
type candidate struct {
	Level
	chars []rune // in the cells of the layout
	given bool   // it is the level that the search began from
	// A level that scores less than threshold is of no use, nor is a wanted one below wantedThreshold.
	threshold, wantedThreshold float64
	done                       chan struct{}

	err           error
	verdict       verdict
	score         float64
	steps         []string // what tells its solution from others
	overestimates bool
}

type verdict uint8

const (
	tooEasy verdict = iota // to be worth the other tests
	flawed                 // it fails Unique or Require
	wanted
)

// A flawed level scores this much of its cost for each flaw, so that the search
// prefers those that are nearly right.
const (
	severalSolutions = 0.8
	skippedByDetour  = 0.8 // the cheapest solution has the event, but another does not
	skippedOutright  = 0.5
)

// begin solves the given level, which is the first to be altered and sets the limit on expansions.
func (r *run) begin(ctx context.Context) error {
	o := r.Search
	p, err := r.game.Load(ctx, r.origin, o)
	if err != nil {
		return err
	}
	for _, name := range r.Require {
		if _, err := event.Find(new(p.Model().Model), name); err != nil {
			return err
		}
	}
	o.Algorithm = audit.Algorithm(p)
	best, err := solver.Solve(ctx, p, o)
	r.result.Warnings = p.Diagnose(ctx, o, best, err)
	if r.result.From = best.Cost; errors.Is(err, solver.ErrNoPath) {
		r.result.From = math.Inf(1)
	} else if err != nil {
		return fmt.Errorf("solving level %d: %w", r.origin.Number, err)
	}
	if r.Search.Algorithm = o.Algorithm; o.MaxNodes == 0 {
		r.Search.MaxNodes = max(leastNodes, nodeFactor*best.Stats.Expanded)
	}
	r.result.MaxNodes = r.Search.MaxNodes
	r.result.KeyUnused = p.KeyUnused || p.Model().HasKey && r.Require != nil
	first := &candidate{Level: Level{Text: r.origin.Text}, chars: r.layout.grid.Chars(r.layout.cells), given: true}
	if r.evaluate(ctx, first); first.err == nil && first.verdict == wanted {
		r.wanted.offer(first)
	} else {
		r.flawed.offer(first)
	}
	return nil
}

var errNotOneLevel = errors.New("a row that is empty, or starts with ';', cannot stand in a pack")

// evaluate loads and judges a candidate. It is called on several goroutines.
func (r *run) evaluate(ctx context.Context, c *candidate) {
	defer func() {
		if fault := recover(); fault != nil {
			c.err = fmt.Errorf("the try failed unexpectedly: %v", fault)
		}
	}()
	level := r.origin
	level.Text = c.Text
	if read, _ := pack.Read(c.Text); len(read) != 1 || read[0].Text != c.Text {
		c.err = errNotOneLevel
		return
	}
	r.memory.WithShare(func(share int64) error {
		o := r.Search
		o.MaxMemory, o.Workers = share, 1
		c.err = r.game.WithAltered(ctx, level, o, func(ctx context.Context, p *catalog.Puzzle, o solver.Options) error {
			if err := r.judge(ctx, c, p, o); err != nil {
				return err
			}
			return r.verify(ctx, c, p, o)
		})
		return c.err
	})
}

// judge solves a candidate, and gives it its score and verdict.
func (r *run) judge(ctx context.Context, c *candidate, p *catalog.Puzzle, o solver.Options) (err error) {
	var best solver.Tally[core.State]
	if r.Unique {
		best, err = solver.Count(ctx, p, o)
	} else {
		best.Result, err = solver.Solve(ctx, p, o)
	}
	if err != nil {
		return err
	}
	c.Cost, c.score, c.verdict, c.Moves, c.steps = best.Cost, best.Cost, wanted, []string{}, nil
	for i, move := range best.Moves {
		step := move.Name
		if step == "" {
			step = p.View.Label(best.Path[i+1])
		}
		c.Moves, c.steps = append(c.Moves, move.Name), append(c.steps, step)
	}
	penalize := func(factor float64) { c.score, c.verdict = c.score*factor, flawed }
	if r.Unique && best.Count.Cmp(big.NewInt(1)) != 0 {
		penalize(severalSolutions)
	}
	for _, name := range r.Require {
		if c.score < c.threshold {
			c.verdict = tooEasy
			break
		}
		switch _, inBest, err := audit.Skip(ctx, p, name, best.Result, o); {
		case errors.Is(err, solver.ErrNoPath):
		case err != nil:
			return err
		case inBest:
			penalize(skippedByDetour)
		default:
			penalize(skippedOutright)
		}
	}
	return nil
}

// verify judges a level that may be kept once more, without the heuristic. A search
// for high costs is drawn to just those levels on which a heuristic overestimates.
// A level that is too big to solve without it keeps its first verdict.
func (r *run) verify(ctx context.Context, c *candidate, p *catalog.Puzzle, o solver.Options) error {
	if c.verdict != wanted || c.score < c.wantedThreshold || !p.Model().HasHeuristic || o.Algorithm == solver.Dijkstra {
		return nil
	}
	again := *c
	o.Algorithm = solver.Dijkstra
	switch err := r.judge(ctx, &again, p, o); {
	case errors.As(err, new(*limit.MemoryError)), ctx.Err() != nil:
		return err
	case audit.GaveUp(err):
	case err != nil:
		return err
	case core.Cheaper(again.score, c.score) || again.verdict != wanted:
		c.Level, c.score, c.verdict, c.steps, c.overestimates = again.Level, again.score, again.verdict, again.steps, true
	}
	return nil
}
