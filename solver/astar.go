package solver

import (
	"cmp"

	"github.com/sextant/sextant/internal/core"
)

// startAStar orders OPEN by g + Weight×h. A heuristic that is not consistent can
// close a state too soon, so a cheaper route reopens it.
func startAStar(r *run) error { return startByCost(r, cmp.Or(r.Weight, 1)) }

// startDijkstra is A* without the heuristic.
func startDijkstra(r *run) error { return startByCost(r, 0) }

func startByCost(r *run, weight float64) error {
	b := r.newBestFirst(1, weight, reopenClosed)
	b.pruning, _ = r.graph.(core.DenseGraph)
	if dense := r.model.Dense; dense != nil && dense.Group != nil {
		b.relax = (&dominance{b, dense.Slack}).relax
	}
	if b.suitsGridAStar() {
		return b.start(b.gridStep)
	}
	return b.start(b.step)
}
