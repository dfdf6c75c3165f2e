package graph_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sextant/sextant/solver/graph"
)

// Each size has ten times the edges of the one before.
func BenchmarkParse(b *testing.B) {
	for _, format := range []struct{ name, header, row string }{
		{"CSV", "%d nodes and %d edges\nfrom,to,cost\n", "node%d,node%d,%d.5\n"},
		{"DIMACS", "p sp %d %d\n", "a %d %d %d\n"},
	} {
		for _, edges := range []int{10_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprint(format.name, "/", edges), func(b *testing.B) {
				r, nodes := rand.New(rand.NewPCG(1, 2)), edges/3
				var text strings.Builder
				fmt.Fprintf(&text, format.header, nodes, edges)
				for range edges {
					fmt.Fprintf(&text, format.row, 1+r.IntN(nodes), 1+r.IntN(nodes), r.IntN(1000))
				}
				b.SetBytes(int64(text.Len()))
				b.ReportAllocs()
				for b.Loop() {
					must(graph.Parse(text.String(), graph.Options{}))
				}
			})
		}
	}
}
