package gopher

import (
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/internal/core/view"
	"github.com/sextant/sextant/lua/internal/fields"
)

// These bound the moves from one state, and the bytes of the states that they lead to.
const maxMoves, maxMoveBytes = 1 << 22, 32 << 20

// rules run a puzzle's callbacks in the coroutine that called solve. They implement
// core.ByteRules, and raise their errors in Lua.
type rules struct {
	call
	// A callback that the puzzle lacks is LNil.
	successors, predecessors, heuristic, cost, key, goal lua.LValue

	model   core.Model
	goalKey string // if the goal is a state
	emit    *lua.LFunction

	// These serve the running callback.
	out      *core.Batch // nil while none may emit
	names    []string
	unpriced []int // the moves that the cost callback must price
}

// puzzle reads a table of callbacks.
func (c call) puzzle(table *lua.LTable, needsGoal bool) puzzle[string] {
	c.checkNames(table, fields.Puzzle)
	callback := func(name string) lua.LValue { return c.typed(table, name, lua.LTFunction) }
	r := &rules{
		call: c, successors: callback("successors"), predecessors: callback("predecessors"),
		heuristic: callback("heuristic"), cost: callback("cost"), key: callback("key"), goal: c.GetField(table, "goal"),
	}
	r.emit = c.NewFunction(r.emitMove)
	r.model = core.Model{
		Starts: c.starts(table), HasHeuristic: r.heuristic != lua.LNil, HasPredecessors: r.predecessors != lua.LNil, HasKey: r.key != lua.LNil,
		Features: features,
		Bytes:    func(*limit.Env) (core.ByteRules, error) { return r, nil },
		View:     view.View{Label: func(s core.State) string { return label(c.decode([]byte(s.(string)))) }, Moves: r.moveNames},
	}
	switch {
	case r.successors == lua.LNil:
		c.fail("the puzzle has no 'successors'; add successors = function(state, emit) ... end")
	case !needsGoal || r.goal.Type() == lua.LTFunction:
	case r.goal == lua.LNil:
		c.fail("the puzzle has no 'goal'; add goal = STATE, or goal = function(state) ... end")
	default:
		goal := string(c.appendState(nil, r.goal, "'goal'"))
		r.model.Goals, r.goalKey = []core.State{goal}, r.keyOf(c, goal)
	}
	return puzzle[string]{
		Puzzle:  r,
		toLua:   func(c call, state string) lua.LValue { return c.decode([]byte(state)) },
		fromLua: func(c call, v lua.LValue) string { return string(c.appendState(nil, v, "the state")) },
		key:     r.keyOf,
	}
}

func (c call) checkNames(table *lua.LTable, allowed []string) {
	c.check(fields.CheckNames(value{c, table}, allowed))
}

// typed returns a field of a puzzle that is nil or of one type. It heeds __index, so that
// one puzzle can extend another.
func (c call) typed(table *lua.LTable, name string, want lua.LValueType) lua.LValue {
	v := c.GetField(table, name)
	if v != lua.LNil && v.Type() != want {
		c.fail("'%s' is %s; it must be a %s", name, c.describe(v), want)
	}
	return v
}

func (c call) starts(table *lua.LTable) (states []core.State) {
	one, many := c.GetField(table, "start"), c.GetField(table, "starts")
	switch list, ok := many.(*lua.LTable); {
	case one == lua.LNil && many == lua.LNil:
		c.fail("the puzzle has no 'start'; add start = STATE, or starts = { STATE, ... }")
	case many == lua.LNil:
		return []core.State{string(c.appendState(nil, one, "'start'"))}
	case one != lua.LNil:
		c.fail("the puzzle has both 'start' and 'starts'; keep one")
	case !ok || listLen(list) == 0 || !isList(list):
		c.fail("'starts' must be a list of one or more states, with no holes; for one state write start = STATE")
	default:
		for i := range listLen(list) {
			states = append(states, string(c.appendState(nil, list.RawGetInt(i+1), "'starts'")))
		}
	}
	return states
}

// Model implements solver.Puzzle.
func (r *rules) Model() core.Typed[string] {
	return core.Typed[string]{
		Model: r.model,
		In:    func(state string) (core.State, error) { return state, nil },
		Out:   func(state core.State) string { return state.(string) },
	}
}

// keyOf takes its own call, since the function that distances returns outlives r's.
func (r *rules) keyOf(c call, state string) string {
	if r.key == lua.LNil {
		return state
	}
	return string(c.appendState(nil, c.first(r.key, c.decode([]byte(state))), "the result of 'key'"))
}

func (r *rules) Key(dst, state []byte) ([]byte, error) {
	return append(dst, r.keyOf(r.call, string(state))...), nil
}

func (r *rules) Goal(state []byte) (bool, error) {
	if r.model.Goals != nil {
		return r.keyOf(r.call, string(state)) == r.goalKey, nil
	}
	return lua.LVAsBool(r.first(r.goal, r.decode(state))), nil
}

func (r *rules) Heuristic(state []byte) (float64, error) {
	return r.number("heuristic", r.first(r.heuristic, r.decode(state))), nil
}

func (r *rules) number(callback string, v lua.LValue) float64 {
	n, ok := v.(lua.LNumber)
	if !ok {
		r.fail("'%s' returned %s; it must return a number", callback, r.describe(v))
	}
	return toFloat(n)
}

func (r *rules) Successors(from []byte, out *core.Batch) error {
	r.generate("successors", r.successors, from, out)
	for _, i := range r.unpriced {
		out.Moves[i].Cost = r.price(from, out.State(i))
	}
	return nil
}

func (r *rules) Predecessors(to []byte, out *core.Batch) error {
	r.generate("predecessors", r.predecessors, to, out)
	for _, i := range r.unpriced {
		out.Moves[i].Cost = r.price(out.State(i), to)
	}
	return nil
}

func (r *rules) price(from, to []byte) float64 {
	return r.number("cost", r.first(r.cost, r.decode(from), r.decode(to)))
}

func (r *rules) Close() {}

func (r *rules) moveNames(_ *limit.Env, from core.State) ([]string, error) {
	r.generate("successors", r.successors, []byte(from.(string)), new(core.Batch))
	return slices.Clone(r.names), nil
}

// generate adds to out the moves that a callback emits or returns.
func (r *rules) generate(name string, callback lua.LValue, state []byte, out *core.Batch) {
	r.out, r.names, r.unpriced = out, r.names[:0], r.unpriced[:0]
	defer func() { r.out = nil }()
	top := r.GetTop()
	r.Push(callback)
	r.Push(r.decode(state))
	r.Push(r.emit)
	r.Call(2, 2)
	returned, second := r.Get(top+1), r.Get(top+2)
	r.SetTop(top)
	switch list, ok := returned.(*lua.LTable); {
	case returned == lua.LNil, returned.Type() == lua.LTBool, !ok && len(r.names) > 0:
	case !ok:
		r.fail("'%s' returned %s; return a list of states, or call emit(next) for each", name, r.describe(returned))
	case second.Type() == lua.LTTable:
		r.fail("'%s' returned several tables; return one list of states, as in return { a, b }", name)
	case !isList(list):
		r.fail("'%s' returned a table with holes or named fields; return a list of states, or call emit(next) for each", name)
	default:
		r.addReturned(name, list)
	}
}

func (r *rules) addReturned(name string, list *lua.LTable) {
	seen := map[*lua.LTable]bool{}
	for i := range listLen(list) {
		to := list.RawGetInt(i + 1)
		if table, ok := to.(*lua.LTable); ok {
			if seen[table] {
				r.fail("'%s' returned a list with one table in it twice, so both hold its last contents; call emit(next), which takes a snapshot", name)
			}
			seen[table] = true
		}
		r.addMove(r.call, to, lua.LNil, "", "a state in the returned list")
	}
}

// emitMove is emit(next [, cost] [, move]). It may be called from another coroutine than r's.
func (r *rules) emitMove(caller *lua.LState) int {
	c := call{caller, "emit"}
	if r.out == nil {
		c.fail("it works only while successors or predecessors is running")
	}
	price, name := c.Get(2), c.Get(3)
	if text, ok := price.(lua.LString); ok {
		if name.Type() != lua.LTNumber && looksNumeric(string(text)) {
			c.fail("the cost %[1]q is text; write tonumber(%[1]q), or emit(next, 1, %[1]q) for a move of that name", string(text))
		}
		price, name = name, price
	}
	if price != lua.LNil && price.Type() != lua.LTNumber || name != lua.LNil && name.Type() != lua.LTString || c.GetTop() > 3 {
		c.fail("it takes a state, then a number as its cost and a string as its name")
	}
	r.addMove(c, c.Get(1), price, lua.LVAsString(name), "the state")
	return 0
}

// looksNumeric spares "+1" and "-1", which are likelier to be names than costs.
func looksNumeric(text string) bool {
	if text = strings.TrimSpace(text); text == "" || text[0] < '.' || text[0] > '9' {
		return false
	}
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

func (r *rules) addMove(c call, to, price lua.LValue, name, what string) {
	out := r.out
	out.Bytes = c.appendState(out.Bytes, to, what)
	cost, priced := price.(lua.LNumber)
	if !priced {
		if cost = 1; r.cost != lua.LNil {
			r.unpriced = append(r.unpriced, len(out.Moves))
		}
	}
	out.Moves, r.names = append(out.Moves, core.BatchMove{End: len(out.Bytes), Cost: toFloat(cost)}), append(r.names, name)
	if len(r.names) > maxMoves || len(out.Bytes) > maxMoveBytes && len(r.names) > 1 {
		c.fail("one state has over %d moves, or over %d MiB of them; does a loop around emit never end?", maxMoves, maxMoveBytes>>20)
	}
}
