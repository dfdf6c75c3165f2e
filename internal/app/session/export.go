package session

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/draw"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/text/pack"
)

func exportVerb() verb {
	var path, title string
	var noHints bool
	return verb{
		name: "export", args: "-o FILE.html", group: playing, takes: takesSource,
		short: "Write a page on which anyone can play the levels",
		long: `The page is one file, and needs no network. It holds every state that play can reach,
up to 250,000 for each level. level=2, level=1,3 or level=2.. chooses levels of a pack;
by default it has them all. --timeout and --max-nodes apply to each level.`,
		examples: []string{"export eight -o eight.html", "export game.lua levels=@pack.txt level=all -o game.html"},
		shared:   neverFlag | limitFlags | jsonFlag,
		flags: func(flags *pflag.FlagSet) {
			flags.StringVarP(&path, "output", "o", "", "write the page to `FILE`")
			flags.StringVar(&title, "title", "", "head the page with `TEXT`; by default the puzzle's name")
			flags.BoolVar(&noHints, "no-hints", false, "leave out hints, and the notice that a level can no longer be won")
		},
		run: func(c *call) error {
			if path == "" {
				return usageError{"say where to write the page, as in -o game.html"}
			}
			if format, _ := draw.FormatOf(path); format != draw.HTML {
				return fmt.Errorf("export writes a web page; end the name %q in .html", path)
			}
			return c.export(c.files.ExpandHome(path), title, !noHints)
		},
	}
}

func (c *call) export(path, title string, hints bool) error {
	if err := c.files.CheckNotRead(path, c.params); err != nil {
		return err
	}
	levels, err := c.chosenLevels(c.params["level"].Text)
	if err != nil {
		return err
	} else if levels == nil {
		levels = []pack.Level{{}}
	}
	var entries []draw.Level
	timeout := c.options.Timeout
	for _, level := range levels {
		name, params := c.source.Name, c.params
		if level.Number > 0 {
			name, params = fmt.Sprintf("level %d", level.Number), params.WithLevel(level.Number)
		}
		if level.Title != "" {
			name += fmt.Sprintf(" (%s)", term.Cut(term.Line(level.Title), 60))
		}
		c.options.Timeout = timeout
		exported, err := c.exportLevel(name, params, hints)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		exported.Number, exported.Title = max(level.Number, 1), level.Title
		entries = append(entries, *exported)
	}
	var page bytes.Buffer
	heading := draw.Heading{Title: cmp.Or(title, strings.TrimSuffix(filepath.Base(c.puzzle.Name), ".lua")), Description: c.puzzle.Description}
	if err := draw.WritePlayable(&page, heading, entries, hints); err != nil {
		return err
	}
	if err := c.files.WriteFile(path, page.Bytes()); err != nil {
		return err
	}
	c.printExport(path, page.Len(), entries)
	return nil
}

func (c *call) exportLevel(name string, params catalog.Params, hints bool) (level *draw.Level, err error) {
	c.screen.Status("exporting " + name + " (Ctrl-C stops)")
	if c.puzzle, err = c.load(c.source, params); err != nil {
		return nil, err
	}
	o, began := c.options, time.Now()
	level, err = draw.NewLevel(c.ctx, c.puzzle, limit.Limits{MaxNodes: o.MaxNodes, MaxMemory: o.MaxMemory, Timeout: o.Timeout}, hints)
	c.warnOf(c.puzzle)
	if c.diagnoseWhole(level != nil && level.Best != nil, time.Since(began), err); err != nil {
		return nil, err
	}
	if level.Best == nil {
		c.warnf("%s cannot be won", name)
	}
	if level.Merged {
		c.warnf("%s fits only with its states merged by 'key', so a move may show another state that has the same key", name)
	}
	if view := c.puzzle.View; view.Show == nil && view.Graph == nil {
		c.advisef("the puzzle has no 'show', so the page has each state's value in place of a board")
	}
	if starts := len(c.puzzle.Model().Starts); starts > 1 {
		c.advisef("%s has %s, and is played from the first", name, term.Plural(starts, "start"))
	}
	return level, nil
}

func (c *call) printExport(path string, size int, entries []draw.Level) {
	type levelJSON struct {
		Level  int      `json:"level"`
		Title  string   `json:"title"`
		States int      `json:"states"`
		Cost   *float64 `json:"cost"`
	}
	out := struct {
		Status string      `json:"status"`
		File   string      `json:"file"`
		Bytes  int         `json:"bytes"`
		Levels []levelJSON `json:"levels"`
	}{Status: "exported", File: path, Bytes: size}
	table := c.table("rrrl", "level", "states", "cost", "title")
	for _, e := range entries {
		row, cost := levelJSON{Level: e.Number, Title: e.Title, States: e.States}, "-"
		if e.Best != nil {
			row.Cost, cost = &e.Best.Cost, term.Cost(e.Best.Cost)
		}
		out.Levels = append(out.Levels, row)
		table.Row(strconv.Itoa(e.Number), term.Count(e.States), cost, term.Line(e.Title))
	}
	if c.flags.json {
		c.printJSON(out)
	} else {
		c.printf("%sWrote %s (%s).\n", table, term.Line(path), term.Bytes(int64(size)))
	}
}
