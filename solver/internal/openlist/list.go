// Package openlist holds open lists: the orders in which a search takes the states
// that are waiting.
package openlist

import "github.com/sextant/sextant/internal/core"

// A List orders the states that wait to be expanded. Nothing is ever removed from
// its middle. A state that gets a cheaper route is pushed again, and the search
// skips any entry whose state is no longer open, or whose g is no longer the best.
type List interface {
	// Push adds a state that costs g to reach, and has the priority f.
	Push(id core.ID, f, g float64) error
	// Pop removes the next entry and returns it, or None if there is none.
	Pop() (id core.ID, g float64, err error)
	// All yields the entries in the order that Pop would, each once.
	All(yield func(id core.ID, g float64) bool)
	// Upcoming is a quick guess at the beginning of All, for workers that generate
	// successors in advance. A wrong guess costs only time.
	Upcoming(yield func(id core.ID, g float64) bool)
}
