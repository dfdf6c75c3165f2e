package audit

import (
	"context"
	"errors"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/solver"
)

// A Need says which of a level's solutions have an event.
type Need string

// The needs.
const (
	Required   Need = "required"   // all of them
	Optional   Need = "optional"   // some
	Impossible Need = "impossible" // none
	Unknown    Need = "unknown"
)

// An Event is what was learnt of one of a puzzle's events.
type Event struct {
	Name string
	Need Need
	// Skip is a cheapest solution without the event. Its Path is nil if none was
	// found, and may be set even if Need is Unknown.
	Skip Solution
}

// Skip returns a cheapest solution without an event, or solver.ErrNoPath. Best is a
// cheapest solution of all, which often answers the question.
func Skip(ctx context.Context, p *catalog.Puzzle, name string, best Solution, o solver.Options) (skip Solution, inBest bool, err error) {
	if inBest, err = p.Happens(ctx, o, name, best); err != nil {
		return skip, false, err
	} else if !inBest {
		return best, false, nil
	}
	if p, err = p.Never(ctx, o, name); err == nil {
		skip, err = solver.Solve(ctx, p, o)
	}
	return skip, true, err
}

// judge finds out how much a solvable level needs an event.
func (e *Event) judge(ctx context.Context, p *catalog.Puzzle, best Solution, o solver.Options) error {
	skip, inBest, err := Skip(ctx, p, e.Name, best, o)
	if errors.Is(err, solver.ErrNoPath) {
		e.Need = Required
		return nil
	} else if err != nil {
		return err
	}
	if e.Skip = skip; !inBest {
		if p, err = p.Always(ctx, o, e.Name); err == nil {
			_, err = solver.Solve(ctx, p, o)
		}
	}
	switch {
	case errors.Is(err, solver.ErrNoPath):
		e.Need = Impossible
	case err != nil:
		return err
	default:
		e.Need = Optional
	}
	return nil
}
