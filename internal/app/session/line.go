package session

import (
	"context"
	"errors"
	"strings"
	"unicode"
)

// Execute runs one line of a REPL. It prints any failure, and returns its Exit.
func (s *Session) Execute(ctx context.Context, line string) error {
	if strings.Contains(line, "\x00") {
		return s.Report(errors.New("the input has a NUL character; save it as UTF-8 text"))
	}
	line = strings.TrimPrefix(line, "\ufeff") // files that were joined end to end have one each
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
	words, err := Split(line)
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
