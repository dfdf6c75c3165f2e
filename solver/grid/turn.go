package grid

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/sextant/sextant/internal/core"
)

// noHeading is the heading of a unit that has not moved.
const noHeading direction = 8

// A numbering relates states to cells. A state is a cell and the direction of the move
// into it, numbered cell<<shift + direction. Those without a heading come after all the
// others. So in the zero numbering, for a unit that turns freely, a state is its cell.
type numbering struct {
	shift   uint8
	unmoved core.ID // the first state without a heading
}

func (n *numbering) join(cell core.ID, heading direction) core.ID {
	if heading == noHeading {
		return n.unmoved + cell
	}
	return cell<<(n.shift&3) + core.ID(heading)
}

func (n *numbering) split(state core.ID) (cell core.ID, heading direction) {
	if state >= n.unmoved {
		return state - n.unmoved, noHeading
	}
	return state >> (n.shift & 3), direction(state & (1<<(n.shift&3) - 1))
}

func (n *numbering) cellOf(state core.ID) core.ID {
	cell, _ := n.split(state)
	return cell
}

// turning are the rules for a unit that pays for turning.
type turning struct{ rules }

func newTurning(r *rules) *turning {
	if r.shift = 3; r.movement == FourWay {
		r.shift = 2
	}
	r.unmoved = core.ID(len(r.kinds)) << r.shift
	return &turning{*r}
}

// price returns the cost of a move in direction d, into a cell that costs so much.
func (t *turning) price(cost float64, heading, d direction) float64 {
	if cost = float64(cost * lengths[d]); d != heading && heading != noHeading {
		return cost + t.turn
	}
	return cost
}

func (t *turning) Successors(state core.ID, out []core.Edge) []core.Edge {
	cell, heading := t.split(state)
	return t.edges(cell, heading, t.moves[cell], out)
}

func (t *turning) edges(cell core.ID, heading direction, moves directions, out []core.Edge) []core.Edge {
	for ; moves != 0; moves &= moves - 1 {
		d := moves.first()
		to, cost := cell+t.offsets[d], t.least
		if !t.uniform {
			cost = t.cost(to)
		}
		out = append(out, core.Edge{To: t.join(to, d), Cost: t.price(cost, heading, d)})
	}
	return out
}

// Onward leaves out the moves that would be dropped for Dense.Slack: the one back, and
// if a turn costs no more than a step, those that double back to where the parent leads.
func (t *turning) Onward(state, parent core.ID, out []core.Edge) ([]core.Edge, int) {
	cell, heading := t.split(state)
	var useless directions
	if parent < t.unmoved {
		if useless = 1 << opposite(heading); t.turn <= t.least {
			step := steps[heading]
			useless = backward[heading] & t.covered[(step.Y+1)*3+step.X+1][t.moves[cell-t.offsets[heading]]]
		}
	}
	return t.edges(cell, heading, t.moves[cell]&^useless, out), bits.OnesCount8(uint8(t.moves[cell]))
}

// backward gives the directions that are more than a right angle from each.
var backward = func() (sets [8]directions) {
	for d, a := range steps {
		for e, b := range steps {
			if a.X*b.X+a.Y*b.Y < 0 {
				sets[d] |= 1 << e
			}
		}
	}
	return sets
}()

func (t *turning) Predecessors(state core.ID, out []core.Edge) []core.Edge {
	cell, d := t.split(state)
	if d == noHeading || !t.sources(cell).has(opposite(d)) {
		return out
	}
	from := cell - t.offsets[d]
	edge := func(heading direction) core.Edge {
		return core.Edge{To: t.join(from, heading), Cost: t.price(t.cost(cell), heading, d)}
	}
	for before := t.sources(from); before != 0; before &= before - 1 {
		out = append(out, edge(opposite(before.first())))
	}
	return append(out, edge(noHeading))
}

func (t *turning) Goal(state core.ID) bool { return t.rules.Goal(t.cellOf(state)) }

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

// Model is that of the plain rules, with headings.
func (t *turning) Model() core.Typed[Cell] {
	m := t.rules.Model()
	// Every heading is listed, for Set may yet open a way in from any side.
	m.Goals = m.Goals[:0]
	for _, cell := range t.targets {
		m.Goals = append(m.Goals, t.join(cell, noHeading))
		for heading := range 1 << t.shift {
			m.Goals = append(m.Goals, t.join(cell, heading))
		}
	}
	d := m.Dense
	d.Size, d.Rules, d.Scratch = int(t.unmoved)+len(t.kinds), t, &t.turnScratch
	// One turn makes up for any heading.
	d.Group, d.Slack = func(state core.ID) core.ID { return t.join(t.cellOf(state), noHeading) }, t.turn
	return m
}
