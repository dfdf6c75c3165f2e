package grid

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sextant/sextant/internal/core"
)

// A layer is a map as it is for one size of unit, with what searches derive from
// it. Its cells are the places of the unit's top left.
type layer struct {
	width, height int
	unit          int
	movement      Movement
	wallAdvice    string // ends the error for a start or a goal that is a wall

	kinds    []uint8 // for each cell, row by row, an index into terrains
	terrains [256]terrain
	defined  int       // how many terrains there are
	costs    []float64 // for each cell, if the terrains do not give them
	hasWater bool      // if not, every move can be undone

	spans       []span  // of each blockSize cells, so that a change rescans only its own
	least, most float64 // of any open cell
	short       float64 // what a diagonal move adds to the least cost of a straight one
	uniform     bool    // every open cell costs least

	moves      []directions // the legal ones from each cell
	covered    *[9][256]directions
	offsets    [8]core.ID
	reciprocal uint64 // of width, to divide by multiplying
	stops      *stops // nil without diagonal moves

	scratch, turnScratch core.Scratch
}

type terrain struct {
	symbol rune // 0 for one that no character stands for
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
	waterKind
	firstKind
)

const blockSize = 1024

// A span is the least and the greatest cost of some open cells.
type span struct{ least, most float64 }

var noSpan = span{Wall, 0}

func newLayer(width, height, unit int) *layer {
	g := &layer{width: width, height: height, unit: unit, kinds: make([]uint8, width*height), defined: firstKind}
	g.terrains[wallKind] = terrain{'#', Wall, solid}
	g.terrains[floorKind] = terrain{'.', 1, ground}
	g.terrains[waterKind] = terrain{0, 1, water}
	g.reciprocal = math.MaxUint64/(2*uint64(width)) + 1
	return g
}

// put gives a cell a cost and a medium, and updates nothing that depends on them.
func (g *layer) put(id core.ID, cost float64, m medium) {
	if cost >= Wall {
		g.kinds[id] = wallKind
		return
	}
	if g.costs == nil {
		for kind := range g.defined {
			if t := &g.terrains[kind]; t.cost == cost && t.medium == m {
				g.kinds[id] = uint8(kind)
				return
			}
		}
		if g.defined < len(g.terrains) {
			g.terrains[g.defined], g.kinds[id] = terrain{0, cost, m}, uint8(g.defined)
			g.defined++
			return
		}
		g.costs = make([]float64, len(g.kinds))
		for i, kind := range g.kinds {
			g.costs[i] = g.terrains[kind].cost
		}
	}
	if g.kinds[id], g.costs[id] = floorKind, cost; m == water {
		g.kinds[id] = waterKind
	}
}

// prepare derives what searches need from the cells.
func (g *layer) prepare() {
	g.spans = make([]span, (len(g.kinds)+blockSize-1)/blockSize)
	for block := range g.spans {
		g.spans[block] = g.measure(block)
	}
	g.findLeast()
	for kind, t := range g.terrains[:g.defined] {
		g.hasWater = g.hasWater || t.medium == water && slices.Contains(g.kinds, uint8(kind))
	}
	g.findMoves()
	if g.movement != FourWay {
		g.stops = newStops(g)
	}
}

// update is prepare after a change to the cells of a box.
func (g *layer) update(changed box) {
	measured, moved := -1, false
	for c := range changed.cells {
		if block := int(g.id(c)) / blockSize; block != measured {
			s := g.measure(block)
			moved = moved || s != g.spans[block]
			g.spans[block], measured = s, block
		}
	}
	if moved {
		g.findLeast()
	}
	for c := range g.clip(box{Cell{changed.min.X - 1, changed.min.Y - 1}, Cell{changed.max.X + 1, changed.max.Y + 1}}).cells {
		if moves := g.movesFrom(c); moves != g.moves[g.id(c)] {
			if g.moves[g.id(c)] = moves; g.stops != nil {
				g.stops.update(g, c)
			}
		}
	}
}

func (g *layer) measure(block int) span {
	s, first := noSpan, block*blockSize
	include := func(cost float64) {
		if cost < s.least {
			s.least = cost
		}
		if cost > s.most {
			s.most = cost
		}
	}
	kinds := g.kinds[first:min(first+blockSize, len(g.kinds))]
	if g.costs != nil {
		for i, kind := range kinds {
			if g.terrains[kind].medium != solid {
				include(g.costs[first+i])
			}
		}
		return s
	}
	var used [256]bool
	for _, kind := range kinds {
		used[kind] = true
	}
	for kind, t := range g.terrains[:g.defined] {
		if used[kind] && t.medium != solid {
			include(t.cost)
		}
	}
	return s
}

func (g *layer) findLeast() {
	all := noSpan
	for _, s := range g.spans {
		all = span{min(all.least, s.least), max(all.most, s.most)}
	}
	g.least, g.most, g.uniform = all.least, all.most, all.least == all.most
	if g.short = g.least; g.movement != FourWay {
		g.short = g.least * (diagonalLength - 1)
	}
}

func (g *layer) contains(c Cell) bool {
	return 0 <= c.X && c.X < g.width && 0 <= c.Y && c.Y < g.height
}

// clip returns the part of a box that is inside the grid.
func (g *layer) clip(b box) box {
	return box{Cell{max(b.min.X, 0), max(b.min.Y, 0)}, Cell{min(b.max.X, g.width-1), min(b.max.Y, g.height-1)}}
}

func (g *layer) id(c Cell) core.ID { return core.ID(c.Y*g.width + c.X) }

func (g *layer) cell(id core.ID) Cell {
	// Both sides are doubled so that the reciprocal of 1 fits.
	y, _ := bits.Mul64(g.reciprocal, 2*uint64(id))
	return Cell{int(id) - int(y)*g.width, int(y)}
}

func (g *layer) medium(id core.ID) medium { return g.terrains[g.kinds[id]].medium }

// cost is +Inf for a wall.
func (g *layer) cost(id core.ID) float64 {
	switch t := &g.terrains[g.kinds[id]]; {
	case t.medium == solid:
		return math.Inf(1)
	case g.costs != nil:
		return g.costs[id]
	default:
		return t.cost
	}
}
