package store

import (
	"bytes"
	"sync"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/feature"
	"github.com/sextant/sextant/internal/core/limit"
)

// byteGenerator calls a puzzle's ByteRules.
type byteGenerator struct {
	rules       core.ByteRules
	speculative core.SpeculativeRules // the same, or nil
	meter       *limit.Meter
	account     limit.Account
	target      func(core.State) bool
	describe    func(state, key []byte, out *feature.Set)
	keyed       bool
	estimates   bool
	batch       core.Batch
	keyBatch    core.Batch
	charged     int

	_ [64]byte // keeps the next worker's out of this one's cache lines
}

func (s *byteGenerator) open(m *core.Model, meter *limit.Meter) (err error) {
	s.meter, s.account.Budget = meter, meter.Env.Memory
	s.keyed, s.estimates, s.target, s.describe = m.HasKey, m.HasHeuristic, m.Target, m.Features
	s.batch.Borrow()
	s.rules, err = m.Bytes(&meter.Env)
	s.speculative, _ = s.rules.(core.SpeculativeRules)
	return err
}

func (s *byteGenerator) HadSideEffect() bool {
	return s.speculative != nil && s.speculative.HadSideEffect()
}

func (s *byteGenerator) Speculate(on bool) {
	if s.speculative != nil {
		s.speculative.Speculate(on)
	}
}

func (s *byteGenerator) Close() {
	s.rules.Close()
	s.batch.Return()
	s.account.Close()
}

// generate fills the batch with the neighbours of a state and returns their
// keys, which without a key are the batch itself.
func (s *byteGenerator) generate(state []byte, backward bool) (keys *core.Batch, err error) {
	s.batch.Reset()
	if backward {
		err = s.rules.Predecessors(state, &s.batch)
	} else {
		err = s.rules.Successors(state, &s.batch)
	}
	if err != nil || !s.keyed {
		return &s.batch, err
	}
	keys = &s.keyBatch
	keys.Reset()
	for i, move := range s.batch.Moves {
		if err := s.meter.Poll(); err != nil {
			return nil, err
		}
		if keys.Bytes, err = s.rules.Key(keys.Bytes, s.batch.State(i)); err != nil {
			return nil, err
		}
		keys.Moves = append(keys.Moves, core.BatchMove{End: len(keys.Bytes), Cost: move.Cost})
		if size := cap(keys.Bytes) + 16*cap(keys.Moves); size > s.charged {
			if err := s.account.Take(int64(size - s.charged)); err != nil {
				return nil, err
			}
			s.charged = size
		}
	}
	return keys, nil
}

func (s *byteGenerator) key(state []byte) ([]byte, error) {
	if !s.keyed {
		return state, nil
	}
	return s.rules.Key(nil, state)
}

func (s *byteGenerator) isGoal(state []byte) (bool, error) {
	if s.target != nil {
		return isTarget(s.target, string(state))
	}
	return s.rules.Goal(state)
}

func (s *byteGenerator) IsGoal(state core.State) (bool, error) {
	return s.isGoal([]byte(state.(string)))
}

func (s *byteGenerator) Moves(state core.State) ([]core.Move, error) {
	if _, err := s.generate([]byte(state.(string)), false); err != nil {
		return nil, err
	}
	moves := make([]core.Move, len(s.batch.Moves))
	for i, move := range s.batch.Moves {
		moves[i] = core.Move{To: string(s.batch.State(i)), Index: i, Cost: move.Cost}
	}
	return moves, nil
}

func (s *byteGenerator) Between(from, to core.State, out []core.Move) ([]core.Move, error) {
	key, err := s.key([]byte(to.(string)))
	if err != nil {
		return nil, err
	}
	keys, err := s.generate([]byte(from.(string)), false)
	if err != nil {
		return nil, err
	}
	for i, move := range keys.Moves {
		if bytes.Equal(keys.State(i), key) {
			out = append(out, core.Move{To: string(s.batch.State(i)), Index: i, Cost: move.Cost})
		}
	}
	return out, nil
}

// byteGraph is the Graph of ByteRules.
type byteGraph struct {
	byteGenerator
	index  index
	keys   arena
	states *arena // keys, unless there is a key
	edges  []core.Edge
	hashes []uint64
	room   *graphRoom
}

// A graphRoom holds the first hundred or so states of a graph, and is then left to the
// next, which spares a small search much of its garbage.
type graphRoom struct {
	bytes [4096]byte
	slots [64 + 256]uint32
}

var graphRooms = sync.Pool{New: func() any { return new(graphRoom) }}

func openBytes(m *core.Model, meter *limit.Meter) (core.Graph, error) {
	g := new(byteGraph)
	if err := g.open(m, meter); err != nil {
		return nil, err
	}
	g.states = &g.keys
	if g.keyed {
		g.states = new(arena)
	}
	g.keys.init(&g.account)
	g.states.init(&g.account)
	g.index = index{meter: meter, account: &g.account, hash: func(id core.ID) uint64 { return hashBytes(g.keys.at(id)) }}
	g.room = graphRooms.Get().(*graphRoom)
	g.keys.slab.spare, g.index.slab.spare = g.room.bytes[:], g.room.slots[:]
	return g, nil
}

func (g *byteGraph) Close() {
	if g.byteGenerator.Close(); g.room != nil {
		*g.room, g.keys, g.index = graphRoom{}, arena{n: g.keys.n}, index{}
		graphRooms.Put(g.room)
		g.room = nil
	}
}

func (g *byteGraph) Len() int { return g.keys.n }

func (g *byteGraph) State(id core.ID) core.State { return string(g.states.at(id)) }

func (g *byteGraph) Goal(id core.ID) (bool, error) { return g.isGoal(g.states.at(id)) }

func (g *byteGraph) Heuristic(id core.ID) (float64, error) {
	if !g.estimates {
		return 0, nil
	}
	return g.rules.Heuristic(g.states.at(id))
}

func (g *byteGraph) find(key []byte, hash uint64) (core.ID, uint32) {
	id, at := g.index.probe(hash, g.index.home(hash))
	for id != core.None && !bytes.Equal(g.keys.at(id), key) {
		id, at = g.index.probe(hash, at+1)
	}
	return id, at
}

// add gives a new state the free slot that find returned.
func (g *byteGraph) add(key, state []byte, hash uint64, at uint32) (core.ID, error) {
	id := core.ID(g.keys.n)
	if g.keyed {
		if err := g.states.addSpan(state); err != nil {
			return core.None, err
		}
	}
	if err := g.keys.add(key); err != nil {
		return core.None, err
	}
	g.index.put(at, hash, id)
	return id, nil
}

func (g *byteGraph) Find(s core.State) (core.ID, error)   { return g.lookUp(s, 0) }
func (g *byteGraph) Intern(s core.State) (core.ID, error) { return g.lookUp(s, 1) }

func (g *byteGraph) lookUp(s core.State, add int) (core.ID, error) {
	state := []byte(s.(string))
	key, err := g.key(state)
	if err == nil {
		err = g.index.reserve(g.keys.n, add)
	}
	if err != nil {
		return core.None, err
	}
	hash := hashBytes(key)
	id, at := g.find(key, hash)
	if id != core.None || add == 0 {
		return id, nil
	}
	return g.add(key, state, hash, at)
}

func (g *byteGraph) Successors(id, parent core.ID) ([]core.Edge, error) {
	return g.expand(id, parent, false)
}
func (g *byteGraph) Predecessors(id, parent core.ID) ([]core.Edge, error) {
	return g.expand(id, parent, true)
}

// expand generates the neighbours of a state, and then commits them.
func (g *byteGraph) expand(id, parent core.ID, backward bool) ([]core.Edge, error) {
	var back []byte
	if parent != core.None {
		if back = g.keys.at(parent); len(back) > 0 {
			g.index.sink += uint32(back[0]) // fetched while the rules run
		}
	}
	keys, err := g.generate(g.states.at(id), backward)
	if err != nil {
		return nil, err
	}
	n := len(keys.Moves)
	if n > cap(g.edges) {
		if err := g.account.Take(24 * int64(2*n-cap(g.edges))); err != nil {
			return nil, err
		}
		g.edges, g.hashes = make([]core.Edge, 2*n), make([]uint64, 2*n)
	}
	if err := g.index.reserve(g.keys.n, n); err != nil {
		return nil, err
	}
	edges, hashes, begin := g.edges[:n], g.hashes[:n], 0
	for i, move := range keys.Moves {
		key := keys.Bytes[begin:move.End]
		begin, edges[i] = move.End, core.Edge{To: core.None, Cost: move.Cost}
		if parent != core.None && bytes.Equal(key, back) {
			edges[i].To = parent
			continue
		}
		hashes[i] = hashBytes(key)
		g.index.touch(hashes[i])
	}
	// The states that the probes will compare are fetched together too.
	for i, hash := range hashes {
		if edges[i].To != core.None {
			continue
		}
		if id, _ := g.index.probe(hash, g.index.home(hash)); id != core.None {
			if key := g.keys.at(id); len(key) > 0 {
				g.index.sink += uint32(key[0])
			}
		}
	}
	for i := range edges {
		if edges[i].To != core.None {
			continue
		}
		if err := g.meter.Poll(); err != nil {
			return nil, err
		}
		key := keys.State(i)
		to, at := g.find(key, hashes[i])
		if to == core.None {
			if to, err = g.add(key, g.batch.State(i), hashes[i], at); err != nil {
				return nil, err
			}
		}
		edges[i].To = to
	}
	return edges, nil
}

func (g *byteGraph) Adopt(index int) error {
	if !g.keyed {
		return nil
	}
	return g.states.set(g.edges[index].To, g.batch.State(index))
}

func (g *byteGraph) Memory() int64 { return g.account.Held() }
