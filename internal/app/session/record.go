package session

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/app/batch"
	"github.com/sextant/sextant/internal/app/term"
)

// checkRecord refuses, before any work is done, a --record that would lose something.
func (b *batchRun) checkRecord() error {
	b.record = b.files.ExpandHome(b.record)
	if err := b.files.CheckFolder(b.record); err != nil {
		return err
	}
	if _, err := b.files.Stat(b.record); errors.Is(err, fs.ErrNotExist) || b.force {
		return nil
	}
	if b.shard.N == 0 && b.files.Same(b.cases.file, b.record) && !b.cases.scenario {
		return nil
	}
	// An earlier recording may be replaced, unless it has something that this one would not.
	text, err := b.files.ReadText(b.record)
	b.replaced, _ = batch.ReadCSV(text, b.cases.declared)
	if err == nil && b.shard.N == 0 && int64(len(b.replaced)) <= b.cases.Len() && batch.IsRecording(text) {
		return nil
	}
	return b.keepRecord("exists")
}

func (b *batchRun) keepRecord(reason string) error {
	return fmt.Errorf("%s %s; to bring its answers up to date add --cases %[1]s, and to replace it add --force", b.record, reason)
}

// writeRecord writes the cases with today's answers. An error in any of them is
// likely to be in the script, and must not cost the answers pinned before.
func (b *batchRun) writeRecord(cases []batch.Case, unanswered int64) error {
	if unanswered > 0 {
		b.notef("%s was not written, because not every case has an answer.", b.record)
		return nil
	}
	for i := range cases {
		cases[i].Settings = slices.Clone(cases[i].Settings)
		for k, s := range cases[i].Settings {
			cases[i].Settings[k].Value = b.relocate(s.Value)
		}
	}
	if lost, ok := batch.FirstMissing(b.replaced, cases); ok {
		return b.keepRecord(fmt.Sprintf("was not written, because this run has no answer for its line %d", lost.Line))
	}
	if err := b.files.WriteFile(b.record, batch.WriteCSV(cases)); err != nil {
		return err
	}
	b.notef("Recorded %s. To check them, run the same batch with --cases %s in place of --record and any range.", term.Plural(len(cases), "case"), b.record)
	return nil
}

// relocate makes an @path of the cases file relative to the recorded one.
func (b *batchRun) relocate(value string) string {
	path, isFile := strings.CutPrefix(value, "@")
	if !isFile || strings.HasPrefix(path, "@") || filepath.IsAbs(b.files.ExpandHome(path)) {
		return value
	}
	path, _ = b.files.Abs(filepath.Join(filepath.Dir(b.cases.file), path))
	dir, _ := b.files.Abs(filepath.Dir(b.record))
	if relative, err := filepath.Rel(dir, path); err == nil && !strings.HasPrefix(relative, "@") {
		path = relative
	}
	return "@" + filepath.ToSlash(path)
}
