package lua

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"

	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/pattern"
)

// A table's file holds this line, the table's key, the table, and the SHA-256 of
// all that. The version changes with the layout, and with anything in Sextant
// that could change a table.
const tableHeader = "sextant pattern database, version 3\n"

type tableKey [sha256.Size]byte

// table returns a table from memory or from its file, or else builds and saves it.
func (c *Cache) table(env *limit.Env, key tableKey, decode func([]byte) *pattern.Table, build func() (*pattern.Table, error)) (*pattern.Table, error) {
	path := filepath.Join(c.dir, "patterns", hex.EncodeToString(key[:16]))
	head := append([]byte(tableHeader), key[:]...)
	return cachedSized(c, env, key, (*pattern.Table).Size, func() (*pattern.Table, error) {
		if c.dir == "" {
			return build()
		}
		if t := decode(readTable(path, head)); t != nil {
			return t, nil
		}
		t, err := build()
		if err == nil {
			_ = writeTable(path, t.Append(head)) // without the file, the next run builds it again
		}
		return t, err
	})
}

// readTable returns nil unless the file is whole and begins with head.
func readTable(path string, head []byte) []byte {
	file, _ := os.ReadFile(path)
	end := len(file) - sha256.Size
	if end < len(head) || !bytes.HasPrefix(file, head) || sha256.Sum256(file[:end]) != [sha256.Size]byte(file[end:]) {
		return nil
	}
	return file[len(head):end]
}

func writeTable(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "unfinished-*")
	if err != nil {
		return err
	}
	sum := sha256.Sum256(content)
	_, err = file.Write(append(content, sum[:]...))
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}
