package graphfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/tabular"
)

const maxAttributes = 200 // different names, among all the edges

// A Document is a graph from a format whose edges have named attributes, such as
// GraphML or DOT, before one of those has been chosen for the costs.
type Document struct {
	Format string // its name, for messages
	// Nodes need list only those that have a label or no edge.
	Nodes []DocumentNode
	Edges []DocumentEdge
	// Presentation reports whether an attribute only says how to draw an edge, and
	// so gives the costs only on request. It may be nil.
	Presentation func(name string) bool
}

// A DocumentNode is known by its ID, and also by its label if no other has that.
type DocumentNode struct{ ID, Label string }

// A DocumentEdge joins two nodes by their IDs.
type DocumentEdge struct {
	From, To  string
	Direction Direction
	Line      int // 0 if it is not known
	// The last attribute with a name counts, or else the last such default.
	// Edges may share either list.
	Attributes, Defaults []Attribute
}

// An Attribute is a named value of an edge. An empty value is a missing one.
type Attribute struct{ Name, Value string }

func (e *DocumentEdge) value(name string) string {
	for _, attributes := range [][]Attribute{e.Attributes, e.Defaults} {
		for _, a := range slices.Backward(attributes) {
			if a.Name == name {
				return strings.TrimSpace(a.Value)
			}
		}
	}
	return ""
}

func (e *DocumentEdge) fault(err error) error {
	err = fmt.Errorf("the edge from %s to %s: %w", tabular.Quote(e.From), tabular.Quote(e.To), err)
	if e.Line > 0 {
		return tabular.Errorf(e.Line, "%w", err)
	}
	return err
}

// Graph chooses the costs and the names of the nodes, as the options say.
func (d *Document) Graph(options Options) (*Graph, error) {
	if options.Ends != "" || options.Matrix {
		return nil, fmt.Errorf("this is %s, but ends and matrix are for tables", d.Format)
	}
	attributes, err := d.attributes()
	if err != nil {
		return nil, err
	}
	g := &Graph{format: d.Format, costs: everyEdgeCostsOne}
	marks := ""
	if options.OneWay != "" {
		if marks, err = findAttribute(attributes, options.OneWay); err != nil {
			return nil, err
		}
	}
	costs, err := d.chooseCosts(g, slices.DeleteFunc(slices.Clone(attributes), func(a attribute) bool { return a.name == marks }), options)
	if err != nil {
		return nil, err
	}
	if costs != "" {
		g.costs = "costs from attribute " + tabular.Quote(costs)
	}
	for _, node := range d.Nodes {
		g.Add(node.ID)
	}
	arcs, directions := make([]Arc, len(d.Edges)), make([]Direction, len(d.Edges))
	missing := 0
	for i := range d.Edges {
		e := &d.Edges[i]
		arcs[i] = Arc{g.Add(e.From), g.Add(e.To), 1}
		if value := e.value(costs); costs != "" && value == "" {
			missing++
		} else if costs != "" {
			if arcs[i].Cost, err = attributeCost(value, options.Decimal); err != nil {
				return nil, e.fault(fmt.Errorf("%w; if %s holds no costs, pass cost=NAME or cost=none", err, tabular.Quote(costs)))
			}
		}
		if directions[i] = e.Direction; marks != "" {
			if directions[i], err = markedDirection(marks, e.value(marks), directions[i]); err != nil {
				return nil, e.fault(err)
			}
		}
	}
	if g.size == 0 {
		return nil, tabular.Errorf(1, "the graph has no nodes")
	}
	if !options.Exact {
		g.warnOfInvisibles()
	}
	if missing > 0 {
		g.warn("%s is missing from %d of the %d edges, which then cost 1; give each a value, or pass cost=none to count edges", tabular.Quote(costs), missing, len(arcs))
	}
	if options.Direction == 0 && marks == "" {
		d.warnOfDirection(g, attributes, directions)
		if costs != "" && !slices.ContainsFunc(directions, func(w Direction) bool { return w != unstated }) {
			g.warnOfOpposites(arcs)
		}
	}
	g.setArcs(arcs, directions, options)
	return g, d.nameNodes(g, options.Names)
}

func attributeCost(value, decimal string) (float64, error) {
	mark := cmp.Or(decimalMarks[strings.ToLower(decimal)], tabular.Point)
	if decimal == "" && strings.Contains(value, ",") {
		mark = tabular.Unknown
	}
	cost, err := readNumber("cost", value, mark)
	return cost, cmp.Or(err, CheckCost(cost))
}

// An attribute sums up the values that the edges have under one name.
type attribute struct {
	name             string
	given            int  // on how many edges
	numbers, numeric int  // how many values are numbers, and how many begin like one
	oneWay           bool // some value says so
}

// As in label="w=9".
var namedNumber = lazy.Regexp(`(?i)^(w|c|d|weight|cost|dist(ance)?|len(gth)?) ?[=:] ?\d`)

func (d *Document) attributes() ([]attribute, error) {
	var all []attribute
	index := map[string]int{}
	note := func(attributes []Attribute) {
		for _, a := range attributes {
			i, ok := index[a.Name]
			if !ok {
				i, index[a.Name], all = len(all), len(all), append(all, attribute{name: a.Name})
			}
			if value := strings.TrimSpace(a.Value); value != "" {
				all[i].given++
				all[i].oneWay = all[i].oneWay || saysOneWay(value)
				if tabular.IsNumber(value) {
					all[i].numbers++
				}
				if looksNumeric(value) || namedNumber().MatchString(value) {
					all[i].numeric++
				}
			}
		}
	}
	seen := map[*Attribute]int{} // lists that edges share are read once
	for i := range d.Edges {
		e := &d.Edges[i]
		if len(e.Defaults) > 0 && seen[&e.Defaults[0]] < len(e.Defaults) {
			seen[&e.Defaults[0]] = len(e.Defaults)
			note(e.Defaults)
		}
		if i == 0 || len(e.Attributes) == 0 || len(d.Edges[i-1].Attributes) != len(e.Attributes) || &d.Edges[i-1].Attributes[0] != &e.Attributes[0] {
			note(e.Attributes)
		}
		if len(all) > maxAttributes || len(e.Attributes) > maxAttributes {
			return nil, e.fault(fmt.Errorf("edges can have at most %d attributes", maxAttributes))
		}
	}
	return slices.DeleteFunc(all, func(a attribute) bool { return a.given == 0 }), nil
}

func attributeNames(attributes []attribute, keep func(attribute) bool) (names []string) {
	for _, a := range attributes {
		if keep(a) {
			names = append(names, a.name)
		}
	}
	return names
}

func findAttribute(attributes []attribute, name string) (string, error) {
	all := attributeNames(attributes, func(attribute) bool { return true })
	if slices.Contains(all, name) {
		return name, nil
	}
	if i := slices.IndexFunc(all, func(other string) bool { return strings.EqualFold(other, name) }); i >= 0 {
		return all[i], nil
	}
	return "", fmt.Errorf("no edge has an attribute %s; they have %s", tabular.Quote(name), cmp.Or(list(all), "none"))
}

// chooseCosts returns the attribute that gives the costs, or "". It prefers cost or
// weight, then another usual name, then the only attribute that holds numbers.
func (d *Document) chooseCosts(g *Graph, attributes []attribute, options Options) (string, error) {
	if options.unitCosts() {
		return "", nil
	} else if options.Cost != "" {
		return findAttribute(attributes, options.Cost)
	}
	endLabels := attributeNames(attributes, func(a attribute) bool {
		return (a.name == "headlabel" || a.name == "taillabel") && a.numbers == a.given
	})
	attributes = slices.DeleteFunc(attributes, func(a attribute) bool {
		return d.Presentation != nil && d.Presentation(a.name) || a.name != "label" && isLabel(a.name) && !isUsualCost(a.name) ||
			marksDirection(a.name)
	})
	numeric := attributeNames(attributes, func(a attribute) bool { return a.numbers == a.given })
	for _, names := range [][]string{
		attributeNames(attributes, func(a attribute) bool { return slices.Contains(costWords, strings.ToLower(a.name)) }),
		attributeNames(attributes, func(a attribute) bool { return isUsualCost(a.name) && a.numeric > 0 }),
		numeric,
	} {
		if len(names) > 1 {
			return "", tabular.Errorf(max(d.Edges[0].Line, 1), "%w", askCost("attribute", names))
		} else if len(names) == 1 {
			d.warnOfCosts(g, names[0], numeric)
			return names[0], nil
		}
	}
	if names := attributeNames(attributes, func(a attribute) bool { return a.numbers > 0 || 2*a.numeric >= a.given }); names != nil {
		g.warn("every edge costs 1, since %s does not always hold a plain number; write numbers there, or pass cost=none to confirm", tabular.Quote(names[0]))
	} else if endLabels != nil {
		g.warn("every edge costs 1, though %s holds numbers; pass cost=%s to take those, or cost=none to confirm", tabular.Quote(endLabels[0]), endLabels[0])
	}
	return "", nil
}

func (d *Document) warnOfCosts(g *Graph, name string, numeric []string) {
	if !isUsualCost(name) {
		g.warn("the costs come from attribute %s; pass cost=none to count edges, or cost=%s to confirm", tabular.Quote(name), typed(name))
		return
	}
	// Gephi gives every edge a weight, and Graphviz uses one for its layout.
	for _, other := range numeric {
		if other != name && (other == "label" || isUsualCost(other) && !slices.ContainsFunc(d.Edges, func(e DocumentEdge) bool {
			return !slices.Contains([]string{"", "1", "1.0"}, e.value(name))
		})) && slices.ContainsFunc(d.Edges, func(e DocumentEdge) bool {
			x, _ := attributeCost(cmp.Or(e.value(name), "1"), "")
			y, err := attributeCost(e.value(other), "")
			return err == nil && x != y
		}) {
			g.warn("the costs come from attribute %s, but %s holds other numbers; pass cost=%s to take those, or cost=%s to confirm", tabular.Quote(name), tabular.Quote(other), typed(other), typed(name))
			return
		}
	}
}

// typed returns a name as it would be given on the command line.
func typed(name string) string {
	if parameter(name, 0) == name {
		return name
	}
	return tabular.Quote(name)
}

func (d *Document) warnOfDirection(g *Graph, attributes []attribute, directions []Direction) {
	for _, name := range attributeNames(attributes, func(a attribute) bool { return a.oneWay || marksDirection(a.name) }) {
		for i := range d.Edges {
			// OSMnx writes a two-way street as two directed edges, each with oneway false.
			marked, err := markedDirection(name, d.Edges[i].value(name), directions[i])
			if err == nil && max(marked, Undirected) != max(directions[i], Undirected) && (marked != Undirected || name != "oneway") {
				g.warn("attribute %s gives some edges another direction than the graph does, and is ignored; pass oneway=%s to obey it", tabular.Quote(name), typed(name))
				return
			}
		}
	}
}

// yEd and igraph make up IDs of this form.
var generatedID = lazy.Regexp(`^n\d+(::n\d+)*$`)

// nameNodes lets a node be found by its label as well as by its ID.
func (d *Document) nameNodes(g *Graph, names string) error {
	if names = strings.ToLower(names); names != "" && names != "id" && names != "label" {
		return fmt.Errorf("names must be id or label, not %s", tabular.Quote(names))
	}
	labels, uses := slices.Clone(g.names), map[string]int{}
	generated := true
	for _, node := range d.Nodes {
		labels[g.ids[node.ID]] = cmp.Or(strings.Join(strings.Fields(node.Label), " "), node.ID)
		generated = generated && generatedID().MatchString(node.ID)
	}
	for _, label := range labels {
		uses[label]++
	}
	byLabel, clash := map[string]int32{}, ""
	for id, label := range labels {
		if uses[label] > 1 && names == "label" {
			return fmt.Errorf("%d nodes have the label %s, so labels cannot be their names", uses[label], tabular.Quote(label))
		}
		if other, ok := g.ids[label]; ok && other != int32(id) {
			clash = cmp.Or(clash, label)
		}
		if uses[label] == 1 {
			byLabel[label] = int32(id)
		}
	}
	if names == "label" || names == "" && generated && clash == "" && len(byLabel) == g.size {
		g.names, g.ids, g.aliases = labels, byLabel, g.ids
		return nil
	}
	if g.aliases = byLabel; clash != "" && names == "" {
		g.warn("nodes are named by their IDs, but %s is also the label of another; pass names=label to use labels, or names=id to confirm", tabular.Quote(clash))
	}
	return nil
}
