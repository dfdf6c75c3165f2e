package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// A builder builds the programs that contenders run, once each, in a folder
// that is removed at the end.
type builder struct {
	dir string
	// checkout is the source of an earlier release, or "" for this one.
	checkout string
	release  *builder // of the release to compare with, or nil
}

// bench returns the path of the program that has the contenders written in Go.
// An earlier release has its own, built on its own API.
func (w *builder) bench() (string, error) {
	if w.checkout == "" {
		return os.Executable()
	}
	return w.buildGo("bench", "bench")
}

// sextant returns the path of the command.
func (w *builder) sextant() (string, error) { return w.buildGo("sextant", ".") }

func (w *builder) buildGo(name, folder string) (string, error) {
	if w.checkout != "" {
		name += "-release"
	}
	return w.build(name, func(out string) *exec.Cmd {
		return exec.Command("go", "build", "-C", filepath.Join(cmp.Or(w.checkout, ".."), folder), "-o", out, ".")
	})
}

// tilesBaseline returns the path of the C solver for the 15-puzzle.
func (w *builder) tilesBaseline() (string, error) {
	return w.build("tiles_baseline", func(out string) *exec.Cmd {
		return exec.Command("cc", "-O3", "-o", out, "baselines/tiles_baseline.c")
	})
}

func (w *builder) build(name string, command func(out string) *exec.Cmd) (string, error) {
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
