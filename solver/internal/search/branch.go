package search

import (
	"math"

	"github.com/sextant/sextant/internal/core"
)

// branch is expand for branch-and-bound, whose nodes are paths.
func (f *frontier) branch(id core.ID, g float64) ([]core.Edge, error) {
	edges, err := f.graph.Successors(f.stateOf(id), core.None)
	if err != nil {
		return nil, err
	}
	f.meter.Generated += int64(len(edges))
	if f.Watch != nil {
		return edges, f.watched(id, g, edges, f.prolong)
	}
	for i, e := range edges {
		if _, err := f.prolong(id, g, i, e); err != nil {
			return nil, err
		}
	}
	f.countOpen()
	return edges, nil
}

// prolong is offer for branch-and-bound.
func (f *frontier) prolong(path core.ID, g float64, index int, e core.Edge) (Outcome, error) {
	if !(e.Cost >= 0 && e.Cost <= math.MaxFloat64) {
		return DeadEnd, f.impassable(path, index, e)
	}
	for id := path; id != core.None; id = f.nodes.At(id).parent {
		if f.stateOf(id) == e.To {
			return Loop, f.meter.Poll()
		}
	}
	return f.addPath(e.To, path, g+e.Cost)
}

// addPath puts a path on OPEN. One that ends at a goal becomes the bound.
func (f *frontier) addPath(end, parent core.ID, g float64) (Outcome, error) {
	if f.hopeless(g, 0) {
		return Cut, nil
	}
	if err := f.ends.Append(end); err != nil {
		return 0, err
	}
	if err := f.extend(f.ends.Len()); err != nil {
		return 0, err
	}
	if err := f.meter.Poll(); err != nil {
		return 0, err
	}
	outcome, err := f.add(core.ID(f.ends.Len()-1), parent, g)
	if err != nil {
		return 0, err
	}
	goal, err := f.graph.Goal(end)
	if goal {
		f.ceiling = g
	}
	return outcome, err
}
