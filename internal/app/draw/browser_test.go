package draw

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/sextant/sextant/internal/testenv"
	"github.com/sextant/sextant/solver"
)

// A tab is a page of ours in headless Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) open(page string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "page.html")
	if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.Navigate((&url.URL{Scheme: "file", Path: path}).String()))
}

func (b tab) eval(expression string) string {
	b.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.Fatal(err)
	}
	return text
}

func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b tab) slide(section string, step int) {
	b.Helper()
	b.eval(fmt.Sprintf(`Object.assign(document.querySelector("%s .slider"), {value: %d}).dispatchEvent(new Event("input"))`, section, step))
}

func (b tab) text(selector string) string {
	b.Helper()
	return b.eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join("|")`, selector))
}

func (b tab) want(selector, want string) {
	b.Helper()
	if got := b.text(selector); got != want {
		b.Errorf("%s: got %q, want %q", selector, got, want)
	}
}

func (b tab) await(selector, want string) {
	b.Helper()
	for b.text(selector) != want { // until the context's deadline
		time.Sleep(20 * time.Millisecond)
	}
}

func TestPageInChromium(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.NoSandbox, chromedp.WindowSize(1300, 1400))...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	for name, test := range map[string]func(tab){"graph": graphPage, "grid": gridPage, "tree": treePage, "names": markupPages} {
		t.Run(name, func(t *testing.T) { test(tab{t, ctx}) })
	}
}

func graphPage(b tab) {
	const dijkstra, astar = "figure:first-child ", "figure:last-child "
	b.open(drawn(b.T, HTML, classroom(), solver.Dijkstra, solver.AStar))
	b.want(astar+".node.path .name", "S|D|E|F|G")
	b.slide("#search", 0)
	b.want("#search .node.open .name", "S|S")
	for _, want := range []string{"S|S", "A|D", "D|E", "E|F", "B", "F", "C"} {
		b.click("#search .forward")
		b.want("#search .node.current .name", want)
	}
	b.click("#search .back")
	b.want(dijkstra+".node.open .name", "C|G")
	b.slide("#search", 2)
	b.want(astar+".status", "takes D  g 4  h 8.9  ·  2 on OPEN")

	b.click("#search .play")
	b.want("#search .play", "Pause")
	b.await("#search .position", "step 8 of 8")
	b.await("#search .play", "Play")

	b.click("#solution .moves button:nth-child(3)")
	b.want("#solution .node.current .name", "E")
}

func gridPage(b tab) {
	b.open(drawn(b.T, HTML, maze(smallMaze), solver.BreadthFirst, solver.Dijkstra, solver.Greedy, solver.AStar))
	b.want("figcaption b", "bfs|dijkstra|greedy|astar")
	wantColour := func(canvas string, x, y int, want rgb) {
		b.Helper()
		if got := b.eval(fmt.Sprintf(`(c => c.getContext("2d").getImageData(%d.5 * c.width / 9, %d.5 * c.height / 7, 1, 1).data)(document.querySelector(%q))`,
			x, y, canvas)); got != fmt.Sprintf("%d,%d,%d,255", want[0], want[1], want[2]) {
			b.Errorf("%s at %d,%d: got %s, want %v", canvas, x, y, got, want)
		}
	}
	wantColour("#search canvas", 4, 3, pathColour)
	wantColour("#search canvas", 4, 1, wallColour)
	b.slide("#search", 1)
	wantColour("#search canvas", 4, 3, floorColour)
	wantColour("#search canvas", 2, 1, openColour)
	b.slide("#solution", 3)
	wantColour("#solution canvas", 2, 1, pathColour)
	wantColour("#solution canvas", 4, 3, floorColour)
}

func treePage(b tab) {
	b.open(drawn(b.T, HTML, counting(5000)))
	if addEvent := b.text(".note"); !strings.Contains(addEvent, "too large to show whole") {
		b.Errorf("the note is %q", addEvent)
	}
	b.want(".state", "n = 1")
	b.slide("#solution", 99)
	b.want(".state", "n = 5000")
	b.want(".moves [aria-current]", "16doublecost 16") // 5000 has 13 bits, 5 of them set

	b.click("#search .play")
	b.want("#search .play", "Pause")
	b.click("#search .play")
	paused := b.text("#search .position")
	time.Sleep(300 * time.Millisecond)
	b.want("#search .position", paused)
}

func markupPages(b tab) {
	for _, puzzle := range markupPuzzles() {
		b.open(drawn(b.T, HTML, puzzle))
		b.want("h1", markupNames()[0])
		b.want("#search .node.path .name", strings.Join(markupNames(), "|"))
		b.want("b", "astar")
		b.want("#solution .position", "move 0 of 4")
	}
}
