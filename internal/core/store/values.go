package store

import (
	"errors"
	"unsafe"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// Callbacks are the rules of a puzzle written in Go. Those that a Model says it
// lacks are nil.
type Callbacks[S any, K comparable] struct {
	Goal                     func(S) bool
	Successors, Predecessors func(S, func(S, float64))
	Heuristic                func(S) float64
	Features                 func(S, func(uint64))
	// Key is nil only if K is S, and then a state is its own key.
	Key func(S) K
	// Fault, if not nil, is why the callbacks cannot be searched.
	Fault error
}

// Value returns the Go value in a State. Unlike a plain assertion, it allows
// for the nil of an interface type.
func Value[S any](s core.State) S {
	v, _ := s.(S)
	return v
}

// A failure is the panic that carries an error out of a callback.
type failure struct{ error }

// Fail leaves a callback at once, making err the error of whatever called it.
func Fail(err error) {
	if err == nil {
		err = errors.New("a callback failed")
	}
	panic(failure{err})
}

// Catch, when deferred, turns a call of Fail into an error.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case failure:
		*err = r.error
	default:
		panic(r)
	}
}

// An emitted is a neighbour, as a callback gave it.
type emitted[S, K any] struct {
	key   K
	hash  uint64
	cost  float64
	state S
}

// valueGenerator calls a puzzle's Callbacks.
type valueGenerator[S any, K comparable] struct {
	Callbacks[S, K]
	meter   *limit.Meter
	account limit.Account
	hasher  hasher[K]
	out     []emitted[S, K]
	emit    func(S, float64)

	_ [64]byte // keeps the next worker's out of this one's cache lines
}

func (s *valueGenerator[S, K]) init(c *Callbacks[S, K], m *core.Model, meter *limit.Meter) {
	s.Callbacks, s.meter, s.account.Budget, s.hasher = *c, meter, meter.Env.Memory, newHasher[K]()
	if m.Target != nil {
		s.Goal = func(state S) bool { return m.Target(state) }
	}
	if !m.HasHeuristic {
		s.Heuristic = nil
	}
	s.emit = func(next S, cost float64) {
		n := len(s.out)
		if n == cap(s.out) || meter.Alarmed() {
			s.makeRoom()
		}
		s.out = s.out[:n+1]
		e := &s.out[n]
		e.state, e.cost = next, cost
		if s.Key == nil {
			e.key = *(*K)(unsafe.Pointer(&e.state))
		} else {
			e.key = s.Key(next)
		}
	}
}

// makeRoom is where a callback that emits without end is stopped.
func (s *valueGenerator[S, K]) makeRoom() {
	err := s.meter.Poll()
	if err == nil {
		s.out, err = Grow(s.meter, &s.account, s.out, 1)
	}
	if err != nil {
		Fail(err)
	}
}

func (s *valueGenerator[S, K]) Close()            { s.account.Close() }
func (*valueGenerator[S, K]) HadSideEffect() bool { return false }
func (*valueGenerator[S, K]) Speculate(bool)      {}

func (s *valueGenerator[S, K]) key(state S) K {
	if s.Key == nil {
		return *(*K)(unsafe.Pointer(&state))
	}
	return s.Key(state)
}

func (s *valueGenerator[S, K]) generate(state S, neighbours func(S, func(S, float64))) []emitted[S, K] {
	s.out = s.out[:0]
	neighbours(state, s.emit)
	return s.out
}

func (s *valueGenerator[S, K]) IsGoal(state core.State) (bool, error) {
	return s.isGoal(Value[S](state))
}

func (s *valueGenerator[S, K]) isGoal(state S) (_ bool, err error) {
	defer Catch(&err)
	return s.Goal(state), nil
}

func (s *valueGenerator[S, K]) Moves(state core.State) (moves []core.Move, err error) {
	defer Catch(&err)
	for i, e := range s.generate(Value[S](state), s.Successors) {
		moves = append(moves, core.Move{To: e.state, Index: i, Cost: e.cost})
	}
	return moves, nil
}

func (s *valueGenerator[S, K]) Between(from, to core.State, out []core.Move) (_ []core.Move, err error) {
	defer Catch(&err)
	key := s.key(Value[S](to))
	for i, e := range s.generate(Value[S](from), s.Successors) {
		if e.key == key {
			out = append(out, core.Move{To: e.state, Index: i, Cost: e.cost})
		}
	}
	return out, nil
}

// valueGraph is the Graph of Callbacks.
type valueGraph[S any, K comparable] struct {
	valueGenerator[S, K]
	index  index
	keys   Column[K]
	states *Column[S] // keys, unless there is a key
	edges  []core.Edge
}

func (c *Callbacks[S, K]) Open(m *core.Model, meter *limit.Meter) (core.Graph, error) {
	if c.Fault != nil {
		return nil, c.Fault
	}
	if c.Goal == nil && m.Target == nil {
		return nil, errors.New("the problem has neither Goal nor Goals")
	}
	g := new(valueGraph[S, K])
	g.init(c, m, meter)
	if c.Key == nil {
		g.states = any(&g.keys).(*Column[S])
	} else {
		g.states = new(Column[S])
	}
	g.keys.Reset(&g.account)
	g.states.Reset(&g.account)
	g.index = index{meter: meter, account: &g.account, hash: func(id core.ID) uint64 { return g.hasher.hash(g.keys.At(id)) }}
	return g, nil
}

func (g *valueGraph[S, K]) Len() int { return g.keys.Len() }

func (g *valueGraph[S, K]) State(id core.ID) core.State { return *g.states.At(id) }

func (g *valueGraph[S, K]) Goal(id core.ID) (_ bool, err error) {
	defer Catch(&err)
	return g.Callbacks.Goal(*g.states.At(id)), nil
}

func (g *valueGraph[S, K]) Heuristic(id core.ID) (_ float64, err error) {
	if g.Callbacks.Heuristic == nil {
		return 0, nil
	}
	defer Catch(&err)
	return g.Callbacks.Heuristic(*g.states.At(id)), nil
}

func (g *valueGraph[S, K]) reserve(n int) error {
	if err := g.keys.Reserve(n); err != nil {
		return err
	}
	if err := g.states.Reserve(n); err != nil {
		return err
	}
	return g.index.reserve(g.keys.Len(), n)
}

// find returns the ID of a state. A new one is added if add is set.
func (g *valueGraph[S, K]) find(e *emitted[S, K], add bool) core.ID {
	id, at := g.index.probe(e.hash, g.index.home(e.hash))
	for id != core.None && *g.keys.At(id) != e.key {
		id, at = g.index.probe(e.hash, at+1)
	}
	if id == core.None && add {
		id = core.ID(g.keys.Len())
		g.index.put(at, e.hash, id)
		g.keys.Add(e.key)
		if g.Key != nil {
			g.states.Add(e.state)
		}
	}
	return id
}

func (g *valueGraph[S, K]) Find(s core.State) (core.ID, error)   { return g.lookUp(s, 0) }
func (g *valueGraph[S, K]) Intern(s core.State) (core.ID, error) { return g.lookUp(s, 1) }

func (g *valueGraph[S, K]) lookUp(s core.State, add int) (_ core.ID, err error) {
	defer Catch(&err)
	if err := g.reserve(add); err != nil {
		return core.None, err
	}
	e := emitted[S, K]{state: Value[S](s)}
	e.key = g.key(e.state)
	e.hash = g.hasher.hash(&e.key)
	return g.find(&e, add > 0), nil
}

func (g *valueGraph[S, K]) Successors(id, parent core.ID) ([]core.Edge, error) {
	return g.expand(id, parent, g.Callbacks.Successors)
}

func (g *valueGraph[S, K]) Predecessors(id, parent core.ID) ([]core.Edge, error) {
	return g.expand(id, parent, g.Callbacks.Predecessors)
}

// expand generates the neighbours of a state, and then commits them.
func (g *valueGraph[S, K]) expand(id, parent core.ID, neighbours func(S, func(S, float64))) (_ []core.Edge, err error) {
	defer Catch(&err)
	var back K
	if parent != core.None {
		back = *g.keys.At(parent)
	}
	out := g.generate(*g.states.At(id), neighbours)
	if len(out) > cap(g.edges) {
		if g.edges, err = Grow(g.meter, &g.account, g.edges, len(out)); err != nil {
			return nil, err
		}
	}
	if err := g.reserve(len(out)); err != nil {
		return nil, err
	}
	edges := g.edges[:len(out)]
	for i := range out {
		e := &out[i]
		edges[i] = core.Edge{To: parent, Cost: e.cost}
		if parent == core.None || e.key != back {
			edges[i].To, e.hash = core.None, g.hasher.hash(&e.key)
			g.index.touch(e.hash)
		}
	}
	for i := range out {
		if err := g.meter.Poll(); err != nil {
			return nil, err
		}
		if edges[i].To == core.None {
			edges[i].To = g.find(&out[i], true)
		}
	}
	return edges, nil
}

func (g *valueGraph[S, K]) Adopt(index int) error {
	if g.Key != nil {
		*g.states.At(g.edges[:index+1][index].To) = g.out[index].state
	}
	return nil
}

func (g *valueGraph[S, K]) Memory() int64 { return g.account.Held() }
