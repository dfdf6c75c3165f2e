package solver_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"

	"github.com/sextant/sextant/solver"
)

type Cell struct{ X, Y int }

// knight is the puzzle of taking a knight from one corner of a board to the other.
func knight(size int) solver.Problem[Cell] {
	exit := Cell{size - 1, size - 1}
	jumps := []Cell{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
	return solver.Problem[Cell]{
		Start: Cell{0, 0},
		Goal:  func(c Cell) bool { return c == exit },
		Successors: func(c Cell, emit func(Cell, float64)) {
			for _, jump := range jumps {
				if x, y := c.X+jump.X, c.Y+jump.Y; min(x, y) >= 0 && max(x, y) < size {
					emit(Cell{x, y}, 1)
				}
			}
		},
		Heuristic: func(c Cell) float64 { return math.Ceil(float64(exit.X-c.X+exit.Y-c.Y) / 3) },
	}
}

func Example() {
	ctx := context.Background()
	result, err := solver.Solve(ctx, knight(8), solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Cost, len(result.Path), result.Guarantee())
	// Output: 6 7 optimal
}

func ExampleSolve_errors() {
	ctx := context.Background()
	_, err := solver.Solve(ctx, knight(2), solver.Options{})
	fmt.Println(errors.Is(err, solver.ErrNoPath))
	result, err := solver.Solve(ctx, knight(100), solver.Options{MaxNodes: 10})
	fmt.Println(errors.Is(err, solver.ErrLimit), result.Stats.Expanded)
	// Output:
	// true
	// true 10
}

// A game can spread a search over its frames.
func ExampleSearch_Step() {
	ctx, drawFrame := context.Background(), func() { fmt.Println("a frame") }
	search, err := solver.NewSearch(ctx, knight(100), solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer search.Close()
	for !search.Step(ctx, 150) {
		drawFrame()
	}
	result, err := search.Result()
	fmt.Println(result.Cost, err)
	// Output:
	// a frame
	// a frame
	// 66 <nil>
}

// Slices cannot be compared, so these states are told apart by a key.
func ExampleKeyed() {
	result, err := solver.Solve(context.Background(), solver.Keyed[[]byte, string]{
		Key:   func(word []byte) string { return string(word) },
		Start: []byte("cab"),
		Goal:  slices.IsSorted[[]byte],
		Successors: solver.Neighbors(func(word []byte) (swapped [][]byte) {
			for i := range len(word) - 1 {
				next := slices.Clone(word)
				next[i], next[i+1] = next[i+1], next[i]
				swapped = append(swapped, next)
			}
			return swapped
		}, nil),
	}, solver.Options{})
	fmt.Printf("%s %v\n", result.Path, err)
	// Output: [cab acb abc] <nil>
}

func ExampleCount() {
	tally, err := solver.Count(context.Background(), knight(8), solver.Options{})
	fmt.Println(tally.Count, err)
	// Output: 108 <nil>
}

func ExampleCheck() {
	problem := knight(8)
	problem.Heuristic = func(c Cell) float64 { return float64(7 - c.X) }
	report, err := solver.Check(context.Background(), problem, solver.Options{})
	fmt.Println(report.Admissible, report.Findings[0].Flaw, err)
	// Output: no overestimate <nil>
}

// Novelty needs no heuristic. Here the frogs and toads must change places, by stepping
// or hopping forward.
func Example_novelty() {
	type board [13]byte
	p := solver.Problem[board]{
		Start: board([]byte("FFFFFF.TTTTTT")),
		Goal:  func(s board) bool { return string(s[:]) == "TTTTTT.FFFFFF" },
		Successors: func(s board, emit func(board, float64)) {
			gap := strings.IndexByte(string(s[:]), '.')
			for from := max(gap-2, 0); from <= min(gap+2, len(s)-1); from++ {
				if from < gap && s[from] == 'F' || from > gap && s[from] == 'T' {
					next := s
					next[gap], next[from] = s[from], '.'
					emit(next, 1)
				}
			}
		},
	}
	// This is optional: without it, the facts are found from the array.
	p.Features = func(s board, emit func(uint64)) {
		for cell, piece := range s {
			emit(uint64(cell)<<8 | uint64(piece))
		}
	}
	r, err := solver.Solve(context.Background(), p, solver.Options{Algorithm: solver.Novelty, Shorten: true})
	fmt.Println(r.Cost, r.Guarantee(), err)
	// Output: 48 optimal <nil>
}
