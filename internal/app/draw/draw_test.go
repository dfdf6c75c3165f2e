package draw

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/internal/testenv"
	"github.com/sextant/sextant/solver"
)

// An element is any part of an SVG file.
type element struct {
	Class    string    `xml:"class,attr"`
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

func parseSVG(t *testing.T, text string) (root element) {
	t.Helper()
	if err := xml.Unmarshal([]byte(text), &root); err != nil {
		t.Fatal(err)
	}
	return root
}

// texts returns the words in each element of a class, in order of the alphabet.
func (e element) texts(class string) (found []string) {
	if e.Class == class {
		return []string{e.words()}
	}
	for _, child := range e.Children {
		found = append(found, child.texts(class)...)
	}
	slices.Sort(found)
	return found
}

func (e element) words() string {
	text := e.Text
	for _, child := range e.Children {
		text += " " + child.words()
	}
	return strings.Join(strings.Fields(text), " ")
}

func TestGraphShowsTheTextbookSearch(t *testing.T) {
	svg := parseSVG(t, drawn(t, SVG, classroom()))
	for class, want := range map[string]string{
		"node path":   "D g 4 h 8.9|E g 6 h 6.9|F g 10 h 3|G g 13 h 0 G|S g 0 h 11 S",
		"node open":   "A g 3 h 10.4|B g 11 h 6.7",
		"node unseen": "C",
		"edge path":   "2|3|4|4",
		"edge used":   "3|5",
		"caption":     "cost 13 · 4 expanded astar",
	} {
		if got := strings.Join(svg.texts(class), "|"); got != want {
			t.Errorf("%s: got %q, want %q", class, got, want)
		}
	}
}

func TestGridShowsDistances(t *testing.T) {
	svg := parseSVG(t, drawn(t, SVG, maze("S.3G")))
	if got := fmt.Sprint(svg.texts("cell-g"), svg.texts("cell-h")); got != "[g 0 g 1 g 4 g 5] [h 0 h 1 h 2 h 3]" {
		t.Error(got)
	}
}

func TestScan(t *testing.T) {
	const want = "#########\n#S**#o  #\n#.#*#.# #\n#.#***G #\n#o#######\n#   #  ##\n#########"
	got, err := Scan(t.Context(), maze(smallMaze), solver.Options{Algorithm: solver.Dijkstra, MaxNodes: 1}, term.NewScreen(io.Discard, io.Discard).Out)
	if !strings.HasPrefix(got, "#########\n#So #   #\n#o# # # #") || err != nil {
		t.Errorf("after one step:\n%s\n%v", got, err)
	}
	got, _ = Scan(t.Context(), maze(smallMaze), solver.Options{}, term.NewScreen(io.Discard, io.Discard).Out)
	if only := strings.NewReplacer("o", " ", ".", " ").Replace; only(got) != only(want) {
		t.Errorf("at the end:\n%s", got)
	}
	got, _ = Scan(t.Context(), openGrid(300), solver.Options{}, term.NewScreen(io.Discard, io.Discard).Out)
	if rows := strings.Split(got, "\n"); len(rows) > textRows || len(rows[0]) > textColumns || got[0] != 'S' || !strings.Contains(got, "G") {
		t.Errorf("a large map:\n%s", got)
	}
}

func TestPNGColoursEachCell(t *testing.T) {
	picture, err := png.Decode(strings.NewReader(drawn(t, PNG, maze(smallMaze), solver.Dijkstra)))
	if err != nil {
		t.Fatal(err)
	}
	side, got := picture.Bounds().Dx()/9, ""
	for y := range 7 {
		for x := range 9 {
			r, g, b, _ := picture.At(x*side+side/2, y*side+side/2).RGBA()
			c := rgb{uint8(r), uint8(g), uint8(b)}
			sign, known := map[rgb]string{wallColour: "#", floorColour: " ", openColour: "o", pathColour: "*", startColour: "S", goalColour: "G"}[c]
			if !known && b > r {
				sign = "."
			}
			got += sign
		}
		got += "\n"
	}
	// Whether the one other cell at the goal's distance is expanded is a tie.
	const want = "#########\n#S**#?  #\n#.#*#?# #\n#.#***G #\n#.#######\n#...#  ##\n#########\n"
	for i := range want {
		if want[i] != '?' && got[i] != want[i] {
			t.Fatalf("got\n%s", got)
		}
	}
}

// Whatever the algorithm, the edges drawn as the solution add up to its cost,
// and no two nodes overlap.
func TestEveryAlgorithmOnRandomGraphs(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for round := range 40 {
		explicit, implicit := randomGraph(random)
		for _, algorithm := range solver.Algorithms() {
			for _, c := range []struct {
				format Format
				puzzle Puzzle
			}{{SVG, explicit}, {SVG, implicit}, {Dot, implicit}} {
				p, err := record(t, c.format, c.puzzle, solver.Options{Algorithm: algorithm, MaxNodes: 60})
				if errors.Is(err, errors.ErrUnsupported) {
					continue
				} else if err != nil {
					t.Fatal(err)
				}
				text, r := written(t, p), p.runs[0]
				want, _ := solver.Solve(t.Context(), c.puzzle, solver.Options{Algorithm: algorithm, MaxNodes: 60})
				sum, steps := 0.0, 0
				for i, on := range r.pathEdges() {
					if on {
						sum, steps = sum+r.network.edges[i].cost, steps+1
					}
				}
				// Of two parallel edges, bfs and greedy search by the first and report the cheaper.
				if sum < want.Cost || sum > want.Cost && algorithm != solver.BreadthFirst && algorithm != solver.Greedy || steps != len(want.Moves) || strings.Contains(text, "NaN") {
					t.Fatalf("round %d, %v in %s: %d edges cost %v, want %d and %v", round, algorithm, c.format, steps, sum, len(want.Moves), want.Cost)
				}
				checkApart(t, r.network.boxes)
			}
		}
	}
}

func checkApart(t *testing.T, boxes []box) {
	t.Helper()
	for i, a := range boxes {
		for _, b := range boxes[:i] {
			if apart := a.centre.sub(b.centre); math.Abs(apart.x) < (a.size.x+b.size.x)/2 && math.Abs(apart.y) < (a.size.y+b.size.y)/2 {
				t.Fatalf("%v overlaps %v", a, b)
			}
		}
	}
}

func TestNodesAtOnePlaceAreSpread(t *testing.T) {
	boxes := slices.Repeat([]box{{size: point{60, 40}}}, 60)
	if err := spread(t.Context(), boxes, []edge{{from: 0, to: 1}}); err != nil {
		t.Fatal(err)
	}
	checkApart(t, boxes)
}

func TestTreeMergesStatesByKey(t *testing.T) {
	// Slices cannot be compared, and the key ignores the sign.
	line := plain(solver.Keyed[[]int, int]{
		Start: []int{0}, Key: func(s []int) int { return max(s[0], -s[0]) },
		Goal: func(s []int) bool { return s[0]*s[0] == 9 },
		Successors: func(s []int, emit func([]int, float64)) {
			emit([]int{s[0] + 1}, 1)
			emit([]int{s[0] - 1}, 1)
		},
	}.Model().Model)
	if got := parseSVG(t, drawn(t, SVG, line)); len(got.texts("name")) != 4 || len(got.texts("node path")) != 4 {
		t.Errorf("got %q", got.texts("name"))
	}
}

func TestNamesStayTextInSVG(t *testing.T) {
	for _, puzzle := range markupPuzzles() {
		svg := parseSVG(t, drawn(t, SVG, puzzle))
		if got := svg.texts("name"); !slices.Equal(got, slices.Sorted(slices.Values(markupNames()))) || svg.texts("title")[0] != markupNames()[0] {
			t.Errorf("got %q", got)
		}
	}
}

func TestGraphvizReadsNamesAsText(t *testing.T) {
	for _, puzzle := range markupPuzzles() {
		cmd := exec.CommandContext(t.Context(), testenv.Program(t, "dot"), "-Tsvg")
		cmd.Stdin = strings.NewReader(drawn(t, Dot, puzzle))
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		nodes := parseSVG(t, string(out)).texts("node")
		for i, name := range markupNames() {
			if want := fmt.Sprintf("n%d %s g %[1]d h 0", i, name); !slices.Contains(nodes, want) {
				t.Errorf("%q is not among %q", want, nodes)
			}
		}
	}
}

func TestDotHasEveryMoveTried(t *testing.T) {
	// S, D, E and F have 2, 3, 3 and 2 moves.
	dot := drawn(t, Dot, classroom())
	for part, want := range map[string]int{" -> ": 10, "penwidth=2.5": 4, "dashed": 4} {
		if got := strings.Count(dot, part); got != want {
			t.Errorf("%s appears %d times, want %d", strconv.Quote(part), got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		format Format
		puzzle Puzzle
		want   string
	}{
		{SVG, counting(1e9), "the search passes the 500 states that .svg holds"},
		{Dot, counting(1e9), "the search passes the 10,000 states that .dot holds"},
		{SVG, openGrid(101), "the map has 10,201 cells, and .svg holds 10,000; draw it as .png"},
	} {
		if _, err := record(t, c.format, c.puzzle, solver.Options{}); !errors.Is(err, solver.ErrLimit) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
	if _, err := record(t, PNG, classroom()); err == nil || errors.Is(err, solver.ErrLimit) {
		t.Errorf("a graph as a PNG: %v", err)
	}
	p, err := record(t, HTML, counting(5000), solver.Options{})
	if err != nil || len(p.Notes()) != 1 || !strings.Contains(written(t, p), "16 moves, cost 16") {
		t.Errorf("a page should keep the solution of a large search: %v", err)
	}
}

func TestRecordingCanBeInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	endless := plain(solver.Problem[int]{
		Goals: []int{-1},
		Successors: func(n int, emit func(int, float64)) {
			if emit(n+1, 1); n == 2*maxTreeStates {
				cancel()
			}
		},
	}.Model().Model)
	if _, _, err := must(New(HTML, Heading{}, endless)).Record(ctx, solver.Options{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestWideCharactersKeepRowsInLine(t *testing.T) {
	for text, width := range map[string]float64{"####\n#🐱.#\n#🐱🐟#": 4, "######\n#🐱. #\n#🐱🐟#": 3, "🌲🌲\n🐱🐟": 2} {
		var boards boardSet
		rows := boards.add(strings.Split(text, "\n"))
		style := boards.style(nil)
		for _, row := range rows {
			cells := style.cells(row)
			if last := cells[len(cells)-1]; last.x+last.width != width || style.Width != width {
				t.Errorf("in %q, row %d ends at %v of %v, want %v", text, row, last.x+last.width, style.Width, width)
			}
		}
	}
}

func TestStatusLinesAreCaptions(t *testing.T) {
	palette := view.Palette{'a': {}, 'b': {}, 'k': {}}
	for row, want := range map[string]bool{
		"keys 2": true, "HP: 3  Energy: 10": true, "hp=-1": true, "0 keys, 3 energy left": true, "2/3 gems": true, "1 move left": true,
		"#k.@#": false, "aab bba": false, "1 aab bba": false, "1 rgbr": false, "A: 3 2 1": false, "AABB.C": false, "12 3 14": false,
	} {
		if got := isCaption(row, palette); got != want {
			t.Errorf("%q: caption is %v", row, got)
		}
	}
}
