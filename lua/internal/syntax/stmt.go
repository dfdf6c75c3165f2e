package syntax

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// block resolves statements in a scope of their own.
func (r *resolver) block(list []ast.Stmt) Block {
	outer := len(r.fn.scope)
	block := r.statements(list, false)
	r.fn.scope = r.fn.scope[:outer]
	return nest(block)
}

// statements resolves a block and leaves its variables in scope. If it is
// followed by "until", their scope goes on past its end.
func (r *resolver) statements(list []ast.Stmt, until bool) Block {
	outer, depth := len(r.fn.labels), r.depth
	r.declareLabels(list, until)
	block := make(Block, 0, len(list))
	for _, s := range list {
		for _, l := range r.fn.labels[outer:] {
			if l.jump == 0 {
				l.locals = len(r.fn.scope)
			}
		}
		r.enter(s.Line())
		block = r.statement(block, s)
		r.leave()
	}
	r.fn.labels, r.depth = r.fn.labels[:outer], depth
	return block
}

// nest moves what follows each Close into its Body. Labels that end the block
// stay outside, since a goto may reach them from before the variable.
func nest(block Block) Block {
	end := len(block)
	for i, s := range slices.Backward(block) {
		switch s := s.(type) {
		case *Label:
			if i == end-1 {
				end--
			}
		case *Close:
			s.Body = slices.Clone(block[i+1 : end])
			block, end = slices.Delete(block, i+1, end), i+1
		}
	}
	return block
}

func (r *resolver) statement(block Block, s ast.Stmt) Block {
	line := s.Line()
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		// Only "local function" is given a last line by the parser.
		if s.LastLine() > 0 {
			return r.localFunction(block, s)
		}
		values := r.exprs(s.Exprs)
		return append(block, &Declare{r.declare(line, s.Names...), values})
	case attributedStmt:
		return r.attributed(block, s)
	case *ast.AssignStmt:
		return append(block, r.assignments(r.targets(s.Lhs...), r.exprs(s.Rhs)))
	case *ast.FuncDefStmt:
		if s.Name.Func != nil {
			return append(block, r.assignment(r.targets(s.Name.Func)[0], r.expr(s.Func)))
		}
		object := r.expr(s.Name.Receiver)
		method := r.function(s.Func, append([]string{"self"}, s.Func.ParList.Names...))
		return append(block, r.assignment(&Index{r.site(line, object), object, r.text(s.Name.Method)}, method))
	case *ast.FuncCallStmt:
		return append(block, r.call(s.Expr.(*ast.FuncCallExpr)))
	case *ast.DoBlockStmt:
		return append(block, r.block(s.Stmts))
	case *ast.IfStmt:
		return append(block, r.ifChain(s))
	case *ast.WhileStmt:
		loop := &While{Site: r.site(line), Cond: r.expr(s.Condition)}
		_, loop.Body = r.loop(line, nil, s.Stmts, nil)
		return append(block, loop)
	case *ast.RepeatStmt:
		_, body := r.loop(line, nil, s.Stmts, s.Condition)
		return append(block, &While{r.site(line), Bool(true), body})
	case *ast.NumberForStmt:
		loop := &Count{Site: r.site(line), From: r.expr(s.Init), To: r.expr(s.Limit), Step: Number(1)}
		if s.Step != nil {
			loop.Step = r.expr(s.Step)
		} else if r.file.Version == Lua54 {
			loop.Step = Integer(1)
		}
		vars, body := r.loop(line, []string{s.Name}, s.Stmts, nil)
		loop.Var, loop.Body = vars[0], body
		return append(block, loop)
	case *ast.GenericForStmt:
		loop := &Each{Site: r.site(line), Values: r.exprs(s.Exprs)}
		if loop.Site.Callee = "(for generator)"; r.file.Version == Lua54 {
			loop.Site.Callee, loop.Site.Operands = "for iterator", []string{"for iterator 'for iterator'"}
		}
		loop.Vars, loop.Body = r.loop(line, s.Names, s.Stmts, nil)
		return append(block, loop)
	case *ast.ReturnStmt:
		return append(block, &Return{r.exprs(s.Exprs)})
	case *ast.BreakStmt:
		if r.fn.loops == 0 {
			r.file.fail(line, "'break' is outside any loop")
		}
		return append(block, Break{})
	case *ast.LabelStmt:
		return append(block, r.place(s))
	case *ast.GotoStmt:
		return append(block, r.jump(s))
	}
	panic(fmt.Sprintf("syntax: unknown statement %T", s))
}

func (r *resolver) attributed(block Block, s attributedStmt) Block {
	values := r.exprs(s.Exprs)
	vars := r.declare(s.Line(), s.Names...)
	block = append(block, &Declare{vars, values})
	for i, attribute := range s.attributes {
		if vars[i].constant = attribute != ""; attribute == "close" {
			r.enter(s.Line()) // until the block ends
			block = append(block, &Close{Site: r.site(s.Line()), Var: vars[i]})
		}
	}
	return block
}

func (r *resolver) targets(list ...ast.Expr) []Expr {
	targets := r.exprs(list)
	for i, target := range targets {
		if v, ok := target.(*Var); ok && v.constant {
			r.file.fail(list[i].Line(), "attempt to assign to const variable '%s'", v.Name)
		}
	}
	return targets
}

func (r *resolver) loop(line int, names []string, list []ast.Stmt, until ast.Expr) ([]*Var, Block) {
	outer := len(r.fn.scope)
	vars := r.declare(line, names...)
	r.fn.loops++
	body := r.statements(list, until != nil)
	r.fn.loops--
	if until != nil {
		body = append(body, &If{Cond: r.expr(until), Then: Block{Break{}}})
	}
	r.fn.scope = r.fn.scope[:outer]
	return steady(vars, nest(body), func(v *Var) bool { return v.Assigned })
}

func (r *resolver) localFunction(block Block, s *ast.LocalAssignStmt) Block {
	vars := r.declare(s.Line(), s.Names...)
	f := r.expr(s.Exprs[0])
	if !vars[0].Captured {
		return append(block, &Declare{vars, []Expr{f}})
	}
	return append(block, &Declare{Vars: vars}, r.assignment(vars[0], f))
}

func (r *resolver) assignment(target, value Expr) Stmt {
	if v, ok := target.(*Var); ok {
		v.Assigned = true
		v.Volatile = v.Volatile || v.Owner != r.fn.Function
		return &Assign{v, value}
	}
	index := target.(*Index)
	if name, ok := index.Key.(String); ok && r.fn.outer != nil {
		r.file.Stored[string(name)] = true
	}
	return &Store{index, value}
}

// assignments spells a multiple assignment out as Lua performs it: tables,
// keys and values are evaluated from the left, then stored from the right.
func (r *resolver) assignments(targets, values []Expr) Stmt {
	if len(targets) == 1 && len(values) == 1 {
		return r.assignment(targets[0], values[0])
	}
	var block Block
	// hold copies a table or a key, unless it is a local that is not assigned until after the store.
	hold := func(e Expr, assignedFirst []Expr) Expr {
		switch e := e.(type) {
		case Globals, String, Number, Integer:
			return e
		case *Var:
			if e.Owner == r.fn.Function && !slices.Contains(assignedFirst, Expr(e)) {
				return e
			}
		}
		v := &Var{Owner: r.fn.Function}
		block = append(block, &Declare{[]*Var{v}, []Expr{e}})
		return v
	}
	held := make([]*Var, len(targets))
	for i, target := range targets {
		if index, ok := target.(*Index); ok {
			right := targets[i+1:]
			if afterKey, afterValue := index.LateObject(r.fn.Function); !afterKey {
				index.Object, index.Key = hold(index.Object, right), hold(index.Key, right)
			} else if !afterValue || slices.Contains(right, index.Object) {
				index.Key, index.Object = hold(index.Key, right), hold(index.Object, right)
			}
		}
		held[i] = &Var{Owner: r.fn.Function}
		if i == maxLocals {
			r.file.fail(r.fn.Site.Line, "an assignment has more than %d targets", maxLocals)
		}
	}
	block = append(block, &Declare{held, values})
	for i, target := range slices.Backward(targets) {
		block = append(block, r.assignment(target, held[i]))
	}
	return block
}
