package draw

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/internal/text/lazy"
)

// A board is the text that a puzzle shows for a state, as the numbers of its
// rows in a boardSet.
type board []int32

// A boardSet holds the boards of one puzzle. A move leaves most rows as they
// were, so each distinct row is kept once.
type boardSet struct {
	rows    []string
	numbers map[string]int32
	height  int // of the tallest board
	bytes   int // of the rows
}

func (b *boardSet) add(lines []string) board {
	if b.numbers == nil {
		b.numbers = map[string]int32{}
	}
	numbers := make(board, len(lines))
	for i, line := range lines {
		n, known := b.numbers[line]
		if !known {
			n, line = int32(len(b.rows)), strings.Clone(line)
			b.rows, b.numbers[line], b.bytes = append(b.rows, line), n, b.bytes+len(line)
		}
		numbers[i] = n
	}
	b.height = max(b.height, len(lines))
	return numbers
}

// boardLines returns what a puzzle shows for a state, or else the state's label.
func boardLines(v *view.View, env *limit.Env, s core.State) ([]string, error) {
	if v.Show == nil {
		return []string{term.Line(v.Label(s))}, nil
	}
	text, err := v.Show(env, s)
	return strings.Split(term.ExpandTabs(term.Block(text)), "\n"), err
}

// A boardStyle says how to draw the boards of a set, in every format. Pages read
// it as JSON, in board.js.
type boardStyle struct {
	Rows []string `json:"rows"`
	// Captions are the numbers of the rows that are words, such as "keys 2", and
	// no part of the playing field. They are in order.
	Captions []int32 `json:"captions"`
	Layout   layout  `json:"layout"`
	// Column is the width of a column of text, where a row is 1 high.
	Column float64 `json:"column"`
	// Width and Height hold every board, in the same unit.
	Width  float64 `json:"width"`
	Height int     `json:"height"`
	// Tiles has every character that is coloured, or is not one column wide.
	Tiles map[string]tile `json:"tiles"`
}

// A layout is a way to set out the characters of a board.
type layout string

const (
	asText  layout = "text"  // as in a terminal
	asTiles layout = "tiles" // each on a tile
	// asSpacedTiles leaves out the blank after each character, as in "7 2 4".
	asSpacedTiles layout = "spaced"
)

// A tile is the look of one character.
type tile struct {
	Columns int  `json:"columns"`
	Fill    *rgb `json:"fill,omitempty"`
	Ink     *rgb `json:"ink,omitempty"`
}

var (
	// As in "keys 2", "HP: 3" and "3 moves left".
	captionStart = lazy.Regexp(`^\(?(?:(\pL\p{Ll}{2,})(?:[:=]| [^ #])|(\pL{2,}) ?[:=] ?-?\d|\d+(?:/\d+)? (\p{Ll}{3,})(?:s\b|,| \p{Ll}{2}))`)
	twoWords     = lazy.Regexp(`[\pL\pN]{2} +[\pL\pN]|[\pL\pN] +[\pL\pN]{2}`)
)

// style chooses a look that suits all the boards of the set.
func (b *boardSet) style(palette view.Palette) *boardStyle {
	s := &boardStyle{Rows: b.rows, Captions: []int32{}, Height: b.height, Tiles: map[string]tile{}}
	widths := map[string]int{} // of the characters in use
	columns, spaced, wide, words := 1, b.height > 1, false, false
	rowWidths, rowLengths := map[int]bool{}, map[int]bool{} // in columns, and in characters
	for n, row := range b.rows {
		if b.height > 1 && isCaption(row, palette) {
			s.Captions = append(s.Captions, int32(n))
			continue
		}
		column, length := 0, 0
		for each := graphemes.FromString(row); each.Next(); length++ {
			text := each.Value()
			width, known := widths[text]
			if !known {
				width = max(term.Width(text), 1)
				widths[text] = width
			}
			spaced = spaced && width == 1 && (column%2 == 0 || text == " ")
			column, wide = column+width, wide || width > 1
		}
		columns, rowWidths[column], rowLengths[length] = max(columns, column), true, true
		words = words || palette == nil && b.height > 1 && strings.Contains(row, " ") && twoWords().MatchString(row)
	}
	// Rows that line up by their characters give an emoji one cell, like a letter.
	if b.height > 1 && len(rowLengths) < len(rowWidths) {
		columns, wide = slices.Max(slices.Collect(maps.Keys(rowLengths))), false
		for text := range widths {
			widths[text] = 1
		}
	}
	_, walls := widths["#"]
	switch {
	case spaced:
		s.Layout, s.Column, columns = asSpacedTiles, 1, (columns+1)/2
	case palette == nil && (b.height == 1 || words && !walls):
		s.Layout, s.Column = asText, 0.45
	case wide: // so that a wide character is square
		s.Layout, s.Column = asTiles, 0.5
	case columns > max(4*b.height, 24):
		s.Layout, s.Column = asTiles, 0.6
	default:
		s.Layout, s.Column = asTiles, 1
	}
	s.Width = float64(columns) * s.Column
	for text, width := range widths {
		if t := s.newTile(text, width, palette); t != (tile{Columns: 1}) {
			s.Tiles[text] = t
		}
	}
	return s
}

// isCaption reports whether a row begins with a word, or a number and a word, that is
// not made of pieces.
func isCaption(row string, palette view.Palette) bool {
	match := captionStart().FindStringSubmatch(row)
	return match != nil && strings.ContainsFunc(cmp.Or(match[1:]...), func(r rune) bool {
		_, isPiece := palette[r]
		return !isPiece
	})
}

func (s *boardStyle) newTile(text string, width int, palette view.Palette) tile {
	first, _ := utf8.DecodeRuneInString(text)
	chosen, coloured := palette[first]
	fill := rgb{chosen.R, chosen.G, chosen.B}
	if palette == nil && s.Layout != asText && width == 1 {
		fill, coloured = defaultFill(first)
	}
	if !coloured {
		return tile{Columns: width}
	}
	ink := fill.contrasting()
	if first == '#' || first == '.' { // walls and floor are many, and should not catch the eye
		ink = fill.mix(ink, 0.3)
	}
	return tile{width, &fill, &ink}
}

// defaultFill colours a character of a puzzle that has no palette.
func defaultFill(r rune) (fill rgb, coloured bool) {
	switch {
	case r == '#':
		return rgb{0x56, 0x61, 0x75}, true
	case r == '@':
		return rgb{0xf5, 0xb4, 0x2a}, true
	case unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("$*+%&!?", r):
		return pieceColours[int(r)%len(pieceColours)], true
	}
	return fill, false
}

func (s *boardStyle) isCaption(row int32) bool {
	_, found := slices.BinarySearch(s.Captions, row)
	return found
}

// A cell is a character in its place in a row.
type cell struct {
	tile
	text     string
	x, width float64 // where a row is 1 high
}

// cells sets out a row that is not a caption.
func (s *boardStyle) cells(row int32) (cells []cell) {
	x := 0.0
	for i, each := 0, graphemes.FromString(s.Rows[row]); each.Next(); i++ {
		if s.Layout == asSpacedTiles && i%2 == 1 {
			continue
		}
		t := s.Tiles[each.Value()]
		width := float64(max(t.Columns, 1)) * s.Column
		cells, x = append(cells, cell{t, each.Value(), x, width}), x+width
	}
	return cells
}
