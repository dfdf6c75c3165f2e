package grid

import (
	"math/bits"
	"slices"
)

// stops are the bit-packed rows and columns that jump point search scans. For
// each straight direction a cell has a bit, set if a run that way ends there:
// at a wall, or where a shortest path may have to turn.
type stops struct {
	bits [4][]uint64 // row by row for left and right, column by column for up and down
	// onward gives the moves worth trying, by the direction of arrival and the legal moves.
	onward [8][256]directions
	// leads has, for each cell, the runs from it that end at a turn and not at a
	// wall. Only a goal makes any other worth scanning.
	leads []directions
	// By a cell's legal moves: the runs that end there, and those of them that turn.
	ends, turns [256]directions
}

func newStops(g *layer) *stops {
	s := &stops{leads: make([]directions, len(g.moves))}
	ends, turns := &s.ends, &s.turns
	for moves := range 256 {
		for d := range s.onward {
			next := onward(d, directions(moves), g.movement)
			s.onward[d][moves] = next
			if d <= left && moves != 0 && next != 1<<d {
				ends[moves] |= 1 << d
				turns[moves] |= min(next, 1) << d
			}
		}
	}
	s.markEnds(g)
	// A run leads to a turn if the next cell is one, or if the run from there does.
	columns := make([]directions, g.width)
	for y := range g.height {
		var row directions
		leads := s.leads[y*g.width:][:g.width]
		for x, moves := range g.moves[y*g.width:][:g.width] {
			leads[x] = moves & (row&(1<<left) | columns[x]&(1<<up))
			row = leads[x] | turns[moves]
			columns[x] = row
		}
	}
	for y := g.height - 1; y >= 0; y-- {
		var row directions
		leads := s.leads[y*g.width:][:g.width]
		for x, moves := range slices.Backward(g.moves[y*g.width:][:g.width]) {
			leads[x] |= moves & (row&(1<<right) | columns[x]&(1<<down))
			row = leads[x] | turns[moves]
			columns[x] = row
		}
	}
	return s
}

func (s *stops) markEnds(g *layer) {
	for d := range s.bits {
		s.bits[d] = make([]uint64, len(g.moves)/64+1)
	}
	for y := range g.height {
		for x, moves := range g.moves[y*g.width:][:g.width] {
			if e := uint64(s.ends[moves]); e != 0 {
				i, j := y*g.width+x, x*g.height+y
				s.bits[right][i>>6] |= e >> right & 1 << (i & 63)
				s.bits[left][i>>6] |= e >> left & 1 << (i & 63)
				s.bits[up][j>>6] |= e >> up & 1 << (j & 63)
				s.bits[down][j>>6] |= e >> down & 1 << (j & 63)
			}
		}
	}
}

// update brings the stops up to date after the moves from one cell have changed.
func (s *stops) update(g *layer, c Cell) {
	id := g.id(c)
	for d := range s.bits {
		i := int(id)
		if d == up || d == down {
			i = c.X*g.height + c.Y
		}
		s.bits[d][i>>6] = s.bits[d][i>>6]&^(1<<(i&63)) | uint64(s.ends[g.moves[id]]>>d&1)<<(i&63)

		// The runs that come this way are corrected, back to one that is right already.
		for at := c; g.contains(at); at = (Cell{at.X - steps[d].X, at.Y - steps[d].Y}) {
			here := g.id(at)
			next := here + g.offsets[d]
			leads := g.moves[here].has(d) && (s.leads[next] | s.turns[g.moves[next]]).has(d)
			if leads != s.leads[here].has(d) {
				s.leads[here] ^= 1 << d
			} else if at != c {
				break
			}
		}
	}
}

// onward drops each move whose cell is reached as cheaply without passing
// through this one, by a path that takes its diagonals first.
func onward(arrival direction, moves directions, movement Movement) directions {
	between := func(a, b direction) direction {
		if (a+1)&3 == b {
			return upRight + a
		}
		return upRight + b
	}
	keep := directions(1) << arrival
	if arrival >= upRight {
		a, b := sides(arrival)
		keep |= 1<<a | 1<<b
		for _, turn := range [][2]direction{{a ^ 2, b}, {b ^ 2, a}} {
			if movement == CutCorners && !moves.has(turn[0]) {
				keep |= 1 << between(turn[0], turn[1])
			}
		}
		return keep & moves
	}
	for _, side := range []direction{(arrival + 1) & 3, (arrival + 3) & 3} {
		switch {
		case movement == CutCorners && !moves.has(side):
			keep |= 1 << between(side, arrival)
		case movement == EightWay && !moves.has(between(side, arrival^2)):
			keep |= 1<<side | 1<<between(side, arrival)
		}
	}
	return keep & moves
}

// after returns the distance from bit i to the next that is set. There must be one.
func after(words []uint64, i int) int {
	n := i + 1
	word := words[n>>6] >> (n & 63)
	for word == 0 {
		n = n | 63 + 1
		word = words[n>>6]
	}
	return n + bits.TrailingZeros64(word) - i
}

// before returns the distance from bit i back to the last that is set.
func before(words []uint64, i int) int {
	n := i - 1
	word := words[n>>6] << (^n & 63)
	for word == 0 {
		n = n&^63 - 1
		word = words[n>>6]
	}
	return i - n + bits.LeadingZeros64(word)
}
