// Package suggest finds what a mistyped name was meant to be.
package suggest

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	most    = 3   // suggestions
	longest = 200 // bytes; comparing costs the square of the length
)

// nearest returns up to three of the names, those that word most resembles, in
// their given order. Letter case is ignored.
func nearest(word string, names []string) []string {
	if word == "" || len(word) > longest {
		return nil
	}
	word = strings.ToLower(word)
	typed := []rune(word)
	allowed := min((len(typed)+1)/3, 3)
	if len(word) > len(typed) {
		allowed = max(allowed, 1) // two characters are a whole name in Chinese
	}
	var near []string
	best := allowed + 1
	for _, name := range names {
		if len(name) > longest {
			continue
		}
		lower := strings.ToLower(name)
		d := allowed + 2
		if gap := utf8.RuneCountInString(lower) - len(typed); max(gap, -gap) <= allowed {
			if edits := distance(typed, []rune(lower)); edits <= allowed {
				d = edits
			}
		}
		if len(word) >= 3 && strings.Contains(lower, word) || len(word) == 2 && strings.HasPrefix(lower, word) {
			d = min(d, allowed+1)
		}
		if d < best {
			best, near = d, nil
		}
		if d == best && len(near) < most && !slices.Contains(near, name) {
			near = append(near, name)
		}
	}
	return near
}

// Hint returns text to end a message with, such as `; did you mean "solve"?`,
// or "" if no name is near.
func Hint(word string, names []string) string {
	near := nearest(word, names)
	if len(near) == 0 {
		return ""
	}
	for i, name := range near {
		near[i] = strconv.Quote(name)
	}
	list := near[len(near)-1]
	if len(near) > 1 {
		list = strings.Join(near[:len(near)-1], ", ") + " or " + list
	}
	return "; did you mean " + list + "?"
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b []rune) int {
	n := len(b) + 1
	rows := make([]int, 3*n)
	older, old, row := rows[:n], rows[n:2*n], rows[2*n:]
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			replace := old[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
