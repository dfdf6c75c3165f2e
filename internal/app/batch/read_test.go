package batch

import (
	"os"
	"strings"
	"testing"

	"github.com/sextant/sextant/lua"

	"github.com/sextant/sextant/internal/testenv"
	"github.com/sextant/sextant/internal/text/tabular"
)

func parameters() []lua.Param {
	return []lua.Param{{Name: "from", Type: "string"}, {Name: "size", Type: "number"}, {Name: "wrap", Type: "boolean"}}
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	const want = "from=1,2 size=2.5 wrap=true -> 1234.5 | from=北京 -> unsolvable | size=3"
	for name, text := range map[string]string{
		"clean":      "from,size,wrap,expect\n\"1,2\",2.5,true,1234.5\n北京,,,unsolvable\n,3,,\n",
		"Excel":      "\ufeffFrom,Size,Wrap,Expect\r\n\"1,2\",2.50,TRUE,\"1,234.50\"\r\n北京,,,Unsolvable\r\n,3.00,,\r\n,,,\r\n",
		"semicolons": "from;size;wrap;expect\n1,2;2,5;true;1.234,5\n北京;;;unsolvable\n;3",
		"tabs":       "from\tsize\twrap\texpect\r1,2\t2.5\ttrue\t1234.5\r北京\t\t\tunsolvable\r\t3\r",
		"title":      "My levels\n\n,from, size, wrap, expect\n,\"1,2\", 2.5, true, 1234.5\n\n,北京,,,unsolvable\n,,3\n",
		"joined":     "from,size,wrap,expect\n\"1,2\",2.5,true,1234.5\nfrom,size,wrap,expect\n北京,,,unsolvable\n,3\n",
		"comments":   "#id,from,size,wrap,expect,# note\n1,\"1,2\",2.5,true,1234.5,easy\n2,北京,,,unsolvable\n3,,3\n",
	} {
		if got := describeAll(ReadCSV(text, parameters())); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestCSVKeepsTheColumnsOfAMap(t *testing.T) {
	const want = "  S\n...\nG  "
	for _, cell := range []string{want, " \n" + want + "\n "} {
		cases, err := ReadCSV("from\n\""+cell+"\"\n", parameters())
		if err != nil || len(cases) != 1 || cases[0].Settings[0].Value != want {
			t.Errorf("%q gives %+v (%v)", cell, cases, err)
		}
	}
}

func TestCSVKeepsEveryDigit(t *testing.T) {
	const text = "size\n9007199254740993\n-9223372036854775807\n\"4,611,686,018,427,387,905\"\n1e16\n007\n"
	const want = "size=9007199254740993 | size=-9223372036854775807 | size=4611686018427387905 | size=10000000000000000 | size=7"
	if got := describeAll(ReadCSV(text, parameters())); got != want {
		t.Errorf("got %s", got)
	}
}

func TestCSVKeepsEveryDigitBeforeADecimalMark(t *testing.T) {
	for _, cell := range []string{"9007199254740993.0", "9007199254740993,00", "9.007199254740993E+15", "9,007,199,254,740,993.00", "9.007.199.254.740.993,0"} {
		if got := describeAll(ReadCSV("size\twrap\n"+cell+"\n", parameters())); got != "size=9007199254740993" {
			t.Errorf("%s: got %s", cell, got)
		}
		if count, err := ReadCount(cell, tabular.Unknown); err == nil {
			t.Errorf("%s is read as the count %v", cell, count)
		}
	}
}

func TestBadCSV(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "refused: the file is empty",
		"from,size\n":                      "refused: line 1: no cases follow the header",
		"title\nfrom,sise\na,1":            `refused: line 2: unknown column "sise"; did you mean "size"?`,
		"a,1\nb,2":                         "refused: line 1: unknown column \"a\"\nThe header may name: from, size, wrap, expect, expect_count, expect_moves.",
		"size,Size\n1,2":                   `refused: line 1: two columns are named "size"`,
		"from\n\"a\nb":                     "refused: line 2: a quoted cell must end",
		"size,from\n1,3,4\n2,a":            `line 2: the header has no name for "4", in column 3; quote a value with a comma in it, as in "3,4" | size=2 from=a`,
		"size,expect\n1,soon\n2,-1\n3,4":   `line 2: expect: "soon" is neither a cost nor "unsolvable"; "solvable", >=N and <=N will also do | line 3: expect: "-1" is neither a cost nor "unsolvable"; "solvable", >=N and <=N will also do | size=3 -> 4`,
		"size,expect\n1,\"1,234\"":         `line 2: expect: "1,234" could have a decimal mark or a thousands separator`,
		"size;expect\n1.234;1":             `line 2: size: "1.234" could have a decimal mark`,
		"size,expect\nmany,1\n@size.txt,2": "size=many -> 1 | size=@size.txt -> 2",
	} {
		if got := describeAll(ReadCSV(text, parameters())); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestExpectations(t *testing.T) {
	tenth := 0.1
	for _, test := range []struct {
		cell string
		cost float64
		want bool
	}{
		{"13", 13, true}, {"13", 13.004, false}, {"13.0", 13.004, false}, {"0", 0, true},
		{"1", (tenth + 0.7) * 1.25, true},
		{"100000000000000", 100000000000001, false},
		{"3.41", 3.41421356, true}, {"3.42", 3.41421356, false}, {"3.4", 3.41421356, false},
		{"3.41421", 3.41421356, true}, {"3.41422", 3.41421356, false},
		{"3.41421356", 3.41421362, true},
		{"2.5", 2.504, true}, {"2.500000", 2.504, false}, {"2.500000", 2.5, true}, {"1.25e-3", 0.002, false},
		{"unsolvable", 0, false},
	} {
		e, err := readExpectation(test.cell, tabular.Point)
		if err != nil || e.Allows(test.cost) != test.want {
			t.Errorf("%s against %v: want %v (%v)", test.cell, test.cost, test.want, err)
		}
	}
}

func TestScenario(t *testing.T) {
	const want = "map=@a.map from=1,2 to=3,4 -> 5.83"
	for text, want := range map[string]string{
		"version 1\n0\tmaps/dao/a.map\t9\t9\t1\t2\t3\t4\t5.83\n":           want,
		"\ufeffVersion 1.0\r\n\r\n0 C:\\maps\\a.map 9 9 1 2 3 4 5,83 \r\n": want,
		"0 a.map 9 9 1 2 3 4 5.83":                                         want,
		"version 1\n0\tmy maps/level 2.map\t9\t9\t1\t2\t3\t4\t0":           "map=@level 2.map from=1,2 to=3,4 -> 0",
		"version 1\n0 @a.map 9 9 1 2 3 4 0":                                "map=@./@a.map from=1,2 to=3,4 -> 0",
		"version 1\n0 a.map 9 9 1 y 3 4 5\n0 a.map 9 9 1 2 3 4 5.83":       `line 2: the start y must be a whole number from 0, not "y" | ` + want,
		"version 1\n0 a.map 9 9 1 2 3 4 NaN":                               `refused: line 2: the length must be a number from 0, not "NaN"`,
		"version 1\n0 a.map 9 9 1 2 3 4 5 6":                               "refused: line 2: a row has 9 fields (bucket, map, width, height, start x, start y, goal x, goal y, length), not 10",
		"version 2\n":                                                      `refused: line 1: only scenarios of version 1 can be read, not "2"`,
		"version 1\n":                                                      "refused: the scenario has no rows",
	} {
		if got := describeAll(ReadScenario(text, true)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	cases, err := ReadScenario("0 a.map 9 9 1 2 3 4 5.83", false)
	if got := describeAll(cases, err); got != "from=1,2 to=3,4 -> 5.83" {
		t.Fatalf("without its map: got %s", got)
	}
	if e := cases[0].Expect; !e.Allows(5.839) || e.Allows(5.841) {
		t.Error("a length should match within 0.01")
	}
}

func TestIsScenario(t *testing.T) {
	if !IsScenario("a.SCEN", "") || !IsScenario("a.txt", "version 1\n0") || IsScenario("a.csv", "version\n1\n") {
		t.Error("a scenario is known by its extension or its version line")
	}
}

func TestPublishedScenarios(t *testing.T) {
	for _, name := range []string{"arena", "Berlin_0_256", "bloodvenomfalls"} {
		text, err := os.ReadFile(testenv.Shared(t, "data/movingai/"+name+".map.scen"))
		if err != nil {
			t.Fatal(err)
		}
		cases, err := ReadScenario(string(text), true)
		if rows := strings.Count(string(text), name+".map"); err != nil || len(cases) != rows {
			t.Fatalf("%s: %d cases of %d: %v", name, len(cases), rows, err)
		}
		for _, c := range cases {
			if !strings.HasPrefix(describe(c), "map=@"+name+".map from=") {
				t.Fatalf("%s: line %d reads as %s", name, c.Line, describe(c))
			}
		}
	}
}

// checkRead holds a reader to its promise: an error, or cases in file order.
func checkRead(t *testing.T, cases []Case, err error) {
	if (err == nil) == (len(cases) == 0) {
		t.Fatalf("%d cases and error %v", len(cases), err)
	}
	line := 0
	for _, c := range cases {
		if c.Line <= line || c.Expect != nil && !c.Expect.Unsolvable && !c.Expect.Allows(c.Expect.Cost) {
			t.Fatalf("after line %d comes %+v", line, c)
		}
		line = c.Line
	}
}

func FuzzReadCSV(f *testing.F) {
	f.Add("from,size,wrap,expect\n\"1,2\",2.5,true,1234.5\nb,,,unsolvable\n")
	f.Add("title\n#id;size;expect\n1;2,5;1.234,5\n")
	f.Fuzz(func(t *testing.T, text string) {
		cases, err := ReadCSV(text, parameters())
		checkRead(t, cases, err)
	})
}

func FuzzReadScenario(f *testing.F) {
	f.Add("version 1\n0\tmaps/a.map\t9\t9\t1\t2\t3\t4\t5.83\n")
	f.Fuzz(func(t *testing.T, text string) {
		cases, err := ReadScenario(text, true)
		checkRead(t, cases, err)
	})
}
