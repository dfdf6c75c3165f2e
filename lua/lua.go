// Package lua turns a Lua script into a puzzle for package solver.
//
// Load a script, and give it to solver.Solve. Its states are plain Go values:
// float64, string, bool, []any for a list, map[string]any for a record, and
// map[any]any for any other table. Where a state is given, as to solver.From,
// any kind of number, slice or map will do. The whole numbers of a Lua 5.4 script
// are int64.
//
// A script runs in a sandbox, under the limits of the load or the search.
// Any number of searches may share one Script.
package lua

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/solver"
)

// Options say what a script is given. The zero value gives it nothing.
type Options struct {
	// Params override the defaults in sextant.params. A string, or the text of a
	// File, is converted to the type of the default.
	Params map[string]any
	// Functions become global functions of the script. A name such as "world.size"
	// is a field of a global table, which is made if there is none.
	Functions map[string]Function
	// Modules holds the files that require may load.
	Modules fs.FS
	// Output receives what the script prints.
	Output io.Writer
	// Interpret turns the compiler's optimisations off. The results are the same.
	Interpret bool
	// Version is the script's dialect, "5.1" or "5.4". By default it is 5.4 if the
	// script has syntax that 5.1 lacks or opens with "-- lua 5.4", and otherwise 5.1.
	Version string
	// MaxMemory bounds the bytes that the script holds while it loads. The
	// default is solver.DefaultMaxMemory.
	MaxMemory int64
	// MaxNodes, unless it is 0, bounds the expansions of the searches that the script
	// makes while Load runs.
	MaxNodes int64
	// Cache, if not nil, shares slow work with other scripts.
	Cache *Cache
	// Level, if not nil, is what sextant.level gives, whatever the pack holds.
	Level *Level
	// Profile, if not nil, measures the time of the script's lines.
	Profile *Profiler
}

// A File is a parameter that was read from a file, whose name errors then give.
type File struct{ Name, Text string }

// A Function is a Go function that a script can call, with plain Go values. An
// error ends the load or the search. It must give the same result for the same
// arguments during a search, and concurrent searches call it concurrently. A later
// answer does not alter the script's start, goal state, grid, graph or pattern databases.
type Function func(args ...any) (any, error)

// A Script is a loaded puzzle. It is a solver.Puzzle[any], and is safe for
// concurrent use.
type Script struct {
	source    syntax.Source
	options   Options
	edits     []edit
	tableless bool      // its pattern databases all give 0
	listed    *[]Level  // if not nil, sextant.level fills it in and ends the load
	observer  *observer // not nil for the twin that a diagnosis watches

	// These come from the first load.
	lua54       bool
	params      []Param
	level       Level
	description string
	algorithm   solver.Algorithm
	model       core.Typed[any]
	callbacks   [roles]*Callback
	databases   []*database
	unplayable  error
	loadPolls   int // how long it took

	warnings, unsolvableWarnings warningList
	lostDigits                   atomic.Bool // there is a warning of that
	hadSideEffect                atomic.Bool // in some search

	printing sync.Mutex
	modules  Cache // so that every instance sees the same files
	pool
}

// Load runs a script. The name is for messages. The error is an *Error if the
// script is at fault, and matches solver.ErrLimit or the context's error if it
// was stopped.
func Load(ctx context.Context, name, source string, o Options) (*Script, error) {
	s := newScript(syntax.Source{Name: name, Text: source}, o)
	if _, err := s.start(ctx); err != nil {
		return nil, err
	}
	if s.unplayable != nil {
		return nil, s.unplayable
	}
	return s, nil
}

// LoadFS is Load for a file. Unless Options.Modules is set, require looks under
// the file's own folder.
func LoadFS(ctx context.Context, fsys fs.FS, name string, o Options) (*Script, error) {
	source, err := readSource(fsys, name)
	if err == nil && o.Modules == nil {
		o.Modules, err = fs.Sub(fsys, path.Dir(name))
	}
	if err != nil {
		return nil, err
	}
	return Load(ctx, name, source, o)
}

var versions = map[string]syntax.Version{"": syntax.Detect, "5.1": syntax.Lua51, "5.4": syntax.Lua54}

func newScript(source syntax.Source, o Options) *Script {
	o.Params, o.Functions = maps.Clone(o.Params), maps.Clone(o.Functions)
	if o.Cache == nil {
		o.Cache = new(Cache)
	}
	source.Version = versions[o.Version]
	return &Script{source: source, options: o}
}

// start makes the first load, and returns what the last edit gave.
func (s *Script) start(ctx context.Context) (text string, err error) {
	if _, known := versions[s.options.Version]; !known {
		return "", fmt.Errorf(`the version of Lua must be "5.1" or "5.4", not %q`, s.options.Version)
	}
	meter := limit.NewMeter(limit.Limits{MaxNodes: s.options.MaxNodes, MaxMemory: s.options.MaxMemory})
	defer meter.Stop()
	if err := meter.Start(ctx); err != nil {
		return "", err
	}
	in, err := s.load(&meter.Env, true)
	if err != nil {
		return "", err
	}
	s.lua54, s.params, s.level, s.loadPolls = in.m.Lua54, in.params, in.level, in.m.Polls
	if s.unplayable = in.unplayable; s.unplayable == nil {
		s.describe(in)
		s.showWarnings()
	}
	s.release(in)
	return in.answer, nil
}

// Model makes a Script a solver.Puzzle.
func (s *Script) Model() core.Typed[any] {
	if s.unplayable != nil {
		return s.brokenModel()
	}
	return s.model
}

// Description returns the script's description, or "".
func (s *Script) Description() string { return s.description }

// Algorithm returns the algorithm that the script asks for, by default A*. A
// host passes it on in solver.Options.
func (s *Script) Algorithm() solver.Algorithm { return s.algorithm }

// Params returns the parameters that the script declares, by name.
func (s *Script) Params() []Param { return slices.Clone(s.params) }

// A Callback says how one of a script's functions runs.
type Callback struct {
	Name string
	// Compiled is false under Options.Interpret.
	Compiled bool
	// Reason says why it is not compiled. File and Line locate the function.
	Reason string
	File   string
	Line   int
}

// Callbacks returns the functions that searches call.
func (s *Script) Callbacks() []Callback {
	var list []Callback
	for _, c := range s.callbacks[:searchRoles] {
		if c != nil {
			list = append(list, *c)
		}
	}
	return list
}

// Engine is "compiled", or "interpreted" under Options.Interpret. It is "native"
// for a grid or a graph, which runs in Go.
func (s *Script) Engine() string {
	switch {
	case len(s.Callbacks()) == 0:
		return "native"
	case s.options.Interpret:
		return "interpreted"
	}
	return "compiled"
}
