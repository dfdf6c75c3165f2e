package syntax

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

func (r *resolver) exprs(list []ast.Expr) []Expr {
	out := make([]Expr, len(list))
	for i, e := range list {
		out[i] = r.expr(e)
	}
	return out
}

func (r *resolver) expr(e ast.Expr) Expr {
	line := e.Line()
	r.enter(line)
	defer r.leave()
	switch e := e.(type) {
	case *ast.NilExpr:
		return Nil{}
	case *ast.TrueExpr:
		return Bool(true)
	case *ast.FalseExpr:
		return Bool(false)
	case *ast.StringExpr:
		return r.text(e.Value)
	case *ast.NumberExpr:
		return r.number(e)
	case *ast.Comma3Expr:
		if !r.fn.Vararg {
			r.file.fail(line, "cannot use '...' outside a vararg function")
		}
		return first(Vararg{}, e.AdjustRet)
	case *ast.IdentExpr:
		if v := r.lookup(e.Value, line); v != nil {
			return v
		}
		return &Index{r.site(line), Globals{}, r.text(e.Value)}
	case *ast.AttrGetExpr:
		object := r.expr(e.Object)
		return &Index{r.site(line, object), object, r.expr(e.Key)}
	case *ast.FuncCallExpr:
		return first(r.call(e), e.AdjustRet)
	case *ast.FunctionExpr:
		return r.function(e, e.ParList.Names)
	case *ast.TableExpr:
		return r.table(e)
	case *ast.StringConcatOpExpr:
		return r.concat(e)
	case *ast.LogicalOpExpr:
		return r.binary(e.Operator, e.Lhs, e.Rhs)
	case *ast.RelationalOpExpr:
		return r.binary(e.Operator, e.Lhs, e.Rhs)
	case *ast.ArithmeticOpExpr:
		return r.binary(e.Operator, e.Lhs, e.Rhs)
	case *ast.UnaryMinusOpExpr:
		return r.unary(Neg, e.Expr)
	case *ast.UnaryNotOpExpr:
		return r.unary(Not, e.Expr)
	case *ast.UnaryLenOpExpr:
		return r.unary(Len, e.Expr)
	}
	panic(fmt.Sprintf("syntax: unknown expression %T", e))
}

func (r *resolver) text(s string) String {
	if known, ok := r.file.Strings[s]; ok {
		return String(known)
	}
	r.file.Strings[s] = s
	return String(s)
}

func first(e Expr, parenthesised bool) Expr {
	if parenthesised {
		return First{e}
	}
	return e
}

func (r *resolver) number(e *ast.NumberExpr) Number {
	text := e.Value
	if strings.ContainsAny(text, "xX") {
		text += "p0"
	}
	n, err := strconv.ParseFloat(text, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		r.file.fail(e.Line(), "malformed number near '%s'", e.Value)
	}
	return Number(n)
}

func (r *resolver) unary(op Op, operand ast.Expr) Expr {
	of := r.expr(operand)
	if n, ok := of.(Number); ok && op == Neg {
		return -n
	}
	return &Unary{r.site(operand.Line(), of), op, of}
}

func (r *resolver) binary(operator string, lhs, rhs ast.Expr) Expr {
	left, right := r.expr(lhs), r.expr(rhs)
	b := &Binary{Site: r.site(rhs.Line(), left, right), Op: operators[operator], Left: left, Right: right}
	if operator == "~=" {
		return &Unary{b.Site, Not, b}
	}
	return b
}

var operators = map[string]Op{
	"+": Add, "-": Sub, "*": Mul, "/": Div, "%": Mod, "^": Pow,
	"==": Eq, "~=": Eq, "<": Lt, "<=": Le, ">": Gt, ">=": Ge, "and": And, "or": Or,
}

func (r *resolver) concat(e *ast.StringConcatOpExpr) Expr {
	var parts []Expr
	for {
		parts = append(parts, r.expr(e.Lhs))
		next, ok := e.Rhs.(*ast.StringConcatOpExpr)
		if !ok {
			parts = append(parts, r.expr(e.Rhs))
			return &Concat{r.site(e.Rhs.Line(), parts...), parts}
		}
		e = next
	}
}

func (r *resolver) call(e *ast.FuncCallExpr) *Call {
	if e.Func == nil {
		object := r.expr(e.Receiver)
		site := r.site(e.Line())
		site.Operands, site.Callee, site.Method = []string{"method '" + e.Method + "'"}, string(r.text(e.Method)), true
		return &Call{Site: site, Func: object, Args: r.exprs(e.Args), Lookup: r.site(e.Line(), object)}
	}
	callee := r.expr(e.Func)
	site := r.site(e.Line(), callee)
	if _, name, ok := strings.Cut(site.Operands[0], "'"); ok {
		site.Callee = strings.TrimSuffix(name, "'")
	}
	return &Call{Site: site, Func: callee, Args: r.exprs(e.Args)}
}

func (r *resolver) function(e *ast.FunctionExpr, params []string) *Function {
	r.openFunction(e.Line(), params, e.ParList.HasVargs)
	r.fn.Body = r.statements(e.Stmts)
	return r.closeFunction()
}

func (r *resolver) table(e *ast.TableExpr) *Table {
	t := &Table{Site: r.site(e.Line()), Fields: make([]Field, len(e.Fields))}
	for i, field := range e.Fields {
		if field.Key != nil {
			t.Fields[i].Key = r.expr(field.Key)
		}
		value := r.expr(field.Value)
		// Only the last item of the list may stand for several.
		t.Fields[i].Value = first(value, Open(value) && (field.Key != nil || i < len(e.Fields)-1))
		for _, part := range []Expr{t.Fields[i].Key, t.Fields[i].Value} {
			if part != nil && !Literal(part) {
				t.Operands = append(t.Operands, part)
			}
		}
	}
	return t
}
