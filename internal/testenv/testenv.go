// Package testenv finds what some tests need from outside the project. Where it is
// missing the test is skipped, but a missing program fails it if SEXTANT_TEST_ALL is
// set, as in CI, which installs them.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Shared returns the path of a file in the folder "shared" beside the project,
// such as "data/tiles/korf100.txt".
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs ../shared/%s", name)
	}
	return path
}

// Program returns the path of an installed program, such as "lua5.1".
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		if os.Getenv("SEXTANT_TEST_ALL") != "" {
			t.Fatalf("%s is missing", name)
		}
		t.Skipf("needs %s", name)
	}
	return path
}

// Root returns the project's folder.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "internal", "testenv")); err == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			t.Fatal("the test runs outside the project")
		}
		dir = filepath.Dir(dir)
	}
}
