package lua

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/lua/internal/fields"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
	"github.com/sextant/sextant/solver"
)

// A role is a field of a puzzle that can hold a function.
type role uint8

const (
	successors role = iota
	predecessors
	heuristic
	cost
	key
	goal
	show
	summary
	events
	roles
	// Searches call the roles before this.
	searchRoles = show
)

// fieldNames begins with the roles.
var fieldNames = fields.Puzzle

func (r role) String() string { return fieldNames[r] }

// A puzzle is the table that a script returns or searches, checked.
type puzzle struct {
	functions   [roles]*value.Function
	starts      []core.State
	goals       []core.State // unless the goal is a function
	native      *nativePuzzle
	description string
	algorithm   solver.Algorithm
	eventNames  []string
	eventTests  []*value.Function
	palette     view.Palette

	search *search // nil for the script's own puzzle
	emit   value.Value
	sink   *sink // nil while no callback may emit
}

// enter makes p the puzzle whose callbacks run, and returns the one before.
func (in *instance) enter(p *puzzle) (outer *puzzle) {
	outer, in.puzzle = in.puzzle, p
	return outer
}

func (in *instance) read(result value.Value) {
	if !result.IsTable() {
		in.failField("", "the script returns %s; end it with return { start = ..., goal = ..., successors = ... }", aValue(result))
	}
	in.readPuzzle(result.Table(), true)
}

func (in *instance) readPuzzle(t *value.Table, needsGoal bool) {
	allowed := fieldNames
	if in.native = nativeOf(t); in.native != nil {
		allowed = fields.Native
	}
	in.checkNames(t, allowed)
	in.description = in.textField(t, "description")
	if name := in.textField(t, "algorithm"); name != "" {
		var err error
		if in.algorithm, err = solver.ParseAlgorithm(name); err != nil {
			in.failField("algorithm", "%v", err)
		}
	}
	if in.native != nil {
		if needsGoal && in.native.noGoal != nil {
			spec{instance: in, name: "sextant.graph"}.refuse(in.native.noGoal)
		}
		return
	}
	in.readStarts(t)
	in.palette = in.readPalette(in.field(t, "palette"))
	for r := range roles {
		switch v := in.field(t, r.String()); {
		case r >= searchRoles && in.search != nil, r == goal && !needsGoal:
		case r == events:
			in.readEvents(v)
		case v.IsFunction() && in.search != nil:
			in.functions[r] = v.Function() // it lasts as long as the caller of the search
		case v.IsFunction():
			in.functions[r] = in.keep(v).Function()
		case r == goal && v.IsNil():
			in.failField("", "the puzzle has no 'goal'; add goal = STATE, or goal = function(state) ... end")
		case r == goal:
			in.goals = []core.State{in.fieldState("goal", v)}
		case r == successors && v.IsNil():
			in.failField("", "the puzzle has no 'successors'; add successors = function(state, emit) ... end")
		case !v.IsNil():
			in.failField(r.String(), "'%s' is %s; it must be a function", r, aValue(v))
		}
	}
}

// field heeds __index, so that one puzzle can extend another.
func (in *instance) field(t *value.Table, name string) value.Value {
	return in.m.Index(t.Value(), value.String(name))
}

func (in *instance) checkNames(t *value.Table, allowed []string) {
	for k := range in.m.Pairs(t) {
		if !k.IsString() {
			in.failField("", "the puzzle has a value without a name; write name = value, with one of %s", strings.Join(allowed, ", "))
		}
		name := k.Str()
		if slices.Contains(allowed, name) {
			continue
		}
		in.failField(name, "the puzzle has an unknown field '%.40s'%s", name, fields.Hint(name, allowed))
	}
}

func (in *instance) textField(t *value.Table, name string) string {
	v := in.field(t, name)
	if v.IsNil() {
		return ""
	}
	if !v.IsString() {
		in.failField(name, "'%s' is %s; it must be a string", name, aValue(v))
	}
	return fmt.Sprintf("%.1000s", v.Str())
}

func (in *instance) readStarts(t *value.Table) {
	switch one, many := in.field(t, "start"), in.field(t, "starts"); {
	case one.IsNil() && many.IsNil():
		in.failField("start", "the puzzle has no 'start'; add start = STATE, or starts = { STATE, ... }")
	case many.IsNil():
		in.starts = []core.State{in.fieldState("start", one)}
	case !one.IsNil():
		in.failField("starts", "the puzzle has both 'start' and 'starts'; keep one")
	case !many.IsTable() || many.Table().Length == 0 || !many.Table().IsList():
		in.failField("starts", "'starts' must be a list of one or more states, with no holes; for one state write start = STATE")
	default:
		for _, v := range many.Table().Items() {
			in.starts = append(in.starts, in.fieldState("starts", v))
		}
	}
}

// fieldState encodes a state that a field holds.
func (in *instance) fieldState(name string, v value.Value) core.State {
	if in.search != nil {
		in.m.Buffer = in.codec.Append(in.m.Buffer[:0], v, "'"+name+"'")
		in.lend(len(in.m.Buffer) + stringSize)
		return string(in.m.Buffer)
	}
	defer func() {
		if r := recover(); r != nil {
			err := in.m.Recovered(r)
			if fault, ok := errors.AsType[*syntax.Error](err); ok {
				fault.Site = in.fieldSite(name)
			}
			panic(value.Stop{Err: err})
		}
	}()
	encoded := in.codec.Append(nil, v, "'"+name+"'")
	if o := in.script.observer; o != nil && name != "goal" {
		o.copied(v, encoded, in.fieldSite(name))
	}
	in.m.Hold(len(encoded))
	return string(encoded)
}

func (in *instance) failField(name, format string, args ...any) {
	if in.search != nil {
		in.search.fail(fmt.Errorf(format, args...))
	}
	panic(&syntax.Error{Site: in.fieldSite(name), Message: fmt.Sprintf(format, args...)})
}

// fieldSite returns the last line that seems to set a field, or else the last
// return at the margin, or no line.
func (in *instance) fieldSite(name string) *syntax.Site {
	if in.search != nil {
		return nil // the call of the search is shown anyway
	}
	site := &syntax.Site{File: in.file()}
	patterns := []string{`(?m)^return\b`}
	if word := regexp.QuoteMeta(name); name != "" && len(name) < 100 && word == strings.ToValidUTF8(name, "") {
		patterns = append(patterns, `\b`+word+`\s*=[^=]|function\s+\w+\.`+word+`\b`)
	}
	for _, pattern := range patterns {
		if found := regexp.MustCompile(pattern).FindAllStringIndex(site.File.Text, -1); found != nil {
			site.Line = 1 + strings.Count(site.File.Text[:found[len(found)-1][0]], "\n")
		}
	}
	return site
}

func aValue(v value.Value) string {
	if v.IsNil() {
		return "nothing"
	}
	return "a " + v.TypeName()
}
