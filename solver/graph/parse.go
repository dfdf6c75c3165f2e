package graph

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
)

// Options say how to read a graph. They are needed only where an error or a
// warning says that the text can be read in two ways.
type Options struct {
	// Direction overrides whatever the text says.
	Direction Direction
	// Cost is the attribute or column of costs, a column by its name or its
	// number from 1. With "none", every edge costs 1.
	Cost string
	// Ends are the two columns of nodes, by name or number, as in "a,b".
	Ends string
	// Decimal is the decimal mark: "point" or "comma".
	Decimal string
	// Exact allows nodes whose names differ only in letter case or the like,
	// which are otherwise taken for a slip.
	Exact bool
	// OneWay is the column or attribute that says which edges are one-way.
	OneWay string
	// Names is "id" or "label": what names a node that has both.
	Names string
	// Skip is how many lines at the top of a table to leave out.
	Skip int
	// Matrix reads a table as an adjacency matrix: the cell in row a and column b
	// is the cost from a to b, and is 0 or empty where there is no edge.
	Matrix bool
}

// Parse reads a graph from UTF-8 text, whose beginning shows its format: DIMACS,
// Matrix Market, GraphML, an edge list from networkx, or else a table with a row
// for each edge: from, to and perhaps cost. A table's delimiter, decimal mark,
// comments, title and header are recognised. An error gives the line at fault.
// See [Graph.Warnings] for text that could have been read in another way.
func Parse(text string, options Options) (*Graph, error) {
	text, err := tabular.Text(text)
	if err != nil {
		return nil, err
	}
	if options.Skip < 0 {
		return nil, errors.New("skip must be a number of lines, 0 or more")
	}
	switch top := beginning(skipLines(text, options.Skip)); {
	case xmlStart.MatchString(top):
		return parseGraphML(skipLines(text, options.Skip), options)
	case dotStart.MatchString(top):
		return nil, ErrDOT
	case matrixMarketStart.MatchString(beginning(text)):
		return parseMatrixMarket(text, options)
	case networkxLine.MatchString(top):
		return parseNetworkx(skipLines(text, options.Skip), options)
	case !options.Matrix && isDIMACS(skipLines(text, options.Skip)):
		return parseDIMACS(skipLines(text, options.Skip), options)
	}
	if err := refuseByName(text, options); err != nil {
		return nil, err
	}
	if options.Matrix {
		return parseMatrix(text, options)
	}
	return parseEdgeList(text, options)
}

// skipLines empties the first lines, so that the others keep their numbers.
func skipLines(text string, n int) string {
	skipped := 0
	for ; skipped < n && text != ""; skipped++ {
		_, text, _ = strings.Cut(text, "\n")
	}
	return strings.Repeat("\n", skipped) + text
}

// unitCosts reports whether the caller wants every edge to cost 1.
func (o Options) unitCosts() bool { return strings.EqualFold(o.Cost, "none") }

// noColumns refuses the options that choose columns, for a format that has none.
func (o Options) noColumns(format string) error {
	if o.Cost != "" && !o.unitCosts() || o.Ends != "" || o.OneWay != "" {
		return fmt.Errorf("this is %s, which has no columns to choose from", format)
	}
	return nil
}

// numbers returns a function that reads one column of the rows.
func numbers(s *tabular.Table, rows []tabular.Row, column int, what, decimal string) (func(tabular.Row) (float64, error), error) {
	var mark tabular.Decimal
	switch strings.ToLower(decimal) {
	case "":
		mark = s.Decimal(rows, column)
	case "point", ".":
		mark = tabular.Point
	case "comma", ",":
		mark = tabular.Comma
	default:
		return nil, fmt.Errorf("decimal must be point or comma, not %s", tabular.Quote(decimal))
	}
	return func(row tabular.Row) (float64, error) {
		if row.Cell(column) == "" {
			return 0, tabular.Errorf(row.Line, "the %s is missing from column %d", what, column+1)
		}
		x, err := mark.Number(row.Cell(column))
		switch {
		case errors.Is(err, tabular.ErrAmbiguous):
			return 0, tabular.Errorf(row.Line, "the %s %w; pass decimal=point or decimal=comma", what, err)
		case err != nil:
			return 0, tabular.Errorf(row.Line, "the %s %w", what, err)
		}
		return x, nil
	}, nil
}

func tooWide(row tabular.Row, width int) error {
	if len(row.Cells) <= width {
		return nil
	}
	return tabular.Errorf(row.Line, "there are %d cells here, but %d columns; a name or number that holds the delimiter needs quotes", len(row.Cells), width)
}
