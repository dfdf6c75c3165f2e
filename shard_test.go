//go:build unix

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/testenv"
)

type levelRow struct {
	Level int
	Title string
	Cost  float64
	Text  string
}

// runParallel runs a command under GNU parallel, once for each number, and returns
// the levels in its JSON.
func runParallel(t *testing.T, command string, numbers ...string) (rows []levelRow) {
	run := exec.CommandContext(t.Context(), testenv.Program(t, "parallel"), append([]string{command, ":::"}, numbers...)...)
	run.Env = append(os.Environ(), homeAt(t.TempDir())...)
	output, err := run.Output()
	check(t, err)
	for line := range strings.Lines(string(output)) {
		var object struct {
			levelRow
			Levels []levelRow
		}
		if check(t, json.Unmarshal([]byte(line), &object)); object.Levels == nil {
			object.Levels = []levelRow{object.levelRow}
		}
		rows = append(rows, object.Levels...)
	}
	slices.SortStableFunc(rows, func(a, b levelRow) int { return a.Level - b.Level })
	return rows
}

func TestShardsAddUp(t *testing.T) {
	for _, command := range []string{"sextant batch ice level=1..4 --json", "sextant audit ice level=1..4 --json"} {
		whole, shares := runParallel(t, command+" #{}", "1"), runParallel(t, command+" --shard {}/3", "1", "2", "3")
		if len(whole) != 4 || !slices.Equal(whole, shares) {
			t.Errorf("%s gives %v, but its shards give %v", command, whole, shares)
		}
	}
}

func TestShardsGenerateDifferentLevels(t *testing.T) {
	rows := runParallel(t, `sextant generate ice level=2 --pieces "#" --keep 3 --tries 200 --json --shard {}/3`, "1", "2", "3")
	texts := map[string]bool{}
	for _, row := range rows {
		texts[row.Text] = true
	}
	if len(texts) != 9 {
		t.Errorf("three shards of three levels give %d different ones: %v", len(texts), rows)
	}
}
