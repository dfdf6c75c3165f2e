package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/play"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/pack"
	"github.com/sextant/sextant/lua"
)

func playVerb() verb {
	return verb{
		name: "play", group: playing, takes: takesSource,
		short: "Play with the keys, and reload when the script or pack is saved",
		long: `An arrow takes the move whose name ends in up, down, left or right. Where several do,
Tab chooses among them. Other moves are on a menu. u undoes, r restarts, h gives a hint,
n and p change the level, and q quits. The limits apply to each load and each hint.`,
		examples: []string{"play eight", "play ice.lua levels=@ice.txt level=3"},
		shared:   algoFlag | weightFlags | shortenFlag | limitFlags | jsonFlag,
		run:      (*call).play,
	}
}

type playJSON struct {
	Won   bool     `json:"won"`
	Level int      `json:"level,omitempty"`
	Cost  float64  `json:"cost"`
	Moves []string `json:"moves"`
}

func (c *call) play() error {
	screen := c.screen.Out
	if !screen.Terminal && c.flags.json {
		screen = c.screen.Err
	}
	if c.config.RawKeyboard == nil || !screen.Terminal {
		return errors.New(`play needs a terminal; without one, write the moves out, as in replay --moves "up, left"`)
	}
	loader := levelLoader{call: c, watcher: c.files.Watch(c.source, c.params)}
	if c.game != nil && c.source == c.game.puzzle.Source && len(c.args) == 0 && len(c.game.turns) > 0 {
		loader.position = c.game.here()
	}
	ctx, restore, err := c.config.RawKeyboard(c.ctx)
	if err != nil {
		return fmt.Errorf("cannot read single keys from this terminal: %w", err)
	}
	level, route, err := func() (play.Level, play.Route, error) {
		defer restore()
		return play.Run(ctx, play.Config{Keys: c.config.Keyboard, Screen: screen, Load: loader.load, Saved: loader.watcher.Saved, Picture: c.pictureInPlay})
	}()
	if c.puzzle = level.Puzzle; err != nil {
		return err
	}
	if c.flags.json {
		c.printJSON(playJSON{route.Won, level.Number, route.Cost, moveNames(route.Moves)})
	} else if len(route.Moves) > 0 {
		c.printf("%s\n", term.Line(level.Heading))
		c.printMoves(route.Path, route.Moves)
		c.printOutcome(route)
	}
	return nil
}

func (c *call) pictureInPlay(ctx context.Context, p *catalog.Puzzle, state core.State) (string, error) {
	c = c.aside(ctx)
	c.puzzle = p
	env, done := c.viewEnv()
	defer done()
	return c.picture(env, state)
}

// A levelLoader loads the levels of a game from its files as they now are.
type levelLoader struct {
	call     *call
	watcher  *catalog.Watcher
	position *catalog.Puzzle // the prompt's, from which the first level starts
}

func (l *levelLoader) load(ctx context.Context, number int) (level play.Level, err error) {
	c := l.call.aside(ctx)
	if c.source, c.params, err = l.watcher.Read(); err != nil {
		return level, err
	}
	levels, err := c.packLevels(c.params)
	if err == nil && levels != nil {
		level, err = placeInPack(levels, c.params["level"].Text, number)
		number = level.Number
	}
	if err != nil {
		return play.Level{}, err
	}
	if level.Heading = c.source.Name + level.Heading; number > 0 {
		c.params = c.params.WithLevel(number)
	}
	if level.Puzzle, l.position = l.position, nil; level.Puzzle == nil {
		level.Puzzle, err = c.load(c.source, c.params)
	}
	if err == nil && levels == nil {
		number = cmp.Or(number, ownLevel(level.Puzzle.Params()))
	}
	if levels == nil && number > 0 {
		// The script reads its own pack, so only a load can tell where that ends.
		level.Heading += ", level " + strconv.Itoa(number)
		level.Number, level.Previous, level.Next = number, number-1, number+1
	}
	if level.Options = l.call.options; err == nil {
		level.Options.Algorithm = c.algorithmFor(level.Puzzle)
	}
	return level, err
}

// placeInPack finds a level among those chosen. One number chooses where to begin.
func placeInPack(all []pack.Level, choice string, number int) (place play.Level, err error) {
	levels, err := pack.Choose(all, cmp.Or(choice, "all"))
	if err != nil {
		return place, err
	}
	if number = min(cmp.Or(number, levels[0].Number), len(all)); !pack.Several(choice) {
		levels = all
	}
	i := max(slices.IndexFunc(levels, func(l pack.Level) bool { return l.Number == number }), 0)
	place.Number, place.Heading = levels[i].Number, fmt.Sprintf(", level %d of %d", levels[i].Number, len(all))
	if levels[i].Title != "" {
		place.Heading += ": " + levels[i].Title
	}
	if i > 0 {
		place.Previous = levels[i-1].Number
	}
	if i+1 < len(levels) {
		place.Next = levels[i+1].Number
	}
	return place, nil
}

// ownLevel returns a script's own parameter "level" if it is a number from 1, or else 0.
func ownLevel(params []lua.Param) int {
	for _, p := range params {
		if n, err := strconv.Atoi(fmt.Sprint(p.Value)); isLevelNumber(p) && err == nil {
			return max(n, 0)
		}
	}
	return 0
}
