package grid

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sextant/sextant/internal/core"
)

// maxDiagonal cuts a diagonal short, so that open ground far from the way to the
// goal is not scanned and one expansion never takes long.
const maxDiagonal = 32

// A jumper is jump point search (Harabor and Grastien, 2011), with block scans
// and without intermediate jump points (the same, 2014): a jump is a diagonal
// run and then a straight one, either of which may be empty.
type jumper struct {
	*rules
	// The goals, numbered as the bits of columns and of rows are, and sorted.
	goals [2][]int
	// bounds holds every goal.
	bounds box
}

func (r *rules) jumps() (core.JumpRules, error) {
	switch {
	case r.turn > 0:
		return nil, errors.New("jump point search cannot charge for turning; use astar")
	case r.movement == FourWay:
		return nil, errors.New("jump point search needs diagonal moves, and this grid is four-way; allow diagonals or use astar")
	case !r.uniform || r.least == 0:
		return nil, errors.New("jump point search needs every open cell to have the same cost, above zero; use astar")
	}
	j := &jumper{rules: r, bounds: r.boxes[0]}
	for _, b := range r.boxes {
		j.bounds = j.bounds.with(b.min).with(b.max)
	}
	for _, id := range r.targets {
		c := r.cell(id)
		j.goals[0], j.goals[1] = append(j.goals[0], c.X*r.height+c.Y), append(j.goals[1], int(id))
	}
	slices.Sort(j.goals[0])
	return j, nil
}

func (j *jumper) Jumps(id, parent core.ID, out []core.Edge) []core.Edge {
	if j.medium(id) == water {
		return j.Successors(id, out) // the shore is one-way, which pruning does not allow for
	}
	c, moves := j.cell(id), j.moves[id]
	if parent != core.None && j.medium(parent) != water {
		moves = j.stops.onward[arrival(j.cell(parent), c)][moves]
	}
	for moves &= ^straights | j.stops.leads[id] | j.inLine(c); moves != 0; moves &= moves - 1 {
		if d := moves.first(); d >= upRight {
			out = j.scanDiagonal(id, c, d, out)
		} else if n := j.run(id, c, d); n > 0 {
			out = append(out, core.Edge{To: id + core.ID(n)*j.offsets[d], Cost: float64(n) * j.least})
		}
	}
	return out
}

// inLine returns the straight directions in which there may be a goal.
func (j *jumper) inLine(c Cell) (lines directions) {
	if uint(c.X-j.bounds.min.X) <= uint(j.bounds.max.X-j.bounds.min.X) {
		lines = 1<<up | 1<<down
	}
	if uint(c.Y-j.bounds.min.Y) <= uint(j.bounds.max.Y-j.bounds.min.Y) {
		lines |= 1<<left | 1<<right
	}
	return lines
}

// run returns how far away the next jump point is in a straight direction, or 0
// if there is none. The first step must be legal.
func (j *jumper) run(id core.ID, c Cell, d direction) int {
	d &= 3
	i := int(id)
	if d&1 == 0 {
		i = c.X*j.height + c.Y
	}
	var n, toGoal int
	goals := j.goals[d&1]
	if d == right || d == down {
		n, toGoal = after(j.stops.bits[d], i), goals[0]-i
		if len(goals) > 1 {
			k, _ := slices.BinarySearch(goals, i+1)
			toGoal = goals[min(k, len(goals)-1)] - i
		}
	} else {
		n, toGoal = before(j.stops.bits[d], i), i-goals[0]
		if len(goals) > 1 {
			k, _ := slices.BinarySearch(goals, i)
			toGoal = i - goals[max(k-1, 0)]
		}
	}
	if uint(toGoal-1) < uint(n) {
		return toGoal
	}
	if !j.stops.leads[id].has(d) {
		return 0
	}
	return n
}

// scanDiagonal follows a diagonal, and appends the jump points seen from it.
func (j *jumper) scanDiagonal(id core.ID, c Cell, d direction, out []core.Edge) []core.Edge {
	a, b := sides(d)
	natural := directions(1<<d | 1<<a | 1<<b)
	offset, step, onward := j.offsets[d], steps[d], &j.stops.onward[d]
	for k := 1; ; k++ {
		id, c = id+offset, Cell{c.X + step.X, c.Y + step.Y}
		length := float64(float64(k) * diagonalLength)
		moves, lines := onward[j.moves[id]], j.inLine(c)
		if k == maxDiagonal || moves&^natural != 0 || lines == straights && j.Goal(id) {
			return append(out, core.Edge{To: id, Cost: length * j.least})
		}
		for straight := moves & (j.stops.leads[id] | lines); straight != 0; straight &= straight - 1 {
			s := straight.first()
			if n := j.run(id, c, s); n > 0 {
				out = append(out, core.Edge{To: id + core.ID(n)*j.offsets[s], Cost: (length + float64(n)) * j.least})
			}
		}
		if !moves.has(d) {
			return out
		}
	}
}

// arrival returns the direction of the last step of a jump.
func arrival(from, to Cell) direction {
	dx, dy := to.X-from.X, to.Y-from.Y
	switch wide, tall := max(dx, -dx), max(dy, -dy); {
	case wide > tall:
		dy = 0
	case tall > wide:
		dx = 0
	}
	return [3][3]direction{{upLeft, up, upRight}, {left, 0, right}, {downLeft, down, downRight}}[cmp.Compare(dy, 0)+1][cmp.Compare(dx, 0)+1]
}

func (j *jumper) Between(from, to core.ID, out []core.ID) []core.ID {
	for c, end := j.cell(from), j.cell(to); ; {
		c = Cell{c.X + cmp.Compare(end.X, c.X), c.Y + cmp.Compare(end.Y, c.Y)}
		if c == end {
			return out
		}
		out = append(out, j.id(c))
	}
}
