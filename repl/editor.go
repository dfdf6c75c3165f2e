package repl

import (
	"errors"
	"fmt"
	"io"
	"strings"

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
func (e *editor) begin() { _ = e.editing.ApplyMode() }
func (e *editor) end()   { _ = e.normal.ApplyMode() }
func (e *editor) close() { _ = e.state.Close() }

func (e *editor) read(prompt string) (string, error) {
	line, err := e.state.Prompt(prompt)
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
