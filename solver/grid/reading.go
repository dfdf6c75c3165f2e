package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/tabular"
)

// A reading is what Parse made of a file, for the user to check.
type reading struct {
	format   string // empty for a grid from New
	meanings []string
	warnings []string

	// Of a text maze:
	firstLine int // that holds row 0
	emptyLine int // the first within it, or 0

	padding string // what any cells of marginKind and trailingKind are
}

const (
	columnNumbersWarning = "line %d looks like the numbers of the columns, but was read as the first row; pass header=true to skip it"
	rowNumbersWarning    = "the first column looks like the numbers of the rows, but was read as cells; delete it, or pass header=false if it is right"
)

// Warnings returns the signs that [Parse] may not have read the file as it was
// meant. Each names the option that reads it the other way. A clean file has none.
func (g *Grid) Warnings() []string { return slices.Clone(g.reading.warnings) }

func (r *reading) note(format string, args ...any) {
	r.meanings = append(r.meanings, fmt.Sprintf(format, args...))
}

func (r *reading) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// noteWalls takes the walls that the map has, and whether Options.Walls named any of them.
func (r *reading) noteWalls(walls []string, named bool, o Options) {
	slices.Sort(walls)
	switch walls = slices.Compact(walls); len(walls) {
	case 0:
		r.note("nothing is a wall")
	case 1:
		r.note("%s is a wall", walls[0])
	default:
		r.note("%s are walls", strings.Join(walls, " "))
	}
	if !named && len(o.wallWords()) > 0 {
		r.warn("walls=%s names nothing that the map has", tabular.Quote(o.Walls))
	}
}

// doubtCosts warns if the numbers of a map look like codes for wall and floor rather
// than costs. It is told whether the map has other characters for those.
func (r *reading) doubtCosts(what string, numbers []float64, walls, floor bool, o Options) {
	if o.Walls != "" || o.defines(digits) || len(numbers) == 0 {
		return
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	var likely float64
	switch last := numbers[len(numbers)-1]; {
	case len(numbers) == 1 && last == 1 && floor && !walls:
		likely = 1 // as a cost it would be the same as the floor
	case len(numbers) == 1 && last == 0 && floor && !walls:
		r.warn("%s are read as costs, so 0 is free to enter; pass walls=0 if it is a wall, or walls=none if it is a cost", what)
		return
	case len(numbers) == 1 || numbers[0] != 0 || walls && floor:
		return
	case numbers[1] == 1 && (len(numbers) == 2 || len(numbers) <= 4 && !walls):
		likely = 1 // any others mark such things as the start
	case len(numbers) <= 3 && !walls:
		likely = last
	default:
		return
	}
	r.warn("%s are read as costs, so %v is no wall; pass walls=%[2]v if it is one, walls=0 if 0 is, or walls=none if they are costs", what, likely)
}

// String says on one line how the map was read, and how it is walked.
func (g *Grid) String() string { return g.readAs }

func (g *Grid) describe() string {
	what := cmp.Or(g.reading.format, "a grid")
	parts := append([]string{fmt.Sprintf("%s, %d wide and %d high", what, g.width, g.height)}, g.reading.meanings...)
	parts = append(parts, [...]string{FourWay: "moves go four ways", EightWay: "moves go eight ways", CutCorners: "moves go eight ways and cut corners"}[g.movement])
	if g.unit > 1 {
		parts = append(parts, fmt.Sprintf("the unit is %d by %[1]d", g.unit))
	}
	if g.turn > 0 {
		parts = append(parts, fmt.Sprintf("a turn costs %v", g.turn))
	}
	return strings.Join(parts, "; ")
}

// warnings adds to the file's the first goal that is left out for being a wall.
func (r *rules) warnings() []string {
	all := slices.Clone(r.reading.warnings)
	if r.checkAnyOpen(r.to) != nil {
		return all
	}
	for _, c := range r.to {
		if err := r.checkOpen("goal", c); err != nil {
			return append(all, err.Error()+", so only the other goals can be reached")
		}
	}
	return all
}

// pathWarnings warns of a path through cells that may only pad the file.
func (r *rules) pathWarnings(path []core.State) []string {
	if r.reading.padding == "" || len(path) == 0 {
		return nil
	}
	kind := func(c Cell) uint8 { return r.cells.kinds[r.id(c)] }
	ends := []Cell{r.stateCell(path[0]), r.stateCell(path[len(path)-1])}
	for _, s := range path {
		corner := r.stateCell(s)
		for c := range (box{corner, Cell{corner.X + r.unit - 1, corner.Y + r.unit - 1}}).cells {
			// A start or a goal among trailing spaces makes them a way in or out.
			meant := func(end Cell) bool { return end.Y == c.Y && kind(end) == trailingKind }
			if kind(c) == marginKind || kind(c) == trailingKind && !slices.ContainsFunc(ends, meant) {
				place := c.String()
				if r.reading.firstLine > 0 {
					place += fmt.Sprint(" on line ", r.reading.firstLine+c.Y)
				}
				return []string{fmt.Sprintf("the path runs through %s, first at %s; "+
					"pass trim=true to make walls of them, or trim=false if they are floor", r.reading.padding, place)}
			}
		}
	}
	return nil
}
