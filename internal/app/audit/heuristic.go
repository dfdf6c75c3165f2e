package audit

import (
	"context"
	"math"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/solver"
)

// Overestimates is the warning for a heuristic that can hide a cheapest solution.
const Overestimates = `the heuristic overestimates, so it was left out; "check" shows where`

// Algorithm returns how to find a cheapest solution: by A*, unless the script asks
// for its heuristic to be ignored.
func Algorithm(p *catalog.Puzzle) solver.Algorithm {
	if p.Algorithm == solver.Dijkstra {
		return solver.Dijkstra
	}
	return solver.AStar
}

// compare holds the solution against the cost that another search found.
func (a *auditor) compare(other float64) {
	cost := math.Inf(1)
	if a.Solution != nil {
		cost = a.Solution.Cost
	}
	a.misled = a.misled || a.puzzle.Model().HasHeuristic && core.Cheaper(other, cost)
}

// checkHeuristic looks for an overestimate. One that leaves the level's own cost right can
// still spoil the searches about events and pieces, which have no other to be compared with.
func (a *auditor) checkHeuristic(ctx context.Context) error {
	const mostNodes = 100_000
	o := a.search
	if !a.puzzle.Model().HasHeuristic || o.Algorithm == solver.Dijkstra || a.Events == nil && a.options.Pieces == "" {
		return nil
	}
	if o.StopAtGoal = true; o.MaxNodes == 0 || o.MaxNodes > mostNodes {
		o.MaxNodes = mostNodes
	}
	// What was found before an error holds, and the other questions report their own errors.
	report, _ := solver.Check(ctx, trusted{a.puzzle}, o)
	a.misled = report.Admissible == solver.No
	return nil
}

// trusted spares a check the slow tests that are not about the heuristic.
type trusted struct{ *catalog.Puzzle }

func (p trusted) Model() core.Typed[core.State] {
	model := p.Puzzle.Model()
	model.Diagnose, model.TrustKey = nil, true
	return model
}
