package graph

import (
	"slices"

	"github.com/sextant/sextant/internal/text/graphfile"
)

// Options say how to read a graph. They are needed only where an error or a
// warning says that the text can be read in two ways.
type Options struct {
	// Direction overrides whatever the text says.
	Direction Direction
	// Cost is the attribute or column of costs, a column by its name or its
	// number from 1. With "none", every edge costs 1.
	Cost string
	// Ends are the two columns of nodes, by name or number, as in "a,b".
	Ends string
	// Decimal is the decimal mark: "point" or "comma".
	Decimal string
	// Exact allows nodes whose names differ only in letter case or the like,
	// which are otherwise taken for a mistake. In a matrix it allows a cost such
	// as 999, which otherwise may be doubted as a mark for no edge.
	Exact bool
	// OneWay is the column or attribute that says which edges are one-way.
	OneWay string
	// Names is "id" or "label": what names a node that has both.
	Names string
	// Skip is how many lines at the top of a table to leave out.
	Skip int
	// Matrix reads a table as an adjacency matrix: the cell in row a and column b
	// is the cost from a to b, and is 0 or empty where there is no edge.
	Matrix bool
}

func (o Options) forFile() graphfile.Options {
	return graphfile.Options{
		Direction: graphfile.Direction(o.Direction), Cost: o.Cost, Ends: o.Ends, Decimal: o.Decimal,
		Exact: o.Exact, OneWay: o.OneWay, Names: o.Names, Skip: o.Skip, Matrix: o.Matrix,
	}
}

// ErrDOT is the error of [Parse] for Graphviz's DOT language, whose parser is not
// in the standard library. The graph puzzle and Lua's sextant.graph read DOT.
var ErrDOT = graphfile.ErrDOT

// Parse reads a graph from UTF-8 text, whose beginning shows its format: DIMACS,
// Matrix Market, GraphML, an edge list from networkx, or else a table with a row
// for each edge: from, to and perhaps cost. A table's delimiter, decimal mark,
// comments, title and header are recognised. An error gives the line at fault.
// See [Graph.Warnings] for text that could have been read in another way.
func Parse(text string, options Options) (*Graph, error) {
	return connect(graphfile.Parse(text, options.forFile()))
}

// FromDocument is how package lua makes a graph of the DOT that it has parsed.
// Other programs use [New].
func FromDocument(d *graphfile.Document, options Options) (*Graph, error) {
	return connect(d.Graph(options.forFile()))
}

// Warnings says where the graph's text could have been read in another way, and
// which option gives that, spelt as on the command line. Clean text has none.
func (g *Graph) Warnings() []string { return slices.Clone(g.warnings) }

// String says in one line how the graph was read: its size, whether it is
// directed, and what gave the costs.
func (g *Graph) String() string { return g.summary }

// ParseEstimates is [Graph.WithEstimates] from CSV with a row for each node: its
// name and its estimate. Of the options it uses Decimal.
func (g *Graph) ParseEstimates(text string, options Options) (*Graph, error) {
	estimates, err := g.nodes.ParseEstimates(text, options.forFile())
	if err != nil {
		return nil, err
	}
	return g.WithEstimates(estimates)
}

// ParseCoordinates is [Graph.WithCoordinates] from a DIMACS .co file, or from CSV
// with a row for each node: its name, x and y. Of the options it uses Decimal.
func (g *Graph) ParseCoordinates(text string, options Options) (*Graph, error) {
	pairs, err := g.nodes.ParseCoordinates(text, options.forFile())
	if err != nil {
		return nil, err
	}
	points := make(map[string]Point, len(pairs))
	for name, xy := range pairs {
		points[name] = Point{xy[0], xy[1]}
	}
	return g.WithCoordinates(points)
}
