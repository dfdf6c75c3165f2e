package lua_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

// sliding is the 2x3 puzzle, in which the move of a tile costs price(tile).
func sliding(price, patterns string) string {
	return `local p = sextant.params { board = { 4, 5, 0, 1, 2, 3 }, scale = 1 }
	local beside = { { 2, 4 }, { 1, 3, 5 }, { 2, 6 }, { 1, 5 }, { 2, 4, 6 }, { 3, 5 } }
	local function moves(s, emit)
		for blank = 1, 6 do
			for _, to in ipairs(s[blank] == 0 and beside[blank] or {}) do
				local tile = s[to]
				s[blank], s[to] = tile, 0
				emit(s, p.scale * (` + price + `))
				s[blank], s[to] = 0, tile
			end
		end
	end
	return { start = p.board, goal = { 1, 2, 3, 4, 5, 0 }, successors = moves, predecessors = moves,
		heuristic = sextant.patterns { ` + patterns + ` } }`
}

const halves = `groups = { { 1, 2 }, { 3, 4, 5 } }, keep = 0, additive = true`

const flips = `local function moves(word)
		local all = {}
		for n = 2, #word do all[n - 1] = word:sub(1, n):reverse() .. word:sub(n + 1) end
		return all
	end
	return { start = "cabcba", goal = "aabbcc", successors = moves, predecessors = moves, heuristic = sextant.patterns { %s } }`

func TestPatternsAreAdmissibleAndHelp(t *testing.T) {
	for _, source := range []string{
		sliding("1", halves),
		sliding("tile / 10", halves),
		sliding("1", `groups = { { 1, 2, 3 }, { 3, 4, 5 } }, keep = { 0 }`),
		sliding("1", `abstract = function(s) for i = 1, 6 do s[i] = math.min(s[i], 4) end return s end`),
		fmt.Sprintf(flips, `groups = { { "a" }, { "c" } }`),
		fmt.Sprintf(flips, `abstract = function(word) return (word:gsub("b", "a")) end`),
	} {
		script := load(t, source, lua.Options{})
		if report, err := solver.Check(t.Context(), script, solver.Options{}); err != nil || len(report.Findings) > 0 || !report.Complete {
			t.Errorf("%+v, %v from\n%s", report, err, source)
		}
		blind, err := solver.Solve(t.Context(), script, solver.Options{Algorithm: solver.Dijkstra})
		informed, _ := solve(t, source, lua.Options{})
		if err != nil || fmt.Sprintf("%.9f", informed.Cost) != fmt.Sprintf("%.9f", blind.Cost) || informed.Stats.Expanded >= blind.Stats.Expanded {
			t.Errorf("A* found %v in %d steps, and Dijkstra %v in %d, from\n%s", informed.Cost, informed.Stats.Expanded, blind.Cost, blind.Stats.Expanded, source)
		}
	}
}

func TestPatternsRefuse(t *testing.T) {
	for source, want := range map[string]string{
		sliding("tile", `groups = { { 1, 2 } }, keep = 0`):                                               "must treat the values outside a group alike",
		sliding("1", `groups = { { 1, 2 }, { 3, 4 } }, additive = true`):                                 "is missing",
		sliding("1", `groups = { { 0, 1 }, { 2, 0 } }, additive = true`):                                 "must not overlap",
		sliding("1", `groups = { { 1, 7 } }`):                                                            "7 is not in the goal",
		sliding("1", `groups = { 1, 2 }`):                                                                "each group must be a list",
		sliding("1", ``):                                                                                 "give either",
		sliding("1", `abstract = function(s) return { s[2], s[1], s[3], s[4], s[5], s[6] } end`):         "is missing",
		fmt.Sprintf(flips, `groups = { { "a" }, { "c" } }, additive = true`):                             "charged to both group 1 and group 2",
		strings.Replace(sliding("1", halves), "predecessors = moves,", "", 1):                            "needs 'predecessors'",
		strings.Replace(sliding("1", halves), "predecessors =", "key = table.concat, predecessors =", 1): "cannot have a 'key'",
		`local h = sextant.patterns { groups = { { 1 } } }; h({ 1 })`:                                    "only its callbacks",
		`local h = sextant.patterns { groups = { { 1 } } }
		 local function moves(s) h(s) end
		 return { start = { 2, 1 }, goal = { 1, 2 }, successors = moves, predecessors = moves }`: "so they cannot use it",
	} {
		wantError(t, source, lua.Options{}, want)
	}
}

// built solves a script and reports whether that built a table.
func built(t *testing.T, source string, o lua.Options, want float64) (did bool) {
	t.Helper()
	result, err := solver.Solve(t.Context(), load(t, source, o), solver.Options{Progress: func(p solver.Progress) { did = did || p.Task != "" }})
	if err != nil || result.Cost != want {
		t.Errorf("cost %v, %v; want %v", result.Cost, err, want)
	}
	return did
}

func TestPatternCache(t *testing.T) {
	dir, source := t.TempDir(), sliding("1", halves)
	shared := lua.NewCache(dir)
	for i, c := range []struct {
		source string
		cache  *lua.Cache // nil for a new one on the same folder
		params params
		cost   float64
		builds bool
	}{
		{source, shared, nil, 21, true},
		{source, shared, params{"board": "1 2 3 4 0 5"}, 1, false},
		{source, nil, params{"board": "1 2 3 0 4 5"}, 2, false},
		{"-- a comment\n" + strings.ReplaceAll(source, "blank", "gap"), nil, nil, 21, false},
		{source, shared, params{"scale": 2}, 42, true},
		{sliding("3", halves), nil, nil, 63, true},
		{strings.Replace(source, "{ 1, 2, 3, 4, 5, 0 }", "{ 4, 0, 5, 1, 2, 3 }", 1), nil, nil, 1, true},
		{source, lua.NewCache(""), nil, 21, true},
		{sliding("1", halves+", easy = 5"), lua.NewCache(""), params{"board": "1 2 3 4 0 5"}, 1, false},
		{sliding("1", halves+", easy = 5"), lua.NewCache(""), nil, 21, true},
	} {
		if c.cache == nil {
			c.cache = lua.NewCache(dir)
		}
		if got := built(t, c.source, lua.Options{Cache: c.cache, Params: c.params}, c.cost); got != c.builds {
			t.Errorf("case %d: built a table: %v", i, got)
		}
	}
}

func TestKeyTellsWhichTableIsRead(t *testing.T) {
	cache := lua.NewCache("")
	for i, read := range []string{"fast", "slow"} {
		price := "(function() for i, t in ipairs { fast, slow } do t.cost = i end return " + read + ".cost end)()"
		if !built(t, "local fast, slow = {}, {}\n"+sliding(price, halves), lua.Options{Cache: cache}, float64(21*(i+1))) {
			t.Errorf("no table was built for %s", read)
		}
	}
}

func TestTablesThatDependOnTheHostAreNotShared(t *testing.T) {
	cache := lua.NewCache(t.TempDir())
	for _, price := range []float64{2, 1} {
		host := map[string]lua.Function{"price": func(...any) (any, error) { return price, nil }}
		if !built(t, sliding("price()", halves), lua.Options{Cache: cache, Functions: host}, 21*price) {
			t.Errorf("no table was built for the price %v", price)
		}
	}
}

func TestDamagedCacheMeansARebuild(t *testing.T) {
	dir, source := t.TempDir(), sliding("1", `groups = { { 1, 2, 3 } }, keep = 0`)
	built(t, source, lua.Options{Cache: lua.NewCache(dir)}, 21)
	paths, _ := filepath.Glob(filepath.Join(dir, "patterns", "*"))
	if len(paths) != 1 {
		t.Fatalf("the cache holds %v", paths)
	}
	whole, err := os.ReadFile(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	flipped := []byte(string(whole))
	flipped[len(flipped)-100] ^= 1
	other := []byte(strings.Replace(string(whole[:len(whole)-sha256.Size]), "version ", "versionX", 1))
	sum := sha256.Sum256(other)
	for _, damaged := range [][]byte{nil, whole[:len(whole)/2], flipped, append(other, sum[:]...)} {
		if err := os.WriteFile(paths[0], damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if !built(t, source, lua.Options{Cache: lua.NewCache(dir)}, 21) || built(t, source, lua.Options{Cache: lua.NewCache(dir)}, 21) {
			t.Errorf("a file of %d bytes was not replaced once", len(damaged))
		}
	}
	// A file stands where the folder should be.
	built(t, source, lua.Options{Cache: lua.NewCache(paths[0])}, 21)
}

func TestPatternsAtThePrompt(t *testing.T) {
	script := load(t, sliding("1", `groups = { { 1, 2, 3, 4, 5 } }, keep = 0`), lua.Options{})
	for _, c := range [][2]string{{"puzzle.heuristic(puzzle.start)", "21"}, {"p.scale = 2", ""}, {"puzzle.heuristic(puzzle.start)", "42"}} {
		var text string
		var err error
		if script, text, err = script.Eval(t.Context(), c[0], nil); err != nil || text != c[1] {
			t.Fatalf("%s gives %q, %v; want %s", c[0], text, err, c[1])
		}
	}
}
