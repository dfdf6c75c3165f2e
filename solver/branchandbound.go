package solver

import (
	"cmp"
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/store"
)

// branchAndBound is Dijkstra's algorithm over paths instead of states. It never
// merges two routes, and cuts those that cost as much as a solution already seen.
type branchAndBound struct{ *bestFirst }

func startBranchAndBound(r *run) error {
	if err := r.openGraph(); err != nil {
		return err
	}
	b := branchAndBound{r.newBestFirst(1, 0, keepFirst)}
	ends := store.NewColumn[core.ID](&r.account)
	b.ends, b.relax = &ends, b.extendPath
	r.searcher, r.advice = b, "astar or dijkstra (they keep one route to each state)"
	for _, s := range r.model.Starts {
		known := r.graph.Len()
		id, err := r.graph.Intern(s)
		if err = cmp.Or(err, r.meter.Poll()); err == nil && int(id) == known {
			_, err = b.addPath(id, core.None, 0)
		}
		if err != nil {
			return err
		}
	}
	r.countOpen()
	return nil
}

// extendPath adds a move to a path, unless that would make a loop.
func (b branchAndBound) extendPath(path core.ID, g float64, index int, e core.Edge) (Outcome, error) {
	if !(e.Cost >= 0 && e.Cost <= math.MaxFloat64) {
		return DeadEnd, b.checkForbidden(path, index, e)
	}
	for id := path; id != core.None; id = b.nodes.At(id).parent {
		if b.stateOf(id) == e.To {
			return Loop, b.meter.Poll()
		}
	}
	return b.addPath(e.To, path, g+e.Cost)
}

// addPath puts a path on OPEN. One that ends at a goal becomes the bound.
func (b branchAndBound) addPath(end, parent core.ID, g float64) (Outcome, error) {
	if b.outOfBounds(g, 0) {
		return Cut, nil
	}
	if err := cmp.Or(b.ends.Append(end), b.extend(b.ends.Len()), b.meter.Poll()); err != nil {
		return 0, err
	}
	outcome, err := b.add(core.ID(b.ends.Len()-1), parent, g)
	if err != nil {
		return 0, err
	}
	goal, err := b.graph.Goal(end)
	if goal {
		b.upperBound = g
	}
	return outcome, err
}
