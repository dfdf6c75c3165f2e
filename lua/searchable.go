package lua

import (
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/codec"
	"github.com/sextant/sextant/lua/internal/value"
)

// A nativeSearchable is a grid or a graph, as a searchable.
type nativeSearchable[S comparable] struct {
	model core.Typed[S]
	form  stateForm[S]
}

func (p *nativeSearchable[S]) solve(s *search) value.Value {
	return solveInLua(s, &p.model, p.form.toLua)
}

func (p *nativeSearchable[S]) distances(s *search) value.Value {
	t, fromLua := measure(s, &p.model, func(state S) (S, int) { return state, 0 }), p.form.fromLua
	lookUp := func(m *value.Machine, _ *value.Function, args value.Args) value.Value {
		state, err := fromLua(fieldValue{m, args.At(0)})
		if err != nil {
			m.Fail("sextant.distances: %v", err)
		}
		cost, reached := t.costs[state]
		return distance(cost, reached)
	}
	return s.in.m.NewHolder(&value.Native{Call: lookUp, Holds: t}).Value()
}

// A callbackPuzzle is a table of callbacks, as a searchable. Its states are their bytes.
type callbackPuzzle struct {
	model core.Typed[string]
	// spare names moves and finds keys, outside the search's own rules.
	spare rules
}

// callbacks returns the puzzle that the search has read.
func (s *search) callbacks() *callbackPuzzle {
	p := new(callbackPuzzle)
	m := &p.model
	s.puzzle.emit = s.in.newEmit(&s.puzzle)
	s.puzzle.describeRules(&m.Model)
	m.In = func(state string) (core.State, error) { return state, nil }
	m.Out = func(state core.State) string { return state.(string) }
	m.Bytes = func(env *limit.Env) (core.ByteRules, error) {
		return &rules{model: &m.Model, inner: s, env: env, account: limit.Account{Budget: env.Memory}}, nil
	}
	m.View.Label = func(state core.State) string { return codec.Label(state.(string)) }
	m.View.Moves = func(env *limit.Env, from core.State) ([]string, error) {
		p.spare.env = env
		return p.spare.moveNames(from)
	}
	p.spare.inner = s
	return p
}

func (p *callbackPuzzle) solve(s *search) value.Value {
	return solveInLua(s, &p.model, func(_ *value.Machine, state string) value.Value { return s.in.codec.Decode([]byte(state)) })
}

func (p *callbackPuzzle) distances(s *search) value.Value {
	p.spare.env = s.outer
	t := measure(s, &p.model, func(state string) (string, int) {
		if !p.model.HasKey {
			return state, len(state)
		}
		key, err := p.spare.Key(nil, []byte(state))
		if err != nil {
			s.check(err, err)
		}
		return string(key), len(key)
	})
	// The function must not hold on to the search, and its key is a capture so that
	// it lasts as long as the function does.
	c := s.in.codec
	f := s.in.m.NewHolder(&value.Native{Holds: t, Call: func(m *value.Machine, self *value.Function, args value.Args) value.Value {
		m.Buffer = c.Append(m.Buffer[:0], args.At(0), "the state given to a function of distances")
		if len(self.Captures) > 0 {
			key := m.First(m.Call(self.Captures[0], c.Decode(m.Buffer)))
			m.Buffer = c.Append(m.Buffer[:0], key, "the result of 'key'")
		}
		cost, reached := t.costs[string(m.Buffer)]
		return distance(cost, reached)
	}})
	if p.model.HasKey {
		s.in.m.Capture(f, s.puzzle.functions[key].Value())
	}
	return f.Value()
}
