package play

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/solver"
)

// takeScreen switches to the alternate screen, with no cursor and no wrapping of lines.
func (g *game) takeScreen() (restore func()) {
	fmt.Fprint(g.Screen, "\x1b[?1049h\x1b[?25l\x1b[?7l")
	return func() { fmt.Fprint(g.Screen, "\x1b[?7h\x1b[?25h\x1b[?1049l") }
}

// draw writes over the last frame, if anything has changed.
func (g *game) draw() {
	const noticeable = 300 * time.Millisecond
	busy := g.task != nil && g.task.holdsKeys
	if busy && time.Since(g.task.began) < noticeable {
		return
	}
	width, height := g.Screen.Size()
	head := []string{g.Screen.Paint(term.Bold, term.Cut(term.Line(g.level.Heading), width)), ""}
	foot := []string{""}
	switch {
	case busy:
		foot = append(foot, "Waiting for the script...")
	case g.failure != nil:
		for line := range strings.SplitSeq(term.ExpandTabs(term.Block("error: "+g.failure.Error())), "\n") {
			foot = append(foot, term.Wrap(strings.Split(line, " "), " ", width))
		}
		foot = append(foot, g.Screen.Paint(term.Yellow, "Save the file to go on."), g.notice)
	default:
		foot = slices.Concat(foot, []string{g.progress(), g.message()}, g.offers(width))
	}
	commands := []string{"u undo", "r restart", "h hint", "q quit"}
	if g.level.Next+g.level.Previous > 0 {
		commands = slices.Insert(commands, 3, "n next level", "p previous")
	}
	for i, command := range commands {
		commands[i] = g.Screen.Paint(term.Dim, command)
	}
	foot = strings.Split(strings.Join(append(foot, term.Wrap(commands, "   ", width)), "\n"), "\n")
	lines := slices.Concat(head, g.board(width, height-len(head)-len(foot)), foot)
	// Each line is cleared first, because clearing after a full line takes its last cell.
	frame := "\x1b[H\x1b[K" + strings.Join(lines[:min(len(lines), height)], "\r\n\x1b[K")
	if len(lines) < height {
		frame += "\r\n\x1b[J"
	}
	if frame != g.frame {
		fmt.Fprint(g.Screen, frame)
	}
	g.frame = frame
}

// board returns the picture or, in a small window, the part around its last change.
func (g *game) board(width, height int) []string {
	if g.turns == nil {
		return nil
	}
	rows := strings.Split(g.now().picture, "\n")
	height = min(max(height, 3), len(rows))
	top := min(max(g.focus.row-height/2, 0), len(rows)-height)
	left := max(min(g.focus.column-width/2, term.Widest(rows...)-width), 0)
	rows = rows[top : top+height]
	for i, row := range rows {
		rows[i] = g.Screen.PaintBoard(g.level.Puzzle.View.Palette, term.Cut(term.From(row, left), width))
	}
	return rows
}

// A position is a place in a picture, from 0,0 at the top left.
type position struct{ row, column int }

// changedPlace returns where a picture differs from the one before, if it does. Of several
// places it takes the one whose new character is the rarest, as a player is beside floor.
// Digits come last, since they may only count the moves.
func changedPlace(before, after string, otherwise position) position {
	counts := map[rune]int{}
	for _, char := range after {
		if counts[char]++; unicode.IsDigit(char) {
			counts[char] = len(after)
		}
	}
	place, fewest := otherwise, math.MaxInt
	oldRows, rows := strings.Split(before, "\n"), strings.Split(after, "\n")
	for y := range min(len(oldRows), len(rows)) {
		old, row := []rune(oldRows[y]), []rune(rows[y])
		for x, char := range row {
			if (x >= len(old) || old[x] != char) && counts[char] < fewest {
				place, fewest = position{y, term.Width(string(row[:x]))}, counts[char]
			}
		}
	}
	return place
}

func (g *game) progress() string {
	r := g.route()
	text := term.Plural(len(r.Moves), "move")
	if r.Cost != float64(len(r.Moves)) {
		text += ", cost " + term.Cost(r.Cost)
	}
	if !r.Won {
		return text
	}
	text = g.Screen.Paint(term.Green, "Solved") + " in " + text + "."
	if o := g.turns[0].analysis; o.optimal {
		least := 0.0
		for _, m := range o.solution {
			least += m.Cost
		}
		text += " The best possible costs " + term.Cost(least) + "."
	}
	return text
}

// message returns the one line that the player most needs.
func (g *game) message() string {
	t := g.now()
	o, text := t.analysis, ""
	switch {
	case t.Goal && g.level.Next > 0:
		text = "Press n for the next level."
	case t.Goal:
	case o.lost && len(g.turns) == 1:
		text = g.Screen.Paint(term.Yellow, "This level cannot be won.")
	case o.lost:
		text = g.Screen.Paint(term.Yellow, "This level can no longer be won.") + " Press u to undo."
	case o.err != nil && !errors.Is(o.err, solver.ErrLimit):
		first, _, _ := strings.Cut(o.err.Error(), "\n")
		text = g.Screen.Paint(term.Red, "error: ") + term.Line(first)
	case !g.hinting:
	case len(o.solution) > 0:
		text = fmt.Sprintf("Hint: %s (%s to go).", g.Screen.Paint(term.Bold, term.Label(t.Names[t.Index(o.solution[0])])), term.Plural(len(o.solution), "move"))
	case o.hinted:
		text = "No hint: " + term.Line(fmt.Sprint(o.err))
	default:
		text = "Looking for a hint..."
	}
	return strings.TrimSpace(g.notice + " " + text)
}

// offers returns the lines that say which keys move.
func (g *game) offers(width int) (lines []string) {
	t := g.now()
	if t.Goal {
		return nil
	}
	c := t.controls()
	if len(c.pieces) == 1 {
		lines = append(lines, "Arrows move.")
	} else if len(c.pieces) > 1 {
		// The selected piece comes first, so that it is never cut off.
		at, names := g.piece(c), []string(nil)
		for _, piece := range slices.Concat(c.pieces[at:], c.pieces[:at]) {
			if piece == "" {
				piece = "(1)"
			}
			names = append(names, term.Label(strings.TrimSpace(piece)))
		}
		lead := "Arrows move " + g.Screen.Paint(term.Bold, "["+names[0]+"]") + ". Tab chooses: "
		lines = append(lines, lead+term.Cut(strings.Join(names[1:], " | "), max(width-term.Width(lead), 1)))
	}
	var items []string
	for i, move := range g.menuPage(c) {
		items = append(items, g.Screen.Paint(term.Cyan, "["+menuKeys[i:i+1]+"]")+" "+term.Cut(term.Label(t.Names[move]), max(width-8, 8)))
	}
	if len(c.menu) > len(items) {
		items = append(items, g.Screen.Paint(term.Cyan, "[space]")+" more")
	}
	if items != nil {
		lines = append(lines, term.Wrap(items, "   ", width))
	}
	return lines
}
