package lua

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/lua/internal/dot"
	"github.com/sextant/sextant/lua/internal/fields"
	"github.com/sextant/sextant/lua/internal/value"
	"github.com/sextant/sextant/solver/graph"
)

// Roughly the bytes that making a graph takes for each edge, for each field of CSV,
// and for each node that a header only declares.
const edgeSize, fieldSize, nodeSize = 160, 40, 16

// newGraph is sextant.graph.
func (in *instance) newGraph(args value.Args) value.Value {
	s := in.readSpec("graph", args, append([]string{
		"edges", "from", "to", "directed", "estimates", "coordinates", "cost", "ends", "decimal", "exact", "oneway", "names", "skip", "matrix",
	}, fields.Native...)...)
	options := graph.Options{
		Cost: s.text("cost"), Ends: s.text("ends"), Decimal: s.text("decimal"), OneWay: s.text("oneway"), Names: s.text("names"),
		Exact: s.get("exact", "boolean").Truthy(), Matrix: s.get("matrix", "boolean").Truthy(),
	}
	if skip := s.text("skip"); skip != "" {
		var err error
		if options.Skip, err = strconv.Atoi(skip); err != nil {
			s.refuse(errors.New("skip must be a whole number of lines"))
		}
	}
	if directed := s.get("directed", "boolean"); directed.Truthy() {
		options.Direction = graph.Directed
	} else if directed.IsBool() {
		options.Direction = graph.Undirected
	}
	g := s.graph(options)
	g = annotate(s, g, "estimates", options, (*graph.Graph).ParseEstimates, (*graph.Graph).WithEstimates, s.estimate)
	g = annotate(s, g, "coordinates", options, (*graph.Graph).ParseCoordinates, (*graph.Graph).WithCoordinates, s.point)

	from, to := places(s, "from", parseNode), places(s, "to", parseNode)
	var noGoal error
	if len(from) == 0 || len(to) == 0 {
		noGoal, to = &view.NoEndsError{
			Message: fmt.Sprintf("say where to go with from=NODE and to=NODE; the graph has %s", g), ReadAs: g.String(), Warnings: g.Warnings(),
		}, from
	}
	if len(from) == 0 {
		s.refuse(noGoal)
	}
	query, err := g.Query(from[0], to...)
	s.refuse(err)
	t := newNativePuzzle(s, query, from, nodeForm)
	nativeOf(t).noGoal = noGoal
	return t.Value()
}

var nodeForm = stateForm[string]{
	parse: parseNode,
	plain: func(name string) any { return name },
	fromLua: func(v fields.Value) (string, error) {
		if f, ok := v.(fieldValue); ok && f.m.Lua54 {
			if n, whole := f.v.ToInt(); whole { // Scalar would round it
				return parseNode(n)
			}
		}
		if v.Scalar() == nil {
			return "", fmt.Errorf("%s is not the name of a node", fields.Describe(v))
		}
		return parseNode(v.Scalar())
	},
	toLua: func(_ *value.Machine, name string) value.Value { return value.String(name) },
}

// nodeName returns a string or a number as a name that outlives any callback. As in a
// state, 2.0 is 2.
func (s spec) nodeName(v value.Value) string {
	if n, whole := v.ToInt(); whole && s.m.Lua54 {
		v = value.Integer(n)
	}
	return composed(strings.Clone(s.m.StringArg(value.Args{v}, 0)))
}

// A textKey names a graph that was read from text, or a graph with a text added.
type textKey struct {
	base        *graph.Graph
	field, text string
	options     graph.Options
}

func (s spec) parseText(key textKey, parse func() (*graph.Graph, error)) *graph.Graph {
	g, err := parsed(s, key, s.graphSize(key.text, key.options), parse)
	s.refuseText(key.field, key.text, err)
	return g
}

// graphSize estimates the bytes that reading a text will take, in any format.
func (s spec) graphSize(text string, options graph.Options) int64 {
	const countedAtOnce = 1 << 20
	occurrences := func(marks ...string) (n int64) {
		for _, mark := range marks {
			for from := 0; from < len(text); from += countedAtOnce {
				part := text[from:min(from+countedAtOnce, len(text))]
				n += int64(strings.Count(part, mark))
				s.m.Spend(len(part) / 4096)
			}
		}
		return n
	}
	size := int64(len(text)) + fieldSize*occurrences(",", ";", "\t", "|", "<", ":")
	if options.Matrix {
		size += fieldSize * occurrences(" ")
	}
	var declared int64
	for line := range strings.Lines(text) {
		s.m.Tick()
		size += edgeSize
		// The count of nodes is third on DIMACS's p line, and first in Matrix Market.
		if line = strings.TrimSpace(line); len(line) < 100 && (strings.IndexAny(line, "pP") == 0 || declared == 0 && text[0] == '%') {
			words := strings.Fields(line)
			if len(words) == 4 {
				words = words[2:]
			}
			// A claim too large to be met is the reader's to refuse.
			if len(words) > 1 {
				if nodes, err := strconv.ParseInt(words[0], 10, 28); err == nil {
					declared = max(declared, nodes)
				}
			}
		}
	}
	return size + nodeSize*declared
}

// graphText reads a graph in any format.
func (s spec) graphText(text string, options graph.Options) *graph.Graph {
	key := textKey{nil, "edges", text, options}
	g, err := parsed(s, key, s.graphSize(text, options), func() (*graph.Graph, error) { return graph.Parse(composed(text), options) })
	if errors.Is(err, graph.ErrDOT) {
		key.field = "DOT"
		g, err = parsed(s, key, dot.Memory(text), func() (*graph.Graph, error) { return dot.Parse(composed(text), options) })
	}
	s.refuseText("edges", text, err)
	return g
}

func (s spec) graph(options graph.Options) *graph.Graph {
	source := s.get("edges", "string", "table")
	if source.IsString() {
		return s.graphText(source.Str(), options)
	}
	const example = `write edges = { { "A", "B", 3 }, ... }`
	if source.IsNil() || !source.Table().IsList() {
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
		edges[i] = graph.Edge{From: s.nodeName(parts[0]), To: s.nodeName(parts[1]), Cost: cmp.Or(parts[2], value.Int(1)).Number()}
	}
	g, err := graph.New(edges, options.Direction)
	if err != nil {
		s.fail("%v", err)
	}
	return g
}

// members reads a table that gives some values either in order or by name, and
// nothing else.
func members(v value.Value, names ...string) (values value.Args, ok bool) {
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
	return values, t.Length <= len(names) && t.Count() == t.Length+named
}

// annotate adds to a graph a field that has something for each node.
func annotate[T any](s spec, g *graph.Graph, field string, options graph.Options,
	parse func(*graph.Graph, string, graph.Options) (*graph.Graph, error),
	with func(*graph.Graph, map[string]T) (*graph.Graph, error),
	read func(node string, v value.Value) T,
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
		name := s.nodeName(node)
		values[name] = read(name, v)
	}
	g, err := with(g, values)
	if err != nil {
		s.fail("%s: %v", field, err)
	}
	return g
}

func (s spec) estimate(node string, v value.Value) float64 {
	if !v.IsNumber() {
		s.fail("the estimate for '%.40s' is %s; it must be a number", node, aValue(v))
	}
	return v.Number()
}

func (s spec) point(node string, v value.Value) graph.Point {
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
	case int64:
		return strconv.FormatInt(v, 10), nil
	case float64:
		return string(value.AppendFloat(nil, v)), nil
	}
	return "", fmt.Errorf("%.40q is not the name of a node", fmt.Sprint(v))
}
