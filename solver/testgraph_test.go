package solver_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver"
)

var inf = math.Inf(1)

type arc struct {
	to   int
	cost float64
}

// A testGraph is a directed graph to search. Each node has some number of twins,
// which are distinct states with one key: state s is a twin of node s/twins.
type testGraph struct {
	arcs          [][]arc
	h             []float64
	starts, goals []int // nodes
	twins         int
	scratch       core.Scratch
}

// randomGraph has parallel edges, self-loops, zero-cost cycles, forbidden moves
// and an admissible heuristic that is seldom consistent.
func randomGraph(seed uint64, maxNodes int) *testGraph {
	r := rand.New(rand.NewPCG(seed, 1))
	n := 1 + r.IntN(maxNodes)
	w := &testGraph{arcs: make([][]arc, n), h: make([]float64, n), twins: 1 + r.IntN(2)*r.IntN(3)}
	price := []func() float64{
		func() float64 { return 1 },
		func() float64 { return float64(r.IntN(2)) },
		func() float64 { return float64(r.IntN(10)) },
		func() float64 { return float64(r.IntN(10)) / 10 },
		func() float64 { return r.Float64() * 5 },
		func() float64 { return float64(r.IntN(40000)) },
		func() float64 { return math.Pow(10, float64(r.IntN(7)-3)) },
		func() float64 { return []float64{1, 2, 3, 1, 2, 3, 4, 0.5, inf}[r.IntN(9)] },
	}[r.IntN(8)]
	for range n + r.IntN(2*n+1) {
		from, to := r.IntN(n), r.IntN(n)
		w.arcs[from] = append(w.arcs[from], arc{to, price()})
		if r.IntN(4) == 0 {
			w.arcs[to] = append(w.arcs[to], arc{from, price()})
		}
	}
	for range 1 + r.IntN(2)*r.IntN(3) {
		w.starts = append(w.starts, r.IntN(n))
	}
	for range 1 + r.IntN(2)*r.IntN(3) {
		w.goals = append(w.goals, r.IntN(n))
	}
	whole, blind := r.IntN(2) == 0, r.IntN(2) == 0
	for i, d := range w.distances(false) {
		if w.h[i] = d * []float64{1, 1, r.Float64(), 0.001}[r.IntN(4)]; d == inf && blind {
			w.h[i] = float64(r.IntN(20))
		}
		if whole {
			w.h[i] = math.Floor(w.h[i])
		}
	}
	return w
}

// distances returns the cost, or the number of moves, from each node to a goal.
// It is the oracle: Bellman-Ford, which has nothing in common with the searches.
func (w *testGraph) distances(moves bool) []float64 {
	d := slices.Repeat([]float64{inf}, len(w.arcs))
	for _, goal := range w.goals {
		d[goal] = 0
	}
	for changed := true; changed; {
		changed = false
		for from, arcs := range w.arcs {
			for _, a := range arcs {
				if moves && a.cost < inf {
					a.cost = 1
				}
				if a.cost+d[a.to] < d[from] {
					d[from], changed = a.cost+d[a.to], true
				}
			}
		}
	}
	return d
}

func (w *testGraph) optimum(moves bool) float64 {
	best, d := inf, w.distances(moves)
	for _, start := range w.starts {
		best = min(best, d[start])
	}
	return best
}

// successors lead to a twin that depends on the way taken.
func (w *testGraph) successors(s int, emit func(int, float64)) {
	for i, a := range w.arcs[s/w.twins] {
		emit(a.to*w.twins+(s+i)%w.twins, a.cost)
	}
}

func (w *testGraph) predecessors(s int, emit func(int, float64)) {
	for from, arcs := range w.arcs {
		for _, a := range arcs {
			if a.to == s/w.twins {
				emit(from*w.twins, a.cost)
			}
		}
	}
}

func (w *testGraph) key(s int) int           { return s / w.twins }
func (w *testGraph) goal(s int) bool         { return slices.Contains(w.goals, w.key(s)) }
func (w *testGraph) heuristic(s int) float64 { return w.h[w.key(s)] }

func (w *testGraph) states(nodes []int) (states []int) {
	for _, node := range nodes {
		states = append(states, node*w.twins)
	}
	return states
}

// stores returns the testGraph as a puzzle in each store that can hold it.
func (w *testGraph) stores() map[string]solver.Puzzle[int] {
	stores := map[string]solver.Puzzle[int]{"values": w.values(), "bytes": w.bytes()}
	if w.twins == 1 {
		stores["dense"] = w.dense()
	}
	return stores
}

func (w *testGraph) values() solver.Puzzle[int] {
	if w.twins == 1 {
		return solver.Problem[int]{
			Starts: w.starts, Goals: w.goals, Successors: w.successors, Predecessors: w.predecessors, Heuristic: w.heuristic,
		}
	}
	return solver.Keyed[int, int]{
		Key: w.key, Starts: w.states(w.starts), Goals: w.states(w.goals),
		Successors: w.successors, Predecessors: w.predecessors, Heuristic: w.heuristic,
	}
}

type modelled struct{ typed core.Typed[int] }

func (m modelled) Model() core.Typed[int] { return m.typed }

func (w *testGraph) complete(m core.Model, in func(int) core.State, out func(core.State) int) solver.Puzzle[int] {
	m.HasHeuristic, m.HasPredecessors, m.HasKey = true, true, w.twins > 1
	m.View.Label = func(s core.State) string { return fmt.Sprint(out(s)) }
	for _, s := range w.states(w.starts) {
		m.Starts = append(m.Starts, in(s))
	}
	for _, s := range w.states(w.goals) {
		m.Goals = append(m.Goals, in(s))
	}
	return modelled{core.Typed[int]{Model: m, In: func(s int) (core.State, error) { return in(s), nil }, Out: out}}
}

func (w *testGraph) bytes() solver.Puzzle[int] {
	return w.complete(
		core.Model{Bytes: func(*limit.Env) (core.ByteRules, error) { return byteRules{w}, nil }},
		func(s int) core.State { return string(encode(nil, s)) },
		func(s core.State) int { return decode([]byte(s.(string))) },
	)
}

// encode pads some states, so that lengths differ.
func encode(dst []byte, s int) []byte {
	return append(binary.AppendUvarint(dst, uint64(s)), make([]byte, s%7/5*s%23)...)
}

func decode(b []byte) int {
	s, _ := binary.Uvarint(b)
	return int(s)
}

type byteRules struct{ *testGraph }

func fill(out *core.Batch) func(int, float64) {
	return func(s int, cost float64) {
		out.Bytes = encode(out.Bytes, s)
		out.Moves = append(out.Moves, core.BatchMove{End: len(out.Bytes), Cost: cost})
	}
}

func (r byteRules) Successors(s []byte, out *core.Batch) error {
	r.successors(decode(s), fill(out))
	return nil
}

func (r byteRules) Predecessors(s []byte, out *core.Batch) error {
	r.predecessors(decode(s), fill(out))
	return nil
}

func (r byteRules) Heuristic(s []byte) (float64, error) { return r.heuristic(decode(s)), nil }
func (r byteRules) Goal(s []byte) (bool, error)         { return r.goal(decode(s)), nil }
func (r byteRules) Key(dst, s []byte) ([]byte, error)   { return encode(dst, r.key(decode(s))), nil }
func (byteRules) Close()                                {}

func (w *testGraph) dense() solver.Puzzle[int] {
	return w.complete(
		core.Model{Dense: &core.Dense{Size: len(w.arcs), Rules: denseRules{w}, Scratch: &w.scratch}},
		func(s int) core.State { return core.ID(s) },
		func(s core.State) int { return int(s.(core.ID)) },
	)
}

type denseRules struct{ *testGraph }

func (r denseRules) Successors(id core.ID, out []core.Edge) []core.Edge {
	r.successors(int(id), func(s int, cost float64) { out = append(out, core.Edge{To: core.ID(s), Cost: cost}) })
	return out
}

func (r denseRules) Predecessors(id core.ID, out []core.Edge) []core.Edge {
	r.predecessors(int(id), func(s int, cost float64) { out = append(out, core.Edge{To: core.ID(s), Cost: cost}) })
	return out
}

func (r denseRules) Heuristic(id core.ID) float64 { return r.heuristic(int(id)) }
func (r denseRules) Goal(id core.ID) bool         { return r.goal(int(id)) }
