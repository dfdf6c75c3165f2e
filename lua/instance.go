package lua

import (
	"cmp"
	"errors"

	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/codec"
	"github.com/sextant/sextant/lua/internal/stdlib"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
	"github.com/sextant/sextant/lua/internal/vm"
)

// An instance is one load of a script. It serves one goroutine at a time, and
// is thrown away after any error.
type instance struct {
	script *Script
	vm     *vm.VM
	m      *value.Machine // that of vm
	codec  *codec.Codec
	muted  bool  // print would repeat what an earlier load printed
	cause  error // what a host's function failed with, or a view.NoEndsError

	profiler *Profiler // or nil

	params   []Param
	level    Level                   // what sextant.level gave
	optional map[*value.Table]string // what sextant.optional returned, with its type
	loading  []string                // the modules being required
	patterns []*patterns
	beside   *Script // while an edit runs, the script before it, if that has databases
	building bool    // the running callback serves the building of a database

	// puzzle is the script's own or, while the script makes a search, that search's.
	*puzzle
	unplayable error
	answer     string // of the last edit

	first bool // it is the first load
	// searching is lent by the innermost of the script's own searches, or nil.
	searching *limit.Env
	lastRead  reading
	asked     hostLog
	midway    bool // a host's function left a callback unfinished, as by a panic
}

// load runs the script on a new machine, and leaves that attached to env. The
// host is not asked for the replies that are given.
func (s *Script) load(env *limit.Env, first bool, given ...reply) (*instance, error) {
	file, err := s.parseMain(env)
	if err != nil {
		return nil, new(instance).explain(err)
	}
	in := &instance{
		script: s, vm: vm.New(!s.options.Interpret),
		optional: map[*value.Table]string{}, puzzle: new(puzzle), first: first, asked: hostLog{given: given},
	}
	m := &in.vm.Machine
	in.m, in.codec, m.Lua54 = m, codec.New(m), file.Version == syntax.Lua54
	if err := m.Attach(env); err != nil {
		return nil, err
	}
	var result value.Value
	err = in.try(func() {
		in.open()
		in.attachProbes()
		in.checkNumerals(file)
		result = in.run(in.vm.Load(file), first)
	})
	if err = in.unknownParam(err); err == nil {
		in.unplayable = in.try(func() {
			in.checkNumerals(in.vm.Files()...)
			in.read(result)
			for i := 0; first && i < len(in.patterns); i++ {
				s.databases = append(s.databases, in.plan(in.patterns[i]))
			}
		})
		// A puzzle may be incomplete while it is typed, but a limit is a failure.
		if _, faulty := in.unplayable.(*Error); !faulty { //nolint:errorlint // try wraps nothing
			err = in.unplayable
		}
	}
	if fault, ok := errors.AsType[*Error](cmp.Or(err, in.unplayable)); ok {
		if fault.Params = in.params; in.level.Break > 0 { // a failed load gives no warnings, and this may be its cause
			fault.Message += "; " + breakWarning(in.level)
		}
	}
	if err != nil {
		m.Detach()
		return nil, err
	}
	if in.profiler != nil {
		in.profiler.leaveStates(in)
	}
	in.muted = false
	m.FinishLoading()
	return in, nil
}

// try runs Lua code, and returns how it failed.
func (in *instance) try(run func()) (err error) {
	start := in.vm.Checkpoint()
	defer func() {
		if r := recover(); r != nil {
			in.vm.Unwind(start)
			err = in.explain(in.m.Recovered(r))
		}
	}()
	run()
	return nil
}

// open gives the script its globals.
func (in *instance) open() {
	m := in.m
	stdlib.Open(m, printer{in})
	in.define(m.Globals, "require", in.require)
	sextant := m.Globals.Field("sextant").Table()
	in.define(sextant, "params", in.declare)
	in.define(sextant, "optional", in.declareOptional)
	in.define(sextant, "filename", in.filename)
	in.define(sextant, "warn", in.scriptWarn)
	in.define(sextant, "level", in.declareLevel)
	in.define(sextant, "grid", in.newGrid)
	in.define(sextant, "graph", in.newGraph)
	in.define(sextant, "solve", in.solve)
	in.define(sextant, "distances", in.distances)
	in.define(sextant, "xml", in.readXML)
	in.define(sextant, "patterns", in.newPatterns)
	in.defineHost()
	in.emit = in.newEmit(in.puzzle)
}

// attachProbes lets the warnings, and any observer or profiler, see the script run.
func (in *instance) attachProbes() {
	in.watchDigits()
	if o := in.script.observer; o != nil {
		o.attach(in)
	}
	if in.profiler = in.script.options.Profile; in.profiler != nil {
		in.profiler.attach(in)
	}
}

func (in *instance) define(t *value.Table, name string, f func(args value.Args) value.Value) {
	call := func(_ *value.Machine, _ *value.Function, args value.Args) value.Value { return f(args) }
	in.m.SetField(t, name, value.NewNative(&value.Native{Call: call}))
}

// maxPrinted is how many bytes of one call of print are written.
const maxPrinted = 256 << 10

type printer struct{ in *instance }

func (p printer) Write(line []byte) (int, error) {
	s := p.in.script
	if p.in.muted || s.options.Output == nil {
		return len(line), nil
	}
	if len(line) > maxPrinted {
		line = append(line[:maxPrinted:maxPrinted], "...\n"...)
	}
	s.printing.Lock()
	defer s.printing.Unlock()
	return s.options.Output.Write(line)
}

// run runs the script and its edits, and returns the puzzle.
func (in *instance) run(main value.Value, first bool) value.Value {
	s := in.script
	in.muted = !first || len(s.edits) > 0
	if len(s.edits) > 0 {
		return in.runEdited(main, first)
	}
	return in.keep(in.m.First(in.m.Call(main)))
}

// keep has a value counted against the memory limit from now on.
func (in *instance) keep(v value.Value) value.Value {
	v = in.m.Keep(v)
	in.m.SetAt(in.m.Registry, in.m.Registry.Length+1, v)
	return v
}

// parseMain parses the script, with its edits.
func (s *Script) parseMain(env *limit.Env) (*syntax.File, error) {
	if len(s.edits) == 0 {
		return s.parse(env, s.source)
	}
	return cached(&s.modules, env, s.source, 0, func() (*syntax.File, error) { return syntax.Parse(s.source, s.editSources()...) })
}

// parse parses a text, or takes its tree from the cache.
func (s *Script) parse(env *limit.Env, source syntax.Source) (*syntax.File, error) {
	const growth = 50 // from source to syntax tree
	return cached(s.options.Cache, env, source, growth*int64(len(source.Text)), func() (*syntax.File, error) { return syntax.Parse(source) })
}

// file returns the script's own text.
func (in *instance) file() *syntax.File { return in.vm.Files()[0] }
