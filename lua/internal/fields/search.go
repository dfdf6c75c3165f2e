package fields

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/text/size"
	"github.com/sextant/sextant/solver"
)

// optionNames are those of the command's flags.
var optionNames = []string{"algo", "weight", "width", "shorten", "partial", "workers", "max_cost", "max_nodes", "max_memory", "timeout"}

// Options reads the options of sextant.solve or sextant.distances, which may be nil.
// The algorithm is the puzzle's own choice. Workers is checked and left at one, since
// the callbacks belong to one Lua state.
func Options(table Value, algorithm solver.Algorithm) (solver.Options, error) {
	switch table.Type() {
	case "nil":
		return solver.Options{Algorithm: algorithm}, nil
	case "table":
	default:
		return solver.Options{}, misuse("the options are %s; they must be a table, as in { max_nodes = 1000 }", Describe(table))
	}
	r := &reader{table: table, err: CheckNames(table, optionNames)}
	o := solver.Options{
		Algorithm: algorithm,
		Width:     int(r.whole("width", 1, math.MaxInt32)),
		MaxNodes:  r.whole("max_nodes", 0, 1<<53),
		MaxMemory: amount(r, "max_memory", 1, size.Parse),
		Timeout:   amount(r, "timeout", time.Second, time.ParseDuration),
	}
	r.whole("workers", 1, 1024)
	o.Weight, _ = r.number("weight")
	o.Shorten, _ = r.boolean("shorten")
	o.Partial, _ = r.boolean("partial")
	if cost, given := r.number("max_cost"); given {
		if o.MaxCost = cost; cost == 0 { // which to the solver is no limit
			o.MaxCost = math.SmallestNonzeroFloat64
		}
	}
	if name, given := r.text("algo"); given {
		var err error
		o.Algorithm, err = solver.ParseAlgorithm(name)
		r.fail(err)
	}
	return o, r.err
}

// amount reads a field that is text with a unit, or a number of some unit.
func amount[T ~int64](r *reader, name string, unit T, parse func(string) (T, error)) T {
	v, _ := r.get(name, "number", "string")
	switch given := v.Scalar().(type) {
	case float64:
		if given >= 0 {
			return T(math.Ceil(min(given*float64(unit), 1<<60)))
		}
		r.fail(fmt.Errorf("%s must be zero or more, not %v", name, given))
	case string:
		n, err := parse(given)
		if err == nil {
			return n
		}
		r.fail(fmt.Errorf("%s: %w", name, err))
	}
	return 0
}

// A Result is the table that sextant.solve returns.
type Result[S any] struct {
	Scalars []Scalar
	// These are the fields path and moves, which are left out if Path is nil.
	Path  []S
	Moves []string
	// Limit is the one that ended the search, with or without a path, or nil.
	Limit error
}

// A Scalar is a field that holds a bool, a float64 or a string.
type Scalar struct {
	Name  string
	Value any
}

// Solve is sextant.solve. A proof that there is no path and a limit are results, whose
// fields are named as in the command's JSON. An error is for the runtime to raise. So
// is a limit that was not this search's own, which the runtime must look for.
func Solve[S any](ctx context.Context, p solver.Puzzle[S], o solver.Options) (Result[S], error) {
	found, err := solver.Solve(ctx, p, o)
	status := "solved"
	switch {
	case errors.Is(err, solver.ErrNoPath):
		status = "unsolvable"
	case errors.Is(err, solver.ErrLimit):
		status = "limit"
	case err != nil:
		return Result[S]{}, err
	}
	r := Result[S]{Path: found.Path, Scalars: append(make([]Scalar, 0, 6),
		Scalar{"status", status}, Scalar{"optimal", found.Optimal}, Scalar{"partial", found.Partial}, Scalar{"expanded", float64(found.Stats.Expanded)},
	)}
	if r.Limit = found.Stopped; status == "limit" {
		r.Limit = err
	}
	if found.Path != nil {
		r.Scalars = append(r.Scalars, Scalar{"cost", found.Cost})
	}
	if err != nil {
		r.Scalars = append(r.Scalars, Scalar{"error", err.Error()})
	}
	for _, move := range found.Moves {
		r.Moves = append(r.Moves, move.Name)
	}
	return r, nil
}

// Distances is the search behind sextant.distances. It calls keep with every state that
// can be reached, or one for each key, and its cost from the nearest start, cheapest
// first. A cell comes once for each heading if turns cost, and the first is its distance.
// The puzzle's goal and heuristic play no part. MaxCost leaves out the dearer states, and
// any other limit is an error.
func Distances[S any](ctx context.Context, p solver.Puzzle[S], o solver.Options, keep func(state S, cost float64)) error {
	o.Algorithm, o.Partial, o.Shorten = solver.Dijkstra, false, false
	search, err := solver.NewSearch(ctx, solver.To(p, func(S) bool { return false }), o)
	if err != nil {
		return err
	}
	defer search.Close()
	search.Step(ctx, math.MaxInt)
	if _, err := search.Result(); !errors.Is(err, solver.ErrNoPath) && !errors.Is(err, limit.ErrCost) {
		return err
	}
	for node := range search.Closed() {
		keep(node.State, node.G)
	}
	return nil
}
