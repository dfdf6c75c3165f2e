package grid_test

import (
	"context"
	"fmt"
	"log"
	"sync"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

func Example() {
	maze, err := grid.Parse("S.#G\n.9..\n....", grid.Options{})
	if err != nil {
		log.Fatal(err)
	}
	puzzle, err := maze.Query(maze.Starts()[0], maze.Goals()...)
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(context.Background(), puzzle, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Cost, result.Path[:4])
	// Output: 7 [0,0 0,1 0,2 1,2]
}

// One grid serves any number of goroutines, and is never copied or cleared.
func Example_manyQueries() {
	field, err := grid.New(100, 100, func(c grid.Cell) float64 {
		if c.X == 50 && c.Y > 0 {
			return grid.Wall
		}
		return 1
	}, grid.EightWay)
	if err != nil {
		log.Fatal(err)
	}
	units := []grid.Cell{{X: 0, Y: 0}, {X: 49, Y: 99}, {X: 90, Y: 9}}
	costs := make([]float64, len(units))
	var group sync.WaitGroup
	for i, unit := range units {
		group.Go(func() {
			puzzle, err := field.Query(unit, grid.Cell{X: 99, Y: 0})
			if err != nil {
				log.Fatal(err)
			}
			result, err := solver.Solve(context.Background(), puzzle, solver.Options{Algorithm: solver.JumpPoint})
			if err != nil {
				log.Fatal(err)
			}
			costs[i] = result.Cost
		})
	}
	group.Wait()
	fmt.Printf("%.2f\n", costs)
	// Output: [99.00 149.00 12.73]
}
