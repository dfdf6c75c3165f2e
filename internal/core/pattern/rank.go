package pattern

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

const maxLength = 255

// A layout numbers the goal's values as pieces. Equal values are told apart by
// their order in a state.
type layout struct {
	values       []byte // of each piece, sorted
	first, count [256]uint8
	distinct     bool // and few enough for a bit each
}

// positions holds where each piece lies.
type positions [256]uint8

func newLayout(spec Spec) (*layout, error) {
	if n := len(spec.Goal); n == 0 || n > maxLength {
		return nil, fmt.Errorf("groups need a goal of 1 to %d values, not %d", maxLength, n)
	}
	l := &layout{values: slices.Sorted(slices.Values(spec.Goal))}
	for piece, v := range slices.Backward(l.values) {
		l.first[v] = uint8(piece)
		l.count[v]++
	}
	l.distinct = len(l.values) < 64 && slices.Max(l.count[:]) == 1
	var grouped [256]bool
	for _, v := range slices.Concat(append([][]byte{spec.Keep}, spec.Groups...)...) {
		switch {
		case l.count[v] == 0:
			return nil, fmt.Errorf("%s is not in the goal", spec.Name(v))
		case grouped[v] && slices.Contains(spec.Keep, v):
			return nil, fmt.Errorf("%s is kept in every pattern, so it must not be named again", spec.Name(v))
		case grouped[v] && spec.Additive:
			return nil, fmt.Errorf("%s is named twice; groups that are added up must not overlap", spec.Name(v))
		}
		grouped[v] = true
	}
	return l, nil
}

// locate reports whether a state is a rearrangement of the goal.
func (l *layout) locate(state []byte, at *positions) bool {
	if len(state) != len(l.values) {
		return false
	}
	if l.distinct {
		var seen uint64
		for position, v := range state {
			piece := l.first[v]
			at[piece], seen = uint8(position), seen|uint64(l.count[v])<<(piece&63)
		}
		return seen == 1<<len(state)-1
	}
	var seen [256]uint8
	for position, v := range state {
		if seen[v] == l.count[v] {
			return false
		}
		at[l.first[v]+seen[v]] = uint8(position)
		seen[v]++
	}
	return true
}

// A ranking numbers the ways to place some pieces, with no gaps.
type ranking struct {
	*layout
	// pieces are those of the group, then the kept ones. So states that differ only
	// in where those are have ranks near each other.
	pieces  []uint8
	charged int    // how many are of the group
	others  []byte // the values of the remaining pieces
	size    int
}

func (l *layout) ranking(group, keep []byte) (*ranking, error) {
	r := &ranking{layout: l, size: 1}
	var kept []uint8
	for piece, v := range l.values {
		switch {
		case slices.Contains(group, v):
			r.pieces = append(r.pieces, uint8(piece))
		case slices.Contains(keep, v):
			kept = append(kept, uint8(piece))
		default:
			r.others = append(r.others, v)
		}
	}
	if r.charged, r.pieces = len(r.pieces), append(r.pieces, kept...); r.charged == 0 {
		return nil, errors.New("is empty")
	}
	for i := range r.pieces {
		if r.size > math.MaxInt32/(len(l.values)-i) {
			return nil, errors.New("would need a table of over two billion entries; make it smaller")
		}
		r.size *= len(l.values) - i
	}
	return r, nil
}

func (r *ranking) rank(at *positions) (rank uint32) {
	places := uint32(len(r.values))
	for i, piece := range r.pieces {
		position := uint32(at[piece])
		free := position // how many places before it no earlier piece has taken
		for _, earlier := range r.pieces[:i] {
			free -= (uint32(at[earlier]) - position) >> 31
		}
		rank = rank*(places-uint32(i)) + free
	}
	return rank
}

// example returns a real state that has a rank, and sets at for its pieces.
func (r *ranking) example(state []byte, rank uint32, at *positions) []byte {
	for i := len(r.pieces) - 1; i >= 0; i-- {
		places := uint32(len(r.values) - i)
		position := rank % places
		at[r.pieces[i]], rank = uint8(position), rank/places
		for _, later := range r.pieces[i+1:] {
			at[later] += uint8((position - 1 - uint32(at[later])) >> 31) // by one if it is not before position
		}
	}
	var taken [256]bool
	state = slices.Grow(state[:0], len(r.values))[:len(r.values)]
	for _, piece := range r.pieces {
		state[at[piece]], taken[at[piece]] = r.values[piece], true
	}
	others := r.others
	for position := range state {
		if !taken[position] {
			state[position], others = others[0], others[1:]
		}
	}
	return state
}

// moved reports whether the group's own pieces lie differently in two states.
func (r *ranking) moved(a, b *positions) bool {
	for _, piece := range r.pieces[:r.charged] {
		if a[piece] != b[piece] {
			return true
		}
	}
	return false
}
