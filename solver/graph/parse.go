package graph

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
)

// Options say how to read a graph. All but Direction are for CSV, and are
// needed only where an error says that the text is ambiguous.
type Options struct {
	Direction Direction
	// Cost is the column of costs, by its name or its number from 1.
	// With "none", every edge costs 1.
	Cost string
	// Ends are the two columns of nodes, by name or number, as in "a,b".
	Ends string
	// Decimal is the decimal mark: "point" or "comma".
	Decimal string
	// Exact allows nodes whose names differ only in letter case or the like,
	// which are otherwise taken for a slip.
	Exact bool
}

// Parse reads UTF-8 text in the DIMACS shortest-path format if it begins like
// that, and otherwise as CSV with a row for each edge: from, to and perhaps cost.
// The delimiter, the decimal mark, a title and a header are recognised. An error
// gives the line at fault.
func Parse(text string, options Options) (*Graph, error) {
	text, err := tabular.Text(text)
	if err != nil {
		return nil, err
	}
	if !isDIMACS(text) {
		return parseCSV(text, options)
	}
	if options.Cost != "" || options.Ends != "" {
		return nil, errors.New("this is a DIMACS graph, which has no columns to choose from")
	}
	return parseDIMACS(text, options.Direction != Undirected)
}

// readTable is tabular.Parse, less comments, with spaces as a last kind of delimiter.
func readTable(text string, names ...string) (*tabular.Table, error) {
	s, err := tabular.Parse(text, names...)
	if err != nil {
		return nil, err
	}
	var rows []tabular.Row
	divided := 0
	for _, row := range s.Rows {
		if first := row.Cells[0]; len(row.Cells) > 1 || !strings.HasPrefix(first, "#") && !strings.HasPrefix(first, "```") {
			rows = append(rows, row)
			if len(row.Cells) > 1 && !strings.HasPrefix(first, "# ") {
				divided++
			}
		}
	}
	if len(rows) == 0 {
		return nil, tabular.Errorf(1, "the file is empty")
	}
	s.Rows = rows
	if divided == 0 {
		s.Rows = nil
		for _, row := range rows {
			if len(row.Cells) == 1 {
				s.Rows = append(s.Rows, tabular.Row{Line: row.Line, Cells: strings.Fields(row.Cells[0])})
			}
		}
		if len(s.Rows) == 0 {
			return nil, tabular.Errorf(1, "the file has only comments")
		}
	}
	// A table need not begin in a spreadsheet's first column.
	margin := len(s.Rows[0].Cells)
	for _, row := range s.Rows {
		for i := range min(margin, len(row.Cells)) {
			if row.Cells[i] != "" {
				margin = i
				break
			}
		}
	}
	for i := range s.Rows {
		s.Rows[i].Cells = s.Rows[i].Cells[margin:]
	}
	return s, nil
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
