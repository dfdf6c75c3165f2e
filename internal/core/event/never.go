package event

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// Never returns the puzzle in which none of the named events may happen. A move
// that brings one about costs +Inf, so the other moves keep their places and names.
// The starts are tested at once, under env.
func Never(env *limit.Env, m core.Model, names ...string) (core.Model, error) {
	if len(names) == 0 {
		return m, nil
	}
	var events []int
	for _, name := range names {
		event, err := Find(&m, name)
		if err != nil {
			return m, err
		}
		events = append(events, event)
	}
	starts, err := allowedStarts(env, &m, events)
	if err != nil {
		return m, err
	}
	never := withoutKey(m)
	lost := len(starts) == 0
	if lost {
		// A search needs a start, so they stay, as states with no moves that are no goals.
		never.Goals = slices.DeleteFunc(slices.Clone(never.Goals), func(goal core.State) bool { return slices.Contains(m.Starts, goal) })
		if len(never.Goals) == 0 {
			never.Goals = nil
		}
		never.View.UnsolvableWarnings = func() []string {
			return []string{fmt.Sprintf("the event %s is true of the start itself", strings.Join(names, " or "))}
		}
	} else {
		never.Starts = starts
	}
	never.Bytes = func(env *limit.Env) (core.ByteRules, error) {
		r, err := open(&m, env)
		if err != nil {
			return nil, err
		}
		return &neverRules{EventRules: r, events: events, lost: lost}, nil
	}
	return never, nil
}

func allowedStarts(env *limit.Env, m *core.Model, events []int) (starts []core.State, err error) {
	r, err := open(m, env)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	for _, start := range m.Starts {
		if happens, err := atStart(r, events, start); err != nil {
			return nil, err
		} else if !happens {
			starts = append(starts, start)
		}
	}
	return starts, nil
}

type neverRules struct {
	core.EventRules
	events  []int
	lost    bool // an event is true of every start
	forward core.Batch
}

func (r *neverRules) Goal(state []byte) (bool, error) {
	if r.lost {
		return false, nil
	}
	return r.EventRules.Goal(state)
}

func (r *neverRules) Successors(state []byte, out *core.Batch) error {
	_, err := r.NamedSuccessors(state, out)
	return err
}

func (r *neverRules) NamedSuccessors(state []byte, out *core.Batch) (core.Names, error) {
	if r.lost {
		return nil, nil
	}
	first := len(out.Moves)
	names, err := r.EventRules.NamedSuccessors(state, out)
	if err != nil {
		return nil, err
	}
	for i := first; i < len(out.Moves); i++ {
		move := &out.Moves[i]
		for _, event := range r.events {
			if !allowed(move.Cost) {
				break
			}
			if happens, err := r.AfterMove(event, out.State(i), names.At(i-first)); err != nil {
				return nil, err
			} else if happens {
				move.Cost = math.Inf(1)
			}
		}
	}
	return names, nil
}

// allowed reports whether a cost is that of a move that can be made. A bad cost is
// left as it is, for the search to report.
func allowed(cost float64) bool { return cost >= 0 && !math.IsInf(cost, 1) }

// Predecessors makes each move forward again, since an event may ask for its name.
func (r *neverRules) Predecessors(state []byte, out *core.Batch) error {
	first := len(out.Moves)
	if err := r.EventRules.Predecessors(state, out); err != nil {
		return err
	}
	for i := first; i < len(out.Moves); i++ {
		r.forward.Reset()
		if err := r.Successors(out.State(i), &r.forward); err != nil {
			return err
		}
		cheapest := math.Inf(1)
		for j, move := range r.forward.Moves {
			if bytes.Equal(r.forward.State(j), state) {
				cheapest = min(cheapest, move.Cost)
			}
		}
		if allowed(out.Moves[i].Cost) {
			out.Moves[i].Cost = max(out.Moves[i].Cost, cheapest)
		}
	}
	return nil
}
