package lua

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/compile"
	"github.com/sextant/sextant/lua/internal/interp"
	"github.com/sextant/sextant/lua/internal/lib"
	"github.com/sextant/sextant/lua/internal/rt"
	"github.com/sextant/sextant/lua/internal/state"
	"github.com/sextant/sextant/lua/internal/syntax"
)

// An instance is one load of a script. It serves one goroutine at a time, and
// is thrown away after any error.
type instance struct {
	script      *Script
	m           *rt.Machine
	codec       *state.Codec
	interpreter *interp.Engine
	files       []*syntax.File
	lessons     *lessons
	muted       bool  // print would repeat what an earlier load printed
	cause       error // what a host's function failed with

	settled  []*rt.Table // the globals, math and the parameters; see steady
	params   []Param
	level    Level                         // what sextant.level gave
	optional map[*rt.Table]string          // what sextant.optional returned, with its type
	kits     map[*rt.Table]core.Typed[any] // what sextant.grid and sextant.graph returned
	loading  []string                      // the modules being required
	patterns []*patterns
	beside   *Script // while an edit runs, the script before it, if that has databases
	building bool    // the running callback serves the building of a database

	puzzle
	unplayable error
	answer     string // of the last edit

	engines [roles]rt.Engine
	emit    rt.Value
	sink    sink
	args    [2]rt.Value
}

// load runs the script on a new machine, and leaves that attached to env.
func (s *Script) load(env *limit.Env, first bool) (*instance, error) {
	m := rt.New()
	if err := m.Attach(env); err != nil {
		return nil, err
	}
	in := &instance{
		script: s, m: m, interpreter: interp.New(m), lessons: s.lessons(),
		optional: map[*rt.Table]string{}, kits: map[*rt.Table]core.Typed[any]{},
	}
	m.Engine, in.codec = in.interpreter, state.NewCodec(m, in.known)
	var result rt.Value
	err := in.try(func() {
		in.open()
		result = in.run(first)
	})
	if err = in.unknownParam(err); err == nil {
		in.unplayable = in.try(func() {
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
		fault.Params = in.params
	}
	if err != nil {
		m.Detach()
		return nil, err
	}
	in.muted = false
	in.chooseEngines()
	return in, nil
}

// try runs Lua code, and returns how it failed.
func (in *instance) try(run func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = in.explain(rt.Recovered(r))
		}
	}()
	run()
	return nil
}

// open gives the script its globals.
func (in *instance) open() {
	m := in.m
	lib.Open(m, printer{in})
	in.settled = []*rt.Table{m.Globals, m.StringMeta, m.Globals.Field("math").Table()}
	in.define(m.Globals, "require", in.require)
	sextant := m.Globals.Field("sextant").Table()
	in.define(sextant, "params", in.declare)
	in.define(sextant, "optional", in.declareOptional)
	in.define(sextant, "filename", in.filename)
	in.define(sextant, "warn", in.scriptWarn)
	in.define(sextant, "level", in.declareLevel)
	in.define(sextant, "grid", in.newGrid)
	in.define(sextant, "graph", in.newGraph)
	in.define(sextant, "xml", in.readXML)
	in.define(sextant, "patterns", in.newPatterns)
	functions := in.script.options.Functions
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		in.define(m.Globals, name, in.host(name, functions[name]))
	}
	in.emit = rt.NewNative(&rt.Native{Name: "emit", Call: in.emitMove})
}

func (in *instance) define(t *rt.Table, name string, f func(args rt.Args) rt.Value) {
	call := func(_ *rt.Machine, _ *rt.Function, args rt.Args) rt.Value { return f(args) }
	in.m.SetField(t, name, rt.NewNative(&rt.Native{Call: call}))
}

func (in *instance) host(name string, f Function) func(rt.Args) rt.Value {
	return func(args rt.Args) rt.Value {
		values := make([]any, len(args))
		for i, v := range args {
			values[i] = in.codec.ToGo(v, "an argument of "+name)
		}
		result, err := f(values...)
		if err != nil {
			in.cause = err
			in.m.Fail("%s: %v", name, err)
		}
		in.m.Poll()
		return state.FromGo(in.m, result)
	}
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
func (in *instance) run(first bool) rt.Value {
	s := in.script
	in.muted = !first || len(s.edits) > 0
	if len(s.edits) > 0 {
		return in.runEdited(first)
	}
	return in.keep(in.m.First(in.m.Call(in.prepare(s.source))))
}

// keep has a value counted against the memory limit from now on.
func (in *instance) keep(v rt.Value) rt.Value {
	v = in.m.Keep(v)
	in.m.SetAt(in.m.Registry, in.m.Registry.Length+1, v)
	return v
}

// prepare returns the main function of a source text.
func (in *instance) prepare(source syntax.Source, extras ...syntax.Source) rt.Value {
	env := in.m.Env()
	build := func() (*interp.Code, error) {
		source := source
		source.Unchained = true
		file, err := syntax.Parse(source, extras...)
		if err != nil {
			return nil, err
		}
		if file.Version == syntax.Lua54 {
			return nil, &syntax.Error{Site: file.Main.Site, Message: "the script is Lua 5.4, and only Lua 5.1 can be run"}
		}
		return interp.Prepare(file, env.Interrupted)
	}
	const growth = 100 // from source to syntax tree and code
	cache, size := in.script.options.Cache, growth*int64(len(source.Text))
	if len(extras) > 0 {
		cache, size = &in.script.modules, 0
	}
	code, err := cached(cache, env, source, size, build)
	if err != nil {
		panic(rt.Stop{Err: err})
	}
	in.files = append(in.files, code.File)
	return in.interpreter.Load(code)
}

// known returns the script's own copy of a string in its text.
func (in *instance) known(s string) (string, bool) {
	for _, file := range in.files {
		if own, ok := file.Strings[s]; ok {
			return own, true
		}
	}
	return "", false
}

func (in *instance) chooseEngines() {
	compiler := compile.New(in.m, in.steady)
	for r := range roles {
		in.engines[r] = compiler
		if in.script.options.Interpret || in.lessons.demoted[r] != nil {
			in.engines[r] = in.interpreter
		}
	}
}

// steady reports whether a field may be taken for a constant. Being wrong costs a
// new load, which empties the script's caches. So data counts only in the tables
// that scripts do not fill under computed keys.
func (in *instance) steady(t *rt.Table, name string) bool {
	changing := in.lessons.changing
	return (t.Field(name).IsFunction() || slices.Contains(in.settled, t)) &&
		len(changing) < maxChanging && !slices.Contains(changing, name) &&
		!slices.ContainsFunc(in.files, func(f *syntax.File) bool { return f.Stored[name] })
}
