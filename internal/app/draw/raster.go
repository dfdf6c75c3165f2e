package draw

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/limit"
)

// Sizes in a painted board, in pixels.
const boardMargin, footerHeight, footerFont, leastBoardWidth = 12, 26, 13, 200

// A boardPainter paints the steps of a solution, each on an image of one size.
type boardPainter struct {
	style      *boardStyle
	steps      []solutionStep
	side       float64 // the height of a row
	size       image.Point
	tileFace   font.Face
	footerFace font.Face
	missing    rune // a character that the font lacks, or 0
}

// newBoardPainter returns a painter whose boards take about the given pixels each way.
func (p *Picture) newBoardPainter(env *limit.Env, pixels float64) (*boardPainter, error) {
	steps, err := p.solutionSteps(env)
	if err != nil {
		return nil, err
	}
	style := p.boards.style(p.model.View.Palette)
	width, height := style.Width, float64(style.Height)
	b := &boardPainter{style: style, steps: steps, side: math.Floor(min(pixels/max(width, height), pixels/7))}
	if b.side = max(b.side, 4); style.Column < 1 { // text that is wide and low should still be legible
		b.side = max(b.side, min(math.Floor(2*pixels/max(width, height)), 20))
	}
	if max(width, height)*b.side > longestSide/2 {
		return nil, tooLarge("the boards are too wide or too tall for %s; draw them as .html", p.format)
	}
	captions := 0
	for _, row := range style.Captions {
		captions = max(captions, min(term.Width(style.Rows[row]), 80)*footerAdvance)
	}
	b.size = image.Pt(max(int(math.Ceil(width*b.side)), captions, leastBoardWidth)+2*boardMargin, int(height*b.side)+2*boardMargin+footerHeight)
	size := 0.6 * b.side
	if style.Layout == asText {
		size = 0.75 * b.side
	}
	// These cannot fail on a font that is built in.
	typeface, _ := opentype.Parse(gomonobold.TTF)
	b.tileFace, _ = opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72})
	b.footerFace, _ = opentype.NewFace(typeface, &opentype.FaceOptions{Size: footerFont, DPI: 72})
	return b, nil
}

// footerAdvance is the width of a character at the size footerFont.
const footerAdvance = 8

// paint paints a step with its top left at a point.
func (b *boardPainter) paint(img *image.RGBA, at image.Point, step int) {
	fill(img, image.Rectangle{at, at.Add(b.size)}, whiteColour)
	left := at.X + (b.size.X-int(b.style.Width*b.side))/2
	for y, row := range b.steps[step].Board {
		top := at.Y + boardMargin + y*int(b.side)
		if b.style.isCaption(row) {
			b.writeLine(img, image.Pt(at.X, top+int(b.side)/2), b.style.Rows[row], inkColour)
			continue
		}
		for _, c := range b.style.cells(row) {
			b.paintCell(img, image.Rect(left+int(c.x*b.side), top, left+int((c.x+c.width)*b.side), top+int(b.side)), c)
		}
	}
	footer := "start"
	if step > 0 {
		footer = fmt.Sprintf("%d/%d  %s", step, len(b.steps)-1, b.steps[step].Move)
	}
	b.writeLine(img, at.Add(image.Pt(0, b.size.Y-(footerHeight+boardMargin)/2)), footer, mutedColour)
}

func (b *boardPainter) paintCell(img *image.RGBA, area image.Rectangle, c cell) {
	first, _ := utf8.DecodeRuneInString(c.text)
	ground, ink := whiteColour, inkColour
	_, drawable := b.tileFace.GlyphAdvance(first)
	switch {
	case c.Fill != nil:
		ground, ink = *c.Fill, *c.Ink
	case !drawable && !unicode.IsSpace(first):
		ground = pieceColours[int(first)%len(pieceColours)]
	case b.style.Layout != asText && c.text == ".":
		ground, ink = tileColour, mutedColour
	}
	if b.side >= 12 {
		area.Max = area.Max.Sub(image.Pt(1, 1))
	}
	fill(img, area, ground)
	b.writeRune(img, b.tileFace, area.Min.Add(area.Max).Div(2), first, ink)
}

// writeLine centres text across a board whose left edge passes through a point.
func (b *boardPainter) writeLine(img *image.RGBA, at image.Point, text string, ink rgb) {
	runes := []rune(term.Cut(text, (b.size.X-boardMargin)/footerAdvance))
	at.X += (b.size.X - (len(runes)-1)*footerAdvance) / 2
	for i, r := range runes {
		b.writeRune(img, b.footerFace, at.Add(image.Pt(i*footerAdvance, 0)), r, ink)
	}
}

// writeRune centres a character on a point. Its edges have few shades, so that
// a board fits the 256 colours of a GIF.
func (b *boardPainter) writeRune(img *image.RGBA, face font.Face, centre image.Point, r rune, ink rgb) {
	advance, drawable := face.GlyphAdvance(r)
	if !drawable {
		if !unicode.IsSpace(r) {
			b.missing = r
		}
		return
	}
	dot := fixed.P(centre.X, centre.Y).Add(fixed.Point26_6{X: -advance / 2, Y: face.Metrics().CapHeight / 2})
	area, mask, origin, _, _ := face.Glyph(dot, r)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			const shades = 5
			_, _, _, alpha := mask.At(origin.X+x-area.Min.X, origin.Y+y-area.Min.Y).RGBA()
			blend(img, x, y, ink, math.Round(float64(alpha)/0xffff*shades)/shades)
		}
	}
}

// noteMissing says if a character could not be painted.
func (p *Picture) noteMissing(b *boardPainter) {
	if b.missing != 0 {
		p.notes = append(p.notes, fmt.Sprintf("The font of %s lacks some characters, such as %q, so they are drawn as plain tiles or left out; .html shows them all.", p.format, b.missing))
	}
}

func fill(img *image.RGBA, area image.Rectangle, c rgb) {
	draw.Draw(img, area, image.NewUniform(c.rgba()), image.Point{}, draw.Src)
}

func blend(img *image.RGBA, x, y int, c rgb, fraction float64) {
	old := img.RGBAAt(x, y)
	img.SetRGBA(x, y, rgb{old.R, old.G, old.B}.mix(c, fraction).rgba())
}

// boardsPNG writes the boards of the solution in rows, as on a page of a comic.
func (p *Picture) boardsPNG(env *limit.Env, w io.Writer) error {
	if moves := len(p.solution.Moves); moves > maxPNGMoves {
		return tooLarge("the solution has %s, and .png holds %d; draw it as .gif or .html", term.Plural(moves, "move"), maxPNGMoves)
	}
	b, err := p.newBoardPainter(env, 220)
	if err != nil {
		return err
	}
	columns := min(len(b.steps), max(int(math.Sqrt(float64(2*len(b.steps)*b.size.Y/b.size.X))), 1))
	size := image.Pt(columns*b.size.X, (len(b.steps)+columns-1)/columns*b.size.Y)
	if size.X*size.Y > longestSide*longestSide {
		return tooLarge("the boards of the solution do not fit a .png; draw them as .gif or .html")
	}
	img := image.NewRGBA(image.Rectangle{Max: size})
	fill(img, img.Rect, whiteColour)
	for i := range b.steps {
		b.paint(img, image.Pt(i%columns*b.size.X, i/columns*b.size.Y), i)
	}
	p.noteMissing(b)
	return png.Encode(w, img)
}
