package puzzles_test

import (
	"fmt"
	"strings"
	"testing"
)

// wantWarning checks for one warning with these words, or for "" that there is none.
func wantWarning(t *testing.T, name string, p params, want string) {
	t.Helper()
	view := mustLoad(t, name, p).Model().View
	got := append(view.Warnings(), view.UnsolvableWarnings()...)
	if len(got) != min(len(want), 1) || !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("%s %v: warnings %q; want %q", name, p, got, want)
	}
}

const (
	twoCars = "oooooo oooooo AAoooB oooooB oooooo oooooo"
	cardX   = "AAoooooooooBXXoooBoooooooooooooooooo"
	tall    = "1 2\n3 4\n5 6\n7 8\n9 10\n11 12\n0 14\n13 15\n"
)

// The costs are small enough to find by hand.
func TestBoardsAsPeopleWriteThem(t *testing.T) {
	board := func(text string) params { return params{"board": text} }
	scramble := func(text string) params { return params{"scramble": text} }
	for _, c := range []struct {
		name string
		params
		want    int
		warning string
	}{
		{"rushhour", board(cardX), 2, ""},
		{"rushhour", params{"board": cardX, "car": "a"}, 1, ""},
		{"rushhour", board("...... ...... XX..A. ....A. ...... ......"), 2, ""},
		{"rushhour", board(strings.ReplaceAll(cardX, "X", "R")), 1, "car=LETTER"},
		{"rushhour", params{"board": strings.ReplaceAll(cardX, "X", "R"), "car": "R"}, 2, ""},
		{"rushhour", board("XXoooo oooooo AAoooB oooooB oooooo oooooo"), 2, ""},
		{"rushhour", board("oooooo oooooo XXAAoo oooooo oooooo oooooo"), 1, "car=X"},
		{"rushhour", board("02 " + strings.ReplaceAll(twoCars, " ", "") + " 23\n"), 2, ""},
		{"rushhour", board("2," + strings.ReplaceAll(twoCars, " ", "")), 2, ""},
		{"rushhour", board(strings.NewReplacer(" ", "\r\n", "o", "_,", "A", "A,", "B", "B,").Replace(twoCars)), 2, ""},
		{"rushhour", board(`["` + strings.ReplaceAll(twoCars, " ", `", "`) + `"]`), 2, ""},
		{"rushhour", board("oooooo/oooooo/AAo\nooB/oooooB/oooooo/oooooo"), 2, ""},

		{"ice", params{"levels": "#@ E#"}, impossible, "row 1 has a space"},
		{"ice", params{"levels": " ### ###\n##@###.#\n#.....E#\n########"}, 2, ""},
		{"water", params{"levels": "ab ba -\ncd dc -"}, 6, "an empty line between levels"},
		{"water", params{"levels": "ab ba\n- -"}, 3, ""},
		{"water", params{"levels": "ab\nba\n-"}, 3, ""},

		{"tiles", board(tall), 2, ""},
		{"tiles", board(strings.ReplaceAll(tall, "\n", " / ")), 2, ""},
		{"tiles", params{"board": strings.ReplaceAll(tall, "\n", "  "), "width": 2}, 2, ""},
		{"tiles", board("[[1,2,3,4],[5,6,7,8],\n [9,10,11,0],[13,14,15,12]]"), 1, ""},
		{"tiles", board("[[1,2,3,4],[5,6,\r\n7,8],[9,10,11,0],[13,14,15,12]]"), 1, ""},
		{"tiles", board("1 2 3 4 / 5 6 7 8 /\n9 10 11 0 / 13 14 15 12"), 1, ""},
		{"tiles", board("1 2 3 4 | 5 6 7 8\n9 10 11 0 | 13 14 15 12"), 1, ""},
		{"tiles", board("1 2 3 4, 5 6 7 8,\n9 10 11 0, 13 14 15 12"), 1, ""},
		{"tiles", board("1 2 3 4  5 6 7 8\n9 10 11 0  13 14 15 12"), 1, ""},
		{"tiles", board("1 2 3 / 4 5 6\n7 8 0 / 10 11 9"), 1, ""},
		{"tiles", board("1 2 3 4 5 6 7 8  9 10 11 0 13 14 15 12"), 1, "read as 4 wide; pass width=8"},
		{"tiles", board("1,2,3,4,5,6,7,8, 9,10,11,0,13,14,15,12"), 1, "read as 4 wide; pass width=8"},
		{"tiles", board("1 2 3 4 5 6 7 0\n9 10 11 12 13 14 15 8"), 1, "read as 8 wide; pass width=4"},
		{"tiles", board("[1,2,3,4,5,6,7,0,\n9,10,11,12,13,14,15,8]"), 1, "read as 8 wide; pass width=4"},
		{"tiles", board("1 2 3 4 5 6 7 0 / 9 10 11 12 13 14 15 8"), 1, ""},
		{"tiles", board("[[1, 2, 0], [4, 5, 3]]"), 1, ""},
		{"tiles", board("1;2;0\n4;5;3"), 1, ""},
		{"tiles", board("| 1 | 2 | _ |\n| 4 | 5 | 3 |"), 1, ""},
		{"tiles", board("1 2 x, 4 5 3"), 1, ""},
		{"tiles", board("1.0,2.0,0.0\n4.0,5.0,3.0"), 1, ""},
		{"tiles", board("120 453"), 1, ""},
		{"tiles", board("12./453"), 1, ""},
		{"tiles", board("01 02\n00 03"), 1, ""},
		{"tiles", board("1\n2\n0\n3\n"), 1, ""},
		{"tiles", board("3\n 1  2  3\n 4  5  6\n 0  7  8\n"), 2, ""},
		{"tiles", board("1 2 3 4\n5 6 0 7 8"), 2, "width=N"},
		{"tiles", params{"board": "1 2 3 4 5 6 7 8\n9 10 11 0 13 14 15 12", "width": 4}, 1, ""},
		{"tiles", params{"board": "1 2 0 4 5 3", "goal": "1 2 3/4 5 0"}, 1, ""},
		{"tiles", board("7 1 2 0 3 4 5 6 7 8 9 10 11 12 13 14 15 2"), 2, ""},
		{"tiles", board("1 2 0 3 4 5 6 7 8 9 10 11 12 13 14 15"), impossible, `goal="0 1 2`},
		{"tiles", board("1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0"), impossible, ""},
		{"eight", board("1 2 3\n4 5 6\n7 . 8"), 1, ""},
		{"tiles", board("1,2,3\n4,,5\n7,8,6\n"), 2, ""},
		{"tiles", board("1\t2\t\r\n4\t5\t3\r\n"), 1, ""},
		{"tiles", board("1;2\n;3"), 1, ""},
		{"eight", board("123456x78"), 2, ""},

		{"pancake", params{"stack": "312"}, 2, ""},
		{"pancake", params{"stack": "[2, 0, 1]"}, 2, ""},
		{"pancake", params{"stack": "30 10 20"}, 2, ""},
		{"pancake", params{"stack": "7"}, 0, "one pancake"},
		{"bridge", params{"times": "[1, 2, 5, 10]"}, 17, ""},
		{"bridge", params{"times": "1,2,5,10"}, 17, ""},
		{"bridge", params{"times": "1258"}, 1258, "one walker"},
		{"bridge", params{"times": "1,2 5,10"}, 17, "with a point"},
		{"jugs", params{"sizes": "853", "start": "800", "goal": "(4, 4, 0)"}, 7, ""},
		{"jugs", params{"sizes": "3 5", "start": "0 0", "goal": "0 4"}, impossible, "tap=true"},
		{"jugs", params{"sizes": "3 5", "start": "0 0", "goal": "0 4", "tap": true}, 7, ""},
		{"jugs", params{"sizes": "2 6", "start": "0 0", "goal": "0 5", "tap": true}, impossible, ""},

		{"cube2", scramble("x R u"), 1, ""},
		{"cube2", scramble("R y F'"), 0, ""}, // y brings the right face to the front
		{"cube2", scramble("F x U'"), 0, ""},
		{"cube2", scramble("U z R'"), 0, ""},
		{"cube2", scramble("R Uw F' F r U' U b' Ri"), 0, ""},
		{"cube2", scramble("R d' F′ U l2 D’"), 0, ""},
		{"cube2", scramble("(R U R' U')6 // six times is nothing\n(F)"), 1, ""},
		{"cube2", scramble("((R)2 U)1"), 2, ""},
		{"cube2", scramble("(R U)x2"), 2, "(R U)2"},
		{"cube2", scramble("12. R1 R3 U² U2 Y RW F"), 1, ""},
		{"cube2", scramble("(R U R' U')x6"), 0, ""},
		{"cube2", scramble("r u"), 0, "capitals"},

		{"klotski", board("VGGV VGGV\nS..S"), 1, ""},
		{"klotski", board("vggv/vggv/s..s"), 1, ""},
		{"klotski", params{"board": "V G G V\r\nV G G V\r\nS _ _ S\r\n", "metric": "Steps"}, 1, ""},
		{"klotski", board("ABBC/.BB./D.E./D..."), 2, ""},
		{"klotski", board(".GG..GG............."), 1, ""},
		{"klotski", board("GG./GG./..."), 1, "odd"},
		{"klotski", board("ABBC/ABBC/DXXE"), impossible, "no empty square"},
	} {
		wantCost(t, c.name, c.params, c.want)
		wantWarning(t, c.name, c.params, c.warning)
	}
}

func TestBoardsThatCannotBeRead(t *testing.T) {
	for _, c := range [][4]string{
		{"rushhour", "board", "AAoooooooo/oooooooo/ooooooooo/ooooooooo", "a row of 10"},
		{"rushhour", "board", "oooooo\nooooo\noAAoooo\noooooo\noooooo\noooooo", "a row of 5"},
		{"rushhour", "board", strings.Repeat("02 "+cardX+" 23\n", 2), "several rows"},
		{"rushhour", "board", strings.ReplaceAll(twoCars, "A", "R"), "car=R"},
		{"rushhour", "car", "C", "along a row"},
		{"tiles", "goal", "1 2 3 4 5 6 7 8/9 10 11 12 13 14 15 0", "goal has rows of 8"},
		{"tiles", "board", "1 2 3 5", "0 being the blank"},
		{"tiles", "board", "1 2 3\n4   5\n7 8 6", "has no blank; write 0 or _"},
		{"water", "levels", "ab ba -\nabc cab bca -", "an empty line between levels"},
		{"tiles", "board", "Puzzle 7\n1 2\n3 0", "has 'Puzzle'"},
		{"tiles", "board", "1 2 3 -1", "whole numbers"},
		{"eight", "board", "1-2-3-4-5-6-7-_-8", "0 for the blank"},
		{"eight", "board", "123.456.7_8", "0 for the blank"},
		{"pancake", "stack", "1021", "spaces between"},
		{"pancake", "stack", "10", "spaces between"},
		{"bridge", "times", "1.2.5.10", "must list"},
		{"cube2", "scramble", "R M", "no middle layer"},
		{"cube2", "scramble", "(R U)'", "write its moves out"},
		{"cube2", "scramble", "(R U", "'('"},
		{"cube2", "scramble", "[R, U]", "'['"},
		{"cube2", "scramble", "((R)999)999", "too often"},
		{"klotski", "board", "VGGV/VGGV/VHHV/VSXV/S..S", "each must be one block"},
		{"klotski", "board", "VGGV\nVGGV\nS  S", "write . for an empty square"},
		{"klotski", "board", "ABBC/ABBC/D00E", "no empty square"},
	} {
		wantError(t, c[0], params{c[1]: c[2]}, c[3])
	}
}
