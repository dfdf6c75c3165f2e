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
	places    int // to which a fraction is written
}

// mostPlaces are all that count of a fraction: further digits depend on the order of additions.
const mostPlaces = 6

// Exact returns the expectation of a cost that has not been rounded.
func Exact(cost float64) *Expectation { return &Expectation{Cost: cost, places: mostPlaces} }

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
	figure := plain(e.Cost)
	if n := places(figure); n > 0 && n < e.places {
		figure += strings.Repeat("0", e.places-n)
	}
	return string(e.Relation) + figure
}

// places counts the digits at the end of a figure, if a point or a comma is before them.
func places(figure string) int {
	rest := strings.TrimRight(figure, "0123456789")
	if strings.HasSuffix(rest, ".") || strings.HasSuffix(rest, ",") {
		return len(figure) - len(rest)
	}
	return 0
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
	if e.Relation, e.Cost = relation, cost; cost != math.Floor(cost) {
		e.places = max(places(figure), places(plain(cost)))
		e.tolerance = math.Pow10(-min(max(e.places, 2), mostPlaces)) / 2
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
