// Package audit answers a designer's questions about a level: what it costs, how
// many ways there are to win and to lose, and which of its events and pieces matter.
// Play stops at a goal. It knows nothing of any one game.
package audit

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/text/pack"
	"github.com/sextant/sextant/solver"
)

// A Solution is what a search of a level gives.
type Solution = solver.Result[core.State]

// Options say what to ask about a level.
type Options struct {
	// Search has the limits and Progress. Its Timeout is for the whole level, and the
	// other limits are for each search.
	Search solver.Options
	// Pieces are the characters that may be needless, and Floor is what replaces them.
	Pieces string
	Floor  rune
}

// A Report is what was learnt of a level. Whatever is not known is nil.
type Report struct {
	Level pack.Level
	// Solution is a cheapest one. Unsolvable is true if there is proof of none, and
	// there are then no Traps and no Needless pieces to know of.
	Solution   *Solution
	Unsolvable bool

	Count                   *big.Int // of cheapest solutions
	States, DeadEnds, Traps *int64
	Events                  []Event
	Needless                []Piece

	Warnings []string
	// Fault is an error in the script or the level. Limit is why something is unknown.
	Fault, Limit error
}

// Event returns what is known of an event. A script may give its levels different
// events, and one that a level lacks cannot happen there.
func (r *Report) Event(name string) Event {
	switch i := slices.IndexFunc(r.Events, func(e Event) bool { return e.Name == name }); {
	case i >= 0:
		return r.Events[i]
	case r.Solution != nil:
		return Event{Name: name, Need: Impossible, Skip: *r.Solution}
	case r.Unsolvable:
		return Event{Name: name, Need: Impossible}
	}
	return Event{Name: name, Need: Unknown}
}

// CanSkip reports whether a solution without an event is known.
func (r *Report) CanSkip(name string) bool { return r.Event(name).Skip.Path != nil }

// An auditor fills in one Report.
type auditor struct {
	Report
	game    Game
	puzzle  *catalog.Puzzle
	options Options
	search  solver.Options
	// misled is true once the heuristic is known to overestimate.
	misled bool
}

// Level audits one level of a game's pack.
func Level(ctx context.Context, g Game, level pack.Level, o Options) Report {
	if o.Search.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.Search.Timeout)
		defer cancel()
	}
	a := auditor{Report: Report{Level: level}, game: g, options: o, search: o.Search}
	var err error
	if a.puzzle, err = g.Load(ctx, level, a.search); !a.succeeded(err) {
		return a.Report
	}
	a.search.Timeout, a.search.Algorithm = 0, Algorithm(a.puzzle)
	if a.run(ctx); a.misled {
		a.Report, a.search.Algorithm, a.misled = Report{Level: level, Warnings: []string{Overestimates}}, solver.Dijkstra, false
		a.run(ctx)
	}
	if view := a.puzzle.View; view.Warnings != nil {
		a.Warnings = slices.Concat(view.Warnings(), a.Warnings)
	}
	return a.Report
}

// run asks the questions, from the cheapest to the dearest.
func (a *auditor) run(ctx context.Context) {
	for _, name := range a.puzzle.Events() {
		a.Events = append(a.Events, Event{Name: name, Need: Unknown})
	}
	best, err := solver.Solve(ctx, a.puzzle, a.search)
	if !GaveUp(err) {
		a.Warnings = slices.Concat(a.Warnings, a.puzzle.ResultWarnings(best, err), a.puzzle.Diagnose(ctx, a.search, best, err))
	}
	switch {
	case errors.Is(err, solver.ErrNoPath):
		a.Unsolvable, a.Count = true, new(big.Int)
		for i := range a.Events {
			a.Events[i].Need = Impossible
		}
	case !a.succeeded(err):
		return
	default:
		a.Solution = &best
		if a.ask(ctx, a.checkHeuristic); a.misled {
			return
		}
		a.ask(ctx, a.count)
		for i := range a.Events {
			a.ask(ctx, func(ctx context.Context) error { return a.judge(ctx, &a.Events[i]) })
		}
		if a.options.Pieces != "" {
			a.ask(ctx, a.findNeedless)
		}
	}
	if a.Fault == nil {
		a.succeeded(a.explore(ctx, best.Path))
	}
}

// ask gives a question half of the time that is left, so that one which is too
// hard does not leave the later ones unknown.
func (a *auditor) ask(ctx context.Context, question func(context.Context) error) {
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
	}
	if a.Fault == nil {
		a.succeeded(question(ctx))
	}
}

// succeeded reports whether an error is nil, and otherwise records it. Of several
// limits it keeps one on memory, which a caller may be able to raise.
func (a *auditor) succeeded(err error) bool {
	_, outOfMemory := errors.AsType[*limit.MemoryError](err)
	switch {
	case err == nil:
	case !GaveUp(err):
		a.Fault = err
	case a.Limit == nil || outOfMemory:
		a.Limit = err
	}
	return err == nil
}

// judge finds out how much the level needs an event. That is done without the puzzle's
// key, and so may never end on a level that is small with it. If the user has set no
// limit, it therefore has its own.
func (a *auditor) judge(ctx context.Context, e *Event) error {
	const leastNodes, nodeFactor = 1_000_000, 100
	o, keyed := a.search, a.puzzle.Model().HasKey
	if keyed && o.MaxNodes == 0 && a.options.Search.Timeout == 0 {
		o.MaxNodes = max(leastNodes, nodeFactor*a.Solution.Stats.Expanded)
	}
	err := e.judge(ctx, a.puzzle, *a.Solution, o)
	if keyed && GaveUp(err) && !slices.Contains(a.Warnings, catalog.KeyUnusedWarning) {
		a.Warnings = append(a.Warnings, catalog.KeyUnusedWarning)
	}
	return err
}

func (a *auditor) count(ctx context.Context) error {
	tally, err := solver.Count(ctx, a.puzzle, a.search)
	if a.Count = tally.Count; err == nil {
		a.compare(tally.Cost)
	}
	return err
}

func (a *auditor) explore(ctx context.Context, solution []core.State) error {
	o := a.search
	o.StopAtGoal = true
	census, err := solver.ExploreAlong(ctx, a.puzzle, solution, o)
	if err != nil {
		return err
	}
	if a.States, a.DeadEnds = &census.States, &census.DeadEnds; solution != nil {
		a.Traps = &census.Traps
	}
	if census.Goals > 0 {
		a.compare(census.Cost)
	}
	if census.Solutions != nil {
		a.Count = census.Solutions // it does not rest on the heuristic
	}
	return nil
}
