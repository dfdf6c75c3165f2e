//go:build unix

package repl

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/sextant/sextant/internal/app/session"
)

// A read is abandoned before its prompt appears, and ends later when Enter is
// pressed. The terminal must be as the user left it after each.
func TestAbandonedReadLeavesTheTerminalAlone(t *testing.T) {
	if os.Getenv("SEXTANT_TEST_TERMINAL") == "" {
		runUnderTerminal(t)
		return
	}
	e, ok := newEditor(session.Config{}, nil)
	if !ok {
		t.Fatal("there is no line editing")
	}
	defer e.close()
	e.begin()
	done := make(chan error)
	time.AfterFunc(20*time.Millisecond, func() {
		_, err := e.read("> ")
		done <- err
	})
	e.end()
	time.Sleep(100 * time.Millisecond) // time for a late change of mode to show
	if !inMode(e.normal) {
		t.Error("the mode changed after the read was abandoned")
	}
	fmt.Print("\a")
	if err := <-done; err != nil || !inMode(e.normal) {
		t.Errorf("the mode changed when the read ended, or it failed: %v", err)
	}
}

// runUnderTerminal runs the test in a new process, because liner uses only the
// standard streams. It presses Enter when the process rings the bell.
func runUnderTerminal(t *testing.T) {
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), "SEXTANT_TEST_TERMINAL=1", "TERM=xterm")
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 40, Cols: 100})
	if err != nil {
		t.Skipf("needs a pseudo-terminal: %v", err)
	}
	defer func() { _ = terminal.Close() }()
	// A pseudo-terminal reports the end of the process as an error, so only the exit status counts.
	output := bufio.NewReader(terminal)
	before, _ := output.ReadString('\a')
	_, _ = terminal.WriteString("\r")
	after, _ := io.ReadAll(output)
	if err := command.Wait(); err != nil {
		t.Errorf("%v:\n%s%s", err, before, after)
	}
}
