package lua

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sextant/sextant/lua/internal/codec"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// An edit is source that runs after the script in every load, so that all its
// instances are alike.
type edit struct {
	source syntax.Source
	state  any
	beside *Script // see instance.beside
}

const promptName = "prompt"

// Blank returns a script with an empty puzzle, for Eval to fill in.
func Blank(o Options) *Script {
	s := newScript(syntax.Source{Name: promptName, Text: "return {}"}, o)
	s.unplayable = &Error{Message: "the puzzle is empty; it needs a start, a goal and successors"}
	return s
}

// Playable returns why a script from Blank or Eval cannot be searched yet, or nil.
func (s *Script) Playable() error { return s.unplayable }

// Eval runs an expression or statements beside the script. They see its
// top-level locals, the given state as "state" and its table as "puzzle". A
// table with successors that they return becomes the puzzle.
//
// It returns a Script with whatever they changed, and their values as text. The
// receiver stays as it was.
func (s *Script) Eval(ctx context.Context, source string, state any) (changed *Script, text string, err error) {
	typed := syntax.Source{Name: promptName, Text: "return " + source}
	if s.lua54 || s.source.Version == syntax.Lua54 {
		typed.Version = syntax.Lua54
	}
	file, asExpression := syntax.Parse(typed)
	if asExpression != nil {
		typed.Text = source
		file, _ = syntax.Parse(typed) // the load reports any fault
	}
	options := s.options
	// Beside a blank script what is typed is the script, so its syntax chooses the dialect.
	if s.source.Name == promptName && options.Version == "" && file != nil && file.Version == syntax.Lua54 {
		options.Version = "5.4"
	}
	changed = newScript(s.source, options)
	changed.options.MaxNodes = 0 // that was for the script's own load
	changed.edits = append(slices.Clone(s.edits), edit{source: typed, state: state})
	if len(s.databases) > 0 && s.unplayable == nil {
		changed.edits[len(s.edits)].beside = s
	}
	text, err = changed.start(ctx)
	if fault, ok := errors.AsType[*Error](err); ok && fault.File == promptName {
		if asExpression == nil && fault.Line == 1 {
			fault.Source = strings.TrimPrefix(fault.Source, "return ")
		}
		if unfinished, ok := errors.AsType[*syntax.Error](asExpression); ok && unfinished.Incomplete {
			fault.cause = ErrIncomplete
		}
	}
	if err != nil {
		return nil, "", err
	}
	return changed, text, nil
}

// editSources returns two functions that set and get the puzzle, and then the edits.
func (s *Script) editSources() []syntax.Source {
	sources := []syntax.Source{{Text: "puzzle = state"}, {Text: "return puzzle"}}
	for _, e := range s.edits {
		sources = append(sources, e.source)
	}
	return sources
}

// runEdited runs the script and then each edit, and returns the puzzle.
func (in *instance) runEdited(main value.Value, first bool) value.Value {
	m, edits := in.m, in.script.edits
	results := m.Tuple(m.All(m.Call(main)))
	in.keep(results.Value())
	if results.Length != 2 || !results.List[2].IsTable() || results.List[2].Table().Length != 2+len(edits) {
		m.Fail("the script returns before its last line, so nothing can run beside it")
	}
	functions := results.List[2].Table().Items()
	set, get, steps := functions[0], functions[1], functions[2:]
	m.Call(set, results.List[1])
	for i, step := range steps {
		in.muted, in.beside = !first || i < len(steps)-1, edits[i].beside
		values := slices.Clone(m.All(m.Call(step, codec.FromGo(m, edits[i].state))))
		if len(values) == 1 && in.isPuzzle(values[0]) {
			m.Call(set, values[0])
		}
		if !in.muted {
			var texts []string
			for _, v := range values[:min(len(values), 100)] {
				texts = append(texts, codec.Describe(m, v))
			}
			in.answer = strings.Join(texts, ", ")
		}
	}
	return in.keep(m.First(m.Call(get)))
}

func (in *instance) isPuzzle(v value.Value) bool {
	if !v.IsTable() {
		return false
	}
	t := v.Table()
	return nativeOf(t) != nil || t.Field("successors").IsFunction() && (!t.Field("start").IsNil() || !t.Field("starts").IsNil())
}
