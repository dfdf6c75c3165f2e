// Package grid finds paths on two-dimensional maps.
//
// [Parse] reads a text maze, a grid of numbers, a Moving AI map or a PNG, and [New]
// makes a grid from a cost function. [Grid.Query] then gives a puzzle for package
// solver, with an admissible heuristic already chosen.
//
// For games, [Grid.Set] changes a cell, [Grid.Field] routes every cell to a goal at
// once, and [Grid.For] adapts the map to a unit that is large or pays for turning.
package grid

import (
	"fmt"
	"math"
	"slices"
	"sync"
)

// maxCells admits a map of 16,384 by 16,384.
const maxCells = 1 << 28

// Wall is the cost of a cell that cannot be entered. So is any greater cost,
// which is to say +Inf.
const Wall = math.MaxFloat64

// A Cell is a position. (0,0) is the top left.
type Cell struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// String returns "x,y".
func (c Cell) String() string { return fmt.Sprintf("%d,%d", c.X, c.Y) }

// Movement says which neighbours of a cell are one move away. The zero value
// is EightWay for a Moving AI map and FourWay for anything else.
type Movement int

// A diagonal move costs √2 times as much as a straight one.
const (
	FourWay    Movement = iota + 1
	EightWay            // a diagonal needs both cells beside it free
	CutCorners          // a diagonal needs one of them free
)

// A Grid is a map. It serves any number of queries at once, and only [Grid.Set]
// changes it.
type Grid struct {
	*terrainMap
	*layer         // where this grid's unit can stand
	turn   float64 // the cost of a change of heading
	readAs string  // describe, which every query would otherwise repeat
}

// A terrainMap is what a grid shares with those that [Grid.For] makes of it.
type terrainMap struct {
	cells   *layer // for a unit of one cell
	changes uint64 // how many Set has made

	mutex  sync.Mutex
	larger []*layer // for the other sizes asked for so far

	starts, goals []Cell
	reading       reading
}

// New returns a grid whose cells cost what the function says to enter: zero or
// more, or [Wall]. It calls the function once for each cell, and not again.
func New(width, height int, cost func(Cell) float64, movement Movement) (*Grid, error) {
	g, err := blank(width, height)
	if err != nil {
		return nil, err
	}
	g.costs = make([]float64, len(g.kinds))
	for y := range height {
		for x := range width {
			if err := g.setCost(Cell{x, y}, cost(Cell{x, y})); err != nil {
				return nil, err
			}
		}
	}
	return g.finish(movement, FourWay)
}

// Size returns the number of columns and of rows.
func (g *Grid) Size() (width, height int) { return g.width, g.height }

// Cost returns the cost of entering a cell by a straight move. It is [Wall] for
// a wall, outside the grid, and where the grid's [Unit] does not fit.
func (g *Grid) Cost(c Cell) float64 {
	if !g.contains(c) {
		return Wall
	}
	return min(g.cost(g.id(c)), Wall)
}

// Starts returns the cells that a text maze marks with S.
func (g *Grid) Starts() []Cell { return slices.Clone(g.starts) }

// Goals returns the cells that a text maze marks with G.
func (g *Grid) Goals() []Cell { return slices.Clone(g.goals) }

func checkSize(width, height int) error {
	if width < 1 || height < 1 {
		return fmt.Errorf("a grid of %d by %d has no cells", width, height)
	}
	if width > maxCells/height {
		return fmt.Errorf("a grid of %d by %d is over the limit of %d cells", width, height, maxCells)
	}
	return nil
}

func checkCost(cost float64) error {
	if cost < 0 || math.IsNaN(cost) {
		return fmt.Errorf("a cost must be zero or more, not %v", cost)
	}
	return nil
}

// blank returns a grid of walls.
func blank(width, height int) (*Grid, error) {
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	cells := newLayer(width, height, 1)
	return &Grid{terrainMap: &terrainMap{cells: cells}, layer: cells}, nil
}

func (g *Grid) setCost(c Cell, cost float64) error {
	if err := checkCost(cost); err != nil {
		return fmt.Errorf("cell %v: %w", c, err)
	}
	if id := g.id(c); cost < Wall {
		g.kinds[id], g.costs[id] = floorKind, cost
	}
	return nil
}

// finish derives what searches need from the cells.
func (g *Grid) finish(movement, usual Movement) (*Grid, error) {
	if movement < 0 || movement > CutCorners {
		return nil, fmt.Errorf("unknown movement %d", movement)
	}
	if g.movement = movement; movement == 0 {
		g.movement = usual
	}
	g.prepare()
	g.readAs = g.describe()
	return g, nil
}
