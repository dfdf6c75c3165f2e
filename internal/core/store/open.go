// Package store keeps the states of a search, each once, and names them by
// small integers. There is a store for each form of rules that a model can have.
//
// Expanding a state has two halves. A generator calls the rules and touches nothing
// shared, and then the store commits the successors, in order.
package store

import (
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// Open returns an empty Graph that works under the meter's limits.
func Open(m *core.Model, meter *limit.Meter) (core.Graph, error) {
	switch {
	case m.Dense != nil:
		return openDense(m, meter)
	case m.Values != nil:
		return m.Values.Open(m, meter)
	}
	return openBytes(m, meter)
}

// isTarget calls a Model's Target.
func isTarget(target func(core.State) bool, s core.State) (_ bool, err error) {
	defer Catch(&err)
	return target(s), nil
}
