package graphfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sextant/sextant/internal/text/tabular"
)

// parseEdgeList reads a table with a row for each edge.
func parseEdgeList(text string, options Options) (*Graph, error) {
	s, err := readTable(text, options.Skip, slices.Concat(fromWords, toWords, costWords)...)
	if err != nil {
		return nil, err
	}
	var warning string
	if options.Ends == "" {
		warning = cmp.Or(matrixWarning(s.Rows), s.countsWarning())
		if warning == "" && options.Cost != "3" && isAdjacencyList(s.Rows) && !s.explainsColumns(options) {
			warning = "each row is read as one edge, but the rows look like an adjacency list, which is not read; " +
				"give each edge a row of its own, or pass ends=1,2 to confirm"
		}
	}
	g, err := readEdges(s, options)
	switch {
	case err != nil && warning != "":
		return nil, fmt.Errorf("%w; %s", err, warning)
	case err == nil && warning != "":
		g.hint, g.Warnings = warning, []string{warning} // any other warning follows from this one
	}
	return g, err
}

func readEdges(s *table, options Options) (*Graph, error) {
	s.dropIndex()
	stated, err := readPreamble(s, options)
	if err != nil {
		return nil, err
	}
	options.Cost = cmp.Or(options.Cost, stated.cost)
	t, err := findEdgeTable(s, options)
	if err != nil {
		return nil, err
	}
	g := &Graph{format: stated.format, costs: everyEdgeCostsOne}
	cost := func(tabular.Row) (float64, error) { return 1, nil }
	if t.cost != noColumn {
		if cost, err = numbers(s.Table, t.rows, t.cost, "cost", options.Decimal); err != nil {
			return nil, err
		}
		g.costs = "costs from " + t.describe(t.cost)
	}
	marks := t.marks(options)
	var lines []int // where each node is first mentioned
	arcs, directions := make([]Arc, len(t.rows)), make([]Direction, len(t.rows))
	for i, row := range t.rows {
		from, to := row.Cell(t.from), row.Cell(t.to)
		if from == "" || to == "" {
			return nil, tabular.Errorf(row.Line, "an edge needs two nodes, in columns %d and %d, but this row has %s", t.from+1, t.to+1, list(row.Cells))
		}
		if err := tooWide(row, t.width); err != nil {
			return nil, err
		}
		c, err := cost(row)
		if err != nil && options.Cost == "" && t.header.Cells == nil && !t.isNumeric(t.cost) {
			return nil, fmt.Errorf("%w; each row is one edge, so pass cost=none if it has no cost, or name its columns as in ends=1,3 cost=2", err)
		} else if err != nil && i == 0 && t.header.Cells == nil && len(row.Cells) == t.width && !hasNumber(row.Cells) {
			return nil, fmt.Errorf("%w; if this line is a header, pass skip=%d", err, row.Line)
		} else if err != nil {
			return nil, err
		}
		if err := CheckCost(c); err != nil {
			return nil, tabular.Errorf(row.Line, "%w; if %s holds no costs, pass cost=none", err, t.describe(t.cost))
		}
		if directions[i], err = markedDirection(t.header.Cell(marks), row.Cell(marks), stated.way); err != nil {
			return nil, tabular.Errorf(row.Line, "%w", err)
		}
		if stated.bipartite {
			from, to = "L"+from, "R"+to
		}
		arcs[i] = Arc{g.Add(from), g.Add(to), c}
		for len(lines) < g.size {
			lines = append(lines, row.Line)
		}
	}
	if !options.Exact {
		if err := g.checkNearDuplicates(lines); err != nil {
			return nil, err
		}
		g.warnOfInvisibles()
		g.warnOfCommentedRows(lines)
		g.warnOfNodesInComments(s)
		g.warnOfNeighbourLists(t, arcs, lines)
	}
	title := slices.DeleteFunc(slices.Clone(s.Rows[:len(s.Rows)-len(t.rows)]), func(row tabular.Row) bool { return row.Line == t.header.Line })
	g.warnOfTitle(title, t)
	for _, row := range title {
		s.comments = append(s.comments, comment{row.Line, strings.Join(row.Cells, " ")})
	}
	if options.Cost == "" {
		g.warnOfCosts(t)
		if stated.listed && !slices.ContainsFunc(t.rows, func(row tabular.Row) bool { return !isCount(row.Cell(1)) || !isCount(row.Cell(2)) }) {
			g.warn("the last number of each row is read as a cost, but could be a second neighbour; give each edge a row of its own, or pass cost=3 to confirm")
		}
	}
	if options.Direction == 0 && marks == noColumn && stated.way == unstated && !g.warnOfComments(s.comments) {
		g.warnOfDirection(t, arcs)
	}
	g.setArcs(arcs, directions, options)
	if options.Ends == "" {
		g.warnOfEnds(t)
	}
	return g, nil
}

// marks returns the column that gives each edge's direction, if one is to be obeyed.
func (t *edgeTable) marks(options Options) int {
	if t.oneWay != noColumn {
		return t.oneWay
	}
	// Gephi's column Type says Directed or Undirected.
	if kind := t.header.Find("type"); options.Direction == 0 && len(kind) == 1 && slices.ContainsFunc(t.rows, func(row tabular.Row) bool {
		return strings.EqualFold(row.Cell(kind[0]), "directed") || strings.EqualFold(row.Cell(kind[0]), "undirected")
	}) {
		return kind[0]
	}
	return noColumn
}

func (t *edgeTable) describe(column int) string {
	if name := t.header.Cell(column); name != "" {
		return "column " + tabular.Quote(name)
	}
	return fmt.Sprint("column ", column+1)
}

// checkNearDuplicates refuses two spellings of what is likely one name, which would
// split a node and silently change the answers. Short names, and numbers such as 7,
// 07 and 7.0, may well be meant, so they get only a warning; a and A get none.
func (g *Graph) checkNearDuplicates(lines []int) error {
	const shortestRefused = 4
	var warning error
	duplicate := func(id, other int32) error {
		return tabular.Errorf(lines[id], "%s is nearly %s of line %d; spell them alike, or pass exact=true if they are two nodes",
			tabular.Quote(g.names[id]), tabular.Quote(g.names[other]), lines[other])
	}
	seen := make(map[string]int32, g.size)
	for id, name := range g.names {
		plain := strings.TrimSuffix(name, ".0")
		if len(plain) > 1 && plain[0] == '0' && strings.Trim(name, "01") != "" && isCount(plain) { // 001 and 1 may be strings of bits
			plain = strings.TrimLeft(plain, "0")
		}
		if plain != name && warning == nil && g.has(plain) {
			warning = duplicate(int32(id), g.ids[plain])
		}
		if utf8.RuneCountInString(name) == 1 {
			continue
		}
		key := foldName(name)
		switch other, ok := seen[key]; {
		case !ok:
			seen[key] = int32(id)
		case min(utf8.RuneCountInString(name), utf8.RuneCountInString(g.names[other])) >= shortestRefused:
			return duplicate(int32(id), other)
		case warning == nil:
			warning = duplicate(int32(id), other)
		}
	}
	if warning != nil {
		g.warn("%v", warning)
	}
	return nil
}

// foldName drops what is easily typed in two ways: letter case, full-width forms,
// doubled spaces and a final point.
func foldName(name string) string {
	return strings.ReplaceAll(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case '！' <= r && r <= '～':
			r += '!' - '！'
		}
		return unicode.ToLower(r)
	}, strings.TrimSuffix(name, ".")), "  ", " ")
}
