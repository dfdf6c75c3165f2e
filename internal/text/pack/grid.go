package pack

import (
	"slices"
	"strings"
)

// A Grid is the text of a level as rows of characters, which may differ in length.
type Grid [][]rune

// A Cell is a place in a Grid, from 0,0 at the top left.
type Cell struct{ X, Y int }

// Grid returns the level's characters.
func (l Level) Grid() (g Grid) {
	for _, row := range l.Rows() {
		g = append(g, []rune(row))
	}
	return g
}

// At returns the character in a cell.
func (g Grid) At(c Cell) rune { return g[c.Y][c.X] }

// With returns a copy of the grid with other characters in some cells.
func (g Grid) With(cells []Cell, chars []rune) Grid {
	changed := make(Grid, len(g))
	for y, row := range g {
		changed[y] = slices.Clone(row)
	}
	for i, c := range cells {
		changed[c.Y][c.X] = chars[i]
	}
	return changed
}

// Text returns the grid as a pack would give it, with no spaces at the ends of rows.
func (g Grid) Text() string {
	rows := make([]string, len(g))
	for y, row := range g {
		rows[y] = strings.TrimRight(string(row), " ")
	}
	return strings.Join(rows, "\n")
}

// Cells returns all the cells, in reading order.
func (g Grid) Cells() (cells []Cell) {
	for y, row := range g {
		for x := range row {
			cells = append(cells, Cell{x, y})
		}
	}
	return cells
}

func (g Grid) has(c Cell) bool { return c.Y >= 0 && c.Y < len(g) && c.X >= 0 && c.X < len(g[c.Y]) }

// Border parts the cells into the border and those inside it. The outside is all
// that lies beyond the rows, with the spaces that connect to it, and the border is
// what touches the outside. A level of one or two rows is all border.
func (g Grid) Border() (border, inside []Cell) {
	outside := map[Cell]bool{}
	isOutside := func(c Cell) bool { return outside[c] || !g.has(c) }
	sides := func(c Cell) []Cell { return []Cell{{c.X - 1, c.Y}, {c.X + 1, c.Y}, {c.X, c.Y - 1}, {c.X, c.Y + 1}} }
	corners := func(c Cell) []Cell {
		return []Cell{{c.X - 1, c.Y - 1}, {c.X + 1, c.Y - 1}, {c.X - 1, c.Y + 1}, {c.X + 1, c.Y + 1}}
	}
	for waiting := g.Cells(); len(waiting) > 0; waiting = waiting[1:] {
		if c := waiting[0]; !isOutside(c) && g.At(c) == ' ' && slices.ContainsFunc(sides(c), isOutside) {
			outside[c], waiting = true, append(waiting, sides(c)...)
		}
	}
	for _, c := range g.Cells() {
		switch {
		case outside[c]:
		case slices.ContainsFunc(sides(c), isOutside), g.isCornerWall(c, corners(c), isOutside):
			border = append(border, c)
		default:
			inside = append(inside, c)
		}
	}
	return border, inside
}

// isCornerWall reports whether a cell meets the outside at a corner, and goes on the
// wall that runs beside that corner. Many levels leave out the walls at outer corners,
// and what stands within such a corner is inside.
func (g Grid) isCornerWall(c Cell, corners []Cell, isOutside func(Cell) bool) bool {
	return slices.ContainsFunc(corners, func(corner Cell) bool {
		return isOutside(corner) && g.At(Cell{corner.X, c.Y}) == g.At(c)
	})
}

// Wall returns the commonest character of the border.
func (g Grid) Wall() rune {
	border, _ := g.Border()
	return commonest(g.Chars(border))
}

// Chars returns the characters in some cells.
func (g Grid) Chars(cells []Cell) (chars []rune) {
	for _, c := range cells {
		chars = append(chars, g.At(c))
	}
	return chars
}

// Floor returns the commonest character inside the borders of some levels that is
// neither one of the pieces nor the usual wall "#", or 0 if there is none.
func Floor(levels []Level, pieces string) rune {
	var chars []rune
	for _, l := range levels {
		g := l.Grid()
		_, inside := g.Border()
		chars = append(chars, g.Chars(inside)...)
	}
	return commonest(slices.DeleteFunc(chars, func(char rune) bool { return strings.ContainsRune(pieces+"#", char) }))
}

func commonest(chars []rune) (most rune) {
	counts := map[rune]int{}
	for _, char := range chars {
		if counts[char]++; counts[char] > counts[most] {
			most = char
		}
	}
	return most
}
