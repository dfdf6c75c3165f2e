// Package pack reads and writes packs: text files that hold the levels of a game.
//
// Levels are parted by empty lines, and a line that starts with ";" is a title
// or a comment.
package pack

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/sextant/sextant/internal/text/tabular"
)

// A Level is one level of a pack.
type Level struct {
	Number int    // from 1
	Title  string // "" if it has none
	Text   string // its rows, with "\n" between them
	Line   int    // of the pack, on which its first row stands; 0 if not known
	// Break is the line of the first comment between two of its rows, or 0. That may be
	// the title of another level, with no empty line above it.
	Break int
	Error string // why the script's own reader refuses it, or ""
}

// Rows returns the lines of the level's text.
func (l Level) Rows() []string { return strings.Split(l.Text, "\n") }

// Read returns the levels of a pack. Every run of rows is one, so that no level
// is skipped, and none changes its number because another is faulty.
//
// A level's title is the first line of the last run of comments above it, or
// else the first comment among or directly under its rows.
func Read(text string) ([]Level, error) {
	text, err := tabular.Text(text)
	if err != nil {
		return nil, err
	}
	var (
		levels []Level
		next   Level
		rows   []string
		titled bool // the current run of lines has given a title
	)
	for i, line := range append(strings.Split(text, "\n"), "") {
		// Packs that were joined with cat have a byte-order mark in the middle.
		line = strings.TrimRightFunc(strings.TrimPrefix(line, "\ufeff"), unicode.IsSpace)
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), ";")
		comment = strings.TrimSpace(strings.TrimLeft(comment, ";"))
		if len(comment) >= 3 && strings.Trim(comment, "=-_*#~+;./─━═ ") == "" {
			comment = "" // a line that only decorates a title
		}
		switch {
		case line == "":
			if rows != nil {
				next.Number, next.Text = len(levels)+1, strings.Join(rows, "\n")
				levels, next, rows = append(levels, next), Level{}, nil
			}
			titled = false
		case !isComment:
			if rows != nil && next.Line+len(rows) <= i {
				next.Break = cmp.Or(next.Break, next.Line+len(rows))
			}
			rows, next.Line = append(rows, line), cmp.Or(next.Line, i+1)
		case rows != nil:
			next.Title = cmp.Or(next.Title, comment)
		case !titled && comment != "":
			next.Title, titled = comment, true
		}
	}
	return levels, nil
}

// Write returns a pack of the levels. It ends in an empty line, so that packs can
// be joined end to end.
func Write(levels ...Level) string {
	var b strings.Builder
	for _, l := range levels {
		if title := strings.Join(strings.Fields(l.Title), " "); title != "" {
			b.WriteString("; " + title + "\n")
		}
		b.WriteString(l.Text + "\n\n")
	}
	return b.String()
}
