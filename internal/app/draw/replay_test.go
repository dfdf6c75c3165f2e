package draw_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A tracedNode is a state in the JSON of trace.
type tracedNode struct {
	State         json.RawMessage
	G, H, F       *float64
	Move, Outcome string
	Successors    []tracedNode
}

// A shownStep is the text of a step on the page.
type shownStep struct {
	Status, State, Values  string
	Arrivals, Open, Closed [][]string
	OpenTitle              string
}

// readSteps presses the button for each step of the search, and reads every run.
const readSteps = `JSON.stringify(Array.from({length: $("#search .slider").max}, () => {
	$("#search .forward").click();
	return $$("#search .run").map(run => {
		const text = part => run.querySelector(part).textContent;
		const rows = table => [...run.querySelectorAll(table + " tbody tr")].map(row => [...row.cells].map(cell => cell.textContent));
		return {status: text(".status"), state: text(".state"), values: text(".values"), arrivals: rows(".arrivals"),
			open: rows(".open-list"), closed: rows(".closed-list"), openTitle: text(".open-list h4")};
	});
}))`

var (
	punctuation = regexp.MustCompile(`"[xy]":|[^\pL\pN]`)
	columnGap   = regexp.MustCompile(`  +`)
)

// sameRoute compares a state's name with its JSON, and its figures with theirs.
func sameRoute(name string, figures []string, want tracedNode) bool {
	for i, figure := range []*float64{want.G, want.H, want.F} {
		got, err := strconv.ParseFloat(figures[i], 64)
		if figure == nil && figures[i] != "∞" || figure != nil && (err != nil || math.Abs(got-*figure) > 1e-5**figure) {
			return false
		}
	}
	return punctuation.ReplaceAllString(name, "") == punctuation.ReplaceAllString(string(want.State), "")
}

// listed returns the rows that open or closed prints, as the page words them.
func listed(p *prompt, verb string) (rows [][]string) {
	for _, line := range strings.Split(strings.TrimSpace(p.run(verb+" --full")), "\n")[1:] {
		cells := columnGap.Split(strings.TrimSpace(line), -1)
		if len(cells) > 5 {
			cells = append(cells[:4], cells[4]+" (backward)")
		}
		rows = append(rows, cells)
	}
	return rows
}

func traceTests() pageTests {
	tests := pageTests{}
	for puzzle, algorithms := range map[string]string{
		"sg":                    "astar,dijkstra,greedy,bfs,bnb,idastar,bidir,novelty",
		"romania":               "astar,anytime,bidir,beam --width 2",
		"reopen":                "astar",
		"maze":                  "astar --weight 2",
		"eight board=123405786": "astar,idastar,bidir,novelty",
		"sokoban":               "astar",
	} {
		tests[puzzle] = func(b tab) {
			b.open("draw " + puzzle + " --algo " + algorithms)
			b.eval(`Object.assign($("#search .slider"), {value: 0}).dispatchEvent(new Event("input"))`)
			names, flags, _ := strings.Cut(algorithms, " ")
			shown := decode[[][]shownStep](b.T, b.eval(readSteps))
			for i, name := range strings.Split(names, ",") {
				compareWithTrace(b, i, shown, puzzle, " --algo "+name+" "+flags)
			}
			if puzzle == "romania" {
				b.checkScreens()
			}
		}
	}
	return tests
}

// compareWithTrace checks one of the runs that a page sets side by side.
func compareWithTrace(b tab, run int, steps [][]shownStep, puzzle, flags string) {
	// A run that has ended stays at its last step while the others go on.
	var shown []shownStep
	for _, step := range steps {
		if len(shown) == 0 || shown[len(shown)-1].Status != step[run].Status {
			shown = append(shown, step[run])
		}
	}
	p := newPrompt(b.T)
	traced := strings.Split(strings.TrimSpace(p.run("trace --json "+puzzle+flags)), "\n")
	if len(shown) != len(traced) {
		b.Fatalf("with%s the page has %d steps, and trace %d", flags, len(shown), len(traced))
	}
	p.run("load " + puzzle)
	for i, got := range shown {
		want, values := decode[tracedNode](b.T, traced[i]), strings.Fields(got.Values)
		same := sameRoute(got.State, []string{values[1], values[3], values[5]}, want) && len(got.Arrivals) == len(want.Successors)
		for k := 0; same && k < len(got.Arrivals); k++ {
			row, successor := got.Arrivals[k], want.Successors[k]
			same = sameRoute(strings.TrimPrefix(row[0], successor.Move+": "), row[1:4], successor) && strings.HasPrefix(row[4], successor.Outcome)
		}
		if !same {
			b.Fatalf("the page has %v, and trace %s", got, traced[i])
		}
		if strings.Contains(flags, "idastar") {
			b.check(fmt.Sprintf(`$$(".lists")[%d].hidden`, run))
			continue
		}
		p.run("step" + flags)
		flags = ""
		open, closed := listed(p, "open"), listed(p, "closed")
		if fmt.Sprint(got.Open, got.Closed) != fmt.Sprint(open[:min(len(open), 40)], closed[:min(len(closed), 40)]) ||
			!strings.HasPrefix(got.OpenTitle, fmt.Sprintf("OPEN: %d state", len(open))) {
			b.Fatalf("step %d: the page has %v, and the prompt %v and %v", i+1, got, open, closed)
		}
	}
}

func replayTests() pageTests {
	return pageTests{
		"graph": replayGraph, "reopening": replayReopening, "grid": replayGrid, "tree": replayTree,
		"long solution": replayLongSolution, "long search": replayLongSearch, "text": replayMarkup,
		"novelty": replayNovelty, "labels": replayLabels,
	}
}

func replayGraph(b tab) {
	address := b.open("draw sg --algo astar --weight 1.01")
	b.wantPart(".run h3", "astar weight 1.01")
	b.want("#search .node.current .name", "G")
	b.want("#search .node.path .name", "S|D|E|F")
	b.press(kb.Home, kb.ArrowRight, kb.ArrowRight)
	b.want("#search .node.current text", "D|g 4  h 8.9")
	b.want("#search .node.open .name", "A|E")
	b.want("#search .edge.dropped", "\n\n5\n") // the dearer route to A
	b.press(" ")
	b.await(`$("#search .position").textContent === "step 5 of 5" && $("#search .play").textContent === "Play"`)

	b.press(kb.ArrowLeft)
	b.click("#larger")
	b.do(chromedp.Navigate("about:blank"))
	b.eval(`setTimeout(() => history.back())`)
	b.await(`$("#search .state")?.textContent`)
	b.settle()
	b.check(fmt.Sprintf(`location.href === %q && $(".status").textContent.startsWith("Step " + $("#search .slider").value)`, address))
	b.check(`$("#larger").ariaPressed === String($("#search").classList.contains("larger"))`)
}

// replayLabels sees the whole of a map on screens that leave its names little room.
func replayLabels(b tab) {
	b.open("draw romania --algo astar")
	for _, width := range []int64{phone, 414, 500, 700, desktop} {
		b.setScreen(width, "light")
		if stray := b.eval(strayLabels); stray != "" {
			b.Errorf("at %d pixels, these are out of their boxes: %s", width, stray)
		}
		b.want("#search .node.path .name:not(.crowded), #search .node.current .name:not(.crowded)", "Sibiu|Arad|Rimnicu Vilcea|Pitesti|Bucharest")
	}
}

func replayReopening(b tab) {
	b.open("draw reopen --algo astar")
	b.press(kb.Home, kb.ArrowRight, kb.ArrowRight)
	b.want(".node.reopened, .explanation.reopened", "")
	b.press(kb.ArrowRight)
	b.wantPart(".explanation.reopened", b.text(".node.reopened .name")+" is reopened: it was on CLOSED")
	b.check(`$$(".node.reopened, .edge.reopened").length === 2`)
}

func replayGrid(b tab) {
	b.open("draw maze")
	b.want(".run h3 b", "bfs|dijkstra|greedy|astar")
	b.wantPart(".keys", "start")
	b.wantPart(".keys", "costly cell")
	const pathPixels = `(c => new Uint32Array(c.getContext("2d").getImageData(0, 0, c.width, c.height).data.buffer)
		.filter(pixel => pixel === 0xff0c5de8).length)($("#search canvas"))`
	b.await(pathPixels + " > 1000")
	width := b.eval(`$("canvas").width`)
	b.click("#larger")
	b.await(`$("canvas").width > 1.9 * ` + width)
	b.press(kb.Home)
	b.check(pathPixels + " === 0")
	b.checkScreens()
}

// replayLongSearch counts OPEN at a step that the log leaves out.
func replayLongSearch(b tab) {
	maze := "S" + strings.Repeat(strings.Repeat(".", 109)+"\n.", 99) + strings.Repeat(".", 108) + "G"
	file := filepath.Join(b.TempDir(), "maze.txt")
	if err := os.WriteFile(file, []byte(maze), 0o600); err != nil {
		b.Fatal(err)
	}
	b.open("draw maze --algo dijkstra map=@" + file)
	b.wantPart(".note", "After step 500")
	b.want(".state", "109,99")
	b.eval(`Object.assign($("#search .slider"), {value: 900}).dispatchEvent(new Event("input"))`)
	p := newPrompt(b.T)
	p.run("load maze map=@" + file)
	p.run("step 900 --algo dijkstra")
	closed := listed(p, "closed")
	b.want(".state, .open-list h4", fmt.Sprintf("%s|OPEN: %d states", closed[len(closed)-1][0], len(listed(p, "open"))))
}

func replayTree(b tab) {
	b.open("draw rushhour")
	b.check(`(r => r.height > 350 && r.bottom < innerHeight)($("#solution .board").getBoundingClientRect())`)
	b.press(kb.ArrowRight)
	b.want(".move-name", "1. "+solutionOf(b.T, "rushhour")[0])
	b.check(`$$(".cell.changed").length >= 2 && new Set($$(".cell.changed:not(.vacant)").map(c => c.textContent)).size === 1`)

	b.wantPart(".note", "too large to show whole")
	b.check(`$$(".edge:not(.unseen)").length === $$(".node:not(.unseen)").length - 1`)
	const inView = `$$(".node").filter(n => (r => r.left >= 0 && r.right <= $(".viewport").getBoundingClientRect().right)(n.getBoundingClientRect())).length`
	b.check(inView + ` === $$(".node").length`)
	b.eval(`$(".viewport").focus()`)
	b.press("+++")
	b.check(inView + ` < $$(".node").length`)
	before := b.eval(`$(".tree").viewBox.baseVal.x`)
	b.do(chromedp.KeyEvent(kb.ArrowRight, chromedp.KeyModifiers(chromedp.ModifierShift)))
	b.check(`$(".tree").viewBox.baseVal.x > ` + before)
	b.checkScreens()
}

func replayLongSolution(b tab) {
	b.open("draw hanoi discs=10")
	b.click("#move-9")
	b.want("#solution .position", "move 9 of 1,023")
	b.check(`$(".moves").scrollTop === 0 && $$(".move").length < 200`)
	b.eval(`$(".moves").scrollTop = 15000`)
	b.click("#move-505")
	b.press(kb.ArrowDown)
	b.want("#solution .position", "move 506 of 1,023")
	b.check(`$(".moves").scrollTop === 15000`)
	b.want(".details li", "discs=10")
}

func replayMarkup(b tab) {
	b.open("draw testdata/markup.lua")
	b.want("h1, .details li", "markup.lua|level 1: <i>title</i> & co")
	b.wantPart("#search .name", "</script><i>1</i>x")
	b.press(kb.ArrowRight)
	b.want(".move-name b, .row", "</script><i>1</i>x|<i>a move whose name runs on for well over forty characters</i>")
	b.checkScreens()
}

// replayNovelty shortens a solution, which then leaves the tree that the page shows.
func replayNovelty(b tab) {
	const search = "hanoi discs=4 --algo novelty --shorten"
	b.open("draw " + search)
	b.wantPart(".note", "does not order OPEN by f")
	b.want("#solution .position", fmt.Sprintf("move 0 of %d", len(solutionOf(b.T, search))))
	b.check(`$$(".edge:not(.unseen)").length === $$(".node:not(.unseen)").length - 1`)
}
