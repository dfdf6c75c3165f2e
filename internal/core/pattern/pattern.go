// Package pattern builds pattern databases: tables of the true cost to the goal
// in simplified versions of a puzzle, which is never more than the real cost.
//
// States are byte strings. With groups, every state is a rearrangement of the
// goal's bytes, and a table is indexed by where some of them lie. With abstraction
// functions states are opaque, and a table is indexed by a hash.
package pattern

import (
	"errors"
	"fmt"
	"math"

	"github.com/sextant/sextant/internal/core"
)

// Rules serve one goroutine.
type Rules interface {
	// Successors and Predecessors add to out.
	Successors(state []byte, out *core.Batch) error
	Predecessors(state []byte, out *core.Batch) error
	// Abstract returns what an abstraction function makes of a state.
	Abstract(function int, state []byte) ([]byte, error)
	Close()
}

// A Spec describes the tables of one heuristic.
type Spec struct {
	Goal []byte
	// Each of the Groups has a table, in which the Keep values are known too.
	Groups [][]byte
	Keep   []byte
	// Functions is the number of abstraction functions, if there are no groups.
	Functions int
	Additive  bool

	Open    func() Rules
	Workers int
	// Label and Name present a state and one of its values.
	Label func(state []byte) string
	Name  func(value byte) string
}

// A Plan is a Spec that makes sense. It is safe for concurrent use.
type Plan struct {
	spec    Spec
	layout  *layout // nil without groups
	ranking []*ranking
}

// New checks a Spec.
func New(spec Spec) (*Plan, error) {
	p := &Plan{spec: spec}
	if (len(spec.Groups) == 0) == (spec.Functions == 0) {
		return nil, errors.New("give either groups of values or abstraction functions")
	}
	if p.Len() > maxTables {
		return nil, fmt.Errorf("there can be at most %d tables", maxTables)
	}
	if spec.Functions > 0 {
		if len(spec.Keep) > 0 {
			return nil, errors.New("values to keep go with groups; an abstraction function keeps what it likes")
		}
		return p, nil
	}
	var err error
	if p.layout, err = newLayout(spec); err != nil {
		return nil, err
	}
	for i, group := range spec.Groups {
		r, err := p.layout.ranking(group, spec.Keep)
		if err != nil {
			return nil, fmt.Errorf("group %d %w", i+1, err)
		}
		p.ranking = append(p.ranking, r)
	}
	return p, nil
}

const maxTables = 64

// Len returns the number of tables.
func (p *Plan) Len() int { return len(p.spec.Groups) + p.spec.Functions }

// Estimate returns the heuristic's value for a state, given tables of groups.
func (p *Plan) Estimate(tables []*Table, state []byte) (float64, error) {
	var at positions
	if !p.layout.locate(state, &at) {
		return 0, p.notArrangement(state)
	}
	var cells [maxTables]byte
	for i, r := range p.ranking { // apart from their use, so that the cache misses overlap
		cells[i] = tables[i].cells[r.rank(&at)]
	}
	estimate := 0.0
	for i, t := range tables {
		estimate = p.Combine(estimate, t.costs[cells[i]])
	}
	return estimate, nil
}

// Combine adds the cost from one more table to an estimate.
func (p *Plan) Combine(estimate, cost float64) float64 {
	larger := max(estimate, cost)
	if p.spec.Additive && !math.IsInf(larger, 1) {
		return min(estimate+cost, math.MaxFloat64) // +Inf would mark a dead end
	}
	return larger
}

func (p *Plan) notArrangement(state []byte) error { return NotArrangement(p.spec.Label(state)) }

// NotArrangement returns the error for a state that groups cannot describe.
func NotArrangement(label string) error {
	return fmt.Errorf("%s is not a rearrangement of the goal, as groups require; use an abstraction function", label)
}
