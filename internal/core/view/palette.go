package view

import (
	"fmt"
	"image/color"
)

// A Palette gives colours to some of the characters that Show draws with.
type Palette map[rune]Colour

// A Colour is opaque. It is a color.Color.
type Colour struct{ R, G, B uint8 }

// String returns the colour as "#rrggbb", which is safe in SVG, HTML and CSS.
func (c Colour) String() string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// RGBA implements color.Color.
func (c Colour) RGBA() (r, g, b, a uint32) { return color.RGBA{c.R, c.G, c.B, 0xff}.RGBA() }
