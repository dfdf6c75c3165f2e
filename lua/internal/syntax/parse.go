package syntax

import (
	"fmt"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

const (
	// MaxSource is the size of the largest file, in bytes.
	MaxSource = 2 << 20
	// maxDepth bounds the tree, and with it every recursion over the tree.
	maxDepth = 1000
)

// An Error is a fault at a place in a script, found when parsing or running.
type Error struct {
	Site    *Site // nil if there is no place to blame
	Message string
	// Incomplete says that the source ended too soon.
	Incomplete bool
	// Searches are the script's own that it arose in, innermost first.
	Searches []Search
}

// A Search is a call of sextant.solve or sextant.distances.
type Search struct {
	Name  string
	Site  *Site  // nil if it was called from Go, as by pcall
	State string // that its callback was asked about
}

func (e *Error) Error() string {
	if e.Site == nil {
		return e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.Site.File.Name, e.Site.Line, e.Message)
}

// A Source is a named text.
type Source struct {
	Name, Text string
	Version    Version
	// Module says that Version is that of the script which requires the text.
	Module bool
}

// Parse parses a script or a module.
//
// Each extra source becomes a function of (state) that sees the script's
// top-level locals and one more, puzzle. The script returns a list of these
// functions after its own value. They are in the script's dialect.
func Parse(source Source, extras ...Source) (*File, error) {
	var file *File
	var fault *Error
	if source.Version == Lua54 {
		file = newFile(source, Lua54)
		fault = file.resolve(extras)
	} else {
		file, fault = parseEither(source, extras)
	}
	if fault != nil {
		return nil, fault
	}
	return file, nil
}

// attempt returns the Error with which f panics, or nil.
func attempt(f func()) (fault *Error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Error:
			fault = r
		default:
			panic(r)
		}
	}()
	f()
	return nil
}

// resolve parses the text and fills in Main.
func (f *File) resolve(extras []Source) *Error {
	return attempt(func() {
		r := &resolver{file: f}
		r.openFunction(1, nil, true)
		f.Main = r.fn.Function
		f.Main.Body = r.chunk(f.parse())
		if len(extras) > 0 {
			r.returnExtras(extras)
		}
		r.closeFunction()
	})
}

// chunk resolves a whole text. _ENV needs a variable only if it is assigned to.
func (r *resolver) chunk(list []ast.Stmt) Block {
	var block Block
	if r.file.assignsEnv && r.lookup(envName, 1) == nil {
		block = Block{&Declare{r.declare(1, envName), []Expr{Globals{}}}}
	}
	return append(block, r.statements(list, false)...)
}

func (r *resolver) returnExtras(extras []Source) {
	main := r.file.Main
	values := []Expr{Nil{}}
	if n := len(main.Body); n > 0 {
		if last, ok := main.Body[n-1].(*Return); ok && len(last.Values) > 0 {
			main.Body, values = main.Body[:n-1], last.Values[:1]
		}
	}
	main.Body = append(main.Body, &Declare{Vars: r.declare(1, "puzzle")})
	script, list := r.file, &Table{Site: r.site(1)}
	for _, extra := range extras {
		r.file = newFile(extra, script.Version)
		r.file.Stored, r.file.Strings = script.Stored, script.Strings
		r.openFunction(1, []string{"state"}, false)
		r.fn.Body = r.chunk(lasting(r.file.parse()))
		f := r.closeFunction()
		list.Fields, list.Operands = append(list.Fields, Field{Value: f}), append(list.Operands, f)
	}
	r.file = script
	main.Body = append(main.Body, &Return{[]Expr{values[0], list}})
}

// lasting drops the "local" from statements typed at a prompt, so that the next
// ones see their variables.
func lasting(chunk []ast.Stmt) []ast.Stmt {
	for i, s := range chunk {
		if attributed, ok := s.(attributedStmt); ok {
			s = attributed.LocalAssignStmt
		}
		local, ok := s.(*ast.LocalAssignStmt)
		if !ok {
			continue
		}
		assign := &ast.AssignStmt{StmtBase: local.StmtBase, Rhs: local.Exprs}
		for _, name := range local.Names {
			target := &ast.IdentExpr{Value: name}
			target.SetLine(s.Line())
			assign.Lhs = append(assign.Lhs, target)
		}
		chunk[i] = assign
	}
	return chunk
}

func newFile(source Source, version Version) *File {
	text := strings.TrimPrefix(source.Text, "\uFEFF")
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return &File{Name: source.Name, Text: text, Version: version, Stored: map[string]bool{}, Strings: map[string]string{}}
}

// Line returns the text of a line, counted from 1, or "".
func (f *File) Line(number int) string {
	for line := range strings.Lines(f.Text) {
		if number--; number == 0 {
			return strings.TrimSuffix(line, "\n")
		}
	}
	return ""
}

func (f *File) errorAt(line int, format string, args ...any) *Error {
	return &Error{Site: &Site{File: f, Line: line}, Message: fmt.Sprintf(format, args...)}
}

func (f *File) fail(line int, format string, args ...any) { panic(f.errorAt(line, format, args...)) }

func (f *File) tooDeep(line int) { f.fail(line, "the code is nested more than %d deep", maxDepth) }

func (f *File) lastLine() int { return strings.Count(strings.TrimRight(f.Text, "\n"), "\n") + 1 }

// lexer starts on the text. A first line such as "#!/bin/sh" becomes a comment.
func (f *File) lexer() lexer {
	l := lexer{file: f, text: f.Text, line: 1}
	if strings.HasPrefix(l.text, "#") {
		l.text = "--" + l.text
	}
	return l
}

func (f *File) parse() []ast.Stmt {
	if len(f.Text) > MaxSource {
		panic(&Error{Message: fmt.Sprintf(
			"%s is over the limit of %d MiB for a script; pass large data as a parameter", f.Name, MaxSource>>20)})
	}
	if f.Version == Lua54 {
		return f.parse54()
	}
	return f.parse51()
}
