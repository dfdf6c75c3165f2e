package solver

import (
	"math"

	"github.com/sextant/sextant/internal/core"
)

// dominance drops a route if another state of its group has one that is cheaper by
// the slack or more, since every way on is then as cheap from there. A unit that pays
// for turning so keeps about two of its eight headings at each cell.
type dominance struct {
	*bestFirst
	slack float64
}

func (d *dominance) relax(from core.ID, g float64, index int, e core.Edge) (Outcome, error) {
	group, err := d.pruning.Group(e.To)
	for err == nil && d.bars.Len() <= int(group) {
		err = d.bars.Append(math.NaN()) // which bars nothing
	}
	if err != nil {
		return 0, err
	}
	bar := d.bars.At(group)
	if g+e.Cost >= *bar {
		return Dropped, nil
	}
	if lower := g + e.Cost + d.slack; !(*bar <= lower) {
		*bar = lower
	}
	return d.keepCheaper(from, g, index, e)
}
