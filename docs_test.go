package main

// The examples in Markdown files are tests. By the word after the opening fence:
//
//	console    Lines that begin "$ sextant" or "sextant>" are run, and the lines
//	           after each are its output, on both streams. There "..." matches
//	           anything within a line or, alone on a line, any lines. "$ sextant"
//	           alone begins a new REPL; "$ echo $?" gives the last exit status.
//	lua        The block is a whole puzzle, and must be solved.
//	go         The block must be part of some example*_test.go.
//	LANG NAME  The block is written to the file NAME.
//
// Each page has a folder and a REPL of its own. With -update, output that does
// not match is written into the page.

import (
	"bytes"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mattn/go-shellwords"

	"github.com/sextant/sextant/internal/app/session"
	"github.com/sextant/sextant/internal/app/shell"
	"github.com/sextant/sextant/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the output of examples that do not match")

func TestDocs(t *testing.T) {
	if testing.Short() {
		t.Skip("some examples search for seconds")
	}
	runPages(t, testenv.Root(t), matchesExactly, "README.md", "docs/*.md")
}

func TestTranscripts(t *testing.T) {
	runPages(t, testenv.Root(t), matchesExactly, "testdata/transcripts/*.md")
}

// A matcher reports whether a command's output is as wanted.
type matcher func(command string, want []string, got string) bool

func matchesExactly(_ string, want []string, got string) bool { return matches(want, got) }

func runPages(t *testing.T, root string, match matcher, patterns ...string) {
	project, home := testenv.Root(t), t.TempDir()
	examples := goExamples(t, root)
	for _, pattern := range patterns {
		paths, err := filepath.Glob(filepath.Join(root, pattern))
		if check(t, err); paths == nil {
			t.Fatalf("no page is named %s", pattern)
		}
		for _, path := range paths {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".md"), func(t *testing.T) {
				t.Chdir(t.TempDir())
				for _, setting := range homeAt(home) {
					name, value, _ := strings.Cut(setting, "=")
					t.Setenv(name, value)
				}
				(&page{T: t, path: path, examples: examples, matches: match, update: *update && root == project}).run()
			})
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// goExamples returns the text of the project's example tests, without regard to layout.
func goExamples(t *testing.T, root string) (all string) {
	check(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if is, _ := filepath.Match("example*_test.go", entry.Name()); is {
			text, err := os.ReadFile(path)
			all += squeeze(string(text)) + "\n"
			return err
		}
		return nil
	}))
	return all
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

type page struct {
	*testing.T
	path, examples string
	matches        matcher
	update         bool

	session *session.Session
	output  bytes.Buffer
	status  string
}

func (p *page) run() {
	text, err := os.ReadFile(p.path)
	check(p.T, err)
	p.restart()
	defer func() { p.session.Close() }()
	lines := strings.Split(string(text), "\n")
	var updated []string
	for i := 0; i < len(lines); i++ {
		updated = append(updated, lines[i])
		indent, info, fenced := strings.Cut(lines[i], "```")
		if !fenced || strings.TrimSpace(indent) != "" {
			continue
		}
		length := slices.Index(lines[i+1:], indent+"```")
		if length < 0 {
			p.Fatalf("%s:%d: the block is not closed", p.path, i+1)
		}
		var body []string
		for _, line := range lines[i+1:][:length] {
			body = append(body, strings.TrimPrefix(line, indent))
		}
		for _, line := range append(p.block(i+2, strings.Fields(info), body), "```") {
			updated = append(updated, strings.TrimRight(indent+line, " "))
		}
		i += length + 1
	}
	if p.update {
		check(p.T, os.WriteFile(p.path, []byte(strings.Join(updated, "\n")), 0o666))
	}
}

func (p *page) restart() {
	if p.session != nil {
		p.session.Close()
	}
	config := shell.Config(nil, &p.output, &p.output, false)
	config.CacheDir = shell.CacheDir()
	var err error
	p.session, err = session.NewREPL(config, nil)
	check(p.T, err)
}

// block tests the block that begins at a line, and returns it as it should be.
func (p *page) block(line int, info, body []string) []string {
	text := strings.Join(body, "\n") + "\n"
	write := func(name string) {
		check(p.T, os.MkdirAll(filepath.Dir(name), 0o777))
		check(p.T, os.WriteFile(name, []byte(text), 0o666))
	}
	switch {
	case len(info) == 0:
	case len(info) > 1:
		write(info[1])
	case info[0] == "console":
		return p.console(line, body)
	case info[0] == "lua":
		write("unnamed.lua")
		defer func() { check(p.T, os.Remove("unnamed.lua")) }()
		if got := p.shell("sextant solve unnamed.lua --timeout 5m"); p.status != "0" {
			p.Errorf("%s:%d: the puzzle is not solved:\n%s", p.path, line, got)
		}
	case info[0] == "go" && !strings.Contains(p.examples, squeeze(text)):
		p.Errorf("%s:%d: this code is in no example*_test.go", p.path, line)
	}
	return body
}

func (p *page) console(line int, body []string) (updated []string) {
	prompt := regexp.MustCompile(`^(\$|sextant>|       >)( |$)`)
	for i := 0; i < len(body); {
		lead := prompt.FindString(body[i])
		if lead == "" {
			p.Fatalf("%s:%d: a console block must begin with a command", p.path, line+i)
		}
		end := i + 1
		for end < len(body) && !prompt.MatchString(body[end]) {
			end++
		}
		want := body[i+1 : end]
		if got := p.enter(lead, body[i][len(lead):]); !p.matches(body[i][len(lead):], want, got) {
			if !p.update {
				p.Errorf("%s:%d: %s\n--- got\n%s--- want\n%s", p.path, line+i, body[i], got, strings.Join(want, "\n"))
			}
			want = withoutMeasures(got)
		}
		updated = append(append(updated, body[i]), want...)
		i = end
	}
	return updated
}

// enter returns the output of one command.
func (p *page) enter(prompt, line string) string {
	p.output.Reset()
	// On a slow machine, compare's own limit of two seconds would change its table.
	if regexp.MustCompile(`^(sextant )?compare\b`).MatchString(line) && !strings.Contains(line, "--timeout") {
		line = strings.Replace(line, "compare", "compare --timeout 1h", 1)
	}
	switch {
	case prompt != "$ ":
		if want := p.session.Prompt(); strings.TrimSpace(prompt) != strings.TrimSpace(want) {
			return "(the prompt is " + want + ")\n"
		}
		_ = p.session.Execute(p.Context(), line) // it prints its failure
	case line == "echo $?":
		return p.status + "\n"
	case line == "sextant":
		p.restart()
		p.session.Greet()
	default:
		return p.shell(line)
	}
	return p.output.String()
}

func (p *page) shell(line string) string {
	parser := shellwords.Parser{ParseComment: true}
	words, err := parser.Parse(line)
	if err != nil || parser.Position >= 0 || len(words) == 0 || words[0] != "sextant" {
		p.Fatalf("%s: %q is not one sextant command; other commands belong in an sh block", p.path, line)
	}
	output, err := exec.CommandContext(p.Context(), "sextant", words[1:]...).CombinedOutput()
	p.status = exitStatus(err)
	return string(output)
}

// matches reports whether output is as wanted, but for blanks at the ends of
// lines and blank lines at the end.
func matches(want []string, got string) bool {
	tidy := func(text string) string {
		return strings.TrimLeft(regexp.MustCompile(` *\n`).ReplaceAllString(strings.TrimRight(text, " \n")+"\n", "\n"), "\n")
	}
	pattern := ""
	for line := range strings.Lines(tidy(strings.Join(want, "\n"))) {
		if strings.TrimSpace(line) == "..." {
			pattern += `(?:.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*")
		}
	}
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(tidy(got))
}

// withoutMeasures returns the lines of output, with "..." for times and memory.
func withoutMeasures(output string) []string {
	output = regexp.MustCompile(`([0-9.]+ (B|[KMG]iB),? +)?[0-9.]+ m?s\b`).ReplaceAllString(output, "...")
	output = regexp.MustCompile(`"(seconds|memory)":[0-9.e+-]+`).ReplaceAllString(output, `"$1":...`)
	if output = strings.TrimRight(output, "\n"); output == "" {
		return nil
	}
	return strings.Split(output, "\n")
}

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		want, got string
		matches   bool
	}{
		{"", "", true},
		{"", "a\n", false},
		{"a", "", false},
		{"a\n", "a  \n\n", true},
		{"a", "a\nb\n", false},
		{"a.c", "abc\n", false},
		{"a ... d", "a b c d\n", true},
		{"a ... d", "a b\nc d\n", false},
		{"a\n...\nd", "a\nd\n", true},
		{"a\n...\nd", "a\nb\nc\nd\n", true},
		{"a\n...\nd", "a\nb\ncd\n", false},
	} {
		if got := matches(strings.Split(c.want, "\n"), c.got); got != c.matches {
			t.Errorf("matches(%q, %q) = %v", c.want, c.got, got)
		}
	}
}
