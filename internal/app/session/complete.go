package session

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
)

// patience bounds the Lua that a press of Tab may run.
const patience = time.Second

// Complete returns the ways to finish the last word of a REPL line, and the
// text that stays before it.
func (s *Session) Complete(line string) (head string, candidates []string) {
	// Tabs in pasted text arrive here too, so indentation offers nothing.
	if s.pending != "" || strings.TrimSpace(line) == "" {
		return line, nil
	}
	name, rest := splitVerb(strings.TrimLeft(line, " "))
	v, known := findVerb(name)
	start := wordStart(line)
	if known && v.raw && strings.TrimLeft(line, " ") != name {
		start = len(strings.TrimRight(line, " ")) - len(rest)
		if rest == "" {
			start = len(line)
		}
	}
	head, word := line[:start], line[start:]
	words, err := split(head)
	prefix := word
	if unescaped, err := split(word); !v.raw && err == nil && len(unescaped) == 1 {
		prefix = unescaped[0]
	}
	switch {
	case err != nil:
	case len(words) == 0:
		candidates = withPrefix(s.verbNames(), prefix)
	case known:
		candidates = s.completeWord(v, words[1:], prefix)
	}
	for i, candidate := range candidates {
		if !v.raw {
			candidates[i] = strings.NewReplacer(`\`, `\\`, " ", `\ `, "'", `\'`, `"`, `\"`).Replace(candidate)
		}
		if len(candidates) == 1 && !unfinished(candidate) {
			candidates[i] += " "
		}
	}
	return head, candidates
}

// wordStart finds the last word of a line, which may hold escaped spaces.
func wordStart(line string) int {
	return strings.LastIndexByte(strings.ReplaceAll(line, `\ `, "__"), ' ') + 1
}

func unfinished(candidate string) bool {
	return strings.HasSuffix(candidate, "=") || strings.HasSuffix(candidate, "/")
}

func (s *Session) completeWord(v verb, args []string, prefix string) []string {
	flags := pflag.NewFlagSet(v.name, pflag.ContinueOnError)
	c := s.newCall(v, flags)
	err := flags.Parse(args)
	switch last := len(args) - 1; {
	case last >= 0 && args[last] == "--algo":
		return withPrefix(algorithmNames(), prefix)
	case err != nil && last >= 0 && takesPath(flags, args[last]):
		return paths("", prefix, "")
	case err != nil && !v.raw:
		return nil
	case strings.HasPrefix(prefix, "-") && !v.raw:
		return withPrefix(flagNames(flags), prefix)
	}
	c.args = flags.Args()
	return c.completeArgument(v, prefix)
}

func takesPath(flags *pflag.FlagSet, arg string) (found bool) {
	flags.VisitAll(func(f *pflag.Flag) {
		if value, _ := pflag.UnquoteUsage(f); arg == "--"+f.Name || arg == "-"+f.Shorthand {
			found = value == "FILE" || value == "PUZZLE"
		}
	})
	return found
}

// completeArgument completes anything but a flag, after the arguments in c.args.
func (c *call) completeArgument(v verb, prefix string) []string {
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	c.ctx, c.options.MaxMemory = ctx, defaultMemory()
	switch {
	case v.takes >= takesPuzzle:
		return withPrefix(c.completePuzzle(prefix), prefix)
	case v.complete != nil && (v.takes != takesPosition || c.game != nil):
		return withPrefix(v.complete(c, prefix), prefix)
	}
	return nil
}

// completePuzzle completes "PUZZLE [key=value ...]".
func (c *call) completePuzzle(prefix string) (candidates []string) {
	if len(c.args) == 0 && !strings.Contains(prefix, "=") {
		candidates = append(c.shelf.Names(), paths("", prefix, ".lua")...)
	}
	if name, _ := c.splitPuzzle(c.args); name != "" {
		if source, err := c.shelf.Find(name); err == nil {
			if p, err := source.Load(c.ctx, nil, catalog.Options{MaxMemory: c.options.MaxMemory}); err == nil {
				return completeParam(p, prefix)
			}
		}
		return completeParam(&catalog.Puzzle{}, prefix)
	}
	if c.game != nil {
		candidates = append(candidates, completeParam(c.game.puzzle, prefix)...)
	}
	return candidates
}

func completeParam(p *catalog.Puzzle, prefix string) (candidates []string) {
	key, value, hasValue := strings.Cut(prefix, "=")
	if path, ok := strings.CutPrefix(value, "@"); ok {
		return paths(key+"=@", path, "")
	}
	for _, param := range p.Params() {
		if !hasValue {
			candidates = append(candidates, param.Name+"=")
		} else if param.Type == "boolean" {
			candidates = append(candidates, param.Name+"=true", param.Name+"=false")
		}
	}
	return candidates
}

// paths returns the folders, and the files with a suffix, that begin with
// prefix. Each has lead put before it.
func paths(lead, prefix, suffix string) (candidates []string) {
	dir, base := filepath.Split(prefix)
	folder := filepath.Clean(catalog.ExpandHome(dir))
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, base) || name[0] == '.' && base == "" {
			continue
		}
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil && info.IsDir() {
			candidates = append(candidates, lead+dir+name+"/")
		} else if strings.HasSuffix(name, suffix) {
			candidates = append(candidates, lead+dir+name)
		}
	}
	return candidates
}

// withPrefix keeps the candidates that fit and are safe to print, each once.
func withPrefix(candidates []string, prefix string) []string {
	candidates = slices.DeleteFunc(candidates, func(c string) bool {
		return c == "" || !strings.HasPrefix(c, prefix) || term.Line(c) != c
	})
	slices.Sort(candidates)
	return slices.Compact(candidates)
}

func forShell(candidates []string) ([]string, cobra.ShellCompDirective) {
	if len(candidates) == 1 && unfinished(candidates[0]) {
		return candidates, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	return candidates, cobra.ShellCompDirectiveNoFileComp
}
