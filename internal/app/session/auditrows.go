package session

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/app/audit"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/text/pack"
	"github.com/sextant/sextant/internal/text/tabular"
)

func levelName(l pack.Level) string { return "level " + strconv.Itoa(max(l.Number, 1)) }

func (a *auditRun) unknownColumns(r *audit.Report) (names []string) {
	for _, column := range a.columns {
		if column.Cell(r).Unknown {
			names = append(names, column.Name)
		}
	}
	return names
}

// outcomeOf returns a level's status, and why anything is unknown.
func (a *auditRun) outcomeOf(r *audit.Report) (status string, why *string) {
	if r.Limit != nil && a.unknownColumns(r) != nil {
		cause, _, _ := strings.Cut(explain(r.Limit), ";") // the advice after it is for solve
		why = &cause
	}
	switch {
	case r.Fault != nil:
		return "error", new(explain(r.Fault))
	case r.Unsolvable:
		return "unsolvable", why
	case r.Solution != nil:
		return "solved", why
	}
	return "limit", why
}

func (a *auditRun) printTable(reports []*audit.Report) {
	const widestText = 40
	align, notes := "", []string(nil)
	for _, column := range a.columns {
		if column.Numeric {
			align += "r"
		} else {
			align += "l"
		}
	}
	table := a.table(align, mapSlice(audit.Names(a.columns), term.Line)...)
	for _, r := range reports {
		var row []string
		for _, column := range a.columns {
			cell := column.Cell(r)
			text := term.Cut(term.Line(cell.Text), a.most(widestText))
			switch {
			case cell.Unknown:
				text = a.paint(term.Yellow, text)
			case column.Name == "cost" && r.Unsolvable:
				text = a.paint(term.Red, text)
			case column.Name == "needless" && r.Needless != nil:
				text = term.Count(len(r.Needless))
			case column.Numeric && column.Name != "cost" && text != "":
				text = term.Digits(cell.Text)
			case column.Name != "title":
				text = cmp.Or(text, "-")
			}
			row = append(row, text)
		}
		table.Row(row...)
		notes = append(notes, a.notesOn(r)...)
	}
	if a.printf("%s", table); notes != nil {
		a.printf("\n%s\n", strings.Join(notes, "\n"))
	}
}

// notesOn returns what is too long for a level's row.
func (a *auditRun) notesOn(r *audit.Report) (notes []string) {
	note := func(text string) { notes = append(notes, levelName(r.Level)+": "+text) }
	for _, name := range a.events {
		e, failed := r.Event(name), slices.Contains(a.require, name)
		if e.Skip.Path == nil || e.Need == audit.Impossible && !failed {
			continue
		}
		text := fmt.Sprintf("can be won without %s, at cost %s", term.Line(e.Name), term.Cost(e.Skip.Cost))
		if failed {
			text = a.paint(term.Red, "FAIL") + ": " + text
		}
		if named(e.Skip.Moves) {
			text += ": " + a.shorten(strings.Join(moveNames(e.Skip.Moves), ", "))
		}
		note(text)
	}
	if len(r.Needless) > 0 {
		note("needless: " + a.shorten(a.columns[len(a.columns)-1].Cell(r).Text))
	}
	if _, why := a.outcomeOf(r); why != nil {
		note(strings.ReplaceAll(term.Block(*why), "\n", "\n  "))
	}
	return notes
}

func (a *auditRun) printCSV(reports []*audit.Report) {
	w := csv.NewWriter(a.screen.Out)
	write := func(row []string) {
		for i, cell := range row {
			row[i] = tabular.AsText(term.Line(cell))
		}
		_ = w.Write(row) // the stream keeps its failure
	}
	write(append(audit.Names(a.columns), "status", "error"))
	for _, r := range reports {
		row := mapSlice(a.columns, func(column audit.Column) string { return column.Cell(r).Text })
		status, why := a.outcomeOf(r)
		line, _, _ := strings.Cut(*cmp.Or(why, new("")), "\n")
		write(append(row, status, line))
	}
	w.Flush()
}

// levelJSON has null for whatever is unknown or does not arise.
type levelJSON struct {
	Level    int                  `json:"level"`
	Title    string               `json:"title"`
	Status   string               `json:"status"`
	Cost     number               `json:"cost"`
	Count    *string              `json:"count"`
	States   *int64               `json:"states"`
	DeadEnds *int64               `json:"dead_ends"`
	Traps    *int64               `json:"traps"`
	Moves    []string             `json:"moves"`
	Events   map[string]eventJSON `json:"events"`
	Needless *[]audit.Piece       `json:"needless,omitempty"`
	Unknown  []string             `json:"unknown"`
	Passed   bool                 `json:"passed"`
	Error    *string              `json:"error"`
	Warnings []string             `json:"warnings,omitempty"`
}

// eventJSON has the cheapest solution that skips an event, if there is one.
type eventJSON struct {
	Status audit.Need `json:"status"`
	Cost   number     `json:"cost,omitempty"`
	Moves  []string   `json:"moves,omitzero"`
}

func (a *auditRun) printReportJSON(r *audit.Report) {
	out := levelJSON{
		Level: max(r.Level.Number, 1), Title: r.Level.Title, States: r.States, DeadEnds: r.DeadEnds, Traps: r.Traps,
		Events: map[string]eventJSON{}, Unknown: append([]string{}, a.unknownColumns(r)...),
		Warnings: slices.Concat(a.packWarnings, r.Warnings),
	}
	out.Status, out.Error = a.outcomeOf(r)
	out.Passed = out.Status == "solved" && !slices.ContainsFunc(a.require, func(name string) bool { return r.Event(name).Need != audit.Required })
	if r.Solution != nil {
		out.Cost, out.Moves = &r.Solution.Cost, moveNames(r.Solution.Moves)
	}
	if r.Count != nil {
		out.Count = new(r.Count.String())
	}
	for _, e := range r.Events {
		event := eventJSON{Status: e.Need}
		if e.Skip.Path != nil {
			event.Cost, event.Moves = &e.Skip.Cost, moveNames(e.Skip.Moves)
		}
		out.Events[e.Name] = event
	}
	if a.pieces != "" {
		out.Needless = &r.Needless
	}
	a.printf("%s\n", encodeJSON(out))
}
