package interp

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"

	"github.com/sextant/sextant/lua/internal/syntax"
)

// A lowerer rewrites one function in the part of Lua that gopher-lua compiles
// correctly. That part has no tables, closures, generic for, multiple
// assignment, nil literal, or constant as a condition, and it computes nothing
// straight into an existing variable.
type lowerer struct {
	*program
	def       *syntax.Function
	variables map[*syntax.Var]string
	labels    map[*syntax.Label]string
	constants map[syntax.Expr]bool
	// size is at least the number of instructions so far.
	size              int
	tooLong, lastGoto *syntax.Site
}

const (
	// gopher-lua searches a function's constants one by one.
	maxConstants = 2000
	// groupSize keeps a long constructor within the 200 registers.
	groupSize = 24
)

func newLowerer(def *syntax.Function) *lowerer {
	return &lowerer{
		program:   &program{sites: []*syntax.Site{def.Site}},
		def:       def,
		variables: map[*syntax.Var]string{},
		labels:    map[*syntax.Label]string{},
		constants: map[syntax.Expr]bool{},
	}
}

func (l *lowerer) name(v *syntax.Var) string {
	if l.variables[v] == "" {
		l.variables[v] = "v" + strconv.Itoa(len(l.variables))
	}
	return l.variables[v]
}

func (l *lowerer) names(vars []*syntax.Var) []string {
	names := make([]string, len(vars))
	for i, v := range vars {
		names[i] = l.name(v)
	}
	return names
}

func (l *lowerer) ident(name string) ast.Expr {
	l.size++
	return &ast.IdentExpr{Value: name}
}

// at marks the instruction of e as the operation at a site.
func (l *lowerer) at(site *syntax.Site, e ast.Expr) ast.Expr {
	l.size++
	if site != nil {
		e.SetLine(len(l.sites))
		l.sites = append(l.sites, site)
	}
	return e
}

// helper calls a helper, for one value.
func (l *lowerer) helper(site *syntax.Site, name string, args ...ast.Expr) ast.Expr {
	return l.at(site, &ast.FuncCallExpr{Func: l.ident(name), Args: args, AdjustRet: true})
}

// nodeHelper calls a helper that works from the syntax tree.
func (l *lowerer) nodeHelper(site *syntax.Site, name string, node syntax.Expr, args ...ast.Expr) ast.Expr {
	n := len(l.nodes)
	l.nodes = append(l.nodes, node)
	l.size += 2
	number := []ast.Expr{l.ident(ownProgramName), numeral(float64(n / nodeBase)), numeral(float64(n % nodeBase))}
	return l.helper(site, name, append(number, args...)...)
}

func numeral(n float64) ast.Expr { return &ast.NumberExpr{Value: strconv.FormatFloat(n, 'e', -1, 64)} }

// list lowers expressions, of which the last may yield any number of values.
func (l *lowerer) list(list []syntax.Expr) []ast.Expr {
	out := make([]ast.Expr, len(list))
	for i, e := range list {
		if i == len(list)-1 {
			out[i] = l.open(e)
		} else {
			out[i] = l.expr(e)
		}
	}
	return out
}

func (l *lowerer) open(e syntax.Expr) ast.Expr {
	switch e := e.(type) {
	case *syntax.Call:
		return l.call(e, false)
	case syntax.Vararg:
		return l.at(nil, &ast.Comma3Expr{})
	}
	return l.expr(e)
}

// expr lowers an expression that yields one value.
func (l *lowerer) expr(e syntax.Expr) ast.Expr {
	l.size++
	switch e := e.(type) {
	case syntax.Nil:
		return l.ident(nothing)
	case syntax.Bool, syntax.Number, syntax.String:
		return l.constant(e)
	case syntax.Globals:
		return l.ident(globals)
	case syntax.Vararg:
		return l.helper(nil, same, l.open(e))
	case syntax.First:
		return l.expr(e.Of)
	case *syntax.Var:
		if e.Boxed() {
			return l.helper(nil, same, l.ident(l.name(e)))
		}
		return l.ident(l.name(e))
	case *syntax.Function:
		captures := make([]ast.Expr, len(e.Captures))
		for i, v := range e.Captures {
			captures[i] = l.ident(l.name(v))
		}
		return l.nodeHelper(e.Site, closure, e, captures...)
	case *syntax.Index:
		return l.helper(e.Site, index, l.operand(e.Object), l.expr(e.Key))
	case *syntax.Call:
		return l.call(e, true)
	case *syntax.Unary:
		if e.Op == syntax.Not {
			return &ast.UnaryNotOpExpr{Expr: l.variable(e.Of)}
		}
		return l.helper(e.Site, operator(e.Op), l.expr(e.Of))
	case *syntax.Binary:
		return l.binary(e)
	case *syntax.Concat:
		return l.helper(e.Site, concat, l.grouped(e.Parts, false)...)
	case *syntax.Table:
		open := len(e.Fields) > 0 && syntax.Open(e.Fields[len(e.Fields)-1].Value)
		return l.nodeHelper(e.Site, constructor, e, l.grouped(e.Operands, open)...)
	}
	panic(fmt.Sprintf("interp: unknown expression %T", e))
}

func (l *lowerer) constant(e syntax.Expr) ast.Expr {
	if len(l.constants) < maxConstants {
		l.constants[e] = true
	}
	if l.constants[e] {
		switch e := e.(type) {
		case syntax.Bool:
			if e {
				return &ast.TrueExpr{}
			}
			return &ast.FalseExpr{}
		case syntax.String:
			if len(e) != 1 { // rt.Literal has the one copy of those
				return &ast.StringExpr{Value: string(e)}
			}
		case syntax.Number:
			if e != 0 || !math.Signbit(float64(e)) { // gopher-lua takes -0 for 0
				return numeral(float64(e))
			}
		}
	}
	return l.nodeHelper(nil, literal, e)
}

// variable lowers e to something that gopher-lua will not treat as a constant.
func (l *lowerer) variable(e syntax.Expr) ast.Expr {
	lowered := l.expr(e)
	if _, ok := lowered.(ast.ConstExpr); ok {
		return l.helper(nil, same, lowered)
	}
	return lowered
}

// operand passes a variable that is read late as its cell.
func (l *lowerer) operand(e syntax.Expr) ast.Expr {
	if syntax.Late(e, l.def) {
		return l.ident(l.name(e.(*syntax.Var)))
	}
	return l.expr(e)
}

func (l *lowerer) binary(e *syntax.Binary) ast.Expr {
	l.size += 4
	_, constant := e.Left.(syntax.Number)
	// The virtual machine's own arithmetic turns -0 into 0, so it gets only
	// what cannot give -0.
	step, _ := e.Right.(syntax.Number)
	switch late := syntax.Late(e.Left, l.def); {
	case e.Op == syntax.And:
		return &ast.LogicalOpExpr{Operator: "and", Lhs: l.variable(e.Left), Rhs: l.variable(e.Right)}
	case e.Op == syntax.Or:
		return &ast.LogicalOpExpr{Operator: "or", Lhs: l.variable(e.Left), Rhs: l.variable(e.Right)}
	case e.Op == syntax.Eq && !late:
		return l.at(e.Site, &ast.RelationalOpExpr{Operator: "==", Lhs: l.expr(e.Left), Rhs: l.expr(e.Right)})
	case e.Op <= syntax.Sub && step != 0 && !constant && !late:
		return l.at(e.Site, &ast.ArithmeticOpExpr{Operator: "+-"[e.Op : e.Op+1], Lhs: l.expr(e.Left), Rhs: l.expr(e.Right)})
	}
	return l.helper(e.Site, operator(e.Op), l.operand(e.Left), l.expr(e.Right))
}

func (l *lowerer) call(e *syntax.Call, single bool) ast.Expr {
	call := &ast.FuncCallExpr{AdjustRet: single}
	if e.Lookup == nil {
		call.Func = l.helper(e.Site, callee, l.expr(e.Func))
	} else {
		call.Func = l.helper(e.Lookup, method, l.expr(e.Func), l.constant(syntax.String(e.Site.Callee)))
		call.Args = []ast.Expr{l.helper(e.Site, held)}
	}
	call.Args = append(call.Args, l.list(e.Args)...)
	return l.at(e.Site, call)
}

// grouped lowers any number of operands to few, by packing them in tuples.
func (l *lowerer) grouped(operands []syntax.Expr, open bool) []ast.Expr {
	var lowered, last []ast.Expr
	for i, e := range operands {
		if open && i == len(operands)-1 {
			last = []ast.Expr{l.open(e)}
		} else {
			lowered = append(lowered, l.expr(e))
		}
	}
	for len(lowered) > groupSize {
		var groups []ast.Expr
		for some := range slices.Chunk(lowered, groupSize) {
			groups = append(groups, l.helper(nil, group, some...))
		}
		lowered = groups
	}
	return append(lowered, last...)
}
