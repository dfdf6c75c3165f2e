package draw

import (
	"fmt"
	"io"
	"math"
	"strings"
)

// dot writes every state that a search reached and every move that it tried.
func (p *Picture) dot(w io.Writer) error {
	r := p.runs[0]
	n, statuses := r.network, r.statuses()
	// Graphviz reads entities as well as backslashes, and copies to SVG what XML forbids.
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\ufffe", "\ufffd", "\uffff", "\ufffd").Replace
	var b strings.Builder
	fmt.Fprintf(&b, `digraph search {
  graph [label="%s\n%s: %s\n\n", labelloc=t, fontname=Helvetica];
  node [shape=box, style="rounded,filled", fontname=Helvetica, fontsize=11, color="#c3c9d4", fillcolor=white];
  edge [fontname=Helvetica, fontsize=10, color="#5f9bd6", fontcolor="#5b6577"];
`, escape(p.heading.Title), r.algorithm, escape(r.outcome))
	style := p.boards.style(p.model.View.Palette)
	looks := map[string]string{
		"open":   `, color="#6fb868", fillcolor="#dcf3d8"`,
		"closed": `, color="#5f9bd6", fillcolor="#d9eafa"`,
		"path":   `, color="#f06a1d", fillcolor="#ffe4cf", penwidth=2`,
	}
	for i, node := range n.nodes {
		figures, look := statuses[i].figures(), looks[statuses[i].class()]
		text := `"` + escape(strings.Join(node.lines, "")) + `\n` + figures + `"`
		if node.board != nil {
			text, look = dotBoard(style, node.board, figures), look+", fontname=Courier"
		}
		if node.goal {
			look += ", peripheries=2"
		}
		fmt.Fprintf(&b, "  n%d [label=%s%s];\n", i, text, look)
	}
	onPath := r.pathEdges()
	for i, e := range n.edges {
		look := ""
		switch via := int32(i); {
		case onPath[i]:
			look = `, color="#f06a1d", penwidth=2.5`
		case statuses[e.to].order == 0:
			look = `, color="#c3c9d4", style=dashed`
		case statuses[e.to].via != via && statuses[e.from].via != via:
			look = `, color="#c3c9d4", style=dashed, constraint=false`
		}
		fmt.Fprintf(&b, "  n%d -> n%d [label=\" %s\"%s];\n", e.from, e.to, escape(e.label), look)
	}
	_, err := io.WriteString(w, b.String()+"}\n")
	return err
}

// dotBoard returns a board as one of Graphviz's HTML-like labels: a table of tiles.
func dotBoard(style *boardStyle, b board, figures string) string {
	columns := max(int(math.Round(style.Width/style.Column)), 1)
	escape := strings.NewReplacer(`\`, `\\`).Replace // Graphviz reads \N and its like even here
	var m markup
	m.add(`<<table border="0" cellspacing="1" cellpadding="1">`)
	for _, row := range b {
		cells := style.cells(row)
		if style.isCaption(row) || len(cells) == 0 {
			m.add(`<tr><td colspan="%v">%v </td></tr>`, columns, escape(style.Rows[row]))
			continue
		}
		m.WriteString("<tr>")
		for _, c := range cells {
			if c.Fill == nil {
				m.add(`<td colspan="%v">%v</td>`, max(c.Columns, 1), escape(c.text))
			} else {
				m.add(`<td colspan="%v" width="14" bgcolor="%v"><font color="%v">%v</font></td>`, c.Columns, c.Fill, c.Ink, escape(c.text))
			}
		}
		m.WriteString("</tr>")
	}
	m.add(`<tr><td colspan="%v">%v </td></tr></table>>`, columns, figures)
	return strings.ReplaceAll(m.String(), "\n", "")
}
