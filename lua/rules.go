package lua

import (
	"errors"
	"fmt"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
	"github.com/sextant/sextant/lua/internal/vm"
)

// Rules run a script's callbacks for one goroutine. They implement core.SpeculativeRules.
type rules struct {
	script   *Script
	model    *core.Model
	inner    *search // if they serve a search that the script makes
	env      *limit.Env
	in       *instance // nil until needed, and after a failure
	account  limit.Account
	users    int  // who have them from openRules
	building bool // they serve the building of a pattern database
	borrowed bool // they only name moves or draw states

	speculating, hadSideEffect bool

	goalKey, stateKey []byte
	sink              sink

	_ [64]byte // keeps the next worker's out of this one's cache lines
}

// run has work call a callback about a state.
func (r *rules) run(as role, about []byte, work func(*instance)) (err error) {
	if r.inner != nil {
		return r.inner.run(r.env, about, work)
	}
	if r.in == nil {
		if r.in, err = r.script.acquire(r.env, r.borrowed); err != nil {
			return err
		}
	}
	in := r.in
	in.building, in.m.Effects.Speculating = r.building, r.speculating
	if in.profiler != nil {
		in.profiler.leaveSearch(in)
	}
	if err = in.callback(work); in.profiler != nil {
		in.profiler.leaveStates(in)
	}
	if in.m.Effects.Done != 0 && !r.script.hadSideEffect.Load() {
		r.script.hadSideEffect.Store(true) // a search may be diagnosed while it is still open
	}
	if err == nil || errors.Is(err, core.ErrSideEffect) {
		return err
	}
	r.hadSideEffect, r.in = r.HadSideEffect(), nil
	in.m.Detach()
	err = in.explain(in.blame(as, err))
	if fault, ok := err.(*Error); ok && about != nil && fault.outermost().State == "" { //nolint:errorlint // explain wraps nothing
		fault.outermost().State = label(about)
		fault.Message += in.methodHint(as, about, fault)
	}
	return err
}

// callback runs work as one callback, which may be inside another. What it makes
// is gone afterwards, unless that was stored in something older.
func (in *instance) callback(work func(*instance)) (err error) {
	var start vm.Checkpoint // outside any call, it is zero
	if in.vm.InCall() {
		start = in.vm.Checkpoint()
	}
	in.m.Begin()
	outer, unnamed, finished := in.sink, in.m.Unnamed, false
	defer func() {
		if !finished {
			err = in.abandon(&start, recover())
		}
		in.m.End()
		in.sink, in.m.Unnamed = outer, unnamed
	}()
	in.sink = nil
	work(in)
	finished = true
	return nil
}

// abandon gives up the calls that a panic has ended, and returns the error.
func (in *instance) abandon(start *vm.Checkpoint, failure any) error {
	in.midway = true
	if in.vm.Unwind(*start); failure == nil {
		return nil // a host's function has ended the goroutine
	}
	defer in.vm.Unwind(*start)     // describing an error can run code, and fail too
	err := in.m.Recovered(failure) // which passes on a host's panic
	in.midway = false
	return err
}

// HadSideEffect implements core.SpeculativeRules.
func (r *rules) HadSideEffect() bool {
	return r.hadSideEffect || r.in != nil && r.in.m.Effects.Done != 0
}

// Speculate implements core.SpeculativeRules.
func (r *rules) Speculate(on bool) { r.speculating = on }

// call calls a callback, and returns one value or many.
func (in *instance) call(as role, args ...value.Value) value.Value {
	if in.profiler != nil {
		in.profiler.leaveStates(in)
	}
	return in.m.Call(in.functions[as].Value(), args...)
}

// ask returns a callback's first answer about a state.
func (in *instance) ask(as role, about []byte) value.Value {
	return in.m.First(in.call(as, in.codec.Decode(about)))
}

// number checks a callback's answer.
func (in *instance) number(as role, v value.Value) float64 {
	if !v.IsNumber() {
		in.failReturn(as, "'%s' returned %s; it must return a number", as, aValue(v))
	}
	return v.Number()
}

// failReturn reports a fault in what a callback returned.
func (in *instance) failReturn(as role, format string, args ...any) {
	fault := &syntax.Error{Message: fmt.Sprintf(format, args...)}
	_ = in.blame(as, fault)
	in.m.Raise(value.NewException(fault))
}

// blame places at a callback's first line an error that arose after it returned.
func (in *instance) blame(as role, err error) error {
	if fault, ok := errors.AsType[*syntax.Error](err); ok && fault.Site == nil {
		if fault.Site = in.fieldSite(as.String()); in.functions[as].Def != nil {
			fault.Site = in.functions[as].Def.Site
		}
	}
	return err
}

// Heuristic implements core.ByteRules.
func (r *rules) Heuristic(about []byte) (h float64, err error) {
	err = r.run(heuristic, about, func(in *instance) { h = in.number(heuristic, in.ask(heuristic, about)) })
	return h, err
}

// Key implements core.ByteRules.
func (r *rules) Key(dst, about []byte) (extended []byte, err error) {
	err = r.run(key, about, func(in *instance) { extended = in.codec.Append(dst, in.ask(key, about), "the result of 'key'") })
	return extended, err
}

// Goal implements core.ByteRules.
func (r *rules) Goal(about []byte) (reached bool, err error) {
	model := r.model
	switch {
	case model.Goals == nil:
		err = r.run(goal, about, func(in *instance) { reached = in.ask(goal, about).Truthy() })
		return reached, err
	case !model.HasKey:
		return string(about) == model.Goals[0].(string), nil
	case r.goalKey == nil:
		if r.goalKey, err = r.Key(nil, []byte(model.Goals[0].(string))); err != nil {
			return false, err
		}
	}
	r.stateKey, err = r.Key(r.stateKey[:0], about)
	return string(r.stateKey) == string(r.goalKey), err
}

// Successors implements core.ByteRules.
func (r *rules) Successors(from []byte, out *core.Batch) error {
	return r.neighbours(successors, from, out)
}

// Predecessors implements core.ByteRules.
func (r *rules) Predecessors(to []byte, out *core.Batch) error {
	return r.neighbours(predecessors, to, out)
}

func (r *rules) neighbours(as role, about []byte, out *core.Batch) error {
	if err := r.generate(as, about, out, nil); err != nil {
		return err
	}
	return r.price(as, about, out)
}

// price asks the cost callback about the moves that generate left unpriced.
func (r *rules) price(as role, about []byte, out *core.Batch) error {
	for _, i := range r.sink.unpriced {
		from, to := about, out.State(i)
		if as == predecessors {
			from, to = to, from
		}
		err := r.run(cost, about, func(in *instance) {
			out.Moves[i].Cost = in.number(cost, in.m.First(in.call(cost, in.codec.Decode(from), in.codec.Decode(to))))
		})
		if err != nil {
			return err
		}
	}
	return nil
}
