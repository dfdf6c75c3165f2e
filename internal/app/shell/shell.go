// Package shell connects a session to the operating system: the command line,
// signals, files, the text editor and the process's memory.
package shell

import (
	"context"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/session"
	"github.com/sextant/sextant/internal/app/term"
)

// Main is the sextant command, and returns its exit status. Given no verb, it
// calls repl with the flags.
func Main(args []string, repl func(ctx context.Context, flags []string) error) int {
	limitMallocArenas()
	prompt := session.OpensPrompt(args)
	signals := []os.Signal{syscall.SIGTERM, os.Interrupt}
	if prompt && term.IsTerminal(os.Stdin) {
		// The REPL takes Ctrl-C itself, and must restore the terminal on the rest.
		signals = []os.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal kills

	config := Config(os.Stdin, os.Stdout, os.Stderr, true)
	config.CacheDir, config.Files.Stdin = CacheDir(), catalog.ReadOnce(ctx, os.Stdin)
	switch s := session.New(config); {
	case prompt:
		return session.ExitStatus(s.Report(repl(ctx, args)))
	case isCompletion(args[0]):
		return session.ExitStatus(s.Report(complete(ctx, s, args)))
	default:
		return session.ExitStatus(s.Run(ctx, args))
	}
}

// Config returns the settings of a session on this machine's files. One that is
// standalone is the whole program, and may change the Go runtime's settings.
func Config(in io.Reader, out, err io.Writer, standalone bool) session.Config {
	home, _ := os.UserHomeDir() // without one, "~" is an ordinary name
	config := session.Config{
		Out: out, Err: err, Files: catalog.Files{FileSystem: osFiles{}, Home: home}, MachineMemory: machineMemory,
	}
	if term.IsTerminal(in) {
		config.Keyboard = in
		config.RawKeyboard = func(ctx context.Context) (context.Context, func(), error) {
			return rawKeyboard(ctx, in.(*os.File), standalone)
		}
	}
	if standalone || config.Keyboard != nil {
		config.Edit = func(path string) error { return runEditor(path, config) }
	}
	if standalone {
		config.LimitRuntime = limitRuntime
	}
	return config
}

// CacheDir returns the command's folder for history and pattern databases, or
// "" if the user has no cache folder.
func CacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "sextant")
}
