package compile

import (
	"slices"

	"github.com/sextant/sextant/lua/internal/syntax"
	"github.com/sextant/sextant/lua/internal/value"
)

// A constructor of constants, as in ipairs { { 0, 1 }, { 1, 0 } }, is run only once if
// the code does nothing but read from its tables. Then nothing can tell that each
// call is given the same ones.

const (
	// maxShared bounds the fields of such a constructor, at all levels together.
	maxShared = 100
	// maxSearched is the size of the largest function that is searched for its uses.
	maxSearched = 3000
)

// shared returns the operand for a constructor, if it is one of constants and
// the statements only read from it.
func (c *compiler) shared(e syntax.Expr, scope ...syntax.Stmt) (Operand, bool) {
	t, ok := e.(*syntax.Table)
	if !ok || !c.Optimize || !c.Expand || !syntax.Literal(t) || c.Def.Size > maxSearched {
		return Operand{}, false
	}
	depth, fields := measure(t)
	if r := (reader{c, map[syntax.Expr]int{t: depth}}); depth == 0 || fields > maxShared || !r.block(scope) {
		return Operand{}, false
	}
	c.charge(fields * 256)
	return c.assume(t, c.m.Keep(c.m.Literal(t))), true
}

// measure returns how deep a constructor nests and how many fields it has. The depth
// is 0 if a key might be a table, or make it fail.
func measure(t *syntax.Table) (depth, fields int) {
	for _, f := range t.Fields {
		switch f.Key.(type) {
		case nil, syntax.String, syntax.Number, syntax.Integer:
		default:
			return 0, 0
		}
		if inner, ok := f.Value.(*syntax.Table); ok {
			d, n := measure(inner)
			if d == 0 {
				return 0, 0
			}
			depth, fields = max(depth, d), fields+n
		}
	}
	return depth + 1, fields + len(t.Fields)
}

// A reader checks that code only reads from the tables of a constructor.
type reader struct {
	*compiler
	// depths has the constructor and the variables that may hold one of its tables,
	// each with how many levels of tables that may have.
	depths map[syntax.Expr]int
}

// path returns the depth of an expression that is about to be read from.
func (r reader) path(e syntax.Expr) (depth int, ok bool) {
	r.m.Tick()
	if index, isIndex := e.(*syntax.Index); isIndex {
		depth, ok = r.path(index.Object)
		return max(depth-1, 0), ok && r.exprs(index.Key)
	}
	if depth = r.depths[e]; depth > 0 {
		return depth, true
	}
	return 0, r.exprs(r.parts(e)...)
}

func (r reader) reads(e syntax.Expr) bool {
	_, ok := r.path(e)
	return ok
}

// exprs reports whether no table of the constructor is among some values.
func (r reader) exprs(list ...syntax.Expr) bool {
	return !slices.ContainsFunc(list, func(e syntax.Expr) bool {
		if length, ok := e.(*syntax.Unary); ok && length.Op == syntax.Len {
			return !r.reads(length.Of)
		}
		depth, ok := r.path(e)
		return depth > 0 || !ok
	})
}

// parts returns the operands of an expression. A function that could see one of the
// tables has been refused already, by hold.
func (r reader) parts(e syntax.Expr) []syntax.Expr {
	switch e := e.(type) {
	case syntax.First:
		return []syntax.Expr{e.Of}
	case *syntax.Call:
		return append([]syntax.Expr{e.Func}, e.Args...)
	case *syntax.Unary:
		return []syntax.Expr{e.Of}
	case *syntax.Binary:
		return []syntax.Expr{e.Left, e.Right}
	case *syntax.Concat:
		return e.Parts
	case *syntax.Chain:
		return e.Steps
	case *syntax.Table:
		return e.Operands
	}
	return nil
}

// hold notes that a variable is given a value of some depth.
func (r reader) hold(v *syntax.Var, depth int) bool {
	r.depths[v] = depth
	return depth == 0 || !v.Captured && !v.Assigned
}

func (r reader) block(b syntax.Block) bool {
	return !slices.ContainsFunc(b, func(s syntax.Stmt) bool { return !r.statement(s) })
}

func (r reader) statement(s syntax.Stmt) bool {
	switch s := s.(type) {
	case syntax.Block:
		return r.block(s)
	case *syntax.Declare:
		for i, e := range s.Values {
			if depth, ok := r.path(e); !ok || i < len(s.Vars) && !r.hold(s.Vars[i], depth) {
				return false
			}
		}
		return true
	case *syntax.Assign:
		return r.exprs(s.Value)
	case *syntax.Store:
		return r.exprs(s.Target.Object, s.Target.Key, s.Value)
	case *syntax.Call:
		return r.exprs(s)
	case *syntax.If:
		return r.reads(s.Cond) && r.block(s.Then) && r.block(s.Else)
	case *syntax.While:
		return r.reads(s.Cond) && r.block(s.Body)
	case *syntax.Count:
		return r.exprs(s.From, s.To, s.Step) && r.block(s.Body)
	case *syntax.Each:
		return r.each(s) && r.block(s.Body)
	case *syntax.Return:
		return r.exprs(s.Values...)
	case syntax.Break, *syntax.Label, *syntax.Goto:
		return true
	}
	return false
}

func (r reader) each(s *syntax.Each) bool {
	native, call := r.iteration(s)
	if !isIteration(native) {
		return r.exprs(s.Values...)
	}
	depth, ok := r.path(call.Args[0])
	return ok && (len(s.Vars) < 2 || r.hold(s.Vars[1], max(depth-1, 0)))
}

func isIteration(native *value.Native) bool { return native.Is("ipairs") || native.Is("pairs") }
