package conform

import (
	"flag"
	"fmt"
	"regexp"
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

// compareRandom holds every engine to the answers of real Lua, in both dialects.
func compareRandom(t *testing.T, generate func(seed uint64, version string) program) {
	for _, version := range versions {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			compareWith(t, version, generate)
		})
	}
}

func compareWith(t *testing.T, version string, generate func(seed uint64, version string) program) {
	count, failing := *programCount, 0
	if testing.Short() {
		count /= 10
	}
	const atOnce = 100
	for done := 0; done < count && !t.Failed(); done += atOnce {
		seed := *firstSeed + uint64(done)
		programs := make([]program, min(atOnce, count-done))
		for i := range programs {
			programs[i] = generate(seed+uint64(i), version)
		}
		for i, want := range reference(t, "lua"+version, programs, "ordered") {
			if strings.Contains(want, "error: ") {
				failing++
			}
			for _, engine := range engines {
				if got := engine.run(t, programs[i]); plainer(got) != plainer(want) {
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

var accidents = regexp.MustCompile(`(?:case:)?\d+: (attempt to divide by zero|attempt to perform 'n%0')|(field) '(integer index|\?)'|` +
	`: states keep no metatables; .*? use plain functions`)

// plainer drops from an answer what depends on how Lua 5.4.4 compiles: the line of a
// division by zero, which is often wrong, and whether a key was folded to a constant.
// It also drops the advice that Sextant adds about a missing method.
func plainer(answer string) string { return accidents.ReplaceAllString(answer, "$1$2") }

// difference shows two long answers from just before where they part.
func difference(got, want string) string {
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	from := max(0, same-60)
	return fmt.Sprintf("from byte %d:\n got: %.200s\nwant: %.200s", from, got[from:], want[from:])
}
