package tabular

import "strings"

// Words splits a line at runs of spaces and tabs. A word in double quotes, as R
// writes it, may hold spaces.
func Words(line string) []string {
	if !strings.Contains(line, `"`) {
		return strings.Fields(line)
	}
	rows, err := split(strings.ReplaceAll(strings.TrimSpace(line), "\t", " "), ' ', 1)
	if err != nil || len(rows) == 0 {
		return strings.Fields(line)
	}
	return rows[0].Cells
}
