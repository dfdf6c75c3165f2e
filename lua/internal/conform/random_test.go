package conform

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	programCount = flag.Int("programs", 200, "how many random programs of each kind to try")
	firstSeed    = flag.Uint64("seed", 1, "the seed of the first random program")
)

func TestRandomPrograms(t *testing.T) {
	t.Parallel()
	compareRandom(t, randomProgram)
}

func TestRandomLibraryCalls(t *testing.T) {
	t.Parallel()
	compareRandom(t, randomCalls)
}

// compareRandom holds every engine to the answers of Lua 5.1.
func compareRandom(t *testing.T, generate func(seed uint64) program) {
	count, failing := *programCount, 0
	if testing.Short() {
		count /= 10
	}
	const atOnce = 100
	for done := 0; done < count && !t.Failed(); done += atOnce {
		seed := *firstSeed + uint64(done)
		programs := make([]program, min(atOnce, count-done))
		for i := range programs {
			programs[i] = generate(seed + uint64(i))
		}
		for i, want := range reference(t, "lua5.1", programs, "ordered") {
			if strings.Contains(want, "error: ") {
				failing++
			}
			for _, engine := range engines {
				if got := engine.run(t, programs[i]); got != want {
					t.Errorf("seed %d, %s:\n%s\n%s", seed+uint64(i), engine.name, programs[i], difference(got, want))
					break
				}
			}
		}
	}
	if failing > count/2 {
		t.Errorf("%d of %d programs end in an error, which leaves too little of them to compare", failing, count)
	}
}

// difference shows two long answers from just before where they part.
func difference(got, want string) string {
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	from := max(0, same-60)
	return fmt.Sprintf("from byte %d:\n got: %.200s\nwant: %.200s", from, got[from:], want[from:])
}

// randomCalls returns calls of the library functions that read a notation, and
// of those that round.
func randomCalls(seed uint64) program {
	r := rand.New(rand.NewPCG(seed, 0))
	// some joins from least to most of the choices, which are parted by "|".
	some := func(least, most int, choices string) (text string) {
		list := strings.Split(choices, "|")
		for range least + r.IntN(most-least+1) {
			text += list[r.IntN(len(list))]
		}
		return text
	}
	one := func(choices string) string { return some(1, 1, choices) }
	subject := func() string { return `"` + some(0, 9, `a|a|b|B|1|7| |,|(|)|-|]|%|\0|\200`) + `"` }
	items := func() (text string) {
		for range r.IntN(3) {
			text += one(`a|b|.|%a|%d|%s|%W|%p|%z|%u|%-|[ab]|[^a]|[%d,]|[a-c]|[]]|[^%s%d]|[a-]|\200`) + one("|||*|+|-|?")
		}
		return text
	}
	pattern := func() string {
		text := one("||||^") + items() + one("|||()|%b()|%f[%w]|%f[^a]") + one("|("+items()+")|("+items()+")%1|(("+items()+").)") + items()
		if r.IntN(60) == 0 {
			text += one("%|[|(|)|%2|%b|%f|[^")
		}
		return `"` + text + one("||||$") + `"`
	}
	place := func() int { return r.IntN(16) - 6 }
	number := func() string {
		return one(fmt.Sprintf("%d|%v|%v|%.2f|%d.5|%de%d", r.IntN(200)+1, r.Float64(), r.NormFloat64()*1e4, r.Float64()*50+1, r.IntN(9), r.IntN(99)+1, r.IntN(24)-12))
	}
	var body strings.Builder
	for range 20 {
		fmt.Fprintf(&body, "note(%s)\n", pick(r, []string{
			fmt.Sprintf("string.find(%s, %s, %d)", subject(), pattern(), place()),
			fmt.Sprintf("string.match(%s, %s)", subject(), pattern()),
			fmt.Sprintf(`string.gsub(%s, %s, %s)`, subject(), pattern(), one(`"<%0>"|"%1"|""|{a = 1, b = false}|note|string.len`)),
			fmt.Sprintf("(function() for a, b in string.gmatch(%s, %s) do note(a, b) end end)()", subject(), pattern()),
			fmt.Sprintf("string.sub(%s, %d, %d), string.byte(%[1]s, %d, %d)", subject(), place(), place()),
			fmt.Sprintf(`string.format("%%%s%s%s", %s)`, some(0, 2, "-|+| |#|0"), one("|5|12")+one("|.|.0|.3|.15"), one("d|x|X|o|u|e|E|f|g|G|s"), number()),
			fmt.Sprintf(`tonumber("%s"%s)`, some(1, 5, `0|1|9|0|1|9|.|e|E|-|+| |0x|f|p|\t`), one("|||, 2|, 16|, 36")),
			fmt.Sprintf(`tostring(%s), %s .. ""`, number(), number()),
			fmt.Sprintf("(%s) %% (%s), math.fmod(%[1]s, %s)", number(), number()),
			fmt.Sprintf(`("%%.13g"):format(math.abs(math.%s(math.abs(%s) %% 1)))`, one("exp|log|log10|sin|cos|tan|asin|acos|atan|sqrt"), number()),
		}))
	}
	return program{body: body.String()}
}
