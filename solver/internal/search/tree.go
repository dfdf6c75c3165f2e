package search

import (
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// A Status says where a state stands in a search.
type Status uint8

// The statuses.
const (
	Unseen   Status = iota // no route to it is held
	Open                   // waiting to be taken
	Closed                 // taken
	Dead                   // its estimate is infinite
	Deferred               // closed, then improved; anytime reopens it in its next round
)

type node struct {
	parent core.ID
	g      uint16
	h      uint8
	status Status
}

// The g of an unseen node is +Inf.
type costs struct{ g, h float64 }

// A tree holds the best known route to each state. While every g and h is a
// small whole number, as in most puzzles, a node takes eight bytes. The first
// that is not moves them all to a column of floats.
type tree struct {
	nodes  store.Column[node]
	floats store.Column[costs]
	wide   bool
}

func (t *tree) reset(a *limit.Account) {
	t.nodes.Reset(a)
	t.floats.Reset(a)
	t.wide = false
}

// extend adds unseen nodes until there are n.
func (t *tree) extend(n int) error {
	more := n - t.nodes.Len()
	if t.wide {
		if err := t.floats.Reserve(more); err != nil {
			return err
		}
	}
	if err := t.nodes.Reserve(more); err != nil {
		return err
	}
	for range more {
		t.nodes.Add(node{})
		if t.wide {
			t.floats.Add(costs{g: math.Inf(1)})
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
	if t.wide {
		c := t.floats.At(id)
		return c.g, c.h
	}
	return float64(n.g), float64(n.h)
}

func (t *tree) g(id core.ID) float64 {
	g, _ := t.costs(id, t.nodes.At(id))
	return g
}

// set gives a node its costs.
func (t *tree) set(id core.ID, n *node, g, h float64, meter *limit.Meter) error {
	if !t.wide {
		if wg, wh := uint16(int32(g)), uint8(int32(h)); float64(wg) == g && float64(wh) == h {
			n.g, n.h = wg, wh
			return nil
		}
		if err := t.widen(meter); err != nil {
			return err
		}
	}
	*t.floats.At(id) = costs{g, h}
	return nil
}

func (t *tree) widen(meter *limit.Meter) error {
	for id := range core.ID(t.nodes.Len()) {
		n := t.nodes.At(id)
		c := costs{float64(n.g), float64(n.h)}
		if n.status == Unseen {
			c.g = math.Inf(1)
		}
		if err := t.floats.Append(c); err != nil {
			return err
		}
		if err := meter.Poll(); err != nil {
			return err
		}
	}
	t.wide = true
	return nil
}
