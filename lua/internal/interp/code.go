package interp

import (
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/sextant/sextant/lua/internal/syntax"
)

// Code is a file as bytecode. It is read-only, and machines may share it.
type Code struct {
	File     *syntax.File
	programs map[*syntax.Function]*program
}

// A program is the bytecode of one function.
type program struct {
	proto *lua.FunctionProto
	// upvalues gives the capture behind each upvalue, or ownProgram.
	upvalues []int
	// sites is indexed by what gopher-lua takes for line numbers.
	sites []*syntax.Site
	// nodes are the expressions that helpers work from.
	nodes []syntax.Expr
}

const (
	ownProgram     = -1
	ownProgramName = "program"
	// A node's number is passed as two digits, to need few distinct constants.
	nodeBase = 512
)

// Prepare turns a file into bytecode. It calls interrupted between functions.
func Prepare(file *syntax.File, interrupted func() error) (*Code, error) {
	code := &Code{File: file, programs: map[*syntax.Function]*program{}}
	for pending := []*syntax.Function{file.Main}; len(pending) > 0; pending = pending[1:] {
		if err := interrupted(); err != nil {
			return nil, err
		}
		p, err := prepare(pending[0])
		if err != nil {
			return nil, err
		}
		code.programs[pending[0]] = p
		for _, node := range p.nodes {
			if inner, ok := node.(*syntax.Function); ok {
				pending = append(pending, inner)
			}
		}
	}
	return code, nil
}

// prepare compiles "local CAPTURES; return function(PARAMS) BODY end", and keeps
// only the inner function.
func prepare(def *syntax.Function) (*program, error) {
	l := newLowerer(def)
	outer := append(l.names(def.Captures), ownProgramName)
	inner := &ast.FunctionExpr{
		ParList: &ast.ParList{Names: l.names(def.Params), HasVargs: def.Vararg},
		Stmts:   l.block(def.Body),
	}
	if def.Vararg { // so many arguments can come that a call is worth more than a tick
		inner.Stmts = slices.Insert(inner.Stmts, 0, l.do(nil, poll))
	}
	if l.tooLong != nil {
		return nil, &syntax.Error{Site: l.tooLong, Message: "the loop is too long; move part of it into a function"}
	}
	chunk, err := lua.Compile([]ast.Stmt{&ast.LocalAssignStmt{Names: outer}, &ast.ReturnStmt{Exprs: []ast.Expr{inner}}}, "")
	if cause, ok := errors.AsType[*lua.CompileError](err); ok && strings.Contains(cause.Message, "goto") {
		return nil, &syntax.Error{Site: l.lastGoto, Message: "a goto jumps into the scope of a local variable"}
	} else if err != nil {
		return nil, &syntax.Error{Site: def.Site, Message: "the function is too complex; split it, or keep some of its local variables in a table"}
	}
	p := l.program
	p.proto = chunk.FunctionPrototypes[0]
	// These come with room for a thousand instructions.
	p.proto.Code, p.proto.DbgSourcePositions = slices.Clone(p.proto.Code), slices.Clone(p.proto.DbgSourcePositions)
	for _, name := range p.proto.DbgUpvalues {
		p.upvalues = append(p.upvalues, slices.Index(outer[:len(def.Captures)], name))
	}
	return p, nil
}
