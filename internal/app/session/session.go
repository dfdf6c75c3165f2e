package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/mattn/go-shellwords"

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
	// Standalone allows changes to process-wide settings.
	Standalone bool
}

// A Session is what lasts from one command to the next.
type Session struct {
	config Config
	screen *term.Screen
	shelf  *catalog.Shelf
	repl   bool

	game      *game           // the loaded puzzle and the position in it, or nil
	paused    *paused         // the search that step and run advance, or nil
	solution  *solution       // the last one found, for replay
	hinted    *solution       // the one that hints follow
	movedLast bool            // the position has changed since solution was found
	scratch   *catalog.Puzzle // Lua typed at the prompt that is not a whole puzzle
	pending   string          // the lines so far of unfinished Lua
	done      bool
}

// NewSession returns a session for a REPL.
func NewSession(config Config) *Session {
	s := newSession(config)
	s.repl = true
	if len(config.Hosted) > 0 {
		s.game = newGame(config.Hosted[0])
	}
	return s
}

func newSession(config Config) *Session {
	return &Session{
		config: config,
		screen: term.NewScreen(config.Out, config.Err),
		shelf:  catalog.NewShelf(config.Hosted, config.CacheDir),
	}
}

// Greet prints what a newcomer needs to begin.
func (s *Session) Greet() {
	first := "load eight"
	if s.game != nil {
		first = "show"
	}
	bold := func(text string) string { return s.screen.Err.Paint(term.Bold, text) }
	fmt.Fprintf(s.screen.Err, "Sextant %s. Try %s, then %s; %s lists the commands, and Tab completes them.\n",
		version(), bold(first), bold("solve"), bold("help"))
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
	return s.report(errors.New("the input ended in the middle of Lua code"), false)
}

// Close frees the paused search.
func (s *Session) Close() { s.dropSearch() }

// Execute runs one line of a REPL. It prints any failure, and returns its Exit.
func (s *Session) Execute(ctx context.Context, line string) error {
	if s.pending != "" {
		source := s.pending + "\n" + line
		s.Abandon()
		return s.run(ctx, []string{"lua", source})
	}
	if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
		return nil
	}
	name, rest := splitVerb(line)
	if v, ok := findVerb(name); ok && v.raw {
		if rest == "" {
			return s.run(ctx, []string{name})
		}
		return s.run(ctx, []string{name, rest})
	}
	words, err := split(line)
	if err != nil {
		return s.report(err, wantsJSON(strings.Fields(line)))
	}
	return s.run(ctx, words)
}

// splitVerb returns the first word of a line and the rest.
func splitVerb(line string) (name, rest string) {
	if rest, ok := strings.CutPrefix(line, "="); ok {
		return "lua", strings.TrimSpace(rest)
	}
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return line[:i], strings.TrimSpace(line[i:])
	}
	return line, ""
}

// split divides a line into words as a shell would, but with no pipes or
// redirections: their signs are ordinary characters.
func split(line string) ([]string, error) {
	parser := shellwords.Parser{}
	parser.SetExcludeSeparators(';', '&', '|', '<', '>', '(', ')', '`')
	words, err := parser.Parse(line)
	if err != nil {
		return nil, errors.New(`a quotation mark is not closed; for the mark itself, put the value inside the other kind, as in "R U'"`)
	}
	return words, nil
}
