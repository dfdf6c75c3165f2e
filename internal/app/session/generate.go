package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/audit"
	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/generate"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/text/pack"
)

const mostKept = 10_000

// A generateRun is one call of generate.
type generateRun struct {
	*call
	wanted generate.Options
	file   string
	force  bool

	origin     pack.Level
	lastReport time.Time
}

func generateVerb() verb {
	g := new(generateRun)
	return verb{
		name: "generate", group: authoring, takes: takesSource,
		short: "Search for harder levels near a given one, and write them as a pack",
		long: `It alters the level inside its border, keeps the hardest results and alters those. The same
--seed and --tries give the same pack. --timeout is for the whole run and --max-nodes for
each search. Ctrl-C keeps what has been found. Without -o the pack is printed.`,
		examples: []string{
			"generate ice level=3 --pieces '#B_' --move '@kDE' --require key --unique --keep 20 -o hard.txt",
			"generate sokoban level=2 --move '$.@' --seed 7 --tries 2000",
		},
		shared: neverFlag | costFlag | workersFlag | limitFlags | jsonFlag,
		flags:  g.declare,
		run: func(c *call) error {
			g.call = c
			if err := cmp.Or(g.checkOwnFlags(), g.checkFile()); err != nil {
				return err
			}
			if err := g.chooseLevel(); err != nil {
				return err
			}
			return g.run()
		},
	}
}

func (g *generateRun) declare(flags *pflag.FlagSet) {
	w := &g.wanted
	flags.Var((*charSet)(&w.Pieces), "pieces", "move, add and remove these `CHARS`")
	flags.Var((*charSet)(&w.Move), "move", "only move these `CHARS`")
	flags.Var(oneOf(&w.Floor, parseCharacter), "floor", "the character `C` of an empty cell; by default the commonest that is no piece")
	flags.IntVar(&w.Keep, "keep", 10, "keep the `N` hardest levels; by default 10")
	flags.Var(listOf(&w.Require, parseEvent), "require", "keep only levels that cannot be won without the event `NAME`")
	flags.BoolVar(&w.Unique, "unique", false, "keep only levels with one cheapest solution")
	flags.Float64Var(&w.MinCost, "min-cost", 0, "keep only levels that cost `C` or more")
	flags.Uint64Var(&w.Seed, "seed", 1, "draw the changes from the seed `S`; by default 1")
	flags.Int64Var(&w.Tries, "tries", 0, fmt.Sprintf("try `N` levels; by default %d, or up to %d until there are enough", generate.UsualTries, generate.MostTries))
	flags.Var(&w.Shard, "shard", "try only the Kth of N shares of all levels")
	flags.StringVarP(&g.file, "output", "o", "", "write the pack to `FILE`")
	flags.BoolVar(&g.force, "force", false, "let -o replace a file")
}

func (g *generateRun) checkOwnFlags() error {
	w := &g.wanted
	switch pieces := w.Pieces + w.Move; {
	case pieces == "":
		return usageError{"say what may change, with --pieces CHARS or --move CHARS"}
	case term.Line(pieces) != pieces:
		return fmt.Errorf("a piece must be a character that can be seen, and %q has another", pieces)
	case w.Floor != 0 && strings.ContainsRune(pieces, w.Floor):
		return usageError{fmt.Sprintf("%q cannot be both the floor and a piece", string(w.Floor))}
	case w.Keep < 1 || w.Keep > mostKept:
		return fmt.Errorf("--keep must be from 1 to %d, not %d", mostKept, w.Keep)
	case g.given.Changed("tries") && w.Tries < 1:
		return fmt.Errorf("--tries must be 1 or more, not %d", w.Tries)
	case !(w.MinCost >= 0):
		return fmt.Errorf("--min-cost must be 0 or more, not %v", w.MinCost)
	case g.options.MaxCost > 0 && w.MinCost > g.options.MaxCost:
		return errors.New("--min-cost is above --max-cost")
	case slices.ContainsFunc(w.Require, func(name string) bool { return slices.Contains(g.flags.never, name) }):
		return errors.New("an event cannot be in both --require and --never")
	}
	return nil
}

// checkFile refuses a file that cannot be written, before any work is done.
func (g *generateRun) checkFile() error {
	if g.file = g.files.ExpandHome(g.file); g.file == "" {
		return nil
	}
	if err := g.files.CheckFolder(g.file); err != nil {
		return err
	}
	switch info, err := g.files.Stat(g.file); {
	case err != nil:
	case info.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder", g.file)
	case !g.force:
		return fmt.Errorf("%s already exists; choose another name, or add --force to replace it", g.file)
	}
	return nil
}

func (g *generateRun) chooseLevel() (err error) {
	w := &g.wanted
	if w.Known, err = g.packLevels(g.params); err != nil {
		return g.hintAtFile(err, g.params)
	} else if w.Known == nil {
		return fmt.Errorf("generate needs a script that reads its level with sextant.level, and %s does not", g.source.Name)
	}
	chosen, err := pack.Choose(w.Known, cmp.Or(g.params["level"].Text, "1"))
	if err != nil {
		return err
	} else if len(chosen) > 1 {
		return errors.New("generate starts from one level; choose it with level=N")
	}
	for _, separator := range []string{",", " "} {
		inPack := slices.ContainsFunc(w.Known, func(level pack.Level) bool { return strings.Contains(level.Text, separator) })
		if !inPack && strings.Contains(strings.Trim(w.Pieces, separator), separator) {
			g.warnf("%q is taken for a piece, though no level has one; write the characters of --pieces with nothing between them", separator)
		}
	}
	if g.origin = chosen[0]; w.Floor == 0 {
		if w.Floor = pack.Floor(chosen, w.Pieces+w.Move); w.Floor != 0 && w.Floor != ' ' && w.Floor != '.' {
			g.advisef("the floor is taken to be %q; --floor gives another", string(w.Floor))
		}
	}
	return nil
}

func (g *generateRun) run() error {
	ctx, cancel := g.untilTimeout()
	defer cancel()
	w := g.wanted
	w.Workers, w.Search, w.Progress = g.cores(), g.options, g.showProgress
	w.Search.Timeout, g.lastReport = 0, g.began
	found, stopped := generate.Run(ctx, g.gameOfLevels(), g.origin, w)
	if g.screen.Status(""); stopped != nil && found.Tries == 0 {
		return stopped
	}
	levels := g.titled(found.Levels)
	g.warnOfRun(found, levels)
	saved, err := g.save(levels)
	err = cmp.Or(err, g.shortfall(found, stopped))
	switch text := pack.Write(levels...); {
	case g.flags.json:
		g.printJSON(g.newPackJSON(found, levels, saved, err))
		return g.conclude(err)
	case saved || levels == nil:
	case g.screen.Out.Terminal:
		g.printf("%s\n\n", term.Block(text))
	default:
		g.printf("%s", text)
	}
	g.notef("%s", g.account(found, saved))
	return err
}

// showProgress keeps the status line up to date or, in a log, adds a line now and then.
func (g *generateRun) showProgress(r *generate.Result) {
	if r.Stalled > 0 { // each costs seconds, so the user may want to stop and mend it
		g.warnf("the script seems to loop for ever on levels such as this one, which are skipped:\n%s", r.FirstStalled)
	}
	wait := 5 * time.Second
	if g.screen.Err.Terminal {
		wait = 100 * time.Millisecond
	}
	if time.Since(g.lastReport) < wait {
		return
	}
	g.lastReport = time.Now()
	line := fmt.Sprintf("%.0f s, %s tried: %d of %s%s", time.Since(g.began).Seconds(), term.Count(r.Tries),
		len(r.Levels), term.Plural(g.wanted.Keep, "level"), costRange(r.Levels))
	if g.screen.Err.Terminal {
		g.screen.Status(line + " (Ctrl-C keeps them)")
	} else {
		g.notef("%s", line)
	}
}

func costRange(levels []generate.Level) string {
	if len(levels) == 0 {
		return ""
	}
	least, most := term.Cost(levels[0].Cost), term.Cost(levels[len(levels)-1].Cost)
	if least == most {
		return " of cost " + least
	}
	return " of cost " + least + " to " + most
}

// titled names the levels after the one that they came from.
func (g *generateRun) titled(found []generate.Level) (levels []pack.Level) {
	stem := term.Line(cmp.Or(g.origin.Title, strconv.Itoa(g.origin.Number)))
	if _, err := strconv.Atoi(stem); err == nil {
		stem = "Level " + stem
	}
	stem += ", variant "
	if g.wanted.Shard.N > 1 {
		stem += fmt.Sprintf("%d.", g.wanted.Shard.K)
	}
	for i, level := range found {
		levels = append(levels, pack.Level{Number: i + 1, Title: fmt.Sprint(stem, i+1), Text: level.Text})
	}
	return levels
}

func (g *generateRun) warnOfRun(r generate.Result, levels []pack.Level) {
	if g.warn(r.Warnings...); r.Overestimates {
		g.warn(audit.Overestimates)
	}
	if 2*r.Refused > r.Tries {
		g.advisef("the script refused most levels, the first with: %s", explain(r.FirstError))
	}
	if 2*r.TooBig > r.Tries && !g.given.Changed("max-cost") {
		g.advisef("most levels were too big to solve in %s; --max-nodes allows more", term.Plural(r.MaxNodes, "expansion"))
	}
	if r.KeyUnused && r.TooBig > 0 && len(levels) < g.wanted.Keep {
		g.advisef("%s", catalog.KeyUnusedWarning)
	}
	if len(levels) == 0 {
		return
	}
	if hardest := r.Levels[len(levels)-1].Cost; finite(r.From) != nil && !core.Cheaper(r.From, hardest) {
		g.advisef("no level is harder than the given one, which costs %s", term.Cost(r.From))
	}
	// A script's own split may read another format than the one that packs are written in.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(g.ctx), 10*gracePeriod)
	defer cancel()
	read, err := g.source.Levels(ctx, g.params.With(catalog.Params{"levels": {Text: pack.Write(levels...)}}), g.gameOfLevels().Options)
	if !audit.GaveUp(err) && !slices.EqualFunc(read, levels, func(a, b pack.Level) bool { return a.Text == b.Text }) {
		g.warnf("%s does not read the pack back as it was written, with an empty line after each level; convert it to the script's format", g.source.Name)
	}
}

// save writes the pack, if there is a file and any level to go in it.
func (g *generateRun) save(levels []pack.Level) (saved bool, err error) {
	if g.file == "" || levels == nil {
		return false, nil
	}
	write := g.files.CreateFile
	if g.force {
		write = g.files.WriteFile
	}
	err = write(g.file, []byte(pack.Write(levels...)))
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return false, fmt.Errorf("cannot write %s, so the levels are printed instead: %w", g.file, err)
	}
	return true, nil
}

// account says in a line or two what came of the tries.
func (g *generateRun) account(r generate.Result, saved bool) string {
	kept := "Found " + term.Plural(len(r.Levels), "level") + costRange(r.Levels)
	if saved {
		kept = "Wrote " + term.Plural(len(r.Levels), "level") + costRange(r.Levels) + " to " + g.file
	}
	return fmt.Sprintf("%s.\nTried %s in %s: %s unsolvable, %s refused by the script, %s past a limit.", kept, term.Count(r.Tries),
		term.Duration(time.Since(g.began)), term.Count(r.Unsolvable), term.Count(r.Refused), term.Count(r.TooBig+r.Stalled))
}

// shortfall returns why there are fewer levels than were asked for, or that the user stopped the run.
func (g *generateRun) shortfall(r generate.Result, stopped error) error {
	switch {
	case len(r.Levels) == g.wanted.Keep && !errors.Is(stopped, context.Canceled):
		return nil
	case stopped != nil:
		return stopped
	case r.Exhausted:
		return &limit.Error{Reason: "there is nothing new left to try; let more change, with --pieces or --move"}
	}
	return &limit.Error{Reason: fmt.Sprintf("the tries ran out with %d of %s; --tries allows more", len(r.Levels), term.Plural(g.wanted.Keep, "level"))}
}

type packJSON struct {
	Status     string           `json:"status"`
	File       *string          `json:"file"`
	Levels     []foundLevelJSON `json:"levels"`
	Tries      int64            `json:"tries"`
	Unsolvable int64            `json:"unsolvable"`
	Refused    int64            `json:"refused"`
	TooBig     int64            `json:"too_big"`
	Seed       uint64           `json:"seed"`
	Seconds    float64          `json:"seconds"`
	Error      *string          `json:"error"`
}

type foundLevelJSON struct {
	Title string `json:"title"`
	generate.Level
}

func (g *generateRun) newPackJSON(r generate.Result, levels []pack.Level, saved bool, err error) packJSON {
	out := packJSON{
		Status: statusOf(err), Levels: []foundLevelJSON{}, Tries: r.Tries, Unsolvable: r.Unsolvable, Refused: r.Refused,
		TooBig: r.TooBig + r.Stalled, Seed: g.wanted.Seed, Seconds: time.Since(g.began).Seconds(), Error: errorJSON(err),
	}
	if saved {
		out.File = &g.file
	}
	if err == nil {
		out.Status = "complete"
	}
	for i, level := range r.Levels {
		out.Levels = append(out.Levels, foundLevelJSON{levels[i].Title, level})
	}
	return out
}
