package lua_test

import (
	"os"
	"reflect"
	"testing"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

func TestNativePuzzles(t *testing.T) {
	for source, want := range map[string]float64{
		`grid { map = "S.9\n..G" }`: 3,
		`grid { map = { "S~G", "XX." }, legend = { ["~"] = 5, X = false } }`:                                                  6,
		`grid { map = "....", from = { { 0, 0 }, "2,0" }, to = { x = 3, y = 0 } }`:                                            1,
		`grid { map = "abc", cost = function(x, _, c) return c == "b" and 7 or x end, from = "0,0", to = { 2, 0 } }`:          9,
		`grid { width = 3, height = 3, cost = function(x, y) return (x ~= 1 or y == 2) and 1 end, from = "0,0", to = "2,0" }`: 6,
		`graph { edges = { { "a", "b", 2 }, { from = "b", to = "c" } }, from = "c", to = "a" }`:                               3,
		`graph { edges = { { 1, 2, 5 }, { 2, 3, 1 }, { 3, 1, 1 } }, directed = true, from = 1, to = { 3, 2 } }`:               5,
		"graph { edges = 'Zu\u0308rich,Bern,4', from = 'Z\u00fcrich', to = 'Bern' }":                                          4,
		`graph { edges = { { 1 << 62, 4 / 2 }, { 2, (1 << 62) + 1 } }, from = 1 << 62, to = (1 << 62) + 1 }`:                  2,
		`grid { map = "....", from = { 1 // 1, 0.0 }, to = { x = 6 / 2, y = 0 } }`:                                            2,
		`graph { edges = "from;to;km\na;b;1,5", estimates = "a,1\nb,0", from = "a", to = "b" }`:                               1.5,
	} {
		wantCost(t, "return sextant."+source, lua.Options{}, want)
	}
	wantCost(t, `local far = sextant.distances(sextant.graph { edges = { { 1, (1 << 62) + 1, 4 } }, from = 1, to = 1 })
		return { start = 0, goal = far((1 << 62) + 1), successors = function(n) return { n + 1 } end }`, lua.Options{}, 4)
	for source, want := range map[string]string{
		`graph { edges = "a,b" }`:                                              "the graph has 2 nodes, 1 edge, undirected",
		`grid { mapp = "SG" }`:                                                 `did you mean "map"`,
		`grid { map = "S." }`:                                                  "there is no goal",
		`grid { map = "S#G", from = "1,0" }`:                                   "is a wall",
		`grid { map = "SG", to = "1;0" }`:                                      "is not a cell",
		`grid { map = "S\n?G" }`:                                               "map: line 2",
		`grid { map = "SG", legend = { ab = 1 } }`:                             "one character",
		`grid { map = "SG", cost = function() return -1 end }`:                 "zero or more",
		`grid { map = "S#G", diagonal = "yes" }`:                               "must be a boolean",
		`graph { edges = { a = { b = 1 } }, from = "a", to = "b" }`:            "must be a list",
		`graph { edges = { { "a", "b", weight = 2 } }, from = "a", to = "b" }`: "edge 1",
		`graph { edges = { { "Bern", "Genf" } }, from = "Bern", to = "Gnef" }`: `did you mean "Genf"`,
	} {
		wantError(t, "return sextant."+source, lua.Options{}, want)
	}
}

func TestNativePuzzleNamesTheFile(t *testing.T) {
	o := lua.Options{Params: params{"map": lua.File{Name: "cave.txt", Text: "S.\n.?"}}}
	wantError(t, `return sextant.grid { map = sextant.params { map = "" }.map }`, o, "cave.txt: line 2")
}

func TestNativeStatesArePlainValues(t *testing.T) {
	script := load(t, `return sextant.grid { map = "S..G" }`, lua.Options{})
	want := []any{map[string]any{"x": 2.0, "y": 0.0}, map[string]any{"x": 3.0, "y": 0.0}}
	for _, start := range []any{"2,0", []int{2, 0}, want[0], grid.Cell{X: 2}} {
		result, err := solver.Solve(t.Context(), solver.From[any](script, start), solver.Options{})
		if err != nil || !reflect.DeepEqual(result.Path, want) || script.Engine() != "native" {
			t.Errorf("from %v: %v on %s, %v", start, result.Path, script.Engine(), err)
		}
	}
}

func TestAnnotationsCoverTheLibrary(t *testing.T) {
	for _, library := range []string{"sextant", "bit"} {
		text, err := os.ReadFile("../editor/" + library + ".lua")
		if err != nil {
			t.Fatal(err)
		}
		// The annotations define each function anew, so they run as a script.
		wantCost(t, "local real = "+library+"\n"+string(text)+"local annotated = "+library+`
			for name in pairs(real) do assert(annotated[name], name .. " has no annotation") end
			for name in pairs(annotated) do assert(real[name], name .. " does not exist") end
			return { start = 1, goal = 1, successors = print }`, lua.Options{}, 0)
	}
}
