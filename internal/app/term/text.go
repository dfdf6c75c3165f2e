// Package term lays text out for a terminal: escaped, aligned, and in colour
// where that is wanted.
package term

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// Line returns s as one line that cannot command a terminal. Control
// characters and invalid bytes are spelled out.
func Line(s string) string { return escape(s, "") }

// Block is like Line but keeps line breaks and tabs, and drops final line breaks.
func Block(s string) string {
	return escape(strings.TrimRight(strings.ReplaceAll(s, "\r\n", "\n"), "\n"), "\n\t")
}

// Label is Line for a name or a state, of which it keeps no more than suits a table.
func Label(s string) string {
	const columns = 200
	return Cut(Line(s[:min(len(s), 20*columns)]), columns)
}

func escape(s, keep string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case !IsControl(r) || strings.ContainsRune(keep, r):
			b.WriteRune(r)
		default:
			b.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		}
		s = s[size:]
	}
	return b.String()
}

// JSON escapes, in JSON text, the characters that a string may hold but a terminal would obey.
func JSON(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	for _, r := range text {
		if r > '~' && IsControl(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// IsControl reports whether a terminal would obey r instead of showing it.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r >= 0x600 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Width returns the columns that a line takes up. Colour takes none.
func Width(s string) int {
	width := 0
	for {
		before, code, found := strings.Cut(s, "\x1b[")
		width += runewidth.StringWidth(before)
		if !found {
			return width
		}
		_, s, _ = strings.Cut(code, "m")
	}
}

// Pad fills a line with spaces up to a width.
func Pad(s string, width int) string { return s + spaces(width-Width(s)) }

// Cut shortens an uncoloured line to a width, ending it with an ellipsis.
func Cut(s string, width int) string { return runewidth.Truncate(s, width, "…") }

// From returns a line without its first columns.
func From(s string, column int) string { return runewidth.TruncateLeft(s, column, "") }

// Widest returns the Width of the widest line in some blocks.
func Widest(blocks ...string) (width int) {
	for _, block := range blocks {
		for line := range strings.SplitSeq(block, "\n") {
			width = max(width, Width(line))
		}
	}
	return width
}

// Beside sets blocks side by side, starting a new band when a width is full.
func Beside(blocks []string, width int) string {
	const gap = 4
	var bands, lines []string
	used := 0
	for _, block := range blocks {
		widest := Widest(block)
		if used > 0 && used+widest > width {
			bands, lines, used = append(bands, strings.Join(lines, "\n")), nil, 0
		}
		for i, row := range strings.Split(block, "\n") {
			if i == len(lines) {
				lines = append(lines, "")
			}
			lines[i] = strings.TrimRight(Pad(lines[i], used)+row, " ")
		}
		used += widest + gap
	}
	return strings.Join(append(bands, strings.Join(lines, "\n")), "\n\n")
}

// Columns is Beside for blocks that should line up from band to band.
func Columns(blocks []string, width int) string {
	each, padded := Widest(blocks...), make([]string, len(blocks))
	for i, block := range blocks {
		first, _, _ := strings.Cut(block, "\n")
		padded[i] = Pad(first, each) + block[len(first):]
	}
	return Beside(padded, width)
}

// ExpandTabs replaces tabs by spaces, so that a block keeps its shape wherever it is put.
func ExpandTabs(block string) string {
	if !strings.Contains(block, "\t") {
		return block
	}
	lines := strings.Split(block, "\n")
	for i, line := range lines {
		cells := strings.Split(line, "\t")
		for j, cell := range cells[:len(cells)-1] {
			cells[j] = cell + spaces(8-Width(cell)%8)
		}
		lines[i] = strings.Join(cells, "")
	}
	return strings.Join(lines, "\n")
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// Wrap joins items with a separator, breaking lines between items to fit a width.
func Wrap(items []string, separator string, width int) string {
	var b strings.Builder
	used := 0
	for i, item := range items {
		w := Width(item)
		switch {
		case i == 0:
		case used+w+2*len(separator)-1 > width:
			b.WriteString(strings.TrimRight(separator, " ") + "\n")
			used = 0
		default:
			b.WriteString(separator)
			used += len(separator)
		}
		b.WriteString(item)
		used += w
	}
	return b.String()
}
