package solver

import (
	"cmp"
	"math"

	"github.com/sextant/sextant/internal/core"
)

const defaultAnytimeWeight = 3

// anytime is weighted A* in rounds, each with a smaller weight than the last,
// that share one tree (after Likhachev, Gordon and Thrun's ARA*). A round ends
// at a better solution, or when OPEN holds nothing that looks like one. The last
// has weight 1, and so is A*.
type anytime struct{ *bestFirst }

func startAnytime(r *run) error {
	a := anytime{r.newBestFirst(1, 1, reopenClosed)}
	if a.guarantee = 0; r.model.HasHeuristic {
		a.setWeight(cmp.Or(r.Weight, defaultAnytimeWeight))
	}
	return a.start(a.step)
}

func (a anytime) setWeight(weight float64) {
	if a.hWeight, a.reopening = weight, deferClosed; weight == 1 {
		a.reopening = reopenClosed
	}
}

func (a anytime) step() error {
	id, g, err := a.takeInRound()
	if err != nil || a.done {
		return err
	}
	if err := a.visit(id, g); err != nil || !a.done {
		return err
	}
	a.done = false
	a.setUpperBound(a.path.Cost)
	a.tighten(0)
	defer a.report(true)
	return a.nextRound()
}

// takeInRound takes the next state, in a later round if need be.
func (a anytime) takeInRound() (core.ID, float64, error) {
	for {
		id, g, err := a.take()
		if err != nil {
			return 0, 0, err
		}
		if id != core.None {
			_, h := a.costs(id, a.nodes.At(id))
			if a.hWeight == 1 {
				a.tighten(g + h)
			}
			if core.Cheaper(a.priority(g, h), a.upperBound) || !a.solved() {
				return id, g, nil
			}
			a.nodes.At(id).status = Open
			a.waiting++
		}
		if err := a.nextRound(); err != nil || a.done {
			return 0, 0, err
		}
	}
}

// nextRound lowers the weight and queues OPEN again. Some state of a cheapest
// solution is always there with its true g, so the least g+h is a lower bound.
func (a anytime) nextRound() error {
	if weight := 1 + (a.hWeight-1)*3/4; weight < 1.05 {
		a.setWeight(1)
	} else {
		a.setWeight(math.Floor(weight*64) / 64) // exact in binary, so that ties stay ties
	}
	a.queue.Clear()
	lower := a.upperBound
	for id := range core.ID(a.nodes.Len()) {
		if err := a.meter.Poll(); err != nil {
			return err
		}
		n := a.nodes.At(id)
		if n.status != Open && n.status != deferred {
			continue
		}
		g, h := a.costs(id, n)
		if !core.Cheaper(g+h, a.upperBound) {
			a.discard(id)
			continue
		}
		n.status, lower = Open, min(lower, g+h)
		if err := a.queue.Push(id, a.priority(g, h), g); err != nil {
			return err
		}
	}
	if a.waiting == 0 && !a.solved() {
		return a.exhausted()
	}
	a.tighten(lower)
	a.done = a.waiting == 0
	return nil
}

// tighten raises the lower bound, and improves the solution's guarantee to match.
func (a anytime) tighten(lower float64) {
	switch a.raiseBound(lower); {
	case !a.solved():
	case !core.Cheaper(a.lowerBound, a.path.Cost):
		a.factor, a.lowerBound = 1, a.path.Cost
	case a.lowerBound > 0:
		a.factor = a.path.Cost / a.lowerBound
	}
}
