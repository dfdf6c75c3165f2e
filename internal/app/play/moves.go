package play

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sextant/sextant/internal/app/catalog"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/text/suggest"
	"github.com/sextant/sextant/solver"
)

// A Move is a move with the state that it leads to.
type Move = solver.Successor[core.State]

// A Position is a state and the moves from it.
type Position struct {
	State core.State
	Goal  bool
	Moves []Move
	// Names say what each move is called: its name, or else the state that it leads to.
	Names []string
}

// At returns the position at a state. Of the options only the limits matter.
func At(ctx context.Context, p *catalog.Puzzle, state core.State, o solver.Options) (Position, error) {
	moves, goal, err := solver.Moves(ctx, p, state, o)
	at := Position{State: state, Goal: goal, Moves: moves, Names: make([]string, len(moves))}
	for i, m := range moves {
		if at.Names[i] = m.Name; m.Name == "" {
			at.Names[i] = p.View.Label(m.State)
		}
	}
	return at, err
}

// Matching says how closely what is typed must match a move.
type Matching bool

const (
	// Whole takes a whole name, or #N. What was written down earlier must not
	// come to mean another move when the rules change.
	Whole Matching = true
	// Abbreviated also takes the start of a name, or a bare number.
	Abbreviated Matching = false
)

// ErrNoMove is the error of Pick where there is nothing to pick.
var ErrNoMove = errors.New("there is no move from here")

// Pick returns the index of the move that was typed.
func (p Position) Pick(typed string, how Matching) (int, error) {
	if len(p.Moves) == 0 {
		return 0, ErrNoMove
	}
	word := Unquote(typed)
	digits, marked := strings.CutPrefix(typed, "#")
	n, notNumber := strconv.Atoi(digits)
	numbered := notNumber == nil && (marked || how == Abbreviated)
	for _, fits := range []func(i int) bool{
		func(i int) bool { return p.Moves[i].Name == typed || p.Moves[i].Name == word && word != "" },
		func(i int) bool { return numbered && n == i+1 },
		func(i int) bool { return p.Names[i] == word },
		func(i int) bool { return strings.EqualFold(strings.TrimSpace(p.Names[i]), word) },
		func(i int) bool {
			return how == Abbreviated && !numbered && strings.HasPrefix(strings.ToLower(p.Names[i]), strings.ToLower(word))
		},
	} {
		var found []string
		chosen := 0
		for i := range p.Moves {
			if fits(i) {
				found, chosen = append(found, fmt.Sprintf("#%d (%s)", i+1, term.Label(p.Names[i]))), i
			}
		}
		if len(found) == 1 {
			return chosen, nil
		} else if len(found) > 1 {
			return 0, fmt.Errorf("%q could be %s", word, SomeOf(found))
		}
	}
	if numbered {
		return 0, fmt.Errorf("there is no move %d; the moves here are numbered 1 to %d", n, len(p.Moves))
	}
	hint := suggest.Hint(word, p.Names)
	if how == Whole {
		hint = "; the legal moves are " + strings.Join(p.legal(), ", ")
	} else if hint == "" {
		hint = "; choose " + SomeOf(p.Names)
	}
	return 0, fmt.Errorf("there is no move %.200q from here%s", word, hint)
}

// legal returns the names of the moves, as many as suit a message.
func (p Position) legal() []string {
	const most = 100
	var names []string
	for _, name := range p.Names[:min(len(p.Names), most)] {
		names = append(names, term.Label(name))
	}
	if len(p.Names) > most {
		names = append(names, "and "+term.Plural(len(p.Names)-most, "other"))
	}
	return names
}

// cut takes the first move off a list. Names may hold commas, as in "2,3 up", so
// the longest name that fits goes before the first comma.
func (p Position) cut(list string) (typed, rest string) {
	ends := func(at int) bool {
		after := strings.TrimLeft(list[at:], " \t\r")
		return after == "" || after[0] == ',' || after[0] == '\n'
	}
	end := 0
	for _, name := range p.Names {
		if n := len(name); n > end && n <= len(list) && strings.EqualFold(list[:n], name) && ends(n) {
			end = n
		}
	}
	if closing := strings.IndexByte(list[1:], list[0]) + 2; end == 0 && closing > 1 && Unquote(list[:closing]) != list[:closing] && ends(closing) {
		end = closing
	}
	if end == 0 {
		separator := ","
		if slices.ContainsFunc(p.Names, func(name string) bool { return strings.Contains(name, ",") }) {
			separator = ", "
		}
		line, _, _ := strings.Cut(list, "\n")
		first, _, _ := strings.Cut(line, separator)
		end = len(first)
	}
	return strings.TrimSpace(list[:end]), strings.TrimLeft(list[end:], separators)
}

// asList takes what seemed to be one move for a list: one in quotation marks, or one with only
// spaces between its moves, if no name here has a space.
func (p Position) asList(typed string) (list string, ok bool) {
	if list = Unquote(typed); strings.Contains(list, ",") {
		return list, list != typed
	}
	words := strings.Fields(list)
	return strings.Join(words, ", "), len(words) > 1 && !slices.ContainsFunc(p.Names, func(name string) bool { return strings.Contains(name, " ") })
}

const separators = ", \t\r\n"

// An IllegalMove is the first move of a list that cannot be made.
type IllegalMove struct {
	Number int // from 1
	Typed  string
	At     Position
	Cause  error
}

func (e *IllegalMove) Error() string { return fmt.Sprintf("move %d: %v", e.Number, e.Cause) }

// Unwrap returns the cause.
func (e *IllegalMove) Unwrap() error { return e.Cause }

// A Route is the outcome of a list of moves.
type Route struct {
	solver.Result[core.State]
	Won bool // it ends at a goal
}

// Follow makes the moves of a list such as "up, left" from a state. Beside an
// *IllegalMove it returns the route as far as that.
func Follow(ctx context.Context, p *catalog.Puzzle, state core.State, list string, how Matching, o solver.Options) (r Route, _ error) {
	for list = strings.TrimLeft(list, separators); ; {
		r.Path = append(r.Path, state)
		at, err := At(ctx, p, state, o)
		if err != nil || list == "" {
			r.Won = at.Goal && err == nil
			return r, err
		}
		typed, rest := at.cut(list)
		i, err := at.Pick(typed, how)
		if err != nil && r.Moves == nil && typed == strings.TrimSpace(list) {
			if other, ok := at.asList(typed); ok {
				return Follow(ctx, p, state, other, how, o)
			}
		}
		list = rest
		if err != nil {
			return r, &IllegalMove{len(r.Path), typed, at, err}
		}
		state, r.Moves, r.Cost = at.Moves[i].State, append(r.Moves, at.Moves[i].Move), r.Cost+at.Moves[i].Cost
		if math.IsInf(r.Cost, 1) {
			return Route{}, core.ErrOverflow
		}
	}
}

// Replay is Follow, with whole names, from the start at which the moves win most cheaply.
// If they win from none, it is the start that they lead furthest from.
func Replay(ctx context.Context, p *catalog.Puzzle, list string, o solver.Options) (best Route, failure error) {
	for _, start := range p.Model().Starts {
		r, err := Follow(ctx, p, start, list, Whole, o)
		if _, illegal := errors.AsType[*IllegalMove](err); err != nil && !illegal {
			return r, err
		}
		if r.Won && (!best.Won || r.Cost < best.Cost) || !best.Won && len(r.Path) > len(best.Path) {
			best, failure = r, err
		}
	}
	return best, failure
}

// List writes a solution as Replay reads it.
func List(ctx context.Context, p *catalog.Puzzle, r solver.Result[core.State], o solver.Options) (string, error) {
	words, rest := make([]string, len(r.Moves)), ""
	// Going backward, each word is checked against the text that follows it.
	for step, move := range slices.Backward(r.Moves) {
		at, err := At(ctx, p, r.Path[step], o)
		if err != nil {
			return "", err
		}
		words[step] = at.word(at.Index(move), rest)
		rest = ", " + words[step] + rest[:min(len(rest), 1000)]
	}
	return strings.Join(words, ", "), nil
}

// word returns what names a move in front of the rest of a list: its name if that
// is clear, or else its number, which is #02 if another move is called #2.
func (p Position) word(i int, rest string) string {
	means := func(word string) bool {
		typed, _ := p.cut(word + rest)
		picked, err := p.Pick(typed, Whole)
		return typed == word && err == nil && picked == i
	}
	if name := p.Names[i]; name != "" && name == term.Line(strings.Trim(name, separators)) && means(name) {
		return name
	}
	number := strconv.Itoa(i + 1)
	for slices.ContainsFunc(p.Names, func(name string) bool { return strings.HasPrefix(name, "#"+number) }) && !means("#"+number) {
		number = "0" + number
	}
	return "#" + number
}

// Index finds a move of a solution. Forbidden moves are not among p.Moves, so it
// need not be move.Index.
func (p Position) Index(move solver.Move) int {
	return max(slices.IndexFunc(p.Moves, func(m Move) bool { return m.Index == move.Index }), 0)
}

// IndexOf finds a state in a path. A host's states need not be comparable.
func IndexOf(path []core.State, state core.State) int {
	return slices.IndexFunc(path, func(s core.State) bool { return reflect.DeepEqual(s, state) })
}

// Unquote removes quotation marks from around some text.
func Unquote(text string) string {
	if n := len(text); n >= 2 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		return text[1 : n-1]
	}
	return text
}

// SomeOf returns a few alternatives as part of a sentence.
func SomeOf(items []string) string {
	const most = 8
	if len(items) > most {
		items = append(slices.Clone(items[:most-1]), term.Plural(len(items)-most+1, "other"))
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " or " + items[last]
	}
	return items[0]
}
