package repl_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/sextant/sextant/repl"
	"github.com/sextant/sextant/solver"
)

func TestEveryVerbWorksOnAHostsPuzzle(t *testing.T) {
	// These states can be neither compared nor written as JSON.
	type state struct {
		n    int
		note func()
	}
	step := solver.Neighbors(func(s state) []state { return []state{{n: (s.n + 1) % 5}, {n: (s.n + 4) % 5}} }, nil)
	ring := solver.Keyed[state, int]{
		Key: func(s state) int { return s.n }, Start: state{note: func() {}}, Goals: []state{{n: 2}},
		Successors: step, Predecessors: step, Show: func(s state) string { return fmt.Sprint("at ", s.n) },
	}
	for line, want := range map[string]string{
		"solve": "2 moves, cost 2", "solve --json": `"engine":"native"`, "solve --best 5": "2 solutions", "trace": "goal",
		"step\nopen\nclosed\nrun": "Solved", "compare": "bidir", "show": "at 0", "moves": "leads to", "move 2\nundo\nreset": "at 4",
		"hint": "2 moves to go", "replay": "at 2", "scramble 1 --seed 1": "1 random move", "check": "No problems",
		"explore": "Hardest start", "list": "A ring", "draw -o " + filepath.ToSlash(filepath.Join(t.TempDir(), "ring.html")): "Wrote",
	} {
		var out strings.Builder
		err := repl.Run(t.Context(), repl.Options{In: strings.NewReader(line), Out: &out, Puzzles: []repl.Puzzle{repl.NewPuzzle("ring", "A ring", ring)}})
		if err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%q: %v\n%s", line, err, &out)
		}
	}
}

func TestAFailureDoesNotEndTheLoop(t *testing.T) {
	var out strings.Builder
	err := repl.Run(t.Context(), repl.Options{In: strings.NewReader("slove\nsolve sg\n"), Out: &out})
	if err == nil || !strings.Contains(out.String(), "cost 13") || strings.Contains(out.String(), "sextant>") {
		t.Errorf("%v\n%s", err, &out)
	}
}

func TestCommandsAsEditorsSaveThem(t *testing.T) {
	const clean = "load sg\nlua return [[a\nb]]\nsolve\n"
	utf16 := func(order unicode.Endianness, text string) string {
		text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return text
	}
	for _, text := range []string{
		clean, strings.TrimSpace(clean), "\ufeff" + clean, "\ufeffload eight\n\ufeff" + clean,
		strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, "\n", "\r\n"),
		utf16(unicode.BigEndian, clean), utf16(unicode.LittleEndian, strings.ReplaceAll(clean, "\n", "\r\n")),
	} {
		var out strings.Builder
		err := repl.Run(t.Context(), repl.Options{In: iotest.OneByteReader(strings.NewReader(text)), Out: &out})
		if got := out.String(); err != nil || !strings.Contains(got, "cost 13") || !strings.Contains(got, `a\nb`) {
			t.Errorf("%q: %v\n%s", text, err, got)
		}
	}
}
