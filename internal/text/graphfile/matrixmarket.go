package graphfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/text/tabular"
)

// parseMatrixMarket reads NIST's exchange format. The entry in row i and column j
// is an edge from node i to node j.
func parseMatrixMarket(text string, options Options) (*Graph, error) {
	if err := options.noColumns("a Matrix Market file"); err != nil {
		return nil, err
	}
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	banner := strings.Fields(strings.ToLower(first))
	if len(banner) != 5 || banner[1] != "matrix" || !slices.Contains([]string{"coordinate", "array"}, banner[2]) ||
		!slices.Contains([]string{"real", "double", "integer", "pattern"}, banner[3]) || banner[4] != "general" && banner[4] != "symmetric" {
		return nil, tabular.Errorf(1, "a Matrix Market graph is a coordinate or array matrix; real, integer or pattern; and general or symmetric")
	}
	r := marketReader{Graph: &Graph{format: "Matrix Market"}, dense: banner[2] == "array", symmetric: banner[4] == "symmetric", valued: banner[3] != "pattern" && !options.unitCosts()}
	header := 0
	for line, words := range records(text) {
		var err error
		if header == 0 {
			header, err = line, r.readSize(words, len(text))
		} else {
			err = r.readEntry(words)
		}
		if err != nil {
			return nil, tabular.Errorf(line, "%w", err)
		}
	}
	switch {
	case header == 0:
		return nil, tabular.Errorf(1, "there are no edges")
	case r.entries != r.declared:
		return nil, tabular.Errorf(header, "the header says %d entries, but the file has %d", r.declared, r.entries)
	case r.symmetric && options.Direction == Directed: // an entry stands for its mirror image too
		for _, a := range r.arcs {
			r.arcs = append(r.arcs, a.reversed())
		}
	}
	r.setNumberedArcs(r.arcs, options.Direction == Directed || options.Direction == 0 && !r.symmetric, !r.valued)
	return r.Graph, nil
}

type marketReader struct {
	*Graph
	dense, symmetric, valued bool
	declared, entries        int
	row, column              int32 // of a dense matrix's next entry
	arcs                     []Arc
}

func (r *marketReader) readSize(words []string, bytes int) (err error) {
	if r.dense {
		words = append(words, "0")
	}
	if len(words) != 3 || !isCount(strings.Join(words, "")) {
		return errors.New("expected the numbers of rows, of columns and, in a coordinate matrix, of entries")
	}
	if words[0] != words[1] {
		return fmt.Errorf("a graph's matrix is square, but this has %.30s rows and %.30s columns", words[0], words[1])
	}
	if r.size, r.declared, err = readCounts(words[0], words[2], bytes); err != nil || !r.dense {
		return err
	}
	if r.size > maxMatrix {
		return fmt.Errorf("an array can have at most %d rows", maxMatrix)
	}
	if r.declared = r.size * r.size; r.symmetric {
		r.declared = r.size * (r.size + 1) / 2
	}
	return nil
}

func (r *marketReader) readEntry(words []string) error {
	r.entries++
	if !r.dense {
		if len(words) < 2 || r.valued && len(words) != 3 {
			return errors.New(`expected "ROW COLUMN VALUE"`)
		}
		value := "1"
		if r.valued {
			value = words[2]
		}
		a, err := r.readArc(words[0], words[1], value)
		r.arcs = append(r.arcs, a)
		return err
	}
	// An array goes down each column in turn, from the diagonal if it is symmetric.
	cost, err := tabular.Point.Number(words[0])
	if err != nil || len(words) > 1 {
		return errors.New("expected one number")
	}
	if cost != 0 {
		r.arcs = append(r.arcs, Arc{r.row, r.column, cost})
	}
	if r.row++; int(r.row) == r.size {
		if r.row, r.column = 0, r.column+1; r.symmetric {
			r.row = r.column
		}
	}
	if !r.valued {
		return nil
	}
	return CheckCost(cost)
}
