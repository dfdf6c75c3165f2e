package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sextant/sextant/internal/testenv"
)

// TestMain puts a sextant command on the PATH of the tests.
func TestMain(m *testing.M) {
	// The race detector would otherwise wait a second after each command.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	testscript.Main(m, map[string]func(){"sextant": main})
}

// homeAt returns the settings that keep the command's cache in a folder.
func homeAt(dir string) []string {
	return []string{"HOME=" + dir, "XDG_CACHE_HOME=" + filepath.Join(dir, "cache"), "LocalAppData=" + filepath.Join(dir, "cache")}
}

// TestScripts runs testdata/script, whose files check streams and exit statuses.
// "status N ARGS" runs sextant and wants it to exit with N.
func TestScripts(t *testing.T) { runScripts(t, filepath.Join("testdata", "script")) }

func runScripts(t *testing.T, dir string) {
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, homeAt(env.WorkDir)...)
			env.Setenv("TESTDATA", filepath.Join(testenv.Root(t), "testdata"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": wantStatus},
	})
}

func wantStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) == 0 {
		ts.Fatalf("usage: status N ARGS")
	}
	if got := exitStatus(ts.Exec("sextant", args[1:]...)); got != args[0] {
		ts.Fatalf("the exit status is %s, want %s", got, args[0])
	}
}

func exitStatus(err error) string {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return strconv.Itoa(exit.ExitCode())
	} else if err != nil {
		return err.Error()
	}
	return "0"
}

// Tables and regular expressions are built on first use, or every run would pay for all.
func TestStartingBuildsLittle(t *testing.T) {
	command := exec.CommandContext(t.Context(), "sextant", "--version")
	command.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := command.CombinedOutput()
	check(t, err)
	ours := regexp.MustCompile(`(?m)^init `+regexp.QuoteMeta(module)+`.* (\d+) bytes.*`).FindAllSubmatch(trace, -1)
	if ours == nil {
		t.Fatalf("no package of ours is in the trace:\n%s", trace)
	}
	for _, line := range ours {
		if bytes, _ := strconv.Atoi(string(line[1])); bytes > 12<<10 {
			t.Errorf("%s", line[0])
		}
	}
}
