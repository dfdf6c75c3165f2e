package draw

import (
	"container/heap"
	"errors"
	"fmt"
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
	// The store also numbers states that only a move of infinite cost leads to, which
	// no player can make. So the graph has numbers of its own.
	ids     []core.ID // in the store
	numbers map[core.ID]int32
	goals   []bool
	first   []int32 // the moves from state s are moves[first[s]:first[s+1]]
	moves   []graphMove
	memory  limit.Account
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
	g := &stateGraph{states: states, numbers: map[core.ID]int32{}, first: []int32{0}, memory: limit.Account{Budget: meter.Env.Memory}}
	if err := g.expandAll(model, meter); err != nil {
		g.close()
		return nil, err
	}
	return g, nil
}

// expandAll has a worker on each core, once a level proves not to be tiny.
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
	for numberIn(&g.ids, g.numbers, start); err == nil && len(g.goals) < len(g.ids); {
		if parallel != nil && parallel.Due(g.ids[len(g.goals)]) {
			parallel.Round(store.Plan{}, g.upcoming)
		}
		err = g.expandNext(model, meter)
	}
	return err
}

// upcoming yields the states still to be expanded, with no estimates.
func (g *stateGraph) upcoming(yield func(core.ID, float64) bool) {
	for _, id := range g.ids[len(g.goals):] {
		if !yield(id, 0) {
			return
		}
	}
}

func (g *stateGraph) expandNext(model *core.Model, meter *limit.Meter) error {
	from := int32(len(g.goals))
	goal, err := g.states.Goal(g.ids[from])
	if err != nil {
		return err
	}
	var edges []core.Edge
	if !goal {
		if err := meter.Expand(); err != nil {
			return err
		}
		if edges, err = g.states.Successors(g.ids[from], core.None); err != nil {
			return err
		}
	}
	if g.moves, err = store.Grow(meter, &g.memory, g.moves, len(edges)); err != nil {
		return err
	}
	for i, e := range edges {
		if e.Cost < 0 || math.IsNaN(e.Cost) {
			return model.BadCost(&meter.Env, g.state(from), core.Move{To: g.states.State(e.To), Index: i, Cost: e.Cost})
		} else if !math.IsInf(e.Cost, 1) {
			g.moves = append(g.moves, graphMove{from, numberIn(&g.ids, g.numbers, e.To), int32(i), e.Cost})
		}
	}
	g.goals, g.first = append(g.goals, goal), append(g.first, int32(len(g.moves)))
	switch {
	case len(g.ids) > maxLevelStates:
		return levelTooLarge(term.Count(maxLevelStates) + " states")
	case len(g.moves) > maxLevelMoves:
		return levelTooLarge(term.Count(maxLevelMoves) + " moves")
	}
	return nil
}

func (g *stateGraph) close() {
	g.states.Close()
	g.memory.Close()
}

func (g *stateGraph) state(s int32) core.State { return g.states.State(g.ids[s]) }

func (g *stateGraph) movesFrom(s int32) []graphMove { return g.moves[g.first[s]:g.first[s+1]] }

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
	latest, earlier := slices.Repeat([]int32{none}, len(g.goals)), make([]int32, len(g.moves))
	for i, m := range g.moves {
		earlier[i], latest[m.to] = latest[m.to], int32(i)
	}
	routes := slices.Repeat([]winningRoute{{cost: math.Inf(1)}}, len(g.goals))
	var open routeHeap
	for s, goal := range g.goals {
		if goal {
			routes[s] = winningRoute{state: int32(s)}
			open = append(open, routes[s])
		}
	}
	for len(open) > 0 {
		r := heap.Pop(&open).(winningRoute)
		for i := latest[r.state]; i != none && r == routes[r.state]; i = earlier[i] {
			m := g.moves[i]
			if longer := (winningRoute{m.from, i - g.first[m.from], r.length + 1, r.cost + m.cost}); longer.exists() && longer.better(routes[m.from]) {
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
