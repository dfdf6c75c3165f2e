package conform

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/testenv"
)

var (
	//go:embed testdata/head.lua
	head string
	//go:embed testdata/tail.lua
	tail string
	//go:embed testdata/drive.lua
	drive string

	headLine = strings.Join(strings.Fields(regexp.MustCompile(`(?m)^\s*--.*`).ReplaceAllString(head, "")), " ")
)

const (
	// calls is how often a program's body runs, here and in drive.lua.
	calls = 3
	// eachCall is the line that parts a program's setup from its body.
	eachCall = "-- each call\n"
)

// A program is Lua that runs once, then the body of a successors callback.
type program struct {
	setup, body string
	version     string // "5.1" or "5.4"
}

var versions = []string{"5.1", "5.4"}

func (p program) String() string {
	if p.setup == "" {
		return p.body
	}
	return p.setup + eachCall + p.body
}

// script returns a puzzle whose lines are numbered as those of p.String are. If
// driven, it calls its own callbacks while it loads.
func (p program) script(driven bool) string {
	text := headLine + " "
	if p.setup != "" {
		text += p.setup + "\n"
	}
	text += "local function case(state, emit) " + p.body + "\nend\n" + tail
	if driven {
		text += drive
	}
	return text + "return puzzle\n"
}

// A transcript is the answer of each call so far.
type transcript []string

// transcribe reads what a program printed.
func transcribe(printed string) (t transcript) {
	for line := range strings.Lines(printed) {
		switch kind, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " "); kind {
		case "call":
			t = append(t, rest)
		case "error:":
			t = append(t, "error: "+strings.TrimPrefix(rest, "case:"))
		default:
			t[len(t)-1] += " " + kind + " " + rest
		}
	}
	return t
}

// String gives one answer if all calls agree.
func (t transcript) String() string {
	if len(t) == calls && len(slices.Compact(slices.Clone(t))) == 1 {
		return cmp.Or(t[0], "nothing")
	}
	return strings.TrimSpace(strings.Join(t, " | "))
}

// reference returns the answers of a real Lua, which runs reference.lua with args.
func reference(t *testing.T, lua string, programs []program, args ...string) []string {
	t.Helper()
	var input, problems bytes.Buffer
	for _, p := range programs {
		script := p.script(true)
		fmt.Fprintf(&input, "%d\n%s", len(script), script)
	}
	command := exec.CommandContext(t.Context(), testenv.Program(t, lua), append([]string{"testdata/reference.lua"}, args...)...)
	command.Stdin, command.Stderr = &input, &problems
	output, err := command.Output()
	printed := strings.Split(string(output), "\nend\n")
	if err != nil || len(printed) != len(programs)+1 {
		t.Fatalf("%s ran %d of %d programs: %v\n%s", lua, len(printed)-1, len(programs), err, &problems)
	}
	answers := make([]string, len(programs))
	for i := range answers {
		answers[i] = transcribe(printed[i]).String()
	}
	return answers
}
