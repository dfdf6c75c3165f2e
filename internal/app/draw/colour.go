package draw

import (
	"fmt"
	"image/color"
	"math"
)

type rgb [3]uint8

// The colours of a grid, in every format.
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
	whiteColour  = rgb{0xff, 0xff, 0xff}
)

// mix returns the colour that lies a fraction of the way to another.
func (c rgb) mix(to rgb, fraction float64) rgb {
	for i := range c {
		c[i] = uint8(float64(c[i]) + (float64(to[i])-float64(c[i]))*fraction + 0.5)
	}
	return c
}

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
	grade := costGrade(p.grid.cost(x, y))
	c := floorColour
	switch order := r.order[y*p.grid.width+x]; {
	case grade == wallGrade:
		return wallColour
	case order == onOpen:
		c = openColour
	case order > 0:
		c = earlyColour.mix(lateColour, float64(order)/float64(r.steps))
	}
	return c.mix(costlyColour, tintPerGrade*float64(grade))
}
