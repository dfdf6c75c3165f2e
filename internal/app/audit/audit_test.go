package audit_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sextant/sextant/internal/app/audit"
	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/text/pack"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

func bundled(t *testing.T, name string) *catalog.Source {
	t.Helper()
	source, err := catalog.New(catalog.Files{}, nil, "").Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func script(text string) *catalog.Source { return &catalog.Source{Name: "test", Text: text} }

func auditText(t *testing.T, source *catalog.Source, text string, o audit.Options) audit.Report {
	game := audit.Game{Source: source, Params: catalog.Params{"levels": {Text: text}}}
	return audit.Level(t.Context(), game, pack.Level{Number: 1, Text: text}, o)
}

// replay returns the states that a solution goes through, and fails unless it wins at its cost.
func replay(t *testing.T, w world, s audit.Solution) []string {
	t.Helper()
	states, cost := []string{w.start}, 0.0
	for _, made := range s.Moves {
		here := states[len(states)-1]
		moves := w.moves(here)
		i := slices.IndexFunc(moves, func(m move) bool { return m.name == made.Name })
		if i < 0 || w.goal(here) {
			t.Fatalf("%s cannot be played in %v", made.Name, s.Moves)
		}
		states, cost = append(states, moves[i].to), cost+moves[i].cost
	}
	if !w.goal(states[len(states)-1]) || cost != s.Cost {
		t.Fatalf("%v does not win at cost %v", s.Moves, s.Cost)
	}
	return states
}

// compare holds a report against brute force, and counts the kinds of answer in seen.
func compare(t *testing.T, w world, r audit.Report, seen map[string]int) {
	t.Helper()
	if r.Fault != nil || r.Limit != nil {
		t.Fatal(r.Fault, r.Limit)
	}
	best, states, wins := w.best(), w.distinct(maps.Keys(w.flood(w.start))), w.winnable()
	got := fmt.Sprint(r.Unsolvable, r.Count, *r.States, *r.DeadEnds)
	if want := fmt.Sprint(best.ways == 0, int(best.ways), states, states-w.distinct(maps.Keys(wins))); got != want {
		t.Fatalf("unsolvable, count, states and dead ends are %s, want %s", got, want)
	}
	if r.Unsolvable {
		seen["unsolvable"]++
	} else {
		path, traps := replay(t, w, *r.Solution), int64(0)
		for _, state := range path[:len(path)-1] {
			traps += int64(len(slices.DeleteFunc(slices.Clone(w.moves(state)), func(m move) bool { return wins[m.to] })))
		}
		if r.Solution.Cost != best.cost || *r.Traps != traps {
			t.Fatalf("cost %v with %d traps, want %v with %d", r.Solution.Cost, *r.Traps, best.cost, traps)
		}
		seen["traps"] += int(traps)
		seen["several solutions"] += int(best.ways) - 1
	}
	for name, happens := range w.events {
		e, want, without := r.Event(name), audit.Optional, w.costBy(name, false)
		if math.IsInf(w.costBy(name, true), 1) {
			want = audit.Impossible
		} else if math.IsInf(without, 1) {
			want = audit.Required
		}
		if seen[string(want)]++; e.Need != want || (e.Skip.Path == nil) != math.IsInf(without, 1) {
			t.Fatalf("%s is %s, skipped by %v; want %s", name, e.Need, e.Skip.Moves, want)
		} else if e.Skip.Path == nil {
			continue
		}
		for i, state := range replay(t, w, e.Skip)[1:] {
			if happens(state, e.Skip.Moves[i].Name) || e.Skip.Cost != without {
				t.Fatalf("%v is not the cheapest way without %s, which costs %v", e.Skip.Moves, name, without)
			}
		}
	}
}

func wantAllKinds(t *testing.T, seen map[string]int, more ...string) {
	t.Helper()
	for _, kind := range append(more, "unsolvable", "traps", "several solutions", "required", "optional", "impossible") {
		if seen[kind] == 0 {
			t.Errorf("no random level had %s: %v", kind, seen)
		}
	}
}

func TestRandomIceLevels(t *testing.T) {
	random, ice, seen := rand.New(rand.NewPCG(1, 2)), bundled(t, "ice"), map[string]int{}
	for i := range 150 {
		text := randomIce(random)
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Log("\n" + text)
			r := auditText(t, ice, text, audit.Options{Pieces: "#_BkDsGE", Floor: '.'})
			if compare(t, iceWorld(text), r, seen); r.Unsolvable {
				return
			}
			want, rows := []audit.Piece{}, strings.Split(text, "\n")
			for y := 1; y < len(rows)-1; y++ {
				for x := 1; x < len(rows[y])-1; x++ {
					at := y*(len(rows[y])+1) + x
					if strings.Contains(".@", text[at:at+1]) {
						continue
					} else if iceWorld(text[:at]+"."+text[at+1:]).best().cost == r.Solution.Cost {
						want = append(want, audit.Piece{X: x, Y: y, Piece: text[at : at+1]})
					}
				}
			}
			if seen["needless"] += len(want); !slices.Equal(r.Needless, want) {
				t.Errorf("needless: %v, want %v", r.Needless, want)
			}
		})
	}
	wantAllKinds(t, seen, "needless")
}

func TestRandomGraphs(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(3, 4)), map[string]int{}
	for i := range 300 {
		text, w := randomGraph(random)
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Log("\n" + text)
			compare(t, w, auditText(t, script(graphScript), text, audit.Options{}), seen)
		})
	}
	wantAllKinds(t, seen)
}

func TestRandomWaterLevels(t *testing.T) {
	random, water, seen := rand.New(rand.NewPCG(5, 6)), bundled(t, "water"), map[string]int{}
	for range 40 {
		text := randomWater(random)
		t.Run(text, func(t *testing.T) { compare(t, waterWorld(text), auditText(t, water, text, audit.Options{}), seen) })
	}
}

func TestBundledPacks(t *testing.T) {
	for name, costs := range map[string][]float64{"ice": {2, 6, 10, 12, 17, 25}, "water": {7, 11, 15, 17}} {
		game := audit.Game{Source: bundled(t, name)}
		levels, err := game.Source.Levels(t.Context(), nil, game.Options)
		if err != nil || len(levels) != len(costs) {
			t.Fatal(name, len(levels), err)
		}
		for i, level := range levels {
			r := audit.Level(t.Context(), game, level, audit.Options{})
			if r.Fault != nil || r.Warnings != nil || r.Solution.Cost != costs[i] {
				t.Fatalf("%s %d: %+v", name, level.Number, r)
			} else if name == "ice" {
				compare(t, iceWorld(level.Text), r, map[string]int{})
			}
		}
	}
}

// row returns the cells of a report from its cost on.
func row(r audit.Report, events ...string) string {
	var cells []string
	for _, column := range audit.Columns(events, false)[2:] {
		cells = append(cells, column.Cell(&r).Text)
	}
	return strings.Join(cells, " ")
}

// In endless, the goal is three steps away, and a side road never ends.
const endless = `sextant.level "x"
return {
  start = 0, goal = 3,
  successors = function(n, emit)
    if n >= 0 then emit(n + 1, "on") end
    if n <= 0 then emit(n - 1, "off") end
    if n < 0 then print "tick" end
  end,
  events = { aside = function(n) return n < 0 end, begun = function(n) return n == 0 end },
}`

// A slowOutput makes time pass whenever a script prints. Under synctest nothing else does.
type slowOutput struct{}

func (slowOutput) Write(p []byte) (int, error) {
	time.Sleep(time.Millisecond)
	return len(p), nil
}

func TestLimitsLeaveOnlySomeCellsUnknown(t *testing.T) {
	const want = "3 1 unknown unknown unknown unknown required"
	for _, limits := range []solver.Options{{MaxNodes: 100}, {MaxMemory: 2 << 20}, {MaxCost: 10}, {Timeout: time.Second}} {
		var r audit.Report
		synctest.Test(t, func(t *testing.T) {
			game := audit.Game{Source: script(endless), Options: lua.Options{Output: slowOutput{}}}
			r = audit.Level(t.Context(), game, pack.Level{Number: 1}, audit.Options{Search: limits})
		})
		if got := row(r, "aside", "begun"); got != want || r.Fault != nil || !audit.GaveUp(r.Limit) {
			t.Errorf("%+v: %s (%v, %v), want %s", limits, got, r.Fault, r.Limit, want)
		}
		if !r.CanSkip("aside") || r.CanSkip("begun") {
			t.Errorf("%+v: %+v, though a solution without aside is known", limits, r.Events)
		}
	}
}

func TestAHeuristicThatOverestimatesIsLeftOut(t *testing.T) {
	for _, estimate := range []string{"9", "math.huge"} {
		source := strings.Replace(graphScript, "events =", `heuristic = function(s) return s == "c" and `+estimate+` or 0 end, events =`, 1)
		for text, want := range map[string]string{"a c 1 W1\nc z 1 W2\na z 5 W3": "2 1 3 0 0 optional", "a c 1 W1\nc z 1 W2\nc b 1 W3\na z 7 J4": "2 1 4 1 1 optional"} {
			if r := auditText(t, script(source), text, audit.Options{}); row(r, "c") != want || len(r.Warnings) != 1 {
				t.Errorf("%s, %q: %s %v, want %s and a warning", estimate, text, row(r, "c"), r.Warnings, want)
			}
		}
	}
}

// In both levels the heuristic leads to a cheapest solution.
func TestAnOverestimateSpoilsNeitherEventsNorPieces(t *testing.T) {
	source := strings.Replace(graphScript, "events =", `heuristic = function(s) return s == "b" and 50 or 0 end, events =`, 1)
	r := auditText(t, script(source), "a c 1 W1\nc z 1 W2\na b 1 W3\nb z 2 W4\na z 9 W5", audit.Options{})
	if skip := r.Event("c").Skip; skip.Cost != 3 || len(r.Warnings) != 1 {
		t.Errorf("without c it costs %v, with the warnings %q; want 3 and a warning", skip.Cost, r.Warnings)
	}
	source = `local row = sextant.level("").text
return { start = 1, goal = #row, successors = function(s) return { s + 1 } end, heuristic = function(s) return 1.01 * (#row - s) end }`
	if r = auditText(t, script(source), "@.x.E", audit.Options{Pieces: "x", Floor: '.'}); len(r.Needless) != 1 || len(r.Warnings) != 1 {
		t.Errorf("needless %v, with the warnings %q; want the x and a warning", r.Needless, r.Warnings)
	}
}

// The key merges the two middle states, and the event tells them apart.
func TestAnEventSeesThroughTheKey(t *testing.T) {
	source := strings.Replace(graphScript, "events =", `key = function(s) return s == "c" and "b" or s end, events =`, 1)
	for _, text := range []string{"a b 1 W1\na c 1 W2\nb z 1 W3\nc z 1 W4", "a c 1 W1\na b 1 W2\nb z 1 W3\nc z 1 W4"} {
		if got, want := row(auditText(t, script(source), text, audit.Options{}), "c"), "2 2 3 0 0 optional"; got != want {
			t.Errorf("%q: %s, want %s", text, got, want)
		}
	}
}

func TestAnAlteredLevelMayLoopForEver(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits five seconds")
	}
	t.Parallel()
	const source = `local level = sextant.level ""
return { start = 0, goal = 1, successors = function(_, emit) repeat until level.text:find("x") emit(1) end }`
	r := auditText(t, script(source), "x.", audit.Options{Pieces: "x", Floor: '.'})
	if !errors.Is(r.Limit, audit.ErrStalled) || r.Needless != nil || row(r) != "1 1 2 0 0" {
		t.Errorf("%s, needless %v, %v", row(r), r.Needless, r.Limit)
	}
}

func TestOrder(t *testing.T) {
	solved := func(n int, cost float64) *audit.Report {
		return &audit.Report{Level: pack.Level{Number: n}, Solution: &audit.Solution{Cost: cost}}
	}
	for name, want := range map[string]string{"cost": "4321", "-cost": "2341", "-level": "4321", "states": "1234"} {
		reports := []*audit.Report{{Level: pack.Level{Number: 1}}, {Level: pack.Level{Number: 2}, Unsolvable: true}, solved(3, 10), solved(4, 9)}
		order, err := audit.Order(audit.Columns(nil, false), name)
		if err != nil {
			t.Fatal(err)
		}
		slices.SortStableFunc(reports, order)
		got := ""
		for _, r := range reports {
			got += fmt.Sprint(r.Level.Number)
		}
		if got != want {
			t.Errorf("by %s: %s, want %s", name, got, want)
		}
	}
}
