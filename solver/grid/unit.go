package grid

import (
	"fmt"

	"github.com/sextant/sextant/internal/core"
)

const (
	maxUnit = 64
	// maxTurnCells keeps a state for each cell and heading within what a search can number.
	maxTurnCells = 1 << 26
)

// A Unit is the thing that moves. The zero value covers one cell and turns freely.
type Unit struct {
	// Size is the side of the square that it covers, up to 64 cells. Its position is
	// its top left cell. It can stand where it covers no wall, and a move costs as
	// much as the dearest cell that it then covers. It is in water if any of them is.
	Size int
	// Turn is added to the cost of a move whose direction differs from that of the
	// move before, by whatever angle. The first move is no turn.
	//
	// A search then tells states apart by their heading too, though it reports only
	// their cells. A Cell that is passed in, as to [solver.From], [solver.Moves] or
	// [solver.Search.Lookup], means the unit there before its first move. Jump point
	// search and [Grid.Field] refuse a unit that pays for turning.
	Turn float64
}

// For returns the same map for another unit. The two grids share their cells, so
// [Grid.Set] on either changes both. The first call for each Size goes over the
// whole map, and later ones cost nothing.
func (g *Grid) For(u Unit) (*Grid, error) {
	switch {
	case u.Size < 0 || u.Size > maxUnit:
		return nil, fmt.Errorf("the size of a unit must be from 1 to %d cells, not %d", maxUnit, u.Size)
	case !(u.Turn >= 0 && u.Turn < Wall):
		return nil, fmt.Errorf("the cost of a turn must be finite and zero or more, not %v", u.Turn)
	case u.Turn > 0 && g.width*g.height > maxTurnCells:
		return nil, fmt.Errorf("with a cost for turning a grid can have at most %d cells, and this one is %d by %d", maxTurnCells, g.width, g.height)
	}
	other := &Grid{terrainMap: g.terrainMap, layer: g.layerFor(u.Size), turn: u.Turn}
	other.readAs = other.describe()
	return other, nil
}

func (m *terrainMap) layerFor(unit int) *layer {
	if unit <= 1 {
		return m.cells
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, l := range m.larger {
		if l.unit == unit {
			return l
		}
	}
	l := newLayer(m.cells.width, m.cells.height, unit)
	l.movement, l.hasWater = m.cells.movement, m.cells.hasWater
	l.place(m.cells, box{max: Cell{l.width - 1, l.height - 1}})
	l.prepare()
	m.larger = append(m.larger, l)
	return l
}

// place works out what the unit would cover at each cell of a box.
func (g *layer) place(cells *layer, b box) {
	// A footprint is the worst of some cells. One that holds a wall costs +Inf.
	type footprint struct {
		cost   float64
		medium medium
	}
	worse := func(a, b footprint) footprint { return footprint{max(a.cost, b.cost), max(a.medium, b.medium)} }
	b.max = Cell{min(b.max.X, g.width-g.unit), min(b.max.Y, g.height-g.unit)}
	if b.max.X < b.min.X {
		return
	}
	columns := make([]footprint, b.max.X-b.min.X+g.unit)
	for y := b.min.Y; y <= b.max.Y; y++ {
		clear(columns)
		for dy := range g.unit {
			first := g.id(Cell{b.min.X, y + dy})
			for i := range columns {
				id := first + core.ID(i)
				columns[i] = worse(columns[i], footprint{cells.cost(id), cells.medium(id)})
			}
		}
		for i := range b.max.X - b.min.X + 1 {
			var all footprint
			for _, column := range columns[i:][:g.unit] {
				all = worse(all, column)
			}
			g.put(g.id(Cell{b.min.X + i, y}), all.cost, all.medium)
		}
	}
}
