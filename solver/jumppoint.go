package solver

import (
	"github.com/sextant/sextant/internal/core"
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
	graph := r.graph.(core.DenseGraph)
	graph.UseJumps(jumps)
	b := r.newBestFirst(1, 1, reopenClosed)
	b.fillRoute = func(points []core.State) []core.State { return fillJumps(jumps, points) }
	if !r.Partial {
		return b.start(b.step)
	}
	// A partial path may end at a cell that is no jump point, so when the jumps run out A* begins again.
	return b.start(func() error {
		if b.waiting > 0 {
			return b.step()
		}
		b.release()
		r.account.Close()
		r.sides, r.cut = nil, false
		graph.UseJumps(nil)
		if err := startByCost(r, 1); err != nil {
			return err
		}
		return r.takeOne()
	})
}

// fillJumps puts in the cells that the jumps of a route passed over.
func fillJumps(jumps core.JumpRules, points []core.State) []core.State {
	cells := append(make([]core.ID, 0, 256), points[0].(core.ID))
	for i, to := range points[1:] {
		cells = append(jumps.Between(points[i].(core.ID), to.(core.ID), cells), to.(core.ID))
	}
	return boxed(cells)
}
