package grid

import (
	"encoding/csv"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/tabular"
)

// sampleRows is how many rows are examined to find the delimiter.
const sampleRows = 100

// A table is a map whose cells are parted by a delimiter. It is read a row at a
// time, since a string for every cell would take many times the memory of the grid.
type table struct {
	text      string
	delimiter rune
	bracketed bool // a row is a list, as Python, JSON and C write it
}

var (
	nestedList   = lazy.Regexp(`^\s*[\[{]|[\[{]\s*[\[{]`)
	declaration  = lazy.Regexp(`^[^={,]*=`)
	excelsChoice = lazy.Regexp(`^(?i)sep=[,;\t]\n`)
)

// findTable returns the text as a table, unless each of its characters is a cell.
func findTable(text string, o Options) (table, bool) {
	if o.Split == No || o.Cost != nil {
		return table{}, false
	}
	if excelsChoice().MatchString(text) {
		return table{text: text[5:], delimiter: rune(text[4])}, true
	}
	t := table{text: text, bracketed: !o.defines("[]{}") && nestedList().MatchString(text[:min(len(text), 1000)])}
	// Commas come after the delimiters with which they may be decimal marks.
	for _, t.delimiter = range "\t;, " {
		if (o.Split == Yes || !o.defines(string(t.delimiter))) && t.fits() {
			return t, true
		}
	}
	if i := strings.IndexAny(text, "\t;,"); i >= 0 {
		t.delimiter = rune(text[i])
	}
	return t, o.Split == Yes
}

// fits reports whether the first rows are cells parted by the delimiter.
func (t table) fits() bool {
	if !strings.ContainsRune(t.text, t.delimiter) {
		return false
	}
	var rows, good, widest, numbers, marks int
	var seen strings.Builder
	for _, cells := range t.rows() {
		filled, numeric, single := t.census(cells)
		switch {
		case filled == 0 || good == 0 && t.isCaption(cells, 0):
			continue
		case len(cells) > 1 && filled == numeric+single:
			good, widest, numbers = good+1, max(widest, filled), numbers+numeric
			for _, cell := range cells {
				if seen.WriteString(cell); cell == "S" || cell == "G" {
					single--
				}
			}
			marks += single
		case rows == 0 && len(cells) == 1 && numeric == 1 && len(cells[0]) < 5 && t.statesHeight(cells[0]):
			continue
		}
		if rows++; rows == sampleRows {
			break
		}
	}
	switch {
	case good == 0:
		return false
	case t.delimiter == ' ' && !t.bracketed:
		// Spaces are also a maze's floor, so nothing else may be there, and one digit
		// repeated between gaps is a drawing of walls.
		all := strings.NewReplacer("S", "", "G", "").Replace(seen.String())
		drawn := all != "" && len(all) > numbers && strings.Trim(all, all[:1]) == ""
		return good == rows && marks == 0 && numbers > 0 && !drawn && (rows > 1 || numbers == widest)
	case t.delimiter == '\t' && (widest < 2 || good < 2 && numbers == 0):
		return false // a maze with a stray tab
	}
	return 2*good >= rows
}

// couldBeTextMaze reports whether the table is only single characters and spaces.
func (t table) couldBeTextMaze() bool {
	for word := range strings.FieldsSeq(t.text) {
		if len(word) > 1 {
			return false
		}
	}
	return t.delimiter == ' '
}

// statesHeight reports whether a word is the number of rows after the first.
func (t table) statesHeight(word string) bool {
	height := -1
	for _, cells := range t.rows() {
		if filled, _, _ := t.census(cells[:min(len(cells), 1)]); filled > 0 {
			height++
		}
	}
	return givesSize([]string{word}, 0, height)
}

// census counts the cells that are not empty, and of those the numbers and the other
// single characters.
func (t table) census(cells []string) (filled, numeric, single int) {
	for _, cell := range cells {
		if cell == "" {
			continue
		}
		filled++
		if _, err := t.number(cell); err == nil || tabular.IsNumber(cell) && t.delimiter == ';' {
			numeric++
		} else if utf8.RuneCountInString(cell) == 1 {
			single++
		}
	}
	return filled, numeric, single
}

// isCaption reports whether a row is a title or the names of the columns. A row of
// the map's width that has a number is a row of the map, whatever else is in it.
func (t table) isCaption(cells []string, width int) bool {
	isWord := func(cell string) bool {
		_, err := t.number(cell)
		return err != nil && utf8.RuneCountInString(cell) > 1 && strings.ContainsFunc(cell, func(r rune) bool { return unicode.IsLetter(r) && r != 'S' && r != 'G' })
	}
	filled, numeric, single := t.census(cells)
	return slices.ContainsFunc(cells, isWord) && (numeric+single == 0 || filled != width)
}

func (t table) number(cell string) (float64, error) {
	switch {
	case len(cell) == 1 && '0' <= cell[0] && cell[0] <= '9':
		return float64(cell[0] - '0'), nil
	case strings.EqualFold(cell, "inf") || strings.EqualFold(cell, "infinity"):
		return math.Inf(1), nil
	case t.delimiter == ';' || t.delimiter != ' ' && strings.Contains(cell, ","):
		return tabular.Unknown.Number(cell)
	}
	return tabular.Point.Number(cell)
}

// rows yields the line and the cells of each row. The cells are good until the next.
func (t table) rows() iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		var cells []string
		line := 1
		if !t.bracketed {
			for row := range strings.SplitSeq(t.text, "\n") {
				if cells = t.split(row, cells[:0]); len(cells) > 0 && !yield(line, cells) {
					return
				}
				line++
			}
			return
		}
		opened := -1
		declared := -1 // the brackets of "int maze[3][3] =" are no rows
		if at := declaration().FindStringIndex(t.text[:min(len(t.text), 1000)]); at != nil {
			declared = at[1]
		}
		for i := range len(t.text) {
			switch t.text[i] {
			case '\n':
				line++
			case '[', '{':
				opened = i + 1
			case ']', '}':
				if opened > declared {
					if cells = t.split(t.text[opened:i], cells[:0]); len(cells) > 0 && !yield(line, cells) {
						return
					}
				}
				opened = -1
			}
		}
	}
}

// split appends the cells of a row, or none for a blank line.
func (t table) split(row string, cells []string) []string {
	parts := strings.SplitSeq(row, string(t.delimiter))
	switch {
	case t.delimiter == ' ':
		parts = strings.FieldsSeq(row)
	case strings.Trim(row, " ") == "":
		return cells
	case strings.Contains(row, `"`) && !t.bracketed:
		r := csv.NewReader(strings.NewReader(row))
		r.Comma, r.TrimLeadingSpace = t.delimiter, t.delimiter != '\t'
		if quoted, err := r.Read(); err == nil {
			parts = slices.Values(quoted)
		}
	}
	for cell := range parts {
		if len(cell) > 1 || cell == " " {
			if cell = strings.TrimSpace(cell); t.bracketed && len(cell) > 1 {
				cell = strings.TrimSpace(strings.Trim(cell, `"'`))
			}
		}
		cells = append(cells, cell)
	}
	return cells
}
