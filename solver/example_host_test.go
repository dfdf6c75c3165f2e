package solver_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/sextant/sextant/solver"
)

func ExampleSearch_StepFor() {
	ctx, drawFrame := context.Background(), func() {}
	search, err := solver.NewSearch(ctx, knight(100), solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer search.Close()
	for !search.StepFor(ctx, time.Millisecond) {
		drawFrame()
	}
	result, err := search.Result()
	fmt.Println(result.Cost, err)
	// Output: 66 <nil>
}

func ExampleTo() {
	ctx := context.Background()
	here := solver.From(knight(8), Cell{3, 3})
	toEdge := solver.To(here, func(c Cell) bool { return c.X == 0 })
	result, err := solver.Solve(ctx, toEdge, solver.Options{})
	fmt.Println(result.Cost, err)
	// Output: 2 <nil>
}
