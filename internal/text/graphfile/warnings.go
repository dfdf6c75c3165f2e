package graphfile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/tabular"
)

// This file finds the signs that a list of edges was meant in another way.

// usualCostWords name what people minimise, and unitWords may stand beside them.
var (
	usualCostWords = strings.Fields(`cost costs weight weights w wt distance distances dist length len time duration price fare
		km kms kilometres kilometers mi miles metres meters minutes mins min seconds secs sec hours hrs ms latency delay
		kosten gewicht länge entfernung distanz dauer zeit minuten coût poids durée distancia distanza distância coste costo custo peso
		距离 距離 权重 расстояние вес`)
	unitWords = strings.Fields("in of per edge arc link road route trip travel driving walking total m s h ft usd eur gbp")
)

// A speed or a rate, such as "km/h" or "cost per km", is made of usual words too.
var rate = lazy.Regexp(`(?i)\b(km|mi|miles|m) ?[/_] ?[hs]\b|(per.|cost ?/ ?)(km|mi|m\b)`)

func isUsualCost(name string) bool {
	usual := false
	for _, word := range words(name) {
		if slices.Contains(usualCostWords, word) {
			usual = true
		} else if !slices.Contains(unitWords, word) {
			return false
		}
	}
	return usual && !rate().MatchString(name)
}

func (g *Graph) warnOfCosts(t *edgeTable) {
	if t.cost == noColumn {
		return
	}
	other := "pass cost=none to count edges"
	for _, column := range t.unused() {
		if name := t.header.Cell(column); isUsualCost(name) && t.isNumeric(column) {
			other = fmt.Sprintf("pass cost=%s to take %s, cost=none to count edges", parameter(name, column), t.describe(column))
			break
		}
	}
	name := t.header.Cell(t.cost)
	switch {
	case marksDirection(name):
		g.warn("the costs come from %s; %s, or oneway=%s to take it for the directions", t.describe(t.cost), other, parameter(name, t.cost))
	case name != "" && !isUsualCost(name):
		g.warn("the costs come from %s; %s, or cost=%s to confirm", t.describe(t.cost), other, parameter(name, t.cost))
	case !slices.ContainsFunc(t.rows, func(row tabular.Row) bool { return !isTimestamp(row.Cell(t.cost)) }):
		g.warn("the costs come from %s, which looks like Unix times; %s, or cost=%d to confirm", t.describe(t.cost), other, t.cost+1)
	}
}

// isTimestamp accepts the seconds or milliseconds of the years 1990 to 2039.
func isTimestamp(cell string) bool {
	n, err := strconv.ParseInt(cell, 10, 64)
	return err == nil && (63e7 < n && n < 22e8 || 63e10 < n && n < 22e11) && n%1e6 != 0
}

// parameter returns a way to type a column: its name if that is a plain word.
func parameter(name string, column int) string {
	if name == "" || len(name) > 40 || strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789_-") != "" {
		return strconv.Itoa(column + 1)
	}
	return name
}

// warnOfEnds looks for signs that the nodes were meant to come from other cells.
func (g *Graph) warnOfEnds(t *edgeTable) {
	if t.header.Cells == nil {
		if first := t.rows[0]; !hasNumber(first.Cells) && namesEnds(first) && mentioned(t.rows, 0, t.from, t.to) {
			g.warn("line %d is read as an edge, but looks like a header; pass skip=%[1]d to leave it out, or ends=%d,%d to confirm", first.Line, t.from+1, t.to+1)
		}
		return
	}
	ends := func(a, b int) string { return parameter(t.header.Cell(a), a) + "," + parameter(t.header.Cell(b), b) }
	if a, b, ok := t.otherEnds(); ok {
		g.warn("the nodes come from %s and %s; pass ends=%s if those are the nodes, or ends=%s to confirm", t.describe(t.from), t.describe(t.to), ends(a, b), ends(t.from, t.to))
	} else if g.Directed && t.to < t.from && hasWord(t.header.Cell(t.to), []string{"head"}) {
		// An arrow runs from its tail, but a triple of a knowledge graph from its head.
		g.warn("edges run from %s to %s; pass ends=%s to reverse them, or ends=%s to confirm", t.describe(t.from), t.describe(t.to), ends(t.to, t.from), ends(t.from, t.to))
	}
}

// otherEnds finds two more columns that look like nodes, where the chosen ones have
// names that could also head times, such as start and end, or valid_from and valid_to.
func (t *edgeTable) otherEnds() (a, b int, ok bool) {
	unused := t.unused()
	if len(unused) < 2 || isCalled(t.header.Cell(t.from), []string{"from", "source", "src", "origin"}) {
		return 0, 0, false
	}
	if u, v := t.header.Find("u"), t.header.Find("v"); u != nil && v != nil && slices.Contains(unused, u[0]) && slices.Contains(unused, v[0]) {
		return u[0], v[0], true
	}
	a, b = unused[0], unused[1]
	return a, b, b < min(t.from, t.to) && !t.isLabel(a) && t.areNodes(unused[:2])
}

// warnOfDirection is for a list that is undirected only because nothing says otherwise.
func (g *Graph) warnOfDirection(t *edgeTable, arcs []Arc) {
	for column := range t.width {
		name := t.header.Cell(column)
		if t.cost != noColumn && column != t.cost && isCalled(name, reverseCostNames) &&
			slices.ContainsFunc(t.rows, func(row tabular.Row) bool { return row.Cell(column) != row.Cell(t.cost) }) {
			g.warn("every edge costs the same both ways, and %s is ignored; give each direction a row and pass directed=true, or pass directed=false to confirm", t.describe(column))
			return
		}
		marks := marksDirection(name)
		if column != t.cost && column != t.from && column != t.to && slices.ContainsFunc(t.rows, func(row tabular.Row) bool {
			if !marks {
				return saysOneWay(row.Cell(column))
			}
			way, err := markedDirection(name, row.Cell(column), unstated)
			return way >= Directed || err != nil && !isCalled(name, []string{"dir", "direction"}) // which may be "north"
		}) {
			g.warn("every edge goes both ways, though %s marks some as one-way; pass oneway=%s to obey it, or directed=false to confirm", t.describe(column), parameter(name, column))
			return
		}
	}
	if t.cost != noColumn {
		g.warnOfOpposites(arcs)
	}
}

// As pgRouting and the like call the cost of going back along an edge.
var reverseCostNames = []string{"reversecost", "rcost", "costreverse", "costback", "backwardcost", "reverseweight"}

// The word, but not as in "directed by", "not directed", "directed: no" or after "undirected".
var (
	mentionsDirected = lazy.Regexp(`(?i)\b(directed|(multi)?digraph|one[- ]way)\b`)
	deniesDirected   = lazy.Regexp(`(?i)directed (by|at|to)|\b(not?|non)\W+(directed|one)|undirected.*(directed|digraph|one[- ]way)|directed\W+(false|no|0)\b`)
)

// warnOfComments is for a comment or title that mentions a direction, but is not
// taken to set it. It reports whether it warned.
func (g *Graph) warnOfComments(comments []comment) bool {
	for _, c := range comments {
		if mentionsDirected().MatchString(c.text) && !deniesDirected().MatchString(c.text) {
			g.warn("every edge goes both ways, though line %d says that the graph is directed; pass directed=true, or directed=false to confirm", c.line)
			return true
		}
	}
	return false
}

// warnOfOpposites looks for a pair of nodes with one cost there and another back.
// In a list that has parallel edges anyway, that is no sign.
func (g *Graph) warnOfOpposites(arcs []Arc) {
	ends := func(a Arc) uint64 { return uint64(a.From)<<32 | uint64(a.To) }
	costs := make(map[uint64]float64, len(arcs))
	for i, a := range arcs {
		if costs[ends(a)] = a.Cost; len(costs) == i {
			return
		}
	}
	for _, a := range arcs {
		if back, ok := costs[ends(a.reversed())]; ok && back != a.Cost {
			g.warn("every edge goes both ways, though %s to %s costs %v and the way back %v; pass directed=true, or directed=false to confirm",
				tabular.Quote(g.Name(a.From)), tabular.Quote(g.Name(a.To)), a.Cost, back)
			return
		}
	}
}

// warnOfTitle looks at the rows above the edges for one that should have counted.
func (g *Graph) warnOfTitle(title []tabular.Row, t *edgeTable) {
	for _, row := range title {
		cells := row.Cells
		if len(cells) == 1 {
			cells = strings.FieldsFunc(cells[0], isSeparator)
		}
		isNode := func(column int) bool { return g.has(tabular.Row{Cells: cells}.Cell(column)) }
		if len(cells) >= t.width && len(cells) <= t.width+1 && (isNode(t.from) || isNode(t.to)) && (t.cost == noColumn || tabular.IsNumber(cells[t.cost])) {
			g.warn("line %d was skipped as a title, but looks like an edge; write it like the others and below any header, or pass skip=%[1]d to confirm", row.Line)
			return
		}
	}
}

// warnOfInvisibles looks for two names that differ only in what cannot be seen, such as
// a zero-width space. Those are not dropped, since in some scripts they are spelling.
func (g *Graph) warnOfInvisibles() {
	seen := map[string]string{}
	for _, name := range g.names {
		visible := strings.TrimSpace(strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
				return -1
			}
			return r
		}, name))
		if visible == name {
			continue
		}
		if other, ok := seen[visible]; ok || g.has(visible) {
			g.warn("%s is nearly %s, but for a character that cannot be seen; delete that, or pass exact=true if they are two nodes", tabular.Quote(name), tabular.Quote(cmp.Or(other, visible)))
			return
		}
		seen[visible] = name
	}
}

var trailingComment = lazy.Regexp(`[ \t](#|%|//) +\pL`)

// warnOfCommentedRows looks for a node called #a beside one called a, or for one
// called "a # note".
func (g *Graph) warnOfCommentedRows(lines []int) {
	for id, name := range g.names {
		if (name[0] == '#' || name[0] == '%') && g.has(name[1:]) {
			g.warn("line %d is read as an edge of the node %s; put a space after %c to make it a comment, or pass exact=true to confirm", lines[id], tabular.Quote(name), name[0])
			return
		}
		if strings.ContainsAny(name, "#%/") && trailingComment().MatchString(name) {
			g.warn("line %d has a node %s; give a comment a line of its own, or pass exact=true to confirm", lines[id], tabular.Quote(name))
			return
		}
	}
}

// warnOfNodesInComments looks for a comment that begins with a node, such as "# 4 Dock".
func (g *Graph) warnOfNodesInComments(s *table) {
	for _, c := range s.comments {
		if first, _, divided := strings.Cut(c.text, string(s.Delimiter)); divided && g.has(strings.TrimSpace(first)) {
			g.warn("line %d is skipped as a comment, but begins with the node %s; put that in quotes, or pass exact=true to confirm", c.line, tabular.Quote(first))
			return
		}
	}
}

// warnOfNeighbourLists looks for a cell that lists several nodes, as in "a -> b,c". If edges
// begin at names like that, as they may at "3,4", then they are meant.
func (g *Graph) warnOfNeighbourLists(t *edgeTable, arcs []Arc, lines []int) {
	const advice = "give each edge a row of its own, or pass exact=true to confirm"
	// Where the rows were divided at such commas, the arrow is left in a name.
	if first := g.names[0]; t.header.Cells == nil && (strings.Contains(first, "->") || strings.Contains(first, " -- ")) {
		g.warn("line %d has a node %s; %s", lines[0], tabular.Quote(first), advice)
		g.hint = g.Warnings[len(g.Warnings)-1]
		return
	}
	for _, separator := range []string{",", ";", "|", "/", " "} {
		id := slices.IndexFunc(g.names, func(name string) bool { return g.listsNodes(name, separator) })
		if id >= 0 && !slices.ContainsFunc(arcs, func(a Arc) bool { return strings.Contains(g.names[a.From], separator) }) {
			g.warn("line %d has a node %s, which looks like a list of neighbours; %s", lines[id], tabular.Quote(g.names[id]), advice)
			return
		}
	}
}

// listsNodes reports whether the parts of a name are nodes. One is enough, unless the name
// is written like that of a place, such as "Paris, Texas" or "Biel/Bienne".
func (g *Graph) listsNodes(name, separator string) bool {
	if !strings.Contains(name, separator) {
		return false
	}
	some, all := false, true
	for part := range strings.SplitSeq(name, separator) {
		known := g.has(strings.Trim(part, " []{}'"))
		some, all = some || known, all && known
	}
	return all || some && !strings.ContainsAny(name, " /")
}

// countsWarning returns a warning if the first row gives the numbers of nodes and
// edges, as in programming contests. If the row cannot be an edge it is dropped.
func (s *table) countsWarning() string {
	if countsGraphs(s.Rows) {
		return fmt.Sprintf("the rows are read as one graph, but line %d seems to count several; give each a file of its own, or pass ends=1,2 to confirm", s.Rows[0].Line)
	}
	top := 0 // the counts may be below a title, or below a 1 that counts the graphs
	if cells := s.Rows[0].Cells; len(s.Rows) > 1 && len(cells) == 1 && (cells[0] == "1" || !isCount(cells[0])) {
		top = 1
	}
	first, rest := s.Rows[top], s.Rows[top+1:]
	if len(rest) == 0 || len(first.Cells) < 2 || len(first.Cells) > 4 || slices.ContainsFunc(first.Cells, func(cell string) bool { return !isCount(cell) }) {
		return ""
	}
	short := len(first.Cells) < usualWidth(rest)
	counts, all := first.Cells, strconv.Itoa(len(rest))
	switch {
	case short && slices.Contains(counts, all):
		s.Rows = slices.Delete(s.Rows, top, top+1)
	case short && mentioned(s.Rows, top, 0, 1):
		return fmt.Sprintf("if line %d holds counts, pass skip=%[1]d", first.Line)
	case short:
	case (counts[1] == all || first.Cell(2) == all && counts[0] == counts[1]) && unusedNodes(counts[0], rest) >= 0, // or "rows columns entries"
		counts[0] == all && unusedNodes(counts[1], rest) == 0: // the rarer order needs more evidence
		return fmt.Sprintf("line %d is read as an edge, but looks like the counts of nodes and edges; pass skip=%[1]d to leave it out, or ends=1,2 to confirm", first.Line)
	case len(counts) == 2 && len(rest) > 2 && counts[1] == strconv.Itoa(len(rest)-1) && unusedNodes(counts[0], rest) == 0:
		return fmt.Sprintf("lines %d and %d are read as edges, but look like the counts of nodes and edges, and a start and a goal; delete them, or pass ends=1,2 to confirm",
			first.Line, rest[len(rest)-1].Line)
	}
	return ""
}

// countsGraphs reports whether a lone number is followed by that many graphs, two or
// more, each below its counts of nodes and edges.
func countsGraphs(rows []tabular.Row) bool {
	graphs, _ := strconv.Atoi(rows[0].Cell(0))
	if len(rows[0].Cells) != 1 || graphs < 2 {
		return false
	}
	for rows = rows[1:]; len(rows) > 0; graphs-- {
		edges, err := strconv.Atoi(rows[0].Cell(1))
		if err != nil || edges < 0 || edges >= len(rows) || unusedNodes(rows[0].Cell(0), rows[1:1+edges]) < 0 {
			return false
		}
		rows = rows[1+edges:]
	}
	return graphs == 0
}

// unusedNodes returns how many of some number of nodes, counted from 0 or from 1, the
// rows leave out. It is negative if they have any other.
func unusedNodes(count string, rows []tabular.Row) int {
	nodes, _ := strconv.Atoi(count)
	seen := map[string]bool{}
	for _, row := range rows {
		for _, name := range []string{row.Cell(0), row.Cell(1)} {
			seen[name] = true
			if n, _ := strconv.Atoi(name); n > nodes || len(seen) > nodes || seen["0"] && seen[count] {
				return -1
			}
		}
	}
	return nodes - len(seen)
}

// matrixWarning returns a warning if the rows are square, with the same names
// along two sides, nothing on the diagonal, only 0s and 1s, or symmetry
// about a diagonal of one value.
func matrixWarning(rows []tabular.Row) string {
	m, ok := findMatrix(rows)
	if !ok || len(m.rows) < 2 {
		return ""
	}
	zeroDiagonal, binary, symmetric := true, len(m.rows) > 2, len(m.rows) > 2
	for i, row := range m.rows {
		for j, cell := range row.Cells {
			x, err := strconv.ParseFloat(cell, 64)
			if !isNoEdge(cell) && !tabular.IsNumber(cell) {
				return ""
			}
			zero := isNoEdge(cell) || err == nil && x == 0
			zeroDiagonal, binary = zeroDiagonal && (i != j || zero), binary && (zero || x == 1)
			symmetric = symmetric && j < len(m.rows) && m.rows[j].Cell(i) == cell && row.Cell(i) == m.rows[0].Cell(0)
		}
	}
	if !zeroDiagonal && !binary && !symmetric && !m.labelled && (len(m.rows) < 4 || m.names != nil) {
		return ""
	}
	return "the rows are read as edges, but look like an adjacency matrix; pass matrix=true to read one, or ends=1,2 to confirm"
}

// isAdjacencyList reports whether rows of three numbers seem to be nodes, each with two
// neighbours: every node begins one row, and the rest of that is two other nodes. A ring
// with small costs can be like that too, but then only the costs repeat.
func isAdjacencyList(rows []tabular.Row) bool {
	columns := [3]map[string]bool{{}, {}, {}}
	for _, row := range rows {
		c := row.Cells
		if len(c) != 3 || !isCount(c[0]) || columns[0][c[0]] || c[0] == c[1] || c[0] == c[2] || c[1] == c[2] {
			return false
		}
		for i, cell := range c {
			columns[i][cell] = true
		}
	}
	if slices.ContainsFunc(rows, func(row tabular.Row) bool { return !columns[0][row.Cells[1]] || !columns[0][row.Cells[2]] }) {
		return false
	}
	return len(columns[1]) < len(rows) || len(columns[2]) == len(rows) && len(rows) > 3
}
