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
// others. It is an error for any of them to be outside the grid, and for the start
// or every goal to be a wall. For several starts, see [solver.From].
//
// The puzzle can be kept: each search of it sees the grid as it is then.
func (g *Grid) Query(from Cell, to ...Cell) (solver.Puzzle[Cell], error) {
	puzzle, err := g.Toward(from, to...)
	if err == nil {
		err = g.checkAnyOpen(to)
	}
	if err != nil {
		return nil, err
	}
	return puzzle, nil
}

// Toward is [Grid.Query] for goals that may all be walls, as when a player clicks
// on one. With [solver.Options.Partial] a search then gives the path to the nearest
// cell that can be reached, and without it the error that Query would. There may
// also be no goals at all, for [solver.To] to give one.
func (g *Grid) Toward(from Cell, to ...Cell) (solver.Puzzle[Cell], error) {
	if err := g.checkOpen("start", from); err != nil {
		return nil, err
	}
	if err := g.checkGoals(to); err != nil {
		return nil, err
	}
	r := &rules{Grid: *g, from: from, to: slices.Clone(to)}
	for _, c := range to {
		r.targets = append(r.targets, g.id(c))
	}
	slices.Sort(r.targets)
	r.targets = slices.Compact(r.targets)
	if len(to) > 0 {
		r.boxes = enclose(slices.Clone(to), maxBoxes, nil)
	}
	if g.turn > 0 {
		return newTurning(r), nil
	}
	return r, nil
}

func (g *layer) checkInside(role string, c Cell) error {
	if !g.contains(c) {
		return fmt.Errorf("the %s %v is outside the grid, which runs from 0,0 to %v", role, c, Cell{g.width - 1, g.height - 1})
	}
	return nil
}

func (g *layer) checkOpen(role string, c Cell) error {
	switch err := g.checkInside(role, c); {
	case err != nil || g.medium(g.id(c)) != solid:
		return err
	case g.unit > 1:
		return fmt.Errorf("a unit of %d by %[1]d does not fit with its top left at the %s %v", g.unit, role, c)
	}
	return fmt.Errorf("the %s %v is a wall (cells are x,y from 0,0 at the top left)%s", role, c, g.wallAdvice)
}

func (g *layer) checkGoals(goals []Cell) error {
	for _, c := range goals {
		if err := g.checkInside("goal", c); err != nil {
			return err
		}
	}
	return nil
}

func (g *layer) checkAnyOpen(goals []Cell) error {
	if len(goals) == 0 {
		return errors.New("a query needs a goal")
	}
	if slices.ContainsFunc(goals, func(c Cell) bool { return g.medium(g.id(c)) != solid }) {
		return nil
	}
	return g.checkOpen("goal", goals[0])
}

// rules are a grid and the ends of one query.
type rules struct {
	Grid
	numbering
	from    Cell
	to      []Cell    // the goals, as given
	targets []core.ID // the same, sorted
	boxes   []box     // that hold the targets between them
}

// Model makes the rules a solver.Puzzle.
func (r *rules) Model() core.Typed[Cell] {
	m := core.Typed[Cell]{
		Model: core.Model{
			Starts:          []core.State{r.join(r.id(r.from), noHeading)},
			Goals:           make([]core.State, len(r.targets)),
			HasHeuristic:    true,
			HasPredecessors: true,
			Dense:           &core.Dense{Size: len(r.kinds), Rules: r, Jumps: r.jumps, Begin: r.begin, Distance: r.remoteness, Scratch: &r.scratch},
			View:            r.view(),
		},
		In: func(c Cell) (core.State, error) {
			if err := r.checkOpen("cell", c); err != nil {
				return nil, err
			}
			return r.join(r.id(c), noHeading), nil
		},
		Out: r.stateCell,
	}
	for i, id := range r.targets {
		m.Goals[i] = id
	}
	return m
}

// begin is core.Dense's Begin.
func (r *rules) begin(m *core.Model, partial bool) (changed func() error, err error) {
	for _, s := range m.Starts {
		if err := r.checkOpen("start", r.stateCell(s)); err != nil {
			return nil, err
		}
	}
	switch err := r.checkAnyOpen(r.to); {
	case m.Target != nil:
	case len(r.to) == 0:
		return nil, errors.New("there is no goal; mark one with G in a text maze, or pass to=x,y")
	case err != nil && !partial:
		return nil, err
	}
	return r.watchChanges(), nil
}

func (r *rules) stateCell(s core.State) Cell { return r.cell(r.cellOf(s.(core.ID))) }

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
		if h := r.distance(dx, dy); h < best {
			best = h
		}
	}
	return best
}

// remoteness is the length of the way from a state to the nearest goal, if nothing
// stood between.
func (r *rules) remoteness(state core.ID) float64 {
	c, short, best := r.cell(r.cellOf(state)), 1.0, math.Inf(1)
	if r.movement != FourWay {
		short = diagonalLength - 1
	}
	for _, goal := range r.to {
		dx, dy := max(goal.X-c.X, c.X-goal.X), max(goal.Y-c.Y, c.Y-goal.Y)
		best = min(best, float64(max(dx, dy))+float64(float64(min(dx, dy))*short))
	}
	return best
}

// distance is the least that it can cost to cross so many columns and rows.
func (g *layer) distance(dx, dy int) float64 {
	// The conversions forbid fused multiply-add, which would break ties
	// differently from one processor to another.
	return float64(float64(max(dx, dy))*g.least) + float64(float64(min(dx, dy))*g.short)
}

// maxBoxes bounds the work of an estimate. Up to this many goals have a box each.
const maxBoxes = 32

type box struct{ min, max Cell }

func (b box) with(c Cell) box {
	return box{Cell{min(b.min.X, c.X), min(b.min.Y, c.Y)}, Cell{max(b.max.X, c.X), max(b.max.Y, c.Y)}}
}

// cells yields the cells of a box, row by row.
func (b box) cells(yield func(Cell) bool) {
	for y := b.min.Y; y <= b.max.Y; y++ {
		for x := b.min.X; x <= b.max.X; x++ {
			if !yield(Cell{x, y}) {
				return
			}
		}
	}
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
