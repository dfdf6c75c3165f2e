package main

// These tests hold the command to the release recorded in testdata/release by
// .ci/record-release. Only two things may differ from it: "help" and "list" may
// have more rows, and corrections.txt replaces lines, each for a stated reason.

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/testenv"
)

// release returns a copy of testdata/release with the corrections made.
func release(t *testing.T) string {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(t), "testdata", "release"))))
	list, err := os.ReadFile(filepath.Join(dir, "corrections.txt"))
	check(t, err)
	record := regexp.MustCompile(`\A(\S+): \S.*\n((?:-.*\n)+)((?:\+.*\n)+)\z`)
	marks := regexp.MustCompile(`(?m)^[-+]`)
	for _, text := range strings.Split(strings.TrimSpace(string(list)), "\n\n")[1:] {
		parts := record.FindStringSubmatch(text + "\n")
		if parts == nil {
			t.Fatalf("this correction is malformed:\n%s", text)
		}
		path, old, today := filepath.Join(dir, parts[1]), marks.ReplaceAllString(parts[2], ""), marks.ReplaceAllString(parts[3], "")
		page, err := os.ReadFile(path)
		check(t, err)
		if !strings.Contains(string(page), "\n"+old) {
			t.Fatalf("%s does not have these lines:\n%s", parts[1], old)
		}
		check(t, os.WriteFile(path, []byte(strings.ReplaceAll(string(page), "\n"+old, "\n"+today)), 0o666))
	}
	return dir
}

func TestReleasePages(t *testing.T) {
	if testing.Short() {
		t.Skip("some examples search for seconds")
	}
	runPages(t, release(t), matchesRelease, "pages/*.md")
}

func TestReleaseScripts(t *testing.T) { runScripts(t, filepath.Join(release(t), "script")) }

// matchesRelease lets the lists of verbs, puzzles and parameters grow. Every old
// row must still be there, in order, though its columns may have widened.
func matchesRelease(command string, want []string, got string) bool {
	if !regexp.MustCompile(`^(sextant )?(help|list( \w+)?)$`).MatchString(command) {
		return matches(want, got)
	}
	padding := regexp.MustCompile(`  +`)
	rows := []string{"..."}
	for _, row := range want {
		rows = append(rows, padding.ReplaceAllString(row, "  "), "...")
	}
	return matches(rows, padding.ReplaceAllString(got, "  "))
}

func TestMatchesRelease(t *testing.T) {
	want := []string{"a  one", "b  two"}
	for _, c := range []struct {
		command, got string
		matches      bool
	}{
		{"list", "a    one\nnew  three\nb    two\n", true},
		{"list", "a  one\n", false},
		{"list", "a  one\nb  other\n", false},
		{"list", "b  two\na  one\n", false},
		{"solve", "a  one\nwarning: new\nb  two\n", false},
	} {
		if got := matchesRelease(c.command, want, c.got); got != c.matches {
			t.Errorf("%s, giving %q: %v", c.command, c.got, got)
		}
	}
}

// storedByRelease enters a folder of a user's files, and returns a home whose
// cache the release wrote.
func storedByRelease(t *testing.T) (home string) {
	t.Chdir(filepath.Join(release(t), "stored"))
	home = t.TempDir()
	for _, cache := range []string{"cache", "Library/Caches"} {
		check(t, os.CopyFS(filepath.Join(home, cache, "sextant"), os.DirFS("cache")))
	}
	return home
}

func TestReleaseFiles(t *testing.T) {
	home := storedByRelease(t)
	// The counts of expansions show that the tables are whole. The release stored
	// the tables for first=dear under a key that first=cheap shared.
	for _, c := range []struct{ args, want string }{
		{"solve pancakes.lua", `cost 6 \(optimal\)\nastar: 17 expanded`},
		{"solve ring.lua", `cost 27 \(optimal\)\nastar: 27 expanded`},
		{"solve tolls.lua first=cheap", `cost 6 \(optimal\)`},
		{"batch hanoi --cases cases.csv", `4 cases in .*: 3 solved, 1 unsolvable\. All passed`},
	} {
		command := exec.CommandContext(t.Context(), "sextant", strings.Fields(c.args)...)
		command.Env = append(os.Environ(), homeAt(home)...)
		if got, err := command.CombinedOutput(); err != nil || !regexp.MustCompile(c.want).Match(got) {
			t.Errorf("%s: %v\n%s", c.args, err, got)
		}
	}
}
