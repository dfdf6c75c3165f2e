package main

import (
	"container/heap"
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

func frameBenchmarks() []benchmark {
	return []benchmark{{
		name:  "frame-door",
		about: "Open or shut a door on a map of 1024 by 1024, and find a short path past it by jump points, 20 times.",
		contenders: []contender{
			{name: "Set", run: func() (result, error) { return useDoor(true) }},
			{name: "a new grid", run: func() (result, error) { return useDoor(false) }},
		},
		targets: []target{{measure: searchTime, of: "a new grid", to: "Set", atLeast: 100}},
	}, {
		name:  "frame-crowd",
		about: "Find the way to one goal from every cell of an eight-way map of 256 by 256 with costs, for 20 goals.",
		contenders: []contender{
			{name: "Field", run: func() (result, error) { return sendCrowd(crowdByField) }},
			{name: "Dijkstra by hand", run: func() (result, error) { return sendCrowd(crowdByHand) }, peer: true},
		},
		targets: []target{{measure: searchTime, of: "Dijkstra by hand", to: "Field", atLeast: 1.5}},
	}, {
		name:  "frame-unit",
		about: "Move a unit of 2 by 2 that pays 0.5 for a turn across an eight-way map of 256 by 256 with costs, 10 times.",
		contenders: []contender{
			{name: "Unit", run: func() (result, error) { return moveUnit(unitByGrid) }},
			{name: "callbacks by hand", run: func() (result, error) { return moveUnit(unitByHand) }},
		},
		targets: []target{{measure: searchTime, of: "callbacks by hand", to: "Unit", atLeast: 5}},
	}}
}

// A terrain is a square map as a game would keep it.
type terrain struct {
	side  int
	costs []float64
}

// newTerrain scatters walls over a twentieth of a map, and mud over as much as is
// asked. A margin stays clear, for the ends of paths.
func newTerrain(side int, mud float64) terrain {
	r, t := rand.New(rand.NewPCG(1, 2)), terrain{side, make([]float64, side*side)}
	for i := range t.costs {
		switch x, y, roll := i%side, i/side, r.Float64(); {
		case min(x, y) < 2 || max(x, y) >= side-2 || roll >= 0.05+mud:
			t.costs[i] = 1
		case roll < 0.05:
			t.costs[i] = grid.Wall
		default:
			t.costs[i] = 3
		}
	}
	return t
}

func (t terrain) cost(c grid.Cell) float64 {
	if uint(c.X) >= uint(t.side) || uint(c.Y) >= uint(t.side) {
		return grid.Wall
	}
	return t.costs[c.Y*t.side+c.X]
}

func (t terrain) grid() (*grid.Grid, error) { return grid.New(t.side, t.side, t.cost, grid.EightWay) }

// repeat adds up n results, and times them together.
func repeat(n int, f func(i int) (result, error)) (total result, _ error) {
	began := time.Now()
	for i := range n {
		r, err := f(i)
		if err != nil {
			return result{}, err
		}
		total.Cost += r.Cost
		total.Expanded += r.Expanded
	}
	total.Seconds = time.Since(began).Seconds()
	return total, nil
}

func useDoor(inPlace bool) (result, error) {
	t, door := newTerrain(1024, 0), grid.Cell{X: 500, Y: 500}
	for y := door.Y - 8; y <= door.Y+8; y++ {
		copy(t.costs[y*t.side+door.X-2:], []float64{1, 1, grid.Wall, 1, 1})
	}
	from, to := grid.Cell{X: door.X - 2, Y: door.Y - 3}, grid.Cell{X: door.X + 2, Y: door.Y + 1}
	g, err := t.grid()
	if err == nil { // a game has been searching its grid for a while
		_, err = sextantRouter(solver.JumpPoint)(g)(from, to)
	}
	if err != nil {
		return result{}, err
	}
	return repeat(20, func(i int) (result, error) {
		cost := []float64{1, grid.Wall}[i%2]
		if t.costs[door.Y*t.side+door.X] = cost; inPlace {
			err = g.Set(door, cost)
		} else {
			g, err = t.grid()
		}
		if err != nil {
			return result{}, err
		}
		return sextantRouter(solver.JumpPoint)(g)(from, to)
	})
}

// sendCrowd adds up the costs from the cells of the top row.
func sendCrowd(route func(terrain, *grid.Grid, grid.Cell) (func(grid.Cell) float64, error)) (result, error) {
	t := newTerrain(256, 0.2)
	g, err := t.grid()
	if err != nil {
		return result{}, err
	}
	return repeat(20, func(i int) (r result, _ error) {
		cost, err := route(t, g, grid.Cell{X: 12 * i, Y: t.side - 1})
		for x := 0; x < t.side && err == nil; x++ {
			r.Cost += cost(grid.Cell{X: x})
		}
		return r, err
	})
}

func crowdByField(_ terrain, g *grid.Grid, goal grid.Cell) (func(grid.Cell) float64, error) {
	field, err := g.Field(context.Background(), goal)
	if err != nil {
		return nil, err
	}
	return field.Cost, nil
}

var eightWays = [8]grid.Cell{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}}

// crowdByHand is Dijkstra's algorithm on flat arrays and container/heap.
func crowdByHand(t terrain, _ *grid.Grid, goal grid.Cell) (func(grid.Cell) float64, error) {
	index := func(c grid.Cell) int { return c.Y*t.side + c.X }
	costs, next := make([]float64, len(t.costs)), make([]uint8, len(t.costs))
	for i := range costs {
		costs[i] = math.Inf(1)
	}
	costs[index(goal)] = 0
	for open := (&cellHeap{{goal, 0}}); open.Len() > 0; {
		e := heap.Pop(open).(queuedCell)
		if e.cost > costs[index(e.at)] {
			continue
		}
		for d, step := range eightWays {
			from, price := grid.Cell{X: e.at.X - step.X, Y: e.at.Y - step.Y}, t.cost(e.at)
			if t.cost(from) == grid.Wall {
				continue
			}
			if d >= 4 {
				if price *= math.Sqrt2; max(t.cost(grid.Cell{X: from.X, Y: e.at.Y}), t.cost(grid.Cell{X: e.at.X, Y: from.Y})) == grid.Wall {
					continue
				}
			}
			if i := index(from); e.cost+price < costs[i] {
				costs[i], next[i] = e.cost+price, uint8(d)
				heap.Push(open, queuedCell{from, costs[i]})
			}
		}
	}
	return func(c grid.Cell) float64 { return costs[index(c)] }, nil
}

type queuedCell struct {
	at   grid.Cell
	cost float64
}

type cellHeap []queuedCell

func (h cellHeap) Len() int           { return len(h) }
func (h cellHeap) Less(i, j int) bool { return h[i].cost < h[j].cost }
func (h cellHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *cellHeap) Push(e any)        { *h = append(*h, e.(queuedCell)) }

func (h *cellHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

const turnCost = 0.5

func moveUnit(route func(t terrain, g *grid.Grid, from, to grid.Cell) (result, error)) (result, error) {
	t := newTerrain(256, 0.2)
	g, err := t.grid()
	if err != nil {
		return result{}, err
	}
	return repeat(10, func(i int) (result, error) {
		return route(t, g, grid.Cell{X: 25 * i}, grid.Cell{X: t.side - 2 - 25*i, Y: t.side - 2})
	})
}

func unitByGrid(_ terrain, g *grid.Grid, from, to grid.Cell) (result, error) {
	g, err := g.For(grid.Unit{Size: 2, Turn: turnCost})
	if err != nil {
		return result{}, err
	}
	return sextantRouter(solver.AStar)(g)(from, to)
}

func unitByHand(t terrain, _ *grid.Grid, from, to grid.Cell) (result, error) {
	type pose struct {
		at      grid.Cell
		heading int // -1 before the first move
	}
	under := func(x, y int) float64 {
		return max(t.cost(grid.Cell{X: x, Y: y}), t.cost(grid.Cell{X: x + 1, Y: y}), t.cost(grid.Cell{X: x, Y: y + 1}), t.cost(grid.Cell{X: x + 1, Y: y + 1}))
	}
	return resultOf(solver.Solve(context.Background(), solver.Problem[pose]{
		Start: pose{from, -1},
		Goal:  func(p pose) bool { return p.at == to },
		Heuristic: func(p pose) float64 {
			dx, dy := math.Abs(float64(p.at.X-to.X)), math.Abs(float64(p.at.Y-to.Y))
			return max(dx, dy) + (math.Sqrt2-1)*min(dx, dy)
		},
		Successors: func(p pose, emit func(pose, float64)) {
			for d, step := range eightWays {
				x, y := p.at.X+step.X, p.at.Y+step.Y
				cost := under(x, y)
				if cost == grid.Wall || d >= 4 && max(under(x, p.at.Y), under(p.at.X, y)) == grid.Wall {
					continue
				}
				if d >= 4 {
					cost *= math.Sqrt2
				}
				if p.heading >= 0 && p.heading != d {
					cost += turnCost
				}
				emit(pose{grid.Cell{X: x, Y: y}, d}, cost)
			}
		},
	}, solver.Options{}))
}
