package grid

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/sextant/sextant/internal/core"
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

const straights directions = 1<<up | 1<<right | 1<<down | 1<<left

func (s directions) has(d direction) bool { return s>>(d&7)&1 != 0 }
func (s directions) first() direction     { return bits.TrailingZeros8(uint8(s)) & 7 }

const diagonalLength = math.Sqrt2

var (
	steps   = [8]Cell{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}
	lengths = [8]float64{1, 1, 1, 1, diagonalLength, diagonalLength, diagonalLength, diagonalLength}
)

// sides returns the two straight directions that make up a diagonal.
func sides(diagonal direction) (direction, direction) { return diagonal & 3, (diagonal + 1) & 3 }

func opposite(d direction) direction { return d ^ 2 }

// A window has a bit for each of three by three cells, column by column from the left.
const windows = 1 << 9

// around returns the directions from the middle of a window to its cells.
func around(window int) (cells directions) {
	for d, step := range steps {
		cells |= directions(window>>(3*(step.X+1)+step.Y+1)&1) << d
	}
	return cells
}

// legal returns the moves to the free neighbours of a cell.
func legal(free directions, movement Movement) directions {
	moves := free & straights
	for d := upRight; d <= upLeft; d++ {
		a, b := sides(d)
		if movement == EightWay && free.has(a) && free.has(b) || movement == CutCorners && (free.has(a) || free.has(b)) {
			moves |= free & (1 << d)
		}
	}
	return moves
}

// findMoves works out the moves from every cell once, so that a search tests no
// bounds, walls or corners.
func (g *layer) findMoves() {
	for d, step := range steps {
		g.offsets[d] = g.id(step)
	}
	g.covered = covered()
	var cells, moves [windows]directions
	for window := range windows {
		cells[window] = around(window)
		moves[window] = legal(cells[window], g.movement)
	}
	// Two windows slide together: the low one of ground, and the high one of water.
	const high, middle = 16, 1 << 4
	var bit [256]uint32
	for kind, t := range g.terrains {
		bit[kind] = [...]uint32{solid: 0, ground: 1, water: 1 << high}[t.medium]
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
		above, here, below, out := row(y-1), row(y), row(y+1), g.moves[y*w:][:w]
		var both uint32
		for x := 0; x <= w; x++ {
			both = both >> 3 & (0o77 | 0o77<<high)
			if x < w {
				both |= bit[above[x]]<<6 | bit[here[x]]<<7 | bit[below[x]]<<8
			}
			if dry, wet := both%windows, both>>high%windows; dry&middle != 0 {
				out[x-1] = moves[dry]
			} else if wet&middle != 0 {
				// A diagonal may brush past the shore only if it ends there.
				out[x-1] = moves[wet] | moves[wet|dry]&cells[dry]
			}
		}
	}
}

// movesFrom is findMoves for one cell.
func (g *layer) movesFrom(c Cell) directions {
	var neighbours [water + 1]directions // by medium
	for d, step := range steps {
		if next := (Cell{c.X + step.X, c.Y + step.Y}); g.contains(next) {
			neighbours[g.medium(g.id(next))] |= 1 << d
		}
	}
	switch dry, wet := neighbours[ground], neighbours[water]; g.medium(g.id(c)) {
	case ground:
		return legal(dry, g.movement)
	case water:
		return legal(wet, g.movement) | legal(wet|dry, g.movement)&dry
	}
	return 0
}

// sources returns the directions in which lie the cells with a move to this one.
func (g *layer) sources(id core.ID) (from directions) {
	if !g.hasWater {
		return g.moves[id]
	}
	for d, offset := range g.offsets {
		if next := id + offset; uint(next) < uint(len(g.moves)) && g.moves[next].has(opposite(d)) {
			from |= 1 << d
		}
	}
	return from
}

// Successors appends the moves from a cell.
func (g *rules) Successors(id core.ID, out []core.Edge) []core.Edge {
	return g.edges(id, g.moves[id], out)
}

// Onward implements core.OnwardRules. Where all cells cost the same, one move is
// never dearer than two.
func (g *rules) Onward(id, parent core.ID, out []core.Edge) ([]core.Edge, int) {
	moves := g.moves[id]
	all := bits.OnesCount8(uint8(moves))
	if g.uniform {
		to, from := g.cell(id), g.cell(parent)
		moves &^= g.covered[(to.Y-from.Y+1)*3+to.X-from.X+1][g.moves[parent]]
	}
	return g.edges(id, moves, out), all
}

// covered gives, for each step and each set of moves from where it began, the moves
// from where it ended that go back, or to a cell that one of those reaches.
var covered = sync.OnceValue(func() *[9][256]directions {
	var table [9][256]directions
	for _, step := range steps {
		for d, next := range steps {
			both := Cell{step.X + next.X, step.Y + next.Y}
			direct := slices.Index(steps[:], both)
			for moves := range 256 {
				if both == (Cell{}) || direct >= 0 && directions(moves).has(direct) {
					table[(step.Y+1)*3+step.X+1][moves] |= 1 << d
				}
			}
		}
	}
	return &table
})

func (g *rules) edges(id core.ID, moves directions, out []core.Edge) []core.Edge {
	for ; moves != 0; moves &= moves - 1 {
		d := moves.first()
		to, cost := id+g.offsets[d], g.least
		if !g.uniform {
			cost = g.cost(to)
		}
		out = append(out, core.Edge{To: to, Cost: cost * lengths[d]})
	}
	return out
}

// Predecessors appends the moves into a cell.
func (g *rules) Predecessors(id core.ID, out []core.Edge) []core.Edge {
	cost := g.cost(id)
	for d, offset := range g.offsets {
		if from := id - offset; uint(from) < uint(len(g.moves)) && g.moves[from].has(d) {
			out = append(out, core.Edge{To: from, Cost: cost * lengths[d]})
		}
	}
	return out
}
