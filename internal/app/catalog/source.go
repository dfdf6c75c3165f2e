package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/sextant/sextant/lua"
)

// A Source is a puzzle that has been read but not run. It is safe for
// concurrent use.
type Source struct {
	Name string
	Path string // the script's file, or "" for a bundled or a host's puzzle
	Text string // the script, or "" for a host's puzzle

	modules fs.FS
	cache   *lua.Cache
	hosted  *Puzzle
	blank   bool
	edits   []edit
}

// An edit is Lua that was typed at the prompt, and runs after the script.
type edit struct {
	code  string
	state any
	query bool // it gave a value
}

// Load runs the script with some parameters. It sets the options' Params, Modules and Cache.
func (s *Source) Load(ctx context.Context, params Params, o lua.Options) (*Puzzle, error) {
	var script *lua.Script
	var err error
	switch {
	case !s.hasText() && len(params) > 0:
		return nil, fmt.Errorf("%s takes no parameters", s.Name)
	case s.blank:
		script = lua.Blank(s.scriptOptions(params, o))
	case s.hosted == nil:
		if script, err = lua.Load(ctx, s.scriptName(), s.Text, s.scriptOptions(params, o)); err != nil {
			return nil, err
		}
	case s.hosted.Script == nil:
		return s.hosted, nil
	default:
		script = s.hosted.Script
	}
	for _, e := range s.edits {
		// A question about another board may now fail, which harms nothing.
		changed, _, err := script.Eval(ctx, e.code, e.state)
		if _, faulty := errors.AsType[*lua.Error](err); err == nil {
			script = changed
		} else if !faulty || !e.query {
			return nil, fmt.Errorf("in the Lua typed earlier: %w", err)
		}
	}
	return s.wrap(script, params, o), nil
}

// hasText reports whether the script is run anew at each load, and so takes parameters.
func (s *Source) hasText() bool { return s.hosted == nil && !s.blank }

func (s *Source) scriptName() string { return cmp.Or(s.Path, s.Name+".lua") }

func (s *Source) scriptOptions(params Params, o lua.Options) lua.Options {
	o.Params, o.Modules, o.Cache = map[string]any{}, s.modules, s.cache
	for key, param := range params {
		if o.Params[key] = param.Text; param.File != "" {
			o.Params[key] = lua.File{Name: param.File, Text: param.Text}
		}
	}
	return o
}

func (s *Source) wrap(script *lua.Script, params Params, o lua.Options) *Puzzle {
	p := Wrap(s.Name, script.Description(), script)
	if s.hosted != nil {
		p.Description = s.hosted.Description
	}
	p.Source, p.Given, p.Options = s, params, o
	return p
}

// Eval runs Lua beside a scripted puzzle. It returns the puzzle with whatever
// that changed, which may leave it unplayable, and the values as text.
func (p *Puzzle) Eval(ctx context.Context, code string, state any) (*Puzzle, string, error) {
	script, text, err := p.Script.Eval(ctx, code, state)
	if err != nil {
		return nil, "", err
	}
	source := *p.Source
	source.edits = append(slices.Clone(source.edits), edit{code, state, text != ""})
	return source.wrap(script, p.Given, p.Options), text, nil
}

// Reread returns the puzzle's source and parameters as their files now have them, without edits.
func (p *Puzzle) Reread(f Files) (_ *Source, _ Params, err error) {
	source := *p.Source
	if source.edits = nil; source.blank {
		return nil, nil, errors.New("this puzzle was typed at the prompt, so there is nothing to read")
	} else if source.Path != "" {
		source.Text, err = f.readAtMost(source.Path, maxScript)
	}
	var args []string
	for _, key := range slices.Sorted(maps.Keys(p.Given)) {
		args = append(args, key+"="+p.Given[key].Given)
	}
	params, unread := f.ParseParams(args)
	return &source, params, cmp.Or(err, unread)
}
