package batch

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/internal/text/tabular"
	"github.com/sextant/sextant/lua"
)

const (
	expectColumn = "expect"
	countColumn  = "expect_count"
	movesColumn  = "expect_moves"
	notePrefix   = "#"
	plainNumbers = "write it without separators, or with another number of decimals"
)

var expectColumns = []string{expectColumn, countColumn, movesColumn}

// A column is a parameter, or one of expectColumns with no Type, or a note.
type column struct {
	lua.Param
	note    string // its heading
	decimal tabular.Decimal
}

// ReadCSV reads a table whose header names parameters. A bad row becomes a Case
// with an Err.
func ReadCSV(text string, params []lua.Param) ([]Case, error) {
	names := make([]string, 0, len(params)+len(expectColumns))
	for _, p := range params {
		names = append(names, p.Name)
	}
	names = append(names, expectColumns...)
	table, err := tabular.Parse(text, names...)
	if err != nil {
		return nil, err
	}
	if len(table.Rows) == 0 {
		return nil, errors.New("the file is empty")
	}
	top, _ := table.Header(names...)
	top = max(top, 0) // with no header, the first row gets the complaint
	header, rows := table.Rows[top], table.Rows[top+1:]
	columns, err := readHeader(header, params, names)
	if err != nil {
		return nil, tabular.Errorf(header.Line, "%w", err)
	}
	// Files that were joined end to end repeat their header.
	rows = slices.DeleteFunc(rows, func(row tabular.Row) bool { return slices.Equal(row.Cells, header.Cells) })
	if len(rows) == 0 {
		return nil, tabular.Errorf(header.Line, "no cases follow the header")
	}
	for i := range columns {
		columns[i].decimal = table.Decimal(rows, i)
	}
	cases := make([]Case, len(rows))
	for i, row := range rows {
		cases[i] = readRow(row, columns)
	}
	return cases, nil
}

func readHeader(header tabular.Row, params []lua.Param, names []string) ([]column, error) {
	columns := make([]column, len(header.Cells))
	for i, cell := range header.Cells {
		if cell == "" || strings.HasPrefix(cell, notePrefix) {
			columns[i].note = cell
			continue
		}
		k := slices.Index(names, cell)
		if k < 0 {
			k = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, cell) })
		}
		switch {
		case k < 0:
			return nil, fmt.Errorf("unknown column %s%s\nThe header may name: %s. A column whose name starts with # is a note",
				tabular.Quote(cell), suggest.Hint(cell, names), strings.Join(names, ", "))
		case slices.ContainsFunc(columns, func(c column) bool { return c.Name == names[k] }):
			return nil, fmt.Errorf("two columns are named %s", tabular.Quote(names[k]))
		case k < len(params):
			columns[i].Param = params[k]
		default:
			columns[i].Name = names[k]
		}
	}
	return columns, nil
}

func readRow(row tabular.Row, columns []column) Case {
	c := Case{Line: row.Line}
	for i, cell := range row.Cells {
		if cell == "" {
			continue
		}
		if i < len(columns) && columns[i].note != "" {
			c.AddNote(strings.TrimSpace(columns[i].note[len(notePrefix):]), tabular.FromText(cell))
			continue
		}
		if i >= len(columns) || columns[i].Name == "" {
			c.Err = tabular.Errorf(row.Line, `the header has no name for %s, in column %d; quote a value with a comma in it, as in "3,4"`,
				tabular.Quote(cell), i+1)
			break
		}
		if err := columns[i].read(cell, &c); err != nil && c.Err == nil {
			c.Err = tabular.Errorf(row.Line, "%s: %w", columns[i].Name, err)
		}
	}
	return c
}

// read adds a cell to a case, undoing the way that spreadsheets spell values.
func (col column) read(cell string, c *Case) (err error) {
	switch col.Type {
	case "":
		switch col.Name {
		case expectColumn:
			c.Expect, err = readExpectation(cell, col.decimal)
		case countColumn:
			c.ExpectCount, err = ReadCount(cell, col.decimal)
		case movesColumn:
			c.ExpectMoves = tabular.FromText(cell)
		}
		return err
	case "boolean":
		cell = strings.ToLower(cell)
	case "number":
		// What is no number here is left for the puzzle to judge.
		if x, bad := col.decimal.Number(cell); bad == nil {
			cell = exact(cell, x, col.decimal)
		} else if errors.Is(bad, tabular.ErrAmbiguous) {
			err = fmt.Errorf("%w; %s", bad, plainNumbers)
		}
	}
	c.Settings = append(c.Settings, Setting{col.Name, cell})
	return err
}

// exact is plain for a cell that was read as x. It keeps every digit of a whole number
// that is too large for a float, which Lua 5.4 can hold.
func exact(cell string, x float64, decimal tabular.Decimal) string {
	if math.Abs(x) >= maxWhole {
		if digits, ok := decimal.Whole(cell); ok {
			return digits
		}
	}
	return plain(x)
}

func plain(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
