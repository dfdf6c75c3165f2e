// Package fields gives the tables of the Lua API their meaning: the fields of a
// puzzle, of a grid, of a search's options and of its result. It knows no Lua
// runtime, so that our own scripts and a host's gopher-lua state read them alike.
package fields

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/text/suggest"
)

// A Value is a value of some Lua runtime. A method may panic, as the runtime does to
// raise an error, and nothing here recovers.
type Value interface {
	// Type is the name that Lua's type gives.
	Type() string
	// Scalar returns a bool, a float64 or a string, and nil for any other type.
	Scalar() any

	// These are for a table, and heed no metatable. At counts from 1.
	Field(name string) Value
	Len() int
	At(i int) Value
	Pairs() iter.Seq2[Value, Value]

	// Call calls a function with nils, float64s and strings, and returns its first result.
	Call(args ...any) Value
}

// A Misuse is a fault of the Lua code that passed a table, and belongs at its line.
// Other errors are faults in the data, such as a map.
type Misuse string

func (m Misuse) Error() string { return string(m) }

func misuse(format string, args ...any) error { return Misuse(fmt.Sprintf(format, args...)) }

// Puzzle lists the fields of a puzzle, beginning with those that can hold a function.
var Puzzle = []string{
	"successors", "predecessors", "heuristic", "cost", "key", "goal", "show", "summary", "events",
	"start", "starts", "algorithm", "description", "palette",
}

// Native lists those of them that a puzzle written in Go, such as a grid, has too.
var Native = []string{"algorithm", "description"}

// otherNames are what other solvers, and other tables of ours, call a field.
var otherNames = map[string]string{
	"neighbors": "successors", "neighbours": "successors", "moves": "successors", "next": "successors",
	"children": "successors", "expand": "successors", "actions": "successors",
	"h": "heuristic", "estimate": "heuristic", "initial": "start", "init": "start", "state": "start",
	"is_goal": "goal", "isGoal": "goal", "target": "goal", "solved": "goal", "hash": "key",
	"name": "description", "title": "description", "algo": "algorithm",
	"display": "show", "draw": "show", "tostring": "show", "colors": "palette", "colours": "palette",
	"algorithm": "algo", "start": "from", "goal": "to", "size": "unit",
}

// Hint returns the end of a message about an unknown field: the name that may have
// been meant, or else all that are allowed.
func Hint(name string, allowed []string) string {
	if other := otherNames[name]; slices.Contains(allowed, other) {
		name = other
	}
	return cmp.Or(suggest.Hint(name, allowed), "; the fields are "+strings.Join(allowed, ", "))
}

// CheckNames refuses a table that has any field but those allowed.
func CheckNames(table Value, allowed []string) error {
	for key := range table.Pairs() {
		name, ok := key.Scalar().(string)
		if !ok {
			return misuse("a value has no name; write name = value, with one of %s", strings.Join(allowed, ", "))
		}
		if !slices.Contains(allowed, name) {
			return misuse("there is no field '%.40s'%s", name, Hint(name, allowed))
		}
	}
	return nil
}

// Describe returns the type of a value for a message, as in "a string".
func Describe(v Value) string {
	if v.Type() == "nil" {
		return "nothing"
	}
	return "a " + v.Type()
}

// A reader takes the fields of a table, and keeps the first fault that it meets.
type reader struct {
	table Value
	err   error
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

// get returns a field of one of the types, or false if there is none such.
func (r *reader) get(name string, types ...string) (Value, bool) {
	v := r.table.Field(name)
	ok := slices.Contains(types, v.Type())
	if !ok && v.Type() != "nil" {
		r.fail(misuse("'%s' is %s; it must be a %s", name, Describe(v), strings.Join(types, " or a ")))
	}
	return v, ok
}

func scalar[T bool | float64 | string](r *reader, name, luaType string) (value T, given bool) {
	if v, ok := r.get(name, luaType); ok {
		value, given = v.Scalar().(T)
	}
	return value, given
}

func (r *reader) boolean(name string) (value, given bool) { return scalar[bool](r, name, "boolean") }
func (r *reader) number(name string) (float64, bool)      { return scalar[float64](r, name, "number") }
func (r *reader) text(name string) (string, bool)         { return scalar[string](r, name, "string") }

// whole returns a field that is a whole number within a range, or 0.
func (r *reader) whole(name string, least, most int64) int64 {
	n, given := r.number(name)
	if given && (!(n >= float64(least) && n <= float64(most)) || n != float64(int64(n))) {
		r.fail(fmt.Errorf("%s must be a whole number from %d to %d, not %v", name, least, most, n))
		return 0
	}
	return int64(n)
}
