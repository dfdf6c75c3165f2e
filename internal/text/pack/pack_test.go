package pack_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/text/pack"
)

func read(t *testing.T, text string) (titlesAndTexts []string) {
	t.Helper()
	levels, err := pack.Read(text)
	if err != nil {
		t.Fatal(err)
	}
	for i, l := range levels {
		if l.Number != i+1 {
			t.Errorf("level %d has the number %d", i+1, l.Number)
		}
		titlesAndTexts = append(titlesAndTexts, l.Title, l.Text)
	}
	return titlesAndTexts
}

func TestPacksAsPeopleSaveThem(t *testing.T) {
	const clean = "; One\n ##\n#@#\n\n; Two\n#é#\n"
	for name, text := range map[string]string{
		"clean":              clean,
		"CRLF":               strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark":    "\ufeff" + clean,
		"joined with cat":    "\ufeff" + strings.Replace(clean, "; Two", "\ufeff; Two", 1),
		"trailing spaces":    strings.ReplaceAll(clean, "\n", " \t\u00a0\n"),
		"many blank lines":   "\n\n" + strings.ReplaceAll(clean, "\n\n", "\n\n \n\n") + "\n\n",
		"no last line break": strings.TrimSpace(clean),
		"a heading":          "; My pack\n; by me\n\n" + clean + "\n; the end\n",
		"notes":              strings.ReplaceAll(clean, "; One\n", ";;One\n  ; a note\n"),
		"a banner":           strings.ReplaceAll(clean, "; One\n", "; =====\n; One\n;- - -\n"),
		"titles apart":       "; One\n\n ##\n#@#\n\n; Two\n\n#é#\n",
		"titles below":       " ##\n#@#\n; One\n\n#é#\n; Two\n",
	} {
		if got, want := read(t, text), []string{"One", " ##\n#@#", "Two", "#é#"}; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %q, want %q", name, got, want)
		}
	}
	if got, want := read(t, "a\n\nb\nc"), []string{"", "a", "", "b\nc"}; !reflect.DeepEqual(got, want) {
		t.Errorf("without titles: %q, want %q", got, want)
	}
	if _, err := pack.Read("a\n\n; caf\xe9\nb"); err == nil || !strings.Contains(err.Error(), "line 3") {
		t.Errorf("Latin-1 gave %v", err)
	}
}

func TestWrittenPacksJoinAndReadBack(t *testing.T) {
	text := pack.Write(pack.Level{Title: "two\nlines", Text: "a\nb"}, pack.Level{Text: " c"}) + pack.Write(pack.Level{Title: "last", Text: "d"})
	if got, want := read(t, text), []string{"two lines", "a\nb", "", " c", "last", "d"}; !reflect.DeepEqual(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestChoose(t *testing.T) {
	levels, _ := pack.Read("a\n\nb\n\nc\n\nd\n\ne")
	for choice, want := range map[string]string{
		"all": "abcde", " ALL ": "abcde", "2": "b", "1,3": "ac", "2..": "bcde", "..2": "ab", "2..4": "bcd", "4, 1..2, 4": "dab", "3..3": "c",
		"0": "from 1 to 5, not 0", "2..9": "from 1 to 5, not 9", "99999999999999999999": "from 1 to 5", "4..2": "write level=2..4",
		"": "must be a number", "1,,2": "must be a number", "two": `not "two"`, "1-3": "a range such as 2..5", "1.5": "must be a number",
	} {
		chosen, err := pack.Choose(levels, choice)
		got := ""
		for _, l := range chosen {
			got += l.Text
		}
		if got != want && !strings.Contains(fmt.Sprint(err), want) || err != nil && !strings.Contains(want, " ") {
			t.Errorf("level=%s: %q, %v; want %q", choice, got, err, want)
		}
	}
}

func TestBorder(t *testing.T) {
	// The second picture has B for the border and i for the inside.
	for text, want := range map[string]string{
		"####\n#@.E\n####":               "BBBB\nBiiB\nBBBB",
		"....\n.@#.\n....":               "BBBB\nBiiB\nBBBB",
		"ab ba -":                        "BB BB B",
		"  ####\n###  #\n# $@ #\n######": "  BBBB\nBBBiiB\nBiiiiB\nBBBBBB",
		" ###\n#$ @#\n ###":              " BBB\nBiiiB\n BBB",
		"### ###\n# # # #\n# ### #\n#  é  #\n#######": "BBB BBB\nBiB BiB\nBiBBBiB\nBiiiiiB\nBBBBBBB",
	} {
		grid := pack.Level{Text: text}.Grid()
		border, inside := grid.Border()
		marked := grid.With(border, []rune(strings.Repeat("B", len(border)))).With(inside, []rune(strings.Repeat("i", len(inside))))
		if marked.Text() != want || grid.Text() != text {
			t.Errorf("%s\ngave\n%s\nwant\n%s", text, marked.Text(), want)
		}
	}
}
