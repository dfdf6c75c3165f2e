// Package pattern makes heuristics from a puzzle's own moves.
//
// A pattern database is a table of the true cost to the goal in a simplified
// puzzle, which is never more than the real cost. [Build] makes one or more, and
// returns a heuristic that looks them up.
package pattern

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/pattern"
	"github.com/sextant/sextant/internal/core/store"
	"github.com/sextant/sextant/solver"
)

// A Spec gives a puzzle whose states are rows of bytes, and ways to simplify it.
// Its functions are called concurrently, and may call [solver.Fail].
type Spec struct {
	Goal []byte
	// Successors and Predecessors emit the moves from and to a state. They may
	// change the state, and emit takes a copy.
	Successors, Predecessors func(state []byte, emit func(other []byte, cost float64))

	// Groups serve a puzzle whose states are rearrangements of the goal. Each gets a
	// table that knows where only its own values and those in Keep are. So moves
	// must treat all other values alike.
	Groups [][]byte
	// Keep lists values, such as a blank, that every table follows as well as its own.
	// With Additive, a move costs a table nothing unless it shifts a value of its group.
	Keep []byte
	// Abstract, in place of Groups, lists functions that simplify a state. Each gets a
	// table, and may change the state that it is given. What it returns is given to
	// Predecessors, and must have a move for each move of the real state.
	Abstract []func(state []byte) []byte

	// Additive adds the tables up, where otherwise the largest counts. Each move
	// must then concern only one group or abstraction.
	Additive bool
}

// Options limit the building of tables.
type Options struct {
	Workers   int   // goroutines, by default one for each core
	MaxMemory int64 // by default solver.DefaultMaxMemory
	// Progress, if not nil, is called about ten times a second, with a Task.
	Progress func(solver.Progress)
}

// Build returns an admissible heuristic, which is safe for concurrent use. It gives
// +Inf for a state from which the goal cannot be reached even when simplified. With
// Groups, it calls [solver.Fail] for a state that is no rearrangement of the goal,
// which outside a search is a panic.
//
// Build first tests what Spec requires on a sample of real moves, and refuses if it
// finds a counterexample. That is a test, not a proof.
func Build(ctx context.Context, spec Spec, o Options) (heuristic func(state []byte) float64, err error) {
	if spec.Successors == nil || spec.Predecessors == nil {
		return nil, errors.New("a Spec needs Successors and Predecessors")
	}
	plan, err := pattern.New(pattern.Spec{
		Goal: slices.Clone(spec.Goal), Groups: spec.Groups, Keep: spec.Keep, Functions: len(spec.Abstract), Additive: spec.Additive,
		Open: func() pattern.Rules { return newRules(&spec) }, Workers: cmp.Or(o.Workers, runtime.GOMAXPROCS(0)),
		Label: func(state []byte) string { return fmt.Sprintf("%d", state) }, Name: func(v byte) string { return fmt.Sprint(v) },
	})
	if err != nil {
		return nil, err
	}
	tables, err := build(ctx, plan, o)
	if err != nil {
		return nil, err
	}
	return func(state []byte) (estimate float64) {
		for i, abstract := range spec.Abstract {
			estimate = plan.Combine(estimate, tables[i].Find(abstract(slices.Clone(state))))
		}
		if len(spec.Groups) > 0 {
			var err error
			if estimate, err = plan.Estimate(tables, state); err != nil {
				solver.Fail(err)
			}
		}
		return estimate
	}, nil
}

func build(ctx context.Context, plan *pattern.Plan, o Options) (tables []*pattern.Table, err error) {
	defer store.Catch(&err)
	meter := limit.NewMeter(limit.Limits{MaxMemory: o.MaxMemory})
	defer meter.Stop()
	if err := meter.Start(ctx); err != nil {
		return nil, err
	}
	if o.Progress != nil {
		meter.Env.Progress = func(task string, done, total int64) {
			o.Progress(solver.Progress{Task: task, Done: done, Total: total})
		}
	}
	if err := plan.Test(&meter.Env); err != nil {
		return nil, err
	}
	for i := range plan.Len() {
		t, err := plan.Build(&meter.Env, i)
		if err == nil {
			err = meter.Env.Memory.Take(t.Size())
		}
		if err != nil {
			return nil, err
		}
		tables = append(tables, t)
	}
	return tables, nil
}

// rules lend a Spec's functions a state of their own.
type rules struct {
	spec  *Spec
	state []byte
	out   *core.Batch
	emit  func([]byte, float64)
}

func newRules(spec *Spec) *rules {
	r := &rules{spec: spec}
	r.emit = func(other []byte, cost float64) { r.out.Add(other, cost) }
	return r
}

func (r *rules) Successors(state []byte, out *core.Batch) error {
	r.state, r.out = append(r.state[:0], state...), out
	r.spec.Successors(r.state, r.emit)
	return nil
}

func (r *rules) Predecessors(state []byte, out *core.Batch) error {
	r.state, r.out = append(r.state[:0], state...), out
	r.spec.Predecessors(r.state, r.emit)
	return nil
}

func (r *rules) Abstract(function int, state []byte) ([]byte, error) {
	return r.spec.Abstract[function](slices.Clone(state)), nil
}

func (*rules) Close() {}
