package solver

import (
	"context"
	"time"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver/internal/analysis"
)

// A Report is what [Check] found.
type Report[S any] struct {
	// Admissible says that the heuristic never overestimates. Consistent says also
	// that no move lowers it by more than its cost, unless from a true dead end.
	// Both hold of a puzzle without a heuristic.
	Admissible, Consistent Verdict
	// Findings has one example of each kind of flaw found.
	Findings []Finding[S]
	// Warnings say where a script seems not to mean what its author meant. They are no flaws.
	Warnings []string

	States   int64 // that were checked
	Complete bool  // they are all that can be reached
	Stats    Stats
}

// A Verdict is the answer to a question that a check may leave open.
type Verdict uint8

// The verdicts.
const (
	Unknown Verdict = iota // no counterexample, but the check was cut short or other flaws spoil it
	Yes
	No
)

func (v Verdict) String() string { return [...]string{"unknown", "yes", "no"}[v] }

// A Finding is an example of a flaw: of overestimates, the one nearest a goal,
// and of any other kind the first on the way out from the start.
type Finding[S any] struct {
	Flaw    Flaw
	Message string
	Count   int64 // of such flaws seen, this one included

	// Path begins with the state at fault. For an Overestimate it goes on by Moves
	// to a goal, and if Inconsistent by one move. Estimate is then the heuristic's
	// value for Path[0], and Cost that of the moves.
	Path           []S
	Moves          []Move
	Estimate, Cost float64
}

// A Flaw is a kind of fault in a puzzle.
type Flaw uint8

// The flaws, with the names that String gives them.
const (
	Overestimate Flaw = iota // overestimate: a goal costs less than the heuristic says
	Inconsistent             // inconsistent: a move lowers the heuristic by more than its cost
	BadCost                  // cost: it is negative or NaN
	BadEstimate              // estimate: it is negative or NaN
	Unstable                 // unstable: a callback answers differently when asked again, or after other calls
	Unmirrored               // predecessors: they do not mirror the successors
	BadKey                   // key: states that share one differ in their moves or in being goals
)

func (f Flaw) String() string {
	return [...]string{"overestimate", "inconsistent", "cost", "estimate", "unstable", "predecessors", "key"}[f]
}

// Check tests a puzzle's callbacks on every state that [Explore] would reach, and
// takes the same options. A key is tested only on the 2,000 nearest the start.
//
// A flaw is not an error. The error is a limit, a cancellation or a callback's own
// failure, and the findings made before it still hold.
func Check[S any](ctx context.Context, p Puzzle[S], o Options) (Report[S], error) {
	var r analysis.Report
	model := p.Model()
	stats, err := analyse(ctx, &model.Model, o, func(a *analysis.StateGraph) (err error) {
		r, err = a.Check()
		return err
	})
	d := diagnose(ctx, &model.Model, o, &r, stats)
	if d.HiddenState != "" && r.Unstable.Count == 0 {
		r.Unstable = analysis.Finding{Message: d.HiddenState, Count: 1, Path: core.Path{States: []core.State{d.At}}}
		r.Conclusive = !model.HasHeuristic
	} else {
		d.Warnings = d.All()
	}
	report := Report[S]{Warnings: d.Warnings, States: r.States, Complete: r.Complete, Stats: stats}
	for flaw, f := range [...]analysis.Finding{
		Overestimate: r.Overestimate, Inconsistent: r.Inconsistent, BadCost: r.BadCost, BadEstimate: r.BadEstimate,
		Unstable: r.Unstable, Unmirrored: r.Unmirrored, BadKey: r.BadKey,
	} {
		if f.Count > 0 {
			report.Findings = append(report.Findings, Finding[S]{
				Flaw: Flaw(flaw), Message: f.Message, Count: f.Count,
				Path: outStates(model, f.Path.States), Moves: outMoves(f.Path.Steps), Estimate: f.Estimate, Cost: f.Cost,
			})
		}
	}
	if r.Conclusive {
		report.Admissible, report.Consistent = Yes, Yes
	}
	if r.Overestimate.Count > 0 {
		report.Admissible = No
	}
	if r.Overestimate.Count+r.Inconsistent.Count > 0 {
		report.Consistent = No
	}
	return report, err
}

// diagnose has a model look for its own kinds of mistake, in the time that a check has
// left or else in a moment more.
func diagnose(ctx context.Context, model *core.Model, o Options, r *analysis.Report, used Stats) core.Diagnosis {
	const moment = 100 * time.Millisecond
	if model.Diagnose == nil || o.check() != nil {
		return core.Diagnosis{}
	}
	if o.MaxNodes = 0; o.Timeout > 0 {
		o.Timeout = max(o.Timeout-used.Elapsed, moment)
	}
	meter := o.meter(ctx)
	defer meter.Stop()
	if meter.Start(ctx) != nil {
		return core.Diagnosis{}
	}
	return model.Diagnose(&meter.Env, core.Inquiry{Unsolvable: r.Complete && !r.SawGoal, States: 2 * r.States})
}
