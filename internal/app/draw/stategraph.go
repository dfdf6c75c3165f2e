package draw

import (
	"container/heap"
	"errors"
	"fmt"
	"iter"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// The most that one level of a playable page holds.
const (
	maxLevelStates = 250_000
	maxLevelMoves  = 5_000_000
	maxLevelRows   = 12_000_000 // of all its boards
	maxLevelText   = 32 << 20   // bytes of its distinct rows and move names
)

var errLevelTooLarge = errors.New("too large to export")

func levelTooLarge(what string) error {
	return &limit.Error{Reason: fmt.Sprintf("%v: it passes the %s that a level of a page holds", errLevelTooLarge, what), Cause: errLevelTooLarge}
}

// A stateGraph is every state that play can reach, and the moves between them.
// States are numbered breadth first from the start, and play stops at a goal.
type stateGraph struct {
	states core.Graph
	nodes  []graphNode
	moves  []graphMove
	// The store also numbers states that only a move of infinite cost leads to, which no
	// player can make. So the graph has numbers of its own: these, by ID and plus one.
	numbers []int32
	memory  limit.Account
}

type graphNode struct {
	id         core.ID // in the store
	goal       bool
	first, end int32 // its moves are moves[first:end]
}

type graphMove struct {
	from, to int32
	index    int32 // among the successors of its state
	cost     float64
}

// exploreForPlay returns the graph of a model. A key merges states that may look
// different, and a player would see one turn into another. So the key is used
// only if the level would not otherwise fit, which merged then reports.
func exploreForPlay(model core.Model, meter *limit.Meter) (g *stateGraph, merged bool, err error) {
	if g, err = explore(&model, meter); err != nil || !model.HasKey || model.Bytes == nil {
		return g, false, err
	}
	whole := model
	whole.HasKey = false
	unmerged, err := explore(&whole, meter)
	if errors.Is(err, errLevelTooLarge) {
		return g, true, nil
	}
	g.close()
	return unmerged, false, err
}

func explore(model *core.Model, meter *limit.Meter) (*stateGraph, error) {
	states, err := store.Open(model, meter)
	if err != nil {
		return nil, err
	}
	g := &stateGraph{states: states, memory: limit.Account{Budget: meter.Env.Memory}}
	if err := g.expandAll(model, meter); err != nil {
		g.close()
		return nil, err
	}
	return g, nil
}

// expandAll has a worker on each core, once a level proves not to be tiny.
//
// A level that fits costs the same in any order. One that does not is refused sooner
// if each expansion finds many new states, so the successors of those that did go first.
// With a key the order stays breadth first, since the first state found stands for the others.
func (g *stateGraph) expandAll(model *core.Model, meter *limit.Meter) error {
	const workersDelay = 10 * time.Millisecond
	var parallel store.Parallel
	if cores := runtime.GOMAXPROCS(0); cores > 1 && model.Bytes != nil { // Go callbacks need not be safe to share
		parallel = store.WithWorkers(g.states, model, meter, cores, workersDelay)
	}
	if parallel != nil {
		g.states = parallel
		parallel.Resume()
		defer parallel.Pause()
	}
	start, err := g.states.Intern(model.Starts[0])
	if err != nil {
		return err
	}
	waiting := frontier{{g.add(start)}}
	for batch := waiting.take(); batch != nil; batch = waiting.take() {
		for i, s := range batch {
			if parallel != nil && parallel.Due(g.nodes[s].id) {
				parallel.Round(store.Plan{}, g.upcoming(batch[i:]))
			}
			known := len(g.nodes)
			if err := g.expand(s, model, meter); err != nil {
				return err
			}
			rank := min(len(g.nodes)-known, len(waiting)-1)
			if model.HasKey {
				rank = 0
			}
			for fresh := known; fresh < len(g.nodes); fresh++ {
				waiting[rank] = append(waiting[rank], int32(fresh))
			}
		}
	}
	g.renumber()
	return nil
}

// A frontier has a queue of states for each rank.
type frontier [16][]int32

// take removes enough states to keep the workers busy, from the highest rank down.
func (f *frontier) take() (batch []int32) {
	const size = 1024
	for rank, queue := range slices.Backward(f[:]) {
		n := min(len(queue), size-len(batch))
		batch, f[rank] = append(batch, queue[:n]...), queue[n:]
	}
	return batch
}

// upcoming yields some states that are still to be expanded, with no estimates.
func (g *stateGraph) upcoming(states []int32) iter.Seq2[core.ID, float64] {
	return func(yield func(core.ID, float64) bool) {
		for _, s := range states {
			if !yield(g.nodes[s].id, 0) {
				return
			}
		}
	}
}

// add returns the number of a state, which it adds if need be.
func (g *stateGraph) add(id core.ID) int32 {
	if more := int(id) + 1 - len(g.numbers); more > 0 {
		g.numbers = append(g.numbers, make([]int32, more)...)
	}
	if g.numbers[id] == 0 {
		g.nodes = append(g.nodes, graphNode{id: id})
		g.numbers[id] = int32(len(g.nodes))
	}
	return g.numbers[id] - 1
}

func (g *stateGraph) expand(from int32, model *core.Model, meter *limit.Meter) error {
	id, first := g.nodes[from].id, len(g.moves)
	goal, err := g.states.Goal(id)
	if g.nodes[from].goal = goal; err != nil || goal {
		return err
	}
	if err := meter.Expand(); err != nil {
		return err
	}
	edges, err := g.states.Successors(id, core.None)
	if err != nil {
		return err
	}
	if g.moves, err = store.Grow(meter, &g.memory, g.moves, len(edges)); err != nil {
		return err
	}
	for i, e := range edges {
		if e.Cost < 0 || math.IsNaN(e.Cost) {
			return model.BadCost(&meter.Env, g.state(from), core.Move{To: g.states.State(e.To), Index: i, Cost: e.Cost})
		} else if !math.IsInf(e.Cost, 1) {
			g.moves = append(g.moves, graphMove{from, g.add(e.To), int32(i), e.Cost})
		}
	}
	g.nodes[from].first, g.nodes[from].end = int32(first), int32(len(g.moves))
	switch {
	case len(g.nodes) > maxLevelStates:
		return levelTooLarge(term.Count(maxLevelStates) + " states")
	case len(g.moves) > maxLevelMoves:
		return levelTooLarge(term.Count(maxLevelMoves) + " moves")
	}
	return nil
}

// renumber puts the states in breadth-first order, in which a page's tables compress well.
func (g *stateGraph) renumber() {
	old := g.nodes
	clear(g.numbers)
	g.nodes = make([]graphNode, 0, len(old))
	add := func(n graphNode) int32 {
		s := g.add(n.id)
		g.nodes[s] = n
		return s
	}
	for s := add(old[0]); int(s) < len(g.nodes); s++ {
		moves := g.movesFrom(s)
		for i := range moves {
			moves[i].from, moves[i].to = s, add(old[moves[i].to])
		}
	}
}

func (g *stateGraph) close() {
	g.states.Close()
	g.memory.Close()
}

func (g *stateGraph) state(s int32) core.State { return g.states.State(g.nodes[s].id) }

func (g *stateGraph) movesFrom(s int32) []graphMove { return g.moves[g.nodes[s].first:g.nodes[s].end] }

// A winningRoute is the cheapest way from a state to a goal, and of those the one
// with the fewest moves, so that following routes never circles among free moves.
type winningRoute struct {
	state  int32
	first  int32 // its first move, counted among those from the state
	length int32 // in moves
	cost   float64
}

func (r winningRoute) exists() bool { return !math.IsInf(r.cost, 1) }

func (r winningRoute) better(than winningRoute) bool {
	return r.cost < than.cost || r.cost == than.cost && r.length < than.length
}

// winningRoutes runs Dijkstra's algorithm backward from the goals.
func (g *stateGraph) winningRoutes() []winningRoute {
	// The moves into a state are a linked list: latest[state], then earlier[move].
	latest, earlier := slices.Repeat([]int32{none}, len(g.nodes)), make([]int32, len(g.moves))
	for _, n := range g.nodes {
		for i := n.first; i < n.end; i++ {
			earlier[i], latest[g.moves[i].to] = latest[g.moves[i].to], i
		}
	}
	routes := slices.Repeat([]winningRoute{{cost: math.Inf(1)}}, len(g.nodes))
	var open routeHeap
	for s, n := range g.nodes {
		if n.goal {
			routes[s] = winningRoute{state: int32(s)}
			open = append(open, routes[s])
		}
	}
	for len(open) > 0 {
		r := heap.Pop(&open).(winningRoute)
		for i := latest[r.state]; i != none && r == routes[r.state]; i = earlier[i] {
			m := g.moves[i]
			if longer := (winningRoute{m.from, i - g.nodes[m.from].first, r.length + 1, r.cost + m.cost}); longer.exists() && longer.better(routes[m.from]) {
				routes[m.from] = longer
				heap.Push(&open, longer)
			}
		}
	}
	return routes
}

type routeHeap []winningRoute

func (h routeHeap) Len() int           { return len(h) }
func (h routeHeap) Less(i, j int) bool { return h[i].better(h[j]) }
func (h routeHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *routeHeap) Push(r any)        { *h = append(*h, r.(winningRoute)) }

func (h *routeHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
