package search

import (
	"math"
	"slices"

	"github.com/sextant/sextant/internal/core"
)

// meeting is uniform-cost search from both ends, over one graph.
type meeting struct {
	*Run
	radius [2]float64 // the g last taken on each side
	best   float64    // the cheapest meeting so far,
	middle core.ID    // and where it is
}

func (m *meeting) begin() error {
	m.best, m.middle = math.Inf(1), core.None
	if err := m.newFrontier().seed(m.model.Starts); err != nil {
		return err
	}
	starts := m.graph.Len()
	if err := m.newFrontier().seed(m.model.Goals); err != nil {
		return err
	}
	for id := range core.ID(starts) {
		m.meet(id)
	}
	return nil
}

// meet notes a solution through a state, if both sides have reached it.
func (m *meeting) meet(id core.ID) {
	ahead, behind := m.sides[0], m.sides[1]
	if ahead.status(id) == Unseen || behind.status(id) == Unseen {
		return
	}
	if cost := ahead.g(id) + behind.g(id); !m.beyond(cost) && cost < m.best {
		m.best, m.middle = cost, id
	}
}

func (m *meeting) advance(n int) error {
	for ; n > 0; n-- {
		turn := 0
		if m.sides[1].open < m.sides[0].open {
			turn = 1
		}
		side := m.sides[turn]
		id, g, err := side.take()
		if err != nil {
			return err
		}
		if id == core.None {
			return m.finish()
		}
		// A solution not yet met has a state on each OPEN, so it costs at least the
		// two radii together.
		m.radius[turn] = g
		lower := m.radius[0] + m.radius[1]
		m.LowerBound = min(lower, m.best)
		if !core.Cheaper(lower, m.best) || m.beyond(lower) {
			return m.finish()
		}
		edges, err := side.expand(id, g)
		if err != nil {
			return err
		}
		for _, e := range edges {
			m.meet(e.To)
		}
	}
	return nil
}

func (m *meeting) finish() error {
	if m.middle == core.None {
		return m.exhausted()
	}
	back := m.sides[1].route(m.middle)
	slices.Reverse(back)
	m.done = true
	return m.accept(append(m.sides[0].route(m.middle), back[1:]...), m.best, 1)
}

func (m *meeting) nearest() []core.State { return m.sides[0].nearest() }
