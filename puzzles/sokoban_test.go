package puzzles_test

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/puzzles"
	"github.com/sextant/sextant/solver"
)

// wantLURD solves a level, and plays the string that is printed on its picture.
func wantLURD(t *testing.T, p params, want int) {
	t.Helper()
	result, model := wantCost(t, "sokoban", p, want), mustLoad(t, "sokoban", p).Model()
	var path []core.State
	var names []string
	for _, plain := range result.Path {
		state, _ := model.In(plain)
		path = append(path, state)
	}
	for _, move := range result.Moves {
		names = append(names, move.Name)
	}
	env := &limit.Env{Interrupted: t.Context().Err, Memory: &limit.Budget{Limit: limit.DefaultMemory}}
	picture, err := model.View.Show(env, model.Starts[0])
	lurd, unspelt := model.View.Summary(env, path, names)
	if err := errors.Join(err, unspelt); err != nil {
		t.Fatal(err)
	}
	pushes, ok := play(picture, lurd)
	if cost := map[any]int{"moves": len(lurd), "pushes": pushes}[p["metric"]]; !ok || cost != want {
		t.Errorf("%s does not solve this in %d %s:\n%s", lurd, want, p["metric"], picture)
	}
}

func play(picture, lurd string) (pushes int, solved bool) {
	var player complex128
	squares, boxes := map[complex128]rune{}, map[complex128]bool{}
	for y, row := range strings.Split(picture, "\n") {
		for x, char := range row {
			at := complex(float64(x), float64(y))
			if squares[at], boxes[at] = char, char == '$' || char == '*'; char == '@' || char == '+' {
				player = at
			}
		}
	}
	for _, letter := range lurd {
		step := map[rune]complex128{'l': -1, 'r': 1, 'u': -1i, 'd': 1i}[unicode.ToLower(letter)]
		if player += step; squares[player] == '#' || boxes[player] != unicode.IsUpper(letter) {
			return 0, false
		}
		if boxes[player] {
			if squares[player+step] == '#' || boxes[player+step] {
				return 0, false
			}
			boxes[player], boxes[player+step], pushes = false, true, pushes+1
		}
	}
	for at, box := range boxes {
		if box && !strings.ContainsRune(".*+", squares[at]) {
			return 0, false
		}
	}
	return pushes, true
}

// The whole set is the benchmark "microban".
func TestMicroban(t *testing.T) {
	t.Parallel()
	levels, answers := data(t, "sokoban/Microban.txt"), rows(t, "sokoban/microban_answers.csv")[1:]
	for _, row := range answers[:min(len(answers), 60)] {
		wantLURD(t, params{"levels": levels, "level": row[0], "metric": "pushes"}, whole(t, row[1]))
		wantLURD(t, params{"levels": levels, "level": row[0], "metric": "moves"}, whole(t, row[2]))
	}
}

func TestRunLengthEncoding(t *testing.T) {
	levels := data(t, "sokoban/rle_samples.txt")
	// The data's notes give 19 and 6 for the last, but its boxes are at least 7 pushes
	// from the goals. A search of single steps with no pruning gives these.
	for i, want := range [][2]int{{16, 7}, {16, 7}, {23, 7}, {25, 9}} {
		wantLURD(t, params{"levels": levels, "level": i + 1, "metric": "moves"}, want[0])
		wantLURD(t, params{"levels": levels, "level": i + 1, "metric": "pushes"}, want[1])
	}
}

const collection = `My levels
=========
# A comment that begins like a wall
##########

Level #1
#####
#@$.#
#####
Title: One, or #1
Author: A. Person
Comment:
#####
#@$.#  is how it looks
Comment-End:
Solution
R

#2
--######
--#@$-.#
__######
; 3
2(3#)#|#@$2-.#|7#|
4
########   ; the long one
#@$   .#
########
-----
9#|#@$4-.#|9#
10#|#pb5-.#|10#

Comment:
never closed

##########
# The end #
##########

###########
#@$` + "\u00a0" + `     .#
###########
Comment:
closed
Comment-End:
`

func TestCollections(t *testing.T) {
	for _, text := range []string{collection, strings.ReplaceAll(collection, "\n", "\r\n"), strings.TrimSpace(collection), "Уровни 関\n\n" + collection} {
		for level := 1; level <= 7; level++ {
			wantLURD(t, params{"levels": text, "level": level, "metric": "pushes"}, level)
		}
		wantError(t, "sokoban", params{"levels": text, "level": 8}, "from 1 to 7")
	}
	for _, row := range []string{"#a$.#", "#@$.#  1"} {
		text := "#####\n" + row + "\n#####\n\n" + collection
		wantError(t, "sokoban", params{"levels": text}, "line 2")
		wantCost(t, "sokoban", params{"levels": text, "level": 3}, 2)
	}
}

// Any text is either refused in the script's own words, or can be searched.
func FuzzLevels(f *testing.F) {
	f.Add("sokoban", collection)
	f.Add("rushhour", "ooooooooooooAAoooBoooooBooooooxooooo")
	f.Add("klotski", "VGG/VGG/HH./S..")
	f.Add("tiles", "1 2 0 3")
	f.Add("cube2", "R U2 L'")
	f.Fuzz(func(t *testing.T, name, text string) {
		param := map[string]string{"sokoban": "levels", "rushhour": "board", "klotski": "board", "tiles": "board", "cube2": "scramble"}[name]
		if param == "" {
			name, param = "sokoban", "levels"
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		script, err := lua.LoadFS(ctx, puzzles.FS(), name+".lua", lua.Options{Params: params{param: text}})
		if err == nil {
			_, err = solver.Solve(ctx, script, solver.Options{MaxNodes: 100})
		}
		if fault, ok := errors.AsType[*lua.Error](err); ok && fault.Line > 0 {
			t.Error(err)
		}
	})
}

func TestSpareGoals(t *testing.T) {
	wantLURD(t, params{"levels": "#######\n#@$ ..#\n#######", "metric": "pushes"}, 2)
	wantLURD(t, params{"levels": "########\n#.  $@.#\n########", "metric": "moves"}, 3)
	wantLURD(t, params{"levels": "#######\n#     #\n# $$@ #\n#...  #\n#######", "metric": "pushes"}, 2)
	wantLURD(t, params{"levels": "#######\n#Pb .B#\n# b   #\n#     #\n#######", "metric": "pushes"}, 4)
	wantError(t, "sokoban", params{"levels": "#####\n#@ .#\n#####"}, "no box")
}

func TestAFaultyLevelKeepsItsNumber(t *testing.T) {
	const next = "######\n#@$ .#\n######\n"
	for faulty, want := range map[string]string{
		"#####\n#Pb #\n#   #\n#####":                 "level 1 has no goal",
		"######\n#PB .#\n######":                     "spare goals if P",
		"#####\n#pb #\n#   #\n#####":                 "level 1 has no goal",
		"#####\n#   #\n#####":                        "level 1 has no player",
		"#####\n#MOX#\n#####":                        "line 2: 'M'",
		"#######\n# @ab$.#\n#######":                 "line 2: 'a'",
		"#####\nx@$.#\n#####":                        "line 2: 'x'",
		"#####\n#@$.x\n#####":                        "line 2: 'x'",
		"XXXXX\nX@$.X\nXXXXX":                        "'X'",
		"█████\n█@  █\n█ $.█\n█████":                 "'█'",
		"######\n# abc#\n######":                     "line 2: 'a'",
		"WWWWW\nWPBGW\nWWWWW":                        "line 1: 'W'",
		"11111\n12341\n11111":                        "line 1",
		"#######\n#pogo #\n#######":                  "line 2: 'o'",
		"###########\n# P BB GG #\n###########":      "line 2",
		"#####\n#\t@$.#\n#####":                      "line 2: a tab",
		"; one\n5#|#@$.#|#@--#|5#":                   "line 2: the level has a second player",
		"99999(99999#)|#@$.#":                        "too long",
		"#####\n#   #\n#@$.#  // easy\n#   #\n#####": "line 3: '/' is not one of # @ + $ * . - _ or a space; put ; before a note",
		"#####\n#@$.# <- start here\n#####":          "line 2: '<'",
		"#####\n#@$.#  # easy one\n#####":            "line 2: 'e'",
		"##### top\n#@$.# middle\n##### bottom":      "line 2: 'm'",
		"5#|#@$.#|5# easy":                           "line 1: 'e'",
		"*****\n*@$.*\n*****":                        "the walls have a gap",
		"*****\n* $.*\n*@  *\n*****":                 "the walls have a gap",
		"-----\n|@$.|\n-----":                        "the walls have a gap",
		"%%%%%\n%PBG%\n%%%%%":                        "line 1: '%'",
		"#####\n#@$.#\n#   \n#####":                  "line 2: the walls have a gap",
	} {
		text := faulty + "\n\n" + next
		wantError(t, "sokoban", params{"levels": text}, want)
		wantCost(t, "sokoban", params{"levels": text, "level": 2}, 2)
	}
	wantError(t, "sokoban", params{"levels": "#####\n#@$.#\n#####\n######\n# $ .#\n######\n#####\n#@$.#\n#####", "level": 2}, "level 2 has no player")
	joined := "#####\n#@$.#\n#####\n" + next + "\n" + collection
	for level, want := range []int{1, 2, 1} {
		wantCost(t, "sokoban", params{"levels": joined, "level": level + 1}, want)
	}
}

func TestBannersAreNotLevels(t *testing.T) {
	const levels = "#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n"
	boxed := func(wall, text string) string {
		rule := strings.Repeat(wall, 12) + "\n"
		return rule + wall + strings.ReplaceAll(text, "\n", wall+"\n"+wall) + wall + "\n" + rule + "\n"
	}
	banners := []string{"# WALL  @ PLAYER  $ BOX  . GOAL\n", "# WALL  @ PLAYER  $ BOX  . GOAL\n\n", "# @2019\n", "# @2019\n\n", "### PB ###\n\n", boxed("*", "   ")}
	for _, text := range []string{
		" No. 1 ", " Уровни ", " 倉庫番 ", " 入門 ", "  1-50  ", "  #1  ", " v1.0 ", " II ", " ★★★ ", "LEVELS",
		" @2019 ", " me@example.org ", " Pack | easy ", " My levels \n . . . ",
	} {
		banners = append(banners, boxed("#", text), boxed("*", text), boxed("█", text))
	}
	for _, banner := range banners {
		p := params{"levels": banner + levels + "\n" + banner + levels, "level": 4}
		wantCost(t, "sokoban", p, 2)
		wantWarning(t, "sokoban", p, "")
	}
	for doubtful, counts := range map[string]bool{
		boxed("#", " A C E "): true, boxed("#", "   "): true, boxed("#", " *** "): true, "@ $ . #\n\n": true,
		boxed("#", " @ $ . here "): false, boxed("#", " 2 3 \n 4 "): false, "#####\nstart -> #@$.#\n#####\n\n": false,
	} {
		p, want := params{"levels": doubtful + levels, "level": 2}, "so level= does not count it"
		if counts {
			p["level"], want = 3, "counts as level 1; if it is one, pass level=4"
		}
		wantCost(t, "sokoban", p, 2)
		wantWarning(t, "sokoban", p, want)
		wantWarning(t, "sokoban", params{"levels": levels + "\n" + doubtful, "level": 2}, "")
	}
}

const slc = `<?xml version="1.0" encoding="ISO-8859-1"?>
<SokobanLevels xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <Title>Mine</Title>
  <Description>#####
#@$.#
#####</Description>
  <LevelCollection Copyright="Ren` + "\xe9" + `">
    <Level Id="Bed &amp; board" Width="7" Height="4">
      <L>  ####</L>
      <L>###  #</L>
      <L>#@$ .#</L>
      <L>######</L>
    </Level>
    <Level Id="Empty"/>
    <Level Id="Open"><L>#####</L>
      <L>#@$. </L><L>#####</L></Level>
    <Level Id="Last"><L>#####</L><L>#@$.#</L><L>#####</L></Level>
  </LevelCollection>
</SokobanLevels>`

func TestSLC(t *testing.T) {
	wantLURD(t, params{"levels": slc, "metric": "pushes"}, 2)
	wantError(t, "sokoban", params{"levels": slc, "level": 2}, "line 14: level 2 has no player")
	wantError(t, "sokoban", params{"levels": slc, "level": 3}, "line 16: the walls have a gap")
	wantCost(t, "sokoban", params{"levels": slc, "level": 4}, 1)
	wantError(t, "sokoban", params{"levels": slc[:len(slc)-30]}, "XML is malformed")
	wantError(t, "sokoban", params{"levels": "<html><p>no</p></html>"}, "not a .slc collection")
	wantError(t, "sokoban", params{"levels": "<?xml version='1.0'?>" + strings.Repeat("<a>", 1e5)}, "nested")
}

func TestLevelsAreListedAndLoadedSingly(t *testing.T) {
	const board = "#####\n#@$.#\n#####\n"
	source, _ := fs.ReadFile(puzzles.FS(), "sokoban.lua")
	list := func(text string) []lua.Level {
		levels, err := lua.Levels(t.Context(), "sokoban.lua", string(source), lua.Options{Params: params{"levels": text}})
		if err != nil {
			t.Fatal(err)
		}
		return levels
	}
	for text, want := range map[string]string{
		slc: "Bed & board|Empty|Open|Last",
		"; Mine\n; Author: me\n\n; 1\n\n" + board + "\n; 2\n\n" + board:                 "1|2",
		"Title: Mine\n\n" + board + "Title: A\nAuthor: me\n\n" + board + "\nTitle: B\n": "A|B",
		"Title: A\n\n" + board + "\nTitle: B\n\n" + board + "\nTitle: C\n\n" + board:    "A|B|C",
		"Title: Mine\n\nTitle: A\nAuthor: me\n\n" + board + "\nTitle: B\n\n" + board:    "A|B",
		"Title: Mine\n\n" + board + "\nTitle: A\n\n" + board + "\nTitle: #2\n":          "A|#2",
		"Title: Mine\n\n" + board + "Title: A\n\n" + board:                              "A|",
		"Title: A\n" + board + "\nTitle: B\n" + board:                                   "A|B",
		"A\n" + board + "Solution\nR\n\n" + board + "C\n" + board + "\n'D'\n" + board:   "A||C|'D'",
	} {
		var titles []string
		for _, level := range list(text) {
			titles = append(titles, level.Title)
		}
		if got := strings.Join(titles, "|"); got != want {
			t.Errorf("titles %q; want %q, in\n%s", got, want, text)
		}
	}
	// generate alters a level's text, so that must be a plain board.
	level := list("6#|#pb-.#|6#")[0]
	if level.Text != "######\n#@$ .#\n######" {
		t.Errorf("the text is %q", level.Text)
	}
	level.Text = "######\n#@ $.#\n######"
	script, err := lua.LoadFS(t.Context(), puzzles.FS(), "sokoban.lua", lua.Options{Level: &level})
	if err != nil {
		t.Fatal(err)
	}
	if result, err := solver.Solve(t.Context(), script, solver.Options{}); err != nil || result.Cost != 1 {
		t.Errorf("cost %v, %v; want 1", result.Cost, err)
	}
}
