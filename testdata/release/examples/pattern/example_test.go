package pattern_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/pattern"
)

func ExampleBuild() {
	ctx := context.Background()
	estimate, err := pattern.Build(ctx, pattern.Spec{
		Goal:         []byte("abcdefgh"),
		Successors:   pancakes,
		Predecessors: pancakes,
		Groups:       [][]byte{[]byte("abcd"), []byte("efgh")},
	}, pattern.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(ctx, solver.Problem[string]{
		Start: "hfdbgeca",
		Goals: []string{"abcdefgh"},
		Successors: func(s string, emit func(string, float64)) {
			pancakes([]byte(s), func(next []byte, cost float64) { emit(string(next), cost) })
		},
		Heuristic: func(s string) float64 { return estimate([]byte(s)) },
	}, solver.Options{})
	fmt.Println(result.Cost, err)
	// Output: 8 <nil>
}
