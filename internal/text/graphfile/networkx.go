package graphfile

import (
	"strings"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/tabular"
)

const maxNetworkxBytes = 256 << 20

// Recent NumPy prints a number with its type, as in np.float64(2.5).
var numpyNumber = lazy.Regexp(`^(?:np|numpy)\.\w+\((.*)\)$`)

// parseNetworkx reads what networkx's write_edgelist writes: on each line two
// nodes and a Python dictionary. The format does not say whether it is directed.
func parseNetworkx(text string, options Options) (*Graph, error) {
	if len(text) > maxNetworkxBytes {
		return nil, tabular.Errorf(1, "a networkx edge list is limited to %d MiB; save a larger graph as a CSV list of edges", maxNetworkxBytes>>20)
	}
	d := &Document{Format: "a networkx edge list"}
	direction := unstated
	var comments []comment
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || line[0] == '%' {
			if len(d.Edges) == 0 && declaredDirection(line) == Directed {
				direction = Directed
			} else if line != "" && len(comments) < maxTitle {
				comments = append(comments, comment{number, line})
			}
			continue
		}
		if end := strings.LastIndex(line, "}"); end >= 0 && strings.HasPrefix(strings.TrimSpace(line[end+1:]), "#") {
			line = line[:end+1]
		}
		ends, dictionary, braced := strings.Cut(line, "{")
		delimiter := " "
		if last := strings.TrimRight(ends, " "); braced && last != "" && strings.Contains(",;\t", last[len(last)-1:]) {
			delimiter = last[len(last)-1:]
		}
		nodes := splitOutside(ends, delimiter, `"`)
		if len(nodes) != 2 && !braced && len(d.Edges) == 0 {
			return nil, tabular.Errorf(number, "this is no edge of a networkx list; pass skip=%d if it is a title", number)
		} else if len(nodes) != 2 {
			return nil, tabular.Errorf(number, "expected two nodes and their attributes, but there are %s; if names hold spaces, write the list with delimiter=\",\"", list(nodes))
		}
		edge := DocumentEdge{From: strings.Trim(nodes[0], `"`), To: strings.Trim(nodes[1], `"`), Direction: direction, Line: number}
		dictionary, closed := strings.CutSuffix(dictionary, "}")
		if braced && !closed {
			return nil, tabular.Errorf(number, "the attributes must end with }")
		}
		for _, item := range splitOutside(dictionary, ",", `"'`) {
			pair := splitOutside(item, ":", `"'`)
			if len(pair) != 2 {
				return nil, tabular.Errorf(number, "expected an attribute such as 'weight': 2, not %s", tabular.Quote(item))
			}
			if strings.HasSuffix(pair[1], ")") {
				pair[1] = numpyNumber().ReplaceAllString(pair[1], "$1")
			}
			if pair[1] != "None" {
				edge.Attributes = append(edge.Attributes, Attribute{strings.Trim(strings.TrimPrefix(pair[0], "u'"), `"'`), strings.Trim(pair[1], `"'`)})
			}
		}
		d.Edges = append(d.Edges, edge)
	}
	g, err := d.Graph(options)
	if err == nil && !g.Directed && options.Direction == unstated {
		g.warnOfComments(comments)
	}
	return g, err
}

// splitOutside splits text at a delimiter that is outside all quotes and brackets,
// so that a node such as (0, 1) is one part. It leaves out empty parts.
func splitOutside(text, delimiter, quotes string) (parts []string) {
	var quote byte
	depth, begin := 0, 0
	cut := func(end int) {
		if part := strings.TrimSpace(text[begin:end]); part != "" {
			parts = append(parts, part)
		}
		begin = end + 1
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case strings.IndexByte(quotes, c) >= 0:
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case depth == 0 && (c == delimiter[0] || c == '\t' && delimiter == " "):
			cut(i)
		}
	}
	cut(len(text))
	return parts
}
