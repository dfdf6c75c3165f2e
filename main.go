// Sextant solves puzzles whose rules are written in Lua. Run it with --help
// for its commands, or with no arguments for a prompt.
package main

import (
	"context"
	"os"

	"github.com/sextant/sextant/internal/app/shell"
	"github.com/sextant/sextant/repl"
)

func main() {
	os.Exit(shell.Main(os.Args[1:], func(ctx context.Context, flags []string) error {
		return repl.Run(ctx, repl.Options{Flags: flags, CacheDir: shell.CacheDir(), Standalone: true})
	}))
}
