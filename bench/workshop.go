package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// A workshop builds the programs that contenders run, once each, in a folder
// that is removed at the end.
type workshop struct{ dir string }

// sextant returns the path of the command.
func (w *workshop) sextant() (string, error) {
	return w.build("sextant", func(out string) *exec.Cmd { return exec.Command("go", "build", "-C", "..", "-o", out, ".") })
}

// tilesBaseline returns the path of the C solver for the 15-puzzle.
func (w *workshop) tilesBaseline() (string, error) {
	return w.build("tiles_baseline", func(out string) *exec.Cmd {
		return exec.Command("cc", "-O3", "-o", out, "baselines/tiles_baseline.c")
	})
}

func (w *workshop) build(name string, command func(out string) *exec.Cmd) (string, error) {
	path := filepath.Join(w.dir, name)
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	if _, err := output(command(path)); err != nil {
		return "", fmt.Errorf("building %s: %w", name, err)
	}
	return path, nil
}

// sharedFile returns the path of a file in the folder "shared" beside the
// project, such as "data/tiles/korf100.txt".
func sharedFile(name string) string { return filepath.Join("..", "..", "shared", name) }
