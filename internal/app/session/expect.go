package session

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/sextant/sextant/internal/app/batch"
	"github.com/sextant/sextant/internal/app/play"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/tabular"
	"github.com/sextant/sextant/solver"
)

// misses returns how the answer for c.puzzle differs from what its case expects.
// It takes the count of solutions from a, which must have one if the case does.
func (c *call) misses(want batch.Case, a answer) (misses []string) {
	solved := a.err == nil
	if e := want.Expect; e != nil && !(solved && e.Allows(a.Cost) || e.Unsolvable && errors.Is(a.err, solver.ErrNoPath)) {
		if e.Unsolvable || e.Solvable {
			misses = append(misses, "expected "+e.String())
		} else {
			misses = append(misses, "expected "+string(e.Relation)+paramText(e.Cost))
		}
	}
	if n := want.ExpectCount; n != nil && a.tally != nil && a.tally.Count != nil && !n.Allows(a.tally.Count) {
		misses = append(misses, fmt.Sprintf("expected a count of %v, not %v", n, a.tally.Count))
	}
	if want.ExpectMoves != "" && solved {
		if miss := c.missedMoves(want.ExpectMoves, a.result); miss != "" {
			misses = append(misses, miss)
		}
	}
	return misses
}

// missedMoves checks a cell of expect_moves. A list need not be the solution that was
// found, since others may tie with that: it must win, and cost no more.
func (c *call) missedMoves(cell string, found result) string {
	n, notNumber := batch.ReadCount(cell, tabular.Point)
	if notNumber == nil && n.Allows(big.NewInt(int64(len(found.Moves)))) {
		return ""
	}
	ctx, cancel := c.limited()
	defer cancel()
	route, err := play.Replay(ctx, c.puzzle, cell, c.options)
	switch {
	case route.Won && !core.Cheaper(found.Cost, route.Cost):
		return ""
	case notNumber == nil:
		return fmt.Sprintf("expected %v moves, not %d", n, len(found.Moves))
	case err != nil:
		return fmt.Sprintf("the expected moves fail at %v", err)
	case !route.Won:
		return "the expected moves do not win"
	}
	return "the expected moves cost " + term.Cost(route.Cost)
}

// countFor adds the number of cheapest solutions to an answer, if the case or a
// recording needs it. A recording does without a count that takes far longer than
// the answer did.
func (c *call) countFor(want batch.Case, a *answer, recording bool) error {
	if a.tally != nil || want.ExpectCount == nil && (!recording || !a.Optimal) {
		return nil
	}
	tally, err := solver.Tally[core.State]{Count: new(big.Int)}, a.err
	if o := c.options; err == nil {
		if most := 1_000_000 + 10*a.Stats.Expanded; want.ExpectCount == nil && (o.MaxNodes == 0 || o.MaxNodes > most) {
			o.MaxNodes = most
		}
		tally, err = solver.Count(c.ctx, c.puzzle, o)
	}
	if err == nil || errors.Is(err, solver.ErrNoPath) {
		a.tally = &tally
	} else if want.ExpectCount != nil || !errors.Is(err, solver.ErrLimit) {
		return err
	}
	return nil
}

// pin returns a case that expects exactly the answer, which is a solution or a
// proof that there is none.
func (c *call) pin(each batch.Case, a answer) (_ batch.Case, err error) {
	each.Expect, each.ExpectCount, each.ExpectMoves = batch.Exact(a.Cost), nil, ""
	if level, ok := c.puzzle.Level(); ok {
		title, isTitle := term.Line(level.Title), func(note batch.Setting) bool { return note.Name == batch.TitleNote }
		if i := slices.IndexFunc(each.Notes, isTitle); i >= 0 && each.Notes[i].Value != title && len(each.Notes) > 1 {
			c.warnf("level %d had the title %q when it was last recorded, so its notes may belong to another level", level.Number, each.Notes[i].Value)
		}
		if title != "" { // or else the note may be one that the user wrote
			each.Notes = slices.DeleteFunc(slices.Clone(each.Notes), isTitle)
			each.AddNote(batch.TitleNote, title)
		}
	}
	if a.err != nil {
		each.Expect = &batch.Expectation{Unsolvable: true}
		return each, nil
	}
	if a.tally != nil {
		each.ExpectCount = &batch.Count{N: a.tally.Count}
	}
	const mostCell = 32_000 // Excel's limit is 32,767 characters
	if len(a.Moves) < mostCell/3 {
		each.ExpectMoves, err = play.List(c.ctx, c.puzzle, a.result, c.options)
	}
	if _, notNumber := batch.ReadCount(each.ExpectMoves, tabular.Point); notNumber == nil && len(a.Moves) == 1 {
		each.ExpectMoves = `"` + each.ExpectMoves + `"` // or the move's name would be read as a length
	}
	if len(each.ExpectMoves) > mostCell {
		each.ExpectMoves = ""
	}
	return each, err
}
