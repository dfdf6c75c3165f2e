package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/puzzles"
)

// maxScript is the most that is read of a script's file.
const maxScript = 32 << 20

// A Shelf finds puzzles. Those it loads share parsed maps and pattern databases.
type Shelf struct {
	hosted []*Puzzle
	cache  *lua.Cache
}

// NewShelf returns a shelf with the bundled puzzles and some of a host's. It
// keeps pattern databases in cacheDir, unless that is "".
func NewShelf(hosted []*Puzzle, cacheDir string) *Shelf {
	return &Shelf{hosted: hosted, cache: lua.NewCache(cacheDir)}
}

// Names returns the names of the host's and the bundled puzzles, in order.
func (s *Shelf) Names() []string {
	names, _ := fs.Glob(puzzles.FS(), "*.lua") // the pattern is well formed
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".lua")
	}
	for _, p := range s.hosted {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Has reports whether name is one of Names.
func (s *Shelf) Has(name string) bool { return slices.Contains(s.Names(), name) }

// Find reads the puzzle of that name, or else the script at that path, whose
// ".lua" may be left out.
func (s *Shelf) Find(name string) (*Source, error) {
	for _, p := range s.hosted {
		if p.Name == name {
			return p.Source, nil
		}
	}
	if text, err := fs.ReadFile(puzzles.FS(), name+".lua"); err == nil {
		return &Source{Name: name, Text: string(text), modules: puzzles.FS(), cache: s.cache}, nil
	}
	path := ExpandHome(name)
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		if _, err := os.Stat(path + ".lua"); err == nil {
			path += ".lua"
		}
	}
	text, err := readAtMost(path, maxScript)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, s.missing(name)
	} else if err != nil {
		return nil, err
	}
	return &Source{Name: path, Path: path, Text: text, modules: folder(filepath.Dir(path)), cache: s.cache}, nil
}

// Blank returns the source of an empty puzzle, for Lua typed at the prompt to
// fill in. It requires modules from the working folder.
func (s *Shelf) Blank() *Source {
	return &Source{Name: "the typed puzzle", modules: folder("."), cache: s.cache, blank: true}
}

func (s *Shelf) missing(name string) error {
	near, _ := filepath.Glob(filepath.Join(filepath.Dir(name), "*.lua"))
	hint := suggest.Hint(name, append(s.Names(), near...))
	if bare := strings.TrimSuffix(name, ".lua"); s.Has(bare) {
		hint = fmt.Sprintf("; the bundled puzzle is %q", bare)
	} else if hint == "" {
		hint = `; "list" shows the bundled ones`
	}
	return fmt.Errorf("there is no puzzle or file named %q%s", name, hint)
}

// A folder is a file system that no path or symbolic link can lead out of.
type folder string

func (f folder) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return root.FS().Open(name)
}
