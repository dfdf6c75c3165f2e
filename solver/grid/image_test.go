package grid_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"runtime"
	"strings"
	"testing"

	"github.com/sextant/sextant/solver/grid"
)

var pictureSize = image.Rect(0, 0, 3, 2)

// drawn returns a PNG whose pixels 1,0 and 2,1 are in ink.
func drawn(t *testing.T, picture draw.Image, ink, paper color.Color) string {
	t.Helper()
	draw.Draw(picture, pictureSize, image.NewUniform(paper), image.Point{}, draw.Src)
	picture.Set(1, 0, ink)
	picture.Set(2, 1, ink)
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestPNGs(t *testing.T) {
	const maze, open = "1 # 1 / 1 1 #", "1 1 1 / 1 1 1"
	navy, cream := color.RGBA{0, 0, 128, 255}, color.RGBA{255, 250, 200, 255}
	faint := drawn(t, image.NewGray(pictureSize), color.Gray{150}, color.White)
	for _, test := range []struct {
		name, file     string
		options        grid.Options
		costs, warning string
	}{
		{"grey", drawn(t, image.NewGray(pictureSize), color.Black, color.White), grid.Options{}, maze, ""},
		{"16 bits", drawn(t, image.NewGray16(pictureSize), color.Gray16{0x00ff}, color.Gray16{0xff00}), grid.Options{}, maze, ""},
		{"1 bit, white first", drawn(t, image.NewPaletted(pictureSize, color.Palette{color.White, color.Black}), color.Black, color.White), grid.Options{}, maze, ""},
		{"colours", drawn(t, image.NewRGBA(pictureSize), navy, cream), grid.Options{}, maze, ""},
		{"on transparent black", drawn(t, image.NewNRGBA(pictureSize), color.Black, color.Transparent), grid.Options{}, maze, ""},
		{"light walls", drawn(t, image.NewGray(pictureSize), color.White, color.Black), grid.Options{Walls: "light"}, maze, ""},
		{"white on nothing", drawn(t, image.NewNRGBA(pictureSize), color.White, color.Transparent), grid.Options{}, open, "one brightness"},
		{"faint", faint, grid.Options{}, open, "threshold=203"},
		{"faint, with a threshold", faint, grid.Options{Threshold: 203}, maze, ""},
	} {
		g := parse(t, test.file, test.options)
		if warnings := strings.Join(g.Warnings(), ""); costs(g) != test.costs || !strings.Contains(warnings, test.warning) || test.warning == "" && warnings != "" {
			t.Errorf("%s: costs %s, warnings %q", test.name, costs(g), warnings)
		}
	}
}

func TestAStartOnADarkPixelNamesTheOtherShade(t *testing.T) {
	file := drawn(t, image.NewGray(pictureSize), color.White, color.Black)
	for walls, advised := range map[string]bool{"": true, "dark": false} {
		_, err := parse(t, file, grid.Options{Walls: walls}).Query(grid.Cell{}, grid.Cell{X: 2})
		if err == nil || strings.Contains(err.Error(), "walls=light") != advised {
			t.Errorf("walls=%s: error %v", walls, err)
		}
	}
}

func TestAPathRoundTheOutsideOfAPNG(t *testing.T) {
	const (
		maze     = "......./.#.###./.#...#./.###.#./.#...#./.#.###./......."
		obstacle = "......./.#####./.#####./.#####./.#####./.#####./......."
	)
	for _, test := range []struct {
		pixels   string
		trim     grid.Choice
		from, to int // rows of column 2
		cost     float64
		warned   bool
	}{
		{maze, 0, 0, 6, 10, true}, {maze, grid.No, 0, 6, 10, false}, {maze, 0, 1, 5, 8, false},
		{maze, grid.Yes, 1, 5, 8, false}, {obstacle, 0, 0, 6, 10, false},
	} {
		picture := image.NewGray(image.Rect(0, 0, 7, 7))
		for i, pixel := range strings.ReplaceAll(test.pixels, "/", "") {
			if pixel == '.' {
				picture.Pix[i] = 255
			}
		}
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			t.Fatal(err)
		}
		g := parse(t, file.String(), grid.Options{Trim: test.trim})
		if test.trim == grid.Yes && g.Cost(grid.Cell{X: 3}) != grid.Wall {
			t.Errorf("%+v: the margin is floor", test)
		}
		query, err := g.Query(grid.Cell{X: 2, Y: test.from}, grid.Cell{X: 2, Y: test.to})
		if err != nil {
			t.Fatal(err)
		}
		cost, warnings := solveForWarnings(t, query)
		if cost != test.cost || strings.Contains(warnings, "around the outer wall") != test.warned {
			t.Errorf("%+v: cost %v, warnings %q", test, cost, warnings)
		}
	}
}

func TestTrimIsNeverIgnored(t *testing.T) {
	file := drawn(t, image.NewGray(pictureSize), color.Black, color.White)
	if _, err := grid.Parse(file, grid.Options{Trim: grid.Yes, Legend: map[rune]float64{'#': 5}}); err == nil || !strings.Contains(err.Error(), "trim") {
		t.Errorf("with a legend: %v", err)
	}
}

func TestBadPNGsAreRefusedBeforeTheyCostMemory(t *testing.T) {
	good := drawn(t, image.NewGray(pictureSize), color.Black, color.White)
	// The header is the first chunk: its type is at byte 12, the size at 16, and its checksum at 29.
	claiming := func(width, height uint32) string {
		file := []byte(good)
		binary.BigEndian.PutUint32(file[16:], width)
		binary.BigEndian.PutUint32(file[20:], height)
		binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
		return string(file)
	}
	for file, want := range map[string]string{
		claiming(100_000, 10_000):                "over the limit of 67108864 pixels",
		claiming(1<<31-1, 1):                     "", // which limit comes first depends on the size of an int
		claiming(8000, 8000):                     "claims 8000 by 8000 pixels, but has only",
		claiming(0, 5):                           "cannot be read",
		good[:len(good)-20]:                      "cannot be read",
		strings.Replace(good, "\r\n", "\n", 1):   "damaged",
		strings.Replace(good, "IDAT", "IDAX", 1): "cannot be read",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := grid.Parse(file, grid.Options{})
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || used > 1<<20 {
			t.Errorf("error %v after %d bytes, want %s", err, used, want)
		}
	}
}
