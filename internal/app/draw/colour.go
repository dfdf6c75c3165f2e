package draw

import (
	"fmt"
	"image/color"
	"math"
)

type rgb [3]uint8

// The colours of a grid. The pages have their own in page.css, for each theme.
var (
	floorColour  = rgb{0xfb, 0xfa, 0xf6}
	costlyColour = rgb{0x8a, 0x6a, 0x3c}
	wallColour   = rgb{0x33, 0x3d, 0x4f}
	earlyColour  = rgb{0xdd, 0xed, 0xfb}
	lateColour   = rgb{0x7c, 0xb4, 0xe8}
	openColour   = rgb{0xb6, 0xe6, 0xb0}
	pathColour   = rgb{0xf0, 0x6a, 0x1d}
	startColour  = rgb{0x17, 0x8f, 0x52}
	goalColour   = rgb{0xc9, 0x24, 0x50}
	asideColour  = rgb{0xe2, 0xe0, 0xda}
	whiteColour  = rgb{0xff, 0xff, 0xff}
)

// The colours of a board.
var (
	inkColour   = rgb{0x22, 0x2b, 0x3a}
	mutedColour = rgb{0x5b, 0x65, 0x77}
	tileColour  = rgb{0xef, 0xf1, 0xf5}
	// pieceColours go to characters in turn, so that neighbours in the alphabet differ.
	pieceColours = []rgb{
		{0x8e, 0xc9, 0x5c}, {0xe5, 0x5b, 0x55}, {0x4f, 0x93, 0xde}, {0xf2, 0xcf, 0x5b}, {0xc9, 0x8a, 0x4b}, {0x9b, 0x7e, 0xde},
		{0x3f, 0xb8, 0xaf}, {0xef, 0x8f, 0xb8}, {0x7d, 0xc4, 0xf0}, {0xf5, 0x96, 0x4b}, {0x3f, 0xa3, 0x6b}, {0xc6, 0x6b, 0xc4},
		{0xb5, 0xb8, 0x4a}, {0x6d, 0x78, 0xd8}, {0xf3, 0xb1, 0x98}, {0x8f, 0xdb, 0xb6},
	}
)

// mix returns the colour that lies a fraction of the way to another.
func (c rgb) mix(to rgb, fraction float64) rgb {
	for i := range c {
		c[i] = uint8(float64(c[i]) + (float64(to[i])-float64(c[i]))*fraction + 0.5)
	}
	return c
}

// contrasting returns an ink that can be read on the colour.
func (c rgb) contrasting() rgb {
	if luma := 0.299*float64(c[0]) + 0.587*float64(c[1]) + 0.114*float64(c[2]); luma > 128 {
		return inkColour
	}
	return whiteColour
}

// MarshalText makes a colour "#rrggbb" in JSON.
func (c rgb) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

func (c rgb) String() string   { return fmt.Sprintf("#%02x%02x%02x", c[0], c[1], c[2]) }
func (c rgb) rgba() color.RGBA { return color.RGBA{c[0], c[1], c[2], 0xff} }

// wallGrade is the grade of a wall.
const wallGrade = 9

// costGrade grades the cost of a cell from 0, for 1 or less, to wallGrade.
func costGrade(cost float64) int {
	switch {
	case cost <= 1:
		return 0
	case cost >= math.MaxFloat64:
		return wallGrade
	}
	return int(min(math.Ceil(2*math.Log2(cost)), wallGrade-1))
}

// tintPerGrade is how much of costlyColour each grade adds.
const tintPerGrade = 0.065

// cellColour shows what a cell costs and when a search took it.
func (p *Picture) cellColour(r *recording, x, y int) rgb {
	grade := costGrade(p.grid.Cost(x, y))
	c := floorColour
	switch order := r.order[y*p.grid.Width+x]; {
	case grade == wallGrade:
		return wallColour
	case order == onOpen:
		c = openColour
	case order == setAside:
		c = asideColour
	case order > 0:
		c = earlyColour.mix(lateColour, float64(order)/float64(r.steps))
	}
	return c.mix(costlyColour, tintPerGrade*float64(grade))
}
