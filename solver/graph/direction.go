package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
)

// A way is the direction of one edge.
type way byte

const (
	unstated way = iota // and so both ways
	bothWays
	forward
	backward
)

// The names of columns and attributes that mark edges as one-way or two-way.
var (
	oneWayNames = []string{"oneway", "isoneway", "directed", "isdirected", "dir", "direction"}
	twoWayNames = []string{"twoway", "bidirectional", "undirected", "bothways"}
)

func isCalled(name string, names []string) bool {
	return slices.Contains(names, strings.Join(words(name), ""))
}

// markedWay reads a mark of direction, as OpenStreetMap, Gephi and Graphviz write them.
func markedWay(name, mark string, unmarked way) (way, error) {
	var yes bool
	switch strings.ToLower(mark) {
	case "":
		return unmarked, nil
	case "directed", "forward", "oneway", "one-way", "one way":
		return forward, nil
	case "undirected", "mutual", "both", "none", "twoway", "two-way", "two way":
		return bothWays, nil
	case "-1", "back", "backward", "reverse":
		return backward, nil
	case "1", "1.0", "true", "t", "yes", "y":
		yes = true
	case "0", "0.0", "false", "f", "no", "n":
	default:
		return 0, fmt.Errorf("%s does not say whether an edge is one-way; write yes or no", tabular.Quote(mark))
	}
	if yes != slices.Contains(twoWayNames, strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(name))) {
		return forward, nil
	}
	return bothWays, nil
}

// connectWays connects arcs that each have their own direction. Options.Direction
// overrides those, unless Options.OneWay asked for them: then it is for unmarked arcs.
func (g *Graph) connectWays(arcs []arc, ways []way, options Options) {
	oneWay := 0
	for i, a := range arcs {
		switch overridden := options.OneWay == "" || ways[i] == unstated; {
		case overridden && options.Direction == Undirected:
			ways[i] = bothWays
		case ways[i] == backward:
			arcs[i] = arc{a.to, a.from, a.cost}
		case overridden && options.Direction == Directed:
			ways[i] = forward
		}
		if ways[i] >= forward {
			oneWay++
		}
	}
	if oneWay == 0 || oneWay == len(arcs) {
		g.connect(arcs, oneWay > 0 || len(arcs) == 0 && options.Direction == Directed)
		return
	}
	all := make([]arc, 0, 2*len(arcs)-oneWay)
	for i, a := range arcs {
		if all = append(all, a); ways[i] < forward && a.from != a.to {
			all = append(all, arc{a.to, a.from, a.cost})
		}
	}
	g.connect(all, true)
	g.edges, g.twoWay = len(arcs), len(arcs)-oneWay
}
