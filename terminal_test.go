//go:build unix

package main

import (
	"os"
	"os/exec"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// keyPrevious is Ctrl-P, which recalls a line as the up arrow does. The line editor gives
// an arrow's bytes only 50 ms to be read, which a busy machine can miss.
const keyPrevious = "\x10"

// A terminal is the command under a pseudo-terminal.
type terminal struct {
	*testing.T
	keys, device *os.File
	before       *term.State
	command      *exec.Cmd
	output       chan string
	unread       string
}

func openTerminal(t *testing.T, home string, env ...string) *terminal {
	s := startTerminal(t, home, env)
	s.expect("sextant> ")
	return s
}

func startTerminal(t *testing.T, home string, env []string, args ...string) *terminal {
	keys, device, err := pty.Open()
	if err != nil {
		t.Skipf("needs a pseudo-terminal: %v", err)
	}
	t.Cleanup(func() { _, _ = keys.Close(), device.Close() })
	check(t, pty.Setsize(keys, &pty.Winsize{Rows: 40, Cols: 100}))
	s := &terminal{T: t, keys: keys, device: device, command: exec.CommandContext(t.Context(), "sextant", args...), output: make(chan string, 1000)}
	s.before, err = term.GetState(int(device.Fd()))
	check(t, err)
	s.command.Env = append(append(os.Environ(), "TERM=xterm", "NO_COLOR="), append(homeAt(home), env...)...)
	s.command.Stdin, s.command.Stdout, s.command.Stderr = device, device, device
	s.command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	check(t, s.command.Start())
	go func() {
		for buffer := make([]byte, 4096); ; {
			n, err := keys.Read(buffer)
			if err != nil {
				return
			}
			s.output <- string(buffer[:n])
		}
	}()
	return s
}

// expect waits for some text, and returns what came before it.
func (s *terminal) expect(want string) (before string) {
	s.Helper()
	// A status line may be written for ever, so more output does not restart the wait.
	for found, deadline := false, time.After(2*time.Minute); ; {
		var rest string
		if before, rest, found = strings.Cut(s.unread, want); found {
			s.unread = rest
			return before
		}
		select {
		case more := <-s.output:
			s.unread += more
		case <-deadline:
			s.Fatalf("%q does not appear in %q", want, s.unread)
		}
	}
}

func (s *terminal) press(keys string, wants ...string) (last string) {
	s.Helper()
	_, err := s.keys.WriteString(keys)
	check(s.T, err)
	for _, want := range wants {
		last = s.expect(want)
	}
	return last
}

func (s *terminal) wantExit(status string) {
	s.Helper()
	got := exitStatus(s.command.Wait())
	after, err := term.GetState(int(s.keys.Fd()))
	check(s.T, err)
	if got != status || !reflect.DeepEqual(after, s.before) {
		s.Errorf("exit status %s, and the terminal went from %v to %v", got, s.before, after)
	}
}

func TestTerminal(t *testing.T) {
	home := t.TempDir()
	s := openTerminal(t, home)
	s.press("loa\teig\tboa\t123405786\r", "4 . 5", "sextant> ")
	s.press("move ri\t\r", "1 move played", "sextant> ")
	s.press("solve --alg\tdijk\t\r", "\x1b[32mSolved:", "dijkstra:", "sextant> ")
	s.press("solve tiles board=\"0 15 14 13 12 11 10 9 8 7 6 5 4 3 1 2\" --algo bfs\r", "Ctrl-C stops")
	s.press("\x03", "interrupted", "sextant> ")
	s.press("half a line", "line")
	s.press("\x03", "^C", "sextant> ")
	s.press("hint\r", "move down", "sextant> ")
	s.press("\x04")
	s.wantExit("0")

	s = openTerminal(t, home, "NO_COLOR=1")
	if shown := s.press(keyPrevious+"\r", "no puzzle is loaded"); !strings.Contains(shown, "hint") || strings.Contains(shown, "[31m") {
		t.Errorf("the history, without colour, gives %q", shown)
	}
	s.expect("sextant> ")
	check(t, s.command.Process.Signal(syscall.SIGTERM))
	s.wantExit("130")
}

// Each line of the release's history is recalled, and still means what it did.
func TestReleaseHistory(t *testing.T) {
	s := openTerminal(t, storedByRelease(t))
	for i, cost := range []string{"2", "7", "2", "2", "54", "27", "6"} {
		// The last line is "quit", and each recalled line is added after it.
		s.press(strings.Repeat(keyPrevious, 2*i+2)+"\r", "Solved:")
		if got := s.expect("(optimal)"); !strings.HasSuffix(got, "cost "+cost+" ") {
			t.Errorf("line %d from the end gives %q, not cost %s", i+2, got, cost)
		}
		s.expect("sextant> ")
	}
	s.press("\x04")
	s.wantExit("0")
}

func TestPastedTabsAreSpaces(t *testing.T) {
	s := openTerminal(t, t.TempDir())
	s.press("load\teight\tboard=\"1\t2\t3\t4\t0\t5\t7\t8\t6\"\r", "4 . 5", "sextant> ")
	s.press("move\tright\r", "1 move played", "sextant> ")
	s.press("solve\t--algo\tbfs\t--max-nodes\t50\t--json\r", `"algorithm":"bfs"`, "sextant> ")
	s.press("lua\tdo\tlocal\tx\t=\t20\r", "       > ")
	s.press("\treturn\tx\t*\t21\tend\r", "420", "sextant> ")
	s.press("\x04")
	s.wantExit("0")
}
