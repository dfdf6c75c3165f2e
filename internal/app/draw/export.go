package draw

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"slices"

	"github.com/sextant/sextant/internal/app/play"
	"github.com/sextant/sextant/internal/app/term"
	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
)

// A Level is a puzzle made ready for a playable page, which holds its states and
// moves and so needs none of its rules.
type Level struct {
	// Number and Title are for the page's menu, and for the caller to set.
	Number int
	Title  string

	States int
	Best   *Score // nil if the level cannot be won
	// Merged says that states with one key had to be shown as one.
	Merged bool

	// ID is what the page remembers the level by, and Data is the level, packed.
	ID, Data string
}

// levelHeader is the JSON that comes before a level's tables. See level.js.
type levelHeader struct {
	States int         `json:"states"`
	Moves  int         `json:"moves"`
	Hints  bool        `json:"hints"`
	Best   *Score      `json:"best"`
	Labels []moveLabel `json:"labels"`
	Style  *boardStyle `json:"style"`
}

// A Score is the length and the cost of a solution.
type Score struct {
	Moves int     `json:"moves"`
	Cost  float64 `json:"cost"`
}

// A moveLabel is what a player sees of a move.
type moveLabel struct {
	Name      string  `json:"name"`
	Piece     string  `json:"piece,omitempty"`
	Direction string  `json:"direction,omitempty"`
	Cost      float64 `json:"cost"`
}

// NewLevel explores a puzzle from its first start. Without hints, the level holds
// nothing about which moves win.
func NewLevel(ctx context.Context, puzzle Puzzle, limits limit.Limits, hints bool) (*Level, error) {
	model := puzzle.Model().Model
	if len(model.Starts) == 0 {
		return nil, errors.New("the puzzle has no start")
	}
	meter := limit.NewMeter(limits)
	defer meter.Stop()
	if err := meter.Start(ctx); err != nil {
		return nil, err
	}
	g, merged, err := exploreForPlay(model, meter)
	if err != nil {
		return nil, err
	}
	defer g.close()
	e := &levelEncoder{stateGraph: g, model: &model, labelNumbers: map[moveLabel]int32{}}
	if err := e.addStates(meter); err != nil {
		return nil, err
	}

	routes := g.winningRoutes()
	level := &Level{States: len(g.nodes), Merged: merged}
	if routes[0].exists() {
		level.Best = &Score{int(routes[0].length), routes[0].cost}
	}
	header := levelHeader{States: level.States, Moves: len(g.moves), Hints: hints, Best: level.Best, Labels: e.labels, Style: e.boards.style(model.View.Palette)}
	tables := [][]byte{e.counts, e.names, e.targets, e.rows}
	// A level is remembered as solved for as long as its moves and first board stay.
	hash := fnv.New64a()
	fmt.Fprint(hash, e.firstBoard, e.labels)
	_, _ = hash.Write(slices.Concat(e.counts, e.targets)) // a hash cannot fail
	level.ID = fmt.Sprintf("%x", hash.Sum64())
	if hints {
		tables = append(tables, hintTable(routes))
	}
	level.Data, err = pack(header, tables...)
	return level, err
}

// A levelEncoder makes the tables of a level. Each is a list of unsigned varints,
// chosen to be small and repetitive so that they compress well.
type levelEncoder struct {
	*stateGraph
	model *core.Model

	counts  []byte // for each state: twice the number of its moves, plus 1 for a goal
	names   []byte // for each move: the number of its label
	targets []byte // for each move: how far its state comes before the next one not yet met
	// rows has, for each board, its height and then its rows: 0 for the same as in the
	// state that first led to it, or else 1 + the row's number.
	rows []byte

	labels       []moveLabel
	labelNumbers map[moveLabel]int32
	boards       boardSet
	firstBoard   []string
}

func appendNumber[N int | int32](table []byte, n N) []byte {
	return binary.AppendUvarint(table, uint64(n))
}

func (e *levelEncoder) addStates(meter *limit.Meter) error {
	parentBoards, rows, nameBytes := []board{nil}, 0, 0
	for s := range int32(len(e.nodes)) {
		state, moves := e.state(s), e.movesFrom(s)
		lines, err := boardLines(&e.model.View, &meter.Env, state)
		if err != nil {
			return err
		}
		if s == 0 {
			e.firstBoard = lines
		}
		b := e.boards.add(lines)
		e.addBoard(b, parentBoards[s])
		parentBoards[s] = nil

		var names core.Names
		if count := 2 * len(moves); e.nodes[s].goal {
			e.counts = appendNumber(e.counts, 1)
		} else if e.counts = appendNumber(e.counts, count); count > 0 {
			if names, err = e.model.MoveNames(&meter.Env, state); err != nil {
				return err
			}
		}
		for _, m := range moves {
			known, l := len(e.labels), e.labelOf(m, names.At(int(m.index)))
			if e.names = appendNumber(e.names, numberIn(&e.labels, e.labelNumbers, l)); len(e.labels) > known {
				nameBytes += len(l.Name) + len(l.Piece) + 30
			}
			e.targets = appendNumber(e.targets, len(parentBoards)-int(m.to))
			if int(m.to) == len(parentBoards) {
				parentBoards = append(parentBoards, b)
			}
		}
		switch rows += len(b); {
		case rows > maxLevelRows:
			return levelTooLarge(term.Count(maxLevelRows) + " rows of boards")
		case e.boards.bytes+nameBytes > maxLevelText:
			return levelTooLarge(term.Bytes(maxLevelText) + " of text")
		}
		if err := meter.Poll(); err != nil {
			return err
		}
	}
	return nil
}

func (e *levelEncoder) addBoard(b, parent board) {
	e.rows = appendNumber(e.rows, len(b))
	for y, row := range b {
		if y < len(parent) && parent[y] == row {
			row = none
		}
		e.rows = appendNumber(e.rows, row+1)
	}
}

func (e *levelEncoder) labelOf(m graphMove, name string) moveLabel {
	if name == "" {
		return moveLabel{Name: "to " + term.Label(e.model.View.Label(e.state(m.to))), Cost: m.cost}
	}
	piece, direction := play.Direction(name)
	return moveLabel{term.Label(name), term.Label(piece), direction, m.cost}
}

// hintTable has for each state 0 if it cannot be won, or else 1 + its best move.
func hintTable(routes []winningRoute) (table []byte) {
	for _, r := range routes {
		if !r.exists() {
			r.first = none
		}
		table = appendNumber(table, r.first+1)
	}
	return table
}

// WritePlayable writes a page on which some levels can be played.
func WritePlayable(w io.Writer, h Heading, levels []Level, hints bool) error {
	levels = slices.Clone(levels)
	for i := range levels {
		levels[i].Title = term.Label(levels[i].Title)
	}
	return writePage(w, "play", h.printable(), map[string]any{"Levels": levels, "Hints": hints}, nil, []string{"level.js", "game.js", "progress.js"})
}
