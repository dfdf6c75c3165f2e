package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
)

// maxNodes admits the largest graph of the DIMACS challenge, the roads of the USA.
const maxNodes = 1 << 26

// records yields the number and first few words of each line that is not blank
// or a comment.
func records(text string) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		number := 0
		words := make([]string, 0, 6)
		for line := range strings.Lines(text) {
			number++
			words = words[:0]
			for word := range strings.FieldsSeq(line) {
				if words = append(words, word); len(words) == cap(words) {
					break
				}
			}
			if len(words) == 0 || words[0][0] == '#' || words[0][0] == '%' {
				continue
			}
			if words[0] = strings.ToLower(words[0]); words[0] != "c" && !yield(number, words) {
				return
			}
		}
	}
}

// isDIMACS looks for a problem line near the top, or for an arc in its place.
func isDIMACS(text string) bool {
	seen := 0
	for _, words := range records(text) {
		if len(words) > 1 && words[0] == "p" && (strings.EqualFold(words[1], "sp") || strings.EqualFold(words[1], "aux")) {
			return true
		}
		if seen == 0 && len(words) == 4 && (words[0] == "a" || words[0] == "p" || words[0] == "v") && isCount(words[2]) && isCount(words[3]) {
			return true
		}
		if seen++; seen == 5 {
			break
		}
	}
	return false
}

func isCount(word string) bool { return strings.Trim(word, "0123456789") == "" }

func parseDIMACS(text string, options Options) (*Graph, error) {
	if err := options.noColumns("a DIMACS graph"); err != nil {
		return nil, err
	}
	var (
		g                = &Graph{format: "DIMACS"}
		arcs             []Arc
		declared, header int
	)
	for line, words := range records(text) {
		var err error
		switch {
		case words[0] == "p" && header == 0:
			header = line
			g.size, declared, err = readProblem(words, len(text))
			arcs = make([]Arc, 0, min(declared, len(text)/len("a 1 1 1")))
		case words[0] == "p":
			err = fmt.Errorf(`there is already a "p" line, on line %d`, header)
		case words[0] == "a" && header == 0:
			err = errors.New(`an arc comes before the line "p sp NODES ARCS"`)
		case words[0] == "a" && len(words) != 4:
			err = errors.New(`expected "a FROM TO COST"`)
		case words[0] == "a":
			var a Arc
			a, err = g.readArc(words[1], words[2], words[3])
			arcs = append(arcs, a)
		default:
			err = fmt.Errorf("a DIMACS line begins with c, p or a, not %s", tabular.Quote(words[0]))
		}
		if err != nil {
			return nil, tabular.Errorf(line, "%w", err)
		}
	}
	if len(arcs) != declared {
		return nil, tabular.Errorf(header, "the header says %d arcs, but the file has %d", declared, len(arcs))
	}
	g.setNumberedArcs(arcs, options.Direction != Undirected, options.unitCosts())
	return g, nil
}

// setNumberedArcs finishes a graph from a format that numbers its nodes.
func (g *Graph) setNumberedArcs(arcs []Arc, directed, unitCosts bool) {
	if unitCosts {
		g.costs = everyEdgeCostsOne
		for i := range arcs {
			arcs[i].Cost = 1
		}
	}
	g.Arcs, g.Directed = arcs, directed
}

func readProblem(words []string, bytes int) (nodes, arcs int, err error) {
	if len(words) != 4 || !strings.EqualFold(words[1], "sp") || !isCount(words[2]) || !isCount(words[3]) {
		return 0, 0, errors.New(`expected "p sp NODES ARCS"; of the DIMACS formats, only that of shortest paths is read`)
	}
	return readCounts(words[2], words[3], bytes)
}

// readCounts checks what a header declares before anything is allocated for it.
func readCounts(nodeCount, arcCount string, bytes int) (nodes, arcs int, err error) {
	// Out of range, Atoi gives the largest int, which is refused below.
	nodes, _ = strconv.Atoi(nodeCount)
	arcs, _ = strconv.Atoi(arcCount)
	switch {
	case nodes == 0:
		return 0, 0, errors.New("the graph has no nodes")
	case nodes > maxNodes:
		return 0, 0, fmt.Errorf("%.30s nodes are over the limit of %d", nodeCount, maxNodes)
	case nodes > max(bytes, 1<<22), arcs > max(bytes, 1<<22):
		return 0, 0, fmt.Errorf("the header says %d nodes and %.30s arcs, but the file has only %d bytes", nodes, arcCount, bytes)
	}
	return nodes, arcs, nil
}

func (g *Graph) readArc(fromName, toName, value string) (Arc, error) {
	from, errFrom := g.Find(fromName)
	to, errTo := g.Find(toName)
	if err := cmp.Or(errFrom, errTo); err != nil {
		return Arc{}, err
	}
	cost, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return Arc{}, fmt.Errorf("the cost %s is not a number", tabular.Quote(value))
	}
	return Arc{from, to, cost}, CheckCost(cost)
}

func parseDIMACSCoordinates(text string) (map[string][2]float64, error) {
	points := map[string][2]float64{}
	for line, words := range records(text) {
		if words[0] == "p" {
			continue
		}
		if words[0] != "v" || len(words) != 4 {
			return nil, tabular.Errorf(line, `expected "v NODE X Y"`)
		}
		x, errX := tabular.Point.Number(words[2])
		y, errY := tabular.Point.Number(words[3])
		if errX != nil || errY != nil {
			return nil, tabular.Errorf(line, "the coordinates must be numbers")
		}
		points[words[1]] = [2]float64{x, y}
	}
	return points, nil
}
