package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
)

// A Config says where a Session writes and what it may use.
type Config struct {
	Out, Err io.Writer
	// Keyboard is the terminal that commands are typed at, or nil.
	Keyboard io.Reader
	// Hosted are a Go program's own puzzles. The first is loaded at the start.
	Hosted []*catalog.Puzzle
	// CacheDir keeps pattern databases between runs, unless it is "".
	CacheDir string
	// Files are those that verbs read and write.
	Files catalog.Files

	// RawKeyboard makes Keyboard pass on each key as it is pressed, until restore
	// is called. The context ends if the program must. It is nil without a Keyboard.
	RawKeyboard func(context.Context) (_ context.Context, restore func(), _ error)
	// Edit opens a file in a text editor and waits for it. It may be nil.
	Edit func(path string) error
	// MachineMemory returns the most that the process could hold.
	MachineMemory func() int64
	// LimitRuntime, unless it is nil, fits the process to a command's memory
	// and workers until undo is called.
	LimitRuntime func(memory int64, workers int) (undo func(freeMemory bool))
}

// A Session is what lasts from one command to the next.
type Session struct {
	config   Config
	screen   *term.Screen
	files    catalog.Files
	catalog  *catalog.Catalog
	repl     bool
	defaults []*pflag.Flag // given when the REPL was opened
	usual    settings      // what those say

	game      *game           // the loaded puzzle and the position in it, or nil
	paused    *pausedSearch   // the search that step and run advance, or nil
	solution  *solution       // the last one found, for replay
	hinted    *solution       // the one that hints follow
	movedLast bool            // the position has changed since solution was found
	draft     *catalog.Puzzle // Lua typed at the prompt that is not a whole puzzle
	pending   string          // the lines so far of unfinished Lua
	done      bool
}

// New returns a session for one command of a shell.
func New(config Config) *Session {
	return &Session{
		config: config, files: config.Files,
		screen:  term.NewScreen(config.Out, config.Err),
		catalog: catalog.New(config.Files, config.Hosted, config.CacheDir),
	}
}

// NewREPL returns a session for a REPL. The flags, such as --timeout 5s, apply
// to every command that takes them and does not give its own.
func NewREPL(config Config, flags []string) (*Session, error) {
	s := New(config)
	s.repl = true
	if len(config.Hosted) > 0 {
		s.game = &game{puzzle: config.Hosted[0]}
	}
	c := s.newCall(verb{name: "the prompt", shared: searchFlags | fullFlag})
	if err := c.given.Parse(flags); err != nil {
		return nil, flagError(c.given, err)
	} else if c.given.NArg() > 0 {
		return nil, fmt.Errorf("%q is not a flag", c.given.Arg(0))
	}
	c.given.Visit(func(f *pflag.Flag) { s.defaults = append(s.defaults, f) })
	s.usual = c.flags
	return s, c.checkFlags()
}

// Version returns the release that Go recorded in the program, if any.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") &&
		!strings.HasPrefix(info.Main.Version, "v0.0.0-") {
		return info.Main.Version[1:]
	}
	return "0.1.0"
}

// Greet prints what a newcomer needs to begin.
func (s *Session) Greet() {
	first := "load eight"
	if s.game != nil {
		first = "show"
	}
	bold := func(text string) string { return s.screen.Err.Paint(term.Bold, text) }
	fmt.Fprintf(s.screen.Err, "Sextant %s. Try %s, then %s; %s lists the commands, and Tab completes them.\n",
		Version(), bold(first), bold("solve"), bold("help"))
}

// Prompt returns the prompt for the next line.
func (s *Session) Prompt() string {
	if s.pending != "" {
		return "       > "
	}
	return "sextant> "
}

// Done reports whether the user has quit, or nobody reads the output any more.
func (s *Session) Done() bool { return s.done || s.screen.Out.Failure() != nil }

// Abandon drops unfinished Lua.
func (s *Session) Abandon() { s.pending = "" }

// Finish reports Lua left unfinished at the end of the input.
func (s *Session) Finish() error {
	if s.pending == "" {
		return nil
	}
	s.Abandon()
	return s.Report(errors.New("the input ended in the middle of Lua code"))
}

// Close frees the paused search.
func (s *Session) Close() { s.dropSearch() }
