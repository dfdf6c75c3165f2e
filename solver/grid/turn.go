package grid

import (
	"cmp"
	"errors"
	"math"
	"math/bits"

	"github.com/sextant/sextant/internal/core"
)

// noHeading is the heading of a unit that has not moved.
const noHeading direction = 8

// turning are the rules for a unit that pays for turning. A state is a cell and the
// direction of the move into it, numbered cell<<shift + direction. Those without a
// heading come after all the others.
type turning struct {
	*rules
	shift   uint8
	unmoved core.ID // the first state without a heading
}

func newTurning(r *rules) *turning {
	t := &turning{rules: r, shift: 3}
	if r.movement == FourWay {
		t.shift = 2
	}
	t.unmoved = core.ID(len(r.kinds)) << t.shift
	return t
}

func (t *turning) join(cell core.ID, heading direction) core.ID {
	if heading == noHeading {
		return t.unmoved + cell
	}
	return cell<<(t.shift&3) + core.ID(heading)
}

func (t *turning) split(state core.ID) (cell core.ID, heading direction) {
	if state >= t.unmoved {
		return state - t.unmoved, noHeading
	}
	return state >> (t.shift & 3), direction(state & (1<<(t.shift&3) - 1))
}

// price returns the cost of a move in direction d, into a cell that costs so much.
func (t *turning) price(cost float64, heading, d direction) float64 {
	if cost = float64(cost * lengths[d]); d != heading && heading != noHeading {
		return cost + t.turn
	}
	return cost
}

// headings yields those that the unit can have at a cell.
func (t *turning) headings(cell core.ID) func(func(direction) bool) {
	return func(yield func(direction) bool) {
		for from := t.sources(cell); from != 0; from &= from - 1 {
			if !yield(opposite(from.first())) {
				return
			}
		}
		yield(noHeading)
	}
}

func (t *turning) Successors(state core.ID, out []core.Edge) []core.Edge {
	cell, heading := t.split(state)
	for moves := t.moves[cell]; moves != 0; moves &= moves - 1 {
		d := moves.first()
		to, cost := cell+t.offsets[d], t.least
		if !t.uniform {
			cost = t.cost(to)
		}
		out = append(out, core.Edge{To: t.join(to, d), Cost: t.price(cost, heading, d)})
	}
	return out
}

// Onward hides that of the rules, whose pruning does not allow for turns.
func (t *turning) Onward(state, _ core.ID, out []core.Edge) ([]core.Edge, int) {
	out = t.Successors(state, out)
	return out, len(out)
}

func (t *turning) Predecessors(state core.ID, out []core.Edge) []core.Edge {
	cell, d := t.split(state)
	if d == noHeading || !t.sources(cell).has(opposite(d)) {
		return out
	}
	from := cell - t.offsets[d]
	for heading := range t.headings(from) {
		out = append(out, core.Edge{To: t.join(from, heading), Cost: t.price(t.cost(cell), heading, d)})
	}
	return out
}

func (t *turning) Goal(state core.ID) bool {
	cell, _ := t.split(state)
	return t.rules.Goal(cell)
}

// Heuristic adds to the distance the turns that even open ground would need.
func (t *turning) Heuristic(state core.ID) float64 {
	cell, heading := t.split(state)
	c, best := t.cell(cell), math.Inf(1)
	for i := range t.boxes {
		b := &t.boxes[i]
		dx, dy := max(b.min.X-c.X, 0)+min(b.max.X-c.X, 0), max(b.min.Y-c.Y, 0)+min(b.max.Y-c.Y, 0)
		wide, tall := max(dx, -dx), max(dy, -dy)
		turns := 0
		if t.movement == FourWay {
			needed := towards[cmp.Compare(dy, 0)+1][cmp.Compare(dx, 0)+1]
			if turns = bits.OnesCount8(uint8(needed &^ (1 << heading))); heading == noHeading {
				turns = max(turns-1, 0)
			}
		} else if b.min == b.max && heading != noHeading {
			if n := max(wide, tall); dx != n*steps[heading].X || dy != n*steps[heading].Y {
				turns = 1
			}
		}
		if h := t.distance(wide, tall) + float64(float64(turns)*t.turn); h < best {
			best = h
		}
	}
	return best
}

// towards gives the straight moves that a way needs, by the signs of its y and x.
var towards = [3][3]directions{
	{1<<up | 1<<left, 1 << up, 1<<up | 1<<right},
	{1 << left, 0, 1 << right},
	{1<<down | 1<<left, 1 << down, 1<<down | 1<<right},
}

type turnQuery struct {
	*turning
	start Cell
}

// Model makes a turnQuery a solver.Puzzle.
func (q turnQuery) Model() core.Typed[Cell] {
	// Every heading is listed, for Set may yet open a way in from any side.
	var goals []core.ID
	for _, cell := range q.targets {
		goals = append(goals, q.join(cell, noHeading))
		for heading := range 1 << q.shift {
			goals = append(goals, q.join(cell, heading))
		}
	}
	dense := &core.Dense{
		Size: int(q.unmoved) + len(q.kinds), Rules: q.turning, Scratch: &q.turnScratch,
		Jumps: func() (core.JumpRules, error) {
			return nil, errors.New("jump point search cannot charge for turning; use astar")
		},
	}
	m := q.model(dense, q.start, goals, numbering{
		state:  func(c Cell) core.ID { return q.join(q.id(c), noHeading) },
		cellOf: func(state core.ID) core.ID { cell, _ := q.split(state); return cell },
	})
	m.View.Label = func(s core.State) string {
		cell, heading := q.split(s.(core.ID))
		if heading == noHeading {
			return q.cell(cell).String()
		}
		return q.cell(cell).String() + " facing " + directionNames[heading]
	}
	return m
}
