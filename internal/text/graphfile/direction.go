package graphfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
)

// A Direction is that of an edge.
type Direction byte

// The directions.
const (
	unstated Direction = iota // and so undirected
	Undirected
	Directed
	reversed
)

// The names of columns and attributes that mark edges as one-way or two-way.
var (
	oneWayNames = []string{"oneway", "isoneway", "directed", "isdirected", "dir", "direction"}
	twoWayNames = []string{"twoway", "bidirectional", "undirected", "bothways"}
)

func isCalled(name string, names []string) bool {
	return slices.Contains(names, strings.Join(words(name), ""))
}

func marksDirection(name string) bool {
	return isCalled(name, oneWayNames) || isCalled(name, twoWayNames)
}

// saysOneWay reports whether a value marks an edge as one-way, whatever its column is called.
func saysOneWay(mark string) bool {
	return slices.ContainsFunc([]string{"directed", "oneway", "one-way", "one way", "one_way"}, func(word string) bool { return strings.EqualFold(mark, word) })
}

// markedDirection reads a mark of direction, as OpenStreetMap, Gephi and Graphviz write them.
func markedDirection(name, mark string, unmarked Direction) (Direction, error) {
	if way := arrows[mark]; way != unstated && mark != "-" {
		return way, nil
	}
	if saysOneWay(mark) {
		return Directed, nil
	}
	var yes bool
	switch strings.ToLower(mark) {
	case "":
		return unmarked, nil
	case "forward":
		return Directed, nil
	case "undirected", "mutual", "both", "none", "twoway", "two-way", "two way", "two_way":
		return Undirected, nil
	case "-1", "back", "backward", "reverse":
		return reversed, nil
	case "1", "1.0", "true", "t", "yes", "y":
		yes = true
	case "0", "0.0", "false", "f", "no", "n":
	default:
		return 0, fmt.Errorf("%s does not say whether an edge is one-way; write yes or no", tabular.Quote(mark))
	}
	if yes != slices.Contains(twoWayNames, strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(name))) {
		return Directed, nil
	}
	return Undirected, nil
}

// setArcs takes arcs that each have their own direction. Options.Direction
// overrides those, unless Options.OneWay asked for them: then it is for unmarked arcs.
func (g *Graph) setArcs(arcs []Arc, directions []Direction, options Options) {
	oneWay := 0
	for i, a := range arcs {
		switch overridden := options.OneWay == "" || directions[i] == unstated; {
		case overridden && options.Direction == Undirected:
			directions[i] = Undirected
		case directions[i] == reversed:
			arcs[i] = a.reversed()
		case overridden && options.Direction == Directed:
			directions[i] = Directed
		}
		if directions[i] >= Directed {
			oneWay++
		}
	}
	g.Arcs, g.Directed = arcs, oneWay > 0 || len(arcs) == 0 && options.Direction == Directed
	if oneWay == 0 || oneWay == len(arcs) {
		return
	}
	g.Arcs, g.twoWay = make([]Arc, 0, 2*len(arcs)-oneWay), len(arcs)-oneWay
	for i, a := range arcs {
		switch g.Arcs = append(g.Arcs, a); {
		case directions[i] >= Directed:
		case a.From == a.To:
			g.loops++
		default:
			g.Arcs = append(g.Arcs, a.reversed())
		}
	}
}
