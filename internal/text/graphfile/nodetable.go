package graphfile

import (
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
)

// A field is one number that a table gives for each node.
type field struct {
	what  string
	words []string // by which a header may name it
}

var nodeWords = []string{"node", "id", "name", "vertex", "city", "station"}

// ParseEstimates reads a table with a row for each node: its name and its estimate.
func (n *Nodes) ParseEstimates(text string, options Options) (map[string]float64, error) {
	estimates := map[string]float64{}
	fields := []field{{"estimate", []string{"h", "estimate", "heuristic"}}}
	err := n.readNodes(text, options, fields, func(line int, name string, values []float64) error {
		if _, err := n.Find(name); err != nil {
			return tabular.Errorf(line, "%w", err)
		}
		if values[0] < 0 {
			return tabular.Errorf(line, "an estimate must be zero or more, not %v", values[0])
		}
		estimates[name] = values[0]
		return nil
	})
	return estimates, err
}

// ParseCoordinates reads a DIMACS .co file, or a table with a row for each node:
// its name, x and y.
func (n *Nodes) ParseCoordinates(text string, options Options) (map[string][2]float64, error) {
	text, err := tabular.Text(text)
	if err != nil {
		return nil, err
	}
	if isDIMACS(text) {
		return parseDIMACSCoordinates(text)
	}
	points := map[string][2]float64{}
	fields := []field{{"x", []string{"x", "longitude", "lon", "lng", "long"}}, {"y", []string{"y", "latitude", "lat"}}}
	err = n.readNodes(text, options, fields, func(_ int, name string, values []float64) error {
		points[name] = [2]float64(values)
		return nil
	})
	return points, err
}

// readNodes calls use for each row of a table of nodes.
func (n *Nodes) readNodes(text string, options Options, fields []field, use func(line int, name string, values []float64) error) error {
	known := slices.Clone(nodeWords)
	for _, f := range fields {
		known = append(known, f.words...)
	}
	s, err := readTable(text, 0, known...)
	if err != nil {
		return err
	}
	// The data begins at the first full row with a number, or sooner if a row
	// that begins with a node has a mistake in it.
	width := max(usualWidth(s.Rows), 1+len(fields))
	begin := slices.IndexFunc(s.Rows, func(row tabular.Row) bool {
		return len(row.Cells) >= width && hasNumber(row.Cells) || n.has(row.Cells[0]) && len(row.Find(known...)) < 2
	})
	if begin < 0 {
		return tabular.Errorf(s.Rows[0].Line, "expected rows of %s", shape(fields))
	}
	var header tabular.Row
	if begin > 0 && len(s.Rows[begin-1].Cells) > len(fields) {
		header = s.Rows[begin-1]
	} else if above := s.commentAbove(s.Rows[begin]); len(above.Cells) == width && len(above.Find(known...)) > 1 {
		header = above
	}
	rows := s.Rows[begin:]
	name, columns := nodeColumns(header, fields, func(column int) bool { return n.has(rows[0].Cell(column)) })
	if columns == nil {
		return tabular.Errorf(header.Line, "it is not clear what the columns are; call them %s", shape(fields))
	}
	readers := make([]func(tabular.Row) (float64, error), len(fields))
	for i, f := range fields {
		if readers[i], err = numbers(s.Table, rows, columns[i], f.what, options.Decimal); err != nil {
			return err
		}
	}
	lines := map[string]int{}
	values := make([]float64, len(fields))
	for _, row := range rows {
		if err := tooWide(row, max(len(header.Cells), 1+len(fields))); err != nil {
			return err
		}
		if line, ok := lines[row.Cell(name)]; ok {
			return tabular.Errorf(row.Line, "%s is already on line %d", tabular.Quote(row.Cell(name)), line)
		}
		lines[row.Cell(name)] = row.Line
		for i, read := range readers {
			if values[i], err = read(row); err != nil {
				return err
			}
		}
		if err := use(row.Line, row.Cell(name), values); err != nil {
			return err
		}
	}
	return nil
}

// nodeColumns finds the column of names and those of the fields, by the header
// or else by position. It returns no columns if neither tells.
func nodeColumns(header tabular.Row, fields []field, holdsNodes func(column int) bool) (name int, columns []int) {
	for _, f := range fields {
		if found := named(header, f.words); len(found) == 1 && !slices.Contains(columns, found[0]) {
			columns = append(columns, found[0])
		}
	}
	if len(columns) < len(fields) {
		if len(header.Cells) > 1+len(fields) {
			return 0, nil
		}
		return 0, []int{1, 2}[:len(fields)]
	}
	name = noColumn
	for _, i := range slices.Concat(named(header, nodeWords), []int{0, 1, 2}) {
		if !slices.Contains(columns, i) && (name == noColumn || !holdsNodes(name) && holdsNodes(i)) {
			name = i
		}
	}
	return name, columns
}

func shape(fields []field) string {
	names := []string{"node"}
	for _, f := range fields {
		names = append(names, f.what)
	}
	return strings.Join(names, ",")
}
