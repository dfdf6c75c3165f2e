package session

import (
	"context"
	"errors"
	"strings"
	"unicode"

	"github.com/mattn/go-shellwords"
)

// Execute runs one line of a REPL. It prints any failure, and returns its Exit.
func (s *Session) Execute(ctx context.Context, line string) error {
	if s.pending != "" {
		source := s.pending + "\n" + line
		s.Abandon()
		return s.Run(ctx, []string{"lua", source})
	}
	if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
		return nil
	}
	name, rest := splitVerb(line)
	if v, ok := findVerb(name); ok && v.raw {
		if rest == "" {
			return s.Run(ctx, []string{name})
		}
		return s.Run(ctx, []string{name, rest})
	}
	words, err := split(line)
	if err != nil {
		return s.newCall(verb{}).report(err, wantsJSON(strings.Fields(line)))
	}
	return s.Run(ctx, words)
}

// splitVerb returns the first word of a line and the rest.
func splitVerb(line string) (name, rest string) {
	if rest, ok := strings.CutPrefix(line, "="); ok {
		return "lua", strings.TrimSpace(rest)
	}
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return line[:i], strings.TrimSpace(line[i:])
	}
	return line, ""
}

// split divides a line into words as a shell would, but with no pipes or
// redirections: their signs are ordinary characters.
func split(line string) ([]string, error) {
	parser := shellwords.Parser{}
	parser.SetExcludeSeparators(';', '&', '|', '<', '>', '(', ')', '`')
	words, err := parser.Parse(line)
	if err != nil {
		return nil, errors.New(`a quotation mark is not closed; for the mark itself, put the value inside the other kind, as in "R U'"`)
	}
	return words, nil
}
