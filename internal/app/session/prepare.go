package session

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/text/pack"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// gracePeriod is how long a result may take to present once time is up.
const gracePeriod = 500 * time.Millisecond

var errNoPuzzle = errors.New(`no puzzle is loaded; try "load eight", or "list" to see the rest`)

// prepare turns flags and arguments into what the verb takes.
func (c *call) prepare(v verb) error {
	if v.takes == takesArgs {
		return nil
	}
	name, args := "", []string(nil)
	if v.takes >= takesPuzzle {
		name, args = c.splitPuzzle(c.args)
		c.args = args
	}
	var err error
	switch {
	case name != "":
		if c.source, err = c.catalog.Find(name); err != nil {
			return err
		}
	case !c.repl:
		return usageError{`name a puzzle or a script; "sextant list" shows the bundled ones`}
	case c.game == nil:
		return errNoPuzzle
	case v.takes == takesGame:
		return nil
	}
	if c.params, err = c.files.ParseParams(args); err != nil {
		return err
	}
	if name == "" && (len(args) > 0 || v.takes == takesSource) { // the loaded puzzle, from its start
		c.source, c.params = c.game.puzzle.Source, c.game.puzzle.Given.With(c.params)
		c.keepEngine()
	}
	if v.takes == takesSource {
		return nil
	} else if c.source != nil {
		c.puzzle, err = c.load(c.source, c.params)
	} else if err = c.usePosition(); err == nil {
		c.puzzle, err = c.forbidEvents(c.puzzle)
	}
	if err == nil {
		c.options.Algorithm = c.algorithmFor(c.puzzle)
	}
	return err
}

// algorithmFor returns --algo, or else the puzzle's own choice.
func (c *call) algorithmFor(p *catalog.Puzzle) solver.Algorithm {
	if c.given.Changed("algo") {
		return c.options.Algorithm
	}
	return p.Algorithm
}

// splitPuzzle separates a puzzle's name, if there is one, from its parameters.
func (c *call) splitPuzzle(args []string) (name string, params []string) {
	if len(args) == 0 || strings.Contains(args[0], "=") && (!strings.HasSuffix(args[0], ".lua") || !c.files.IsFile(args[0])) {
		return "", args
	}
	return args[0], args[1:]
}

// keepEngine carries the --interpret and --lua of "load" over to a new load of the same puzzle.
func (c *call) keepEngine() {
	if !c.given.Changed("interpret") {
		c.flags.interpret = c.game.puzzle.Options.Interpret
	}
	if !c.given.Changed("lua") {
		c.flags.lua = c.game.puzzle.Options.Version
	}
}

// scriptOptions returns how the flags say to run a script.
func (c *call) scriptOptions() lua.Options {
	return lua.Options{
		Interpret: c.flags.interpret, Version: c.flags.lua, MaxMemory: c.options.MaxMemory, MaxNodes: c.options.MaxNodes, Profile: c.profiler,
	}
}

// asksOtherEngine reports whether the flags need a puzzle to be loaded again.
func (c *call) asksOtherEngine(p *catalog.Puzzle) bool {
	return c.flags.profile || c.flags.interpret && !p.Options.Interpret || c.given.Changed("lua") && c.flags.lua != p.Options.Version
}

// load returns a puzzle as the flags ask for it.
func (c *call) load(source *catalog.Source, params catalog.Params) (*catalog.Puzzle, error) {
	p, err := c.runScript(source, params)
	if err != nil {
		return nil, err
	}
	return c.forbidEvents(p)
}

// forbidEvents applies --never to a puzzle.
func (c *call) forbidEvents(p *catalog.Puzzle) (*catalog.Puzzle, error) {
	if c.flags.never == nil {
		return p, nil
	}
	ctx, cancel := c.limited()
	defer cancel()
	return p.Never(ctx, c.options, c.flags.never...)
}

// runScript runs a script, and takes the time that it used off the timeout.
func (c *call) runScript(source *catalog.Source, params catalog.Params) (*catalog.Puzzle, error) {
	ctx, cancel := c.limited()
	defer cancel()
	began := time.Now()
	options := c.scriptOptions()
	if !c.quiet {
		options.Output = term.Escaped(c.screen.Err)
	}
	p, err := source.Load(ctx, params, options)
	if c.loading += time.Since(began); c.options.Timeout > 0 {
		c.options.Timeout = max(c.options.Timeout-time.Since(began), 1)
	}
	if statusOf(err) == "limit" {
		err = fmt.Errorf("loading %s: %w", source.Name, err)
	} else if err != nil {
		err = c.hintAtFile(err, params)
	}
	c.warnOf(p)
	return p, err
}

// packLevels returns all the levels of the pack that c.source reads with
// sextant.level, or nil if it reads none.
func (c *call) packLevels(params catalog.Params) ([]pack.Level, error) {
	ctx, cancel := c.limited()
	defer cancel()
	return c.source.Levels(ctx, params, c.scriptOptions())
}

// hintAtFile adds to a failure that a parameter names a file but lacks its @.
func (c *call) hintAtFile(err error, params catalog.Params) error {
	for _, key := range slices.Sorted(maps.Keys(params)) {
		if p := params[key]; p.File == "" && c.files.IsFile(c.files.ExpandHome(p.Given)) {
			return fmt.Errorf("%w\n(to pass the text of that file, write %s=@%s)", err, key, p.Given)
		}
	}
	return err
}

// limited returns a context that also ends at the timeout, for work other than
// a search.
func (c *call) limited() (context.Context, context.CancelFunc) {
	if c.options.Timeout == 0 {
		return context.WithCancel(c.ctx)
	}
	return context.WithTimeout(c.ctx, c.options.Timeout)
}

// untilTimeout is like limited, but counts from when the command began.
func (c *call) untilTimeout() (context.Context, context.CancelFunc) {
	if c.flags.Timeout == 0 {
		return context.WithCancel(c.ctx)
	}
	return context.WithDeadline(c.ctx, c.began.Add(c.flags.Timeout))
}

// viewEnv returns what the functions of a puzzle's View need. It outlasts
// Ctrl-C and the timeout briefly, so that the best so far can be shown.
// Call done afterwards.
func (c *call) viewEnv() (env *limit.Env, done context.CancelFunc) {
	timed, done := c.untilTimeout()
	var noticed atomic.Pointer[time.Time]
	interrupted := func() error {
		if timed.Err() == nil {
			return nil
		}
		if noticed.CompareAndSwap(nil, new(time.Now())); time.Since(*noticed.Load()) < gracePeriod {
			return nil
		}
		return timed.Err()
	}
	return &limit.Env{Interrupted: interrupted, Memory: &limit.Budget{Limit: c.options.MaxMemory}}, done
}
