package grid

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/tabular"
)

// The kinds of a text maze for spaces that may not be meant as floor.
const (
	marginKind   = firstKind + iota // outside the least rectangle that holds all else
	trailingKind                    // inside it, with only spaces to the right
)

const (
	mazeSymbols  = "# █ space . S G and digits"
	noBreakSpace = "\u00a0" // as a maze copied from a web page has
)

func mazeTerrains(options Options) []terrain {
	symbols := []terrain{{' ', 1, ground}, {' ', 1, ground}, {'█', Wall, solid}, {'0', options.zeroCost(), ground}}
	for _, symbol := range " SG" + noBreakSpace {
		symbols = append(symbols, terrain{symbol, 1, ground})
	}
	for _, digit := range digits[1:] {
		symbols = append(symbols, terrain{digit, float64(digit - '0'), ground})
	}
	return symbols
}

func parseMaze(text string, options Options) (*Grid, error) {
	line := 1 + len(text) - len(strings.TrimLeft(text, "\n"))
	text = strings.Trim(text, "\n")
	var width, height, widest int
	for row := range strings.SplitSeq(text, "\n") {
		if n := utf8.RuneCountInString(row); n > width {
			width, widest = n, line+height
		}
		height++
	}
	// Padding short rows must not turn a small file into a huge grid.
	if width > max(1<<24, 16*min(len(text), maxCells/16))/height && checkSize(width, height) == nil {
		return nil, tabular.Errorf(widest, "this row has %d cells, far more than the other %d rows", width, height-1)
	}
	g, err := blank(width, height)
	if err != nil {
		return nil, tabular.Errorf(widest, "%w", err)
	}
	p, err := newCellReader(g, mazeTerrains(options), options, mazeSymbols)
	if err != nil {
		return nil, err
	}
	rows := strings.Split(text, "\n")
	g.reading.firstLine = line
	if y := slices.Index(rows, ""); y >= 0 {
		g.reading.emptyLine = line + y
	}
	for y, row := range rows {
		if err := p.readRow(y, row); err != nil {
			if options.Cost != nil {
				return nil, tabular.Errorf(line+y, "%w", err)
			}
			return nil, tabular.Errorf(line+y, "%w%s", err, unknownAdvice(y))
		}
		if strings.ContainsAny(row, "SG") {
			for x, symbol := range []rune(row) {
				p.mark(Cell{x, y}, symbol)
			}
		}
	}
	used := p.describeSymbols("a text maze")
	if options.Cost == nil {
		p.doubtMaze(text, rows, used)
	}
	if options.Trim == Yes || options.Trim == 0 && options.Cost == nil && !options.defines(" ") {
		p.findPadding(rows)
	}
	return g.finish(options.Movement, FourWay)
}

// unknownAdvice ends the error for a cell in row y that means nothing.
func unknownAdvice(y int) string {
	if y == 0 {
		return "; walls= names other walls, and header=true skips a first line"
	}
	return "; walls= names other walls"
}

// doubtMaze warns where a maze looks as if it were meant to be read another way.
func (p *cellReader) doubtMaze(text string, rows []string, used []terrain) {
	r := &p.reading
	if p.Header != No {
		p.doubtNumberLines(rows)
	}
	if gap := r.emptyLine - r.firstLine; r.emptyLine > 0 && len(p.starts) > 1 && p.starts[0].Y < gap && gap < p.starts[len(p.starts)-1].Y {
		r.warn("line %d is empty and has a start on each side, but the file was read as one maze; give each maze a file, or choose a start with from=", r.emptyLine)
	}
	if p.Split == 0 && !p.defines(" ") && len(rows) > 1 && (inColumns(rows[1:], spacedCells) || inColumns(rows, shortWords) && strings.ContainsAny(text, digits+".")) {
		r.warn("there are spaces between all the columns, and they were read as floor; if they only part the cells, pass split=true")
	}
	var numbers []float64
	var walls, floor bool
	for _, t := range used {
		if strings.ContainsRune(digits, t.symbol) {
			numbers = append(numbers, t.cost)
		}
		floor = floor || t.symbol == '.' || t.symbol == ' ' && slices.ContainsFunc(rows, hasInnerSpace)
		walls = walls || t.medium == solid && strings.ContainsRune(text, t.symbol)
	}
	r.doubtCosts("digits", numbers, walls, floor, p.Options)
}

// doubtNumberLines warns of a first or last line of numbers that is unlike the other rows,
// such as the size or the ends that a programming contest gives.
func (p *cellReader) doubtNumberLines(lines []string) {
	numeric := func(line string) bool { return strings.TrimSpace(line) != "" && strings.Trim(line, digits+" ") == "" }
	if len(lines) < 2 || !numeric(lines[0]) && !numeric(lines[len(lines)-1]) {
		return
	}
	widths, width, costs := map[int]int{}, 0, false // width is the commonest
	for _, line := range lines[1:] {
		n := utf8.RuneCountInString(strings.TrimRight(line, " "))
		if widths[n]++; widths[n] > widths[width] || widths[n] == widths[width] && n > width {
			width = n
		}
		costs = costs || !numeric(line) && strings.ContainsAny(line, digits)
	}
	drawn := slices.ContainsFunc(lines, func(line string) bool { return strings.ContainsAny(line, "#█.") })
	unlike := func(line string) bool {
		words := strings.Fields(line)
		return numeric(line) && (len(strings.TrimRight(line, " ")) != width ||
			len(words) > 1 && drawn && !costs || len(words) == 2 && givesSize(words, width, len(lines)-1))
	}
	switch r := &p.reading; {
	case unlike(lines[0]) && p.Header == 0:
		r.warn("line %d looks like the size of the maze, but was read as its first row; pass header=true to skip it", r.firstLine)
	case unlike(lines[0]), unlike(lines[len(lines)-1]) && drawn:
		line := r.firstLine
		if !unlike(lines[0]) {
			line += len(lines) - 1
		}
		r.warn("line %d holds only numbers, and is unlike the other rows; delete it if it is no row, or pass header=false to confirm", line)
	}
}

// inColumns reports whether the rows that are not blank have one number of cells, from
// three up. For a row that is not divided into cells, count returns -1.
func inColumns(rows []string, count func(row string) int) bool {
	columns := 0
	for _, row := range rows {
		n := count(row)
		if n < 0 || n > 0 && columns > 0 && n != columns {
			return false
		}
		columns = max(columns, n)
	}
	return columns >= 3
}

// shortWords counts the words of a row, if each is a number or one character.
func shortWords(row string) (n int) {
	for word := range strings.FieldsSeq(row) {
		if n++; utf8.RuneCountInString(word) > 1 && strings.Trim(word, digits) != "" {
			return -1
		}
	}
	return n
}

// spacedCells counts the characters of a row, if every other one is a space.
func spacedCells(row string) (n int) {
	for _, symbol := range strings.TrimSpace(row) {
		if n++; (symbol == ' ') != (n%2 == 0) {
			return -1
		}
	}
	return n
}

func hasInnerSpace(row string) bool { return strings.Contains(strings.TrimSpace(row), " ") }

// givesSize reports whether some words are the width and the height in either order,
// or the height alone.
func givesSize(words []string, width, height int) bool {
	w, h := strconv.Itoa(width), strconv.Itoa(height)
	return slices.Equal(words, []string{w, h}) || slices.Equal(words, []string{h, w}) || slices.Equal(words, []string{h})
}

// findPadding finds the spaces that nobody can see in an editor, and makes walls of
// them or marks them for pathWarnings.
func (p *cellReader) findPadding(rows []string) {
	spaces := " "
	if !p.defines(noBreakSpace) {
		spaces += noBreakSpace
	}
	drawn := box{Cell{p.width, p.height}, Cell{-1, -1}}
	for y, row := range rows {
		if visible := strings.TrimRight(row, spaces); visible != "" {
			end := utf8.RuneCountInString(visible)
			indent := end - utf8.RuneCountInString(strings.TrimLeft(visible, spaces))
			drawn = drawn.with(Cell{indent, y}).with(Cell{end - 1, y})
		}
	}
	for y, row := range rows {
		if !strings.ContainsAny(row, spaces) {
			continue
		}
		p.reading.padding = "leading or trailing spaces"
		end := utf8.RuneCountInString(strings.TrimRight(row, spaces))
		for x := range utf8.RuneCountInString(row) {
			switch id := core.ID(y*p.width + x); {
			case drawn.min.X <= x && x < end:
			case p.Trim == Yes:
				p.kinds[id] = wallKind
			case drawn.with(Cell{x, y}) != drawn:
				p.kinds[id] = marginKind
			default:
				p.kinds[id] = trailingKind
			}
		}
	}
}
