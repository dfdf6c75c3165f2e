package grid

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"strings"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	maxPixels    = 1 << 26 // 8,192 by 8,192
	// A byte of a PNG stands for at most 1,032 bytes, which is DEFLATE's limit, of 8 pixels each.
	maxPixelsPerByte = 1032 * 8
)

// Measure returns a bound on the cells of the map in a file, without reading it, and
// on the bytes that [Parse] needs meanwhile beside the grid's own.
func Measure(text string) (cells, working int64) {
	if strings.HasPrefix(text, pngSignature) {
		config, err := readPNGHeader(text)
		if err != nil {
			return 0, 0
		}
		cells = int64(config.Width) * int64(config.Height)
		return cells, 8 * cells
	}
	var rows, longest int64
	for line := range strings.Lines(text) {
		rows, longest = rows+1, max(longest, int64(len(line)))
	}
	return rows * longest, 0
}

func readPNGHeader(data string) (image.Config, error) {
	config, err := png.DecodeConfig(strings.NewReader(data))
	switch w, h := config.Width, config.Height; {
	case err != nil:
		return config, fmt.Errorf("the PNG cannot be read: %w", err)
	case w > maxPixels/h:
		return config, fmt.Errorf("a PNG of %d by %d is over the limit of %d pixels", w, h, maxPixels)
	case w*h/maxPixelsPerByte > len(data):
		return config, fmt.Errorf("the PNG claims %d by %d pixels, but has only %d bytes", w, h, len(data))
	}
	return config, nil
}

func parsePNG(data string, o Options) (*Grid, error) {
	shade := strings.ToLower(cmp.Or(o.Walls, "dark"))
	shade = cmp.Or(map[string]string{"black": "dark", "white": "light"}[shade], shade)
	switch {
	case shade != "dark" && shade != "light":
		return nil, fmt.Errorf("the walls of a PNG are dark or light, not %.40q", o.Walls)
	case o.Threshold < 0 || o.Threshold > 255:
		return nil, fmt.Errorf("the threshold must be from 1 to 255, not %d", o.Threshold)
	case o.Split != 0 || o.Header != 0:
		return nil, errors.New("split and header are for text, and this map is a PNG")
	case o.Trim != 0 && (o.Cost != nil || o.Legend != nil):
		return nil, errors.New("a PNG with a legend or a cost function cannot be trimmed; leave out trim")
	}
	config, err := readPNGHeader(data)
	if err != nil {
		return nil, err
	}
	picture, err := png.Decode(strings.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the PNG cannot be read: %w", err)
	}
	g, err := blank(config.Width, config.Height)
	if err != nil {
		return nil, err
	}
	p, err := newCellReader(g, paddingTerrains(), Options{Legend: o.Legend, Cost: o.Cost}, "")
	if err != nil {
		return nil, err
	}
	// Every image that package png returns is one, and its pixels are read without allocating.
	pixels, threshold := picture.(image.RGBA64Image), cmp.Or(o.Threshold, 128)
	var levels [256]int
	row := make([]byte, g.width)
	for y := range g.height {
		for x := range row {
			level := brightness(pixels, x, y)
			levels[level]++
			if row[x] = '.'; (int(level) < threshold) == (shade == "dark") {
				row[x] = '#'
			}
		}
		if err := p.readRow(y, string(row)); err != nil {
			return nil, err
		}
	}
	g.reading.format = "a PNG"
	g.reading.note("a %s pixel is a wall, and dark is below %d of 255", shade, threshold)
	if o.Walls == "" {
		g.wallAdvice = "; dark pixels are walls, so pass walls=light if the light ones are"
	}
	if o.Threshold == 0 {
		g.reading.doubtShades(&levels, o)
	}
	if o.Trim != No && o.Cost == nil && o.Legend == nil {
		g.findMargin(o.Trim)
	}
	return g.finish(o.Movement, FourWay)
}

// findMargin finds the floor outside the least rectangle that holds the walls, and makes
// walls of it or marks it for pathWarnings. It marks only what surrounds a maze.
func (g *Grid) findMargin(trim Choice) {
	whole := box{Cell{}, Cell{g.width - 1, g.height - 1}}
	drawn, walls := box{Cell{g.width, g.height}, Cell{-1, -1}}, 0
	for c := range whole.cells {
		if g.kinds[g.id(c)] == wallKind {
			drawn, walls = drawn.with(c), walls+1
		}
	}
	if walls == 0 || drawn == whole || trim != Yes && !g.isWalledMaze(drawn, walls) {
		return
	}
	kind := uint8(wallKind)
	if trim != Yes {
		kind, g.reading.padding = marginKind, "the pixels around the outer wall"
	}
	for c := range whole.cells {
		if drawn.with(c) != drawn {
			g.kinds[g.id(c)] = kind
		}
	}
}

// isWalledMaze reports whether a box with some number of walls is no mere obstacle: it has
// floor inside, and its edge is mostly wall.
func (g *Grid) isWalledMaze(b box, walls int) bool {
	area, edge, gaps := 0, 0, 0
	for c := range b.cells {
		if area++; c.X == b.min.X || c.X == b.max.X || c.Y == b.min.Y || c.Y == b.max.Y {
			if edge++; g.kinds[g.id(c)] != wallKind {
				gaps++
			}
		}
	}
	return 4*gaps < edge && 5*walls < 4*area && 3*area > g.width*g.height
}

// brightness is the luma (ITU-R BT.601) of a pixel laid over white.
func brightness(pixels image.RGBA64Image, x, y int) uint8 {
	c := pixels.RGBA64At(x, y) // with the colours already multiplied by alpha
	return uint8(((299*uint32(c.R)+587*uint32(c.G)+114*uint32(c.B))/1000 + 0xffff - uint32(c.A)) >> 8)
}

// doubtShades warns of a picture that is not plainly dark and light. It takes the number
// of pixels of each brightness.
func (r *reading) doubtShades(levels *[256]int, o Options) {
	var used []int
	middling := 0
	for level, n := range levels {
		if n > 0 {
			used = append(used, level)
		}
		if 64 <= level && level < 192 {
			middling += n
		}
	}
	darkest, lightest := used[0], used[len(used)-1]
	switch oneSided := lightest < 128 || darkest >= 128; {
	case oneSided && len(used) > 1:
		r.warn("the PNG has no contrast: its brightness runs from %d to %d of 255, and dark is below 128; pass threshold=%d to part its shades",
			darkest, lightest, (darkest+lightest+1)/2)
	case oneSided && o.Walls == "":
		r.warn("the whole PNG has one brightness, with transparency counted as white, so it shows no maze; draw dark walls on a light ground")
	case middling > 0 && len(used) > 2:
		r.warn("%d of the PNG's pixels are neither dark nor light, and were parted at a brightness of 128 of 255; pass threshold= to move that", middling)
	}
}
