// Package session defines each verb once, for both the shell and the REPL. It
// touches only the files and streams that its [Config] hands it.
//
// To add a verb, write a function that returns a [verb] and list it in verbs.
package session

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// A verb is one command. It is made afresh for every command line, so its
// flags may be bound to variables of the function that makes it.
type verb struct {
	name  string
	args  string // its own arguments, as help shows them and as checkArgs counts them
	group group
	short string // one line, with no full stop
	long  string
	// examples are whole lines, without "sextant".
	examples []string

	takes    takes
	replOnly bool
	// raw gives the verb the rest of a REPL line as one argument, unsplit.
	raw bool

	shared   sharedFlags
	flags    func(*pflag.FlagSet)
	complete func(c *call, prefix string) []string // its own arguments
	run      func(*call) error
	// runWithoutEnds, if set, takes the place of run for a maze or a graph that has none.
	runWithoutEnds func(*call, *view.NoEndsError)
}

// A group is a heading in help.
type group string

const (
	solving   group = "Solve"
	watching  group = "Watch a search"
	playing   group = "Play"
	authoring group = "Write puzzles"
	general   group = "General"
)

// takes says what is made ready before a verb runs.
type takes int

const (
	// takesArgs leaves the arguments in call.args.
	takesArgs takes = iota
	// takesGame also requires that the REPL has a puzzle.
	takesGame
	// takesPosition also puts that in call.puzzle, starting from the present position.
	takesPosition
	// takesPuzzle reads "PUZZLE [key=value ...]" and loads call.puzzle. In the
	// REPL both may be left out, for the same puzzle as takesPosition gives.
	takesPuzzle
	// takesSource reads the same into call.source and call.params, and leaves
	// the loading to the verb.
	takesSource
)

// A call is one run of a verb.
type call struct {
	*Session
	// ctx ends on Ctrl-C. It has no deadline: that is in options.
	ctx context.Context
	// options hold the shared flags. The time spent loading has been taken off
	// Timeout, and Algorithm is the puzzle's own unless --algo was given.
	options solver.Options
	flags   settings
	given   *pflag.FlagSet

	args   []string
	n      int // the argument of a verb whose args are "[N]", or 0
	source *catalog.Source
	params catalog.Params
	puzzle *catalog.Puzzle
	// playing says that puzzle is the REPL's, from the present position.
	playing bool

	// quiet drops what a script prints, and warnings.
	quiet bool

	warnings  []string // for JSON
	encoded   int      // how many of them are in JSON that was already made
	printed   *printedWarnings
	diagnosed []diagnosis

	profiler *lua.Profiler // until the profile is taken
	profile  *lua.Profile

	began    time.Time
	loading  time.Duration // spent on it so far
	expanded int64         // by a paused search, during this call
}

// aside returns a copy of the call for work that has limits of its own and prints nothing.
func (c *call) aside(ctx context.Context) *call {
	own := *c
	own.ctx, own.began, own.quiet = ctx, time.Now(), true
	return &own
}

// printf writes to standard output. Text from a puzzle goes through term.Line
// or term.Block first.
func (c *call) printf(format string, args ...any) { fmt.Fprintf(c.screen.Out, format, args...) }

// notef writes one line of progress to standard error. See also warnf.
func (c *call) notef(format string, args ...any) {
	fmt.Fprintln(c.screen.Err, term.Block(fmt.Sprintf(format, args...)))
}

// paint returns text in a style, if standard output takes colour.
func (c *call) paint(style term.Style, text string) string { return c.screen.Out.Paint(style, text) }

// checkArgs holds the arguments against those that help shows, and reads any N.
func (c *call) checkArgs(v verb) (err error) {
	switch most := len(strings.Fields(v.args)); {
	case v.raw || v.takes >= takesPuzzle || strings.Contains(v.args, "..."):
	case v.name == "quit": // whatever follows, the user wants to leave
	case len(c.args) > most:
		return usageError{fmt.Sprintf("%q is one argument too many", c.args[most])}
	case len(c.args) < most && v.args[0] != '[':
		return usageError{"an argument is missing"}
	case len(c.args) == 1 && v.args == "[N]":
		if c.n, err = strconv.Atoi(c.args[0]); err != nil || c.n < 1 {
			return usageError{fmt.Sprintf("%q is not a whole number above 0", c.args[0])}
		}
	}
	return nil
}

// table returns a table with a row of headings.
func (c *call) table(align string, headings ...string) *term.Table {
	table := &term.Table{Align: align}
	table.Row(mapSlice(headings, func(heading string) string { return c.paint(term.Dim, heading) })...)
	return table
}
