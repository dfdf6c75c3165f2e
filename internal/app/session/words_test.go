package session

import (
	"slices"
	"strings"
	"testing"

	"github.com/mattn/go-shellwords"
)

func TestSplitKeepsWhatWasTyped(t *testing.T) {
	for _, line := range []string{
		`scramble=RUR'U'`, `scramble=R'`, `scramble=(RU2')'`, `from=O'Hare to=L'Aquila`, `Bob's.lua -o Ann's.svg`, `map=@Bob's/Ann's.txt`,
		`map=@C:\maps\a.txt`, `map=@C:\new\tiny.txt`, `map=@new\tiny.txt`, `..\new.lua`, `--cases=tests\new.csv`, `dir=C:\new`,
		`map=@\\server\share\a.txt`, `map=@C:\(old)\#1.txt`, `a=@C:\maps\ b=1`, `wall=\`, `walls=/\#`, `names={'a',"b"}`, `a=b|c;$d&`,
	} {
		if got, err := Split(line); err != nil || !slices.Equal(got, strings.Fields(line)) {
			t.Errorf("%s gives %q, %v", line, got, err)
		}
	}
	for line, want := range map[string]string{
		`s='RUR'U''`: `s=RUR'U'`, `s='R U''`: `s=R U'`, `s=R'\ U'`: `s=R' U'`, `'Bob's maze.lua'`: `Bob's maze.lua`,
		`m="@C:\my maps\new.txt"`: `m=@C:\my maps\new.txt`, `m=@"my maps\"`: `m=@my maps\`,
	} {
		if got, err := Split(line); err != nil || !slices.Equal(got, []string{want}) {
			t.Errorf("%s gives %q, %v", line, got, err)
		}
	}
}

func TestSplitQuotesAsAShellDoes(t *testing.T) {
	for _, line := range []string{
		`a "b c" 'd e'`, "a\tb  \t c=\"1\t2\"", `b='1 2' c="3 4" d='' e=""`, `'goal=4 2 2'`, `s="R U'" t='say "a"'`, `s=R\ U\'`,
		`s='R U'\'' F'`, `s='it'"'"'s so'`, `m=@'my maps'/a.txt`, `m=@maps/'a b.txt'`, `m=@a\ \(1\).txt`, `m=@C:\\maps\\new\ a.txt`,
		`m="S.\n.G" n=..\n..\t`, `m='a\nb'`, `s="a \"b\""`, `t="{1, 2}" u='{"a b"}'`, `--cases='a b.csv'`,
	} {
		parser := shellwords.Parser{}
		want, _ := parser.Parse(line)
		if got, err := Split(line); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives %q, %v, not %q", line, got, err, want)
		}
	}
	for _, line := range []string{`a="1 2`, `a='1 2`, `from='s-Gravenhage to='t-Zand`} {
		if got, err := Split(line); err == nil {
			t.Errorf("%s gives %q", line, got)
		}
	}
}
