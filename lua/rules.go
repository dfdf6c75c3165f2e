package lua

import (
	"errors"
	"fmt"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// Rules run a script's callbacks for one goroutine. They implement core.ByteRules.
type rules struct {
	script   *Script
	env      *limit.Env
	in       *instance // nil until needed, and after a failure
	account  limit.Account
	building bool // they serve the building of a pattern database

	goalKey, stateKey []byte
	unpriced          []int
}

// run has work call a callback about a state. Work may be started again, on
// another instance, if compiled code gives up.
func (r *rules) run(as role, about []byte, work func(*instance)) error {
	for {
		if r.in == nil {
			var err error
			if r.in, err = r.script.acquire(r.env); err != nil {
				return err
			}
		}
		err := r.attempt(as, work)
		if err == nil {
			return nil
		}
		if retry, ok := errors.AsType[*rt.Retry](err); ok {
			r.script.learn(as, retry)
			continue
		}
		if fault, ok := err.(*Error); ok && about != nil && fault.State == "" { //nolint:errorlint // attempt wraps nothing
			fault.State = label(about)
		}
		return err
	}
}

func (r *rules) attempt(as role, work func(*instance)) (err error) {
	in := r.in
	defer func() {
		if failure := recover(); failure != nil {
			r.in = nil
			in.m.Detach()
			err = in.explain(in.blame(as, rt.Recovered(failure)))
		}
	}()
	in.m.Engine, in.building = in.engines[as], r.building
	in.m.Begin()
	work(in)
	return nil
}

// call calls a callback, and returns one value or many.
func (in *instance) call(as role, args []rt.Value) rt.Value {
	f := in.functions[as]
	if f.Native != nil {
		return in.m.Call(f.Value(), args...)
	}
	result := in.m.Engine.Call(f, args)
	in.m.Site = nil // a fault in the result is not that of the last line run
	return result
}

// ask returns a callback's first answer about a state.
func (in *instance) ask(as role, about []byte) rt.Value {
	in.args[0] = in.codec.Decode(about)
	return in.m.First(in.call(as, in.args[:1]))
}

// number checks a callback's answer.
func (in *instance) number(as role, v rt.Value) float64 {
	if !v.IsNumber() {
		in.failReturn(as, "'%s' returned %s; it must return a number", as, aValue(v))
	}
	return v.Number()
}

// failReturn reports a fault in what a callback returned.
func (in *instance) failReturn(as role, format string, args ...any) {
	panic(in.blame(as, &syntax.Error{Message: fmt.Sprintf(format, args...)}))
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
	model := &r.script.model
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
	for _, i := range r.unpriced {
		from, to := about, out.State(i)
		if as == predecessors {
			from, to = to, from
		}
		err := r.run(cost, about, func(in *instance) {
			in.args[0], in.args[1] = in.codec.Decode(from), in.codec.Decode(to)
			out.Moves[i].Cost = in.number(cost, in.m.First(in.call(cost, in.args[:])))
		})
		if err != nil {
			return err
		}
	}
	return nil
}
