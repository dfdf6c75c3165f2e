package grid_test

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

func parse(t testing.TB, text string, options grid.Options) *grid.Grid {
	t.Helper()
	g, err := grid.Parse(text, options)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func query(t testing.TB, g *grid.Grid, from grid.Cell, to ...grid.Cell) solver.Puzzle[grid.Cell] {
	t.Helper()
	puzzle, err := g.Query(from, to...)
	if err != nil {
		t.Fatal(err)
	}
	return puzzle
}

// marked is the puzzle that a maze sets with its S and G.
func marked(t testing.TB, g *grid.Grid) solver.Puzzle[grid.Cell] {
	t.Helper()
	return solver.From(query(t, g, g.Starts()[0], g.Goals()...), g.Starts()...)
}

func movingAI(rows ...string) string {
	return fmt.Sprintf("type octile\nheight %d\nwidth %d\nmap\n%s\n", len(rows), len(rows[0]), strings.Join(rows, "\n"))
}

func TestMazes(t *testing.T) {
	const none = -1
	byColumn := func(c grid.Cell, _ rune) float64 { return float64(c.X) }
	for _, test := range []struct {
		name, text string
		options    grid.Options
		cost       float64
	}{
		{"four-way", "S.\n.G", grid.Options{}, 2},
		{"eight-way", "S.\n.G", grid.Options{Movement: grid.EightWay}, math.Sqrt2},
		{"round a corner", "S#\n.G", grid.Options{Movement: grid.EightWay}, 2},
		{"across a corner", "S#\n.G", grid.Options{Movement: grid.CutCorners}, math.Sqrt2},
		{"between two corners", "S#\n#G", grid.Options{Movement: grid.CutCorners}, none},
		{"blocks and spaces", "S█G\n █\u00a0\n   ", grid.Options{}, 6},
		{"nearest goal", "G...S..G", grid.Options{}, 3},
		{"nearest start", "S...G.S", grid.Options{}, 2},
		{"digits", "S9G\n121", grid.Options{}, 5},
		{"free cells", "S..G\n0000", grid.Options{}, 1},
		{"short rows end in walls", "S#G\n.\n...", grid.Options{}, none},
		{"ragged", "S\n....\n.##G", grid.Options{}, 5},
		{"as Windows saves it", "\ufeff\r\nS#G\r\n...\r\n\r\n", grid.Options{}, 4},
		{"old line ends", "S#G\r...\r", grid.Options{}, 4},
		{"legend", "S~G\n.木.\n===", grid.Options{Legend: map[rune]float64{'~': 9, '木': grid.Wall, '=': 0.5}}, 4.5},
		{"legend overrides", "S#G", grid.Options{Legend: map[rune]float64{'#': 3}}, 4},
		{"infinite cost", "SxG", grid.Options{Legend: map[rune]float64{'x': math.Inf(1)}}, none},
		{"cost function", "S??G", grid.Options{Cost: byColumn}, 6},
	} {
		result, err := solver.Solve(t.Context(), marked(t, parse(t, test.text, test.options)), solver.Options{})
		if errors.Is(err, solver.ErrNoPath) {
			result.Cost, err = none, nil
		}
		if err != nil || math.Abs(result.Cost-test.cost) > 1e-9 {
			t.Errorf("%s: cost %v, error %v; want %v", test.name, result.Cost, err, test.cost)
		}
	}
}

func TestMapsAsPeopleSaveThem(t *testing.T) {
	clean := movingAI(".GS@", "OTW.")
	want := []float64{1, 1, 1, grid.Wall, grid.Wall, grid.Wall, 1, 1}
	for _, text := range []string{
		clean,
		"\ufeff" + strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\r\n"),
		strings.ReplaceAll(clean, "\n", " \n\n"),
		strings.ToUpper(clean),
		"\n width\t4\nheight  2\nmap\n.GS@\nOTW.",
	} {
		g := parse(t, text, grid.Options{})
		var got []float64
		width, height := g.Size()
		for i := range width * height {
			got = append(got, g.Cost(grid.Cell{X: i % width, Y: i / width}))
		}
		if !slices.Equal(got, want) || len(g.Starts())+len(g.Goals()) > 0 {
			t.Errorf("%q: costs %v, starts %v, goals %v", text, got, g.Starts(), g.Goals())
		}
	}
}

var badMaps = []struct{ text, want string }{
	{" \n", "line 1: the map is empty"},
	{"\n\nS.\n.x", `line 4: unknown character 'x' in column 2`},
	{"S\tG", `line 1: unknown character '\t' in column 2`},
	{"S.\n\xe9G", "line 2: the text is not UTF-8"},
	{"\xff\xfeS\x00", "line 1: the text is UTF-16"},
	{"type hex\n", `line 1: the type is "hex"`},
	{"type octile\nheight 1\nwidth 1\n", `line 3: the header has no line "map"`},
	{"type octile\nheight 1\nmap\n.", `line 3: "height" and "width" must come before "map"`},
	{"type octile\nheight -1\n", `line 2: the height must be a whole number above zero, not "-1"`},
	{"type octile\nheight 1\nwidth 2\n..", `line 4: expected "type octile"`},
	{"type octile\nheight 2\nwidth 2\nmap\n..\n", "line 5: the map ends after 1 row, but its height is 2"},
	{movingAI("..", "."), "line 6: this row has 1 cell, but the map's width is 2"},
	{movingAI("..") + "..", "line 6: there are more rows than the map's height of 1"},
	{movingAI(".x"), "line 5: unknown character 'x' in column 2"},
	{"type octile\nheight 40000\nwidth 40000\nmap\n.", "line 3: a grid of 40000 by 40000 is over the limit"},
	{"type octile\nheight 99999999999999999999\n", "line 2: a height of 99999999999999999999 is over the limit"},
	{"type octile\nheight 16000\nwidth 16000\nmap\n.", "line 4: the header says 16000 by 16000, but only 1 bytes follow"},
	{strings.Repeat(".\n", 9999) + strings.Repeat(".", 10000), "line 10000: this row has 10000 cells, far more than"},
}

func TestBadMapsAreRefusedBeforeTheyCostMemory(t *testing.T) {
	for _, test := range badMaps {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := grid.Parse(test.text, grid.Options{})
		runtime.ReadMemStats(&after)
		if err == nil || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("%.50q: error %v, want %s", test.text, err, test.want)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
			t.Errorf("%.50q: allocated %d bytes", test.text, used)
		}
	}
}

func TestBadOptions(t *testing.T) {
	negative := func(grid.Cell, rune) float64 { return -1 }
	for want, options := range map[string]grid.Options{
		"legend for 'x': a cost must be zero or more, not NaN":  {Legend: map[rune]float64{'x': math.NaN()}},
		"line 1: cell 0,0: a cost must be zero or more, not -1": {Cost: negative},
		"give a legend or a cost function, not both":            {Cost: negative, Legend: map[rune]float64{}},
		"unknown movement 9": {Movement: 9},
	} {
		if _, err := grid.Parse("SG", options); err == nil || err.Error() != want {
			t.Errorf("error %v, want %s", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range badMaps[:len(badMaps)-1] {
		f.Add(test.text, uint8(0))
	}
	f.Add("S.#\n 9█\n..G.\n", uint8(1))
	f.Add("S...\n.#..\n..#G\n", uint8(3))
	for _, test := range savedGrids {
		f.Add(test, uint8(0))
	}
	f.Add(movingAI("WW.@", ".TS."), uint8(2))
	f.Fuzz(func(t *testing.T, text string, movement uint8) {
		g, err := grid.Parse(text, grid.Options{Movement: grid.Movement(movement % 4)})
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") && !strings.HasPrefix(text, "\x89PNG") {
				t.Fatalf("no line in %q", err)
			}
			return
		}
		width, height := g.Size()
		puzzle, err := g.Query(grid.Cell{}, append(g.Goals(), grid.Cell{X: width - 1, Y: height - 1})...)
		if err != nil {
			return
		}
		want, wantErr := solver.Solve(t.Context(), puzzle, solver.Options{Algorithm: solver.Dijkstra})
		algorithms := []solver.Algorithm{solver.AStar}
		if _, err := puzzle.Model().Dense.Jumps(); err == nil {
			algorithms = append(algorithms, solver.JumpPoint)
		}
		for _, algorithm := range algorithms {
			got, err := solver.Solve(t.Context(), puzzle, solver.Options{Algorithm: algorithm})
			if (err == nil) != (wantErr == nil) || math.Abs(got.Cost-want.Cost) > 1e-6 {
				t.Fatalf("%v: %v, %v; Dijkstra: %v, %v", algorithm, got.Cost, err, want.Cost, wantErr)
			}
		}
	})
}
