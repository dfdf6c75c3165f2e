package audit

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/text/pack"
	"github.com/sextant/sextant/solver"
)

// A Piece is a character of a level, and its place from 0,0 at the top left.
type Piece struct {
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Piece string `json:"piece"`
}

// findNeedless turns each piece into floor, one at a time, and solves the level again.
// The outer wall is left alone: it is there to hold the level in.
func (a *auditor) findNeedless(ctx context.Context) error {
	grid, needless := a.Level.Grid(), []Piece{}
	border, inside := grid.Border()
	wall := grid.Wall()
	for _, cell := range grid.Cells() {
		char := grid.At(cell)
		if !strings.ContainsRune(a.options.Pieces, char) || char == wall && inside != nil && slices.Contains(border, cell) {
			continue
		}
		altered := a.Level
		altered.Text = grid.With([]pack.Cell{cell}, []rune{a.options.Floor}).Text()
		if same, err := a.costsTheSame(ctx, altered); err != nil {
			return err
		} else if same {
			needless = append(needless, Piece{cell.X, cell.Y, string(char)})
		}
	}
	a.Needless = needless
	return nil
}

// costsTheSame is false of a level that the script refuses or fails on.
func (a *auditor) costsTheSame(ctx context.Context, altered pack.Level) (same bool, err error) {
	cost := a.Solution.Cost
	err = a.game.WithAltered(ctx, altered, a.search, func(ctx context.Context, p *catalog.Puzzle, o solver.Options) error {
		o.MaxCost = max(cost, math.SmallestNonzeroFloat64) // zero would be no limit
		r, err := solver.Solve(ctx, p, o)
		if errors.Is(err, limit.ErrCost) {
			return nil
		}
		same = err == nil && sameCost(cost, r.Cost)
		return err
	})
	if GaveUp(err) {
		return false, err
	}
	return same, nil
}

func sameCost(a, b float64) bool { return !core.Cheaper(a, b) && !core.Cheaper(b, a) }
