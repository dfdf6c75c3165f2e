package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sextant/sextant/internal/app/batch"
	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

type caseJSON struct {
	Params map[string]any `json:"params"`
	Level  int            `json:"level,omitempty"`
	Title  string         `json:"title,omitempty"`
	resultJSON
	Solutions   []solutionJSON    `json:"solutions,omitzero"`
	Misses      []string          `json:"misses,omitempty"`
	Expect      any               `json:"expect,omitempty"` // a cost, or else the cell's text
	ExpectCount string            `json:"expect_count,omitempty"`
	ExpectMoves string            `json:"expect_moves,omitempty"`
	Passed      bool              `json:"passed"`
	Notes       map[string]string `json:"notes,omitempty"`
	Warnings    []string          `json:"warnings,omitempty"`

	pinned *batch.Case
}

// describe copies in what the case itself says.
func (out *caseJSON) describe(each batch.Case) {
	if e := each.Expect; e != nil {
		if out.Expect = e.Cost; e.Solvable || e.Unsolvable || e.Relation != batch.Exactly {
			out.Expect = e.String()
		}
	}
	if out.ExpectMoves = each.ExpectMoves; each.ExpectCount != nil {
		out.ExpectCount = each.ExpectCount.String()
	}
	out.Notes = map[string]string{}
	for _, note := range each.Notes {
		out.Notes[note.Name] = note.Value
	}
}

func (b *batchRun) solveCase(c *call, index int64) (*outcome, error) {
	each := b.cases.At(b.shard.Item(index))
	out, err := b.attempt(c, index, each)
	if errors.Is(err, context.Canceled) {
		return nil, err
	}
	if !b.paths {
		out.Path, out.Moves = nil, nil
	}
	out.Params = b.cases.values(each)
	out.describe(each)
	// Without a solution, a case passes only if it expects none.
	answered := out.Status == "solved" || out.Status == "unsolvable"
	none := each.Expect != nil && each.Expect.Unsolvable || each.ExpectCount != nil && each.Expect == nil && each.ExpectMoves == ""
	if out.Passed = out.Misses == nil && (out.Status == "solved" || answered && none); b.record != "" {
		if out.Passed = answered; !answered && each.Expect != nil {
			out.pinned = &each // what was pinned before stays
		}
	}
	if b.flags.json {
		return &outcome{out.Status, encodeJSON(out), out.Passed, out.pinned}, err
	}
	return &outcome{out.Status, b.describeCase(each, out), out.Passed, out.pinned}, err
}

// attempt returns how a case came out, and the error that ended it.
func (b *batchRun) attempt(c *call, index int64, each batch.Case) (out caseJSON, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = panicError("the case", fault)
			out = caseJSON{resultJSON: failureJSON(err)}
		}
	}()
	params, err := b.cases.params(each)
	if err != nil {
		return caseJSON{resultJSON: failureJSON(err)}, err
	}
	if index > 0 {
		c.warnings = nil // those about the whole run are in its first row
	}
	c.loading, c.began = 0, time.Now() // the timeout counts for this case alone
	c.puzzle, err = c.load(c.source, params)
	if c.warnOfMapSize(each, params["map"]); err != nil {
		return caseJSON{resultJSON: failureJSON(err), Misses: c.misses(each, answer{err: err}), Warnings: c.warnings}, err
	}
	if level, ok := c.puzzle.Level(); ok {
		out.Level, out.Title = level.Number, level.Title
	}
	algorithm := c.algorithmFor(c.puzzle)
	c.noteMissingHeuristic(algorithm)
	if c.flags.lists() {
		out.Solutions = []solutionJSON{}
	}
	progress := c.statusOnly(fmt.Sprintf("case %s of %s", term.Count(index+1), term.Count(b.total)))
	a := c.search(algorithm, progress, func(r result) bool {
		if out.Solutions = append(out.Solutions, solutionJSON{Cost: r.Cost}); b.paths {
			out.Solutions[len(out.Solutions)-1] = newSolutionJSON(c.puzzle, r)
		}
		return true
	})
	if failure := c.countFor(each, &a, b.record != ""); failure != nil {
		a.err = failure
	}
	if out.Misses = c.misses(each, a); b.record != "" && (a.err == nil || errors.Is(a.err, solver.ErrNoPath)) {
		if pinned, failure := c.pin(each, a); failure != nil {
			a.err = failure
		} else {
			out.pinned = &pinned
		}
	}
	if out.resultJSON = a.briefJSON(c.puzzle); b.paths && a.Path != nil {
		out.resultJSON = a.json(c.puzzle)
		c.began = time.Now()
		out.Summary, _ = c.summary(a.Path, a.Moves)
	}
	c.warnOf(c.puzzle)
	c.warn(c.puzzle.ResultWarnings(a.result, a.err)...)
	// A diagnosis loads the script again, which could double the time of many quick cases.
	const quickExpansions = 10_000
	if a.err != nil || index == 0 || a.Stats.Expanded > quickExpansions {
		c.diagnose(a.result, a.err)
	}
	out.Warnings, out.LoadSeconds = c.warnings, c.loadSeconds()
	return out, a.err
}

// caseName names a case by its settings, and by its level's title.
func (b *batchRun) caseName(each batch.Case, out caseJSON) string {
	var words []string
	long := false
	for _, s := range each.Settings {
		if strings.Contains(strings.Trim(s.Value, "\n"), "\n") {
			long = true
		} else {
			words = append(words, term.Line(s.Name)+"="+paramText(s.Value))
		}
	}
	if each.Line > 0 && (long || words == nil) {
		words = slices.Insert(words, 0, "line "+strconv.Itoa(each.Line))
	}
	if out.Level > 0 && each.Setting("level") == "" {
		words = append(words, "level="+strconv.Itoa(out.Level))
	}
	// A title that only repeats the number, as in many collections, adds nothing.
	if out.Title != "" && out.Title != strconv.Itoa(out.Level) {
		words = append(words, term.Cut(b.shorten(out.Title), 40))
	}
	return cmp.Or(strings.Join(words, " "), b.shorten(b.source.Name))
}

// describeCase returns a line, which cannot wait for the others to set its columns.
func (b *batchRun) describeCase(each batch.Case, out caseJSON) string {
	result := out.Status
	if out.Status == "solved" {
		result = "cost " + term.Cost(*out.Cost)
	}
	parts := []string{b.paint(term.Green, "ok  "), term.Pad(b.caseName(each, out), 10), term.Pad(result, 10)}
	if out.Algorithm != "" {
		parts = append(parts, term.Count(out.Expanded)+" expanded", term.Duration(time.Duration(out.Seconds*float64(time.Second)))+loadingNote(out.LoadSeconds))
	}
	switch {
	case out.Count != "":
		parts = append(parts, "optimal solutions: "+term.Digits(out.Count))
	case out.Solutions != nil:
		parts = append(parts, term.Plural(len(out.Solutions), "solution"))
	case out.Status == "solved" && !out.Optimal:
		parts = append(parts, out.Guarantee)
	}
	if !out.Passed {
		parts[0] = b.paint(term.Red, "FAIL")
	}
	var below []string
	for i, miss := range out.Misses {
		if i == 0 && len(miss) < 50 {
			parts = append(parts, term.Line(miss))
		} else {
			below = append(below, term.Line(miss))
		}
	}
	for _, note := range each.Notes {
		if note.Name != batch.TitleNote || note.Value != term.Line(out.Title) {
			parts = append(parts, b.paint(term.Dim, "# "+b.shorten(note.Value)))
		}
	}
	lines := append([]string{strings.Join(parts, "  ")}, below...)
	if out.Error != nil && out.Status != "unsolvable" {
		lines = append(lines, term.Block(*out.Error))
	}
	if out.Solutions == nil && out.Path != nil {
		out.Solutions = []solutionJSON{{Path: out.Path, Moves: out.Moves}}
	}
	for _, s := range out.Solutions {
		if strings.Join(s.Moves, "") != "" {
			lines = append(lines, term.Line(strings.Join(s.Moves, ", ")))
		} else if len(s.Path) > 0 {
			lines = append(lines, encodeJSON(s.Path))
		}
	}
	if out.Summary != "" {
		lines = append(lines, term.Block(out.Summary))
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n      ")
}

// warnOfMapSize says so if a scenario was made for a map of another size.
func (c *call) warnOfMapSize(each batch.Case, text catalog.Param) {
	var width, height int
	switch {
	case each.Width == 0:
		return
	case c.puzzle != nil && c.puzzle.View.Grid != nil:
		width, height = c.puzzle.View.Grid.Width, c.puzzle.View.Grid.Height
	default: // the load has failed, perhaps on a cell outside the map
		g, err := grid.Parse(text.Text, grid.Options{})
		if err != nil {
			return
		}
		width, height = g.Size()
	}
	if width != each.Width || height != each.Height {
		c.warnf("the scenario is for a map of %dx%d cells, but %s has %dx%d", each.Width, each.Height, cmp.Or(text.File, "this one"), width, height)
	}
}
