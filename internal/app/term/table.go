package term

import "strings"

// A Table lines its cells up in columns. Cells are printed as given, so text
// from a puzzle goes through Line first.
type Table struct {
	// Align has a letter for each column: 'r' for right, else left.
	Align string
	rows  [][]string
}

// Row adds a row.
func (t *Table) Row(cells ...string) { t.rows = append(t.rows, cells) }

// String returns the rows, each ending in a line break.
func (t *Table) String() string {
	var widths []int
	for _, row := range t.rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], Width(cell))
		}
	}
	var b strings.Builder
	for _, row := range t.rows {
		line := ""
		for i, cell := range row {
			switch {
			case widths[i] == 0:
			case i < len(t.Align) && t.Align[i] == 'r':
				line += spaces(widths[i]-Width(cell)) + cell + "  "
			default:
				line += Pad(cell, widths[i]+2)
			}
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}
