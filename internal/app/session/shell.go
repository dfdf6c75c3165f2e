package session

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/sextant/sextant/internal/app/term"
)

// Main is the sextant command, and returns its exit status. With no arguments
// it calls repl.
func Main(args []string, repl func(context.Context) error) int {
	spareAddresses()
	s := newSession(Config{Out: os.Stdout, Err: os.Stderr, CacheDir: CacheDir(), Standalone: true})
	signals := []os.Signal{syscall.SIGTERM, os.Interrupt}
	if len(args) == 0 && term.IsTerminal(os.Stdin) {
		// The REPL takes Ctrl-C itself, and must restore the terminal on the rest.
		signals = []os.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal kills

	var err error
	if len(args) == 0 {
		err = s.report(repl(ctx), false)
	} else {
		err = s.run(ctx, args)
	}
	exit, _ := errors.AsType[Exit](exitFor(err))
	return int(exit)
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

// version returns the release that Go recorded in the program, if any.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") &&
		!strings.HasPrefix(info.Main.Version, "v0.0.0-") {
		return info.Main.Version[1:]
	}
	return "0.1.0"
}
