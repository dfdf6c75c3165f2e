package graphfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/tabular"
)

// A preamble is what a list of edges states about itself.
type preamble struct {
	format    string
	way       Direction
	cost      string // as in Options
	bipartite bool   // each of the two columns numbers its nodes from 1
	listed    bool   // the rows are like "a -> b, 3"
}

var (
	// KONECT's first line gives the kind of network, and the meaning of column 3.
	konectLine = lazy.Regexp(`(?i)^% *(sym|asym|bip)[\s,;]+(\w+)[\s,;]*$`)
	// A comment that gives the direction and says nothing else, but for what SNAP adds:
	// "Directed graph (each unordered pair of nodes is saved once): x.txt".
	directionLine = lazy.Regexp(`(?i)^[#%/\s]*(?:(?:this is )?an? |(?:th(?:is|e) )?graph is |(?:graph )?type: *)?` +
		`(?:(?:un)?weighted,? )?(un)?directed(?:,? (?:un)?weighted)?(?: (?:multi)?graph| network| edge ?list)?` +
		`(?: \(each unordered pair.*|: *\S+\.\w+|\s*[:=]\s*(?:(false|no|0)|true|yes|1))?[\s.,;#]*$`)
)

// declaredDirection returns the direction that a comment plainly declares, if it does.
func declaredDirection(comment string) Direction {
	switch said := directionLine().FindStringSubmatch(comment); {
	case said == nil:
		return unstated
	case (said[1] == "") == (said[2] == ""):
		return Directed
	}
	return Undirected
}

// readPreamble reads the comments at the top of a list, and takes out its arrows.
func readPreamble(s *table, options Options) (preamble, error) {
	p := preamble{format: "a list of edges"}
	for _, c := range s.comments {
		if c.line > s.Rows[0].Line {
			break
		}
		if konect := konectLine().FindStringSubmatch(strings.ToLower(c.text)); konect != nil {
			p = preamble{format: "KONECT", way: Undirected, bipartite: konect[1] == "bip"}
			if konect[1] == "asym" {
				p.way = Directed
			} else if p.bipartite {
				p.format = "bipartite KONECT, with L before the nodes of column 1 and R before those of column 2"
			}
			switch {
			case konect[2] == "dynamic":
				return p, tabular.Errorf(c.line, "this KONECT file is a history of edges added and removed; list the edges of one moment")
			case konect[2] == "unweighted", konect[2] == "positive": // column 3 counts parallel edges
				p.cost = "none"
			case usualWidth(s.Rows) > 2:
				p.cost = "3" // column 4 is a time
			}
			return p, nil
		}
		p.way = cmp.Or(p.way, declaredDirection(c.text))
	}
	// Comments that disagree head parts of the list, and declare nothing of the whole.
	if slices.ContainsFunc(s.comments, func(c comment) bool { return cmp.Or(declaredDirection(c.text), p.way) != p.way }) {
		p.way = unstated
	}
	if options.Ends == "" {
		if way := s.dropArrows(); way != unstated {
			p.way, p.listed = way, s.Delimiter == ',' || s.Delimiter == ';'
		}
	}
	return p, nil
}

// explainsColumns reports whether a comment says what the columns hold.
func (s *table) explainsColumns(options Options) bool {
	return namesColumns(s.commentAbove(s.Rows[0]), options) ||
		slices.ContainsFunc(s.comments, func(c comment) bool { return konectLine().MatchString(c.text) })
}

var arrows = map[string]Direction{"->": Directed, "-->": Directed, "=>": Directed, "→": Directed, "<-": reversed, "--": Undirected, "-": Undirected, "<->": Undirected}

var joinedArrow = lazy.Regexp(`^(.+?)(<->|--?>|→| -- | <- )([^>]+)$`)

// splitArrows divides the first cells, if each holds an arrow and two nodes, as in
// "a->b 3" or "a -> b, 3". It reports whether it did.
func (s *table) splitArrows() bool {
	if slices.ContainsFunc(s.Rows, func(row tabular.Row) bool {
		return !joinedArrow().MatchString(row.Cell(0)) || s.Delimiter != ' ' && (len(row.Cells) != 2 || !tabular.IsNumber(row.Cells[1]))
	}) {
		return false
	}
	for i, row := range s.Rows {
		s.Rows[i].Cells = append(tabular.Trim(joinedArrow().FindStringSubmatch(row.Cells[0])[1:]), row.Cells[1:]...)
	}
	return true
}

// dropArrows turns each row such as "a -> b 3" into "a b 3". If some edges are
// one-way, the others become two rows.
func (s *table) dropArrows() Direction {
	if !s.splitArrows() && s.Delimiter != ' ' && s.Delimiter != '\t' {
		return unstated
	}
	hasArrow := func(row tabular.Row) bool { return len(row.Cells) > 2 && arrows[row.Cells[1]] != unstated }
	first := slices.IndexFunc(s.Rows[:min(len(s.Rows), maxTitle)], hasArrow)
	if first < 0 || slices.ContainsFunc(s.Rows[first:], func(row tabular.Row) bool { return !hasArrow(row) }) {
		return unstated
	}
	all := Undirected
	if slices.ContainsFunc(s.Rows[first:], func(row tabular.Row) bool { return arrows[row.Cells[1]] != Undirected }) {
		all = Directed
	}
	rows := slices.Clone(s.Rows[:first])
	for _, row := range s.Rows[first:] {
		from, way, to := row.Cells[0], arrows[row.Cells[1]], strings.TrimRight(row.Cells[2], ":")
		if way != reversed {
			rows = append(rows, tabular.Row{Line: row.Line, Cells: append([]string{from, to}, row.Cells[3:]...)})
		}
		if way == reversed || way != all {
			rows = append(rows, tabular.Row{Line: row.Line, Cells: append([]string{to, from}, row.Cells[3:]...)})
		}
	}
	s.Rows = rows
	return all
}
