package audit

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/text/suggest"
)

// A Column is one column of the table of a pack.
type Column struct {
	Name    string
	Numeric bool
	Cell    func(*Report) Cell
}

// A Cell is one entry of the table. Its text is empty if the question does not arise.
type Cell struct {
	Text    string
	Unknown bool
	rank    float64 // for sorting
}

var unknownCell = Cell{Text: string(Unknown), Unknown: true}

// Columns returns the columns for a game with some events.
func Columns(events []string, needless bool) []Column {
	columns := []Column{
		{"level", true, func(r *Report) Cell { return countCell(new(int64(max(r.Level.Number, 1)))) }},
		{"title", false, func(r *Report) Cell { return Cell{Text: r.Level.Title} }},
		{"cost", true, costCell},
		{"count", true, solutionsCell},
		{"states", true, func(r *Report) Cell { return countCell(r.States) }},
		{"dead_ends", true, func(r *Report) Cell { return countCell(r.DeadEnds) }},
		{"traps", true, ifSolvable(func(r *Report) Cell { return countCell(r.Traps) })},
	}
	taken := append(Names(columns), "needless", "status", "error")
	for _, event := range events {
		name := event
		if slices.Contains(taken, name) {
			name = "event " + name
		}
		columns = append(columns, Column{name, false, func(r *Report) Cell { return eventCell(r.Event(event)) }})
	}
	if needless {
		columns = append(columns, Column{"needless", false, ifSolvable(needlessCell)})
	}
	return columns
}

// Names returns the headings of some columns.
func Names(columns []Column) (names []string) {
	for _, column := range columns {
		names = append(names, column.Name)
	}
	return names
}

func ifSolvable(cell func(*Report) Cell) func(*Report) Cell {
	return func(r *Report) Cell {
		if r.Unsolvable {
			return Cell{rank: math.Inf(1)}
		}
		return cell(r)
	}
}

func countCell(n *int64) Cell {
	if n == nil {
		return unknownCell
	}
	return Cell{Text: strconv.FormatInt(*n, 10), rank: float64(*n)}
}

func costCell(r *Report) Cell {
	switch {
	case r.Unsolvable:
		return Cell{Text: "unsolvable", rank: math.Inf(1)}
	case r.Solution == nil:
		return unknownCell
	}
	return Cell{Text: term.Cost(r.Solution.Cost), rank: r.Solution.Cost}
}

func solutionsCell(r *Report) Cell {
	if r.Count == nil {
		return unknownCell
	}
	rank, _ := new(big.Float).SetInt(r.Count).Float64()
	return Cell{Text: r.Count.String(), rank: rank}
}

func eventCell(e Event) Cell {
	if e.Need == Unknown {
		return unknownCell
	}
	return Cell{Text: string(e.Need), rank: float64(slices.Index([]Need{Required, Optional, Impossible}, e.Need))}
}

func needlessCell(r *Report) Cell {
	if r.Needless == nil {
		return unknownCell
	}
	var pieces []string
	for _, p := range r.Needless {
		pieces = append(pieces, fmt.Sprintf("%s at %d,%d", p.Piece, p.X, p.Y))
	}
	return Cell{Text: cmp.Or(strings.Join(pieces, "; "), "none"), rank: float64(len(pieces))}
}

// Order returns the comparison that sorts by a column, from least to most or, if
// the name has a "-" in front, from most to least. Unknown cells come last.
func Order(columns []Column, name string) (func(a, b *Report) int, error) {
	bare, descending := strings.CutPrefix(name, "-")
	i := slices.Index(Names(columns), bare)
	if i < 0 {
		return nil, fmt.Errorf("there is no column %.40q%s", bare,
			cmp.Or(suggest.Hint(bare, Names(columns)), "; the columns are "+strings.Join(Names(columns), ", ")))
	}
	return func(a, b *Report) int {
		x, y := columns[i].Cell(a), columns[i].Cell(b)
		switch {
		case x.Unknown && !y.Unknown:
			return 1
		case y.Unknown && !x.Unknown:
			return -1
		case descending:
			x, y = y, x
		}
		if bare == "title" {
			return strings.Compare(strings.ToLower(x.Text), strings.ToLower(y.Text))
		}
		return cmp.Compare(x.rank, y.rank)
	}, nil
}
