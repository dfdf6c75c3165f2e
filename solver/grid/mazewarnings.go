package grid

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// doubtMaze warns where a maze looks as if it were meant to be read another way.
func (p *cellReader) doubtMaze(text string, rows []string, used []terrain) {
	r := &p.reading
	if p.Header != No {
		p.doubtNumberLines(rows)
		p.doubtLabels(rows)
	}
	if gap := r.emptyLine - r.firstLine; r.emptyLine > 0 && len(p.starts) > 1 && p.starts[0].Y < gap && gap < p.starts[len(p.starts)-1].Y {
		r.warn("line %d is empty and has a start on each side, but the file was read as one maze; give each maze a file, or choose a start with from=", r.emptyLine)
	}
	if p.Split == 0 && !p.defines(" ") && len(rows) > 1 &&
		(inColumns(rows[1:], spacedCells) || inColumns(rows, shortWords) && strings.ContainsAny(text, digits+".") || isSpacedDrawing(text, p.Options)) {
		r.warn("there are spaces between all the columns, and they were read as floor; if they only part the cells, pass split=true")
	}
	var numbers []float64
	var walls, floor bool
	for _, t := range used {
		if strings.ContainsRune(digits, t.symbol) {
			numbers = append(numbers, t.cost)
		}
		floor = floor || t.symbol == '.' || t.symbol == ' ' && slices.ContainsFunc(rows, hasInnerSpace)
		walls = walls || t.medium == solid && strings.ContainsRune(text, t.symbol)
	}
	r.doubtCosts("digits", numbers, walls, floor, p.Options)
}

// doubtNumberLines warns of a first or last line of numbers that is unlike the other rows,
// such as the size or the ends that a programming contest gives.
func (p *cellReader) doubtNumberLines(lines []string) {
	numeric := func(line string) bool { return strings.TrimSpace(line) != "" && strings.Trim(line, digits+" ") == "" }
	if len(lines) < 2 || !numeric(lines[0]) && !numeric(lines[len(lines)-1]) {
		return
	}
	widths, width, costs := map[int]int{}, 0, false // width is the commonest
	for _, line := range lines[1:] {
		n := utf8.RuneCountInString(strings.TrimRight(line, " "))
		if widths[n]++; widths[n] > widths[width] || widths[n] == widths[width] && n > width {
			width = n
		}
		costs = costs || !numeric(line) && strings.ContainsAny(line, digits)
	}
	drawn := slices.ContainsFunc(lines, func(line string) bool { return strings.ContainsAny(line, "#█.") })
	unlike := func(line string) bool {
		words := strings.Fields(line)
		return numeric(line) && (len(strings.TrimRight(line, " ")) != width ||
			len(words) > 1 && drawn && !costs || len(words) == 2 && givesSize(words, width, len(lines)-1))
	}
	switch r := &p.reading; {
	case unlike(lines[0]) && p.Header == 0:
		r.warn("line %d looks like the size of the maze, but was read as its first row; pass header=true to skip it", r.firstLine)
	case unlike(lines[0]), unlike(lines[len(lines)-1]) && drawn:
		line := r.firstLine
		if !unlike(lines[0]) {
			line += len(lines) - 1
		}
		r.warn("line %d holds only numbers, and is unlike the other rows; delete it if it is no row, or pass header=false to confirm", line)
	}
}

// doubtLabels warns of a drawing whose columns or rows are numbered.
func (p *cellReader) doubtLabels(lines []string) {
	var rowLabels []string
	for _, line := range lines {
		if line = strings.TrimSpace(line); strings.ContainsAny(line, "#█.") {
			rowLabels = append(rowLabels, line[:len(line)-len(strings.TrimLeft(line, digits))])
		}
	}
	numbersColumns := func(line string) bool {
		line = strings.ReplaceAll(line, " ", "")
		ruler := strings.Repeat(digits, len(line)/10+1)
		return len(line) > 3 && (strings.HasPrefix(ruler, line) || strings.HasPrefix(ruler[1:], line)) || line == "012"
	}
	switch r := &p.reading; {
	case rowLabels == nil:
	case len(rowLabels) > 2 && counts(rowLabels):
		r.warn(rowNumbersWarning)
	case r.warnings != nil: // such a line has been doubted already
	case p.Header == 0 && numbersColumns(lines[0]):
		r.warn(columnNumbersWarning, r.firstLine)
	case numbersColumns(lines[len(lines)-1]):
		r.warn("line %d looks like the numbers of the columns, but was read as a row; delete it, or pass header=false to confirm", r.firstLine+len(lines)-1)
	}
}

// isSpacedDrawing reports whether a maze has a space after every cell, and spaces for
// floor too, so that its rows cannot be split into words.
func isSpacedDrawing(text string, o Options) bool {
	if !strings.ContainsFunc("#█"+o.wallSymbols(), func(wall rune) bool { return strings.Contains(text, fmt.Sprintf("%c %[1]c %[1]c", wall)) }) {
		return false
	}
	var used [2]bool // the even columns, and the odd ones
	column := 0
	for _, symbol := range text {
		if column++; symbol == '\n' {
			column = 0
		} else if symbol != ' ' {
			if used[column%2] = true; used[0] && used[1] {
				return false
			}
		}
	}
	return !inColumns(strings.Split(text, "\n"), shortWords)
}

// inColumns reports whether the rows that are not blank have one number of cells, from
// three up. For a row that is not divided into cells, count returns -1.
func inColumns(rows []string, count func(row string) int) bool {
	columns := 0
	for _, row := range rows {
		n := count(row)
		if n < 0 || n > 0 && columns > 0 && n != columns {
			return false
		}
		columns = max(columns, n)
	}
	return columns >= 3
}

// shortWords counts the words of a row, if each is a number or one character.
func shortWords(row string) (n int) {
	for word := range strings.FieldsSeq(row) {
		if n++; utf8.RuneCountInString(word) > 1 && strings.Trim(word, digits) != "" {
			return -1
		}
	}
	return n
}

// spacedCells counts the characters of a row, if every other one is a space.
func spacedCells(row string) (n int) {
	for _, symbol := range strings.TrimSpace(row) {
		if n++; (symbol == ' ') != (n%2 == 0) {
			return -1
		}
	}
	return n
}

func hasInnerSpace(row string) bool { return strings.Contains(strings.TrimSpace(row), " ") }

// givesSize reports whether some words are the width and the height in either order,
// or the height alone.
func givesSize(words []string, width, height int) bool {
	w, h := strconv.Itoa(width), strconv.Itoa(height)
	return slices.Equal(words, []string{w, h}) || slices.Equal(words, []string{h, w}) || slices.Equal(words, []string{h})
}
