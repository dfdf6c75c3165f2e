package puzzles_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/puzzles"
	"github.com/sextant/sextant/solver"
)

func TestEveryPuzzleRunsAlikeHoweverItIsRun(t *testing.T) {
	files, _ := fs.Glob(puzzles.FS(), "*.lua")
	if len(files) != 18 {
		t.Errorf("the bundled puzzles are %v", files)
	}
	for _, file := range files {
		var outcomes [3]string
		for i := range outcomes {
			script, err := lua.LoadFS(t.Context(), puzzles.FS(), file, []lua.Options{{Interpret: true}, {}, {Version: "5.4"}}[i])
			if err != nil {
				t.Fatal(err)
			}
			result, err := solver.Solve(t.Context(), script, solver.Options{Algorithm: script.Algorithm(), MaxNodes: 1000})
			if err != nil && !errors.Is(err, solver.ErrLimit) || script.Description() == "" || i == 1 && script.Engine() != "compiled" && script.Engine() != "native" {
				t.Errorf("%s on %s: %v", file, script.Engine(), err)
			}
			outcomes[i] = fmt.Sprint(result.Path, result.Moves, result.Stats.Expanded, result.Stats.Generated)
		}
		if outcomes[0] != outcomes[1] || outcomes[1] != outcomes[2] {
			t.Errorf("%s differs, interpreted, compiled and as Lua 5.4:\n%s", file, strings.Join(outcomes[:], "\n"))
		}
	}
}

func TestEveryPuzzlePassesItsCheck(t *testing.T) {
	for _, c := range []struct {
		name string
		params
	}{
		{"sg", nil}, {"romania", nil}, {"maze", nil}, {"eight", params{"heuristic": "misplaced"}}, {"tiles", nil},
		{"tiles", params{"board": "3 1 0 2 5 4", "width": 2, "goal": "1 0 3 2 5 4"}}, {"sokoban", params{"level": 2}},
		{"sokoban", params{"metric": "moves"}}, {"rushhour", nil}, {"hanoi", params{"discs": 6}}, {"pancake", nil},
		{"cube2", params{"scramble": "L D"}}, {"klotski", params{"metric": "steps"}}, {"jugs", nil},
		{"missionaries", params{"missionaries": 6, "cannibals": 5, "boat": 3}}, {"bridge", params{"times": "1 3 3 8 9 12", "capacity": 3}},
	} {
		report, _ := solver.Check(t.Context(), mustLoad(t, c.name, c.params), solver.Options{MaxNodes: 3000})
		if len(report.Findings) > 0 || report.States < 8 {
			t.Errorf("%s %v: %+v", c.name, c.params, report)
		}
	}
}

// The costs are published ones, or small enough to find by hand.
func TestKnownCosts(t *testing.T) {
	for _, c := range []struct {
		name string
		params
		want int
	}{
		{"sg", nil, 13}, {"romania", nil, 418}, {"reopen", nil, 5},
		{"eight", params{"board": "867254301"}, 31}, {"eight", params{"board": "6 4 7  8 5 0  3 2 1"}, 31},
		{"eight", params{"board": "1,2,3/4,5,6/7,8,0"}, 0},
		{"tiles", params{"board": "867254301"}, 31}, {"tiles", params{"board": "4 5 0 1 2 3", "width": 3}, 21},
		{"tiles", params{"board": "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0"}, impossible},
		{"tiles", params{"board": "2 1 0", "width": 3}, impossible},
		{"klotski", nil, 81}, {"klotski", params{"metric": "steps"}, 116},
		{"missionaries", nil, 11}, {"missionaries", params{"missionaries": 4, "cannibals": 4}, impossible},
		{"bridge", nil, 17}, {"bridge", params{"times": "1 2 5 8"}, 15},
		{"jugs", nil, 7}, {"jugs", params{"goal": "4 2 2"}, impossible},
		{"hanoi", params{"discs": 9}, 511}, {"hanoi", params{"pegs": 2, "discs": 2}, impossible},
		{"pancake", params{"stack": "1 3 2"}, 3},
		{"cube2", params{"scramble": ""}, 0}, {"cube2", params{"scramble": "R L'"}, 0}, {"cube2", params{"scramble": "D2 U B"}, 2}, {"cube2", params{"scramble": "L D B L2"}, 4},
		{"cube2", params{"scramble": strings.Repeat("R U R' U' ", 6)}, 0}, {"cube2", params{"scramble": "RU2F’"}, 3},
	} {
		if !testing.Short() || c.name != "klotski" {
			wantCost(t, c.name, c.params, c.want)
		}
	}
	for i, moves := range []int{1, 3, 5, 9, 13, 17, 25} { // OEIS A007664
		wantCost(t, "hanoi", params{"pegs": 4, "discs": i + 1}, moves)
	}
}

func TestHanoiWithItsPatternDatabases(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a table of a million states")
	}
	if result := wantCost(t, "hanoi", params{"pegs": 4, "discs": 10}, 49); result.Stats.Expanded != 49 {
		t.Errorf("%d expansions, with an exact heuristic", result.Stats.Expanded)
	}
}

func explore(t *testing.T, name string, p params, o solver.Options) solver.Census[any] {
	t.Helper()
	census, err := solver.Explore(t.Context(), mustLoad(t, name, p), o)
	if err != nil && o.MaxCost == 0 {
		t.Fatal(err)
	}
	return census
}

func TestKnownCensuses(t *testing.T) {
	if testing.Short() {
		t.Skip("whole spaces are slow under the race detector")
	}
	eight := explore(t, "eight", params{"board": "123456780"}, solver.Options{})
	if !slices.Equal(eight.Depths, []int64{ // OEIS A089473
		1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878, 16993,
		17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
	}) || eight.HardestCost != 31 || eight.HardestCount != 2 {
		t.Errorf("eight: %+v", eight)
	}
	if cube := explore(t, "cube2", params{"scramble": ""}, solver.Options{MaxCost: 6}); !slices.Equal(cube.Depths, []int64{1, 9, 54, 321, 1847, 9992, 50136}) {
		t.Errorf("cube2: %v", cube.Depths) // OEIS A079761
	}
	for name, want := range map[string]int64{"klotski": 25955, "jugs": 16} {
		if got := explore(t, name, nil, solver.Options{}).States; got != want {
			t.Errorf("%s has %d states; want %d", name, got, want)
		}
	}
	if got := explore(t, "missionaries", nil, solver.Options{}).Solutions; got.Int64() != 4 {
		t.Errorf("missionaries has %v optimal solutions", got)
	}
	if got := explore(t, "pancake", nil, solver.Options{}).HardestCost; got != 8 { // OEIS A058986
		t.Errorf("the worst stack of seven takes %v flips", got)
	}
}

func TestBadParameters(t *testing.T) {
	for _, c := range [][4]string{
		{"eight", "board", "12345678", "8 squares"}, {"eight", "heuristic", "euclid", "manhattan, misplaced or none"},
		{"tiles", "board", "1 2 3 0 4", "no square board"}, {"tiles", "board", "1 1 2 0", "1 twice"}, {"tiles", "goal", "1 2 3 0", "goal has 4 squares"},
		{"tiles", "width", "3", "no rows of 3"}, {"tiles", "board", "-1 2 3 0", "whole numbers"}, {"hanoi", "discs", "2.5", "whole number"}, {"pancake", "stack", "1 2 2", "2 twice"},
		{"cube2", "scramble", "R Q", "'Q'"}, {"cube2", "scramble", "R4", "'R4'"}, {"klotski", "board", "GG/G.", "not whole"},
		{"jugs", "start", "9 0 0", "9 in a jug of 8"}, {"missionaries", "boat", "0", "a seat"}, {"bridge", "times", "fast", "minutes"},
		{"rushhour", "board", "AAo", "3 squares"}, {"rushhour", "board", "oooooAA" + strings.Repeat("o", 29), "straight line"},
		{"sokoban", "level", "3", "from 1 to 2"}, {"sokoban", "metric", "time", "pushes or moves"},
		{"sokoban", "levels", "####\n#@$.\n####", "line 2: the walls have a gap"}, {"sokoban", "levels", "#####\n#@$$.#\n#####", "2 boxes, but goals for only 1"},
		{"sokoban", "levels", "#####\n#@$.#\n# x #\n#####", "line 3: 'x'"}, {"sokoban", "levels", "#####\n# $.#\n#####", "no player"},
		{"sokoban", "levels", "999999999#|#@$.#", "too long"},
	} {
		wantError(t, c[0], params{c[1]: c[2]}, c[3])
	}
}
