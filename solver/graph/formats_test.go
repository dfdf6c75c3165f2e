package graph_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/graph"
)

type options = graph.Options

// The path a, b, c or 1, 2, 3, at costs of 2 and 3 or of 1 each.
const (
	oneWay, twoWay         = "a>b:2 b>c:3", "a>b:2 b>a:2 b>c:3 c>b:3"
	unitOneWay, unitTwoWay = "a>b:1 b>c:1", "a>b:1 b>a:1 b>c:1 c>b:1"
)

var numbered = strings.NewReplacer("a", "1", "b", "2", "c", "3").Replace

func graphML(keys, edgeDefault, body string) string {
	return `<?xml version="1.0" encoding="UTF-16"?>` + "\n" + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="y">` +
		keys + `<graph edgedefault="` + edgeDefault + `">` + body + `</graph></graphml>`
}

const (
	weightKey = `<key id="d0" for="edge" attr.name="weight" attr.type="double"/>`
	abc       = `<node id="a"/><node id="b"/><node id="c"/>`
	weighted  = `<edge source="a" target="b"><data key="d0">2.0</data></edge><edge source="b" target="c"><data key="d0"> 3 </data></edge>`
	halfEmpty = `<edge source="a" target="b"><data key="d0">2</data></edge><edge source="b" target="c"/>`
)

func yEdNode(id, label string) string {
	return `<node id="` + id + `"><data key="d6"><y:ShapeNode><y:NodeLabel>` + label + `<y:LabelModel> <y:Smart/> </y:LabelModel></y:NodeLabel></y:ShapeNode></data></node>`
}

func yEdArrows(source, target string) string {
	return fmt.Sprintf(`<edge source="a" target="b"><data key="g"><y:PolyLineEdge><y:Arrows source=%q target=%q/></y:PolyLineEdge></data></edge>`, source, target)
}

func yEdEdge(from, to, label string) string {
	return `<edge source="` + from + `" target="` + to + `"><data key="d9"><y:PolyLineEdge><y:EdgeLabel>` + label + `</y:EdgeLabel></y:PolyLineEdge></data></edge>`
}

// Each text gives these moves, and either no warning or one with these words.
var readings = []struct {
	text string
	options
	want, warning string
}{
	// Comments, and what they say.
	{text: "# Directed graph (each unordered pair of nodes is saved once): x.txt\n# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n", want: numbered(unitOneWay)},
	{text: "# Undirected graph: x.txt\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n", want: numbered(unitTwoWay)},
	{text: "# Directed graph\n1 2\n2 3\n", options: options{Direction: graph.Undirected}, want: numbered(unitTwoWay)},
	{text: "# directed: false\na b\nb c\n", want: unitTwoWay},
	{text: "# A weighted directed graph\na b 2\nb c 3\n", want: oneWay},
	{text: "# Nodes: 3 Edges: 2 (directed)\na b\nb c\n", want: unitTwoWay, warning: "line 1 says"},
	{text: "# DiGraph with 3 nodes\na b {}\nb c {}\n", want: unitTwoWay, warning: "directed=true"},
	{text: "# The roads are not directed\na b\nb c\n", want: unitTwoWay},
	{text: "# Films directed by women\na b\nb c\n", want: unitTwoWay},
	{text: "Directed graph\na,b,2\nb,c,3\n", want: twoWay, warning: "directed=true"},
	{text: "# FromNodeId\tToNodeId\tSign\n1\t2\t1\n2\t3\t1\n", want: numbered(unitTwoWay), warning: `column "Sign"`},
	{text: "# source, target, year, weight\na,b,1999,2\nb,c,2000,3\n", want: twoWay},
	{text: "#source,target,weight\na,b,2\nb,c,3\n", want: twoWay},
	{text: "# from here to there\na b 2\nb c 3\n", want: twoWay},
	{text: "% made by hand, \"twice\na,b\n# north, south\n// east, west\nb,c\n", want: unitTwoWay},
	{text: "a b 2 # the bridge, in km\nb c 3 #ferry\n", want: twoWay},
	{text: "#x #y 2\n#y z 3\n", want: "#x>#y:2 #y>#x:2 #y>z:3 z>#y:3"},
	{text: "a b 2\n#a c 1\nb c 3\n", want: twoWay},
	{text: "#x,#y\n", want: "#x>#y:1 #y>#x:1"},
	{text: "a,b\n#a,c\n", want: "a>b:1 b>a:1 #a>c:1 c>#a:1", warning: "put a space after #"},
	{text: "\"a\n# b\",c\n", want: "a\n# b>c:1 c>a\n# b:1"},
	{text: "% asym unweighted\n% 2 3 3\n1 2 \n2 3 \n", want: numbered(unitOneWay)},
	{text: "% sym positive\n1 2 4 1100000001\n2 3 1 1100000002\n", want: numbered(unitTwoWay)},
	{text: "% asym posweighted\n1\t2\t2\t1100000001\n2\t3\t3\t1100000002\n", want: "1>2:2 2>3:3"},
	{text: "% bip unweighted\n1 1\n1 2\n", want: "L1>R1:1 L1>R2:1 R1>L1:1 R2>L1:1"},

	{text: "# One-way streets\na b\nb c\n", want: unitTwoWay, warning: "directed=true"},
	{text: "# No one-way streets\na b\nb c\n", want: unitTwoWay},
	{text: "a b 2 % north\nb c 3 // south\n", want: twoWay},
	{text: "a b 2 \t# north\nb c 3\n", want: twoWay},
	{text: "a,b # north\nb,c\n", options: options{Direction: graph.Directed}, want: "a>b # north:1 b>c:1", warning: "a line of its own"},
	{text: "a,Gate # 3\n", options: options{Direction: graph.Directed}, want: "a>Gate # 3:1"},
	{text: "# directed\na b\nb c\n", want: unitOneWay},
	{text: "# Roads\n# This is a directed graph.,,\na,b,2\nb,c,3\n", want: oneWay},
	{text: "# Directed graph: web-x.txt\na b\nb c\n", want: unitOneWay},
	{text: "% directed = true\na b {}\nb c {}\n", want: unitOneWay},
	{text: "a,b,2\nb,c,3\n# directed edges still to add\n", want: twoWay, warning: "line 3 says"},
	{text: "a,b,2\n# directed\nb,c,3\n", want: twoWay, warning: "line 2 says"},
	{text: "a,b,2\n% asym unweighted\nb,c,3\n", want: twoWay},
	{text: "# Directed or undirected, both work\na,b,2\nb,c,3\n", want: twoWay, warning: "directed=true"},
	{text: "# Directed graph: not yet\na,b,2\nb,c,3\n", want: twoWay, warning: "directed=true"},
	{text: "# Undirected copy of a directed graph\na,b,2\nb,c,3\n", want: twoWay},
	{text: "a b {}\n# directed\nb c {}\n", want: unitTwoWay, warning: "line 2 says"},
	{text: "# Directed by the county\na b {}\nb c {}\n", want: unitTwoWay},
	{text: "# directed edges\na b\n# undirected edges\nb c\n", want: unitTwoWay, warning: "line 1 says"},
	{text: "# undirected\na b\n# directed\nb c\n", want: unitTwoWay, warning: "line 3 says"},

	// Delimiters.
	{text: "a b\nx y\nb\tc\n", options: options{Direction: graph.Directed}, want: "a>b:1 b>c:1 x>y:1"},
	{text: "a b 2\nb\tc\t3\n", want: twoWay},
	{text: "a b 2\nb c\t3\n", want: twoWay},
	{text: "a\tb\t2\nb c 3\n", want: twoWay},
	{text: "a b\nb\tc\n", want: unitTwoWay},
	{text: "a;b;2\nb,c,3\n", want: twoWay},
	{text: "from to cost\na\tb\t2\nb\tc\t3\n", want: twoWay},
	{text: "Roads in 2024\na\tb\t2\nb\tc\t3\n", want: twoWay},
	{text: "a b 2,0\nb c 3\n", want: twoWay},
	{text: "\"from\" \"to\" \"km\"\n\"a x\" \"b\" 2\n", want: "a x>b:2 b>a x:2"},
	{text: "a|b|2\nb|c|3\n", want: twoWay},
	{text: "| from | to | km |\n|---|:--|--:|\n| a | b | 2 |\n| b | c | 3 |\n", want: twoWay},
	{text: "1 -> 2\n3 <- 2\n", want: numbered(unitOneWay)},
	{text: "a->b 2\nb-->c 3\n", want: oneWay},
	{text: "a -- b: 2\nb -- c: 3\n", want: twoWay},
	{text: "a -> b 2\nb <-> c 3\n", want: "a>b:2 b>c:3 c>b:3"},
	{text: "a -> b, 2\nb -> c, 3\n", want: oneWay},
	{text: "a->b,2\nb->c,3\n", want: oneWay},
	{text: "a -> b\t2\nc <- b\t3\n", want: oneWay},
	{text: "a -- b; 2,0\nb -- c; 3\n", want: twoWay},
	{text: "1 -> 2, 3\n2 -> 3, 4\n", want: "1>2:3 2>3:4", warning: "cost=3"},
	{text: "1 -> 2, 3\n2 -> 3, 4\n", options: options{Cost: "3"}, want: "1>2:3 2>3:4"},
	{text: "a->b,2\n", options: options{Direction: graph.Directed, Ends: "1,2", Exact: true}, want: "a->b>2:1"},

	// Headers, titles and counts.
	{text: "id_1,id_2\n1,2\n2,3\n", want: numbered(unitTwoWay)},
	{text: ",0,1,2\n0,a,b,2\n1,b,c,3\n", want: twoWay},
	{text: "a,b,2\nfrom,to,cost\nb,c,3\n", want: "b>c:3 c>b:3", warning: "line 1 was skipped"},
	{text: "4 2\n1 2\n3 4\n", want: "4>2:1 4>3:1 2>4:1 2>1:1 1>2:1 3>4:1", warning: "skip=1"},
	{text: "3 2\n1 2\n2 3\n", options: options{Skip: 1}, want: numbered(unitTwoWay)},
	{text: "3 2\n1 2 2\n2 3 3\n", want: "1>2:2 2>1:2 2>3:3 3>2:3"},
	{text: "3\n2\n1 2\n2 3\n", want: numbered(unitTwoWay)},
	{text: "% rows columns entries\n2 2 1\n1 2 5\n", want: "2>2:1 2>1:5 1>2:5", warning: "skip=2"},
	{text: "1 2\n2 3\n3 4\n", want: numbered(unitTwoWay) + " 3>4:1 4>3:1"},

	{text: "4 2\n0 1\n1 4\n", options: options{Direction: graph.Directed}, want: "4>2:1 0>1:1 1>4:1"}, // four nodes are not 0 to 4
	{text: "2 9\n1 2\n2 3\n", options: options{Direction: graph.Directed}, want: "2>9:1 2>3:1 1>2:1"},
	{text: "2 3\n1 2\n1 3\n", options: options{Direction: graph.Directed}, want: "2>3:1 1>2:1 1>3:1", warning: "skip=1"},
	{text: "3 2\n1 2\n2 3\n1 3\n", options: options{Direction: graph.Directed}, want: "3>2:1 2>3:1 1>2:1 1>3:1", warning: "lines 1 and 4"},
	{text: "\"from\" \"to\" \"km\"\n\"1\" \"a\" \"b\" 2\n\"2\" \"b\" \"c\" 3\n", want: twoWay},
	{text: "  source target\n0 a b\n1 b c\n", want: unitTwoWay},
	{text: "3 3\n0 2 0\n0 0 3\n1 0 0\n", options: options{Matrix: true}, want: "0>1:2 1>2:3 2>0:1"},
	{text: "010\n001\n100\n", options: options{Matrix: true}, want: "0>1:1 1>2:1 2>0:1"},
	{text: "A = [0 2; 3 0];", options: options{Matrix: true}, want: "0>1:2 1>0:3"},
	{text: "array([[0, 2],\n  [3, 0]])", options: options{Matrix: true}, want: "0>1:2 1>0:3"},
	{text: "0 0 inf\n0 0 7\ninf 7 0\n", options: options{Matrix: true}, want: "1>2:7 2>1:7", warning: "a 0 off the diagonal"},
	{text: "99 5 99\n5 99 2\n99 2 99\n", options: options{Direction: graph.Directed}, want: "99>5:99 99>2:99 5>99:2", warning: "matrix=true"},
	{text: "from,to,km/h\na,b,2\nb,c,3\n", want: twoWay, warning: `column "km/h"`},
	{text: "from,to,cost,direction\na,b,2,->\nb,c,3,<->\n", want: twoWay, warning: "oneway=direction"},
	{text: "from,to,cost,oneway\na,b,2,ja\nb,c,3,nein\n", want: twoWay, warning: "oneway=oneway"},
	{text: "from,to,cost,direction\na,b,2,north\nb,c,3,east\n", want: twoWay},
	{text: "a b {u'weight': 2} # old\nb c {\"weight\": 3}\n", want: twoWay},
	{text: "a b\nb c {'weight': 1}\n", want: unitTwoWay, warning: "missing from 1"},
	{text: "start,end\nstart,a\na,end\n", options: options{Direction: graph.Directed}, want: "start>end:1 start>a:1 a>end:1", warning: "skip=1"},
	{text: "start,end\nstart,a\na,end\n", options: options{Direction: graph.Directed, Skip: 1}, want: "start>a:1 a>end:1"},
	{text: "start,end\nstart,a\na,end\n", options: options{Direction: graph.Directed, Ends: "1,2"}, want: "start>end:1 start>a:1 a>end:1"},
	{text: "start,a\nstart,end\n", options: options{Direction: graph.Directed}, want: "start>a:1 start>end:1"},
	{text: "start,end,9\nstart,a,1\n", options: options{Direction: graph.Directed}, want: "start>end:9 start>a:1"},
	{text: "start,end,distance\nstart,a,2\na,end,3\n", options: options{Direction: graph.Directed}, want: "start>a:2 a>end:3"},
	{text: "source,target,capacity\nsource,a,2\na,sink,3\n", options: options{Direction: graph.Directed}, want: "source>a:2 a>sink:3", warning: `column "capacity"`},
	{text: "a,b,km\na,b,2\nb,c,3\n", want: twoWay},
	{text: "1\n4 2\n1 2\n3 4", options: options{Direction: graph.Directed}, want: "4>2:1 1>2:1 3>4:1", warning: "skip=2"},
	{text: "1\n3 2\n1 2 2\n2 3 3\n", want: "1>2:2 2>1:2 2>3:3 3>2:3"},
	{text: "2\n3 1\n1 2\n4 1\n3 4\n", options: options{Direction: graph.Directed}, want: "3>1:1 3>4:1 1>2:1 4>1:1", warning: "seems to count several"},
	{text: "3\n3 1\n1 2\n", options: options{Direction: graph.Directed}, want: "3>1:1 1>2:1"},

	// Names that may be one node.
	{text: "1,02\n2,3\n", options: options{Direction: graph.Directed}, want: "1>02:1 2>3:1", warning: `"02" is nearly "2"`},
	{text: "Au,b\nAU,c\n", options: options{Direction: graph.Directed}, want: "Au>b:1 AU>c:1", warning: "exact=true"},
	{text: "1,2.0\n2,3.0\n", options: options{Direction: graph.Directed}, want: "1>2.0:1 2>3.0:1", warning: `"2.0" is nearly "2"`},
	{text: "a,b\nA,c\n", options: options{Direction: graph.Directed}, want: "a>b:1 A>c:1"},
	{text: "a,b,2\n\ufeff\"b\",c,3\n", want: twoWay},
	{text: "a,b\nb\u200b,c\n", options: options{Direction: graph.Directed}, want: "a>b:1 b\u200b>c:1", warning: `"b\u200b" is nearly "b"`},
	{text: "a,b\nb\u200b,c\n", options: options{Direction: graph.Directed, Exact: true}, want: "a>b:1 b\u200b>c:1"},
	{text: "a \u200eb {}\nb\u00ad c {}\n", options: options{Direction: graph.Directed}, want: "a>\u200eb:1 b\u00ad>c:1", warning: "cannot be seen"},
	{text: "a,b\u200cb\nb\u200cb,c\n", options: options{Direction: graph.Directed}, want: "a>b\u200cb:1 b\u200cb>c:1"},

	// Costs and directions.
	{text: "from,to,oneway\na,b,1\nb,c,0\n", want: "a>b:1 b>a:1 b>c:0 c>b:0", warning: `column "oneway"`},
	{text: "from,to,oneway\na,b,1\nb,c,0\n", options: options{OneWay: "oneway"}, want: "a>b:1 b>c:1 c>b:1"},
	{text: "from,to,km,one_way\na,b,2,yes\nb,c,3,no\n", want: twoWay, warning: "oneway=one_way"},
	{text: "from,to,km,oneway\na,b,2,no\nb,c,3,no\n", want: twoWay},
	{text: "from,to,km,oneway\nb,a,2,-1\nb,c,3,True\n", options: options{OneWay: "4"}, want: "b>c:3 a>b:2"},
	{text: "from,to,km,Bidirectional\na,b,2,no\nb,c,3,no\n", options: options{OneWay: "bidirectional"}, want: oneWay},
	{text: "source,target,cost,reverse_cost\na,b,2,-1\nb,c,3,3\n", want: twoWay, warning: `"reverse_cost" is ignored`},
	{text: "source,target,cost,reverse_cost\na,b,2,2\nb,c,3,3\n", want: twoWay},
	{text: "from,to,lanes\na,b,2\nb,c,3\n", want: twoWay, warning: `column "lanes"`},
	{text: "from,to,speed_km_h\na,b,2\nb,c,3\n", want: twoWay, warning: "cost=none"},
	{text: "from,to,lanes\na,b,2\nb,c,3\n", options: options{Cost: "lanes"}, want: twoWay},
	{text: "from,to,Travel time (min)\na,b,2\nb,c,3\n", want: twoWay},
	{text: "a b 1082040961\n", want: "a>b:1.082040961e+09 b>a:1.082040961e+09", warning: "Unix times"},
	{text: "Source,Target,Type,Weight\na,b,Directed,2\nb,c,Undirected,3\n", want: "a>b:2 b>c:3 c>b:3"},
	{text: "Source,Target,Type,Weight\na,b,Directed,2\nb,c,Directed,3\n", options: options{Direction: graph.Undirected}, want: twoWay},
	{text: "a,b,1\nb,a,5\n", want: "a>b:1 a>b:5 b>a:1 b>a:5", warning: "directed=true"},
	{text: "a,b,1\nb,a,1\n", want: "a>b:1 a>b:1 b>a:1 b>a:1"},
	{text: "from,to,cost,type\na,b,2,one-way\nb,c,3,two-way\n", want: twoWay, warning: "oneway=type"},
	{text: "from,to,cost,type\na,b,2,One_Way\nb,c,3,two_way\n", options: options{OneWay: "type"}, want: "a>b:2 b>c:3 c>b:3"},
	{text: "from,to,cost,type\na,b,2,road\nb,c,3,two-way\n", want: twoWay},
	{text: "a,b,2,oneway\nb,c,3,twoway\n", options: options{Cost: "3"}, want: twoWay, warning: "oneway=4"},
	{text: "a b {'kind': 'one-way'}\nb c {}\n", want: unitTwoWay, warning: "oneway=kind"},
	{text: "from,to,weight_limit,km\na,b,2,7\nb,c,3,8\n", want: twoWay, warning: "cost=km"},

	// Adjacency matrices.
	{text: "0,1,0\n1,0,1\n0,1,0\n", want: "0>1:0 0>1:1 0>1:0 1>0:0 1>0:1 1>0:0", warning: "matrix=true"},
	{text: "0,1,0\n1,0,1\n0,1,0\n", options: options{Matrix: true}, want: "0>1:1 1>0:1 1>2:1 2>1:1"},
	{text: "3\n0.0e+00 2.0e+00 inf\n0 0 3\n1 0 0\n", options: options{Matrix: true}, want: "0>1:2 1>2:3 2>0:1", warning: "line 3 has a 0"},
	{text: "[[0, 2], [2, 0]]", options: options{Matrix: true}, want: "0>1:2 1>0:2"},
	{text: "[[0. 2.]\n [3. 0.]]", options: options{Matrix: true}, want: "0>1:2 1>0:3"},
	{text: "Roads\n\n;a;b;c\na;;2,0\nb;2;;3\nc;;3\n", options: options{Matrix: true}, want: twoWay},
	{text: "km,c,b,a\na,0,2,0\nb,3,0,2\nc,0,3,0\n", options: options{Matrix: true}, want: twoWay},
	{text: "  a b c\na - 2 -\nb 2 - 3\nc - 3 -\n", options: options{Matrix: true}, want: twoWay},
	{text: "a,b,c\n0,2,0\n2,0,3\n0,3,0\n", options: options{Matrix: true}, want: twoWay},
	{text: "a,0,2,0\nb,2,0,3\nc,0,3,0\n", options: options{Matrix: true}, want: twoWay},
	{text: ",1,2\n1,0,2\n2,2,0\n", options: options{Matrix: true}, want: "1>2:2 2>1:2"},
	{text: "0,1\n0,2\n2,0\n", options: options{Matrix: true}, want: "0>1:2 1>0:2"},
	{text: ",a,b,c\na,0,2,0\nb,0,0,3\nc,0,0,0\n", options: options{Matrix: true}, want: oneWay, warning: "directed=false"},
	{text: ",a,b,c\na,0,2,0\nb,0,0,3\nc,0,0,0\n", options: options{Matrix: true, Direction: graph.Undirected}, want: twoWay},
	{text: "1,2,3\n2,3,4\n3,4,5\n", options: options{Direction: graph.Directed}, want: "1>2:3 2>3:4 3>4:5"},
	{text: "inf,1,2\n1,inf,3\n2,3,inf\n", options: options{Matrix: true}, want: "0>1:1 0>2:2 1>0:1 1>2:3 2>0:2 2>1:3"},
	{text: "[[None, 2.5], [2.5, None]]", options: options{Matrix: true}, want: "0>1:2.5 1>0:2.5"},
	{text: "- 2 -\n2 - 3\n- 3 -\n", options: options{Matrix: true}, want: "0>1:2 1>0:2 1>2:3 2>1:3"},
	{text: "x 2 2\n2 x 3\n2 3 x\n", options: options{Matrix: true}, want: "0>1:2 0>2:2 1>0:2 1>2:3 2>0:2 2>1:3"},
	{text: ",2,\n2,,3\n,3,\n", options: options{Matrix: true}, want: "0>1:2 1>0:2 1>2:3 2>1:3"},
	{text: ",9,4\n9,,3\n4,3,\n", options: options{Matrix: true}, want: "0>1:9 0>2:4 1>0:9 1>2:3 2>0:4 2>1:3"},
	{text: ",2,1\n2,,3\n1,3,\n", options: options{Matrix: true}, want: "2>1:3 1>2:3", warning: "write 0 in the corner"},
	{text: ",1,2\n1,,3\n2,3,\n", options: options{Matrix: true}, want: "1>2:3 2>1:3"},
	{text: ",5,7\n5,,3\n7,3,\n", options: options{Matrix: true}, want: "5>7:3 7>5:3", warning: "write 0 in the corner"},
	{text: "- 1 2\n1 - 3\n2 3 -\n", options: options{Matrix: true}, want: "1>2:3 2>1:3", warning: "write 0 in the corner"},
	{text: "0 1 2\n1 - 3\n2 3 -\n", options: options{Matrix: true}, want: "0>1:1 0>2:2 1>0:1 1>2:3 2>0:2 2>1:3"},
	{text: "node 1 2\n1 - 3\n2 3 -\n", options: options{Matrix: true}, want: "1>2:3 2>1:3"},
	{text: "0,2,999\n2,0,3\n999,3,0\n", options: options{Matrix: true}, want: "0>1:2 0>2:999 1>0:2 1>2:3 2>0:999 2>1:3", warning: "999 is read as the cost"},
	{text: "0,2,999\n2,0,3\n999,3,0\n", options: options{Matrix: true, Exact: true}, want: "0>1:2 0>2:999 1>0:2 1>2:3 2>0:999 2>1:3"},
	{text: "0,2,999\n2,0,0\n999,0,0\n", options: options{Matrix: true}, want: "0>1:2 0>2:999 1>0:2 2>0:999"},
	{text: "0,2,999\n2,0,-\n999,-,0\n", options: options{Matrix: true}, want: "0>1:2 0>2:999 1>0:2 2>0:999"},
	{text: "9999,2\n3,9999\n", options: options{Matrix: true}, want: "0>0:9999 0>1:2 1>0:3 1>1:9999"},

	// Adjacency lists with three numbers in every row, and lists of edges that resemble them.
	{text: "0 1 3\n1 0 2\n2 1 3\n3 0 2\n", options: options{Direction: graph.Directed}, want: "0>1:3 1>0:2 2>1:3 3>0:2", warning: "adjacency list"},
	{text: "0 1 3\n1 0 2\n2 1 3\n3 0 2\n", options: options{Direction: graph.Directed, Cost: "3"}, want: "0>1:3 1>0:2 2>1:3 3>0:2"},
	{text: "0 1 3\n1 0 2\n2 1 3\n3 0 2\n", options: options{Direction: graph.Directed, Cost: "none"}, want: "0>1:1 1>0:1 2>1:1 3>0:1", warning: "ends=1,2 to confirm"},
	{text: "0 1 3\n1 0 2\n2 1 3\n3 0 2\n", options: options{Direction: graph.Directed, Cost: "none", Ends: "1,2"}, want: "0>1:1 1>0:1 2>1:1 3>0:1"},
	{text: "1,2,3\n2,3,4\n3,4,1\n4,1,2\n", options: options{Direction: graph.Directed}, want: "1>2:3 2>3:4 3>4:1 4>1:2", warning: "adjacency list"},
	{text: "# from to weight\n1 2 3\n2 3 4\n3 4 1\n4 1 2\n", options: options{Direction: graph.Directed}, want: "1>2:3 2>3:4 3>4:1 4>1:2"},
	{text: "% asym posweighted\n1 2 3\n2 3 4\n3 4 1\n4 1 2\n", want: "1>2:3 2>3:4 3>4:1 4>1:2"},
	{text: "1,2,3\n2,3,1\n3,4,1\n4,1,2\n", options: options{Direction: graph.Directed}, want: "1>2:3 2>3:1 3>4:1 4>1:2"},
	{text: "1 2 3\n2 3 1\n3 1 2\n", options: options{Direction: graph.Directed}, want: "1>2:3 2>3:1 3>1:2"},
	{text: "1 2 3\n2 3 7\n3 2 1\n4 1 2\n", options: options{Direction: graph.Directed}, want: "1>2:3 2>3:7 3>2:1 4>1:2"},

	// A cell that lists several neighbours, and names that only resemble one.
	{text: "1 -> 2,3\n2 -> 4\n", want: "1>2,3:1 2>4:1", warning: "list of neighbours"},
	{text: "from,to\na,b; c\nc,b\n", options: options{Direction: graph.Directed}, want: "a>b; c:1 c>b:1", warning: "list of neighbours"},
	{text: "from,to\na,b c\nc,b\n", options: options{Direction: graph.Directed}, want: "a>b c:1 c>b:1", warning: "list of neighbours"},
	{text: "from,to\nParis,\"Paris, Texas\"\n", options: options{Direction: graph.Directed}, want: "Paris>Paris, Texas:1"},
	{text: "from,to\nMain -- North,Park\n", options: options{Direction: graph.Directed}, want: "Main -- North>Park:1"},
	{text: "1 -> 2,3\n2 -> 4\n", options: options{Exact: true}, want: "1>2,3:1 2>4:1"},
	{text: "a -> b,c\nb -> d,e\n", options: options{Direction: graph.Directed}, want: "a -> b>c:1 b -> d>e:1", warning: "a row of its own"},
	{text: "1\t1,2\n1,2\t2\n", options: options{Direction: graph.Directed}, want: "1>1,2:1 1,2>2:1"},

	// Comments that are not what they seem.
	{text: "# Directed by the county\na,b,2\nb,c,3\n", want: twoWay},
	{text: "a,# 4,2\n# 4,b,3\n", options: options{Direction: graph.Directed}, want: "a># 4:2", warning: "line 2 is skipped as a comment"},
	{text: "a,# 4,2\n\"# 4\",b,3\n", options: options{Direction: graph.Directed}, want: "a># 4:2 # 4>b:3"},

	// Headers with no from and to.
	{text: "arrival,departure,minutes\nb,a,2\nc,b,3\n", options: options{Direction: graph.Directed}, want: oneWay},
	{text: "Ziel,Start,km\nb,a,2\nc,b,3\n", options: options{Direction: graph.Directed}, want: oneWay},
	{text: "arr_airport,dep_airport,km\nb,a,2\nc,b,3\n", options: options{Direction: graph.Directed}, want: oneWay},
	{text: "target,dependency,seconds\na,b,2\nb,c,3\n", options: options{Direction: graph.Directed}, want: oneWay},
	{text: "Von,Nach,km\na,b,2\nb,c,3\n", options: options{Direction: graph.Directed}, want: oneWay},
	{text: "u,v,cost,start,end\na,b,2,1,3\nb,c,3,2,3\n", options: options{Direction: graph.Directed}, want: "1>3:2 2>3:3", warning: "ends=u,v"},
	{text: "u,v,cost,start,end\na,b,2,1,3\nb,c,3,2,3\n", options: options{Ends: "u,v"}, want: twoWay},
	{text: "p,q,cost,valid_from,valid_to\na,b,2,1,3\nb,c,3,2,3\n", options: options{Direction: graph.Directed}, want: "1>3:2 2>3:3", warning: "ends=p,q"},
	{text: "id,name,start,end,cost\n1,x,a,b,2\n2,y,b,c,3\n", want: twoWay},
	{text: "start,end,cost,lanes,toll\na,b,2,1,2\nb,c,3,2,1\n", want: twoWay},
	{text: "head,relation,tail\nb,r,a\nc,r,b\n", options: options{Direction: graph.Directed}, want: unitOneWay, warning: "ends=head,tail"},
	{text: "head,relation,tail\na,r,b\nb,r,c\n", options: options{Direction: graph.Directed, Ends: "head,tail"}, want: unitOneWay},
	{text: "head,relation,tail\nb,r,a\nc,r,b\n", want: unitTwoWay},
	{text: "tail,head\na,b\nb,c\n", options: options{Direction: graph.Directed}, want: unitOneWay},

	// Matrix Market.
	{text: "%%MatrixMarket matrix coordinate real general\n% note\n3 3 2\n1 2 2e0\n2 3 3\n", want: "1>2:2 2>3:3"},
	{text: "%MatrixMarket MATRIX coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n", want: numbered(unitTwoWay)},
	{text: "%%MatrixMarket matrix coordinate integer symmetric\n2 2 1\n2 1 -4\n", options: options{Cost: "none", Direction: graph.Directed}, want: "1>2:1 2>1:1"},
	{text: "%%MatrixMarket matrix array real general\n2 2\n0\n5\n7\n0\n", want: "1>2:7 2>1:5"},
	{text: "%%MatrixMarket matrix array real symmetric\n3 3\n0\n2\n0\n0\n3\n0\n", want: "1>2:2 2>1:2 2>3:3 3>2:3"},

	// networkx.
	{text: "a b {'weight': 2}\nb c {'weight': 3}\n", want: twoWay},
	{text: "a b {}\nb c {}", want: unitTwoWay},
	{text: "a,b,{'name': \"it's, x: y\", 'weight': np.float64(2.0), 'at': (1, 2)}\nb,c,{'weight': 3, 'x': {'weight': 9}}\n", want: twoWay},
	{text: "(0, 0) (0, 1) {'length': 2, 'lanes': 4}\n", want: "(0, 0)>(0, 1):2 (0, 1)>(0, 0):2"},
	{text: "a b {'capacity': 2}\nb c {'capacity': 3}\n", want: twoWay, warning: `attribute "capacity"`},
	{text: "a b {'weight': 2}\nb c {}\n", want: "a>b:2 b>a:2 b>c:1 c>b:1", warning: "missing from 1 of the 2"},
	{text: "a b {'weight': 1}\nb a {'weight': 5}\n", want: "a>b:1 a>b:5 b>a:1 b>a:5", warning: "directed=true"},

	// GraphML.
	{text: graphML(weightKey, "directed", abc+weighted), want: oneWay},
	{text: graphML(weightKey, "undirected", weighted+abc), want: twoWay},
	{text: graphML(weightKey, "directed", abc+weighted), options: options{Direction: graph.Undirected, Cost: "none"}, want: unitTwoWay},
	{text: graphML(`<key id="d0" attr.name="weight"><default>3</default></key>`, "directed", abc+halfEmpty), want: oneWay},
	{text: graphML(weightKey+`<key id="n" for="node" attr.name="weight"><default>3</default></key>`, "directed", abc+halfEmpty), want: "a>b:2 b>c:1", warning: "missing"},
	{text: graphML("", "undirected", abc+`<edge source="a" target="b" directed="true"/><edge source="b" target="c"/>`), want: "a>b:1 b>c:1 c>b:1"},
	{text: graphML("", "directed", `<node id="a"><graph edgedefault="undirected"><node id="b"><port name="p"/></node><node id="c"/><edge source="b" target="c" sourceport="p"/></graph></node><edge source="a" target="b"/>`), want: "a>b:1 b>c:1 c>b:1"},
	{text: graphML("", "directed", yEdNode("n0", "a")+yEdNode("n1", "b")+yEdNode("n2", "c")+yEdEdge("n0", "n1", "2")+yEdEdge("n1", "n2", "3")), want: oneWay, warning: `attribute "label"`},
	{text: graphML("", "directed", yEdNode("n0", "a")+yEdNode("n1", "a")+yEdEdge("n0", "n1", "2 km")), want: "n0>n1:1", warning: "plain number"},
	{text: graphML("", "directed", yEdArrows("none", "standard")), want: "a>b:1"},
	{text: graphML("", "directed", yEdArrows("none", "none")), want: "a>b:1", warning: "oneway=dir"},
	{text: graphML("", "directed", yEdArrows("none", "none")), options: options{OneWay: "dir"}, want: "a>b:1 b>a:1"},
	{text: graphML("", "directed", yEdArrows("delta", "none")), options: options{OneWay: "dir"}, want: "b>a:1"},
	{text: graphML("", "directed", yEdNode("0", "1")+yEdNode("1", "2")+yEdEdge("0", "1", "")), want: "0>1:1", warning: "names=label"},
	{text: graphML("", "directed", yEdNode("0", "1")+yEdNode("1", "2")+yEdEdge("0", "1", "")), options: options{Names: "label"}, want: "1>2:1"},
	{text: graphML("", "directed", `<edge source="a&amp;b" target="c"><data key="length">2</data><data key="lanes">4</data><data key="oneway">False</data></edge>`), want: "a&b>c:2"},
	{text: graphML("", "directed", `<edge source="a" target="b"><data key="weight">1.0</data><data key="km">7</data></edge>`), want: "a>b:1", warning: "cost=km"},
}

func TestReadings(t *testing.T) {
	for _, test := range readings {
		for _, text := range []string{test.text, "\ufeff" + strings.ReplaceAll(test.text, "\n", "\r\n") + "\r\n\r\n"} {
			g, err := graph.Parse(text, test.options)
			if err != nil {
				t.Errorf("%q: %v", text, err)
				break
			}
			warnings := g.Warnings()
			if got := describe(t, g); got != test.want || len(warnings) != min(len(test.warning), 1) || !strings.Contains(fmt.Sprint(warnings), test.warning) {
				t.Errorf("%q: read as %s with warnings %q; want %s with %q", text, got, warnings, test.want, test.warning)
				break
			}
		}
	}
}

var malformedFiles = []struct {
	text string
	options
	want string
}{
	{text: "Creator \"igraph\"\nVersion 1\ngraph\n[\n node [ id 1 ]\n]", want: "this is GML"},
	{text: `<?xml version="1.0"?><gexf xmlns="x"/>`, want: "this is GEXF"},
	{text: "% note\n*Vertices 2\n1 \"a\"\n*Arcs\n1 2\n", want: "this is Pajek"},
	{text: "1 First\n2 Second\n#\n1 2\n", want: "this is TGF"},
	{text: "nodedef>name VARCHAR\na\n", want: "this is GDF"},
	{text: "graph TD\nA --> B\n", want: "this is Mermaid"},
	{text: `{"directed": true, "links": []}`, want: "this is JSON"},
	{text: "('a', 'b'),\n('b', 'c'),\n", want: "Python data"},
	{text: "Roads\ndigraph g {\na -> b\n}\n", want: "line 2: this is DOT"},
	{text: "a -> b [weight=2];\n", want: "this is DOT"},
	{text: "Roads\na b {'weight': 2}\n", want: "skip=1"},
	{text: "a,b,far\nb,c,3\n", want: "if this line is a header, pass skip=1"},
	{text: "start,a,2\nstart,end,far\na,end,3\n", want: `line 2: the cost "far"`},
	{text: "a 2 b\nb 3 c\n", want: "ends=1,3 cost=2"},
	{text: "5\n7\n9\n", options: options{Matrix: true}, want: "is square"},
	{text: "[[0, 1], [1, 0]]", want: "matrix=true"},
	{text: "a: b c\nb: c d\nc: a d\n", want: "this is an adjacency list"},
	{text: "#x.py\n# GMT Mon Jan  1 00:00:00 2024\n# \n1 2 3\n2 3 4\n", want: "adjacency list from networkx"},
	{text: "\x1f\x8b\x08\x00", want: "compressed"},
	{text: "p edge 2 1\ne 1 2\n", want: "only that of shortest paths"},
	{text: "% sym dynamic\n1 2 +1 5\n", want: "added and removed"},
	{text: "1,2,-1\n", want: "cost=none"},
	{text: "3 9\n1 3 2\n2 3 3\n", want: "skip=1"},
	{text: "0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0\n", want: "matrix=true"},
	{text: ",a,b,c\na,0,2,0\nb,2,0,3\nc,0,3,0\n", want: "matrix=true"},
	{text: "0,1,2\n1,0,3\n", options: options{Matrix: true}, want: "is square"},
	{text: "0 1 2\n1 0\n1 1 0\n", options: options{Matrix: true}, want: "line 2: this row has 2 values"},
	{text: "0,-1\n1,0\n", options: options{Matrix: true}, want: "write 0"},
	{text: strings.Repeat("0,1\n", 5000), options: options{Matrix: true}, want: "at most 4096 rows"},
	{text: "a,b,maybe\n", options: options{OneWay: "3"}, want: "write yes or no"},
	{text: "a,b\n", options: options{Skip: 1 << 30}, want: "nothing is left"},
	{text: "%%MatrixMarket matrix coordinate complex general\n", want: "real, integer or pattern"},
	{text: "%%MatrixMarket matrix coordinate real general\n2 3 0\n", want: "is square"},
	{text: "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 1\n", want: "says 2 entries, but the file has 1"},
	{text: "%%MatrixMarket matrix coordinate real general\n60000000 60000000 1\n", want: "has only"},
	{text: "%%MatrixMarket matrix array real general\n100000 100000\n", want: "at most 4096"},
	{text: "New York Boston {'weight': 2}\n", want: "names hold spaces"},
	{text: "a b {'km': 2, 'time': 3}\n", want: `cost=NAME with one of "km", "time"`},
	{text: "a b {'weight': 2}\n", options: options{Cost: "km"}, want: `they have "weight"`},
	{text: graphML("", "directed", abc+`<edge source="a" target="z"/>`), want: `no node has the id "z"`},
	{text: graphML("", "directed", abc+abc), want: "an id of its own"},
	{text: graphML("", "directed", abc+"<hyperedge/>"), want: "hyperedge"},
	{text: graphML("<graph/>", "directed", abc), want: "a second graph"},
	{text: graphML("", "directed", "\n<node id='a'>"), want: "line 3: the XML is malformed"},
	{text: `<!DOCTYPE x [<!ENTITY e "ee">]><graphml>&e;</graphml>`, want: "malformed"},
	{text: "<graphml>" + strings.Repeat("<a>", 1e6), want: "nested more than 100 deep"},
}

func TestMalformedFiles(t *testing.T) {
	for _, test := range malformedFiles {
		if _, err := graph.Parse(test.text, test.options); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.200q: error %v, want %s", test.text, err, test.want)
		}
	}
	for _, text := range []string{"graph{}", "/* a,b */\n// c\nstrict DiGraph \"x y\"\n{ a -> b }"} {
		if _, err := graph.Parse(text, options{}); !errors.Is(err, graph.ErrDOT) {
			t.Errorf("%q: error %v", text, err)
		}
	}
}

func TestAGraphSaysHowItWasRead(t *testing.T) {
	for text, want := range map[string]string{
		"from,to,km\na,b,2\n":                                `2 nodes, 1 edge, undirected; costs from column "km"; read as a list of edges`,
		"p sp 5 1\na 1 2 3\n":                                "5 nodes, 1 edge, directed; read as DIMACS",
		"Source,Target,Type\na,b,Directed\nb,c,Undirected\n": "3 nodes, 2 edges, 1 directed and 1 undirected; every edge costs 1; read as a list of edges",
	} {
		g := must(graph.Parse(text, options{}))
		puzzle, err := g.Query(g.Nodes()[0], g.Nodes()[1])
		if err != nil {
			t.Fatal(err)
		}
		if got := puzzle.Model().View.ReadAs; got != want {
			t.Errorf("%q: %s", text, got)
		}
	}
}

func TestNodesAreFoundByIDOrLabel(t *testing.T) {
	g := must(graph.Parse(graphML("", "directed", yEdNode("n0", "a")+yEdNode("n1", "b")+yEdEdge("n0", "n1", "")), options{}))
	g = must(g.ParseCoordinates("n0,0,0\nb,1,1\n", options{}))
	if got := fmt.Sprint(solve(t, g, solver.AStar, "n0", "b").Path); got != "[a b]" {
		t.Errorf("path %s", got)
	}
}

func TestAMissingNodeMentionsALikelyMisreading(t *testing.T) {
	if _, err := must(graph.Parse("0,1,0\n1,0,1\n0,1,0\n", options{})).Query("0", "2"); !strings.Contains(fmt.Sprint(err), "matrix=true") {
		t.Errorf("error %v", err)
	}
}

func TestMemoryIsInProportionToTheText(t *testing.T) {
	rows := func(top, row, end string) func(int) string {
		return func(n int) string {
			var text strings.Builder
			for i := range n {
				fmt.Fprintf(&text, row, i+1, (i+1)%n+1)
			}
			return strings.ReplaceAll(top, "N", fmt.Sprint(n)) + text.String() + end
		}
	}
	for name, write := range map[string]func(int) string{
		"KONECT":        rows("% asym posweighted\n", "%d %d 2\n", ""),
		"networkx":      rows("", "%d %d {'weight': 2}\n", ""),
		"Matrix Market": rows("%%MatrixMarket matrix coordinate real general\nN N N\n", "%d %d 2\n", ""),
		"GraphML":       rows("<graphml><graph>", `<node id="%d"/><edge source="%[1]d" target="%d"><data key="weight">2</data></edge>`, "</graph></graphml>"),
		"matrix": func(n int) string {
			side := map[int]int{2000: 100, 20000: 316}[n]
			return strings.Repeat(strings.Repeat("1 ", side)+"\n", side)
		},
	} {
		var perByte [2]float64
		for i, n := range []int{2000, 20000} {
			var before, after runtime.MemStats
			text := write(n)
			runtime.ReadMemStats(&before)
			must(graph.Parse(text, options{Matrix: name == "matrix"}))
			runtime.ReadMemStats(&after)
			perByte[i] = float64(after.TotalAlloc-before.TotalAlloc) / float64(len(text))
		}
		if perByte[1] > 2*perByte[0] {
			t.Errorf("%s allocates %.0f bytes for each byte of text, and %.0f at ten times the size", name, perByte[0], perByte[1])
		}
	}
}

// fuzzFormat starts from the texts of one format. Whatever is read can be searched.
func fuzzFormat(f *testing.F, belongs func(string, options) bool) {
	for _, test := range readings {
		if belongs(test.text, test.options) {
			f.Add(test.text, test.Matrix, test.OneWay, test.Names, uint8(test.Skip))
		}
	}
	for _, test := range malformedFiles {
		if belongs(test.text, test.options) && len(test.text) < 1000 {
			f.Add(test.text, test.Matrix, test.OneWay, test.Names, uint8(0))
		}
	}
	f.Fuzz(func(t *testing.T, text string, matrix bool, oneWay, names string, skip uint8) {
		g, err := graph.Parse(text, options{Matrix: matrix, OneWay: oneWay, Names: names, Skip: int(skip)})
		if err != nil {
			return
		}
		if nodes := g.Nodes(); len(nodes) < 1000 {
			solve(t, g, solver.AStar, nodes[0], nodes[len(nodes)-1])
		}
	})
}

func FuzzGraphML(f *testing.F) {
	fuzzFormat(f, func(text string, _ options) bool { return text[0] == '<' })
}

func FuzzMatrix(f *testing.F) {
	fuzzFormat(f, func(_ string, o options) bool { return o.Matrix })
}

func FuzzMatrixMarket(f *testing.F) {
	fuzzFormat(f, func(text string, _ options) bool { return strings.Contains(text, "MatrixMarket") })
}

func FuzzNetworkx(f *testing.F) {
	fuzzFormat(f, func(text string, _ options) bool { return strings.Contains(text, "{") })
}

func FuzzEdgeLists(f *testing.F) {
	fuzzFormat(f, func(text string, o options) bool { return !o.Matrix && !strings.ContainsAny(text, "<{") })
}
