package grid

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// A Field is the cheapest way from every cell to the nearest of some goals, for a
// crowd to follow. It never changes, not even with its grid, and is safe for
// concurrent use.
type Field struct {
	width, height int
	costs         []float64
	next          []directions // the first move, or none
}

// Field works out the way from every cell to the nearest goal, in one search that
// runs backward from the goals. It takes 9 bytes a cell. The goals are as for
// [Grid.Query]. If ctx ends first, the error matches ctx's.
func (g *Grid) Field(ctx context.Context, goals ...Cell) (*Field, error) {
	if g.turn > 0 {
		return nil, fmt.Errorf("a field has one way from each cell, so it cannot charge for turning: %w", errors.ErrUnsupported)
	}
	if err := g.checkGoals(goals); err != nil {
		return nil, err
	}
	if err := g.checkAnyOpen(goals); err != nil {
		return nil, err
	}
	meter := limit.NewMeter(limit.Limits{})
	defer meter.Stop()
	if err := meter.Start(ctx); err != nil {
		return nil, err
	}
	f := &Field{g.width, g.height, make([]float64, len(g.kinds)), make([]directions, len(g.kinds))}
	for i := range f.costs {
		f.costs[i] = math.Inf(1)
	}
	open := newRadixQueue(g.layer)
	for _, c := range goals {
		if id := g.id(c); g.medium(id) != solid && f.costs[id] != 0 {
			f.costs[id] = 0
			open.push(id, 0)
		}
	}
	for batch := open.take(); len(batch) > 0; batch = open.take() {
		if err := meter.Poll(); err != nil {
			return nil, err
		}
		if err := f.relax(g.layer, batch, open); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// relax is the step of Dijkstra's algorithm: it offers the way through each of some
// cells to their neighbours.
func (f *Field) relax(g *layer, batch []queued, open *radixQueue) error {
	costs, next := f.costs, f.next
	for _, e := range batch {
		if e.cost != costs[e.id] {
			continue // a cheaper way has been found since
		}
		entering := g.cost(e.id)
		via := [2]float64{e.cost + entering, e.cost + float64(entering*diagonalLength)} // straight and diagonal
		for from := g.sources(e.id); from != 0; from &= from - 1 {
			d := from.first()
			if id, cost := e.id+g.offsets[d], via[d>>2]; cost < costs[id] {
				costs[id], next[id] = cost, 1<<opposite(d)
				open.push(id, cost)
			} else if cost > Wall && costs[id] > Wall {
				return core.ErrOverflow
			}
		}
	}
	return nil
}

// Cost returns the cost of the way from a cell to the nearest goal. It is +Inf
// where there is none, as from a wall or outside the grid.
func (f *Field) Cost(c Cell) float64 {
	if !f.contains(c) {
		return math.Inf(1)
	}
	return f.costs[c.Y*f.width+c.X]
}

// Next returns the cell to move to from c. At a goal, and where there is no way to
// one, it returns c and false.
func (f *Field) Next(c Cell) (Cell, bool) {
	if !f.contains(c) || f.next[c.Y*f.width+c.X] == 0 {
		return c, false
	}
	step := steps[f.next[c.Y*f.width+c.X].first()]
	return Cell{c.X + step.X, c.Y + step.Y}, true
}

func (f *Field) contains(c Cell) bool { return uint(c.X) < uint(f.width) && uint(c.Y) < uint(f.height) }

// A radixQueue is a radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990) that gives
// out cells in batches. Costs that are less apart than the cheapest move need no
// order, for neither can improve the other. So where it can, it counts costs in
// cheapest moves, rounded down, and a whole ring of the search has one key.
type radixQueue struct {
	scale   float64 // from a cost to a key, or 0 to use the cost's own bits
	last    uint64  // the key last taken
	buckets [65][]queued
	taken   []queued
}

type queued struct {
	cost float64
	id   core.ID
}

func newRadixQueue(g *layer) *radixQueue {
	if dearest := 2 * g.most * float64(len(g.kinds)); dearest/g.least < 1<<52 && 1/g.least < Wall {
		return &radixQueue{scale: 1 / g.least}
	}
	return new(radixQueue)
}

func (q *radixQueue) key(cost float64) uint64 {
	if q.scale == 0 {
		return math.Float64bits(cost)
	}
	return uint64(int64(cost * q.scale))
}

// push files a cell by the highest bit in which its key differs from the last.
func (q *radixQueue) push(id core.ID, cost float64) {
	bucket := &q.buckets[bits.Len64(q.key(cost)^q.last)]
	*bucket = append(*bucket, queued{cost, id})
}

// take removes the cells with the least key, which are good until the next call.
func (q *radixQueue) take() []queued {
	for i := 1; len(q.buckets[0]) == 0 && i < len(q.buckets); i++ {
		lowest := q.buckets[i]
		if len(lowest) == 0 {
			continue
		}
		least := uint64(math.MaxUint64)
		for _, e := range lowest {
			least = min(least, math.Float64bits(e.cost))
		}
		q.last, q.buckets[i] = q.key(math.Float64frombits(least)), lowest[:0]
		for _, e := range lowest {
			q.push(e.id, e.cost)
		}
	}
	q.taken, q.buckets[0] = q.buckets[0], q.taken[:0]
	return q.taken
}
