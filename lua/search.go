package lua

import (
	"context"
	"errors"
	"slices"

	"github.com/sextant/sextant/internal/core"
	"github.com/sextant/sextant/internal/core/limit"
	"github.com/sextant/sextant/lua/internal/fields"
	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
	"github.com/sextant/sextant/solver"
)

// A search is a call of sextant.solve or sextant.distances. Its callbacks run on the
// caller's own instance, above the caller's frames, so nothing is loaded for it.
type search struct {
	in      *instance
	name    string
	puzzle  puzzle
	options solver.Options
	outer   *limit.Env // whose limits it counts toward
	room    int64      // the memory that those left it

	// A callback's failure is kept here, since the solver can do without some calls
	// and then drops their errors.
	thrown  *value.Exception
	stopped error
	state   string // that the callback was asked about
}

// A searchable is a puzzle with the means to pass its states to and from Lua.
type searchable interface {
	solve(*search) value.Value
	distances(*search) value.Value
}

// solve is sextant.solve.
func (in *instance) solve(args value.Args) value.Value {
	return in.runSearch("sextant.solve", args, true, searchable.solve)
}

// distances is sextant.distances.
func (in *instance) distances(args value.Args) value.Value {
	return in.runSearch("sextant.distances", args, false, searchable.distances)
}

func (in *instance) runSearch(name string, args value.Args, needsGoal bool, do func(searchable, *search) value.Value) value.Value {
	table, lent := in.m.TableArg(args, 0), in.m.Lent
	s := &search{in: in, name: name, outer: in.outerLimits()}
	s.puzzle.search = s
	defer in.enter(in.enter(&s.puzzle))
	in.readPuzzle(table, needsGoal)
	var err error
	if s.options, err = fields.Options(fieldValue{in.m, args.At(1)}, in.algorithm); err != nil {
		s.fail(err)
	}
	var p searchable = in.native
	if in.native == nil {
		p = s.callbacks()
	}
	s.room = s.outer.Memory.Room()
	result := do(p, s)
	in.m.Lent = lent
	return result
}

// outerLimits returns what a search that begins now counts toward.
func (in *instance) outerLimits() *limit.Env {
	env := in.m.Env()
	switch {
	case in.searching != nil:
		return in.searching
	case in.building, !in.m.Loaded() && !in.first:
		// Whether a search has to do this work depends on what ran before it and
		// on its workers, and its counts must not.
		return &limit.Env{Interrupted: env.Interrupted, Memory: env.Memory}
	}
	return env
}

func (s *search) context() context.Context { return limit.Within(context.Background(), s.outer) }

// fail raises an error at the call.
func (s *search) fail(err error) { s.in.m.Fail("%s: %v", s.name, err) }

// errThrown ends a search whose callback raised an error.
var errThrown = errors.New("a callback raised an error")

// run is rules.run for a search whose limits are those of env.
func (s *search) run(env *limit.Env, about []byte, work func(*instance)) error {
	in := s.in
	searching, interrupted := in.searching, in.m.Inner
	in.searching, in.m.Inner = env, env.Interrupted
	defer func() { in.searching, in.m.Inner = searching, interrupted }()
	if in.profiler != nil {
		in.profiler.leaveSearch(in)
	}
	err := in.callback(func(in *instance) {
		defer s.intercept()
		work(in)
	})
	if err != nil && !errors.Is(err, solver.ErrLimit) && s.stopped == nil {
		s.stopped, s.state = err, label(about)
	}
	return err
}

// intercept keeps what a callback throws, for the caller's pcall. It must be deferred.
func (s *search) intercept() {
	switch failure := recover().(type) {
	case nil:
	case *value.Exception:
		failure.Value = s.in.m.Outlive(failure.Value)
		s.thrown = failure
		panic(value.Stop{Err: errThrown})
	default:
		panic(failure)
	}
}

// check passes on whatever the caller is not to be given as a result: a callback's
// failure, an outer limit, or the solver's error. Reached is the limit, if any, that
// ended the search.
func (s *search) check(err, reached error) {
	if s.stopped != nil {
		s.passOn()
	}
	if outer := s.outer.Interrupted(); outer != nil {
		panic(value.Stop{Err: outer})
	}
	if memory, ok := errors.AsType[*limit.MemoryError](reached); ok && (memory.Limit != s.options.MaxMemory || memory.Limit >= s.room) {
		panic(value.Stop{Err: &limit.MemoryError{Limit: memory.Limit, Advice: "fewer states in the puzzle given to " + s.name}})
	}
	if err != nil {
		s.fail(err)
	}
}

// passOn raises a callback's failure again, with the place of the call.
func (s *search) passOn() {
	here := syntax.Search{Name: s.name, Site: s.in.m.Engine.Where(1), State: s.state}
	if errors.Is(s.stopped, errThrown) {
		thrown := *s.thrown
		thrown.Searches = append(slices.Clip(thrown.Searches), here)
		s.in.m.Raise(&thrown)
	}
	if fault, ok := errors.AsType[*syntax.Error](s.stopped); ok {
		fault.Searches = append(fault.Searches, here)
	}
	panic(value.Stop{Err: s.stopped})
}

// A modelled is a model as a solver.Puzzle.
type modelled[S any] struct{ model *core.Typed[S] }

func (m modelled[S]) Model() core.Typed[S] { return *m.model }

// solveInLua solves a puzzle, and returns the table of the result.
func solveInLua[S any](s *search, model *core.Typed[S], toLua func(*value.Machine, S) value.Value) value.Value {
	found, err := fields.Solve[S](s.context(), modelled[S]{model}, s.options)
	s.check(err, found.Limit)
	m := s.in.m
	result := m.NewTable()
	m.Arguments = append(m.Arguments, result.Value()) // within sight of audits, until the call returns
	for _, field := range found.Scalars {
		m.SetField(result, field.Name, fromScalar(field.Value))
	}
	if found.Path == nil {
		return result.Value()
	}
	path, moves := m.NewTable(), m.NewTable()
	m.SetField(result, "path", path.Value())
	m.SetField(result, "moves", moves.Value())
	for _, state := range found.Path {
		m.Tick()
		m.Append(path, toLua(m, state))
	}
	for _, name := range found.Moves {
		m.Charge(len(name))
		m.Append(moves, value.String(name))
	}
	return result.Value()
}

// A distanceTable is what the function from sextant.distances looks states up in.
type distanceTable[S comparable] struct {
	costs map[S]float64
	size  int
}

// Size implements value.Holding.
func (t *distanceTable[S]) Size() int { return t.size }

// Roughly the bytes of a string's header with its rounding, and of an entry of a
// distanceTable with its share of the free room.
const stringSize, distanceSize = 24, 56

// measure finds the distances of a puzzle. For each state, key gives what it is looked
// up by, and the bytes that this points to.
func measure[S comparable](s *search, model *core.Typed[S], key func(S) (S, int)) *distanceTable[S] {
	t := &distanceTable[S]{costs: map[S]float64{}}
	err := fields.Distances[S](s.context(), modelled[S]{model}, s.options, func(state S, cost float64) {
		s.in.m.Tick()
		k, size := key(state)
		if _, known := t.costs[k]; !known {
			s.in.lend(distanceSize + size)
			t.costs[k], t.size = cost, t.size+distanceSize+size
		}
	})
	s.check(err, err)
	return t
}

func distance(cost float64, reached bool) value.Value {
	if !reached {
		return value.Value{}
	}
	return value.Narrow(cost)
}
