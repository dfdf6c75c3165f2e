package grid

import (
	"slices"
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

// paddingTerrains come first among those of a map, as marginKind and trailingKind.
func paddingTerrains() []terrain { return []terrain{{' ', 1, ground}, {' ', 1, ground}} }

func mazeTerrains(options Options) []terrain {
	symbols := append(paddingTerrains(), terrain{'█', Wall, solid}, terrain{'0', options.zeroCost(), ground})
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

// withoutSpacing leaves only the cells of a spaced drawing.
func withoutSpacing(text string) string {
	indent := strings.IndexFunc(text, func(r rune) bool { return r != ' ' && r != '\n' })
	indent -= strings.LastIndexByte(text[:indent], '\n') + 1
	column := 0
	return strings.Map(func(symbol rune) rune {
		if column++; symbol == '\n' {
			column = 0
		} else if column%2 == indent%2 {
			return -1
		}
		return symbol
	}, text)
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
