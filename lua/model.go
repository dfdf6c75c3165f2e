package lua

import (
	"fmt"
	"strings"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/lua/internal/codec"
	"github.com/sextant/sextant/lua/internal/value"
)

// describe takes what never changes from the first instance.
func (s *Script) describe(in *instance) {
	s.description, s.algorithm = in.description, in.algorithm
	if in.native != nil {
		s.model = in.native.model
		return
	}
	for r, f := range in.functions {
		if f == nil {
			continue
		}
		c := &Callback{Name: role(r).String(), Compiled: !s.options.Interpret, File: s.source.Name}
		if f.Def != nil {
			c.File, c.Line = f.Def.Site.File.Name, f.Def.Site.Line
		}
		if !c.Compiled {
			c.Reason = "optimisations were turned off"
		}
		s.callbacks[r] = c
	}
	s.model = s.plainModel()
	m := &s.model
	in.describeRules(&m.Model)
	m.Events, m.View.Palette = in.eventNames, in.palette
	m.Bytes = func(env *limit.Env) (core.ByteRules, error) { return s.openRules(env), nil }
	m.Diagnose = s.diagnose
	m.View.Moves, m.View.Unsolvable = s.moveNames, s.likelySlip
	if in.functions[show] != nil {
		m.View.Show = s.show
	}
	if in.functions[summary] != nil {
		m.View.Summary = s.summary
	}
}

// describeRules gives a model what a search must know of the puzzle.
func (p *puzzle) describeRules(m *core.Model) {
	m.Starts, m.Goals, m.Features = p.starts, p.goals, codec.Features
	m.HasHeuristic = p.functions[heuristic] != nil
	m.HasPredecessors = p.functions[predecessors] != nil
	m.HasKey = p.functions[key] != nil
}

// plainModel returns what the models of all scripts have in common.
func (s *Script) plainModel() core.Typed[any] {
	return core.Typed[any]{
		Model: core.Model{View: view.View{
			Label: func(state core.State) string { return codec.Label(state.(string)) },
			Value: func(state core.State) any { return codec.JSON(state.(string), s.lua54) },
		}},
		In:  func(v any) (core.State, error) { return codec.FromPlain(v, s.lua54) },
		Out: func(state core.State) any { return codec.Plain(state.(string), s.lua54) },
	}
}

// brokenModel is the model of what is not yet a puzzle: no search can open it.
func (s *Script) brokenModel() core.Typed[any] {
	m := s.plainModel()
	m.Starts = []core.State{"\x00"}
	m.Bytes = func(*limit.Env) (core.ByteRules, error) { return nil, s.unplayable }
	return m
}

func (s *Script) moveNames(env *limit.Env, from core.State) ([]string, error) {
	r, done := s.borrow(env)
	defer done()
	return r.moveNames(from)
}

func (r *rules) moveNames(from core.State) ([]string, error) {
	names, moves := make([]string, 0, 8), new(core.Batch)
	moves.Borrow()
	defer moves.Return()
	err := r.generate(successors, []byte(from.(string)), moves, &names)
	return names, err
}

func (s *Script) show(env *limit.Env, of core.State) (string, error) {
	encoded := []byte(of.(string))
	return s.text(env, show, maxPicture, encoded, func(in *instance) []value.Value { return []value.Value{in.codec.Decode(encoded)} })
}

func (s *Script) summary(env *limit.Env, path []core.State, moves []string) (string, error) {
	return s.text(env, summary, maxSummary, nil, func(in *instance) []value.Value {
		states := in.m.NewTable()
		for _, step := range path {
			in.m.Append(states, in.codec.Decode([]byte(step.(string))))
		}
		return []value.Value{states.Value(), codec.FromGo(in.m, moves)}
	})
}

// The most bytes that show and summary may return.
const maxPicture, maxSummary = 256 << 10, 2 << 20

// text runs a callback that returns text.
func (s *Script) text(env *limit.Env, as role, most int, about []byte, args func(*instance) []value.Value) (text string, err error) {
	r, done := s.borrow(env)
	defer done()
	err = r.run(as, about, func(in *instance) {
		v := in.m.First(in.call(as, args(in)...))
		if !v.Joinable() {
			in.failReturn(as, "'%s' returned %s; it must return a string", as, aValue(v))
		}
		returned := in.m.StringArg(value.Args{v}, 0)
		if len(returned) > most {
			in.failReturn(as, "'%s' returned %d bytes, and the limit is %d KiB", as, len(returned), most>>10)
		}
		text = strings.Clone(returned)
	})
	return text, err
}

func (s *Script) likelySlip() string {
	if m := s.model; m.Goals != nil && !m.HasKey {
		if path := codec.Lacking(m.Starts[0].(string), m.Goals[0].(string)); path != "" {
			return fmt.Sprintf("the goal lacks the field '%s' that the start has, and a state must equal the goal in full; "+
				"to test only some fields, write goal = function(state) ... end", strings.TrimPrefix(path, "."))
		}
	}
	return ""
}
