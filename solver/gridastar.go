package solver

import (
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver/internal/openlist"
)

// suitsGridAStar reports whether a search is plain A* on a grid. A grid's costs and
// estimates need no checking, and only a cell whose estimate is 0 can be a goal.
func (b *bestFirst) suitsGridAStar() bool {
	dense := b.model.Dense
	return dense != nil && dense.Jumps != nil && b.pruning != nil && b.relax == nil &&
		b.estimates && b.hWeight == 1 && !b.Partial && math.IsInf(b.MaxCost, 1)
}

// gridStep is step, visit, expand and relaxAll in one. A grid's moves are so cheap that
// the tests for what other searches need would take a fifth of the time. It works on
// the same lists, and leaves all but the usual cases to those methods.
func (b *bestFirst) gridStep() error {
	if !b.usesFloats || b.watch != nil {
		return b.step()
	}
	id, g, err := b.take()
	if err != nil {
		return err
	}
	if id == core.None {
		return b.exhausted()
	}
	r, l := b.run, b.lists
	h := l.floats.At(id).H
	if g+h > r.lowerBound {
		r.lowerBound = g + h
	}
	if h == 0 {
		return b.visit(id, g)
	}
	if !r.meter.TryExpand() {
		if err := r.meter.Expand(); err != nil {
			return err
		}
	}
	edges, all, err := b.pruning.Onward(id, l.nodes.At(id).parent)
	if err != nil {
		return err
	}
	r.meter.Generated += int64(all)
	if err := l.floats.Reserve(len(edges)); err != nil {
		return err
	}
	if err := l.nodes.Reserve(len(edges)); err != nil {
		return err
	}
	for i, e := range edges {
		via := g + e.Cost
		if int(e.To) == l.nodes.Len() { // the graph numbers new states in order
			h, _ := r.graph.Heuristic(e.To)
			if via+h <= math.MaxFloat64 {
				l.nodes.Add(node{parent: id, status: Open})
				l.floats.Add(openlist.Costs{G: via, H: h})
				b.waiting++
				err = l.queue.Push(e.To, via+h, via)
			} else if err = l.extend(r.graph.Len()); err == nil {
				_, err = b.keepCheaper(id, g, i, e)
			}
		} else if known := l.floats.At(e.To); !(via >= known.G) { // or it is unseen
			if n := l.nodes.At(e.To); n.status == Open && core.Cheaper(via, known.G) {
				known.G, n.parent = via, id
				err = l.queue.Push(e.To, via+known.H, via)
			} else {
				_, err = b.keepCheaper(id, g, i, e)
			}
		}
		if err != nil {
			return err
		}
	}
	r.meter.MaxOpen = max(r.meter.MaxOpen, b.waiting)
	return nil
}
