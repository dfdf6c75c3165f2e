package audit_test

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A world is a game written out in Go, for brute force. Every move costs 1 or more.
type world struct {
	start  string
	goal   func(state string) bool
	moves  func(state string) []move
	events map[string]func(state, move string) bool
	key    func(state string) string // may be nil
}

type move struct {
	name, to string
	cost     float64
}

// A reach is the cheapest way to a state, and how many ways are as cheap.
type reach struct{ cost, ways float64 }

// flood plays from a state until nothing improves, and makes no move from a goal.
func (w world) flood(from string) map[string]reach {
	known := map[string]reach{from: {0, 1}}
	for cost, most := 0.0, 0.0; cost <= most; cost++ {
		var layer []string
		for state, r := range known {
			if r.cost == cost && !w.goal(state) {
				layer = append(layer, state)
			}
		}
		for _, state := range layer {
			for _, m := range w.moves(state) {
				if old, seen := known[m.to]; !seen || cost+m.cost < old.cost {
					known[m.to], most = reach{cost + m.cost, known[state].ways}, max(most, cost+m.cost)
				} else if cost+m.cost == old.cost {
					known[m.to] = reach{old.cost, old.ways + known[state].ways}
				}
			}
		}
	}
	return known
}

func (w world) best() reach {
	best := reach{math.Inf(1), 0}
	for state, r := range w.flood(w.start) {
		if w.goal(state) && r.cost < best.cost {
			best = r
		} else if w.goal(state) && r.cost == best.cost {
			best.ways += r.ways
		}
	}
	return best
}

// winnable returns the states from which a goal can be reached.
func (w world) winnable() map[string]bool {
	wins, moves := map[string]bool{}, map[string][]move{}
	for state := range w.flood(w.start) {
		moves[state] = w.moves(state)
	}
	for before := -1; len(wins) > before; {
		before = len(wins)
		for state := range moves {
			won := w.goal(state)
			for _, m := range moves[state] {
				won = won || wins[m.to]
			}
			if won {
				wins[state] = true
			}
		}
	}
	return wins
}

// distinct counts states, and those with the same key once.
func (w world) distinct(states iter.Seq[string]) int {
	keys := map[string]bool{}
	for state := range states {
		if w.key != nil {
			state = w.key(state)
		}
		keys[state] = true
	}
	return len(keys)
}

// costBy returns the cost of the cheapest win with an event, or without it.
func (w world) costBy(event string, with bool) float64 {
	mark := map[bool]string{true: "+", false: "-"}
	return world{
		start: mark[w.events[event](w.start, "")] + w.start,
		goal:  func(s string) bool { return s[:1] == mark[with] && w.goal(s[1:]) },
		moves: func(s string) (moves []move) {
			if w.goal(s[1:]) {
				return nil
			}
			for _, m := range w.moves(s[1:]) {
				m.to = mark[s[0] == '+' || w.events[event](m.to, m.name)] + m.to
				moves = append(moves, m)
			}
			return moves
		},
	}.best().cost
}

// iceWorld has the rules of the bundled ice, for a rectangle with a wall all round. A
// state is the things on the board, then the number of keys, then whether gates are open.
func iceWorld(text string) world {
	width, size := strings.IndexByte(text, '\n')+1, len(text)
	things := strings.Map(func(r rune) rune {
		if strings.ContainsRune("@BkD", r) {
			return r
		}
		return ' '
	}, text)
	play := func(state string, step int) string {
		b, at := []byte(state), strings.IndexByte(state, '@')
		shut := func(i int) bool { return text[i] == '#' || text[i] == 'G' && b[size+1] == 0 }
		if b[at+step] == 'B' {
			for i := at + step; !shut(i+step) && b[i+step] == ' '; i += step {
				if b[i], b[i+step] = ' ', 'B'; text[i+step] == '_' {
					break
				}
			}
			return string(b)
		}
		for i := at + step; !shut(i) && b[i] != 'B' && (b[i] != 'D' || b[size] > 0); i += step {
			switch {
			case b[i] == 'k':
				b[size]++
			case b[i] == 'D':
				b[size]--
			case text[i] == 's':
				b[size+1] ^= 1
			}
			if b[i-step], b[i] = ' ', '@'; text[i] == '_' || text[i] == 'E' {
				break
			}
		}
		return string(b)
	}
	only := func(s, char string) string {
		return strings.NewReplacer(char, char, "@", " ", "B", " ", "k", " ", "D", " ").Replace(s[:size])
	}
	return world{
		start: things + "\x00\x00",
		goal:  func(s string) bool { return text[strings.IndexByte(s, '@')] == 'E' },
		moves: func(s string) (moves []move) {
			for name, step := range map[string]int{"up": -width, "down": width, "left": -1, "right": 1} {
				if to := play(s, step); to != s {
					moves = append(moves, move{name, to, 1})
				}
			}
			return moves
		},
		events: map[string]func(string, string) bool{
			"key":  func(s, _ string) bool { return only(s, "k") != only(things, "k") },
			"gate": func(s, _ string) bool { return s[size+1] == 1 },
			"push": func(s, _ string) bool { return only(s, "B") != only(things, "B") },
		},
	}
}

func randomIce(random *rand.Rand) string {
	const width, height = 5, 4
	cells := []byte(strings.Repeat(".", width*height))
	for i, place := range random.Perm(len(cells))[:5+random.IntN(4)] {
		if cells[place] = "###__BkkDDsG"[random.IntN(12)]; i < 2 {
			cells[place] = "@E"[i]
		}
	}
	text := strings.Repeat("#", width+2)
	for y := range height {
		text += "\n#" + string(cells[y*width:][:width]) + "#"
	}
	return text + "\n" + strings.Repeat("#", width+2)
}

// waterWorld has the rules of the bundled water. A state is the tubes with commas
// between, and a name has the two tubes of a pour, each one digit.
func waterWorld(text string) world {
	height := strings.Count(text, "a")
	tubes := func(state string) []string { return strings.Split(state, ",") }
	top := func(tube string) string { return tube[max(len(tube)-1, 0):] }
	return world{
		start: strings.NewReplacer(" ", ",", "-", "").Replace(text),
		goal: func(s string) bool {
			return !slices.ContainsFunc(tubes(s), func(t string) bool { return t != strings.Repeat(top(t), height) })
		},
		moves: func(s string) (moves []move) {
			for i := range tubes(s) {
				for j := range tubes(s) {
					t := tubes(s)
					for i != j && t[i] != "" && len(t[j]) < height && (t[j] == "" || top(t[j]) == top(t[i])) {
						t[i], t[j] = t[i][:len(t[i])-1], t[j]+top(t[i])
					}
					if to := strings.Join(t, ","); to != s {
						moves = append(moves, move{fmt.Sprintf("%d>%d", i+1, j+1), to, 1})
					}
				}
			}
			return moves
		},
		key: func(s string) string { return strings.Join(slices.Sorted(slices.Values(tubes(s))), ",") },
		events: map[string]func(string, string) bool{
			"crowded": func(s, _ string) bool { return !slices.Contains(tubes(s), "") },
			"split":   func(s, m string) bool { return m != "" && top(tubes(s)[m[0]-'1']) == top(tubes(s)[m[2]-'1']) },
		},
	}
}

func randomWater(random *rand.Rand) string {
	l := []byte("aaabbbccc")
	random.Shuffle(len(l), func(i, j int) { l[i], l[j] = l[j], l[i] })
	return fmt.Sprintf("%s %s %s -", l[:3], l[3:6], l[6:])
}

// graphScript plays on a list of edges "from to cost name", from a to y or z. It has
// costs, parallel moves, moves out of goals, and events of a move and of the start.
const graphScript = `
local level = sextant.level ""
return {
  start = "a",
  goal = function(s) return s >= "y" end,
  successors = function(s, emit)
    for to, cost, name in level.text:gmatch(s .. " (%l) (%d) (%u%d+)") do emit(to, tonumber(cost), name) end
  end,
  events = {
    jump = function(_, move) return move and move:find("J") end,
    c = function(s) return s == "c" end,
    z = function(s) return s == "z" end,
    start = function(_, move) return move == nil end,
  },
}`

func randomGraph(random *rand.Rand) (string, world) {
	const nodes = "aabcdeyz"
	edges, text := map[string][]move{}, ""
	for i := range 4 + random.IntN(14) {
		from, to, cost := string(nodes[random.IntN(len(nodes))]), string(nodes[random.IntN(len(nodes))]), 1+random.IntN(3)
		name := string("JWW"[random.IntN(3)]) + strconv.Itoa(i)
		edges[from] = append(edges[from], move{name, to, float64(cost)})
		text += from + " " + to + " " + strconv.Itoa(cost) + " " + name + "\n"
	}
	return text, world{
		start: "a",
		goal:  func(s string) bool { return s >= "y" },
		moves: func(s string) []move { return edges[s] },
		events: map[string]func(string, string) bool{
			"jump":  func(_, move string) bool { return strings.HasPrefix(move, "J") },
			"c":     func(s, _ string) bool { return s == "c" },
			"z":     func(s, _ string) bool { return s == "z" },
			"start": func(_, move string) bool { return move == "" },
		},
	}
}
