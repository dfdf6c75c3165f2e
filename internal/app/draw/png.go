package draw

import (
	"context"
	"image"
	"image/png"
	"io"
	"math"
)

// The longer side of a map's PNG is about usualSide pixels. It grows to give each
// cell one, but not past longestSide.
const usualSide, longestSide = 1100, 4096

// gridPNG writes the map, with the area scanned and the path.
func (p *Picture) gridPNG(ctx context.Context, w io.Writer) error {
	m, err := p.paintMap(ctx, p.runs[0], usualSide, longestSide)
	if err != nil {
		return err
	}
	m.paintPath(p.runs[0].path)
	m.paintEnds()
	return png.Encode(w, m.img)
}

// A mapImage is a grid in pixels.
type mapImage struct {
	*grid
	img   *image.RGBA
	scale float64 // pixels to a cell
	unit  float64 // pixels to a mark, which stays visible on a large map
}

// paintMap paints the cells of the grid. The longer side is about usual pixels,
// and no more than most.
func (p *Picture) paintMap(ctx context.Context, r *recording, usual, most float64) (*mapImage, error) {
	g := p.grid
	longest := float64(max(g.Width, g.Height))
	scale := min(max(math.Round(usual/longest), 1), 40, most/longest)
	pixels := func(cells int) int { return max(int(float64(cells)*scale), 1) }
	img := image.NewRGBA(image.Rect(0, 0, pixels(g.Width), pixels(g.Height)))
	for py := range img.Rect.Dy() {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for px := range img.Rect.Dx() {
			c := p.cellColour(r, min(int(float64(px)/scale), g.Width-1), min(int(float64(py)/scale), g.Height-1))
			if side := int(scale); side >= 12 && (px%side == 0 || py%side == 0) {
				c = c.mix(wallColour, 0.08)
			}
			img.SetRGBA(px, py, c.rgba())
		}
	}
	return &mapImage{g, img, scale, max(scale, longest*scale/150)}, nil
}

func (m *mapImage) paintPath(path []int32) {
	for i := 1; i < len(path); i++ {
		m.stroke(path[i-1], path[i], max(m.scale*0.15, min(m.unit*0.2, 1.5)), pathColour)
	}
}

// paintEnds marks the goals and the starts.
func (m *mapImage) paintEnds() {
	dots := func(cells []int32, c rgb) {
		for _, cell := range cells {
			m.stroke(cell, cell, m.unit*0.3+3.5, whiteColour)
			m.stroke(cell, cell, m.unit*0.3+2, c)
		}
	}
	dots(m.goals, goalColour)
	dots(m.starts, startColour)
}

// stroke draws a smooth line with round ends between two cells.
func (m *mapImage) stroke(fromCell, toCell int32, radius float64, c rgb) {
	from, to := m.centre(fromCell).times(m.scale), m.centre(toCell).times(m.scale)
	along := to.sub(from)
	area := image.Rect(int(from.x), int(from.y), int(to.x), int(to.y)).Inset(-int(radius) - 2).Intersect(m.img.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := point{float64(x) + 0.5, float64(y) + 0.5}.sub(from)
			nearest := along.times(min(max(p.dot(along)/max(along.dot(along), 1e-9), 0), 1))
			if cover := radius + 0.5 - p.sub(nearest).length(); cover > 0 {
				blend(m.img, x, y, c, min(cover, 1))
			}
		}
	}
}
