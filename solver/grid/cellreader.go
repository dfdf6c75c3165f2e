package grid

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A cellReader turns characters into cells.
type cellReader struct {
	*Grid
	Options
	ascii  [utf8.RuneSelf]int16 // kinds, or -1
	others map[rune]uint8
	known  string // the format's characters, for messages
}

func newCellReader(g *Grid, symbols []terrain, options Options, known string) (*cellReader, error) {
	p := &cellReader{Grid: g, Options: options, others: map[rune]uint8{}, known: known}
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
	for _, symbol := range options.wallSymbols() {
		symbols = append(symbols, terrain{symbol, Wall, solid})
	}
	for i := range p.ascii {
		p.ascii[i] = -1
	}
	g.defined += copy(g.terrains[firstKind:], symbols)
	for kind, t := range g.terrains[:g.defined] {
		if 0 <= t.symbol && t.symbol < utf8.RuneSelf {
			p.ascii[t.symbol] = int16(kind)
		} else {
			p.others[t.symbol] = uint8(kind)
		}
	}
	if options.Cost != nil {
		g.costs = make([]float64, len(g.kinds))
	}
	return p, nil
}

// wallWords returns the items of Walls. A separator alone stands for itself.
func (o Options) wallWords() []string {
	if strings.EqualFold(o.Walls, "none") {
		return nil
	}
	if len(o.Walls) == 1 {
		return []string{o.Walls}
	}
	return strings.FieldsFunc(o.Walls, func(r rune) bool { return r == ',' || r == ' ' })
}

func (o Options) wallSymbols() string { return strings.Join(o.wallWords(), "") }

// defines reports whether the options give any of some characters a meaning.
func (o Options) defines(symbols string) bool {
	return strings.ContainsAny(o.wallSymbols(), symbols) || strings.ContainsFunc(symbols, func(r rune) bool {
		_, ok := o.Legend[r]
		return ok
	})
}

// zeroCost is what the number 0 costs. Where other numbers are walls, it marks floor.
func (o Options) zeroCost() float64 {
	if strings.ContainsAny(o.wallSymbols(), digits) {
		return 1
	}
	return 0
}

const digits = "0123456789"

func (p *cellReader) kind(symbol rune) (kind uint8, known bool) {
	if symbol < utf8.RuneSelf {
		return uint8(p.ascii[symbol]), p.ascii[symbol] >= 0
	}
	kind, known = p.others[symbol]
	return kind, known
}

func (p *cellReader) readRow(y int, row string) error {
	kinds := p.kinds[y*p.width:][:p.width]
	x := 0
	for _, symbol := range row {
		if p.Options.Cost != nil {
			if err := p.setCost(Cell{x, y}, p.Options.Cost(Cell{x, y}, symbol)); err != nil {
				return err
			}
		} else if kind, ok := p.kind(symbol); ok {
			kinds[x] = kind
		} else {
			return fmt.Errorf("unknown character %q in column %d; without a legend this map can have %s", symbol, x+1, p.known)
		}
		x++
	}
	return nil
}

// mark notes a cell if it is a start or a goal. A legend that makes walls
// of these letters takes their meaning away.
func (p *cellReader) mark(c Cell, symbol rune) {
	switch {
	case p.medium(p.id(c)) == solid:
	case symbol == 'S':
		p.starts = append(p.starts, c)
	case symbol == 'G':
		p.goals = append(p.goals, c)
	}
}

// used returns the terrains that cells have.
func (p *cellReader) used() (terrains []terrain) {
	var used [256]bool
	for _, kind := range p.kinds {
		used[kind] = true
	}
	for kind, t := range p.terrains[:p.defined] {
		if used[kind] {
			terrains = append(terrains, t)
		}
	}
	return terrains
}

// describeSymbols notes how a map of characters was read, and returns its terrains.
func (p *cellReader) describeSymbols(format string) []terrain {
	p.reading.format = format
	if p.Options.Cost != nil {
		p.reading.meanings = []string{"a function gives the costs"}
		return nil
	}
	used := p.used()
	var walls []string
	var costs, named bool
	for _, t := range used {
		if t.medium == solid {
			walls = append(walls, nameOf(t.symbol))
			named = named || strings.ContainsRune(p.wallSymbols(), t.symbol)
		} else if strings.ContainsRune(digits, t.symbol) && t.cost == float64(t.symbol-'0') && (t.cost != 1 || p.Walls == "") {
			costs = true
		}
	}
	p.reading.noteWalls(walls, named, p.Options)
	if p.zeroCost() == 1 && slices.Contains(used, terrain{'0', 1, ground}) {
		p.reading.note("0 is floor")
	}
	if costs {
		p.reading.note("digits are costs")
	}
	return used
}

func nameOf(symbol rune) string {
	if symbol == ' ' || !strconv.IsGraphic(symbol) {
		return strconv.QuoteRune(symbol)
	}
	return string(symbol)
}
