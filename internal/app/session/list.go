package session

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
)

func listVerb() verb {
	return verb{
		name: "list", args: "[PUZZLE]", group: general,
		short:    "List the bundled puzzles, or the parameters of one",
		examples: []string{"list", "list maze"},
		shared:   jsonFlag | scriptFlags,
		complete: completeName,
		run: func(c *call) error {
			if len(c.args) == 1 {
				return c.describe(c.args[0])
			}
			return c.list()
		},
	}
}

func completeName(c *call, prefix string) []string {
	return append(c.catalog.Names(), c.paths("", prefix, ".lua")...)
}

type puzzleJSON struct {
	Name        string      `json:"name"`
	Description string      `json:"description"`
	Algorithm   string      `json:"algorithm"`
	Params      []paramJSON `json:"params"`
}

type paramJSON struct {
	Name    string `json:"name"`
	Type    string `json:"type"`
	Default any    `json:"default"`
}

func newPuzzleJSON(p *catalog.Puzzle) puzzleJSON {
	out := puzzleJSON{p.Name, p.Description, p.Algorithm.String(), []paramJSON{}}
	for _, param := range p.Params() {
		value := param.Default
		if _, err := json.Marshal(value); err != nil { // as for infinity
			value = fmt.Sprint(value)
		}
		out.Params = append(out.Params, paramJSON{param.Name, param.Type, value})
	}
	return out
}

func (c *call) loadDefault(name string) (*catalog.Puzzle, error) {
	source, err := c.catalog.Find(name)
	if err != nil {
		return nil, err
	}
	return c.load(source, nil)
}

func (c *call) list() error {
	var table term.Table
	var all []puzzleJSON
	for _, name := range c.catalog.Names() {
		p, err := c.loadDefault(name)
		if err != nil {
			return err
		}
		all = append(all, newPuzzleJSON(p))
		table.Row(c.paint(term.Bold, term.Line(name)), term.Line(p.Description))
	}
	if c.flags.json {
		c.printJSON(map[string][]puzzleJSON{"puzzles": all})
		return nil
	}
	c.printf("%s\n\"list NAME\" shows a puzzle's parameters.\n", &table)
	return nil
}

func (c *call) describe(name string) error {
	p, err := c.loadDefault(name)
	if err != nil {
		return err
	}
	if c.flags.json {
		c.printJSON(newPuzzleJSON(p))
		return nil
	}
	c.printTitle(p)
	c.printParams(p)
	return nil
}

func (c *call) printTitle(p *catalog.Puzzle) {
	title := c.paint(term.Bold, term.Line(p.Name))
	if p.Description != "" {
		title += ": " + term.Line(p.Description)
	}
	c.printf("%s\n", title)
}

func (c *call) printParams(p *catalog.Puzzle) {
	if len(p.Params()) == 0 {
		c.printf("It has no parameters.\n")
		return
	}
	table := c.table("", "parameter", "type", "value")
	for _, param := range p.Params() {
		value := paramText(param.Value)
		if given, ok := p.Given[param.Name]; ok && given.File != "" {
			value = term.Line(given.Given)
		}
		table.Row(term.Line(param.Name), param.Type, value)
	}
	c.printf("%s", table)
}

// paramText returns a value as it would be typed, or the start of a long one.
func paramText(value any) string {
	switch value := value.(type) {
	case nil:
		return "(not set)"
	case float64:
		return term.Cost(value)
	case string:
		if lines := strings.Count(strings.Trim(value, "\n"), "\n") + 1; lines > 1 {
			return "(" + term.Plural(lines, "line") + " of text)"
		}
		if value == "" || strings.ContainsAny(value, ` '"\`) {
			value = strconv.Quote(value)
		}
		return term.Cut(term.Line(value), 60)
	}
	return term.Cut(term.Line(fmt.Sprint(value)), 60)
}
