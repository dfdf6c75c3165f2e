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
	if r.Partial {
		return b.start(partialJumps{b})
	}
	return b.start(b)
}

// partialJumps is jump point search that may have to give a partial path. The nearest
// cell need be no jump point, so when the jumps run out A* begins again.
type partialJumps struct{ *bestFirst }

func (j partialJumps) advance(n int) error {
	for ; n > 0 && !j.done && j.waiting > 0; n-- {
		if err := j.step(); err != nil {
			return err
		}
	}
	if n == 0 || j.done {
		return nil
	}
	r := j.run
	j.release()
	r.graph.Close()
	r.account.Close()
	r.graph, r.searcher, r.sides, r.cut = nil, nil, nil, false
	if err := startByCost(r, 1); err != nil {
		return err
	}
	return r.searcher.advance(n)
}

// fillJumps puts in the cells that the jumps of a route passed over.
func fillJumps(jumps core.JumpRules, points []core.State) []core.State {
	cells := append(make([]core.ID, 0, 256), points[0].(core.ID))
	for i, to := range points[1:] {
		cells = append(jumps.Between(points[i].(core.ID), to.(core.ID), cells), to.(core.ID))
	}
	return boxed(cells)
}
