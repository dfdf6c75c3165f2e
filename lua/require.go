package lua

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// maxModules bounds the code that one script can load.
const maxModules = 200

// require loads a module once, and returns what it returned.
func (in *instance) require(args value.Args) value.Value {
	m := in.m
	name := strings.Clone(m.StringArg(args, 0))
	if slices.Contains([]string{"bit", "math", "sextant", "string", "table"}, name) {
		return m.Globals.Field(name)
	}
	file := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(name, "./"), ".lua"), ".", "/") + ".lua"
	if v := m.Registry.Field(file); !v.IsNil() {
		return v
	}
	// A script's own module of such a name comes first, as it did before the library had one.
	newer := name == "coroutine" || name == "utf8"
	switch {
	case newer && (m.InCallback() || in.script.options.Modules == nil):
		return m.Globals.Field(name)
	case !fs.ValidPath(file) || strings.ContainsAny(file, `\:`):
		m.Fail("module '%.100s' is not under the script's own folder", name)
	case m.InCallback():
		m.Fail("module '%.100s' is first required inside a callback; require it at the top of the script", name)
	case slices.Contains(in.loading, file):
		m.Fail("module '%s' requires itself: %s, %s", name, strings.Join(in.loading, ", "), file)
	case len(in.vm.Files()) > maxModules:
		m.Fail("a script can require at most %d modules", maxModules)
	case in.script.options.Modules == nil:
		m.Fail("module '%.100s' not found: this script has no folder to look in", name)
	}
	text, err := cached(&in.script.modules, m.Env(), file, 0, func() (string, error) { return readSource(in.script.options.Modules, file) })
	if errors.Is(err, fs.ErrNotExist) && newer {
		return m.Globals.Field(name)
	} else if errors.Is(err, fs.ErrNotExist) {
		m.Fail("module '%.100s' not found: there is no %.100s in the script's folder", name, file)
	} else if err != nil {
		m.Poll()
		m.Fail("module '%.100s' cannot be read: %v", name, err)
	}
	module, err := in.script.parse(m.Env(), syntax.Source{Name: file, Text: text, Version: in.file().Version, Module: true})
	if err != nil {
		panic(value.Stop{Err: err})
	}
	in.loading = append(in.loading, file)
	defer func() { in.loading = in.loading[:len(in.loading)-1] }()
	v := m.First(m.Call(in.vm.Load(module), value.String(name)))
	if v.IsNil() {
		v = value.Bool(true)
	}
	m.SetField(m.Registry, file, v)
	return v
}

// readSource reads no more of a file than it takes to refuse it.
func readSource(fsys fs.FS, name string) (string, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(file, 2*syntax.MaxSource+8))
	return string(text), errors.Join(err, file.Close())
}
