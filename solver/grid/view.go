package grid

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/view"
)

// The most that a picture in text shows: around one cell, and of a whole route.
var (
	showSize  = Cell{61, 21}
	routeSize = Cell{160, 100}
)

var directionNames = [8]string{"up", "right", "down", "left", "up-right", "down-right", "down-left", "up-left"}

// moveNames gives the names for each set of moves, so that naming the steps of
// a path allocates nothing.
var moveNames = sync.OnceValue(func() *[256][]string {
	var table [256][]string
	for moves := range table {
		for d, name := range directionNames {
			if directions(moves).has(d) {
				table[moves] = append(table[moves], name)
			}
		}
	}
	return &table
})

func (r *rules) label(s core.State) string {
	cell, heading := r.split(s.(core.ID))
	if heading == noHeading {
		return r.cell(cell).String()
	}
	return r.cell(cell).String() + " facing " + directionNames[heading]
}

func (r *rules) view() view.View {
	names := moveNames()
	return view.View{
		Label:        r.label,
		Value:        func(s core.State) any { return r.stateCell(s) },
		Moves:        func(_ *limit.Env, s core.State) ([]string, error) { return names[r.moves[r.cellOf(s.(core.ID))]], nil },
		Show:         r.show,
		Summary:      r.summary,
		ReadAs:       r.readAs,
		Warnings:     r.warnings,
		PathWarnings: r.pathWarnings,
		Unsolvable: func() string {
			if r.reading.emptyLine == 0 {
				return ""
			}
			return fmt.Sprintf("line %d of the maze is empty, which makes it a wall", r.reading.emptyLine)
		},
		Grid: &view.Grid{
			Width:  r.width,
			Height: r.height,
			Cell:   func(id core.ID) (x, y int) { c := r.cell(r.cellOf(id)); return c.X, c.Y },
			Cost:   func(x, y int) float64 { return r.cells.cost(r.id(Cell{x, y})) },
		},
	}
}

// show draws the surroundings of the unit, whose cells are marked with @.
func (r *rules) show(_ *limit.Env, s core.State) (string, error) {
	c, marks := r.stateCell(s), map[core.ID]rune{}
	covered := box{c, Cell{c.X + r.unit - 1, c.Y + r.unit - 1}}
	for c := range covered.cells {
		marks[r.id(c)] = '@'
	}
	return r.picture(covered, showSize, marks), nil
}

// summary draws a route with *, or nothing if it would not fit a screen.
func (r *rules) summary(_ *limit.Env, path []core.State, _ []string) (string, error) {
	if len(path) == 0 {
		return "", nil
	}
	cells := make([]Cell, len(path))
	for i, s := range path {
		cells[i] = r.stateCell(s)
	}
	b := enclose(cells, 1, nil)[0]
	if b.max.X-b.min.X >= routeSize.X || b.max.Y-b.min.Y >= routeSize.Y {
		return "", nil
	}
	marks := map[core.ID]rune{}
	for _, c := range cells {
		if !r.Goal(r.id(c)) {
			marks[r.id(c)] = '*'
		}
	}
	marks[r.id(cells[0])] = 'S'
	size := Cell{r.width, r.height}
	if size.X > routeSize.X || size.Y > routeSize.Y {
		const margin = 3
		size = Cell{b.max.X - b.min.X + 1 + 2*margin, b.max.Y - b.min.Y + 1 + 2*margin}
	}
	return r.picture(b, size, marks), nil
}

// picture draws as much of the grid as fits in size, centred on focus.
func (r *rules) picture(focus box, size Cell, marks map[core.ID]rune) string {
	w, h := min(size.X, r.width), min(size.Y, r.height)
	x0 := max(min((focus.min.X+focus.max.X+1-w)/2, r.width-w), 0)
	y0 := max(min((focus.min.Y+focus.max.Y+1-h)/2, r.height-h), 0)
	var b strings.Builder
	for y := y0; y < y0+h; y++ {
		for x := x0; x < x0+w; x++ {
			id := r.id(Cell{x, y})
			if mark, ok := marks[id]; ok {
				b.WriteRune(mark)
			} else {
				b.WriteRune(r.symbol(id))
			}
		}
		b.WriteByte('\n')
	}
	if w < r.width || h < r.height {
		fmt.Fprintf(&b, "(cells %v to %v)", Cell{x0, y0}, Cell{x0 + w - 1, y0 + h - 1})
	}
	return strings.TrimSuffix(b.String(), "\n")
}

// symbol is the map's own character for a cell, unless a picture would give it
// another meaning.
func (r *rules) symbol(id core.ID) rune {
	t := r.cells.terrains[r.cells.kinds[id]]
	switch cost := r.cells.cost(id); {
	case r.Goal(id):
		return 'G'
	case (r.cells.costs != nil || t.symbol == 0) && cost > 1 && cost < Wall:
		return '0' + rune(min(cost, 9))
	case t.symbol == 'S' && len(r.starts) == 0:
		return ',' // a Moving AI swamp
	case unicode.IsGraphic(t.symbol) && !strings.ContainsRune("@*SG", t.symbol):
		return t.symbol
	case t.medium == solid:
		return '#'
	}
	return '.'
}
