package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/sextant/sextant/"

// layers lists folders from the top down. A package belongs to the longest that
// holds it, and may import only from that one and those after it.
var layers = []string{
	".", "examples", "repl", "internal/app/shell", "internal/app/session", "internal/app",
	"puzzles", "lua", "solver", "internal/core", "internal/text",
}

func within(pkg, folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") }

func layerOf(pkg string) int {
	best := -1
	for i, folder := range layers {
		if within(pkg, folder) && (best < 0 || len(folder) > len(layers[best])) {
			best = i
		}
	}
	return best
}

// importFault returns the rule that an import breaks, or "".
func importFault(pkg, imported string) string {
	own, ours := strings.CutPrefix(imported, module)
	first, _, _ := strings.Cut(imported, "/")
	switch {
	case layerOf(pkg) < 0:
		return "the package is in no layer"
	case ours && layerOf(own) < layerOf(pkg):
		return "imports run one way: " + strings.Join(layers, ", ")
	case !ours && strings.Contains(first, ".") && layerOf(pkg) >= layerOf("solver"):
		return "solver and the layers below it need only the standard library"
	case within(pkg, "internal/app") && pkg != "internal/app/shell" && pkg != "internal/app/term" &&
		slices.ContainsFunc([]string{"os", "syscall", "github.com/spf13/cobra"}, func(p string) bool { return within(imported, p) }):
		return "a session is handed its files and streams by the shell"
	}
	return ""
}

// TestImports reads the files for every platform, but not tests.
func TestImports(t *testing.T) {
	check(t, fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == "bench", name == "internal/testenv", entry.Name() == "testdata", entry.Name() == "node_modules":
			return fs.SkipDir
		case path.Ext(name) != ".go", strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if fault := importFault(path.Dir(name), strings.Trim(spec.Path.Value, `"`)); fault != "" {
				t.Errorf("%s imports %s, but %s", name, spec.Path.Value, fault)
			}
		}
		return nil
	}))
}

func TestImportFaults(t *testing.T) {
	for pkg, imported := range map[string]string{
		"solver/grid": module + "lua", "internal/core/store": "golang.org/x/text", "internal/app/draw": module + "internal/app/session",
		"internal/app/session": "os/signal", "internal/new": "fmt",
	} {
		if importFault(pkg, imported) == "" {
			t.Errorf("%s may import %s", pkg, imported)
		}
	}
}
