package graphfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
	"github.com/sextant/sextant/internal/text/xmltext"
)

// A graphMLReader gathers a document from elements as they open and close.
// Nested graphs add their nodes and edges to the outer one, and ports are ignored.
type graphMLReader struct {
	Document
	keys     map[string]string // the name of the attribute for each key's id
	defaults []Attribute       // of edges
	graphs   int
	// The nodes and edges that are open, as indexes into the document's.
	nodes, edges []int
	declared     map[string]bool
}

func parseGraphML(text string, options Options) (*Graph, error) {
	r := &graphMLReader{Document: Document{Format: "GraphML"}, keys: map[string]string{}, declared: map[string]bool{}}
	if err := xmltext.Walk(text, r.begin, r.end); err != nil {
		return nil, err
	}
	for i := range r.Edges {
		e := &r.Edges[i]
		e.Defaults = r.defaults
		for _, id := range []string{e.From, e.To} {
			if len(r.declared) > 0 && !r.declared[id] {
				return nil, e.fault(fmt.Errorf("no node has the id %s", tabular.Quote(id)))
			}
		}
	}
	return r.Graph(options)
}

func (r *graphMLReader) begin(e *xmltext.Element) error {
	if e.Parent == nil {
		switch e.Name {
		case "graphml":
			return nil
		case "gexf":
			return unsupportedFormat("GEXF")
		}
		return unsupportedFormat("XML with the root " + tabular.Quote(e.Name))
	}
	if enclosing(e, "data") != nil {
		return nil // another program's elements, which may have any name
	}
	switch e.Name {
	case "key":
		r.keys[e.Attribute("id")] = cmp.Or(e.Attribute("attr.name"), e.Attribute("yfiles.type"), e.Attribute("id"))
	case "graph":
		if e.Parent.Parent == nil {
			if r.graphs++; r.graphs > 1 {
				return errors.New("a second graph begins here; give each a file of its own")
			}
		}
	case "hyperedge":
		return errors.New("a hyperedge has no two ends to travel between; write it as edges")
	case "locator":
		return errors.New("part of the graph is in another file, which is not read")
	case "node":
		id := e.Attribute("id")
		if id == "" || r.declared[id] {
			return fmt.Errorf("each node needs an id of its own, but this one has %s", tabular.Quote(id))
		}
		r.declared[id] = true
		r.nodes, r.Nodes = append(r.nodes, len(r.Nodes)), append(r.Nodes, DocumentNode{ID: id})
	case "edge":
		edge := DocumentEdge{From: e.Attribute("source"), To: e.Attribute("target"), Line: e.Line}
		if edge.From == "" || edge.To == "" {
			return errors.New("an edge needs a source and a target")
		}
		switch said := cmp.Or(e.Attribute("directed"), e.Parent.Attribute("edgedefault")); strings.ToLower(strings.TrimSpace(said)) {
		case "true", "1", "directed":
			edge.Direction = Directed
		case "false", "0", "undirected":
			edge.Direction = Undirected
		case "":
		default:
			return fmt.Errorf("an edge is directed or undirected, not %s", tabular.Quote(said))
		}
		r.edges, r.Edges = append(r.edges, len(r.Edges)), append(r.Edges, edge)
	}
	return nil
}

func (r *graphMLReader) end(e *xmltext.Element) error {
	switch data := enclosing(e, "data"); {
	case data != nil:
		switch e.Name { // as yEd writes
		case "NodeLabel", "EdgeLabel":
			r.set(data.Parent, "label", e.Text)
		case "Arrows":
			r.set(data.Parent, "dir", []byte(drawnDirection(e.Attribute("source") != "none", e.Attribute("target") != "none")))
		}
	case e.Name == "data" && e.Parent != nil:
		r.set(e.Parent, cmp.Or(r.keys[e.Attribute("key")], e.Attribute("key")), e.Text)
	case e.Name == "default" && e.Parent.Name == "key" && slices.Contains([]string{"edge", "all", ""}, e.Parent.Attribute("for")):
		if len(r.defaults) == maxAttributes {
			return fmt.Errorf("edges can have at most %d attributes", maxAttributes)
		}
		r.defaults = append(r.defaults, Attribute{r.keys[e.Parent.Attribute("id")], string(e.Text)})
	case e.Name == "node":
		r.nodes = r.nodes[:len(r.nodes)-1]
	case e.Name == "edge":
		r.edges = r.edges[:len(r.edges)-1]
	}
	return nil
}

// drawnDirection returns what DOT's attribute dir would say of an edge's arrowheads.
// yEd calls every graph directed, however it is drawn.
func drawnDirection(atSource, atTarget bool) string {
	switch {
	case atSource == atTarget:
		return "both"
	case atSource:
		return "back"
	}
	return "forward"
}

// set gives a value to the open node or edge.
func (r *graphMLReader) set(owner *xmltext.Element, name string, text []byte) {
	switch value := strings.TrimSpace(string(text)); {
	case value == "" || enclosing(owner, "data") != nil:
	case owner.Name == "edge":
		edge := &r.Edges[r.edges[len(r.edges)-1]]
		edge.Attributes = append(edge.Attributes, Attribute{name, value})
	case owner.Name == "node" && (strings.EqualFold(name, "label") || strings.EqualFold(name, "name")):
		node := &r.Nodes[r.nodes[len(r.nodes)-1]]
		node.Label = cmp.Or(node.Label, value)
	}
}

// enclosing returns the nearest element of a name that holds e, or nil.
func enclosing(e *xmltext.Element, name string) *xmltext.Element {
	for e = e.Parent; e != nil && e.Name != name; {
		e = e.Parent
	}
	return e
}
