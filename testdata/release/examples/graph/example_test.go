package graph_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/graph"
)

func Example() {
	roads, err := graph.New([]graph.Edge{
		{From: "Ash", To: "Birch", Cost: 4},
		{From: "Birch", To: "Cedar", Cost: 2.5},
		{From: "Ash", To: "Cedar", Cost: 9},
	}, graph.Undirected)
	if err != nil {
		log.Fatal(err)
	}
	puzzle, err := roads.Query("Cedar", "Ash")
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(context.Background(), puzzle, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Cost, result.Path)
	// Output: 6.5 [Cedar Birch Ash]
}

func ExampleParse() {
	roads, err := graph.Parse("Source;Target;Weight\nAsh;Birch;4\nBirch;Cedar;2,5\n", graph.Options{})
	if err != nil {
		log.Fatal(err)
	}
	_, err = roads.Query("Ash", "Ceder")
	fmt.Println(err)
	// Output: there is no node "Ceder"; did you mean "Cedar"?
}
