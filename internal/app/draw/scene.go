package draw

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/solver"
)

// none is the number of no node.
const none int32 = -1

// A grid numbers its cells row by row.
type grid struct {
	*view.Grid
	starts, goals []int32
}

func newGrid(m *core.Model) *grid {
	g := &grid{Grid: m.View.Grid}
	for _, s := range m.Starts {
		g.starts = append(g.starts, g.cellOf(s))
	}
	for _, s := range m.Goals {
		g.goals = append(g.goals, g.cellOf(s))
	}
	return g
}

func (g *grid) cellOf(s core.State) int32 {
	x, y := g.Cell(s.(core.ID))
	return int32(y*g.Width + x)
}

// number returns the cell of a grid's state, or the node of a whole graph's.
func (p *Picture) number(s core.State) int32 {
	if p.grid != nil {
		return p.grid.cellOf(s)
	}
	return s.(core.ID)
}

func (g *grid) cells() int { return g.Width * g.Height }

func (g *grid) centre(cell int32) point {
	return point{float64(int(cell)%g.Width) + 0.5, float64(int(cell)/g.Width) + 0.5}
}

// A recording is what one search did. It names states by their number in its
// network, or else by their cell.
type recording struct {
	options            solver.Options
	algorithm, outcome string

	network  *network
	events   []event
	cut      bool    // there were more events
	order    []int32 // by state: when it was taken, from 1, or onOpen, setAside or 0
	steps    int32   // how many states were taken
	path     []int32
	reopened bool
	// openDiffers says that OPEN was seen to hold more or fewer states than are marked
	// on it, as when a cell has a state for each heading.
	openDiffers bool
	log         *stepLog // for a page
}

// The orders of states that were reached but not taken.
const (
	onOpen   = -1
	setAside = -2 // taken off OPEN unexpanded, as by a beam
)

// weight returns what the algorithm was told to multiply h by, or else 1.
func (r *recording) weight() float64 {
	if !r.options.Algorithm.Has(core.UsesWeight) {
		return 1
	}
	return max(r.options.Weight, 1)
}

// settings names the options that change what the algorithm does.
func (r *recording) settings() string {
	var all []string
	if r.weight() > 1 {
		all = append(all, "weight "+term.Cost(r.weight()))
	}
	if r.options.Algorithm.Has(core.UsesWidth) && r.options.Width > 0 {
		all = append(all, "width "+term.Count(r.options.Width))
	}
	if r.options.Shorten {
		all = append(all, "shortened")
	}
	if r.options.MaxCost > 0 {
		all = append(all, "cost at most "+term.Cost(r.options.MaxCost))
	}
	return strings.Join(all, ", ")
}

// omission says what a page leaves out of the search, if anything.
func (r *recording) omission() string {
	var all []string
	if r.cut {
		all = append(all, fmt.Sprintf("The search by %s is too large to show whole: the replay has its first %s.", r.algorithm, term.Plural(r.steps, "step")))
	}
	if r.options.Shorten && r.order != nil {
		all = append(all, fmt.Sprintf("The search by %s is shown without the work of shortening, so the solution may leave it.", r.algorithm))
	}
	if r.log != nil && len(r.log.Steps) <= int(r.steps) {
		all = append(all, fmt.Sprintf("After step %s, the replay of %s has no figures or lists until its last step.", term.Count(len(r.log.Steps)-2), r.algorithm))
	}
	return strings.Join(all, " ")
}

// noEstimate is the h of an algorithm that never asks for one.
const noEstimate = -1

type eventKind uint8

const (
	taken   eventKind = iota // from OPEN
	reached                  // for the first time, or more cheaply
	removed                  // from OPEN, unexpanded
)

type event struct {
	kind         eventKind
	node, parent int32
	via          int32 // the edge of a network that grew with the search
	g, h         float64
}

// A network is the states of a search that is not drawn as a grid. The runs on
// one graph share it.
type network struct {
	nodes    []node
	edges    []edge
	tree     bool // the edges join each state to its parent, and no others
	directed bool
	placed   bool        // the nodes came with positions
	style    *boardStyle // of the nodes that have boards

	boxes []box // by node, once it is laid out
	size  point
}

type node struct {
	lines       []string // its name, or the text of its board
	board       board    // nil for a name
	start, goal bool
	position    point
}

type edge struct {
	from, to int32
	cost     float64
	label    string
	replaced bool // in a tree, by the edge of a cheaper route
}

// wholeGraph returns the nodes of an explicit graph, with the cheapest of any
// parallel edges, or nil if there are too many.
func wholeGraph(m *core.Model) *network {
	if m.Dense.Size > maxGraphNodes {
		return nil
	}
	view := m.View.Graph
	n := &network{directed: view.Directed, placed: view.Position != nil, nodes: make([]node, m.Dense.Size)}
	for from := range core.ID(len(n.nodes)) {
		n.nodes[from] = node{lines: wrap(term.Label(m.View.Label(from))), goal: m.Dense.Rules.Goal(from)}
		if n.placed {
			x, y := view.Position(from)
			n.nodes[from].position = point{x, -y} // north is up
		}
		out := m.Dense.Rules.Successors(from, nil)
		slices.SortFunc(out, func(a, b core.Edge) int { return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.Cost, b.Cost)) })
		for _, e := range slices.CompactFunc(out, func(a, b core.Edge) bool { return a.To == b.To }) {
			if e.To > from || e.To < from && n.directed {
				n.edges = append(n.edges, edge{from: from, to: e.To, cost: e.Cost, label: shortCost(e.Cost)})
			}
		}
		if len(n.edges) > maxGraphEdges {
			return nil
		}
	}
	for _, s := range m.Starts {
		n.nodes[s.(core.ID)].start = true
	}
	return n
}

// A nodeStatus is what a search knew of a state when it ended.
type nodeStatus struct {
	event        // of the best route to it
	order  int32 // as in recording
	onPath bool
}

func (r *recording) statuses() []nodeStatus {
	statuses := slices.Repeat([]nodeStatus{{event: event{parent: none, via: none}}}, len(r.order))
	for _, e := range r.events {
		m := &statuses[e.node]
		if e.kind != removed && (m.order == 0 || e.g < m.g) {
			m.event = e
		}
		m.order = r.order[e.node]
	}
	for _, n := range r.path {
		statuses[n].onPath = true
	}
	return statuses
}

// pathEdges says of each edge of the network whether the path takes it.
func (r *recording) pathEdges() []bool {
	edges := r.network.edges
	cheapest := map[[2]int32]int{}
	for i, e := range edges {
		if k, found := cheapest[[2]int32{e.from, e.to}]; !found || e.cost < edges[k].cost {
			cheapest[[2]int32{e.from, e.to}] = i
			if !r.network.directed {
				cheapest[[2]int32{e.to, e.from}] = i
			}
		}
	}
	onPath := make([]bool, len(edges))
	for i := 1; i < len(r.path); i++ {
		if k, found := cheapest[[2]int32{r.path[i-1], r.path[i]}]; found {
			onPath[k] = true
		}
	}
	return onPath
}

// class names a status for the style sheet.
func (m nodeStatus) class() string {
	switch {
	case m.onPath:
		return "path"
	case m.order > 0:
		return "closed"
	case m.order == onOpen:
		return "open"
	case m.order == setAside:
		return "aside"
	}
	return "unseen"
}

func (m nodeStatus) figures() string {
	if m.order == 0 {
		return ""
	}
	return m.event.figures()
}

func (e event) figures() string {
	if e.h == noEstimate {
		return "g " + shortCost(e.g)
	}
	return "g " + shortCost(e.g) + "  h " + shortCost(e.h)
}

// shortCost returns a cost in few figures.
func shortCost(x float64) string {
	switch {
	case math.IsInf(x, 1):
		return "∞"
	case x < 1 || x >= 1e15:
		return fmt.Sprintf("%.3g", x)
	case x < 100:
		return term.Cost(math.Round(x*100) / 100)
	}
	return term.Cost(math.Round(x*10) / 10)
}

// name returns the label of a state.
func (p *Picture) name(s core.State) string { return term.Label(p.model.View.Label(s)) }

// wrap breaks a long name into lines, after a space where there is one.
func wrap(name string) (lines []string) {
	const columns = 40
	for term.Width(name) > columns {
		line := runewidth.Truncate(name, columns, "")
		if space := strings.LastIndexByte(line, ' '); space > len(line)/2 {
			line = line[:space+1]
		}
		lines, name = append(lines, line), name[len(line):]
	}
	return append(lines, name)
}
