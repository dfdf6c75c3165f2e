package catalog

import (
	"cmp"
	"context"
	"strconv"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/event"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/text/pack"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// Levels returns all the levels of the pack that the script reads with
// sextant.level, whatever "level" is among the parameters. It returns nil for
// any other puzzle.
func (s *Source) Levels(ctx context.Context, params Params, o lua.Options) ([]pack.Level, error) {
	if !s.hasText() {
		return nil, nil
	}
	return lua.Levels(ctx, s.scriptName(), s.Text, s.scriptOptions(params, o))
}

// WithLevel returns the parameters with "level" set to one number.
func (p Params) WithLevel(number int) Params {
	text := strconv.Itoa(number)
	return p.With(Params{"level": {Given: text, Text: text}})
}

// Level returns the level that the puzzle took from sextant.level, if it took one.
func (p *Puzzle) Level() (level pack.Level, ok bool) {
	if p.Script == nil {
		return level, false
	}
	return p.Script.Level()
}

// Events returns the names of the puzzle's events, in order.
func (p *Puzzle) Events() []string { return p.model.Events }

// KeyUnusedWarning says why a search that concerns an event may have met a limit.
const KeyUnusedWarning = "a search for or against an event does not merge states by 'key', so it has more to visit, " +
	"and never ends if they count their moves; leave out of the state what 'key' ignores"

// Never returns the same puzzle with some of its events forbidden. It tests the
// starts, so it must come after From. Of the options only MaxMemory matters.
func (p *Puzzle) Never(ctx context.Context, o solver.Options, events ...string) (*Puzzle, error) {
	model, err := event.Never(newEnv(ctx, o), p.model, events...)
	if err != nil {
		return nil, err
	}
	restricted := *p
	restricted.model, restricted.View = model, model.View
	restricted.KeyUnused = p.KeyUnused || p.model.HasKey && !model.HasKey
	return &restricted, nil
}

// Always returns the puzzle whose solutions are those of p that have an event.
// Its states are not those of p.
func (p *Puzzle) Always(ctx context.Context, o solver.Options, name string) (*Puzzle, error) {
	model, err := event.Always(newEnv(ctx, o), p.model, name)
	if err != nil {
		return nil, err
	}
	return &Puzzle{Name: p.Name, View: model.View, model: model}, nil
}

// Happens reports whether an event happens in a solution.
func (p *Puzzle) Happens(ctx context.Context, o solver.Options, name string, r solver.Result[core.State]) (bool, error) {
	names := make([]string, len(r.Moves))
	for i, move := range r.Moves {
		names[i] = move.Name
	}
	return event.OnPath(newEnv(ctx, o), p.model, name, r.Path, names)
}

// newEnv returns what the rules need for a few calls outside a search.
func newEnv(ctx context.Context, o solver.Options) *limit.Env {
	return &limit.Env{Interrupted: ctx.Err, Memory: &limit.Budget{Limit: cmp.Or(o.MaxMemory, solver.DefaultMaxMemory)}}
}
