package event

import (
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/view"
)

// The last byte of a state of Always says whether the event has happened.
const (
	notYet   = 0
	happened = 1
)

// Always returns the puzzle whose solutions are those in which an event happens
// before or at the first goal. Its states are not those of m, and its moves have no
// names. The starts are tested at once, under env.
func Always(env *limit.Env, m core.Model, name string) (core.Model, error) {
	event, err := Find(&m, name)
	if err != nil {
		return m, err
	}
	without, err := allowedStarts(env, &m, []int{event})
	if err != nil {
		return m, err
	}
	own := func(s core.State) core.State { return s.(string)[:len(s.(string))-1] }
	always := core.Model{
		HasHeuristic: m.HasHeuristic,
		View: view.View{
			Label: func(s core.State) string { return m.View.Label(own(s)) },
			Value: func(s core.State) any { return m.View.Value(own(s)) },
		},
		Bytes: func(env *limit.Env) (core.ByteRules, error) {
			r, err := open(&m, env)
			if err != nil {
				return nil, err
			}
			return &alwaysRules{EventRules: r, event: event}, nil
		},
	}
	for _, start := range m.Starts {
		mark := rune(happened)
		if len(without) > 0 && without[0] == start {
			mark, without = notYet, without[1:]
		}
		always.Starts = append(always.Starts, start.(string)+string(mark))
	}
	return always, nil
}

type alwaysRules struct {
	core.EventRules
	event int
	moves core.Batch
	next  []byte
}

func split(state []byte) (own []byte, mark byte) { return state[:len(state)-1], state[len(state)-1] }

func (r *alwaysRules) Goal(state []byte) (bool, error) {
	if own, mark := split(state); mark == happened {
		return r.EventRules.Goal(own)
	}
	return false, nil
}

func (r *alwaysRules) Heuristic(state []byte) (float64, error) {
	own, _ := split(state)
	return r.EventRules.Heuristic(own)
}

func (r *alwaysRules) Successors(state []byte, out *core.Batch) error {
	own, mark := split(state)
	if won, err := r.EventRules.Goal(own); won || err != nil {
		return err // play stops at a goal, with the event or without
	}
	r.moves.Reset()
	names, err := r.NamedSuccessors(own, &r.moves)
	if err != nil {
		return err
	}
	for i, move := range r.moves.Moves {
		to, mark := r.moves.State(i), mark
		if mark == notYet && allowed(move.Cost) {
			if happens, err := r.AfterMove(r.event, to, names.At(i)); err != nil {
				return err
			} else if happens {
				mark = happened
			}
		}
		r.next = append(append(r.next[:0], to...), mark)
		out.Add(r.next, move.Cost)
	}
	return nil
}
