package lua

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/lua/internal/codec"
	"github.com/sextant/sextant/lua/internal/fields"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
	"github.com/sextant/sextant/solver"
)

// A spec is the table given to sextant.grid, sextant.graph or sextant.patterns.
type spec struct {
	*instance
	name   string
	fields *value.Table
}

func (in *instance) readSpec(name string, args value.Args, allowed ...string) spec {
	s := spec{in, "sextant." + name, in.m.TableArg(args, 0)}
	if in.m.InCallback() {
		s.fail("it works only while the script loads; call it at the top")
	}
	if err := fields.CheckNames(fieldValue{in.m, s.fields.Value()}, allowed); err != nil {
		s.fail("%v", err)
	}
	return s
}

// fail reports a fault in the script.
func (s spec) fail(format string, args ...any) {
	s.m.Fail("%s: %s", s.name, fmt.Sprintf(format, args...))
}

// refuse reports a fault in the data, if there is one, which is no line of the script.
func (s spec) refuse(err error) {
	if err != nil {
		s.m.Poll()
		if _, ok := errors.AsType[*view.NoEndsError](err); ok {
			s.cause = err
		}
		panic(&syntax.Error{Message: err.Error()})
	}
}

// refuseText is refuse for text that was read from a file or given in a field.
func (s spec) refuseText(field, text string, err error) {
	if err != nil {
		s.refuse(fmt.Errorf("%s: %w", s.source(field, text), err))
	}
}

// source returns the file that the text of a field came from, or else the field's name.
func (s spec) source(field, text string) string {
	for _, given := range s.script.options.Params {
		if file, ok := given.(File); ok && file.Text == text {
			return file.Name
		}
	}
	return field
}

// get returns a field, which must be nil or of one of the types.
func (s spec) get(name string, types ...string) value.Value {
	v := s.fields.Field(name)
	if !v.IsNil() && !slices.Contains(types, v.TypeName()) {
		s.fail("'%s' is %s; it must be a %s", name, aValue(v), strings.Join(types, " or a "))
	}
	return v
}

// text returns a field that is a string or a number, or "".
func (s spec) text(name string) string {
	if v := s.get(name, "string", "number"); !v.IsNil() {
		return s.m.StringArg(value.Args{v}, 0)
	}
	return ""
}

// hold charges the script for memory that Go keeps for it.
func (in *instance) hold(bytes int64) {
	in.m.Hold(int(min(bytes, 1<<31-1<<20)))
}

// parsed returns what a reader makes of some text, from the cache if it can. Readers
// cannot be interrupted, so one that is no longer wanted is left to finish alone.
func parsed[K comparable, V any](s spec, key K, size int64, read func() (V, error)) (V, error) {
	s.hold(size)
	return cached(s.script.options.Cache, s.m.Env(), key, size, func() (none V, _ error) {
		var value V
		var err error
		done := make(chan struct{})
		go func() {
			defer close(done)
			value, err = read()
		}()
		if stopped := wait(s.m.Env(), done); stopped != nil {
			return none, stopped
		}
		return value, err
	})
}

// places reads a field that holds one place, or a list of them.
func places[S any](s spec, name string, parse func(any) (S, error)) []S {
	v := s.get(name, "string", "number", "table")
	if v.IsNil() {
		return nil
	}
	// Places are read as in Lua 5.1, where every number is a float64.
	plain := codec.Plain(string(s.codec.Append(nil, v, "'"+name+"'")), false)
	one, err := parse(plain)
	if err == nil {
		return []S{one}
	}
	list, _ := plain.([]any)
	var all []S
	for _, item := range list {
		if one, err = parse(item); err != nil {
			break
		}
		all = append(all, one)
	}
	if err != nil {
		s.refuse(fmt.Errorf("%s: %w", name, err))
	}
	return all
}

// kit returns the table that stands for a puzzle in Go. Hosts see its states as
// plain values.
func kit[S any](s spec, p solver.Puzzle[S], starts []S, parse func(any) (S, error), plain func(S) any) value.Value {
	typed := p.Model()
	model := core.Typed[any]{Model: typed.Model, Out: func(state core.State) any { return plain(typed.Out(state)) }}
	model.In = func(v any) (core.State, error) {
		place, ok := v.(S)
		if _, isText := v.(string); !ok || isText {
			encoded, err := codec.FromPlain(v, false)
			if err == nil {
				place, err = parse(codec.Plain(encoded, false))
			}
			if err != nil {
				return nil, err
			}
		}
		return typed.In(place)
	}
	model.Starts = nil
	for _, place := range starts {
		start, err := typed.In(place)
		s.refuse(err)
		model.Starts = append(model.Starts, start)
	}
	s.hold(64 * int64(len(model.Starts)+len(model.Goals)+16))
	t := s.keep(s.m.NewTable().Value()).Table()
	for _, name := range kitFields {
		s.m.SetField(t, name, s.fields.Field(name))
	}
	s.kits[t] = model
	return t.Value()
}

// kitFields are those of a puzzle that a kit has too.
var kitFields = fields.Native
