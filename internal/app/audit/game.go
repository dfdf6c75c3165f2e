package audit

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/text/pack"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// A Game is a script with all that it takes to load any of its levels.
type Game struct {
	Source  *catalog.Source
	Params  catalog.Params
	Options lua.Options
	Never   []string // the events that are forbidden
}

// Load loads a level of the pack. The zero Level stands for a puzzle without a pack.
func (g Game) Load(ctx context.Context, level pack.Level, o solver.Options) (*catalog.Puzzle, error) {
	if g.Options.MaxMemory = o.MaxMemory; level.Number > 0 {
		g.Params = g.Params.WithLevel(level.Number)
	}
	p, err := g.Source.Load(ctx, g.Params, g.Options)
	if err != nil {
		return nil, err
	}
	return p.Never(ctx, o, g.Never...)
}

// stallTime is how long an altered level may go without an expansion.
const stallTime = 5 * time.Second

// ErrStalled reports an altered level on which the script did not return.
var ErrStalled = &limit.Error{Reason: "the script ran for " + stallTime.String() + " on an altered level without returning"}

// WithAltered loads a level that is not in the pack, and calls use with it and the
// context and options to search it by. Nobody has played such a level, and it may
// send the script round an endless loop, which ends in ErrStalled.
func (g Game) WithAltered(ctx context.Context, level pack.Level, o solver.Options,
	use func(context.Context, *catalog.Puzzle, solver.Options) error,
) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := limit.NewWatchdog(stallTime, func() { cancel(ErrStalled) })
	defer watchdog.Stop()
	o.Progress = func(solver.Progress) { watchdog.Reset() }

	g.Options.Level, g.Options.Output, g.Params = &level, nil, maps.Clone(g.Params)
	delete(g.Params, "level")
	delete(g.Params, "levels")
	p, err := g.Load(ctx, pack.Level{}, o)
	if err == nil {
		err = use(ctx, p, o)
	}
	if err != nil && errors.Is(context.Cause(ctx), ErrStalled) {
		return ErrStalled
	}
	return err
}

// GaveUp reports whether an error is a limit or an interruption, and so no fault of
// the script or the level.
func GaveUp(err error) bool {
	return errors.Is(err, solver.ErrLimit) || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)
}
