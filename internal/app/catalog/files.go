package catalog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The most that is read of a script, and of any other file.
const maxScript, maxFile = 32 << 20, 256 << 20

// A FileSystem is where the paths that a user types lead. Unlike those of an
// fs.FS, they may be absolute and may hold "..".
type FileSystem interface {
	Open(path string) (fs.File, error)
	Stat(path string) (fs.FileInfo, error)
	ReadDir(path string) ([]fs.DirEntry, error)
	// Abs is like filepath.Abs.
	Abs(path string) (string, error)
	// Same reports whether two paths lead to one file.
	Same(a, b string) bool
	// Sub returns a folder that no path or symbolic link can lead out of.
	Sub(dir string) fs.FS
	// WriteFile replaces any file at the path. CreateFile fails with
	// fs.ErrExist instead.
	WriteFile(path string, content []byte) error
	CreateFile(path string, content []byte) error
}

// Files are all that a session can read and write.
type Files struct {
	FileSystem
	// Home is the folder that "~" stands for, or "".
	Home string
	// Stdin returns the text of standard input, which the path "-" names. It is
	// nil where that holds the commands.
	Stdin func() (string, error)
}

const stdinPath, stdinName = "-", "standard input"

// ReadOnce returns a function for Files.Stdin. It stops waiting when ctx ends.
func ReadOnce(ctx context.Context, stdin io.Reader) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		r, w := io.Pipe()
		defer context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })()
		go func() {
			_, err := io.Copy(w, stdin)
			w.CloseWithError(err)
		}()
		return decode(r, maxFile)
	})
}

// WriteFile replaces any file at a path.
func (f Files) WriteFile(path string, content []byte) error {
	if path == stdinPath {
		return errors.New(`cannot write to "-"; name a file`)
	}
	return f.FileSystem.WriteFile(path, content)
}

// ExpandHome replaces a leading "~", which a shell leaves alone after "@" and
// which no shell sees in the REPL.
func (f Files) ExpandHome(path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path)+"/", "~/"); ok && f.Home != "" {
		return filepath.Join(f.Home, rest)
	}
	return path
}

// IsFile reports whether there is something other than a folder at a path.
func (f Files) IsFile(path string) bool {
	info, err := f.Stat(path)
	return err == nil && !info.IsDir()
}

// CheckFolder refuses a file that cannot be written for want of its folder.
func (f Files) CheckFolder(path string) error {
	if info, err := f.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}

// CheckNotRead refuses a file to write if one of the parameters was read from it.
func (f Files) CheckNotRead(path string, params Params) error {
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if f.Same(path, params[name].File) {
			return fmt.Errorf("cannot write %s: the parameter %s was read from it; choose another name", path, name)
		}
	}
	return nil
}

// ReadText returns a file as UTF-8 with no byte-order mark and "\n" line ends.
// Bytes that are not UTF-8 stay as they are, for the format's reader to judge.
// A file with a NUL byte, such as a picture, keeps its line ends too.
func (f Files) ReadText(path string) (string, error) { return f.readAtMost(path, maxFile) }

func (f Files) readAtMost(path string, limit int64) (text string, err error) {
	var file fs.File
	if path == stdinPath && f.Stdin == nil {
		return "", errors.New(`"-" is standard input, from which the prompt reads its commands; name a file`)
	} else if path == stdinPath {
		path = stdinName
		text, err = f.Stdin()
	} else if file, err = f.Open(path); err == nil {
		text, err = decode(file, limit)
		_ = file.Close()
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, err)
	}
	return text, nil
}

func decode(r io.Reader, limit int64) (string, error) {
	var text strings.Builder
	tooLarge := fmt.Errorf("it may hold at most %d MiB", limit>>20)
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > limit {
			return "", tooLarge
		} else if err == nil {
			text.Grow(int(info.Size()))
		}
	}
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	switch n, err := io.Copy(&text, io.LimitReader(decoded, limit+1)); {
	case err != nil:
		return "", err
	case n > limit:
		return "", tooLarge
	case strings.Contains(text.String(), "\x00"):
		return text.String(), nil
	}
	return strings.ReplaceAll(strings.ReplaceAll(text.String(), "\r\n", "\n"), "\r", "\n"), nil
}
