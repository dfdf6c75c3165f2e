package core

import (
	"errors"
	"fmt"
	"math"

	"github.com/sextant/sextant/internal/core/limit"
)

// ErrNoPath reports a proof that no goal can be reached.
var ErrNoPath = errors.New("there is no path to a goal")

// ErrOverflow reports that the answer depends on a cost too large for a float64.
var ErrOverflow = errors.New("the cost overflowed: the costs of the moves add up to more than a number can hold; scale them down")

// A Path is a sequence of real states, each a successor of the one before. The
// states that a search keeps need not be that, where a key merges them, so a path
// is made by replaying the moves from its start.
type Path struct {
	States []State
	Steps  []Step // Steps[i] leads from States[i]
	Cost   float64
}

// A Step is one move of a path.
type Step struct {
	Index int
	Name  string
	Cost  float64
}

// Last returns the state at which the path ends.
func (p *Path) Last() State { return p.States[len(p.States)-1] }

// Extend adds a move from the last state of a path.
func (m *Model) Extend(env *limit.Env, p *Path, move Move) error {
	if !(move.Cost >= 0) {
		return m.BadCost(env, p.Last(), move)
	}
	if move.Cost <= math.MaxFloat64 && p.Cost+move.Cost > math.MaxFloat64 {
		return ErrOverflow
	}
	name, err := m.MoveName(env, p.Last(), move)
	if err == nil {
		p.States, p.Steps = append(p.States, move.To), append(p.Steps, Step{move.Index, name, move.Cost})
		p.Cost += move.Cost
	}
	return err
}

// ReplayError returns the error for a path, called subject, whose moves were not
// the same when they were made again.
func (m *Model) ReplayError(subject, format string, args ...any) error {
	rule := "callbacks must give the same answer for the same state"
	if m.HasKey {
		rule += ", and states with equal keys must have the same moves"
	}
	return fmt.Errorf("%s does not replay: %s; %s", subject, fmt.Sprintf(format, args...), rule)
}
