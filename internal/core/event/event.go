// Package event turns a puzzle with events into one whose solutions avoid some of
// them, or into one whose solutions all have one.
//
// An event has happened in a solution if it is true of any state on it, the start
// included. An event may tell apart two states that the puzzle's key merges, or the
// states that follow them, so the puzzles made here do without the key.
package event

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/text/suggest"
)

// Find returns the index of the event with a name.
func Find(m *core.Model, name string) (int, error) {
	if i := slices.Index(m.Events, name); i >= 0 {
		return i, nil
	}
	if len(m.Events) == 0 {
		return 0, fmt.Errorf("there is no event %.40q, for the puzzle has none; add events = { NAME = function(state, move) ... end }", name)
	}
	return 0, fmt.Errorf("there is no event %.40q%s", name, cmp.Or(suggest.Hint(name, m.Events), "; the events are "+strings.Join(m.Events, ", ")))
}

// open returns a puzzle's own rules, for others to be built on.
func open(m *core.Model, env *limit.Env) (core.EventRules, error) {
	r, err := m.Bytes(env)
	if err != nil {
		return nil, err
	}
	return r.(core.EventRules), nil
}

// withoutKey returns a model that merges no states. Its listed goals and its
// predecessors go too, since each may stand for all the states with one key.
func withoutKey(m core.Model) core.Model {
	if m.HasKey {
		m.HasKey, m.HasPredecessors, m.Goals = false, false, nil
	}
	return m
}

// atStart reports whether any of some events is true of a start.
func atStart(r core.EventRules, events []int, start core.State) (bool, error) {
	for _, event := range events {
		if happens, err := r.AtStart(event, []byte(start.(string))); happens || err != nil {
			return happens, err
		}
	}
	return false, nil
}

// OnPath reports whether an event happens on a path. Moves are the names of the
// moves between its states.
func OnPath(env *limit.Env, m core.Model, name string, path []core.State, moves []string) (bool, error) {
	event, err := Find(&m, name)
	if err != nil {
		return false, err
	}
	r, err := open(&m, env)
	if err != nil {
		return false, err
	}
	defer r.Close()
	happens, err := atStart(r, []int{event}, path[0])
	for i := 0; i < len(moves) && !happens && err == nil; i++ {
		happens, err = r.AfterMove(event, []byte(path[i+1].(string)), moves[i])
	}
	return happens, err
}
