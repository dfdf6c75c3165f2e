package grid

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/tabular"
)

// A layout says which rows and columns of a table are the map.
type layout struct {
	skip          int // rows, empty ones included
	left          int // columns
	width, height int
	// sparse says that empty cells are floor. If not, empty rows are no rows.
	sparse   bool
	labelled bool // a row above the map names its columns
}

// layOut finds the map among the titles, labels and empty cells around it.
func (t table) layOut(o Options) (l layout, err error) {
	var sample [][]string
	for _, cells := range t.rows() {
		if sample = append(sample, cells); len(sample) == sampleRows {
			break
		}
		sample[len(sample)-1] = slices.Clone(cells)
	}
	usual := 0
	for _, cells := range sample {
		if filled, numeric, single := t.census(cells); filled == numeric+single {
			usual = max(usual, filled)
		}
	}
	l.labelled = o.Header == Yes
	for i, cells := range sample {
		filled, _, _ := t.census(cells)
		if filled == 0 {
			continue
		}
		corner := i+2 < len(sample) && cells[0] == "" && filled == usual-1 && sample[i+1][0] != "" &&
			(counts(cells[1:]) || cells[1] == "A") && counts([]string{sample[i+1][0], sample[i+2][0]})
		if o.Header == No || !corner && !t.isCaption(cells, usual) {
			break
		}
		l.skip, l.labelled = i+1, filled > 1 && filled >= usual-1
	}
	if l.skip < len(sample) && o.Header != No {
		size := slices.DeleteFunc(slices.Clone(sample[l.skip]), func(cell string) bool { return cell == "" })
		rest := layout{skip: l.skip + 1}
		if len(size) <= 2 && t.measure(&rest) == nil && !rest.sparse && rest.width != len(size) && givesSize(size, rest.width, rest.height) {
			return rest, nil
		}
	}
	if err := t.measure(&l); err != nil {
		return l, err
	}
	if l.labelled && l.width > 1 && counts(t.firstColumn(l)) {
		l.left, l.width = l.left+1, l.width-1
	}
	return l, nil
}

// counts reports whether some cells are 0, 1, 2 and so on, or the same from 1.
func counts(cells []string) bool {
	if len(cells) < 2 || cells[0] != "0" && cells[0] != "1" {
		return false
	}
	for i, cell := range cells {
		if cell != strconv.Itoa(i+int(cells[0][0]-'0')) {
			return false
		}
	}
	return true
}

// measure fills in the size of what follows the rows to skip.
func (t table) measure(l *layout) error {
	type extent struct{ line, first, end, cells int }
	var widest, shortest extent
	var row, all, filled int
	l.left = math.MaxInt
	for line, cells := range t.rows() {
		if row++; row <= l.skip {
			continue
		}
		all++
		e := extent{line, slices.IndexFunc(cells, isFilled), len(cells), len(cells)}
		if e.first < 0 {
			continue
		}
		for cells[e.end-1] == "" {
			e.end--
		}
		l.sparse = l.sparse || slices.Contains(cells[e.first:e.end], "") || filled > 0 && (e.first != l.left || e.end != widest.end)
		l.left = min(l.left, e.first)
		if e.end > widest.end {
			widest = e
		}
		if filled++; filled == 1 || e.cells < shortest.cells {
			shortest = e
		}
	}
	if filled == 0 {
		return tabular.Errorf(1, "the map is empty")
	}
	if shortest.cells < widest.end {
		return tabular.Errorf(shortest.line, "this row has %s, but line %d has %d; if each character is a cell, pass split=false",
			tabular.Plural(shortest.cells, "cell"), widest.line, widest.end)
	}
	if l.width, l.height = widest.end-l.left, filled; l.sparse {
		l.left, l.width, l.height = 0, shortest.cells, all
	}
	// Empty rows may be short, and must not turn a small file into a huge grid.
	if l.width > max(1<<24, 2*len(t.text))/l.height {
		return tabular.Errorf(widest.line, "this row has %d cells, far more than the other %d rows", l.width, l.height-1)
	}
	return nil
}

// mapRows yields each row of the map, with its y. An empty row may be short.
func (t table) mapRows(l layout) iter.Seq2[int, tabular.Row] {
	return func(yield func(int, tabular.Row) bool) {
		row, y := 0, 0
		for line, cells := range t.rows() {
			if row++; row <= l.skip || !l.sparse && !slices.ContainsFunc(cells, isFilled) {
				continue
			}
			if !yield(y, tabular.Row{Line: line, Cells: cells[l.left:min(l.left+l.width, len(cells))]}) {
				return
			}
			y++
		}
	}
}

func (t table) firstColumn(l layout) (column []string) {
	for _, row := range t.mapRows(l) {
		column = append(column, row.Cells[0])
	}
	return column
}

func isFilled(cell string) bool { return cell != "" }

// A tableReader turns the cells of a table into those of a grid.
type tableReader struct {
	*cellReader
	table
	wallNumbers []float64
	zero        float64

	// What the map has turned out to hold:
	walls     []string
	wallsSeen []float64        // those that are numbers
	named     bool             // one of them is in Options.Walls
	numbers   []float64        // the first few different ones that are not walls
	greatest  tabular.Greatest // of all those
	floor     bool             // a character for floor
	empty     error            // about the first empty cell
	// The greatest number outside row 0, and outside column 0.
	belowTop, besideLeft float64
}

func (t table) parse(o Options) (*Grid, error) {
	l, err := t.layOut(o)
	if err != nil {
		return nil, err
	}
	g, err := blank(l.width, l.height)
	if err != nil {
		return nil, tabular.Errorf(1, "%w", err)
	}
	p := &tableReader{table: t, zero: o.zeroCost()}
	symbols := o
	symbols.Walls = ""
	for _, word := range o.wallWords() {
		if n, err := tabular.Point.Number(word); err == nil {
			p.wallNumbers = append(p.wallNumbers, n)
		} else {
			symbols.Walls += word
		}
	}
	if p.cellReader, err = newCellReader(g, mazeTerrains(o), symbols, mazeSymbols); err != nil {
		return nil, err
	}
	p.Options = o
	var top, left []string
	drawn := 0 // rows, less the empty ones at the end
	for y, row := range t.mapRows(l) {
		if y == 0 {
			top, g.reading.firstLine = slices.Clone(row.Cells), row.Line
		}
		if len(left) < sampleRows {
			left = append(left, row.Cells[0])
		}
		if slices.ContainsFunc(row.Cells, isFilled) {
			drawn = y + 1
		}
		for x := range l.width {
			if err := p.readCell(Cell{x, y}, row); err != nil {
				return nil, tabular.Errorf(row.Line, "column %d: %w", l.left+x+1, err)
			}
		}
	}
	if p.empty != nil && (p.floor || len(p.numbers) > 0) {
		return nil, p.empty
	}
	for id := drawn * l.width; id < l.height*l.width && (o.Trim == Yes || o.Trim == 0 && !o.defines(" ")); id++ {
		if p.kinds[id], g.reading.padding = marginKind, "empty rows"; o.Trim == Yes {
			p.kinds[id] = wallKind
		}
	}
	p.describeTable(l, top, left)
	return g.finish(o.Movement, FourWay)
}

func (p *tableReader) readCell(c Cell, row tabular.Row) error {
	id, cell := p.id(c), row.Cell(c.X)
	if cell == "" {
		if p.empty == nil {
			p.empty = tabular.Errorf(row.Line, "cell %v is empty, though others have a cost; fill it in", c)
		}
		p.put(id, 1, ground)
		return nil
	}
	symbol, size := utf8.DecodeRuneInString(cell)
	if size < len(cell) || '0' <= symbol && symbol <= '9' {
		n, err := p.number(cell)
		if errors.Is(err, tabular.ErrAmbiguous) {
			return fmt.Errorf("%w; write it with another number of decimals, or without the separator", err)
		} else if err != nil {
			return fmt.Errorf("%w%s", err, unknownAdvice(c.Y))
		}
		return p.readNumber(id, c, n)
	}
	kind, known := p.kind(symbol)
	if !known {
		return fmt.Errorf("unknown character %q; without a legend a cell can be a number, # █ . S or G%s", symbol, unknownAdvice(c.Y))
	}
	if t := p.terrains[kind]; t.medium == solid {
		p.foundWall(nameOf(symbol), strings.ContainsRune(p.Walls, symbol))
	}
	if p.kinds[id] = kind; p.costs != nil {
		p.costs[id] = p.terrains[kind].cost
	}
	p.floor = p.floor || symbol == '.'
	p.mark(c, symbol)
	return nil
}

func (p *tableReader) readNumber(id core.ID, c Cell, n float64) error {
	if c.Y > 0 && n > p.belowTop {
		p.belowTop = n
	}
	if c.X > 0 && n > p.besideLeft {
		p.besideLeft = n
	}
	cost, named := n, slices.Contains(p.wallNumbers, n)
	if n == 0 {
		cost = p.zero
	}
	if len(p.Legend) > 0 && 0 <= n && n <= 9 && n == math.Trunc(n) {
		if given, ok := p.Legend['0'+rune(n)]; ok {
			cost = given
		}
	}
	switch {
	case named || cost >= Wall:
		if !slices.Contains(p.wallsSeen, n) {
			p.wallsSeen = append(p.wallsSeen, n)
			p.foundWall(fmt.Sprint(n), named)
		}
		return nil
	case n < 0:
		return fmt.Errorf("a cost must be zero or more, not %v; if that marks a wall, pass walls=%[1]v", n)
	}
	if len(p.numbers) < 10 && !slices.Contains(p.numbers, n) {
		p.numbers = append(p.numbers, n)
	}
	p.greatest.Add(cost)
	p.put(id, cost, ground)
	return nil
}

func (p *tableReader) foundWall(name string, named bool) {
	if p.named = p.named || named; !slices.Contains(p.walls, name) {
		p.walls = append(p.walls, name)
	}
}

// describeTable notes how the table was read. It takes its first row, and the beginning
// of its first column.
func (p *tableReader) describeTable(l layout, top, left []string) {
	r := &p.reading
	r.format = "cells parted by " + map[rune]string{',': "commas", ';': "semicolons", '\t': "tabs", ' ': "spaces"}[p.delimiter]
	if l.skip > 0 {
		r.note("row 0 is line %d", r.firstLine)
	}
	if l.left > 0 {
		r.note("column 0 is the file's column %d", l.left+1)
	}
	r.noteWalls(p.walls, p.named, p.Options)
	if p.empty != nil {
		r.note("empty cells are floor")
	}
	costs := p.numbers
	if p.zero == 1 && slices.Contains(costs, 0) {
		r.note("0 is floor")
		costs = slices.DeleteFunc(slices.Clone(costs), func(n float64) bool { return n == 0 })
	}
	if len(costs) > 0 {
		r.note("numbers are costs")
	}
	if p.floor {
		p.greatest.Add(1)
	}
	if sentinel := p.greatest.Sentinel(); sentinel != "" && p.Walls == "" && len(p.walls) == 0 && !p.defines(digits) {
		r.warn("numbers are read as costs, so %s is no wall; pass walls=%[1]s if it is one, or walls=none if it is a cost", sentinel)
	} else {
		r.doubtCosts("numbers", p.numbers, len(p.walls) > 0, p.floor, p.Options)
	}
	if len(costs) == 1 && costs[0] > 1 && !p.floor && slices.Contains(p.wallsSeen, 0) {
		r.warn("numbers are read as costs, so a step onto the floor costs %v; write 1 for the floor to count steps", costs[0])
	}
	if p.Split == 0 && p.Walls == "" && len(p.starts)+len(p.goals) > 0 && p.couldBeTextMaze() {
		r.warn("the spaces were read as parting the cells; pass split=false if they are floor, or split=true to confirm")
	}
	// Labels run higher than anything in the map, which a slope of costs would not.
	if p.Header == 0 && l.width > 2 && l.height > 1 && counts(top) && p.belowTop < float64(l.width-1) {
		r.warn(columnNumbersWarning, r.firstLine)
	}
	if p.Header != No && l.height > 2 && l.width > 1 && counts(left) && p.besideLeft < float64(l.height-1) {
		r.warn(rowNumbersWarning)
	}
}
