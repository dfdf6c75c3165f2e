package grid_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

// costs writes out a grid, with # for a wall and / between rows.
func costs(g *grid.Grid) string {
	width, height := g.Size()
	rows := make([]string, height)
	for i := range width * height {
		if cost := g.Cost(grid.Cell{X: i % width, Y: i / width}); cost == grid.Wall {
			rows[i/width] += " #"
		} else {
			rows[i/width] += fmt.Sprint(" ", cost)
		}
	}
	return strings.Join(rows, " /")[1:]
}

// savedGrids all hold one maze, in which 1 is a wall.
var savedGrids = map[string]string{
	"digits":            "0100\n0101\n0000\n",
	"commas":            "0,1,0,0\n0,1,0,1\n0,0,0,0\n",
	"from Excel":        "\ufeffsep=;\r\n0;1;0;0\r\n0;1;0;1\r\n0;0;0;0\r\n;;;\r\n",
	"tabs":              "0\t1\t0\t0\t\n0\t1\t0\t1\t\n0\t0\t0\t0\t",
	"aligned":           "  0  1  0  0\n\n  0  1  0  1\n  0  0  0  0 \n",
	"quoted":            `"0","1","0","0"` + "\n" + `"0","1","0","1"` + "\n" + `"0","0","0","0"`,
	"from Tiled":        "0,1,0,0,\n0,1,0,1,\n0,0,0,0\n",
	"from Python":       "maze = [[0, 1, 0, 0],\n        [0, 1, 0, 1],\n        [0, 0, 0, 0]]\n",
	"printed by NumPy":  "[[0. 1. 0. 0.]\n [0. 1. 0. 1.]\n [0. 0. 0. 0.]]",
	"saved by NumPy":    "0.0e+00 1.0e+00 0.0e+00 0.0e+00\n0.0e+00 1.0e+00 0.0e+00 1.0e+00\n0.0e+00 0.0e+00 0.0e+00 0.0e+00\n",
	"from pandas":       ",0,1,2,3\n0,0,1,0,0\n1,0,1,0,1\n2,0,0,0,0\n",
	"from R":            `"","V1","V2","V3","V4"` + "\n" + `"1",0,1,0,0` + "\n" + `"2",0,1,0,1` + "\n" + `"3",0,0,0,0`,
	"with a title":      "The cellar,,,\n\n0,1,0,0\n0,1,0,1\n0,0,0,0\n",
	"with its size":     "3 4\n0 1 0 0\n0 1 0 1\n0 0 0 0\n",
	"with its ends":     "S,1,0,G\n0,1,0,1\n0,0,0,0\n",
	"with blank floors": "S,1,,G\n,1,,1\n,,,\n",
}

func TestGridsOfNumbersAsPeopleSaveThem(t *testing.T) {
	for name, text := range savedGrids {
		g, err := grid.Parse(text, grid.Options{Walls: "1"})
		if err != nil || costs(g) != "1 # 1 1 / 1 # 1 # / 1 1 1 1" || g.Warnings() != nil {
			t.Errorf("%s: error %v", name, err)
			if err == nil {
				t.Log(costs(g), g.Warnings())
			}
		}
	}
}

func TestReadings(t *testing.T) {
	for _, test := range []struct {
		text           string
		options        grid.Options
		costs, warning string
	}{
		{"01\n00", grid.Options{}, "0 1 / 0 0", "walls=1"},
		{"0,255\n0,0", grid.Options{}, "0 255 / 0 0", "walls=255"},
		{"1,999,1\n2,999,3", grid.Options{}, "1 999 1 / 2 999 3", "walls=999 "},
		{"1 255 7\n1 1 40", grid.Options{}, "1 255 7 / 1 1 40", "walls=255 "},
		{"S,1e6,G\n.,.,.", grid.Options{}, "1 1e+06 1 / 1 1 1", "walls=1000000 "},
		{"2,3,4,5,6,7\n8,9,10,11,12,9999", grid.Options{}, "2 3 4 5 6 7 / 8 9 10 11 12 9999", "walls=9999 "},
		{"1,999,1\n2,999,3", grid.Options{Walls: "999"}, "1 # 1 / 2 # 3", ""},
		{"1,999,1\n2,999,3", grid.Options{Walls: "none"}, "1 999 1 / 2 999 3", ""},
		{"1,999,1\n2,#,3", grid.Options{}, "1 999 1 / 2 # 3", ""},
		{"12,255,230\n7,140,3", grid.Options{}, "12 255 230 / 7 140 3", ""},
		{"1,100,1\n1,5,1", grid.Options{}, "1 100 1 / 1 5 1", ""},
		{"99,99\n99,99", grid.Options{}, "99 99 / 99 99", ""},
		{"S1G\n...", grid.Options{}, "1 1 1 / 1 1 1", "walls=1"},
		{"01\n00", grid.Options{Walls: "none"}, "0 1 / 0 0", ""},
		{"01\n11", grid.Options{Walls: "0"}, "# 1 / 1 1", ""},
		{"0,1,2\n3,0,-1", grid.Options{Walls: "1, 2 -1"}, "1 # # / 3 1 #", ""},
		{"S+G\n-|.", grid.Options{Walls: "+-|"}, "1 # 1 / # # 1", ""},
		{"S#G", grid.Options{Walls: "X"}, "1 # 1", "names nothing"},
		{"S9G\n#0.", grid.Options{}, "1 9 1 / # 0 1", ""},
		{"1 10 2.5\n3 inf 1", grid.Options{}, "1 10 2.5 / 3 # 1", ""},
		{"1;2,5\n3;4", grid.Options{}, "1 2.5 / 3 4", ""},
		{"2 3\n4 5", grid.Options{Split: grid.No}, "2 1 3 / 4 1 5", ""},
		{"S 5 5\n5 5 G", grid.Options{}, "1 5 5 / 5 5 1", "split=false"},
		{"S 5 5\n5 5 G", grid.Options{Split: grid.Yes}, "1 5 5 / 5 5 1", ""},
		{"S 5 5\n5 5 G", grid.Options{Split: grid.No}, "1 1 5 1 5 / 5 1 5 1 1", ""},
		{"S 5 15\n5 5 G", grid.Options{}, "1 5 15 / 5 5 1", ""},
		{"S 1 0\n0 0 G", grid.Options{Walls: "1"}, "1 # 1 / 1 1 1", ""},
		{"2 3\n4 5", grid.Options{}, "2 3 / 4 5", ""},
		{"255,0\n255,255", grid.Options{Walls: "0"}, "255 # / 255 255", "costs 255"},
		{"255,0\n255,7", grid.Options{Walls: "0"}, "255 # / 255 7", ""},
		{"S # G\n. . .", grid.Options{}, "1 1 # 1 1 / 1 1 1 1 1", "split=true"},
		{"S # G\n. . .", grid.Options{Split: grid.Yes}, "1 # 1 / 1 1 1", ""},
		{"# # #\nS   G\n#   #", grid.Options{}, "# 1 # 1 # / 1 1 1 1 1 / # 1 1 1 #", "split=true"},
		{"# # #\nS   G\n#   #", grid.Options{Split: grid.Yes}, "# # # / 1 1 1 / # 1 #", ""},
		{"\n █ █ █\n S   G\n █ 5", grid.Options{Split: grid.Yes}, "# # # / 1 1 1 / # 5 #", ""},
		{"# # #\nSG  #", grid.Options{}, "# 1 # 1 # / 1 1 1 1 #", ""},
		{"0123\nS#.G", grid.Options{}, "0 1 2 3 / 1 # 1 1", "numbers of the columns"},
		{"1234\nS#.G", grid.Options{Header: grid.Yes}, "1 # 1 1", ""},
		{"1234\nS#.G", grid.Options{Header: grid.No}, "1 2 3 4 / 1 # 1 1", ""},
		{"S#G\n012", grid.Options{}, "1 # 1 / 0 1 2", "line 2 looks like the numbers of the columns"},
		{"X X X\nS   G", grid.Options{Walls: "X"}, "# 1 # 1 # / 1 1 1 1 1", "split=true"},
		{"X X X\nS   G", grid.Options{Walls: "X", Split: grid.Yes}, "# # # / 1 1 1", ""},
		{"1234\n2S4G", grid.Options{}, "1 2 3 4 / 2 1 4 1", ""},
		{"1 S#G\n2 .#.\n3 ...", grid.Options{}, "1 1 1 # 1 / 2 1 1 # 1 / 3 1 1 1 1", "numbers of the rows"},
		{"2 3\nS#G\n...", grid.Options{}, "2 1 3 / 1 # 1 / 1 1 1", "header=true"},
		{"2 3\nS#G\n...", grid.Options{Header: grid.Yes}, "1 # 1 / 1 1 1", ""},
		{"2 3 1\nS#G\n...", grid.Options{}, "2 1 3 1 1 / 1 # 1 # # / 1 1 1 # #", "header=true"},
		{"1\n2 3\nS#G\n...", grid.Options{Header: grid.Yes}, "2 1 3 / 1 # 1 / 1 1 1", "line 2 holds only numbers"},
		{"S#G\n.#.\n0 0", grid.Options{}, "1 # 1 / 1 # 1 / 0 1 0", "line 3 holds only numbers"},
		{"999\nS#G\n232", grid.Options{}, "9 9 9 / 1 # 1 / 2 3 2", ""},
		{"1  2  3\n4  # 16", grid.Options{}, "1 1 1 2 1 1 3 / 4 1 1 # 1 1 6", "split=true"},
		{"S0G\n...", grid.Options{}, "1 0 1 / 1 1 1", "walls=0"},
		{"S,#,G\n,#,\n,,", grid.Options{Trim: grid.Yes}, "1 # 1 / 1 # 1 / # # #", ""},
		{"int m[2][2] = {{2, 3}, {4, 5}};", grid.Options{}, "2 3 / 4 5", ""},
		{"0,1,2\n0,1,0", grid.Options{Walls: "1"}, "1 # 2 / 1 # 1", "header=true"},
		{"SG\n\nGS", grid.Options{}, "1 1 / # # / 1 1", "read as one maze"},
		{" S G \n  ", grid.Options{Trim: grid.Yes}, "# 1 1 1 # / # # # # #", ""},
	} {
		g := parse(t, test.text, test.options)
		if warnings := strings.Join(g.Warnings(), "\n"); costs(g) != test.costs || !strings.Contains(warnings, test.warning) || test.warning == "" && warnings != "" {
			t.Errorf("%q with %+v: costs %s, warnings %q", test.text, test.options, costs(g), warnings)
		}
	}
}

func TestBadGridsOfNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"0,1,0\n0,1\n0,0,0": "line 2: this row has 2 cells, but line 1 has 3",
		"0,1,0\n0\n0,0,0":   "line 2: this row has 1 cell, but",
		"1,2,1\n1,-1,1":     "line 2: column 2: a cost must be zero or more, not -1; if that marks a wall, pass walls=-1",
		"1,2,1\n1,,1":       "line 2: cell 1,1 is empty",
		"1,2,1\n1,NaN,1":    `line 2: column 2: "NaN" is not a number`,
		"1;2\n1;1,234":      "line 2: column 2:",
		"\xff\xd8\xff\xe0":  "line 1: this is a picture in the format JPEG",
		"PK\x03\x04":        "line 1: this is a workbook",
	} {
		if _, err := grid.Parse(text, grid.Options{}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: error %v, want %s", text, err, want)
		}
	}
}

func TestPathsThroughUnseenSpaces(t *testing.T) {
	for _, test := range []struct {
		text string
		trim grid.Choice
		want string
	}{
		{"S#G\n.#.\n   \n", 0, "0,2 on line 3"},
		{"\n   \nS#G", 0, "0,0 on line 2"},
		{"S. \n## \nG. ", 0, "2,0 on line 1"},
		{" .S\n ##\n .G", 0, "0,0 on line 1"},
		{"S#G\n\u00a0\u00a0\u00a0", 0, "0,1 on line 2"},
		{"S,#,G\n,#,\n,,", 0, "empty rows, first at 0,2 on line 3"},
		{"S#G\n   ", grid.No, ""},
		{"#####  \n#S G#  \n#####\n    ", 0, ""},
	} {
		_, got := solveForWarnings(t, marked(t, parse(t, test.text, grid.Options{Trim: test.trim})))
		if !strings.Contains(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%q: warning %q", test.text, got)
		}
	}
}

// solveForWarnings returns the cost of a cheapest path, and the warnings about that path.
func solveForWarnings(t *testing.T, puzzle solver.Puzzle[grid.Cell]) (float64, string) {
	t.Helper()
	result, err := solver.Solve(t.Context(), puzzle, solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	model, path := puzzle.Model(), make([]any, len(result.Path))
	for i, c := range result.Path {
		path[i], _ = model.In(c)
	}
	return result.Cost, strings.Join(model.View.PathWarnings(path), "")
}

func TestAGridSaysHowItWasRead(t *testing.T) {
	g := forUnit(t, parse(t, savedGrids["with a title"], grid.Options{Walls: "1", Movement: grid.EightWay}), grid.Unit{Size: 2, Turn: 0.5})
	want := "cells parted by commas, 4 wide and 3 high; row 0 is line 3; 1 is a wall; 0 is floor; moves go eight ways; the unit is 2 by 2; a turn costs 0.5"
	if g.String() != want {
		t.Errorf("read as %s", g)
	}
}
