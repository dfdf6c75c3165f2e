package draw_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var arrowKeys = map[string]string{"up": kb.ArrowUp, "down": kb.ArrowDown, "left": kb.ArrowLeft, "right": kb.ArrowRight}

func playTests() pageTests {
	return pageTests{
		"keyboard": playByKeyboard, "touch": playByTouch, "losing": loseALevel, "no hints": playWithoutHints,
		"pieces": choosePieces, "menu": chooseFromMenu, "hints": followHints, "text": playMarkup,
	}
}

func solutionOf(t *testing.T, puzzle string) []string {
	t.Helper()
	return decode[struct{ Moves []string }](t, newPrompt(t).run("solve --json "+puzzle)).Moves
}

func (b tab) awaitLevel(title string) {
	b.Helper()
	b.await(fmt.Sprintf(`$("#level-title").textContent === %q`, title))
}

// playByKeyboard also holds each board against the one that the prompt shows.
func playByKeyboard(b tab) {
	address := b.open("export testdata/push.lua level=all")
	b.want(".level-name", "One push|Round the back|Two boxes")
	b.check(`getComputedStyle($$(".cell").find(c => c.textContent === "@")).backgroundColor === "rgb(240, 160, 32)"`)
	for i, title := range []string{"One push", "Round the back", "Two boxes"} {
		b.awaitLevel(title)
		level, p := fmt.Sprint("testdata/push.lua level=", i+1), newPrompt(b.T)
		p.run("load " + level)
		moves := solutionOf(b.T, level)
		for _, move := range moves {
			b.press(arrowKeys[move])
			if got, want := strings.ReplaceAll(b.text(".row"), "|", "\n"), p.run("move "+move); !strings.Contains(want, got+"\n") || got == "" {
				b.Fatalf("after %s the page has\n%s\nand the prompt\n%s", move, got, want)
			}
		}
		b.want("#moves, #best-moves", fmt.Sprintf("%d| / best %[1]d", len(moves)))
		b.wantPart("#notice", "That is the best possible")
		b.press(kb.Enter)
	}
	b.eval(`history.back()`)
	b.awaitLevel("Round the back")
	b.want("[aria-current=true] .number, #moves", "0|2")
	b.do(chromedp.Navigate("about:blank"))
	b.visit(address)
	b.want("#progress", "3 of 3 solved")
	b.checkScreens()
}

func playByTouch(b tab) {
	b.setScreen(phone, "dark")
	b.open("export testdata/push.lua level=2")
	for i, move := range solutionOf(b.T, "testdata/push.lua level=2") {
		if i%2 == 1 {
			b.click(fmt.Sprintf("[data-direction=%s]", move))
			continue
		}
		centre := b.centre("#board")
		by := map[string][2]float64{"up": {0, -70}, "down": {0, 70}, "left": {-70, 0}, "right": {70, 0}}[move]
		call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: centre[0], Y: centre[1]}}})
		call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: centre[0] + by[0], Y: centre[1] + by[1]}}})
		call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
		b.await(fmt.Sprintf(`$("#moves").textContent === "%d"`, i+1))
	}
	b.wantPart("#notice", "Solved in")
}

// againstTheWall pushes the box of the second level to where it cannot come back from.
var againstTheWall = []string{kb.ArrowRight, kb.ArrowRight, kb.ArrowDown, kb.ArrowLeft}

func loseALevel(b tab) {
	b.open("export testdata/push.lua level=2")
	b.press(againstTheWall...)
	b.press(kb.ArrowUp)
	b.want("#notice", "This level can no longer be won. Undo 2 moves, or restart.")
	b.press("uu")
	b.want("#moves, #notice", "3|")
	b.press("r")
	b.want("#moves", "0")
	b.press(kb.Tab, kb.Tab, kb.Tab, kb.Tab, kb.Tab, kb.Enter) // past the four arrows to Undo, which takes the restart back
	b.want("#moves", "3")
}

func playWithoutHints(b tab) {
	b.open("export testdata/push.lua level=2 --no-hints")
	b.press("h")
	b.want("#hint, #notice", "")
	b.press(againstTheWall...)
	b.want("#moves, #notice", "4|")
}

func choosePieces(b tab) {
	b.open("export testdata/pieces.lua")
	b.want("#pieces [aria-pressed=true]", "A")
	for _, step := range []struct{ keys, board string }{
		{kb.ArrowRight, ".A.B."},
		{kb.Tab + kb.ArrowRight, ".A..B"},
		{kb.ArrowRight, "..A.B"}, // only A can
		{" " + kb.ArrowLeft, "..AB."},
		{"1", "..BA."},
		{kb.ArrowLeft + kb.ArrowLeft + " " + kb.ArrowRight, "B...A"},
	} {
		b.press(step.keys)
		b.want(".row", step.board)
	}
	b.want("#notice", "Solved in 8 moves, at a cost of 9.5. The best possible is 3.5.")
}

// followHints wins games whose moves are on the menu, or shared among pieces.
func followHints(b tab) {
	for _, puzzle := range []string{"hanoi discs=2", "romania", "sokoban"} {
		b.open("export " + puzzle)
		for range solutionOf(b.T, puzzle) {
			b.press("h")
			b.click(".hinted")
		}
		b.wantPart("#notice", "That is the best possible")
	}
	b.checkScreens()
}

func chooseFromMenu(b tab) {
	b.open("export hanoi discs=1")
	b.want("#menu span", "1 to 2|1 to 3")
	b.press(kb.ArrowRight, kb.ArrowRight, kb.Enter)
	b.wantPart("#notice", "Solved in 1 move.")
}

func playMarkup(b tab) {
	b.open("export testdata/markup.lua --title <i>game</i>")
	b.want("h1, .description, #level-title, .row", "<i>game</i>|<i>description</i>|<i>title</i> & co|<i>0</i>x")
	b.wantPart("#menu button", "well over forty characters</i>")
	b.press("1")
	b.want(".row", "</script><i>1</i>x")
	b.checkScreens()
}
