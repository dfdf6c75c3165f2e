package play

import (
	"fmt"
	"slices"
)

// menuKeys take the moves that no arrow does. The letters of commands are left out.
const menuKeys = "123456789abcdefgijklmostvwxy"

// controls say which key takes each move of a position. Moves are their indices.
type controls struct {
	pieces []string // in the order of their first moves
	arrows []arrow
	menu   []int
}

type arrow struct {
	piece, direction string
	move             int
}

func (p Position) controls() (c controls) {
	seen := map[[2]string]int{}
	for i, m := range p.Moves {
		piece, direction := Direction(m.Name)
		if direction == "" {
			c.menu = append(c.menu, i)
			continue
		}
		// Tab also chooses among moves that have the very same name.
		name := [2]string{piece, direction}
		if seen[name]++; seen[name] > 1 {
			piece = fmt.Sprintf("%s (%d)", piece, seen[name])
		}
		if c.arrows = append(c.arrows, arrow{piece, direction, i}); !slices.Contains(c.pieces, piece) {
			c.pieces = append(c.pieces, piece)
		}
	}
	return c
}

// piece returns the index of the selected piece, or of the first if that cannot move.
func (g *game) piece(c controls) int { return max(slices.Index(c.pieces, g.selected), 0) }

// menuPage returns the moves that menuKeys now take.
func (g *game) menuPage(c controls) []int {
	rest := c.menu[min(g.page*len(menuKeys), len(c.menu)):]
	return rest[:min(len(rest), len(menuKeys))]
}

// choose handles the keys that select or make a move.
func (g *game) choose(k key) {
	c := g.now().controls()
	switch n := len(c.pieces); {
	case k == keyTab && n > 1:
		g.selected = c.pieces[(g.piece(c)+1)%n]
	case k == keyBackTab && n > 1:
		g.selected = c.pieces[(g.piece(c)+n-1)%n]
	case k == " " || k == keyTab:
		if g.page++; len(g.menuPage(c)) == 0 {
			g.page = 0
		}
	case len(k) > 1 && k != keyBackTab:
		g.pressArrow(c, string(k))
	default:
		for i, move := range g.menuPage(c) {
			if k == key(menuKeys[i:i+1]) {
				g.move(move)
			}
		}
	}
}

// pressArrow takes the selected piece's move in a direction, or else the only one.
func (g *game) pressArrow(c controls, direction string) {
	offered := slices.DeleteFunc(slices.Clone(c.arrows), func(a arrow) bool { return a.direction != direction })
	i := slices.IndexFunc(offered, func(a arrow) bool { return a.piece == c.pieces[g.piece(c)] })
	switch {
	case len(offered) == 0:
		g.notice = "No move goes " + direction + "."
	case i < 0 && len(offered) > 1:
		g.selected, g.notice = offered[0].piece, "Several moves go "+direction+". Tab chooses, and the arrow moves."
	default:
		taken := offered[max(i, 0)]
		g.selected = taken.piece
		g.move(taken.move)
	}
}
