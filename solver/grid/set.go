package grid

import (
	"errors"
	"fmt"
)

// ErrChanged is the error of a search during which [Grid.Set] changed the grid.
var ErrChanged = errors.New("the grid was changed during the search; start a new one")

// Set changes the cost of entering a cell to zero or more, or to [Wall]. Water
// becomes ground. Only what lies near the cell is worked out again, and later
// searches give what they would on a new grid of the same cells. The change also
// reaches every grid that shares this one's cells through [Grid.For].
//
// A search that is under way, paused or in one of its own callbacks, ends in an
// error that matches [ErrChanged]. Giving a cell the cost that it has is no change.
//
// Set writes to the grid, so no other goroutine may be in a method of it or
// working on a search of it meanwhile. A [sync.RWMutex] is enough: hold it for
// writing around Set, and for reading around the rest. Paused searches need no
// lock until their next step. Nor do Size, Starts, Goals, the results of searches,
// and a [Field], which keeps the map as it was.
func (g *Grid) Set(c Cell, cost float64) error {
	if err := g.checkInside("cell", c); err != nil {
		return err
	}
	if err := checkCost(cost); err != nil {
		return fmt.Errorf("cell %v: %w", c, err)
	}
	id := g.id(c)
	if min(cost, Wall) == min(g.cells.cost(id), Wall) && g.cells.medium(id) != water {
		return nil
	}
	g.changes++
	g.cells.put(id, cost, ground)
	g.cells.update(box{c, c})
	for _, l := range g.larger {
		covering := l.clip(box{Cell{c.X - l.unit + 1, c.Y - l.unit + 1}, c})
		l.place(g.cells, covering)
		l.update(covering)
	}
	return nil
}

// watchChanges returns a function that gives ErrChanged after the next change.
func (m *terrainMap) watchChanges() func() error {
	seen := m.changes
	return func() error {
		if m.changes != seen {
			return ErrChanged
		}
		return nil
	}
}
