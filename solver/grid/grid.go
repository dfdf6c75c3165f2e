// Package grid finds paths on two-dimensional maps.
//
// [Parse] reads a text maze or a Moving AI map, and [New] makes a grid from a
// cost function. [Grid.Query] then gives a puzzle for package solver, with an
// admissible heuristic already chosen.
package grid

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/sextant/sextant/internal/core"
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

// A Grid is a map. It never changes, and serves any number of queries at once.
type Grid struct {
	width, height int
	movement      Movement

	kinds    []uint8 // for each cell, row by row, an index into terrains
	terrains [256]terrain
	costs    []float64 // for each cell, if a function gave them
	least    float64   // of any cell
	uniform  bool      // every open cell costs least

	starts, goals []Cell
	emptyLine     int // of the text, the first within a maze

	moves      []directions // the legal ones from each cell
	covered    *[9][256]directions
	offsets    [8]core.ID
	reciprocal uint64 // of width, to divide by multiplying
	stops      *stops // nil unless jump point search applies
	scratch    core.Scratch
}

type terrain struct {
	symbol rune
	cost   float64
	medium medium
}

// A medium is what a cell is made of. Ground can be entered from water, but not
// water from ground.
type medium uint8

const (
	solid medium = iota
	ground
	water
)

// The kinds that every grid has. A cell that nothing was said about is a wall.
const (
	wallKind = iota
	floorKind
	firstKind
)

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
// a wall and outside the grid.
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
	g := &Grid{width: width, height: height, kinds: make([]uint8, width*height)}
	g.terrains[wallKind] = terrain{'#', Wall, solid}
	g.terrains[floorKind] = terrain{'.', 1, ground}
	g.reciprocal = math.MaxUint64/(2*uint64(width)) + 1
	return g, nil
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
	g.findLeast()
	g.findMoves()
	if g.refuseJumps() == nil {
		g.stops = newStops(g)
	}
	return g, nil
}

func (g *Grid) findLeast() {
	least, most := Wall, 0.0
	if g.costs != nil {
		for id, kind := range g.kinds {
			if kind != wallKind {
				least, most = min(least, g.costs[id]), max(most, g.costs[id])
			}
		}
	} else {
		var used [256]bool
		for _, kind := range g.kinds {
			used[kind] = true
		}
		for kind, t := range g.terrains {
			if used[kind] && t.medium != solid {
				least, most = min(least, t.cost), max(most, t.cost)
			}
		}
	}
	g.least, g.uniform = least, least == most
}

func (g *Grid) contains(c Cell) bool {
	return 0 <= c.X && c.X < g.width && 0 <= c.Y && c.Y < g.height
}

func (g *Grid) id(c Cell) core.ID { return core.ID(c.Y*g.width + c.X) }

func (g *Grid) cell(id core.ID) Cell {
	// Both sides are doubled so that the reciprocal of 1 fits.
	y, _ := bits.Mul64(g.reciprocal, 2*uint64(id))
	return Cell{int(id) - int(y)*g.width, int(y)}
}

func (g *Grid) medium(id core.ID) medium { return g.terrains[g.kinds[id]].medium }

// cost is +Inf for a wall.
func (g *Grid) cost(id core.ID) float64 {
	switch t := &g.terrains[g.kinds[id]]; {
	case t.medium == solid:
		return math.Inf(1)
	case g.costs != nil:
		return g.costs[id]
	default:
		return t.cost
	}
}
