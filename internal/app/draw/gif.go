package draw

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/gif"
	"io"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/limit"
)

const (
	gifSide       = 420       // pixels, about
	maxGridFrames = 120       // a longer path grows by several cells in each
	maxGIFPixels  = 400 << 20 // of all the frames, which are held until the end
)

// gif animates the solution.
func (p *Picture) gif(ctx context.Context, env *limit.Env, w io.Writer) error {
	if p.grid != nil {
		return p.gridGIF(ctx, w)
	}
	if moves := len(p.solution.Moves); moves > maxGIFMoves {
		return tooLarge("the solution has %s, and .gif holds %s; draw it as .html", term.Plural(moves, "move"), term.Count(maxGIFMoves))
	}
	b, err := p.newBoardPainter(env, gifSide)
	if err != nil {
		return err
	}
	if len(b.steps)*b.size.X*b.size.Y > maxGIFPixels {
		return tooLarge("the boards of the solution do not fit a .gif; draw them as .html")
	}
	img := image.NewRGBA(image.Rectangle{Max: b.size})
	err = animate(ctx, w, img, len(b.steps), 50, func(frame int) { b.paint(img, image.Point{}, frame) })
	p.noteMissing(b)
	return err
}

// gridGIF has the path grow over the map.
func (p *Picture) gridGIF(ctx context.Context, w io.Writer) error {
	m, err := p.paintMap(ctx, &recording{order: make([]int32, p.grid.cells())}, 1.5*gifSide, 2*gifSide)
	if err != nil {
		return err
	}
	path := p.solvedBy.path
	frames, drawn := min(len(path), maxGridFrames), 0
	return animate(ctx, w, m.img, frames, 10, func(frame int) {
		end := frame * (len(path) - 1) / max(frames-1, 1)
		m.paintPath(path[drawn : end+1])
		m.paintEnds()
		drawn = end
	})
}

// animate writes a looping GIF whose frames paint puts on img in turn. The delay
// is in hundredths of a second, and is shortened if there are many frames.
func animate(ctx context.Context, w io.Writer, img *image.RGBA, frames, delay int, paint func(frame int)) error {
	const longest, quickest, firstDelay, lastDelay = 3000, 5, 100, 200
	delay = min(delay, max(longest/frames, quickest))
	animation := gif.GIF{Config: image.Config{Width: img.Rect.Dx(), Height: img.Rect.Dy()}}
	before := image.NewRGBA(img.Rect)
	for frame := range frames {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		paint(frame)
		animation.Image = append(animation.Image, changes(before, img))
		animation.Delay, animation.Disposal = append(animation.Delay, delay), append(animation.Disposal, gif.DisposalNone)
		copy(before.Pix, img.Pix)
	}
	animation.Delay[0], animation.Delay[frames-1] = firstDelay, lastDelay
	return gif.EncodeAll(w, &animation)
}

// changes returns a frame with the rows that differ between two images. It is
// transparent wherever they agree, which compresses to almost nothing.
func changes(before, after *image.RGBA) *image.Paletted {
	same := func(y int) bool {
		return bytes.Equal(before.Pix[y*before.Stride:][:before.Stride], after.Pix[y*after.Stride:][:after.Stride])
	}
	area := after.Rect
	for area.Dy() > 1 && same(area.Min.Y) {
		area.Min.Y++
	}
	for area.Dy() > 1 && same(area.Max.Y-1) {
		area.Max.Y--
	}
	// These colours must be exact even if the frame has too many.
	frame := image.NewPaletted(area, color.Palette{color.RGBA{}, startColour.rgba(), goalColour.rgba(), pathColour.rgba()})
	indexes := map[color.RGBA]uint8{}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c := after.RGBAAt(x, y)
			if c == before.RGBAAt(x, y) {
				continue
			}
			index, known := indexes[c]
			if !known {
				if len(frame.Palette) < 256 {
					frame.Palette = append(frame.Palette, c)
				}
				index = uint8(1 + frame.Palette[1:].Index(c))
				indexes[c] = index
			}
			frame.SetColorIndex(x, y, index)
		}
	}
	return frame
}
