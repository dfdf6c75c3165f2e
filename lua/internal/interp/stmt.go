package interp

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"

	"github.com/sextant/sextant/lua/internal/syntax"
)

// maxJump is the farthest that an instruction can jump. gopher-lua checks only
// some forward jumps against it.
const maxJump = 1<<17 - 100

func (l *lowerer) block(block syntax.Block) []ast.Stmt {
	var out []ast.Stmt
	for i, s := range block {
		l.size += 2
		out = append(out, l.statement(s)...)
		// A label that ends a block must stay last, and no jump to it goes back.
		if isLabel(s) && slices.ContainsFunc(block[i:], func(s syntax.Stmt) bool { return !isLabel(s) }) {
			out = append(out, l.do(nil, tick))
		}
	}
	return out
}

func isLabel(s syntax.Stmt) bool {
	_, ok := s.(*syntax.Label)
	return ok
}

// do calls a helper for its effect.
func (l *lowerer) do(site *syntax.Site, name string, args ...ast.Expr) ast.Stmt {
	return &ast.FuncCallStmt{Expr: l.helper(site, name, args...)}
}

func scoped(statements ...ast.Stmt) ast.Stmt { return &ast.DoBlockStmt{Stmts: statements} }

func (l *lowerer) statement(s syntax.Stmt) []ast.Stmt {
	var out ast.Stmt
	switch s := s.(type) {
	case syntax.Block:
		out = scoped(l.block(s)...)
	case *syntax.Declare:
		return l.declare(s)
	case *syntax.Assign:
		if s.Var.Boxed() {
			out = l.do(nil, setCell, l.ident(l.name(s.Var)), l.expr(s.Value))
		} else {
			out = l.assign(l.name(s.Var), l.expr(s.Value))
		}
	case *syntax.Store:
		out = l.do(s.Target.Site, store, l.operand(s.Target.Object), l.operand(s.Target.Key), l.expr(s.Value))
	case *syntax.Call:
		out = &ast.FuncCallStmt{Expr: l.call(s, false)}
	case *syntax.If:
		out = &ast.IfStmt{Condition: l.variable(s.Cond), Then: l.block(s.Then), Else: l.block(s.Else)}
	case *syntax.While:
		out = &ast.WhileStmt{Condition: l.variable(s.Cond), Stmts: l.loop(s.Site, s.Body)}
	case *syntax.Count:
		out = &ast.NumberForStmt{
			Name:  l.name(s.Var),
			Init:  l.helper(s.Site, bounds, l.expr(s.From), l.expr(s.To), l.expr(s.Step)),
			Limit: l.helper(s.Site, held),
			Step:  l.helper(s.Site, held),
			Stmts: l.loop(s.Site, s.Body),
		}
	case *syntax.Each:
		out = l.each(s)
	case *syntax.Return:
		out = &ast.ReturnStmt{Exprs: l.list(s.Values)}
	case syntax.Break:
		out = &ast.BreakStmt{}
	case *syntax.Label:
		out = &ast.LabelStmt{Name: l.label(s)}
	case *syntax.Goto:
		if l.lastGoto = s.Site; l.size > maxJump {
			l.tooLong = s.Site
		}
		out = &ast.GotoStmt{Label: l.label(s.To)}
	default:
		panic(fmt.Sprintf("interp: unknown statement %T", s))
	}
	return []ast.Stmt{out}
}

func (l *lowerer) label(label *syntax.Label) string {
	if l.labels[label] == "" {
		l.labels[label] = strconv.Itoa(len(l.labels))
	}
	return l.labels[label]
}

func (l *lowerer) declare(s *syntax.Declare) []ast.Stmt {
	out := []ast.Stmt{l.local(l.names(s.Vars), s.Values)}
	for _, v := range s.Vars {
		if v.Boxed() {
			out = append(out, l.assign(l.name(v), l.helper(nil, newCell, l.ident(l.name(v)))))
		}
	}
	return out
}

func (l *lowerer) local(names []string, values []syntax.Expr) ast.Stmt {
	exprs := l.list(values)
	if n := len(values); n > len(names) {
		exprs[n-1] = l.helper(nil, same, exprs[n-1])
	} else if n == 0 || !syntax.Open(values[n-1]) {
		for range len(names) - n {
			exprs = append(exprs, l.ident(nothing))
		}
	}
	return &ast.LocalAssignStmt{Names: names, Exprs: exprs}
}

func (l *lowerer) assign(name string, e ast.Expr) ast.Stmt {
	return scoped(
		&ast.LocalAssignStmt{Names: []string{"new"}, Exprs: []ast.Expr{e}},
		&ast.AssignStmt{Lhs: []ast.Expr{l.ident(name)}, Rhs: []ast.Expr{l.ident("new")}},
	)
}

func (l *lowerer) loop(site *syntax.Site, body syntax.Block) []ast.Stmt {
	before := l.size
	out := []ast.Stmt{l.do(site, tick), scoped(l.block(body)...)}
	if l.size-before > maxJump {
		l.tooLong = site
	}
	return out
}

// each spells the generic for out, as the Lua manual does.
func (l *lowerer) each(s *syntax.Each) ast.Stmt {
	names := l.names(s.Vars)
	step := l.at(s.Site, &ast.FuncCallExpr{
		Func: l.helper(s.Site, callee, l.ident("next")),
		Args: []ast.Expr{l.ident("subject"), l.ident("control")},
	})
	turn := []ast.Stmt{
		&ast.LocalAssignStmt{Names: names, Exprs: []ast.Expr{step}},
		&ast.IfStmt{
			Condition: &ast.RelationalOpExpr{Operator: "==", Lhs: l.ident(names[0]), Rhs: l.ident(nothing)},
			Then:      []ast.Stmt{&ast.BreakStmt{}},
		},
		l.assign("control", l.ident(names[0])),
	}
	return scoped(
		l.local([]string{"next", "subject", "control"}, s.Values),
		&ast.WhileStmt{Condition: &ast.TrueExpr{}, Stmts: append(turn, l.loop(s.Site, s.Body)...)},
	)
}
