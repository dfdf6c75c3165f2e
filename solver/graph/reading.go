package graph

import (
	"fmt"
	"slices"
)

const everyEdgeCostsOne = "every edge costs 1"

// A reading records how a graph's text was understood.
type reading struct {
	format   string // "" for a graph that was not read from text
	costs    string // where they came from, if there was a choice
	edges    int
	twoWay   int // how many edges of a directed graph go both ways
	warnings []string
	// misread is the warning, if any, that would explain a missing node.
	misread string
}

func (r *reading) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// Warnings says where the graph's text could have been read in another way, and
// which option gives that, spelt as on the command line. Clean text has none.
func (g *Graph) Warnings() []string { return slices.Clone(g.warnings) }

// String says in one line how the graph was read: its size, whether it is
// directed, and what gave the costs.
func (g *Graph) String() string {
	text := count(g.size, "node") + ", " + count(g.edges, "edge")
	switch {
	case g.twoWay > 0:
		text += fmt.Sprintf(", %d directed and %d undirected", g.edges-g.twoWay, g.twoWay)
	case g.directed:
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

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
