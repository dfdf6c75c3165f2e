package graph_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/graph"
)

// describe lists every move of a graph, as in "a>b:1 b>a:1".
func describe(t testing.TB, g *graph.Graph) string {
	t.Helper()
	var moves []string
	nodes := g.Nodes()
	puzzle, err := g.Query(nodes[0], nodes[0])
	if err != nil {
		t.Fatal(err)
	}
	rules := puzzle.Model().Dense.Rules
	for id, from := range nodes {
		for _, e := range rules.Successors(int32(id), nil) {
			moves = append(moves, fmt.Sprintf("%s>%s:%v", from, nodes[e.To], e.Cost))
		}
	}
	return strings.Join(moves, " ")
}

const clean = "a>b:1.5 b>c:2"

var goodFiles = []struct {
	text    string
	options graph.Options
	want    string
}{
	{text: "from,to,cost\na,b,1.5\nb,c,2\n"},
	{text: "a,b,1.5\nb,c,2"},
	{text: "a b 1.5\nb  c 2\n"},
	{text: "# roads, in km\na b 1.5\nb c 2\n"},
	{text: "\ufeffSource\tTarget\tWeight\r\na\tb\t1.5\r\nb\tc\t2\r\n"},
	{text: "FROM;TO;COST\ra;b;1,5\rb;c;2\r"},
	{text: "a;b;1,5\nb;c;2\n"},
	{text: "a;b;1.5\nb;c;2\n"},
	{text: "sep=;\nvon;nach;Länge\na;b;1,5\nb;c;2\n"},
	{text: "起点,终点,距离\na,b,1.5\nb,c,2\n"},
	{text: "Roads of the county\n\nfrom,to,cost\n\na,b,1.5\n,,\nb,c,2\n\n"},
	{text: "Roads, 2024\nfrom,to,cost\na,b,1.5\nb,c,2\n"},
	{text: "Roads, 2024\na,b,1.5\nb,c,2\n"},
	{text: "Roads,,\n,,\na,b,1.5\nb,c,2\n"},
	{text: "Roads, north\nfrom;to;cost\na;b;1,5\nb;c;2\n"},
	{text: ",,,\n,from,to,cost\n,a,b,1.5\n,b,c,2\n"},
	{text: ",from,to,cost\n0,a,b,1.5\n1,b,c,2\n"},
	{text: `"from", "to", "cost"` + "\n" + `"a", "b", "1,5"` + "\n b , c , 2 "},
	{text: "Weight,Target,Source\n1.5,b,a\n2,c,b\n"},
	{text: "Source,Target,Type,Id,Label,Weight\na,b,Directed,0,,1.5\nb,c,Directed,1,,2\n"},
	{text: "from_id,to_id,Cost (km),toll\na,b,1.5,7\nb,c,2,8\n"},
	{text: "from,to,road,km\na,b,E4,1.5\nb,c,E6,2\n"},
	{text: "# from,to,cost\na,b,1.5\nb,c,2\n"},
	{text: "stop1,stop2,km,time\na,b,7,1.5\nb,c,8,2\n", options: graph.Options{Cost: "Time"}},
	{text: "a,b,7,1.5\nb,c,8,2\n", options: graph.Options{Cost: "4"}},
	{text: "line,p,q,cost\nx,a,b,1.5\ny,b,c,2\n", options: graph.Options{Ends: "p,q"}},
	{text: "a;b;1.500\nb;c;2\n", options: graph.Options{Decimal: "point"}},
	{text: "a;b;1.500\nb;c;2,5\n", want: "a>b:1500 b>c:2.5"},
	{text: "from,to\na,b\nb,c\n", want: "a>b:1 b>c:1"},
	{text: "a,b\nb,c\n", want: "a>b:1 b>c:1"},
	{text: "node1,node2\na,b\nb,c\n", want: "node1>node2:1 a>b:1 b>c:1"}, // it could be an edge, and alters no other route
	{text: "u,v,w\n1,2,3\n2,3,4\n", want: "1>2:3 2>3:4"},
	{text: "a,b,1.5\nb,c,2\n", options: graph.Options{Cost: "none"}, want: "a>b:1 b>c:1"},
	{text: "start,end,9\nstart,x,1\nx,end,2\n", want: "start>end:9 start>x:1 x>end:2"},
	{text: "source,target\nsource,x\nx,target\n", want: "source>target:1 source>x:1 x>target:1"},
	{text: "a,A,1\nA,007,2\n007,7,3\n", want: "a>A:1 A>007:2 007>7:3"},
	{text: "\"Paris, TX\",Москва,1\nМосква,O'Hare,2\n", want: "Paris, TX>Москва:1 Москва>O'Hare:2"},
	{text: "x,Rome,1\nrome,y,2\n", options: graph.Options{Exact: true}, want: "x>Rome:1 rome>y:2"},
	{text: "c roads\n\np sp 3 3\r\na 1 2 5\nc again\na\t1 2  4\nA 2 3 0.5", want: "1>2:5 1>2:4 2>3:0.5"},
	{text: "a 1 2\np 2 3\nc 1 4\n", want: "a>1:2 p>2:3 c>1:4"},
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, test := range goodFiles {
		if test.options.Direction = graph.Directed; test.want == "" {
			test.want = clean
		}
		if g, err := graph.Parse(test.text, test.options); err != nil {
			t.Errorf("%q: %v", test.text, err)
		} else if got := describe(t, g); got != test.want {
			t.Errorf("%q: read as %s, want %s", test.text, got, test.want)
		}
	}
}

func TestDirections(t *testing.T) {
	const oneWay, twoWay = "1>2:3", "1>2:3 2>1:3"
	for text, want := range map[string][3]string{
		"1,2,3":             {twoWay, twoWay, oneWay},
		"p sp 2 1\na 1 2 3": {oneWay, twoWay, oneWay},
	} {
		for i, direction := range []graph.Direction{0, graph.Undirected, graph.Directed} {
			if got := describe(t, must(graph.Parse(text, graph.Options{Direction: direction}))); got != want[i] {
				t.Errorf("%q with direction %d: %s, want %s", text, direction, got, want[i])
			}
		}
	}
}

var badFiles = []struct{ text, want string }{
	{"\n", "line 1: the file is empty"},
	{"from,to,cost\n", "line 1: there are no edges"},
	{"from,to,cost\na,b,1\n\nb,c,far\n", `line 4: the cost "far" is not a number`},
	{"a,b,1O\nb,c,2\n", `line 1: the cost "1O" is not a number`},
	{"from,to,cost\na,b,-1\n", "line 2: a cost must be finite and not negative"},
	{"from,to,cost\na,b,NaN\n", `line 2: the cost "NaN" is not a number`},
	{"from,to,cost\na,b\n", "line 2: the cost is missing"},
	{"a,b\nb,c,1\nc,d,2\n", "line 1: the cost is missing"},
	{"from,to,cost\na,,1\n", "line 2: an edge needs two nodes"},
	{"from,to,cost\na,b,1,5\n", "line 2: there are 4 cells here, but 3 columns"},
	{"a,b,1,5\nb,c,2,5\n", "line 1: there are 4 columns and no header; pass cost=N"},
	{"from,to,km,time\na,b,1,2\n", `line 1: it is not clear which column has the costs; pass cost=NAME with one of "km", "time"`},
	{"station1,station2,line\n1,2,7\n", `line 1: it is not clear which column has the costs`},
	{"id,p,q,cost\n1,a,b,2\n2,b,c,3\n", `line 1: it is not clear which of "id", "p", "q" are the nodes`},
	{"a;b;1.500\nb;c;2\n", `line 1: the cost "1.500" could have a decimal mark or a thousands separator; pass decimal=`},
	{"x,Rome,1\nrome,y,2\n", `line 2: "rome" is nearly "Rome" of line 1`},
	{"a,b,1\n\"b,c,2\nc,d,3\n", "line 2: a quoted cell must end"},
	{"a,b,1\nb,\xe9,2\n", "line 2: the text is not UTF-8"},
	{"p sp 1000000000 1\na 1 2 3\n", "line 1: 1000000000 nodes are over the limit"},
	{"p sp 60000000 1\na 1 2 3\n", "line 1: the header says 60000000 nodes and 1 arcs, but the file has only"},
	{"p sp 2 99999999999999999999\n", "line 1: the header says 2 nodes and 99999999999999999999 arcs"},
	{"c\np sp 2 2\na 1 2 3\n", "line 2: the header says 2 arcs, but the file has 1"},
	{"p sp 2 1\na 1 3 1\n", `line 2: there is no node "3"; the nodes are numbered 1 to 2`},
	{"p sp 2 1\na 1 2\n", `line 2: expected "a FROM TO COST"`},
	{"p sp 2 1\na 1 2 -1\n", "line 2: a cost must be finite and not negative"},
	{"p sp 2 1\np sp 2 1\n", `line 2: there is already a "p" line`},
	{"a 1 2 3\n", `line 1: an arc comes before the line "p sp NODES ARCS"`},
	{"p max 2 1\n", `line 1: expected "p sp NODES ARCS"`},
}

func TestBadFiles(t *testing.T) {
	for _, test := range badFiles {
		if _, err := graph.Parse(test.text, graph.Options{}); err == nil || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("%q: error %v, want %s", test.text, err, test.want)
		}
	}
}

const line = "a,b,4\nb,c,2.5\n"

// estimates lists a graph's estimates for the goal c.
func estimates(t testing.TB, g *graph.Graph) string {
	t.Helper()
	puzzle, err := g.Query("a", "c")
	if err != nil {
		t.Fatal(err)
	}
	h := puzzle.Model().Dense.Rules.Heuristic
	return fmt.Sprintf("%.6g %.6g %.6g", h(0), h(1), h(2))
}

var estimateFiles = map[string]string{
	"node,h\na,6\nb,2.5\nc,0\n":                   "6 2.5 0",
	"a,6\nb,2.5\n":                                "6 2.5 0",
	"To c\n\nStadt;Luftlinie\nb;2,5\na;6\n":       "6 2.5 0",
	"Estimate\tNote\tName\n6\tfar\ta\n2.5\t\tb\n": "6 2.5 0",
	"a,0\nb,4\nc,6\n":                             "0 0 0",
	"node,h\na,6\nd,1\n":                          `line 3: there is no node "d"`,
	"a,six\nb,1\n":                                `line 1: the estimate "six" is not a number`,
	"a,6\na,5\n":                                  `line 2: "a" is already on line 1`,
	"a,-6\n":                                      "line 1: an estimate must be zero or more",
	"node,p,q\na,1,2\n":                           "line 1: it is not clear what the columns are",
}

var coordinateFiles = map[string]string{
	"a,0,0\nb,4,0\nc,4,2\nunused,9,9\n":         "4.47214 2 0",
	"Lat;Lon;Name\n0;0;a\n0;0,4;b\n0,2;0,4;c\n": "4.47214 2 0",
	"a,0,0\nb,4,0\n":                            `node "c" has no coordinates`,
	"a,0,0\nb,4\n":                              "line 2: the y is missing",
}

func TestTablesOfNodes(t *testing.T) {
	g := must(graph.Parse(line, graph.Options{}))
	check := func(files map[string]string, read func(string, graph.Options) (*graph.Graph, error)) {
		for text, want := range files {
			with, err := read(text, graph.Options{})
			got := fmt.Sprint(err)
			if err == nil {
				got = estimates(t, with)
			}
			if !strings.HasPrefix(got, want) {
				t.Errorf("%q: %s, want %s", text, got, want)
			}
		}
	}
	check(estimateFiles, g.ParseEstimates)
	check(coordinateFiles, g.ParseCoordinates)
}

func TestDIMACSCoordinatesGuideTheSearch(t *testing.T) {
	plain := must(graph.Parse("p sp 3 2\na 1 2 1\na 1 3 5\n", graph.Options{}))
	g := must(plain.ParseCoordinates("c places\np aux sp co 3\nv 1 0 0\nv 2 -10 0\nv 3 50 0\n", graph.Options{}))
	if got := solve(t, g, solver.AStar, "1", "3"); got.Cost != 5 || got.Stats.Expanded != 1 {
		t.Errorf("cost %v after %d expansions, want 5 after 1", got.Cost, got.Stats.Expanded)
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range goodFiles {
		f.Add(test.text, test.options.Cost, test.options.Ends)
	}
	for _, test := range badFiles {
		f.Add(test.text, "", "")
	}
	f.Fuzz(func(t *testing.T, text, cost, ends string) {
		g, err := graph.Parse(text, graph.Options{Cost: cost, Ends: ends})
		if err != nil {
			if cost+ends == "" && !strings.HasPrefix(err.Error(), "line ") {
				t.Fatalf("no line in %q", err)
			}
			return
		}
		if nodes := g.Nodes(); len(nodes) < 1000 {
			solve(t, g, solver.AStar, nodes[0], nodes[len(nodes)-1])
		}
	})
}

func FuzzTablesOfNodes(f *testing.F) {
	for _, files := range []map[string]string{estimateFiles, coordinateFiles, {"p aux sp co 3\nv a 0 0\nv b 1 1\nv c 2 2": ""}} {
		for text := range files {
			f.Add(text)
		}
	}
	g := must(graph.Parse(line, graph.Options{}))
	f.Fuzz(func(t *testing.T, text string) {
		for _, read := range []func(string, graph.Options) (*graph.Graph, error){g.ParseEstimates, g.ParseCoordinates} {
			if with, err := read(text, graph.Options{}); err == nil {
				if got := solve(t, with, solver.AStar, "a", "c").Cost; got != 6.5 {
					t.Fatalf("cost %v, want 6.5", got)
				}
			}
		}
	})
}
