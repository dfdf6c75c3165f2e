package solver

import (
	"cmp"
	"fmt"
	"math"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

const defaultWidth = 1000

// A beam is the open list of beam search. It gives out one layer of states, while
// their successors gather in the queue, and the best of those are the next layer.
type beam struct {
	search *bestFirst
	layer  *fifo
	width  int
}

func startBeam(r *run) error {
	b := r.newBestFirst(1, cmp.Or(r.Weight, 1), reopenClosed)
	b.open = &beam{b, b.emptyFIFO(), cmp.Or(r.Width, defaultWidth)}
	b.guarantee, b.provesBound, r.advice = 0, false, "a smaller width"
	return b.start(b.step)
}

func (m *beam) Push(id core.ID, f, g float64) error { return m.search.queue.Push(id, f, g) }

func (m *beam) Pop() (core.ID, float64, error) {
	if m.layer.len() == 0 {
		if err := m.nextLayer(); err != nil {
			return core.None, 0, err
		}
	}
	return m.layer.Pop()
}

// nextLayer keeps the best states of the queue, and discards the others.
func (m *beam) nextLayer() error {
	b := m.search
	m.layer.ids.Clear()
	m.layer.head = 0
	for {
		id, g, err := b.queue.Pop()
		switch err = cmp.Or(err, b.meter.Poll()); {
		case err != nil, id == core.None && m.layer.len() > 0:
			return err
		case id == core.None && b.cut && b.MaxCost > math.MaxFloat64:
			return core.ErrOverflow
		case id == core.None:
			return &limit.Error{Reason: fmt.Sprintf("a beam of width %d found no path; try a wider one, or astar", m.width)}
		case !b.waits(id, g):
		case m.layer.len() == m.width:
			b.discard(id)
		default:
			if err := m.layer.Push(id, 0, g); err != nil {
				return err
			}
		}
	}
}

func (m *beam) All(yield func(core.ID, float64) bool) {
	inLayer := map[core.ID]bool{}
	for id, g := range m.layer.All {
		if inLayer[id] = true; !yield(id, g) {
			return
		}
	}
	m.search.queue.All(func(id core.ID, g float64) bool { return inLayer[id] || yield(id, g) })
}

func (m *beam) Upcoming(yield func(core.ID, float64) bool) { m.layer.All(yield) }
