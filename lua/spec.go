package lua

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/lua/internal/codec"
	"github.com/sextant/sextant/lua/internal/fields"
	"github.com/sextant/sextant/lua/internal/value"
)

// A spec is the table given to sextant.grid, sextant.graph or sextant.patterns.
type spec struct {
	*instance
	name   string
	fields *value.Table
	lent   int // what the machine had lent before
}

func (in *instance) readSpec(name string, args value.Args, allowed ...string) spec {
	s := spec{in, "sextant." + name, in.m.TableArg(args, 0), in.m.Lent}
	if err := fields.CheckNames(fieldValue{in.m, s.fields.Value()}, allowed); err != nil {
		s.fail("%v", err)
	}
	return s
}

// fail reports a fault in the script.
func (s spec) fail(format string, args ...any) {
	s.m.Fail("%s: %s", s.name, fmt.Sprintf(format, args...))
}

// refuse reports a fault in the data, if there is one. At load that is likely to be
// the user's input, and so no line of the script is blamed.
func (s spec) refuse(err error) {
	if err == nil {
		return
	}
	if s.m.Poll(); s.m.InCallback() || s.search != nil {
		s.fail("%v", err)
	}
	if _, ok := errors.AsType[*view.NoEndsError](err); ok {
		s.cause = err
	}
	s.m.FailAt(0, err.Error())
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
	if v.IsString() {
		return s.m.Keep(v) // a callback's strings are reused after it
	}
	return v
}

// text returns a field that is a string or a number, or "".
func (s spec) text(name string) string {
	if v := s.get(name, "string", "number"); !v.IsNil() {
		return strings.Clone(s.m.StringArg(value.Args{v}, 0))
	}
	return ""
}

// hold charges the script for memory that the native puzzle being made will keep.
func (s spec) hold(bytes int64) { s.lend(clamp(bytes)) }

// lend charges the script for memory that the running Go function keeps.
func (in *instance) lend(bytes int) {
	in.m.Charge(bytes)
	in.m.Lent += bytes
}

// clamp fits a size in an int of any width.
func clamp(bytes int64) int { return int(min(bytes, 1<<31-1<<20)) }

// A reading is what a reader made of some text in a callback.
type reading struct {
	key, value any
	held       int // the largest size so far, for which the script is charged
}

// parsed returns what a reader makes of some text, from the cache if it can. Readers
// cannot be interrupted, so one that is no longer wanted is left to finish alone.
func parsed[K comparable, V any](s spec, key K, size int64, read func() (V, error)) (V, error) {
	s.hold(size)
	interruptible := func() (none V, _ error) {
		var value V
		var err error
		done := make(chan struct{})
		go func() {
			defer close(done)
			value, err = read()
		}()
		if stopped := s.m.Env().Wait(done); stopped != nil {
			return none, stopped
		}
		return value, err
	}
	if !s.m.InCallback() {
		return cached(s.script.options.Cache, s.m.Env(), key, size, interruptible)
	}
	// Callbacks may make a map for every state, which would flood the cache.
	last := &s.lastRead
	if last.key != key {
		value, err := interruptible()
		if err != nil {
			return value, err
		}
		s.m.Hold(max(clamp(size)-last.held, 0))
		*last = reading{key, value, max(clamp(size), last.held)}
	}
	return last.value.(V), nil
}

// places reads a field that holds one place, or a list of them.
func places[S any](s spec, name string, parse func(any) (S, error)) []S {
	v := s.get(name, "string", "number", "table")
	if v.IsNil() {
		return nil
	}
	plain := codec.Plain(string(s.codec.Append(nil, v, "'"+name+"'")), s.m.Lua54)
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
