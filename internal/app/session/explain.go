package session

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/solver"
)

// explain returns an error's message in the terms of the command line.
func explain(err error) string {
	if statusOf(err) != "limit" {
		return err.Error()
	}
	swaps := []string{
		context.Canceled.Error(), "interrupted",
		context.DeadlineExceeded.Error(), "the time limit was reached",
		fmt.Sprintf("%.10g", math.SmallestNonzeroFloat64), "0", // see readFlags
	}
	spent, outOfMemory := errors.AsType[*limit.MemoryError](err)
	if outOfMemory {
		swaps = append(swaps,
			spent.Error(), "the memory limit of "+term.Bytes(spent.Limit)+" was reached",
			"idastar (", "--algo idastar (", "novelty (", "--algo novelty (", "try bidir", "try --algo bidir", "try astar", "try --algo astar",
			"a weight such as 2", "--weight 2", "anytime or beam", "--algo anytime or beam", "heuristic, beam", "heuristic, --algo beam",
			"a smaller width", "a smaller --width", "a limit on the cost", "--max-cost", "more memory", "a larger --max-memory")
	}
	message := strings.NewReplacer(swaps...).Replace(err.Error())
	if outOfMemory && !strings.Contains(message, "--max-memory") {
		message += "; --max-memory raises it"
	}
	return message
}

// explained adds to a proof that there is no path the mistake that may lie behind it.
func explained(p *catalog.Puzzle, err error) error {
	if errors.Is(err, solver.ErrNoPath) && p.View.Unsolvable != nil {
		if mistake := p.View.Unsolvable(); mistake != "" {
			return fmt.Errorf("%w; %s", err, mistake)
		}
	}
	return err
}

// offerNovelty adds to the error of a search with no heuristic that ran out of time or
// expansions the algorithm that needs none. One that ran out of memory has its own advice.
func offerNovelty(p *catalog.Puzzle, a solver.Algorithm, err error) error {
	const offer = "; with no heuristic, try --algo novelty, which often finds a solution sooner, though not the cheapest"
	_, spent := errors.AsType[*limit.Error](err)
	if m := p.Model(); !spent || m.HasHeuristic || m.Dense != nil || a == solver.Novelty || errors.Is(err, limit.ErrCost) {
		return err
	}
	return fmt.Errorf("%w%s", err, offer)
}
