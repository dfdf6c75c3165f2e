package main

import (
	"context"
	"math"
	"strings"

	"github.com/sextant/sextant/solver"
)

// Boards from Korf, "Depth-first iterative-deepening", 1985. The goal has the blank first.
const (
	korf2  = "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6"
	korf4  = "5 12 10 7 15 11 14 0 8 2 1 13 3 4 9 6"
	korf55 = "13 8 14 3 9 1 0 7 15 5 4 10 12 2 6 11"
)

func tileBenchmarks() []benchmark {
	idastar := solver.Options{Algorithm: solver.IDAStar}
	return []benchmark{{
		name: "astar-tiles", about: "A* with Manhattan distance on Korf's 15-puzzle 2, through the Go API.", cost: 55,
		contenders: []contender{
			tilesInC("astar", korf2),
			tilesInGo("Sextant", korf2, unitCost, solver.Options{}),
			{name: "gonum", peer: true, slow: true, once: true, run: func() (result, error) { return gonumAStar(fifteen(korf2, unitCost)) }},
		},
		targets: []target{
			{measure: cpuTime, of: "Sextant", to: "C", atMost: 3},
			{measure: peakMemory, of: "Sextant", to: "C", atMost: 3},
		},
	}, {
		name: "astar-fractional", about: "A* on Korf's 15-puzzle 55, where a move costs the square root of its tile.",
		contenders: []contender{
			tilesInGo("Sextant", korf55, math.Sqrt, solver.Options{}),
			{name: "gonum", peer: true, run: func() (result, error) { return gonumAStar(fifteen(korf55, math.Sqrt)) }},
		},
	}, {
		name: "idastar-tiles", about: "IDA* with Manhattan distance on Korf's 15-puzzle 4, through the Go API.", cost: 56, runs: 3,
		contenders: []contender{
			tilesInC("idastar", korf4),
			tilesInGo("Sextant", korf4, unitCost, idastar),
			tilesInGo("two workers", korf4, unitCost, solver.Options{Algorithm: solver.IDAStar, Workers: 2}),
		},
		targets: []target{
			{measure: cpuTime, of: "Sextant", to: "C", atMost: 8},
			{measure: searchTime, of: "Sextant", to: "two workers", atLeast: 1.6},
		},
	}}
}

func tilesInC(algorithm, board string) contender {
	return contender{name: "C", command: func(w *builder) ([]string, error) {
		path, err := w.tilesBaseline()
		return append([]string{path, algorithm}, strings.Fields(board)...), err
	}}
}

func tilesInGo(name, board string, cost func(float64) float64, o solver.Options) contender {
	return contender{name: name, run: func() (result, error) {
		return resultOf(solver.Solve(context.Background(), fifteen(board, cost), o))
	}}
}

func unitCost(float64) float64 { return 1 }
