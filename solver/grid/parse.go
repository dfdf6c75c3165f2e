package grid

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sextant/sextant/internal/text/tabular"
)

const maxLegend = 200 // with the built-in symbols, a kind still fits a byte

// Options say how to read a map.
type Options struct {
	Movement Movement
	// Legend gives the cost of entering a cell, or [Wall], by its character. It
	// adds to the format's own characters and overrides them.
	Legend map[rune]float64
	// Cost, if not nil, is used instead of any legend. It is called once for
	// each character of the map, while parsing.
	Cost func(c Cell, symbol rune) float64
}

// Parse reads UTF-8 text as a Moving AI map if it has that header, and otherwise
// as a maze. An error gives the line at fault.
//
// In a maze # and █ are walls, a space or . is floor, S is a start, G is a goal,
// and a digit is the cost of entering that cell. Short rows end in walls.
//
// In a Moving AI map . G and S are ground, and @ O and T are walls. W is water,
// which can be crossed and left but not entered from ground.
func Parse(text string, options Options) (*Grid, error) {
	text, err := tabular.Text(text)
	if err != nil {
		return nil, err
	}
	if len(options.Legend) > maxLegend {
		return nil, fmt.Errorf("a legend can have at most %d characters", maxLegend)
	}
	if options.Legend != nil && options.Cost != nil {
		return nil, errors.New("give a legend or a cost function, not both")
	}
	first := strings.TrimSpace(text)
	if first == "" {
		return nil, tabular.Errorf(1, "the map is empty")
	}
	if i := strings.IndexAny(first, " \t"); i > 0 && slices.Contains([]string{"type", "height", "width"}, strings.ToLower(first[:min(i, 7)])) {
		return parseMovingAI(text, options)
	}
	return parseMaze(text, options)
}

func parseMaze(text string, options Options) (*Grid, error) {
	rows := strings.TrimLeft(text, "\n")
	line := 1 + len(text) - len(rows)
	rows = strings.TrimRight(rows, "\n")
	var width, height, widest int
	for row := range strings.SplitSeq(rows, "\n") {
		if n := utf8.RuneCountInString(row); n > width {
			width, widest = n, line+height
		}
		height++
	}
	// Padding short rows must not turn a small file into a huge grid.
	if width > max(1<<24, 16*min(len(rows), maxCells/16))/height && checkSize(width, height) == nil {
		return nil, tabular.Errorf(widest, "this row has %d cells, far more than the other %d rows", width, height-1)
	}
	g, err := blank(width, height)
	if err != nil {
		return nil, tabular.Errorf(widest, "%w", err)
	}
	symbols := []terrain{{'█', Wall, solid}}
	for _, symbol := range " \u00a0SG" {
		symbols = append(symbols, terrain{symbol, 1, ground})
	}
	for digit := range rune(10) {
		symbols = append(symbols, terrain{'0' + digit, float64(digit), ground})
	}
	p, err := newPainter(g, symbols, options, "# █ space . S G and digits")
	if err != nil {
		return nil, err
	}
	y := 0
	for row := range strings.SplitSeq(rows, "\n") {
		if row == "" && g.emptyLine == 0 {
			g.emptyLine = line + y
		}
		if err := p.paint(y, row); err != nil {
			return nil, tabular.Errorf(line+y, "%w", err)
		}
		p.findMarks(y, row)
		y++
	}
	return g.finish(options.Movement, FourWay)
}

func parseMovingAI(text string, options Options) (*Grid, error) {
	line := 0
	next := func() (string, bool) {
		for text != "" {
			var row string
			row, text, _ = strings.Cut(text, "\n")
			line++
			if strings.TrimSpace(row) != "" {
				return row, true
			}
		}
		return "", false
	}
	width, height, err := readHeader(next)
	if err == nil && width*height > len(text) && width*height > 1<<20 {
		err = fmt.Errorf("the header says %d by %d, but only %d bytes follow", width, height, len(text))
	}
	if err != nil {
		return nil, tabular.Errorf(line, "%w", err)
	}
	g, err := blank(width, height)
	if err != nil {
		return nil, err
	}
	p, err := newPainter(g, []terrain{
		{'G', 1, ground}, {'S', 1, ground}, {'W', 1, water}, {'@', Wall, solid}, {'O', Wall, solid}, {'T', Wall, solid},
	}, options, ". G S @ O T and W")
	if err != nil {
		return nil, err
	}
	for y := range height {
		row, ok := next()
		if !ok {
			return nil, tabular.Errorf(line, "the map ends after %d rows, but its height is %d", y, height)
		}
		if utf8.RuneCountInString(row) != width {
			row = strings.TrimSpace(row)
			if n := utf8.RuneCountInString(row); n != width {
				return nil, tabular.Errorf(line, "this row has %d cells, but the map's width is %d", n, width)
			}
		}
		if err := p.paint(y, row); err != nil {
			return nil, tabular.Errorf(line, "%w", err)
		}
	}
	if _, ok := next(); ok {
		return nil, tabular.Errorf(line, "there are more rows than the map's height of %d", height)
	}
	return g.finish(options.Movement, EightWay)
}

// readHeader reads a Moving AI map's lines up to "map".
func readHeader(next func() (string, bool)) (width, height int, err error) {
	for {
		row, ok := next()
		if !ok {
			return 0, 0, errors.New(`the header has no line "map"`)
		}
		words := strings.Fields(strings.ToLower(row[:min(len(row), 200)]))
		switch {
		case len(words) == 1 && words[0] == "map":
			if width == 0 || height == 0 {
				return 0, 0, errors.New(`"height" and "width" must come before "map"`)
			}
			return width, height, nil
		case len(words) == 2 && words[0] == "type":
			if words[1] != "octile" {
				return 0, 0, fmt.Errorf(`the type is %s, and only "octile" is known`, tabular.Quote(words[1]))
			}
		case len(words) == 2 && (words[0] == "width" || words[0] == "height"):
			n, err := strconv.Atoi(words[1])
			if n > maxCells {
				return 0, 0, fmt.Errorf("a %s of %s is over the limit of %d cells", words[0], words[1], maxCells)
			}
			if err != nil || n < 1 {
				return 0, 0, fmt.Errorf("the %s must be a whole number above zero, not %s", words[0], tabular.Quote(words[1]))
			}
			if words[0] == "width" {
				width = n
			} else {
				height = n
			}
			if err := checkSize(max(width, 1), max(height, 1)); err != nil {
				return 0, 0, err
			}
		default:
			return 0, 0, fmt.Errorf(`expected "type octile", "height H", "width W" or "map", not %s`, tabular.Quote(row))
		}
	}
}

// A painter turns rows of characters into cells.
type painter struct {
	*Grid
	ascii  [utf8.RuneSelf]int16 // kinds, or -1
	others map[rune]uint8
	costOf func(Cell, rune) float64
	known  string // the format's characters, for messages
}

func newPainter(g *Grid, symbols []terrain, options Options, known string) (*painter, error) {
	p := &painter{Grid: g, others: map[rune]uint8{}, costOf: options.Cost, known: known}
	for _, symbol := range slices.Sorted(maps.Keys(options.Legend)) {
		t := terrain{symbol, options.Legend[symbol], ground}
		if err := checkCost(t.cost); err != nil {
			return nil, fmt.Errorf("legend for %q: %w", symbol, err)
		}
		if t.cost >= Wall {
			t.medium = solid
		}
		symbols = append(symbols, t)
	}
	for i := range p.ascii {
		p.ascii[i] = -1
	}
	for kind, t := range g.terrains[:firstKind+copy(g.terrains[firstKind:], symbols)] {
		if 0 <= t.symbol && t.symbol < utf8.RuneSelf {
			p.ascii[t.symbol] = int16(kind)
		} else {
			p.others[t.symbol] = uint8(kind)
		}
	}
	if p.costOf != nil {
		g.costs = make([]float64, len(g.kinds))
	}
	return p, nil
}

func (p *painter) paint(y int, row string) error {
	kinds := p.kinds[y*p.width:][:p.width]
	x := 0
	for _, symbol := range row {
		if p.costOf != nil {
			if err := p.setCost(Cell{x, y}, p.costOf(Cell{x, y}, symbol)); err != nil {
				return err
			}
		} else if symbol < utf8.RuneSelf && p.ascii[symbol] >= 0 {
			kinds[x] = uint8(p.ascii[symbol])
		} else if kind, ok := p.others[symbol]; ok {
			kinds[x] = kind
		} else {
			return fmt.Errorf("unknown character %q in column %d; without a legend this map can have %s", symbol, x+1, p.known)
		}
		x++
	}
	return nil
}

// findMarks notes the starts and goals of a painted row. A legend that makes
// walls of these letters takes their meaning away.
func (p *painter) findMarks(y int, row string) {
	if !strings.ContainsAny(row, "SG") {
		return
	}
	c := Cell{0, y}
	for _, symbol := range row {
		switch {
		case p.medium(p.id(c)) == solid:
		case symbol == 'S':
			p.starts = append(p.starts, c)
		case symbol == 'G':
			p.goals = append(p.goals, c)
		}
		c.X++
	}
}
