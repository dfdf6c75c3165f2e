package batch

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
)

// A Relation says how an answer must compare with a figure.
type Relation string

// The relations, as they are written in front of the figure.
const (
	Exactly Relation = ""
	AtLeast Relation = ">="
	AtMost  Relation = "<="
)

func cutRelation(cell string) (Relation, string) {
	cell = strings.NewReplacer("≥", string(AtLeast), "≤", string(AtMost)).Replace(cell)
	for _, r := range []Relation{AtLeast, AtMost} {
		if figure, found := strings.CutPrefix(cell, string(r)); found {
			return r, strings.TrimSpace(figure)
		}
	}
	return Exactly, cell
}

// holds takes the sign of the answer less the figure.
func (r Relation) holds(sign int) bool {
	return sign == 0 || sign > 0 && r == AtLeast || sign < 0 && r == AtMost
}

// An Expectation is the cost that a case should have.
type Expectation struct {
	// With Unsolvable there must be no solution, and with Solvable any will do.
	Unsolvable, Solvable bool

	Relation  Relation
	Cost      float64
	tolerance float64
}

// Allows reports whether a solution of the given cost is the expected answer.
func (e *Expectation) Allows(cost float64) bool {
	const rounding = 1e-12 // of a long sum of floats
	if e.Unsolvable || e.Solvable {
		return e.Solvable
	}
	return math.Abs(cost-e.Cost) <= e.tolerance+math.Min(rounding*cost, 0.01) ||
		e.Relation.holds(int(math.Copysign(1, cost-e.Cost)))
}

// String returns the expectation as a cases file has it.
func (e *Expectation) String() string {
	switch {
	case e.Unsolvable:
		return "unsolvable"
	case e.Solvable:
		return "solvable"
	}
	return string(e.Relation) + plain(e.Cost)
}

// readExpectation reads a cell of the column "expect". A whole number is meant
// exactly. A fraction may have been rounded, though to no less than two places.
func readExpectation(cell string, decimal tabular.Decimal) (*Expectation, error) {
	e := &Expectation{Unsolvable: strings.EqualFold(cell, "unsolvable"), Solvable: strings.EqualFold(cell, "solvable")}
	if e.Unsolvable || e.Solvable {
		return e, nil
	}
	relation, figure := cutRelation(cell)
	cost, err := decimal.Number(figure)
	if errors.Is(err, tabular.ErrAmbiguous) {
		return nil, fmt.Errorf("%w; %s", err, plainNumbers)
	}
	if err != nil || cost < 0 {
		return nil, fmt.Errorf(`%s is neither a cost nor "unsolvable"; "solvable", >=N and <=N will also do`, tabular.Quote(cell))
	}
	e.Relation, e.Cost = relation, cost
	if _, fraction, found := strings.Cut(plain(cost), "."); found {
		const mostPlaces = 6 // further digits depend on the order of additions
		e.tolerance = math.Pow10(-min(max(len(fraction), 2), mostPlaces)) / 2
	}
	return e, nil
}

// A Count is an expected number of solutions or of moves.
type Count struct {
	Relation Relation
	N        *big.Int
}

// Allows reports whether n is the expected number.
func (c *Count) Allows(n *big.Int) bool { return c.Relation.holds(n.Cmp(c.N)) }

// String returns the count as a cases file has it.
func (c *Count) String() string { return string(c.Relation) + c.N.String() }

// ReadCount reads N, >=N or <=N.
func ReadCount(cell string, decimal tabular.Decimal) (*Count, error) {
	const mostDigits = 100_000
	relation, figure := cutRelation(tabular.FromText(cell))
	if len(figure) <= mostDigits {
		if n, ok := new(big.Int).SetString(figure, 10); ok && n.Sign() >= 0 {
			return &Count{relation, n}, nil
		}
	}
	x, err := decimal.Number(figure)
	switch {
	case errors.Is(err, tabular.ErrAmbiguous):
		return nil, fmt.Errorf("%w; write it without separators", err)
	case err != nil || x < 0 || x != math.Floor(x):
		return nil, fmt.Errorf("%s is not a whole number, >=N or <=N", tabular.Quote(cell))
	case strings.ContainsAny(figure, "eE") || x >= maxWhole:
		return nil, fmt.Errorf("%s has lost digits, as in a spreadsheet; write all of them", tabular.Quote(cell))
	}
	return &Count{relation, big.NewInt(int64(x))}, nil
}
