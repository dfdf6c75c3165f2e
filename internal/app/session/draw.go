package session

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/draw"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/solver"
)

func drawVerb() verb {
	var chosen []solver.Algorithm
	var path string
	return verb{
		name: "draw", args: "-o FILE", group: watching, takes: takesPuzzle,
		short: "Draw a search as .png, .svg, .dot or .html",
		long: `.png is a grid of any size; .svg a small grid, graph or search tree, with g and h;
.dot the searched graph, for Graphviz; .html a page that replays the search.
.gif animates the solution, and .png shows its boards if the puzzle has a palette.`,
		examples: []string{"draw maze -o maze.png", "draw romania -o romania.svg --algo greedy,astar", "draw eight -o eight.html", "draw sokoban -o sokoban.gif"},
		shared:   tuningFlags | partialFlag | shortenFlag | limitFlags | jsonFlag,
		flags: func(flags *pflag.FlagSet) {
			flags.StringVarP(&path, "output", "o", "", "write the picture to `FILE`")
			flags.Var(listOf(&chosen, parseAlgorithm), "algo", "search with these `NAMES`, with commas between; .svg and .html set them side by side")
		},
		run: func(c *call) error {
			if path == "" {
				return usageError{"say where to write the picture, as in -o search.svg"}
			}
			format, err := draw.FormatOf(path)
			switch view := c.puzzle.View; {
			case err != nil:
				return err
			case len(chosen) > 1 && format != draw.SVG && format != draw.HTML:
				return fmt.Errorf("%s holds one search; name one algorithm, or draw .svg or .html", format)
			case chosen != nil:
			case format == draw.HTML && (view.Grid != nil || view.Graph != nil):
				chosen = textbookAlgorithms
			default:
				chosen = []solver.Algorithm{c.puzzle.Algorithm}
			}
			return c.draw(c.files.ExpandHome(path), format, chosen)
		},
	}
}

func (c *call) draw(path string, format draw.Format, chosen []solver.Algorithm) error {
	if err := c.files.CheckNotRead(path, c.puzzle.Given); err != nil {
		return err
	}
	picture, err := draw.New(format, c.pictureHeading(), c.puzzle)
	if err != nil {
		return err
	}
	var out struct {
		File    string       `json:"file,omitempty"`
		Results []resultJSON `json:"results"`
	}
	var table term.Table
	var ending error // of the first search that found no solution
	for _, algorithm := range chosen {
		c.noteMissingHeuristic(algorithm)
		a, o := answer{algorithm: algorithm}, c.options
		o.Algorithm, o.Progress = algorithm, c.progress(algorithm.String())
		if a.result, a.err, err = picture.Record(c.ctx, o); err != nil {
			c.diagnose(a.result, err)
			return err
		}
		c.warnOfResult(a.result, a.err)
		out.Results, ending = append(out.Results, a.briefJSON(c.puzzle)), cmp.Or(ending, a.err)
		table.Row(algorithm.String(), draw.Outcome(a.result, a.err))
	}
	written := "Wrote " + term.Line(path) + "."
	if picture.Empty() {
		path, written = "", "There is no solution to draw, so nothing was written."
	} else if err := c.writePicture(path, picture); err != nil {
		return err
	}
	for _, note := range picture.Notes() {
		c.advisef("%s", note)
	}
	if out.File = path; c.flags.json {
		c.printJSON(out)
	} else {
		c.printf("%s%s\n", &table, written)
	}
	return c.conclude(ending)
}

// writePicture does not touch the file until the picture is whole.
func (c *call) writePicture(path string, picture *draw.Picture) error {
	var content bytes.Buffer
	env, done := c.viewEnv()
	defer done()
	if err := picture.Write(c.ctx, env, &content); err != nil {
		return err
	}
	return c.files.WriteFile(path, content.Bytes())
}

// pictureHeading names the puzzle, its level and the parameters that were given.
// A picture is shared, so it leaves out its author's folders.
func (c *call) pictureHeading() draw.Heading {
	h := draw.Heading{Title: filepath.Base(c.puzzle.Name), Description: c.puzzle.Description}
	params := c.puzzle.Given.With(nil)
	if level, ok := c.puzzle.Level(); ok {
		h.Details = []string{strings.TrimSuffix(fmt.Sprintf("level %d: %s", level.Number, level.Title), ": ")}
		delete(params, "level")
	}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if file := params[name].File; file != "" {
			h.Details = append(h.Details, name+"=@"+filepath.Base(file))
		} else {
			h.Details = append(h.Details, name+"="+paramText(params[name].Text))
		}
	}
	return h
}
