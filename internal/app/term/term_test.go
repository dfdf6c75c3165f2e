package term

import (
	"math"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func TestText(t *testing.T) {
	tenth := 0.1
	for _, c := range []struct{ got, want string }{
		{Line("a\x1b[2Jb\n\u009b\u202e\xff北"), `a\x1b[2Jb\n\u009b\u202e\xff北`},
		{Block("a\r\n\tb\rc\n\n"), "a\n\tb\\rc"},
		{Cut("北京上海", 5), "北京…"},
		{Pad("\x1b[31m北\x1b[0m", 4), "\x1b[31m北\x1b[0m  "},
		{Beside([]string{"a\nbb", "北\nc\nd", "eeee"}, 12), "a     北\nbb    c\n      d\n\neeee"},
		{Count(-181440), "-181,440"},
		{Count(999), "999"},
		{Plural(1, "move") + Plural(1021, "move"), "1 move1,021 moves"},
		{Cost(tenth + 0.7), "0.8"},
		{Cost(123456789012), "123456789012"},
		{Cost(math.Inf(1)), "inf"},
		{Bytes(1536 << 10), "1.5 MiB"},
		{Bytes(2 << 30), "2 GiB"},
		{Duration(1234 * time.Millisecond), "1.23 s"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestTableAlignsWideCharacters(t *testing.T) {
	table := Table{Align: "lr"}
	table.Row("北京", "1", "x")
	table.Row("Rome!", "200", "")
	if got, want := table.String(), "北京     1  x\nRome!  200\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestStatusMakesWay(t *testing.T) {
	var b strings.Builder
	screen := NewScreen(&b, &b)
	screen.Status("not a terminal")
	screen.Out.Terminal, screen.Err.Terminal = true, true
	screen.Status("busy")
	_, _ = screen.Out.Write([]byte("done\n"))
	screen.Status("")
	if got, want := b.String(), "\r\x1b[Kbusy\r\x1b[Kdone\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzLine(f *testing.F) {
	f.Add("a\x1b]0;title\a\xc2")
	f.Fuzz(func(t *testing.T, s string) {
		if got := Line(s); strings.ContainsFunc(got, IsControl) || !utf8.ValidString(got) {
			t.Errorf("Line(%q) = %q", s, got)
		}
	})
}
