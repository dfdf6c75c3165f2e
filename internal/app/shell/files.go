package shell

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
)

// osFiles is the machine's own catalog.FileSystem.
type osFiles struct{}

func (osFiles) Open(path string) (fs.File, error)          { return os.Open(path) }
func (osFiles) Stat(path string) (fs.FileInfo, error)      { return os.Stat(path) }
func (osFiles) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
func (osFiles) Sub(dir string) fs.FS                       { return rootFS(dir) }
func (osFiles) WriteFile(path string, content []byte) error {
	return os.WriteFile(path, content, 0o666)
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
