package lua

import (
	"context"
	"errors"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver"
)

// Diagnose takes what solver.Solve returned for the script, and returns warnings about
// mistakes that give a wrong answer with no error, such as comparing a state's table
// with ==. To find them it loads the script again, without its output, and runs a sample
// of states slowly. That takes a few milliseconds after a solution, and up to about a
// second without one. If ctx ends first, it returns those found so far.
//
// solver.Check does the same by itself. Neither repeats the script's Warnings.
func (s *Script) Diagnose(ctx context.Context, r solver.Result[any], searchErr error) []string {
	meter := limit.NewMeter(limit.Limits{MaxMemory: s.options.MaxMemory})
	defer meter.Stop()
	if s.model.Diagnose == nil || meter.Start(ctx) != nil {
		return nil
	}
	q := core.Inquiry{Unsolvable: errors.Is(searchErr, solver.ErrNoPath)}
	for _, plain := range r.Path {
		if state, err := s.model.In(plain); err == nil && searchErr == nil {
			q.Path = append(q.Path, state)
		}
	}
	return s.diagnose(&meter.Env, q).All()
}

// An effort bounds each part of a diagnosis. It counts the machine's polls and not
// time, so that every run finds the same.
type effort struct{ states, polls, loadPolls int }

var (
	afterSolution   = effort{states: 64, polls: 200, loadPolls: 2_000}
	withoutSolution = effort{states: 20_000, polls: 10_000, loadPolls: 200_000}
)

// diagnose implements core.Model.Diagnose.
func (s *Script) diagnose(env *limit.Env, q core.Inquiry) (d core.Diagnosis) {
	e := withoutSolution
	if q.Path != nil {
		// A solution is not kept waiting for a long load, and a host would notice the calls of its functions.
		if e = afterSolution; s.loadPolls > e.loadPolls || len(s.options.Functions) > 0 {
			return d
		}
	}
	d.Warnings = s.observe(env, q, e)
	if s.hadSideEffect.Load() {
		if more := int(q.States) - e.states; more > 0 {
			e.states, e.polls = e.states+more, e.polls+5*more
		}
		s.findHiddenState(env, q.Path, e, &d)
	}
	return d
}

// twin returns the same script with no output, instances or warnings in common, and
// with pattern databases that all give 0.
func (s *Script) twin(o *observer) *Script {
	options := s.options
	options.Output, options.Profile, options.Interpret = nil, nil, o != nil
	t := newScript(s.source, options)
	t.edits, t.lua54, t.model, t.databases, t.tableless, t.observer = s.edits, s.lua54, s.model, s.databases, true, o
	return t
}
