// Package graphfile reads graphs in the formats that docs/formats.md lists. An
// error gives the line at fault, and text that can be read in two ways gets a
// warning that names the option for the other. The tests are those of solver/graph.
package graphfile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
)

// Options are those of package graph, which documents them.
type Options struct {
	Direction                          Direction
	Cost, Ends, Decimal, OneWay, Names string
	Skip                               int
	Exact, Matrix                      bool
}

// Parse reads a graph in the format that the beginning of its text shows.
func Parse(text string, options Options) (*Graph, error) {
	if strings.HasPrefix(text, "\x1f\x8b") || strings.HasPrefix(text, "PK\x03\x04") {
		return nil, tabular.Errorf(1, "this is a compressed file or a workbook; unpack it, or save it as CSV")
	}
	text, err := tabular.Text(text)
	if err != nil {
		return nil, err
	}
	text = strings.ReplaceAll(text, "\n\ufeff", "\n") // where files were joined, each with its byte-order mark
	if options.Skip < 0 {
		return nil, errors.New("skip must be a number of lines, 0 or more")
	}
	rest := skipLines(text, options.Skip)
	switch top := beginning(rest); {
	case xmlStart().MatchString(top):
		return parseGraphML(rest, options)
	case dotStart().MatchString(top):
		return nil, ErrDOT
	case matrixMarketStart().MatchString(beginning(text)):
		return parseMatrixMarket(text, options)
	case networkxLine().MatchString(top) && !strings.HasPrefix(top, "{") && !strings.HasPrefix(top, "["):
		return parseNetworkx(rest, options)
	case options.Matrix:
		return parseMatrix(text, options)
	case isDIMACS(rest):
		return parseDIMACS(rest, options)
	}
	if err := refuseUnsupported(rest); err != nil && options.Ends == "" {
		return nil, err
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

// decimalMarks are the values of Options.Decimal.
var decimalMarks = map[string]tabular.Decimal{"point": tabular.Point, ".": tabular.Point, "comma": tabular.Comma, ",": tabular.Comma}

// readNumber reads the value of a cost or the like.
func readNumber(what, value string, mark tabular.Decimal) (float64, error) {
	x, err := mark.Number(value)
	switch {
	case err == nil:
		return x, nil
	case errors.Is(err, tabular.ErrAmbiguous):
		return 0, fmt.Errorf("the %s %w; pass decimal=point or decimal=comma", what, err)
	}
	return 0, fmt.Errorf("the %s %w", what, err)
}

// numbers returns a function that reads one column of the rows.
func numbers(s *tabular.Table, rows []tabular.Row, column int, what, decimal string) (func(tabular.Row) (float64, error), error) {
	mark, ok := decimalMarks[strings.ToLower(decimal)]
	if decimal == "" {
		mark = s.Decimal(rows, column)
	} else if !ok {
		return nil, fmt.Errorf("decimal must be point or comma, not %s", tabular.Quote(decimal))
	}
	return func(row tabular.Row) (float64, error) {
		if row.Cell(column) == "" {
			return 0, tabular.Errorf(row.Line, "the %s is missing from column %d", what, column+1)
		}
		x, err := readNumber(what, row.Cell(column), mark)
		if err != nil {
			return 0, tabular.Errorf(row.Line, "%w", err)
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
