package catalog

import (
	"context"
	"errors"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// Diagnose returns warnings of mistakes in the script that may lie behind how a search
// ended: with a path, with a proof that there is none, or in an error of the script.
// It has what the search left of the options' time.
func (p *Puzzle) Diagnose(ctx context.Context, o solver.Options, r solver.Result[core.State], err error) []string {
	_, faulty := errors.AsType[*lua.Error](err)
	q := core.Inquiry{Unsolvable: errors.Is(err, solver.ErrNoPath)}
	if err == nil {
		q.Path = r.Path
	}
	if p.model.Diagnose == nil || q.Path == nil && !q.Unsolvable && !faulty {
		return nil
	}
	if o.Timeout > 0 {
		o.Timeout = max(o.Timeout-r.Stats.Elapsed, 1)
	}
	meter := limit.NewMeter(limit.Limits{MaxMemory: o.MaxMemory, Timeout: o.Timeout})
	defer meter.Stop()
	if meter.Start(ctx) != nil {
		return nil
	}
	return p.model.Diagnose(&meter.Env, q).All()
}

// ResultWarnings returns those of the puzzle's warnings that concern how a search ended.
func (p *Puzzle) ResultWarnings(r solver.Result[core.State], err error) []string {
	switch {
	case r.Path != nil && p.View.PathWarnings != nil:
		return p.View.PathWarnings(r.Path)
	case errors.Is(err, solver.ErrNoPath) && p.View.UnsolvableWarnings != nil:
		return p.View.UnsolvableWarnings()
	case errors.Is(err, solver.ErrLimit) && p.KeyUnused:
		return []string{KeyUnusedWarning}
	}
	return nil
}
