package shell

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// osFiles is the machine's own catalog.FileSystem.
type osFiles struct{}

func (osFiles) Open(path string) (fs.File, error)          { return os.Open(path) }
func (osFiles) Stat(path string) (fs.FileInfo, error)      { return os.Stat(path) }
func (osFiles) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
func (osFiles) Abs(path string) (string, error)            { return filepath.Abs(path) }
func (osFiles) Sub(dir string) fs.FS                       { return rootFS(dir) }

func (osFiles) Same(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(x, y)
}

// WriteFile replaces a file in one step, so that a full disk leaves the old one whole.
// Anything but a plain file, such as a device, is written in place.
func (f osFiles) WriteFile(path string, content []byte) error {
	old, err := os.Stat(path)
	if err != nil || !old.Mode().IsRegular() {
		return os.WriteFile(path, content, 0o666)
	}
	// Renaming would replace a symbolic link, and a file that may not be written.
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_ = file.Close()
	temporary := filepath.Join(filepath.Dir(path), ".sextant-"+rand.Text())
	if err := f.CreateFile(temporary, content); errors.Is(err, fs.ErrPermission) {
		return os.WriteFile(path, content, 0o666) // the folder is closed, though the file is not
	} else if err != nil {
		return err
	}
	_ = os.Chmod(temporary, old.Mode().Perm()) // some file systems have no modes
	if err := os.Rename(temporary, path); err != nil {
		return errors.Join(err, os.Remove(temporary))
	}
	return nil
}

func (osFiles) CreateFile(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = cmp.Or(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// A rootFS is an os.Root that holds no descriptor between uses.
type rootFS string

func (dir rootFS) Open(name string) (fs.File, error) { return os.OpenInRoot(string(dir), name) }
