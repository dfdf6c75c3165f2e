package draw

import (
	"context"
	"image"
	"image/png"
	"io"
	"math"
)

// The longer side of a PNG is about usualSide pixels. It grows to give each
// cell one, but not past longestSide.
const usualSide, longestSide = 1100, 4096

func (p *Picture) png(ctx context.Context, w io.Writer) error {
	g, r := p.grid, p.runs[0]
	longest := float64(max(g.width, g.height))
	scale := min(max(math.Round(usualSide/longest), 1), 40, longestSide/longest)
	pixels := func(cells int) int { return max(int(float64(cells)*scale), 1) }
	picture := image.NewRGBA(image.Rect(0, 0, pixels(g.width), pixels(g.height)))
	for py := range picture.Rect.Dy() {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		for px := range picture.Rect.Dx() {
			c := p.cellColour(r, min(int(float64(px)/scale), g.width-1), min(int(float64(py)/scale), g.height-1))
			if side := int(scale); side >= 12 && (px%side == 0 || py%side == 0) {
				c = c.mix(wallColour, 0.08)
			}
			picture.SetRGBA(px, py, c.rgba())
		}
	}
	at := func(cell int32) point { return g.centre(cell).times(scale) }
	unit := max(scale, longest*scale/150) // marks stay visible on a large map
	for i := 1; i < len(r.path); i++ {
		stroke(picture, at(r.path[i-1]), at(r.path[i]), max(scale*0.15, min(unit*0.2, 1.5)), pathColour)
	}
	dots := func(cells []int32, c rgb) {
		for _, cell := range cells {
			stroke(picture, at(cell), at(cell), unit*0.3+3.5, whiteColour)
			stroke(picture, at(cell), at(cell), unit*0.3+2, c)
		}
	}
	dots(g.goals, goalColour)
	dots(g.starts, startColour)
	return png.Encode(w, picture)
}

// stroke draws a smooth line with round ends.
func stroke(picture *image.RGBA, from, to point, radius float64, c rgb) {
	along := to.sub(from)
	area := image.Rect(int(from.x), int(from.y), int(to.x), int(to.y)).Inset(-int(radius) - 2).Intersect(picture.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := point{float64(x) + 0.5, float64(y) + 0.5}.sub(from)
			nearest := along.times(min(max(p.dot(along)/max(along.dot(along), 1e-9), 0), 1))
			if cover := radius + 0.5 - p.sub(nearest).length(); cover > 0 {
				old := picture.RGBAAt(x, y)
				picture.SetRGBA(x, y, rgb{old.R, old.G, old.B}.mix(c, min(cover, 1)).rgba())
			}
		}
	}
}
