package graphfile

import (
	"cmp"
	"fmt"
	"math"

	"github.com/sextant/sextant/internal/text/tabular"
)

const everyEdgeCostsOne = "every edge costs 1"

// An Arc leads from one node to another.
type Arc struct {
	From, To int32
	Cost     float64
}

func byEnds(a, b Arc) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) }

func (a Arc) reversed() Arc { return Arc{a.To, a.From, a.Cost} }

// CheckCost refuses a cost that no edge can have.
func CheckCost(cost float64) error {
	if cost < 0 || math.IsNaN(cost) || math.IsInf(cost, 0) {
		return fmt.Errorf("a cost must be finite and not negative, but this is %v", cost)
	}
	return nil
}

// A Graph is what a text holds, with a record of how it was read.
type Graph struct {
	Nodes
	Arcs     []Arc
	Directed bool // or else every arc goes both ways
	Warnings []string

	format string // "" for a graph that was not read from text
	costs  string // where they came from, if there was a choice
	twoWay int    // how many edges of a directed graph go both ways, and so are two arcs
	loops  int    // how many of those join a node to itself, and so are one
}

func (g *Graph) warn(format string, args ...any) {
	g.Warnings = append(g.Warnings, fmt.Sprintf(format, args...))
}

// String says in one line how the graph was read: its size, whether it is
// directed, and what gave the costs.
func (g *Graph) String() string {
	edges := len(g.Arcs) - g.twoWay + g.loops
	text := tabular.Plural(g.size, "node") + ", " + tabular.Plural(edges, "edge")
	switch {
	case g.twoWay > 0:
		text += fmt.Sprintf(", %d directed and %d undirected", edges-g.twoWay, g.twoWay)
	case g.Directed:
		text += ", directed"
	default:
		text += ", undirected"
	}
	if g.costs != "" {
		text += "; " + g.costs
	}
	if g.format != "" {
		text += "; read as " + g.format
	}
	return text
}
