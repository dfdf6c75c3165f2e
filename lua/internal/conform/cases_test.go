package conform

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var record = flag.Bool("record", false, "write the answers of a real Lua into the cases")

// A caseFile holds programs, each of which ends in a line with "-->" and its answer.
type caseFile struct {
	path  string
	lines []string
	// lua is the program from which the answers come, or "".
	lua   string
	cases []testCase
}

type testCase struct {
	program
	line   int // the one with the answer
	answer string
}

func readCases(t *testing.T) []caseFile {
	t.Helper()
	paths, _ := filepath.Glob("testdata/lua5[14]/*.lua")
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	var files []caseFile
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		f := caseFile{path: path, lines: strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")}
		if source := regexp.MustCompile(`recorded from (\S+)\.$`).FindStringSubmatch(f.lines[0]); source != nil {
			f.lua = source[1]
		}
		blank := program{version: "5.1"}
		if filepath.Base(filepath.Dir(path)) == "lua54" {
			blank.version = "5.4"
		}
		p := blank
		for i, line := range f.lines {
			switch code, answer, last := strings.Cut(line, " -->"); {
			case last:
				p.body += code
				f.cases, p = append(f.cases, testCase{p, i + 1, strings.TrimSpace(answer)}), blank
			case line+"\n" == eachCall:
				p.setup, p.body = p.body, ""
			case line != "" && !strings.HasPrefix(line, "--"):
				p.body += line + "\n"
			}
		}
		if p != blank {
			t.Fatalf("%s: the last case has no answer", path)
		}
		files = append(files, f)
	}
	return files
}

func TestCases(t *testing.T) {
	for _, f := range readCases(t) {
		for _, engine := range engines {
			t.Run(strings.TrimPrefix(filepath.ToSlash(f.path), "testdata/")+"/"+engine.name, func(t *testing.T) {
				t.Parallel()
				for _, c := range f.cases {
					if got := engine.run(t, c.program); got != c.answer {
						t.Errorf("%s:%d:\n%s\n got: %s\nwant: %s", f.path, c.line, c.program, got, c.answer)
					}
				}
			})
		}
	}
}

func TestRecordedAnswers(t *testing.T) {
	for _, f := range readCases(t) {
		if f.lua == "" {
			continue
		}
		t.Run(strings.TrimPrefix(filepath.ToSlash(f.path), "testdata/"), func(t *testing.T) {
			programs := make([]program, len(f.cases))
			for i, c := range f.cases {
				programs[i] = c.program
			}
			for i, answer := range reference(t, f.lua, programs) {
				if c := f.cases[i]; *record {
					code, _, _ := strings.Cut(f.lines[c.line-1], " -->")
					f.lines[c.line-1] = code + " --> " + answer
				} else if answer != c.answer {
					t.Errorf("%s:%d: %s answers\n%s\nand not\n%s", f.path, c.line, f.lua, answer, c.answer)
				}
			}
			if *record {
				if err := os.WriteFile(f.path, []byte(strings.Join(f.lines, "\n")), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}
