package openlist

import (
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/store"
)

// An Alternation keeps states in several orders, which take turns to choose the next
// (Röger and Helmert, 2010).
//
// Choices are made in advance, so that workers know what to expand. How far in advance
// grows with the search, and does not depend on the workers.
type Alternation struct {
	meter   *limit.Meter
	account *limit.Account
	orders  []keyHeap
	places  store.Column[place]
	turns   int       // taken so far
	chosen  []core.ID // in order
}

type place uint8

const (
	absent place = iota
	inOrders
	inChosen
)

const (
	turnsPerChoiceAhead = 256
	maxChoicesAhead     = 512
)

// NewAlternation returns an empty list with n orders.
func NewAlternation(n int, meter *limit.Meter, account *limit.Account) *Alternation {
	return &Alternation{meter: meter, account: account, orders: make([]keyHeap, n), places: store.NewColumn[place](account)}
}

// Has reports whether a state is in the list.
func (a *Alternation) Has(id core.ID) bool { return a.places.Get(id) != absent }

// Add adds a state with a key for each order. The least key is first, and then the least ID.
func (a *Alternation) Add(id core.ID, keys []uint32) error {
	*a.places.Ensure(id) = inOrders
	for i, key := range keys {
		if err := a.orders[i].Add(id, key, a.meter, a.account); err != nil {
			return err
		}
	}
	return a.account.Err()
}

// AddFirst adds a state ahead of all others.
func (a *Alternation) AddFirst(id core.ID) error {
	*a.places.Ensure(id) = inChosen
	a.chosen = slices.Insert(a.chosen, 0, id)
	return a.account.Err()
}

// Take removes the next state and returns it, or None.
func (a *Alternation) Take() (core.ID, error) {
	for len(a.chosen) <= min(a.turns/turnsPerChoiceAhead, maxChoicesAhead) {
		order := &a.orders[a.turns%len(a.orders)]
		if len(*order) == 0 {
			break // every order has every state
		}
		if id := order.Take(); *a.places.At(id) == inOrders {
			*a.places.At(id), a.chosen = inChosen, append(a.chosen, id)
			a.turns++
		} else if err := a.meter.Poll(); err != nil {
			return core.None, err
		}
	}
	if len(a.chosen) == 0 {
		return core.None, nil
	}
	id := a.chosen[0]
	*a.places.At(id), a.chosen = absent, a.chosen[1:]
	return id, nil
}

// All yields the states in the order that Take would, if no more were added.
func (a *Alternation) All(yield func(core.ID) bool) {
	for _, id := range a.chosen {
		if !yield(id) {
			return
		}
	}
	orders, yielded := make([]keyHeap, len(a.orders)), map[core.ID]bool{}
	for i := range orders {
		orders[i] = slices.Clone(a.orders[i])
	}
	for turn := a.turns; len(orders[turn%len(orders)]) > 0; {
		if id := orders[turn%len(orders)].Take(); *a.places.At(id) == inOrders && !yielded[id] {
			if yielded[id], turn = true, turn+1; !yield(id) {
				return
			}
		}
	}
}

// Upcoming yields the states already chosen. If those are few, it goes on to a guess.
func (a *Alternation) Upcoming(yield func(core.ID) bool) {
	for _, id := range a.chosen {
		if !yield(id) {
			return
		}
	}
	const enough = 16
	for i, first := 0, a.orders[0]; i < min(len(first), enough-len(a.chosen)); i++ {
		if id := first.At(i); *a.places.At(id) == inOrders && !yield(id) {
			return
		}
	}
}
