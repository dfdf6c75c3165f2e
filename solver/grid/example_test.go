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

// One grid serves any number of goroutines, and is neither copied nor cleared between them.
func Example_manyQueries() {
	plain, err := grid.New(100, 100, func(c grid.Cell) float64 {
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
			puzzle, err := plain.Query(unit, grid.Cell{X: 99, Y: 0})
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

func ExampleGrid_Set() {
	ctx := context.Background()
	castle, err := grid.Parse("S#G\n.#.\n...", grid.Options{})
	if err != nil {
		log.Fatal(err)
	}
	puzzle, err := castle.Query(castle.Starts()[0], castle.Goals()...)
	if err != nil {
		log.Fatal(err)
	}
	door := grid.Cell{X: 1, Y: 0}
	for _, cost := range []float64{1, grid.Wall} {
		if err := castle.Set(door, cost); err != nil {
			log.Fatal(err)
		}
		result, err := solver.Solve(ctx, puzzle, solver.Options{})
		fmt.Println(result.Cost, err)
	}
	// Output:
	// 2 <nil>
	// 6 <nil>
}

func ExampleGrid_Field() {
	ctx := context.Background()
	town, err := grid.Parse("S#G\n.#.\nS.S", grid.Options{})
	if err != nil {
		log.Fatal(err)
	}
	crowd := town.Starts()
	field, err := town.Field(ctx, town.Goals()...)
	if err != nil {
		log.Fatal(err)
	}
	for i, at := range crowd {
		if next, ok := field.Next(at); ok {
			crowd[i] = next
		}
	}
	fmt.Println(crowd, field.Cost(crowd[0]))
	// Output: [0,1 1,2 2,1] 5
}

func ExampleGrid_For() {
	ctx := context.Background()
	yard, err := grid.Parse("..#..\n.....\n.....", grid.Options{})
	if err != nil {
		log.Fatal(err)
	}
	roads, err := yard.For(grid.Unit{Size: 2, Turn: 0.5})
	if err != nil {
		log.Fatal(err)
	}
	puzzle, err := roads.Query(grid.Cell{X: 0, Y: 0}, grid.Cell{X: 3, Y: 0})
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(ctx, puzzle, solver.Options{})
	fmt.Println(result.Cost, result.Path, err)
	// Output: 6 [0,0 0,1 1,1 2,1 3,1 3,0] <nil>
}
