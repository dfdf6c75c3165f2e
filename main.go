// Sextant solves puzzles whose rules are written in Lua. Run it with --help
// for its commands, or with no arguments for a prompt.
package main

import (
	"context"
	"os"

	"github.com/sextant/sextant/internal/app/session"
	"github.com/sextant/sextant/repl"
)

func main() {
	os.Exit(session.Main(os.Args[1:], func(ctx context.Context) error {
		return repl.Run(ctx, repl.Options{CacheDir: session.CacheDir(), Standalone: true})
	}))
}
