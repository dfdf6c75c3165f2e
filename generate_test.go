//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestInterruptedGenerateKeepsItsLevels(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "out.txt")
	s := startTerminal(t, dir, nil, "generate", "ice", "--pieces", "#", "--keep", "3", "--tries", "1000000000", "-o", file)
	s.expect("3 of 3 levels")
	s.press("\x03", "Wrote 3 levels")
	s.wantExit("130")
	text, err := os.ReadFile(file)
	if check(t, err); strings.Count(string(text), "@") != 3 {
		t.Errorf("the pack is\n%s", text)
	}
}

// The pause is longer than a script may run on a level without returning.
func TestSuspendedGenerateSkipsNoLevel(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits six seconds")
	}
	s := startTerminal(t, t.TempDir(), nil, "generate", "ice", "level=2", "--pieces", "#", "--keep", "3", "--tries", "1000")
	s.expect(" level") // in the status line or, if that never shows, in the summary
	check(t, s.command.Process.Signal(syscall.SIGSTOP))
	time.Sleep(6 * time.Second)
	check(t, s.command.Process.Signal(syscall.SIGCONT))
	if shown := s.expect(" past a limit"); !strings.HasSuffix(shown, ", 0") {
		t.Errorf("levels were skipped:\n%s", shown)
	}
	s.wantExit("0")
}
