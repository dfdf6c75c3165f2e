// Package play lets a person play a puzzle: with the keys of a terminal, or by
// writing out a list of moves.
package play

import "strings"

// Direction reads the name of a move that an arrow key takes. The direction is
// "up", "down", "left" or "right", or "" for any other move. The piece is what
// comes before it, such as "bird 2" in "bird 2 left".
func Direction(name string) (piece, direction string) {
	name = strings.TrimSpace(name)
	for _, direction := range []string{"up", "down", "left", "right"} {
		if at := len(name) - len(direction); at >= 0 && strings.EqualFold(name[at:], direction) {
			return strings.TrimRight(name[:at], " \t_-:"), direction
		}
	}
	return "", ""
}
