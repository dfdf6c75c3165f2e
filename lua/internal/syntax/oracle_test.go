package syntax

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/testenv"
)

const loadEach = `for text in io.lines() do print((select(2, load(text, "=p")) or "ok")) end`

// Real Lua 5.4 takes the same texts, and words its syntax errors the same.
func TestAgainstLua54(t *testing.T) {
	lua := testenv.Program(t, "lua5.4")
	random := rand.New(rand.NewPCG(5, 4))
	words := strings.Fields(strings.Join(texts54, " "))
	texts := slices.Clone(texts54)
	for range 20_000 {
		tokens := strings.Fields(texts54[random.IntN(len(texts54))])
		i := random.IntN(len(tokens))
		tokens = slices.Replace(tokens, i, i+random.IntN(2), []string{"", words[random.IntN(len(words))]}[min(1, random.IntN(4))])
		texts = append(texts, " "+strings.Join(tokens, []string{"", " "}[min(1, random.IntN(10))]))
	}
	command := exec.CommandContext(t.Context(), lua, "-e", loadEach)
	command.Stdin = strings.NewReader(strings.Join(texts, "\n") + "\n")
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	answers, faults := strings.Split(string(output), "\n"), 0
	for i, text := range texts {
		got, want := "ok", answers[i]
		if _, err := Parse(Source{Name: "p", Text: text, Version: Lua54}); err != nil {
			got = fmt.Sprint(err)
		}
		if (got == "ok") != (want == "ok") || sameWording(want) && !strings.HasPrefix(got, want) {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
			if faults++; faults == 10 {
				return
			}
		}
	}
}

// sameWording is false for the faults that the resolver finds after parsing,
// and for those whose message quotes a piece of a token.
func sameWording(message string) bool {
	quoted := message[strings.LastIndex(message, " ")+1:]
	return len(quoted) < 40 && !strings.Contains(message, `near '"`) && !strings.Contains(message, `near ''`) &&
		!slices.ContainsFunc([]string{"label", "goto", "break outside", "const", "vararg", "malformed", "unfinished string", "delimiter"},
			func(word string) bool { return strings.Contains(message, word) })
}
