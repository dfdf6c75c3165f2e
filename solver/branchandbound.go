package solver

import (
	"cmp"
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/store"
)

// branchAndBound is Dijkstra's algorithm over paths instead of states. It never
// merges two routes, and cuts those that cost as much as a solution already seen.
type branchAndBound struct {
	*bestFirst
	// These tell whether a path holds a state, without a walk along the whole of it.
	spans     store.Column[pathSpan] // by state
	shortcuts store.Column[shortcut] // by path
}

// A pathSpan holds the first and last paths that end at a state. Paths are numbered
// as they are made, so a path comes after all those that it extends.
type pathSpan struct {
	first, last core.ID
	any         bool
}

// A shortcut leads from a path to a shorter one that it extends. They are chosen so
// that any such path is a logarithmic number of steps away (Myers, 1983).
type shortcut struct{ to, depth core.ID }

func startBranchAndBound(r *run) error {
	b := &branchAndBound{r.newBestFirst(1, 0, keepFirst), store.NewColumn[pathSpan](&r.account), store.NewColumn[shortcut](&r.account)}
	ends := store.NewColumn[core.ID](&r.account)
	b.ends, b.relax = &ends, b.extendPath
	r.searcher, r.takeOne, r.advice = b, b.step, "astar or dijkstra (they keep one route to each state)"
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
func (b *branchAndBound) extendPath(path core.ID, g float64, index int, e core.Edge) (Outcome, error) {
	if !(e.Cost >= 0 && e.Cost <= math.MaxFloat64) {
		return DeadEnd, b.checkForbidden(path, index, e)
	}
	if b.holds(path, e.To) {
		return Loop, b.meter.Poll()
	}
	return b.addPath(e.To, path, g+e.Cost)
}

// holds reports whether a path goes through a state.
func (b *branchAndBound) holds(path, state core.ID) bool {
	for span := b.spans.Get(state); span.any && path >= span.first; {
		switch {
		case path > span.last && b.shortcuts.At(path).to >= span.last:
			path = b.shortcuts.At(path).to
		case b.stateOf(path) == state:
			return true
		default:
			path = b.nodes.At(path).parent
		}
	}
	return false
}

// index enters a new path in spans and shortcuts.
func (b *branchAndBound) index(path, parent, end core.ID) error {
	span := b.spans.Ensure(end)
	if span.last = path; !span.any {
		span.first, span.any = path, true
	}
	own := shortcut{to: core.None}
	if parent != core.None {
		first := *b.shortcuts.At(parent)
		own = shortcut{parent, first.depth + 1}
		if second := b.shortcuts.Get(first.to); first.to != core.None && second.to != core.None &&
			first.depth-second.depth == second.depth-b.shortcuts.At(second.to).depth {
			own.to = second.to
		}
	}
	return cmp.Or(b.shortcuts.Append(own), b.account.Err())
}

// addPath puts a path on OPEN. One that ends at a goal becomes the bound.
func (b *branchAndBound) addPath(end, parent core.ID, g float64) (Outcome, error) {
	if b.outOfBounds(g, 0) {
		return Cut, nil
	}
	path := core.ID(b.ends.Len())
	if err := cmp.Or(b.ends.Append(end), b.extend(b.ends.Len()), b.index(path, parent, end), b.meter.Poll()); err != nil {
		return 0, err
	}
	outcome, err := b.add(path, parent, g)
	if err != nil {
		return 0, err
	}
	goal, err := b.graph.Goal(end)
	if goal {
		b.setUpperBound(g)
	}
	return outcome, err
}
