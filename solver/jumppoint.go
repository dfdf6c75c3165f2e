package solver

import (
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/store"
)

// startJumpPoint is A* over a grid whose moves are jumps of many cells.
func startJumpPoint(r *run) error {
	if r.model.Dense == nil || r.model.Dense.Jumps == nil {
		return unsupportedError("jps works only on an eight-way grid with uniform costs; use astar")
	}
	if r.model.Target != nil {
		return unsupportedError("jps needs goal cells to jump to, not a test; use astar")
	}
	jumps, err := r.model.Dense.Jumps()
	if err != nil {
		return unsupportedError(err.Error())
	}
	if r.graph, err = store.OpenDense(r.model, r.meter, jumps); err != nil {
		return err
	}
	b := r.newBestFirst(1, 1, reopenClosed)
	b.fillRoute = func(points []core.State) []core.State { return fillJumps(jumps, points) }
	return b.start(b)
}

// fillJumps puts in the cells that the jumps of a route passed over.
func fillJumps(jumps core.JumpRules, points []core.State) []core.State {
	cells := append(make([]core.ID, 0, 256), points[0].(core.ID))
	for i, to := range points[1:] {
		cells = append(jumps.Between(points[i].(core.ID), to.(core.ID), cells), to.(core.ID))
	}
	return boxed(cells)
}
