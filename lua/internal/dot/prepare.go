package dot

import (
	"strings"
	"unicode/utf8"

	"github.com/sextant/sextant/internal/text/lazy"
	"github.com/sextant/sextant/internal/text/tabular"
)

// listMark stands for the comma in "a, b -> c", which Graphviz takes and the
// parser does not. It goes through the parser as a node in the chain.
const listMark = "<\x01>"

var (
	plus    = lazy.Regexp(`^\s*\+\s*"`)
	numeral = lazy.Regexp(`^-?(\.\d+|\d+(\.\d*)?)$`)
)

// prepare checks the limits, since the parser recurses into subgraphs and along chains
// without any. It also drops comments and joins "a" + "b", which the parser
// lacks, and refuses a word such as 1A or n-1, which the parser would take for two
// nodes. Lines keep their numbers.
func prepare(text string) ([]byte, error) {
	out := make([]byte, 0, len(text))
	depth, operators := 0, 0
	bracketed := false
	for i := 0; i < len(text); {
		rest := text[i:]
		fail := func(format string, args ...any) error {
			return tabular.Errorf(1+strings.Count(text[:i], "\n"), format, args...)
		}
		if operators > maxOperators {
			return nil, fail("DOT is limited to %d edges; save a larger graph as a CSV list of edges", maxOperators)
		}
		n := 1
		switch c := rest[0]; {
		case c == '#' || strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*"):
			if n = commentLength(rest); n < 0 {
				return nil, fail("a comment begins here and never ends")
			}
			out = append(append(out, ' '), strings.Repeat("\n", strings.Count(rest[:n], "\n"))...)
			i += n
			continue
		case c == '"':
			var breaks int
			if out, n, breaks = appendString(out, rest); n < 0 {
				return nil, fail("a quote begins here and never ends")
			}
			out = append(out, strings.Repeat("\n", breaks)...)
			i += n
			continue
		case c == '<':
			if n = htmlLength(rest); n < 0 {
				return nil, fail("a < begins here and never ends")
			}
		case strings.HasPrefix(rest, "->") || strings.HasPrefix(rest, "--"):
			n, operators = 2, operators+1
		case c == '[' || c == ']':
			bracketed = c == '['
		case c == ',' && !bracketed:
			out, i, operators = append(out, "--"+listMark+"--"...), i+1, operators+2
			continue
		case c == '{':
			if depth++; depth > maxDepth {
				return nil, fail("subgraphs are nested more than %d deep", maxDepth)
			}
		case c == '}':
			depth = max(depth-1, 0)
		default:
			word := firstWord(rest)
			if n = max(len(word), 1); n > 1 && (isDigit(c) || strings.ContainsAny(word, ".-")) && !numeral().MatchString(word) {
				return nil, fail("%s is not one name or number in DOT unless it is in double quotes", tabular.Quote(word))
			}
		}
		out, i = append(out, rest[:n]...), i+n
	}
	return out, nil
}

// firstWord returns what a person would take for the unquoted name that begins a text.
func firstWord(text string) string {
	for i := range len(text) {
		switch c := text[i]; {
		case isDigit(c), 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', c >= utf8.RuneSelf, c == '_', c == '.', c == '+':
		case c != '-', strings.HasPrefix(text[i:], "--"), strings.HasPrefix(text[i:], "->"):
			return text[:i]
		}
	}
	return text
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func commentLength(text string) int {
	if strings.HasPrefix(text, "/*") {
		if end := strings.Index(text[2:], "*/"); end >= 0 {
			return end + 4
		}
		return -1
	}
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

// appendString copies a quoted string and any that + joins to it. It returns how
// many bytes it read, or -1, and how many line breaks lay between the strings.
func appendString(out []byte, text string) (_ []byte, n, breaks int) {
	out = append(out, '"')
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			out = append(out, c, text[i+1])
			i++
		case c != '"':
			out = append(out, c)
		default:
			joint := plus().FindString(text[i+1 : min(len(text), i+200)])
			if joint == "" {
				return append(out, c), i + 1, breaks
			}
			i, breaks = i+len(joint), breaks+strings.Count(joint, "\n")
		}
	}
	return out, -1, 0
}

func htmlLength(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}
