package main

import (
	"context"
	"math"
	"strings"
	"testing"

	"github.com/sextant/sextant/solver"
)

func TestBenchmarksAreWellFormed(t *testing.T) {
	seen := map[string]bool{}
	for _, b := range benchmarks() {
		if seen[b.name] {
			t.Errorf("two benchmarks are named %s", b.name)
		}
		seen[b.name] = true
		for i, c := range b.contenders {
			if b.index(c.name) != i || (c.run == nil) == (c.command == nil) {
				t.Errorf("%s: %s needs a name of its own, and either run or command", b.name, c.name)
			}
		}
		for _, aim := range b.targets {
			if b.index(aim.of) < 0 || aim.to != "" && b.index(aim.to) < 0 || (aim.atMost > 0) == (aim.atLeast > 0) {
				t.Errorf("%s: the target %+v needs its contenders and one bound", b.name, aim)
			}
		}
	}
}

func printing(name, text string) contender {
	return contender{name: name, command: func(*builder) ([]string, error) { return []string{"echo", text}, nil }}
}

func TestReport(t *testing.T) {
	b := benchmark{
		contenders: []contender{
			printing("whole", `{"cost":7,"seconds":1}`),
			printing("parts", `{"cost":3,"seconds":1}`+"\n"+`{"cost":4,"seconds":3}`),
		},
		targets: []target{
			{measure: searchTime, of: "parts", to: "whole", atMost: 3},
			{measure: searchTime, of: "parts", to: "whole", atLeast: 3},
		},
	}
	medians, _, err := b.measure(&builder{dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := b.report(&out, medians); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"| 4 (4×)", "4× (target at most 3×: MISSED)", "4× (target at least 3×: met)"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, &out)
		}
	}
}

func TestWrongCostFails(t *testing.T) {
	for _, text := range []string{`{"cost":8}`, `{"cost":6}`, ""} {
		b := benchmark{contenders: []contender{printing("right", `{"cost":7}`), printing("wrong", text)}}
		if _, _, err := b.measure(&builder{dir: t.TempDir()}); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestRelease(t *testing.T) {
	differing := func(name, now, then string) contender {
		return contender{name: name, command: func(w *builder) ([]string, error) {
			return []string{"echo", map[string]string{"": now, "old": then}[w.checkout]}, nil
		}}
	}
	b := benchmark{name: "b", runs: 2, contenders: []contender{
		printing("peer", `{"cost":7,"seconds":1}`),
		differing("faster", `{"cost":7,"seconds":1}`, `{"cost":7,"seconds":4}`),
		differing("mended", `{"cost":7,"seconds":1}`, `{"cost":8,"seconds":1}`),
	}}
	dir := t.TempDir()
	medians, bases, err := b.measure(&builder{dir: dir, release: &builder{dir: dir, checkout: "old"}})
	if err != nil {
		t.Fatal(err)
	}
	rows := b.releaseRows(medians, bases)
	if len(rows) != 2 || !strings.Contains(rows[0], "1 / 4 = 0.25×") || !strings.Contains(rows[1], "the cost is 8, not 7") {
		t.Errorf("got %q", rows)
	}
}

func TestMedian(t *testing.T) {
	if got := median([]sample{{9, 1}, {1, 2}, {2, 30}}); got != (sample{2, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestScaling(t *testing.T) {
	// One second alone, and nine seconds of work shared between two.
	want := "10.0% of the CPU time, which predicts 4.7× on 8 cores and 7.8× on 32"
	if got := scaling(sample{wallTime: 5.5, cpuTime: 10}); !strings.Contains(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFifteen(t *testing.T) {
	if r, err := solver.Solve(context.Background(), fifteen(korf55, unitCost), solver.Options{}); err != nil || r.Cost != 41 {
		t.Errorf("Korf's board 55 costs %v, not 41: %v", r.Cost, err)
	}
	p := fifteen("1 2 7 6 4 5 10 3 8 9 0 11 12 13 14 15", math.Sqrt)
	ours, err := solver.Solve(context.Background(), p, solver.Options{})
	if theirs, _ := gonumAStar(p); err != nil || math.Abs(ours.Cost-theirs.Cost) > 1e-9 {
		t.Errorf("the cost is %v, and gonum's %v: %v", ours.Cost, theirs.Cost, err)
	}
}
