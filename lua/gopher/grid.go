package gopher

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/sextant/sextant/lua/internal/fields"
	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

// gridField is where the metatable of a grid's table keeps the puzzle, so that Lua's
// references alone decide how long it lives.
const gridField = "__sextant_grid"

func newGrid(c call) lua.LValue {
	spec := c.CheckTable(1)
	c.check(fields.CheckNames(value{c, spec}, fields.Grid))
	query, starts, err := fields.NewGrid(value{c, spec}, gridHost{})
	c.check(err)
	for _, start := range starts {
		_, err := query.Model().In(start)
		c.check(err)
	}
	holder := c.NewUserData()
	holder.Value = puzzle[grid.Cell]{
		Puzzle: solver.From(query, starts...), toLua: call.fromCell, fromLua: call.cell,
		key: func(_ call, cell grid.Cell) grid.Cell { return cell },
	}
	table, meta := c.CreateTable(0, len(fields.Native)), c.CreateTable(0, 1)
	for _, name := range fields.Native {
		table.RawSetString(name, spec.RawGetString(name))
	}
	meta.RawSetString(gridField, holder)
	table.Metatable = meta
	return table
}

// grid returns the puzzle of a table that newGrid made.
func (c call) grid(table *lua.LTable) (p puzzle[grid.Cell], ok bool) {
	if meta, has := table.Metatable.(*lua.LTable); has {
		if holder, has := meta.RawGetString(gridField).(*lua.LUserData); has {
			c.checkNames(table, fields.Native)
			p, ok = holder.Value.(puzzle[grid.Cell])
		}
	}
	return p, ok
}

func (c call) cell(v lua.LValue) grid.Cell {
	cell, err := fields.CellOf(value{c, v})
	if err != nil {
		c.fail("%v", err)
	}
	return cell
}

func (c call) fromCell(cell grid.Cell) lua.LValue {
	table := c.CreateTable(0, 2)
	table.RawSetString("x", lua.LNumber(cell.X))
	table.RawSetString("y", lua.LNumber(cell.Y))
	return table
}

// A gridHost has no budget to charge, and no cache.
type gridHost struct{}

func (gridHost) Hold(int64) {}

func (gridHost) Parse(text string, options grid.Options, _ int64) (*grid.Grid, error) {
	g, err := grid.Parse(text, options)
	if err != nil {
		return nil, fmt.Errorf("map: %w", err)
	}
	return g, nil
}
