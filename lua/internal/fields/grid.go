package fields

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

// Grid lists the fields of sextant.grid.
var Grid = slices.Concat([]string{
	"map", "width", "height", "legend", "cost", "from", "to", "diagonal", "cut_corners",
	"unit", "turn", "walls", "split", "header", "trim", "threshold",
}, Native)

// The bytes that a grid holds for each cell, with a legend and with a cost function.
const cellSize, pricedCellSize = 3, 11

// A GridHost is what a runtime does while a grid is built.
type GridHost interface {
	// Hold is told of memory before it is taken, and panics if that is too much.
	Hold(bytes int64)
	// Parse is grid.Parse, with the source of the text named in any error. If
	// options.Cost is nil it may give a grid that it kept, which takes size bytes.
	Parse(text string, options grid.Options, size int64) (*grid.Grid, error)
}

// NewGrid returns the puzzle that the table given to sextant.grid describes, which
// begins at the first of its starts. The table's names must have been checked.
func NewGrid(table Value, host GridHost) (puzzle solver.Puzzle[grid.Cell], starts []grid.Cell, err error) {
	r := &gridReader{reader{table: table}, host}
	unit := grid.Unit{Size: int(r.whole("unit", 1, 64))}
	unit.Turn, _ = r.number("turn")
	from, to := r.cells("from"), r.cells("to")
	g := r.grid()
	if r.err != nil {
		return nil, nil, r.err
	}
	if width, height := g.Size(); unit.Size > 1 {
		host.Hold(pricedCellSize * int64(width) * int64(height))
	}
	if g, err = g.For(unit); err != nil {
		return nil, nil, err
	}
	if from == nil {
		from = g.Starts()
	}
	if to == nil {
		to = g.Goals()
	}
	if len(from) == 0 {
		message := fmt.Sprintf("there is no start; mark one with S in a text maze, or pass from=x,y (the map is %v)", g)
		return nil, nil, &view.NoEndsError{Message: message, ReadAs: g.String(), Warnings: g.Warnings()}
	}
	if puzzle, err = g.Toward(from[0], to...); err == nil {
		return puzzle, from, nil
	}
	// With no puzzle to carry them, the doubts go here: one of them may be the cause.
	for _, warning := range g.Warnings() {
		err = fmt.Errorf("%w; %s", err, warning)
	}
	return nil, nil, err
}

type gridReader struct {
	reader
	host GridHost
}

// grid returns nil if there is a fault.
func (r *gridReader) grid() *grid.Grid {
	options := grid.Options{
		Movement: r.movement(), Legend: r.legend(), Walls: r.walls(), Threshold: int(r.whole("threshold", 1, 255)),
		Split: r.choice("split"), Header: r.choice("header"), Trim: r.choice("trim"),
	}
	perCell := int64(cellSize)
	if f, ok := r.get("cost", "function"); ok {
		perCell = pricedCellSize
		options.Cost = func(c grid.Cell, symbol rune) float64 {
			var character any
			if symbol != 0 {
				character = string(symbol)
			}
			return r.terrain(f.Call(float64(c.X), float64(c.Y), character), "what 'cost' gives for ", c)
		}
	}
	source, hasMap := r.get("map", "string", "table")
	width, hasWidth := r.number("width")
	height, hasHeight := r.number("height")
	var g *grid.Grid
	var err error
	switch {
	case r.err != nil:
	case hasMap && !hasWidth && !hasHeight:
		if text := r.rows(source, &options); r.err == nil {
			cells, working := grid.Measure(text)
			g, err = r.host.Parse(text, options, perCell*min(cells, 1<<40)+working)
		}
	case hasMap || !hasWidth || !hasHeight || options.Cost == nil || options.Legend != nil:
		err = Misuse("give either 'map', or 'width', 'height' and 'cost'")
	case options.Walls != "" || options.Threshold != 0 || options.Split != 0 || options.Header != 0 || options.Trim != 0:
		err = Misuse("'walls', 'split', 'header', 'trim' and 'threshold' say how to read 'map', and there is none")
	case !(math.Abs(width) < math.MaxInt32 && math.Abs(height) < math.MaxInt32):
		err = fmt.Errorf("a grid cannot be %v by %v", width, height)
	default:
		r.host.Hold(perCell * min(int64(max(width, 0))*int64(max(height, 0)), 1<<40))
		g, err = grid.New(int(width), int(height), func(c grid.Cell) float64 { return options.Cost(c, 0) }, options.Movement)
	}
	r.fail(err)
	return g
}

// rows returns a map that is given as text, as a list of strings, or as a list of
// lists of cells, for which it sets options.Split.
func (r *gridReader) rows(source Value, options *grid.Options) string {
	if text, ok := source.Scalar().(string); ok {
		return text
	}
	var text strings.Builder
	held := 0
	write := func(s string, end byte) {
		if need := text.Len() + len(s) + 1; need > held {
			r.host.Hold(int64(2*need - held))
			held = 2 * need
		}
		text.WriteString(s)
		text.WriteByte(end)
	}
	for y := 1; y <= source.Len() && r.err == nil; y++ {
		row := source.At(y)
		if line, ok := row.Scalar().(string); ok {
			write(line, '\n')
			continue
		}
		if row.Type() != "table" || row.Len() == 0 {
			r.fail(misuse("a row of 'map' is %s; it must be a string, or a list of one or more cells", Describe(row)))
			break
		}
		options.Split = grid.Yes
		for x, n := 1, row.Len(); x <= n; x++ {
			end := byte(',')
			if x == n {
				end = '\n'
			}
			switch cell := row.At(x).Scalar().(type) {
			case float64:
				write(strings.TrimPrefix(strconv.FormatFloat(cell, 'g', -1, 64), "+"), end)
			case string:
				write(`"`+strings.ReplaceAll(cell, `"`, `""`)+`"`, end)
			default:
				r.fail(misuse("map[%d][%d] is %s; it must be a number or a character", y, x, Describe(row.At(x))))
			}
		}
	}
	return text.String()
}

func (r *gridReader) choice(name string) grid.Choice {
	switch yes, given := r.boolean(name); {
	case yes:
		return grid.Yes
	case given:
		return grid.No
	}
	return 0
}

func (r *gridReader) walls() string {
	if v, ok := r.get("walls", "string", "number"); ok {
		return fmt.Sprint(v.Scalar())
	}
	return ""
}

func (r *gridReader) movement() grid.Movement {
	diagonal := r.choice("diagonal")
	switch cut, _ := r.boolean("cut_corners"); {
	case cut && diagonal == grid.No:
		r.fail(errors.New("cut_corners needs diagonal moves; leave out diagonal=false"))
	case cut:
		return grid.CutCorners
	case diagonal == grid.Yes:
		return grid.EightWay
	case diagonal == grid.No:
		return grid.FourWay
	}
	return 0
}

func (r *gridReader) legend() map[rune]float64 {
	t, ok := r.get("legend", "table")
	if !ok {
		return nil
	}
	legend := map[rune]float64{}
	for key, v := range t.Pairs() {
		symbol, _ := key.Scalar().(string)
		if utf8.RuneCountInString(symbol) != 1 {
			r.fail(Misuse(`each key of 'legend' must be one character, as in legend = { ["~"] = 5, X = false }`))
			break
		}
		character, _ := utf8.DecodeRuneInString(symbol)
		legend[character] = r.terrain(v, "the legend of ", symbol)
	}
	return legend
}

// terrain reads the cost of a cell. The rest says which, for an error. After one it
// gives NaN, at which package grid stops.
func (r *gridReader) terrain(v Value, what string, of any) float64 {
	if cost, ok := v.Scalar().(float64); ok {
		return cost
	}
	if v.Type() == "nil" || v.Scalar() == false {
		return grid.Wall
	}
	r.fail(misuse("%s%v is %s; it must be a number, or false for a wall", what, of, Describe(v)))
	return math.NaN()
}

// cells reads a field that holds one cell, or a list of them.
func (r *gridReader) cells(name string) (cells []grid.Cell) {
	v, ok := r.get(name, "string", "number", "table")
	if !ok {
		return nil
	}
	one, err := CellOf(v)
	if err == nil {
		return []grid.Cell{one}
	}
	if v.Type() == "table" {
		r.host.Hold(64 * int64(v.Len()))
		for i := range v.Len() {
			if one, err = CellOf(v.At(i + 1)); err != nil {
				break
			}
			cells = append(cells, one)
		}
	}
	if err != nil {
		r.fail(fmt.Errorf("%s: %w", name, err))
	}
	return cells
}

// CellOf is ParseCell for a Lua value.
func CellOf(v Value) (grid.Cell, error) {
	switch {
	case v.Type() != "table":
		return ParseCell(v.Scalar())
	case v.Len() == 0:
		return ParseCell(map[string]any{"x": v.Field("x").Scalar(), "y": v.Field("y").Scalar()})
	}
	var list []any
	for i := range min(v.Len(), 20) {
		list = append(list, v.At(i+1).Scalar())
	}
	return ParseCell(list)
}

// ParseCell reads "x,y", {x, y} or {x = x, y = y}, as plain Go values.
func ParseCell(v any) (grid.Cell, error) {
	var pair []any
	switch v := v.(type) {
	case string:
		for word := range strings.FieldsFuncSeq(v, func(r rune) bool { return strings.ContainsRune(", \t()[]{}", r) }) {
			n, err := strconv.Atoi(word)
			if pair = append(pair, float64(n)); err != nil {
				pair[len(pair)-1] = nil
			}
			if len(pair) > 2 {
				break
			}
		}
	case []any:
		pair = v
	case map[string]any:
		pair = []any{v["x"], v["y"]}
	}
	var xy []int
	for _, item := range pair {
		if n, ok := item.(int64); ok {
			item = float64(n)
		}
		if n, ok := item.(float64); ok && n == math.Trunc(n) && math.Abs(n) < math.MaxInt32 {
			xy = append(xy, int(n))
		}
	}
	if len(pair) != 2 || len(xy) != 2 {
		return grid.Cell{}, fmt.Errorf("%.40q is not a cell; write x,y in whole numbers, from 0,0 at the top left", fmt.Sprint(v))
	}
	return grid.Cell{X: xy[0], Y: xy[1]}, nil
}
