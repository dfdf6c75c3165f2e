package draw

import (
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua"
	"github.com/sextant/sextant/solver"
)

func script(t *testing.T, source string) Puzzle {
	t.Helper()
	return plain(must(lua.Load(t.Context(), "test.lua", source, lua.Options{})).Model().Model)
}

// From every state, following the hints costs what Dijkstra's algorithm finds.
func TestHintsAreOptimal(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 14))
	for range 200 {
		_, puzzle := randomGraph(random)
		model, meter := puzzle.Model().Model, limit.NewMeter(limit.Limits{})
		if err := meter.Start(t.Context()); err != nil {
			t.Fatal(err)
		}
		g := must(explore(&model, meter))
		routes := g.winningRoutes()
		for start := range int32(len(routes)) {
			model.Starts = []any{g.state(start)}
			want, err := solver.Solve(t.Context(), plain(model), solver.Options{Algorithm: solver.Dijkstra})
			cost, moves := 0.0, int32(0)
			for s := start; routes[s].exists() && !g.nodes[s].goal && moves <= routes[start].length; moves++ {
				m := g.movesFrom(s)[routes[s].first]
				s, cost = m.to, cost+m.cost
			}
			if routes[start].exists() != (err == nil) || cost != want.Cost || moves != routes[start].length {
				t.Fatalf("from %v: %d moves cost %v by %v, want %v, %v", g.state(start), moves, cost, routes[start], want.Cost, err)
			}
		}
		g.close()
		meter.Stop()
	}
}

func TestLevelLimit(t *testing.T) {
	line := func(states int) Puzzle {
		return plain(solver.Problem[int]{
			Goals: []int{states - 1},
			Successors: func(n int, emit func(int, float64)) {
				emit(-1, math.Inf(1)) // no move at all
				emit(n+1, 1)
			},
			MoveName: func(_, _, _ int) string { return "right" },
		}.Model().Model)
	}
	if level, err := NewLevel(t.Context(), line(maxLevelStates), limit.Limits{}, true); err != nil || level.States != maxLevelStates || level.Best.Moves != maxLevelStates-1 {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := NewLevel(t.Context(), line(maxLevelStates+1), limit.Limits{}, true); !errors.Is(err, solver.ErrLimit) {
		t.Errorf("past the limit: %v", err)
	}
}

func TestLevelUsesAKeyOnlyToFit(t *testing.T) {
	const mirrored = `return { start = 0, goal = function(n) return n * n == 9 end, key = math.abs,
		successors = function(n, emit) emit(n - 1, "left") emit(n + 1, "right") end }`
	if level := must(NewLevel(t.Context(), script(t, mirrored), limit.Limits{}, true)); level.States != 7 || level.Merged {
		t.Errorf("mirrored states: %d, merged %v", level.States, level.Merged)
	}
	const endless = `return { start = 0, goal = function() return false end, key = function(n) return n % 3 end,
		successors = function(n, emit) emit(n + 1) end }`
	if level := must(NewLevel(t.Context(), script(t, endless), limit.Limits{}, true)); level.States != 3 || !level.Merged || level.Best != nil {
		t.Errorf("endless states: %d, merged %v", level.States, level.Merged)
	}
}

// walker has a red piece cross three cells.
const walker = `return { start = 0, goal = 2, palette = { o = "#ff0000" },
	successors = function(n, emit) emit(n + 1, "right") end,
	show = function(n) return ("."):rep(n) .. "o" .. ("."):rep(2 - n) end }`

// redSpan returns the columns of an image that have pure red.
func redSpan(img image.Image) (span image.Rectangle) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if r, g, b, _ := img.At(x, y).RGBA(); r == 0xffff && g == 0 && b == 0 {
				span = span.Union(image.Rect(x, 0, x+1, 1))
			}
		}
	}
	return span
}

func TestGIFHasAFrameForEachState(t *testing.T) {
	animation := must(gif.DecodeAll(strings.NewReader(drawn(t, GIF, script(t, walker)))))
	if len(animation.Image) != 3 {
		t.Fatalf("%d frames", len(animation.Image))
	}
	screen, last := image.NewRGBA(animation.Image[0].Rect), image.Rectangle{}
	for i, frame := range animation.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		span := redSpan(screen)
		if span.Empty() || span.Min.X < last.Max.X {
			t.Errorf("frame %d has the piece at %v, after %v", i, span, last)
		}
		last = span
	}
	if frames := len(must(gif.DecodeAll(strings.NewReader(drawn(t, GIF, maze(smallMaze))))).Image); frames != 8 {
		t.Errorf("a path of 7 moves has %d frames", frames)
	}
}

func TestPaletteColoursEveryPicture(t *testing.T) {
	puzzle := script(t, walker)
	if redSpan(must(png.Decode(strings.NewReader(drawn(t, PNG, puzzle))))).Empty() {
		t.Error("the PNG has no red")
	}
	for _, format := range []Format{SVG, Dot} {
		if got := strings.Count(drawn(t, format, puzzle), `"#ff0000"`); got != 3 {
			t.Errorf("%s has %d red tiles", format, got)
		}
	}
}

func TestLevelIsTheSameOnAnyNumberOfCores(t *testing.T) {
	const slow = `return { start = 1, goal = 0, successors = function(n, emit)
		for _ = 1, 1000 do n = (n + 3) % 3000 end
		emit((n + 1) % 3000, "up") emit(n * 7 % 3000, "down") end }`
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := must(NewLevel(t.Context(), script(t, slow), limit.Limits{}, true))
	runtime.GOMAXPROCS(4)
	if shared := must(NewLevel(t.Context(), script(t, slow), limit.Limits{}, true)); !reflect.DeepEqual(shared, alone) || alone.States != 3000 {
		t.Errorf("the levels differ, and have %d and %d states", alone.States, shared.States)
	}
}

// From the start lead many roads that never branch, and a tree that soon passes the limit.
func TestLargeLevelIsRefusedEarly(t *testing.T) {
	const roads, branches = 50_000, 10
	expansions := 0
	puzzle := plain(solver.Problem[int]{
		Goals: []int{math.MinInt},
		Successors: func(n int, emit func(int, float64)) {
			expansions++
			for i := 1; n == 0 && i <= roads; i++ {
				emit(-i, 1)
			}
			for i := 1; n >= 0 && i <= branches; i++ {
				emit(n*branches+i, 1)
			}
			if n < 0 {
				emit(n-roads, 1)
			}
		},
		MoveName: func(_, _, _ int) string { panic("a move was named") },
		Show:     func(int) string { panic("a state was shown") },
	}.Model().Model)
	// Breadth first, it takes about 200,000.
	if _, err := NewLevel(t.Context(), puzzle, limit.Limits{}, true); !errors.Is(err, errLevelTooLarge) || expansions > 80_000 {
		t.Errorf("after %d expansions: %v", expansions, err)
	}
}
