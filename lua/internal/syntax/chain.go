package syntax

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// Lua puts no limit on a chain such as a+b+c, a.b.c, f()()() or elseif, but each
// link is a level of the tree. Chains longer than maxLinks are cut into pieces
// that follow one another.
const maxLinks = 40

// resolvedExpr stands in gopher-lua's tree for the part of a chain before a cut.
type resolvedExpr struct {
	ast.ExprBase
	Expr
}

// leftOperand returns the place of the operand that is evaluated first, if e
// can be a link of a chain.
func leftOperand(e ast.Expr) *ast.Expr {
	switch e := e.(type) {
	case *ast.ArithmeticOpExpr:
		return &e.Lhs
	case *ast.RelationalOpExpr:
		return &e.Lhs
	case *ast.LogicalOpExpr:
		return &e.Lhs
	case *ast.AttrGetExpr:
		return &e.Object
	case *ast.FuncCallExpr:
		if e.Func == nil {
			return &e.Receiver
		}
		return &e.Func
	}
	return nil
}

// shorten replaces all but the last links of a long chain with a Chain.
func (r *resolver) shorten(e ast.Expr) {
	var cuts []*ast.Expr
	for links, left := 1, leftOperand(e); left != nil; links, left = links+1, leftOperand(*left) {
		if links%maxLinks == 0 && leftOperand(*left) != nil {
			cuts = append(cuts, left)
		}
	}
	if cuts == nil {
		return
	}
	chain := &Chain{Var: &Var{Owner: r.fn.Function, Assigned: true}}
	for i, cut := range slices.Backward(cuts) {
		step := r.expr(*cut)
		chain.Steps = append(chain.Steps, first(step, Open(step)))
		chain.Var.holds = r.describe(step)
		before := at((*cut).Line(), &resolvedExpr{Expr: chain.Var})
		if *cut = before; i == 0 {
			before.Expr = chain
		}
	}
}

// ifChain resolves an "if" and its "elseif" arms. In a long chain, each arm ends
// with a jump past the rest.
func (r *resolver) ifChain(s *ast.IfStmt) Stmt {
	arms := []*ast.IfStmt{s}
	for len(s.Else) == 1 {
		next, ok := s.Else[0].(*ast.IfStmt)
		if !ok {
			break
		}
		arms, s = append(arms, next), next
	}
	if len(arms) <= maxLinks {
		s = arms[0]
		return &If{r.expr(s.Condition), r.block(s.Then), r.block(s.Else)}
	}
	var block Block
	done := &Label{}
	for _, arm := range arms {
		r.fn.Size++
		block = append(block, &If{Cond: r.expr(arm.Condition), Then: Block{r.block(arm.Then), &Goto{r.site(arm.Line()), done}}})
	}
	return append(block, r.block(s.Else), done)
}
