package term

import (
	"fmt"
	"strings"

	"github.com/sextant/sextant/internal/core/view"
)

// PaintBoard colours the characters of an escaped block, if the stream takes colour.
func (s *Stream) PaintBoard(palette view.Palette, block string) string {
	if !s.Colour || len(palette) == 0 {
		return block
	}
	var b strings.Builder
	var style Style
	begin := 0
	for i, r := range block {
		next := Style("")
		if colour, ok := palette[r]; ok && r != '\n' {
			next = nearestStyle(colour)
		}
		if next != style {
			b.WriteString(s.Paint(style, block[begin:i]))
			style, begin = next, i
		}
	}
	return b.String() + s.Paint(style, block[begin:])
}

// nearestStyle picks from the 256 colours that nearly every terminal has: a cube
// with six levels of red, green and blue, and 24 greys. It keeps clear of black
// and white, either of which may be the background.
func nearestStyle(c view.Colour) Style {
	level := func(v uint8) int { // the levels are 0, 95, 135, 175, 215 and 255
		if v < 48 {
			return 0
		}
		return max((int(v)-35)/40, 1)
	}
	r, g, b := level(c.R), level(c.G), level(c.B)
	code := 16 + 36*r + 6*g + b
	if r == g && g == b {
		code = 232 + min(max((int(c.G)-3)/10, 7), 18)
	}
	return Style(fmt.Sprint("38;5;", code))
}
