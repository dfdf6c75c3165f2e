package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/puzzles"
)

// A Catalog finds puzzles. Those it loads share parsed maps and pattern databases.
type Catalog struct {
	files  Files
	hosted []*Puzzle
	cache  *lua.Cache
}

// New returns a catalog of the bundled puzzles and some of a host's. It
// keeps pattern databases in cacheDir, unless that is "".
func New(files Files, hosted []*Puzzle, cacheDir string) *Catalog {
	return &Catalog{files: files, hosted: hosted, cache: lua.NewCache(cacheDir)}
}

// Names returns the names of the host's and the bundled puzzles, in order.
func (c *Catalog) Names() []string {
	names, _ := fs.Glob(puzzles.FS(), "*.lua") // the pattern is well formed
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".lua")
	}
	for _, p := range c.hosted {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Has reports whether name is one of Names.
func (c *Catalog) Has(name string) bool { return slices.Contains(c.Names(), name) }

// Find reads the puzzle of that name, or else the script at that path, whose
// ".lua" may be left out.
func (c *Catalog) Find(name string) (*Source, error) {
	for _, p := range c.hosted {
		if p.Name == name {
			return p.Source, nil
		}
	}
	if text, err := fs.ReadFile(puzzles.FS(), name+".lua"); err == nil {
		return &Source{Name: name, Text: string(text), modules: puzzles.FS(), cache: c.cache}, nil
	}
	path := c.files.ExpandHome(name)
	if !c.files.IsFile(path) && c.files.IsFile(path+".lua") {
		path += ".lua"
	}
	text, err := c.files.readAtMost(path, maxScript)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, c.missing(name)
	} else if err != nil {
		return nil, err
	}
	return &Source{Name: path, Path: path, Text: text, modules: c.files.Sub(filepath.Dir(path)), cache: c.cache}, nil
}

// Blank returns the source of an empty puzzle, for Lua typed at the prompt to
// fill in. It requires modules from the working folder.
func (c *Catalog) Blank() *Source {
	return &Source{Name: "the typed puzzle", modules: c.files.Sub("."), cache: c.cache, blank: true}
}

func (c *Catalog) missing(name string) error {
	names := c.Names()
	entries, _ := c.files.ReadDir(filepath.Dir(name))
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".lua") {
			names = append(names, filepath.Join(filepath.Dir(name), entry.Name()))
		}
	}
	hint := suggest.Hint(name, names)
	if bare := strings.TrimSuffix(name, ".lua"); c.Has(bare) {
		hint = fmt.Sprintf("; the bundled puzzle is %q", bare)
	} else if hint == "" {
		hint = `; "list" shows the bundled ones`
	}
	return fmt.Errorf("there is no puzzle or file named %q%s", name, hint)
}
