package draw

import (
	"fmt"
	"io"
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
`, escape(p.title), r.algorithm, escape(r.outcome))
	looks := map[string]string{
		"open":   `, color="#6fb868", fillcolor="#dcf3d8"`,
		"closed": `, color="#5f9bd6", fillcolor="#d9eafa"`,
		"path":   `, color="#f06a1d", fillcolor="#ffe4cf", penwidth=2`,
	}
	for i, node := range n.nodes {
		text, look := escape(node.lines[0])+`\n`, looks[statuses[i].class()]
		if len(node.lines) > 1 {
			text, look = strings.ReplaceAll(escape(strings.Join(node.lines, "\n")+"\n"), "\n", `\l`), look+", fontname=Courier"
		}
		if node.goal {
			look += ", peripheries=2"
		}
		fmt.Fprintf(&b, "  n%d [label=\"%s%s\"%s];\n", i, text, statuses[i].figures(), look)
	}
	onPath := r.pathEdges()
	for i, e := range n.edges {
		look := ""
		switch via := int32(i); {
		case onPath[i]:
			look = `, color="#f06a1d", penwidth=2.5`
		case statuses[e.to].order != 0 && statuses[e.to].via != via && statuses[e.from].via != via:
			look = `, color="#c3c9d4", style=dashed, constraint=false`
		case statuses[e.to].order == 0:
			look = `, color="#c3c9d4", style=dashed`
		}
		fmt.Fprintf(&b, "  n%d -> n%d [label=\" %s\"%s];\n", e.from, e.to, escape(e.label), look)
	}
	_, err := io.WriteString(w, b.String()+"}\n")
	return err
}
