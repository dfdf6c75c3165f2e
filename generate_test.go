//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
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
