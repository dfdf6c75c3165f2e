package graphfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/tabular"
)

const maxMatrix = 4096 // rows

// A matrix is a square of cells, less any names along its top and left.
type matrix struct {
	rows     []tabular.Row
	names    []string // of the rows, or nil
	columns  []string // nil unless the top has names
	labelled bool     // both sides have names
	doubtful bool     // those names could as well be costs
}

// findMatrix looks for a square below any title or size.
func findMatrix(rows []tabular.Row) (matrix, bool) {
	if len(rows) > maxMatrix+maxTitle {
		return matrix{}, false
	}
	if size := strconv.Itoa(len(rows) - 1); len(rows) > 3 && slices.Equal(rows[0].Cells, []string{size, size}) {
		rows = rows[1:]
	}
	for range min(len(rows), maxTitle) {
		if m, ok := asMatrix(rows); ok {
			return m, true
		}
		if cells := rows[0].Cells; len(cells) > 1 && tabular.IsNumber(cells[0]) || len(cells) > 1 && len(cells) == len(rows[len(rows)-1].Cells) && hasNumber(cells) {
			break
		}
		rows = rows[1:]
	}
	return matrix{}, false
}

func asMatrix(rows []tabular.Row) (m matrix, ok bool) {
	top, body := rows[0].Cells, rows[1:]
	widest := func(rows []tabular.Row) (width int) {
		for _, row := range rows {
			width = max(width, len(row.Cells))
		}
		return width
	}
	cutNames := func(rows []tabular.Row) (m matrix) {
		for _, row := range rows {
			m.names, m.rows = append(m.names, row.Cells[0]), append(m.rows, tabular.Row{Line: row.Line, Cells: row.Cells[1:]})
		}
		return m
	}
	isValue := func(cell string) bool { return isNoEdge(cell) || tabular.IsNumber(cell) }
	values := func(cells []string) bool {
		return !slices.ContainsFunc(cells, func(cell string) bool { return !isValue(cell) })
	}
	// A symmetric matrix has the same cells along its top and its left, as names would be.
	// The sign of one is that the corner is like the rest of a diagonal with no edges.
	bare := isNoEdge(top[0]) && values(top)
	for i, row := range rows {
		bare = bare && row.Cell(i) == top[0]
	}
	// The corner is empty or a word, or is missing where spaces divide the cells.
	if n := len(body); n > 0 && (len(top) == n && widest(body) > n || len(top) == n+1 && !tabular.IsNumber(top[0])) {
		m = cutNames(body)
		m.columns, m.labelled = top[len(top)-n:], true
		m.doubtful = bare && (top[0] != "" || !countsUp(m.columns))
		if slices.Equal(slices.Sorted(slices.Values(m.names)), slices.Sorted(slices.Values(m.columns))) && (!bare || mayNumberNodes(top[0], m.columns)) {
			return m, true
		}
	}
	switch width := widest(rows); {
	case width == len(rows) && values(top) && len(top) > min(1, width-1):
		return matrix{rows: rows}, true
	case width == len(body) && len(top) == width && allDiffer(top) && (!values(top) || countsUp(top)):
		return matrix{rows: body, names: top}, true
	case width == len(rows)+1 && len(top) > 1 && values(top[1:]) && !tabular.IsNumber(top[0]):
		return cutNames(rows), true
	}
	return matrix{}, false
}

// mayNumberNodes reports whether values could be a corner and the numbers of nodes,
// which either rise or are 1 to N in some order.
func mayNumberNodes(corner string, cells []string) bool {
	var numbers []int
	for _, cell := range cells {
		n, err := strconv.Atoi(cell)
		if err != nil {
			return false
		}
		numbers = append(numbers, n)
	}
	return strings.Contains("-–—.xX", corner) && allDiffer(cells) && (slices.IsSorted(numbers) || slices.Max(numbers) <= len(numbers))
}

func allDiffer(cells []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(cells)))) == len(cells)
}

// countsUp reports whether cells begin and end as the numbers from 0 or from 1 do.
func countsUp(cells []string) bool {
	n := len(cells)
	return cells[0] == "0" && cells[n-1] == strconv.Itoa(n-1) || cells[0] == "1" && cells[n-1] == strconv.Itoa(n)
}

func isNoEdge(cell string) bool {
	return len(cell) < 9 && slices.Contains([]string{"", "-", "–", "—", ".", "x", "inf", "infinity", "∞", "nan", "na", "none", "null"}, strings.ToLower(cell))
}

// A matrix as Python, NumPy or MATLAB writes one.
var (
	bracketed = lazy.Regexp(`(?s)^\s*(?:\w+ *= *)?(?:[\w.]+\()?(\[.*\])[\s);]*$`)
	rowEnd    = lazy.Regexp(`\][ ,]*\[|;`)
)

func parseMatrix(text string, options Options) (*Graph, error) {
	if err := options.noColumns("an adjacency matrix"); err != nil {
		return nil, err
	}
	if list := bracketed().FindStringSubmatch(text); list != nil {
		text = strings.NewReplacer("[", "", "]", "").Replace(rowEnd().ReplaceAllString(list[1], "\n"))
	}
	s, err := readTable(text, options.Skip)
	if err != nil {
		return nil, err
	}
	for i, row := range s.Rows {
		if bits := row.Cells[0]; len(row.Cells) == 1 && len(bits) > 1 && len(bits) >= len(s.Rows)-1 && len(bits) <= len(s.Rows) && strings.Trim(bits, "01") == "" {
			s.Rows[i].Cells = strings.Split(bits, "")
		}
	}
	m, ok := findMatrix(s.Rows)
	if last := s.Rows[len(s.Rows)-1]; len(m.rows) > maxMatrix || len(s.Rows) > maxMatrix+maxTitle {
		return nil, tabular.Errorf(last.Line, "an adjacency matrix can have at most %d rows; list its edges instead", maxMatrix)
	} else if !ok || len(m.rows) == 1 && len(s.Rows) > 2 {
		return nil, tabular.Errorf(s.Rows[0].Line, "an adjacency matrix is square, with the same names along the top and the left if it has both, but this has %s, the last with %s",
			tabular.Plural(len(s.Rows), "row"), tabular.Plural(len(last.Cells), "cell"))
	}
	g := &Graph{format: "an adjacency matrix", costs: "0 is no edge"}
	for i, row := range m.rows {
		name := strconv.Itoa(i)
		if m.names != nil {
			name = m.names[i]
		}
		if g.Add(name); g.size == i || name == "" {
			return nil, tabular.Errorf(row.Line, "each node needs a name of its own, but this one is called %s", tabular.Quote(name))
		}
	}
	if m.doubtful {
		g.hint = "the first row and column are read as the names of nodes; write 0 in the corner if they are costs, or a word such as node to confirm"
		g.warn("%s", g.hint)
	}
	arcs, err := m.arcs(g, s, options)
	if err != nil {
		return nil, err
	}
	up := slices.ContainsFunc(arcs, func(a Arc) bool { return a.From < a.To })
	down := slices.ContainsFunc(arcs, func(a Arc) bool { return a.From > a.To })
	if up != down && options.Direction == 0 {
		g.warn("half of the matrix is empty, so every edge is one-way; pass directed=false to go both ways, or directed=true to confirm")
	}
	g.setMatrixArcs(arcs, options)
	return g, nil
}

func (m matrix) arcs(g *Graph, s *table, options Options) ([]Arc, error) {
	// One decimal mark serves every column.
	var marked []tabular.Row
	for _, row := range m.rows {
		for j, cell := range row.Cells {
			if strings.ContainsAny(cell, ".,") && len(marked) < 1<<16 {
				marked = append(marked, tabular.Row{Cells: row.Cells[j : j+1]})
			}
		}
	}
	number, err := numbers(s.Table, marked, 0, "cost", options.Decimal)
	if err != nil {
		return nil, err
	}
	var arcs []Arc
	var greatest tabular.Greatest
	zero, infinite := 0, false // the first line with a 0 off the diagonal, and whether any cell is inf
	complete := true           // every cell off the diagonal is an edge
	ends := make([]int32, g.size)
	for j := range ends {
		if ends[j] = int32(j); m.columns != nil {
			ends[j] = g.ids[m.columns[j]]
		}
	}
	for i, row := range m.rows {
		if err := tooWide(row, g.size); err != nil {
			return nil, err
		}
		if len(row.Cells) < g.size && s.Delimiter == ' ' {
			return nil, tabular.Errorf(row.Line, "this row has %s, but the matrix has %d columns; write 0 where there is no edge", tabular.Plural(len(row.Cells), "value"), g.size)
		}
		for j, cell := range row.Cells {
			diagonal := ends[j] == int32(i)
			if zero == 0 && (cell == "0" || cell == "0.0") && !diagonal {
				zero = row.Line
			}
			if cell == "0" || isNoEdge(cell) {
				infinite = infinite || cell == "∞" || strings.EqualFold(cell, "inf")
				complete = complete && diagonal
				continue
			}
			cost, err := number(tabular.Row{Line: row.Line, Cells: row.Cells[j : j+1]})
			if err != nil {
				return nil, err
			}
			if err := CheckCost(cost); err != nil {
				return nil, tabular.Errorf(row.Line, "%w; write 0 where there is no edge", err)
			}
			if cost > 0 {
				arcs = append(arcs, Arc{int32(i), ends[j], cost})
			}
			if !diagonal { // no route is the better for a loop
				greatest.Add(cost)
				complete = complete && cost > 0
			}
		}
	}
	if zero > 0 && infinite {
		g.warn("line %d has a 0 off the diagonal, which means no edge, as inf does; for an edge that costs 0, list the edges instead", zero)
	}
	if sentinel := greatest.Sentinel(); sentinel != "" && complete && !infinite && !options.Exact {
		g.warn("%s is read as the cost of an edge; write 0 or inf if it means that there is none, or pass exact=true to confirm", sentinel)
	}
	return arcs, nil
}

// setMatrixArcs makes a symmetric matrix an undirected graph, with each edge once.
func (g *Graph) setMatrixArcs(arcs []Arc, options Options) {
	slices.SortFunc(arcs, byEnds)
	symmetric := options.Direction != Directed && !slices.ContainsFunc(arcs, func(a Arc) bool {
		i, ok := slices.BinarySearchFunc(arcs, a.reversed(), byEnds)
		return !ok || arcs[i].Cost != a.Cost
	})
	if symmetric {
		arcs = slices.DeleteFunc(arcs, func(a Arc) bool { return a.From > a.To })
	}
	g.setNumberedArcs(arcs, !symmetric && options.Direction != Undirected, options.unitCosts())
}
