package graph

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/tabular"
)

func parseCSV(text string, options Options) (*Graph, error) {
	s, err := readTable(text, slices.Concat(fromWords, toWords, costWords)...)
	if err != nil {
		return nil, err
	}
	t, err := findTable(s.Rows, options)
	if err != nil {
		return nil, err
	}
	if kind := t.header.Find("type"); options.Direction == 0 && len(kind) == 1 { // as Gephi writes
		if i := slices.IndexFunc(t.rows, func(r tabular.Row) bool { return strings.EqualFold(r.Cell(kind[0]), "directed") }); i >= 0 {
			return nil, tabular.Errorf(t.rows[i].Line, "this edge is marked as directed; pass directed=true, or directed=false to go both ways")
		}
	}
	cost := func(tabular.Row) (float64, error) { return 1, nil }
	if t.cost != noColumn {
		if cost, err = numbers(s, t.rows, t.cost, "cost", options.Decimal); err != nil {
			return nil, err
		}
	}
	g := &Graph{ids: map[string]core.ID{}}
	var lines []int // where each node is first mentioned
	arcs := make([]arc, len(t.rows))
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
		if err := checkCost(c); err != nil {
			return nil, tabular.Errorf(row.Line, "%w", err)
		}
		arcs[i] = arc{g.add(from), g.add(to), c}
		for len(lines) < g.size {
			lines = append(lines, row.Line)
		}
	}
	if !options.Exact {
		if err := findSlip(g.names, lines); err != nil {
			return nil, err
		}
	}
	g.connect(arcs, options.Direction == Directed)
	return g, nil
}

// findSlip refuses two spellings of what is likely one name, which would split
// a node and silently change the answers. Short names such as a and A are
// taken to be meant.
func findSlip(names []string, lines []int) error {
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
