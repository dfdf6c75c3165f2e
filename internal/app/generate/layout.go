package generate

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sextant/sextant/internal/text/pack"
)

// twoMoved is the number of cells in which two levels differ if two pieces have moved.
const twoMoved = 4

// A layout is what all the levels of a run share. A level is then a list of the
// characters in its cells.
type layout struct {
	grid  pack.Grid
	cells []pack.Cell // those that may change
	index map[pack.Cell]int
	floor rune
	free  []rune // the pieces that may be added and removed

	// symmetries are the ways to turn or mirror the cells onto themselves.
	symmetries [][]int
	// unlike is the fewest cells in which two levels must differ.
	unlike int
}

func newLayout(grid pack.Grid, o Options) (*layout, error) {
	l := &layout{grid: grid, floor: o.Floor, index: map[pack.Cell]int{}, unlike: twoMoved}
	for _, char := range o.Pieces {
		if !strings.ContainsRune(o.Move, char) && !slices.Contains(l.free, char) {
			l.free = append(l.free, char)
		}
	}
	_, inside := grid.Border()
	if inside == nil {
		inside = grid.Cells()
	}
	for _, c := range inside {
		if char := grid.At(c); char == o.Floor || strings.ContainsRune(o.Pieces+o.Move, char) {
			l.index[c], l.cells = len(l.cells), append(l.cells, c)
		}
	}
	pieces := l.count(grid.Chars(l.cells))
	switch {
	case l.free != nil && o.Floor == 0:
		return nil, errors.New("--pieces needs --floor, the character of an empty cell")
	case l.free == nil && pieces == 0:
		return nil, fmt.Errorf("the level has none of %q inside its border", o.Move)
	case len(l.cells) == 0:
		return nil, fmt.Errorf("the level has neither the floor %q nor any piece inside its border", string(o.Floor))
	case l.free == nil:
		l.unlike = min(twoMoved, pieces)
	}
	l.findSymmetries()
	return l, nil
}

func (l *layout) findSymmetries() {
	low, high := l.cells[0], l.cells[len(l.cells)-1]
	for _, c := range l.cells {
		low.X, high.X = min(low.X, c.X), max(high.X, c.X)
	}
	for way := range 8 {
		var images []int
		for _, c := range l.cells {
			if way&1 != 0 {
				c.X = low.X + high.X - c.X
			}
			if way&2 != 0 {
				c.Y = low.Y + high.Y - c.Y
			}
			if way&4 != 0 {
				c = pack.Cell{X: low.X + c.Y - low.Y, Y: low.Y + c.X - low.X}
			}
			if i, ok := l.index[c]; ok {
				images = append(images, i)
			}
		}
		if len(images) == len(l.cells) {
			l.symmetries = append(l.symmetries, images)
		}
	}
}

// alike reports whether two levels differ in only a few cells, if one is turned or mirrored.
func (l *layout) alike(a, b []rune) bool {
	return slices.ContainsFunc(l.symmetries, func(images []int) bool {
		differences := 0
		for i := 0; i < len(a) && differences < l.unlike; i++ {
			if a[i] != b[images[i]] {
				differences++
			}
		}
		return differences < l.unlike
	})
}

// count returns the number of pieces in a level.
func (l *layout) count(chars []rune) (n int) {
	for _, char := range chars {
		if char != l.floor {
			n++
		}
	}
	return n
}

func (l *layout) text(chars []rune) string { return l.grid.With(l.cells, chars).Text() }

// alter returns a level with at least some number of random edits.
func (l *layout) alter(random *rand.Rand, from []rune, edits int) []rune {
	chars := slices.Clone(from)
	for ; edits > 0 || random.IntN(2) == 0; edits-- {
		switch choice := random.IntN(4); {
		case l.free == nil || choice < 2:
			l.movePiece(random, chars)
		case choice == 2:
			if i := pickCell(random, chars, func(char rune) bool { return char == l.floor }); i >= 0 {
				chars[i] = l.free[random.IntN(len(l.free))]
			}
		default:
			if i := pickCell(random, chars, func(char rune) bool { return slices.Contains(l.free, char) }); i >= 0 {
				chars[i] = l.floor
			}
		}
	}
	return chars
}

// movePiece swaps a piece with what is in another cell, which is often a near one.
func (l *layout) movePiece(random *rand.Rand, chars []rune) {
	from := pickCell(random, chars, func(char rune) bool { return char != l.floor })
	if from < 0 {
		return
	}
	c := l.cells[from]
	to, ok := l.index[pack.Cell{X: c.X + random.IntN(3) - 1, Y: c.Y + random.IntN(3) - 1}]
	if !ok || chars[to] == chars[from] || random.IntN(2) == 0 {
		to = pickCell(random, chars, func(char rune) bool { return char != chars[from] })
	}
	if to >= 0 {
		chars[from], chars[to] = chars[to], chars[from]
	}
}

// pickCell returns a random one of the cells whose character fits, or -1.
func pickCell(random *rand.Rand, chars []rune, fits func(rune) bool) int {
	var fitting []int
	for i, char := range chars {
		if fits(char) {
			fitting = append(fitting, i)
		}
	}
	if fitting == nil {
		return -1
	}
	return fitting[random.IntN(len(fitting))]
}

// hash is the same on every machine, because it deals levels out to shards.
func hash(text string) uint64 {
	sum := sha256.Sum256([]byte(text))
	return binary.BigEndian.Uint64(sum[:])
}
