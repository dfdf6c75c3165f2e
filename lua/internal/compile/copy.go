package compile

import (
	"slices"

	"github.com/sextant/sextant/lua/internal/syntax"
)

// Most games copy their state for each move, with a loop or a recursive function of
// their own. These are recognised, and given a step that copies in bulk. The code as
// written follows, for the tables that the step declines.

// copyLoop adds that step for a loop whose whole body is to[key] = item. The table
// "to" may be a variable, or an element of one.
func (c *compiler) copyLoop(op Op, body syntax.Block, key *syntax.Var, isItem func(syntax.Expr) bool, exit *Label, from ...Operand) {
	if !c.Optimize || len(body) != 1 {
		return
	}
	store, ok := body[0].(*syntax.Store)
	if !ok || store.Target.Key != syntax.Expr(key) || !isItem(store.Value) {
		return
	}
	to := []syntax.Expr{store.Target.Object}
	if index, ok := to[0].(*syntax.Index); ok {
		to = []syntax.Expr{index.Object, index.Key}
	}
	if !slices.ContainsFunc(to, func(e syntax.Expr) bool { return !c.isAtHand(e) }) {
		c.add(Step{Op: op, In: Assuming, Jump: exit}, append(from, c.values(to)...)...)
	}
}

// isAtHand reports whether e is a string, or a variable in scope that takes no step to read.
func (c *compiler) isAtHand(e syntax.Expr) bool {
	if v, ok := e.(*syntax.Var); ok {
		return c.vars[v] != nil && !v.Boxed()
	}
	_, ok := e.(syntax.String)
	return ok
}

// copyCount is copyLoop for "for i = 1, n do to[i] = from[i] end".
func (c *compiler) copyCount(s *syntax.Count, bounds []Operand, exit *Label) {
	isOne := func(o Operand) bool { return o.Value.IsInt() && o.Value.Int() == 1 }
	if len(s.Body) != 1 || !isOne(bounds[0]) || !isOne(bounds[2]) {
		return
	}
	if store, ok := s.Body[0].(*syntax.Store); ok {
		if item, ok := store.Value.(*syntax.Index); ok && item.Key == syntax.Expr(s.Var) && c.isAtHand(item.Object) {
			c.copyLoop(CopyCount, s.Body, s.Var, func(syntax.Expr) bool { return true }, exit, c.value(item.Object), bounds[1])
		}
	}
}

// copyFunction adds that step at the start of a function that makes a deep copy.
func (c *compiler) copyFunction() {
	if !c.Optimize || len(c.Def.Params) != 1 || c.Def.Size > maxInlineSize || c.analyse(true).run(c.Def.Body) != itsCopy {
		return
	}
	defer c.free(c.top)
	copied, declined := &syntax.Var{}, new(Label)
	c.vars[copied] = &binding{Operand: at(c.slot())}
	c.add(Step{Op: CopyDeep, To: int(c.vars[copied].Slot), Jump: declined}, c.value(c.Def.Params[0]))
	c.statement(&syntax.Return{Values: []syntax.Expr{copied}})
	c.place(declined)
}

// A term is what an expression is known to be, given some value.
type term uint8

const (
	unknown term = iota
	theValue
	itsType
	itsMetatable
	emptyTable
	itsCopy
	noReturn // of statements that do not return
)

// An analysis follows code for a value that either is a table or is not. It may take
// it that no table in the value has a metatable or a table as a key.
type analysis struct {
	*compiler
	isTable bool
	terms   map[*syntax.Var]term
}

func (c *compiler) analyse(isTable bool) analysis {
	return analysis{c, isTable, map[*syntax.Var]term{c.Def.Params[0]: theValue}}
}

// run returns what statements return.
func (a analysis) run(b syntax.Block) term {
	for _, s := range b {
		if result := a.statement(s); result != noReturn {
			return result
		}
	}
	return noReturn
}

func (a analysis) statement(s syntax.Stmt) term {
	switch s := s.(type) {
	case *syntax.Declare:
		if len(s.Values) == 0 || len(s.Vars) == 1 && len(s.Values) == 1 && a.assign(s.Vars[0], s.Values[0]) {
			return noReturn
		}
	case *syntax.Assign:
		if s.Var.Owner == a.Def && a.assign(s.Var, s.Value) {
			return noReturn
		}
	case *syntax.Call:
		if a.term(s) != unknown {
			return noReturn
		}
	case *syntax.If:
		if branch, ok := a.branch(s); ok {
			return a.run(branch)
		}
	case *syntax.Each:
		if a.fills(s) {
			return noReturn
		}
	case *syntax.Return:
		if len(s.Values) == 1 {
			return a.term(s.Values[0])
		}
	}
	return unknown
}

// assign refuses a second name for an empty table, which filling would not reach.
func (a analysis) assign(v *syntax.Var, e syntax.Expr) bool {
	_, isNew := e.(*syntax.Table)
	a.terms[v] = a.term(e)
	return a.terms[v] != unknown && (a.terms[v] != emptyTable || isNew)
}

func (a analysis) branch(s *syntax.If) (_ syntax.Block, ok bool) {
	if holds, ok := a.test(s.Cond); holds || !ok {
		return s.Then, ok
	}
	return s.Else, true
}

// test decides type(v) == "table", and its negation.
func (a analysis) test(e syntax.Expr) (holds, ok bool) {
	if not, ok := e.(*syntax.Unary); ok && not.Op == syntax.Not {
		holds, ok = a.test(not.Of)
		return !holds, ok
	}
	b, ok := e.(*syntax.Binary)
	return a.isTable, ok && b.Op == syntax.Eq && b.Right == syntax.String("table") && a.term(b.Left) == itsType
}

func (a analysis) term(e syntax.Expr) term {
	switch e := e.(type) {
	case *syntax.Var:
		return a.terms[e]
	case syntax.First:
		return a.term(e.Of)
	case *syntax.Table:
		if len(e.Fields) == 0 {
			return emptyTable
		}
	case *syntax.Binary:
		if and, ok := e.Left.(*syntax.Binary); ok && and.Op == syntax.And && e.Op == syntax.Or {
			if holds, ok := a.test(and.Left); ok && !holds {
				return a.term(e.Right)
			} else if ok && a.term(and.Right) == itsCopy {
				return itsCopy
			}
		}
	case *syntax.Call:
		return a.call(e)
	}
	return unknown
}

func (a analysis) call(e *syntax.Call) term {
	var args []term
	for _, arg := range e.Args {
		args = append(args, a.term(arg))
	}
	switch native, ofValue := a.native(e), slices.Equal(args, []term{theValue}); {
	case ofValue && native.Is("type"):
		return itsType
	case ofValue && native.Is("getmetatable") && a.isTable:
		return itsMetatable
	case native.Is("setmetatable") && slices.Equal(args, []term{itsCopy, itsMetatable}):
		return itsCopy
	case ofValue && a.isRecursive(e):
		return a.recursion()
	}
	return unknown
}

// recursion returns what the function gives for a part of its argument.
func (a analysis) recursion() term {
	switch {
	case a.terms[a.Def.Params[0]] != unknown: // it is the argument itself, and no part
	case a.isTable:
		return itsCopy
	case a.analyse(false).run(a.Def.Body) == theValue:
		return theValue
	}
	return unknown
}

func (a analysis) isRecursive(call *syntax.Call) bool {
	f, _ := a.knownCallee(call)
	return f != nil && f.def == a.Def && slices.EqualFunc(f.captures, a.Def.Captures, func(b *binding, v *syntax.Var) bool {
		return b.Operand == a.vars[v].Operand
	})
}

// fills reports whether a loop makes an empty table a copy of the value, and notes that.
func (a analysis) fills(s *syntax.Each) bool {
	native, call := a.iteration(s)
	if !native.Is("pairs") || len(s.Vars) != 2 || !a.isTable || a.term(call.Args[0]) != theValue {
		return false
	}
	about := func(v *syntax.Var, isTable bool) analysis {
		return analysis{a.compiler, isTable, map[*syntax.Var]term{v: theValue}}
	}
	key := about(s.Vars[0], false)
	to := about(s.Vars[1], true).stores(s.Body, key, itsCopy)
	if to == nil || a.terms[to] != emptyTable || to != about(s.Vars[1], false).stores(s.Body, key, theValue) {
		return false
	}
	a.terms[to] = itsCopy
	return true
}

// stores returns the variable "to" if all that a block does is to[key] = want, or else nil.
func (a analysis) stores(b syntax.Block, key analysis, want term) (to *syntax.Var) {
	if len(b) != 1 {
		return nil
	}
	switch s := b[0].(type) {
	case *syntax.If:
		if branch, ok := a.branch(s); ok {
			return a.stores(branch, key, want)
		}
	case *syntax.Store:
		if key.term(s.Target.Key) == theValue && a.term(s.Value) == want {
			to, _ = s.Target.Object.(*syntax.Var)
		}
	}
	return to
}
