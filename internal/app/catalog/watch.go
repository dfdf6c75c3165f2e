package catalog

import (
	"io/fs"
	"maps"
	"path/filepath"
	"sync"
	"time"
)

// A Watcher notices when a script, a module that it requires or a file among its
// parameters is saved. Saved may run beside a load.
type Watcher struct {
	files  Files
	source *Source
	params Params

	mu       sync.Mutex
	versions map[string]version // by path, as they were when last read
}

// A version tells one saving of a file from the next. It is zero for no file.
type version struct {
	modified time.Time
	size     int64
}

// Watch begins to watch the files of a puzzle that has just been read.
func (f Files) Watch(source *Source, params Params) *Watcher {
	w := &Watcher{files: f, source: source, params: params, versions: map[string]version{}}
	w.watch(source.Path)
	for _, p := range params {
		w.watch(p.File)
	}
	return w
}

func (w *Watcher) version(path string) version {
	if info, err := w.files.Stat(path); err == nil && info.Mode().IsRegular() {
		return version{info.ModTime(), info.Size()}
	}
	return version{}
}

func (w *Watcher) watch(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.versions[path] = w.version(path)
}

// Saved reports whether a file has changed since the last call.
func (w *Watcher) Saved() (saved bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, old := range w.versions {
		if now := w.version(path); now != old {
			w.versions[path], saved = now, true
		}
	}
	return saved
}

// Read returns the puzzle as its files now have it. The modules that a load of it
// requires are watched from then on.
func (w *Watcher) Read() (*Source, Params, error) {
	source, params := *w.source, maps.Clone(w.params)
	var err error
	if source.Path != "" {
		source.modules = watchedFS{source.modules, filepath.Dir(source.Path), w}
		if w.rereadable(source.Path) {
			source.Text, err = w.files.readAtMost(source.Path, maxScript)
		}
	}
	for key, p := range params {
		if err == nil && p.File != "" && w.rereadable(p.File) {
			p.Text, err = w.files.ReadText(p.File)
			params[key] = p
		}
	}
	return &source, params, err
}

// rereadable is false for a pipe, which has given all that it had.
func (w *Watcher) rereadable(path string) bool { return w.version(path) != version{} }

type watchedFS struct {
	fs.FS
	dir     string
	watcher *Watcher
}

func (f watchedFS) Open(name string) (fs.File, error) {
	f.watcher.watch(filepath.Join(f.dir, filepath.FromSlash(name)))
	return f.FS.Open(name)
}
