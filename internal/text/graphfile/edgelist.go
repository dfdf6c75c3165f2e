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
	g := &Graph{}
	g.format, g.costs = stated.format, everyEdgeCostsOne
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
		if err != nil {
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
		if err := checkNearDuplicates(g.names, lines); err != nil {
			return nil, err
		}
		g.warnOfCommentedRows(lines)
	}
	g.warnOfTitle(s.Rows[:len(s.Rows)-len(t.rows)], t, options)
	if options.Cost == "" {
		g.warnOfCosts(t)
	}
	if options.Direction == 0 && marks == noColumn && stated.way == unstated {
		g.warnOfDirection(t, arcs)
	}
	g.setArcs(arcs, directions, options)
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

// checkNearDuplicates refuses two spellings of what is likely one name, which would split
// a node and silently change the answers. Short names such as a and A are
// taken to be meant.
func checkNearDuplicates(names []string, lines []int) error {
	const shortest = 4
	seen := make(map[string]int, len(names))
	for id, name := range names {
		if utf8.RuneCountInString(name) < shortest {
			continue
		}
		key := strings.Map(func(r rune) rune {
			switch {
			case unicode.IsSpace(r):
				return ' '
			case '！' <= r && r <= '～':
				r += '!' - '！'
			}
			return unicode.ToLower(r)
		}, strings.TrimSuffix(name, "."))
		key = strings.ReplaceAll(key, "  ", " ")
		if other, ok := seen[key]; ok {
			return tabular.Errorf(lines[id], "%s is nearly %s of line %d; spell them alike, or pass exact=true if they are two nodes",
				tabular.Quote(name), tabular.Quote(names[other]), lines[other])
		}
		seen[key] = id
	}
	return nil
}
