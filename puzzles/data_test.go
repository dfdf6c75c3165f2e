package puzzles_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/testenv"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/puzzles"
	"github.com/sextant/sextant/solver"
)

func data(t *testing.T, name string) string {
	text, err := os.ReadFile(testenv.Shared(t, "data/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// rows returns the fields of each line of a file, or of a few under the race detector.
func rows(t *testing.T, name string) (all [][]string) {
	for line := range strings.Lines(data(t, name)) {
		all = append(all, strings.Split(strings.ReplaceAll(strings.TrimSpace(line), " ", ","), ","))
	}
	if testing.Short() {
		return all[:4]
	}
	return all
}

func whole(t *testing.T, text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestRushHourDatabase(t *testing.T) {
	t.Parallel()
	for i, row := range rows(t, "rushhour/fogleman_200.txt") {
		want := whole(t, row[0])
		if i == 0 {
			want = 2 // the published figure is wrong
		}
		wantCost(t, "rushhour", params{"board": row[1]}, want)
		if got := explore(t, "rushhour", params{"board": row[1]}, solver.Options{}).States; got != int64(whole(t, row[2])) {
			t.Errorf("%s has %d states; want %s", row[1], got, row[2])
		}
	}
}

func TestGraphAnswers(t *testing.T) {
	t.Parallel()
	for _, row := range rows(t, "graphs/answers.csv")[1:] {
		p, want := params{"edges": data(t, "graphs/"+row[0]), "from": row[1], "to": row[2]}, impossible
		if strings.HasSuffix(row[0], ".csv") {
			p["cost"] = "time"
		}
		if row[3] != "unsolvable" {
			want = whole(t, row[3])
		}
		wantCost(t, "graph", p, want)
	}
	wantCost(t, "graph", params{
		"edges": data(t, "graphs/romania_edges.csv"), "estimates": data(t, "graphs/romania_h.csv"), "from": "Arad", "to": "Bucharest",
	}, 418)
}

// The whole set is the benchmark "korf100".
func TestKorfBoardsWithPatternDatabases(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds tables of 17 million states")
	}
	t.Parallel()
	cache := lua.NewCache("")
	for _, row := range rows(t, "tiles/korf100.txt")[:6] {
		p := params{"board": strings.Join(row[1:17], " "), "goal": "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15"}
		script, err := lua.LoadFS(t.Context(), puzzles.FS(), "tiles.lua", lua.Options{Params: p, Cache: cache})
		if err != nil {
			t.Fatal(err)
		}
		if result, err := solver.Solve(t.Context(), script, solver.Options{}); err != nil || result.Cost != float64(whole(t, row[17])) {
			t.Errorf("board %s: cost %v, %v; want %s", row[0], result.Cost, err, row[17])
		}
	}
}
