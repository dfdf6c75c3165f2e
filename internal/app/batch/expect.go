package batch

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
)

// An Expectation is the answer that a case should have.
type Expectation struct {
	Unsolvable bool
	Cost       float64
	tolerance  float64
}

// Allows reports whether a solution of the given cost is the expected answer.
func (e *Expectation) Allows(cost float64) bool {
	const rounding = 1e-12 // of a long sum of floats
	return !e.Unsolvable && math.Abs(cost-e.Cost) <= e.tolerance+math.Min(rounding*cost, 0.01)
}

// readExpectation reads a cell of the column "expect". A whole number is meant
// exactly. A fraction may have been rounded, though to no less than two places.
func readExpectation(cell string, decimal tabular.Decimal) (*Expectation, error) {
	if strings.EqualFold(cell, "unsolvable") {
		return &Expectation{Unsolvable: true}, nil
	}
	cost, err := decimal.Number(cell)
	if errors.Is(err, tabular.ErrAmbiguous) {
		return nil, fmt.Errorf("%w; %s", err, plainNumbers)
	}
	if err != nil || cost < 0 {
		return nil, fmt.Errorf(`%s is neither a cost nor "unsolvable"`, tabular.Quote(cell))
	}
	e := &Expectation{Cost: cost}
	if _, fraction, found := strings.Cut(plain(cost), "."); found {
		const mostPlaces = 6 // further digits depend on the order of additions
		e.tolerance = math.Pow10(-min(max(len(fraction), 2), mostPlaces)) / 2
	}
	return e, nil
}
