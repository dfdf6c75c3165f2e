package grid

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
)

const maxLegend = 200 // with the built-in symbols, a kind still fits a byte

// Options say how to read a map.
type Options struct {
	Movement Movement
	// Legend gives the cost of entering a cell, or [Wall], by its character. It
	// adds to the format's own characters and overrides them.
	Legend map[rune]float64
	// Cost, if not nil, is used instead of any legend. It is called once for
	// each character of the map, while parsing. A pixel's character is # or a point.
	Cost func(c Cell, symbol rune) float64

	// Walls lists more characters or numbers that are walls, as in "X" or "1, 2". If
	// it has a number, 0 is plain floor, which costs 1. For a PNG it is "dark", the
	// default, or "light". With "none", numbers are costs and no warning doubts it.
	Walls string
	// Split says whether cells are parted by commas, semicolons, tabs or spaces, rather
	// than being one character each. By default the text decides.
	Split Choice
	// Header says whether the first line is to be skipped.
	Header Choice
	// Trim says whether the margin of a text maze or a PNG, and the spaces at the ends of
	// rows, are walls. By default they are floor.
	Trim Choice
	// Threshold is the brightness, from 1 to 255, below which a pixel is dark. The
	// default is 128.
	Threshold int
}

// A Choice settles something that a file can leave in doubt. The zero value takes
// the default, with a warning if the file looks as if it meant otherwise.
type Choice int8

// The choices.
const (
	No Choice = iota + 1
	Yes
)

// Parse reads the contents of a file as a map, in the format that they show. An
// error in text gives the line at fault, and [Grid.Warnings] gives any doubts.
//
// In a text maze # and █ are walls, a space or . is floor, S is a start, G is a goal,
// and a digit is the cost of entering that cell. Short rows end in walls.
//
// In a grid of numbers the cells are parted by commas, semicolons, tabs or spaces.
// Each is a cost or one of a maze's characters.
//
// In a Moving AI map . G and S are ground, and @ O and T are walls. W is water,
// which can be crossed and left but not entered from ground.
//
// In a PNG each pixel is a cell, and a dark one is a wall. What is transparent counts
// as white. It can have 2²⁶ pixels, and any other map 2²⁸ cells.
func Parse(text string, options Options) (*Grid, error) {
	switch {
	case len(options.Legend)+len(options.Walls) > maxLegend:
		return nil, fmt.Errorf("a legend can have at most %d characters, with those of the walls", maxLegend)
	case options.Legend != nil && options.Cost != nil:
		return nil, errors.New("give a legend or a cost function, not both")
	case options.Cost != nil && (options.Walls != "" || options.Split == Yes):
		return nil, errors.New("a cost function prices every character itself; leave out walls and split")
	case strings.HasPrefix(text, pngSignature):
		return parsePNG(text, options)
	case options.Threshold != 0:
		return nil, errors.New("threshold is for a PNG, and this map is none")
	}
	g, err := parseText(text, options)
	if err != nil {
		if other := otherFormat(text); other != "" {
			return nil, tabular.Errorf(1, "%s", other)
		}
	}
	return g, err
}

func parseText(text string, options Options) (*Grid, error) {
	text, err := tabular.Text(text)
	if err != nil {
		return nil, err
	}
	if options.Header == Yes { // its line end stays, so that the others keep their numbers
		rest := strings.TrimLeft(text, "\n")
		text = text[:len(text)-len(rest)] + rest[strings.IndexByte(rest+"\n", '\n'):]
	}
	if strings.TrimSpace(text) == "" {
		return nil, tabular.Errorf(1, "the map is empty")
	}
	if isMovingAI(text) {
		return parseMovingAI(text, options)
	}
	if options.Split == Yes && isSpacedDrawing(text, options) {
		return parseMaze(withoutSpacing(text), options)
	}
	if t, ok := findTable(text, options); ok {
		return t.parse(options)
	}
	return parseMaze(text, options)
}

// otherFormat returns what to say of a file in a format that is not read, or "".
func otherFormat(data string) string {
	head := data[:min(len(data), 512)]
	at := func(offset int, signatures ...string) bool {
		return slices.ContainsFunc(signatures, func(s string) bool { return strings.HasPrefix(head[min(offset, len(head)):], s) })
	}
	var name string
	switch {
	case at(0, "\x89PNG"):
		return "this PNG is damaged, as by copying it as text"
	case at(0, "PK\x03\x04", "\xd0\xcf\x11\xe0"):
		return "this is a workbook or a ZIP archive; save the map as CSV, or unpack it"
	case at(0, "\x1f\x8b"):
		return "this file is compressed with gzip; unpack it"
	case at(0, "\x93NUMPY"):
		return "this is a NumPy array; write it with numpy.savetxt"
	case at(0, "\xff\xd8\xff"):
		name = "JPEG"
	case at(0, "GIF87a", "GIF89a"):
		name = "GIF"
	case at(0, "BM") && at(6, "\x00\x00"):
		name = "BMP"
	case at(0, "II*\x00", "MM\x00*"):
		name = "TIFF"
	case at(0, "RIFF") && at(8, "WEBP"):
		name = "WebP"
	case at(4, "ftyp"):
		name = "HEIF or AVIF"
	case at(0, "P1", "P2", "P3", "P4", "P5", "P6") && at(2, "\n", "\r", " "):
		name = "Netpbm (PBM, PGM or PPM)"
	case at(0, "%PDF"):
		name = "PDF"
	case strings.Contains(head, "<svg"):
		name = "SVG"
	default:
		return ""
	}
	return "this is a picture in the format " + name + "; convert it to PNG"
}
