package tabular

import (
	"fmt"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"from,to\nA,B\n", "1:from|to 2:A|B"},
		{"\ufeffFrom;To\r\n1,2;3,4\r\n", "1:From|To 2:1,2|3,4"},
		{"a\t\tc\rd\te\tf", "1:a||c 2:d|e|f"},
		{"Roads, 2020\n\nA;B;1,5\nB;C;2,5\n", "1:Roads, 2020 3:A|B|1,5 4:B|C|2,5"},
		{"Paris, FR;Lyon, FR;1,5", "1:Paris, FR|Lyon, FR|1,5"},
		{"a,b,c,tags\nA,B,1,x;y\nB,C,1,x;y", "1:a|b|c|tags 2:A|B|1|x;y 3:B|C|1|x;y"},
		{"Roads; all\nA,B\nB,C\nC,D", "1:Roads; all 2:A|B 3:B|C 4:C|D"},
		{"sep=;\na,b;c", "2:a,b|c"},
		{"a, \"b, c\", d ,\n,,\n   \ne,f", "1:a|b, c|d 4:e|f"},
		{"The \"best\" roads\n\n5\" pipe,\"x\"\n\"a\nb\",c\nd,e", "1:The \"best\" roads 3:5\" pipe|x 4:a\nb|c 6:d|e"},
		{"level\n1\n2", "1:level 2:1 3:2"},
		{"", ""},
		{"a,b\nc,\"d\ne,f\n", `line 2: a quoted cell must end at its closing quote; write a quote inside it as ""`},
		{"\xff\xfea\x00", "line 1: the text is UTF-16; convert it to UTF-8"},
		{"a,b\nK\xf6ln,c", "line 2: the text is not UTF-8; save the file as UTF-8"},
	} {
		var got []string
		if s, err := Parse(c.text, "from", "to"); err != nil {
			got = append(got, err.Error())
		} else {
			for _, row := range s.Rows {
				got = append(got, fmt.Sprintf("%d:%s", row.Line, strings.Join(row.Cells, "|")))
			}
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("Parse(%q) = %q, want %q", c.text, got, c.want)
		}
	}
}

func TestHeader(t *testing.T) {
	s, err := Parse("From\n\nFROM,To,x\nfrom,to,1")
	if err != nil {
		t.Fatal(err)
	}
	if index, found := s.Header("from", "to"); index != 1 || found != 2 {
		t.Errorf("got row %d with %d names, want 1 with 2", index, found)
	}
}

func TestNumbers(t *testing.T) {
	for _, c := range []struct {
		delimiter   rune
		cells, want string
	}{
		{',', "1.234|2|1e3|-.5|\u22122", "1.234|2|1000|-0.5|-2"},
		{';', "1,234|2", "1.234|2"},
		{';', "1.5|1.234", "1.5|1.234"},
		{';', "1,5|1.234|1.234.567,8|1 000", "1.5|1234|1.2345678e+06|1000"},
		{';', "1.234|2", `"1.234" could have a decimal mark or a thousands separator|2`},
		{',', "1,234", `"1,234" could have a decimal mark or a thousands separator`},
		{',', "1,234|2.5", "1234|2.5"},
		{'\t', "0,125|1,234", "0.125|1.234"},
		{';', "1.5|2,5", "1.5|2.5"},
		{',', "NaN|0x1|1_0|1e999|1 2", `"NaN" is not a number|"0x1" is not a number|"1_0" is not a number|"1e999" is not a number|"1 2" is not a number`},
	} {
		s := &Table{Delimiter: c.delimiter}
		for cell := range strings.SplitSeq(c.cells, "|") {
			s.Rows = append(s.Rows, Row{Cells: []string{cell}})
		}
		var got []string
		for _, row := range s.Rows {
			if x, err := s.Decimal(s.Rows, 0).Number(row.Cell(0)); err != nil {
				got = append(got, err.Error())
			} else {
				got = append(got, fmt.Sprint(x))
			}
		}
		if got := strings.Join(got, "|"); got != c.want {
			t.Errorf("%q gives %s, want %s", c.cells, got, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("Title\nfrom;to\n\"a\nb\";1.234,5\n5\" x;\"y")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse(text, "from", "to")
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Fatalf("no line in %q", err)
			}
			return
		}
		last := 0
		for _, row := range s.Rows {
			if row.Line <= last || row.Cell(len(row.Cells)-1) == "" {
				t.Fatalf("row %v after line %d", row, last)
			}
			last = row.Line
			if _, err := Unknown.Number(row.Cell(0)); err == nil && !IsNumber(row.Cell(0)) {
				t.Fatalf("%q is and is not a number", row.Cell(0))
			}
		}
	})
}
