package solver

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
	"github.com/sextant/sextant/internal/core/view"
)

// A Puzzle is anything that can be searched: a [Problem], a [Keyed] problem, a
// query on a grid or a graph, or a loaded script. Its one method is for
// Sextant's own use.
type Puzzle[S any] interface {
	Model() core.Typed[S]
}

// A Problem is a puzzle given by Go callbacks.
//
// States are compared with ==, so pointers are the same state only if they point
// to the same place; for states that are or hold pointers, slices or maps, see
// [Keyed]. A callback must give the same answer whenever it is given the same
// state, and may call [Fail]. Callbacks run on the goroutine that searches, unless
// [Options.Workers] is above 1.
type Problem[S comparable] struct {
	Start  S
	Starts []S // if not empty, replaces Start

	// Goal tests a state, and Goals lists the goals. One of them is needed, and if
	// both are given they must agree. Bidirectional needs Goals.
	Goal  func(S) bool
	Goals []S

	// Successors calls emit for each move from a state. A cost is zero or more, and
	// +Inf forbids the move.
	Successors func(state S, emit func(next S, cost float64))
	// Predecessors is optional, and does the same for the moves to a state.
	Predecessors func(state S, emit func(previous S, cost float64))

	// Heuristic is optional. It estimates the cost from a state to a goal, and
	// +Inf marks a dead end. Guarantees hold only if it never overestimates.
	Heuristic func(S) float64

	// Features is optional, and calls emit with a number for each fact about a state,
	// such as a piece and its cell. Novelty and Shorten are guided by them. Without it
	// the facts are the values that the state holds, leaving out any behind a pointer
	// inside it.
	Features func(state S, emit func(fact uint64))

	// MoveName is optional, and names the move that Successors emits at an index.
	MoveName func(from, to S, index int) string
	// Show is optional, and draws a state in text.
	Show func(S) string
}

// Model makes a Problem a [Puzzle].
func (p Problem[S]) Model() core.Typed[S] {
	k := Keyed[S, S]{
		Start: p.Start, Starts: p.Starts, Goal: p.Goal, Goals: p.Goals, Successors: p.Successors,
		Predecessors: p.Predecessors, Heuristic: p.Heuristic, Features: p.Features, MoveName: p.MoveName, Show: p.Show,
	}
	return k.model(func(s S) S { return s })
}

// A caller's package compiles the store for its own type of state, and can inline the
// store's helpers only if this package has done so too. This use makes sure of that.
var _ Puzzle[int] = Problem[int]{}

// Keyed is a [Problem] whose states are told apart by a key, because they are not
// comparable, or to merge states that are alike, as by a symmetry. A path still
// holds real states, each a successor of the one before. The search keeps the
// states that it is given, so they must not be changed afterwards.
type Keyed[S any, K comparable] struct {
	// Key is required. States with equal keys must have moves of equal costs to
	// states with equal keys, and be all goals or none.
	Key func(S) K

	// These are as in a Problem.
	Start        S
	Starts       []S
	Goal         func(S) bool
	Goals        []S
	Successors   func(state S, emit func(next S, cost float64))
	Predecessors func(state S, emit func(previous S, cost float64))
	Heuristic    func(S) float64
	Features     func(state S, emit func(fact uint64))
	MoveName     func(from, to S, index int) string
	Show         func(S) string
}

// Model makes a Keyed problem a [Puzzle].
func (p Keyed[S, K]) Model() core.Typed[S] { return p.model(p.Key) }

// model takes the key function apart from p.Key, which is nil for a Problem.
func (p Keyed[S, K]) model(key func(S) K) core.Typed[S] {
	rules := &store.Callbacks[S, K]{
		Goal: p.Goal, Successors: p.Successors, Predecessors: p.Predecessors, Heuristic: p.Heuristic, Features: p.Features, Key: p.Key,
	}
	switch {
	case key == nil:
		rules.Fault = errors.New("the problem has no Key")
	case p.Successors == nil:
		rules.Fault = errors.New("the problem has no Successors")
	case p.Goal == nil && len(p.Goals) > 0:
		rules.Goal, rules.Fault = among(p.Goals, key)
	}
	if len(p.Starts) == 0 {
		p.Starts = []S{p.Start}
	}
	return core.Typed[S]{
		Model: core.Model{
			Starts: boxed(p.Starts), Goals: boxed(p.Goals), Values: rules, View: p.view(),
			HasHeuristic: p.Heuristic != nil, HasPredecessors: p.Predecessors != nil, HasKey: p.Key != nil,
		},
		In:  func(s S) (core.State, error) { return s, nil },
		Out: store.Value[S],
	}
}

// among returns a test for having the key of one of the goals.
func among[S any, K comparable](goals []S, key func(S) K) (_ func(S) bool, err error) {
	defer store.Catch(&err)
	if len(goals) == 1 {
		goal := key(goals[0])
		return func(s S) bool { return key(s) == goal }, nil
	}
	keys := make(map[K]bool, len(goals))
	for _, goal := range goals {
		keys[key(goal)] = true
	}
	return func(s S) bool { return keys[key(s)] }, nil
}

func boxed[S any](values []S) (states []core.State) {
	states = slices.Grow(states, len(values))
	for _, v := range values {
		states = append(states, v)
	}
	return states
}

func (p Keyed[S, K]) view() view.View {
	view := view.View{
		Label: func(s core.State) string { return fmt.Sprint(s) },
		Value: func(s core.State) any {
			// A struct without exported fields would be written as {}.
			if text, err := json.Marshal(s); err != nil || string(text) == "{}" {
				return fmt.Sprint(s)
			}
			return s
		},
	}
	if p.Show != nil {
		view.Show = func(_ *limit.Env, s core.State) (_ string, err error) {
			defer store.Catch(&err)
			return p.Show(store.Value[S](s)), nil
		}
	}
	if p.MoveName != nil {
		view.Moves = func(env *limit.Env, s core.State) (names []string, err error) {
			defer store.Catch(&err)
			from := store.Value[S](s)
			p.Successors(from, func(to S, _ float64) {
				if err := env.Interrupted(); err != nil {
					store.Fail(err)
				}
				names = append(names, p.MoveName(from, to, len(names)))
			})
			return names, nil
		}
	}
	return view
}

// Neighbors builds a Successors callback from one that lists the neighbours of a
// state and one that prices a move. If cost is nil, every move costs 1.
func Neighbors[S any](neighbors func(S) []S, cost func(from, to S) float64) func(S, func(S, float64)) {
	return func(from S, emit func(S, float64)) {
		for _, to := range neighbors(from) {
			if cost == nil {
				emit(to, 1)
			} else {
				emit(to, cost(from, to))
			}
		}
	}
}

// Fail is how a callback of a [Problem] or a [Keyed] problem reports an error. It
// does not return: the search ends, and err is its error. It must be called on the
// goroutine that runs the callback, and anywhere else is a panic.
func Fail(err error) { store.Fail(err) }

// From returns the same puzzle with other starts. With none it returns p.
func From[S any](p Puzzle[S], starts ...S) Puzzle[S] {
	if len(starts) == 0 {
		return p
	}
	m := p.Model()
	m.Starts = make([]core.State, len(starts))
	for i, start := range starts {
		var err error
		if m.Starts[i], err = m.In(start); err != nil {
			// A Model has no error of its own, so opening it gives this one.
			m.Model = core.Model{View: m.View, Values: &store.Callbacks[S, bool]{Fault: fmt.Errorf("start: %w", err)}}
			break
		}
	}
	return modelled[S]{m}
}

// To returns the same puzzle with another goal. It has no heuristic, since that was
// for the old goal, and no list of goals, which Bidirectional and JumpPoint need.
// The test is a callback like those of a [Problem], and must give the same answer for
// states with equal keys. If it is nil, To returns p.
func To[S any](p Puzzle[S], goal func(S) bool) Puzzle[S] {
	if goal == nil {
		return p
	}
	m := p.Model()
	out := m.Out
	m.Target = func(s core.State) bool { return goal(out(s)) }
	m.Goals, m.HasHeuristic, m.View.Unsolvable = nil, false, nil
	return modelled[S]{m}
}

type modelled[S any] struct{ model core.Typed[S] }

func (p modelled[S]) Model() core.Typed[S] { return p.model }
