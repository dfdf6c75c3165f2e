package session

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver"
)

// A result is what a search of a catalog.Puzzle gives.
type result = solver.Result[core.State]

// resultJSON is what solve prints with --json.
type resultJSON struct {
	Status     string   `json:"status"`
	Cost       *float64 `json:"cost"`
	Optimal    bool     `json:"optimal"`
	Guarantee  string   `json:"guarantee,omitempty"`
	LowerBound float64  `json:"lower_bound,omitempty"`
	Partial    bool     `json:"partial,omitempty"`
	// Path and Moves are left out if they are nil, but not if they are empty.
	Path        []any    `json:"path,omitzero"`
	Moves       []string `json:"moves,omitzero"`
	Summary     string   `json:"summary,omitempty"`
	Count       string   `json:"count,omitempty"`
	OnBest      *int     `json:"on_best,omitempty"`
	Algorithm   string   `json:"algorithm,omitempty"`
	Expanded    int64    `json:"expanded"`
	Generated   int64    `json:"generated"`
	Reopened    int64    `json:"reopened"`
	MaxOpen     int64    `json:"max_open"`
	Memory      int64    `json:"memory"`
	Seconds     float64  `json:"seconds"`
	LoadSeconds float64  `json:"load_seconds,omitempty"`
	Engine      string   `json:"engine"`
	Stopped     string   `json:"stopped,omitempty"`
	Error       *string  `json:"error"`
}

// json describes all of an answer but any solutions listed.
func (a answer) json(p *catalog.Puzzle) resultJSON {
	out := a.briefJSON(p)
	out.Path, out.Moves = mapSlice(a.Path, p.View.Value), moveNames(a.Moves)
	return out
}

// briefJSON leaves the path out.
func (a answer) briefJSON(p *catalog.Puzzle) resultJSON {
	out, r := resultJSON{Status: statusOf(a.err), Error: errorJSON(explained(p, a.err))}, a.result
	out.Algorithm, out.Engine = a.algorithm.String(), p.Engine()
	out.Expanded, out.Generated, out.Reopened = r.Stats.Expanded, r.Stats.Generated, r.Stats.Reopened
	out.MaxOpen, out.Memory, out.Seconds = r.Stats.MaxOpen, r.Stats.Memory, r.Stats.Elapsed.Seconds()
	if !math.IsInf(r.LowerBound, 0) {
		out.LowerBound = r.LowerBound
	}
	if r.Stopped != nil {
		out.Stopped = explain(r.Stopped)
	}
	if r.Path != nil {
		out.Cost, out.Optimal, out.Guarantee, out.Partial = &r.Cost, r.Optimal, r.Guarantee(), r.Partial
	}
	if a.tally != nil && a.tally.Count != nil {
		out.Count, out.OnBest = a.tally.Count.String(), new(len(a.tally.OnBest))
	}
	return out
}

// failureJSON describes an error that came before any search.
func failureJSON(err error) resultJSON {
	return resultJSON{Status: statusOf(err), Path: []any{}, Moves: []string{}, Error: errorJSON(err)}
}

// errorJSON returns an error's message, or nil for null.
func errorJSON(err error) *string {
	if err == nil {
		return nil
	}
	return new(explain(err))
}

func moveNames(moves []solver.Move) []string {
	return mapSlice(moves, func(m solver.Move) string { return m.Name })
}

// A number is null in JSON if it is infinite.
type number = *float64

func finite(x float64) number {
	if math.IsInf(x, 0) {
		return nil
	}
	return &x
}

// encodeJSON returns a value on one line. A puzzle's View gives only what can be encoded.
func encodeJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return term.JSON(strings.TrimSuffix(text.String(), "\n"))
}

// withField adds a field to the text of a JSON object.
func withField(object, name string, value any) string {
	return fmt.Sprintf("%s,%q:%s}", object[:len(object)-1], name, encodeJSON(value))
}

// encodeObject is encodeJSON for what a verb prints. It adds any profile, and the
// warnings that no earlier object of this call had.
func (c *call) encodeObject(object any) string {
	c.warnOf(c.puzzle)
	text := encodeJSON(object)
	if c.stopProfile(); c.profile != nil {
		text = withField(text, "profile", newProfileJSON(c.profile))
	}
	if fresh := c.warnings[c.encoded:]; len(fresh) > 0 {
		text, c.encoded = withField(text, "warnings", fresh), len(c.warnings)
	}
	return text
}

// printJSON writes an object to standard output, with any warnings.
func (c *call) printJSON(object any) { c.printf("%s\n", c.encodeObject(object)) }

// mapSlice returns what f makes of each item. It never returns nil, which JSON would write as null.
func mapSlice[T, U any](items []T, f func(T) U) []U {
	made := make([]U, len(items))
	for i, item := range items {
		made[i] = f(item)
	}
	return made
}
