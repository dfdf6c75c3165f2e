package graphfile

import (
	"errors"
	"regexp"
	"strings"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/tabular"
)

// ErrDOT is the error of [Parse] for Graphviz's language, whose parser is not in
// the standard library.
var ErrDOT = errors.New("line 1: this is DOT, which package graph does not read; the graph puzzle and sextant.graph do")

// beginning returns enough of a text to show its format, from its first line that
// is neither empty nor, unless it is Matrix Market's banner, a comment.
func beginning(text string) string {
	for {
		text = strings.TrimLeft(text, " \t\n")
		end := "\n"
		switch {
		case strings.HasPrefix(text, "/*"):
			end = "*/"
		case !strings.HasPrefix(text, "#") && !strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "%"),
			matrixMarketStart().MatchString(text[:min(len(text), 20)]):
			return text[:min(len(text), 4096)]
		}
		_, text, _ = strings.Cut(text, end)
	}
}

const dotGap = `(?:\s|//.*\n|#.*\n|/\*(?s:.*?)\*/)*`

var (
	xmlStart          = lazy.Regexp(`^<(\?xml|!--|!DOCTYPE|(\w+:)?(graphml|gexf|graph|gxl|svg|html)[\s>])`)
	dotStart          = lazy.Regexp(`(?i)^(strict\b` + dotGap + `)?(di)?graph\b` + dotGap + `("(?:[^"\\]|\\.)*"|[^\s{",;]*)` + dotGap + `\{`)
	matrixMarketStart = lazy.Regexp(`(?i)^%%? ?MatrixMarket`)
	networkxLine      = lazy.Regexp(`(?m)^[^{\n]*[^{\s][ \t,;]+\{(u?['"].*)?\}[ \t]*(#.*)?$`)
)

// unsupported are the formats that would otherwise be taken for lists of edges.
var unsupported = []struct {
	name  string
	start func() *regexp.Regexp
}{
	{"GML", lazy.Regexp(`(?i)^((Creator|Version)\s.*\n\s*)*graph\s*\[`)},
	{"Pajek", lazy.Regexp(`(?i)^\*(vertices|network|arcs|edges)\b`)},
	{"GDF", lazy.Regexp(`(?i)^(node|edge)def>`)},
	{"UCINET DL", lazy.Regexp(`(?i)^dl[\s,]+n\s*=`)},
	{"LEDA", lazy.Regexp(`^LEDA\.GRAPH`)},
	{"Tulip", lazy.Regexp(`^\(tlp\b`)},
	{"Netdraw VNA", lazy.Regexp(`(?i)^\*(node|tie) (data|properties)`)},
	{"Mermaid", lazy.Regexp(`^(graph|flowchart) +(TD|TB|BT|LR|RL);?\s*\n`)},
	{"TSPLIB", lazy.Regexp(`(?s)^NAME *:.*\nDIMENSION *:`)},
	{"JSON or Python data", lazy.Regexp(`^(\{\s*["']|\[\s*[\[{(]|\([^()\n]*,[^()\n]*\),?[ \t]*\n)`)},
	{"an adjacency list", lazy.Regexp(`^([^\s:,;]+:( .*)?\n\s*){2}([^\s:,;]+:( .*)?(\n\s*|$))+[^\n]*$`)},
}

func unsupportedFormat(name string) error {
	return errors.New("this is " + name + ", which is not read; save the graph as GraphML, DOT or a CSV list of edges")
}

func refuseUnsupported(text string) error {
	top := beginning(text)
	for _, format := range unsupported {
		if format.start().MatchString(top) {
			if strings.HasPrefix(top, "[") {
				return tabular.Errorf(1, "%w, or pass matrix=true if it is an adjacency matrix", unsupportedFormat(format.name))
			}
			return tabular.Errorf(1, "%w", unsupportedFormat(format.name))
		}
	}
	if at := lateDOT().FindStringIndex(text[:min(len(text), 4096)]); at != nil {
		return tabular.Errorf(1+strings.Count(text[:at[0]], "\n"), "this is DOT, which must be one graph such as digraph { a -> b }, with no other text around it")
	}
	if adjacencyListStart().MatchString(text[:min(len(text), 4096)]) {
		return tabular.Errorf(1, "%w", unsupportedFormat("an adjacency list from networkx"))
	}
	if isTGF(text) {
		return tabular.Errorf(1, "%w", unsupportedFormat("TGF"))
	}
	return nil
}

// DOT's first line below a title, or its edges without that line.
var lateDOT = lazy.Regexp(`(?m)^[ \t]*((strict +)?(di)?graph\b[^,;\t\n]*\{|\S+ *-[->] *\S+ *(\[\w+ *=.*\];?|;) *$)`)

// networkx heads an adjacency list with the command and the time.
var adjacencyListStart = lazy.Regexp(`^#.*\n# GMT \w{3} \w{3} .*\n#`)

// isTGF looks for yEd's Trivial Graph Format: a line for each node, a lone #,
// and then edges between those nodes.
func isTGF(text string) bool {
	nodes, edges, ok := strings.Cut(text, "\n#\n")
	if !ok {
		return false
	}
	ids := map[string]bool{}
	for line := range strings.Lines(nodes) {
		if words := strings.Fields(line); len(words) > 0 {
			if ids[words[0]] || !isCount(words[0]) {
				return false
			}
			ids[words[0]] = true
		}
	}
	for line := range strings.Lines(edges) {
		if words := strings.Fields(line); len(words) == 1 || len(words) > 1 && (!ids[words[0]] || !ids[words[1]]) {
			return false
		}
	}
	return len(ids) > 0 && strings.TrimSpace(edges) != ""
}
