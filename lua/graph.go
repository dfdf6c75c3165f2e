package lua

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/state"
	"github.com/sextant/sextant/solver/graph"
)

// Roughly the bytes that making a graph takes for each edge, for each field of CSV,
// and for each node that a DIMACS file only declares.
const edgeSize, fieldSize, nodeSize = 160, 40, 16

// newGraph is sextant.graph.
func (in *instance) newGraph(args rt.Args) rt.Value {
	s := in.readSpec("graph", args, append([]string{
		"edges", "from", "to", "directed", "estimates", "coordinates", "cost", "ends", "decimal", "exact",
	}, kitFields...)...)
	options := graph.Options{Cost: s.text("cost"), Ends: s.text("ends"), Decimal: s.text("decimal"), Exact: s.get("exact", "boolean").Truthy()}
	if directed := s.get("directed", "boolean"); directed.Truthy() {
		options.Direction = graph.Directed
	} else if directed.IsBool() {
		options.Direction = graph.Undirected
	}
	g := s.graph(options)
	g = annotate(s, g, "estimates", options, (*graph.Graph).ParseEstimates, (*graph.Graph).WithEstimates, s.estimate)
	g = annotate(s, g, "coordinates", options, (*graph.Graph).ParseCoordinates, (*graph.Graph).WithCoordinates, s.point)

	from, to := places(s, "from", parseNode), places(s, "to", parseNode)
	if len(from) == 0 || len(to) == 0 {
		s.refuse(errors.New("say where to go with from=NODE and to=NODE"))
	}
	query, err := g.Query(from[0], to...)
	s.refuse(err)
	return kit(s, query, from, parseNode, func(name string) any { return name })
}

// A textKey names a graph that was read from text, or a graph with a text added.
type textKey struct {
	base        *graph.Graph
	field, text string
	options     graph.Options
}

func (s spec) parseText(key textKey, parse func() (*graph.Graph, error)) *graph.Graph {
	size := int64(len(key.text))
	for _, delimiter := range []string{",", ";", "\t"} {
		size += fieldSize * int64(strings.Count(key.text, delimiter))
	}
	for line := range strings.Lines(key.text) {
		s.m.Tick()
		size += edgeSize
		if line = strings.TrimSpace(line); len(line) < 100 && strings.IndexAny(line, "pP") == 0 {
			if words := strings.Fields(line); len(words) == 4 {
				// A claim too large to be met is the reader's to refuse.
				if nodes, err := strconv.ParseInt(words[2], 10, 28); err == nil {
					size += nodeSize * max(nodes, 0)
				}
			}
		}
	}
	g, err := parsed(s, key, size, parse)
	s.refuseText(key.field, key.text, err)
	return g
}

func (s spec) graph(options graph.Options) *graph.Graph {
	source := s.get("edges", "string", "table")
	if source.IsString() {
		return s.parseText(textKey{nil, "edges", source.Str(), options}, func() (*graph.Graph, error) { return graph.Parse(composed(source.Str()), options) })
	}
	const example = `write edges = { { "A", "B", 3 }, ... }`
	if source.IsNil() || !state.IsList(source.Table()) {
		s.fail("'edges' must be a list, or the text of a file; %s", example)
	}
	s.hold(edgeSize * int64(source.Table().Length))
	edges := make([]graph.Edge, source.Table().Length)
	for i, item := range source.Table().Items() {
		s.m.Tick()
		parts, ok := members(item, "from", "to", "cost")
		if !ok || !parts[0].Joinable() || !parts[1].Joinable() || !parts[2].IsNil() && !parts[2].IsNumber() {
			s.fail("edge %d is not two nodes and perhaps a cost; %s", i+1, example)
		}
		edges[i] = graph.Edge{From: composed(s.m.StringArg(parts, 0)), To: composed(s.m.StringArg(parts, 1)), Cost: cmp.Or(parts[2], rt.Int(1)).Number()}
	}
	g, err := graph.New(edges, options.Direction)
	if err != nil {
		s.fail("%v", err)
	}
	return g
}

// members reads a table that gives some values either in order or by name, and
// nothing else.
func members(v rt.Value, names ...string) (values rt.Args, ok bool) {
	if !v.IsTable() {
		return nil, false
	}
	t, named := v.Table(), 0
	for i, name := range names {
		if values = append(values, t.Field(name)); !values[i].IsNil() {
			named++
		} else {
			values[i] = t.At(i + 1)
		}
	}
	return values, t.Length <= len(names) && len(t.Entries) == named
}

// annotate adds to a graph a field that has something for each node.
func annotate[T any](s spec, g *graph.Graph, field string, options graph.Options,
	parse func(*graph.Graph, string, graph.Options) (*graph.Graph, error),
	with func(*graph.Graph, map[string]T) (*graph.Graph, error),
	read func(node string, v rt.Value) T,
) *graph.Graph {
	source := s.get(field, "string", "table")
	switch {
	case source.IsNil():
		return g
	case source.IsString():
		return s.parseText(textKey{g, field, source.Str(), options}, func() (*graph.Graph, error) { return parse(g, composed(source.Str()), options) })
	}
	values := map[string]T{}
	for node, v := range s.m.Pairs(source.Table()) {
		if !node.Joinable() {
			s.fail("a key of '%s' is %s; it must be the name of a node", field, aValue(node))
		}
		s.hold(edgeSize)
		name := composed(s.m.StringArg(rt.Args{node}, 0))
		values[name] = read(name, v)
	}
	g, err := with(g, values)
	if err != nil {
		s.fail("%s: %v", field, err)
	}
	return g
}

func (s spec) estimate(node string, v rt.Value) float64 {
	if !v.IsNumber() {
		s.fail("the estimate for '%.40s' is %s; it must be a number", node, aValue(v))
	}
	return v.Number()
}

func (s spec) point(node string, v rt.Value) graph.Point {
	xy, ok := members(v, "x", "y")
	if !ok || !xy[0].IsNumber() || !xy[1].IsNumber() {
		s.fail("the coordinates of '%.40s' must be two numbers, as in { 3, 4 }", node)
	}
	return graph.Point{X: xy[0].Number(), Y: xy[1].Number()}
}

// composed makes a name the same however its accents were saved or typed.
func composed(text string) string { return norm.NFC.String(text) }

func parseNode(v any) (string, error) {
	switch v := v.(type) {
	case string:
		return composed(v), nil
	case float64:
		return string(rt.AppendNumber(nil, v)), nil
	}
	return "", fmt.Errorf("%.40q is not the name of a node", fmt.Sprint(v))
}
