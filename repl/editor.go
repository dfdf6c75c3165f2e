package repl

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync/atomic"
	"time"

	"github.com/peterh/liner"

	"github.com/sextant/sextant/internal/app/session"
)

// An editor reads from the process's terminal, with history and completion.
//
// The terminal is in liner's mode only while a line is being typed. So a text
// editor finds it as the user left it, and so does the shell, however a command
// ends the process.
type editor struct {
	state           *liner.State
	normal, editing liner.ModeApplier
	reading         atomic.Bool
	history         history
}

func newEditor(config session.Config, complete func(string) (string, []string)) (*editor, bool) {
	normal, err := liner.TerminalMode()
	if err != nil || !liner.TerminalSupported() {
		return nil, false
	}
	e := &editor{state: liner.NewLiner(), normal: normal, history: openHistory(config.CacheDir)}
	if e.editing, err = liner.TerminalMode(); err != nil {
		e.close()
		return nil, false
	}
	e.end()
	e.state.SetCtrlCAborts(true)
	e.state.SetMultiLineMode(true)
	e.state.SetTabCompletionStyle(liner.TabPrints)
	e.state.SetWordCompleter(func(line string, cursor int) (string, []string, string) {
		runes := []rune(line) // the cursor counts runes
		head, candidates := complete(string(runes[:cursor]))
		return head, candidates, string(runes[cursor:])
	})
	for _, line := range e.history.load(config.Files) {
		e.state.AppendHistory(line)
	}
	return e, true
}

// A terminal that refuses a mode has gone away, which the next read reports.
func setMode(mode liner.ModeApplier) { _ = mode.ApplyMode() }

func inMode(mode liner.ModeApplier) bool {
	current, err := liner.TerminalMode()
	return err == nil && reflect.DeepEqual(current, mode)
}

func (e *editor) begin() {
	e.reading.Store(true)
	setMode(e.editing)
}

// end gives the terminal back. liner changes the mode once more after it has
// printed the prompt, so a read that is still waiting must first get that far.
// It never does if the output is blocked, and so the wait is limited. The limit is
// on tries and not on time, so that a pause of the whole process does not use it up.
func (e *editor) end() {
	const mostTries = 2000
	for try := 0; try < mostTries && e.reading.Load() && inMode(e.editing); try++ {
		time.Sleep(time.Millisecond)
	}
	setMode(e.normal)
}

func (e *editor) close() { _ = e.state.Close() }

func (e *editor) read(prompt string) (string, error) {
	line, err := e.state.Prompt(prompt)
	setMode(e.normal) // liner has just put the editing mode back, even if end came first
	e.reading.Store(false)
	switch {
	case errors.Is(err, liner.ErrPromptAborted):
		return "", errAborted
	case errors.Is(err, io.EOF):
		fmt.Println()
	case err == nil && strings.TrimSpace(line) != "":
		e.state.AppendHistory(line)
		e.history.add(line)
	}
	return line, err
}
