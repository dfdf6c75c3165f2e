// Package gopher offers the solver to a host's own gopher-lua state.
//
// After L.PreloadModule("sextant", gopher.Loader), require "sextant" gives:
//
//	sextant.solve(puzzle [, options])      -- { status, cost, path, moves, ... }
//	sextant.distances(puzzle [, options])  -- a function from a state to its cost, or nil
//	sextant.grid { map = ... }             -- a puzzle that runs in Go
//
// Puzzles, options and results have the same fields as in Sextant's own scripts. The
// callbacks run in the host's state, on the calling goroutine, with its globals and
// modules. An error in one passes through solve as it was raised, for pcall or the
// host to catch. When the state's context ends, so does the search, with a Lua error.
// A callback cannot yield.
//
// # Guards that a host's state lacks
//
// Sextant's own virtual machine is not involved, so:
//
//   - Nothing is sandboxed. Callbacks reach whatever the host has opened.
//   - max_memory counts the search's states, but not Lua's values, grids, or what
//     distances keeps.
//   - timeout is looked at between callbacks. Only the state's context stops a callback
//     that never returns, and not even that stops one inside a library function.
//   - A search inside a callback has its own limits, and does not count toward the outer one's.
//   - Nothing warns of a callback whose answers depend on anything but its state, or of
//     numbers that have lost digits.
//   - gopher-lua's own faults remain. In v1.1.2, a, b = b, a does not swap two locals, and
//     once an error is caught, closures no longer share the locals of running functions.
//     After t[#t] = nil, table.remove(t) and table.sort(t) still count the last place.
//   - gopher-lua's math.huge is finite, so any cost or estimate from 1e300 up is taken for it.
package gopher

import (
	"context"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/sextant/sextant/lua/internal/fields"
	"github.com/sextant/sextant/solver"
)

// Loader is the module's loader, for [lua.LState.PreloadModule].
func Loader(state *lua.LState) int {
	module := state.NewTable()
	for name, f := range map[string]func(call) lua.LValue{"solve": solve, "distances": distances, "grid": newGrid} {
		module.RawSetString(name, function(state, "sextant."+name, f))
	}
	state.Push(module)
	return 1
}

// A call is a call of one of the module's functions, from some coroutine. Lua errors are
// panics, which pass through the solver: it closes its searches in deferred calls.
type call struct {
	*lua.LState
	name string
}

func function(state *lua.LState, name string, f func(call) lua.LValue) *lua.LFunction {
	return state.NewFunction(func(caller *lua.LState) int {
		// gopher-lua would let a callback yield across Go's frames, which wrecks its stack.
		// It refuses if the coroutine has no parent.
		parent := caller.Parent
		defer func() { caller.Parent = parent }()
		caller.Parent = nil
		caller.Push(f(call{caller, name}))
		return 1
	})
}

func (c call) fail(format string, args ...any) { c.RaiseError(c.name+": "+format, args...) }

// check raises an error, if there is one or the state's context has ended. A search
// takes a deadline for a limit like any other, but the script must not go on after it.
func (c call) check(err error) {
	ctx := c.context()
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= 0 {
		err = context.DeadlineExceeded
	}
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	if err != nil {
		c.fail("%v", err)
	}
}

func (c call) context() context.Context {
	if ctx := c.Context(); ctx != nil {
		return ctx
	}
	return context.Background()
}

// A puzzle is the first argument of solve or distances, whose states are S in Go.
type puzzle[S comparable] struct {
	solver.Puzzle[S]
	toLua func(call, S) lua.LValue
	// fromLua reads a state, and key gives what it shares with those that are the same.
	fromLua func(call, lua.LValue) S
	key     func(call, S) S
}

func (c call) options(table *lua.LTable) solver.Options {
	var algorithm solver.Algorithm
	if name := c.typed(table, "algorithm", lua.LTString); name != lua.LNil {
		var err error
		algorithm, err = solver.ParseAlgorithm(name.String())
		c.check(err)
	}
	o, err := fields.Options(value{c, c.Get(2)}, algorithm)
	c.check(err)
	return o
}

func solve(c call) lua.LValue {
	table := c.CheckTable(1)
	if p, ok := c.grid(table); ok {
		return p.solve(c, c.options(table))
	}
	return c.puzzle(table, true).solve(c, c.options(table))
}

func (p puzzle[S]) solve(c call, o solver.Options) lua.LValue {
	found, err := fields.Solve(c.context(), p.Puzzle, o)
	c.check(err)
	result := c.CreateTable(0, len(found.Scalars)+2)
	for _, field := range found.Scalars {
		result.RawSetString(field.Name, fromScalar(field.Value))
	}
	if found.Path != nil {
		path, moves := c.CreateTable(len(found.Path), 0), c.CreateTable(len(found.Moves), 0)
		for _, state := range found.Path {
			path.Append(p.toLua(c, state))
		}
		for _, name := range found.Moves {
			moves.Append(lua.LString(name))
		}
		result.RawSetString("path", path)
		result.RawSetString("moves", moves)
	}
	return result
}

func distances(c call) lua.LValue {
	table := c.CheckTable(1)
	if p, ok := c.grid(table); ok {
		return p.distances(c, c.options(table))
	}
	return c.puzzle(table, false).distances(c, c.options(table))
}

func (p puzzle[S]) distances(c call, o solver.Options) lua.LValue {
	costs := map[S]float64{}
	c.check(fields.Distances(c.context(), p.Puzzle, o, func(state S, cost float64) {
		key := p.key(c, state)
		if _, known := costs[key]; !known {
			costs[key] = cost
		}
	}))
	return function(c.LState, c.name, func(c call) lua.LValue {
		if cost, ok := costs[p.key(c, p.fromLua(c, c.Get(1)))]; ok {
			return lua.LNumber(cost)
		}
		return lua.LNil
	})
}
