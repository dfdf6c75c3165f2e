package session

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
)

func openVerb() verb {
	return listsVerb("open", "List the states waiting on OPEN, next first", func(p *pausedSearch) (iter.Seq[node], int64) {
		n, _ := p.Len()
		return p.Open(), n
	})
}

func closedVerb() verb {
	return listsVerb("closed", "List the states on CLOSED, earliest first", func(p *pausedSearch) (iter.Seq[node], int64) {
		_, n := p.Len()
		return p.Closed(), n
	})
}

func listsVerb(name, short string, list func(*pausedSearch) (iter.Seq[node], int64)) verb {
	return verb{
		name: name, args: "[N]", group: watching, replOnly: true, takes: takesPosition,
		short:    short,
		examples: []string{name, name + " 100"},
		shared:   fullFlag,
		run: func(c *call) error {
			switch {
			case c.paused == nil:
				return errNoSearch
			case c.paused.options.Algorithm.Has(core.KeepsNoLists):
				return fmt.Errorf("%v keeps no lists, only the path that it is on", c.paused.options.Algorithm)
			}
			c.useSearch(c.paused)
			nodes, total := list(c.paused)
			return c.printNodes(nodes, total, cmp.Or(c.n, c.most(maxRows)))
		},
	}
}

func (c *call) printNodes(nodes iter.Seq[node], total int64, most int) error {
	if total == 0 {
		c.printf("The list is empty.\n")
		return nil
	}
	table := c.table("lrrr", "state", "g", "h", "f", "parent")
	shown := 0
	for n := range nodes {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		parent, side := "-", ""
		if n.HasParent {
			parent = c.label(n.Parent)
		}
		if n.Backward {
			side = "backward"
		}
		table.Row(c.label(n.State), term.Cost(n.G), term.Cost(n.H), term.Cost(n.F), parent, side)
		if shown++; shown == most {
			break
		}
	}
	c.printf("%s", table)
	c.printMore(total-int64(shown), "state")
	return nil
}
