package grid

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sextant/sextant/internal/text/tabular"
)

func isMovingAI(text string) bool {
	first := strings.TrimSpace(text)
	i := strings.IndexAny(first, " \t")
	return i > 0 && slices.Contains([]string{"type", "height", "width"}, strings.ToLower(first[:min(i, 7)]))
}

func parseMovingAI(text string, options Options) (*Grid, error) {
	line := 0
	next := func() (string, bool) {
		for text != "" {
			var row string
			row, text, _ = strings.Cut(text, "\n")
			line++
			if strings.TrimSpace(row) != "" {
				return row, true
			}
		}
		return "", false
	}
	width, height, err := readHeader(next)
	if err == nil && width*height > len(text) && width*height > 1<<20 {
		err = fmt.Errorf("the header says %d by %d, but only %d bytes follow", width, height, len(text))
	}
	if err != nil {
		return nil, tabular.Errorf(line, "%w", err)
	}
	g, err := blank(width, height)
	if err != nil {
		return nil, err
	}
	p, err := newCellReader(g, []terrain{
		{'G', 1, ground}, {'S', 1, ground}, {'W', 1, water}, {'@', Wall, solid}, {'O', Wall, solid}, {'T', Wall, solid},
	}, options, ". G S @ O T and W")
	if err != nil {
		return nil, err
	}
	for y := range height {
		row, ok := next()
		if !ok {
			return nil, tabular.Errorf(line, "the map ends after %s, but its height is %d", tabular.Plural(y, "row"), height)
		}
		if utf8.RuneCountInString(row) != width {
			row = strings.TrimSpace(row)
			if n := utf8.RuneCountInString(row); n != width {
				return nil, tabular.Errorf(line, "this row has %s, but the map's width is %d", tabular.Plural(n, "cell"), width)
			}
		}
		if err := p.readRow(y, row); err != nil {
			return nil, tabular.Errorf(line, "%w", err)
		}
	}
	if _, ok := next(); ok {
		return nil, tabular.Errorf(line, "there are more rows than the map's height of %d", height)
	}
	p.describeSymbols("a Moving AI map")
	return g.finish(options.Movement, EightWay)
}

// readHeader reads a Moving AI map's lines up to "map".
func readHeader(next func() (string, bool)) (width, height int, err error) {
	for {
		row, ok := next()
		if !ok {
			return 0, 0, errors.New(`the header has no line "map"`)
		}
		words := strings.Fields(strings.ToLower(row[:min(len(row), 200)]))
		switch {
		case len(words) == 1 && words[0] == "map":
			if width == 0 || height == 0 {
				return 0, 0, errors.New(`"height" and "width" must come before "map"`)
			}
			return width, height, nil
		case len(words) == 2 && words[0] == "type":
			if words[1] != "octile" {
				return 0, 0, fmt.Errorf(`the type is %s, and only "octile" is known`, tabular.Quote(words[1]))
			}
		case len(words) == 2 && (words[0] == "width" || words[0] == "height"):
			n, err := strconv.Atoi(words[1])
			if n > maxCells {
				return 0, 0, fmt.Errorf("a %s of %s is over the limit of %d cells", words[0], words[1], maxCells)
			}
			if err != nil || n < 1 {
				return 0, 0, fmt.Errorf("the %s must be a whole number above zero, not %s", words[0], tabular.Quote(words[1]))
			}
			if words[0] == "width" {
				width = n
			} else {
				height = n
			}
			if err := checkSize(max(width, 1), max(height, 1)); err != nil {
				return 0, 0, err
			}
		default:
			return 0, 0, fmt.Errorf(`expected "type octile", "height H", "width W" or "map", not %s`, tabular.Quote(row))
		}
	}
}
