package session

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/limit"
)

// completionTimeout bounds the Lua that a press of Tab may run.
const completionTimeout = time.Second

// Complete returns the ways to finish the last word of a REPL line, and the
// text that stays before it.
//
// A tab in pasted text cannot be told from the key. So it gives a space after a
// word that is whole, and wherever there is nothing to complete.
func (s *Session) Complete(line string) (head string, candidates []string) {
	if s.pending != "" || strings.TrimSpace(line) == "" {
		return line, []string{" "}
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
	words, err := Split(head)
	prefix := word
	if unescaped, err := Split(word); !v.raw && err == nil && len(unescaped) == 1 {
		prefix = unescaped[0]
	}
	switch {
	case err != nil:
	case len(words) == 0:
		candidates = withPrefix(s.verbNames(), prefix)
	case known:
		candidates = s.completeWord(v, words[1:], prefix)
	}
	if len(candidates) == 0 || slices.Contains(candidates, prefix) && !Unfinished(prefix) {
		return line, []string{" "}
	}
	for i, candidate := range candidates {
		if !v.raw {
			candidates[i] = strings.NewReplacer(`\`, `\\`, " ", `\ `, "'", `\'`, `"`, `\"`).Replace(candidate)
		}
		if len(candidates) == 1 && !Unfinished(candidate) {
			candidates[i] += " "
		}
	}
	return head, candidates
}

// wordStart finds the last word of a line, which may hold escaped spaces.
func wordStart(line string) int {
	return strings.LastIndexByte(strings.ReplaceAll(line, `\ `, "__"), ' ') + 1
}

// Unfinished reports whether more must follow a completion, with no space between.
func Unfinished(candidate string) bool {
	return strings.HasSuffix(candidate, "=") || strings.HasSuffix(candidate, "/")
}

func (s *Session) completeWord(v verb, args []string, prefix string) []string {
	c := s.newCall(v)
	flags := c.given
	err := flags.Parse(args)
	switch last := len(args) - 1; {
	case last >= 0 && args[last] == "--algo":
		return withPrefix(AlgorithmNames(), prefix)
	case err != nil && last >= 0 && takesPath(findFlag(flags, args[last])):
		return c.paths("", prefix, "")
	case err != nil && !v.raw:
		return nil
	case strings.HasPrefix(prefix, "-") && !v.raw:
		return withPrefix(flagNames(flags), prefix)
	}
	c.args = flags.Args()
	return c.completeArgument(v, prefix)
}

func takesPath(f *pflag.Flag) bool {
	return f != nil && (strings.Contains(f.Usage, "`FILE`") || strings.Contains(f.Usage, "`PUZZLE`"))
}

// A Verb is what a shell needs to complete one.
type Verb struct {
	Name, Short string
	Flags       *pflag.FlagSet
	// Complete returns the arguments that begin with prefix and may follow args.
	Complete func(args []string, prefix string) []string
}

// Verbs returns the verbs that the session offers.
func (s *Session) Verbs() (all []Verb) {
	for _, v := range s.available() {
		c := s.newCall(v)
		all = append(all, Verb{v.name, v.short, c.given, func(args []string, prefix string) []string {
			c.args = args
			return c.completeArgument(v, prefix)
		}})
	}
	return all
}

// completeArgument completes anything but a flag, after the arguments in c.args.
func (c *call) completeArgument(v verb, prefix string) []string {
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	defer limit.NewWatchdog(completionTimeout, cancel).Stop()
	c.ctx, c.options.MaxMemory = ctx, c.memoryLimit()
	switch {
	case v.takes >= takesPuzzle:
		return withPrefix(c.completePuzzle(prefix), prefix)
	case v.complete != nil && (v.takes == takesArgs || c.game != nil):
		return withPrefix(v.complete(c, prefix), prefix)
	}
	return nil
}

// completePuzzle completes "PUZZLE [key=value ...]".
func (c *call) completePuzzle(prefix string) (candidates []string) {
	if len(c.args) == 0 && !strings.Contains(prefix, "=") {
		candidates = completeName(c, prefix)
	}
	if name, _ := c.splitPuzzle(c.args); name != "" {
		if source, err := c.catalog.Find(name); err == nil {
			if p, err := source.Load(c.ctx, nil, c.scriptOptions()); err == nil {
				return c.completeParam(p, prefix)
			}
		}
		return c.completeParam(&catalog.Puzzle{}, prefix)
	}
	if c.game != nil {
		candidates = append(candidates, c.completeParam(c.game.puzzle, prefix)...)
	}
	return candidates
}

func (c *call) completeParam(p *catalog.Puzzle, prefix string) (candidates []string) {
	key, value, hasValue := strings.Cut(prefix, "=")
	if path, ok := strings.CutPrefix(value, "@"); ok {
		return c.paths(key+"=@", path, "")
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
func (c *call) paths(lead, prefix, suffix string) (candidates []string) {
	dir, base := filepath.Split(prefix)
	folder := filepath.Clean(c.files.ExpandHome(dir))
	entries, _ := c.files.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, base) || name[0] == '.' && base == "" {
			continue
		}
		if info, err := c.files.Stat(filepath.Join(folder, name)); err == nil && info.IsDir() {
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
