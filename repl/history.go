package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peterh/liner"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
)

// A history is the file of earlier lines, or "" for none. Lines are appended as
// they are typed, so that a crash loses none and several REPLs can share it. It
// is a convenience: failing to keep it is no error.
type history string

func openHistory(dir string) history {
	if dir == "" || os.MkdirAll(dir, 0o700) != nil {
		return ""
	}
	return history(filepath.Join(dir, "history"))
}

// load returns the latest lines, and shortens a file that has grown long.
func (h history) load(files catalog.Files) []string {
	text, _ := os.ReadFile(string(h))
	lines := slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool {
		return line == "" || term.Line(line) != line
	})
	latest := lines[max(len(lines)-liner.HistoryLimit, 0):]
	if len(lines) > 2*liner.HistoryLimit {
		_ = files.WriteFile(string(h), []byte(strings.Join(latest, "\n")+"\n"))
	}
	return latest
}

func (h history) add(line string) {
	if file, err := os.OpenFile(string(h), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = file.WriteString(line + "\n")
		_ = file.Close()
	}
}
