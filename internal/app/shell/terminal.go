package shell

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"
)

// rawKeyboard makes a terminal pass on each key as it is pressed. Until restore is
// called, a signal that would end a standalone program cancels the context instead.
func rawKeyboard(ctx context.Context, keyboard *os.File, standalone bool) (_ context.Context, restore func(), err error) {
	stop := func() {}
	if standalone {
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	}
	fd := int(keyboard.Fd())
	before, err := term.MakeRaw(fd)
	if err != nil {
		stop()
		return nil, nil, err
	}
	return ctx, func() {
		_ = term.Restore(fd, before) // it fails only if the terminal has gone
		stop()
	}, nil
}
