package grid_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sextant/sextant/solver"
	"github.com/sextant/sextant/solver/grid"
)

// An operation is 100 evenly spaced queries.
func BenchmarkQueries(b *testing.B) {
	for _, name := range []string{"brc202d", "random512-10-0"} {
		for _, algorithm := range []solver.Algorithm{solver.AStar, solver.JumpPoint} {
			b.Run(fmt.Sprint(name, "/", algorithm), func(b *testing.B) {
				g, rows := readScenarios(b, name)
				var expanded int64
				b.ReportAllocs()
				for b.Loop() {
					for i := range 100 {
						s := rows[i*len(rows)/100]
						result, err := solver.Solve(b.Context(), query(b, g, s.from, s.to), solver.Options{Algorithm: algorithm})
						if err != nil {
							b.Fatal(err)
						}
						expanded += result.Stats.Expanded
					}
				}
				b.ReportMetric(float64(expanded)/float64(b.N), "expanded/op")
			})
		}
	}
}

// scattered returns a square Moving AI map of which a tenth is walls, but not
// the top left or the bottom right.
func scattered(side int) string {
	r := rand.New(rand.NewPCG(9, 10))
	cells := slices.Repeat([]byte{'.'}, side*side)
	for range len(cells) / 10 {
		cells[2*side+r.IntN(len(cells)-4*side)] = '@'
	}
	var rows []string
	for row := range slices.Chunk(cells, side) {
		rows = append(rows, string(row))
	}
	return movingAI(rows...)
}

// Each size has ten times the cells of the one before, and the last is 100 MB.
func BenchmarkParse(b *testing.B) {
	for _, side := range []int{1000, 3162, 10000} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			text := scattered(side)
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				parse(b, text, grid.Options{})
			}
		})
	}
}
