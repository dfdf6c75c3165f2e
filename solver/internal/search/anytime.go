package search

import (
	"math"

	"github.com/sextant/sextant/internal/core"
)

// Anytime is weighted A* in rounds, each with a smaller weight than the last,
// that share one tree (after Likhachev, Gordon and Thrun's ARA*). A round ends
// at a better solution, or when OPEN holds nothing that looks like one. The last
// has weight 1, and so is A*.

// nextInRound is next for anytime.
func (b *bestFirst) nextInRound() (core.ID, float64, error) {
	for {
		id, g, err := b.take()
		if err != nil {
			return 0, 0, err
		}
		if id != core.None {
			_, h := b.costs(id, b.nodes.At(id))
			if b.hWeight == 1 {
				b.bound(g + h)
			}
			if core.Cheaper(b.priority(g, h), b.ceiling) || b.Path == nil {
				return id, g, nil
			}
			b.nodes.At(id).status = Open
			b.open++
		}
		if err := b.nextRound(); err != nil || b.done {
			return 0, 0, err
		}
	}
}

// improve follows the finding of a better solution.
func (b *bestFirst) improve() error {
	b.ceiling = b.Cost
	err := b.nextRound()
	if b.Improved != nil {
		b.Improved()
	}
	return err
}

// nextRound lowers the weight and queues OPEN again. Some state of a cheapest
// solution is always there with its true g, so the least g+h is a lower bound.
func (b *bestFirst) nextRound() error {
	if b.hWeight = 1 + (b.hWeight-1)*3/4; b.hWeight < 1.05 {
		b.hWeight = 1
	} else {
		b.hWeight = math.Floor(b.hWeight*64) / 64 // exact in binary, so that ties stay ties
	}
	b.queue.clear()
	lower := b.ceiling
	for id := range core.ID(b.nodes.Len()) {
		if err := b.meter.Poll(); err != nil {
			return err
		}
		n := b.nodes.At(id)
		if n.status != Open && n.status != Deferred {
			continue
		}
		g, h := b.costs(id, n)
		if !core.Cheaper(g+h, b.ceiling) {
			b.shelve(id)
			continue
		}
		n.status, lower = Open, min(lower, g+h)
		if err := b.queue.push(id, b.priority(g, h), g); err != nil {
			return err
		}
	}
	if b.open == 0 && b.Path == nil {
		return b.exhausted()
	}
	b.bound(lower)
	b.done = b.open == 0
	return nil
}
