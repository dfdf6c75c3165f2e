package graphfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/tabular"
)

// A table is the rows of a file, with the comments at its top set apart.
type table struct {
	*tabular.Table
	comments []comment
}

type comment struct {
	line int
	text string // with its mark
}

// isComment needs a space or a second mark, since a node may be called #tag.
// Without them a line is a comment only if no delimiter divides it, and the text
// has no such tags.
func isComment(line string, tagged bool) bool {
	rest := strings.TrimLeft(line, "#%")
	switch marks := len(line) - len(rest); {
	case marks == 0:
		return strings.HasPrefix(line, "// ") || strings.HasPrefix(line, "```")
	case marks > 1, rest == "", rest[0] == ' ':
		return true
	}
	return !tagged && !strings.ContainsAny(rest, ",;\t") || strings.Trim(rest, ",;\t") == ""
}

// splitComments empties the lines that are comments or are to be skipped, and
// returns the first comments.
func splitComments(text string, skip int) (string, []comment) {
	var rest strings.Builder
	var comments []comment
	rest.Grow(len(text))
	number, quoted := 0, false
	tagged := tagInSecondColumn().MatchString(text[:min(len(text), 1<<14)])
	for line := range strings.Lines(text) {
		number++
		// A spreadsheet puts quotes round a comment that holds its delimiter.
		trimmed := strings.TrimSpace(line)
		if cell := strings.TrimRight(trimmed, ",;\t"); strings.HasPrefix(cell, `"# `) && strings.Index(cell[1:], `"`) == len(cell)-2 {
			trimmed = cell[1 : len(cell)-1]
		}
		if commented := !quoted && isComment(trimmed, tagged); commented || number <= skip {
			if line = "\n"; commented && len(comments) < maxTitle {
				comments = append(comments, comment{number, trimmed})
			}
		} else if strings.Count(line, `"`)%2 == 1 {
			quoted = !quoted && openQuote().MatchString(line)
		}
		rest.WriteString(line)
	}
	return rest.String(), comments
}

var (
	tagInSecondColumn = lazy.Regexp(`(?m)^[#%]?[^\s#%,;]+ +[#%]\pL`)
	openQuote         = lazy.Regexp(`(^|[,;\t]) *"([^"]|"")*$`)
	// Words apart, of which the last is a number that may have a decimal comma.
	spacedRow    = lazy.Regexp(`^([^\s,;]+ +){2,}[-+]?\d+([.,]\d+)?$`)
	markdownRule = lazy.Regexp(`^:?-{2,}:?$`)
)

// readTable is tabular.Parse, less comments, with bars and spaces as further delimiters.
func readTable(text string, skip int, names ...string) (*table, error) {
	text, err := tabular.Text(text)
	if err != nil {
		return nil, err
	}
	s := &table{}
	text, s.comments = splitComments(text, skip)
	if delimiter := plainDelimiter(text); delimiter != 0 {
		s.Table = splitPlain(text, delimiter)
	} else if s.Table, err = tabular.Parse(text, names...); err != nil {
		return nil, err
	} else if !slices.ContainsFunc(s.Rows, func(row tabular.Row) bool { return len(row.Cells) > 1 }) {
		for i, row := range s.Rows { // a spreadsheet's single column of spaced rows
			s.Rows[i].Cells = tabular.Words(row.Cells[0])
		}
	} else {
		s.splitMixedRows()
	}
	switch {
	case len(s.Rows) > 0:
	case skip > 0:
		return nil, tabular.Errorf(1, "nothing is left after skip=%d", skip)
	case len(s.comments) > 0:
		return nil, tabular.Errorf(1, "the file has only comments")
	default:
		return nil, tabular.Errorf(1, "the file is empty")
	}
	// A table need not begin in a spreadsheet's first column.
	margin := len(s.Rows[0].Cells)
	for _, row := range s.Rows {
		if i := slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" }); i >= 0 {
			margin = min(margin, i)
		}
	}
	dropColumns(s.Rows, margin)
	return s, nil
}

func dropColumns(rows []tabular.Row, n int) {
	for i := range rows {
		rows[i].Cells = rows[i].Cells[n:]
	}
}

// plainDelimiter returns a space or a bar if one of those divides the first
// lines, and 0 if the text is CSV.
func plainDelimiter(text string) rune {
	var lines, barred, divided, quoted int
	tabbed, widths := 0, map[int]bool{} // lines that only tabs divide, and the numbers of words
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(strings.TrimSpace(line), " # ")
		if line, _, _ = strings.Cut(line, "\t# "); line == "" {
			continue
		}
		switch line = strings.TrimSpace(line); {
		case spacedRow().MatchString(line):
		case strings.Contains(line, "|") && (line[0] == '|' || !strings.ContainsAny(line, ",;\t")):
			barred++
		case strings.ContainsAny(line, ",;\t"):
			if divided++; !strings.ContainsAny(line, ",;") {
				tabbed++
			}
		case line[0] == '"' && len(tabular.Words(line)) == 1:
			quoted++
		}
		widths[len(tabular.Words(line))] = true
		if lines++; lines == maxTitle {
			break
		}
	}
	switch {
	case 2*barred > lines:
		return '|'
	case divided == 0 && (quoted == 0 || quoted < lines),
		divided == tabbed && 2*tabbed < lines && len(widths) == 1 && !widths[1]:
		return ' '
	}
	return 0
}

func splitPlain(text string, delimiter rune) *tabular.Table {
	s := &tabular.Table{Rows: tabular.RoomForRows(text), Delimiter: delimiter}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if cells := splitLine(line, delimiter); len(cells) > 0 && (delimiter != '|' || !markdownRule().MatchString(cells[len(cells)-1])) {
			s.Rows = append(s.Rows, tabular.Row{Line: number, Cells: cells})
		}
	}
	return s
}

// splitLine splits one line that has no need of CSV's rules.
func splitLine(line string, delimiter rune) []string {
	if delimiter != ' ' {
		return tabular.Trim(strings.Split(line, string(delimiter)))
	}
	cells := tabular.Words(line)
	for i, cell := range cells {
		if cell == "#" || i > 1 && (strings.HasPrefix(cell, "#") || cell == "//" || cell == "%" && i+1 < len(cells)) {
			return cells[:i] // the rest is a comment
		}
	}
	return cells
}

// splitMixedRows divides the rows that were typed with another delimiter than the
// rest. Above the first full row such a line could be a title, so there it must
// share a node with another.
func (s *table) splitMixedRows() {
	top := s.Rows[:min(len(s.Rows), 2*maxTitle)]
	mentions := map[string]int{}
	var spaced []tabular.Row
	for _, row := range top {
		cells := strings.FieldsFunc(strings.Join(row.Cells, " "), isSeparator)
		for _, cell := range slices.Compact(slices.Clone(cells[:min(len(cells), 2)])) {
			mentions[cell]++
		}
		spaced = append(spaced, tabular.Row{Cells: cells})
	}
	width := usualWidth(s.Rows)
	lone := func(row tabular.Row) bool { return len(row.Cells) == 1 && spacedRow().MatchString(row.Cells[0]) }
	if s.Delimiter == '\t' && slices.ContainsFunc(top, lone) && !slices.ContainsFunc(spaced, func(row tabular.Row) bool { return len(row.Cells) != 3 }) {
		width = 3 // each row with a tab has a space too
	}
	first := slices.IndexFunc(s.Rows, func(row tabular.Row) bool { return len(row.Cells) >= width })
	for i, row := range s.Rows {
		if len(row.Cells) >= width || len(row.Cells) > 1 && s.Delimiter != '\t' {
			continue
		}
		for _, delimiter := range "\t;, " {
			cells := splitLine(strings.Join(row.Cells, " "), delimiter)
			if len(cells) != width || len(row.Cells) > 1 && !tabular.IsNumber(cells[width-1]) {
				continue
			}
			fits := i > first || hasNumber(cells) == hasNumber(s.Rows[first].Cells) && max(mentions[cells[0]], mentions[cells[1]]) > 1
			if header := (tabular.Row{Cells: cells}); fits || header.Find(fromWords...) != nil && header.Find(toWords...) != nil && i == first-1 && hasNumber(s.Rows[first].Cells) {
				s.Rows[i].Cells = cells
			}
			break
		}
	}
}

func isSeparator(r rune) bool { return strings.ContainsRune(" \t,;|", r) }

// commentAbove returns the last comment before a row, split as the rows are.
func (s *table) commentAbove(row tabular.Row) (above tabular.Row) {
	for _, c := range s.comments {
		if text := strings.TrimLeft(c.text, "#%/ "); c.line < row.Line && text != "" {
			if above = (tabular.Row{Line: c.line, Cells: splitLine(text, s.Delimiter)}); len(above.Cells) == 1 && s.Delimiter == '\t' {
				above.Cells = tabular.Words(text)
			}
		}
	}
	return above
}

// dropIndex removes the numbers that pandas and R give to rows and to unnamed columns.
func (s *table) dropIndex() {
	header := s.Rows[0].Cells
	if s.hasUnnamedIndex() {
		dropColumns(s.Rows[1:], 1)
		return
	}
	if len(s.Rows) < 2 || len(header) < 3 || header[0] != "" {
		return
	}
	for i, name := range header[1:] {
		if name != strconv.Itoa(i) {
			return
		}
	}
	if slices.ContainsFunc(s.Rows, func(row tabular.Row) bool { return len(row.Cells) < 2 }) {
		return
	}
	s.Rows = s.Rows[1:]
	dropColumns(s.Rows, 1)
}

// hasUnnamedIndex reports whether the rows are numbered in a first column for which
// the header has no cell. Under just "from to", a third number may instead be a cost.
func (s *table) hasUnnamedIndex() bool {
	header, rows := s.Rows[0], s.Rows[1:]
	if s.Delimiter == ',' || len(rows) < 2 || header.Find(fromWords...) == nil || header.Find(toWords...) == nil {
		return false
	}
	for i, row := range rows {
		if rows[0].Cells[0] == "1" {
			i++
		}
		if row.Cells[0] != strconv.Itoa(i) || len(row.Cells) != len(header.Cells)+1 || len(row.Cells) == 3 && tabular.IsNumber(row.Cells[2]) {
			return false
		}
	}
	return true
}
