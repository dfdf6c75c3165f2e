package draw

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
)

// The heights of a line of a name and of a row of a board, in pixels.
const lineHeight, rowHeight = 15, 16

// arrange gives each node of a network its box.
func (n *network) arrange(ctx context.Context, runs []*recording) error {
	n.boxes = make([]box, len(n.nodes))
	for i, node := range n.nodes {
		n.boxes[i] = box{node.position, n.contentSize(node).add(point{0, 24})}
	}
	for _, r := range runs {
		for _, e := range r.events {
			size := &n.boxes[e.node].size
			size.x = max(size.x, textWidth(e.figures(), 9.5))
		}
	}
	for i := range n.boxes {
		n.boxes[i].size.x += 16
	}
	if n.tree {
		parents := slices.Repeat([]int32{none}, len(n.nodes))
		for _, e := range n.edges {
			if !e.replaced {
				parents[e.to] = e.from
			}
			n.boxes[e.to].size.x = max(n.boxes[e.to].size.x, textWidth(e.label, 10))
		}
		layTree(n.boxes, parents)
	} else {
		if !n.placed {
			if err := layGraph(ctx, n.boxes, n.edges); err != nil {
				return err
			}
		}
		if err := spread(ctx, n.boxes, n.edges); err != nil {
			return err
		}
	}
	n.size = moveToOrigin(n.boxes)
	return nil
}

// contentSize returns the room that the name or board of a node takes.
func (n *network) contentSize(node node) point {
	size := point{36, float64(len(node.lines)) * lineHeight}
	if node.board != nil {
		size = point{max(size.x, n.style.Width*rowHeight), float64(len(node.board))*rowHeight + 6}
	}
	for i, line := range node.lines {
		if node.board == nil {
			size.x = max(size.x, textWidth(line, 13))
		} else if n.style.isCaption(node.board[i]) {
			size.x = max(size.x, textWidth(line, 11))
		}
	}
	return size
}

// network draws a recording on a graph or as a tree, and returns the size. A page
// animates the same markup, and finds nodes and edges by their order.
func (m *markup) network(r *recording) point {
	n, statuses := r.network, r.statuses()
	joined, onPath := map[[2]int32]bool{}, r.pathEdges()
	for _, e := range n.edges {
		joined[[2]int32{e.from, e.to}] = true
	}
	const inset = 8.0 // for the marks on the corners of nodes
	m.add(`<g transform="translate(%v %[1]v)">`, inset)
	for i, e := range n.edges {
		class := "unseen"
		switch {
		case e.replaced:
		case onPath[i]:
			class = "path"
		case statuses[e.to].parent == e.from || !n.directed && statuses[e.from].parent == e.to:
			class = "used"
		}
		m.add(`<g class="edge %v" data-from="%v" data-to="%v">`, class, e.from, e.to)
		var middle point
		if n.tree {
			middle = m.branch(n.boxes[e.from], n.boxes[e.to])
		} else {
			middle = m.link(n.boxes[e.from], n.boxes[e.to], n.directed, joined[[2]int32{e.to, e.from}])
		}
		if e.label != "" {
			width := textWidth(e.label, 10) + 5
			m.add(`<rect x="%v" y="%v" width="%v" height="13" rx="4"/><text x="%v" y="%v">%v</text>`,
				middle.x-width/2, middle.y-6.5, width, middle.x, middle.y+4, e.label)
		}
		m.add(`</g>`)
	}
	for i, node := range n.nodes {
		m.node(node, n.style, n.boxes[i], statuses[i])
	}
	m.add(`</g>`)
	return n.size.add(point{2 * inset, 2 * inset})
}

func (m *markup) node(n node, style *boardStyle, b box, nodeStatus nodeStatus) {
	half := b.size.times(0.5)
	m.add(`<g class="node %v" transform="translate(%v %v)">`, nodeStatus.class(), b.centre.x, b.centre.y)
	m.add(`<rect x="%v" y="%v" width="%v" height="%v" rx="8"/>`, -half.x, -half.y, b.size.x, b.size.y)
	if n.board != nil {
		m.board(style, n.board, point{-style.Width * rowHeight / 2, -half.y + 8})
	} else {
		for i, line := range n.lines {
			m.add(`<text class="name" y="%v">%v</text>`, -half.y+float64(i+1)*lineHeight+2, line)
		}
	}
	m.add(`<text class="figures" y="%v">%v</text>`, half.y-7, nodeStatus.figures())
	if n.start {
		m.end(point{-half.x + 1, -half.y + 1}, 8, "S", startColour)
	}
	if n.goal {
		m.end(point{half.x - 1, -half.y + 1}, 8, "G", goalColour)
	}
	m.add(`</g>`)
}

// board draws a board with its top left at a point. All the tiles of a colour are
// one path, and all their characters one text, which keeps a large tree light.
func (m *markup) board(style *boardStyle, b board, at point) {
	type placedText struct {
		point
		text string
	}
	type layer struct {
		tile
		others                []placedText
		outline, xs, ys, text strings.Builder
	}
	var layers []*layer
	byFill := map[*rgb]*layer{}
	m.add(`<g class="tiles" transform="translate(%v %v)">`, at.x, at.y)
	for y, row := range b {
		top, baseline := y*rowHeight, y*rowHeight+rowHeight-4
		if style.isCaption(row) {
			m.add(`<text x="%v" y="%v">%v</text>`, -at.x, baseline, style.Rows[row])
			continue
		}
		for _, c := range style.cells(row) {
			l := byFill[c.Fill]
			if l == nil {
				l = &layer{tile: c.tile}
				layers, byFill[c.Fill] = append(layers, l), l
			}
			fmt.Fprintf(&l.outline, "M%.1f %dh%.1fv%dh-%.1[3]fz", c.x*rowHeight, top, c.width*rowHeight-1, rowHeight-1)
			// Readers of SVG differ on how a list of positions counts what is not ASCII.
			switch x := (c.x+c.width/2)*rowHeight - 0.5; {
			case c.text == " ":
			case len(c.text) == 1:
				fmt.Fprintf(&l.xs, "%.1f ", x)
				fmt.Fprintf(&l.ys, "%d ", baseline)
				l.text.WriteString(c.text)
			default:
				l.others = append(l.others, placedText{point{x, float64(baseline)}, c.text})
			}
		}
	}
	for _, l := range layers {
		if l.Fill == nil {
			m.add(`<g>`)
		} else {
			m.add(`<path fill="%v" d="%v"/><g class="inked" color="%v">`, l.Fill, l.outline.String(), l.Ink)
		}
		if l.text.Len() > 0 {
			m.add(`<text x="%v" y="%v">%v</text>`, strings.TrimSpace(l.xs.String()), strings.TrimSpace(l.ys.String()), l.text.String())
		}
		for _, other := range l.others {
			m.add(`<text x="%v" y="%v">%v</text>`, other.x, other.y, other.text)
		}
		m.add(`</g>`)
	}
	m.add(`</g>`)
}

// branch joins a parent to a child below it, and returns where a label goes.
func (m *markup) branch(parent, child box) point {
	from, to := parent.centre.add(point{0, parent.size.y / 2}), child.centre.sub(point{0, child.size.y / 2})
	bend := to.y - 20
	m.add(`<path d="M%v %vC%[1]v %[4]v %[3]v %[2]v %[3]v %[5]vV%[6]v"/>`, from.x, from.y, to.x, (from.y+bend)/2+6, bend, to.y)
	return point{to.x, to.y - 12}
}

// link joins two nodes of a graph, and returns where a label goes. Arrows that
// run both ways bend apart.
func (m *markup) link(a, b box, arrow, bent bool) point {
	along := b.centre.sub(a.centre)
	var aside point
	if bent {
		aside = point{along.y, -along.x}.times(1 / along.length())
	}
	from, to := a.borderToward(b.centre.add(aside.times(24))), b.borderToward(a.centre.add(aside.times(24)))
	control := from.add(to).times(0.5).add(aside.times(10))
	if arrow {
		back := control.sub(to)
		back = back.times(10 / max(back.length(), 1e-9))
		base, wing := to.add(back), point{back.y, -back.x}.times(0.45)
		m.add(`<polygon points="%v,%v %v,%v %v,%v"/>`, to.x, to.y, base.x+wing.x, base.y+wing.y, base.x-wing.x, base.y-wing.y)
		to = to.add(back.times(0.8))
	}
	m.add(`<path d="M%v %vQ%v %v %v %v"/>`, from.x, from.y, control.x, control.y, to.x, to.y)
	return from.add(to).times(0.25).add(control.times(0.5))
}

// borderToward returns where a line from the centre of a box to a point leaves the box.
func (b box) borderToward(toward point) point {
	along := toward.sub(b.centre)
	return b.centre.add(along.times(min(b.size.x/2/math.Abs(along.x), b.size.y/2/math.Abs(along.y), 1)))
}
