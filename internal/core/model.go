// Package core is the seam between puzzles and searches. A puzzle describes
// itself as a Model, and a search sees its states as small integers.
package core

import (
	"fmt"
	"math"

	"github.com/sextant/sextant/internal/core/feature"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/view"
)

// A State is a state in the form that its Model keeps: a string for ByteRules,
// an ID for DenseRules, and the caller's own value for Go callbacks.
type State = any

// An ID names a state within one search.
type ID = int32

// None is the ID of no state, such as the parent of a start.
const None ID = -1

// An Edge is one move. Its position among the edges of a state says which.
type Edge struct {
	To   ID
	Cost float64
}

// A Model is a puzzle as searches and commands see it. It never changes, and
// any number of searches may share it.
type Model struct {
	Starts []State
	Goals  []State // every goal, or nil if they are known only by a test

	HasHeuristic    bool
	HasPredecessors bool
	HasKey          bool
	// TrustKey spares a check its test of the key, which takes longer than all the others.
	TrustKey bool

	// Events names what can happen in play. If there are any, Bytes gives EventRules.
	Events []string

	// One of these gives the rules.
	Bytes  func(*limit.Env) (ByteRules, error)
	Dense  *Dense
	Values Values

	// Features describes a state of Bytes, given also its key. It is safe for concurrent
	// use. If it is nil, the bytes are taken for text.
	Features func(state, key []byte, out *feature.Set)

	// Target, if not nil, tests for a goal in place of the rules. It may call store.Fail.
	Target func(State) bool

	// Diagnose, if not nil, runs a sample of states slowly to find mistakes in the rules.
	// At a limit it returns what it has found.
	Diagnose func(*limit.Env, Inquiry) Diagnosis

	View view.View
}

// Typed is a Model with the conversions to and from the states that a caller
// of package solver sees.
type Typed[S any] struct {
	Model
	In  func(S) (State, error)
	Out func(State) S
}

// Begin is Dense.Begin for any model.
func (m *Model) Begin(partial bool) (changed func() error, err error) {
	if m.Dense == nil || m.Dense.Begin == nil {
		return func() error { return nil }, nil
	}
	return m.Dense.Begin(m, partial)
}

// Label returns a state on one line, cut short for a message.
func (m *Model) Label(s State) string { return fmt.Sprintf("%.200s", m.View.Label(s)) }

// Names are the names of the moves from one state.
type Names []string

// At returns the name of a move, or "".
func (n Names) At(index int) string {
	if index < 0 || index >= len(n) {
		return ""
	}
	return n[index]
}

// MoveNames returns the names of the moves from a state.
func (m *Model) MoveNames(env *limit.Env, from State) (Names, error) {
	if m.View.Moves == nil {
		return nil, nil
	}
	return m.View.Moves(env, from)
}

// MoveName returns the name of one move from a state, or "".
func (m *Model) MoveName(env *limit.Env, from State, move Move) (string, error) {
	names, err := m.MoveNames(env, from)
	return names.At(move.Index), err
}

// BadCost returns the error for a move whose cost is negative or NaN.
func (m *Model) BadCost(env *limit.Env, from State, move Move) error {
	// The cost is the fault to report, even if the name cannot be had.
	name, _ := m.MoveName(env, from, move)
	if name != "" {
		name = fmt.Sprintf("%.200q ", name)
	}
	return fmt.Errorf("the move %sfrom %s to %s costs %v; a cost must be zero or more",
		name, m.Label(from), m.Label(move.To), move.Cost)
}

// BadEstimate returns the error for an estimate that is negative or NaN.
func (m *Model) BadEstimate(s State, h float64) error {
	return fmt.Errorf("the heuristic gives %v for %s; an estimate must be zero or more", h, m.Label(s))
}

// rounding is the relative error that a sum of some thousands of costs may have.
const rounding = 1e-12

// Cheaper reports whether cost a is below b by more than float rounding can
// explain. Whole numbers are compared exactly.
func Cheaper(a, b float64) bool {
	return a < b && (a < b*(1-rounding) || a == math.Floor(a) && b == math.Floor(b))
}
