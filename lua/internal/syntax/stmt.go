package syntax

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// block resolves statements in a scope of their own.
func (r *resolver) block(list []ast.Stmt) Block {
	outer := len(r.fn.scope)
	block := r.statements(list)
	r.fn.scope = r.fn.scope[:outer]
	return block
}

// statements resolves a block and leaves its variables in scope.
func (r *resolver) statements(list []ast.Stmt) Block {
	outer := len(r.fn.labels)
	for _, s := range list {
		if label, ok := s.(*ast.LabelStmt); ok {
			if slices.ContainsFunc(r.fn.labels[outer:], func(l *Label) bool { return l.Name == label.Name }) {
				r.file.fail(s.Line(), "label '%s' is defined twice", label.Name)
			}
			if r.fn.labels = append(r.fn.labels, &Label{label.Name}); len(r.fn.labels) > maxLocals {
				r.file.fail(s.Line(), "a function has more than %d labels", maxLocals)
			}
		}
	}
	block := make(Block, 0, len(list))
	for _, s := range list {
		r.enter(s.Line())
		block = r.statement(block, s)
		r.leave()
	}
	r.fn.labels = r.fn.labels[:outer]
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
	case *ast.AssignStmt:
		return append(block, r.assignments(r.exprs(s.Lhs), r.exprs(s.Rhs)))
	case *ast.FuncDefStmt:
		if s.Name.Func != nil {
			return append(block, r.assignment(r.expr(s.Name.Func), r.expr(s.Func)))
		}
		object := r.expr(s.Name.Receiver)
		method := r.function(s.Func, append([]string{"self"}, s.Func.ParList.Names...))
		return append(block, r.assignment(&Index{r.site(line, object), object, r.text(s.Name.Method)}, method))
	case *ast.FuncCallStmt:
		return append(block, r.call(s.Expr.(*ast.FuncCallExpr)))
	case *ast.DoBlockStmt:
		return append(block, r.block(s.Stmts))
	case *ast.IfStmt:
		return append(block, &If{r.expr(s.Condition), r.block(s.Then), r.block(s.Else)})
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
		}
		vars, body := r.loop(line, []string{s.Name}, s.Stmts, nil)
		loop.Var, loop.Body = vars[0], body
		return append(block, loop)
	case *ast.GenericForStmt:
		loop := &Each{Site: r.site(line), Values: r.exprs(s.Exprs)}
		loop.Site.Callee = "(for generator)"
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
		return append(block, r.label(s.Name, line))
	case *ast.GotoStmt:
		return append(block, &Goto{r.site(line), r.label(s.Label, line)})
	}
	panic(fmt.Sprintf("syntax: unknown statement %T", s))
}

func (r *resolver) label(name string, line int) *Label {
	for _, label := range slices.Backward(r.fn.labels) {
		if label.Name == name {
			return label
		}
	}
	r.file.fail(line, "no visible label '%s' for goto", name)
	return nil
}

func (r *resolver) loop(line int, names []string, list []ast.Stmt, until ast.Expr) ([]*Var, Block) {
	outer := len(r.fn.scope)
	vars := r.declare(line, names...)
	r.fn.loops++
	body := r.statements(list)
	r.fn.loops--
	if until != nil {
		body = append(body, &If{Cond: r.expr(until), Then: Block{Break{}}})
	}
	r.fn.scope = r.fn.scope[:outer]
	return steady(vars, body, func(v *Var) bool { return v.Assigned })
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

// assignments spells a multiple assignment out as Lua 5.1 performs it: tables,
// keys and values are evaluated from the left, then stored from the right.
func (r *resolver) assignments(targets, values []Expr) Stmt {
	if len(targets) == 1 && len(values) == 1 {
		return r.assignment(targets[0], values[0])
	}
	var block Block
	hold := func(e Expr) Expr {
		switch e := e.(type) {
		case Globals, String, Number:
			return e
		case *Var:
			if e.Owner == r.fn.Function && !slices.Contains(targets, Expr(e)) {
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
			index.Object, index.Key = hold(index.Object), hold(index.Key)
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
