//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/sextant/sextant/internal/testenv"
)

const (
	keyUp, keyDown, keyRight = "\x1b[A", "\x1b[B", "\x1b[C"
	screenRestored           = "\x1b[?25h\x1b[?1049l"
)

// save replaces a file as an editor does, so that it is never seen half written.
func save(t *testing.T, name, text string) {
	check(t, os.WriteFile(name+"~", []byte(text), 0o666))
	check(t, os.Rename(name+"~", name))
}

// enterGame enters a folder with walk.lua and a pack, and returns the script.
func enterGame(t *testing.T) string {
	script, err := os.ReadFile(filepath.Join(testenv.Root(t), "testdata", "walk.lua"))
	check(t, err)
	t.Chdir(t.TempDir())
	save(t, "walk.lua", string(script))
	save(t, "pack.txt", "; Pit\n@..E\n~\n\n; \x1b[2JShort\n@E\n")
	return string(script)
}

func TestPlay(t *testing.T) {
	enterGame(t)
	s := startTerminal(t, t.TempDir(), nil, "play", "walk.lua", "levels=@pack.txt")
	s.press("", "level 1 of 2: Pit", "at 1,1 \x1b[", "0 moves")
	s.press(keyUp, "No move goes up.")
	s.press(keyDown, "at 1,2", "can no longer be won")
	s.press("uh", "at 1,1", "Hint:", "right", "3 moves to go")
	s.press(keyRight+keyRight+"r", "at 1,1", "0 moves")
	s.press("\x1bOC"+keyRight+keyRight, "Solved", "in 3 moves")
	if shown := s.press("n", "Short"); strings.Contains(shown, "\x1b[2J") {
		t.Errorf("a title reached the terminal as a command: %q", shown)
	}
	s.press(keyRight, "Solved") // q would wait only a second for the move
	s.press("q", screenRestored, "Moves: right")
	s.wantExit("0")
}

func TestPlayReloads(t *testing.T) {
	script := enterGame(t)
	s := startTerminal(t, t.TempDir(), nil, "play", "walk.lua", "levels=@pack.txt")
	s.expect("at 1,1")
	s.press(keyRight+keyRight, "at 3,1")
	save(t, "walk.lua", "return {")
	s.press("", "walk.lua:1", "Save the file to go on.")
	save(t, "walk.lua", strings.Replace(script, `"at "`, `"now "`, 1))
	s.press("", "now 3,1", "Reloaded.")
	save(t, "pack.txt", "@.#E\n....\n")
	s.press("", "now 2,1", "keeping 1 of your 2 moves")
	s.press("q", screenRestored)
	s.wantExit("0")
}

func TestPlayChoosesAmongMoves(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "two.lua", `return { start = "", goal = "abc", show = function(s) return "<" .. s .. ">" end,
	  successors = function(s, emit)
	    if #s < 3 then emit(s .. "a", "ant up"); emit(s .. "b", "bee up"); emit(s .. "c", "wait") end
	  end }`)
	s := startTerminal(t, t.TempDir(), nil, "play", "two.lua")
	s.expect("<>")
	s.press(keyUp, "<a>")
	s.press("\t", "[bee]")
	s.press(keyUp, "<ab>", "[1]", "wait")
	s.press("1", "Solved")
	s.press("q", screenRestored, "Moves: ant up, bee up, wait")
	s.wantExit("0")
}

func TestPlayFollowsAWideLevel(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "wide.lua", `return { start = 0, goal = 300, successors = function(x, emit) emit(x + 150, "right") end,
	  show = function(x) return "step " .. x .. "\n" .. ("."):rep(x) .. "@" .. ("."):rep(300 - x) .. "#" end }`)
	s := startTerminal(t, t.TempDir(), nil, "play", "wide.lua")
	s.expect("@..")
	s.press(keyRight, ".@.", "1 move")
	s.press(keyRight, ".@#", "Solved")
	s.press("q", screenRestored)
}

// The search for a hint never ends here, because no state is a goal.
func TestPlayTakesKeysDuringASearch(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "far.lua", `return { start = 0, goal = -1, show = function(n) return "at " .. n .. "." end,
	  heuristic = function() while true do end end, successors = function(n, emit) emit(n + 1, "right") end }`)
	s := startTerminal(t, t.TempDir(), nil, "play", "far.lua")
	s.expect("at 0.")
	s.press("h", "Looking for a hint")
	s.press(keyRight+keyRight, "at 2.")
	s.press("q", screenRestored)
	s.wantExit("0")
}

// The game never comes to the last key here, which must mean what it always does.
func TestPlayLeavesAScriptThatHangs(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "hang.lua", `return { start = 0, goal = 1, successors = function() while true do end end }`)
	for key, status := range map[string]string{"q": "0", "\x03": "130"} {
		s := startTerminal(t, t.TempDir(), nil, "play", "hang.lua")
		s.expect("Waiting for the script")
		s.press(key, screenRestored)
		s.wantExit(status)
	}
}

func TestPlayRestoresTheTerminal(t *testing.T) {
	enterGame(t)
	for _, signal := range []syscall.Signal{0, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		s := startTerminal(t, t.TempDir(), nil, "play", "walk.lua")
		if s.expect("at 1,1"); signal == 0 {
			s.press("\x03")
		} else {
			check(t, s.command.Process.Signal(signal))
		}
		s.expect(screenRestored)
		s.wantExit("130")
	}
}

func TestPlayAtThePrompt(t *testing.T) {
	enterGame(t)
	s := openTerminal(t, t.TempDir())
	s.press("load walk.lua\r", "at 1,1", "sextant> ")
	s.press("move right\r", "at 2,1", "sextant> ")
	s.press("play\r", "at 2,1", "q quit")
	s.press("\x03", screenRestored, "sextant> ")
	s.press("solve\r", "Solved:", "sextant> ")
	s.press("\x04")
	s.wantExit("0")
}
