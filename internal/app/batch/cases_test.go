package batch

import (
	"fmt"
	"strings"
	"testing"
)

// describe writes a case on one line.
func describe(c Case) string {
	if c.Err != nil {
		return c.Err.Error()
	}
	var parts []string
	for _, s := range c.Settings {
		parts = append(parts, s.Name+"="+s.Value)
	}
	switch {
	case c.Expect == nil:
	case c.Expect.Unsolvable:
		parts = append(parts, "-> unsolvable")
	default:
		parts = append(parts, fmt.Sprint("-> ", c.Expect.Cost))
	}
	return strings.Join(parts, " ")
}

func describeAll(cases []Case, err error) string {
	if err != nil {
		return "refused: " + err.Error()
	}
	var lines []string
	for _, c := range cases {
		lines = append(lines, describe(c))
	}
	return strings.Join(lines, " | ")
}

func list(rows []Case, args ...string) (*List, error) {
	ranges, err := Ranges(args)
	if err != nil {
		return nil, err
	}
	return NewList(rows, ranges)
}

func TestRanges(t *testing.T) {
	rows := []Case{{Settings: []Setting{{"x", "p"}}}, {Settings: []Setting{{"x", "q"}}, Expect: &Expectation{Cost: 4}}}
	for _, test := range []struct {
		rows       []Case
		args, want string
	}{
		{nil, "a=1..3", "a=1 | a=2 | a=3"},
		{nil, "a=-1..0 b=7..8", "a=-1 b=7 | a=-1 b=8 | a=0 b=7 | a=0 b=8"},
		{nil, "a=08..08", "a=8"},
		{rows, "", "x=p | x=q -> 4"},
		{rows, "a=1..2", "x=p a=1 | x=p a=2 | x=q a=1 -> 4 | x=q a=2 -> 4"},
		{rows, "x=1..2", "refused: x comes from both a range and the cases file; leave one out"},
		{nil, "a=3..1", "refused: a=3..1 is empty; write a=1..3"},
		{nil, "a=1..2 a=3..4", "refused: a has two ranges"},
		{nil, "a=1..99999999999999999999", "refused: a=1..99999999999999999999: the ends of a range must lie within ±2^53"},
		{nil, "a=1..9999999999 b=1..9999999999", "refused: the ranges make more than 2^63 cases"},
	} {
		l, err := list(test.rows, strings.Fields(test.args)...)
		var cases []Case
		for i := int64(0); err == nil && i < l.Len(); i++ {
			cases = append(cases, l.At(i))
		}
		if got := describeAll(cases, err); got != test.want {
			t.Errorf("%s: got %s, want %s", test.args, got, test.want)
		}
	}
}

func TestOnlyWholeNumbersMakeARange(t *testing.T) {
	args := []string{"board=..AA..", "map=@../1..2", "a=1.5..2", "a=1...2", "a=1..", "1..2"}
	if ranges, err := Ranges(args); err != nil || ranges != nil {
		t.Errorf("got %v, %v", ranges, err)
	}
}

func TestHugeRange(t *testing.T) {
	l, err := list(nil, "a=1..1000000000000", "b=1..1000")
	if err != nil {
		t.Fatal(err)
	}
	if got := describe(l.At(l.Len() - 2)); l.Len() != 1e15 || got != "a=1000000000000 b=999" {
		t.Errorf("%d cases, with %s last but one", l.Len(), got)
	}
}
