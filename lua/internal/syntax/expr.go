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
	r.shorten(e)
	switch e := e.(type) {
	case *resolvedExpr:
		return e.Expr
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
		return r.variable(e.Value, line)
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
		return r.binary(line, e.Operator, e.Lhs, e.Rhs)
	case *ast.RelationalOpExpr:
		return r.binary(line, e.Operator, e.Lhs, e.Rhs)
	case *ast.ArithmeticOpExpr:
		return r.binary(line, e.Operator, e.Lhs, e.Rhs)
	case *ast.UnaryMinusOpExpr:
		return r.unary(line, Neg, e.Expr)
	case *ast.UnaryNotOpExpr:
		return r.unary(line, Not, e.Expr)
	case *ast.UnaryLenOpExpr:
		return r.unary(line, Len, e.Expr)
	case *bitwiseNotExpr:
		return r.unary(line, BNot, e.of)
	}
	panic(fmt.Sprintf("syntax: unknown expression %T", e))
}

func (r *resolver) variable(name string, line int) Expr {
	switch v := r.lookup(name, line); {
	case v != nil:
		return v
	case r.file.Version == Lua51:
		return &Index{r.site(line), Globals{}, r.text(name)}
	case name == envName:
		return Globals{}
	}
	env := r.variable(envName, line)
	return &Index{r.site(line, env), env, r.text(name)}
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

func (r *resolver) number(e *ast.NumberExpr) Expr {
	text := e.Value
	hex := strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X")
	if r.file.Version == Lua54 {
		// A hexadecimal integer wraps around, and a decimal one becomes a float.
		if hex && strings.Trim(text[2:], "0123456789abcdefABCDEF") == "" {
			if n, err := strconv.ParseUint(text[max(2, len(text)-16):], 16, 64); err == nil {
				return Integer(n)
			}
		} else if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return Integer(n)
		}
	}
	if r.noteRounding(text, e.Line()); hex && !strings.ContainsAny(text, "pP") {
		text += "p0"
	}
	n, err := strconv.ParseFloat(text, 64)
	if errors.Is(err, strconv.ErrSyntax) || strings.Contains(text, "_") {
		r.file.fail(e.Line(), "malformed number near %s", quoted(e.Value))
	}
	return Number(n)
}

// blame chooses the line of an operation: Lua 5.4 blames the operator, and Lua
// 5.1 the last operand.
func (r *resolver) blame(operator int, last ast.Expr) int {
	if r.file.Version == Lua54 {
		return operator
	}
	return last.Line()
}

func (r *resolver) unary(line int, op Op, operand ast.Expr) Expr {
	of := r.expr(operand)
	if op == Neg {
		switch n := of.(type) {
		case Number:
			return -n
		case Integer:
			return -n
		}
	}
	return &Unary{r.site(r.blame(line, operand), of), op, of}
}

func (r *resolver) binary(line int, operator string, lhs, rhs ast.Expr) Expr {
	left, right := r.expr(lhs), r.expr(rhs)
	b := &Binary{Site: r.site(r.blame(line, rhs), left, right), Op: operators[operator], Left: left, Right: right}
	if operator == "~=" {
		return &Unary{b.Site, Not, b}
	}
	return b
}

var operators = map[string]Op{
	"+": Add, "-": Sub, "*": Mul, "/": Div, "%": Mod, "^": Pow,
	"==": Eq, "~=": Eq, "<": Lt, "<=": Le, ">": Gt, ">=": Ge, "and": And, "or": Or,
	"//": IDiv, "&": BAnd, "|": BOr, "~": BXor, "<<": Shl, ">>": Shr,
}

func (r *resolver) concat(e *ast.StringConcatOpExpr) Expr {
	var parts []Expr
	for {
		parts = append(parts, r.expr(e.Lhs))
		next, ok := e.Rhs.(*ast.StringConcatOpExpr)
		if !ok {
			parts = append(parts, r.expr(e.Rhs))
			return &Concat{r.site(r.blame(e.Line(), e.Rhs), parts...), parts}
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
	r.fn.Body = r.statements(e.Stmts, false)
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
