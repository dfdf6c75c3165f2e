package session

import (
	"errors"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/app/catalog"
)

// eventNames is a flag that may be repeated, or may list names with commas.
type eventNames []string

func (e *eventNames) Type() string   { return "NAME" }
func (e *eventNames) String() string { return strings.Join(*e, ",") }

func (e *eventNames) Set(names string) error {
	for name := range strings.SplitSeq(names, ",") {
		if name = strings.TrimSpace(name); name == "" {
			return errors.New("name one of the puzzle's events")
		} else if !slices.Contains(*e, name) {
			*e = append(*e, name)
		}
	}
	return nil
}

// forbidEvents applies --never to a puzzle.
func (c *call) forbidEvents(p *catalog.Puzzle) (*catalog.Puzzle, error) {
	if c.flags.never == nil {
		return p, nil
	}
	ctx, cancel := c.limited()
	defer cancel()
	return p.Never(ctx, c.options, c.flags.never...)
}
