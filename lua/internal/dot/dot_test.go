package dot

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/testenv"
	"github.com/sextant/sextant/solver/graph"
)

// moves lists every move of a graph, sorted, as in "a>b:1 b>a:1".
func moves(t testing.TB, g *graph.Graph) string {
	nodes := g.Nodes()
	puzzle, err := g.Query(nodes[0], nodes[0])
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for id, from := range nodes {
		for _, e := range puzzle.Model().Dense.Rules.Successors(int32(id), nil) {
			all = append(all, fmt.Sprintf("%s>%s:%v", from, nodes[e.To], e.Cost))
		}
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

// meanings are also held against Graphviz.
var meanings = map[string]string{
	`digraph{"1A"->A1->-1->.5->2.->_3}`:                                               "-1>.5:1 .5>2.:1 1A>A1:1 2.>_3:1 A1>-1:1",
	`digraph { a, b -> c, d [weight=2, color=red]; e, f [shape=box] }`:                "a>c:2 a>d:2 b>c:2 b>d:2",
	`digraph { a -> b [weight=2]; b -> c [weight=3] }`:                                "a>b:2 b>c:3",
	`graph G { a -- b -- c [weight="2.5"] }`:                                          "a>b:2.5 b>a:2.5 b>c:2.5 c>b:2.5",
	`digraph { a -> b; edge [weight=4]; b -> c; c -> d [weight=""] }`:                 "a>b:1 b>c:4 c>d:1",
	`digraph { subgraph s { edge [weight=4]; a -> b } b -> c subgraph s { c -> d } }`: "a>b:4 b>c:1 c>d:4",
	`digraph { {a b} -> {c; d} [weight=2] }`:                                          "a>c:2 a>d:2 b>c:2 b>d:2",
	`digraph { subgraph s { a } x -> subgraph s { b -> c } }`:                         "b>c:1 x>a:1 x>b:1 x>c:1",
	`strict graph { a -- b [weight=1]; b -- a [weight=7]; a -- b }`:                   "a>b:7 b>a:7",
	`digraph { a -> b [weight=1]; a -> b [weight=7] }`:                                "a>b:1 a>b:7",
	`digraph { a -> b [key=0, weight=1]; a -> b [key=0][weight=7] }`:                  "a>b:7",
	`digraph { a:p:ne -> "b":s [weight=2, penwidth=9]; node [weight=5] }`:             "a>b:2",
	`DIGRAPH { "a \"x\"" -> "b" + "c" -> <d> -> -1.5 -> Köln }`:                       `-1.5>Köln:1 a "x">bc:1 bc>d:1 d>-1.5:1`,
	"# 1 x\n/* { */ digraph { // \"\n \"a\\\nb\" -> \"//c\" /** -> d **/ } // end":    "ab>//c:1",
	`digraph { a -> b [label=<<b>x</b>>]; rankdir=LR; "a\\" -> b }`:                   `a>b:1 a\\>b:1`,
}

func TestMeanings(t *testing.T) {
	for text, want := range meanings {
		if g, err := Parse(text, graph.Options{}); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := moves(t, g); got != want || g.Warnings() != nil {
			t.Errorf("%s: read as %s with %q, want %s", text, got, g.Warnings(), want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for _, test := range []struct {
		text          string
		options       graph.Options
		want, warning string
	}{
		{text: `digraph { a -> b [label=5] }`, want: "a>b:5", warning: `attribute "label"`},
		{text: `digraph { a -> b [len=5, minlen=2] }`, want: "a>b:5"},
		{text: `digraph { a -> b [label=5, weight=5.0] }`, want: "a>b:5"},
		{text: `digraph { a -> b [label=5, weight=2] }`, want: "a>b:2", warning: "cost=label"},
		{text: `digraph { a -> b [label=5, weight=2] }`, options: graph.Options{Cost: "label"}, want: "a>b:5"},
		{text: `digraph { a -> b [label="w=5"] }`, want: "a>b:1", warning: "plain number"},
		{text: `digraph { a -> b [headlabel=5] }`, want: "a>b:1", warning: "cost=headlabel"},
		{text: `digraph { a -> b [headlabel=5, weight=2] }`, want: "a>b:2"},
		{text: `digraph { a -> b [label="5 km"] }`, want: "a>b:1", warning: "plain number"},
		{text: `digraph { a -> b [label=2]; b -> c [label="toll 9"]; c -> d [label=ferry] }`, want: "a>b:1 b>c:1 c>d:1", warning: "plain number"},
		{text: `digraph { a -> b [label="5th Avenue"]; b -> c [label=A4]; c -> d [label=ferry] }`, want: "a>b:1 b>c:1 c>d:1"},
		{text: `digraph { a -> b [dir=both] }`, want: "a>b:1", warning: "oneway=dir"},
		{text: `digraph { a -> b [dir=none]; b -> c [dir=back]; c -> d }`, options: graph.Options{OneWay: "dir"}, want: "a>b:1 b>a:1 c>b:1 c>d:1"},
		{text: `digraph { 0 [label=x]; 1 [label="y"]; 0 -> 1 }`, options: graph.Options{Names: "label"}, want: "x>y:1"},
	} {
		if g, err := Parse(test.text, test.options); err != nil {
			t.Errorf("%s: %v", test.text, err)
		} else if got, warnings := moves(t, g), g.Warnings(); got != test.want || len(warnings) != min(len(test.warning), 1) || !strings.Contains(fmt.Sprint(warnings), test.warning) {
			t.Errorf("%s: read as %s with %q", test.text, got, warnings)
		}
	}
}

func numberedNodes(n int, separator string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprint(&text, i, separator)
	}
	return text.String()
}

func TestMalformedFiles(t *testing.T) {
	for _, test := range [][2]string{
		{"digraph {\n/*\n*/ a -> ;\n}", `line 3: the DOT is malformed: ";" is out of place`},
		{"digraph { a -> b } ]", `"]" is out of place`},
		{"digraph { a -> b", "ends before the graph is closed"},
		{"digraph { a -> Node }", "Node is a keyword"},
		{"graph{s--1A; t--1B}", `line 1: "1A" is not one name`},
		{"graph{s--n-1}", `"n-1" is not one name`},
		{"graph{s--v1.2}", `"v1.2" is not one name`},
		{"graph{s--10.0.0.1}", `"10.0.0.1" is not one name`},
		{"graph{s--t[weight=1e+3]}", `"1e+3" is not one name`},
		{"digraph {\n\"a -> b }", "line 2: a quote begins"},
		{"graph { a -> b }", "written ->"},
		{"digraph { a -- b }", "written ->"},
		{"graph {} graph {}", "2 graphs"},
		{"graph {}", "no nodes"},
		{"graph { a -- b [weight=-1] }", `the edge from "a" to "b"`},
		{"graph " + strings.Repeat("{", 1e6), "nested more than 100"},
		{"graph { a" + strings.Repeat("--a", 2e6) + "}", "limited to 1000000 edges"},
		{"graph { {" + numberedNodes(2000, " ") + "} -- {" + numberedNodes(2000, " ") + "} }", "too many edges"},
		{"graph { a -- b [" + numberedNodes(300, "=1,") + "] }", "at most 200 attributes"},
		{strings.Repeat(" ", maxBytes+1), "limited to 32 MiB"},
	} {
		if _, err := Parse(test[0], graph.Options{}); err == nil || !strings.Contains(err.Error(), test[1]) {
			t.Errorf("%.60q: error %v, want %s", test[0], err, test[1])
		}
	}
}

func randomDOT(r *rand.Rand) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	kind := pick("graph", "digraph")
	operator := map[string]string{"graph": " -- ", "digraph": " -> "}[kind]
	weight := func() string { return fmt.Sprintf("[weight=%d]", r.IntN(8)+2) }
	var statements func(depth int) string
	subgraph := func(depth int) string {
		return pick("", "subgraph ", "subgraph s ", `subgraph "s" `, "subgraph t ") + "{" + statements(depth+1) + "}"
	}
	vertex := func(depth int) string {
		if depth < 3 && r.IntN(4) == 0 {
			return subgraph(depth)
		}
		return pick("a", `"a"`, "b:p", "c:p:n", `"d e"`, "<f>", "1", "1.0", "b, c")
	}
	statements = func(depth int) (text string) {
		for range r.IntN(5) {
			switch r.IntN(6) {
			case 0:
				text += "edge " + weight()
			case 1:
				text += vertex(depth)
			case 2:
				text += vertex(depth) + operator
				fallthrough
			default:
				text += vertex(depth) + operator + vertex(depth) + pick("", weight())
			}
			text += pick(";", ";\n")
		}
		return text
	}
	return pick("", "strict ") + kind + " { z; " + statements(0) + "}"
}

func TestAgainstGraphviz(t *testing.T) {
	texts := slices.Sorted(maps.Keys(meanings))
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		texts = append(texts, randomDOT(r))
	}
	gvpr := exec.CommandContext(t.Context(), testenv.Program(t, "gvpr"), "-q", `
		E {
			printf("%s>%s:%s\t", $.tail.name, $.head.name, aget($, "weight"));
			if (!isDirect($G) && $.tail != $.head) printf("%s>%s:%s\t", $.head.name, $.tail.name, aget($, "weight"));
		}
		END_G { printf("\n"); }`)
	gvpr.Stdin = strings.NewReader(strings.Join(texts, "\n"))
	out, err := gvpr.Output()
	answers := strings.Split(string(out), "\n")
	if err != nil || len(answers) != len(texts)+1 {
		t.Fatalf("%d answers for %d graphs: %v", len(answers)-1, len(texts), err)
	}
	for i, text := range texts {
		want := strings.FieldsFunc(strings.ReplaceAll(answers[i], ":\t", ":1\t"), func(r rune) bool { return r == '\t' })
		slices.Sort(want)
		if g, err := Parse(text, graph.Options{}); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := moves(t, g); got != strings.Join(want, " ") {
			t.Errorf("%s:\nread as  %s\nGraphviz %s", text, got, strings.Join(want, " "))
		}
	}
}

func TestMemoryIsAsEstimated(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, allocates several times as much")
	}
	for _, n := range []int{2000, 20000} {
		for _, separator := range []string{" -> x [weight=2, label=\"road\"];\n", "->"} {
			text := "digraph {" + numberedNodes(n, separator) + "x}"
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := Parse(text, graph.Options{})
			runtime.ReadMemStats(&after)
			// Most of what is allocated is soon garbage.
			if allocated := int64(after.TotalAlloc - before.TotalAlloc); err != nil || allocated > 4*Memory(text) {
				t.Errorf("%d edges: %d bytes allocated, %d estimated; %v", n, allocated, Memory(text), err)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range meanings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if g, err := Parse(text, graph.Options{}); err == nil {
			moves(t, g)
		}
	})
}
