package batch

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sextant/sextant/internal/text/tabular"
)

// WriteCSV returns a file that ReadCSV reads as the same cases.
func WriteCSV(cases []Case) []byte {
	var header []string
	rows := make([]map[string]string, len(cases))
	for i, c := range cases {
		rows[i] = map[string]string{}
		set := func(column, cell string) {
			if rows[i][column] = cell; !slices.Contains(header, column) {
				header = append(header, column)
			}
		}
		for _, s := range c.Settings {
			set(s.Name, s.Value)
		}
		for _, note := range c.Notes {
			set(notePrefix+note.Name, tabular.AsText(note.Value))
		}
		if c.Expect != nil {
			rows[i][expectColumn] = c.Expect.String()
		}
		if c.ExpectCount != nil {
			rows[i][countColumn] = c.ExpectCount.String()
		}
		rows[i][movesColumn] = tabular.AsText(c.ExpectMoves)
	}
	header = append(header, expectColumns...)
	table := [][]string{header}
	for _, row := range rows {
		cells := make([]string, len(header))
		for i, column := range header {
			cells[i] = strings.ToValidUTF8(strings.ReplaceAll(row[column], "\x00", "\uFFFD"), "\uFFFD")
		}
		table = append(table, cells)
	}
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(table) // a Buffer takes everything
	if utf8.RuneCount(text.Bytes()) < text.Len() {
		// Without a byte-order mark, Excel reads the file in the local code page.
		return append([]byte("\uFEFF"), text.Bytes()...)
	}
	return text.Bytes()
}

// IsRecording reports whether a file has the header that WriteCSV gives, with no
// notes but titles.
func IsRecording(text string) bool {
	header, _, _ := strings.Cut(text, "\n")
	header = strings.Replace(header, notePrefix+TitleNote+",", "", 1)
	return strings.HasSuffix(header, strings.Join(expectColumns, ",")) && !strings.Contains(header, notePrefix)
}

// FirstMissing returns the first of the old cases whose settings none of the new ones has.
func FirstMissing(old, cases []Case) (missing Case, ok bool) {
	key := func(c Case) string {
		return fmt.Sprintf("%q", slices.SortedFunc(slices.Values(c.Settings), func(a, b Setting) int { return strings.Compare(a.Name, b.Name) }))
	}
	present := map[string]bool{}
	for _, c := range cases {
		present[key(c)] = true
	}
	if i := slices.IndexFunc(old, func(c Case) bool { return !present[key(c)] }); i >= 0 {
		return old[i], true
	}
	return Case{}, false
}

// TitleNote names the note in which a recording keeps a level's title.
const TitleNote = "title"
