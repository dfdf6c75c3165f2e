package grid

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver"
)

// Query returns the puzzle of getting from one cell to the nearest of some
// others. It is an error for any of them to be a wall or outside the grid.
// For several starts, see [solver.From].
func (g *Grid) Query(from Cell, to ...Cell) (solver.Puzzle[Cell], error) {
	if err := g.checkOpen("start", from); err != nil {
		return nil, err
	}
	if len(to) == 0 {
		return nil, errors.New("a query needs a goal")
	}
	r := &rules{Grid: g}
	for _, c := range to {
		if err := g.checkOpen("goal", c); err != nil {
			return nil, err
		}
		r.targets = append(r.targets, g.id(c))
	}
	slices.Sort(r.targets)
	r.targets = slices.Compact(r.targets)
	r.boxes = enclose(slices.Clone(to), maxBoxes, nil)
	switch g.movement {
	case FourWay:
		r.long, r.short = g.least, g.least
	default:
		r.long, r.short = g.least, g.least*(diagonalLength-1)
	}
	return query{r, g.id(from)}, nil
}

func (g *Grid) checkOpen(role string, c Cell) error {
	if !g.contains(c) {
		return fmt.Errorf("the %s %v is outside the grid, which runs from 0,0 to %v", role, c, Cell{g.width - 1, g.height - 1})
	}
	if g.medium(g.id(c)) == solid {
		return fmt.Errorf("the %s %v is a wall (cells are x,y from 0,0 at the top left)", role, c)
	}
	return nil
}

type query struct {
	*rules
	start core.ID
}

// Model makes a query a solver.Puzzle.
func (q query) Model() core.Typed[Cell] {
	goals := make([]core.State, len(q.targets))
	for i, id := range q.targets {
		goals[i] = id
	}
	return core.Typed[Cell]{
		Model: core.Model{
			Starts:          []core.State{q.start},
			Goals:           goals,
			HasHeuristic:    true,
			HasPredecessors: true,
			Dense:           &core.Dense{Size: len(q.kinds), Rules: q.rules, Jumps: q.jumps, Scratch: &q.scratch},
			View:            q.view(),
		},
		In: func(c Cell) (core.State, error) {
			if err := q.checkOpen("cell", c); err != nil {
				return nil, err
			}
			return q.id(c), nil
		},
		Out: q.stateCell,
	}
}

// rules are a grid and the goals of one query.
type rules struct {
	*Grid
	targets []core.ID // sorted
	boxes   []box     // that hold the targets between them

	long, short float64 // the least cost of a cell along the longer and the shorter axis
}

func (r *rules) Goal(id core.ID) bool {
	if len(r.targets) == 1 {
		return id == r.targets[0]
	}
	_, found := slices.BinarySearch(r.targets, id)
	return found
}

// Heuristic is the Manhattan or octile distance to the nearest box, as if every
// cell were of the cheapest kind.
func (r *rules) Heuristic(id core.ID) float64 {
	c := r.cell(id)
	best := math.Inf(1)
	for i := range r.boxes {
		b := &r.boxes[i]
		dx, dy := max(b.min.X-c.X, c.X-b.max.X, 0), max(b.min.Y-c.Y, c.Y-b.max.Y, 0)
		// The conversions forbid fused multiply-add, which would break ties
		// differently from one processor to another.
		if h := float64(float64(max(dx, dy))*r.long) + float64(float64(min(dx, dy))*r.short); h < best {
			best = h
		}
	}
	return best
}

// maxBoxes bounds the work of an estimate. Up to this many goals have a box each.
const maxBoxes = 32

type box struct{ min, max Cell }

func (b box) with(c Cell) box {
	return box{Cell{min(b.min.X, c.X), min(b.min.Y, c.Y)}, Cell{max(b.max.X, c.X), max(b.max.Y, c.Y)}}
}

// enclose appends at most n boxes that hold the cells, which it reorders.
func enclose(cells []Cell, n int, boxes []box) []box {
	b := box{cells[0], cells[0]}
	for _, c := range cells {
		b = b.with(c)
	}
	if n == 1 || b.min == b.max {
		return append(boxes, b)
	}
	if b.max.X-b.min.X > b.max.Y-b.min.Y {
		slices.SortFunc(cells, func(a, b Cell) int { return cmp.Compare(a.X, b.X) })
	} else {
		slices.SortFunc(cells, func(a, b Cell) int { return cmp.Compare(a.Y, b.Y) })
	}
	half := len(cells) / 2
	return enclose(cells[half:], n/2, enclose(cells[:half], n/2, boxes))
}
