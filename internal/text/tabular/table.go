// Package tabular reads tables as people and spreadsheets save them. Its errors
// give the line and the cause.
package tabular

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
)

// sample is how many rows are examined to find the delimiter and the header.
const sample = 100

// A Table is the rows of a file that hold anything, any title included.
type Table struct {
	Rows      []Row
	Delimiter rune
}

// A Row has its cells trimmed, and no empty cells at its end.
type Row struct {
	Line  int
	Cells []string
}

// Cell returns a cell, or "" if the row has none in that column.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Find returns the columns that hold one of the names, in any letter case.
func (r Row) Find(names ...string) []int {
	var columns []int
	for i, cell := range r.Cells {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, cell) }) {
			columns = append(columns, i)
		}
	}
	return columns
}

// Parse splits text at commas, tabs or semicolons, whichever it uses. The
// names that a header might hold help to tell which.
func Parse(text string, names ...string) (*Table, error) {
	text, err := Text(text)
	if err != nil {
		return nil, err
	}
	s := &Table{}
	if first, _, _ := strings.Cut(text, "\n"); len(first) == 5 && strings.EqualFold(first[:4], "sep=") {
		// Excel's way to state the delimiter.
		if !strings.Contains(",;\t|", first[4:]) {
			return nil, Errorf(1, "the delimiter must be a comma, a semicolon, a tab or |")
		}
		s.Delimiter, text = rune(first[4]), text[len(first):]
	} else {
		s.Delimiter = delimiter(text, names)
	}
	if s.Rows, err = split(text, s.Delimiter, -1); err != nil {
		return nil, err
	}
	return s, nil
}

// Header returns the index in Rows of the first row that holds the most of the
// names, and how many it holds. The rows above it are a title. If no row near
// the top holds any, it returns -1 and 0.
func (s *Table) Header(names ...string) (index, found int) {
	index = -1
	for i, row := range s.Rows[:min(len(s.Rows), sample)] {
		if n := len(row.Find(names...)); n > found {
			index, found = i, n
		}
	}
	return index, found
}

func delimiter(text string, names []string) rune {
	type trial struct {
		delimiter rune
		names     int // in its best header
		rows      int // that it splits
		width     int // of the median such row
	}
	var best trial
	// Commas come last: they are common inside the cells of the other kinds.
	for _, d := range "\t;," {
		rows, _ := split(text, d, sample) // an error only cuts the sample short
		var widths []int
		for _, row := range rows {
			if len(row.Cells) > 1 {
				widths = append(widths, len(row.Cells))
			}
		}
		t := trial{delimiter: d, rows: len(widths)}
		_, t.names = (&Table{Rows: rows}).Header(names...)
		if t.rows > 0 {
			slices.Sort(widths)
			t.width = widths[t.rows/2]
		}
		better := t.rows > 2*best.rows || t.rows > best.rows && t.width > best.width
		if max(t.names, best.names) > 1 && t.names != best.names {
			better = t.names > best.names
		}
		if better {
			best = t
		}
	}
	if best.delimiter == 0 {
		return ','
	}
	return best.delimiter
}

// split returns the rows before any error, at most limit unless that is negative.
func split(text string, delimiter rune, limit int) ([]Row, error) {
	open := func(text string) *csv.Reader {
		r := csv.NewReader(strings.NewReader(text))
		r.Comma, r.FieldsPerRecord = delimiter, -1
		r.TrimLeadingSpace = delimiter != '\t' // it would swallow empty cells
		return r
	}
	var rows []Row
	if limit < 0 {
		rows = RoomForRows(text)
	}
	for r := open(text); len(rows) != limit; {
		begin := r.InputOffset()
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		var line int
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			line = bad.StartLine
			if !errors.Is(err, csv.ErrBareQuote) {
				return rows, Errorf(line, `a quoted cell must end at its closing quote; write a quote inside it as ""`)
			}
			// A quote inside a plain cell is text. Lazy quotes are kept to this
			// row, or one unclosed quote would swallow the rest of the file.
			lazy := open(text[begin:r.InputOffset()])
			lazy.LazyQuotes = true
			cells, err = lazy.Read()
		} else {
			line, _ = r.FieldPos(0)
		}
		if err != nil {
			return rows, Errorf(line, "%w", err)
		}
		if cells = Trim(cells); len(cells) > 0 {
			rows = append(rows, Row{line, cells})
		}
	}
	return rows, nil
}

// RoomForRows returns an empty list with room for every row of a text. Growing a long
// list is a copy that Go cannot preempt, which holds up the cancelling of a search.
func RoomForRows(text string) []Row {
	n := 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			n++
		}
	}
	return make([]Row, 0, n)
}

// Trim makes cells fit for a Row, in place.
func Trim(cells []string) []string {
	for i, cell := range cells {
		if cells[i] = strings.TrimSpace(cell); strings.Contains(cells[i], "\n") {
			cells[i] = trimBlankLines(cell)
		}
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// trimBlankLines trims a cell of several lines, such as a map, whose columns must stay in line.
func trimBlankLines(cell string) string {
	begin, end := len(cell)-len(strings.TrimLeftFunc(cell, unicode.IsSpace)), len(strings.TrimRightFunc(cell, unicode.IsSpace))
	spaces, _, _ := strings.Cut(cell[end:], "\n")
	return cell[strings.LastIndexByte(cell[:begin], '\n')+1 : end+len(spaces)]
}
