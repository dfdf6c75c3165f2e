package solver

import (
	"math"
	"sync"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
	"github.com/sextant/sextant/solver/internal/openlist"
)

type node struct {
	parent core.ID
	g      uint16
	h      uint8
	status Status
}

// A tree holds the best known route to each state. While every g and h is a
// small whole number, as in most puzzles, a node takes eight bytes. The first
// that is not moves them all to a column of floats.
type tree struct {
	nodes      store.Column[node]
	floats     store.Column[openlist.Costs] // the g of an unseen node is NaN, which compares with nothing
	usesFloats bool
}

func (t *tree) reset(a *limit.Account) {
	t.nodes.Reset(a)
	t.floats.Reset(a)
	t.usesFloats = false
}

// extend adds unseen nodes until there are n.
func (t *tree) extend(n int) error {
	more := n - t.nodes.Len()
	if t.usesFloats {
		if err := t.floats.Reserve(more); err != nil {
			return err
		}
	}
	if err := t.nodes.Reserve(more); err != nil {
		return err
	}
	for range more {
		t.nodes.Add(node{})
		if t.usesFloats {
			t.floats.Add(openlist.Costs{G: math.NaN()})
		}
	}
	return nil
}

func (t *tree) status(id core.ID) Status {
	if int(id) >= t.nodes.Len() || id == core.None {
		return Unseen
	}
	return t.nodes.At(id).status
}

// costs returns the g and h of a node that is not unseen.
func (t *tree) costs(id core.ID, n *node) (g, h float64) {
	if t.usesFloats {
		c := t.floats.At(id)
		return c.G, c.H
	}
	return float64(n.g), float64(n.h)
}

func (t *tree) g(id core.ID) float64 {
	g, _ := t.costs(id, t.nodes.At(id))
	return g
}

// set gives a node its costs.
func (t *tree) set(id core.ID, n *node, g, h float64, meter *limit.Meter) error {
	if !t.usesFloats {
		if wg, wh := uint16(int32(g)), uint8(int32(h)); float64(wg) == g && float64(wh) == h {
			n.g, n.h = wg, wh
			return nil
		}
		if err := t.moveToFloats(meter); err != nil {
			return err
		}
	}
	*t.floats.At(id) = openlist.Costs{G: g, H: h}
	return nil
}

func (t *tree) moveToFloats(meter *limit.Meter) error {
	for id := range core.ID(t.nodes.Len()) {
		n := t.nodes.At(id)
		c := openlist.Costs{G: float64(n.g), H: float64(n.h)}
		if n.status == Unseen {
			c.G = math.NaN()
		}
		if err := t.floats.Append(c); err != nil {
			return err
		}
		if err := meter.Poll(); err != nil {
			return err
		}
	}
	t.usesFloats = true
	return nil
}

// lists are the memory of a bestFirst, which one search leaves to the next.
type lists struct {
	tree
	queue openlist.Queue
	fifo  fifo
	bars  store.Column[float64] // for dominance
}

func (l *lists) reset(meter *limit.Meter, a *limit.Account) {
	l.tree.reset(a)
	l.queue.Reset(meter, a, &l.floats)
	l.fifo.ids.Reset(a)
	l.bars.Reset(a)
}

func (l *lists) emptyFIFO() *fifo {
	l.fifo.tree, l.fifo.head = &l.tree, 0
	return &l.fifo
}

// smallLists keeps the lists of searches that claimed little memory.
// Those of a grid or a graph are kept with it, whatever their size.
var smallLists sync.Pool

const maxSmallLists = 256 << 10 // bytes

func (r *run) listPool() *sync.Pool {
	if d := r.model.Dense; d != nil && d.Scratch != nil {
		return &d.Scratch.Lists
	}
	return &smallLists
}

func (b *bestFirst) release() {
	for _, side := range b.sides {
		if pool := b.listPool(); pool != &smallLists || b.account.Held() <= maxSmallLists {
			side.reset(nil, nil)
			pool.Put(side.lists)
		}
		side.lists = nil
	}
}
