// Package draw makes pictures of searches and solutions, and pages on which
// levels can be played. The pages' own HTML, CSS and JavaScript are in web.
package draw

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver"
)

// A Format is a kind of picture, named by its extension.
type Format string

// The formats.
const (
	PNG  Format = ".png"
	GIF  Format = ".gif"
	SVG  Format = ".svg"
	Dot  Format = ".dot"
	HTML Format = ".html"

	characters Format = "" // for a terminal
)

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	switch f := Format(strings.ToLower(filepath.Ext(path))); f {
	case PNG, GIF, SVG, Dot, HTML:
		return f, nil
	case ".htm":
		return HTML, nil
	case ".gv":
		return Dot, nil
	}
	return "", fmt.Errorf("cannot tell what to draw in %q; end its name in .png, .gif, .svg, .dot or .html", path)
}

// The most that each kind of picture holds.
const (
	maxTreeStates     = 500
	maxGraphNodes     = 1000
	maxGraphEdges     = 5000
	maxDotStates      = 10_000
	maxEdges          = 100_000
	maxLabelledMap    = 10_000      // cells of a grid that shows g and h
	maxReplayMap      = 2048 * 2048 // cells of a grid in a page
	maxEvents         = 2_500_000   // of one search
	maxLabelledEvents = 200_000     // of one that shows g and h
	maxSolutionBytes  = 32 << 20
	maxGIFMoves       = 1000
	maxPNGMoves       = 200
)

func tooLarge(format string, args ...any) error {
	return &limit.Error{Reason: "too large to draw: " + fmt.Sprintf(format, args...)}
}

// A Puzzle and a Result have states just as searches keep them.
type (
	Puzzle = solver.Puzzle[core.State]
	Result = solver.Result[core.State]
)

// A Picture is some searches of one puzzle. Its text is ready to display, but
// for each format's own escaping.
type Picture struct {
	format  Format
	heading Heading
	puzzle  Puzzle
	model   core.Model

	// With neither of these, each run has a network of its own.
	grid  *grid
	graph *network

	runs     []*recording
	solution Result // the cheapest found
	solvedBy *recording
	boards   boardSet
	notes    []string
}

// New returns an empty picture, or why the puzzle cannot have one in that format.
func New(format Format, heading Heading, puzzle Puzzle) (*Picture, error) {
	p := &Picture{format: format, heading: heading.printable(), puzzle: puzzle, model: puzzle.Model().Model}
	switch view := p.model.View; {
	case format == Dot:
	case view.Grid != nil:
		p.grid = newGrid(&p.model)
		if most := map[Format]int{SVG: maxLabelledMap, HTML: maxReplayMap}[format]; most > 0 && p.grid.cells() > most {
			return nil, tooLarge("the map has %s cells, and %s holds %s; draw it as .png", term.Count(p.grid.cells()), format, term.Count(most))
		}
	case format == PNG && view.Palette == nil:
		return nil, errors.New("only a grid, or a puzzle with a palette, can be drawn as .png; use .gif, .svg, .dot or .html")
	case p.solutionOnly():
	case view.Graph != nil:
		p.graph = wholeGraph(&p.model)
	}
	return p, nil
}

// Record adds a search, and returns its result and why it found no solution.
// After an error the picture is not to be written.
func (p *Picture) Record(ctx context.Context, o solver.Options) (result Result, ending, err error) {
	search, err := solver.NewSearch(ctx, p.puzzle, o)
	if err != nil {
		return result, nil, err
	}
	defer search.Close()
	rec, err := p.newRecorder(ctx, search, o)
	if err != nil {
		return result, nil, err
	}
	defer rec.close()
	if err := rec.runSearch(ctx); err != nil {
		return result, nil, err
	}
	result, ending = search.Result()
	if ending != nil && !errors.Is(ending, solver.ErrNoPath) && !errors.Is(ending, solver.ErrLimit) {
		return result, nil, ending
	}
	if err := rec.finish(result); err != nil {
		return result, nil, err
	}
	rec.outcome = Outcome(result, ending)
	p.runs = append(p.runs, rec.recording)
	if note := rec.omission(); note != "" {
		p.notes = append(p.notes, note)
	}
	if ending == nil && (p.solution.Path == nil || !core.Cheaper(p.solution.Cost, result.Cost)) {
		p.solution, p.solvedBy = result, rec.recording
	}
	return result, ending, nil
}

// Outcome says in a few words how a search ended.
func Outcome(result Result, ending error) string {
	what := "cost " + term.Cost(result.Cost)
	if result.Cost > 1 && result.Cost != math.Trunc(result.Cost) {
		what = "cost " + term.Cost(math.Round(result.Cost*1000)/1000)
	}
	switch {
	case errors.Is(ending, solver.ErrNoPath):
		what = "unsolvable"
	case ending != nil:
		what = "stopped by a limit"
	}
	if result.Partial {
		what += ", partial path"
	}
	return what + " · " + term.Count(result.Stats.Expanded) + " expanded"
}

// labelled reports whether the picture has room for g and h.
func (p *Picture) labelled() bool { return p.grid == nil || p.grid.cells() <= maxLabelledMap }

// solutionOnly reports whether the picture shows a solution and not its search.
func (p *Picture) solutionOnly() bool { return p.format == GIF || p.format == PNG && p.grid == nil }

// Empty reports whether there is nothing to write, for want of a solution.
func (p *Picture) Empty() bool { return p.solutionOnly() && p.solvedBy == nil }

// Notes say what the picture leaves out.
func (p *Picture) Notes() []string { return p.notes }

// Write draws the searches recorded: one for PNG, GIF and Dot, or else at least
// one. The picture must not be Empty.
func (p *Picture) Write(ctx context.Context, env *limit.Env, w io.Writer) error {
	switch {
	case p.format == GIF:
		return p.gif(ctx, env, w)
	case p.format == PNG && p.grid == nil:
		return p.boardsPNG(env, w)
	case p.format == PNG:
		return p.gridPNG(ctx, w)
	case p.format == Dot:
		return p.dot(w)
	}
	style := p.boards.style(p.model.View.Palette)
	for _, r := range p.runs {
		if r.network != nil && r.network.boxes == nil {
			r.network.style = style
			sharing := slices.DeleteFunc(slices.Clone(p.runs), func(other *recording) bool { return other.network != r.network })
			if err := r.network.arrange(ctx, sharing); err != nil {
				return err
			}
		}
	}
	if p.format == SVG {
		return p.svg(w)
	}
	return p.html(env, w)
}
