package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// A parser reads Lua 5.4 by recursive descent, following the grammar in
// section 9 of its manual. It builds gopher-lua's tree, so that one resolver
// serves both dialects.
type parser struct {
	lexer
	token
	ahead    *token
	lastLine int // of the token before
	depth    int
}

// The nodes that gopher-lua's tree lacks.
type (
	bitwiseNotExpr struct {
		ast.ExprBase
		of ast.Expr
	}
	// attributedStmt is a "local" with "const", "close" or "" for each name.
	attributedStmt struct {
		*ast.LocalAssignStmt
		attributes []string
	}
)

func (f *File) parse54() []ast.Stmt {
	p := &parser{lexer: f.lexer()}
	p.advance()
	chunk := p.block()
	if p.kind != endOfText {
		p.fail("<eof> expected")
	}
	return chunk
}

func at[N ast.PositionHolder](line int, node N) N {
	node.SetLine(line)
	return node
}

func (p *parser) advance() {
	p.lastLine = p.token.line
	if p.ahead != nil {
		p.token, p.ahead = *p.ahead, nil
	} else {
		p.token = p.next()
	}
}

func (p *parser) is(symbol string) bool { return p.kind == symbolToken && p.token.text == symbol }

func (p *parser) accept(symbol string) bool {
	if !p.is(symbol) {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		p.fail("'" + symbol + "' expected")
	}
}

// closing expects the symbol that closes one on an earlier line, or this one.
func (p *parser) closing(symbol, opener string, line int) {
	if !p.is(symbol) && line != p.token.line {
		p.fail(fmt.Sprintf("'%s' expected (to close '%s' at line %d)", symbol, opener, line))
	}
	p.expect(symbol)
}

func (p *parser) fail(message string) {
	site := &Site{File: p.file, Line: p.token.line}
	if p.kind == endOfText {
		panic(&Error{Site: site, Message: message + " near <eof>", Incomplete: true})
	}
	column := p.offset - strings.LastIndexByte(p.lexer.text[:p.offset], '\n')
	panic(&Error{Site: site, Message: message + " near " + quoted(p.token.text) + p.file.hint(site.Line, column)})
}

func (p *parser) enter() {
	if p.depth++; p.depth > maxDepth {
		p.file.tooDeep(p.token.line)
	}
}

func (p *parser) leave() { p.depth-- }

func (p *parser) name() string {
	if p.kind != nameToken {
		p.fail("<name> expected")
	}
	defer p.advance()
	return p.token.text
}

func (p *parser) atBlockEnd() bool {
	return p.kind == endOfText || p.is("end") || p.is("else") || p.is("elseif") || p.is("until")
}

func (p *parser) block() []ast.Stmt {
	p.enter()
	defer p.leave()
	var block []ast.Stmt
	for !p.atBlockEnd() {
		switch line := p.token.line; {
		case p.accept(";"):
		case p.accept("return"):
			s := at(line, &ast.ReturnStmt{})
			if !p.atBlockEnd() && !p.is(";") {
				s.Exprs = p.exprs()
			}
			p.accept(";")
			return append(block, s)
		default:
			block = append(block, at(line, p.statement(line)))
		}
	}
	return block
}

// body reads a block up to the "end" of the statement that opener began.
func (p *parser) body(opener string, line int) []ast.Stmt {
	block := p.block()
	p.closing("end", opener, line)
	return block
}

func (p *parser) statement(line int) ast.Stmt {
	switch {
	case p.accept("if"):
		return p.ifStatement(line)
	case p.accept("while"):
		condition := p.expr()
		p.expect("do")
		return &ast.WhileStmt{Condition: condition, Stmts: p.body("while", line)}
	case p.accept("do"):
		return &ast.DoBlockStmt{Stmts: p.body("do", line)}
	case p.accept("for"):
		return p.forStatement(line)
	case p.accept("repeat"):
		block := p.block()
		p.closing("until", "repeat", line)
		return &ast.RepeatStmt{Stmts: block, Condition: p.expr()}
	case p.accept("function"):
		return p.functionStatement(line)
	case p.accept("local"):
		return p.localStatement(line)
	case p.accept("::"):
		label := &ast.LabelStmt{Name: p.name()}
		p.expect("::")
		return label
	case p.accept("break"):
		return &ast.BreakStmt{}
	case p.accept("goto"):
		return &ast.GotoStmt{Label: p.name()}
	}
	return p.assignmentOrCall()
}

func (p *parser) ifStatement(line int) ast.Stmt {
	arm := func() *ast.IfStmt {
		s := at(p.lastLine, &ast.IfStmt{})
		s.Condition = p.expr()
		p.expect("then")
		s.Then = p.block()
		return s
	}
	first := arm()
	last := first
	for p.accept("elseif") {
		next := arm()
		last.Else, last = []ast.Stmt{next}, next
	}
	if p.accept("else") {
		last.Else = p.block()
	}
	p.closing("end", "if", line)
	return first
}

func (p *parser) forStatement(line int) ast.Stmt {
	names := []string{p.name()}
	if p.accept("=") {
		s := &ast.NumberForStmt{Name: names[0], Init: p.expr()}
		p.expect(",")
		if s.Limit = p.expr(); p.accept(",") {
			s.Step = p.expr()
		}
		p.expect("do")
		s.Stmts = p.body("for", line)
		return s
	}
	if !p.is(",") && !p.is("in") {
		p.fail("'=' or 'in' expected")
	}
	for p.accept(",") {
		names = append(names, p.name())
	}
	p.expect("in")
	values := p.exprs()
	p.expect("do")
	return &ast.GenericForStmt{Names: names, Exprs: values, Stmts: p.body("for", line)}
}

func (p *parser) functionStatement(line int) ast.Stmt {
	var target ast.Expr = at(line, &ast.IdentExpr{Value: p.name()})
	for p.accept(".") {
		target = p.field(target)
	}
	if p.accept(":") {
		name := &ast.FuncName{Receiver: target, Method: p.name()}
		return &ast.FuncDefStmt{Name: name, Func: p.function(line)}
	}
	p.assigned(target)
	return &ast.FuncDefStmt{Name: &ast.FuncName{Func: target}, Func: p.function(line)}
}

func (p *parser) localStatement(line int) ast.Stmt {
	s := &ast.LocalAssignStmt{}
	if p.accept("function") {
		s.Names = []string{p.name()}
		s.Exprs = []ast.Expr{p.function(line)}
		s.SetLastLine(p.lastLine) // see resolver.statement
		return s
	}
	var attributes []string
	for more := true; more; more = p.accept(",") {
		s.Names = append(s.Names, p.name())
		attribute := p.attribute()
		if attribute == "close" && slices.Contains(attributes, attribute) {
			p.file.fail(p.token.line, "multiple to-be-closed variables in local list")
		}
		attributes = append(attributes, attribute)
	}
	if p.accept("=") {
		s.Exprs = p.exprs()
	}
	return attributedStmt{s, attributes}
}

func (p *parser) attribute() string {
	if !p.accept("<") {
		return ""
	}
	name := p.name()
	p.expect(">")
	if name != "const" && name != "close" {
		p.file.fail(p.token.line, "unknown attribute %s", quoted(name))
	}
	return name
}

func (p *parser) assignmentOrCall() ast.Stmt {
	target, bare := p.suffixed()
	if !p.is("=") && !p.is(",") {
		if _, ok := target.(*ast.FuncCallExpr); !ok || !bare {
			p.fail("syntax error")
		}
		return &ast.FuncCallStmt{Expr: target}
	}
	s := &ast.AssignStmt{}
	for {
		if _, call := target.(*ast.FuncCallExpr); call || !bare {
			p.fail("syntax error")
		}
		p.assigned(target)
		if s.Lhs = append(s.Lhs, target); !p.accept(",") {
			break
		}
		target, bare = p.suffixed()
	}
	p.expect("=")
	s.Rhs = p.exprs()
	return s
}

func (p *parser) assigned(target ast.Expr) {
	if name, ok := target.(*ast.IdentExpr); ok && name.Value == envName {
		p.file.assignsEnv = true
	}
}

func (p *parser) exprs() []ast.Expr {
	list := []ast.Expr{p.expr()}
	for p.accept(",") {
		list = append(list, p.expr())
	}
	return list
}

const (
	concatPriority = 9
	unaryPriority  = 12
)

var priorities = map[string]int{
	"or": 1, "and": 2, "<": 3, ">": 3, "<=": 3, ">=": 3, "~=": 3, "==": 3, "|": 4, "~": 5, "&": 6, "<<": 7, ">>": 7,
	"..": concatPriority, "+": 10, "-": 10, "*": 11, "/": 11, "//": 11, "%": 11, "^": 14,
}

func (p *parser) expr() ast.Expr { return p.above(0) }

// above reads an expression whose operators bind more tightly than limit.
func (p *parser) above(limit int) ast.Expr {
	p.enter()
	defer p.leave()
	left := p.unary()
	for p.kind == symbolToken && priorities[p.token.text] > limit {
		operator, line := p.token.text, p.token.line
		p.advance()
		switch operator {
		case "..":
			left = p.concat(left, line)
		case "^":
			left = at(line, &ast.ArithmeticOpExpr{Operator: operator, Lhs: left, Rhs: p.above(unaryPriority)})
		default:
			// The resolver treats gopher-lua's three kinds of operator alike.
			left = at(line, &ast.ArithmeticOpExpr{Operator: operator, Lhs: left, Rhs: p.above(priorities[operator])})
		}
	}
	return left
}

// concat builds a chain that leans right, without recursion.
func (p *parser) concat(left ast.Expr, line int) ast.Expr {
	first := at(line, &ast.StringConcatOpExpr{Lhs: left, Rhs: p.above(concatPriority)})
	for last := first; p.accept(".."); {
		next := at(p.lastLine, &ast.StringConcatOpExpr{Lhs: last.Rhs})
		next.Rhs = p.above(concatPriority)
		last.Rhs, last = next, next
	}
	return first
}

func (p *parser) unary() ast.Expr {
	switch line := p.token.line; {
	case p.accept("not"):
		return at(line, &ast.UnaryNotOpExpr{Expr: p.above(unaryPriority)})
	case p.accept("-"):
		return at(line, &ast.UnaryMinusOpExpr{Expr: p.above(unaryPriority)})
	case p.accept("#"):
		return at(line, &ast.UnaryLenOpExpr{Expr: p.above(unaryPriority)})
	case p.accept("~"):
		return at(line, &bitwiseNotExpr{of: p.above(unaryPriority)})
	}
	return p.simple()
}

func (p *parser) simple() ast.Expr {
	switch t := p.token; {
	case t.kind == numberToken:
		p.advance()
		return at(t.line, &ast.NumberExpr{Value: t.text})
	case t.kind == stringToken:
		p.advance()
		return at(t.line, &ast.StringExpr{Value: t.value})
	case p.accept("nil"):
		return at(t.line, &ast.NilExpr{})
	case p.accept("true"):
		return at(t.line, &ast.TrueExpr{})
	case p.accept("false"):
		return at(t.line, &ast.FalseExpr{})
	case p.accept("..."):
		return at(t.line, &ast.Comma3Expr{})
	case p.accept("function"):
		return p.function(t.line)
	case p.is("{"):
		return p.table()
	}
	e, _ := p.suffixed()
	return e
}

// suffixed reads a name or an expression in parentheses, and the indexes and
// calls after it. It is bare unless the parentheses hold all of it.
func (p *parser) suffixed() (e ast.Expr, bare bool) {
	line := p.token.line
	for e, bare = p.primary(); ; bare = true {
		switch {
		case p.accept("."):
			e = p.field(e)
		case p.accept("["):
			key := p.expr()
			p.expect("]")
			e = at(p.lastLine, &ast.AttrGetExpr{Object: e, Key: key})
		case p.accept(":"):
			method := p.name()
			e = at(line, &ast.FuncCallExpr{Receiver: e, Method: method, Args: p.arguments()})
		case p.is("(") || p.is("{") || p.kind == stringToken:
			e = at(line, &ast.FuncCallExpr{Func: e, Args: p.arguments()})
		default:
			return e, bare
		}
	}
}

func (p *parser) primary() (e ast.Expr, bare bool) {
	line := p.token.line
	if p.kind == nameToken {
		return at(line, &ast.IdentExpr{Value: p.name()}), true
	}
	if !p.accept("(") {
		p.fail("unexpected symbol")
	}
	e = p.expr()
	p.closing(")", "(", line)
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return e, false
}

func (p *parser) field(object ast.Expr) ast.Expr {
	line := p.token.line
	return at(line, &ast.AttrGetExpr{Object: object, Key: at(line, &ast.StringExpr{Value: p.name()})})
}

func (p *parser) arguments() []ast.Expr {
	if p.is("{") || p.kind == stringToken {
		return []ast.Expr{p.simple()}
	}
	line := p.token.line
	if !p.accept("(") {
		p.fail("function arguments expected")
	}
	var list []ast.Expr
	if !p.is(")") {
		list = p.exprs()
	}
	p.closing(")", "(", line)
	return list
}

func (p *parser) function(line int) *ast.FunctionExpr {
	params := &ast.ParList{}
	p.expect("(")
	for more := !p.is(")"); more; more = !params.HasVargs && p.accept(",") {
		if params.HasVargs = p.accept("..."); !params.HasVargs {
			if p.kind != nameToken {
				p.fail("<name> or '...' expected")
			}
			params.Names = append(params.Names, p.name())
		}
	}
	p.expect(")")
	return at(line, &ast.FunctionExpr{ParList: params, Stmts: p.body("function", line)})
}

func (p *parser) table() ast.Expr {
	t := at(p.token.line, &ast.TableExpr{})
	for p.advance(); !p.is("}"); {
		t.Fields = append(t.Fields, &ast.Field{Key: p.key()})
		t.Fields[len(t.Fields)-1].Value = p.expr()
		if !p.accept(",") && !p.accept(";") {
			break
		}
	}
	p.closing("}", "{", t.Line())
	return t
}

// key reads the key of a field and its "=", if it has one.
func (p *parser) key() (key ast.Expr) {
	switch {
	case p.accept("["):
		key = p.expr()
		p.expect("]")
	case p.kind == nameToken:
		if p.ahead = new(p.next()); p.ahead.text != "=" {
			return nil
		}
		line := p.token.line
		key = at(line, &ast.StringExpr{Value: p.name()})
	default:
		return nil
	}
	p.expect("=")
	return key
}
