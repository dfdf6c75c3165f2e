package draw

import (
	"context"
	"strings"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/solver"
)

// The most characters that a grid takes in a terminal, where two fit side by side.
const textColumns, textRows = 48, 32

// What a character stands for. Where it covers several cells, the greatest wins.
const (
	floorGlyph = iota
	wallGlyph
	openGlyph
	closedGlyph
	pathGlyph
	goalGlyph
	startGlyph
)

var glyphs = [...]struct {
	text  string
	style term.Style
}{
	floorGlyph:  {" ", ""},
	wallGlyph:   {"#", "38;5;240;48;5;240"},
	openGlyph:   {"o", "38;5;22;48;5;151"},
	closedGlyph: {".", "38;5;25;48;5;111"},
	pathGlyph:   {"*", "38;5;231;48;5;208"},
	goalGlyph:   {"G", "1;38;5;231;48;5;161"},
	startGlyph:  {"S", "1;38;5;231;48;5;28"},
}

// Scan searches a grid, and returns a picture in text of the area scanned.
func Scan(ctx context.Context, puzzle Puzzle, o solver.Options, out *term.Stream) (string, error) {
	p, err := New(characters, Heading{}, puzzle)
	if err != nil {
		return "", err
	}
	if _, _, err := p.Record(ctx, o); err != nil {
		return "", err
	}
	return p.grid.text(p.runs[0], out), nil
}

// text draws the area that a search scanned, shrunk to fit a terminal if need be.
func (g *grid) text(r *recording, out *term.Stream) string {
	across, down := 1, 1 // cells to a character, which is twice as tall as wide
	if g.Width > textColumns || g.Height > textRows {
		across = max((g.Width-1)/textColumns, (g.Height-1)/(2*textRows)) + 1
		down = 2 * across
	}
	columns, rows := (g.Width-1)/across+1, (g.Height-1)/down+1
	picture := make([]int, columns*rows)
	raise := func(cell int32, glyph int) {
		at := &picture[int(cell)/g.Width/down*columns+int(cell)%g.Width/across]
		*at = max(*at, glyph)
	}
	for i := range picture {
		x, y := min(i%columns*across+across/2, g.Width-1), min(i/columns*down+down/2, g.Height-1)
		if costGrade(g.Cost(x, y)) == wallGrade {
			picture[i] = wallGlyph
		}
	}
	for cell, order := range r.order {
		if order == onOpen {
			raise(int32(cell), openGlyph)
		} else if order > 0 {
			raise(int32(cell), closedGlyph)
		}
	}
	for glyph, cells := range map[int][]int32{pathGlyph: r.path, goalGlyph: g.goals, startGlyph: g.starts} {
		for _, cell := range cells {
			raise(cell, glyph)
		}
	}
	lines := make([]string, rows)
	for y := range lines {
		for row := picture[y*columns:][:columns]; len(row) > 0; {
			same := 1
			for same < len(row) && row[same] == row[0] {
				same++
			}
			lines[y] += paint(out, row[0], same)
			row = row[same:]
		}
	}
	return strings.Join(lines, "\n")
}

func paint(out *term.Stream, glyph, count int) string {
	return out.Paint(glyphs[glyph].style, strings.Repeat(glyphs[glyph].text, count))
}

// Legend explains the pictures that Scan returns.
func Legend(out *term.Stream) string {
	return paint(out, closedGlyph, 1) + " expanded   " + paint(out, openGlyph, 1) + " still on OPEN   " + paint(out, pathGlyph, 1) + " solution"
}
