package lua

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sextant/sextant/lua/internal/syntax"
)

// ErrIncomplete matches the error for source that ends too soon, such as a
// function without its end.
var ErrIncomplete = errors.New("the source is incomplete")

// An Error is a fault in a script or in its parameters. If a Function caused
// it, it wraps that function's error.
type Error struct {
	File    string // "" if no file is to blame
	Line    int    // from 1, or 0 if no line is to blame
	Message string
	Source  string // the text of the line
	State   string // the state that a callback was asked about
	// Params are those that a script had declared when it failed to load.
	Params []Param
	// Caller, if the fault arose in a search that the script made, is the place of
	// that call, with the function's name for its Message.
	Caller *Error

	cause error
}

// maxCallers is how many of the searches around a fault its text shows.
const maxCallers = 5

func (e *Error) Error() string {
	text := e.Message
	switch {
	case e.Line > 0:
		text = fmt.Sprintf("%s:%d: %s", e.File, e.Line, text)
	case e.File != "":
		text = e.File + ": " + text
	}
	text += e.context()
	for caller, shown := e.Caller, 0; caller != nil; caller, shown = caller.Caller, shown+1 {
		if shown == maxCallers {
			text, caller = text+"\n...", e.outermost()
		}
		if text += "\nin " + caller.Message; caller.Line > 0 {
			text += fmt.Sprintf(", called at %s:%d", caller.File, caller.Line)
		}
		text += caller.context()
	}
	return text
}

func (e *Error) outermost() *Error {
	for e.Caller != nil {
		e = e.Caller
	}
	return e
}

// context returns the lines that show the source and the state.
func (e *Error) context() (text string) {
	if e.Source != "" {
		text += fmt.Sprintf("\n  %d | %s", e.Line, e.Source)
	}
	if e.State != "" {
		text += "\n  state: " + e.State
	}
	return text
}

// Unwrap returns the cause, or nil.
func (e *Error) Unwrap() error { return e.cause }

// explain turns a script's own fault into an *Error, and passes others on.
func (in *instance) explain(err error) error {
	fault, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return err
	}
	e := errorAt(fault.Site, fault.Message)
	if e.cause = in.cause; fault.Incomplete {
		e.cause = ErrIncomplete
	}
	inner := e
	for _, search := range fault.Searches {
		inner.State, inner.Caller = search.State, errorAt(search.Site, search.Name)
		inner = inner.Caller
	}
	return e
}

func errorAt(site *syntax.Site, message string) *Error {
	e := &Error{Message: message}
	if site != nil {
		e.File, e.Line = site.File.Name, site.Line
		e.Source = fmt.Sprintf("%.200s", strings.TrimSpace(site.File.Line(site.Line)))
	}
	return e
}
