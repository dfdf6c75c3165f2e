// Package dot reads Graphviz's DOT language. gonum parses it, and this package
// gives the statements the meaning that Graphviz does. It is apart from
// solver/graph, which needs only the standard library.
package dot

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/sextant/sextant/internal/text/graphfile"
	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/tabular"
	"github.com/sextant/sextant/solver/graph"
)

const (
	maxBytes      = 32 << 20
	maxDepth      = 100
	maxOperators  = 1_000_000 // -> and --
	maxAttributes = 200       // of one edge
	// {a b} -> {c d} makes edges by multiplying, so a text may make this many, or
	// one for every four of its bytes.
	minEdgeLimit = 250_000
)

// presentation are the attributes of an edge, in Graphviz's list, that can hold
// numbers but say only how to draw it.
var presentation = strings.Fields(`arrowsize color colorscheme comment constraint decorate fillcolor fontcolor fontsize group head_lp
	headclip height labelangle labeldistance labelfloat labelfontcolor labelfontsize layer lhead lp ltail minlen nojustify penwidth pos
	samehead sametail showboxes tail_lp tailclip width xlp headlabel taillabel tooltip key`)

// Parse reads one graph.
func Parse(text string, options graph.Options) (*graph.Graph, error) {
	d, err := read(text)
	if err != nil {
		return nil, err
	}
	return graph.FromDocument(d, options)
}

// Memory returns roughly the bytes that reading a text takes.
func Memory(text string) int64 {
	if len(text) > maxBytes {
		return 0 // it is refused unread
	}
	return 40*int64(len(text)) + 400*int64(min(strings.Count(text, "--")+strings.Count(text, "->"), maxOperators))
}

var position = lazy.Regexp(`(?s)^(\d+):\d+: error: (?:.*?; got: (?:unknown/invalid token )?(.*))?`)

// malformed words the parser's error without the names in its grammar.
func malformed(line int, token string) error {
	switch word, err := strconv.Unquote(token); {
	case token == "":
		return tabular.Errorf(line, "the DOT is malformed")
	case err != nil:
		return tabular.Errorf(line, "the DOT is malformed: it ends before the graph is closed with }")
	case slices.Contains([]string{"node", "edge", "graph", "digraph", "subgraph", "strict"}, strings.ToLower(word)):
		return tabular.Errorf(line, "the DOT is malformed: %s is a keyword, and needs double quotes to be a name", word)
	default:
		return tabular.Errorf(line, "the DOT is malformed: %s is out of place", tabular.Quote(word))
	}
}

func read(text string) (*graphfile.Document, error) {
	if len(text) > maxBytes {
		return nil, tabular.Errorf(1, "DOT is limited to %d MiB; save a larger graph as a CSV list of edges", maxBytes>>20)
	}
	text, err := tabular.Text(text)
	if err != nil {
		return nil, err
	}
	prepared, err := prepare(text)
	if err != nil {
		return nil, err
	}
	file, err := dot.ParseBytes(prepared)
	if err != nil {
		if parts := position().FindStringSubmatch(err.Error()); parts != nil {
			line, _ := strconv.Atoi(parts[1])
			return nil, malformed(line, parts[2])
		}
		return nil, errWrongEdge // the parser's only check of meaning
	}
	if len(file.Graphs) > 1 {
		return nil, fmt.Errorf("there are %d graphs; give each a file of its own", len(file.Graphs))
	}
	r := &reader{Graph: file.Graphs[0], nodes: map[string]int{}, merged: map[edgeKey]int{}, room: max(minEdgeLimit, len(text)/4)}
	r.document = graphfile.Document{Format: "DOT", Presentation: func(name string) bool {
		return slices.Contains(presentation, name) || strings.HasPrefix(name, "_")
	}}
	if err := r.statements(&scope{}, r.Stmts); err != nil {
		return nil, err
	}
	r.defaultWeights()
	return &r.document, nil
}

var errWrongEdge = errors.New("the edges of a digraph are written ->, and those of a graph --")

type reader struct {
	*ast.Graph
	document graphfile.Document
	nodes    map[string]int  // indexes into the document's
	merged   map[edgeKey]int // the edges that a later statement can name again
	room     int             // for more edges
}

type edgeKey struct {
	from, to int
	key      string
}

// A scope is the graph or a subgraph. One with a name can be opened again, and
// then still has its nodes and its defaults.
type scope struct {
	parent   *scope
	children map[string]*scope
	nodes    map[int]bool
	own      []graphfile.Attribute // the defaults for edges that were set here
	defaults []graphfile.Attribute // those and the parent's
}

func (r *reader) statements(s *scope, statements []ast.Stmt) (err error) {
	for _, statement := range statements {
		switch statement := statement.(type) {
		case *ast.NodeStmt:
			r.label(r.node(s, statement.Node), statement.Attrs)
		case *ast.AttrStmt:
			if statement.Kind == ast.EdgeKind {
				set := attributes(statement.Attrs)
				if s.own, err = overlay(s.own, set); err == nil {
					s.defaults, err = overlay(s.defaults, set)
				}
			}
		case *ast.Subgraph:
			_, err = r.subgraph(s, statement)
		case *ast.EdgeStmt:
			err = r.chain(s, statement)
		}
		if err != nil {
			return err
		}
		if r.room < 0 {
			return errTooMany
		}
	}
	return nil
}

func (r *reader) node(s *scope, node *ast.Node) int {
	id := unquote(node.ID)
	i, ok := r.nodes[id]
	if !ok {
		i = len(r.nodes)
		r.nodes[id], r.document.Nodes = i, append(r.document.Nodes, graphfile.DocumentNode{ID: id})
	}
	for ; s.parent != nil && !s.nodes[i]; s = s.parent {
		s.nodes[i] = true
		r.room-- // deep nesting multiplies too
	}
	return i
}

func (r *reader) label(node int, written []*ast.Attr) {
	for _, a := range written[:min(len(written), maxAttributes)] {
		if label := unquote(a.Val); unquote(a.Key) == "label" && label != `\N` {
			r.document.Nodes[node].Label = label
		}
	}
}

func (r *reader) subgraph(parent *scope, subgraph *ast.Subgraph) (s *scope, err error) {
	name := unquote(subgraph.ID)
	if s = parent.children[name]; s == nil {
		s = &scope{parent: parent, nodes: map[int]bool{}}
	}
	if name != "" {
		if parent.children == nil {
			parent.children = map[string]*scope{}
		}
		parent.children[name] = s
	}
	if s.defaults, err = overlay(parent.defaults, s.own); err != nil {
		return nil, err
	}
	return s, r.statements(s, subgraph.Stmts)
}

// chain joins every node of each link in a -> {b c} -> d to every node of the next.
func (r *reader) chain(s *scope, statement *ast.EdgeStmt) error {
	links, err := r.links(s, statement)
	if err != nil {
		return err
	}
	if len(links) == 1 { // only a list of nodes
		for node := range links[0] {
			r.label(node, statement.Attrs)
		}
	}
	set, err := overlay(nil, attributes(statement.Attrs))
	for i := 1; i < len(links) && err == nil; i++ {
		if len(links[i-1]) == 0 || len(links[i]) == 0 {
			continue
		}
		if int64(len(links[i-1]))*int64(len(links[i])) > int64(r.room) {
			return errTooMany
		}
		heads := slices.Sorted(maps.Keys(links[i]))
		for _, from := range slices.Sorted(maps.Keys(links[i-1])) {
			for _, to := range heads {
				err = cmp.Or(err, r.edge(s, from, to, set))
			}
		}
	}
	return err
}

// links returns the nodes of each link in a chain.
func (r *reader) links(s *scope, statement *ast.EdgeStmt) (links []map[int]bool, err error) {
	listed := false // the next node joins the last link
	for edge := (&ast.Edge{Directed: r.Directed, Vertex: statement.From, To: statement.To}); edge != nil; edge = edge.To {
		node, isNode := edge.Vertex.(*ast.Node)
		switch {
		case isNode && node.ID == listMark && len(links) > 0:
			listed = true
		case isNode && listed:
			links[len(links)-1][r.node(s, node)], listed = true, false
		case listed:
			return nil, errors.New("a comma stands between nodes, not before a subgraph")
		case edge.Directed != r.Directed:
			return nil, errWrongEdge
		case isNode:
			links = append(links, map[int]bool{r.node(s, node): true})
		default:
			inner, err := r.subgraph(s, edge.Vertex.(*ast.Subgraph))
			if err != nil {
				return nil, err
			}
			links = append(links, inner.nodes)
		}
	}
	return links, nil
}

var errTooMany = fmt.Errorf("the subgraphs multiply into too many edges or members; the limit is %d, or one for every four bytes", minEdgeLimit)

// edge adds an edge or, in a strict graph or with the same key, changes one.
func (r *reader) edge(s *scope, from, to int, set []graphfile.Attribute) (err error) {
	r.room--
	key := edgeKey{from: from, to: to}
	if !r.Directed {
		key = edgeKey{from: min(from, to), to: max(from, to)}
	}
	if i := slices.IndexFunc(set, func(a graphfile.Attribute) bool { return a.Name == "key" }); i >= 0 && !r.Strict {
		key.key = set[i].Value
	}
	if i, ok := r.merged[key]; ok {
		edge := &r.document.Edges[i]
		edge.Attributes, err = overlay(edge.Attributes, set)
		return err
	}
	if r.Strict || key.key != "" {
		r.merged[key] = len(r.document.Edges)
	}
	edge := graphfile.DocumentEdge{From: r.document.Nodes[from].ID, To: r.document.Nodes[to].ID, Direction: graphfile.Undirected, Attributes: set, Defaults: s.defaults}
	if r.Directed {
		edge.Direction = graphfile.Directed
	}
	r.document.Edges = append(r.document.Edges, edge)
	return nil
}

// defaultWeights gives Graphviz's default of 1 to the edges that have no weight,
// if any has one.
func (r *reader) defaultWeights() {
	weight := func(e graphfile.DocumentEdge) string {
		for _, attributes := range [][]graphfile.Attribute{e.Attributes, e.Defaults} {
			if i := slices.IndexFunc(attributes, func(a graphfile.Attribute) bool { return a.Name == "weight" }); i >= 0 {
				return attributes[i].Value
			}
		}
		return ""
	}
	if !slices.ContainsFunc(r.document.Edges, func(e graphfile.DocumentEdge) bool { return weight(e) != "" }) {
		return
	}
	for i, e := range r.document.Edges {
		if weight(e) == "" {
			r.document.Edges[i].Attributes = append(slices.Clip(e.Attributes), graphfile.Attribute{Name: "weight", Value: "1"})
		}
	}
}

func attributes(written []*ast.Attr) []graphfile.Attribute {
	list := make([]graphfile.Attribute, len(written))
	for i, a := range written {
		list[i] = graphfile.Attribute{Name: unquote(a.Key), Value: unquote(a.Val)}
	}
	return list
}

// overlay returns base with some attributes set, each name once. It leaves base
// alone, since edges share it.
func overlay(base, set []graphfile.Attribute) ([]graphfile.Attribute, error) {
	if len(set) > 0 {
		base = slices.Clone(base)
	}
	for _, a := range set {
		if i := slices.IndexFunc(base, func(b graphfile.Attribute) bool { return b.Name == a.Name }); i >= 0 {
			base[i] = a
		} else if base = append(base, a); len(base) > maxAttributes {
			return nil, fmt.Errorf("an edge can have at most %d attributes", maxAttributes)
		}
	}
	return base, nil
}

// In a quoted ID only \" is an escape, and \\ stays as it is.
var escapes = strings.NewReplacer(`\\`, `\\`, `\"`, `"`)

func unquote(id string) string {
	switch {
	case strings.HasPrefix(id, `"`):
		return escapes.Replace(id[1 : len(id)-1])
	case strings.HasPrefix(id, "<"):
		return id[1 : len(id)-1]
	}
	return id
}
