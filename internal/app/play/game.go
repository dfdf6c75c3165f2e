package play

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver"
)

// A Level is a loaded puzzle and its place among its neighbours.
type Level struct {
	Puzzle  *catalog.Puzzle
	Heading string
	// These are numbers of levels, and 0 where there is none.
	Number, Previous, Next int
	// Options are for the searches that give hints.
	Options solver.Options
}

// A Config is what a game needs from its surroundings.
type Config struct {
	// Keys is a terminal in raw mode, and Screen is its output.
	Keys   io.Reader
	Screen *term.Stream
	// Load reads the files as they now are. Level 0 is the one first asked for.
	// Beside an error it may still give the level's heading and neighbours.
	Load func(ctx context.Context, level int) (Level, error)
	// Saved reports whether a file has changed since the last call.
	Saved func() bool
	// Picture returns a state as text that is safe to print.
	Picture func(context.Context, *catalog.Puzzle, core.State) (string, error)
}

// A turn is a position that the player has reached.
type turn struct {
	Position
	picture  string
	from     choice      // in the turn before
	move     solver.Move // that led here
	analysis analysis
}

// A choice names a move in a way that outlasts a change of the rules.
type choice struct {
	name string
	nth  int // among the moves of that name
}

func (p Position) choice(i int) choice {
	c := choice{name: p.Moves[i].Name}
	for _, m := range p.Moves[:i] {
		if m.Name == c.name {
			c.nth++
		}
	}
	return c
}

// A game belongs to the goroutine of Run. Whatever calls the puzzle's rules is a
// task, so that a slow script cannot keep the player from quitting or saving.
type game struct {
	Config
	ctx  context.Context
	task *task // or nil

	level  Level
	wanted int    // the number of the level to load
	turns  []turn // from the start; nil unless the last load succeeded
	// played is what a reload repeats. It outlasts a load under which the moves fail,
	// because an editor may have written only half of the file.
	played []choice

	failure  error  // of the script; play waits for a save
	notice   string // shown until the next key
	hinting  bool
	selected string   // the piece that arrows move
	page     int      // of the menu
	frame    string   // on the screen
	focus    position // where the picture last changed
}

// A task runs beside the game. Only one runs at a time, because a puzzle's callbacks
// need not be safe for concurrent use.
type task struct {
	cancel context.CancelFunc
	// done yields the function that brings the result into the game.
	done chan func()
	// holdsKeys says that the next key depends on the result.
	holdsKeys bool
	began     time.Time
}

// Run plays until the player quits, and returns the level and route at that time.
// It returns context.Canceled after Ctrl-C.
func Run(outer context.Context, config Config) (Level, Route, error) {
	const watchInterval, patience = 100 * time.Millisecond, time.Second
	ctx, stop := context.WithCancel(outer)
	defer stop()
	g := &game{Config: config, ctx: ctx}
	defer g.takeScreen()()
	defer g.cancelTask()
	keys, ending := make(chan key, 4096), make(chan error, 1)
	go func() {
		ending <- readKeys(ctx, config.Keys, keys)
		close(keys)
		time.AfterFunc(patience, stop) // the game may be too busy to come to the last key
	}()
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()

	for g.load(); g.Screen.Failure() == nil; g.draw() {
		var done chan func()
		typed := keys
		if g.task != nil {
			if done = g.task.done; g.task.holdsKeys {
				typed = nil
			}
		}
		select {
		case k, more := <-typed:
			if !more {
				return g.level, g.route(), <-ending
			}
			g.press(k)
		case apply := <-done:
			g.task.cancel()
			g.task = nil
			apply()
		case <-ticker.C:
			if g.Saved() {
				g.load()
			}
		case <-ctx.Done():
			if err := outer.Err(); err != nil {
				return g.level, g.route(), err
			}
			return g.level, g.route(), <-ending
		}
		g.analyse()
	}
	return g.level, g.route(), g.Screen.Failure()
}

// start replaces any running task.
func (g *game) start(holdsKeys bool, work func(context.Context) (apply func())) {
	g.cancelTask()
	ctx, cancel := context.WithCancel(g.ctx)
	t := &task{cancel, make(chan func(), 1), holdsKeys, time.Now()}
	g.task = t
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				t.done <- func() { g.failure = fmt.Errorf("the puzzle failed unexpectedly: %v", fault) }
			}
		}()
		t.done <- work(ctx)
	}()
}

func (g *game) cancelTask() {
	if g.task != nil {
		g.task.cancel()
		<-g.task.done
		g.task = nil
	}
}

func (g *game) now() *turn { return &g.turns[len(g.turns)-1] }

func (g *game) route() (r Route) {
	for i, t := range g.turns {
		if r.Path, r.Won = append(r.Path, t.State), t.Goal; i > 0 {
			r.Moves, r.Cost = append(r.Moves, t.move), r.Cost+t.move.Cost
		}
	}
	return r
}

// load loads the wanted level, and repeats the moves played for as long as they are legal.
func (g *game) load() {
	wanted, played, again := g.wanted, slices.Clone(g.played), g.wanted == g.level.Number && (g.turns != nil || g.failure != nil)
	g.start(true, func(ctx context.Context) func() {
		level, err := g.Load(ctx, wanted)
		var turns []turn
		if err == nil {
			turns, err = g.repeat(ctx, level, played)
		}
		return func() {
			if level.Heading != "" {
				g.level, g.wanted = level, level.Number
			}
			if g.turns, g.failure, g.hinting, g.notice = turns, err, false, ""; err != nil {
				g.turns = nil
				return
			}
			if kept := len(turns) - 1; kept < len(played) {
				g.notice = fmt.Sprintf("Reloaded, keeping %d of your %s.", kept, term.Plural(len(played), "move"))
			} else if again {
				g.notice = "Reloaded."
			}
		}
	})
}

func (g *game) repeat(ctx context.Context, level Level, played []choice) ([]turn, error) {
	starts := level.Puzzle.Model().Starts
	if len(starts) == 0 {
		return nil, errors.New("the puzzle has no start")
	}
	t, err := g.visit(ctx, level, starts[0])
	turns := []turn{t}
	for _, c := range played {
		i := 0
		for i < len(t.Moves) && t.choice(i) != c {
			i++
		}
		if err != nil || t.Goal || i == len(t.Moves) {
			break
		}
		t, err = g.follow(ctx, level, t, i)
		turns = append(turns, t)
	}
	return turns, err
}

func (g *game) visit(ctx context.Context, level Level, state core.State) (t turn, err error) {
	if t.Position, err = At(ctx, level.Puzzle, state, level.Options); err == nil {
		t.picture, err = g.Picture(ctx, level.Puzzle, state)
	}
	return t, err
}

func (g *game) follow(ctx context.Context, level Level, from turn, i int) (turn, error) {
	t, err := g.visit(ctx, level, from.Moves[i].State)
	t.from, t.move, t.analysis = from.choice(i), from.Moves[i].Move, from.analysis.after(from.Moves[i].Move)
	return t, err
}

// move makes the ith move from the position.
func (g *game) move(i int) {
	level, from := g.level, *g.now()
	g.start(true, func(ctx context.Context) func() {
		t, err := g.follow(ctx, level, from, i)
		return func() {
			if g.failure = err; err == nil {
				g.setTurns(append(g.turns, t))
			}
		}
	})
}

func (g *game) setTurns(turns []turn) {
	g.focus = changedPlace(g.now().picture, turns[len(turns)-1].picture, g.focus)
	g.turns, g.played, g.hinting, g.page = turns, nil, false, 0
	for _, t := range turns[1:] {
		g.played = append(g.played, t.from)
	}
}

// rewind goes back to an earlier turn, which also clears an error in a later one.
func (g *game) rewind(to int) {
	if g.turns != nil {
		g.cancelTask()
		g.failure = nil
		g.setTurns(g.turns[:max(to, 0)+1])
	}
}

func (g *game) goTo(level int, otherwise string) {
	if level == 0 {
		g.notice = otherwise
		return
	}
	g.wanted, g.played, g.selected, g.page, g.focus = level, nil, "", 0, position{}
	g.load()
}

func (g *game) press(k key) {
	g.notice = ""
	switch k {
	case "u", "z", "\x7f", "\b", "\x1a": // Backspace in both forms, and Ctrl-Z
		g.rewind(len(g.turns) - 2)
	case "r":
		g.rewind(0)
	case "n":
		g.goTo(g.level.Next, "There is no next level.")
	case "p":
		g.goTo(g.level.Previous, "There is no earlier level.")
	case "h", "?":
		if !g.hinting {
			g.cancelTask() // it may be a search with a lower limit
		}
		g.hinting = true
	default:
		if g.failure == nil && !g.now().Goal {
			g.choose(k)
		} else if k == "\r" && g.failure == nil {
			g.press("n")
		}
	}
}
