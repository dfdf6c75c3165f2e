package repl_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/sextant/sextant/repl"
	"github.com/sextant/sextant/solver"
)

func Example() {
	ctx := context.Background()
	doubling := solver.Problem[int]{
		Start:      1,
		Goals:      []int{10},
		Successors: solver.Neighbors(func(n int) []int { return []int{n + 1, n * 2} }, nil),
	}
	err := repl.Run(ctx, repl.Options{
		In:      strings.NewReader("move 1\nhint\n"),
		Out:     os.Stdout,
		Puzzles: []repl.Puzzle{repl.NewPuzzle("doubling", "Reach ten", doubling)},
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 2
	// 1 move played, cost 1.
	// Try move #2 (to 4): 3 moves to go, cost 3 (optimal)
}
