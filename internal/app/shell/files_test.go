//go:build unix

package shell

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"
)

func TestReplacingAFileKeepsItsLinkAndMode(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "pack.txt"), filepath.Join(dir, "link.txt")
	if err := cmp.Or(os.WriteFile(file, []byte("old and long"), 0o600), os.Symlink(file, link), osFiles{}.WriteFile(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(file)
	info, _ := os.Stat(file)
	if entries, _ := os.ReadDir(dir); string(text) != "new" || info.Mode() != 0o600 || len(entries) != 2 {
		t.Errorf("the file has %q and mode %v, among %v", text, info.Mode(), entries)
	}
}
