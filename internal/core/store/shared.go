package store

import (
	"runtime"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// This file makes the stores of bytes and of Go values sharedGraphs, with their generators.

type emittedBytes = emitted[[]byte, []byte]

type byteWorker struct {
	byteGenerator
	out []emittedBytes
}

func (*byteGraph) newGenerator(m *core.Model, meter *limit.Meter) (generator[[]byte, []byte], error) {
	w := new(byteWorker)
	return w, w.open(m, meter)
}

func (w *byteWorker) estimate(state []byte) (float64, error) { return w.rules.Heuristic(state) }

func (w *byteWorker) neighbours(state []byte, backward bool) ([]emittedBytes, error) {
	keys, err := w.generate(state, backward)
	if err != nil {
		return nil, err
	}
	w.out = w.out[:0]
	for i, move := range keys.Moves {
		key := keys.State(i)
		w.out = append(w.out, emittedBytes{key: key, hash: hashBytes(key), cost: move.Cost, state: w.batch.State(i)})
	}
	return w.out, nil
}

func (w *byteWorker) keep(e *emittedBytes, buffer []byte) []byte {
	buffer = append(buffer, e.state...)
	if e.state = buffer[len(buffer)-len(e.state):]; w.keyed {
		buffer = append(buffer, e.key...)
	}
	e.key = buffer[len(buffer)-len(e.key):]
	return buffer
}

func (g *byteGraph) stateAt(id core.ID) []byte              { return g.states.at(id) }
func (g *byteGraph) reserve(n int) error                    { return g.index.reserve(g.keys.n, n) }
func (g *byteGraph) replace(id core.ID, state []byte) error { return g.states.set(id, state) }

func (g *byteGraph) locate(successors []emittedBytes, edges []core.Edge) {
	var sink uint32
	for i := range successors {
		sink += g.index.peek(successors[i].hash)
	}
	for i := range successors {
		e := &successors[i]
		edges[i].Cost = e.cost
		edges[i].To, _ = g.find(e.key, e.hash)
	}
	runtime.KeepAlive(sink)
}

func (g *byteGraph) intern(e *emittedBytes) (core.ID, error) {
	id, at := g.find(e.key, e.hash)
	if id != core.None {
		return id, nil
	}
	return g.add(e.key, e.state, e.hash, at)
}

func (g *valueGraph[S, K]) newGenerator(m *core.Model, meter *limit.Meter) (generator[S, K], error) {
	w := new(valueGenerator[S, K])
	w.init(&g.Callbacks, m, meter)
	w.hasher = g.hasher
	return w, nil
}

func (s *valueGenerator[S, K]) estimate(state S) (_ float64, err error) {
	defer Catch(&err)
	return s.Heuristic(state), nil
}

func (s *valueGenerator[S, K]) neighbours(state S, backward bool) (out []emitted[S, K], err error) {
	defer Catch(&err)
	callback := s.Successors
	if backward {
		callback = s.Predecessors
	}
	out = s.generate(state, callback)
	for i := range out {
		out[i].hash = s.hasher.hash(&out[i].key)
	}
	return out, nil
}

func (*valueGenerator[S, K]) keep(_ *emitted[S, K], buffer []byte) []byte { return buffer }

func (g *valueGraph[S, K]) stateAt(id core.ID) S                     { return *g.states.At(id) }
func (g *valueGraph[S, K]) intern(e *emitted[S, K]) (core.ID, error) { return g.find(e, true), nil }

func (g *valueGraph[S, K]) replace(id core.ID, state S) error {
	*g.states.At(id) = state
	return nil
}

func (g *valueGraph[S, K]) locate(successors []emitted[S, K], edges []core.Edge) {
	var sink uint32
	for i := range successors {
		sink += g.index.peek(successors[i].hash)
	}
	for i := range successors {
		edges[i] = core.Edge{To: g.find(&successors[i], false), Cost: successors[i].cost}
	}
	runtime.KeepAlive(sink)
}
