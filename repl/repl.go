// Package repl runs Sextant's interactive prompt inside a Go program, on any
// reader and writer and with puzzles of the program's own.
//
// Whoever types at the prompt can read and create files with the program's
// rights, through verbs such as load, new and draw.
package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/session"
	"github.com/sextant/sextant/internal/app/shell"
	"github.com/sextant/sextant/solver"
)

// Options say where a REPL runs and what it offers. The zero value uses the
// standard streams and keeps nothing on disk.
type Options struct {
	// In gives the commands. If it is a terminal, there are prompts, and Ctrl-C
	// stops only the running command. Nil is os.Stdin.
	In io.Reader
	// Out takes results. Nil is os.Stdout.
	Out io.Writer
	// Err takes errors and progress. Nil is Out, or os.Stderr if that is nil too.
	Err io.Writer

	// Puzzles join the bundled ones, and hide any of the same name. The first
	// is loaded at the start.
	Puzzles []Puzzle

	// Flags, such as {"--timeout", "5s"}, apply to every command that takes them
	// and does not give its own.
	Flags []string

	// CacheDir, if not empty, is a folder for history and pattern databases.
	CacheDir string
	// Standalone says that the REPL is the whole program. It may then fit the
	// Go runtime to --max-memory and --workers, and run an editor even when In
	// is not a terminal.
	Standalone bool
}

// A Puzzle is a puzzle of the program's own, made by [NewPuzzle].
type Puzzle struct{ wrapped *catalog.Puzzle }

// NewPuzzle gives a name and a one-line description to a [solver.Problem], a
// grid or graph query, or a loaded script.
func NewPuzzle[S any](name, description string, p solver.Puzzle[S]) Puzzle {
	return Puzzle{catalog.Wrap(name, description, p)}
}

// Run reads and runs commands until quit, the end of the input or the end of
// ctx. A command that fails is reported on Err and does not end the loop.
// Unless In is a terminal, Run then returns an error.
//
// If ctx ends while Run waits for a line, that one read is left pending.
func Run(ctx context.Context, o Options) error {
	o.Err = cmp.Or[io.Writer](o.Err, o.Out, os.Stderr)
	o.Out = cmp.Or[io.Writer](o.Out, os.Stdout)
	o.In = cmp.Or[io.Reader](o.In, os.Stdin)

	config := shell.Config(o.In, o.Out, o.Err, o.Standalone)
	config.CacheDir = o.CacheDir
	for _, p := range o.Puzzles {
		if p.wrapped == nil {
			return errors.New("repl: a Puzzle must come from NewPuzzle")
		}
		config.Hosted = append(config.Hosted, p.wrapped)
	}
	s, err := session.NewREPL(config, o.Flags)
	if err != nil {
		return err
	}
	defer s.Close()
	typed := config.Keyboard != nil
	if typed {
		// Without line editing, Ctrl-C at the prompt is a signal. It must not end the program.
		// Nor may it while the line editor starts, which changes the terminal's mode for a moment.
		ignored := make(chan os.Signal, 1)
		signal.Notify(ignored, os.Interrupt)
		defer signal.Stop(ignored)
	}
	in := newInput(o, config, s)
	defer in.close()
	if typed {
		s.Greet()
	}
	return loop(ctx, s, in, typed)
}

// loop runs each line of the input. Unless a person types them, it returns the first failure.
func loop(ctx context.Context, s *session.Session, in input, typed bool) (failure error) {
	record := func(err error) {
		if failure == nil && err != nil && !typed {
			failure = fmt.Errorf("a command failed: %w", err)
		}
	}
	for !s.Done() {
		switch line, err := read(ctx, in, s.Prompt()); {
		case errors.Is(err, errAborted):
			s.Abandon()
		case errors.Is(err, io.EOF):
			record(s.Finish())
			return failure
		case err != nil:
			return err
		case typed: // Ctrl-C ends only this command
			ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
			record(s.Execute(ctx, line))
			stop()
		default:
			record(s.Execute(ctx, line))
		}
	}
	return failure
}

// read waits for a line, but not beyond the end of ctx.
func read(ctx context.Context, in input, prompt string) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	in.begin()
	defer in.end()
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = in.read(prompt)
		done <- err
	}()
	select {
	case err := <-done:
		return line, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
