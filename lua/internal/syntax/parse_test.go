package syntax

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func parseError(t *testing.T, text string) *Error {
	t.Helper()
	_, err := Parse(Source{Name: "p.lua", Text: text})
	var e *Error
	if !errors.As(err, &e) {
		t.Fatalf("%.60q: got %v, want an error", text, err)
	}
	return e
}

func names(n int) string {
	list := make([]string, n)
	for i := range list {
		list[i] = fmt.Sprint("v", i)
	}
	return strings.Join(list, ", ")
}

var faults = []struct {
	text    string
	line    int
	message string
}{
	{"local a = 1\nlocal b = = 2", 2, "syntax error near '='"},
	{"x = 1\r\n\r\ny = = 2", 3, "syntax error"},
	{"x = 1\r\ry = = 2", 3, "syntax error"},
	{"\uFEFF#!/usr/bin/env sextant\ny = = 2", 2, "syntax error"},
	{"x = 'abc\ny = 2", 1, "unterminated string"},
	{"x = 1\n// note", 2, "a comment starts with --"},
	{"if a && b then end", 1, "write 'and'"},
	{"if a || b then end", 1, "write 'or'"},
	{"if a != b then end", 1, "write ~="},
	{"if !a then end", 1, "write 'not'"},
	{"x += 1", 1, "n = n + 1"},
	{"x -= 1", 1, "n = n + 1"},
	{"x ..= 'a'", 1, "n = n + 1"},
	{"x++", 1, "n = n + 1"},
	{"x = 2 ** 3", 1, "a ^ b"},
	{"x = “a”", 1, "straight quotes"},
	{"local goto = 1", 1, "reserved word"},
	{"while a do if b then continue end end", 1, "no 'continue'"},
	{"while a do\n  if b then\n    continue\n  end\nend", 4, "no 'continue'"},
	{`x = "\300"`, 1, "escape sequence too large"},
	{"x = 1e", 1, "number"},
	{"break", 1, "outside any loop"},
	{"while a do local f = function() break end end", 1, "outside any loop"},
	{"function f()\n  return ...\nend", 2, "outside a vararg function"},
	{"goto done", 1, "no visible label 'done'"},
	{"::a::\n::a::", 2, "defined twice"},
	{"local " + names(201), 1, "more than 200 local variables"},
	{"local " + names(61) + "\nfunction f() return " + names(61) + " end", 2, "more than 60 outer"},
	{names(201) + " = 1", 1, "more than 200 targets"},
}

func TestFaults(t *testing.T) {
	for _, c := range faults {
		e := parseError(t, c.text)
		if e.Site == nil || e.Site.Line != c.line || !strings.Contains(e.Message, c.message) || e.Incomplete {
			t.Errorf("%.60q: got %q, want %q on line %d", c.text, e, c.message, c.line)
		}
	}
}

func TestHintsIgnoreDistantText(t *testing.T) {
	if e := parseError(t, `x = "a // b" .. = 1`); e.Message != "syntax error near '='" {
		t.Error(e)
	}
}

func TestIncomplete(t *testing.T) {
	for _, text := range []string{"if a then", "x = {1,\n2,\n", "f(", "x =", "x = [[a\nb", "--[[ note", "function f()\n"} {
		if e := parseError(t, text); !e.Incomplete {
			t.Errorf("%q: %v", text, e)
		}
	}
}

func TestAccepted(t *testing.T) {
	for _, text := range []string{
		"", "#!shebang", "\uFEFFreturn 1", "-- note", "return;", `x = "\\x41"`, `x = [[\x41]]`, `x = "x41" -- \x41`,
		`f("x41", [[\x41]])`, "x = 0xFF + 1e3 + .5 + 5. + 010", "--[==[ a ]] b ]==] x = 1", "x = 'é' -- ü",
		`x = "\255\0019\25"`, "--[", "x = 'a\\\nb'",
		"for i = 1, 2 do goto continue ::continue:: end",
		"x = {" + strings.Repeat("-1, ", 100_000) + "}",
	} {
		if _, err := Parse(Source{Name: "p.lua", Text: text}); err != nil {
			t.Errorf("%.60q: %v", text, err)
		}
	}
}

func TestAbsurdSource(t *testing.T) {
	const n = 60_000
	for _, text := range []string{
		"x = " + strings.Repeat("{", 1_000_000) + strings.Repeat("}", 1_000_000),
		"x = " + strings.Repeat("(", n) + "1" + strings.Repeat(")", n),
		"x = " + strings.Repeat("not ", n) + "1",
		"x = 1" + strings.Repeat("^x", n),
		strings.Repeat("do ", n) + strings.Repeat("end ", n),
	} {
		for _, head := range []string{"", "-- lua 5.4\n"} {
			if e := parseError(t, head+text); !strings.Contains(e.Message, "nested more than") {
				t.Errorf("%.30q: %v", head+text, e)
			}
		}
	}
	if e := parseError(t, strings.Repeat(" ", MaxSource+1)); !strings.Contains(e.Message, "over the limit") {
		t.Error(e)
	}
}

func TestVariables(t *testing.T) {
	file, err := Parse(Source{Name: "p.lua", Text: `
		local plain, read, shared, volatile = 1, 2, 3, 4
		shared, config.early = 5, 6
		return function() volatile, config.late = read + shared, 7 end`})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, v := range file.Main.Body[0].(*Declare).Vars {
		got = append(got, fmt.Sprint(v.Name, " ", v.Captured, v.Boxed(), v.Volatile))
	}
	const want = "plain false false false, read true false false, shared true true false, volatile true true true"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
	if len(file.Stored) != 1 || !file.Stored["late"] {
		t.Errorf("stored: %v", file.Stored)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range faults {
		f.Add(c.text)
	}
	for _, text := range texts54 {
		f.Add("-- lua 5.4\n" + text)
		f.Add(text)
	}
	f.Add("local a, t = 1, {x = 2, [3] = 4; ...}\nfunction t.y:z(...) a, t[a] = -a ^ 2, #t .. 'x' end\n" +
		"for i = 1, 2 do for k, v in f() do repeat local n = v until n or not k end end")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Parse(Source{Name: "p.lua", Text: text}, Source{Name: "extra", Text: "return state"})
		var e *Error
		switch {
		case err == nil && file.Main != nil:
		case !errors.As(err, &e) || e.Message == "":
			t.Fatalf("got %v", err)
		case e.Site != nil && (e.Site.Line < 1 || e.Site.Line > 1+strings.Count(e.Site.File.Text, "\n")):
			t.Fatalf("there is no such line: %v", e)
		}
	})
}
