package grid_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

func set(t testing.TB, g *grid.Grid, c grid.Cell, cost float64) {
	t.Helper()
	if err := g.Set(c, cost); err != nil {
		t.Fatal(err)
	}
}

// change gives a few cells one of the symbols, in both the plan and its grid.
func (p plan) change(t *testing.T, r *rand.Rand, g *grid.Grid, symbols string) {
	t.Helper()
	for range 1 + r.IntN(12) {
		c, symbol := grid.Cell{X: r.IntN(len(p.rows[0])), Y: r.IntN(len(p.rows))}, rune(symbols[r.IntN(len(symbols))])
		p.rows[c.Y] = p.rows[c.Y][:c.X] + string(symbol) + p.rows[c.Y][c.X+1:]
		cost, open := p.costs[symbol]
		if !open {
			cost = grid.Wall
		}
		set(t, g, c, cost)
	}
}

func TestChangedGridsAgreeWithDijkstra(t *testing.T) {
	r := rand.New(rand.NewPCG(17, 18))
	for range rounds(300) {
		p := randomTerrain(r)
		small := p.parse(t)
		p.unit = grid.Unit{Size: 1 + r.IntN(3), Turn: float64(r.IntN(3) / 2)}
		g := forUnit(t, small, p.unit)
		for range 3 {
			p.change(t, r, []*grid.Grid{small, g}[r.IntN(2)], "@@..ab")
			if p.agree(t, r, g, solver.AStar, solver.Bidirectional); p.unit.Turn == 0 {
				p.agreeOnField(t, r, g)
			}
		}
	}
}

// The counts would show a stale jump point or estimate even where the cost does not.
func TestChangedGridsAreSearchedAsNewOnesAre(t *testing.T) {
	r := rand.New(rand.NewPCG(19, 20))
	for i := range rounds(200) {
		side := 14
		if i%10 == 0 {
			side = 150
		}
		p := randomPlan(r, side, []string{"@", "@", "@@W", "@a"}[r.IntN(4)])
		p.movement, p.costs['a'], p.unit.Size = grid.EightWay+grid.Movement(r.IntN(2)), 0.5, 1+r.IntN(4)/3
		g := p.parse(t)
		for range 4 {
			p.change(t, r, g, "@.")
			fresh := p.parse(t)
			for ends := range slices.Chunk(p.randomCells(r, 6), 2) {
				for _, algorithm := range solver.Algorithms() {
					o := solver.Options{Algorithm: algorithm, MaxNodes: 200}
					got, gotErr := solver.Solve(t.Context(), query(t, g, ends[0], ends[1]), o)
					want, wantErr := solver.Solve(t.Context(), query(t, fresh, ends[0], ends[1]), o)
					if (gotErr == nil) != (wantErr == nil) || !slices.Equal(got.Path, want.Path) || got.Stats.Generated != want.Stats.Generated {
						t.Fatalf("%v between %v: %+v, %v; on a new grid %+v, %v\n%v", algorithm, ends, got, gotErr, want, wantErr, p)
					}
				}
			}
		}
	}
}

func TestSetTakesMoreCostsThanAByteCanName(t *testing.T) {
	const n = 600
	g := parse(t, strings.Repeat(".", n+1), grid.Options{})
	for x := range n + 1 {
		set(t, g, grid.Cell{X: x}, float64(x))
	}
	if result, err := solver.Solve(t.Context(), query(t, g, grid.Cell{}, grid.Cell{X: n}), solver.Options{}); err != nil || result.Cost != n*(n+1)/2 {
		t.Errorf("cost %v, error %v", result.Cost, err)
	}
}

func TestBadChangesChangeNothing(t *testing.T) {
	g := parse(t, "S.G", grid.Options{})
	if g.Set(grid.Cell{X: 3}, 1) == nil || g.Set(grid.Cell{X: 1}, -1) == nil || g.Set(grid.Cell{X: 1}, math.NaN()) == nil || g.Cost(grid.Cell{X: 1}) != 1 {
		t.Error("a bad change is accepted")
	}
}

func TestAKeptPuzzleSeesTheGridAsItIs(t *testing.T) {
	g := parse(t, "S#G", grid.Options{})
	puzzle := marked(t, g)
	for _, test := range []struct {
		x    int
		cost float64
		want string
	}{{1, 5, ""}, {2, grid.Wall, "the goal 2,0 is a wall"}, {2, 1, ""}, {0, math.Inf(1), "the start 0,0 is a wall"}} {
		set(t, g, grid.Cell{X: test.x}, test.cost)
		result, err := solver.Solve(t.Context(), puzzle, solver.Options{})
		if test.want == "" && result.Cost != 6 || test.want != "" && (err == nil || !strings.HasPrefix(err.Error(), test.want)) {
			t.Errorf("%+v: cost %v, error %v", test, result.Cost, err)
		}
	}
}

func TestASearchEndsIfTheGridChangesUnderIt(t *testing.T) {
	door := grid.Cell{X: 2, Y: 1}
	for _, algorithm := range solver.Algorithms() {
		for _, when := range []string{"paused", "watched", "never"} {
			g := parse(t, "S.#.G\n..#..\n..#..\n.....", grid.Options{Movement: grid.EightWay})
			search, err := solver.NewSearch(t.Context(), marked(t, g), solver.Options{Algorithm: algorithm, Partial: true})
			if err != nil {
				t.Fatal(err)
			}
			search.Step(t.Context(), 1)
			var want error
			switch set(t, g, door, grid.Wall); when { // which it is already
			case "paused":
				set(t, g, door, 1)
				want = grid.ErrChanged
			case "watched":
				search.Watch(func(solver.Expansion[grid.Cell]) { set(t, g, door, 1) })
				want = grid.ErrChanged
			}
			search.Step(t.Context(), math.MaxInt)
			if result, err := search.Result(); !errors.Is(err, want) || (result.Path == nil) != (want != nil) {
				t.Errorf("%v, changed when %s: path %v, error %v", algorithm, when, result.Path, err)
			}
			search.Close()
		}
	}
}

func TestAListingEndsIfTheGridChangesUnderIt(t *testing.T) {
	g, yielded := parse(t, "S..\n...\n..G", grid.Options{}), 0
	_, err := solver.All(t.Context(), marked(t, g), solver.Options{}, func(solver.Result[grid.Cell]) bool {
		set(t, g, grid.Cell{X: 1, Y: 1}, grid.Wall)
		yielded++
		return true
	})
	if !errors.Is(err, grid.ErrChanged) || yielded != 1 {
		t.Errorf("%d solutions, error %v", yielded, err)
	}
}

// This holds Set's comment to its word, for the race detector to check.
func TestWhatMayRunBesideSet(t *testing.T) {
	g := parse(t, "S..#...\n...#...\n...#..G\n.......", grid.Options{Movement: grid.EightWay})
	door, puzzle := grid.Cell{X: 3}, marked(t, g)
	field, err := g.Field(t.Context(), g.Goals()...)
	if err != nil {
		t.Fatal(err)
	}
	var lock sync.RWMutex
	var group sync.WaitGroup
	repeat := func(l sync.Locker, f func(i int)) {
		group.Go(func() {
			for i := range 200 {
				l.Lock()
				f(i)
				l.Unlock()
			}
		})
	}
	repeat(&lock, func(i int) {
		if err := g.Set(door, []float64{1, grid.Wall}[i%2]); err != nil {
			t.Error(err)
		}
	})
	for range 2 {
		repeat(lock.RLocker(), func(i int) {
			now, _ := g.Field(t.Context(), g.Goals()...)
			result, err := solver.Solve(t.Context(), puzzle, solver.Options{Algorithm: solver.JumpPoint})
			if _, forErr := g.For(grid.Unit{Size: i % 4}); err != nil || forErr != nil || !near(result.Cost, now.Cost(grid.Cell{})) {
				t.Errorf("cost %v, field %v, errors %v and %v", result.Cost, now.Cost(grid.Cell{}), err, forErr)
			}
		})
	}
	repeat(new(sync.Mutex), func(int) {
		lock.RLock()
		search, _ := solver.NewSearch(t.Context(), puzzle, solver.Options{})
		lock.RUnlock()
		defer search.Close()
		for done := false; !done; {
			lock.RLock()
			done = search.Step(t.Context(), 1)
			lock.RUnlock()
		}
		if _, err := search.Result(); err != nil && !errors.Is(err, grid.ErrChanged) {
			t.Error(err)
		}
		if width, _ := g.Size(); width != 7 || len(g.Starts()) != 1 || !math.IsInf(field.Cost(door), 1) {
			t.Error("what needs no lock has changed")
		}
	})
	group.Wait()
}
