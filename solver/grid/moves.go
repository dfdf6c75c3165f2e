package grid

import (
	"math"
	"math/bits"

	"github.com/sextant/sextant/internal/space"
)

// A direction is one of eight, in the order in which moves are tried. The
// straight ones run clockwise, and diagonal 4+d lies between d and the next.
type direction = int

const (
	up direction = iota
	right
	down
	left
	upRight
	downRight
	downLeft
	upLeft
)

// directions is a set, with one bit for each.
type directions uint8

func (s directions) has(d direction) bool { return s>>(d&7)&1 != 0 }
func (s directions) first() direction     { return bits.TrailingZeros8(uint8(s)) & 7 }

const diagonalLength = math.Sqrt2

var (
	steps   = [8]Cell{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}
	lengths = [8]float64{1, 1, 1, 1, diagonalLength, diagonalLength, diagonalLength, diagonalLength}
)

// sides returns the two straight directions that make up a diagonal.
func sides(diagonal direction) (direction, direction) { return diagonal & 3, (diagonal + 1) & 3 }

// legal returns the moves from the middle of a three-by-three window. The window
// has a bit for each free cell, column by column from the left.
func legal(window int, movement Movement) directions {
	free := func(d direction) bool { return window>>(3*(steps[d].X+1)+steps[d].Y+1)&1 != 0 }
	var moves directions
	for d := range steps {
		ok := free(d)
		if d >= upRight {
			a, b := sides(d)
			ok = ok && (movement == EightWay && free(a) && free(b) || movement == CutCorners && (free(a) || free(b)))
		}
		if ok {
			moves |= 1 << d
		}
	}
	return moves
}

// findMoves works out the moves from every cell once, so that a search tests no
// bounds, walls or corners.
func (g *Grid) findMoves() {
	for d, step := range steps {
		g.offsets[d] = g.id(step)
	}
	var table [512]directions
	for window := range table {
		table[window] = legal(window, g.movement)
	}
	// Two windows slide together: the low one of ground, for a mover on ground,
	// and the high one of all that is not solid, for a mover on water.
	const high = 16
	var free [256]uint32
	var shift [256]uint8
	for kind, t := range g.terrains {
		free[kind], shift[kind] = [...]uint32{solid: 0, ground: 1 | 1<<high, water: 1 << high}[t.medium], 31
		if t.medium != solid {
			shift[kind] = uint8(t.medium-ground) * high
		}
	}
	w := g.width
	outside := make([]uint8, w)
	row := func(y int) []uint8 {
		if y < 0 || y >= g.height {
			return outside
		}
		return g.kinds[y*w:][:w]
	}
	g.moves = make([]directions, len(g.kinds))
	for y := range g.height {
		above, here, below, moves := row(y-1), row(y), row(y+1), g.moves[y*w:][:w]
		var windows uint32
		for x := 0; x <= w; x++ {
			windows = windows >> 3 & (0o77 | 0o77<<high)
			if x < w {
				windows |= free[above[x]]<<6 | free[here[x]]<<7 | free[below[x]]<<8
			}
			if x > 0 {
				moves[x-1] = table[windows>>(shift[here[x-1]]&31)&0o777]
			}
		}
	}
}

// Successors appends the moves from a cell.
func (g *rules) Successors(id space.ID, out []space.Edge) []space.Edge {
	for moves := g.moves[id]; moves != 0; moves &= moves - 1 {
		d := moves.first()
		to, cost := id+g.offsets[d], g.least
		if !g.uniform {
			cost = g.cost(to)
		}
		out = append(out, space.Edge{To: to, Cost: cost * lengths[d]})
	}
	return out
}

// Predecessors appends the moves into a cell.
func (g *rules) Predecessors(id space.ID, out []space.Edge) []space.Edge {
	cost := g.cost(id)
	for d, offset := range g.offsets {
		if from := id - offset; uint(from) < uint(len(g.moves)) && g.moves[from].has(d) {
			out = append(out, space.Edge{To: from, Cost: cost * lengths[d]})
		}
	}
	return out
}
