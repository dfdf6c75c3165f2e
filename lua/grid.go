package lua

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/solver/grid"
)

// The bytes that a grid holds for each cell, with a legend and with a cost function.
const cellSize, pricedCellSize = 3, 11

// newGrid is sextant.grid.
func (in *instance) newGrid(args rt.Args) rt.Value {
	s := in.readSpec("grid", args, append([]string{
		"map", "width", "height", "legend", "cost", "from", "to", "diagonal", "cut_corners",
	}, kitFields...)...)
	g := s.grid()
	from, to := places(s, "from", parseCell), places(s, "to", parseCell)
	if from == nil {
		from = g.Starts()
	}
	if to == nil {
		to = g.Goals()
	}
	switch {
	case len(from) == 0:
		s.refuse(errors.New("there is no start; mark one with S in a text maze, or pass from=x,y"))
	case len(to) == 0:
		s.refuse(errors.New("there is no goal; mark one with G in a text maze, or pass to=x,y"))
	}
	query, err := g.Query(from[0], to...)
	s.refuse(err)
	return kit(s, query, from, parseCell, func(c grid.Cell) any { return map[string]any{"x": float64(c.X), "y": float64(c.Y)} })
}

func (s spec) grid() *grid.Grid {
	options := grid.Options{Movement: s.movement(), Legend: s.legend()}
	if f := s.get("cost", "function"); !f.IsNil() {
		options.Cost = func(c grid.Cell, symbol rune) float64 {
			args := []rt.Value{rt.Int(c.X), rt.Int(c.Y), {}}
			if symbol != 0 {
				args[2] = rt.String(string(symbol))
			}
			return s.terrain(s.m.First(s.m.Call(f, args...)), "what 'cost' gives for ", c)
		}
	}
	source, width, height := s.get("map", "string", "table"), s.get("width", "number"), s.get("height", "number")
	switch {
	case !source.IsNil() && width.IsNil() && height.IsNil():
		return s.parseGrid(s.rows(source), options)
	case !source.IsNil() || width.IsNil() || height.IsNil() || options.Cost == nil || options.Legend != nil:
		s.fail("give either 'map', or 'width', 'height' and 'cost'")
	}
	w, h := s.m.IntArg(rt.Args{width}, 0), s.m.IntArg(rt.Args{height}, 0)
	s.hold(pricedCellSize * min(int64(max(w, 0))*int64(max(h, 0)), 1<<40))
	g, err := grid.New(w, h, func(c grid.Cell) float64 { return options.Cost(c, 0) }, options.Movement)
	s.refuse(err)
	return g
}

// rows returns a map that is given as text or as a list of rows.
func (s spec) rows(source rt.Value) string {
	if source.IsString() {
		return source.Str()
	}
	for _, row := range source.Table().Items() {
		if !row.IsString() {
			s.fail("a row of 'map' is %s; it must be a string", aValue(row))
		}
	}
	return s.keep(s.m.Join(source.Table().Items(), "\n")).Str()
}

type gridKey struct {
	text, legend string
	movement     grid.Movement
}

func (s spec) parseGrid(text string, options grid.Options) *grid.Grid {
	var rows, longest int64
	for line := range strings.Lines(text) {
		s.m.Tick()
		rows, longest = rows+1, max(longest, int64(len(line)))
	}
	parse := func() (*grid.Grid, error) { return grid.Parse(text, options) }
	var g *grid.Grid
	var err error
	if options.Cost != nil {
		s.hold(pricedCellSize * rows * longest)
		g, err = parse()
	} else {
		g, err = parsed(s, gridKey{text, fmt.Sprint(options.Legend), options.Movement}, cellSize*rows*longest, parse)
	}
	s.refuseText("map", text, err)
	return g
}

func (s spec) movement() grid.Movement {
	switch diagonal, cut := s.get("diagonal", "boolean"), s.get("cut_corners", "boolean").Truthy(); {
	case cut && diagonal.IsBool() && !diagonal.Truthy():
		s.refuse(errors.New("cut_corners needs diagonal moves; leave out diagonal=false"))
	case cut:
		return grid.CutCorners
	case diagonal.Truthy():
		return grid.EightWay
	case diagonal.IsBool():
		return grid.FourWay
	}
	return 0
}

func (s spec) legend() map[rune]float64 {
	t := s.get("legend", "table")
	if t.IsNil() {
		return nil
	}
	legend := map[rune]float64{}
	for symbol, v := range s.m.Pairs(t.Table()) {
		if !symbol.IsString() || utf8.RuneCountInString(symbol.Str()) != 1 {
			s.fail(`each key of 'legend' must be one character, as in legend = { ["~"] = 5, X = false }`)
		}
		r, _ := utf8.DecodeRuneInString(symbol.Str())
		legend[r] = s.terrain(v, "the legend of ", symbol.Str())
	}
	return legend
}

// terrain reads the cost of a cell. The rest says which, for an error.
func (s spec) terrain(v rt.Value, what string, of any) float64 {
	if !v.Truthy() {
		return grid.Wall
	}
	if !v.IsNumber() {
		s.fail("%s%v is %s; it must be a number, or false for a wall", what, of, aValue(v))
	}
	return v.Number()
}

// parseCell reads "x,y", {x, y} or {x = x, y = y}.
func parseCell(v any) (grid.Cell, error) {
	var pair []any
	switch v := v.(type) {
	case string:
		for word := range strings.FieldsFuncSeq(v, func(r rune) bool { return strings.ContainsRune(", \t()", r) }) {
			n, err := strconv.Atoi(word)
			if pair = append(pair, float64(n)); err != nil {
				pair[len(pair)-1] = nil
			}
		}
	case []any:
		pair = v
	case map[string]any:
		pair = []any{v["x"], v["y"]}
	}
	var xy []int
	for _, item := range pair {
		if n, ok := item.(float64); ok && n == math.Trunc(n) && math.Abs(n) < math.MaxInt32 {
			xy = append(xy, int(n))
		}
	}
	if len(pair) != 2 || len(xy) != 2 {
		return grid.Cell{}, fmt.Errorf("%.40q is not a cell; write x,y in whole numbers, from 0,0 at the top left", fmt.Sprint(v))
	}
	return grid.Cell{X: xy[0], Y: xy[1]}, nil
}
