package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/internal/text/tabular"
)

const (
	noColumn   = -1
	maxTitle   = 100 // rows
	maxColumns = 1000
)

// The words by which a header names its columns, the surest first.
var (
	fromWords  = []string{"from", "source", "src", "origin", "start", "tail"}
	toWords    = []string{"to", "target", "dst", "dest", "destination", "end", "head"}
	costWords  = []string{"cost", "weight"}
	labelWords = []string{"id", "key", "index", "no", "number", "line", "route", "label", "name", "type", "year", "date"}
)

// These words only put two columns of nodes in order. Elsewhere they may head times.
var (
	departureWords = append(strings.Fields("departure dep depart départ von origen origem origine"), fromWords...)
	arrivalWords   = append(strings.Fields("arrival arr arrivee arrivée nach ziel goal sink finish destino"), toWords...)
)

// An edgeTable is the rows of a CSV file that are edges, and what their columns mean.
type edgeTable struct {
	header         tabular.Row // no cells if there is none
	rows           []tabular.Row
	width          int
	from, to, cost int
	oneWay         int
}

func findEdgeTable(s *table, options Options) (*edgeTable, error) {
	rows := s.Rows
	t := &edgeTable{from: noColumn, to: noColumn, cost: noColumn, oneWay: noColumn}
	if i := findHeader(rows, options); i >= 0 {
		t.header, t.rows, t.width = rows[i], rows[i+1:], len(rows[i].Cells)
	} else {
		t.rows = skipTitle(rows)
		t.width = usualWidth(t.rows)
		if above := s.commentAbove(t.rows[0]); len(above.Cells) == t.width && namesColumns(above, options) {
			t.header = above
		}
	}
	if len(t.rows) == 0 {
		return nil, tabular.Errorf(rows[len(rows)-1].Line, "there are no edges")
	}
	line := cmp.Or(t.header.Line, t.rows[0].Line)
	if t.width > maxColumns {
		return nil, tabular.Errorf(line, "%d columns are over the limit of %d", t.width, maxColumns)
	}
	if err := t.chooseColumns(options); err != nil {
		return nil, tabular.Errorf(line, "%w", err)
	}
	return t, nil
}

// namesColumns reports whether a comment is a header, as in "# FromNodeId ToNodeId".
func namesColumns(row tabular.Row, options Options) bool {
	from, to := named(row, fromWords), named(row, toWords)
	first, _, _ := strings.Cut(options.Ends, ",")
	return len(from) == 1 && len(to) == 1 && (len(row.Cells) == 2 || from[0] == 0 && to[0] == 1 || from[0] == 1 && to[0] == 0 || row.Find(costWords...) != nil) && from[0] != to[0] ||
		len(row.Cells) > 3 && len(row.Find(costWords...)) == 1 && row.Find(costWords...)[0] > 1 ||
		!hasNumber(row.Cells) && row.Find(options.Cost, first) != nil
}

// findHeader returns the index of the header, or -1. To take an edge for a
// header would silently lose it, so a row that names a node is one only if it
// cannot be an edge.
func findHeader(rows []tabular.Row, options Options) int {
	top := rows[:min(len(rows), maxTitle)]
	for i, row := range top {
		from, to := named(row, fromWords), named(row, toWords)
		if len(from) == 0 || len(to) == 0 || from[0] == to[0] {
			continue
		}
		sure := len(row.Find("from", "to")) == 2 || len(row.Find(costWords...)) > 0 || options.Cost != "" && len(row.Find(options.Cost)) > 0
		if sure || !hasNumber(row.Cells) && !mentioned(rows, i, from[0], to[0]) {
			return i
		}
	}
	// Two words above nodes that are all numbers, as in id_1,id_2.
	if len(rows) > 1 && len(rows[0].Cells) == 2 && usualWidth(rows) == 2 && !hasNumber(rows[0].Cells) &&
		!slices.ContainsFunc(rows[1:], func(row tabular.Row) bool { return !isCount(row.Cell(0)) || !isCount(row.Cell(1)) }) {
		return 0
	}
	// Otherwise it is the row of words just above the first with a cost.
	width := usualWidth(rows)
	for i, row := range top {
		if len(row.Cells) < max(width, 3) || !hasNumber(row.Cells) {
			if len(row.Cells) == 2 && len(row.Find(costWords...)) > 0 && !mentioned(rows, i, 0, 1) {
				return i // a column is missing, which is reported later
			}
			continue
		}
		if i > 0 && len(rows[i-1].Cells) >= 3 && !hasNumber(rows[i-1].Cells) &&
			(!mentioned(rows, i-1, 0, 1) || namesEnds(rows[i-1]) || slices.ContainsFunc(rows[i-1].Cells[2:], isUsualCost)) {
			return i - 1
		}
		return -1
	}
	// With no numbers to go by, only the caller's naming a column shows a header.
	first, _, _ := strings.Cut(options.Ends, ",")
	return slices.IndexFunc(top, func(row tabular.Row) bool {
		return first != "" && !isCount(first) && len(row.Find(strings.TrimSpace(first))) > 0
	})
}

// namesEnds reports whether a row has a word for each end of an edge, as "start,end" does.
func namesEnds(row tabular.Row) bool {
	return row.Find(departureWords...) != nil && row.Find(arrivalWords...) != nil
}

func hasNumber(cells []string) bool { return slices.ContainsFunc(cells, tabular.IsNumber) }

// mentioned reports whether another row has one of row i's cells in columns a and b.
func mentioned(rows []tabular.Row, i, a, b int) bool {
	x, y := rows[i].Cell(a), rows[i].Cell(b)
	for j, row := range rows {
		if p, q := row.Cell(a), row.Cell(b); j != i && p != "" && q != "" && (p == x || p == y || q == x || q == y) {
			return true
		}
	}
	return false
}

// usualWidth returns the commonest number of cells, leaving out lone ones.
func usualWidth(rows []tabular.Row) int {
	counts := map[int]int{}
	width := 2
	for _, row := range rows {
		if n := len(row.Cells); n > 1 {
			if counts[n]++; counts[n] > counts[width] {
				width = n
			}
		}
	}
	return width
}

// skipTitle drops the rows at the top that cannot be edges: lone cells,
// and a short row that names no node of any other.
func skipTitle(rows []tabular.Row) []tabular.Row {
	width := usualWidth(rows)
	for range min(len(rows)-1, maxTitle) {
		cells := rows[0].Cells
		if len(cells) > 1 && (len(cells) >= width || mentioned(rows, 0, 0, 1)) {
			break
		}
		rows = rows[1:]
	}
	return rows
}

var camelCase = lazy.Regexp(`([a-z])([A-Z])`)

// words splits a column's name, so that "from_id", "FromNodeId" and "Cost (km)" are understood.
func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(camelCase().ReplaceAllString(name, "$1 $2")), func(r rune) bool { return !unicode.IsLetter(r) })
}

func hasWord(name string, vocabulary []string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool { return slices.Contains(vocabulary, word) })
}

// named returns the columns that are called by one of the words or, failing
// those, have one in their name.
func named(header tabular.Row, vocabulary []string) []int {
	for _, word := range vocabulary {
		if columns := header.Find(word); columns != nil {
			return columns
		}
	}
	var columns []int
	for i, name := range header.Cells {
		if hasWord(name, vocabulary) {
			columns = append(columns, i)
		}
	}
	return columns
}

func (t *edgeTable) chooseColumns(options Options) (err error) {
	if options.OneWay != "" {
		if t.oneWay, err = t.column(options.OneWay); err != nil {
			return err
		}
	}
	unit := options.unitCosts() && t.header.Find("none") == nil
	if options.Cost != "" && !unit {
		if t.cost, err = t.column(options.Cost); err != nil {
			return err
		}
	} else if columns := t.header.Find(costWords...); len(columns) > 1 && !unit {
		return askCost("column", t.names(columns))
	} else if len(columns) == 1 && !unit {
		t.cost = columns[0]
	}
	if err := t.chooseEnds(options.Ends); err != nil {
		return err
	}
	if t.from == t.to || t.cost == t.from || t.cost == t.to {
		return errors.New("the two nodes and the cost need a column each")
	}
	if t.cost != noColumn || unit {
		return nil
	}
	return t.guessCost()
}

// column finds a column that the caller gave by name or number.
func (t *edgeTable) column(name string) (int, error) {
	name = strings.TrimSpace(name)
	switch columns := t.header.Find(name); {
	case len(columns) == 1:
		return columns[0], nil
	case len(columns) > 1:
		return 0, fmt.Errorf("%d columns are called %s; give the number of one", len(columns), tabular.Quote(name))
	}
	if n, err := strconv.Atoi(name); err == nil && 1 <= n && n <= t.width {
		return n - 1, nil
	}
	if t.header.Cells == nil {
		return 0, fmt.Errorf("there is no header to find column %s in; give its number, from 1 to %d", tabular.Quote(name), t.width)
	}
	return 0, fmt.Errorf("there is no column %s among %s%s", tabular.Quote(name), list(t.header.Cells), suggest.Hint(name, t.header.Cells))
}

// unused returns the columns that have no part yet, and a name if there is a header.
func (t *edgeTable) unused() []int {
	var columns []int
	for i := range t.width {
		if i != t.from && i != t.to && i != t.cost && i != t.oneWay && (t.header.Cells == nil || t.header.Cells[i] != "") {
			columns = append(columns, i)
		}
	}
	return columns
}

func (t *edgeTable) chooseEnds(given string) (err error) {
	if given != "" {
		from, to, ok := strings.Cut(given, ",")
		if !ok {
			return fmt.Errorf("ends must be two columns, as in ends=1,2, not %s", tabular.Quote(given))
		}
		if t.from, err = t.column(from); err == nil {
			t.to, err = t.column(to)
		}
		return err
	}
	from, to := named(t.header, fromWords), named(t.header, toWords)
	if len(from) == 0 || len(to) == 0 {
		from, to = t.numberedPairs()
	}
	unused := t.unused()
	switch {
	case len(from) == 1 && len(to) == 1:
		t.from, t.to = from[0], to[0]
	case len(unused) < 2:
		return fmt.Errorf("an edge needs two columns of nodes, but there are only %s", list(t.names(nil)))
	case len(from) == 0 && (len(unused) == 2 || t.header.Cells == nil || t.areNodes(unused)):
		// One word alone shows nothing: edges do lead from a target to its dependency.
		if t.from, t.to = unused[0], unused[1]; hasWord(t.header.Cell(t.from), arrivalWords) && hasWord(t.header.Cell(t.to), departureWords) {
			t.from, t.to = t.to, t.from
		}
	default:
		return fmt.Errorf("it is not clear which of %s are the nodes; call them from and to, or pass ends=NAME,NAME", list(t.names(unused)))
	}
	return nil
}

// numberedPairs finds columns such as station1 and station2, or "Node A" and "Node B".
func (t *edgeTable) numberedPairs() (from, to []int) {
	for i, name := range t.header.Cells {
		for _, pair := range [][2]string{{"1", "2"}, {"a", "b"}} {
			if stem, ok := strings.CutSuffix(strings.ToLower(name), pair[0]); ok {
				if other := t.header.Find(stem + pair[1]); len(other) == 1 {
					from, to = append(from, i), append(to, other[0])
				}
			}
		}
	}
	return from, to
}

// areNodes reports whether the first two columns look like the ends of edges:
// neither is called a label, and they hold the same sort of thing.
func (t *edgeTable) areNodes(columns []int) bool {
	a, b := columns[0], columns[1]
	if t.isLabel(a) != t.isLabel(b) {
		return false
	}
	if len(t.rows) == 1 || len(columns) == 3 && t.cost == noColumn && !t.isNumeric(a) && !t.isNumeric(b) {
		return true
	}
	seen := map[string]bool{}
	for _, row := range t.rows {
		seen[row.Cell(a)] = true
	}
	return slices.ContainsFunc(t.rows, func(row tabular.Row) bool { return seen[row.Cell(b)] })
}

func (t *edgeTable) isLabel(column int) bool { return isLabel(t.header.Cell(column)) }

func isLabel(name string) bool { return hasWord(name, labelWords) }

// isNumeric is generous, so that a column of costs with mistakes or units in it is
// reported and not passed over.
func (t *edgeTable) isNumeric(column int) bool {
	return slices.ContainsFunc(t.rows, func(row tabular.Row) bool { return looksNumeric(row.Cell(column)) })
}

func looksNumeric(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsDigit) && !unicode.IsLetter([]rune(cell)[0])
}

// guessCost takes the only column that could hold the costs, if there is one.
func (t *edgeTable) guessCost() error {
	unused := t.unused()
	if t.header.Cells == nil {
		if len(unused) > 1 {
			return fmt.Errorf("there are %d columns and no header; pass cost=N with the number of the column of costs (a decimal comma needs quotes)", t.width)
		}
		if len(unused) == 1 {
			t.cost = unused[0]
		}
		return nil
	}
	called := named(t.header, costWords)
	columns := slices.DeleteFunc(unused, func(i int) bool { return !t.isNumeric(i) && !slices.Contains(called, i) })
	switch {
	case len(called) == 1 && slices.Contains(columns, called[0]):
		t.cost = called[0]
	case len(columns) == 1 && !t.isLabel(columns[0]):
		t.cost = columns[0]
	case len(columns) > 0:
		return askCost("column", t.names(columns))
	}
	return nil
}

func askCost(kind string, names []string) error {
	return fmt.Errorf("it is not clear which %s has the costs; pass cost=NAME with one of %s, or cost=none to count edges", kind, list(names))
}

// names returns the names of some columns, or of all for nil.
func (t *edgeTable) names(columns []int) []string {
	var names []string
	for i := range t.width {
		if columns == nil || slices.Contains(columns, i) {
			names = append(names, cmp.Or(t.header.Cell(i), strconv.Itoa(i+1)))
		}
	}
	return names
}
